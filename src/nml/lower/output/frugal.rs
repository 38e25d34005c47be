//! Links the actions of a source that passes one of nmlc's limits.

use super::agenda::Agenda;
use super::link::{Blank, FIRST_REGISTER, GroupId, IDS, Peaks, REGISTERS};
use super::registers::Allocator;
use super::schedule::Scheduler;
use super::shelves::Shelves;
use super::{Action, Body, Emitted, Skip};
use crate::nml::lower::Lowerer;
use crate::nml::lower::lifting::Limit;
use crate::nml::lower::usage::Peak;
use crate::source::Span;

impl Lowerer<'_> {
    /// `None` if even the game's ids or registers run out.
    pub fn link_frugally(&mut self) -> Option<Peaks> {
        let (out, by_number) = (&mut self.out, &self.plan.by_number);
        let in_order = out.groups.ids_in_order(&out.actions);
        let own = (FIRST_REGISTER..).take(REGISTERS);
        let mut pool = by_number.registers.left(own, (0..FIRST_REGISTER).rev());
        let for_shelves = (in_order.is_err() && !pool.is_empty()).then(|| pool.remove(0));
        let (registers, peak) = match Allocator::assign(&out.groups, &out.program.bytes, &pool) {
            Ok(found) => found,
            Err(group) => {
                self.report.at = out.groups[group].origin;
                let room = pool.len();
                self.report
                    .error("limit", format!("this needs more values at once than the {room} registers that are free"))
                    .note("the game has 256, less those that the source can reach with `STORE_TEMP` and `LOAD_TEMP`")
                    .note("parameters and partial results count until their last use, also in the switches that call this");
                return None;
            }
        };
        for group in out.groups.ids() {
            out.groups.fill(group, &mut out.program.bytes, |blank| match (blank, &in_order) {
                (Blank::Register(register) | Blank::Stored(register), _) => registers[register.index()],
                (_, Ok((ids, _))) => Some(ids[blank.group().unwrap_or(group).index()]),
                (_, Err(_)) => None,
            });
        }
        let ids = match in_order {
            Ok((_, peak)) => peak,
            Err(at) => {
                self.report.pass(Limit::Ids, at);
                self.schedule(Shelves::new(for_shelves.unwrap_or(FIRST_REGISTER), by_number.reads_last_result))?;
                Peak { count: IDS, at }
            }
        };
        Some(Peaks { ids, registers: peak, register_room: pool.len() })
    }

    fn schedule(&mut self, shelves: Shelves) -> Option<()> {
        let out = &mut self.out;
        let agenda = Agenda::new(&out.groups, &out.actions, &out.program.bytes, &self.chains.sets.renumbered);
        let Err(group) = Scheduler::run(out, &agenda, shelves) else { return Some(()) };
        self.report.at = out.groups[group].origin;
        self.report
            .error("limit", format!("this needs more blocks at once than the {IDS} that the game has ids for"))
            .note("the blocks that one `graphics` block names are needed at the same time; so are those in one `while` or `nfo` block");
        None
    }

    /// Lowers something whose actions must all stay in their places, with no others between them.
    pub fn solid(&mut self, step: impl FnOnce(&mut Self)) {
        let start = self.out.actions.len();
        step(self);
        self.make_solid(start);
    }

    /// Says the same of the actions from `start` on.
    pub fn make_solid(&mut self, start: usize) {
        let is_opening = |action: &Action| matches!(action.body, Body::Opening { .. });
        if self.plan.is_frugal && self.out.actions[start..].iter().any(is_opening) {
            let actions = self.out.actions.split_off(start);
            self.out.actions.push(Action::opening(true));
            self.out.actions.extend(actions.into_iter().filter(|action| !is_opening(action)));
        }
    }
}

impl Action {
    pub fn opening(before_solid: bool) -> Action {
        Action { body: Body::Opening { before_solid }, skip: Skip::NEEDLESS }
    }
}

impl Emitted {
    /// The number of an Action 2's feature.
    pub fn feature_of(&self, group: GroupId) -> u8 {
        self.program.bytes[self.groups[group].bytes][1]
    }

    /// The same action in bytes of its own, whose ids can be filled in anew.
    pub fn copy(&mut self, group: GroupId) -> GroupId {
        let old = self.groups[group].bytes;
        let content = self.program.bytes[old].to_vec();
        let new = self.program.bytes.extend(content);
        let distance = (new.range().start - old.range().start) as u32;
        for list in [&mut self.program.places, &mut self.program.marks] {
            let [start, end] = [old.range().start, old.range().end]
                .map(|offset| list.partition_point(|&(at, _): &(u32, Span)| (at as usize) < offset));
            let moved: Vec<_> = list[start..end].iter().map(|&(at, span)| (at + distance, span)).collect();
            list.extend(moved);
        }
        self.groups.copy(group, new)
    }
}
