//! An item's properties, with the units, labels and constants that an author would write.

use super::gather::{Facts, Mentions, Placed};
use super::graph::layout_sprite;
use super::{Entry, joined, label, list, number, strings};
use crate::grf::actions::{Action, Field, Tile, TileLayout, Value};
use crate::spec::{self, BASE_COSTS, CargoTable, Constant, Encoding, Feature, Property, Quantity, Table, Unit};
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
        Spelling { name, constants: row.constants.map(|named| (named.current().collect(), named.are_bits)) }
    }
}

/// Its name as plain text, and the entries for its names and properties.
pub fn of_item(facts: &Facts, feature: Feature, id: u32, mentions: &Mentions) -> (Option<String>, Vec<Entry>) {
    let mut name = mentions.names.get("name").and_then(|name| name.plain());
    let mut properties = Vec::new();
    for placed in mentions.properties.iter().map(|&action| &facts.actions[action]) {
        let Action::Properties { first, properties: all, .. } = &placed.decoded.action else { continue };
        for (property, (_, value)) in
            all.iter().filter_map(|property| Some((property, property.values.get((id - first.value) as usize)?)))
        {
            if let (Value::Number(string), "name" | "type_name") = (value, property.row.name) {
                name = facts.strings.0.get(&string.value).and_then(|string| string.plain()).or(name);
            }
            let shown = Shown::new(facts, placed, feature, property.row);
            properties.push((property.number.value, shown.entry(shown.spelling.name.clone(), value)));
        }
    }
    properties.sort_by_key(|property| property.0);
    properties.dedup();
    let names = mentions.names.iter().map(|(&name, translations)| translations.entry(name));
    let sound = mentions.sound.map(|record| facts.data("file".to_owned(), record));
    (name, names.chain(sound).chain(properties.into_iter().map(|property| property.1)).collect())
}

/// The tables and other properties that belong to no item.
pub fn globals(facts: &Facts) -> Vec<Entry> {
    let mut entries = Vec::new();
    for placed in &facts.actions {
        let Action::Properties { feature, first, properties, .. } = &placed.decoded.action else { continue };
        for property in properties.iter().filter(|_| feature.feature() == Some(Feature::Globals)) {
            let shown = Shown::new(facts, placed, Feature::Globals, property.row);
            for (index, (_, value)) in (0..).zip(&property.values) {
                let id = placed.spelled(Field { value: first.value + index, ..*first }, |id| match property.row.name {
                    "base_cost" => BASE_COSTS.get(id as usize).map_or_else(|| number(id), |cost| cost.name.to_owned()),
                    "genders" | "cases" | "plural_form" => strings::language(id as u8, spec::LANGUAGE_IDS_SINCE),
                    _ => number(id),
                });
                entries.push((property.number.value, shown.entry(format!("{} {id}", property.row.name), value)));
            }
        }
    }
    entries.sort_by_key(|entry| entry.0);
    entries.into_iter().map(|entry| entry.1).collect()
}

impl Facts<'_> {
    /// The label that the file's table has at an index, or else the index.
    pub(super) fn label(&self, table: Table, index: u32) -> String {
        self.labels.get(&(table, index)).cloned().unwrap_or_else(|| number(index))
    }
}

struct Shown<'s, 'a> {
    facts: &'s Facts<'a>,
    placed: &'s Placed<'a>,
    row: &'static Property,
    spelling: Rc<Spelling>,
}

impl<'s, 'a> Shown<'s, 'a> {
    fn new(facts: &'s Facts<'a>, placed: &'s Placed<'a>, feature: Feature, row: &'static Property) -> Self {
        let mut spellings = facts.spellings.borrow_mut();
        let spelling = spellings.entry((feature, row.number)).or_insert_with(|| Rc::new(Spelling::new(feature, row)));
        Shown { facts, placed, row, spelling: spelling.clone() }
    }

    fn entry(&self, name: String, value: &Value) -> Entry {
        let is_string = matches!(self.row.encoding, Encoding::String(_) | Encoding::StationString(_))
            || self.row.encoding == Encoding::NfoOnly
                && ["name", "_text"].iter().any(|end| self.row.name.ends_with(end));
        let mut entry = match value {
            Value::Number(id) if is_string => match id.known().and_then(|id| self.facts.strings.0.get(&id)) {
                Some(string) => string.entry(name),
                None => Entry::new(name, format!("string {}", self.placed.spelled(*id, |id| format!("0x{id:04X}")))),
            },
            _ => self.part(name, value),
        };
        let suffix = self.placed.guards.suffix();
        entry.value += if entry.value.is_empty() { suffix.trim_start() } else { suffix };
        entry
    }

