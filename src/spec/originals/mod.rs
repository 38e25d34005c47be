//! What the game has without any NewGRF.

pub mod art;
mod cargos;
mod counts;
pub mod house;
mod industries;
mod industry_layouts;
mod industry_tiles;
pub mod looks;
mod options;
mod refits;
pub mod tile_art;
mod vehicles;

pub use cargos::*;
pub use counts::*;
pub use industries::*;
pub use industry_layouts::*;
pub use industry_tiles::*;
pub use options::*;
pub use refits::*;
pub use vehicles::*;

use super::Feature;

/// As the game's settings name them, by number.
pub static CLIMATES: [&str; 4] = ["temperate", "arctic", "tropic", "toyland"];

#[derive(Clone, Copy, Debug)]
pub struct Track {
    pub label: &'static [u8; 4],
    pub name: &'static str,
    pub feature: Feature,
    /// The track types of its kind on which its engines have power, a bit for each.
    pub powered: u8,
    /// Those on which its vehicles can run.
    pub compatible: u8,
    pub has_catenary: bool,
}

#[rustfmt::skip]
pub static RAILS: &[Track] = &[
    Track { label: b"RAIL", name: "Railway", feature: Feature::RailTypes, powered: 0b0011, compatible: 0b0011, has_catenary: false },
    Track { label: b"ELRL", name: "Electrified railway", feature: Feature::RailTypes, powered: 0b0010, compatible: 0b0011, has_catenary: true },
    Track { label: b"MONO", name: "Monorail", feature: Feature::RailTypes, powered: 0b0100, compatible: 0b0100, has_catenary: false },
    Track { label: b"MGLV", name: "Maglev", feature: Feature::RailTypes, powered: 0b1000, compatible: 0b1000, has_catenary: false },
];

/// Road and tram types share their numbers and their labels.
#[rustfmt::skip]
pub static ROADS: &[Track] = &[
    Track { label: b"ROAD", name: "Road", feature: Feature::RoadTypes, powered: 0b01, compatible: 0b01, has_catenary: false },
    Track { label: b"ELRL", name: "Tramway", feature: Feature::TramTypes, powered: 0b10, compatible: 0b10, has_catenary: true },
];

/// A base cost that vehicles are priced in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Price {
    /// Its place in [`BASE_COSTS`](super::BASE_COSTS).
    pub number: u8,
    pub pounds: u32,
    /// A NewGRF that has items of this feature changes the price only for its own.
    pub feature: Feature,
}

impl Price {
    pub const ENGINE: Price = price(15, 400_000, Feature::Trains);
    pub const WAGON: Price = price(16, 2000, Feature::Trains);
    pub const AIRCRAFT: Price = price(17, 700_000, Feature::Aircraft);
    pub const ROAD_VEHICLE: Price = price(18, 14_000, Feature::RoadVehicles);
    pub const SHIP: Price = price(19, 65_000, Feature::Ships);
    pub const RUNNING_STEAM: Price = price(42, 5600, Feature::Trains);
    pub const RUNNING_DIESEL: Price = price(43, 5200, Feature::Trains);
    pub const RUNNING_ELECTRIC: Price = price(44, 4800, Feature::Trains);
    pub const RUNNING_AIRCRAFT: Price = price(45, 9600, Feature::Aircraft);
    pub const RUNNING_ROAD_VEHICLE: Price = price(46, 1600, Feature::RoadVehicles);
    pub const RUNNING_SHIP: Price = price(47, 5600, Feature::Ships);
    /// The first base cost, which a vehicle runs at until its NewGRF names another.
    pub const STATION_VALUE: Price = price(0, 100, Feature::Globals);

    /// The running cost that a property names by its address in the original game.
    pub fn at_address(address: u32) -> Option<Price> {
        use Price as P;
        [
            P::RUNNING_STEAM,
            P::RUNNING_DIESEL,
            P::RUNNING_ELECTRIC,
            P::RUNNING_AIRCRAFT,
            P::RUNNING_ROAD_VEHICLE,
            P::RUNNING_SHIP,
        ]
        .into_iter()
        .find(|price| Price::number_at(address) == Some(price.number.into()))
    }

    /// The number of the base cost that the original game has at an address.
    pub fn number_at(address: u32) -> Option<u32> {
        let offset = address.checked_sub(0x4B34).filter(|offset| offset % 6 == 0)?;
        Some(offset / 6).filter(|&number| (number as usize) < super::BASE_COSTS.len())
    }
}

const fn price(number: u8, pounds: u32, feature: Feature) -> Price {
    Price { number, pounds, feature }
}
