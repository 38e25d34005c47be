//! From the lines of a dump to text.

use super::outline::Document;
use super::phrase::{Mark, Piece};
use crate::graph::spelling::{Aside, Page};
use crate::graph::{Moment, ValueId};
use indexmap::IndexSet;
use serde::Serialize;
use std::fmt::{self, Write};
use std::ops::Range;

/// The last section, which defines the values that others refer to.
pub const VALUES: &str = "values";

/// A printed line, with the lines that are indented under it.
///
/// A name that starts with `@` defines something to which other lines refer by that name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Entry {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub value: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Entry>,
}

impl Entry {
    /// Adds a line under the last entry at each level, as far down as there are any.
    pub(in crate::inspect) fn add(mut siblings: &mut Vec<Entry>, depth: usize, name: &str, value: &str) {
        for _ in 0..depth {
            let Some(last) = siblings.len().checked_sub(1) else { break };
            siblings = &mut siblings[last].children;
        }
        siblings.push(Entry { name: name.to_owned(), value: value.to_owned(), children: Vec::new() });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wording {
    /// It says which value a parameter has, wherever the place of its line does not.
    Exact,
    /// The same, and how many bytes are written or compared.
    Full,
    /// For a part of a dump, which can refer to no section `values`.
    Short,
    /// As snapshots of format 1 have it.
    Format1,
}

struct Printer<'d> {
    document: &'d Document,
    wording: Wording,
    text: String,
    moment: Moment,
    /// The values that have been referred to.
    values: IndexSet<ValueId>,
}

impl Document {
    /// Gives the depth, the name and the value of each of these lines, and then of those for the values that they need.
    fn print(
        &self,
        lines: Range<usize>,
        wording: Wording,
        mut each: impl FnMut(usize, &str, &str) -> fmt::Result,
    ) -> fmt::Result {
        let (text, values) = Default::default();
        let mut printer = Printer { document: self, wording, text, moment: Moment::END, values };
        for index in lines {
            let (line, [mut name, mut value]) = (self.outline.lines[index], self.outline.halves(index));
            printer.start(line.moment);
            name.try_for_each(|piece| printer.piece(piece))?;
            let middle = printer.text.len();
            value.try_for_each(|piece| printer.piece(piece))?;
            each(line.depth, &printer.text[..middle], &printer.text[middle..])?;
        }
        if !printer.values.is_empty() {
            each(0, VALUES, "")?;
        }
        let mut next = 0;
        while let Some(&value) = printer.values.get_index(next) {
            printer.start(Moment::END);
            self.values.write(self.values[value], &mut printer)?;
            each(1, &printer.name(value), &printer.text)?;
            next += 1;
        }
        Ok(())
    }

    /// The first of the lines must be among the least deep.
    pub fn entries(&self, lines: Range<usize>, wording: Wording) -> Vec<Entry> {
        let (mut entries, top) = (Vec::new(), self.outline.lines[lines.clone()].first().map_or(0, |line| line.depth));
        let printed = self.print(lines, wording, |depth, name, value| {
            Entry::add(&mut entries, depth - top, name, value);
            Ok(())
        });
        printed.expect("a string takes any text");
        entries
    }

    pub fn sections(&self, wording: Wording) -> Vec<Entry> {
        self.entries(0..self.outline.lines.len(), wording)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mut gap, mut line) = ("", String::new());
        self.print(0..self.outline.lines.len(), Wording::Exact, |depth, name, value| {
            line.clear();
            match depth {
                0 => line.push_str(std::mem::replace(&mut gap, "\n")),
                _ => line.extend(std::iter::repeat_n("  ", depth)),
            }
            line.extend([name, if value.is_empty() { "" } else { ": " }, value, "\n"]);
            out.write_str(&line)
        })
    }
}

impl Printer<'_> {
    fn start(&mut self, moment: Moment) {
        self.text.clear();
        self.moment = moment;
    }

    fn piece(&mut self, piece: Piece) -> fmt::Result {
        let Document { names, values, .. } = self.document;
        match piece {
            Piece::Text(text) => self.write_str(text),
            Piece::Mark(Mark::Reference(to) | Mark::Idle(to)) => write!(self.text, "{}", names.name(to)),
            Piece::Mark(Mark::Item(feature, id)) => write!(self.text, "{}", self.document.item(feature, id)),
            Piece::Mark(Mark::Setting(bits)) => self.text.write_str(&self.document.settings[&bits]),
            Piece::Mark(Mark::Value(value)) => values.write(value, self),
            Piece::Mark(Mark::Reworded(words)) if self.wording == Wording::Format1 => self.write_str(words.in_format_1),
            Piece::Mark(Mark::Reworded(words)) => self.write_str(words.now),
        }
    }

    fn name(&mut self, value: ValueId) -> String {
        format!("@value.{}", self.values.insert_full(value).0 + 1)
    }
}

impl Write for Printer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text.write_str(text)
    }
}

impl Page for Printer<'_> {
    fn aside(&mut self, aside: Aside) -> fmt::Result {
        let values = &self.document.values;
        let name = match aside {
            Aside::Rest(_) if self.wording == Wording::Short => "…".to_owned(),
            _ if !matches!(self.wording, Wording::Exact | Wording::Full) => return Ok(()),
            Aside::Bytes(_) if self.wording == Wording::Full => String::new(),
            Aside::Holds { number, since, .. } if since == values.last_change(number, self.moment) => return Ok(()),
            Aside::ReadAt(at) if at == self.moment.min(values.now()) => return Ok(()),
            Aside::Repeats(0) | Aside::Bytes(_) => return Ok(()),
            Aside::ReadAt(_) | Aside::Repeats(_) => String::new(),
            Aside::Holds { holds: value, .. }
            | Aside::Rest(value)
            | Aside::OuterGuards(value)
            | Aside::Reached(value) => self.name(value),
        };
        self.write_str(&aside.words(&name))
    }
}
