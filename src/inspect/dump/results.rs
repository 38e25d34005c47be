//! What a callback's result means, as far as the way to it tells.

use super::Style;
use super::facts::Placed;
use super::phrase::Phrase;
use super::values::Shown;
use crate::graph::spelling::Number;
use crate::spec::callback_numbers::{ARTICULATED_PART, NO_TEXT};
use crate::spec::{Answer, Callback, Encoding, FIRST_OWN_STRING, Family, Feature, Role, Sort, with_sign};

/// From GRF version 8 on, the bit that turns an articulated part round, and the result that ends the parts.
const REVERSED: u32 = 0x4000;
const NO_PART: u32 = 0x7FFF;

/// What the way to a switch tells about its numbers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Unknown,
    /// Variable 10 has the number of a property.
    Property,
    /// The results are those of the callback with this number.
    Callback(Feature, u16),
    /// The results are strings, for a callback of JGR's patchpack.
    Text,
    /// The results are values of the property with this number.
    Value(Feature, u8),
}

impl Purpose {
    /// `Unknown` where the results would be plain numbers anyway, so that a switch is not shown twice for nothing.
    pub fn of(feature: Feature, row: &Callback, style: Style) -> Purpose {
        let has_units = |number| {
            feature
                .property_by_number(number)
                .is_some_and(|row| row.quantity.is_some() || row.scale != (1, 1) || row.encoding == Encoding::Length)
        };
        match row.role {
            Role::Callback(number) if row.answer == Answer::Text => Purpose::Callback(feature, number),
            Role::Callback(number) if row.sort == Some(Sort::One(Family::Cargo)) => Purpose::Callback(feature, number),
            Role::WideCallback(_) if row.answer == Answer::Text => Purpose::Text,
            _ if style != Style::Words => Purpose::Unknown,
            Role::Callback(number) if row.sort.is_some() => Purpose::Callback(feature, number),
            Role::Property(number) if has_units(number) => Purpose::Value(feature, number),
            _ => Purpose::Unknown,
        }
    }

    pub fn result(self, placed: Placed, value: u32) -> Phrase {
        let facts = placed.facts;
        match self {
            Purpose::Callback(feature, number)
                if let Some(row) = feature.all_callbacks().find(|row| row.role == Role::Callback(number)) =>
            {
                let is_text = row.answer == Answer::Text && value < NO_TEXT.into();
                match is_text.then(|| facts.strings.get(FIRST_OWN_STRING + value)).flatten() {
                    Some(string) => Phrase::of(string.mention()),
                    None if number == ARTICULATED_PART.number && placed.node.version >= 8 && value != NO_PART => {
                        let part = facts.item(feature, value & !REVERSED);
                        Phrase::of((part, (value & REVERSED != 0).then_some(", reversed")))
                    }
                    None => Phrase::of(facts.sorted(row.sort, value)),
                }
            }
            Purpose::Text
                if let Some(string) =
                    facts.strings.get(FIRST_OWN_STRING + value).filter(|_| value < NO_TEXT.into()) =>
            {
                Phrase::of(string.mention())
            }
            Purpose::Value(feature, number) if let Some(row) = feature.property_by_number(number) => {
                // A result has 15 bits.
                let value = if row.is_signed() { (with_sign(value << 1, 2) / 2) as u32 } else { value };
                Phrase::of(Shown::new(placed, feature, row).number(value, 2))
            }
            _ => Phrase::of(Number(value)),
        }
    }
}
