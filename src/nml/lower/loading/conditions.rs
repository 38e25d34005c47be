//! `if` and `while`, as Actions 7 and 9 that skip what is not to happen.

use super::labels::FIRST_LABEL;
use crate::nml::lower::Lowerer;
use crate::nml::lower::lifting::Limit;
use crate::nml::lower::output::{Action, Body, PATCH, Skip};
use crate::nml::model::{Branch, Node, Op, Test, USER_PARAMETERS, Unary, Value};
use crate::spec::{Departure, Operation, condition, parameter::ALL_ONES};

/// A skip that is taken when this parameter compares so.
fn comparison(parameter: u8, condition: u8, operand: i32) -> Test {
    let size = if matches!(condition, condition::BIT_SET | condition::BIT_CLEAR) { 1 } else { 4 };
    Test { variable: parameter, condition, size, operand: operand as u32, mask: 0, positive: false }
}

/// The condition of a skip that is taken when a comparison with a constant fails.
fn skip_condition(op: Op) -> Option<u8> {
    match op {
        Op::HasBit => Some(condition::BIT_CLEAR),
        Op::LacksBit => Some(condition::BIT_SET),
        Op::Equal => Some(condition::NOT_EQUAL),
        Op::NotEqual => Some(condition::EQUAL),
        Op::AtLeast => Some(condition::LESS),
        Op::AtMost => Some(condition::GREATER),
        _ => None,
    }
}

/// Splits actions into the longest runs that one kind of skip can pass, each with those kinds.
pub fn runs(mut rest: &[Action]) -> impl Iterator<Item = (Skip, &[Action])> {
    std::iter::from_fn(move || {
        let mut ways = rest.first()?.skip;
        let mut joins = |next: &Action| {
            let shared = ways & next.skip;
            let joins = !shared.is_empty() && shared.contains(Skip::NEEDLESS) == ways.contains(Skip::NEEDLESS);
            ways = if joins { shared } else { ways };
            joins
        };
        let (run, later) = rest.split_at(rest.iter().take_while(|next| joins(next)).count());
        rest = later;
        Some((ways, run))
    })
}

impl<'a> Lowerer<'a> {
    fn nested(&mut self, step: impl FnOnce(&mut Self)) {
        self.labels.depth += 1;
        self.with_temporaries(step);
        self.labels.leave();
    }

    /// `target` is a count of sprites or a label; 0 is the end of the file.
    pub fn skip(&mut self, action: u8, test: Test, target: u8) {
        let mut draft = self.out.draft(&[action, test.variable, test.size, test.condition]);
        draft
            .all(&(u64::from(test.mask) << 32 | u64::from(test.operand)).to_le_bytes()[..test.size.into()])
            .byte(target);
        self.emit(draft, if action == 7 { Skip::BY_7 } else { Skip::BY_9 });
    }

    pub fn jump(&mut self, target: u8) {
        self.skip(9, comparison(ALL_ONES, condition::BIT_SET, 0), target);
    }

    fn emit_label(&mut self, label: u8) {
        self.emit_bytes(&[0x10, label], Skip::NEEDLESS | Skip::BY_7);
    }

    /// Appends actions so that they are skipped if the test holds.
    fn guarded(&mut self, actions: &[Action], test: Test) {
        for (ways, run) in runs(actions) {
            if ways.contains(Skip::NEEDLESS) {
                self.out.actions.extend(run);
                continue;
            }
            let length = run.iter().filter(|action| !matches!(action.body, Body::Numbered(..))).count();
            let label = (length >= FIRST_LABEL.into()).then(|| self.label_after(run));
            self.skip(if ways.contains(Skip::BY_7) { 7 } else { 9 }, test, label.unwrap_or(length as u8));
            // A patch must stay next to its Action 2, and is harmless like that if it is not skipped.
            let is_patch = |action: &Action| matches!(action.body, Body::Bytes(bytes) if self.out.program.bytes[bytes][0] == PATCH);
            let (skipped, patch) =
                run.split_at(run.len() - usize::from(label.is_some() && run.last().is_some_and(is_patch)));
            if !patch.is_empty() {
                self.report.depart(Departure::PatchedLabel);
            }
            self.out.actions.extend(skipped);
            label.into_iter().for_each(|label| self.emit_label(label));
            self.out.actions.extend(patch);
        }
    }

    /// A label for the end of some actions. A skip goes to the next of its number, so none of them may have it.
    fn label_after(&mut self, run: &[Action]) -> u8 {
        if self.plan.is_frugal {
            let label_of = |action: &Action| match action.body {
                Body::Bytes(bytes) if let [0x10, label] = self.out.program.bytes[bytes] => Some(label),
                _ => None,
            };
            if let Some(label) = self.labels.again(run.iter().filter_map(label_of).collect()) {
                return label;
            }
        } else if self.labels.has_none_free() {
            self.report.pass(Limit::Labels, self.report.at);
        }
        self.labels.take(false, &mut self.report)
    }

