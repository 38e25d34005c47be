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
    /// The ids that are given for container 2, sorted. Each is for the first picture or sound from its record on.
    pub sprite_ids: Vec<(usize, u32)>,
    /// Where each record was written. Empty if the front end does not say.
    pub spans: Vec<Span>,
    /// What in an NML source the bytes come from, sorted by their offset in `bytes`. Each holds until the next, and
    /// [`Span::NONE`] leads back to the action's own place. Of several at one offset, the last counts.
    pub places: Vec<(u32, Span)>,
    /// Where each way out of an Action 2 or 3 is written, sorted likewise. Only `grfc run` and its like ask for these.
    pub marks: Vec<(u32, Span)>,
    /// The name of the block that a record is, or of the sprite set that it starts, sorted by record.
    pub names: Vec<(u32, Span)>,
}

impl Program {
    /// The narrowest part of an NML source that a byte of a record comes from, or else the record's [origin](Self::origin).
    pub fn span_at(&self, record: usize, at: usize) -> Option<Span> {
        self.place(record, at).filter(|&(from, _)| from > 0).map(|(_, span)| span).or_else(|| self.origin(record))
    }

    /// The statement or the block that a record comes from. A sprite has the name of its set, or the place of its action.
    pub fn origin(&self, record: usize) -> Option<Span> {
        for (index, content) in self.records.get(..=record)?.iter().enumerate().rev() {
            match *content {
                Record::Recolour(_, span) if index == record => return Some(span),
                Record::Sound(sound) => return Some(self.sounds[sound].span),
                _ if let Some(name) = self.name(index) => return Some(name),
                // An empty sprite is a single byte.
                Record::Pseudo(bytes) if bytes.len() > 1 => return Some(self.place(index, 0)?.1),
                _ => {}
            }
        }
        None
    }

    /// The name of the block that a record is, or of the sprite set that it starts.
    pub fn name(&self, record: usize) -> Option<Span> {
        exactly(&self.names, record)
    }

    /// The range, the choice or the entry that the way out at this offset stands for.
    pub fn mark(&self, record: usize, at: usize) -> Option<Span> {
        let &Record::Pseudo(bytes) = self.records.get(record)? else { return None };
        exactly(&self.marks, bytes.range().nth(at)?)
    }

    /// With the offset in the record from which it holds.
    fn place(&self, record: usize, at: usize) -> Option<(usize, Span)> {
        let &Record::Pseudo(bytes) = self.records.get(record)? else { return None };
        let offset = bytes.range().nth(at)?;
        let &(start, span) = self.places[..self.places.partition_point(|place| place.0 as usize <= offset)].last()?;
        Some(((start as usize).checked_sub(bytes.range().start)?, span)).filter(|_| span != Span::NONE)
    }
}

fn exactly(sorted: &[(u32, Span)], key: usize) -> Option<Span> {
    Some(sorted[sorted.binary_search_by_key(&key, |entry| entry.0 as usize).ok()?].1)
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
