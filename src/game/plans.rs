//! What the loader keeps only for drawing: where the tiles of an item stand, and which sprites are replaced.

use super::{GrfId, ItemId, World};
use crate::grf::actions::LayoutSprite;
use crate::spec::originals::INDUSTRY_LAYOUTS;
use crate::spec::{Aspect, Feature};
use std::ops::Range;
use std::sync::Arc;

/// Stations copy these from each other, so the long lists are shared.
#[derive(Clone, Default)]
pub struct Plans {
    /// Of an industry or an airport.
    pub tile_layouts: Vec<TileLayout>,
    /// Of a station, by tile type. An empty one stands for the game's own.
    pub sprite_layouts: Arc<[Vec<LayoutSprite>]>,
    /// For a number of platforms and a length, the type of each tile.
    pub platforms: Vec<([u8; 2], Arc<[u8]>)>,
    /// By tile type, whether trains cannot enter it.
    pub blocked: Vec<bool>,
}

/// Each tile with its x and y.
pub type TileLayout = Vec<([i32; 2], PlannedTile)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlannedTile {
    Own(ItemId),
    /// One of the game's, by its number.
    Original(u8),
}

/// Some of the game's sprites, in whose place a NewGRF has put those from one of its records on.
pub struct Replacement {
    pub sprites: Range<u32>,
    pub grf: GrfId,
    pub record: u32,
}

/// Those of one of the game's own industries.
pub fn original_layouts(industry: u32) -> impl Iterator<Item = TileLayout> {
    let planned = |&[x, y, tile]: &[u8; 3]| ([x.into(), y.into()], PlannedTile::Original(tile));
    let layouts = INDUSTRY_LAYOUTS.get(industry as usize).copied().unwrap_or_default();
    layouts.iter().map(move |tiles| tiles.iter().map(planned).collect())
}

impl World {
    /// The NewGRF and the record that are in the place of one of the game's sprites.
    pub fn replacement(&self, sprite: u32) -> Option<(GrfId, u32)> {
        let last = self.replacements.iter().rfind(|replacement| replacement.sprites.contains(&sprite))?;
        Some((last.grf, last.record + (sprite - last.sprites.start)))
    }

    /// An industry that is given none keeps those of the game's industry that it is a copy of.
    pub(super) fn tile_layouts(&self, id: ItemId) -> Vec<TileLayout> {
        let (item, own) = (self.item(id), self.plans.get(&id).map(|plans| plans.tile_layouts.clone()));
        match own {
            None if item.feature == Feature::Industries => {
                original_layouts(item.number(Aspect::Substitute).unwrap_or(item.id.into())).collect()
            }
            own => own.unwrap_or_default(),
        }
    }
}

/// The feature whose variables and callbacks draw an item.
pub fn tile_feature(feature: Feature) -> Feature {
    match feature {
        Feature::Industries => Feature::IndustryTiles,
        Feature::Airports => Feature::AirportTiles,
        other => other,
    }
}
