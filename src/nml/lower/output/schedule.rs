//! Works through an [`Agenda`] with the ids that there are.
//!
//! When all are taken, the action that is needed last gives up its id. A small one is written again when its turn
//! comes. Any other is put on a [shelf](super::shelves), so the file grows no faster than the source.

use super::agenda::{Agenda, Step};
use super::link::{Blank, GroupId, IDS};
use super::shelves::Shelves;
use super::{Action, Body, Emitted, Skip};
use std::cmp::Reverse;

/// The most actions that are shelved at once.
const SHELF: usize = 64;

#[derive(Clone, Default)]
struct State {
    id: Option<u8>,
    /// The steps that still name it, from the last to the next.
    uses: Vec<usize>,
    /// Its number on the shelves.
    shelved: Option<u32>,
    is_written: bool,
    /// When it was last asked for.
    time: usize,
}

pub struct Scheduler<'a> {
    out: &'a mut Emitted,
    agenda: &'a Agenda,
    shelves: Shelves,
    states: Vec<State>,
    free: Vec<u8>,
    /// The action that each id leads to. A shelf's id has none, and is not free.
    holders: [Option<GroupId>; IDS],
    /// For each id, how many of the actions that are about to be written count on it.
    locks: [u32; IDS],
    /// The actions for the current opening.
    written: Vec<GroupId>,
    time: usize,
}

impl<'a> Scheduler<'a> {
    /// Rewrites the list of actions, and fills in their ids. It fails at an action that alone needs too many.
    pub fn run(out: &'a mut Emitted, agenda: &'a Agenda, shelves: Shelves) -> Result<(), GroupId> {
        let mut states = vec![State::default(); agenda.targets.len()];
        for (index, step) in agenda.steps.iter().enumerate().rev() {
            let targets = step.groups.iter().flat_map(|group| &agenda.targets[group.index()]);
            targets.for_each(|target| states[target.index()].uses.push(index));
        }
        let (old, free) = (std::mem::take(&mut out.actions), out.groups.free_ids());
        let (holders, locks) = ([None; IDS], [0; IDS]);
        let mut scheduler = Scheduler { out, agenda, shelves, states, free, holders, locks, written: vec![], time: 0 };
        let mut steps = agenda.steps.iter().peekable();
        for (index, action) in old.into_iter().enumerate() {
            while let Some(step) = steps.next_if(|step| step.opening == index) {
                scheduler.step(step).ok_or(step.groups[0])?;
            }
            let written = scheduler.written.drain(..);
            scheduler.out.actions.extend(written.map(|it| Action { body: Body::Group(it), skip: Skip::NEEDLESS }));
            if !matches!(action.body, Body::Group(group) if agenda.can_move[group.index()]) {
                scheduler.out.actions.push(action);
            }
        }
        Ok(())
    }

    /// The actions of a step may run more than once, so none takes an id that another of them has or names.
    fn step(&mut self, step: &Step) -> Option<()> {
        let mut locked = Vec::new();
        for &group in &step.groups {
            self.write(group, &mut locked)?;
            locked.extend(self.states[group.index()].id.inspect(|&id| self.locks[usize::from(id)] += 1));
        }
        self.written.extend(step.groups.iter().filter(|_| !step.stay));
        self.unlock(locked);
        for &group in &step.groups {
            for &target in &self.agenda.targets[group.index()] {
                self.states[target.index()].uses.pop();
                self.release_if_done(target);
            }
            self.release_if_done(group);
        }
        Some(())
    }

