//! Language files: from `.lng` text to the bytes of a string in each language.

mod body;
mod folder;
mod grammar;
mod language;
mod lines;
mod literal;
pub(crate) mod plural;
mod reader;
mod render;
mod tags;
pub mod upkeep;

pub use language::{Definition, Language, Slot};
pub use literal::{ascii_literal, encode_literal, label};

use crate::source::{FileId, Span};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Options {
    pub folder: PathBuf,
    /// The name, within `folder`, of the file that defines the strings.
    pub default_file: String,
    pub tags_file: PathBuf,
    /// Names with their texts, which win over those in the file. Of two with one name the later counts.
    pub tags: Vec<(String, String)>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            folder: "lang".into(),
            default_file: "english.lng".into(),
            tags_file: "custom_tags.txt".into(),
            tags: Vec::new(),
        }
    }
}

/// A string of the default language, numbered in file order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StringId(u32);

impl StringId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// `string(NAME, arguments...)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub string: StringId,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    Number(i32),
    /// As written between the quotes, escapes intact.
    Literal(String),
    String(Call),
}

/// A string's final bytes, without the closing zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub default: Vec<u8>,
    /// The languages that word the string itself differently, by id; then those that differ in a substring.
    pub translations: Vec<(u8, Vec<u8>)>,
    /// Whether nmlc would choose another plural in some language.
    pub has_other_plural: bool,
}

/// A project's language folder.
#[derive(Default)]
pub struct Languages {
    /// The default file first; empty if that is missing. Dropped translations are not here.
    files: Vec<Language>,
    /// Language ids in rising order, each with its place in `files`.
    by_id: Vec<(u8, usize)>,
    /// Every file but the default one, also those that are not in use.
    translation_files: Vec<FileId>,
    tags: tags::Tags,
    missing_default: Option<PathBuf>,
}

impl Languages {
    /// The path of the default file, if there is no such file.
    pub fn missing_default(&self) -> Option<&Path> {
        self.missing_default.as_deref()
    }

    pub fn find(&self, name: &str) -> Option<StringId> {
        self.files.first()?.find(name)
    }

    pub fn strings(&self) -> impl ExactSizeIterator<Item = StringId> + Clone + use<> {
        (0..self.files.first().map_or(0, |default| default.entries.len() as u32)).map(StringId)
    }

    pub fn name(&self, id: StringId) -> &str {
        self.files[0].text(self.definition(id))
    }

    /// The string's name in the default file.
    pub fn definition(&self, id: StringId) -> Span {
        self.files[0].master_entry(id).name
    }

    /// The string's codes that take an argument, in argument order.
    pub fn slots(&self, id: StringId) -> &[Slot] {
        &self.files[0].slots[self.files[0].master_entry(id).body.slots]
    }

    /// The files in use, the default one first.
    pub fn files(&self) -> &[Language] {
        &self.files
    }

    /// The files of the translations, also those that a fault has left out.
    pub fn translation_files(&self) -> &[FileId] {
        &self.translation_files
    }

    /// Each language's genders, cases and plural rule, as properties of the global feature with their values.
    pub fn grammars(&self) -> impl Iterator<Item = (u8, Vec<(u8, Vec<u8>)>)> {
        let all = self.with_ids().map(|(id, language)| (id, language.grammar.properties()));
        all.filter(|(_, properties)| !properties.is_empty())
    }

    /// The line that gives a language one of those properties.
    pub fn grammar_span(&self, language: u8, property: u8) -> Option<Span> {
        self.with_ids().find(|&(id, _)| id == language)?.1.grammar.span(property)
    }

    fn with_ids(&self) -> impl Iterator<Item = (u8, &Language)> {
        self.by_id.iter().map(|&(id, index)| (id, &self.files[index]))
    }
}
