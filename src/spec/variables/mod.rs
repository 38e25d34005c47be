//! Each scope's variables.

mod build;
mod buildings;
mod industries;
mod others;
mod patchpack;
mod stations;
mod vehicles;

pub use others::GLOBAL_VARIABLES;

use super::{Feature, Scope, Variable};

impl Scope {
    #[rustfmt::skip]
    pub const ALL: [Scope; 22] = [
        Self::Trains, Self::RoadVehicles, Self::Ships, Self::Aircraft, Self::Stations, Self::Canals, Self::Houses,
        Self::IndustryTiles, Self::Industries, Self::Cargos, Self::Sounds, Self::Airports, Self::Objects,
        Self::RailTypes, Self::AirportTiles, Self::RoadTypes, Self::TramTypes, Self::RoadStops, Self::Badges,
        Self::Towns, Self::Signals, Self::NewLandscape,
    ];

    /// The scope's own variables in plain OpenTTD; `GLOBAL_VARIABLES` can be read as well.
    pub fn variables(self) -> impl Iterator<Item = &'static Variable> {
        let groups = match self {
            Self::Trains => vehicles::TRAINS,
            Self::RoadVehicles => vehicles::ROAD_VEHICLES,
            Self::Ships => vehicles::SHIPS,
            Self::Aircraft => vehicles::AIRCRAFT,
            Self::Stations => stations::STATIONS,
            Self::Canals => others::CANALS,
            Self::Houses => buildings::HOUSES,
            Self::IndustryTiles => industries::INDUSTRY_TILES,
            Self::Industries => industries::INDUSTRIES,
            Self::Cargos | Self::Sounds | Self::Signals | Self::NewLandscape => &[],
            Self::Airports => stations::AIRPORTS,
            Self::Objects => buildings::OBJECTS,
            Self::RailTypes | Self::RoadTypes | Self::TramTypes => others::TRACK_TYPES,
            Self::AirportTiles => stations::AIRPORT_TILES,
            Self::RoadStops => stations::ROAD_STOPS,
            Self::Badges => others::BADGES,
            Self::Towns => buildings::TOWNS,
        };
        groups.iter().copied().flatten()
    }

    /// Whether `STORE_PERM` and `LOAD_PERM` work on it.
    pub fn has_persistent_storage(self) -> bool {
        matches!(self, Self::Industries | Self::Airports | Self::Towns)
    }

    /// `train`
    pub fn noun(self) -> &'static str {
        self.feature().info().noun
    }

    /// The feature whose switches mean it by `SELF`.
    pub fn feature(self) -> Feature {
        let found = Feature::ALL.into_iter().find(|feature| feature.info().own_scope == Some(self));
        found.expect("each scope is some feature's own")
    }
}
