//! Cuts an ordinary picture into distinct tiles, a map and sub-palettes.

use super::bank::{self, Bank, Nibbles};
use super::chr::{Container, Patterns, TABLE_BYTES, TABLE_TILES};
use super::level::{BLOCK, SCREEN, nametables};
use super::map::{Cell, Map};
use super::picture::{grid, points, shown};
use super::subpalettes::{Room, SubPalettes, require_one_backdrop};
use super::system::SAFE_BLACK;
use super::{Job, Picture, System, Tile, all};
use crate::image::Colour;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

const NES_SPRITES: usize = 64;

#[derive(Clone, Copy)]
pub enum Target {
    NesBackground(System),
    NesSprites(System),
    Bank { tile_size: u32, nibbles: Nibbles },
}

/// Where the sub-palettes come from.
pub enum Colours<'a> {
    Given(&'a Picture),
    /// With the colour of index 0, if the artist names it.
    Derived(Option<Colour>),
}

pub struct Packed {
    /// Each with its ending.
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub tiles: usize,
    pub palettes: usize,
}

pub fn pack(job: &mut Job, picture: &Picture, target: Target, colours: Colours) -> Option<Packed> {
    let nes = |area| (Room { palettes: 4, colours: 4, area, tile: 8 }, TABLE_TILES);
    let (room, most_tiles) = match target {
        Target::NesBackground(_) => nes(BLOCK),
        Target::NesSprites(_) => {
            picture.require(job, picture.width.max(picture.height) <= 256, "sprites reach no further than 256x256")?;
            nes(8)
        }
        Target::Bank { tile_size, .. } => (bank::room(tile_size), bank::capacity(tile_size)),
    };
    picture.require_multiple(job, room.tile, room.tile)?;
    let background = matches!(target, Target::NesBackground(_));
    let palettes = match colours {
        Colours::Given(given) if background => {
            let palettes = SubPalettes::read(job, given, room.colours, room.palettes)?;
            require_one_backdrop(job, given, given.height).and(Some(palettes))?
        }
        Colours::Given(given) => SubPalettes::read(job, given, room.colours, room.palettes)?.see_through_for(picture),
        Colours::Derived(None) if background && !picture.has_transparency() => {
            SubPalettes::derive(job, picture, room, None)?
        }
        Colours::Derived(first) => SubPalettes::derive(job, picture, room, Some(first))?,
    };
    let (tiles, map) = cut(job, picture, room, &palettes, background, most_tiles)?;

    let counts = (tiles.len(), palettes.0.len());
    let files = match target {
        Target::NesBackground(system) | Target::NesSprites(system) => {
            let mut patterns = Patterns(tiles).encode(Container::Chr);
            patterns.resize(TABLE_BYTES, 0);
            let places = if background { ("nam", screens(&map)) } else { ("oam", sprites(job, picture, &map)) };
            vec![("chr", patterns), places, ("pal", nes_palette(job, picture, &palettes, system))]
        }
        Target::Bank { tile_size, nibbles } => {
            let [payload, sidecar] = Bank::new(tile_size, tiles, &palettes).encode(nibbles);
            vec![("bank", payload), ("bank.json", sidecar), ("map", map.to_string().into_bytes())]
        }
    };
    Some(Packed { files, tiles: counts.0, palettes: counts.1 })
}

