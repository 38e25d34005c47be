//! The names of the NML. Each is made of plain letters and digits, whatever the text that it comes from.

use super::Recovery;
use super::statements::globals::is_disabling;
use crate::graph::spelling::{self, Number};
use crate::grf::actions::Value;
use crate::grf::actions::text::{self, Piece};
use crate::nml::syntax::lexer::{Token, tokens};
use crate::spec::{self, Aspect, Family, Feature, Scope, Table, UNITS};
use rustc_hash::{FxHashMap, FxHashSet};

/// A name has the words of its text up to about this many letters.
const LONGEST: usize = 32;
/// Words that are no keywords, but mean something in some place of NML or to a C preprocessor.
const SPECIAL: &str =
    "clear default defined dependent independent linux unix CB_FAILED CUSTOM DEFAULT GRFID PARENT SELF";

/// An entry of a translation table.
pub struct Label {
    /// What the table calls it, without quotes.
    pub text: String,
    /// Whether that can stand for its number.
    pub is_word: bool,
    /// The index that NML finds under this text.
    pub found_at: u32,
}

pub struct Names {
    /// Each with the last number that was put after it to make another.
    taken: FxHashMap<String, u32>,
    pub items: FxHashMap<(Feature, u32), String>,
    pub tables: [Vec<Label>; Table::ALL.len()],
    pub parameters: FxHashMap<u16, String>,
    /// The `bool` settings, by their parameters and bits.
    pub bits: FxHashMap<(u16, u32), String>,
    /// The variables that keep what a parameter held before an assignment, by the parameter and its version then.
    pub copies: std::collections::BTreeMap<(u16, u32), String>,
    pub sounds: Vec<String>,
    pub blocks: Vec<String>,
    /// The tile layouts, by their contents.
    pub tile_layouts: FxHashMap<String, String>,
    pub variables: FxHashMap<(Scope, u8), Vec<&'static spec::Variable>>,
    constants: FxHashMap<(usize, u32), &'static str>,
}

/// Whether both compilers read this as one name. nmlc sees a unit at the start of any word.
pub fn is_word(text: &str) -> bool {
    let mut all = tokens(text.as_bytes());
    all.next().is_some_and(|token| token == (Token::Name, 0..text.len()))
        && !UNITS.iter().any(|unit| text.starts_with(unit.name))
}

/// The first words of a text, in lower case and joined by `_`.
pub fn words_of(bytes: &[u8]) -> String {
    let letter = |(_, piece)| match piece {
        Piece::Character('\'' | '’') => None,
        Piece::Character(character) => Some(without_accent(character.to_lowercase().next().unwrap_or(character))),
        _ => Some(' '),
    };
    let plain: String = text::pieces(bytes).filter_map(letter).collect();
    let mut name = String::new();
    for word in plain.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if !name.is_empty() && name.len() + word.len() >= LONGEST {
            break;
        }
        name.extend((!name.is_empty()).then_some('_').into_iter().chain(word.chars().take(LONGEST)));
    }
    name
}

fn without_accent(letter: char) -> char {
    const LETTERS: &str = "aàáâãäåāąă cçćč dďđ eèéêëēęě gğ iìíîïīı lł nñńň oòóôõöøōő rř sśšşß tť uùúûüūůű yýÿ zźżž";
    let family = LETTERS.split(' ').find(|family| !letter.is_ascii() && family.contains(letter));
    family.and_then(|family| family.chars().next()).unwrap_or(letter)
}

impl Names {
    pub fn new() -> Names {
        let mut variables = FxHashMap::<_, Vec<_>>::default();
        let mut taken: FxHashSet<&str> = SPECIAL.split(' ').collect();
        for scope in Scope::ALL {
            let is_hidden = |row: &&spec::Variable| spec::GLOBAL_VARIABLES.iter().any(|global| global.name == row.name);
            for row in spec::GLOBAL_VARIABLES.iter().chain(scope.variables().filter(|row| !is_hidden(row))) {
                taken.insert(row.name);
                let numbers =
                    if let spec::Arguments::Platform(numbers) = row.arguments { numbers } else { &[row.number] };
                for &number in numbers.iter().filter(|_| row.replaced_by.is_none()) {
                    variables.entry((scope, number)).or_default().push(row);
                }
            }
        }
        taken.extend(spec::constants().map(|row| row.name).chain(spec::GLOBALS.iter().map(|row| row.name)));
        taken.extend(spec::FUNCTIONS.iter().map(|row| row.name).chain(spec::SPRITE_FLAGS.iter().map(|row| row.0)));
        let mut constants = FxHashMap::default();
        for constant in spec::constants().filter(|it| it.replaced_by.is_none() && !it.is_mask) {
            constants.entry((constant.family as usize, constant.value as u32)).or_insert(constant.name);
        }
        Names {
            taken: taken.into_iter().map(|name| (name.to_owned(), 1)).collect(),
            items: Default::default(),
            tables: Default::default(),
            parameters: Default::default(),
            bits: Default::default(),
            copies: Default::default(),
            sounds: Vec::new(),
            blocks: Vec::new(),
            tile_layouts: Default::default(),
            variables,
            constants,
        }
    }

