//! How many the game has of the things that NewGRFs name by number, and how many it has room for.

use crate::spec::{Feature, Version};
use std::ops::RangeInclusive;

pub const CURRENCIES: u32 = 46;
/// The cargo slots that some climate fills.
pub const CARGO_SLOTS: usize = 12;

/// The sprites of plain rail and its platforms. Monorail and then maglev follow with as many each.
pub const RAIL_SPRITES: RangeInclusive<u32> = 1005..=1086;

/// Whether NewGRFs can name this string of the original game. 0 is the empty one.
pub fn has_string(id: u32) -> bool {
    let is_about_cargo = matches!(id, 0x000E..=0x00AD);
    let is_colour = matches!(id, 0x00D1..=0x00E0);
    let is_house = matches!(id, 0x200F..=0x201F | 0x2036..=0x2041 | 0x2059..=0x205C);
    let is_about_industry = matches!(id, 0x4802..=0x4826 | 0x482D | 0x482E | 0x4830..=0x483B);
    id == 0 || is_about_cargo || is_colour || is_house || is_about_industry
}

impl Feature {
    /// How many looks the game's own vehicles have, for `sprite_id` to choose from.
    pub fn original_looks(self) -> u32 {
        match self {
            Feature::Trains => 74,
            Feature::RoadVehicles => 63,
            Feature::Ships => 4,
            Feature::Aircraft => 26,
            _ => 0,
        }
    }

    /// How many new items a game has room for, where that is fewer than one NewGRF has ids.
    pub fn room(self, release: Version) -> Option<usize> {
        match self {
            Feature::Houses if release >= Version(15, 0) => Some(4096 - 110),
            Feature::Airports => Some(128 - 10),
            Feature::AirportTiles => Some(256 - 74),
            _ => None,
        }
    }
}
