//! Hands out the Action 2 ids and the registers, and fills in the blanks.

use super::draft::Draft;
use super::{Action, Body};
use crate::nml::lower::report::Report;
use crate::nml::lower::usage::Peak;
use crate::nml::model::{BlockId, Model, Parameter};
use crate::source::{Arena, Id, List, Span};
use crate::spec::{Departure, Feature};
use rustc_hash::FxHashMap;

pub const IDS: usize = 0x100;
/// Those from 80 to FE; a house has FF.
pub const REGISTERS: usize = 0x7F;
const FIRST_REGISTER: u8 = 0x80;

/// A parameter, or past the model's parameters, a temporary.
pub type Register = Id<Parameter>;
pub type GroupId = Id<Group>;

#[derive(Clone, Copy)]
pub enum Blank {
    /// The id of the action itself.
    Own,
    Group(GroupId),
    Register(Register),
}

#[derive(Clone, Copy)]
pub struct Link {
    pub target: GroupId,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkKind {
    /// This action's registers are done with.
    Jump,
    /// This action's registers must survive the target, and all that it leads to.
    Call,
    /// A call from a layout, a `produce` or the arguments of a result.
    /// nmlc leaves these out of its books, which mostly does no harm. So does grfc, except where it would.
    UncountedCall,
}

/// An Action 2 or 3, or the Action 0 with a station's layouts.
pub struct Group {
    pub bytes: List<u8>,
    has_id: bool,
    blanks: List<(u32, Blank)>,
    links: List<Link>,
    owned: List<Register>,
    read: List<Register>,
    exposed: List<(Register, GroupId)>,
    /// The name of the block or item that it comes from.
    pub origin: Span,
    /// Whether it is that block itself, and not a step that the compiler adds.
    pub is_block: bool,
}

#[derive(Default)]
pub struct Groups {
    all: Arena<Group>,
    blanks: Arena<(u32, Blank)>,
    links: Arena<Link>,
    registers: Arena<Register>,
    exposed: Arena<(Register, GroupId)>,
    register_count: usize,
    /// The ids that `nfo` blocks spell out.
    taken_ids: std::collections::BTreeSet<u8>,
    /// Nearly every block serves one feature, so the first needs no hashing.
    of_block: Vec<Option<(Feature, GroupId)>>,
    of_shared_block: FxHashMap<(BlockId, Feature), GroupId>,
    pub origin: Span,
}

#[derive(Clone, Copy, Default)]
pub struct Peaks {
    pub ids: Peak,
    pub registers: Peak,
}

enum IdFault {
    /// An id was wanted for this group while these held them all.
    Exhausted(GroupId, Vec<GroupId>),
    /// An uncounted call of this group would go astray.
    Astray(GroupId),
}

impl Groups {
    pub fn new(model: &Model) -> Groups {
        let mut groups = Groups {
            register_count: model.parameters.len(),
            taken_ids: model.nfo_numbers.group_ids.clone(),
            of_block: vec![None; model.blocks.len()],
            ..Default::default()
        };
        groups.all.reserve(3 * model.blocks.len());
        groups.links.reserve(4 * model.references.len());
        groups.blanks.reserve(8 * model.references.len() + 3 * model.blocks.len());
        groups
    }

    pub fn register(&mut self) -> Register {
        self.register_count += 1;
        Id::new(self.register_count - 1)
    }

    pub fn add(&mut self, draft: &Draft, bytes: List<u8>) -> GroupId {
        let has_id = matches!(draft.blanks.first(), Some((_, Blank::Own)));
        let [owned, read] = [&draft.owned, &draft.read].map(|list| self.registers.extend(list.iter().copied()));
        let exposed = self.exposed.extend(draft.exposed.iter().copied());
        let blanks = self.blanks.extend(draft.blanks.iter().map(|&(at, blank)| (at as u32, blank)));
        let links = self.links.extend(draft.links.iter().copied());
        self.all.push(Group {
            bytes,
            has_id,
            blanks,
            links,
            owned,
            read,
            exposed,
            origin: self.origin,
            is_block: false,
        })
    }

