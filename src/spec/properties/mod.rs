//! Each feature's properties, and how to find one.

mod build;
mod buildings;
mod economy;
mod others;
mod patchpack;
mod stations;
mod tracks;
mod vehicles;

pub use patchpack::UNKNOWN_PROPERTY;

use super::{Encoding, Feature, Property, adjacent};
use std::sync::LazyLock;

impl Feature {
    fn property_groups(self) -> &'static [&'static [Property]] {
        match self {
            Self::Trains => vehicles::TRAINS,
            Self::RoadVehicles => vehicles::ROAD_VEHICLES,
            Self::Ships => vehicles::SHIPS,
            Self::Aircraft => vehicles::AIRCRAFT,
            Self::Stations => stations::STATIONS,
            Self::Canals => others::CANALS,
            Self::Houses => buildings::HOUSES,
            Self::IndustryTiles => economy::INDUSTRY_TILES,
            Self::Industries => economy::INDUSTRIES,
            Self::Cargos => economy::CARGOS,
            Self::Airports => stations::AIRPORTS,
            Self::Objects => buildings::OBJECTS,
            Self::RailTypes => tracks::RAIL_TYPES,
            Self::AirportTiles => stations::AIRPORT_TILES,
            Self::RoadTypes => tracks::ROAD_TYPES,
            Self::TramTypes => tracks::TRAM_TYPES,
            Self::RoadStops => stations::ROAD_STOPS,
            Self::Badges => others::BADGES,
            Self::Bridges => others::BRIDGES,
            Self::Globals => others::GLOBALS,
            Self::Sounds => others::SOUNDS,
            Self::Signals | Self::NewLandscape | Self::Towns => &[],
        }
    }

    /// Every row of plain OpenTTD, those that NML has no name for included.
    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        self.property_groups().iter().copied().flatten()
    }

    /// The rows that this NML property fills, in the order of writing. The first has the help for the whole.
    pub fn property(self, name: &str) -> Option<&'static [Property]> {
        adjacent(self.property_groups(), |row| row.name == name && row.encoding != Encoding::NfoOnly)
    }

    /// The row that best names the property with this number in a file.
    pub fn property_by_number(self, number: u8) -> Option<&'static Property> {
        static ROWS: LazyLock<[[Option<&Property>; 256]; Feature::ALL.len()]> = LazyLock::new(|| {
            let mut rows = [[None; 256]; Feature::ALL.len()];
            for feature in Feature::ALL {
                for row in feature.properties().filter(|row| row.encoding != Encoding::Zero) {
                    row.number
                        .into_iter()
                        .for_each(|number| _ = rows[feature as usize][usize::from(number)].get_or_insert(row));
                }
            }
            rows
        });
        ROWS[self as usize][usize::from(number)]
    }
}
