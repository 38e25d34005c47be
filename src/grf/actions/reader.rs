//! Reads numbers and text from a pseudo-sprite. After its first fault it gives zeros, and lists end.

use super::{Mappings, Patch};
use crate::spec::Feature;
use std::ops::Range;

/// A number, and where in its pseudo-sprite it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub value: u32,
    pub at: u32,
    pub size: u8,
    /// An Action 6 writes to it, so the value is only a placeholder.
    pub patched: bool,
}

impl Field {
    pub fn range(self) -> Range<usize> {
        self.at as usize..self.at as usize + usize::from(self.size)
    }

    pub fn known(self) -> Option<u32> {
        (!self.patched).then_some(self.value)
    }

    pub fn byte(self) -> u8 {
        self.value as u8
    }

    #[inline]
    pub fn feature(self) -> Option<Feature> {
        self.mapped().map_or_else(|| Feature::from_number(self.byte()), |index| Feature::ALL.get(index).copied())
    }

    /// For a byte that the file has mapped in the patchpack: the index of what it stands for. That is kept above the
    /// byte itself, which stays as it is written.
    #[inline]
    pub fn mapped(self) -> Option<usize> {
        (self.value as usize >> 8).checked_sub(1)
    }

    pub fn mapped_to(self, index: usize) -> Field {
        Field { value: u32::from(self.byte()) | (index as u32 + 1) << 8, ..self }
    }

    /// A byte without its highest bit, and that bit.
    pub(super) fn split_flag(self) -> (Field, bool) {
        (Field { value: self.value & 0x7F, ..self }, self.value & 0x80 != 0)
    }
}

/// A string without its closing zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Text<'a> {
    pub bytes: &'a [u8],
    pub at: u32,
    /// Otherwise it runs to the end of the sprite.
    pub terminated: bool,
    pub patched: bool,
}

impl Text<'_> {
    pub fn range(self) -> Range<usize> {
        self.at as usize..self.at as usize + self.bytes.len()
    }
}

/// Why the rest of a sprite cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// The number at fault, or the one that is missing.
    pub field: Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The sprite ends before this.
    Missing(&'static str),
    UnknownProperty(Feature),
    /// The game knows no such action, feature or type, and goes on with the next sprite.
    Unknown(Selector),
}

/// A number that says how the rest of an action is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    Action,
    Feature,
    GroupType,
    Shift,
    ValueSize,
    NodeType,
}

impl std::fmt::Display for Selector {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self {
            Selector::Action => "action",
            Selector::Feature => "feature",
            Selector::GroupType => "type of Action 2",
            Selector::Shift => "shift byte",
            Selector::ValueSize => "size of value",
            Selector::NodeType => "type of node",
        })
    }
}

pub(super) struct Reader<'a, 'p> {
    bytes: &'a [u8],
    pub at: usize,
    /// For each byte, whether an Action 6 writes to it. Empty if none does.
    patched: &'p [bool],
    pub mappings: &'p Mappings,
    pub fault: Option<Fault>,
    /// An Action 6 writes to a number that decides how the rest is read.
    pub uncertain: bool,
}

pub(super) fn patched_bytes(patches: &[Patch], length: usize) -> Vec<bool> {
    let mut patched = vec![false; if patches.is_empty() { 0 } else { length }];
    for range in patches.iter().map(Patch::range) {
        patched[range.start.min(length)..range.end.min(length)].fill(true);
    }
    patched
}

impl<'a, 'p> Reader<'a, 'p> {
    #[inline]
    pub fn new(bytes: &'a [u8], patched: &'p [bool], mappings: &'p Mappings) -> Self {
        Reader { bytes, at: 0, patched, mappings, fault: None, uncertain: false }
    }

    #[inline]
    pub fn is_sound(&self) -> bool {
        self.fault.is_none()
    }