    pub fn bind(&mut self, block: BlockId, feature: Feature, group: GroupId) {
        match &mut self.of_block[block.index()] {
            Some(_) => _ = self.of_shared_block.insert((block, feature), group),
            first => *first = Some((feature, group)),
        }
    }

    /// A layout or a `produce` can stand behind a switch that fills its registers, and then both have its name.
    pub fn name(&mut self, group: GroupId, is_prepared: bool) {
        let prepared = self.links[self.all[group].links].last().map(|link| link.target).filter(|_| is_prepared);
        prepared.into_iter().chain([group]).for_each(|group| self.all[group].is_block = true);
    }

    pub fn of(&self, block: BlockId, feature: Feature) -> Option<GroupId> {
        let (first_feature, group) = self.of_block[block.index()]?;
        if first_feature == feature { Some(group) } else { self.of_shared_block.get(&(block, feature)).copied() }
    }

    /// An id is taken from an action until the last one that names it.
    fn assign_ids(&self, order: &[GroupId], count_all: bool) -> Result<(Vec<u8>, Peak), IdFault> {
        let counts = |link: &&Link| count_all || link.kind != LinkKind::UncountedCall;
        let mut waiting = vec![0u32; self.all.len()];
        self.links.iter().filter(counts).for_each(|link| waiting[link.target.index()] += 1);
        let mut ids = vec![0u8; self.all.len()];
        let mut free: Vec<u8> = (0..=u8::MAX).filter(|id| !self.taken_ids.contains(id)).collect();
        let mut holders = [None; IDS];
        let mut peak = Peak::default();
        for &id in order {
            let group = &self.all[id];
            for link in &self.links[group.links] {
                let target = link.target.index();
                if counts(&link) {
                    waiting[target] -= 1;
                    free.extend((waiting[target] == 0).then_some(ids[target]));
                } else if holders[usize::from(ids[target])] != Some(link.target) {
                    return Err(IdFault::Astray(id));
                }
            }
            if group.has_id {
                let number = if waiting[id.index()] == 0 { free.first().copied() } else { free.pop() };
                ids[id.index()] =
                    number.ok_or_else(|| IdFault::Exhausted(id, holders.into_iter().flatten().collect()))?;
                holders[usize::from(ids[id.index()])] = Some(id);
                peak.reach(IDS - free.len(), group.origin);
            }
        }
        Ok((ids, peak))
    }

    /// Callers come later in the file, so going backwards each action knows which registers must survive it.
    /// The numbers are from 0.
    fn assign_registers(
        &self,
        order: &[GroupId],
        departures: &mut Vec<(Departure, Span)>,
    ) -> Result<(Vec<Option<u8>>, Peak), GroupId> {
        let mut numbers: Vec<Option<u8>> = vec![None; self.register_count];
        let mut reserved = vec![0u128; self.all.len()];
        let mut peak = Peak::default();
        for &id in order.iter().rev() {
            let (group, inherited) = (&self.all[id], reserved[id.index()]);
            let mut taken = inherited | self.mask(group.read, &numbers);
            for register in &self.registers[group.owned] {
                let number = taken.trailing_ones() as usize;
                numbers[register.index()] = Some(if number < REGISTERS { number as u8 } else { return Err(id) });
                taken |= 1 << number;
            }
            peak.reach(taken.count_ones() as usize, group.origin);
            for link in &self.links[group.links] {
                reserved[link.target.index()] |= match link.kind {
                    LinkKind::Jump => inherited,
                    LinkKind::Call => taken,
                    LinkKind::UncountedCall => 0,
                };
            }
        }
        self.protect_from_uncounted_calls(order, &mut numbers, departures)?;
        Ok((numbers, peak))
    }

