//! The values that the game does not take for a property, whichever item that is of.

use super::Loader;
use super::economy::MAX_CARGOS;
use crate::game::Fault;
use crate::grf::actions::Value;
use crate::spec::originals::has_string;
use crate::spec::{Aspect, BRIDGE_TABLES, Encoding, FIRST_OWN_STRING, Layout, Notation, Property};

impl Loader<'_> {
    pub(super) fn check_value(&mut self, row: &Property, value: &Value) {
        match value {
            Value::List(list) if row.notation == Notation::Acceptance && list.len() > MAX_CARGOS => {
                self.disable(Fault::Refused, format!("a tile accepts at most {MAX_CARGOS} cargos"));
            }
            _ if !self.world.setup.is_survey => {}
            Value::Number(number) => self.check_number(row, number.value),
            Value::List(list) if matches!(row.layout, Layout::Platforms | Layout::BridgeTables) => {
                list.iter().for_each(|part| self.check_part(row.layout, part));
            }
            _ => {}
        }
    }

    fn check_number(&mut self, row: &Property, number: u32) {
        let is_string = row.notation == Notation::StringId
            || matches!(row.encoding, Encoding::String(_) | Encoding::StationString(_));
        // A number with a sign fills its field, and a train's weight has a complaint of its own.
        let range = row.range.filter(|_| !row.is_signed() && row.aspect != Some(Aspect::WeightHighByte));
        if is_string && number < FIRST_OWN_STRING && !has_string(number) {
            self.log(
                Fault::Ignored,
                format!("the game has no string 0x{number:04X} for NewGRFs, and shows an empty one"),
            );
        } else if let Some((least, most)) = range.filter(|range| !(range.0..=range.1).contains(&number.into())) {
            let [least, most] = match row.encoding {
                Encoding::Length => [8 - most, 8 - least].map(|length| length as f64),
                _ => [least, most].map(|stored| row.written(stored)),
            };
            self.notice(Fault::OutOfRange, format!("the game takes `{}` only from {least} to {most}", row.name));
        } else if row.aspect == Some(Aspect::Views) && number == 3 {
            self.log(Fault::OutOfRange, "an object has 1, 2 or 4 views, and the game takes 3 as 1");
        } else if row.aspect == Some(Aspect::ObjectSize) && (number & 0x0F == 0 || number & 0xF0 == 0) {
            self.log(
                Fault::OutOfRange,
                "an object's edges are from 1 to 15 tiles long, so the game makes this one 1 by 1",
            );
        }
    }

    /// One size of a station, or one table of a bridge.
    fn check_part(&mut self, layout: Layout, part: &Value) {
        let Value::Numbered(numbers, content) = part else { return };
        if let Value::Bytes(tiles) = **content
            && let Some(odd) = tiles.iter().find(|&tile| tile % 2 == 1)
        {
            self.log(Fault::Ignored, format!("the tile type {odd} is odd, and the game takes it as {}", odd - 1));
        } else if layout == Layout::BridgeTables && numbers[0].value as usize >= BRIDGE_TABLES.len() {
            self.log(Fault::Ignored, format!("a bridge has no sprite table {}", numbers[0].value));
        }
    }
}
