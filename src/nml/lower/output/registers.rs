//! Hands out registers by when their values are needed, where nmlc's way runs out.
//!
//! nmlc keeps each register of an action until its end, and through all that it calls. Here a register is free after
//! its last use. Callers come later than what they call, so going backwards each action knows what must survive it.

use super::link::{Blank, GroupId, Groups, Register};
use crate::nml::lower::lifting::Numbers;
use crate::nml::lower::usage::Peak;
use crate::nml::with_stack;
use crate::source::Arena;
use crate::spec::Feature;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
enum Step {
    Store(Register),
    Load(Register),
    Call(GroupId),
}

/// What an action does with registers.
#[derive(Default)]
struct Uses {
    steps: Vec<Step>,
    /// The actions that it can go on to.
    jumps: Vec<GroupId>,
    /// The registers that must have their values when it starts.
    inputs: Vec<Register>,
    /// Each register with the step after which its value is not needed, from the last step to the first.
    ends: Vec<(usize, Register)>,
}

pub struct Allocator<'a> {
    groups: &'a Groups,
    /// In the order of handing out.
    pool: &'a [u8],
    numbers: Vec<Option<u8>>,
    /// A procedure's parameter gets its number after all its callers, which leave here what it must avoid:
    /// numbers, and other parameters that have none yet.
    avoided: FxHashMap<Register, (Numbers, FxHashSet<Register>)>,
    /// For each action, the numbers whose values must survive it.
    surviving: Vec<Numbers>,
    peak: Peak,
}

impl<'a> Allocator<'a> {
    /// The number of each register, or else the action at which they run out.
    pub fn assign(groups: &'a Groups, bytes: &Arena<u8>, pool: &'a [u8]) -> Result<(Vec<Option<u8>>, Peak), GroupId> {
        let mut allocator = Allocator {
            groups,
            pool,
            numbers: vec![None; groups.register_count()],
            avoided: FxHashMap::default(),
            surviving: vec![Numbers::default(); groups.ids().len()],
            peak: Peak::default(),
        };
        allocator.reserve_for_stations(bytes)?;
        let all_uses = allocator.all_uses();
        for (group, uses) in groups.ids().zip(all_uses).rev() {
            allocator.follow(group, uses).ok_or(group)?;
        }
        Ok((allocator.numbers, allocator.peak))
    }

    /// The game reads a station's layouts after all its switches have run, so none of them may use their registers.
    fn reserve_for_stations(&mut self, bytes: &Arena<u8>) -> Result<(), GroupId> {
        let mut reserved = Numbers::default();
        for group in self.groups.ids().filter(|&group| !self.groups[group].has_id) {
            let mut free = self.pool.iter();
            for &(_, blank) in self.groups.blanks(group) {
                if let Blank::Register(register) = blank
                    && self.numbers[register.index()].is_none()
                {
                    let number = *free.next().ok_or(group)?;
                    self.numbers[register.index()] = Some(number);
                    reserved.insert(number);
                }
            }
        }
        for group in self.groups.ids() {
            if bytes[self.groups[group].bytes].get(1) == Some(&Feature::Stations.number()) {
                self.surviving[group.index()] = reserved;
            }
        }
        Ok(())
    }

    fn all_uses(&self) -> Vec<Uses> {
        let mut all: Vec<Uses> = Vec::new();
        for group in self.groups.ids() {
            let mut uses = Uses::default();
            if self.groups[group].has_id && !self.groups[group].is_prelude {
                self.collect(group, &mut uses);
            }
            let mut live: FxHashSet<Register> =
                uses.jumps.iter().flat_map(|target| &all[target.index()].inputs).copied().collect();
            for (index, step) in uses.steps.iter().enumerate().rev() {
                let read = match step {
                    Step::Store(register) => {
                        uses.ends.extend((!live.remove(register)).then_some((index, *register)));
                        continue;
                    }
                    Step::Load(register) => std::slice::from_ref(register),
                    Step::Call(procedure) => &all[procedure.index()].inputs,
                };
                uses.ends.extend(read.iter().filter(|&&register| live.insert(register)).map(|&it| (index, it)));
            }
            uses.inputs = live.into_iter().collect();
            uses.inputs.sort_unstable_by_key(|register| register.index());
            all.push(uses);
        }
        all
    }

    fn collect(&self, group: GroupId, uses: &mut Uses) {
        for &(_, blank) in self.groups.blanks(group) {
            match blank {
                Blank::Own => {}
                Blank::Group(target) => uses.jumps.push(target),
                Blank::Procedure(first) if self.groups[first].is_prelude => with_stack(|| self.collect(first, uses)),
                Blank::Procedure(procedure) => uses.steps.push(Step::Call(procedure)),
                Blank::Register(register) => uses.steps.push(Step::Load(register)),
                Blank::Stored(register) => uses.steps.push(Step::Store(register)),
            }
        }
    }

    /// Gives numbers to an action's registers. `None` if there are too few.
    fn follow(&mut self, group: GroupId, Uses { steps, jumps, inputs, mut ends }: Uses) -> Option<()> {
        let (surviving, owned) = (self.surviving[group.index()], self.groups.owned(group));
        let owned: FxHashSet<Register> = owned.iter().copied().collect();
        let mut live = inputs;
        for index in 0..live.len() {
            self.give(live[index], self.taken(surviving, &live), group)?;
        }
        for (index, &step) in steps.iter().enumerate() {
            if let Step::Store(register) = step {
                let taken = self.taken(surviving, &live);
                if owned.contains(&register) {
                    self.give(register, taken, group)?;
                } else {
                    self.avoided.entry(register).or_default().0.add(taken);
                }
                for &other in live.iter().filter(|&&other| other != register) {
                    self.keep_apart(register, other);
                    self.keep_apart(other, register);
                }
                live.push(register);
            }
            while let Some((_, ended)) = ends.pop_if(|&mut (at, _)| at == index) {
                live.retain(|&register| register != ended);
            }
            if let Step::Call(procedure) = step {
                let taken = self.taken(surviving, &live);
                self.surviving[procedure.index()].add(taken);
            }
        }
        jumps.iter().for_each(|target| self.surviving[target.index()].add(surviving));
        // A parameter that is never read is still stored to.
        self.groups.owned(group).iter().try_for_each(|&register| self.give(register, surviving, group))
    }

    fn taken(&self, mut surviving: Numbers, live: &[Register]) -> Numbers {
        surviving.add(live.iter().filter_map(|register| self.numbers[register.index()]).collect());
        surviving
    }

    fn keep_apart(&mut self, register: Register, other: Register) {
        if self.numbers[register.index()].is_none() {
            let (numbers, others) = self.avoided.entry(register).or_default();
            match self.numbers[other.index()] {
                Some(number) => numbers.insert(number),
                None => _ = others.insert(other),
            }
        }
    }

    fn give(&mut self, register: Register, mut taken: Numbers, group: GroupId) -> Option<()> {
        if self.numbers[register.index()].is_none() {
            if let Some((numbers, others)) = self.avoided.remove(&register) {
                taken.add(self.taken(numbers, &Vec::from_iter(others)));
            }
            self.numbers[register.index()] = Some(*self.pool.iter().find(|&&number| !taken.contains(number))?);
            self.peak.reach(taken.count() + 1, self.groups[group].origin);
        }
        Some(())
    }
}
