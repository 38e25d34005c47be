//! What the three formats have in common: a canvas, and layers in groups.

use super::blend::Blend;
use crate::image::{Colour, ImageError};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// Of the canvas, and of each layer: 8192 by 8192.
const MAX_PIXELS: u64 = 1 << 26;
/// Photoshop allows 8,000 layers, in groups 10 deep.
const MAX_LAYERS: usize = 20_000;
const MAX_DEPTH: usize = 32;
/// As in Photoshop. A longer name is known by its start.
const MAX_NAME: usize = 255;

/// Red, green, blue and alpha. A file with a palette has the index in place of red, and a mask has its value there.
pub type Pixel = [u8; 4];

pub struct Stack {
    pub canvas: Rect,
    /// Each palette by the frame from which it holds. A file in full colour has none.
    pub palettes: BTreeMap<usize, Vec<Colour>>,
    /// From the bottom.
    pub layers: Vec<Layer>,
    pub frames: usize,
    /// The names of runs of frames, each with its first.
    pub tags: Vec<(String, usize)>,
}

impl Stack {
    /// One frame, with no layers yet.
    pub fn new(width: u32, height: u32) -> Result<Stack, ImageError> {
        let canvas = Rect::new(0, 0, width, height)?;
        if canvas.area() == 0 {
            return Err(ImageError::damaged("it has no pixels"));
        }
        Ok(Stack { canvas, palettes: BTreeMap::new(), layers: Vec::new(), frames: 1, tags: Vec::new() })
    }

    pub fn palette(&self, frame: usize) -> Option<&[Colour]> {
        self.palettes.range(..=frame).next_back().map(|(_, colours)| &colours[..])
    }
}

pub struct Layer {
    pub name: String,
    pub is_visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    pub blend: Blend,
    /// Whether it shows only where the nearest unclipped layer below it has pixels.
    pub is_clipped: bool,
    pub mask: Option<Mask>,
    /// What it has that grfc does not draw, as in "the layer has ...".
    pub unapplied: Option<String>,
    /// Its pixels, by frame.
    pub cels: BTreeMap<usize, Cel>,
    pub is_group: bool,
    /// Of a group, from the bottom.
    pub layers: Vec<Layer>,
}

impl Layer {
    /// Visible, opaque and empty.
    pub fn new(name: &str, blend: Blend) -> Layer {
        Layer {
            name: Layer::tidy_name(name),
            is_visible: true,
            opacity: 1.0,
            blend,
            is_clipped: false,
            mask: None,
            unapplied: None,
            cels: BTreeMap::new(),
            is_group: false,
            layers: Vec::new(),
        }
    }

    /// Without the blanks and zeros that may stand around it.
    pub fn tidy_name(name: &str) -> String {
        name.trim_end_matches('\0').trim().chars().take(MAX_NAME).collect()
    }

    pub fn refuse(&mut self, what: impl Into<String>) {
        self.unapplied.get_or_insert(what.into());
    }
}

/// The pixels of one layer in one frame.
#[derive(Clone)]
pub struct Cel {
    pub patch: Arc<Patch>,
    pub opacity: f32,
}

impl From<Patch> for Cel {
    fn from(patch: Patch) -> Cel {
        Cel { patch: Arc::new(patch), opacity: 1.0 }
    }
}

pub struct Mask {
    pub patch: Patch,
    /// Its value beyond the patch.
    pub outside: u8,
}

/// From the whole file to one pixel for each place of a patch, in rows from the top.
type Decoder = dyn Fn(&[u8]) -> Result<Vec<Pixel>, ImageError> + Send + Sync;

/// A rectangle of pixels that are still in the file.
pub struct Patch {
    pub rect: Rect,
    /// How many pixels have to be decoded to get them.
    pub cost: usize,
    pub decode: Box<Decoder>,
    pub cached: OnceLock<Vec<Pixel>>,
}

impl Patch {
    pub fn new(rect: Rect, decode: impl Fn(&[u8]) -> Result<Vec<Pixel>, ImageError> + Send + Sync + 'static) -> Patch {
        Patch { rect, cost: rect.area(), decode: Box::new(decode), cached: OnceLock::new() }
    }
}

/// Measured from the canvas's corner. The right and the bottom are just outside it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    /// This is where a file's claims about sizes are checked.
    pub fn new(left: i32, top: i32, width: u32, height: u32) -> Result<Rect, ImageError> {
        if u64::from(width.max(1)) * u64::from(height.max(1)) > MAX_PIXELS {
            let size = format!("{width} by {height} pixels are more than a layered file or a layer may have");
            return Err(ImageError::OverLimit(format!("{size}, which is as many as 8192 by 8192")));
        }
        let (left, top) = (i64::from(left), i64::from(top));
        Ok(Rect { left, top, right: left + i64::from(width), bottom: top + i64::from(height) })
    }

    pub fn width(self) -> usize {
        (self.right - self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.bottom - self.top).max(0) as usize
    }

    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    pub fn overlap(self, other: Rect) -> Rect {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let overlap = Rect { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) };
        if overlap.area() == 0 { Rect::default() } else { overlap }
    }

    /// The smallest that holds both.
    pub fn around(self, other: Rect) -> Rect {
        if self.area() == 0 || other.area() == 0 {
            return std::cmp::max_by_key(self, other, |rect| rect.area());
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Rect { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    /// Where a place comes among its pixels, if it is inside.
    pub fn index(self, x: i64, y: i64) -> Option<usize> {
        let is_inside = (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y);
        is_inside.then(|| (y - self.top) as usize * self.width() + (x - self.left) as usize)
    }
}

pub fn expect_layer_count(count: usize) -> Result<(), ImageError> {
    if count > MAX_LAYERS {
        Err(ImageError::OverLimit(format!("it has more than {MAX_LAYERS} layers")))
    } else {
        Ok(())
    }
}

/// In which order a file lists the layers of a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    BottomFirst,
    TopFirst,
}

/// Puts layers into their groups. Each comes with the number of groups around it, and after the innermost of them.
pub fn nest(listed: Vec<(usize, Layer)>, order: Order) -> Result<Vec<Layer>, ImageError> {
    // Going backwards, a group's layers are all waiting one level down when the group comes.
    let mut waiting: [Vec<Layer>; MAX_DEPTH + 2] = std::array::from_fn(|_| Vec::new());
    let bottom_first = |mut layers: Vec<Layer>| {
        if order == Order::BottomFirst {
            layers.reverse();
        }
        layers
    };
    let stray = || ImageError::damaged("a layer is in a group that does not exist");
    for (depth, mut layer) in listed.into_iter().rev() {
        if depth > MAX_DEPTH {
            return Err(ImageError::OverLimit(format!("its groups are more than {MAX_DEPTH} deep")));
        }
        if layer.is_group {
            layer.layers = bottom_first(std::mem::take(&mut waiting[depth + 1]));
        }
        if waiting[depth + 1..].iter().any(|level| !level.is_empty()) {
            return Err(stray());
        }
        waiting[depth].push(layer);
    }
    let [outermost, inner @ ..] = waiting;
    if inner.iter().all(Vec::is_empty) { Ok(bottom_first(outermost)) } else { Err(stray()) }
}

/// A pixel from a grey or an index, or from red, green and blue. Either may be followed by alpha.
pub fn pixel(channels: &[u8]) -> Pixel {
    match *channels {
        [value] => [value, value, value, 255],
        [value, alpha] => [value, value, value, alpha],
        [red, green, blue] => [red, green, blue, 255],
        [red, green, blue, alpha, ..] => [red, green, blue, alpha],
        [] => [0; 4],
    }
}
