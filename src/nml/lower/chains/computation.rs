//! Expressions that the game computes while it runs: the body of a variational Action 2.
//!
//! The game keeps one running value, and applies to it an operator and a variable at a time.
//! Which terms an expression becomes, and in which order, follows nmlc's decisions, because the checksum depends on them.

use super::outcomes::{RESULTS, Target, only};
use super::storage::Saved;
use super::terms::{Computation, term};
use crate::grf::actions::{Adjust, Term};
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::link::{LinkKind, Register};
use crate::nml::lower::output::operand::Operand;
use crate::nml::lower::strings::Use;
use crate::nml::model::{
    BlockId, BlockKind, Located, Node, Op, PROCEDURE_MAX, Parameter, Storage, Traits, Unary, Value, Variable,
};
use crate::nml::with_stack;
use crate::source::List;
use crate::spec::{Departure, Feature, StringRange, special};

/// The first of the registers through which variables take further arguments.
pub const INPUT_REGISTER: i32 = 0x100;

/// How much of a value matters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Nothing,
    /// What a callback's result keeps.
    Low15Bits,
    All,
}

impl Lowerer<'_> {
    /// Computes a value, or each of an array in turn, in place of the value so far.
    pub fn compute_all(&mut self, into: &mut Computation, value: Value, need: Need) {
        into.draft.place(self.report.at);
        let Some(Node::Array(elements)) = self.values.node(value) else { return self.compute(into, value, need) };
        if elements.is_empty() {
            self.report.error("missing", "this array needs at least one value");
        }
        for (index, element) in elements.ids().enumerate() {
            let need = if index + 1 == elements.len() { need } else { Need::Nothing };
            self.compute(into, self.values.lists[element], need);
        }
    }

    /// Computes a value into a new register.
    pub fn compute_into_register(&mut self, into: &mut Computation, value: Value) -> Register {
        self.compute_all(into, value, Need::All);
        self.spill(into)
    }

    pub fn spill(&mut self, into: &mut Computation) -> Register {
        let register = self.out.groups.register();
        into.keep(register);
        register
    }

    /// After an operator, only a plain operand can be computed.
    #[inline]
    pub fn compute(&mut self, into: &mut Computation, value: Value, need: Need) {
        match self.values.node(value) {
            Some(node) => with_stack(|| self.compute_node(into, value, node, need)),
            None if matches!(value, Value::Int(_) | Value::Invalid) => _ = into.constant(value.int().unwrap_or(0)),
            None => {
                let advice = if matches!(value, Value::Block(_)) { "; to call a switch, add `()`" } else { "" };
                self.report.error("wrong-type", format!("expected a whole number{advice}"));
                self.compute(into, Value::Invalid, need);
            }
        }
    }

    fn compute_node(&mut self, into: &mut Computation, value: Value, node: Node, need: Need) {
        if self.plan.is_frugal {
            self.make_room(into);
        }
        match node {
            Node::Global { source, .. } => {
                let reading = self.values.reading(source);
                self.compute(into, reading, need);
            }
            Node::Binary(op, left, right) => {
                let value = self.without_comparison(value, op, left, right);
                match self.values.node(value) {
                    Some(Node::Binary(op, left, right)) if !self.values.is_load_time(value) => {
                        self.binary(into, op, left, right, need)
                    }
                    Some(Node::Binary(..)) => self.through_parameter(into, value),
                    _ => self.compute(into, value, need),
                }
            }
            Node::Unary(Unary::Truth, operand) => self.binary(into, Op::MinUnsigned, operand, 1.into(), need),
            Node::Unary(Unary::Complement, operand) => {
                let flipped = self.values.unfolded(Op::Xor, operand, -1);
                if self.values.is_load_time(flipped) {
                    self.through_parameter(into, flipped);
                } else {
                    self.binary(into, Op::Xor, operand, (-1).into(), need);
                }
            }
            _ if self.values.is_load_time(value) => self.through_parameter(into, value),
            Node::Unary(Unary::Not, operand) => self.binary(into, Op::Xor, operand, 1.into(), need),
            // Times its sign.
            Node::Unary(Unary::Abs, operand) => {
                let operand = self.values.settle(operand);
                self.compute(into, operand, Need::All);
                let kept = self.spill(into);
                into.apply(Op::Compare, 0).apply(Op::Subtract, 1).operator(Op::Multiply).load(kept);
            }
            Node::Ternary(condition, then, otherwise) => self.ternary(into, [condition, then, otherwise], need),
            Node::Variable(id) => self.variable(into, self.values.variables[id]),
            Node::Storage(storage) => self.storage(into, storage),
            Node::Register(register) => {
                if register.index() < self.model.parameters.len() {
                    let Draft { read, exposed, links, .. } = &mut into.draft;
                    read.push(register);
                    exposed.extend(
                        links
                            .iter()
                            .filter(|link| link.kind == LinkKind::UncountedCall)
                            .map(|link| (register, link.target)),
                    );
                }
                into.load(register);
            }
            Node::Call(block, arguments) => self.call(into, block, arguments),
            Node::String { span, .. } => {
                let range = if into.storing { StringRange::Persistent } else { StringRange::Callback };
                let id = self.string_id_for(Use::Number, Feature::Trains, range, value);
                into.add(term(Operand::from(special::CONSTANT).at(span), None, id)).draft.place(self.report.at);
            }
            _ => {
                let found = if matches!(node, Node::Float(_)) { ", but this is a fraction" } else { "" };
                self.report.error("wrong-type", format!("expected a whole number{found}"));
                self.compute(into, Value::Invalid, need);
            }
        }
    }

    fn through_parameter(&mut self, into: &mut Computation, value: Value) {
        let parameter = self.in_parameter(value);
        into.constant(Operand::patched(parameter, 4));
    }

    /// The game has one comparison, which gives 0, 1 or 2.
    fn without_comparison(&mut self, value: Value, op: Op, left: Value, right: Value) -> Value {
        let (first, steps): (Op, &[(Op, i32)]) = match op {
            Op::Less => (Op::Compare, &[(Op::Min, 1), (Op::Xor, 1)]),
            Op::Greater => (Op::Compare, &[(Op::Subtract, 1), (Op::Max, 0)]),
            Op::AtMost => (Op::Compare, &[(Op::Xor, 2), (Op::Min, 1)]),
            Op::AtLeast => (Op::Compare, &[(Op::Min, 1)]),
            Op::Equal => (Op::Compare, &[(Op::And, 1)]),
            Op::NotEqual => (Op::Compare, &[(Op::And, 1), (Op::Xor, 1)]),
            Op::HasBit => (Op::ShiftRightUnsigned, &[(Op::And, 1)]),
            Op::LacksBit => (Op::ShiftRightUnsigned, &[(Op::And, 1), (Op::Xor, 1)]),
            _ => return self.values.settle(value),
        };
        let (left, right) = (self.values.settle(left), self.values.settle(right));
        let first = self.values.binary(first, left, right);
        steps.iter().fold(first, |value, &(op, operand)| self.values.binary(op, value, operand))
    }

    pub fn binary(&mut self, into: &mut Computation, op: Op, left: Value, right: Value, need: Need) {
        let (op, left, right) =
            if self.plan.is_frugal { self.reordered(into, op, left, right) } else { (op, left, right) };
        let (left_need, right_need) = match op {
            Op::Then => (Need::Nothing, need),
            Op::StoreTemp | Op::StorePerm => (Need::All, Need::All),
            Op::And if matches!(right, Value::Int(0..=0x7FFF)) => (need.min(Need::Low15Bits), need),
            Op::Add | Op::Subtract | Op::Multiply | Op::And | Op::Or | Op::Xor => (need, need),
            _ if need == Need::Nothing => (need, need),
            Op::ShiftLeft => (need, Need::All),
            _ => (Need::All, Need::All),
        };
        into.storing |= op == Op::StoreTemp;
        let operands = [left, right];
        if let Some(Node::Variable(id)) = self.values.node(left)
            && let variable = &self.values.variables[id]
            && !variable.can_shift_first()
            && variable.shift_with(op, right).is_some()
        {
            self.report.departures.push((Departure::EarlyShift, variable.span));
        }
        let is_plain = op == Op::Then || self.is_plain_operand(right);
        // nmlc takes the parameter at once, and so holds one for each term of a sum before it writes the first.
        let is_patched_late = self.plan.is_frugal && !is_plain && self.values.is_load_time(right);
        let right = if is_plain || is_patched_late {
            right
        } else if self.values.is_load_time(right) {
            let parameter = self.temporary(right);
            self.values.parameter(i32::from(parameter))
        } else {
            self.compute(into, right, right_need);
            let kept = self.spill(into);
            self.values.add(Node::Register(kept))
        };
        self.compute(into, left, left_need);
        if op == Op::StorePerm {
            self.name_owner_again(into, operands);
        }
        into.operator = Some(op).filter(|&op| op != Op::Then);
        if is_patched_late {
            self.make_room(into);
            self.through_parameter(into, right);
        } else {
            self.compute(into, right, right_need);
        }
        into.storing &= op != Op::StoreTemp;
    }

    fn variable(&mut self, into: &mut Computation, variable: Variable) {
        if let Some(row) = variable.row {
            let is_wide = self.model.wide_house_ids && row.reads_house_id();
            let departure = row.departure.or(is_wide.then_some(Departure::WideHouseId));
            self.report.departures.extend(departure.map(|departure| (departure, variable.span)));
        }
        let variable = self.mappings.stand_in(into.subject.scope(), variable);
        let mut saved = Saved::default();
        if variable.inputs[0].is_some() {
            // The inputs come between an operator and its operand, so the value so far is put aside.
            let operator = into.operator.take();
            let kept = (!into.is_empty()).then(|| self.spill(into));
            saved = self.save_inputs(into, variable.inputs.iter().flatten().count());
            for (register, input) in (INPUT_REGISTER..).zip(variable.inputs.into_iter().flatten()) {
                self.compute(into, input, Need::All);
                into.apply(Op::StoreTemp, register);
            }
            if let Some(kept) = kept {
                into.load(kept).operator = operator;
            }
        }
        let mut operand = |part| match part {
            Value::Int(number) => Operand::from(number),
            _ => Operand::patched(self.temporary(part), 4),
        };
        let (mask, (division, divisor)) = (operand(variable.mask), variable.divide.unwrap_or((Op::Divide, 1.into())));
        let adjust = variable.add.map(|add| Adjust {
            add: operand(add),
            divisor: operand(divisor),
            remainder: division == Op::Remainder,
        });
        let plain = term(Operand::from(variable.number).at(variable.span), variable.parameter.map(Operand::from), mask);
        into.draft.reads_last_result |= variable.number == special::LAST_RESULT;
        into.add(Term { shift: variable.shift.into(), adjust, ..plain });
        into.draft.place(self.report.at);
        self.restore_inputs(into, saved);
    }

    fn ternary(&mut self, into: &mut Computation, [condition, then, otherwise]: [Value; 3], need: Need) {
        if [then, otherwise].into_iter().any(|branch| self.model.has_effects(&self.values, branch)) {
            return self.ternary_as_procedure(into, [condition, then, otherwise], need);
        }
        let [then, otherwise] = match self.plan.is_frugal {
            true => self.reordered_branches(into, [condition, then, otherwise]),
            false => [then, otherwise],
        };
        let condition = self.values.settle(condition);
        let truth = self.values.unary(Unary::Truth, condition);
        self.compute(into, truth, Need::All);
        if let (Value::Int(then), Value::Int(otherwise)) = (then, otherwise) {
            into.apply(Op::Multiply, then.wrapping_sub(otherwise)).apply(Op::Add, otherwise);
            return;
        }
        // Both branches are computed, and one is multiplied by 0.
        let taken = self.spill(into);
        let not_taken = self.spill(into.apply(Op::Xor, 1));
        let [then, otherwise] = [(then, taken), (otherwise, not_taken)].map(|(branch, weight)| {
            let weight = self.values.add(Node::Register(weight));
            self.values.unfolded(Op::Multiply, branch, weight)
        });
        self.binary(into, Op::Add, then, otherwise, need);
    }

    /// Only the branch that is taken may store anything, so the choice becomes a switch of its own.
    fn ternary_as_procedure(&mut self, into: &mut Computation, [condition, then, otherwise]: [Value; 3], need: Need) {
        let is_result = |branch: Value| branch.int().is_none_or(|number| RESULTS.contains(&number));
        let fits = |branch| self.values.upper_bound(branch).is_some_and(|bound| bound <= PROCEDURE_MAX);
        let is_wide =
            ![then, otherwise].into_iter().all(|branch| is_result(branch) && (need < Need::All || fits(branch)));
        if ![then, otherwise].into_iter().any(|branch| self.stores_outside_arguments(branch)) {
            self.report.depart(Departure::StoreInArguments);
        } else if is_wide {
            self.report.depart(Departure::WideTernary);
        } else if then.int().is_none() && self.values.is_load_time(then) {
            self.report.depart(Departure::TernaryParameter);
        }
        let mut choice = self.computation(into.subject);
        let condition = self.values.settle(condition);
        self.compute_all(&mut choice, condition, Need::All);
        let (mut draft, cases) = choice.end();
        let [otherwise, then] = [otherwise, then].map(|branch| {
            let target = match is_wide {
                true => Target::Group(self.returning(into.subject, branch, Need::All)),
                false => Target::Value(Located { value: branch, span: self.report.at }),
            };
            self.outcome(&mut draft, into.subject, target)
        });
        cases.add(&mut draft, only(0, otherwise));
        cases.end(&mut draft, then);
        into.call(self.emit_group(draft));
        if is_wide {
            // A call gives 15 bits, but the branch's whole value is still the last that the game computed.
            into.read(special::LAST_RESULT, -1);
        }
    }

    fn stores_outside_arguments(&self, value: Value) -> bool {
        let mut stores = false;
        self.values.walk(value, &mut |part| {
            let called = self.values.reference(part);
            stores |= called.is_some_and(|(block, _)| self.model.blocks[block].stores)
                || matches!(self.values.node(part), Some(Node::Storage(Storage { stored: Some(_), .. })));
            !stores && called.is_none()
        });
        stores
    }

    pub fn call(&mut self, into: &mut Computation, block: BlockId, arguments: List<Value>) {
        let kind = &self.model.blocks[block].kind;
        let is_procedure = matches!(kind, BlockKind::Switch(_) | BlockKind::RandomSwitch(_) | BlockKind::Nfo(_));
        let Some(procedure) = self.out.groups.of(block, into.subject.feature).filter(|_| is_procedure) else {
            if !is_procedure && !matches!(kind, BlockKind::Invalid) {
                self.report.error(
                    "wrong-type",
                    format!("`{}` is a `{}`, and only a switch can be called", self.block_name(block), kind.keyword()),
                );
            }
            return self.compute(into, Value::Invalid, Need::All);
        };
        let parameters = self.parameters_of(block, into.subject.feature);
        self.pass(into, arguments, parameters, self.may_call(arguments));
        into.live.retain(|register| !parameters.range().contains(&register.index()));
        into.call(procedure);
    }

    /// Whether computing some arguments can call a procedure. nmlc overlooks that of a ternary which stores.
    pub fn may_call(&self, arguments: List<Value>) -> bool {
        let traits = if self.plan.is_frugal { Traits::REFERS | Traits::STORES } else { Traits::REFERS };
        self.values.lists[arguments].iter().any(|&argument| self.values.traits(argument).intersects(traits))
    }

    /// Puts arguments in their registers. A call among them could overwrite those, so then they are filled last.
    pub fn pass(&mut self, into: &mut Computation, arguments: List<Value>, to: List<Parameter>, fills_last: bool) {
        let mut waiting = Vec::new();
        for (argument, parameter) in arguments.ids().zip(to.ids()) {
            let argument = self.values.settle(self.values.lists[argument]);
            if fills_last {
                waiting.push((self.compute_into_register(into, argument), parameter));
            } else {
                self.compute_all(into, argument, Need::All);
                into.store(parameter);
            }
        }
        for (kept, parameter) in waiting {
            into.load(kept).store(parameter);
        }
    }
}
