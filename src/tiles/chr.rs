//! Tiles of 8x8 pixels in two bit planes: NES CHR files, and Raquet's PPF files, which add a header.

use super::picture::{BLACK, Pixel, brightness, draw, draw_indexed, index_in_sheet, shown};
use super::{Job, Picture, Tile, all, listed};
use crate::diagnostics::counted;
use crate::image::{Colour, Image};
use crate::source::{Shown, Span};
use std::cmp::Reverse;
use std::path::Path;

/// How a picture shows the four indices.
pub const STANDARD: [Colour; 4] = [BLACK, [255, 255, 255], [255, 0, 0], [0, 0, 255]];

/// A pattern table is a square picture of this side, and this many tiles and bytes.
pub(super) const TABLE_SIDE: u32 = 128;
pub(super) const TABLE_TILES: usize = 256;
pub(super) const TABLE_BYTES: usize = TABLE_TILES * TILE_BYTES;

const TILE_BYTES: usize = 16;
const PPF_HEADER: &[u8; 8] = b"PPFv\x01\0\0\0";

/// Sixteen times the largest CHR ROM of a cartridge.
pub const MAX_BYTES: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container {
    Chr,
    Ppf,
}

pub struct Patterns(pub(super) Vec<Tile>);

impl Patterns {
    pub fn read(job: &mut Job, path: &Path, container: Container) -> Option<Patterns> {
        let (file, name) = (job.read(path, Span::NONE)?, path.shown());
        let data = match (container, file.strip_prefix(PPF_HEADER)) {
            (Container::Chr, None) => &file[..],
            (Container::Ppf, Some(data)) => data,
            (Container::Chr, Some(_)) => return job.fail("bad-header", format!("`{name}` is a PPF file, not CHR")),
            (Container::Ppf, None) => {
                let reason = match file.strip_prefix(&PPF_HEADER[..4]).map(<[u8]>::first_chunk) {
                    Some(Some(&version)) => format!("has PPF version {}; only 1 is known", u32::from_le_bytes(version)),
                    Some(None) => "ends within its header".to_owned(),
                    None => "does not start with `PPFv`, as a PPF file does".to_owned(),
                };
                return job.fail("bad-header", format!("`{name}` {reason}"));
            }
        };
        let (whole, spare) = (data.len() / TILE_BYTES, data.len() % TILE_BYTES);
        // Raquet's editor writes 8192 bytes with the header, which leaves half a tile.
        if data.is_empty() || (spare != 0 && (container, spare) != (Container::Ppf, TILE_BYTES / 2)) {
            return job.fail("short-file", format!("`{name}` ends in tile {whole}, after {spare} of its 16 bytes"));
        }
        if data.len() > MAX_BYTES {
            return job.fail("long-file", format!("`{name}` has more than the limit of 16 MiB of tiles"));
        }
        Some(Patterns::decode(data))
    }

    /// The first pattern table of a CHR file.
    pub fn read_table(job: &mut Job, path: &Path) -> Option<Patterns> {
        let file = job.read(path, Span::NONE)?;
        file.get(..TABLE_BYTES).map(Patterns::decode).or_else(|| {
            let (name, length, tile) = (path.shown(), counted(file.len(), "byte"), file.len() / TILE_BYTES);
            job.fail("short-file", format!("`{name}` ends in tile {tile}, after {length}; a table has {TABLE_BYTES}"))
        })
    }

    fn decode(data: &[u8]) -> Patterns {
        let tile = |bytes: &[u8]| {
            let bit = |row: usize, x: usize| bytes.get(row).map_or(0, |byte| byte >> (7 - x) & 1);
            (0..64).map(|at| bit(at / 8, at % 8) | bit(8 + at / 8, at % 8) << 1).collect()
        };
        Patterns(data.chunks(TILE_BYTES).map(tile).collect())
    }

    pub fn encode(&self, container: Container) -> Vec<u8> {
        let mut file = if container == Container::Ppf { PPF_HEADER.to_vec() } else { Vec::new() };
        for (tile, plane) in self.0.iter().flat_map(|tile| [(tile, 0), (tile, 1)]) {
            file.extend(tile.chunks(8).map(|row| row.iter().fold(0, |byte, index| byte << 1 | index >> plane & 1)));
        }
        file
    }

