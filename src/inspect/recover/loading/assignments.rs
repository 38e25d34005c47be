//! Action D.

use super::parameters::RESERVED;
use super::{Pass, Step, StepKind};
use crate::grf::actions::{Action, Calculation, Field};
use crate::inspect::recover::Outcome;
use crate::inspect::recover::values::{Expr, Node, Op};
use crate::nml::model::USER_PARAMETERS;
use crate::spec::parameter::{DATA, FIRST_VARIABLE, PATCH_VARIABLES, SPECIAL};
use crate::spec::{Feature, GLOBALS, Operation, Resource, Source};

/// Two assignments become one only if that has no more parts than this.
const MOST_JOINED: u32 = 60;

impl Pass<'_, '_> {
    pub(super) fn calculate(&mut self, action: &Calculation) -> Outcome<()> {
        if action.operation.patched {
            return self.unsayable("a parameter decides what an assignment calculates");
        } else if action.only_if_unset && action.target.byte() < FIRST_VARIABLE {
            return self.give_default(action);
        }
        let Some(operation) = Operation::from_number(action.operation.value) else { return Ok(()) };
        let value = self.calculated(action, operation);
        if let Some(target @ ..FIRST_VARIABLE) = action.target.known().map(|target| target as u8) {
            self.set_those_below(target);
        }
        let Some(mut value) = value else { return self.keep_as_nfo(action) };
        if action.target.patched {
            let (number, guards) = (self.field(action.target), self.early_guards());
            self.step(guards, StepKind::AssignAt(number, value));
            (0..USER_PARAMETERS).for_each(|number| self.change(number.into()));
            return Ok(());
        }
        // Neither can be moved to where it is used.
        if action.sources[0].patched {
            self.keep(action.target.byte());
        } else if matches!(self.exprs[value], Node::Reserve(_)) && !self.is_kept(action.target.byte()) {
            value = self.helper(RESERVED, |_, _| value);
        }
        self.assign(action.target.byte(), value);
        Ok(())
    }

    fn field(&mut self, field: Field) -> Expr {
        self.result.fills(self.node).value(field, self.exprs)
    }

    fn calculated(&mut self, action: &Calculation, operation: Operation) -> Option<Expr> {
        if action.is_special() {
            return self.asked_of_game(action).filter(|_| operation == Operation::Assign);
        }
        let right = self.source(action, action.read()[action.read().len() - 1]);
        let left = match (operation, self.all_ones_if(right)) {
            (Operation::Assign, _) => return Some(right),
            // This is how NML joins an `else if` to the branches before it. Where one was taken, the condition is not set.
            (Operation::And, Some(condition)) if action.sources[0].known() == action.target.known() => {
                let guards = [&self.exprs[self.guards], &[condition]].concat();
                let guards = self.exprs.conditions(&guards);
                let (value, zero) = (self.read(action.sources[0].byte(), guards), self.exprs.number(0));
                return Some(self.exprs.choice(condition, value, zero));
            }
            _ => self.source(action, action.sources[0]),
        };
        let op = match operation {
            Operation::Assign | Operation::Add => Op::Add,
            Operation::Subtract => Op::Subtract,
            Operation::Multiply | Operation::MultiplyUnsigned => Op::Multiply,
            Operation::And => Op::And,
            Operation::Or => Op::Or,
            Operation::Divide => Op::Divide,
            Operation::Remainder => Op::Remainder,
            Operation::DivideUnsigned => return self.exprs.divide_unsigned(Op::Divide, left, right),
            Operation::RemainderUnsigned => return self.exprs.divide_unsigned(Op::Remainder, left, right),
            Operation::Shift => return Some(self.shifted(left, right, Op::ShiftRight)),
            Operation::ShiftUnsigned => return Some(self.shifted(left, right, Op::ShiftRightUnsigned)),
        };
        Some(self.exprs.binary(op, left, right))
    }

