//! Empty sheets to draw on: blue boxes on white, in the game's palette.

use super::boxes::Rect;
use super::offsets::{Hints, Kind, Sprite, place, reach_below, tile_height};
use super::picture::draw_indexed;
use super::zoom::scaled;
use crate::grf::Zoom;
use crate::image::{Image, Palette};
use crate::spec::outlines::{LEVEL_HEIGHT, TILE_HEIGHT, TILE_WIDTH, VIEWS, heading, slope_rises, vehicle_middle};

/// Around each box, at the normal zoom.
const MARGIN: i32 = 8;

/// A middle grey, at the same index in both palettes.
const GUIDE: u8 = 20;

/// Lengths are in pixels of the normal zoom.
#[derive(Clone, Copy)]
pub enum Subject {
    /// The length is in eighths, and the height is that of the side view.
    Vehicle {
        length: i32,
        height: i32,
    },
    /// With this much room above the ground.
    Tile {
        height: i32,
    },
    Slopes {
        height: i32,
    },
}

pub struct Blank {
    pub subject: Subject,
    pub zoom: Zoom,
    pub palette: Palette,
    /// How often the boxes are repeated, one row below another.
    pub rows: u32,
    /// Whether the ground under a vehicle, or a flat tile, is drawn.
    pub has_guides: bool,
}

pub struct Sheet {
    pub image: Image,
    /// Of the first row.
    pub sprites: Vec<Sprite>,
    /// From one row to the next.
    pub step: u32,
}

impl Blank {
    pub fn draw(&self) -> Sheet {
        let sizes = self.sizes();
        // Each box starts on a whole pixel of the normal zoom, so that the sheet can be made smaller.
        let (margin, unit) = (scaled(MARGIN, self.zoom) as u32, scaled(1, self.zoom) as u32);
        let mut width = margin;
        let next_box = |&(own_width, height): &(i32, i32)| {
            let rect = Rect::new(width, margin, own_width as u32, height as u32);
            width = rect.right + margin;
            rect
        };
        let boxes: Vec<Rect> = sizes.iter().map(next_box).collect();
        let step = boxes.iter().map(|rect| rect.bottom).max().unwrap_or(0).next_multiple_of(unit);
        let (kind, length) = match self.subject {
            Subject::Vehicle { length, .. } => (Kind::Vehicle, Some(length)),
            _ => (Kind::Tile, None),
        };
        let sprites = place(&[boxes], Hints { zoom: self.zoom, kind: Some(kind), length });

        let mut row = draw_indexed(width, step, self.palette.colours(), |_| Palette::WHITE);
        for (number, Sprite { rect, offset, .. }) in sprites.iter().enumerate() {
            for (x, y) in rect.points() {
                let from_origin = ((x - rect.left) as i32 + offset.0, (y - rect.top) as i32 + offset.1);
                let is_guide = self.has_guides && self.is_ground(number, from_origin);
                row.pixels[(y * width + x) as usize] = if is_guide { GUIDE } else { 0 };
            }
        }
        let mut image =
            Image { height: step * self.rows + margin, pixels: row.pixels.repeat(self.rows as usize), ..row };
        image.pixels.resize(image.stride() * image.height as usize, Palette::WHITE);
        Sheet { image, sprites, step }
    }

    fn sizes(&self) -> Vec<(i32, i32)> {
        let tile = |extra| (scaled(TILE_WIDTH, self.zoom), tile_height(extra, self.zoom));
        match self.subject {
            Subject::Tile { height } => vec![tile(height)],
            Subject::Slopes { height } => {
                slope_rises().map(|(north, south)| tile(height + (north - south) * LEVEL_HEIGHT)).collect()
            }
            Subject::Vehicle { length, height } => {
                let view = |view| {
                    let width = heading(view).0.abs() * length + [8, 6, 0, 6][view % 4];
                    let above = height - reach_below(2, length) + heading(view).1.abs() * length / 2;
                    (scaled(width, self.zoom), scaled(above + reach_below(view, length), self.zoom))
                };
                (0..VIEWS.len()).map(view).collect()
            }
        }
    }

    /// Whether a pixel, counted from the point at which the game draws the sprite, shows the ground under the subject.
    fn is_ground(&self, number: usize, (x, y): (i32, i32)) -> bool {
        let scale = scaled(64, self.zoom) as f32 / 64.0;
        // The middle of the pixel, at the normal zoom.
        let (x, y) = ((x as f32 + 0.5) / scale, (y as f32 + 0.5) / scale);
        match self.subject {
            Subject::Vehicle { length, .. } => {
                let (middle, (right, down)) = (vehicle_middle(number, length), heading(number));
                // Seen from straight above, the picture is twice as tall.
                let (x, y, right, down) =
                    (x - middle.0 as f32, 2.0 * (y - middle.1 as f32), right as f32, 2.0 * down as f32);
                let eighth = right.hypot(down);
                let (along, across) = ((x * right + y * down) / eighth, (y * right - x * down) / eighth);
                along.abs() <= eighth * length as f32 / 2.0 && across.abs() <= 3.5
            }
            _ => {
                let (half_height, middle) =
                    ((TILE_HEIGHT + 1) as f32 / 2.0, tile_height(0, self.zoom) as f32 / scale / 2.0);
                (x - 1.0).abs() / 2.0 + (y - middle).abs() < half_height
            }
        }
    }
}