    /// Pads with zeros, or cuts zeros off.
    pub fn encode_to_size(&self, job: &mut Job, source: &Path, container: Container, size: usize) -> Option<Vec<u8>> {
        let mut file = self.encode(container);
        let header = file.len() - self.0.len() * TILE_BYTES;
        let needed = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1).max(header + 1);
        if size < needed {
            let (name, tile) = (source.shown(), (needed - 1 - header) / TILE_BYTES);
            return job.fail("too-many-tiles", format!("`{name}`, tile {tile}: it does not fit into {size} bytes"));
        }
        file.resize(size, 0);
        Some(file)
    }

    /// A pattern table that is drawn in the standard colours.
    pub fn from_table(job: &mut Job, picture: &Picture) -> Option<Patterns> {
        picture.require_size(job, TABLE_SIDE, TABLE_SIDE)?;
        Patterns::by_colours(job, picture, &STANDARD.map(Some))
    }

    /// Any picture of whole tiles in four colours.
    pub fn from_picture(job: &mut Job, picture: &Picture, colours: Option<[Colour; 4]>) -> Option<Patterns> {
        picture.require_multiple(job, 8, 8)?;
        if let Some(colours) = colours {
            return Patterns::by_colours(job, picture, &colours.map(Some));
        }
        let mut census = picture.census(picture.points());
        let empty = if census.contains_key(&None) { None } else { Some(BLACK) };
        let mut standard = STANDARD.map(Some);
        standard[0] = empty;
        if census.keys().all(|pixel| standard.contains(pixel)) {
            return Patterns::by_colours(job, picture, &standard);
        }
        if picture.has_indices() && picture.points().all(|point| picture.index(point) < 4) {
            let tiles = picture.areas(8).map(|area| area.points().map(|point| picture.index(point)).collect());
            return Some(Patterns(tiles.collect()));
        }
        // The rarest colours are the likeliest to be slips of the brush.
        census.sort_by_cached_key(|pixel, &(_, count)| (pixel.is_some(), Reverse(count)));
        let mut colours: Vec<Pixel> = census.into_keys().take(4).collect();
        colours.sort_by_key(brightness);
        let patterns = Patterns::by_colours(job, picture, &colours)?;
        let message = format!("the colours of `{}` are numbered from dark to light: {}", picture.name, names(&colours));
        job.warn("guessed-colours", message, "`--colours` gives the order");
        Some(patterns)
    }

    /// Transparent is always index 0.
    fn by_colours(job: &mut Job, picture: &Picture, colours: &[Pixel]) -> Option<Patterns> {
        let index = |pixel: Pixel| pixel.map_or(Some(0), |_| colours.iter().position(|&colour| colour == pixel));
        let known = names(colours);
        let strays = picture.census(picture.points().filter(|&point| index(picture.pixel(point)).is_none()));
        all(strays.values().map(|&(point, count)| {
            let is = format!("is not among the four colours {known} ({} in all)", counted(count, "pixel"));
            picture.fault::<()>(job, "extra-colour", 8, point, &is)
        }))?;
        let tiles =
            picture.areas(8).map(|area| area.points().map(|at| Some(index(picture.pixel(at))? as u8)).collect());
        tiles.collect::<Option<_>>().map(Patterns)
    }

    /// Paletted, sixteen tiles a row.
    pub fn to_picture(&self, colours: [Colour; 4]) -> Image {
        let (width, height) = (self.0.len().min(16) as u32 * 8, self.0.len().div_ceil(16) as u32 * 8);
        draw_indexed(width, height, &colours, |point| index_in_sheet(&self.0, 8, width, point))
    }

    /// In full colour, which is all that the older tools read.
    pub fn to_table(&self) -> Image {
        draw(TABLE_SIDE, TABLE_SIDE, |point| STANDARD[usize::from(index_in_sheet(&self.0, 8, TABLE_SIDE, point))])
    }
}

fn names(colours: &[Pixel]) -> String {
    listed(colours.iter().copied().map(shown))
}
