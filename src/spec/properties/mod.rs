//! Each feature's properties, and how to find one.

mod build;
mod buildings;
mod economy;
mod others;
mod stations;
mod tracks;
mod vehicles;

use super::{Constant, Encoding, Feature, Property, adjacent, constants};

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
            Self::Signals => &[],
        }
    }

    /// Every row, those that NML has no name for included.
    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        self.property_groups().iter().copied().flatten()
    }

    /// The rows that this NML property fills, in the order of writing. The first has the help for the whole.
    pub fn property(self, name: &str) -> Option<&'static [Property]> {
        adjacent(self.property_groups(), |row| row.name == name && row.encoding != Encoding::NfoOnly)
    }

    /// The constants that a property's help names for its value, and whether they are the numbers of its bits.
    pub fn constants_of(self, row: &Property) -> Option<(Vec<&'static Constant>, bool)> {
        let classes = row.name.ends_with("cargo_classes").then_some(("bitmask of", "CC"));
        let (before, prefix) = classes.or_else(|| row.help.split_once("_ constant")?.0.rsplit_once(' '))?;
        let own = self.info().name.trim_start_matches("FEAT_").trim_end_matches('S');
        let prefix = if prefix.starts_with('_') { format!("{own}{prefix}_") } else { format!("{prefix}_") };
        let named = constants().filter(|constant| constant.name.starts_with(&prefix) && constant.replaced_by.is_none());
        // Each feature has triggers of its own under one prefix.
        (prefix != "ANIM_TRIGGER_").then(|| (named.collect(), before.ends_with("bitmask of")))
    }

    /// The row that best names the property with this number in a file.
    pub fn property_by_number(self, number: u8) -> Option<&'static Property> {
        self.properties().find(|row| row.number == Some(number) && row.encoding != Encoding::Zero)
    }
}
