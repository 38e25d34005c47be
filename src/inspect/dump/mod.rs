//! What a .grf means, by item and with names in place of numbers.
//!
//! Nothing in it depends on compression, or on the numbers of sprites, Action 2s, sprite sets and strings in use.

mod bridges;
mod cases;
mod expression;
mod facts;
mod faults;
mod globals;
mod groups;
mod header;
mod layouts;
mod loading;
mod notes;
mod old;
mod order;
mod others;
pub(super) mod outline;
mod patchpack;
pub(super) mod phrase;
mod pictures;
pub(super) mod print;
mod properties;
mod results;
mod select;
mod strings;
mod values;
mod vocabulary;

pub use header::{About, Setting};
pub(super) use notes::notes;
pub use pictures::describe_record;
pub use print::Entry;
pub use select::ItemKey;
pub(super) use vocabulary::bitmask;

use crate::graph::spelling::Number;
use crate::graph::{Graph, Header, Plain, Values};
use crate::grf::actions::Raw;
use crate::grf::read::{Grf, ReadError};
use crate::inspect::run::File;
use crate::nfo::text::hexadecimal;
use crate::spec::Feature;
use outline::{Document, Role};
use phrase::{Mark, Piece};
use print::Wording;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::fmt;
use std::ops::Range;

/// The section for what no item reaches.
pub(super) const UNUSED: &str = "unused";

/// The text of `grfc dump` for the bytes of a .grf.
pub fn dump(bytes: &[u8]) -> Result<String, ReadError> {
    Ok(Dump::new(&Grf::read(bytes)?)?.to_string())
}

/// What the game learns of a file before it is used, for which it reads as far as the Action 8.
pub fn about(grf: &Grf) -> (About, Vec<Setting>) {
    header::about(&Header::read(&Raw::of_file(grf)))
}

#[derive(Debug, Default, Serialize)]
pub struct Dump {
    pub about: About,
    #[serde(rename = "sections", serialize_with = "printed")]
    pub(super) document: Document,
    /// By feature and id.
    pub items: Vec<Item>,
    pub settings: Vec<Setting>,
    /// How many bytes of pseudo-sprites mean nothing that grfc knows. The section `unexplained` has them.
    pub unexplained: usize,
    /// The line of each definition.
    #[serde(skip)]
    definitions: Vec<Option<usize>>,
    /// The records of those that are sprite sets.
    #[serde(skip)]
    sets: FxHashMap<usize, Range<usize>>,
}

#[derive(Debug, Serialize)]
pub struct Item {
    #[serde(serialize_with = "feature_name")]
    pub feature: Feature,
    pub id: u32,
    /// In the default language, without codes.
    pub name: Option<String>,
    /// Its index among the sections.
    pub section: usize,
    /// How many of that section's entries, from the first, are its names and properties.
    pub properties: usize,
    /// The lines of those entries. Its graphics follow.
    #[serde(skip)]
    lines: Range<usize>,
}

fn feature_name<S: serde::Serializer>(feature: &Feature, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(feature.info().name)
}

fn printed<S: serde::Serializer>(document: &Document, serializer: S) -> Result<S::Ok, S::Error> {
    document.sections(Wording::Exact).serialize(serializer)
}

fn title(feature: Feature, id: Option<u32>) -> String {
    let noun = feature.info().noun;
    id.map_or_else(|| format!("every {noun}"), |id| format!("{noun} {id}"))
}

impl Item {
    /// That of its section, such as `train 116`.
    pub fn title(&self) -> String {
        title(self.feature, Some(self.id))
    }
}

/// How a dump is worded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// For people.
    Words,
    /// The same lines with numbers in place of names and units. Snapshots store its hashes, so it must not change.
    Numbers,
    /// As older snapshots have it.
    Format1,
    Format1_1,
}

impl Style {
    pub fn is_old(self) -> bool {
        matches!(self, Style::Format1 | Style::Format1_1)
    }
}

/// A .grf that has been read, and can be dumped in any style.
pub struct Subject<'a> {
    grf: &'a Grf<'a>,
    /// What it was compiled from, for the names.
    source: Option<&'a File<'a>>,
    records: Vec<Raw<'a>>,
    graph: Graph<'a>,
    /// A line for each of its pictures.
    pictures: Vec<String>,
}

