//! The sizes and the offsets of a sprite's pictures, in a source or in a .grf.

use crate::grf::read::{Content, Grf};
use crate::grf::{Art, Program, Record, Zoom};
use crate::source::Span;

#[derive(Clone, Copy)]
pub enum Frames<'a> {
    Unknown,
    Cut(&'a Program, &'a Art),
    /// These may have been cropped.
    Stored(&'a Grf<'a>),
}

/// One picture's rectangle, in its own pixels.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub zoom: Zoom,
    pub size: [i32; 2],
    pub offset: [i32; 2],
    /// Where a source has it.
    pub span: Option<Span>,
}

impl Frames<'_> {
    /// Empty unless the record is a sprite with several pictures.
    pub(super) fn alternatives(self, record: usize) -> Vec<Frame> {
        let frame = |zoom, size: [u16; 2], offset: [i16; 2], span| Frame {
            zoom,
            size: size.map(i32::from),
            offset: offset.map(i32::from),
            span,
        };
        match self {
            Frames::Cut(program, art) => match program.records[record] {
                Record::Sprite(cuts) if cuts.len() > 1 => (art.cuts[cuts].iter())
                    .filter_map(|cut| {
                        let size = cut.area.map(|area| [area.width, area.height])?;
                        Some(frame(cut.zoom, size, [cut.x_offset, cut.y_offset], Some(cut.span)))
                    })
                    .collect(),
                _ => Vec::new(),
            },
            Frames::Stored(grf) => match grf.records[record].content {
                Content::Sprite(pictures) if pictures.len() > 1 => (grf.pictures[pictures].iter())
                    .map(|it| {
                        frame(
                            it.zoom,
                            [it.packed.shape.width, it.packed.shape.height],
                            [it.x_offset, it.y_offset],
                            None,
                        )
                    })
                    .collect(),
                _ => Vec::new(),
            },
            Frames::Unknown => Vec::new(),
        }
    }
}
