//! Strings, which get names and move to language files.
//!
//! NML numbers strings in the order of their first use. Where the file calculates with those numbers, the NML starts with
//! a list that keeps them as they were.

mod files;
pub mod spelling;

use super::Recovery;
use super::names::{Names, words_of};
use crate::graph::spelling::Number;
use crate::graph::{self, Language};
use crate::spec::{DEFAULT_LANGUAGE, FIRST_OWN_STRING, LANGUAGES_WITH_BITS, Operator, Results};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// The ids that NML hands out to the results of callbacks, and the first that it hands out to all else.
const FOR_CALLBACKS: Range<u32> = FIRST_OWN_STRING..FIRST_OWN_STRING + Results::STRINGS_IN_RUN as u32;
const LASTING: Range<u32> = 0xDC00..0xE000;
const LOWER: Range<u32> = 0xD800..LASTING.start;
const UNDEFINED: &[u8] = b"(undefined string)";

/// A string in each of its languages.
pub type Versions<'a> = Vec<(u8, &'a [u8])>;

#[derive(Default)]
struct Numbered<'a> {
    versions: Versions<'a>,
    name: Option<String>,
    /// An action that can be skipped gives it another text, so only its id can stand for it.
    is_replaced: bool,
    /// NML gives a string one id for the properties of objects, and would give it another for any other use.
    is_of_object: bool,
}

/// A use of a string that gives it an id.
pub enum Pin {
    InSwitch(String),
    InObject(String),
}

#[derive(Default)]
pub struct Texts<'a> {
    /// The language files' strings, by name.
    all: IndexMap<String, Versions<'a>>,
    by_content: FxHashMap<Versions<'a>, String>,
    numbered: BTreeMap<u32, Numbered<'a>>,
    pub grammars: BTreeMap<u8, spelling::Grammar>,
    /// Whether the ids of strings must stay as they are.
    pub is_pinned: bool,
}

/// A later text replaces an earlier one of its language.
pub fn put<'a>(versions: &mut Versions<'a>, language: Language, bytes: &'a [u8]) {
    let ids: Vec<u8> = match language {
        Language::Default => vec![DEFAULT_LANGUAGE],
        Language::Id(id) => vec![id],
        Language::Several(bits) => (0..LANGUAGES_WITH_BITS).filter(|id| bits >> id & 1 != 0).collect(),
    };
    for id in ids {
        match versions.iter_mut().find(|version| version.0 == id) {
            Some(version) => version.1 = bytes,
            None => versions.push((id, bytes)),
        }
    }
}

pub fn versions<'a>(texts: &[graph::Text<'a>]) -> Versions<'a> {
    let mut versions = Versions::new();
    texts.iter().for_each(|text| put(&mut versions, text.language, text.bytes));
    versions
}

/// The text that the game shows in a language that has none of its own.
pub fn main_of<'a>(versions: &Versions<'a>) -> Option<&'a [u8]> {
    let rank = |version: &&(u8, _)| (version.0 != DEFAULT_LANGUAGE, version.0 > 1);
    versions.iter().min_by_key(rank).map(|version| version.1)
}

pub fn is_own_id(id: u32) -> bool {
    FOR_CALLBACKS.contains(&id) || (LOWER.start..=0xFFFF).contains(&id)
}

