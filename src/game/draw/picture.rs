//! Paints a canvas: sorts its sprites, finds their pixels, and tells where each has come to lie.

use super::bitmap::{Bitmap, around};
use super::canvas::{Anchor, FINE, Point, plus, project};
use super::colour::{Brush, Dot, Mode};
use super::sorting::drawing_order;
use super::{Bounds, Canvas, Library, Origin, Paint, Sprite, SpriteId, View};
use crate::game::Event;
use crate::grf::{Depth, Zoom};
use crate::spec::originals::art;
use std::ops::Range;
use std::sync::Arc;

/// The largest object has 225 tiles, and takes 8 million pixels at the closest zoom.
const MAX_SPRITES: usize = 20_000;
const MAX_PIXELS: i64 = 64 << 20;
/// Sprites lie over each other, so together they may have more.
const MAX_PAINTED: i64 = 2 * MAX_PIXELS;

/// All places in it are in its own pixels, from its top left corner.
#[derive(Clone, Default)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Row by row. What nothing covers is see-through.
    pub rgba: Vec<u8>,
    /// The north corner of the tile at 0, 0; for a picture without tiles, the point that its offsets count from.
    pub origin: [i32; 2],
    /// In the order of drawing.
    pub sprites: Vec<Placed>,
    /// The north, east, south and west corner of each tile.
    pub tiles: Vec<[[i32; 2]; 4]>,
    /// Empty unless the view asks for it.
    pub trace: Vec<Event>,
    /// What it lacks, in sentences.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Placed {
    pub origin: Origin,
    /// Of the sprite's picture that was used, which may have been scaled.
    pub zoom: Zoom,
    pub depth: Depth,
    /// The point that its offsets count from.
    pub anchor: [i32; 2],
    /// Its top left corner and its size, with any invisible edges, which may reach out of the picture.
    pub corner: [i32; 2],
    pub size: [i32; 2],
    /// `None` for the ground and for a sprite that is drawn on another.
    pub bounds: Option<Bounds>,
    /// The corners of that box: north, east, south and west at the bottom, and then at the top.
    pub outline: Option<[[i32; 2]; 8]>,
    /// The part of the trace that chose it.
    pub cause: Range<usize>,
}

impl Bounds {
    fn outline(&self) -> [Point; 8] {
        let [x, y, z] = self.extent;
        let corners = [[0, 0, 0], [0, y, 0], [x, y, 0], [x, 0, 0], [0, 0, z], [0, y, z], [x, y, z], [x, 0, z]];
        corners.map(|corner| project(plus(self.origin, corner)))
    }
}

struct Stroke {
    placed: Placed,
    bitmap: Arc<Bitmap>,
    paint: Paint,
    /// The columns of the bitmap that are drawn.
    columns: Range<i32>,
}

#[derive(Default)]
struct Found {
    strokes: Vec<Stroke>,
    /// Of all their bitmaps together.
    pixels: i64,
    /// The sprites that have no picture.
    lacking: Vec<Origin>,
}