impl<'a> Subject<'a> {
    /// Fails only for a damaged picture. Faulty actions are shown as far as they can be read.
    pub fn new(grf: &'a Grf<'a>, source: Option<&'a File<'a>>) -> Result<Subject<'a>, ReadError> {
        let records = Raw::of_file(grf);
        let (graph, pictures) = rayon::join(|| Graph::new(&records), || pictures::describe(grf));
        Ok(Subject { grf, source, records, graph, pictures: pictures? })
    }

    pub fn is_for_patchpack(&self) -> bool {
        self.graph.mappings.is_for_patchpack()
    }

    /// The same file without its mappings for JGR's patchpack, which is how snapshots before format 3 have it.
    pub fn unmapped(&self) -> Subject<'a> {
        let graph = Graph::with(&self.records, Values::default(), Default::default());
        Subject { graph, records: self.records.clone(), pictures: self.pictures.clone(), ..*self }
    }

    pub fn dump(&self, style: Style) -> Dump {
        self.dump_of(style, &[])
    }

    /// Only these items and all that they lead to. Without any, the whole file.
    pub fn dump_of(&self, style: Style, selected: &[ItemKey]) -> Dump {
        let by_text =
            (style == Style::Format1).then(|| Graph::with(&self.records, Values::by_text(), Default::default()));
        let (graph, header) = (by_text.as_ref().unwrap_or(&self.graph), Header::read(&self.records));
        let (mut facts, mut dump) = (facts::Facts::new(self, graph, style), Dump::default());
        (dump.about, dump.settings) = header::about(&header);
        if style == Style::Words {
            facts.vocabulary.settings = vocabulary::setting_names(&dump.settings, facts.source);
        }
        let mut definitions = groups::Definitions::new(&facts);
        if selected.is_empty() {
            let out = &mut dump.document.outline;
            header::write(&facts, out);
            out.section("global settings", Role::Plain, |out| globals::write(&facts, out));
            out.section("loading", Role::Plain, |out| loading::write(&facts, header.default_parameters().len(), out));
        }
        dump.write_items(&facts, selected, &mut definitions);
        if selected.is_empty() {
            dump.write_rest(&facts, &self.records, &mut definitions);
        }
        let document = &mut dump.document;
        (document.names, dump.sets) = (definitions.names, definitions.sets);
        document.values = if style.is_old() {
            graph.values.clone()
        } else {
            let mut plain = Plain::new(&graph.values, facts.scratch);
            document.outline.replace_values(|value| plain.of(value));
            plain.values
        };
        document.values.is_for_people = style == Style::Words;
        vocabulary::name_settings(&facts.vocabulary.settings, &mut document.values);
        patchpack::name_tests(&graph.mappings, &mut document.values);
        document.settings = facts.vocabulary.settings.clone();
        let items = facts.source.iter().flat_map(|file| &file.source).flat_map(|source| source.items.iter().rev());
        document.identifiers = items.map(|&(name, feature, id)| ((feature, id), name.to_owned())).collect();
        dump.definitions = document.definitions();
        dump
    }
}

impl Dump {
    /// In words, and without a source.
    pub fn new(grf: &Grf) -> Result<Dump, ReadError> {
        Ok(Subject::new(grf, None)?.dump(Style::Words))
    }

    fn write_items(&mut self, facts: &facts::Facts, selected: &[ItemKey], definitions: &mut groups::Definitions) {
        let out = &mut self.document.outline;
        let is_selected = |(feature, id): (Feature, Option<u32>)| {
            selected.is_empty() || id.is_some_and(|id| selected.contains(&(feature, id)))
        };
        let items = facts.items.all.iter().filter(|item| is_selected(*item.0));
        for (section, (&(feature, id), item)) in (out.sections().count()..).zip(items) {
            let (title, line) = (title(feature, id), out.lines.len());
            let identifier = facts.source.zip(id).and_then(|(file, id)| file.identifier(feature, id.try_into().ok()?));
            out.line(0, title.as_str(), identifier);
            let name = properties::of_item(facts, feature, item, out);
            let (properties, lines) = (out.children(line).count(), line + 1..out.lines.len());
            self.items.extend(id.map(|id| Item { feature, id, name, section, properties, lines }));
            definitions.of_item(identifier.unwrap_or(&title), feature, item, out);
        }
    }

    fn write_rest(&mut self, facts: &facts::Facts, records: &[Raw], definitions: &mut groups::Definitions) {
        let out = &mut self.document.outline;
        others::write(facts, &mut definitions.names, out);
        // This comes later, but may mention strings.
        let mut unused = outline::Outline::default();
        definitions.unused(&mut unused);
        out.section("strings", Role::Plain, |out| facts.strings.write_not_shown(out, &facts.graph.values));
        out.section(UNUSED, Role::Appendix, |out| out.append(&unused));
        out.section("other patches", Role::Plain, |out| others::patches(facts, out));
        if !facts.style.is_old() {
            out.section("faults", Role::Plain, |out| faults::write(facts, records, out));
        }
        out.section("unexplained", Role::Plain, |out| self.unexplained = others::unexplained(facts, out));
    }

    /// The sections with every detail that `diff` compares.
    pub(super) fn in_full(&self) -> Vec<Entry> {
        self.document.sections(Wording::Full)
    }

    /// All that the text shows.
    pub fn sections(&self) -> Vec<Entry> {
        self.document.sections(Wording::Exact)
    }

    pub fn properties(&self, item: &Item) -> Vec<Entry> {
        self.document.entries(item.lines.clone(), Wording::Short)
    }

    /// The records of each sprite set that an item can reach, the nearest first.
    pub fn sprite_sets(&self, item: &Item) -> Vec<Range<usize>> {
        let outline = &self.document.outline;
        let references = |line| {
            let [_, value] = outline.halves(line);
            value.filter_map(|piece| match piece {
                Piece::Mark(Mark::Reference(to) | Mark::Idle(to)) => Some(to.0),
                _ => None,
            })
        };
        let is_graphics = |&line: &usize| {
            outline.lines.get(line).is_some_and(|line| line.depth > 0 && !matches!(line.role, Role::Defines(_)))
        };
        let mut reached: indexmap::IndexSet<usize> =
            (item.lines.end..).take_while(is_graphics).flat_map(references).collect();
        let mut next = 0;
        while let Some(&definition) = reached.get_index(next) {
            let lines = self.definitions[definition].into_iter().flat_map(|line| line..outline.under(line).end);
            reached.extend(lines.flat_map(references));
            next += 1;
        }
        reached.iter().filter_map(|set| self.sets.get(set).cloned()).filter(|sprites| !sprites.is_empty()).collect()
    }
}

impl fmt::Display for Dump {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.document.fmt(out)
    }
}

/// The name that a table has for a number, or else the number.
fn named(table: &[(&str, i32)], value: u32) -> String {
    table.iter().find(|row| row.1 as u32 == value).map_or_else(|| Number(value).to_string(), |row| row.0.to_owned())
}
