//! Takes one picture out of its sheet: bounds, cropping, the mask, and pixels that are seldom meant.

use super::report::Problem;
use super::{Picture, area_of};
use crate::grf::sprite::{Channels, MAX_BYTES, MAX_SIDE, Shape};
use crate::grf::{Area, Cut, CutFlags, Dialect, Remap};
use crate::image::{Image, ImageError, Layout, Palette, Reader, WINDOWS_TO_DOS};
use std::ops::Range;
use std::sync::Arc;

pub enum Rows<'a> {
    Whole(Arc<Image>),
    Streamed(Reader<'a>),
}

impl Rows<'_> {
    pub fn reach(&mut self, rows: Range<u32>) -> Result<(), ImageError> {
        match self {
            Rows::Whole(_) => Ok(()),
            Rows::Streamed(reader) => reader.reach(rows),
        }
    }

    pub fn finish(self) -> Result<(), ImageError> {
        match self {
            Rows::Whole(_) => Ok(()),
            Rows::Streamed(reader) => reader.finish().map(drop),
        }
    }
}

/// The sheets of a job.
pub struct Source<'a> {
    pub sheet: Rows<'a>,
    pub mask: Option<Arc<Image>>,
    /// The palette that the indices of a cut end up in.
    pub palette: Option<Palette>,
    /// Whether they start in the other one.
    pub to_dos: bool,
    /// Whether they were found from the colours of a layered file, so that some may be [foreign](Palette::foreign).
    pub is_matched: bool,
}

impl Source<'_> {
    /// Appends the pixels of a cut whose rows are at hand. Invisible ones are all zero, which packs best.
    pub fn cut(
        &self,
        cut: &Cut,
        crop: bool,
        dialect: Dialect,
        pixels: &mut Vec<u8>,
    ) -> Result<(Picture, Shape), Problem> {
        let (sheet, first_row) = match &self.sheet {
            Rows::Whole(image) => (&**image, 0),
            Rows::Streamed(reader) => reader.band(),
        };
        let whole = area_of(cut, sheet.width, sheet.height);
        let mask = cut.mask.zip(self.mask.as_deref());
        if whole.width == 0 || whole.height == 0 {
            return Err(Problem::Empty);
        } else if !holds(sheet, whole) {
            return Err(Problem::Outside(cut.sheet, whole));
        } else if let Some((mask, image)) = mask
            && let area = (Area { x: mask.x, y: mask.y, ..whole })
            && !holds(image, area)
        {
            return Err(Problem::Outside(mask.sheet, area));
        }

        let whole = Area { y: whole.y - first_row, ..whole };
        let visible = if crop { visible_part(sheet, whole) } else { Some(whole) };
        let (x, y) = match dialect {
            Dialect::Nml => (whole.x + u32::from(whole.width) - 1, whole.y + u32::from(whole.height) - 1),
            Dialect::Nfo(_) => (whole.x, whole.y),
        };
        let area = visible.unwrap_or(Area { x, y, width: 1, height: 1 });
        let (left, top) = (area.x - whole.x, area.y - whole.y);
        let channels = match sheet.layout {
            Layout::Indexed => Channels::INDEX,
            Layout::Rgb => Channels::RGB,
            Layout::Rgba => Channels::RGB | Channels::ALPHA,
        };
        let channels = if mask.is_some() { channels | Channels::INDEX } else { channels };
        let shape = Shape { width: area.width, height: area.height, channels };
        if u32::from(whole.width.max(whole.height)) > MAX_SIDE || shape.size() > MAX_BYTES {
            return Err(Problem::TooLarge);
        }

        let start = pixels.len();
        let mask = mask.map(|(mask, image)| rows(image, Area { x: mask.x + left, y: mask.y + top, ..area }));
        let colours = rows(sheet, area);
        match (sheet.layout, mask) {
            (Layout::Indexed, _) | (Layout::Rgb, None) => colours.for_each(|row| pixels.extend_from_slice(row)),
            (Layout::Rgba, None) => {
                colours.for_each(|row| pixels.extend_from_slice(row));
                for pixel in pixels[start..].as_chunks_mut::<4>().0 {
                    let value = u32::from_le_bytes(*pixel);
                    *pixel = if value >> 24 == 0 { 0 } else { value }.to_le_bytes();
                }
            }
            (Layout::Rgb, Some(mask)) => interleave(colours.zip(mask), pixels, |[r, g, b], index| [r, g, b, index]),
            (Layout::Rgba, Some(mask)) => {
                interleave(
                    colours.zip(mask),
                    pixels,
                    |[r, g, b, alpha], index| {
                        if alpha == 0 { [0; 5] } else { [r, g, b, alpha, index] }
                    },
                )
            }
        }
        let remap = match dialect {
            Dialect::Nfo(remap) => remap,
            Dialect::Nml => self.to_dos.then_some(Remap { table: &WINDOWS_TO_DOS, glyphs: true }),
        };
        if let Some(remap) = remap.filter(|_| channels.contains(Channels::INDEX)) {
            remap.apply(&mut pixels[start..], channels.pixel_size());
        }
        Ok((Picture { packed: None, left: left as u16, top: top as u16, blank: visible.is_none() }, shape))
    }
}

fn holds(image: &Image, area: Area) -> bool {
    area.x.saturating_add(area.width.into()) <= image.width && area.y.saturating_add(area.height.into()) <= image.height
}

fn rows(image: &Image, area: Area) -> impl Iterator<Item = &[u8]> {
    let (size, stride) = (image.layout.pixel_size(), image.stride());
    let (start, length) = (area.y as usize * stride + area.x as usize * size, usize::from(area.width) * size);
    (0..usize::from(area.height)).map(move |y| &image.pixels[start + y * stride..][..length])
}

