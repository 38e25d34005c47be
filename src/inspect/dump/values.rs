//! A property's value, with the units, labels and constants that an author would write.

use super::facts::{Facts, Placed};
use super::outline::Outline;
use super::phrase::{self, Phrase, With, Words};
use super::vocabulary::bitmask;
use super::{Style, bridges, layouts, old, properties, strings};
use crate::graph::spelling::{Number, label};
use crate::grf::actions::Value;
use crate::spec::{
    self, Aspect, CargoTable, Constant, Encoding, Family, Feature, Notation, Property, Quantity, Sort, Table, Unit,
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// For each feature's property numbers, what has been looked up about them.
pub type Spellings = RefCell<FxHashMap<(Feature, Option<u8>, Option<&'static str>), Rc<Spelling>>>;

pub struct Spelling {
    name: String,
    /// Properties are in the order of this, and those that share it in the order of the file.
    pub kind: u8,
    constants: Option<(Vec<&'static Constant>, bool)>,
}

impl Spelling {
    fn new(feature: Feature, row: &Property, style: Style) -> Spelling {
        let number = row.number.unwrap_or(0);
        if style.is_old() {
            let constants = row.named_by().map(|(family, are_bits)| (old::constants(family), are_bits));
            return Spelling { name: old::property_name(feature, row), kind: number, constants };
        }
        let part = match row.encoding {
            Encoding::LowByte => Some("low byte"),
            Encoding::HighByte => Some("high byte"),
            Encoding::QuarterSpeed => Some("in large steps"),
            Encoding::WideSpeed => Some("as a word"),
            Encoding::YearBytes => Some("in bytes"),
            Encoding::Year(index) => Some(["first", "last"][usize::from(index)]),
            Encoding::AllClasses => Some("all of"),
            Encoding::CargoTypes(CargoTable::Produced) => Some("produced"),
            Encoding::CargoTypes(CargoTable::Accepted) => Some("accepted"),
            Encoding::CargoTypes(CargoTable::Rates) => Some("rates"),
            Encoding::CargoTypes(CargoTable::Multipliers) => Some("multipliers"),
            _ => None,
        };
        let name = match part {
            _ if let Some(mapped) = row.dialect.mapped_name() => {
                if style == Style::Numbers { mapped } else { row.name }.to_owned()
            }
            _ if style == Style::Numbers => format!("0x{number:02X}"),
            Some(part) => format!("{} ({part})", row.name),
            None => old::property_name(feature, row),
        };
        let mask = match (row.sort, row.encoding) {
            (Some(Sort::Mask(family)), Encoding::Number) => Some((family, true)),
            _ => None,
        };
        let constants = row.named_by().or(mask).map(|(family, are_bits)| (family.members().collect(), are_bits));
        Spelling { name, kind: properties::kind(feature, row), constants }
    }
}

#[derive(Clone)]
pub struct Shown<'f> {
    facts: &'f Facts<'f>,
    feature: Feature,
    pub placed: Placed<'f>,
    pub row: &'static Property,
    pub spelling: Rc<Spelling>,
    /// The table that its numbers are indices of. In a double word they are bits.
    pub table: Option<Table>,
}

impl<'f> Shown<'f> {
    pub fn new(placed: Placed<'f>, feature: Feature, row: &'static Property) -> Self {
        let (facts, mut spellings) = (placed.facts, placed.facts.spellings.borrow_mut());
        let new = || Rc::new(Spelling::new(feature, row, facts.style));
        let spelling = spellings.entry((feature, row.number, row.dialect.mapped_name())).or_insert_with(new).clone();
        Shown { facts, feature, placed, row, spelling, table: table_of(row) }
    }

    pub fn name(&self) -> &str {
        match self.table {
            Some(Table::Tram) if self.facts.style == Style::Words && self.feature.is_vehicle() => "tram_type",
            _ => &self.spelling.name,
        }
    }

    fn game_string(&self, id: u32) -> String {
        let name = (self.facts.style == Style::Words).then(|| self.facts.constant(Family::String, id)).flatten();
        name.map_or_else(|| format!("0x{id:04X}"), str::to_owned)
    }

    pub fn write(&self, name: impl Words, value: &Value, out: &mut Outline) {
        let is_string = matches!(self.row.encoding, Encoding::String(_) | Encoding::StationString(_))
            || self.row.notation == Notation::StringId;
        match value {
            Value::Number(both) if self.row.encoding == Encoding::FlaggedString => {
                super::patchpack::write_flagged_string(self, name, *both, out)
            }
            Value::Number(id) if is_string => match id.known().and_then(|id| self.facts.strings.get(id)) {
                Some(string) => string.write(out, 1, name, self.placed.node.guards, &self.facts.graph.values),
                None => {
                    _ = self.placed.line(out, 1, name, ("string ", self.placed.spelled(*id, |id| self.game_string(id))))
                }
            },
            _ => {
                self.placed.line(out, 1, name, With(|phrase| self.inline(value, phrase)));
                self.parts(value, 2, out);
            }
        }
    }

    /// Writes the parts of a value that have lines of their own.
    fn parts(&self, value: &Value, depth: usize, out: &mut Outline) {
        let placed = self.placed;
        match value {
            _ if self.row.layout == spec::Layout::BridgeTables && self.facts.style == Style::Words => {
                bridges::tables(placed, value, depth, out)
            }
            Value::List(parts) if has_lines(value) => {
                for (index, part) in parts.iter().enumerate() {
                    let (name, part) = match part {
                        Value::Numbered(numbers, part) => (
                            Phrase::of(phrase::joined(numbers.iter().map(|&field| placed.number(field)), "x")),
                            &**part,
                        ),
                        _ => (Phrase::of(("layout ", index)), part),
                    };
                    out.line(depth, name, With(|phrase| self.inline(part, phrase)));
                    self.parts(part, depth + 1, out);
                }
            }
            Value::Sprites(sprites) => {
                for sprite in sprites {
                    let own = [sprite.set(), sprite.palette_set()]
                        .map(|own| Some(Phrase::of(("own sprite ", placed.number(own?)))));
                    layouts::sprite(placed, sprite, own, depth, out);
                }
            }
            Value::Tiles(_, all) => all
                .iter()
                .enumerate()
                .for_each(|(index, layout)| layouts::tiles(placed, self.feature, index, layout, depth, out)),
            _ => {}
        }
    }

    /// Adds what stands on the value's own line.
    pub fn inline(&self, value: &Value, out: &mut Phrase) {
        match value {
            Value::Number(field)
                if !field.patched && matches!(self.row.aspect, Some(Aspect::Variant | Aspect::SortBefore)) =>
            {
                out.add(self.facts.item(self.feature, field.value))
            }
            Value::Number(field) => out.add(self.placed.spelled(*field, |value| self.number(value, field.size))),
            Value::Label(field) => out.add(self.placed.spelled(*field, label)),
            Value::Text(text) => out.add(strings::quoted(text.bytes)),
            &Value::Bytes(&[cargo, amount]) if self.row.notation == Notation::Acceptance => {
                out.add((self.facts.label(Table::Cargo, cargo.into()), " ", u32::from(amount), "/8"))
            }
            Value::Bytes(bytes) if self.row.aspect == Some(Aspect::EngineOverride) => {
                out.add(list(bytes.as_chunks().0.iter().map(|&id| label(u32::from_le_bytes(id)))))
            }
            Value::Bytes(bytes) => out.add(list(bytes.iter().map(|&byte| self.number(byte.into(), 1)))),
            Value::List(parts) if !has_lines(value) => {
                out.add(phrase::list(parts.iter().map(|part| With(|out| self.inline(part, out)))))
            }
            Value::List(_) | Value::Numbered(..) | Value::Sprites(_) | Value::Tiles(..) => {}
        }
    }

    pub fn number(&self, value: u32, size: u8) -> String {
        let (row, bytes) = (self.row, value.to_le_bytes());
        let bits = || (0..32).filter(move |bit| value >> bit & 1 != 0);
        let each =
            |count: usize, spell: &dyn Fn(u32) -> String| list(bytes[..count].iter().map(|&byte| spell(byte.into())));
        if let Some(table) = self.table {
            return match row.encoding {
                Encoding::Padded(count) => each(count.into(), &|id| self.facts.label(table, id)),
                _ if size == 4 => list(bits().map(|id| self.facts.label(table, id))),
                _ => self.facts.label(table, value),
            };
        }
        let value = match row.encoding {
            _ if self.facts.style == Style::Numbers => return number(value),
            // The older formats of snapshots have no units for bridges.
            _ if self.facts.style.is_old() && self.feature == Feature::Bridges => return number(value),
            _ if let (Some(Aspect::CallbackMask(first)), Style::Words) = (row.aspect, self.facts.style) => {
                let asked = |bit| self.feature.all_callbacks().find(|row| row.mask_bit.map(u32::from) == Some(bit));
                return bitmask(value << first, |bit| asked(bit).map(|row| row.name));
            }
            // The game takes an end that is less than a year after the introduction for none, and this date has a sign.
            _ if self.facts.style == Style::Words && row.aspect == Some(Aspect::EndOfLife) && (value as i32) < 365 => {
                return "never".to_owned();
            }
            Encoding::Length => return (8 - i64::from(value)).to_string(),
            Encoding::Size => return format!("[{}, {}]", value & 15, value >> 4),
            Encoding::YearBytes => return each(2, &|year| (1920 + year).to_string()),
            Encoding::YearWords => return format!("[{}, {}]", value & 0xFFFF, value >> 16),
            Encoding::InputMultipliers => {
                return list([value & 0xFFFF, value >> 16].map(|part| scaled(part.into(), (256, 1))));
            }
            Encoding::Colours => return each(4, &number),
            Encoding::Availability => return format!("0x{value:04X}"),
            Encoding::Animation { loop_bit, .. } if value >> loop_bit <= 1 => {
                let kind = if value >> loop_bit == 1 { "looping" } else { "once" };
                return format!("{} frames, {kind}", value % (1 << loop_bit) + 1);
            }
            Encoding::Remainder => 255 - value,
            Encoding::HighByte => value << 8,
            Encoding::FromBitOne => return list(bits().map(|bit| (bit + 1).to_string())),
            Encoding::QuarterSpeed => value * 4,
            _ => value,
        };
        if let Some((multiplier, divisor)) = row.internal_speed {
            let shown = |value: u32| Unit::KILOMETRES_AN_HOUR.shown_speed((value * multiplier / divisor).into());
            // Two stored speeds can be shown alike.
            let is_second = value > 0 && row.encoding != Encoding::QuarterSpeed && shown(value - 1) == shown(value);
            return format!("{}{} km/h", shown(value), if is_second { ".5" } else { "" });
        }
        let unused = 32 - 8 * u32::from(size);
        let is_signed = row.range.is_some_and(|(least, _)| least < 0);
        let signed = if is_signed { i64::from((value << unused) as i32 >> unused) } else { value.into() };
        match row.quantity {
            Some(Quantity::Power) => format!("{} hp", scaled(signed, row.scale)),
            Some(Quantity::Weight) => format!("{} t", scaled(signed, row.scale)),
            _ if row.notation == Notation::Date => {
                spec::Date::from_days(signed + if size == 2 { spec::DAYS_BEFORE_1920 } else { 0 }).to_string()
            }
            _ if is_signed || row.scale != (1, 1) => scaled(signed, row.scale),
            _ if row.notation == Notation::Mask => format!("0x{value:02X}"),
            _ => match &self.spelling.constants {
                Some((constants, true)) => {
                    let named = |bit| constants.iter().find(|constant| constant.value as u32 == bit);
                    bitmask(value, |bit| named(bit).map(|constant| constant.name))
                }
                Some((constants, false)) => constants
                    .iter()
                    .find(|constant| constant.value as u32 == value)
                    .map_or_else(|| number(value), |constant| constant.name.to_owned()),
                None => number(value),
            },
        }
    }
}

/// Whether it is a list whose elements each need a line.
fn has_lines(value: &Value) -> bool {
    matches!(value, Value::List(parts) if matches!(parts.first(), Some(Value::Numbered(..) | Value::Sprites(_))))
}

fn number(value: u32) -> String {
    Number(value).to_string()
}

fn list(parts: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", parts.into_iter().collect::<Vec<_>>().join(", "))
}

fn table_of(row: &Property) -> Option<Table> {
    match (row.encoding, row.notation) {
        (Encoding::Badges, _) => Some(Table::Badge),
        (Encoding::CargoTypes(CargoTable::Produced | CargoTable::Accepted), _) => Some(Table::Cargo),
        (_, Notation::Index(table)) => Some(table),
        _ => None,
    }
}

/// The author's number for a stored one, with just enough digits to tell it from its neighbours.
fn scaled(stored: i64, (multiplier, divisor): (u32, u32)) -> String {
    let digits =
        (multiplier / divisor).checked_ilog10().filter(|_| multiplier > 1).map_or(0, |digits| digits as usize + 2);
    let text = format!("{:.digits$}", stored as f64 * f64::from(divisor) / f64::from(multiplier));
    if digits == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}
