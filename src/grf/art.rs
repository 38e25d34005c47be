//! Which parts of which images a NewGRF draws. No pixel is read yet.

use super::container::info;
use crate::image::split_choice;
use crate::source::{Arena, Id, Span};

#[derive(Clone, Debug, Default)]
pub struct Art {
    /// Each path once, and only those that some cut uses.
    pub sheets: Arena<Sheet>,
    pub cuts: Arena<Cut>,
    pub dialect: Dialect,
}

/// The two languages' tools differ in how they treat pictures.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub enum Dialect {
    /// The sheets decide the palette, and are converted to it. A blank picture is cropped to its last pixel.
    #[default]
    Nml,
    /// Indices are kept, whatever the sheet's palette, unless a change is asked for. A blank keeps its first pixel.
    Nfo(Option<Remap>),
}

/// A change of palette indices.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Remap {
    pub table: &'static [u8; 256],
    /// Also change pictures that have only indices 0 to 2, which in a font are not colours.
    pub glyphs: bool,
}

impl Remap {
    /// Changes the last byte of each pixel of one picture.
    pub fn apply(self, pixels: &mut [u8], pixel_size: usize) {
        if self.glyphs || pixels.chunks_exact(pixel_size).any(|pixel| pixel[pixel_size - 1] > 2) {
            let change = |index: &mut u8| *index = self.table[usize::from(*index)];
            match pixel_size {
                1 => pixels.iter_mut().for_each(change),
                _ => pixels.iter_mut().skip(pixel_size - 1).step_by(pixel_size).for_each(change),
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Sheet {
    /// As the author wrote it, which may be with a choice of layers.
    pub path: String,
    /// Where it is first named.
    pub span: Span,
}

impl Sheet {
    /// The path without its choice of layers.
    pub fn file(&self) -> &str {
        split_choice(&self.path).0
    }

    /// What follows the `#` after the name of a layered file, if anything does.
    pub fn choice(&self) -> &str {
        split_choice(&self.path).1
    }
}

pub type SheetId = Id<Sheet>;

/// One picture of a sprite: a sprite has one for each zoom level and depth that it comes in.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    pub sheet: SheetId,
    /// `None` is the whole sheet.
    pub area: Option<Area>,
    pub x_offset: i16,
    pub y_offset: i16,
    pub zoom: Zoom,
    pub depth: Depth,
    pub mask: Option<Mask>,
    pub flags: CutFlags,
    /// The sprite's own line, which may be in a template.
    pub span: Span,
    /// The outermost use of a template that led to that line; else the same as `span`.
    pub used_at: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub x: u32,
    pub y: u32,
    pub width: u16,
    pub height: u16,
}

/// The paletted layer that gives a 32bpp picture its company colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    pub sheet: SheetId,
    pub x: u32,
    pub y: u32,
}

/// The numbers are the file's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Zoom {
    Normal = 0,
    In4x = 1,
    In2x = 2,
    Out2x = 3,
    Out4x = 4,
    Out8x = 5,
}

impl Zoom {
    /// In the order of their numbers.
    pub const ALL: [Zoom; 6] = [Zoom::Normal, Zoom::In4x, Zoom::In2x, Zoom::Out2x, Zoom::Out4x, Zoom::Out8x];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Depth {
    Paletted,
    TrueColour,
}

bitflags::bitflags! {
    /// The numbers are those of NML's sprite flags.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct CutFlags: u16 {
        const NO_CROP = 0x40;
        /// Half-transparent pixels are a mistake here.
        const NO_ALPHA = 0x100;
        /// Pure white is meant.
        const WHITE = 0x200;
        /// Animated colours are meant.
        const ANIMATED = 0x400;
        /// For languages that are written from the right. Only NFO can say this.
        const RIGHT_TO_LEFT = 0x8000;
    }
}

impl CutFlags {
    /// Those that a .grf stores, as bits of a picture's info byte.
    pub fn info_bits(self) -> u8 {
        let bit = |flag, bit| if self.contains(flag) { bit } else { 0 };
        bit(CutFlags::NO_CROP, info::NO_CROP) | bit(CutFlags::RIGHT_TO_LEFT, info::RIGHT_TO_LEFT)
    }
}
