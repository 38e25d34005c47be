//! Which registers, and which terms of a switch, something later still depends on.

use super::nodes::{Nodes, Source, Switch, Target, Term};
use crate::spec::{Operator, special};
use std::ops::{BitOr, BitOrAssign};

/// Some of the registers below 100. The game reads those above after any answer, so they always count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Registers([u128; 2]);

impl Registers {
    pub const NONE: Registers = Registers([0; 2]);
    pub const ALL: Registers = Registers([u128::MAX; 2]);

    pub fn contains(&self, register: u8) -> bool {
        self.0[usize::from(register >> 7)] >> (register & 0x7F) & 1 != 0
    }

    pub fn insert(&mut self, register: u8) {
        self.0[usize::from(register >> 7)] |= 1 << (register & 0x7F);
    }

    fn remove(&mut self, register: u8) {
        self.0[usize::from(register >> 7)] &= !(1 << (register & 0x7F));
    }
}

impl BitOr for Registers {
    type Output = Registers;

    fn bitor(self, other: Registers) -> Registers {
        Registers([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl BitOrAssign for Registers {
    fn bitor_assign(&mut self, other: Registers) {
        *self = *self | other;
    }
}

/// Goes through the terms from the last to the first, and gives the registers that are needed before them.
///
/// `at_end` are those that are needed once the chain has its answer. `keeps` is given a term, the registers that are needed
/// after it and whether its value is, and says whether the term stays.
pub fn walk_back(
    nodes: &Nodes,
    switch: &Switch,
    at_end: Registers,
    mut keeps: impl FnMut(&Term, &Registers, bool) -> bool,
) -> Registers {
    let needed_by = |target: Target| nodes.summary(target).reads | at_end;
    let mut needed = switch.table.targets().fold(at_end, |needed, target| needed | needed_by(target));
    let mut needs_value = switch.table.needs_value();
    for term in switch.terms.iter().rev() {
        if !keeps(term, &needed, needs_value) {
            continue;
        }
        term.stored_register().into_iter().for_each(|register| needed.remove(register));
        match term.source {
            Source::Register(register) => needed.insert(register),
            Source::Indirect(special::TEMPORARY) => needed = Registers::ALL,
            Source::Call(called) => needed |= nodes.summary(called).reads,
            _ => {}
        }
        if let Some(target) = switch.on_failure.filter(|_| term.can_fail) {
            needed |= needed_by(target);
        }
        let goes_on = needs_value && term.operator != Operator::Then;
        needs_value = goes_on || term.is_store() || matches!(term.source, Source::Indirect(_));
    }
    needed
}

/// The terms of a switch that something depends on.
pub fn needed_terms(nodes: &Nodes, switch: &Switch, at_end: Registers) -> Vec<Term> {
    let mut kept = Vec::with_capacity(switch.terms.len());
    walk_back(nodes, switch, at_end, |term, needed, needs_value| {
        let is_needed = match term.stored_register() {
            Some(register) => needed.contains(register),
            None => needs_value || term.can_fail || nodes.effects(term).has_effects,
        };
        // A term that stays only for what it does needs nothing from those before it.
        let operator = if needs_value || term.is_store() { term.operator } else { Operator::Then };
        kept.extend(is_needed.then_some(Term { operator, ..*term }));
        is_needed
    });
    kept.reverse();
    kept
}
