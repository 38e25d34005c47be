//! Tells from the sizes of a sheet's boxes what they hold, and gives them offsets to match.

use super::boxes::Rect;
use super::zoom::scaled;
use crate::grf::Zoom;
use crate::spec::outlines::{
    FULL_LENGTH, GENTLE_SLOPES, LEVEL_HEIGHT, TILE_HEIGHT, TILE_LEFT, TILE_WIDTH, VIEWS, heading, slope_rises,
    vehicle_middle,
};

/// A side view that is wider is a ship's or an aircraft's, or has a wide margin.
const WIDEST_LAND_VEHICLE: i32 = 40;

/// What the boxes of a sheet hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Vehicle,
    Tile,
    Other,
}

/// What the artist has said of a sheet. The rest is guessed.
#[derive(Clone, Copy)]
pub struct Hints {
    pub zoom: Zoom,
    pub kind: Option<Kind>,
    /// Of a vehicle, in eighths.
    pub length: Option<i32>,
}

/// One line of a template.
#[derive(Clone)]
pub struct Sprite {
    pub rect: Rect,
    pub offset: (i32, i32),
    pub comment: String,
}

/// The height of a tile's sprite that is `extra` pixels taller than a flat one at the normal zoom. A tile that is drawn
/// larger gains rows at its bottom corner too, which keeps it one short of an even number.
pub fn tile_height(extra: i32, zoom: Zoom) -> i32 {
    (scaled(TILE_HEIGHT + 1 + extra, zoom) - 1).max(scaled(TILE_HEIGHT + extra, zoom))
}

pub fn place(rows: &[Vec<Rect>], hints: Hints) -> Vec<Sprite> {
    let boxes = rows.concat();
    let mut sprites = Vec::new();
    for (row, end) in rows.iter().scan(0, |end, row| {
        *end += row.len();
        Some((row, *end))
    }) {
        while sprites.len() < end {
            // A set of slopes may go on in the next row.
            let (rest, rest_of_row) = (&boxes[sprites.len()..], &boxes[sprites.len()..end]);
            let found = hints.slopes(rest).or_else(|| hints.views(row, rest_of_row));
            sprites.extend(found.unwrap_or_else(|| vec![hints.single(rest[0])]));
        }
    }
    sprites
}

fn size(rect: Rect) -> (i32, i32) {
    (rect.width() as i32, rect.height() as i32)
}

impl Hints {
    fn is_tile(self, rect: Rect) -> bool {
        self.kind.map_or(size(rect).0 == scaled(TILE_WIDTH, self.zoom), |kind| kind == Kind::Tile)
    }

    fn single(self, rect: Rect) -> Sprite {
        let (width, height) = size(rect);
        if self.is_tile(rect) {
            let left = scaled(TILE_LEFT, self.zoom) - (width - scaled(TILE_WIDTH, self.zoom)) / 2;
            Sprite { rect, offset: (left, (tile_height(0, self.zoom) - height).min(0)), comment: "tile".to_owned() }
        } else {
            Sprite { rect, offset: (-width / 2, -height / 2), comment: "centred".to_owned() }
        }
    }

    /// If the first boxes have the heights of the game's slopes, with the same room above each.
    fn slopes(self, boxes: &[Rect]) -> Option<Vec<Sprite>> {
        let flat = self.single(boxes[0]);
        let slope = |(number, (&rect, (north, south))): (usize, (&Rect, (i32, i32)))| {
            let [north, south] = [north, south].map(|levels| scaled(levels * LEVEL_HEIGHT, self.zoom));
            let fits = self.is_tile(rect) && size(rect) == (size(flat.rect).0, size(flat.rect).1 + north - south);
            let offset = (flat.offset.0, flat.offset.1 - north);
            fits.then(|| Sprite { rect, offset, comment: format!("slope {number}") })
        };
        let sprites: Vec<_> = boxes.iter().zip(slope_rises()).enumerate().map_while(slope).collect();
        (sprites.len() >= GENTLE_SLOPES).then_some(sprites)
    }

    /// If the first boxes are a vehicle's eight views, or the four of one that looks the same from both ends.
    fn views(self, row: &[Rect], boxes: &[Rect]) -> Option<Vec<Sprite>> {
        let is_narrow_then_wide = |views: &[Rect]| {
            let [along, slanted, across, slanted_back] = [0, 1, 2, 3].map(|view| size(views[view]).0);
            along < slanted && along < across && (slanted - slanted_back).abs() <= scaled(2, self.zoom)
        };
        let count = match self.kind {
            Some(Kind::Vehicle) => boxes.len().min(VIEWS.len()),
            None if row.len().is_multiple_of(8) && boxes.len().is_multiple_of(8) && !self.is_tile(boxes[0]) => 8,
            None => 4 * boxes.chunks_exact(4).take(2).take_while(|views| is_narrow_then_wide(views)).count(),
            Some(_) => 0,
        };
        let boxes = boxes.get(..count).filter(|boxes| !boxes.is_empty())?;
        let side = boxes.get(2).map_or(0, |&side| size(side).0);
        // In a box that is cut to the size of its view, the vehicle stands at the bottom.
        let is_cut_to_size =
            side <= scaled(WIDEST_LAND_VEHICLE, self.zoom) && boxes.iter().any(|&rect| size(rect) != size(boxes[0]));
        // Many sets draw the full length 28 pixels long, so that is not taken for seven eighths.
        let guessed = (1..FULL_LENGTH - 1).find(|&length| is_cut_to_size && side <= scaled(4 * length + 1, self.zoom));
        let length = self.length.or(guessed).unwrap_or(FULL_LENGTH);
        let view = |(view, &rect): (usize, &Rect)| {
            let ((width, height), (x, y)) = (size(rect), vehicle_middle(view, length));
            let top = match is_cut_to_size {
                true => scaled(y + reach_below(view, length), self.zoom) - height,
                false => scaled(y - 2, self.zoom) - height / 2,
            };
            Sprite { rect, offset: (scaled(x, self.zoom) - width / 2, top), comment: VIEWS[view].to_owned() }
        };
        Some(boxes.iter().enumerate().map(view).collect())
    }
}

/// How far a vehicle's sprite reaches below the middle of the ground under it: half its length, and some of its width.
pub fn reach_below(view: usize, length: i32) -> i32 {
    (heading(view).1.abs() * length + 1) / 2 + if view.is_multiple_of(2) { 2 } else { 1 }
}
