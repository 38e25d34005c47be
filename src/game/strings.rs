//! The texts that NewGRFs have given the game, in each of their languages.

use crate::source::{Arena, List};
use crate::spec::{DEFAULT_LANGUAGE, FIRST_OWN_STRING};
use rustc_hash::FxHashMap;

/// British English, which the game falls back on.
pub const ENGLISH: u8 = 0x01;
const AMERICAN: u8 = 0x00;

/// Where the game's own strings about cargos start.
pub(super) const CARGO_PLURALS: u16 = 0x0E;
pub(super) const CARGO_SINGULARS: u16 = 0x2E;
pub(super) const CARGO_UNITS: u16 = 0x4E;
pub(super) const CARGO_QUANTITIES: u16 = 0x6E;
pub(super) const CARGO_ABBREVIATIONS: u16 = 0x8E;
pub(super) const INDUSTRY_NAMES: u16 = 0x4802;
/// The high byte of the ids that name the class of a station.
pub(super) const STATION_CLASSES: u32 = 0xC4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Text {
    None,
    /// One of the game's own names, which the model has only in English.
    Plain(&'static str),
    /// One of the game's own strings, by the number that NewGRFs know it by.
    Game(u16),
    /// The id of a NewGRF, and of one of its strings. Above 16 bits are the names that items are given directly.
    Own(u32, u32),
}

impl Text {
    /// What a NewGRF means by the id of a string.
    pub fn of_id(grfid: u32, id: u16) -> Text {
        match u32::from(id) {
            id @ 0xD800.. => Text::Own(grfid, id),
            id @ FIRST_OWN_STRING.. => Text::Own(grfid, id & !0x400),
            _ => Text::Game(id),
        }
    }

    /// The name that a station may have given to its class without a property.
    pub fn station_class(grfid: u32, station: u16) -> Text {
        Text::Own(grfid, STATION_CLASSES << 8 | u32::from(station))
    }

    pub(super) fn cargo_name(words: u8) -> Text {
        Text::Game(CARGO_PLURALS + u16::from(words))
    }

    pub(super) fn cargo_units(words: u8) -> Text {
        Text::Game(CARGO_UNITS + u16::from(words))
    }

    pub(super) fn cargo_quantity(words: u8) -> Text {
        Text::Game(CARGO_QUANTITIES + u16::from(words))
    }
}

#[derive(Default)]
pub struct Strings {
    all: FxHashMap<Text, Translations>,
    bytes: Arena<u8>,
    /// For each NewGRF and language that it has told the grammar of, the plural rule.
    pub(super) plural_rules: FxHashMap<(u32, u8), u8>,
}

struct Translations {
    texts: Vec<(u8, List<u8>)>,
    /// For a language that has no text and no stand-in.
    fallback: Text,
}

/// What a player of some language gets of a string.
pub(super) enum Found<'a> {
    /// With the language that it was given for.
    Bytes(u8, &'a [u8]),
    Other(Text),
    Undefined,
}

impl Strings {
    pub(super) fn add(&mut self, text: Text, language: u8, bytes: &[u8], fallback: Text) {
        let entry = self.all.entry(text).or_insert(Translations { texts: vec![], fallback });
        entry.texts.retain(|known| known.0 != language);
        entry.texts.push((language, self.bytes.extend(bytes.iter().copied())));
    }

    pub(super) fn find(&self, text: Text, language: u8) -> Found<'_> {
        let Some(entry) = self.all.get(&text) else { return Found::Undefined };
        let with = |wanted: &[u8]| entry.texts.iter().find(|text| wanted.contains(&text.0));
        match with(&[language]).or_else(|| with(&[DEFAULT_LANGUAGE])).or_else(|| with(&[ENGLISH, AMERICAN])) {
            Some(&(language, bytes)) => Found::Bytes(language, &self.bytes[bytes]),
            None if entry.fallback == Text::None => Found::Undefined,
            None => Found::Other(entry.fallback),
        }
    }

    pub fn has(&self, text: Text) -> bool {
        self.all.contains_key(&text)
    }

    /// Whether another game has just the same texts for a string.
    pub fn is_same(&self, text: Text, other: &Strings) -> bool {
        self.texts(text).eq(other.texts(text))
    }

    fn texts(&self, text: Text) -> impl Iterator<Item = (u8, &[u8])> {
        self.all
            .get(&text)
            .into_iter()
            .flat_map(|entry| &entry.texts)
            .map(|&(language, bytes)| (language, &self.bytes[bytes]))
    }

    /// Every string with each of its texts, in no order.
    pub fn each(&self) -> impl Iterator<Item = (Text, u8, &[u8])> {
        self.all.keys().flat_map(|&text| self.texts(text).map(move |(language, bytes)| (text, language, bytes)))
    }
}