    /// How many bytes can still be read.
    #[inline]
    pub fn left(&self) -> usize {
        if self.is_sound() { self.bytes.len() - self.at } else { 0 }
    }

    pub fn peek(&self) -> Option<u8> {
        self.bytes.get(self.at).copied()
    }

    #[cold]
    pub fn fail(&mut self, kind: FaultKind, field: Field) {
        self.fault.get_or_insert(Fault { kind, field });
    }

    #[inline]
    pub fn take(&mut self, count: usize, what: &'static str) -> &'a [u8] {
        if count > self.left() {
            self.fail(FaultKind::Missing(what), Field { at: self.at as u32, size: 1, ..Field::default() });
            return &[];
        }
        self.at += count;
        &self.bytes[self.at - count..self.at]
    }

    pub fn rest(&mut self) -> &'a [u8] {
        self.take(self.left(), "")
    }

    /// Of 1, 2 or 4 bytes.
    #[inline]
    pub fn number(&mut self, size: u8, what: &'static str) -> Field {
        let at = self.at;
        let value = match *self.take(size.into(), what) {
            [byte] => byte.into(),
            [low, high] => u16::from_le_bytes([low, high]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
            _ => 0,
        };
        Field { value, at: at as u32, size, patched: self.is_patched_since(at) }
    }

    #[inline]
    fn is_patched_since(&self, start: usize) -> bool {
        self.patched.get(start..self.at).is_some_and(|bytes| bytes.contains(&true))
    }

    #[inline]
    pub fn byte(&mut self, what: &'static str) -> Field {
        self.number(1, what)
    }

    #[inline]
    pub fn word(&mut self, what: &'static str) -> Field {
        self.number(2, what)
    }

    #[inline]
    pub fn dword(&mut self, what: &'static str) -> Field {
        self.number(4, what)
    }

    /// A byte, or FF and a word.
    #[inline]
    pub fn extended(&mut self, what: &'static str) -> Field {
        let first = self.byte(what);
        if first.value == 0xFF { self.word(what) } else { first }
    }

    /// Notes that the reading of what follows depends on a number.
    #[inline]
    pub fn decides(&mut self, field: Field) -> Field {
        self.uncertain |= field.patched;
        field
    }

    /// A byte that decides what follows: a count or a type.
    #[inline]
    pub fn shape(&mut self, what: &'static str) -> Field {
        let field = self.byte(what);
        self.decides(field)
    }

    pub fn text(&mut self, what: &'static str) -> Text<'a> {
        let (at, zero) = (self.at, memchr::memchr(0, &self.bytes[self.at..][..self.left()]));
        let bytes = self.take(zero.map_or(self.left().max(1), |length| length + 1), what);
        let bytes = &bytes[..zero.unwrap_or(bytes.len())];
        Text { bytes, at: at as u32, terminated: zero.is_some(), patched: self.is_patched_since(at) }
    }

    pub fn optional_text(&mut self) -> Option<Text<'a>> {
        (self.left() > 0).then(|| self.text(""))
    }

    /// The elements that are whole, up to `count` of them.
    #[inline]
    pub fn list<T>(&mut self, count: u32, mut element: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut elements = Vec::with_capacity(self.left().min(count as usize));
        elements.extend((0..count).map_while(|_| Some(element(self)).filter(|_| self.is_sound())));
        elements
    }

    /// The elements that are whole, up to the first `None`.
    #[inline]
    pub fn until<T>(&mut self, element: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        self.about(0, element)
    }

    /// The same, with room from the start for as many as are expected.
    #[inline]
    pub fn about<T>(&mut self, expected: usize, mut element: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        let mut elements = Vec::with_capacity(expected);
        elements.extend(std::iter::from_fn(|| element(self).filter(|_| self.is_sound())));
        elements
    }

    /// A byte that counts, and so many elements.
    pub fn counted<T>(&mut self, what: &'static str, element: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let count = self.shape(what);
        self.list(count.value, element)
    }
}
