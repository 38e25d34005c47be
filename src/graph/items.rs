//! What a file says of each item, gathered from all its actions; and its strings and translation tables.

use super::{Graph, Node};
use crate::grf::actions::{Action, Assignment, Field, Strings, Value};
use crate::spec::{
    Aspect, DEFAULT_LANGUAGE, Encoding, FIRST_OWN_SOUND, Feature, LANGUAGE_IDS_SINCE, Table, language_code,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub struct Items<'g> {
    /// Without an id, a feature's own callbacks. An id that an Action 6 writes stands under its placeholder.
    pub all: BTreeMap<(Feature, Option<u32>), Item<'g>>,
    /// The Action 0s that belong to no item.
    pub globals: Vec<&'g Node<'g>>,
    /// The strings that have ids.
    pub strings: BTreeMap<u32, Vec<Text<'g>>>,
    /// What the translation tables have at each index: a label, or the text of a badge's.
    pub labels: FxHashMap<(Table, u32), &'g Value<'g>>,
}

/// Each list is in the order of the file.
#[derive(Default)]
pub struct Item<'g> {
    pub properties: Vec<Property<'g>>,
    /// Its Action 3s.
    pub graphics: Vec<&'g Node<'g>>,
    /// What Action 4s give straight to its id.
    pub name: Vec<Text<'g>>,
    pub class_name: Vec<Text<'g>>,
    /// For a sound, its record.
    pub sound: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Property<'g> {
    pub node: &'g Node<'g>,
    pub assignment: &'g Assignment<'g>,
    pub value: &'g Value<'g>,
}

/// A string in one language.
#[derive(Clone, Copy)]
pub struct Text<'g> {
    pub node: &'g Node<'g>,
    pub language: Language,
    pub bytes: &'g [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Default,
    Id(u8),
    /// In old GRF versions, a bit for each of several ids, or for none.
    Several(u8),
}

impl Language {
    pub const AMERICAN: Language = Language::Id(0);
    pub const ENGLISH: Language = Language::Id(1);

    /// For the language byte of a file of this GRF version.
    pub fn new(byte: u8, version: u8) -> Language {
        match (byte, byte & 0x1C) {
            (DEFAULT_LANGUAGE, _) => Language::Default,
            _ if version >= LANGUAGE_IDS_SINCE => Language::Id(byte),
            // With American or English among its bits, it counts as English alone.
            _ if byte & 3 != 0 => Language::ENGLISH,
            (_, bits) if bits.is_power_of_two() => Language::Id(bits.ilog2() as u8),
            (_, bits) => Language::Several(bits),
        }
    }
}

/// Such as `de_DE`.
impl fmt::Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Language::Default => out.write_str("default"),
            Language::Id(id) => match language_code(id) {
                Some(code) => out.write_str(code),
                None => write!(out, "language 0x{id:02X}"),
            },
            Language::Several(0) => out.write_str("no language"),
            Language::Several(bits) => {
                let codes = (0..8).filter(|id| bits >> id & 1 != 0).map(|id| Language::Id(id).to_string());
                out.write_str(&codes.collect::<Vec<_>>().join(" and "))
            }
        }
    }
}

impl<'g> Items<'g> {
    pub fn new(graph: &'g Graph<'g>) -> Items<'g> {
        let mut items = Items::default();
        for node in &graph.nodes {
            match node.action() {
                // The game has set the properties before one that it cannot read.
                Some(Action::Properties { feature, first, properties, .. }) => match feature.feature() {
                    Some(Feature::Globals) => items.add_globals(node, *first, properties),
                    Some(feature) => items.add_properties(node, feature, *first, properties),
                    None => {}
                },
                _ if node.sound_action().is_none() => {}
                Some(Action::Graphics { feature, ids, .. }) => {
                    let Some(feature) = feature.feature() else { continue };
                    for id in ids.iter().map(|id| Some(id.value)).chain(ids.is_empty().then_some(None)) {
                        items.all.entry((feature, id)).or_default().graphics.push(node);
                    }
                }
                Some(Action::Strings { feature, generic, strings }) => {
                    items.add_strings(node, feature.feature().filter(|_| !generic), strings)
                }
                Some(Action::Sounds(_)) => {
                    for (id, record) in (FIRST_OWN_SOUND..).zip(node.followers.clone()) {
                        items.item(Feature::Sounds, id).sound = Some(record);
                    }
                }
                _ => {}
            }
        }
        items
    }

    fn item(&mut self, feature: Feature, id: u32) -> &mut Item<'g> {
        self.all.entry((feature, Some(id))).or_default()
    }

    fn add_properties(&mut self, node: &'g Node<'g>, feature: Feature, first: Field, properties: &'g [Assignment<'g>]) {
        for index in 0..properties.first().map_or(0, |property| property.values.len()) {
            let own = |assignment: &'g Assignment| {
                Some(Property { node, assignment, value: &assignment.values.get(index)?.1 })
            };
            let id = if feature.has_one_item() { 0 } else { first.value + index as u32 };
            self.item(feature, id).properties.extend(properties.iter().filter_map(own));
        }
    }

    fn add_globals(&mut self, node: &'g Node<'g>, first: Field, properties: &'g [Assignment<'g>]) {
        self.globals.push(node);
        for property in properties {
            let is_set = |table: &Table| property.row.aspect == Some(Aspect::Table(*table));
            let Some(table) = Table::ALL.into_iter().find(is_set) else { continue };
            let labels = (first.value..).zip(&property.values).map(|(index, (_, value))| ((table, index), value));
            self.labels.extend(labels.filter(|(_, value)| !matches!(value, Value::Label(Field { patched: true, .. }))));
        }
    }

    /// With a feature, they are the names of its items.
    fn add_strings(&mut self, node: &'g Node<'g>, feature: Option<Feature>, strings: &'g Strings<'g>) {
        let language = Language::new(strings.language.byte(), node.version);
        let of_station = |id: u32| {
            let encoding = Encoding::StationString((id >> 8) as u8);
            Feature::Stations.properties().find(|row| row.encoding == encoding)
        };
        for (id, text) in (strings.first.value..).zip(&strings.texts) {
            let texts = match feature {
                Some(feature) => &mut self.item(feature, id).name,
                None => match of_station(id) {
                    Some(row) if row.aspect == Some(Aspect::Name) => &mut self.item(Feature::Stations, id & 0xFF).name,
                    Some(_) => &mut self.item(Feature::Stations, id & 0xFF).class_name,
                    None => self.strings.entry(id).or_default(),
                },
            };
            texts.push(Text { node, language, bytes: text.bytes });
        }
    }
}
