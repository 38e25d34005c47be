//! `property`: an Action 0. This file has the properties that are one number; `property_lists` has the rest.

use super::Lowerer;
use super::draft::{Draft, Skip};
use super::strings::GENERIC;
use crate::diagnostics::Severity;
use crate::lang;
use crate::nml::model::{Item, Located, Node, Op, Properties, PropertyValue, Value};
use crate::spec::{self, Departure, Encoding, Feature, Layout, Property, Spread, StringRange};
use std::ops::RangeInclusive;

/// The flags of a house that say how large it is.
const HOUSE_SIZE_FLAGS: i32 = 0b1_1101;
const HOUSE_ANIMATED: i32 = 1 << 5;

/// What a row makes of a value.
pub enum Encoded {
    Number(Value),
    Bytes(Box<Draft>),
    /// This row is not written for this value.
    Nothing,
}

impl Lowerer<'_> {
    pub(super) fn properties(&mut self, properties: Properties) {
        let item = self.model.items[properties.item];
        let mut draft = self.action_0(item.feature, 0, item.tiles().len() as u8, item.id);
        let mut count = 0;
        let (mut names, mut afterwards) = (Vec::new(), Vec::new());
        let values = &self.model.property_values[properties.values];
        for (index, &PropertyValue { rows, key, value }) in values.iter().enumerate() {
            self.at = value.span;
            let reported = self.out.0.len();
            let is_computed = matches!(value.value, Value::Node(_)) && self.values.is_load_time(value.value);
            for row in rows {
                match (row.encoding, row.number) {
                    (Encoding::StationString(_), _) if is_computed && row.is_text_of(item.id) => {
                        afterwards.push((row, value, Departure::StationName))
                    }
                    (Encoding::QuarterSpeed | Encoding::WideSpeed, _) if is_computed => {
                        let is_fast = self.extent(value.value).most > 0xFF;
                        afterwards.extend(is_fast.then_some((row, value, Departure::FastVehicle)))
                    }
                    (_, Some(number)) if !row.is_text_of(item.id) => {
                        count += usize::from(self.property(draft.place(key), number, row, item, value).is_some())
                    }
                    _ => names.push((row, value)),
                }
                if let Some(number) = row.overwrites
                    && let Some(earlier) = values[..index].iter().rfind(|other| other.rows[0].number == Some(number))
                {
                    self.depart(Departure::RemovalCost);
                    let again = self.property(draft.place(earlier.key), number, &earlier.rows[0], item, earlier.value);
                    count += usize::from(again.is_some());
                }
                // The other rows would only find the same fault.
                if self.out.0[reported..].iter().any(|said| said.severity == Severity::Error) {
                    break;
                }
            }
        }
        self.at = properties.span;
        draft.bytes[2] = self.count(count, "properties");
        if count > 0 {
            self.emit(draft, Skip::EITHER)
        } else {
            self.recycle(draft)
        }
        for (row, value, departure) in afterwards {
            self.at = value.span;
            self.depart(departure);
            let write = |lowerer: &mut Self| lowerer.property_alone(row, item, value);
            if departure == Departure::FastVehicle {
                // The second property is coarser for a road vehicle, and older games refuse a ship's.
                let speed = self.values.settle(value.value);
                let is_fast = self.values.binary(Op::Greater, speed, 0xFF);
                self.when(is_fast, write);
            } else {
                write(self);
            }
        }
        for (row, value) in names {
            self.at = value.span;
            let [low, high] = item.id.to_le_bytes();
            match row.encoding {
                _ if self.values.is_load_time(value.value) => {
                    let message = format!("`{}` is not set, because it can only be `string(NAME)`", row.name);
                    self.out.warning("ignored-property", value.span, message);
                }
                Encoding::StationString(kind) => self.name(item.feature, GENERIC, &[low, kind], value.value),
                _ => self.name(item.feature, 0, &[0xFF, low, high], value.value),
            }
        }
    }

    fn property_alone(&mut self, row: &Property, item: Item, value: Located) {
        let mut draft = self.action_0(item.feature, 1, 1, item.id);
        if row.number.and_then(|number| self.property(&mut draft, number, row, item, value)).is_some() {
            self.emit(draft, Skip::EITHER);
        }
    }

    /// Writes one row for each of the item's ids, unless the row is not for this value.
    fn property(&mut self, draft: &mut Draft, number: u8, row: &Property, item: Item, given: Located) -> Option<()> {
        let Located { value, span } = given;
        let tiles = item.tiles().len();
        match self.encode(row, item.feature, value)? {
            Encoded::Nothing => return None,
            Encoded::Bytes(list) => {
                draft.byte(number);
                (0..tiles).for_each(|_| _ = draft.place(span).append(&list));
            }
            Encoded::Number(value) => {
                let size = match row.layout {
                    Layout::Byte | Layout::Extended => 1,
                    Layout::Word => 2,
                    Layout::Bytes(size) => size as u8,
                    _ => 4,
                };
                draft.byte(number).place(span);
                for tile in 0..tiles {
                    let value = if item.feature == Feature::Houses {
                        self.spread(row.spread, item, tile, value)?
                    } else {
                        value
                    };
                    self.check_size(row, value, size)?;
                    self.write(draft, value, size);
                }
            }
        }
        Some(())
    }

    fn check_size(&mut self, row: &Property, value: Value, size: u8) -> Option<()> {
        let Some(number) = value.int().map(i64::from).filter(|_| size < 4) else { return Some(()) };
        let most = (1i64 << (8 * size)) - 1;
        if (-(most + 1) / 2..=most).contains(&number) {
            return Some(());
        }
        let message = match row.encoding {
            Encoding::Number if row.scale == (1, 1) => {
                format!("`{}` can be at most {most}, but this is {number}", row.name)
            }
            _ => format!("this is more than `{}` can hold", row.name),
        };
        let message = if number < 0 { format!("this is less than `{}` can hold", row.name) } else { message };
        self.error("out-of-range", message);
        None
    }

    fn spread(&mut self, spread: Spread, item: Item, tile: usize, value: Value) -> Option<Value> {
        let (op, operand) = match (spread, tile, value) {
            (Spread::Counting, 0, Value::Int(id)) if spec::house_size_of_original(id) != Some(item.size) => {
                return self
                    .refuse("out-of-range", "this must be the first id of one of the game's houses of the same size");
            }
            (Spread::BuildingFlags, _, Value::Int(flags)) if flags & HOUSE_SIZE_FLAGS != 0 => {
                return self.refuse(
                    "out-of-range",
                    "bits 0, 2, 3 and 4 are set from the house's size, and cannot be given here",
                );
            }
            (Spread::BuildingFlags, 0, _) => (Op::Or, 1 << item.size),
            (Spread::Same, ..) | (_, 0, _) => return Some(value),
            (Spread::Fixed(other), ..) => return Some(i32::from(other).into()),
            (Spread::BuildingFlags, ..) => (Op::And, HOUSE_ANIMATED),
            (Spread::Masked(mask), ..) => (Op::And, mask.into()),
            (Spread::Counting, ..) => (Op::Add, tile as i32),
        };
        Some(self.values.binary(op, value, operand))
    }

    #[cold]
    pub(super) fn refuse<T>(&mut self, code: &'static str, message: impl Into<String>) -> Option<T> {
        self.error(code, message);
        None
    }

    /// A whole number that is known by the time the NewGRF loads.
    pub(super) fn whole(&mut self, value: Value) -> Option<Value> {
        match value {
            Value::Invalid => None,
            _ if self.values.is_load_time(value) => Some(self.values.settle(value)),
            _ => {
                self.refuse_at_load_time(value);
                None
            }
        }
    }

    pub(super) fn whole_within(&mut self, value: Value, what: &str, range: RangeInclusive<i32>) -> Option<Value> {
        match self.whole(value)? {
            Value::Int(number) if !range.contains(&number) => self.refuse(
                "out-of-range",
                format!("{what} must be from {} to {}, but this has {number}", range.start(), range.end()),
            ),
            value => Some(value),
        }
    }

    /// `None` after an error.
    fn encode(&mut self, row: &Property, feature: Feature, value: Value) -> Option<Encoded> {
        use Op::*;
        let is_string = matches!(self.values.node(value), Some(Node::String { .. }));
        let mut steps = |steps: &[(Op, i32)]| {
            let value = self.whole(value)?;
            Some(steps.iter().fold(value, |value, &(op, operand)| self.values.binary(op, value, operand)))
        };
        Some(Encoded::Number(match (row.encoding, value) {
            (Encoding::Zero, _) => 0.into(),
            (Encoding::Label, Value::Text(text)) => match lang::label(&self.values.texts[text]) {
                Ok(label) => (label as i32).into(),
                Err(message) => return self.refuse("bad-label", message),
            },
            (Encoding::String(range), _) if is_string => i32::from(self.string_id(feature, range, value)).into(),
            (Encoding::StationString(_), _) if is_string => {
                i32::from(self.string_id(feature, StringRange::Persistent, value)).into()
            }
            (Encoding::Number | Encoding::Label | Encoding::String(_) | Encoding::StationString(_), _) => {
                self.whole(value).and(Some(value))?
            }
            (Encoding::LowByte, _) => steps(&[(And, 0xFF)])?,
            (Encoding::HighByte, _) => steps(&[(ShiftRight, 8)])?,
            (Encoding::Capped, _) => steps(&[(Min, 0xFF)])?,
            (Encoding::QuarterSpeed, Value::Int(..0xFD)) | (Encoding::WideSpeed, Value::Int(..0xFF)) => {
                return Some(Encoded::Nothing);
            }
            (Encoding::QuarterSpeed, Value::Int(_)) => steps(&[(Add, 3), (Divide, 4)])?,
            (Encoding::QuarterSpeed, _) => steps(&[(Add, 3), (Divide, 4), (Min, 0xFF)])?,
            (Encoding::WideSpeed, _) => steps(&[])?,
            (Encoding::FromBitOne, _) => steps(&[(ShiftRight, 1)])?,
            (Encoding::AircraftType(_), Value::Int(kind)) if ![0, 2, 3].contains(&kind) => {
                return self.refuse("out-of-range", "expected one of the `AIRCRAFT_TYPE_...` constants");
            }
            (Encoding::AircraftType(bits), _) => steps(&[(And, bits.into())])?,
            (Encoding::StationFlags, _) => {
                let (flags, implied) = (steps(&[])?, steps(&[(ShiftRight, 4), (And, 1), (Multiply, 8)])?);
                self.values.binary(Or, flags, implied)
            }
            (Encoding::Length, _) => {
                let length = self.whole_within(value, "a length", 1..=8)?;
                self.values.binary(Subtract, 8, length)
            }
            (Encoding::Remainder, Value::Int(..0 | 0x100..)) => {
                return self.refuse("out-of-range", "this must be from 0 to 1");
            }
            (Encoding::Remainder, _) => {
                let part = steps(&[])?;
                self.values.binary(Subtract, 0xFF, part)
            }
            _ => return self.encode_list(row, value),
        }))
    }
}
