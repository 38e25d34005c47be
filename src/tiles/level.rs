//! NES nametables, and levels made of blocks of 16x16 pixels.

use super::chr::{Patterns, STANDARD, TABLE_SIDE};
use super::picture::{Area, Point, grid, index_in_sheet, points, shown};
use super::subpalettes::require_one_backdrop;
use super::{Job, Picture, all, listed};
use crate::image::Colour;

pub(super) const SCREEN: (u32, u32) = (256, 240);
pub(super) const BLOCK: u32 = 16;

/// A block's colour in the picture of special objects is their type; 0 is none.
const SPECIALS: [Colour; 8] =
    [STANDARD[0], STANDARD[1], STANDARD[2], STANDARD[3], [0, 255, 0], [255, 255, 0], [255, 0, 255], [0, 255, 255]];

pub struct Level<'a> {
    pub map: &'a Picture,
    pub patterns: &'a Picture,
    pub palette: &'a Picture,
    pub collision: &'a Picture,
    pub special: &'a Picture,
}

impl Level<'_> {
    /// The nametables, a byte of collision for each block of sixteen rows, and the list of special objects.
    pub fn encode(&self, job: &mut Job) -> Option<Vec<u8>> {
        let Level { map, palette, .. } = self;
        let sized = map.require(job, matches!((map.width, map.height), (256 | 512, 240)), "must be 256x240 or 512x240");
        let patterns = Patterns::from_table(job, self.patterns);
        let coloured = palette
            .require(job, palette.width == 16, "must be 16 pixels wide")
            .and_then(|()| require_one_backdrop(job, palette, 1));
        sized?;
        let blocks = coloured.and(patterns).and_then(|patterns| self.blocks(job, &patterns));
        let solid = self.marks(job, self.collision, &SPECIALS[..2]);
        let specials = self.marks(job, self.special, &SPECIALS);
        let (blocks, solid, specials) = (blocks?, solid?, specials?);

        let columns = map.width / BLOCK;
        let mut data = nametables(map.width, map.height, |(x, y)| {
            let (first, palette) = blocks[(y / BLOCK * columns + x / BLOCK) as usize];
            (first + (y / 8 % 2 * 16 + x / 8 % 2) as u8, palette)
        });
        data.extend(solid);
        data.resize(data.len() + columns as usize, 0);
        for ((x, y), kind) in points(columns, map.height / BLOCK).zip(specials).filter(|&(_, kind)| kind != 0) {
            data.extend([kind, x as u8, y as u8]);
        }
        data.push(0);
        Some(data)
    }

    /// For each block of the map, the first tile of the pattern block that draws it, and the sub-palette.
    fn blocks(&self, job: &mut Job, patterns: &Patterns) -> Option<Vec<(u8, u8)>> {
        let choices = grid(TABLE_SIDE, TABLE_SIDE, BLOCK).flat_map(|block| (0..4).map(move |palette| (block, palette)));
        let drawn = |(block, palette): (Area, u32)| {
            let index = |point| u32::from(index_in_sheet(&patterns.0, 8, TABLE_SIDE, point));
            let colours = block.points().map(|point| self.palette.colour((palette * 4 + index(point), 0)));
            ((block.corner.1 * 2 + block.corner.0 / 8) as u8, palette as u8, colours.collect::<Vec<_>>())
        };
        let choices: Vec<_> = choices.map(drawn).collect();
        let backdrop = self.palette.colour((0, 0));
        all(self.map.areas(BLOCK).map(|area| {
            let wanted: Vec<_> = area.points().map(|point| self.map.pixel(point).unwrap_or(backdrop)).collect();
            if let Some(&(tile, palette, _)) = choices.iter().find(|choice| choice.2 == wanted) {
                return Some((tile, palette));
            }
            let differing =
                |colours: &[Colour]| colours.iter().zip(&wanted).filter(|(one, other)| one != other).count();
            let (tile, palette, colours) = choices.iter().min_by_key(|choice| differing(&choice.2))?;
            let (at, point) = area.points().enumerate().find(|&(at, _)| colours[at] != wanted[at])?;
            let (name, colour) = (&self.patterns.name, shown(Some(colours[at])));
            let is = format!(
                "makes {} unlike any of `{name}`; the closest, from tile {tile} in sub-palette {palette}, has {colour}",
                named(area)
            );
            self.map.fault(job, "no-pattern", 8, point, &is)
        }))
    }

    /// Which of the colours fills each block.
    fn marks(&self, job: &mut Job, picture: &Picture, colours: &[Colour]) -> Option<Vec<u8>> {
        picture.require_size(job, self.map.width, self.map.height)?;
        all(picture.areas(BLOCK).map(|area| {
            let colour = picture.colour(area.corner);
            if let Some(point) = picture.unevenness(area) {
                let is = format!("differs from {}, but {} must be one colour", shown(Some(colour)), named(area));
                return picture.fault(job, "uneven-block", 8, point, &is);
            }
            colours.iter().position(|&known| known == colour).map(|mark| mark as u8).or_else(|| {
                let known = listed(colours.iter().map(|&known| shown(Some(known))));
                let is = format!("fills {}, but only these have a meaning: {known}", named(area));
                picture.fault(job, "extra-colour", 8, area.corner, &is)
            })
        }))
    }
}

fn named(block: Area) -> String {
    format!("block {},{}", block.corner.0 / BLOCK, block.corner.1 / BLOCK)
}

/// 1024 bytes for each screen, in row order. `cell` gives the tile and the sub-palette at a pixel.
pub(super) fn nametables(width: u32, height: u32, cell: impl Fn(Point) -> (u8, u8)) -> Vec<u8> {
    let mut data = Vec::new();
    for (column, row) in points(width / SCREEN.0, height / SCREEN.1) {
        let cell = |(x, y)| if y < SCREEN.1 { cell((column * SCREEN.0 + x, row * SCREEN.1 + y)) } else { (0, 0) };
        data.extend(grid(SCREEN.0, SCREEN.1, 8).map(|tile| cell(tile.corner).0));
        data.extend(grid(SCREEN.0, SCREEN.1, 2 * BLOCK).map(|Area { corner: (x, y), .. }| {
            let quarters = points(2, 2).map(|(right, down)| cell((x + right * BLOCK, y + down * BLOCK)).1);
            quarters.enumerate().map(|(quarter, palette)| palette << (2 * quarter)).sum::<u8>()
        }));
    }
    data
}