    /// Takes a name as it is, if nothing has it yet.
    pub fn take(&mut self, name: &str) -> bool {
        is_word(name) && !self.taken.contains_key(name) && self.taken.insert(name.to_owned(), 1).is_none()
    }

    /// A new name, as near to the wanted one as can be. `noun` goes before one that cannot stand alone.
    pub fn unique(&mut self, wanted: &str, noun: &str) -> String {
        let stem = match wanted {
            "" => noun.to_owned(),
            _ if is_word(wanted) => wanted.to_owned(),
            _ => format!("{noun}_{wanted}"),
        };
        let Some(&last) = self.taken.get(&stem) else {
            self.taken.insert(stem.clone(), 1);
            return stem;
        };
        let numbered = (last + 1..).map(|number| (format!("{stem}_{number}"), number));
        let (name, number) = numbered.into_iter().find(|it| !self.taken.contains_key(&it.0)).expect("there is no end");
        self.taken.extend([(stem, number), (name.clone(), 1)]);
        name
    }

    pub fn constant(&self, family: Family, value: u32) -> Option<&'static str> {
        self.constants.get(&(family as usize, value)).copied()
    }

    /// An item's name, or else its id.
    pub fn item(&self, feature: Feature, id: u32) -> String {
        self.items.get(&(feature, id)).cloned().unwrap_or_else(|| id.to_string())
    }

    fn entry(&self, table: Table, index: u32) -> Option<&Label> {
        self.tables[table as usize].get(index as usize).filter(|label| label.found_at == index)
    }

    pub fn label_word(&self, table: Table, index: u32) -> Option<&str> {
        self.entry(table, index).filter(|label| label.is_word).map(|label| label.text.as_str())
    }

    pub fn label_in_quotes(&self, table: Table, index: u32) -> Option<String> {
        self.entry(table, index).map(|label| format!("\"{}\"", label.text))
    }

    /// An expression for an index of a table.
    pub fn label(&self, table: Table, index: u32) -> String {
        let function = spec::FUNCTIONS.iter().find(|function| function.builtin == spec::Builtin::TableIndex(table));
        match (self.label_word(table, index), self.label_in_quotes(table, index).zip(function)) {
            (Some(word), _) => word.to_owned(),
            (None, Some((quoted, function))) => format!("{}({quoted})", function.name),
            (None, None) => Number(index).to_string(),
        }
    }

    pub fn first_with_label(&self, table: Table, index: u32) -> u32 {
        self.tables[table as usize].get(index as usize).map_or(index, |label| label.found_at)
    }
}

/// Four bytes in quotes, as NML reads them back.
pub fn quoted_label(label: u32) -> String {
    // NML takes the characters after `z` for the start of UTF-8.
    let escaped = |character: char| match character {
        '{'..='~' => format!("\\{:02X}", u32::from(character)),
        _ => character.to_string(),
    };
    spelling::label(label).chars().map(escaped).collect()
}

impl Recovery<'_> {
    /// Names each item after its text, or else after its label or its number.
    pub(super) fn name_items(&mut self) {
        for (&(feature, id), item) in &self.items.all {
            let only_disabled = item.graphics.is_empty()
                && item.name.is_empty()
                && item.properties.iter().all(|it| is_disabling(feature, it.node));
            let Some(id) =
                id.filter(|&id| feature.info().ids.is_some_and(|ids| id <= ids.last.into()) && !only_disabled)
            else {
                continue;
            };
            if feature == Feature::Houses && self.house_of(id).0 != id {
                continue;
            }
            let of_aspect = |aspect| item.properties.iter().filter(move |it| it.assignment.row.aspect == Some(aspect));
            let by_id = of_aspect(Aspect::Name).filter_map(|it| match it.value {
                Value::Number(id) => self.texts.main_text(id.value).or_else(|| {
                    let constant = self.names.constant(Family::String, id.value)?;
                    Some(constant.rsplit_once("NAME_").or(constant.rsplit_once("PLURAL_"))?.1.as_bytes())
                }),
                _ => None,
            });
            let own = super::texts::main_of(&super::texts::versions(&item.name));
            let labels = of_aspect(Aspect::Label).filter_map(|it| match it.value {
                Value::Label(label) => Some(words_of(&label.value.to_le_bytes())),
                Value::Text(text) => Some(words_of(text.bytes)),
                _ => None,
            });
            let mut all = own.into_iter().chain(by_id).map(words_of).chain(labels);
            let noun = feature.info().noun.replace(' ', "_");
            let wanted = all.find(|name| !name.is_empty()).unwrap_or_else(|| id.to_string());
            let name = self.names.unique(&wanted, &noun);
            self.names.items.insert((feature, id), name);
        }
    }
}
