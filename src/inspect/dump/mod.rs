//! What a .grf means, by item and with names in place of numbers.
//!
//! Nothing in it depends on compression, or on the numbers of sprites, Action 2s, sprite sets and strings in use.

mod entry;
mod expression;
mod gather;
mod graph;
mod header;
mod loading;
mod others;
mod pictures;
mod properties;
mod strings;

pub use entry::{Entry, Part, parse, parts};
pub use header::{About, Setting};
pub use pictures::describe_record;
pub use strings::language;

use crate::graph::Header;
use crate::grf::actions::Raw;
use crate::grf::read::{Grf, ReadError};
use crate::nfo::text::hexadecimal;
use crate::spec::Feature;
use serde::Serialize;
use std::fmt;
use std::ops::Range;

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
    /// All that the text shows.
    pub sections: Vec<Entry>,
    /// By feature and id.
    pub items: Vec<Item>,
    pub settings: Vec<Setting>,
    /// How many bytes of pseudo-sprites mean nothing that grfc knows. The section `unexplained` has them.
    pub unexplained: usize,
    #[serde(skip)]
    graph: Vec<graph::Vertex>,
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
    #[serde(skip)]
    roots: Vec<usize>,
}

fn feature_name<S: serde::Serializer>(feature: &Feature, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(feature.info().name)
}

impl Dump {
    /// Fails only for a damaged picture. Faulty actions are shown as far as they can be read.
    pub fn new(grf: &Grf) -> Result<Dump, ReadError> {
        let (mut dump, pictures) = (Dump::default(), pictures::describe(grf)?);
        let facts = gather::Facts::new(grf, &Raw::of_file(grf), &pictures);
        let mut graph = graph::Graph::new(&facts);
        (dump.about, dump.settings) = about(grf);
        dump.sections = header::sections(&facts);
        dump.add("global settings", properties::globals(&facts));
        let loading = others::loading(&facts);
        dump.add("loading", loading);
        for (&(feature, id), mentions) in &facts.items {
            let noun = feature.info().noun;
            let title = id.map_or_else(|| format!("every {noun}"), |id| format!("{noun} {id}"));
            let (name, mut entries) = properties::of_item(&facts, feature, id.unwrap_or(0), mentions);
            let properties = entries.len();
            let roots = graph.of_item(&title, feature, mentions, &mut entries);
            if let Some(id) = id {
                dump.items.push(Item { feature, id, name, section: dump.sections.len(), properties, roots });
            }
            dump.sections.push(Entry::new(title, "").with(entries));
        }
        dump.sections.extend(others::sections(&facts));
        let unused = graph.unused();
        dump.add("strings", facts.strings.not_shown());
        dump.add("unused", unused);
        dump.add("other patches", others::patches(&facts));
        let (count, entries) = others::unexplained(&facts);
        dump.add("unexplained", entries);
        Ok(Dump { unexplained: count, graph: graph.vertices, ..dump })
    }

    fn add(&mut self, name: &str, entries: Vec<Entry>) {
        if !entries.is_empty() {
            self.sections.push(Entry::new(name, "").with(entries));
        }
    }

    pub fn properties(&self, item: &Item) -> &[Entry] {
        &self.sections[item.section].children[..item.properties]
    }

    /// The records of each sprite set that an item can reach, the nearest first.
    pub fn sprite_sets(&self, item: &Item) -> Vec<Range<usize>> {
        let mut reached: indexmap::IndexSet<usize> = item.roots.iter().copied().collect();
        let mut next = 0;
        while let Some(&vertex) = reached.get_index(next) {
            reached.extend(&self.graph[vertex].edges);
            next += 1;
        }
        let sets = reached.iter().map(|&vertex| self.graph[vertex].sprites.clone());
        sets.filter(|sprites| !sprites.is_empty()).collect()
    }
}

impl fmt::Display for Dump {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, section) in self.sections.iter().enumerate() {
            out.write_str(if index == 0 { "" } else { "\n" })?;
            section.write(0, out)?;
        }
        Ok(())
    }
}

/// Small numbers in decimal, and those that are likely to be masks or ids in hexadecimal.
fn number(value: u32) -> String {
    match value {
        ..0x8000 => value.to_string(),
        0xFFFF_8000.. => (value as i32).to_string(),
        _ => format!("0x{value:X}"),
    }
}

/// Four characters as NML writes them.
pub fn label(value: u32) -> String {
    let character = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    format!("\"{}\"", value.to_le_bytes().iter().map(character).collect::<String>())
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

fn list(parts: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", joined(parts, ", "))
}

/// The name that a table has for a number, or else the number.
fn named(table: &[(&str, i32)], value: u32) -> String {
    table.iter().find(|row| row.1 as u32 == value).map_or_else(|| number(value), |row| row.0.to_owned())
}
