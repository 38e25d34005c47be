//! Draws what the NES would show of a nametable or a list of sprites: the way back from `pack`.

use super::chr::{Container, Patterns, TABLE_TILES};
use super::level::{BLOCK, SCREEN};
use super::map::Cell;
use super::picture::{draw, points};
use super::{Job, System, Tile};
use crate::diagnostics::counted;
use crate::image::{Colour, Image, Layout};
use crate::source::{Shown, Span, has_ending};
use std::path::Path;

const NAME_BYTES: usize = 960;
const SCREEN_BYTES: usize = 1024;
const SPRITE_BYTES: usize = 4;

/// They make a picture of 2^26 pixels at most, and `pack` gives as many sprites for its largest picture.
const MAX_SCREENS: usize = 1092;
const MAX_SPRITES: usize = 1024;

pub struct Screen<'a> {
    /// A nametable, or with the ending `.oam` a list of sprites.
    pub places: &'a Path,
    pub tiles: &'a Path,
    pub palette: &'a Path,
    pub system: System,
    /// Which 256 of the file's tiles are meant.
    pub table: usize,
    /// How many screens stand side by side. Without it, all do.
    pub columns: Option<u32>,
}

impl Screen<'_> {
    pub fn draw(&self, job: &mut Job) -> Option<Image> {
        let is_sprites = has_ending(self.places, &["oam"]);
        let (places, tiles, colours) =
            (job.read(self.places, Span::NONE), self.table(job), self.colours(job, is_sprites));
        let (places, tiles, colours) = (places?, tiles?, colours?);
        let numbers: Vec<u8> = match is_sprites {
            true => places.iter().skip(1).step_by(SPRITE_BYTES).copied().collect(),
            false => places.chunks(SCREEN_BYTES).flat_map(|screen| screen.iter().take(NAME_BYTES)).copied().collect(),
        };
        if let Some(number) = numbers.into_iter().find(|&number| usize::from(number) >= tiles.len()) {
            let (places, name, count) = (self.places.shown(), self.tiles.shown(), counted(tiles.len(), "tile"));
            return job
                .fail("short-file", format!("`{places}` uses tile {number}, but that table of `{name}` has {count}"));
        }
        if is_sprites {
            self.sprites(job, &places, &tiles, colours)
        } else {
            self.background(job, &places, &tiles, colours)
        }
    }

    fn table(&self, job: &mut Job) -> Option<Vec<Tile>> {
        let Patterns(tiles) = Patterns::read(job, self.tiles, Container::of_input(self.tiles))?;
        tiles.chunks(TABLE_TILES).nth(self.table).map(<[Tile]>::to_vec).or_else(|| {
            let (name, count) = (self.tiles.shown(), counted(tiles.len().div_ceil(TABLE_TILES), "table"));
            job.fail("short-file", format!("`{name}` has no table {}; it has {count}, and the first is 0", self.table))
        })
    }

    /// A file of 32 has those of the sprites second.
    fn colours(&self, job: &mut Job, is_sprites: bool) -> Option<[Colour; 16]> {
        let numbers = job.read(self.palette, Span::NONE)?;
        if !matches!(numbers.len(), 16 | 32) {
            let (name, length) = (self.palette.shown(), counted(numbers.len(), "byte"));
            return job.fail(
                "wrong-length",
                format!("`{name}` has {length}, but must be 16 or 32 of the NES's colour numbers"),
            );
        }
        let start = if is_sprites { numbers.len() - 16 } else { 0 };
        // The NES looks at six bits of a number, and shows one backdrop for every sub-palette.
        let number = |at: usize| numbers[if at.is_multiple_of(4) { 0 } else { start + at }] & 0x3F;
        Some(std::array::from_fn(|at| self.system.colours()[usize::from(number(at))]))
    }

    fn background(&self, job: &mut Job, file: &[u8], tiles: &[Tile], colours: [Colour; 16]) -> Option<Image> {
        let screens: Vec<_> = file.chunks(SCREEN_BYTES).collect();
        if file.len() != NAME_BYTES
            && !(file.len().is_multiple_of(SCREEN_BYTES) && (1..=MAX_SCREENS).contains(&screens.len()))
        {
            let (name, length) = (self.places.shown(), counted(file.len(), "byte"));
            let wanted =
                format!("{SCREEN_BYTES} for each of up to {MAX_SCREENS} screens, or {NAME_BYTES} without attributes");
            return job.fail("wrong-length", format!("`{name}` has {length}, but a nametable has {wanted}"));
        }
        let columns = self.columns.unwrap_or(u32::MAX).min(screens.len() as u32);
        Some(draw(columns * SCREEN.0, (screens.len() as u32).div_ceil(columns) * SCREEN.1, |(x, y)| {
            let Some(screen) = screens.get((y / SCREEN.1 * columns + x / SCREEN.0) as usize) else { return colours[0] };
            let (x, y, block) = ((x % SCREEN.0) as usize, (y % SCREEN.1) as usize, BLOCK as usize);
            let index = tiles[usize::from(screen[y / 8 * 32 + x / 8])][y % 8 * 8 + x % 8];
            let attributes = screen.get(NAME_BYTES + y / (2 * block) * 8 + x / (2 * block)).unwrap_or(&0);
            let palette = attributes >> (y / block % 2 * 4 + x / block % 2 * 2) & 3;
            colours[usize::from(palette * 4 + index)]
        }))
    }

    /// On a transparent ground that just holds them. An earlier sprite is in front of a later one.
    fn sprites(&self, job: &mut Job, file: &[u8], tiles: &[Tile], colours: [Colour; 16]) -> Option<Image> {
        let (sprites, spare) = file.as_chunks::<SPRITE_BYTES>();
        if !spare.is_empty() || !(1..=MAX_SPRITES).contains(&sprites.len()) {
            let (name, length) = (self.places.shown(), counted(file.len(), "byte"));
            let wanted = format!("{SPRITE_BYTES} for each of 1 to {MAX_SPRITES} sprites");
            return job.fail("wrong-length", format!("`{name}` has {length}, but must have {wanted}"));
        }
        let reach = |field: usize| sprites.iter().map(|sprite| u32::from(sprite[field]) + 8).max().unwrap_or(8);
        let (width, height) = (reach(3), reach(0));
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        for &[top, tile, attributes, left] in sprites.iter().rev() {
            let cell = Cell {
                tile: tile.into(),
                palette: attributes & 3,
                flip_x: attributes & 0x40 != 0,
                flip_y: attributes & 0x80 != 0,
            };
            for (x, y) in points(8, 8) {
                let index = cell.index(&tiles[cell.tile], 8, (x, y));
                if index != 0 {
                    let [red, green, blue] = colours[usize::from(cell.palette * 4 + index)];
                    pixels[((u32::from(top) + y) * width + u32::from(left) + x) as usize] = [red, green, blue, 255];
                }
            }
        }
        Some(Image { width, height, layout: Layout::Rgba, palette: Vec::new(), pixels: pixels.into_flattened() })
    }
}
