//! Rearranges and recolours the tiles of pictures on their way to a pattern table.

use super::chr::{Patterns, TABLE_SIDE, TABLE_TILES};
use super::picture::{BLACK, draw};
use super::subpalettes::SubPalettes;
use super::{Job, Picture, all, listed};
use crate::diagnostics::counted;
use crate::image::Image;

/// More sub-palettes than this are a picture given in the wrong place.
const MAX_SUB_PALETTES: usize = 4096;

/// One row of tiles: each column from top to bottom, so that 8x16 sprites stay in pairs.
pub fn strip(job: &mut Job, picture: &Picture) -> Option<Image> {
    picture.require_multiple(job, 8, 16)?;
    let rows = picture.height / 8;
    Some(draw(picture.width * rows, 8, |(x, y)| picture.colour((x / 8 / rows * 8 + x % 8, x / 8 % rows * 8 + y))))
}

/// A pattern table of the tiles of these strips, and then black.
pub fn join(job: &mut Job, strips: &[Picture]) -> Option<Image> {
    all(strips.iter().map(|strip| {
        strip.require(job, strip.height == 8 && strip.width.is_multiple_of(8), "must be one row of 8x8 tiles")
    }))?;
    let tiles: Vec<_> = strips.iter().flat_map(|strip| strip.areas(8).map(move |area| (strip, area.corner))).collect();
    if let Some(&(strip, corner)) = tiles.get(TABLE_TILES) {
        let (place, count) = (strip.place(8, corner), tiles.len());
        return job
            .fail("too-many-tiles", format!("{place}: the table is full; it holds {TABLE_TILES} of {count} tiles"));
    }
    Some(draw(TABLE_SIDE, TABLE_SIDE, |(x, y)| {
        let tile = tiles.get((y / 8 * 16 + x / 8) as usize);
        tile.map_or(BLACK, |(strip, corner)| strip.colour((corner.0 + x % 8, y % 8)))
    }))
}

/// The first table, with the second's tiles where only those are more than one flat colour.
pub fn merge(job: &mut Job, first: &Picture, second: &Picture) -> Option<Image> {
    all([first, second].into_iter().map(|table| table.require_size(job, TABLE_SIDE, TABLE_SIDE)))?;
    let drawn: Vec<_> =
        first.areas(8).map(|area| [first, second].map(|table| table.unevenness(area).is_some())).collect();
    let clashes: Vec<_> = (0..drawn.len()).filter(|&tile| drawn[tile] == [true, true]).collect();
    if !clashes.is_empty() {
        let (one, other, count) = (&first.name, &second.name, counted(clashes.len(), "tile"));
        let message = format!("`{one}` and `{other}` both draw on {count}; those of `{one}` are kept");
        job.warn("tile-clash", message, format!("tiles: {}", listed(clashes)));
    }
    Some(draw(TABLE_SIDE, TABLE_SIDE, |(x, y)| {
        if drawn[(y / 8 * 16 + x / 8) as usize] == [false, true] { second } else { first }.colour((x, y))
    }))
}

/// Numbers the colours of each tile by the first sub-palette that has them all.
pub fn reduce(job: &mut Job, table: &Picture, palettes: &Picture) -> Option<Patterns> {
    let sized = table.require_size(job, TABLE_SIDE, TABLE_SIDE);
    let (palettes, ()) = SubPalettes::read(job, palettes, 4, MAX_SUB_PALETTES).zip(sized)?;
    let mut unclear = Vec::new();
    let tiles = all(table.areas(8).map(|area| {
        let chosen = palettes.choose(job, table, area, 8)?;
        let mut readings = (chosen..palettes.0.len()).filter_map(|palette| palettes.tile(palette, table, area));
        let tile = readings.next()?;
        unclear.extend(readings.any(|other| other != tile).then_some(area.number));
        Some(tile)
    }))?;
    if !unclear.is_empty() {
        let (name, count) = (&table.name, counted(unclear.len(), "tile"));
        let message = format!("several sub-palettes fit {count} of `{name}`, in different ways; the first is used");
        job.warn("ambiguous-sub-palette", message, format!("tiles: {}", listed(unclear)));
    }
    Some(Patterns(tiles))
}
