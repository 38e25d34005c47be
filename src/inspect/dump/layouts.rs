//! The sprites of a tile, and the tiles of an industry or an airport.

use super::facts::Placed;
use super::outline::Outline;
use super::phrase::{Hexadecimal, Phrase, joined};
use crate::grf::actions::{Field, LayoutSprite, Tile, TileLayout};
use crate::spec::{Feature, LAYOUT_FLAGS, LAYOUT_NUMBER_BITS};

/// `own` spells its sprite and its palette, where these are the NewGRF's.
pub fn sprite(placed: Placed, sprite: &LayoutSprite, own: [Option<Phrase>; 2], depth: usize, out: &mut Outline) {
    let original = |field: Field| Field { value: field.value & LAYOUT_NUMBER_BITS, ..field };
    let ([own_sprite, own_palette], (offset, size)) = (own, sprite.geometry.split_at(sprite.geometry.len().min(3)));
    let name = match offset.len() {
        0 => "ground",
        2 => "child",
        _ => "building",
    };
    out.line(
        depth,
        name,
        own_sprite.unwrap_or_else(|| Phrase::of(("sprite ", placed.number(original(sprite.sprite))))),
    );
    if !offset.is_empty() {
        out.add((" at ", joined(offset.iter().map(|&field| placed.spelled(field, |value| value as i8)), ",")));
    }
    if !size.is_empty() {
        out.add((" size ", joined(size.iter().map(|&field| placed.number(field)), ",")));
    }
    let modes = [
        (sprite.sprite.value >> 15, ", recoloured"),
        (sprite.sprite.value >> 14, ", transparent"),
        (sprite.palette.value >> 14, ", always drawn"),
    ];
    modes.into_iter().filter(|mode| mode.0 & 1 != 0).for_each(|mode| out.add(mode.1));
    let palette = original(sprite.palette);
    match own_palette {
        Some(own) => out.add((", palette ", own)),
        None if palette.value == 0 && placed.node.filled(palette).is_none() => {}
        None => out.add((", palette ", placed.number(palette))),
    }
    let unknown = sprite.flags.map_or(0, |flags| flags.value >> LAYOUT_FLAGS.len() << LAYOUT_FLAGS.len());
    out.add((unknown != 0 && !placed.facts.style.is_old()).then_some((", unknown flags ", Hexadecimal(unknown))));
    for (index, &(name, field)) in sprite.registers.iter().enumerate() {
        let (opening, closing) = if index < sprite.register_count() { (" LOAD_TEMP(", ")") } else { (" ", "") };
        out.add((", ", name, opening, placed.number(field), closing));
    }
}

/// The layout of an item of this feature.
pub fn tiles(placed: Placed, feature: Feature, index: usize, layout: &TileLayout, depth: usize, out: &mut Outline) {
    let (name, shown) = (("layout ", index), |field| placed.number(field));
    let tiles = if feature == Feature::Airports { Feature::AirportTiles } else { Feature::IndustryTiles };
    let own = |id| placed.facts.item(tiles, id);
    match layout {
        TileLayout::Copy { industry, layout } => {
            out.line(depth, name, ("layout ", shown(*layout), " of the game's industry ", shown(*industry)));
        }
        TileLayout::Tiles { rotation, tiles } => {
            out.line(depth, name, rotation.map(|rotation| ("rotation ", shown(rotation))));
            for &(x, y, tile) in tiles {
                match tile {
                    Tile::Own(id) => out.line(depth + 1, (shown(x), ",", shown(y)), ("tile ", placed.spelled(id, own))),
                    Tile::Original(id) => {
                        out.line(depth + 1, (shown(x), ",", shown(y)), ("the game's tile ", shown(id)))
                    }
                    Tile::Clear => out.line(depth + 1, (x.value as i8, ",", y.value as i8), "clear"),
                };
            }
        }
    }
}