    /// The condition under which a value has all bits set, if it otherwise has none.
    fn all_ones_if(&mut self, value: Expr) -> Option<Expr> {
        let mut rest = value;
        while let Node::Choice(_, then, otherwise) = self.exprs[rest] {
            rest = Some(otherwise).filter(|_| self.exprs.constant(then) == Some(0))?;
        }
        (self.exprs.constant(rest) == Some(u32::MAX)).then(|| self.exprs.truth(value))
    }

    /// Action D shifts to the right for a negative count. NML's `<<` is that very operation.
    fn shifted(&mut self, value: Expr, by: Expr, to_right: Op) -> Expr {
        let zero = self.exprs.number(0);
        let negated = self.exprs.operands(by, Op::Subtract).filter(|&(from, _)| from == zero);
        let back = negated.map_or_else(|| self.exprs.binary(Op::Subtract, zero, by), |(_, count)| count);
        let is_leftward = self.exprs.has_no_sign(by)
            || to_right == Op::ShiftRight && negated.is_none() && self.exprs.constant(by).is_none();
        if is_leftward { self.exprs.binary(Op::ShiftLeft, value, by) } else { self.exprs.binary(to_right, value, back) }
    }

    fn source(&mut self, action: &Calculation, source: Field) -> Expr {
        match source.known().map(|number| number as u8) {
            None => {
                let number = self.field(source);
                self.exprs.add(Node::ParameterAt(number))
            }
            Some(DATA) => self.field(action.data.unwrap_or_default()),
            Some(number) if number == action.target.byte() => {
                self.just_assigned(number.into()).map_or_else(|| self.read(number, self.guards), |(_, value)| value)
            }
            Some(number) => self.read(number, self.guards),
        }
    }

    fn asked_of_game(&mut self, action: &Calculation) -> Option<Expr> {
        let (data, source) = (action.data.unwrap_or_default().known()?, action.sources[0]);
        let node = match data.to_le_bytes() {
            _ if data == PATCH_VARIABLES => {
                let asked = source.known()? as u8;
                // NML's names for parts of a variable are found again only in what its compiler wrote.
                let has_name = GLOBALS.iter().any(|global| {
                    matches!(global.source, Source::Patch { number, bits, .. }
                        if number == asked && (bits == 32 || !self.is_kept(action.target.byte())))
                });
                has_name.then_some(Node::PatchVariable(asked))?
            }
            [0xFF, feature, ..] => {
                let is_for_sprites = Feature::from_number(feature) == Some(Feature::Globals);
                (is_for_sprites && source.known()? == Resource::Reserve as u32)
                    .then_some(Node::Reserve((data >> 16) as u16))?
            }
            _ => Node::Foreign(data, self.field(source)),
        };
        Some(self.exprs.add(node))
    }

    /// The step and the value of the last assignment, if that was to this variable and the next can take its place.
    fn just_assigned(&self, number: u16) -> Option<(usize, Expr)> {
        let &Step { node, guards, kind: StepKind::Assign(target, value) } = self.result.steps.last()? else {
            return None;
        };
        let is_read_elsewhere = |between: &crate::graph::Node| match between.sound_action() {
            Some(Action::Calculate(action)) => {
                u16::from(action.target.byte()) != number
                    && action.read().iter().any(|source| source.patched || u16::from(source.byte()) == number)
            }
            Some(Action::Skip(skip)) => u16::from(skip.parameter.byte()) == number,
            _ => true,
        };
        // A compiler computes a choice by assigning one value, and then the other behind a skip over just that.
        let mut inner = self.active.iter().filter(|skip| skip.node > node);
        let record = self.graph.nodes[self.node].record;
        let can_join = target == number
            && self.node - node < MOST_JOINED as usize
            && self.exprs[self.guards].starts_with(&self.exprs[guards])
            && self.active.iter().all(|skip| skip.is_early)
            && inner.all(|skip| skip.end == record + 1)
            && self.exprs.facts(value).size <= MOST_JOINED
            && !matches!(self.exprs[value], Node::Reserve(_))
            && !self.graph.nodes[node + 1..self.node].iter().any(is_read_elsewhere);
        can_join.then_some((self.result.steps.len() - 1, value))
    }

