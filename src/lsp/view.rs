//! What an answer can draw on: the documents as they are, and the analyses as they last were.

use super::abilities::Abilities;
use super::analysis::Analysis;
use super::callbacks::{self, Way};
use super::document::{Document, Documents, Language};
use super::outline::{self, Context, Kind, Outline, Walker, word};
use super::worker::Shared;
use super::written;
use crate::nml::check::definitions;
use crate::source::StepKind;
use crate::spec::Feature;
use gen_lsp_types::Location;
use std::sync::Arc;

pub struct View {
    pub documents: Documents,
    pub analyses: Vec<Arc<Analysis>>,
    shared: Arc<Shared>,
}

/// A definition, with the text that it is in.
#[derive(Clone, Copy)]
pub enum Found<'a> {
    /// As the tokens of a document tell it.
    Typed(&'a Document, &'a outline::Definition),
    Compiled(&'a Analysis, &'a definitions::Definition),
}

impl View {
    pub fn new(documents: &Documents, shared: &Arc<Shared>) -> View {
        View { documents: documents.clone(), analyses: shared.analyses(), shared: shared.clone() }
    }

    pub fn abilities(&self) -> &Abilities {
        &self.shared.abilities
    }

    /// The analyses that a document is a part of.
    pub fn readers(&self, document: &Document) -> impl Iterator<Item = &Analysis> {
        self.analyses.iter().filter(|analysis| analysis.reads(&document.path)).map(|analysis| &**analysis)
    }

    /// The callbacks that lead to a block of the document.
    pub fn ways_to(&self, document: &Document, block: &str) -> Vec<Way> {
        self.readers(document).flat_map(|analysis| callbacks::leading_to_block(analysis.best(), block)).collect()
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
        own.map(|definition| Found::Typed(document, definition)).chain(self.readers(document).flat_map(definitions_in))
    }
}

pub fn definitions_in(analysis: &Analysis) -> impl Iterator<Item = Found<'_>> {
    let analysis = analysis.best();
    analysis.definitions().iter().map(move |definition| Found::Compiled(analysis, definition))
}

impl<'a> Found<'a> {
    pub fn kind(self) -> Kind {
        match self {
            Found::Typed(_, definition) => definition.kind,
            Found::Compiled(_, definition) => definition.kind,
        }
    }

    pub fn feature(self) -> Option<Feature> {
        match self {
            Found::Typed(_, definition) => definition.feature,
            Found::Compiled(_, definition) => definition.feature,
        }
    }

    pub fn name(self) -> &'a str {
        match self {
            Found::Typed(document, definition) => word(&document.text, &definition.name),
            Found::Compiled(analysis, definition) => analysis.text(definition.name),
        }
    }

    /// The whole statement: as the author wrote it, or as a macro or a loop has made it.
    pub fn text(self) -> &'a [u8] {
        match self {
            Found::Typed(document, definition) => &document.text[definition.extent.clone()],
            Found::Compiled(analysis, definition) => {
                let sources = &analysis.compilation.sources;
                let is_made =
                    sources.trail(definition.extent).iter().any(|step| !matches!(step.kind, StepKind::File { .. }));
                let is_made = is_made || definition.kind == Kind::String;
                sources.bytes(if is_made { definition.extent } else { sources.origin(definition.extent) })
            }
        }
    }

    pub fn parameters(self) -> Vec<&'a str> {
        match self {
            Found::Typed(document, own) => own.parameters.iter().map(|name| word(&document.text, name)).collect(),
            Found::Compiled(analysis, own) => own.parameters.iter().map(|&name| analysis.text(name)).collect(),
        }
    }

    pub fn location(self) -> Option<Location> {
        match self {
            Found::Typed(document, definition) => Some(document.location(definition.name.clone())),
            Found::Compiled(analysis, definition) => written::location(analysis, definition.name),
        }
    }
}