impl Library<'_> {
    /// Fails only for a picture beyond the limits.
    pub fn paint(&self, canvas: Canvas, view: &View) -> Result<Picture, String> {
        let count = canvas.flat.len() + canvas.stacks.iter().map(|stack| stack.sprites.len()).sum::<usize>();
        if count > MAX_SPRITES {
            return Err(format!("the picture would have {count} sprites, and the limit is {MAX_SPRITES}"));
        }
        let mut found = Found::default();
        self.place(&canvas.flat, None, view, &mut found)?;
        for index in drawing_order(&Vec::from_iter(canvas.stacks.iter().map(|stack| stack.bounds))) {
            let stack = &canvas.stacks[index];
            self.place(&stack.sprites, Some(stack.bounds), view, &mut found)?;
        }
        let Found { mut strokes, lacking, .. } = found;
        let pixel = |point: Point| point.map(|point| view.zoom.pixel(point));
        let tiles: Vec<_> = canvas.tiles.iter().map(|corners| corners.map(pixel)).collect();
        let [start, size] = extent(&strokes, &tiles)?;
        let origin = start.map(|start| -start);
        let mut dots = vec![Dot::default(); size[0] as usize * size[1] as usize];
        for Stroke { placed, bitmap, paint, columns } in &mut strokes {
            (placed.anchor, placed.corner) = (plus(placed.anchor, origin), plus(placed.corner, origin));
            placed.outline = placed.bounds.map(|bounds| bounds.outline().map(|corner| plus(pixel(corner), origin)));
            let brush = self.brush(*paint, view);
            for (place, pixel) in bitmap.visible().filter(|(place, _)| columns.contains(&place[0])) {
                let [x, y] = plus(placed.corner, place);
                brush.paint(&mut dots[(y * size[0] + x) as usize], pixel);
            }
        }
        Ok(Picture {
            width: size[0] as u32,
            height: size[1] as u32,
            rgba: dots.iter().flat_map(|dot| dot.rgba).collect(),
            origin,
            sprites: strokes.into_iter().map(|stroke| stroke.placed).collect(),
            tiles: tiles.iter().map(|corners| corners.map(|corner| plus(corner, origin))).collect(),
            trace: canvas.trace,
            notes: canvas.notes.into_iter().chain(lacking_notes(lacking)).collect(),
        })
    }

    /// Finds the pixels and the places of one stack's sprites, or of the ground's.
    fn place(
        &self,
        sprites: &[(Sprite, Anchor)],
        mut bounds: Option<Bounds>,
        view: &View,
        found: &mut Found,
    ) -> Result<(), String> {
        let mut parent_corner = None;
        for (sprite, anchor) in sprites {
            let origin = self.origin(sprite.id);
            let (bitmap, bounds) = (self.bitmap(origin, view), bounds.take());
            let anchor = match *anchor {
                Anchor::At(point) => point,
                Anchor::OnParent(offset) => plus(parent_corner.unwrap_or_default(), offset),
            };
            let corner = plus(anchor, bitmap.as_ref().map_or([0; 2], |bitmap| bitmap.corner));
            parent_corner.get_or_insert(corner);
            if view.is_bare && !matches!(origin, Origin::NewGrf(..)) {
                continue;
            }
            let Some(bitmap) = bitmap else {
                found.lacking.push(origin);
                continue;
            };
            found.pixels += bitmap.pixels.len() as i64;
            if found.pixels > MAX_PAINTED {
                return Err(format!("the picture's sprites have more than {MAX_PAINTED} pixels, which is the limit"));
            }
            let [anchor, corner] = [anchor, corner].map(|point| point.map(|point| view.zoom.pixel(point)));
            let ((zoom, depth), corner, cause) = (bitmap.source, plus(corner, bitmap.margin), sprite.cause.clone());
            let placed =
                Placed { origin, zoom, depth, anchor, corner, size: bitmap.size, bounds, outline: None, cause };
            let column = |pixels: i16| anchor[0] + view.zoom.pixel(i32::from(pixels) * FINE) - corner[0];
            let [first, end] = sprite.columns.map_or([0, i32::MAX], |columns| columns.map(column));
            found.strokes.push(Stroke { placed, bitmap, paint: sprite.paint, columns: first..end });
        }
        Ok(())
    }

    fn brush(&self, paint: Paint, view: &View) -> Brush<'_> {
        let (table, mode) = match paint {
            Paint::Plain => (None, Mode::Opaque),
            Paint::Recoloured(table) => (self.table(table), Mode::Opaque),
            Paint::Transparent(SpriteId::Game(art::SHADE)) if view.depth == Depth::TrueColour => (None, Mode::Darken),
            Paint::Transparent(table) => {
                self.table(table).map_or((None, Mode::Darken), |table| (Some(table), Mode::Tint))
            }
        };
        Brush { palette: &self.palette, table, mode }
    }
}

/// The top left corner and the size of the least rectangle around all tiles and all visible pixels.
fn extent(strokes: &[Stroke], tiles: &[[[i32; 2]; 4]]) -> Result<[[i32; 2]; 2], String> {
    let seen = strokes.iter().filter_map(|it| Some(it.bitmap.seen?.map(|place| plus(it.placed.corner, place))));
    let [first, last] = around(tiles.as_flattened().iter().copied().chain(seen.flatten())).unwrap_or_default();
    let size = [0, 1].map(|axis| last[axis] - first[axis] + 1);
    match i64::from(size[0]) * i64::from(size[1]) {
        pixels if pixels > MAX_PIXELS => {
            Err(format!("the picture would take {pixels} pixels, and the limit is {MAX_PIXELS}"))
        }
        _ => Ok([first, size]),
    }
}

fn lacking_notes(lacking: Vec<Origin>) -> Vec<String> {
    let note = |origin| match origin {
        Origin::NewGrf(_, record) => format!("sprite {record} is not a picture that can be drawn"),
        Origin::BaseSet(number) => format!("the game's sprite {number} is not a picture that can be drawn"),
        Origin::Plain(_) => "some of the game's own sprites are left out, since no base set has them".to_owned(),
    };
    indexmap::IndexSet::<String>::from_iter(lacking.into_iter().map(note)).into_iter().collect()
}
