//! Reading a variable: who answers it, whether it is available, and what the situation changes of it.

use super::situation::Value;
use super::{Event, Question, RESULT_REGISTERS, Read, Runner, Subject, Whose};
use crate::game::{Item, World};
use crate::spec::{Scope, Version, has_variable, special};
use std::sync::OnceLock;

/// Persistent storage has this many registers.
const PERSISTENT_REGISTERS: u32 = 256;
pub(super) const HAS_BADGE: u8 = 0x7A;

/// What the rows of the spec say about each variable's number, looked up once for a scope.
#[derive(Default)]
pub struct Presences([OnceLock<Vec<Presence>>; Scope::ALL.len()]);

#[derive(Clone, Copy)]
pub(super) struct Presence {
    pub exists: bool,
    pub before_building: bool,
    since: Option<Version>,
}

impl World {
    pub(super) fn presence(&self, scope: Scope, number: u8) -> Presence {
        let of_number = |number| {
            let rows = || scope.variables().filter(move |row| row.number == number);
            Presence {
                exists: has_variable(Some(scope), number),
                before_building: rows().any(|row| row.before_building) || rows().next().is_none(),
                since: rows().map(|row| row.since).min().flatten(),
            }
        };
        let all = self.presences.0[scope as usize].get_or_init(|| (0..=u8::MAX).map(of_number).collect());
        let presence = all[usize::from(number)];
        Presence { exists: presence.exists && self.setup.knows(presence.since), ..presence }
    }
}

impl<'w> Runner<'w> {
    /// `field` has the bits that the caller uses. `None` if the variable is unavailable.
    #[inline]
    pub(super) fn variable(
        &mut self,
        question: &Question,
        of_parent: bool,
        number: u8,
        parameter: u32,
        field: u32,
    ) -> Option<u32> {
        match number {
            special::CALLBACK => Some(question.callback.into()),
            special::LAST_RESULT => Some(self.last_value),
            special::TEMPORARY => Some(self.registers.get(parameter as usize).map_or(0, |&value| value as u32)),
            special::PARAMETER => Some(self.world.grfs[question.grf].parameter(parameter)),
            _ => self.game_variable(question, of_parent, number, parameter, field),
        }
    }

    fn game_variable(
        &mut self,
        question: &Question,
        of_parent: bool,
        number: u8,
        parameter: u32,
        field: u32,
    ) -> Option<u32> {
        let global = match number {
            special::CALLBACK_INFO_1 => Some(Value::known(question.info[0])),
            special::CALLBACK_INFO_2 => Some(Value::known(question.info[1])),
            ..0x40 => self.world.global_variable(question.grf, self.date, number).map(|bits| {
                let is_moment = matches!(number, 0x09 | 0x0A);
                let is_day = matches!(number, 0x02 | 0x23) && self.situation.date().is_none();
                let value = if is_moment || is_day { Value::assumed(bits) } else { Value::known(bits) };
                self.situation.apply(value, |_| true, number, 0)
            }),
            _ => None,
        };
        let value = global.or_else(|| self.scoped(question, of_parent, number, parameter));
        if self.trace.is_some() {
            let (is_default, value) =
                (value.is_some_and(|value| value.assumed & field != 0), value.map(|value| value.bits));
            let scope = self.scope(question, of_parent).filter(|_| global.is_none());
            let of_parent = of_parent && global.is_none();
            self.note(Event::Read(Read { scope, of_parent, number, parameter, field, value, is_default }));
        }
        value.map(|value| value.bits)
    }

    pub fn item_of(&self, subject: Subject) -> &'w Item {
        match subject {
            Subject::Offered(vehicle) => &self.world.vehicles[vehicle].item,
            Subject::Built(consist, position) => &self.world.vehicles[consist.parts[position].vehicle].item,
            Subject::Thing(thing) => self.world.item(thing.item),
        }
    }

    fn scope(&self, question: &Question, of_parent: bool) -> Option<Scope> {
        let info = self.item_of(question.subject).feature.info();
        if of_parent { info.parent_scope } else { info.own_scope }
    }

    /// A variable of the subject or of its parent.
    pub(super) fn scoped(&self, question: &Question, of_parent: bool, number: u8, parameter: u32) -> Option<Value> {
        // Even where there is no such thing as a parent, the game gives it random bits.
        let Some(scope) = self.scope(question, of_parent) else {
            return (number == special::RANDOM_BITS).then_some(Value::known(0u32));
        };
        if !self.world.presence(scope, number).exists {
            return None;
        }
        match question.subject {
            Subject::Offered(vehicle) => {
                let value = self.offered_variable(question, vehicle, number, parameter)?;
                let value = self.surrounding(question, 0, number, parameter).unwrap_or(value);
                Some(self.situation.apply(value, |_| true, number, parameter))
            }
            Subject::Built(consist, position) => {
                self.part_variable(question, consist, if of_parent { 0 } else { position }, number, parameter)
            }
            Subject::Thing(thing) => {
                let value = self.thing_variable(question, thing, (scope, of_parent), number, parameter)?;
                if number == special::PERSISTENT && !self.is_own_storage(question, scope) {
                    return Some(value);
                }
                let whose = if of_parent { Whose::Parent } else { Whose::Own };
                let changed = self.changed.get(&(scope, number, parameter)).map(|&bits| Value::known(bits));
                Some(changed.unwrap_or_else(|| self.situation.apply(value, |meant| meant == whose, number, parameter)))
            }
        }
    }

    /// What a picture says of a vehicle's variable.
    pub(super) fn surrounding(
        &self,
        question: &Question,
        position: usize,
        number: u8,
        parameter: u32,
    ) -> Option<Value> {
        self.surroundings?
            .variable(question, self.scope(question, false)?, position, number, parameter)
            .map(Value::known)
    }

    /// A town has storage for each NewGRF, and register 100 says whose is meant.
    fn is_own_storage(&self, question: &Question, scope: Scope) -> bool {
        let grfid = self.registers[RESULT_REGISTERS] as u32;
        scope != Scope::Towns || grfid == u32::MAX || grfid == self.world.grfs[question.grf].id
    }

    pub(super) fn store(&mut self, question: &Question, of_parent: bool, register: u32, value: u32) {
        let scope = self.scope(question, of_parent).filter(|scope| scope.has_persistent_storage());
        if let Some(scope) =
            scope.filter(|&scope| register < PERSISTENT_REGISTERS && self.is_own_storage(question, scope))
        {
            self.changed.insert((scope, special::PERSISTENT, register), value);
        }
    }

    /// Whether some badges have the one at this place of the NewGRF's table.
    pub(super) fn has_badge(&self, question: &Question, badges: &[u32], place: u32) -> u32 {
        let badge = self.world.grfs[question.grf].badge_table.get(place as usize);
        badge.map_or(u32::MAX, |badge| badges.contains(badge).into())
    }
}
