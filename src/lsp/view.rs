//! What an answer can draw on: the documents as they are, and the analyses as they last were.

use super::analysis::Analysis;
use super::document::{Document, Documents, Language};
use super::outline::{self, Context, Definition, Outline, Walker};
use super::protocol::Location;
use super::worker::Shared;
use crate::source::File;
use std::sync::Arc;

pub struct View<'a> {
    pub documents: &'a Documents,
    pub analyses: Vec<Arc<Analysis>>,
}

/// A definition, with the text that its ranges are in.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub definition: &'a Definition,
    home: Home<'a>,
}

#[derive(Clone, Copy)]
enum Home<'a> {
    Document(&'a Document),
    Compiled(&'a Analysis, &'a File),
}

impl<'a> View<'a> {
    pub fn new(documents: &'a Documents, shared: &Shared) -> View<'a> {
        View { documents, analyses: shared.analyses() }
    }

    /// The analyses that a document is a part of.
    pub fn readers(&self, document: &Document) -> impl Iterator<Item = &Analysis> {
        self.analyses.iter().filter(|analysis| analysis.reads(&document.path)).map(|analysis| &**analysis)
    }

    /// It starts in whatever block includes the document.
    pub fn walker<'d>(&self, document: &'d Document) -> Walker<'d> {
        let surroundings = self.readers(document).find_map(|analysis| analysis.best().surroundings(&document.path));
        Walker::new(&document.text, surroundings.unwrap_or(Context::default()))
    }

    pub fn outline(&self, document: &Document) -> Outline {
        match document.language {
            Language::Nml => self.walker(document).finish(),
            Language::Strings => outline::of_strings(&document.text),
            Language::Nfo | Language::Other => Outline::default(),
        }
    }

    /// Those of the document as it is now, then those of its projects. Most of the first stand twice.
    pub fn definitions<'s>(&'s self, document: &'s Document, own: &'s Outline) -> impl Iterator<Item = Found<'s>> {
        let own = own.definitions.iter().filter(|_| document.language == Language::Nml);
        let own = own.map(|definition| Found { definition, home: Home::Document(document) });
        own.chain(self.readers(document).flat_map(definitions_in))
    }
}

pub fn definitions_in(analysis: &Analysis) -> impl Iterator<Item = Found<'_>> {
    let analysis = analysis.best();
    let found = move |(file, definition)| Found {
        definition,
        home: Home::Compiled(analysis, &analysis.compilation.sources[file]),
    };
    analysis.index().definitions.iter().map(move |(file, definition)| found((*file, definition)))
}

impl<'a> Found<'a> {
    pub fn text(&self) -> &'a [u8] {
        match self.home {
            Home::Document(document) => &document.text,
            Home::Compiled(_, file) => &file.bytes,
        }
    }

    pub fn name(&self) -> &'a str {
        outline::word(self.text(), &self.definition.name)
    }

    pub fn location(&self) -> Option<Location> {
        let name = self.definition.name.clone();
        match self.home {
            Home::Document(document) => Some(document.location(name)),
            Home::Compiled(analysis, file) => analysis.locate(file.span(name)),
        }
    }
}
