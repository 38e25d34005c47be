//! One NewGRF to run, with the names and places that its source gives it.

use crate::graph::Header;
use crate::grf::Program;
use crate::grf::actions::Raw;
use crate::nfo::Document;
use crate::source::{self, Sources, Span};
use crate::spec::Feature;

pub struct File<'a> {
    pub name: String,
    pub records: Vec<Raw<'a>>,
    pub header: Header,
    /// `None` for a .grf.
    pub source: Option<Source<'a>>,
}

pub struct Source<'a> {
    pub sources: &'a Sources,
    pub places: Places<'a>,
    /// The identifiers of items, sorted by feature and id.
    pub items: Vec<(&'a str, Feature, u16)>,
    /// The identifiers of settings, by number.
    pub settings: Vec<&'a str>,
    /// The identifiers of the parameters that have one, from the last parameter down.
    pub parameters: Vec<&'a str>,
    pub constants: Vec<(&'a str, i32)>,
}

pub enum Places<'a> {
    Nml(&'a Program),
    Nfo(&'a Document, &'a source::File),
}

/// A line of a source, or a sprite of a .grf with its number in place of the line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Spot {
    pub file: String,
    pub line: usize,
    /// Empty for a .grf.
    pub text: String,
    #[serde(skip)]
    pub span: Span,
}

impl std::fmt::Display for Spot {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.span {
            Span::NONE => write!(out, "{}, sprite {}", self.file, self.line),
            _ => write!(out, "{}:{}", self.file, self.line),
        }
    }
}

/// A line can be thousands of characters long once its macros are expanded.
const SHOWN_CHARACTERS: usize = 100;

impl<'a> File<'a> {
    pub fn new(name: String, records: Vec<Raw<'a>>, source: Option<Source<'a>>) -> Self {
        File { name, header: Header::read(&records), records, source }
    }

    pub fn spot(&self, record: u32, span: impl FnOnce(&Places) -> Option<Span>) -> Option<Spot> {
        let Some(source) = &self.source else {
            return Some(Spot {
                file: self.name.clone(),
                line: record as usize,
                text: String::new(),
                span: Span::NONE,
            });
        };
        let span = span(&source.places)?;
        let place = source.sources.place(span)?;
        let start = if place.text.len() > 2 * SHOWN_CHARACTERS { place.range.start } else { 0 };
        let text = String::from_utf8_lossy(&place.text[start..]).split_whitespace().collect::<Vec<_>>().join(" ");
        let text = match text.char_indices().nth(SHOWN_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        };
        Some(Spot { file: place.file.to_owned(), line: place.line, text, span })
    }

    /// The statement that an action comes from.
    pub fn action(&self, record: u32) -> Option<Spot> {
        self.spot(record, |places| match places {
            Places::Nml(program) => program.origin(record as usize),
            Places::Nfo(document, _) => document.program.spans.get(record as usize).copied(),
        })
    }

    /// The head of the block that a record is, or starts. What the compiler adds by itself has none.
    pub fn block(&self, record: u32) -> Option<Spot> {
        match &self.source {
            Some(Source { places: Places::Nml(program), .. }) => self.spot(record, |_| program.name(record as usize)),
            _ => self.action(record),
        }
    }

    pub fn block_name(&self, record: u32) -> Option<String> {
        let Source { places: Places::Nml(program), sources, .. } = self.source.as_ref()? else { return None };
        Some(String::from_utf8_lossy(sources.bytes(program.name(record as usize)?)).into_owned())
    }

    /// Where a way out of an Action 2 or 3 is written.
    pub fn choice(&self, record: u32, at: u32) -> Option<Spot> {
        let (index, at) = (record as usize, at as usize);
        self.spot(record, |places| match places {
            Places::Nml(program) => program.mark(index, at),
            Places::Nfo(document, file) => Some(document.byte_span(file, index, at..at + 2)),
        })
    }

    /// Where a byte of an action is written.
    pub fn byte(&self, record: u32, at: u32) -> Option<Spot> {
        let (index, at) = (record as usize, at as usize);
        self.spot(record, |places| match places {
            Places::Nml(program) => program.span_at(index, at),
            Places::Nfo(document, file) => Some(document.byte_span(file, index, at..at + 1)),
        })
    }

    pub fn identifier(&self, feature: Feature, id: u16) -> Option<&'a str> {
        let items = &self.source.as_ref()?.items;
        let first = items.partition_point(|item| (item.1, item.2) < (feature, id));
        items.get(first).filter(|item| (item.1, item.2) == (feature, id)).map(|item| item.0)
    }
}
