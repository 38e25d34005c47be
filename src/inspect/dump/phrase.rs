//! The name or the value of a line: words, and marks for what cannot be told by words alone.

use crate::graph::Value;
use crate::graph::spelling::{Name, Number};
use crate::spec::Feature;
use std::fmt::{self, Write};

/// A switch, a group, a sprite set or town names, which one line defines and others refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Definition(pub usize);

/// Where a setting is stored: its parameter, its first bit and how many it has.
pub type Bits = (u32, u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Reference(Definition),
    /// A reference to something whose contents cannot matter here.
    Idle(Definition),
    /// A value or a condition of loading.
    Value(Value),
    /// An item's id, which is shown as its identifier if the source has one.
    Item(Feature, u16),
    /// A setting, which is shown by its name.
    Setting(Bits),
    Reworded(&'static Rewording),
}

/// Words that snapshots of format 1 have in another form.
#[derive(Debug, PartialEq, Eq)]
pub struct Rewording {
    pub now: &'static str,
    pub in_format_1: &'static str,
}

#[derive(Debug, Default)]
pub struct Phrase {
    text: String,
    /// Each with the offset in the text at which it stands.
    marks: Vec<(usize, Mark)>,
}

/// A place in a phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    text: usize,
    marks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'p> {
    Text(&'p str),
    Mark(Mark),
}

impl Phrase {
    pub fn of(words: impl Words) -> Phrase {
        let mut phrase = Phrase::default();
        phrase.add(words);
        phrase
    }

    #[inline]
    pub fn add(&mut self, words: impl Words) {
        words.add_to(self)
    }

    pub fn replace_values(&mut self, mut with: impl FnMut(Value) -> Value) {
        for (_, mark) in &mut self.marks {
            if let Mark::Value(value) = mark {
                *value = with(*value);
            }
        }
    }

    pub fn end(&self) -> Place {
        Place { text: self.text.len(), marks: self.marks.len() }
    }

    pub fn truncate(&mut self, end: Place) {
        self.text.truncate(end.text);
        self.marks.truncate(end.marks);
    }

    /// What lies between two places. No text is empty, and none follows another.
    pub fn pieces(&self, start: Place, end: Place) -> impl Iterator<Item = Piece<'_>> + Clone {
        let (mut at, mut marks) = (start.text, &self.marks[start.marks..end.marks]);
        std::iter::from_fn(move || {
            let next = marks.first().map_or(end.text, |mark| mark.0);
            if at < next {
                return Some(Piece::Text(&self.text[std::mem::replace(&mut at, next)..next]));
            }
            Some(Piece::Mark(marks.split_off_first()?.1))
        })
    }
}

/// Whatever can go into a phrase. A tuple is its parts in a row.
pub trait Words {
    fn add_to(self, phrase: &mut Phrase);
}

impl Words for &str {
    #[inline]
    fn add_to(self, phrase: &mut Phrase) {
        phrase.text.push_str(self)
    }
}

impl Words for String {
    fn add_to(self, phrase: &mut Phrase) {
        phrase.add(self.as_str())
    }
}

impl Words for Mark {
    fn add_to(self, phrase: &mut Phrase) {
        phrase.marks.push((phrase.text.len(), self))
    }
}

impl Words for Piece<'_> {
    fn add_to(self, phrase: &mut Phrase) {
        match self {
            Piece::Text(text) => phrase.add(text),
            Piece::Mark(mark) => phrase.add(mark),
        }
    }
}

impl Words for &Phrase {
    fn add_to(self, phrase: &mut Phrase) {
        self.pieces(Place::default(), self.end()).for_each(|piece| phrase.add(piece))
    }
}

impl Words for Phrase {
    fn add_to(self, phrase: &mut Phrase) {
        phrase.add(&self)
    }
}

impl<W: Words> Words for Option<W> {
    fn add_to(self, phrase: &mut Phrase) {
        self.into_iter().for_each(|words| phrase.add(words))
    }
}

macro_rules! displayed {
    ($($type:ty),*) => {$(
        impl Words for $type {
            fn add_to(self, phrase: &mut Phrase) {
                write!(phrase.text, "{self}").expect("a string takes any text")
            }
        }
    )*};
}

displayed!(u32, usize, i8, Number, Name, Hexadecimal, fmt::Arguments<'_>);

macro_rules! rows {
    () => {};
    ($first:ident $($other:ident)*) => {
        impl<$first: Words, $($other: Words),*> Words for ($first, $($other),*) {
            #[allow(non_snake_case)]
            fn add_to(self, phrase: &mut Phrase) {
                let ($first, $($other),*) = self;
                phrase.add($first);
                $(phrase.add($other);)*
            }
        }
        rows!($($other)*);
    };
}

rows!(A B C D E F G H);

/// With at least two digits.
#[derive(Clone, Copy)]
pub struct Hexadecimal(pub u32);

impl fmt::Display for Hexadecimal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "0x{:02X}", self.0)
    }
}

/// Words that a function adds.
pub struct With<F: FnOnce(&mut Phrase)>(pub F);

impl<F: FnOnce(&mut Phrase)> Words for With<F> {
    fn add_to(self, phrase: &mut Phrase) {
        self.0(phrase)
    }
}

pub fn joined(parts: impl IntoIterator<Item: Words>, separator: &str) -> impl Words {
    With(move |phrase| {
        for (index, part) in parts.into_iter().enumerate() {
            phrase.add((if index == 0 { "" } else { separator }, part));
        }
    })
}

pub fn list(parts: impl IntoIterator<Item: Words>) -> impl Words {
    ("[", joined(parts, ", "), "]")
}