impl<'a> Texts<'a> {
    pub fn main_text(&self, id: u32) -> Option<&'a [u8]> {
        main_of(&self.numbered.get(&id)?.versions)
    }

    /// `string(NAME)` for a text that has no id. `wanted` is its name without `STR_`.
    pub fn call(&mut self, versions: Versions<'a>, wanted: &str, names: &mut Names) -> String {
        let name = self.by_content.get(&versions).cloned().unwrap_or_else(|| self.add(versions.clone(), wanted, names));
        let call = format!("string({name})");
        self.by_content.insert(versions, name);
        call
    }

    fn add(&mut self, versions: Versions<'a>, wanted: &str, names: &mut Names) -> String {
        let own = words_of(main_of(&versions).unwrap_or_default());
        let wanted = [wanted, &own, "text"].into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        let name = names.unique(&format!("STR_{}", wanted.to_uppercase()), "");
        self.all.insert(name.clone(), versions);
        name
    }

    fn name(&mut self, id: u32, wanted: &str, names: &mut Names) -> String {
        let Numbered { versions, name, .. } = self.numbered.entry(id).or_default();
        let (known, versions) = (name.clone(), versions.clone());
        let name = known.unwrap_or_else(|| self.add(versions, wanted, names));
        self.numbered.entry(id).or_default().name = Some(name.clone());
        name
    }

    /// `string(NAME)` for an id, if the file has that string.
    pub fn call_for(&mut self, id: u32, wanted: &str, names: &mut Names) -> Option<String> {
        self.numbered.get(&id).filter(|string| !string.is_replaced && !string.is_of_object)?;
        Some(format!("string({})", self.name(id, wanted, names)))
    }

    /// The same for a property of an object.
    pub fn call_for_object(&mut self, id: u32, wanted: &str, names: &mut Names) -> Option<String> {
        self.numbered.get_mut(&id).filter(|string| !string.is_replaced)?.is_of_object = FOR_CALLBACKS.contains(&id);
        Some(format!("string({})", self.name(id, wanted, names)))
    }

    /// An id that the file lacks gets the text that the game shows for it.
    pub fn define(&mut self, id: u32) {
        self.numbered
            .entry(id)
            .or_insert_with(|| Numbered { versions: vec![(DEFAULT_LANGUAGE, UNDEFINED)], ..Numbered::default() });
    }

    /// Whether a constant in a switch is the id of a string, and not the first id as the start of a sum.
    pub fn is_likely_meant(&self, number: u32, operator: Operator) -> bool {
        let is_base = [FOR_CALLBACKS.start, LASTING.start].contains(&number) && operator != Operator::Then;
        number >= FIRST_OWN_STRING && self.numbered.contains_key(&number) && !is_base
    }

    /// NML gives a string an id of the one range or the other, by whether it is being stored.
    pub fn in_expression(&mut self, id: u16, stored: Option<bool>, names: &mut Names) -> String {
        let id = u32::from(id);
        let fits = if FOR_CALLBACKS.contains(&id) { stored != Some(false) } else { stored.is_some() };
        fits.then(|| self.call_for(id, "", names)).flatten().unwrap_or_else(|| {
            self.is_pinned = true;
            Number(id).to_string()
        })
    }

    /// A number in a switch may hold the ids of strings, one in each half.
    pub fn note_number(&mut self, number: u32, is_in_switch: bool) {
        let is_id = |id: u32| id >= FIRST_OWN_STRING && self.numbered.contains_key(&id);
        self.is_pinned |= is_in_switch && (is_id(number & 0xFFFF) || is_id(number >> 16) && number < 0xFFFF_0000);
    }

    pub fn has_results(&self) -> bool {
        self.numbered.range(FOR_CALLBACKS).next().is_some()
    }

    /// Names the strings that nothing is seen to use. They may be reached by a calculation.
    pub fn name_the_rest(&mut self, names: &mut Names) {
        let unnamed: Vec<u32> = self.numbered.iter().filter(|it| it.1.name.is_none()).map(|it| *it.0).collect();
        self.is_pinned |=
            !unnamed.is_empty() || self.all.values().flatten().any(|text| spelling::includes_another(text.1));
        unnamed.into_iter().for_each(|id| _ = self.name(id, "", names));
    }

    /// The lasting ids in the order in which NML hands them out, as far as a list can keep them.
    fn lasting_ids(&self) -> impl Iterator<Item = u32> + use<> {
        let is_full = self.numbered.contains_key(&(LASTING.end - 1));
        LASTING.chain(LOWER.chain(LASTING.end..0xFFFF).filter(move |_| is_full))
    }

    /// Whether the list that keeps ids cannot reach this one.
    pub fn is_out_of_reach(&self, id: u32) -> bool {
        !FOR_CALLBACKS.contains(&id) && !LASTING.contains(&id) && !self.numbered.contains_key(&(LASTING.end - 1))
    }

    /// The expressions that give each string its old id, in turn.
    pub fn pins(&mut self, names: &mut Names) -> Vec<Pin> {
        let mut pins = Vec::new();
        for (ids, is_lasting) in [(Vec::from_iter(FOR_CALLBACKS), false), (self.lasting_ids().collect(), true)] {
            let count = ids.iter().rposition(|id| self.numbered.contains_key(id)).map_or(0, |last| last + 1);
            for &id in &ids[..count] {
                self.define(id);
                let name = self.name(id, &format!("unused_{id:X}"), names);
                let (call, string) = (format!("string({name})"), &self.numbered[&id]);
                pins.push(match is_lasting {
                    true => Pin::InSwitch(format!("STORE_TEMP({call}, 0)")),
                    false if string.is_of_object => Pin::InObject(call),
                    false => Pin::InSwitch(call),
                });
            }
        }
        pins
    }
}

impl Recovery<'_> {
    /// Takes in the strings that have ids.
    pub(super) fn gather_texts(&mut self) {
        for (&id, texts) in self.items.strings.iter().filter(|(id, _)| is_own_id(**id)) {
            let guards = |text: &graph::Text| self.loading.guards[self.node_of(text.node.record)];
            let plain = || texts.iter().filter(|text| text.node.fills.is_empty());
            // A string that is only there under one condition may as well always be.
            let is_replaced = texts.iter().any(|text| guards(text) != guards(&texts[0]) || !text.node.fills.is_empty());
            let kept: Vec<_> =
                plain().filter(|text| !is_replaced || self.exprs[guards(text)].is_empty()).copied().collect();
            self.texts.numbered.insert(id, Numbered { versions: versions(&kept), is_replaced, ..Numbered::default() });
        }
        // Before version 8, the results near FF mean something else, so no string may move there.
        self.texts.is_pinned = self.header.grf_version < 8 && self.texts.numbered.range(FOR_CALLBACKS).count() >= 0xF0;
    }

    pub(super) fn is_text_replaced(&self, id: u32) -> bool {
        self.texts.numbered.get(&id).is_some_and(|string| string.is_replaced)
    }
}
