//! The properties that belong to no item: translation tables, base costs, grammar and the snow line.

use super::{Loader, Stage};
use crate::grf::actions::Value;
use crate::spec::{Aspect, BASE_COSTS, Property, Table};
use std::ops::Range;

impl Loader<'_> {
    pub(super) fn global_property(&mut self, row: &Property, first: u32, values: &[(Range<usize>, Value)]) {
        let values = values.iter().map(|value| &value.1);
        match row.aspect {
            Some(Aspect::Table(Table::Badge)) => self.badge_table(first, values),
            Some(Aspect::Table(table)) => self.label_table(table, first, values),
            Some(aspect) => (first..).zip(values).for_each(|(id, value)| self.global_value(aspect, id, value)),
            None => {}
        }
    }

    fn label_table<'v>(&mut self, table: Table, first: u32, values: impl Iterator<Item = &'v Value<'v>>) {
        if first != 0 {
            return self.disable(format!("its {} table does not start at 0", table.info().noun));
        }
        let labels: Vec<_> = values.map(|label| label.as_number().to_le_bytes()).collect();
        // A NewGRF that changes another's vehicles brings its tables along.
        let changed = self.world.engine_overrides.get(&self.current().id).and_then(|&id| self.world.grf_with_id(id));
        for grf in changed.into_iter().chain([self.grf]) {
            self.world.grfs[grf].tables[table as usize].clone_from(&labels);
        }
        self.current_mut().has_made_up_cargo_table &= table != Table::Cargo;
    }

    fn badge_table<'v>(&mut self, first: u32, values: impl Iterator<Item = &'v Value<'v>>) {
        if first != 0 && first as usize != self.current().badge_table.len() {
            return self.disable("its badge table neither starts at 0 nor goes on where it ended");
        }
        self.current_mut().badge_table.truncate(first as usize);
        for value in values {
            let badge = self.world.badges.add(if let Value::Text(label) = value { label.bytes } else { &[] });
            self.current_mut().badge_table.push(badge);
        }
    }

    fn global_value(&mut self, aspect: Aspect, id: u32, value: &Value) {
        let language = (self.current().id, id as u8);
        match (self.stage, aspect, value) {
            (Stage::Reserve, Aspect::EngineOverride, Value::Bytes(bytes)) => {
                if let [source, target] = *bytes.as_chunks().0 {
                    match [source, target].map(u32::from_le_bytes) {
                        [source, 0] => self.world.engine_overrides.remove(&source),
                        [source, target] => self.world.engine_overrides.insert(source, target),
                    };
                }
            }
            (Stage::Reserve, ..) => {}
            (_, Aspect::BaseCost, _) if id as usize >= BASE_COSTS.len() => {
                self.log(format!("there is no base cost {id}"))
            }
            (_, Aspect::BaseCost, _) => {
                self.current_mut().base_costs.insert(id as u8, value.as_number().min(24) as i8 - 8);
            }
            (_, Aspect::PluralRule, _) => _ = self.world.strings.plural_rules.insert(language, value.as_number() as u8),
            (_, Aspect::Genders | Aspect::Cases, _) => _ = self.world.strings.plural_rules.entry(language).or_default(),
            (_, Aspect::SnowLine, Value::Bytes(_)) if id > 0 || self.world.snow_line.is_some() => {
                self.log("the snow line is set already");
            }
            (_, Aspect::SnowLine, Value::Bytes(heights)) => {
                let whole = if self.current().grf_version >= 8 { 256 } else { 128 };
                let scaled = |&height: &u8| match u32::from(height) {
                    height if height >= whole.min(0xFF) => 0xFF,
                    height => (height * (1 + self.world.setup.height_limit()) / whole) as u8,
                };
                self.world.snow_line = Some(heights.iter().map(scaled).collect());
            }
            _ => {}
        }
    }
}
