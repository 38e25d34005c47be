//! What all sections are written from, and what they have shown so far.

use super::outline::{Line, Outline};
use super::phrase::{Mark, Phrase, Words};
use super::properties::Spellings;
use super::strings::{self, Strings};
use crate::graph::spelling::{Number, label};
use crate::graph::{self, Graph, Items, Node, Values};
use crate::grf::actions::{Field, Value};
use crate::grf::read::Grf;
use crate::spec::Table;
use rustc_hash::FxHashSet;
use std::cell::RefCell;

pub struct Facts<'a> {
    pub grf: &'a Grf<'a>,
    /// A line for each of the file's pictures.
    pub pictures: &'a [String],
    pub graph: &'a Graph<'a>,
    pub items: Items<'a>,
    pub strings: Strings<'a>,
    pub spellings: Spellings,
    /// The records and indices of the fills that stand in some line.
    pub shown_fills: RefCell<FxHashSet<(usize, usize)>>,
}

/// An action whose numbers are being written.
#[derive(Clone, Copy)]
pub struct Placed<'f> {
    pub facts: &'f Facts<'f>,
    pub node: &'f Node<'f>,
}

/// A number in words, or what an Action 6 makes of it.
pub enum Spelled<W> {
    Plain(W),
    Filled(graph::Value),
}

impl<W: Words> Words for Spelled<W> {
    fn add_to(self, phrase: &mut Phrase) {
        match self {
            Spelled::Plain(words) => phrase.add(words),
            Spelled::Filled(value) => phrase.add(Mark::Value(value)),
        }
    }
}

impl Spelled<String> {
    /// For the title of a section, which has no marks.
    pub fn text(self, values: &Values) -> String {
        match self {
            Spelled::Plain(text) => text,
            Spelled::Filled(value) => values.text(value),
        }
    }
}

impl<'a> Facts<'a> {
    pub fn new(grf: &'a Grf<'a>, graph: &'a Graph<'a>, pictures: &'a [String]) -> Facts<'a> {
        let (items, (spellings, shown_fills)) = (Items::new(graph), Default::default());
        Facts { grf, pictures, graph, strings: Strings::new(&items, &graph.values), items, spellings, shown_fills }
    }

    pub fn at<'f>(&'f self, node: &'f Node<'f>) -> Placed<'f> {
        Placed { facts: self, node }
    }

    pub fn all(&self) -> impl Iterator<Item = Placed<'_>> {
        self.graph.nodes.iter().map(|node| self.at(node))
    }

    /// The label that the file's table has at an index, or else the index.
    pub fn label(&self, table: Table, index: u32) -> String {
        match self.items.labels.get(&(table, index)) {
            Some(Value::Label(characters)) => label(characters.value),
            Some(Value::Text(text)) => strings::quoted_utf8(text.bytes),
            _ => Number(index).to_string(),
        }
    }
}

impl Placed<'_> {
    pub fn number(self, field: Field) -> Spelled<Number> {
        self.spelled(field, Number)
    }

    pub fn spelled<W>(self, field: Field, spell: impl FnOnce(u32) -> W) -> Spelled<W> {
        let Some((value, fill)) = self.node.filled(field) else { return Spelled::Plain(spell(field.value)) };
        self.facts.shown_fills.borrow_mut().insert((self.node.record, fill));
        Spelled::Filled(value)
    }

    /// Adds a line, with the conditions under which it counts.
    pub fn line(self, out: &mut Outline, depth: usize, name: impl Words, value: impl Words) -> &mut Line {
        out.line(depth, name, value);
        out.add_guards(self.node.guards, &self.facts.graph.values);
        out.lines.last_mut().expect("it has just been added")
    }
}
