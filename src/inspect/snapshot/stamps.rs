//! The hashes after a section's title, by which a snapshot outlives its wording.

use super::text::{document, name_and_value};
use crate::inspect::diff::section_fingerprints;
use crate::inspect::dump::{Style, Subject};
use rustc_hash::FxHashMap;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    /// 48 bits for the section in numbers, with all that it leads to.
    meaning: u64,
    /// 16 bits for the lines as they were stored, which tell that nobody has edited them.
    words: u16,
}

impl Stamp {
    pub fn new(meaning: u64, body: &str) -> Stamp {
        let lines: String = body.lines().filter(|line| !line.trim().is_empty()).flat_map(|line| [line, "\n"]).collect();
        Stamp { meaning: meaning >> 16, words: twox_hash::XxHash3_128::oneshot(lines.as_bytes()) as u16 }
    }

    pub fn means(self, meaning: u64) -> bool {
        self.meaning == meaning >> 16
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:012x}-{:04x}", self.meaning, self.words)
    }
}

/// By the titles of the sections that count.
pub fn meanings(subject: &Subject) -> FxHashMap<String, u64> {
    // Each form is large, so it is freed as soon as the next has been made.
    let entries = subject.dump(Style::Numbers).in_full();
    let document = document(&entries);
    rayon::join(|| section_fingerprints(&document), || drop(entries)).0
}

/// The text of one section.
pub struct Section<'t> {
    pub title: &'t str,
    /// Its whole first line.
    pub head: &'t str,
    pub body: &'t str,
}

impl Section<'_> {
    pub fn stamp(&self) -> Option<Stamp> {
        let (meaning, words) = self.head.rsplit_once(" #")?.1.trim_end().split_once('-')?;
        Some(Stamp { meaning: u64::from_str_radix(meaning, 16).ok()?, words: u16::from_str_radix(words, 16).ok()? })
    }
}

pub fn sections(text: &str) -> Vec<Section<'_>> {
    let (mut sections, mut at, mut start) = (Vec::<Section>::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        at += line.len();
        if !line.starts_with([' ', '\r', '\n']) {
            let head = line.trim_end_matches(['\r', '\n']);
            sections.push(Section { title: name_and_value(head).0, head, body: "" });
            start = at;
        } else if let Some(section) = sections.last_mut() {
            section.body = &text[start..at];
        }
    }
    sections
}
