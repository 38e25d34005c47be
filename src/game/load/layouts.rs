//! The sprites of a tile, and the tiles of an industry or an airport.

use super::Loader;
use crate::game::{Fault, ItemId, tile_feature};
use crate::grf::actions::{Field, LayoutSprite, Tile, TileLayout, Value};
use crate::spec::originals::{INDUSTRY_LAYOUTS, RAIL_SPRITES};
use crate::spec::{BASE_SPRITES, Feature, LAYOUT_NUMBER_BITS};
use rustc_hash::FxHashSet;

/// The flags of a sprite by which a register is added to it, or to its palette.
const ADDS_TO_SPRITE: u32 = 0x02;
const ADDS_TO_PALETTE: u32 = 0x04;
/// Every flag that has a register for the sprite.
const SPRITE_REGISTERS: u32 = 0x33;
/// The flags that give a value of variable 10 to find a station's sprite, and its palette, by.
const SPRITE_VARIABLE: u32 = 0x40;
const PALETTE_VARIABLE: u32 = 0x80;
const LAST_VARIABLE_VALUE: u32 = 7;

impl Loader<'_> {
    /// The layout of an Action 2.
    pub(super) fn check_drawn_layout(&mut self, feature: Feature, sprites: &[LayoutSprite]) {
        for set in sprites.iter().flat_map(|sprite| [sprite.set(), sprite.palette_set()]).flatten() {
            if self.ids.set(feature, set.value).is_some_and(|set| set.count == 0) {
                self.at(set.range()).log(Fault::Ignored, "this sprite set is empty, so the game draws a question mark");
            }
        }
    }

    pub(super) fn check_station_layouts(&mut self, value: &Value) {
        let Value::List(layouts) = value else { return };
        if layouts.len() % 2 == 1 {
            self.log(Fault::Ignored, "a station's sprite layouts come in pairs, so the game drops the last of these");
        }
        for layout in layouts {
            if let Value::Sprites(sprites) = layout {
                sprites.iter().for_each(|sprite| self.at(sprite.sprite.range()).check_station_sprite(sprite));
            }
        }
    }

    fn check_station_sprite(&mut self, sprite: &LayoutSprite) {
        let has = |flags: u32| sprite.flags.is_some_and(|all| all.value & flags != 0);
        let is_idle = has(SPRITE_VARIABLE) && !sprite.is_own && !has(SPRITE_REGISTERS)
            || has(PALETTE_VARIABLE) && sprite.palette_set().is_none() && !has(ADDS_TO_PALETTE);
        let number = sprite.sprite.value & LAYOUT_NUMBER_BITS;
        // An Action 6 leads to sprites that the NewGRF has reserved, and can have put at both distances as well.
        let is_patched = self.is_patched();
        let is_shifted = !sprite.is_own && !has(ADDS_TO_SPRITE) && !is_patched;
        if is_idle {
            self.disable(
                Fault::Refused,
                "this has a value for variable 10, but neither a sprite set nor a register to find with it",
            );
        } else if sprite.registers[sprite.register_count()..].iter().any(|value| value.1.value > LAST_VARIABLE_VALUE) {
            self.disable(
                Fault::Refused,
                format!("a layout's values for variable 10 are from 0 to {LAST_VARIABLE_VALUE}"),
            );
        } else if is_shifted && (1..BASE_SPRITES).contains(&number) && !RAIL_SPRITES.contains(&number) {
            let [monorail, maglev] = [1, 2].map(|kind| number + kind * RAIL_SPRITES.count() as u32);
            let text = format!("a station draws sprite {number} as {monorail} on monorail, and as {maglev} on maglev");
            self.notice(Fault::ShiftedSprite, text);
        }
    }

    pub(super) fn tile_layouts(&mut self, id: ItemId, value: &Value) {
        let Value::Tiles(_, layouts) = value else { return };
        let (feature, whole) = (self.world.item(id).feature, self.part.clone());
        let kept: Vec<_> =
            layouts.iter().filter(|layout| self.at(whole.clone()).keeps_layout(feature, layout)).collect();
        self.world.item_mut(id).lacks_layouts = kept.is_empty();
        self.keep_tile_layouts(id, &kept);
    }

    fn keeps_layout(&mut self, feature: Feature, layout: &TileLayout) -> bool {
        let tiles = match layout {
            TileLayout::Tiles { tiles, .. } => tiles,
            TileLayout::Copy { industry, layout } => {
                if INDUSTRY_LAYOUTS.get(industry.value as usize).is_none_or(|all| layout.value as usize >= all.len()) {
                    let text =
                        format!("the game has no industry {} with a layout {} to copy", industry.value, layout.value);
                    self.at(industry.range().start..layout.range().end).disable(Fault::Refused, text);
                }
                return true;
            }
        };
        let is_industry = feature == Feature::Industries;
        if is_industry && tiles.iter().all(|tile| matches!(tile.2, Tile::Clear)) {
            self.log(Fault::Ignored, "the game drops a layout that has no tile to build");
            return false;
        }
        let parts = tile_feature(feature);
        let (mut taken, mut is_kept) = (FxHashSet::default(), true);
        for (x, y, tile) in tiles {
            if let Tile::Own(id) = tile
                && self.find_item(parts, id.value as u16).is_none()
            {
                self.at(id.range()).miss_item(parts, id.value as u16, "it from this layout");
            }
            if !taken.insert((x.value, y.value, is_far(x, y, tile))) {
                let text = format!("a layout has two tiles at {}, {}", x.value as i8, y.value as i8);
                self.at(x.range().start..y.range().end);
                match is_industry {
                    true => self.log(Fault::RepeatedTile, text + ", so the game drops it"),
                    false => self.notice(Fault::RepeatedTile, text),
                }
                is_kept &= !is_industry;
            }
        }
        is_kept
    }
}

/// From 80 up, the offset of a tile that must be clear is negative, and that of any other is not.
fn is_far(x: &Field, y: &Field, tile: &Tile) -> bool {
    x.value.max(y.value) >= 0x80 && !matches!(tile, Tile::Clear)
}
