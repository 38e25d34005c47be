//! A sprite's pixels at one zoom level, which the game makes from another level if the sprite lacks that one.

use super::canvas::Point;
use crate::grf::sprite::{Channels, MAX_BYTES, Shape};
use crate::grf::{Depth, Zoom};
use crate::image::Colour;

impl Zoom {
    /// A pixel of this level is 2 to this power points wide.
    pub fn halvings(self) -> u32 {
        [2, 0, 1, 3, 4, 5][self as usize]
    }

    /// The pixel for a point. The game rounds up.
    pub(super) fn pixel(self, point: i32) -> i32 {
        -(-point >> self.halvings())
    }
}

#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub colour: Colour,
    pub alpha: u8,
    /// In the DOS palette. Unless it is 0 it gives the colour, and `colour` only the brightness.
    pub index: u8,
}

impl Pixel {
    pub fn indexed(index: u8) -> Pixel {
        Pixel { colour: [0; 3], alpha: if index == 0 { 0 } else { 255 }, index }
    }

    /// From its bytes in a picture.
    pub fn read(bytes: &[u8], channels: Channels) -> Pixel {
        let index = if channels.contains(Channels::INDEX) { bytes[bytes.len() - 1] } else { 0 };
        let colour = bytes.first_chunk().filter(|_| channels.contains(Channels::RGB)).copied().unwrap_or_default();
        match channels {
            Channels::INDEX => Pixel::indexed(index),
            _ => Pixel { colour, alpha: channels.opacity().map_or(255, |at| bytes[at]), index },
        }
    }
}

/// Where one of a sprite's pictures lies, in pixels of its own zoom level.
#[derive(Clone, Copy)]
pub struct Frame {
    pub zoom: Zoom,
    pub offset: [i32; 2],
    pub size: [i32; 2],
}

impl Frame {
    pub fn new(zoom: Zoom, offset: [i32; 2], shape: Shape) -> Frame {
        Frame { zoom, offset, size: [shape.width.into(), shape.height.into()] }
    }
}

#[derive(Clone)]
pub struct Bitmap {
    /// From the sprite's anchor to the top left corner of all its pictures.
    pub corner: Point,
    /// How many pixels further the first of `pixels` lies.
    pub margin: [i32; 2],
    pub size: [i32; 2],
    pub pixels: Vec<Pixel>,
    /// The first and the last corner of the rectangle around its visible pixels.
    pub seen: Option<[[i32; 2]; 2]>,
    /// Of the picture that it was made from.
    pub source: (Zoom, Depth),
}

/// Which of a sprite's pictures a zoom level is made from: the nearest that is as fine, or else the finest.
pub fn source_for(frames: &[Frame], zoom: Zoom) -> Option<usize> {
    let distance =
        |frame: &Frame| (frame.zoom.halvings() > zoom.halvings(), frame.zoom.halvings().abs_diff(zoom.halvings()));
    (0..frames.len()).min_by_key(|&index| distance(&frames[index]))
}

/// The first and the last corner of the least rectangle around some places.
pub fn around(places: impl Iterator<Item = [i32; 2]>) -> Option<[[i32; 2]; 2]> {
    places
        .map(|place| [place; 2])
        .reduce(|[first, last], [[x, y], _]| [[first[0].min(x), first[1].min(y)], [last[0].max(x), last[1].max(y)]])
}

impl Bitmap {
    /// `pixels` are those of `source`, which is one of the `frames`. `None` if it would be too large.
    pub fn new(frames: &[Frame], source: Frame, pixels: Vec<Pixel>, depth: Depth, zoom: Zoom) -> Option<Bitmap> {
        let start = |axis: usize| frames.iter().map(|frame| frame.offset[axis] << frame.zoom.halvings()).min();
        let corner = [start(0)?, start(1)?];
        let margin = [0, 1].map(|axis| source.offset[axis] - source.zoom.pixel(corner[axis]));
        let mut bitmap = Bitmap { corner, margin, size: source.size, pixels, seen: None, source: (source.zoom, depth) };
        for _ in zoom.halvings()..source.zoom.halvings() {
            if 4 * bitmap.pixels.len() > MAX_BYTES {
                return None;
            }
            bitmap = bitmap.doubled();
        }
        let bitmap = (source.zoom.halvings()..zoom.halvings()).fold(bitmap, |bitmap, _| bitmap.halved());
        Some(Bitmap { seen: around(bitmap.visible().map(|(place, _)| place)), ..bitmap })
    }

    /// By its place from the corner.
    fn at(&self, [x, y]: [i32; 2]) -> Pixel {
        let [x, y] = [x - self.margin[0], y - self.margin[1]];
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        if is_inside { self.pixels[(y * self.size[0] + x) as usize] } else { Pixel::default() }
    }

    fn resampled(&self, margin: [i32; 2], size: [i32; 2], pixel: impl Fn(i32, i32) -> Pixel) -> Bitmap {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (margin[0] + x, margin[1] + y)));
        Bitmap { margin, size, pixels: places.map(|(x, y)| pixel(x, y)).collect(), ..*self }
    }

    fn doubled(&self) -> Bitmap {
        self.resampled(self.margin.map(|it| 2 * it), self.size.map(|it| 2 * it), |x, y| self.at([x / 2, y / 2]))
    }

    /// The game keeps every other row, and of each two pixels the right one unless that is invisible.
    fn halved(&self) -> Bitmap {
        let size = [0, 1].map(|axis| (self.margin[axis] % 2 + self.size[axis] + 1) / 2);
        self.resampled(self.margin.map(|it| it / 2), size, |x, y| match self.at([2 * x + 1, 2 * y]) {
            Pixel { alpha: 0, .. } => self.at([2 * x, 2 * y]),
            right => right,
        })
    }

    /// Each visible pixel, with its place among `pixels`.
    pub fn visible(&self) -> impl Iterator<Item = ([i32; 2], Pixel)> {
        let rows = (0..).zip(self.pixels.chunks_exact(self.size[0].max(1) as usize));
        rows.flat_map(|(y, row)| (0..).zip(row).filter(|it| it.1.alpha > 0).map(move |(x, &pixel)| ([x, y], pixel)))
    }
}
