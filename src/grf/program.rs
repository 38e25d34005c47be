//! A NewGRF's records in order, before its pictures are read and packed.

use super::Cut;
use crate::source::{Arena, Id, List, Span};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub records: Vec<Record>,
    /// The contents of pseudo-sprites and recolour tables, in no particular order.
    pub bytes: Arena<u8>,
    pub sounds: Arena<Sound>,
    /// Action 14's `PALS` value, which is known only when the sheets have been read.
    pub palette_byte: Option<Id<u8>>,
    /// Names for the reader of an NFO listing, sorted by the index of the record that each stands before.
    pub captions: Vec<(usize, String)>,
    /// Where each record was written. Empty if the front end does not say.
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub enum Record {
    /// An action, or other bytes that are written as they are.
    Pseudo(List<u8>),
    /// The pictures of one sprite, from the [`Art`](super::Art) that goes with this program.
    Sprite(List<Cut>),
    /// 256 colours of the DOS palette, to be converted if the file turns out to use the Windows one.
    Recolour(List<u8>, Span),
    Sound(Id<Sound>),
}

/// A file that is included unchanged.
#[derive(Clone, Debug)]
pub struct Sound {
    /// As the author wrote it.
    pub path: String,
    pub span: Span,
}