    /// Gives an id to an action and to its targets, whose ids it locks. It gives the action, or a copy of it.
    fn write(&mut self, group: GroupId, locked: &mut Vec<u8>) -> Option<GroupId> {
        for &target in &self.agenda.targets[group.index()] {
            let id = self.provide(target)?;
            self.locks[usize::from(id)] += 1;
            locked.push(id);
        }
        if self.out.groups[group].has_id {
            let id = self.take_id()?;
            self.hold(id, group);
        }
        let is_again = std::mem::replace(&mut self.states[group.index()].is_written, true);
        let written = if is_again { self.out.copy(group) } else { group };
        let id_of = |group: GroupId| self.states[group.index()].id;
        self.out.groups.fill(written, &mut self.out.program.bytes, |blank| match blank {
            Blank::Own => id_of(group),
            _ => id_of(blank.group()?),
        });
        Some(written)
    }

    /// An id that leads to an action.
    fn provide(&mut self, group: GroupId) -> Option<u8> {
        self.time += 1;
        self.states[group.index()].time = self.time;
        match self.states[group.index()] {
            State { id: Some(_), .. } => {}
            State { shelved: Some(number), .. } => {
                let id = self.take_id()?;
                self.written.push(self.shelves.fetch(self.out, group, number, id));
                self.hold(id, group);
            }
            _ => {
                let mut locked = Vec::new();
                let written = self.write(group, &mut locked)?;
                self.written.push(written);
                self.unlock(locked);
            }
        }
        self.states[group.index()].id
    }

    fn take_id(&mut self) -> Option<u8> {
        if self.free.is_empty() {
            let spare = self.unlocked().filter(|&group| self.can_return(group));
            match spare.max_by_key(|&group| self.idleness(group)) {
                Some(group) => self.release(group),
                None => self.shelve(),
            }
        }
        self.free.pop()
    }

    /// Shelves the idlest actions of the feature that has the most. A single one would free no id.
    fn shelve(&mut self) {
        let mut groups: Vec<GroupId> = self.unlocked().collect();
        groups.sort_by_key(|&group| (self.out.feature_of(group), Reverse(self.idleness(group))));
        let by_feature = groups.chunk_by(|&one, &next| self.out.feature_of(one) == self.out.feature_of(next));
        let Some(most) = by_feature.max_by_key(|groups| groups.len()).filter(|groups| groups.len() > 1) else { return };
        let held: Vec<(GroupId, u8)> =
            most.iter().take(SHELF).filter_map(|&group| Some((group, self.give_up(group)?))).collect();
        let (first, freed) = self.shelves.add(self.out, &held, &mut self.written);
        (first..).zip(held).for_each(|(number, (group, _))| self.states[group.index()].shelved = Some(number));
        self.free.extend(freed);
    }

    fn unlocked(&self) -> impl Iterator<Item = GroupId> {
        self.holders.iter().zip(&self.locks).filter_map(|(&holder, &locks)| holder.filter(|_| locks == 0))
    }

    /// Whether it can get an id again after losing it.
    fn can_return(&self, group: GroupId) -> bool {
        self.agenda.can_repeat[group.index()] || self.states[group.index()].shelved.is_some()
    }

    /// The later it is needed, and the longer ago it was, the more.
    fn idleness(&self, group: GroupId) -> (usize, Reverse<usize>) {
        let state = &self.states[group.index()];
        (state.uses.last().copied().unwrap_or(usize::MAX), Reverse(state.time))
    }

    /// A small action keeps its id while there are enough, since other small ones may name it.
    fn release_if_done(&mut self, group: GroupId) {
        if self.states[group.index()].uses.is_empty() && !self.agenda.can_repeat[group.index()] {
            self.release(group);
        }
    }

    fn hold(&mut self, id: u8, group: GroupId) {
        (self.holders[usize::from(id)], self.states[group.index()].id) = (Some(group), Some(id));
    }

    fn give_up(&mut self, group: GroupId) -> Option<u8> {
        self.states[group.index()].id.take().inspect(|&id| self.holders[usize::from(id)] = None)
    }

    fn release(&mut self, group: GroupId) {
        let id = self.give_up(group);
        self.free.extend(id);
    }

    fn unlock(&mut self, locked: Vec<u8>) {
        locked.into_iter().for_each(|id| self.locks[usize::from(id)] -= 1);
    }
}
