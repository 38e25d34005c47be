//! Hands out the Action 2 ids and the registers as nmlc does, and fills in the blanks.

use super::draft::Draft;
use super::{Action, Body};
use crate::nml::lower::lifting::Limit;
use crate::nml::lower::report::Report;
use crate::nml::lower::usage::Peak;
use crate::nml::model::{BlockId, Model, Parameter};
use crate::source::{Arena, Id, List, Span};
use crate::spec::{Departure, Feature};
use rustc_hash::FxHashMap;

pub const IDS: usize = 0x100;
/// Those from 80 to FE; a house has FF.
pub const REGISTERS: usize = 0x7F;
pub const FIRST_REGISTER: u8 = 0x80;

/// A parameter, or past the model's parameters, a temporary.
pub type Register = Id<Parameter>;
pub type GroupId = Id<Group>;

#[derive(Clone, Copy)]
pub enum Blank {
    /// The id of the action itself.
    Own,
    Group(GroupId),
    Procedure(GroupId),
    /// A register that is read.
    Register(Register),
    Stored(Register),
}

impl Blank {
    /// The other action that it names.
    pub fn group(self) -> Option<GroupId> {
        if let Blank::Group(group) | Blank::Procedure(group) = self { Some(group) } else { None }
    }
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
#[derive(Clone, Copy)]
pub struct Group {
    pub bytes: List<u8>,
    pub has_id: bool,
    pub is_patched: bool,
    pub is_prelude: bool,
    pub reads_last_result: bool,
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
    /// Each register of a station's layouts, with a chain that the game follows before it reads that register.
    pub read_after: Vec<(Register, GroupId)>,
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
    pub register_room: usize,
}

enum IdFault {
    /// An id was wanted for this group while others held them all.
    Exhausted(GroupId),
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
            is_patched: !draft.patches.is_empty(),
            is_prelude: draft.is_prelude,
            reads_last_result: draft.reads_last_result,
            blanks,
            links,
            owned,
            read,
            exposed,
            origin: self.origin,
            is_block: false,
        })
    }

    pub fn copy(&mut self, group: GroupId, bytes: List<u8>) -> GroupId {
        self.all.push(Group { bytes, ..self.all[group] })
    }

    /// Each comes after all that it names.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = GroupId> + ExactSizeIterator + use<> {
        self.all.ids()
    }

    pub fn blanks(&self, group: GroupId) -> &[(u32, Blank)] {
        &self.blanks[self.all[group].blanks]
    }

    pub fn owned(&self, group: GroupId) -> &[Register] {
        &self.registers[self.all[group].owned]
    }

    pub fn register_count(&self) -> usize {
        self.register_count
    }

    /// The next is last.
    pub fn free_ids(&self) -> Vec<u8> {
        (0..=u8::MAX).filter(|id| !self.taken_ids.contains(id)).collect()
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
        let mut free = self.free_ids();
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
                ids[id.index()] = number.ok_or(IdFault::Exhausted(id))?;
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
        self.protect_station_layouts(order, &mut numbers, departures)?;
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
        let bank = first_unused(numbers);
        let mut overwritten = vec![0u128; self.all.len()];
        for &id in order {
            let group = &self.all[id];
            for &(register, procedure) in &self.exposed[group.exposed] {
                let Some(number) = &mut numbers[register.index()] else { continue };
                while overwritten[procedure.index()] >> *number & 1 != 0 {
                    departures.push((Departure::ProcedureRegister, group.origin));
                    *number = moved(*number, bank).ok_or(id)?;
                }
            }
            overwritten[id.index()] = self.overwritten_by(group, numbers, &overwritten);
        }
        Ok(())
    }

    /// Does the same for each register of a station's layouts that one of the station's switches would overwrite.
    fn protect_station_layouts(
        &self,
        order: &[GroupId],
        numbers: &mut [Option<u8>],
        departures: &mut Vec<(Departure, Span)>,
    ) -> Result<(), GroupId> {
        if self.read_after.is_empty() {
            return Ok(());
        }
        let mut overwritten = vec![0u128; self.all.len()];
        for &id in order {
            overwritten[id.index()] = self.overwritten_by(&self.all[id], numbers, &overwritten);
        }
        let (bank, before) = (first_unused(numbers), numbers.to_vec());
        for &(register, chain) in &self.read_after {
            if let Some(number) =
                before[register.index()].filter(|number| overwritten[chain.index()] >> number & 1 != 0)
            {
                departures.push((Departure::StationRegister, self.all[chain].origin));
                numbers[register.index()] = Some(moved(number, bank).ok_or(chain)?);
            }
        }
        Ok(())
    }

    /// The registers of an action and of all that it leads to. `earlier` has the same for the actions before it.
    fn overwritten_by(&self, group: &Group, numbers: &[Option<u8>], earlier: &[u128]) -> u128 {
        let below = self.links[group.links].iter().map(|link| earlier[link.target.index()]);
        below.fold(self.mask(group.owned, numbers), |all, more| all | more)
    }

    /// The id of each action if they all stay where they are, or else the place where the ids run out.
    pub fn ids_in_order(&self, actions: &[Action]) -> Result<(Vec<u8>, Peak), Span> {
        self.assign_ids(&in_order(actions), true).map_err(|fault| self.place_of(fault))
    }

    fn place_of(&self, (IdFault::Exhausted(group) | IdFault::Astray(group)): IdFault) -> Span {
        self.all[group].origin
    }

    /// `None` if the ids or the registers run out.
    pub fn link(&self, actions: &[Action], all_bytes: &mut Arena<u8>, report: &mut Report) -> Option<Peaks> {
        let order = in_order(actions);
        let ids = match self.assign_ids(&order, false) {
            Err(IdFault::Astray(caller)) => {
                report.departures.push((Departure::ProcedureId, self.all[caller].origin));
                self.assign_ids(&order, true)
            }
            first => first,
        };
        let ids = ids.map_err(|fault| report.pass(Limit::Ids, self.place_of(fault)));
        let registers = self.assign_registers(&order, &mut report.departures);
        let registers = registers.map_err(|group| report.pass(Limit::Registers, self.all[group].origin));
        let ((ids, id_peak), (registers, register_peak)) = (ids.ok()?, registers.ok()?);
        for group in self.ids() {
            self.fill(group, all_bytes, |blank| match blank {
                Blank::Own => Some(ids[group.index()]),
                Blank::Group(target) | Blank::Procedure(target) => Some(ids[target.index()]),
                Blank::Register(register) | Blank::Stored(register) => {
                    Some(FIRST_REGISTER + registers[register.index()].unwrap_or(0))
                }
            });
        }
        Some(Peaks { ids: id_peak, registers: register_peak, register_room: REGISTERS })
    }

    /// Fills in those blanks of an action for which there is a number.
    #[inline]
    pub fn fill(&self, group: GroupId, all_bytes: &mut Arena<u8>, number: impl Fn(Blank) -> Option<u8>) {
        let bytes = &mut all_bytes[self.all[group].bytes];
        for &(at, blank) in self.blanks(group) {
            if let Some(number) = number(blank) {
                bytes[at as usize] = number;
            }
        }
    }
}

/// The number above those of all registers.
fn first_unused(numbers: &[Option<u8>]) -> u8 {
    numbers.iter().flatten().max().map_or(0, |&highest| highest + 1)
}

/// `None` if that is past the last register.
fn moved(number: u8, by: u8) -> Option<u8> {
    Some(number + by).filter(|&moved| usize::from(moved) < REGISTERS)
}

fn in_order(actions: &[Action]) -> Vec<GroupId> {
    actions.iter().filter_map(|action| if let Body::Group(group) = action.body { Some(group) } else { None }).collect()
}

impl std::ops::Index<GroupId> for Groups {
    type Output = Group;

    fn index(&self, id: GroupId) -> &Group {
        &self.all[id]
    }
}
