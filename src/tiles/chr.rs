//! Tiles of 8x8 pixels in two bit planes: NES CHR files, Raquet's PPF files, which add a header, and cartridges.

use super::picture::{BLACK, Pixel, brightness, draw, draw_indexed, index_in_sheet, shown};
use super::{Job, Picture, Tile, all, cartridge, listed};
use crate::diagnostics::counted;
use crate::image::{Colour, Image};
use crate::source::{Shown, Span, has_ending};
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
    /// It can only be read.
    Cartridge,
}

impl Container {
    /// By a file's ending. The older tools take any other for CHR.
    pub fn of_input(path: &Path) -> Container {
        let named = [("ppf", Container::Ppf), ("nes", Container::Cartridge)];
        named.into_iter().find(|(ending, _)| has_ending(path, &[ending])).map_or(Container::Chr, |named| named.1)
    }

    /// By a file's first bytes.
    fn of_contents(file: &[u8]) -> Container {
        match file.get(..4) {
            Some(start) if PPF_HEADER.starts_with(start) => Container::Ppf,
            Some(cartridge::MAGIC) => Container::Cartridge,
            _ => Container::Chr,
        }
    }

    /// The bytes of the tiles, or what is wrong with the file.
    fn tiles(self, file: &[u8]) -> Result<&[u8], String> {
        match (self, Container::of_contents(file)) {
            (Container::Chr, Container::Chr) if Image::decode_top(file, 1).is_ok() => {
                Err("is a picture, not CHR".to_owned())
            }
            (Container::Chr, Container::Chr) => Ok(file),
            (Container::Chr, Container::Ppf) => Err("is a PPF file, not CHR".to_owned()),
            (Container::Chr | Container::Cartridge, Container::Cartridge) => cartridge::tiles(file),
            (Container::Cartridge, _) => Err("does not start with `NES`, as a .nes file does".to_owned()),
            (Container::Ppf, Container::Ppf) => {
                file.strip_prefix(PPF_HEADER).ok_or_else(|| match file[4..].first_chunk() {
                    Some(&version) => format!("has PPF version {}; only 1 is known", u32::from_le_bytes(version)),
                    None => "ends within its header".to_owned(),
                })
            }
            (Container::Ppf, _) => Err("does not start with `PPFv`, as a PPF file does".to_owned()),
        }
    }

    fn read<'a>(self, job: &mut Job, path: &Path, file: &'a [u8]) -> Option<&'a [u8]> {
        job.accept(self.tiles(file).map_err(|reason| format!("`{}` {reason}", path.shown())), "bad-header", Span::NONE)
    }
}

pub struct Patterns(pub(super) Vec<Tile>);

impl Patterns {
    pub fn read(job: &mut Job, path: &Path, container: Container) -> Option<Patterns> {
        let (file, name) = (job.read(path, Span::NONE)?, path.shown());
        let data = container.read(job, path, &file)?;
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

    /// The first pattern table of a CHR file, a PPF file or a cartridge.
    pub fn read_table(job: &mut Job, path: &Path) -> Option<Patterns> {
        let file = job.read(path, Span::NONE)?;
        let container = Some(Container::of_contents(&file)).filter(|&found| found != Container::Chr);
        let data = container.unwrap_or(Container::of_input(path)).read(job, path, &file)?;
        data.get(..TABLE_BYTES).map(Patterns::decode).or_else(|| {
            let (name, length, tile) = (path.shown(), counted(data.len(), "byte"), data.len() / TILE_BYTES);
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
