//! What all sections are written from, and what they have shown so far.

use super::outline::{Line, Outline};
use super::phrase::{Mark, Phrase, Words};
use super::strings::Strings;
use super::values::Spellings;
use super::vocabulary::Vocabulary;
use super::{Style, Subject};
use crate::graph::spelling::Number;
use crate::graph::{self, Graph, Items, Node, Scratch, Values};
use crate::grf::actions::Field;
use crate::grf::read::Grf;
use crate::inspect::run::File;
use rustc_hash::FxHashSet;
use std::cell::RefCell;

pub struct Facts<'a> {
    pub grf: &'a Grf<'a>,
    /// A line for each of the file's pictures.
    pub pictures: &'a [String],
    pub graph: &'a Graph<'a>,
    pub source: Option<&'a File<'a>>,
    pub style: Style,
    pub scratch: Scratch,
    pub vocabulary: Vocabulary,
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
#[derive(Clone, Copy, PartialEq)]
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
    pub fn new(subject: &'a Subject<'a>, graph: &'a Graph<'a>, style: Style) -> Facts<'a> {
        let items = Items::new(graph);
        Facts {
            grf: subject.grf,
            pictures: &subject.pictures,
            graph,
            source: subject.source.filter(|_| style == Style::Words),
            style,
            scratch: if style.is_old() { Scratch::default() } else { Scratch::of(graph) },
            vocabulary: Vocabulary::new(&items, &graph.values, style),
            strings: Strings::new(&items, &graph.values),
            items,
            spellings: Default::default(),
            shown_fills: Default::default(),
        }
    }

    pub fn at<'f>(&'f self, node: &'f Node<'f>) -> Placed<'f> {
        Placed { facts: self, node }
    }

    pub fn all(&self) -> impl Iterator<Item = Placed<'_>> {
        self.graph.nodes.iter().map(|node| self.at(node))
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

    /// Goes on with the line of an action that also counts in the game's first pass, which ignores Action 7.
    pub fn add_first_pass(self, out: &mut Outline) {
        out.add(self.facts.graph.values.has_late_guard(self.node.guards).then_some(", or while initialising"));
    }

    /// Adds a line, with the conditions under which it counts.
    pub fn line(self, out: &mut Outline, depth: usize, name: impl Words, value: impl Words) -> &mut Line {
        out.line(depth, name, value);
        out.add_guards(self.node.guards, &self.facts.graph.values);
        out.lines.last_mut().expect("it has just been added")
    }
}
