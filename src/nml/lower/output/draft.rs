//! An action while it is written.

use super::link::{Blank, GroupId, Link, Register};
use super::operand::{Content, Operand};
use crate::grf::actions::encode;
use crate::source::Span;

/// Has an Action 6 put a parameter's value into the next action.
#[derive(Clone, Copy)]
pub struct Patch {
    pub parameter: u8,
    pub size: u8,
    pub offset: usize,
    pub span: Span,
}

#[derive(Default)]
pub struct Draft {
    pub bytes: Vec<u8>,
    pub patches: Vec<Patch>,
    /// Where the action as a whole is written, if that is not what is being lowered when it ends.
    pub origin: Option<Span>,
    /// What in the source the bytes from each offset on come from.
    pub places: Vec<(usize, Span)>,
    // The rest is for the actions that need linking.
    /// Where each way out is written.
    pub marks: Vec<(usize, Span)>,
    /// Whether anybody will read `marks`.
    pub is_marked: bool,
    pub blanks: Vec<(usize, Blank)>,
    pub links: Vec<Link>,
    /// The registers that it must be given, in the order of giving.
    pub owned: Vec<Register>,
    /// The parameters of procedures and layouts that it reads.
    pub read: Vec<Register>,
    /// Each register that must survive an uncounted call, with the procedure.
    pub exposed: Vec<(Register, GroupId)>,
    /// Whether it is the first terms of the switch that calls it, and shares that one's registers.
    pub is_prelude: bool,
    pub reads_last_result: bool,
}

impl Draft {
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes.push(byte);
        self
    }

    pub fn word(&mut self, word: u16) -> &mut Self {
        self.all(&word.to_le_bytes())
    }

    pub fn dword(&mut self, dword: u32) -> &mut Self {
        self.all(&dword.to_le_bytes())
    }

    /// An extended byte, in its long form.
    pub fn extended(&mut self, word: u16) -> &mut Self {
        self.byte(0xFF).word(word)
    }

    /// An extended byte, in the shorter form that holds it.
    pub fn short_extended(&mut self, word: u16) -> &mut Self {
        if word < 0xFF { self.byte(word as u8) } else { self.extended(word) }
    }

    /// A number's low bytes.
    pub fn number(&mut self, number: i32, size: u8) -> &mut Self {
        self.all(&number.to_le_bytes()[..size.into()])
    }

    pub fn text(&mut self, text: &[u8]) -> &mut Self {
        self.all(text).byte(0)
    }

    pub fn all(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    /// Says that the bytes which are written from now on come from this part of the source.
    pub fn place(&mut self, span: Span) -> &mut Self {
        let at = self.bytes.len();
        match self.places.last_mut() {
            Some(last) if last.1 == span => {}
            Some(last) if last.0 == at => last.1 = span,
            None if span == Span::NONE => {}
            _ => self.places.push((at, span)),
        }
        self
    }

    /// Appends bytes that have their own places.
    pub fn append(&mut self, part: &Draft) -> &mut Self {
        let start = self.bytes.len();
        self.places.extend(part.places.iter().map(|&(at, span)| (start + at, span)));
        self.all(&part.bytes)
    }

    /// Has the bytes that are written next replaced by a parameter's.
    pub fn patch(&mut self, parameter: u8, size: u8) -> &mut Self {
        let span = self.places.last().map_or(Span::NONE, |place| place.1);
        self.patches.push(Patch { parameter, size, offset: self.bytes.len(), span });
        self
    }

    /// Says where the way out that is written next stands in the source, unless that is known already.
    pub fn mark(&mut self, span: Span) -> &mut Self {
        let at = self.bytes.len();
        if self.is_marked && span != Span::NONE && self.marks.last().is_none_or(|last| last.0 != at) {
            self.marks.push((at, span));
        }
        self
    }
}

impl encode::Output for Draft {
    type Number = Operand;

    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }

    #[inline(always)]
    fn put(&mut self, Operand { content, span }: Operand, size: u8) {
        if span != Span::NONE {
            self.place(span);
        }
        let number = match content {
            Content::Number(number) => number,
            Content::Patched { parameter, size, placeholder } => {
                self.patch(parameter, size);
                placeholder.into()
            }
            Content::Blank(blank) => {
                self.blanks.push((self.bytes.len(), blank));
                0
            }
        };
        // Copying all four bytes and dropping some is quicker than a copy of varying length.
        let end = self.bytes.len() + usize::from(size);
        self.dword(number).bytes.truncate(end);
    }

    fn way_out(&mut self, target: Operand) {
        self.mark(target.span).put(target, 2);
    }
}
