//! The lines of a dump, flat and in order, before they are printed or compared.

use super::phrase::{Bits, Definition, Mark, Phrase, Piece, Place, Words};
use crate::graph::{Guards, Moment, Value, Values};
use crate::spec::Feature;
use rustc_hash::FxHashMap;
use std::fmt;
use std::ops::Range;

/// Lines, with what their marks stand for.
#[derive(Debug, Default)]
pub struct Document {
    pub outline: Outline,
    pub names: Names,
    pub values: Values,
    pub identifiers: FxHashMap<(Feature, u16), String>,
    pub settings: FxHashMap<Bits, String>,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub lines: Vec<Line>,
    /// The names and values of all lines in a row.
    words: Phrase,
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// 0 for a section. A line belongs to the last one before it that is less deep.
    pub depth: usize,
    pub role: Role,
    /// A parameter in it means what it holds at this moment, unless the text says otherwise.
    pub moment: Moment,
    name: Place,
    value: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Its value is what players call the subject of its section.
    Name,
    Defines(Definition),
    /// A section that counts only as far as others refer to it.
    Appendix,
}

impl Document {
    pub fn item(&self, feature: Feature, id: u16) -> impl fmt::Display {
        fmt::from_fn(move |out| match self.identifiers.get(&(feature, id)) {
            Some(identifier) => out.write_str(identifier),
            None => write!(out, "{}", crate::graph::spelling::Number(id.into())),
        })
    }

    /// The line of each definition.
    pub fn definitions(&self) -> Vec<Option<usize>> {
        let mut lines = vec![None; self.names.all.len()];
        for (index, line) in self.outline.lines.iter().enumerate() {
            if let Role::Defines(definition) = line.role {
                lines[definition.0] = Some(index);
            }
        }
        lines
    }
}

impl Outline {
    pub fn line(&mut self, depth: usize, name: impl Words, value: impl Words) -> &mut Line {
        let start = self.words.end();
        self.words.add(name);
        self.lines.push(Line { depth, role: Role::Plain, moment: Moment::END, name: start, value: self.words.end() });
        self.words.add(value);
        self.lines.last_mut().expect("it has just been added")
    }

    pub fn define(&mut self, definition: Definition, value: impl Words) {
        self.line(1, Mark::Reference(definition), value).role = Role::Defines(definition);
    }

    pub fn replace_values(&mut self, with: impl FnMut(Value) -> Value) {
        self.words.replace_values(with);
    }

    /// Goes on with the value of the last line.
    pub fn add(&mut self, words: impl Words) {
        self.words.add(words);
    }

    /// Adds to the last line the conditions under which it counts.
    pub fn add_guards(&mut self, guards: Guards, values: &Values) {
        let Some((guards, line)) = guards.zip(self.lines.last()) else { return };
        let gap = (line.value != self.words.end()).then_some(" ");
        self.add((gap, "if ", Mark::Value(values[guards])));
    }

    /// Adds a section, unless nothing is written into it.
    pub fn section(&mut self, name: impl Words, role: Role, write: impl FnOnce(&mut Outline)) {
        let first = self.lines.len();
        self.line(0, name, "").role = role;
        write(self);
        if self.lines.len() == first + 1 {
            self.truncate(first);
        }
    }

    pub fn append(&mut self, other: &Outline) {
        for (index, &Line { depth, role, moment, .. }) in other.lines.iter().enumerate() {
            let [name, value] = other.halves(index).map(|half| super::phrase::joined(half, ""));
            let line = self.line(depth, name, value);
            (line.role, line.moment) = (role, moment);
        }
    }

    fn truncate(&mut self, length: usize) {
        self.words.truncate(self.lines[length].name);
        self.lines.truncate(length);
    }

    /// Drops the lines after `earlier` if they only say the same again. Tells whether it did.
    pub fn drop_repeat(&mut self, earlier: Range<usize>, values: &Values) -> bool {
        let later = earlier.end..self.lines.len();
        let is_repeat = !later.is_empty()
            && later.len() == earlier.len()
            && earlier.zip(later.clone()).all(|(first, second)| {
                let essence = |piece| match piece {
                    Piece::Mark(Mark::Value(value)) => Err::<Piece, Value<u32>>(values.identify(value)),
                    other => Ok(other),
                };
                let mut halves = self.halves(first).into_iter().zip(self.halves(second));
                self.lines[first].depth == self.lines[second].depth
                    && halves.all(|(first, second)| first.map(essence).eq(second.map(essence)))
            });
        if is_repeat {
            self.truncate(later.start);
        }
        is_repeat
    }

    /// A line's name and its value.
    pub fn halves(&self, line: usize) -> [impl Iterator<Item = Piece<'_>> + Clone; 2] {
        let (Line { name, value, .. }, next) = (self.lines[line], self.lines.get(line + 1));
        [self.words.pieces(name, value), self.words.pieces(value, next.map_or(self.words.end(), |next| next.name))]
    }

    /// All the lines under one.
    pub fn under(&self, line: usize) -> Range<usize> {
        let deeper = self.lines[line + 1..].iter().take_while(|other| other.depth > self.lines[line].depth);
        line + 1..line + 1 + deeper.count()
    }

    pub fn children(&self, line: usize) -> impl Iterator<Item = usize> {
        self.under(line).filter(move |&other| self.lines[other].depth == self.lines[line].depth + 1)
    }

    pub fn sections(&self) -> impl Iterator<Item = usize> {
        (0..self.lines.len()).filter(|&line| self.lines[line].depth == 0)
    }
}

/// What definitions are called: as in the source, or else after their owner and counted from 1.
#[derive(Debug, Default)]
pub struct Names {
    owners: Vec<String>,
    /// The index of each one's owner, and its number if it has one.
    all: Vec<(usize, Option<usize>)>,
    /// The owner of those that are being added, and how many it has.
    current: usize,
    count: usize,
    /// How many definitions each name of the source has.
    uses: FxHashMap<String, usize>,
}

impl Names {
    /// The following definitions are this one's.
    pub fn start(&mut self, owner: String) {
        (self.current, self.count) = (self.owners.len(), 0);
        self.owners.push(owner);
    }

    pub fn add(&mut self) -> Definition {
        self.count += 1;
        self.all.push((self.current, Some(self.count)));
        Definition(self.all.len() - 1)
    }

    /// One that has a name of its own. Those that repeat a name are counted from 2.
    pub fn add_named(&mut self, name: &str) -> Definition {
        let uses = *self.uses.entry(name.to_owned()).and_modify(|uses| *uses += 1).or_insert(1);
        self.owners.push(name.to_owned());
        self.all.push((self.owners.len() - 1, (uses > 1).then_some(uses)));
        Definition(self.all.len() - 1)
    }

    pub fn name(&self, definition: Definition) -> impl fmt::Display {
        let (owner, number) = self.all[definition.0];
        fmt::from_fn(move |out| match number {
            Some(number) => write!(out, "@{}.{number}", self.owners[owner]),
            None => write!(out, "@{}", self.owners[owner]),
        })
    }
}
