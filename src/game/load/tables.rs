//! The properties that belong to no item: translation tables, base costs, grammar and the snow line.

use super::{Loader, Stage};
use crate::game::Fault;
use crate::grf::actions::Value;
use crate::spec::originals::CURRENCIES;
use crate::spec::{Aspect, BASE_COSTS, Property, Table, UTF8_MARK, grammar, language_code};
use std::ops::Range;

impl Loader<'_> {
    pub(super) fn global_property(&mut self, row: &Property, first: u32, values: &[(Range<usize>, Value)]) {
        let entries = values.iter().map(|value| &value.1);
        match row.aspect {
            Some(Aspect::Table(Table::Badge)) => self.badge_table(first, entries),
            Some(Aspect::Table(table)) => self.label_table(table, first, entries),
            Some(aspect) => {
                for (id, (bytes, value)) in (first..).zip(values) {
                    self.at(bytes.clone()).check_value(row, value);
                    self.global_value(aspect, id, value);
                }
            }
            None => {}
        }
    }

    /// `outcome` is what the game does about an index that a table lacks.
    pub(super) fn log_beyond(&mut self, table: Table, index: u32, outcome: &str) {
        self.log(
            Fault::Ignored,
            format!("the {} table has no entry {index}, so the game {outcome}", table.info().noun),
        );
    }

    fn check_grammar(&mut self, aspect: Aspect, language: u8, names: &[Value]) {
        let [genders, cases] = grammar(language);
        let (noun, known) = if aspect == Aspect::Genders { ("gender", genders) } else { ("case", cases) };
        let is_known = |name: &str| known.split_whitespace().any(|known| known == name);
        let (mut unknown, mut matched) = (Vec::new(), Vec::new());
        for name in names {
            if let Value::Numbered(number, name) = name
                && let Value::Text(name) = **name
            {
                match String::from_utf8_lossy(name.bytes.strip_prefix(UTF8_MARK).unwrap_or(name.bytes)) {
                    name if is_known(&name) => matched.push(number[0].value),
                    name => unknown.push((number[0].value, format!("`{name}`"))),
                }
            }
        }
        // One of several names for a number is enough.
        let unknown: Vec<_> =
            unknown.into_iter().filter(|name| !matched.contains(&name.0)).map(|name| name.1).collect();
        if let Some(code) = language_code(language).filter(|_| !unknown.is_empty()) {
            let others = if known.is_empty() { "none".to_owned() } else { format!("`{known}`") };
            let text = format!("the game's {code} has no {noun} {}; it has {others}", unknown.join(" or "));
            self.log(Fault::UnknownGrammar, text);
        }
    }

    fn label_table<'v>(&mut self, table: Table, first: u32, values: impl Iterator<Item = &'v Value<'v>>) {
        if first != 0 {
            return self.disable(Fault::Refused, format!("the {} table does not start at 0", table.info().noun));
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
            return self.disable(Fault::Refused, "the badge table neither starts at 0 nor goes on where it ended");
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
                self.log(Fault::Ignored, format!("there is no base cost {id}"))
            }
            (_, Aspect::Currency, _) if id >= CURRENCIES => {
                self.log(Fault::Ignored, format!("there is no currency {id}"))
            }
            (_, Aspect::PluralRule | Aspect::Genders | Aspect::Cases, _)
                if id > 0xFF || language_code(id as u8).is_none() =>
            {
                self.log(
                    Fault::UnknownGrammar,
                    format!("this grammar is for language 0x{id:02X}, which the game does not have"),
                );
            }
            (_, Aspect::BaseCost, _) => {
                self.current_mut().base_costs.insert(id as u8, value.as_number().min(24) as i8 - 8);
            }
            (_, Aspect::PluralRule, _) => _ = self.world.strings.plural_rules.insert(language, value.as_number() as u8),
            (_, Aspect::Genders | Aspect::Cases, Value::List(names)) => {
                self.check_grammar(aspect, language.1, names);
                self.world.strings.plural_rules.entry(language).or_default();
            }
            (_, Aspect::SnowLine, Value::Bytes(_)) if id > 0 || self.world.snow_line.is_some() => {
                self.log(Fault::Ignored, "the game has one snow line, and ignores any after the first");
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
