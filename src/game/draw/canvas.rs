//! Which sprites go where, before any pixel is known.
//!
//! A place in the world has x, y and z. A tile is 16 units wide, and a level of land is 8 high. A point on the screen
//! is in pixels of the closest zoom level, which has four for each normal one.

use crate::game::{Event, GrfId};
use std::ops::Range;

pub const TILE: i32 = 16;
pub const LEVEL: i32 = crate::spec::outlines::LEVEL_HEIGHT;
/// The points in a normal pixel.
pub const FINE: i32 = 4;

pub type Point = [i32; 2];

pub fn project([x, y, z]: [i32; 3]) -> Point {
    [2 * (y - x) * FINE, (x + y - z) * FINE]
}

pub fn plus<const N: usize>(one: [i32; N], other: [i32; N]) -> [i32; N] {
    std::array::from_fn(|axis| one[axis] + other[axis])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpriteId {
    /// By the game's number. A NewGRF may have replaced it.
    Game(u32),
    /// A record of a NewGRF.
    Own(GrfId, u32),
}

/// Each with its recolour table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Plain,
    Recoloured(SpriteId),
    /// It has no colours of its own, and changes those behind it.
    Transparent(SpriteId),
}

#[derive(Clone, Debug)]
pub struct Sprite {
    pub id: SpriteId,
    pub paint: Paint,
    /// It is cut off before the first and from the second of these normal pixels, counted from where its offsets are.
    pub columns: Option<[i16; 2]>,
    /// The part of the trace that chose it.
    pub cause: Range<usize>,
}

impl Sprite {
    pub fn new(id: SpriteId) -> Sprite {
        Sprite { id, paint: Paint::Plain, columns: None, cause: 0..0 }
    }

    pub fn of_game(number: u32) -> Sprite {
        Sprite::new(SpriteId::Game(number))
    }

    /// With one of the game's recolour tables.
    pub fn recoloured(self, table: u32) -> Sprite {
        Sprite { paint: Paint::Recoloured(SpriteId::Game(table)), ..self }
    }
}

/// A bounding box: its north corner at the bottom, and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub origin: [i32; 3],
    pub extent: [i32; 3],
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// The sprite's offsets count from here.
    At(Point),
    /// They count from this far off the top left corner of its stack's first sprite.
    OnParent(Point),
}

/// A sprite with a bounding box, and those that are drawn right after it.
pub(super) struct Stack {
    pub bounds: Bounds,
    pub sprites: Vec<(Sprite, Anchor)>,
}

#[derive(Default)]
pub struct Canvas {
    /// These lie behind all that has a bounding box.
    pub(super) flat: Vec<(Sprite, Anchor)>,
    pub(super) stacks: Vec<Stack>,
    /// The north, east, south and west corner of each tile.
    pub(super) tiles: Vec<[Point; 4]>,
    /// The north corner of the tile that is being drawn, at the height of its lowest corner or of its foundation.
    pub(super) tile: [i32; 3],
    /// The stack of that tile's foundation, which its ground is sorted with.
    foundation: Option<usize>,
    pub(super) trace: Vec<Event>,
    /// What the picture lacks, in sentences.
    pub(super) notes: Vec<String>,
}

impl Canvas {
    /// Starts a tile, whose north, east, south and west corners are so many levels high.
    pub fn begin_tile(&mut self, tile: [i32; 2], levels: [i32; 4]) {
        let [x, y] = tile.map(|tile| tile * TILE);
        let corners = [[x, y], [x, y + TILE], [x + TILE, y + TILE], [x + TILE, y]];
        self.tiles.push(std::array::from_fn(|at| project([corners[at][0], corners[at][1], levels[at] * LEVEL])));
        (self.tile, self.foundation) = ([x, y, levels.into_iter().min().unwrap_or(0) * LEVEL], None);
    }

    /// Makes the last bounding box the tile's foundation, and lifts what follows on that tile.
    pub fn raise(&mut self, levels: i32) {
        self.tile[2] += levels * LEVEL;
        self.foundation = self.stacks.len().checked_sub(1);
    }

    /// A sprite outside of any tile, so many normal pixels from the picture's origin.
    pub fn flat(&mut self, sprite: Sprite, pixels: [i32; 2]) {
        self.flat.push((sprite, Anchor::At(pixels.map(|pixels| pixels * FINE))));
    }

    pub fn ground(&mut self, sprite: Sprite) {
        self.shifted_ground(sprite, [0; 2]);
    }

    pub fn shifted_ground(&mut self, sprite: Sprite, pixels: [i32; 2]) {
        let anchor = Anchor::At(plus(project(self.tile), pixels.map(|pixels| pixels * FINE)));
        self.foundation.map_or(&mut self.flat, |stack| &mut self.stacks[stack].sprites).push((sprite, anchor));
    }

    /// A sprite with a bounding box, which is given from the tile's corner. Its offsets count from the box's.
    pub fn building(&mut self, sprite: Sprite, origin: [i32; 3], extent: [i32; 3]) {
        self.stack([sprite], Bounds { origin: plus(self.tile, origin), extent }, [0; 3]);
    }

    /// Sprites with one bounding box anywhere in the world. Their offsets count from `shift` beside the box's corner.
    pub fn stack(&mut self, sprites: impl IntoIterator<Item = Sprite>, bounds: Bounds, shift: [i32; 3]) {
        let anchor = Anchor::At(project(plus(bounds.origin, shift)));
        let sprites: Vec<_> = sprites.into_iter().map(|sprite| (sprite, anchor)).collect();
        self.stacks.extend((!sprites.is_empty()).then_some(Stack { bounds, sprites }));
    }

    /// A sprite on the last one that has a bounding box, so many normal pixels from its top left corner.
    pub fn child(&mut self, sprite: Sprite, pixels: [i32; 2]) {
        if let Some(stack) = self.stacks.last_mut() {
            stack.sprites.push((sprite, Anchor::OnParent(pixels.map(|pixels| pixels * FINE))));
        }
    }

    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