    /// Computes what a condition needs, and gives the test that holds when the condition does not.
    fn negated(&mut self, value: Value) -> Test {
        match self.values.node(value) {
            Some(Node::Binary(Op::AtLeast | Op::AtMost, left, Value::Int(right))) if self.has_sign(left, right) => {
                self.report.depart(Departure::UnsignedComparison);
                comparison(self.temporary(value), condition::EQUAL, 0)
            }
            Some(Node::Binary(op, left, Value::Int(right))) if let Some(skip_when) = skip_condition(op) => {
                let parameter = self.in_parameter(left);
                // The game never skips on a parameter that is not set, although it reads as 0 elsewhere.
                if self.values.binary(op, 0, right) == Value::Int(0) {
                    self.define(parameter);
                }
                comparison(parameter, skip_when, right)
            }
            Some(Node::Binary(op @ (Op::HasBit | Op::LacksBit), bits, bit)) => {
                self.report.depart(Departure::ComputedBit);
                let shifted = self.values.unfolded(Op::ShiftRightUnsigned, bits, bit);
                let lowest = self.values.unfolded(op, shifted, 0);
                self.negated(lowest)
            }
            Some(Node::Unary(Unary::Truth, operand)) => comparison(self.temporary(operand), condition::EQUAL, 0),
            Some(Node::Unary(Unary::Not, operand)) => comparison(self.temporary(operand), condition::NOT_EQUAL, 0),
            _ => comparison(self.temporary(value), condition::EQUAL, 0),
        }
    }

    /// A skip compares without a sign, which is right only between numbers of one sign.
    fn has_sign(&self, value: Value, constant: i32) -> bool {
        let extent = self.extent(value);
        if constant < 0 { extent.most >= 0 } else { extent.least < 0 }
    }

    /// The parameter of an `else if` is set to 0 once an earlier branch is taken, so it must be a copy,
    /// and 0 must fail the condition. `None` where the usual test is like that.
    fn negated_for_masking(&mut self, value: Value) -> Option<Test> {
        let (holds_for_zero, is_original) = match self.values.node(value)? {
            Node::Binary(Op::LacksBit, ..) | Node::Unary(Unary::Not, _) => (true, false),
            Node::Binary(op, left, right @ Value::Int(_)) if skip_condition(op).is_some() => {
                (self.values.binary(op, 0, right) == Value::Int(1), self.values.parameter_number(left).is_some())
            }
            _ => return None,
        };
        let departure = is_original.then_some(Departure::ElseIfParameter);
        self.report.depart(holds_for_zero.then_some(Departure::ElseIfZero).or(departure)?);
        Some(comparison(self.temporary(value), condition::EQUAL, 0))
    }

    /// Takes the actions that a step writes, for a condition to guard. Nothing later may rely on their having run.
    pub(super) fn skippable<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> (T, Vec<Action>) {
        let defined = self.parameters.defined;
        let result = self.detached(step);
        self.parameters.defined = defined;
        self.chains.failures.leave(self.labels.depth);
        result
    }

    pub fn when(&mut self, value: Value, body: impl FnOnce(&mut Self)) {
        self.nested(|lowerer| {
            let test = lowerer.negated(value);
            let (test, body) = lowerer.block_under(test, body);
            lowerer.guarded(&body, test);
        });
    }

    pub fn conditional(&mut self, branches: &'a [Branch]) {
        match branches {
            [] => {}
            [Branch { condition: None, body, .. }] => {
                self.labels.rests = true;
                self.statements(body);
            }
            [Branch { condition: Some(condition), body, .. }] => {
                self.report.at = condition.span;
                self.when(condition.value, |lowerer| lowerer.statements(body));
            }
            _ => self.nested(|lowerer| lowerer.alternatives(branches)),
        }
    }

    /// One parameter has all bits set until a branch is taken, and each later condition is masked with it.
    fn alternatives(&mut self, branches: &'a [Branch]) {
        self.report.at = branches[0].span;
        let undecided = self.temporary((-1).into());
        let decided = comparison(undecided, condition::EQUAL, 0);
        let mut lowered = Vec::with_capacity(branches.len());
        for (index, branch) in branches.iter().enumerate() {
            self.report.at = branch.condition.map_or(branch.span, |condition| condition.span);
            let before = self.parameters.taken;
            let mut gives_back = self.plan.is_frugal || before + branches.len() - index > USER_PARAMETERS.into();
            let (test, mut preparation) = self.skippable(|lowerer| {
                let value = branch.condition?.value;
                let copied = if index == 0 { None } else { lowerer.negated_for_masking(value) };
                gives_back |= copied.is_some();
                copied.or_else(|| Some(lowerer.negated(value)))
            });
            let ((steady, body), copying) = self.detached(|lowerer| {
                lowerer.block_under(test.unwrap_or(decided), |lowerer| {
                    if index + 1 < branches.len() {
                        lowerer.assign(i32::from(undecided).into(), 0.into());
                    }
                    lowerer.statements(&branch.body);
                })
            });
            preparation.extend(copying);
            // nmlc keeps each condition's parameter to the end, which a long chain has no room for.
            if gives_back {
                self.parameters.taken = before;
            }
            lowered.push((test.and(Some(steady)), preparation, body));
        }
        for (index, (test, preparation, body)) in lowered.into_iter().enumerate() {
            self.report.at = branches[index].span;
            if index == 0 {
                self.out.actions.extend(preparation);
            } else {
                self.guarded(&preparation, decided);
                if let Some(Test { variable, .. }) = test {
                    self.emit_bytes(&[0x0D, variable, Operation::And as u8, variable, undecided], Skip::BY_9);
                }
            }
            self.guarded(&body, test.unwrap_or(decided));
        }
    }

    pub fn repetition(&mut self, branch: &'a Branch) {
        let Some(condition) = branch.condition else { return };
        self.report.at = condition.span;
        self.nested(|lowerer| {
            let start = lowerer.labels.take(true, &mut lowerer.report);
            lowerer.emit_label(start);
            lowerer.parameters.writes.has_seen_loop = true;
            let outer = std::mem::replace(&mut lowerer.parameters.writes.loop_depth, lowerer.labels.depth);
            lowerer.when(condition.value, |lowerer| {
                lowerer.statements(&branch.body);
                lowerer.jump(start);
            });
            lowerer.parameters.writes.loop_depth = outer;
        });
    }
}
