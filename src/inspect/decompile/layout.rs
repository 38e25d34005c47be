//! Sets pictures out on sheets, in rows and in the order of their sprites, each under its number.

use super::Options;
use crate::diagnostics::counted;
use crate::grf::read::{Content, Grf, StoredPicture};
use crate::grf::sprite::{Channels, Shape};
use crate::grf::{Depth, Zoom};
use std::ops::Range;

pub const DIGIT_WIDTH: u32 = 4;
pub const LABEL_HEIGHT: u32 = 6;
/// The background between pictures.
pub const MARGIN: u32 = 2;
pub const ABOVE_PICTURE: u32 = LABEL_HEIGHT + MARGIN / 2;

pub struct Layout {
    pub sheets: Vec<Sheet>,
    /// For each picture of the file, where its colours are and where its mask is.
    pub places: Vec<[Option<Place>; 2]>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub sheet: u32,
    pub x: u32,
    pub y: u32,
}

#[derive(Clone)]
pub struct Sheet {
    pub name: String,
    /// Masks go on paletted sheets.
    pub depth: Depth,
    pub width: u32,
    pub height: u32,
    pub cells: Vec<Cell>,
}

impl Sheet {
    /// The cells that stand side by side, with the rows that they and their labels take.
    pub fn shelves(&self) -> impl Iterator<Item = (&[Cell], Range<u32>)> {
        let shelves = self.cells.chunk_by(|cell, next| cell.y == next.y);
        let top = |shelf: &[Cell]| shelf[0].y - ABOVE_PICTURE;
        let bottoms = shelves.clone().skip(1).map(top).chain([self.height]);
        shelves.zip(bottoms).map(move |(shelf, bottom)| (shelf, top(shelf)..bottom))
    }
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub picture: u32,
    pub sprite: u32,
    pub x: u32,
    pub y: u32,
}

/// Where the next picture of one depth goes.
#[derive(Default)]
struct Pen {
    sheet: Option<usize>,
    sheets: usize,
    x: u32,
    y: u32,
}

impl Layout {
    pub fn new(grf: &Grf, options: &Options, warnings: &mut Vec<String>) -> Result<Layout, String> {
        let mut layout = Layout { sheets: Vec::new(), places: vec![[None; 2]; grf.pictures.len()] };
        let mut pens = [Pen::default(), Pen::default()];
        let mut absent = 0;
        for (sprite, record) in (0..).zip(&grf.records) {
            let Content::Sprite(pictures) = record.content else { continue };
            absent += usize::from(pictures.is_empty());
            // Sprites that share an id share their place too.
            if pictures.ids().next().is_some_and(|first| layout.places[first.index()][0].is_some()) {
                continue;
            }
            for (id, picture) in pictures.ids().zip(&grf.pictures[pictures]) {
                check(picture, pictures.len(), options).map_err(|reason| format!("sprite {sprite} {reason}"))?;
                let masked = picture.packed.shape.channels.contains(Channels::RGB | Channels::INDEX);
                for (layer, depth) in [picture.depth()].into_iter().chain(masked.then_some(Depth::Paletted)).enumerate()
                {
                    let place = layout.place(&mut pens[depth as usize], depth, picture, sprite, options);
                    let cell = Cell { picture: id.index() as u32, sprite, x: place.x, y: place.y };
                    layout.sheets[place.sheet as usize].cells.push(cell);
                    layout.places[id.index()][layer] = Some(place);
                }
            }
        }
        if absent > 0 {
            warnings.push(format!("the file has no picture for {}; empty ones stand in", counted(absent, "sprite")));
        }
        Ok(layout)
    }

    fn place(&mut self, pen: &mut Pen, depth: Depth, picture: &StoredPicture, sprite: u32, options: &Options) -> Place {
        let shape = shape(picture);
        let label = DIGIT_WIDTH * (sprite.max(1).ilog10() + 1);
        let width = (u32::from(shape.width).max(label) + MARGIN).next_multiple_of(options.grid);
        let height = (u32::from(shape.height) + LABEL_HEIGHT + MARGIN).next_multiple_of(options.grid);
        if let Some(sheet) = pen.sheet.map(|sheet| &self.sheets[sheet]) {
            if pen.x + width > sheet.width {
                (pen.x, pen.y) = (0, sheet.height);
            }
            if pen.y > 0 && pen.y + height > options.sheet_height || width > sheet.width {
                pen.sheet = None;
            }
        }
        let index = pen.sheet.unwrap_or_else(|| {
            let (kind, ending) =
                (if depth == Depth::Paletted { "" } else { ".32" }, options.format_for(depth).ending());
            let name = format!("{}{:02}{kind}.{ending}", options.name, pen.sheets);
            *pen = Pen { sheet: Some(self.sheets.len()), sheets: pen.sheets + 1, x: 0, y: 0 };
            self.sheets.push(Sheet {
                name,
                depth,
                width: options.sheet_width.max(width),
                height: 0,
                cells: Vec::new(),
            });
            self.sheets.len() - 1
        });
        let place = Place { sheet: index as u32, x: pen.x + MARGIN / 2, y: pen.y + ABOVE_PICTURE };
        self.sheets[index].height = self.sheets[index].height.max(pen.y + height);
        pen.x += width;
        place
    }
}

/// NFO cannot describe a picture without pixels, so that becomes one invisible pixel.
pub fn shape(picture: &StoredPicture) -> Shape {
    let shape = picture.packed.shape;
    if shape.size() == 0 { Shape { width: 1, height: 1, ..shape } } else { shape }
}

/// Refuses what NFO cannot say, and sizes that lie, before a sheet is made for them.
pub fn check(picture: &StoredPicture, variants: usize, options: &Options) -> Result<(), String> {
    let shape = picture.packed.shape;
    let plain = variants == 1
        && (picture.depth(), picture.zoom, picture.right_to_left) == (Depth::Paletted, Zoom::Normal, false);
    if shape.channels != Channels::INDEX && !shape.channels.contains(Channels::RGB) {
        Err("has a picture with alpha but no colours, which NFO cannot describe".into())
    } else if options.old_version && !(plain && shape.height <= 0xFF) {
        Err("needs info version 32: it has more than one small 8bpp picture at normal zoom".into())
    } else {
        picture.packed.check_size().map_err(|reason| format!("is damaged: {reason}"))
    }
}
