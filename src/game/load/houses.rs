//! The houses that the game drops once all is loaded, since their tiles do not fit together.

use super::Loader;
use crate::game::{Fault, GrfId, Item};
use crate::spec::originals::house;
use crate::spec::{Aspect, Feature};

fn size_of_substitute(tile: &Item) -> u32 {
    house::size(tile.number(Aspect::Substitute).unwrap_or(0))
}

impl Item {
    /// The flag for the size of a house. It is 0 for all its tiles but the first.
    pub fn house_size(&self) -> u32 {
        self.number(Aspect::HouseSize).map_or(size_of_substitute(self), |flags| flags & house::SIZES)
    }
}

impl Loader<'_> {
    pub(super) fn check_houses(&mut self) {
        // The other tiles of a house that is dropped need no complaint of their own.
        let (mut faults, mut dropped) = (Vec::new(), None);
        for tile in self.world.others.iter().filter(|item| item.feature == Feature::Houses) {
            let Some(grf) = tile.grf else { continue };
            if dropped.is_some_and(|(owner, first, last)| owner == grf && (first..=last).contains(&tile.id)) {
                continue;
            }
            if let Some((aspect, reason)) = self.house_fault(grf, tile) {
                faults.push((
                    grf,
                    tile.place(Some(aspect)),
                    format!("the game drops house {}, since {reason}", tile.id),
                ));
                dropped = (tile.house_size() != 0).then_some((
                    grf,
                    tile.id,
                    tile.id + house::further_tiles(tile.house_size()),
                ));
            }
        }
        for (grf, place, text) in faults {
            self.back_at(grf, place).log(Fault::InvalidHouse, text);
        }
    }

    /// The property to blame, and why.
    fn house_fault(&self, grf: GrfId, tile: &Item) -> Option<(Aspect, String)> {
        for id in (tile.id + 1..).take(house::further_tiles(tile.house_size()).into()) {
            let next = self.items.get(&(grf, Feature::Houses, id)).map(|&next| self.world.item(next));
            let Some(next) = next.filter(|next| next.house_size() == 0) else {
                return Some((
                    Aspect::Substitute,
                    format!("it has several tiles, so {id} must be a tile without a size"),
                ));
            };
            if next.number(Aspect::Population).unwrap_or(0) != 0 {
                return Some((Aspect::Substitute, format!("its tile {id} has a population")));
            }
        }
        let zones = tile.number(Aspect::Zones).unwrap_or(0);
        if tile.house_size() != size_of_substitute(tile) {
            Some((Aspect::Substitute, "its substitute is of another size".to_owned()))
        } else if tile.house_size() == 0 && zones & house::TOWN_ZONES != 0 && zones & house::CLIMATES != 0 {
            Some((Aspect::Zones, "it is available, but has no size".to_owned()))
        } else {
            None
        }
    }
}
