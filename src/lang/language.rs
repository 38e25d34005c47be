//! One language file, parsed. Its strings are spans of its text, so that a plain string allocates nothing.

use super::StringId;
use super::grammar::Grammar;
use crate::source::{Arena, File, FileId, List, Span};
use crate::spec::StringCode;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

pub struct Language {
    /// As it is saved. The spans of a default file lie in another text if the source adds strings to it.
    pub file: FileId,
    pub(super) path: String,
    contents: String,
    start: u32,
    pub(super) grammar: Grammar,
    /// By [`StringId`]. The default file has them all.
    pub(super) entries: Vec<Option<Entry>>,
    /// Filled for the default file alone.
    names: HashTable<(Span, StringId)>,
    pub(super) pieces: Arena<Piece>,
    pub(super) words: Arena<Span>,
    pub(super) slots: Arena<Slot>,
}

/// Where a file gives a string: `name:text`.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub name: Span,
    pub text: Span,
}

/// A code that takes an argument.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub code: &'static StringCode,
    /// From brace to brace.
    pub span: Span,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub name: Span,
    pub body: Body,
    /// In the order of the cases' names.
    pub cases: Vec<Case>,
}

#[derive(Clone)]
pub(super) struct Case {
    pub name: Span,
    pub number: u8,
    pub body: Body,
}

/// What follows the colon.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub span: Span,
    pub pieces: List<Piece>,
    pub slots: List<Slot>,
    pub gender: Option<u8>,
    /// It has a fault, which has been reported; it counts as empty and matches any translation.
    pub faulty: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Piece {
    Text(Span),
    Tag(usize),
    Code(&'static StringCode),
    Slot { position: u8, case: Option<u8> },
    Choice { by: Chooser, position: Option<i32>, words: List<Span> },
}

/// What picks one of the words of a `{P}` or a `{G}`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chooser {
    Plural,
    Gender,
}

impl Language {
    pub(super) fn new(file: FileId, source: &File, contents: &str) -> Language {
        Language {
            file,
            path: source.name.clone(),
            contents: contents.to_owned(),
            start: source.start(),
            grammar: Grammar::default(),
            entries: Vec::new(),
            names: HashTable::new(),
            pieces: Arena::default(),
            words: Arena::default(),
            slots: Arena::default(),
        }
    }

    /// The `##grflangid`. Only the default file can be in use without one.
    pub fn id(&self) -> Option<u8> {
        self.grammar.id.map(|(id, _)| id)
    }

    pub fn definition(&self, id: StringId) -> Option<Definition> {
        self.entry(id).map(|entry| Definition { name: entry.name, text: entry.body.span })
    }

    /// Its whole text, with any strings that the source has added.
    pub fn contents(&self) -> &str {
        &self.contents
    }

    /// The text of a span of this file.
    pub fn text(&self, span: Span) -> &str {
        &self.contents[(span.start - self.start) as usize..(span.end - self.start) as usize]
    }

    pub(super) fn entry(&self, id: StringId) -> Option<&Entry> {
        self.entries.get(id.index())?.as_ref()
    }

    pub(super) fn master_entry(&self, id: StringId) -> &Entry {
        self.entry(id).expect("the default file has every string")
    }

    pub(super) fn find(&self, name: &str) -> Option<StringId> {
        self.names.find(FxBuildHasher.hash_one(name), |&(span, _)| self.text(span) == name).map(|&(_, id)| id)
    }

    /// Adds a string to the default file.
    pub(super) fn define(&mut self, entry: Entry) {
        let mut names = std::mem::take(&mut self.names);
        let hash = |&(span, _): &(Span, StringId)| FxBuildHasher.hash_one(self.text(span));
        let named = (entry.name, StringId(self.entries.len() as u32));
        names.insert_unique(hash(&named), named, hash);
        self.names = names;
        self.entries.push(Some(entry));
    }
}
