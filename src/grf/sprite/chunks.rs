//! The chunked form: a table of row offsets, then for each row its runs of visible pixels.

use super::{Channels, Shape};
use crate::grf::Container;

/// A gap of up to this many pixels stays inside its chunk: it compresses better than a header.
pub const BRIDGED: usize = 2;

/// The size of a chunk's length and of its position.
fn field_size(shape: Shape, container: Container) -> usize {
    if container == Container::Two && shape.width > 256 { 2 } else { 1 }
}

/// Replaces `out` with the chunked form. False if the container cannot express it.
pub fn encode(pixels: &[u8], shape: Shape, container: Container, out: &mut Vec<u8>) -> bool {
    let Some(opacity) = shape.channels.opacity() else { return false };
    let rows = Rows { shape, opacity, field: field_size(shape, container) };
    rows.encode(pixels, 2, out) || container == Container::Two && rows.encode(pixels, 4, out)
}

struct Rows {
    shape: Shape,
    opacity: usize,
    field: usize,
}

impl Rows {
    fn encode(&self, pixels: &[u8], offset_size: usize, out: &mut Vec<u8>) -> bool {
        out.clear();
        out.resize(offset_size * usize::from(self.shape.height), 0);
        let (mut previous, mut start) = (&[][..], 0);
        for (y, row) in pixels.chunks_exact(self.shape.row_size()).enumerate() {
            // Equal rows share their chunks.
            if row != previous {
                (previous, start) = (row, out.len() as u32);
                if !self.encode_row(row, out) || offset_size == 2 && out.len() > 0xFFFF {
                    return false;
                }
            }
            out[y * offset_size..][..offset_size].copy_from_slice(&start.to_le_bytes()[..offset_size]);
        }
        true
    }

    fn encode_row(&self, row: &[u8], out: &mut Vec<u8>) -> bool {
        let (size, width) = (self.shape.channels.pixel_size(), usize::from(self.shape.width));
        let visible = |x: usize| row[x * size + self.opacity] != 0;
        let (longest, last_start) = if self.field == 1 { (0x7F, 0xFF) } else { (0x7FFF, 0xFFFF) };
        let mut next = (0..width).find(|&x| visible(x));
        loop {
            let start = next.unwrap_or(0).min(last_start);
            // What lies past the last position that a chunk can have must all go into one.
            let limit = if start < last_start && width > start + longest { last_start } else { width };
            let limit = limit.min(start + longest).min(width);
            let mut end = start;
            while let Some(x) = next.filter(|&x| x < limit && (x - end <= BRIDGED || start == last_start)) {
                end = (x + 1..limit).find(|&x| !visible(x)).unwrap_or(limit);
                next = (end..width).find(|&x| visible(x));
            }
            if start == last_start && next.is_some() {
                return false;
            }
            let length = (end - start) | if next.is_none() { longest + 1 } else { 0 };
            if self.field == 1 {
                out.extend([length as u8, start as u8]);
            } else {
                out.extend((length as u32 | (start as u32) << 16).to_le_bytes());
            }
            out.extend_from_slice(&row[start * size..end * size]);
            if next.is_none() {
                return true;
            }
        }
    }
}

/// Replaces `pixels` with the rows that `data` describes.
pub fn decode(data: &[u8], shape: Shape, container: Container, pixels: &mut Vec<u8>) -> Result<Shape, &'static str> {
    const OUTSIDE: &str = "a row lies outside its data";
    let offset_size = if container == Container::Two && data.len() > 0xFFFF { 4 } else { 2 };
    let (field, size) = (field_size(shape, container), shape.channels.pixel_size());
    let last = 1 << (8 * field - 1);
    let number = |at: usize, size: usize| {
        let bytes = data.get(at..at + size).ok_or(OUTSIDE)?;
        Ok::<_, &str>(bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    let mut shape = shape;
    if shape.channels.opacity().is_none() {
        shape.channels |= Channels::ALPHA;
    }
    let wide = shape.channels.pixel_size();
    pixels.clear();
    pixels.resize(shape.size(), 0);
    for (y, row) in pixels.chunks_exact_mut(shape.row_size().max(1)).enumerate() {
        let mut at = number(y * offset_size, offset_size)?;
        // Rows can share chunks, so without this bound a small file could take hours.
        for count in 0.. {
            if count > 2 * usize::from(shape.width) {
                return Err("a row has more chunks than pixels");
            }
            let (length, x) = (number(at, field)?, number(at + field, field)?);
            let bytes = (length & !last) * size;
            let run = data.get(at + 2 * field..at + 2 * field + bytes).ok_or(OUTSIDE)?;
            let place =
                row.get_mut(x * wide..(x + (length & !last)) * wide).ok_or("a chunk runs past the end of its row")?;
            if wide == size {
                place.copy_from_slice(run);
            } else {
                for (to, from) in place.chunks_exact_mut(wide).zip(run.chunks_exact(size)) {
                    to[..4].copy_from_slice(&[from[0], from[1], from[2], 0xFF]);
                    to[4..].copy_from_slice(&from[3..]);
                }
            }
            at += 2 * field + bytes;
            if length & last != 0 {
                break;
            }
        }
    }
    Ok(shape)
}
