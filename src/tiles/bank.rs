//! Tile banks after PROMETEU's: a sheet of 4-bit indices and 64 palettes, with a JSON sidecar that describes them.

use super::picture::{BLACK, Pixel, draw, draw_indexed, grid, index_in_sheet, points};
use super::subpalettes::{Room, SubPalettes};
use super::{Job, Picture, Tile, all};
use crate::image::{Colour, Image};
use crate::source::{Shown, Span};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub const TILE_SIZES: [u32; 3] = [8, 16, 32];
pub const PALETTES: usize = 64;

const COLOURS: usize = 16;
const SIDE: u32 = 256;
const SHEET_BYTES: usize = (SIDE * SIDE / 2) as usize;
const BYTES: usize = SHEET_BYTES + PALETTES * COLOURS * 2;

/// Of the sidecar. Raise it with any change, and go on reading the older ones.
const VERSION: u64 = 1;
const FORMAT: &str = "TILES/indexed_v1";

/// Which half of a byte has the left pixel.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nibbles {
    HighFirst,
    LowFirst,
}

impl Nibbles {
    fn shift(self, x: u32) -> u32 {
        if x.is_multiple_of(2) == (self == Nibbles::HighFirst) { 4 } else { 0 }
    }
}

#[derive(Serialize, Deserialize)]
struct Sidecar {
    version: u64,
    format: String,
    tile_size: u32,
    width: u32,
    height: u32,
    palette_count: usize,
    nibble_order: Nibbles,
}

impl Sidecar {
    fn parse(text: &str) -> Result<Sidecar, String> {
        // The version comes first, since another one may have other fields.
        let fields: serde_json::Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if let Some(version) = fields.get("version").filter(|&version| version != VERSION) {
            return Err(format!("it has version {version}, and this grfc reads version {VERSION}"));
        }
        let sidecar: Sidecar = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if sidecar.format != FORMAT {
            Err(format!("`format` must be \"{FORMAT}\""))
        } else if !TILE_SIZES.contains(&sidecar.tile_size) {
            Err(format!("`tile_size` is {}, but must be 8, 16 or 32", sidecar.tile_size))
        } else if (sidecar.width, sidecar.height, sidecar.palette_count) != (SIDE, SIDE, PALETTES) {
            Err(format!("`width` and `height` must be {SIDE}, and `palette_count` {PALETTES}"))
        } else {
            Ok(sidecar)
        }
    }
}

pub fn sidecar_path(bank: &Path) -> PathBuf {
    bank.with_added_extension("json")
}

/// Five bits of red, six of green and five of blue.
#[derive(Clone, Copy, Default)]
pub(super) struct Rgb565(u16);

impl Rgb565 {
    pub fn narrow([red, green, blue]: Colour) -> Rgb565 {
        Rgb565::join([red >> 3, green >> 2, blue >> 3])
    }

    pub fn widen(self) -> Colour {
        let [red, green, blue] = self.split();
        [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2]
    }

    pub fn join(channels: [u8; 3]) -> Rgb565 {
        let [red, green, blue] = channels.map(u16::from);
        Rgb565(red << 11 | green << 5 | blue)
    }

    pub fn split(self) -> [u8; 3] {
        [self.0 >> 11, self.0 >> 5 & 63, self.0 & 31].map(|channel| channel as u8)
    }
}

pub(super) fn capacity(tile_size: u32) -> usize {
    (SIDE / tile_size).pow(2) as usize
}

pub(super) fn room(tile_size: u32) -> Room {
    Room { palettes: PALETTES, colours: COLOURS, area: tile_size, tile: tile_size }
}

/// Every tile and every palette is present; the unused ones are zero.
pub struct Bank {
    pub(super) tile_size: u32,
    pub(super) tiles: Vec<Tile>,
    pub(super) palettes: [[Rgb565; COLOURS]; PALETTES],
}

impl Bank {
    pub(super) fn new(tile_size: u32, mut tiles: Vec<Tile>, colours: &SubPalettes) -> Bank {
        tiles.resize(capacity(tile_size), vec![0; tile_size.pow(2) as usize]);
        let mut palettes = [[Rgb565::default(); COLOURS]; PALETTES];
        for (slot, pixel) in
            palettes.iter_mut().zip(&colours.0).flat_map(|(slots, pixels)| slots.iter_mut().zip(pixels))
        {
            *slot = Rgb565::narrow(pixel.unwrap_or(BLACK));
        }
        Bank { tile_size, tiles, palettes }
    }

