//! The game's cargo slots, and how a NewGRF's numbers name them.

use super::{GrfId, Item, Label, Text, World};
use crate::spec::originals::{self, CLIMATE_CARGOS};
use crate::spec::{Feature, Table};

/// A slot.
pub type CargoId = u8;
/// A bit for each slot.
pub type CargoSet = u64;

pub(super) const NO_LABEL: Label = [0xFF; 4];
const NO_NUMBER: u8 = 0xFF;

#[derive(Clone, Debug)]
pub struct Cargo {
    pub item: Item,
    pub label: Label,
    /// Its place in the table of a NewGRF that has none. FF means that the slot is empty.
    pub number: u8,
    pub classes: u16,
    /// In sixteenths of a tonne.
    pub weight: u8,
    /// In 256ths.
    pub capacity_multiplier: u16,
    pub units: Text,
    pub quantity: Text,
}

pub struct Cargos {
    pub(super) slots: Vec<Cargo>,
    /// The slots that hold a cargo.
    existing: CargoSet,
    /// The climate's own labels, by slot.
    by_slot: Vec<Label>,
    /// The same, by number.
    by_number: Vec<Label>,
}

impl Cargos {
    pub(super) fn new(climate: u8) -> Cargos {
        let mut labels = CLIMATE_CARGOS[usize::from(climate)].split(' ');
        let slots = (0..CargoSet::BITS as u16).map(|slot| {
            let label = labels.next().unwrap_or_default().as_bytes();
            Cargo::new(slot, originals::CARGOS.iter().find(|cargo| cargo.label == label))
        });
        let slots: Vec<Cargo> = slots.collect();
        let label = |cargo: &Cargo| if cargo.exists() { cargo.label } else { NO_LABEL };
        let numbered = |number| slots.iter().find(|cargo| cargo.number == number).map_or(NO_LABEL, label);
        Cargos {
            existing: existing(&slots),
            by_slot: slots[..originals::CARGO_SLOTS].iter().map(label).collect(),
            by_number: (0..32).map(numbered).collect(),
            slots,
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = CargoId> {
        super::set_bits(self.existing)
    }

    /// Its number says whether a cargo exists.
    pub(super) fn set_number(&mut self, id: CargoId, number: u8) {
        self.slots[usize::from(id)].number = number;
        self.existing = existing(&self.slots);
    }

    pub fn find(&self, label: Label) -> Option<CargoId> {
        self.ids().find(|&id| self[id].label == label).filter(|_| label != NO_LABEL && label != [0; 4])
    }

    /// Of some labels parted by spaces, the first that the game has.
    pub(super) fn first_of(&self, labels: &str) -> Option<CargoId> {
        labels.split(' ').find_map(|label| self.find(label.as_bytes().try_into().ok()?))
    }

    pub(super) fn matching(&self, is_wanted: impl Fn(&Cargo) -> bool) -> CargoSet {
        self.ids().filter(|&id| is_wanted(&self[id])).fold(0, |set, id| set | 1 << id)
    }

    /// Those with a label that the climate has by itself.
    pub(super) fn originals(&self) -> CargoSet {
        self.matching(|cargo| self.by_slot.contains(&cargo.label))
    }
}

fn existing(slots: &[Cargo]) -> CargoSet {
    slots.iter().rev().fold(0, |set, cargo| set << 1 | CargoSet::from(cargo.exists()))
}

impl std::ops::Index<CargoId> for Cargos {
    type Output = Cargo;

    fn index(&self, id: CargoId) -> &Cargo {
        &self.slots[usize::from(id)]
    }
}

impl Cargo {
    fn new(slot: u16, original: Option<&originals::Cargo>) -> Cargo {
        let words = original.map_or(0, |cargo| cargo.words);
        Cargo {
            item: Item::new(Feature::Cargos, slot, None, Text::cargo_name(words)),
            label: original.map_or(NO_LABEL, |cargo| *cargo.label),
            number: original.map_or(NO_NUMBER, |cargo| cargo.number),
            classes: original.map_or(0, |cargo| cargo.classes),
            weight: original.map_or(0, |cargo| cargo.weight),
            capacity_multiplier: original.map_or(0x100, |cargo| cargo.capacity_multiplier),
            units: Text::cargo_units(words),
            quantity: Text::cargo_quantity(words),
        }
    }

    pub fn exists(&self) -> bool {
        self.number != NO_NUMBER
    }
}

impl World {
    /// The labels by which a NewGRF's Action 3s and variables number cargos.
    pub fn cargo_table(&self, grf: GrfId) -> &[Label] {
        match self.grfs[grf].table(Table::Cargo) {
            [] if self.grfs[grf].grf_version < 7 => &self.cargos.by_slot,
            [] => &self.cargos.by_number,
            own => own,
        }
    }

    /// The cargo that a number means in a property, a text or a `produce`.
    pub fn cargo_of(&self, grf: GrfId, number: u8) -> Option<CargoId> {
        let by_slot = self.grfs[grf].grf_version < 7 && !self.grfs[grf].has_made_up_cargo_table;
        let table = if by_slot { &self.cargos.by_slot } else { self.table_or_numbers(grf) };
        self.cargos.find(*table.get(usize::from(number))?)
    }

    /// The cargos that the bits of an old refit mask mean.
    pub(super) fn cargos_of_mask(&self, grf: GrfId, mask: u32) -> CargoSet {
        let labels = super::set_bits(mask.into()).filter_map(|bit| self.table_or_numbers(grf).get(usize::from(bit)));
        labels.filter_map(|&label| self.cargos.find(label)).fold(0, |set, id| set | 1 << id)
    }

    fn table_or_numbers(&self, grf: GrfId) -> &[Label] {
        Some(self.grfs[grf].table(Table::Cargo)).filter(|own| !own.is_empty()).unwrap_or(&self.cargos.by_number)
    }

    /// A cargo's place in a NewGRF's table, or FF.
    pub fn cargo_number(&self, grf: GrfId, cargo: CargoId) -> u8 {
        self.grfs[grf].cargo_numbers.get(usize::from(cargo)).copied().unwrap_or(NO_NUMBER)
    }

    pub(super) fn number_cargos(&mut self, grf: GrfId) {
        let place = |cargo: &Cargo| self.cargo_table(grf).iter().position(|&label| label == cargo.label);
        let numbers = self.cargos.slots.iter().map(|cargo| place(cargo).map_or(NO_NUMBER, |place| place as u8));
        self.grfs[grf].cargo_numbers = numbers.collect();
    }
}
