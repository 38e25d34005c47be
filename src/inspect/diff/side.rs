//! One of the two dumps: what its lines amount to, and how they are shown.

use crate::graph::spelling::{Aside, Page};
use crate::graph::{Fingerprints, ValueId};
use crate::inspect::dump::outline::{Document, Outline, Role};
use crate::inspect::dump::phrase::{Definition, Mark, Piece};
use std::cell::Cell;
use std::fmt::{self, Write};

/// In place of a name with `@`, which means nothing outside its own dump.
const GAP: &str = "…";

/// No text has this byte, nor the one before it.
const NO_TEXT: u8 = 0xFF;

fn hash(bytes: &[u8]) -> u64 {
    twox_hash::XxHash3_128::oneshot(bytes) as u64
}

pub struct Side<'a> {
    pub document: &'a Document,
    pub values: Fingerprints,
    /// The line of each definition, and its fingerprint once that has been worked out.
    definitions: Vec<(Option<usize>, Cell<Option<u64>>)>,
}

/// A name or a value as it is shown, and what it leads to.
#[derive(Default)]
pub struct Shown {
    pub text: String,
    /// The same with the details that a dump leaves to the place of a line, or leaves out.
    pub detailed: String,
    /// Each with whether its contents can matter.
    pub references: Vec<(Definition, bool)>,
    /// What its parameters hold, each with the parameter's number, and the conditions that it has no room for.
    pub values: Vec<(Option<u8>, ValueId)>,
}

impl<'a> Side<'a> {
    pub fn new(document: &'a Document) -> Side<'a> {
        let definitions = document.definitions().into_iter().map(|line| (line, Cell::new(None))).collect();
        let side = Side { document, values: document.values.fingerprints(), definitions };
        // Now, since the other side is being made on another thread.
        (0..side.definitions.len()).for_each(|definition| _ = side.follow(Definition(definition)));
        side
    }

    pub fn outline(&self) -> &'a Outline {
        &self.document.outline
    }

    /// The lines under one, other than definitions, which count only where they are referred to.
    pub fn children(&self, line: usize) -> Vec<usize> {
        let outline = self.outline();
        outline.children(line).filter(|&child| !matches!(outline.lines[child].role, Role::Defines(_))).collect()
    }

    /// Of a line and all that is under it or that it refers to. The name of a definition is no part of it.
    ///
    /// Snapshots store these, so for lines that are read from text they are the same on every machine and for ever.
    pub fn fingerprint(&self, first: usize) -> u64 {
        let (outline, mut bytes) = (self.outline(), Vec::with_capacity(256));
        for line in first..outline.under(first).end {
            let [name, value] = outline.halves(line);
            bytes.push((outline.lines[line].depth - outline.lines[first].depth) as u8);
            if !matches!(outline.lines[line].role, Role::Defines(_)) {
                name.for_each(|piece| self.put(piece, &mut bytes));
            }
            bytes.push(NO_TEXT);
            value.for_each(|piece| self.put(piece, &mut bytes));
            bytes.push(NO_TEXT);
        }
        hash(&bytes)
    }

    /// The same for a section, without its title and the definitions that happen to stand in it.
    pub fn section_fingerprint(&self, section: usize) -> u64 {
        hash(&Vec::from_iter(self.children(section).into_iter().flat_map(|line| self.fingerprint(line).to_le_bytes())))
    }

    fn put(&self, piece: Piece, bytes: &mut Vec<u8>) {
        let (kind, number) = match piece {
            Piece::Text(text) => return bytes.extend(text.as_bytes()),
            Piece::Mark(Mark::Reworded(words)) => return bytes.extend(words.now.as_bytes()),
            Piece::Mark(Mark::Idle(_)) => (0, 0),
            Piece::Mark(Mark::Reference(to)) => (1, self.follow(to).map_or(0, |(_, fingerprint)| fingerprint)),
            Piece::Mark(Mark::Value(value)) => (2, self.values.of(value)),
            Piece::Mark(Mark::Item(_, id)) => (3, id.into()),
            Piece::Mark(Mark::Setting((parameter, first, bits))) => (4, (parameter << 16 | first << 8 | bits).into()),
        };
        bytes.extend([NO_TEXT - 1, kind].into_iter().chain(number.to_le_bytes()));
    }

    /// A definition's line and fingerprint. A stored text may refer to one that it lacks.
    pub fn follow(&self, definition: Definition) -> Option<(usize, u64)> {
        let (line, known) = &self.definitions[definition.0];
        let line = (*line)?;
        let fingerprint = known.get().unwrap_or_else(|| {
            // Only an edited text can lead back to here.
            known.set(Some(0));
            stacker::maybe_grow(64 << 10, 4 << 20, || self.fingerprint(line))
        });
        known.set(Some(fingerprint));
        Some((line, fingerprint))
    }

    pub fn show<'p>(&self, pieces: impl IntoIterator<Item = Piece<'p>>) -> Shown {
        let mut shown = Shown::default();
        let written = pieces.into_iter().try_for_each(|piece| match piece {
            Piece::Text(text) => shown.write_str(text),
            Piece::Mark(Mark::Reworded(words)) => shown.write_str(words.now),
            Piece::Mark(Mark::Item(feature, id)) => {
                write!(shown, "{}", self.document.item(feature, id))?;
                write!(shown.detailed, " (id {id})")
            }
            Piece::Mark(Mark::Setting(bits)) => shown.write_str(&self.document.settings[&bits]),
            Piece::Mark(Mark::Value(value)) => self.document.values.write(value, &mut shown),
            Piece::Mark(mark @ (Mark::Reference(to) | Mark::Idle(to))) => {
                shown.references.push((to, mark == Mark::Reference(to)));
                shown.write_str(GAP)
            }
        });
        written.expect("a string takes any text");
        shown
    }

    pub fn name(&self, line: usize) -> Shown {
        let [name, _] = self.outline().halves(line);
        self.show(name)
    }

    pub fn value(&self, line: usize) -> Shown {
        let [_, value] = self.outline().halves(line);
        self.show(value)
    }

    /// Its text; or, if it is only a reference, the first line of what it refers to.
    pub fn describe(&self, shown: &Shown) -> String {
        match shown.references[..] {
            [(to, _)] if shown.text == GAP => self.follow(to).map_or(GAP.to_owned(), |(line, _)| self.value(line).text),
            _ => shown.text.clone(),
        }
    }
}

impl Write for Shown {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text).and(self.detailed.write_str(text))
    }
}

impl Page for Shown {
    fn aside(&mut self, aside: Aside) -> fmt::Result {
        match aside {
            Aside::Holds { number, holds, .. } => self.values.push((Some(number), holds)),
            Aside::Rest(value) | Aside::OuterGuards(value) | Aside::Reached(value) => self.values.push((None, value)),
            Aside::ReadAt(_) | Aside::Repeats(_) | Aside::Bytes(_) => {}
        }
        match aside {
            Aside::Holds { .. } | Aside::Repeats(0) => Ok(()),
            Aside::ReadAt(_) | Aside::Bytes(_) => self.detailed.write_str(&aside.words(GAP)),
            _ => self.write_str(&aside.words(GAP)),
        }
    }
}
