//! Keeps the layouts of industries, airports and stations, and the tables of bridges, in the form that drawing needs.

use super::Loader;
use crate::game::plans::{PlannedTile, Plans, original_layouts};
use crate::game::{ItemId, tile_feature};
use crate::grf::actions::{Field, Tile, TileLayout, Value};
use crate::spec::{Aspect, Feature};

/// Among the flags of a station's tile type.
const BLOCKED: u32 = 1 << 2;

impl Loader<'_> {
    fn plans(&mut self, id: ItemId) -> &mut Plans {
        self.world.plans.entry(id).or_default()
    }

    pub(super) fn keep_plans(&mut self, id: ItemId, aspect: Aspect, value: &Value) {
        match (aspect, value) {
            _ if self.world.setup.is_survey => {}
            (Aspect::SpriteLayouts, Value::List(layouts)) => {
                let sprites =
                    |layout: &Value| if let Value::Sprites(sprites) = layout { sprites.clone() } else { vec![] };
                self.plans(id).sprite_layouts = layouts[..layouts.len() & !1].iter().map(sprites).collect();
            }
            (Aspect::Platforms, Value::List(sizes)) => {
                for size in sizes {
                    if let Value::Numbered(numbers, tiles) = size
                        && let ([length, count], Value::Bytes(tiles)) = (&numbers[..], &**tiles)
                    {
                        self.plans(id).platforms.push(([count.byte(), length.byte()], (*tiles).into()));
                    }
                }
            }
            (Aspect::CopiedSpriteLayouts | Aspect::CopiedPlatforms, _) => {
                let Some(source) = self.find_item(Feature::Stations, value.as_number() as u16) else { return };
                let source = self.plans(source).clone();
                match aspect {
                    Aspect::CopiedPlatforms => self.plans(id).platforms = source.platforms,
                    _ => self.plans(id).sprite_layouts = source.sprite_layouts,
                }
            }
            (Aspect::BridgeTables, Value::List(tables)) => {
                for table in tables {
                    if let Value::Numbered(number, places) = table {
                        let bridge = self.world.item(id).id;
                        self.world.bridges.set(bridge, number[0].value as usize, places.elements());
                    }
                }
            }
            (Aspect::BlockedTiles, _) => {
                self.plans(id).blocked = (0..8).map(|kind| value.as_number() >> kind & 1 != 0).collect();
            }
            (Aspect::TileFlags, _) => {
                self.plans(id).blocked = value.elements().map(|flags| flags & BLOCKED != 0).collect();
            }
            _ => {}
        }
    }

    pub(super) fn keep_tile_layouts(&mut self, id: ItemId, layouts: &[&TileLayout]) {
        if self.world.setup.is_survey {
            return;
        }
        let feature = tile_feature(self.world.item(id).feature);
        let planned = |(x, y, tile): &(Field, Field, Tile)| {
            let tile = match tile {
                Tile::Own(own) => PlannedTile::Own(*self.items.get(&(self.grf, feature, own.value as u16))?),
                Tile::Original(number) => PlannedTile::Original(number.byte()),
                Tile::Clear => return None,
            };
            Some(([x, y].map(|offset| offset.byte().into()), tile))
        };
        let tiles = |layout: &&TileLayout| match layout {
            TileLayout::Tiles { tiles, .. } => tiles.iter().filter_map(planned).collect(),
            TileLayout::Copy { industry, layout } => {
                original_layouts(industry.value).nth(layout.value as usize).unwrap_or_default()
            }
        };
        self.plans(id).tile_layouts = layouts.iter().map(tiles).collect();
    }
}
