//! The comments that `grfc lang update` keeps in a translation. They are a stored format, whose version 1 is:
//!
//! ```text
//! # grfc lang format 1
//! # before STR_A :The default text that the translation was made from, while that is outdated
//! # source STR_A :The default text at the last update
//! # todo STR_B :A line for a translator to finish
//! ```
//!
//! Each names its string, so that it can be moved or sorted. Blanks at the end of a text do not count.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub const FORMAT_MARK: &str = "# grfc lang format ";
pub const FORMAT: u32 = 1;

pub const BEFORE: &str = "# before ";
pub const SOURCE: &str = "# source ";
pub const TODO: &str = "# todo ";

/// A translation, as lines and what they say of each string.
#[derive(Default)]
pub struct Notes<'a> {
    /// With their ends.
    pub lines: Vec<&'a str>,
    pub strings: IndexMap<&'a str, Known<'a>, FxBuildHasher>,
    pub has_format_line: bool,
    /// How many lines there are through the last `##` line above the strings.
    pub head: usize,
}

/// The lines about one string.
#[derive(Clone, Copy, Default)]
pub struct Known<'a> {
    /// The line that translates it.
    pub entry: Option<usize>,
    pub before: Option<Note<'a>>,
    pub source: Option<Note<'a>>,
    pub todo: Option<Note<'a>>,
    /// The last line of all, those of its cases included.
    pub last: usize,
}

#[derive(Clone, Copy)]
pub struct Note<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl<'a> Known<'a> {
    /// The default text that the translator last saw, if that is known.
    pub fn translated_from(&self) -> Option<&'a str> {
        self.before.or(self.source).map(|note| note.text)
    }
}

impl<'a> Notes<'a> {
    /// Fails for a format that this release does not know.
    pub fn read(text: &'a str) -> Result<Notes<'a>, String> {
        let mut notes = Notes::default();
        let mut start = 0;
        for (at, end) in text.match_indices(['\n', '\r']) {
            if end == "\n" || !text[at + 1..].starts_with('\n') {
                notes.lines.push(&text[std::mem::replace(&mut start, at + 1)..=at]);
            }
        }
        notes.lines.extend((start < text.len()).then(|| &text[start..]));
        for index in 0..notes.lines.len() {
            notes.add(index)?;
        }
        Ok(notes)
    }

    fn add(&mut self, index: usize) -> Result<(), String> {
        let line = self.lines[index].trim_start_matches('\u{FEFF}').trim_end();
        if let Some(format) = line.strip_prefix(FORMAT_MARK) {
            self.has_format_line = true;
            if format.parse() != Ok(FORMAT) {
                return Err(format!(
                    "has notes in format {format}, but this grfc knows only format {FORMAT}; upgrade grfc"
                ));
            }
        } else if line.starts_with("##") && !line.starts_with("###") && self.strings.is_empty() {
            self.head = index + 1;
        }
        let mark = [BEFORE, SOURCE, TODO].into_iter().find(|mark| line.starts_with(mark)).unwrap_or_default();
        let Some((head, text)) = line[mark.len()..].split_once(':') else { return Ok(()) };
        let (name, is_case) = head.split_once('.').map_or((head.trim(), false), |(name, _)| (name.trim(), true));
        if !crate::lang::reader::is_name(name) {
            return Ok(());
        }
        let (known, note) = (self.strings.entry(name).or_default(), Note { line: index, text });
        known.last = index;
        match mark {
            _ if is_case => {}
            BEFORE => _ = known.before.get_or_insert(note),
            SOURCE => _ = known.source.get_or_insert(note),
            TODO => _ = known.todo.get_or_insert(note),
            _ => _ = known.entry.get_or_insert(index),
        }
        Ok(())
    }
}
