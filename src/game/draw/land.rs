//! The land under a picture: its terrain, the heights of its corners, and the foundations that level it.

use super::canvas::{LEVEL, TILE};
use super::{Canvas, Sprite, Terrain};
use crate::spec::originals::art::{self, slope};
pub use crate::spec::outlines::corner_levels;

/// A rectangle of tiles from 0, 0. Beyond its edges the land goes on as it is there.
#[derive(Clone, Copy)]
pub struct Land {
    pub size: [i32; 2],
    pub terrain: Terrain,
    /// The raised corners of the whole rectangle. Only its rim slopes, so that all foundations are equally high.
    pub slope: u8,
}

/// The north, east, south and west corner of a tile, with their bits of a slope.
const CORNERS: [([i32; 2], u8); 4] =
    [([0, 0], slope::NORTH), ([0, 1], slope::EAST), ([1, 1], slope::SOUTH), ([1, 0], slope::WEST)];

impl Terrain {
    /// The game's sprite for it where it is flat.
    pub fn sprite(self) -> u32 {
        match self {
            Terrain::Grass => art::GRASS,
            Terrain::Snow | Terrain::Desert => art::SNOW,
            Terrain::Water => art::WATER,
        }
    }

    /// As variables have it.
    pub(super) fn number(self) -> u32 {
        match self {
            Terrain::Grass | Terrain::Water => 0,
            Terrain::Desert => 1,
            Terrain::Snow => 4,
        }
    }

    /// How many levels above the sea the land lies. Snow is above the usual snow line.
    pub(super) fn level(self) -> i32 {
        match self {
            Terrain::Water => 0,
            Terrain::Grass | Terrain::Desert => 1,
            Terrain::Snow => 14,
        }
    }
}

impl Land {
    /// Only a single tile can be steep.
    pub fn new(size: [i32; 2], terrain: Terrain, slope: u8) -> Land {
        Land { size, terrain, slope: if size == [1, 1] { slope } else { slope & !slope::STEEP } }
    }

    /// Of a point where tiles meet: the highest of the rectangle's corners that it is not on the far edge from.
    fn level(&self, point: [i32; 2]) -> i32 {
        let is_near = |axis: usize, side: i32| if side == 0 { point[axis] < self.size[axis] } else { point[axis] > 0 };
        let corners = CORNERS.into_iter().zip(corner_levels(self.slope));
        corners.filter(|(([x, y], _), _)| is_near(0, *x) && is_near(1, *y)).map(|corner| corner.1).max().unwrap_or(0)
    }

    /// Of a tile's north, east, south and west corner.
    pub fn levels(&self, [x, y]: [i32; 2]) -> [i32; 4] {
        CORNERS.map(|(corner, _)| self.level([x + corner[0], y + corner[1]]))
    }

    /// The levels of a tile's lowest and its highest corner.
    pub fn span(&self, tile: [i32; 2]) -> [i32; 2] {
        self.levels(tile).into_iter().fold([i32::MAX, 0], |[low, high], level| [low.min(level), high.max(level)])
    }

    pub fn slope_of(&self, tile: [i32; 2]) -> u8 {
        let [low, high] = self.span(tile);
        let raised = CORNERS.into_iter().zip(self.levels(tile)).filter(|corner| corner.1 > low);
        raised.fold(if high - low > 1 { slope::STEEP } else { 0 }, |all, ((_, bit), _)| all | bit)
    }

    /// Whether the sea covers some of a tile.
    pub fn is_wet(&self, tile: [i32; 2]) -> bool {
        self.terrain == Terrain::Water && self.span(tile)[0] == 0
    }

    /// The game's sprite for a tile with nothing on it.
    pub fn ground(&self, tile: [i32; 2]) -> Sprite {
        let shape = self.slope_of(tile);
        Sprite::of_game(match self.terrain {
            Terrain::Water if self.is_wet(tile) && shape == 0 => art::WATER,
            Terrain::Water => art::coast(shape).unwrap_or(art::GRASS + art::slope_sprite(shape)),
            terrain => terrain.sprite() + art::slope_sprite(shape),
        })
    }

    /// Which far walls of a tile's foundation are not needed: bit 0 for the north-west, and bit 1 for the north-east.
    pub fn hidden_walls(&self, [x, y]: [i32; 2], is_levelled: impl Fn([i32; 2]) -> bool) -> u32 {
        let ([north, east, _, west], top) = (self.levels([x, y]), self.span([x, y])[1]);
        let is_hidden = |neighbour, corner: i32| match is_levelled(neighbour) {
            true => self.span(neighbour)[1] >= top,
            false => north.min(corner) >= top,
        };
        u32::from(is_hidden([x, y - 1], west)) | u32::from(is_hidden([x - 1, y], east)) << 1
    }
}

/// The size of a foundation's bounding box.
pub const FOUNDATION: [i32; 3] = [TILE, TILE, LEVEL - 1];

impl Canvas {
    /// Levels the tile that is being drawn with the game's own walls.
    pub fn foundation(&mut self, shape: u8, hidden_walls: u32) {
        let wall = |shape| Sprite::of_game(art::foundation(shape, hidden_walls));
        self.building(wall(shape & !slope::STEEP), [0; 3], FOUNDATION);
        let peak = CORNERS.into_iter().zip(corner_levels(shape)).find(|corner| corner.1 > 1);
        if let Some(((_, peak), _)) = peak {
            self.building(wall(peak), [0, 0, LEVEL], FOUNDATION);
        }
        self.raise(1 + i32::from(peak.is_some()));
    }
}

/// Sorts tiles as the game draws them: row by row down the screen, and each row from the left.
pub fn screen_order([x, y]: [i32; 2]) -> (i32, i32) {
    (x + y, y - x)
}
