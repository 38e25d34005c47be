//! What `grfc test` stores: a line that names the format, and a dump. Nothing else reads a dump's text.

use super::diff::Diff;
use super::dump::outline::{Document, Role};
use super::dump::phrase::{Definition, Mark, Phrase};
use super::dump::print::{VALUES, Wording};
use super::dump::{Dump, Entry, UNUSED};
use rustc_hash::FxHashMap;

const MARK: &str = "grfc snapshot ";

/// Whenever the dump of an unchanged .grf changes, this needs a new name, and the earlier one a wording.
const FORMAT: &str = "1.1";

/// Stored text may be indented more deeply than any dump, and is then read as if it were not.
const MAX_DEPTH: usize = 16;

pub fn write(dump: &Dump) -> String {
    format!("{MARK}{FORMAT}\n\n{dump}")
}

pub fn is_snapshot(text: &str) -> bool {
    text.starts_with(MARK)
}

pub struct Snapshot<'t> {
    wording: Wording,
    dump: &'t str,
}

/// A snapshot, or what is wrong with it.
pub fn read(text: &str) -> Result<Snapshot<'_>, String> {
    let (first, dump) = text.split_once('\n').unwrap_or((text, ""));
    match first.strip_prefix(MARK).map(str::trim) {
        Some(FORMAT) => Ok(Snapshot { wording: Wording::Exact, dump }),
        Some("1") => Ok(Snapshot { wording: Wording::Format1, dump }),
        Some(format) => Err(format!("it has format {format}, and this grfc compares formats 1 and {FORMAT}")),
        None => Err(format!("it does not start with `{MARK}{FORMAT}`")),
    }
}

impl Snapshot<'_> {
    /// The changes to all that its format records.
    pub fn compare(&self, now: &Dump) -> Diff {
        let fresh = || {
            let mut sections = now.document.sections(self.wording);
            if self.wording == Wording::Format1 {
                // It has a property once where its wording cannot tell two values apart.
                for item in &now.items {
                    let entries = &mut sections[item.section].children;
                    let graphics = entries.split_off(item.properties);
                    entries.dedup();
                    entries.extend(graphics);
                }
            }
            document(&sections)
        };
        let (before, after) = rayon::join(|| document(&parse(self.dump)), fresh);
        Diff::of_documents(&before, &after)
    }
}

impl Diff {
    /// For the texts of two dumps.
    pub fn of_texts(before: &str, after: &str) -> Diff {
        Diff::of_documents(&document(&parse(before)), &document(&parse(after)))
    }
}

/// The sections of a dump's text. Any text is taken.
pub fn parse(text: &str) -> Vec<Entry> {
    let mut sections = Vec::new();
    for line in text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.trim().is_empty()) {
        let content = line.trim_start_matches(' ');
        let colon = unquoted(content).find(|&at| content.as_bytes()[at..].starts_with(b": "));
        let (name, value) = colon.map_or((content, ""), |at| (&content[..at], &content[at + 2..]));
        Entry::add(&mut sections, ((line.len() - content.len()) / 2).min(MAX_DEPTH), name, value);
    }
    sections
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
fn document(sections: &[Entry]) -> Document {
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
            (0, UNUSED | VALUES) => Role::Appendix,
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