    pub(super) fn assign_kept(&mut self, number: u16, value: Expr) {
        // NML sets a parameter to itself where it needs it to be set, and will do so again.
        if value == self.current(number) {
            return;
        }
        let Some((step, earlier)) =
            self.just_assigned(number).filter(|_| !matches!(self.exprs[value], Node::Reserve(_)))
        else {
            let guards = self.early_guards();
            self.step(guards, StepKind::Assign(number, value));
            return self.change(number);
        };
        let missing = self.exprs.missing(self.guards, self.result.steps[step].guards);
        let condition = self.exprs.all(&missing);
        self.result.steps[step].kind = StepKind::Assign(number, self.exprs.choice(condition, value, earlier));
    }

    /// An assignment that leaves a parameter alone if that is set.
    fn give_default(&mut self, action: &Calculation) -> Outcome<()> {
        let target = action.target.byte();
        let is_plain = action.target.known().is_some() && action.read().iter().all(|source| source.byte() == DATA);
        let is_set = |(&number, changes): (&u16, &Vec<usize>)| {
            (u16::from(target)..FIRST_VARIABLE.into()).contains(&number)
                && changes.iter().any(|&node| self.exprs[self.result.guards[node]].is_empty())
        };
        if self.result.changes.iter().any(is_set) {
            return Ok(());
        }
        let is_sure = self.active.iter().all(|skip| !skip.is_early);
        if !(is_plain && is_sure && target < USER_PARAMETERS && self.result.fills(self.node).is_empty()) {
            return self.unsayable("a parameter gets a default that depends on something");
        }
        self.result.defaults.push(self.node);
        Ok(())
    }

    /// NML's named parameters have no fixed numbers, so the action works on spare ones and they are copied.
    fn keep_as_nfo(&mut self, action: &Calculation) -> Outcome<()> {
        let node = &self.graph.nodes[self.node];
        let is_spare = |&number: &u8| {
            self.learnt.assigned >> number & 1 == 0 && self.header.settings.iter().all(|it| it.parameter != number)
        };
        let mut spares = (USER_PARAMETERS / 2..USER_PARAMETERS).rev().filter(is_spare);
        let (Some(first), Some(second), true) = (spares.next(), spares.next(), node.fills.is_empty()) else {
            return self.unsayable("a parameter changes an assignment that NML has no words for");
        };
        let (mut bytes, guards) = (node.bytes.to_vec(), self.early_guards());
        let target = action.target.byte();
        let is_named = |number: u8| (USER_PARAMETERS..FIRST_VARIABLE).contains(&number);
        let marked = self.learnt.marked;
        let is_copied = |number: u8| is_named(number) || marked.unbounded_shr(number.into()) & 1 != 0;
        // Some requests to the game start from what the target holds.
        let read = if action.sources[1].byte() == SPECIAL { &[action.target][..] } else { action.read() };
        for (&source, spare) in read.iter().zip([first, second]).filter(|(source, _)| is_copied(source.byte())) {
            let value = self.read(source.byte(), self.guards);
            self.step(guards, StepKind::Assign(spare.into(), value));
            bytes[source.at as usize] = spare;
        }
        let holder = if is_named(target) { first } else { target };
        bytes[action.target.at as usize] = holder;
        self.step(guards, StepKind::Nfo(bytes));
        if holder == target {
            self.change(target.into());
        } else {
            let (number, value) = (self.exprs.number(holder.into()), target);
            let copy = self.exprs.add(Node::ParameterAt(number));
            self.keep(value);
            self.assign(value, copy);
        }
        Ok(())
    }
}
