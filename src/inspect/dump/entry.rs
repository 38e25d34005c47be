//! A line of a dump, with the lines that are indented under it; and its text, both ways.

use serde::Serialize;
use std::fmt;

/// Stored text may be indented more deeply than any dump, and is then read as if it were not.
const MAX_DEPTH: usize = 16;

/// A name that starts with `@` defines a switch, group or sprite set, to which values refer by that name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub value: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Entry>,
}

impl Entry {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Entry {
        Entry { name: name.into(), value: value.into(), children: Vec::new() }
    }

    pub fn with(mut self, children: impl IntoIterator<Item = Entry>) -> Entry {
        self.children.extend(children);
        self
    }

    pub fn is_definition(&self) -> bool {
        self.name.starts_with('@')
    }

    pub(super) fn write(&self, depth: usize, out: &mut fmt::Formatter) -> fmt::Result {
        (0..depth).try_for_each(|_| out.write_str("  "))?;
        let colon = if self.value.is_empty() { "" } else { ": " };
        [&self.name, colon, &self.value, "\n"].into_iter().try_for_each(|part| out.write_str(part))?;
        self.children.iter().try_for_each(|child| child.write(depth + 1, out))
    }
}

/// The sections of a dump's text. Any text is taken.
pub fn parse(text: &str) -> Vec<Entry> {
    let mut sections: Vec<Entry> = Vec::new();
    for line in text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.trim().is_empty()) {
        let content = line.trim_start_matches(' ');
        let mut siblings = &mut sections;
        for _ in 0..((line.len() - content.len()) / 2).min(MAX_DEPTH) {
            let Some(last) = siblings.len().checked_sub(1) else { break };
            siblings = &mut siblings[last].children;
        }
        let colon = unquoted(content).find(|&at| content.as_bytes()[at..].starts_with(b": "));
        siblings
            .push(colon.map_or_else(|| Entry::new(content, ""), |at| Entry::new(&content[..at], &content[at + 2..])));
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part<'a> {
    Text(&'a str),
    /// With its `@`.
    Reference(&'a str),
}

/// A value, cut at its references.
pub fn parts(value: &str) -> impl Iterator<Item = Part<'_>> {
    let mut rest = value;
    std::iter::from_fn(move || {
        let is_reference = Some(rest).filter(|rest| !rest.is_empty())?.starts_with('@');
        let end = match is_reference {
            true => rest[1..].find(|next: char| !next.is_ascii_alphanumeric() && !"_.".contains(next)).map(|at| at + 1),
            false => unquoted(rest).find(|&at| rest.as_bytes()[at] == b'@'),
        };
        let part;
        (part, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(if is_reference { Part::Reference(part) } else { Part::Text(part) })
    })
}
