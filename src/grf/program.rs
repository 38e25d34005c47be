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
    /// What in an NML source the bytes at an offset come from, sorted. Only `grfc run` and its like ask for these.
    pub marks: Vec<(u32, Span)>,
    /// The name of the sprite set that starts at a record, sorted.
    pub set_names: Vec<(usize, Span)>,
}

impl Program {
    /// An Action 2 that is a block of the source has that block's name as the mark of its id.
    pub const NAME_OFFSET: usize = 2;

    pub fn mark(&self, record: usize, at: usize) -> Option<Span> {
        let &Record::Pseudo(bytes) = self.records.get(record)? else { return None };
        let offset = bytes.range().nth(at)? as u32;
        let found = self.marks.binary_search_by_key(&offset, |mark| mark.0).ok()?;
        Some(self.marks[found].1)
    }

    /// The statement that an action comes from.
    pub fn origin(&self, record: usize) -> Option<Span> {
        self.mark(record, 0)
    }

    /// The name of the block that a record is, or of the sprite set that it starts.
    pub fn name(&self, record: usize) -> Option<Span> {
        let set = self.set_names.binary_search_by_key(&record, |name| name.0);
        set.ok().map(|found| self.set_names[found].1).or_else(|| self.mark(record, Self::NAME_OFFSET))
    }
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