/// A NES background fills whole screens, and has neither mirrored tiles nor empty cells.
fn cut(
    job: &mut Job,
    picture: &Picture,
    room: Room,
    palettes: &SubPalettes,
    background: bool,
    most: usize,
) -> Option<(Vec<Tile>, Map)> {
    let chosen = all(picture.areas(room.area).map(|area| palettes.choose(job, picture, area, room.tile)))?;
    let (unit, mirrors) = if background { (SCREEN, 1) } else { ((1, 1), 4) };
    let (width, height) = (picture.width.next_multiple_of(unit.0), picture.height.next_multiple_of(unit.1));
    let (mut tiles, mut cells, mut overflow) = (IndexSet::new(), Vec::new(), None);
    for area in grid(width, height, room.tile) {
        let (x, y) = area.corner;
        let inside = x < picture.width && y < picture.height;
        let number = y / room.area * picture.width.div_ceil(room.area) + x / room.area;
        let palette = if inside { chosen[number as usize] } else { 0 };
        let tile = palettes.tile(palette, picture, area).expect("the palette was chosen for these pixels");
        if !background && tile.iter().all(|&index| index == 0) {
            cells.push(None);
            continue;
        }
        let plain = Cell { tile: tiles.len(), palette: palette as u8, flip_x: false, flip_y: false };
        let known = (0..mirrors).find_map(|mirror| {
            let cell = Cell { flip_x: mirror & 1 != 0, flip_y: mirror & 2 != 0, ..plain };
            let seen: Tile = points(room.tile, room.tile).map(|point| cell.index(&tile, room.tile, point)).collect();
            Some(Cell { tile: tiles.get_index_of(&seen)?, ..cell })
        });
        if known.is_none() {
            overflow =
                overflow.or((tiles.len() == most).then_some((x.min(picture.width - 1), y.min(picture.height - 1))));
            tiles.insert(tile);
        }
        cells.push(known.or(Some(plain)));
    }
    if let Some(point) = overflow {
        let (place, count) = (picture.place(room.tile, point), tiles.len());
        return job.fail("too-many-tiles", format!("{place}: only {most} of the {count} different tiles fit"));
    }
    Some((tiles.into_iter().collect(), Map { columns: (width / room.tile) as usize, cells }))
}

fn screens(map: &Map) -> Vec<u8> {
    nametables(map.columns as u32 * 8, map.rows() as u32 * 8, |(x, y)| {
        let cell = map.cells[y as usize / 8 * map.columns + x as usize / 8];
        cell.map_or((0, 0), |cell| (cell.tile as u8, cell.palette))
    })
}

/// Four bytes a sprite, as the PPU keeps them.
fn sprites(job: &mut Job, picture: &Picture, map: &Map) -> Vec<u8> {
    let placed = picture.areas(8).zip(&map.cells).filter_map(|(area, cell)| Some((area.corner, (*cell)?)));
    let entry = |((x, y), cell): (_, Cell)| {
        let attributes = cell.palette | u8::from(cell.flip_x) << 6 | u8::from(cell.flip_y) << 7;
        [y as u8, cell.tile as u8, attributes, x as u8]
    };
    let entries: Vec<_> = placed.map(entry).collect();
    if entries.len() > NES_SPRITES {
        let message = format!("`{}` takes {} sprites", picture.name, entries.len());
        job.warn("too-many-sprites", message, format!("the NES shows {NES_SPRITES} at a time"));
    }
    entries.into_flattened()
}

/// Four sub-palettes of the NES's colour numbers.
fn nes_palette(job: &mut Job, picture: &Picture, palettes: &SubPalettes, system: System) -> Vec<u8> {
    let number = |colour| system.nearest(colour, true);
    let mut owners = FxHashMap::default();
    for colour in palettes.0.iter().flatten().flatten().copied().collect::<IndexSet<_>>() {
        if let Some(other) = owners.insert(number(colour), colour) {
            let (name, one, other) = (&picture.name, shown(Some(other)), shown(Some(colour)));
            let message = format!("{one} and {other} of `{name}` both become ${:02X}", number(colour));
            job.warn("merged-colours", message, "`grfc tiles index` shows a picture in the NES's colours");
        }
    }
    let slot = |at: usize| {
        let palette = if at.is_multiple_of(4) { 0 } else { at / 4 };
        palettes.0.get(palette).and_then(|palette| *palette.get(at % 4)?).map_or(SAFE_BLACK, number)
    };
    (0..16).map(slot).collect()
}
