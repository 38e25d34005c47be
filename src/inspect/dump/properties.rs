//! An item's properties, with the units, labels and constants that an author would write.

use super::facts::{Facts, Placed};
use super::layouts;
use super::outline::{Outline, Role};
use super::phrase::{self, Phrase, With, Words};
use super::strings::{self, Translations};
use crate::graph::spelling::{Number, label};
use crate::graph::{Item, Language};
use crate::grf::actions::{Action, Field, Value};
use crate::spec::{
    self, Aspect, BASE_COSTS, CargoTable, Constant, Encoding, Feature, Notation, Property, Quantity, Table, Unit,
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// For each feature's property numbers, what has been looked up about them.
pub type Spellings = RefCell<FxHashMap<(Feature, Option<u8>), Rc<Spelling>>>;

pub struct Spelling {
    name: String,
    constants: Option<(Vec<&'static Constant>, bool)>,
}

impl Spelling {
    fn new(feature: Feature, row: &Property) -> Spelling {
        // Where one of NML's properties fills several of the file's, each but the first has its number too.
        let first = feature.properties().find(|other| other.name == row.name && other.encoding != Encoding::Zero);
        let name = match row.number.filter(|&own| first.and_then(|row| row.number).is_some_and(|first| first != own)) {
            Some(number) => format!("{} (0x{number:02X})", row.name),
            None => row.name.to_owned(),
        };
        // Stored snapshots spell bits 1, 4 and 6 of `extra_flags` as the `misc_flags` of those numbers.
        let first_choice = |family| (family == spec::Family::ExtraVehicleFlag).then_some(spec::Family::VehicleFlag);
        let members =
            |family| first_choice(family).into_iter().chain([family]).flat_map(spec::Family::members).collect();
        Spelling { name, constants: row.named_by().map(|(family, are_bits)| (members(family), are_bits)) }
    }
}

/// Writes an item's names and properties, and gives its name as plain text.
pub fn of_item(facts: &Facts, feature: Feature, item: &Item, out: &mut Outline) -> Option<String> {
    let values = &facts.graph.values;
    let mut name = None;
    for (word, texts, role) in [("classname", &item.class_name, Role::Plain), ("name", &item.name, Role::Name)] {
        if !texts.is_empty() {
            let (line, translations) = (out.lines.len(), Translations::new(texts, values));
            translations.write(out, 1, word, None, values);
            out.lines[line].role = role;
            name = translations.plain().filter(|_| role == Role::Name);
        }
    }
    if let Some(record) = item.sound {
        out.line(1, "file", facts.data(record));
    }
    let mut properties = item.properties.clone();
    properties.sort_by_key(|property| property.assignment.number.value);
    let mut previous = out.lines.len()..out.lines.len();
    for property in properties {
        let shown = Shown::new(facts.at(property.node), feature, property.assignment.row);
        shown.write(shown.spelling.name.as_str(), property.value, out);
        if let (Value::Number(id), Some(Aspect::Name)) = (property.value, shown.row.aspect) {
            name = facts.strings.get(id.value).and_then(Translations::plain).or(name);
            out.lines[previous.end].role = Role::Name;
        }
        if !out.drop_repeat(previous.clone(), values) {
            previous = previous.end..out.lines.len();
        }
    }
    name
}

/// The tables and other properties that belong to no item.
pub fn globals(facts: &Facts, out: &mut Outline) {
    let mut all = Vec::new();
    for &node in &facts.items.globals {
        if let Some(Action::Properties { first, properties, .. }) = node.action() {
            all.extend(properties.iter().map(|property| (facts.at(node), *first, property)));
        }
    }
    all.sort_by_key(|(_, _, property)| property.number.value);
    for (placed, first, property) in all {
        let shown = Shown::new(placed, Feature::Globals, property.row);
        for (id, (_, value)) in (first.value..).zip(&property.values) {
            let id = placed.spelled(Field { value: id, ..first }, |id| match property.row.aspect {
                Some(Aspect::BaseCost) => {
                    BASE_COSTS.get(id as usize).map_or_else(|| number(id), |cost| cost.name.to_owned())
                }
                Some(Aspect::Genders | Aspect::Cases | Aspect::PluralRule) => {
                    Language::new(id as u8, spec::LANGUAGE_IDS_SINCE).to_string()
                }
                _ => number(id),
            });
            shown.write((property.row.name, " ", id), value, out);
        }
    }
}

struct Shown<'f> {
    facts: &'f Facts<'f>,
    placed: Placed<'f>,
    row: &'static Property,
    spelling: Rc<Spelling>,
}

impl<'f> Shown<'f> {
    fn new(placed: Placed<'f>, feature: Feature, row: &'static Property) -> Self {
        let mut spellings = placed.facts.spellings.borrow_mut();
        let spelling = spellings.entry((feature, row.number)).or_insert_with(|| Rc::new(Spelling::new(feature, row)));
        Shown { facts: placed.facts, placed, row, spelling: spelling.clone() }
    }

    fn write(&self, name: impl Words, value: &Value, out: &mut Outline) {
        let is_string = matches!(self.row.encoding, Encoding::String(_) | Encoding::StationString(_))
            || self.row.notation == Notation::StringId;
        match value {
            Value::Number(id) if is_string => match id.known().and_then(|id| self.facts.strings.get(id)) {
                Some(string) => string.write(out, 1, name, self.placed.node.guards, &self.facts.graph.values),
                None => {
                    _ = self.placed.line(
                        out,
                        1,
                        name,
                        ("string ", self.placed.spelled(*id, |id| format!("0x{id:04X}"))),
                    )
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
            Value::Tiles(_, all) => {
                all.iter().enumerate().for_each(|(index, layout)| layouts::tiles(placed, index, layout, depth, out))
            }
            _ => {}
        }
    }

    /// Adds what stands on the value's own line.
    fn inline(&self, value: &Value, out: &mut Phrase) {
        match value {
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

    fn number(&self, value: u32, size: u8) -> String {
        let (row, bytes) = (self.row, value.to_le_bytes());
        let bits = || (0..32).filter(move |bit| value >> bit & 1 != 0);
        let each =
            |count: usize, spell: &dyn Fn(u32) -> String| list(bytes[..count].iter().map(|&byte| spell(byte.into())));
        if let Some(table) = table_of(row) {
            return match row.encoding {
                Encoding::Padded(count) => each(count.into(), &|id| self.facts.label(table, id)),
                _ if size == 4 => list(bits().map(|id| self.facts.label(table, id))),
                _ => self.facts.label(table, value),
            };
        }
        let value = match row.encoding {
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
                    let name = |bit: u32| {
                        constants.iter().find(|constant| constant.value as u32 == bit).map(|constant| constant.name)
                    };
                    let names: Vec<_> =
                        bits().map(|bit| name(bit).map_or_else(|| number(bit), str::to_owned)).collect();
                    format!("bitmask({})", names.join(", "))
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

/// The table that a property's numbers are indices of. In a double word they are bits.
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
