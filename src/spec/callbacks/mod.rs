//! Each feature's callbacks, and how to find one.

mod bridges;
mod build;
mod buildings;
mod economy;
mod old;
mod others;
mod patchpack;
mod stations;
mod vehicles;

use super::{Callback, Feature, adjacent};

impl Feature {
    fn callback_groups(self) -> &'static [&'static [Callback]] {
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
            Self::RailTypes => others::RAIL_TYPES,
            Self::AirportTiles => stations::AIRPORT_TILES,
            Self::RoadTypes => others::ROAD_TYPES,
            Self::TramTypes => others::TRAM_TYPES,
            Self::RoadStops => stations::ROAD_STOPS,
            Self::Badges => others::BADGES,
            Self::Bridges => bridges::BRIDGES,
            Self::Globals | Self::Sounds => &[],
            Self::Signals | Self::NewLandscape | Self::Towns => &[],
        }
    }

    pub fn callbacks(self) -> impl Iterator<Item = &'static Callback> {
        self.callback_groups().iter().copied().flatten()
    }

    /// The callback that only GRF versions before 8 have, and that NML therefore has no name for.
    pub fn old_callback(self) -> Option<&'static Callback> {
        matches!(self, Self::Trains | Self::RoadVehicles).then_some(&vehicles::OLD_LENGTH)
    }

    /// The rows of this name in a `graphics` block.
    pub fn callback(self, name: &str) -> Option<&'static [Callback]> {
        adjacent(self.callback_groups(), |row| row.name == name)
    }
}
