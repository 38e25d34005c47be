//! What an `nfo { ... }` block holds.

use super::{BlockId, Sprite, Value};
use crate::grf::Sound;
use crate::grf::actions::{Action, decode};
use crate::source::{Id, Span};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub enum NfoRecord {
    Action(NfoAction),
    Sprite(Id<Sprite>),
    Sound(Sound),
}

/// A pseudo-sprite, with zeros in the places of its links.
#[derive(Clone, Debug)]
pub struct NfoAction {
    pub bytes: Vec<u8>,
    pub links: Vec<NfoLink>,
    pub span: Span,
}

/// An expression in braces, and the bytes that it is to fill.
#[derive(Clone, Copy, Debug)]
pub struct NfoLink {
    pub at: usize,
    pub size: u8,
    pub value: NfoValue,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum NfoValue {
    /// The id of the Action 2 itself, which NML knows as this block.
    Own(BlockId),
    Block(BlockId),
    Value(Value),
}

/// The numbers that `nfo` blocks spell out, and that the compiler must therefore not hand out itself.
#[derive(Clone, Debug, Default)]
pub struct NfoNumbers {
    pub group_ids: BTreeSet<u8>,
    /// Each with the place of its Action 10.
    pub labels: BTreeMap<u8, Span>,
    /// The game takes the count of a skip for a label if there is one of that number.
    pub skips: BTreeSet<u8>,
}

impl NfoNumbers {
    pub fn note(&mut self, bytes: &[u8], links: &[NfoLink], span: Span) {
        match *bytes {
            [0x02, _, id, ..] if !links.iter().any(|link| matches!(link.value, NfoValue::Own(_))) => {
                self.group_ids.insert(id);
            }
            [0x10, label, ..] => _ = self.labels.insert(label, span),
            [0x07 | 0x09, ..] if let Action::Skip(skip) = decode(bytes, 0, &[]).action => {
                self.skips.insert(skip.target.byte());
            }
            _ => {}
        }
    }

    pub fn takes_label(&self, label: u8) -> bool {
        self.labels.contains_key(&label) || self.skips.contains(&label)
    }
}
