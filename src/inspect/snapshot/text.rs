//! Reads a dump's text back. Only snapshots do that.

use crate::inspect::diff::Diff;
use crate::inspect::dump::outline::{Document, Role};
use crate::inspect::dump::phrase::{Definition, Mark, Phrase};
use crate::inspect::dump::print::VALUES;
use crate::inspect::dump::{Entry, UNUSED};
use rustc_hash::FxHashMap;

/// Stored text may be indented more deeply than any dump, and is then read as if it were not.
const MAX_DEPTH: usize = 16;

impl Diff {
    /// For the texts of two dumps.
    pub fn of_texts(before: &str, after: &str) -> Diff {
        Diff::of_documents(&document(&parse(before)), &document(&parse(after)), &|_| true)
    }
}

/// The sections of a dump's text. Any text is taken.
pub fn parse(text: &str) -> Vec<Entry> {
    let mut sections = Vec::new();
    for line in text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.trim().is_empty()) {
        let content = line.trim_start_matches(' ');
        let (name, value) = name_and_value(content);
        Entry::add(&mut sections, ((line.len() - content.len()) / 2).min(MAX_DEPTH), name, value);
    }
    sections
}

pub fn name_and_value(line: &str) -> (&str, &str) {
    let colon = unquoted(line).find(|&at| line.as_bytes()[at..].starts_with(b": "));
    colon.map_or((line, ""), |at| (&line[..at], &line[at + 2..]))
}

/// Whether a section counts only as far as others refer to it.
pub fn is_appendix(title: &str) -> bool {
    [UNUSED, VALUES].contains(&title)
}

/// The offsets of the bytes that are outside quotes.
fn unquoted(text: &str) -> impl Iterator<Item = usize> {
    let (mut quoted, mut escaped) = (false, false);
    (0..text.len()).filter(move |&at| {
        let (byte, is_escaped) = (text.as_bytes()[at], escaped);
        escaped = quoted && !is_escaped && byte == b'\\';
        quoted ^= byte == b'"' && !is_escaped;
        !quoted
    })
}

/// Entries as lines again, whose names with `@` are references.
pub fn document(sections: &[Entry]) -> Document {
    let mut reader = Reader::default();
    sections.iter().for_each(|section| reader.entry(section, 0));
    reader.document
}

#[derive(Default)]
struct Reader<'e> {
    document: Document,
    definitions: FxHashMap<&'e str, Definition>,
}

impl<'e> Reader<'e> {
    fn entry(&mut self, entry: &'e Entry, depth: usize) {
        let role = match (depth, entry.name.as_str()) {
            (0, title) if is_appendix(title) => Role::Appendix,
            (1, "name" | "type_name") => Role::Name,
            (1, name) => name.strip_prefix('@').map_or(Role::Plain, |name| Role::Defines(self.definition(name))),
            _ => Role::Plain,
        };
        let (name, value) = (self.phrase(&entry.name), self.phrase(&entry.value));
        self.document.outline.line(depth, name, value).role = role;
        entry.children.iter().for_each(|child| self.entry(child, depth + 1));
    }

    fn definition(&mut self, name: &'e str) -> Definition {
        *self.definitions.entry(name).or_insert_with(|| self.document.names.add_named(name))
    }

    fn phrase(&mut self, mut text: &'e str) -> Phrase {
        let mut phrase = Phrase::default();
        while let Some(at) = unquoted(text).find(|&at| text.as_bytes()[at] == b'@') {
            let (before, rest) = (&text[..at], &text[at + 1..]);
            let end = rest.find(|next: char| !next.is_ascii_alphanumeric() && !"_.".contains(next));
            let name;
            (name, text) = rest.split_at(end.unwrap_or(rest.len()));
            phrase.add((before, Mark::Reference(self.definition(name))));
        }
        phrase.add(text);
        phrase
    }
}