fn interleave<'a, const FROM: usize, const TO: usize>(
    rows: impl Iterator<Item = (&'a [u8], &'a [u8])>,
    pixels: &mut Vec<u8>,
    join: impl Fn([u8; FROM], u8) -> [u8; TO],
) {
    for (colours, indices) in rows {
        let start = pixels.len();
        pixels.resize(start + indices.len() * TO, 0);
        let joined = colours.as_chunks().0.iter().zip(indices).map(|(&colour, &index)| join(colour, index));
        pixels[start..].as_chunks_mut().0.iter_mut().zip(joined).for_each(|(pixel, joined)| *pixel = joined);
    }
}

/// The smallest area around everything visible. It looks at eight bytes at a time.
fn visible_part(image: &Image, area: Area) -> Option<Area> {
    let opacity: u64 = match image.layout {
        Layout::Indexed => !0,
        Layout::Rgba => 0xFF00_0000_FF00_0000,
        Layout::Rgb => return Some(area),
    };
    let (size, stride) = (image.layout.pixel_size(), image.stride());
    let (start, length) = (area.y as usize * stride + area.x as usize * size, usize::from(area.width) * size);
    let last = (length - 1) / 8;
    let last_opacity = opacity & !0 >> (8 * (8 * (last + 1) - length));
    let word = |y: usize, column: usize| {
        let rest = &image.pixels[start + y * stride + 8 * column..];
        let word = match rest.first_chunk() {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word & if column == last { last_opacity } else { opacity }
    };
    let row_shows = |&y: &usize| (0..last + 1).any(|column| word(y, column) != 0);
    let top = (0..usize::from(area.height)).find(row_shows)?;
    let bottom = (top..usize::from(area.height)).rfind(row_shows)? + 1;
    let shown = |column| {
        let bits = (top..bottom).fold(0, |bits, y| bits | word(y, column));
        (bits != 0).then_some((column, bits))
    };
    let first @ (column, bits) = (0..last + 1).find_map(shown)?;
    let left = (8 * column + bits.trailing_zeros() as usize / 8) / size;
    let (column, bits) = (column + 1..last + 1).rev().find_map(shown).unwrap_or(first);
    let right = (8 * column + bits.ilog2() as usize / 8) / size + 1;
    let (width, height) = ((right - left) as u16, (bottom - top) as u16);
    Some(Area { x: area.x + left as u32, y: area.y + top as u32, width, height })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OddKind {
    White,
    Animated,
    SemiTransparent,
    /// The mask is 0 in a picture without alpha. It is no fault, but nmlc takes such pixels for transparent.
    Unmasked,
    /// The colour is not in the palette that a sheet in full colour was matched to.
    Foreign,
}

/// The pixels of one kind in a picture. The place is the first one's, from the corner of the uncropped cut.
#[derive(Clone, Copy, Debug)]
pub struct Oddity {
    pub kind: OddKind,
    pub count: usize,
    pub x: u32,
    pub y: u32,
}

/// Those that the cut's flags do not allow.
pub fn oddities(
    pixels: &[u8],
    shape: Shape,
    picture: Picture,
    flags: CutFlags,
    palette: Option<Palette>,
    is_matched: bool,
) -> Vec<Oddity> {
    let mut found = Vec::new();
    let (size, width) = (shape.channels.pixel_size(), usize::from(shape.width));
    let mut look = |kind, channel: usize, values: std::ops::RangeInclusive<u8>| {
        let (low, span) = (*values.start(), values.end() - values.start());
        let is_odd = move |value: &u8| value.wrapping_sub(low) <= span;
        let values = || pixels[channel..].iter().step_by(size);
        // Counting in bytes, a block at a time, lets the compiler use vectors.
        let in_block = |block: &[u8]| usize::from(block.iter().map(|value| u8::from(is_odd(value))).sum::<u8>());
        let count =
            if size == 1 { pixels.chunks(224).map(in_block).sum() } else { values().copied().filter(is_odd).count() };
        if count > 0
            && let Some(first) = values().position(is_odd)
        {
            let (x, y) =
                ((first % width) as u32 + u32::from(picture.left), (first / width) as u32 + u32::from(picture.top));
            found.push(Oddity { kind, count, x, y });
        }
    };
    if shape.channels.contains(Channels::INDEX) {
        let animated = palette.unwrap_or(Palette::Dos).animated();
        // One quick pass rules out nearly every picture.
        let highest = match size {
            1 => pixels.iter().fold(0, |highest, &index| index.max(highest)),
            _ => pixels.chunks_exact(size).fold(0, |highest, pixel| pixel[size - 1].max(highest)),
        };
        if let Some(foreign) = palette.filter(|_| is_matched).map(Palette::foreign) {
            look(OddKind::Foreign, size - 1, foreign..=foreign);
        }
        if highest == Palette::WHITE && !flags.contains(CutFlags::WHITE) {
            look(OddKind::White, size - 1, Palette::WHITE..=Palette::WHITE);
        }
        if highest >= *animated.start() && !flags.contains(CutFlags::ANIMATED) {
            look(OddKind::Animated, size - 1, animated);
        }
    }
    if shape.channels == Channels::RGB | Channels::INDEX {
        look(OddKind::Unmasked, size - 1, 0..=0);
    }
    if shape.channels.contains(Channels::ALPHA) && flags.contains(CutFlags::NO_ALPHA) {
        look(OddKind::SemiTransparent, 3, 1..=254);
    }
    found
}