    fn part(&self, name: String, value: &Value) -> Entry {
        let children = match value {
            Value::List(parts) if matches!(parts.first(), Some(Value::Numbered(..) | Value::Sprites(_))) => {
                let part = |(index, part): (usize, &Value)| match part {
                    Value::Numbered(numbers, part) => {
                        self.part(joined(numbers.iter().map(|&field| self.placed.number(field)), "x"), part)
                    }
                    _ => self.part(format!("layout {index}"), part),
                };
                parts.iter().enumerate().map(part).collect()
            }
            Value::Sprites(sprites) => {
                let mut own = |field| format!("own sprite {}", self.placed.number(field));
                sprites.iter().map(|sprite| layout_sprite(self.placed, sprite, &mut own)).collect()
            }
            Value::Tiles(_, layouts) => {
                layouts.iter().enumerate().map(|(index, layout)| self.tiles(index, layout)).collect()
            }
            _ => return Entry::new(name, self.inline(value)),
        };
        Entry { name, value: String::new(), children }
    }

    fn tiles(&self, index: usize, layout: &TileLayout) -> Entry {
        let (name, shown) = (format!("layout {index}"), |field| self.placed.number(field));
        match layout {
            TileLayout::Copy { industry, layout } => {
                Entry::new(name, format!("layout {} of the game's industry {}", shown(*layout), shown(*industry)))
            }
            TileLayout::Tiles { rotation, tiles } => {
                let tile = |&(x, y, tile): &(Field, Field, Tile)| match tile {
                    Tile::Own(id) => Entry::new(format!("{},{}", shown(x), shown(y)), format!("tile {}", shown(id))),
                    Tile::Original(id) => {
                        Entry::new(format!("{},{}", shown(x), shown(y)), format!("the game's tile {}", shown(id)))
                    }
                    Tile::Clear => Entry::new(format!("{},{}", x.value as i8, y.value as i8), "clear"),
                };
                let rotation = rotation.map_or(String::new(), |rotation| format!("rotation {}", shown(rotation)));
                Entry::new(name, rotation).with(tiles.iter().map(tile))
            }
        }
    }

    fn inline(&self, value: &Value) -> String {
        match value {
            Value::Number(field) => self.placed.spelled(*field, |value| self.number(value, field.size)),
            Value::Label(field) => self.placed.spelled(*field, label),
            Value::Text(text) => strings::quoted(text.bytes),
            &Value::Bytes(&[cargo, amount]) if self.row.name.starts_with("accept") => {
                format!("{} {amount}/8", self.facts.label(Table::Cargo, cargo.into()))
            }
            Value::Bytes(bytes) if self.row.name == "engine_override" => {
                list(bytes.as_chunks().0.iter().map(|&id| label(u32::from_le_bytes(id))))
            }
            Value::Bytes(bytes) => list(bytes.iter().map(|&byte| self.number(byte.into(), 1))),
            Value::List(parts) => list(parts.iter().map(|part| self.inline(part))),
            Value::Numbered(..) | Value::Sprites(_) | Value::Tiles(..) => unreachable!("these have lines of their own"),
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
            let (factor, shift) = Unit::named("km/h").expect("the spec has it").display;
            let shown = |value: u32| ((10 * (value * multiplier / divisor) * factor) >> shift) / 16;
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
            _ if row.name.ends_with("_date") => {
                spec::Date::from_days(signed + if size == 2 { spec::DAYS_BEFORE_1920 } else { 0 }).to_string()
            }
            _ if is_signed || row.scale != (1, 1) => scaled(signed, row.scale),
            _ if row.name.contains("mask") => format!("0x{value:02X}"),
            _ => match &self.spelling.constants {
                Some((constants, true)) => {
                    let name = |bit: u32| {
                        constants.iter().find(|constant| constant.value as u32 == bit).map(|constant| constant.name)
                    };
                    format!(
                        "bitmask({})",
                        joined(bits().map(|bit| name(bit).map_or_else(|| number(bit), str::to_owned)), ", ")
                    )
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

/// The table that a property's numbers are indices of. In a double word they are bits.
fn table_of(row: &Property) -> Option<Table> {
    match (row.encoding, row.name) {
        (Encoding::Badges, _) => Some(Table::Badge),
        (Encoding::CargoTypes(kind), _) => {
            matches!(kind, CargoTable::Produced | CargoTable::Accepted).then_some(Table::Cargo)
        }
        (_, "track_type") => Some(Table::Rail),
        (_, "cargo_allow_refit" | "cargo_disallow_refit" | "cargo_random_triggers" | "refit_mask") => {
            Some(Table::Cargo)
        }
        (_, name) => name.contains("_cargo_type").then_some(Table::Cargo),
    }
}

/// The author's number for a stored one, with just enough digits to tell it from its neighbours.
fn scaled(stored: i64, (multiplier, divisor): (u32, u32)) -> String {
    let digits =
        (multiplier / divisor).checked_ilog10().filter(|_| multiplier > 1).map_or(0, |digits| digits as usize + 2);
    let text = format!("{:.digits$}", stored as f64 * f64::from(divisor) / f64::from(multiplier));
    if digits == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}
