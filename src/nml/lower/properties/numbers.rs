//! The properties whose value is one number.

use super::Encoder;
use crate::lang;
use crate::nml::lower::loading::assignments::refuse_at_load_time;
use crate::nml::lower::output::draft::Draft;
use crate::nml::model::{Item, Op, Value};
use crate::spec::{self, Encoding, Property, Spread};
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

impl Encoder<'_> {
    pub fn check_size(&mut self, row: &Property, value: Value, size: u8) -> Option<()> {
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
        self.report.error("out-of-range", message);
        None
    }

    pub fn spread(&mut self, spread: Spread, item: Item, tile: usize, value: Value) -> Option<Value> {
        let (op, operand) = match (spread, tile, value) {
            (Spread::Counting, 0, Value::Int(id)) if spec::house_size_of_original(id) != Some(item.size) => {
                return self
                    .report
                    .refuse("out-of-range", "this must be the first id of one of the game's houses of the same size");
            }
            (Spread::BuildingFlags, _, Value::Int(flags)) if flags & HOUSE_SIZE_FLAGS != 0 => {
                return self.report.refuse(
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

    /// A whole number that is known by the time the NewGRF loads.
    pub fn whole(&mut self, value: Value) -> Option<Value> {
        match value {
            Value::Invalid => None,
            _ if self.values.is_load_time(value) => Some(self.values.settle(value)),
            _ => {
                refuse_at_load_time(self.values, value, self.report);
                None
            }
        }
    }

    pub fn whole_within(&mut self, value: Value, what: &str, range: RangeInclusive<i32>) -> Option<Value> {
        match self.whole(value)? {
            Value::Int(number) if !range.contains(&number) => self.report.refuse(
                "out-of-range",
                format!("{what} must be from {} to {}, but this has {number}", range.start(), range.end()),
            ),
            value => Some(value),
        }
    }

    /// `None` after an error.
    pub fn encode(&mut self, row: &Property, value: Value) -> Option<Encoded> {
        use Op::*;
        let mut steps = |steps: &[(Op, i32)]| {
            let value = self.whole(value)?;
            Some(steps.iter().fold(value, |value, &(op, operand)| self.values.binary(op, value, operand)))
        };
        Some(Encoded::Number(match (row.encoding, value) {
            (Encoding::Zero, _) => 0.into(),
            (Encoding::Label, Value::Text(text)) => match lang::label(&self.values.texts[text]) {
                Ok(label) => (label as i32).into(),
                Err(message) => return self.report.refuse("bad-label", message),
            },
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
            (Encoding::WideSpeed | Encoding::FlaggedString, _) => steps(&[])?,
            (Encoding::FromBitOne, _) => steps(&[(ShiftRight, 1)])?,
            (Encoding::AircraftType(_), Value::Int(kind)) if ![0, 2, 3].contains(&kind) => {
                return self.report.refuse("out-of-range", "expected one of the `AIRCRAFT_TYPE_...` constants");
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
                return self.report.refuse("out-of-range", "this must be from 0 to 1");
            }
            (Encoding::Remainder, _) => {
                let part = steps(&[])?;
                self.values.binary(Subtract, 0xFF, part)
            }
            _ => return self.encode_list(row, value),
        }))
    }
}