    fn mask(&self, registers: List<Register>, numbers: &[Option<u8>]) -> u128 {
        self.registers[registers]
            .iter()
            .filter_map(|register| numbers[register.index()])
            .fold(0, |mask, number| mask | 1 << number)
    }

    /// Moves each register that such a call would overwrite to a number above all that are in use.
    fn protect_from_uncounted_calls(
        &self,
        order: &[GroupId],
        numbers: &mut [Option<u8>],
        departures: &mut Vec<(Departure, Span)>,
    ) -> Result<(), GroupId> {
        if self.exposed.is_empty() {
            return Ok(());
        }
        let bank = numbers.iter().flatten().max().map_or(0, |&highest| highest + 1);
        let mut overwritten = vec![0u128; self.all.len()];
        for &id in order {
            let group = &self.all[id];
            for &(register, procedure) in &self.exposed[group.exposed] {
                let Some(number) = &mut numbers[register.index()] else { continue };
                while overwritten[procedure.index()] >> *number & 1 != 0 {
                    departures.push((Departure::ProcedureRegister, group.origin));
                    *number = Some(*number + bank).filter(|&moved| usize::from(moved) < REGISTERS).ok_or(id)?;
                }
            }
            let below = self.links[group.links].iter().map(|link| overwritten[link.target.index()]);
            overwritten[id.index()] = below.fold(self.mask(group.owned, numbers), |all, more| all | more);
        }
        Ok(())
    }

    /// `None` if the ids or the registers run out.
    pub fn link(&self, actions: &[Action], all_bytes: &mut Arena<u8>, report: &mut Report) -> Option<Peaks> {
        let order =
            actions.iter().filter_map(|action| if let Body::Group(group) = action.body { Some(group) } else { None });
        let order: Vec<GroupId> = order.collect();
        let ids = match self.assign_ids(&order, false) {
            Err(IdFault::Astray(caller)) => {
                report.departures.push((Departure::ProcedureId, self.all[caller].origin));
                self.assign_ids(&order, true)
            }
            first => first,
        };
        if let Err(IdFault::Exhausted(group, holders)) = &ids {
            self.report_ids(*group, holders, report);
        }
        let registers = self.assign_registers(&order, &mut report.departures).map_err(|group| {
            report
                .diagnostics
                .error(
                    "limit",
                    self.all[group].origin,
                    format!("this needs more than the {REGISTERS} registers that there are"),
                )
                .note("its own parameters and partial results count, and so do those of every switch that calls it");
        });
        let (Ok((ids, id_peak)), Ok((registers, register_peak))) = (ids, registers) else {
            return None;
        };
        for (group, id) in self.all.iter().zip(&ids) {
            let bytes = &mut all_bytes[group.bytes];
            for &(at, blank) in &self.blanks[group.blanks] {
                bytes[at as usize] = match blank {
                    Blank::Own => *id,
                    Blank::Group(target) => ids[target.index()],
                    Blank::Register(register) => FIRST_REGISTER + registers[register.index()].unwrap_or(0),
                };
            }
        }
        Some(Peaks { ids: id_peak, registers: register_peak })
    }

    fn report_ids(&self, group: GroupId, holders: &[GroupId], report: &mut Report) {
        let mut origins: Vec<Span> = holders.iter().map(|&holder| self.all[holder].origin).collect();
        origins.sort();
        origins.dedup();
        let message = format!("this block needs an id, but all {IDS} are held by blocks above it");
        let error = report.diagnostics.error("limit", self.all[group].origin, message);
        error.note("a block holds its id until the last block that names it; put blocks nearer to where they are used");
        for &origin in origins.iter().take(3) {
            error.related(origin, "this is one of those that have held an id longest");
        }
    }
}

impl std::ops::Index<GroupId> for Groups {
    type Output = Group;

    fn index(&self, id: GroupId) -> &Group {
        &self.all[id]
    }
}