    /// Keeps every tile of a sheet, in row order.
    pub fn from_sheet(job: &mut Job, sheet: &Picture, palettes: Option<&Picture>, size: u32) -> Option<Bank> {
        let given = palettes.map(|palettes| SubPalettes::read(job, palettes, COLOURS, PALETTES));
        sheet.require_multiple(job, size, size)?;
        let wanted = format!("a bank holds {} tiles of {size}x{size}", capacity(size));
        sheet.require(job, sheet.areas(size).count() <= capacity(size), &wanted)?;
        let indexed = sheet.has_indices();
        let palettes = match given {
            Some(given) if indexed => given?,
            Some(given) => given?.see_through_for(sheet),
            None if indexed => {
                let palette = |colours: &[Colour]| colours.iter().copied().map(Pixel::Some).collect();
                SubPalettes(sheet.palette().chunks(COLOURS).map(palette).collect())
            }
            None => SubPalettes::derive(job, sheet, Room { palettes: 1, ..room(size) }, Some(None))?,
        };
        let tiles = all(sheet.areas(size).map(|area| {
            if !indexed {
                return palettes.tile(palettes.choose(job, sheet, area, size)?, sheet, area);
            }
            let index = |point| match sheet.index(point) {
                index @ 0..16 => Some(index),
                index => {
                    sheet.fault(job, "extra-colour", size, point, &format!("has index {index}, but 15 is the last"))
                }
            };
            area.points().map(index).collect()
        }))?;
        Some(Bank::new(size, tiles, &palettes))
    }

    /// The payload and its sidecar.
    pub fn encode(&self, nibbles: Nibbles) -> [Vec<u8>; 2] {
        let nibble = |x, y| index_in_sheet(&self.tiles, self.tile_size, SIDE, (x, y)) << nibbles.shift(x);
        let sheet = points(SIDE / 2, SIDE).map(|(x, y)| nibble(2 * x, y) | nibble(2 * x + 1, y));
        let palettes = self.palettes.as_flattened().iter().flat_map(|colour| colour.0.to_le_bytes());
        let sidecar = Sidecar {
            version: VERSION,
            format: FORMAT.to_owned(),
            tile_size: self.tile_size,
            width: SIDE,
            height: SIDE,
            palette_count: PALETTES,
            nibble_order: nibbles,
        };
        let sidecar = serde_json::to_string_pretty(&sidecar).expect("it is plain data") + "\n";
        [sheet.chain(palettes).collect(), sidecar.into_bytes()]
    }

    /// `named_at` is the place in a scene that asks for the bank.
    pub fn read(job: &mut Job, path: &Path, named_at: Span) -> Option<Bank> {
        let (payload, beside) = (job.read(path, named_at)?, sidecar_path(path));
        let sidecar = job.read_text(&beside, named_at).and_then(|(_, text)| {
            let parsed = Sidecar::parse(&text).map_err(|why| format!("cannot use `{}`: {why}", beside.shown()));
            job.accept(parsed, "bad-sidecar", named_at)
        });
        let Sidecar { tile_size, nibble_order, .. } = sidecar?;
        if payload.len() != BYTES {
            let code = if payload.len() < BYTES { "short-file" } else { "long-file" };
            let message = format!("`{}` has {} bytes, but a bank has {BYTES}", path.shown(), payload.len());
            return job.fail_at(code, named_at, message);
        }
        let index = |(x, y)| payload[(y * SIDE + x) as usize / 2] >> nibble_order.shift(x) & 15;
        let tiles = grid(SIDE, SIDE, tile_size).map(|area| area.points().map(index).collect()).collect();
        let mut palettes = [[Rgb565::default(); COLOURS]; PALETTES];
        for (slot, &bytes) in palettes.as_flattened_mut().iter_mut().zip(payload[SHEET_BYTES..].as_chunks().0) {
            *slot = Rgb565(u16::from_le_bytes(bytes));
        }
        Some(Bank { tile_size, tiles, palettes })
    }

    /// The indices, shown in one of the palettes.
    pub fn sheet(&self, palette: usize) -> Image {
        let colours = self.palettes[palette].map(Rgb565::widen);
        draw_indexed(SIDE, SIDE, &colours, |point| index_in_sheet(&self.tiles, self.tile_size, SIDE, point))
    }

    /// A row for each palette.
    pub fn palette_rows(&self) -> Image {
        draw(COLOURS as u32, PALETTES as u32, |(x, y)| self.palettes[y as usize][x as usize].widen())
    }
}
