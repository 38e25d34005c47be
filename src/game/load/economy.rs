//! The properties of cargos and industries.

use super::Loader;
use crate::game::cargos::NO_LABEL;
use crate::game::{CargoId, Fault, Industry, Item, ItemId, Text};
use crate::grf::actions::Value;
use crate::spec::originals::INDUSTRIES;
use crate::spec::{Aspect, Feature, Table};

/// How many cargos an industry can accept, and how many it can produce.
pub(super) const MAX_CARGOS: usize = 16;

impl Loader<'_> {
    pub(super) fn cargo_property(&mut self, id: CargoId, aspect: Aspect, number: u32) {
        let (grf, text) = (self.grf, self.string(number));
        let cargo = &mut self.world.cargos.slots[usize::from(id)];
        match aspect {
            Aspect::CargoNumber => {
                cargo.item.grf = Some(grf);
                self.world.cargos.set_number(id, number as u8);
            }
            Aspect::CargoClasses => cargo.classes = number as u16,
            Aspect::Weight => cargo.weight = number as u8,
            Aspect::CapacityMultiplier => cargo.capacity_multiplier = number.max(1) as u16,
            Aspect::UnitsText => cargo.units = text,
            Aspect::QuantityText => cargo.quantity = text,
            Aspect::Label => {
                cargo.label = number.to_le_bytes();
                self.note_own_cargo(id.into(), number.to_le_bytes());
            }
            _ => {}
        }
    }

    /// A NewGRF without a cargo table names the cargos that it defines by their slots.
    fn note_own_cargo(&mut self, slot: usize, label: [u8; 4]) {
        if self.current().table(Table::Cargo).is_empty() {
            self.current_mut().tables[Table::Cargo as usize] = self.world.cargo_table(self.grf).to_vec();
            self.current_mut().has_made_up_cargo_table = true;
        }
        if self.current().has_made_up_cargo_table {
            let table = &mut self.current_mut().tables[Table::Cargo as usize];
            table.resize(table.len().max(slot + 1), NO_LABEL);
            table[slot] = label;
        }
    }

    pub(super) fn add_original_industries(&mut self) {
        self.world.industries = (0..INDUSTRIES.len()).map(|index| self.original_industry(index)).collect();
    }

    fn original_industry(&self, index: usize) -> Industry {
        let (original, cargos) = (INDUSTRIES[index], &self.world.cargos);
        Industry {
            item: Item::new(Feature::Industries, index as u16, None, Text::Plain(original.name)),
            is_enabled: original.climates >> self.world.setup.climate & 1 != 0,
            accepted: original.accepted.iter().map(|labels| cargos.first_of(labels)).collect(),
            produced: original.produced.iter().map(|produced| cargos.first_of(produced.0)).collect(),
            rates: original.produced.iter().map(|produced| produced.1).collect(),
            flags: 0,
        }
    }

    pub(super) fn add_industry(&mut self, id: u16, substitute: u32) -> ItemId {
        let mut industry = self.original_industry(substitute as usize);
        (industry.item.id, industry.item.grf, industry.is_enabled) = (id, Some(self.grf), true);
        let item = ItemId::Industry(self.world.industries.len());
        self.world.industries.push(industry);
        self.items.insert((self.grf, Feature::Industries, id), item);
        item
    }

    pub(super) fn disable_original(&mut self, feature: Feature, id: u16) {
        if feature == Feature::Industries && usize::from(id) < INDUSTRIES.len() {
            self.world.industries[usize::from(id)].is_enabled = false;
        }
    }

    pub(super) fn industry_property(&mut self, index: usize, aspect: Aspect, value: &Value, bytes: &[u8]) {
        let number = value.as_number();
        let is_too_long = match (aspect, value) {
            (Aspect::Multipliers, _) => bytes.iter().take(2).any(|&count| usize::from(count) > MAX_CARGOS),
            (Aspect::Accepted | Aspect::Produced | Aspect::ProductionRates, _) => value.elements().count() > MAX_CARGOS,
            _ => false,
        };
        if is_too_long {
            return self.disable(Fault::Refused, format!("an industry has at most {MAX_CARGOS} cargos in a list"));
        }
        match (aspect, value) {
            (Aspect::Override, _) => self.disable_original(Feature::Industries, number as u16),
            (Aspect::Flags, _) => self.world.industries[index].flags = number,
            (Aspect::Accepted | Aspect::Produced, _) => {
                // The old properties set the first three or two, and leave any others.
                let is_list = matches!(value, Value::List(_));
                let given = if is_list { &bytes[1..] } else { &bytes[..bytes.len().min(3)] };
                let mut cargos: Vec<_> = given.iter().map(|&number| self.world.cargo_of(self.grf, number)).collect();
                let industry = &mut self.world.industries[index];
                let list = if aspect == Aspect::Accepted { &mut industry.accepted } else { &mut industry.produced };
                cargos.extend(list.iter().skip(given.len()).filter(|_| !is_list));
                *list = cargos;
            }
            (Aspect::ProductionRates, _) => self.world.industries[index].rates = bytes[1..].to_vec(),
            (Aspect::ProductionRate(place), _) => {
                let rates = &mut self.world.industries[index].rates;
                rates.resize(rates.len().max(2), 0);
                rates[usize::from(place)] = number as u8;
            }
            _ => {}
        }
    }
}
