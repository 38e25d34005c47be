//! Action 14: a tree of facts about the NewGRF and its settings.

use super::reader::Reader;
use super::{FaultKind, Field, Selector, Text};
use crate::spec::{TAGS, Tag, TagInfo};

#[derive(Clone, Debug)]
pub struct Node<'a> {
    /// How many containers it is in.
    pub depth: usize,
    pub id: Field,
    /// None if the game does not know it in this place, or with this type.
    pub tag: Option<&'static TagInfo>,
    pub content: NodeContent<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum NodeContent<'a> {
    Container,
    /// With its language.
    Text(Field, Text<'a>),
    /// With its length.
    Binary(Field, &'a [u8]),
}

/// Each of an action's outermost nodes, followed by all that it contains.
pub fn trees<'n, 'a>(nodes: &'n [Node<'a>]) -> impl Iterator<Item = &'n [Node<'a>]> {
    nodes.chunk_by(|_, next| next.depth > 0)
}

impl Node<'_> {
    /// The data, if they have a size that the game takes.
    pub fn data(&self) -> Option<&[u8]> {
        let (NodeContent::Binary(_, data), Some(tag)) = (&self.content, self.tag) else { return None };
        (tag.sizes.0..=tag.sizes.1).contains(&data.len()).then_some(data)
    }

    /// Where its data are, or else its id.
    pub fn data_range(&self) -> std::ops::Range<usize> {
        match self.content {
            NodeContent::Binary(length, data) => length.range().end..length.range().end + data.len(),
            _ => self.id.range(),
        }
    }

    /// The data as up to two numbers of up to four bytes.
    pub fn numbers(&self) -> Option<[u32; 2]> {
        let all = self.data()?.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte));
        Some([all as u32, (all >> 32) as u32])
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn nodes(&mut self) -> Vec<Node<'a>> {
        let mut open: Vec<Option<Tag>> = Vec::new();
        self.until(|reader| {
            let mut kind = reader.byte("the 00 that ends the action");
            while kind.value == 0 {
                open.pop()?;
                kind = reader.byte("the 00 that ends a container, or the action");
            }
            if !b"CTB".contains(&kind.byte()) {
                reader.fail(FaultKind::Unknown(Selector::NodeType), kind);
            }
            let (id, depth) = (reader.dword("a node's id"), open.len());
            let tag = TAGS.iter().find(|tag| {
                let is_placed = tag.parent.map(Some) == open.last().copied();
                is_placed && tag.kind == kind.byte() && tag.id.is_none_or(|name| *name == id.value.to_le_bytes())
            });
            let content = match kind.byte() {
                b'T' => NodeContent::Text(reader.byte("a language"), reader.text("a text")),
                b'B' => {
                    let length = reader.word("the length of a node's data");
                    NodeContent::Binary(length, reader.take(length.value as usize, "a node's data"))
                }
                _ => {
                    open.push(tag.map(|tag| tag.tag));
                    NodeContent::Container
                }
            };
            Some(Node { depth, id, tag, content })
        })
    }
}
