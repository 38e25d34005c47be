//! What a switch can read.

use super::{Departure, Dialect, Events, Family, Sort, Version};

/// A set of variables: the thing that a switch looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Trains,
    RoadVehicles,
    Ships,
    Aircraft,
    Stations,
    Canals,
    Houses,
    IndustryTiles,
    Industries,
    Cargos,
    Sounds,
    Airports,
    Objects,
    RailTypes,
    AirportTiles,
    RoadTypes,
    TramTypes,
    RoadStops,
    Badges,
    Towns,
    Signals,
    NewLandscape,
}

#[derive(Debug)]
pub struct Variable {
    pub name: &'static str,
    pub number: u8,
    pub first_bit: u8,
    pub bits: u8,
    pub arguments: Arguments,
    pub reading: Reading,
    pub sort: Option<Sort>,
    /// Whether it can be read in the purchase list or build menu, where the thing does not exist yet.
    /// Only vehicles, stations, road stops, airports and objects have variables that cannot.
    pub before_building: bool,
    /// When it can change under a vehicle. Empty for the variables of other things, whose answers the game never keeps.
    pub changes: Events,
    /// The least and the most, where every number between them comes about in any game.
    pub values: Option<(i32, i32)>,
    /// It counts places from 0, which is where a thing stands that is shown alone.
    pub is_position: bool,
    pub replaced_by: Option<&'static str>,
    pub since: Option<Version>,
    /// If nmlc reads it otherwise.
    pub departure: Option<Departure>,
    /// The variable that says whether this one means anything.
    pub valid_if: Option<&'static str>,
    /// A mapped one has the number of the variable that stands in for it.
    pub dialect: Dialect,
    pub help: &'static str,
}

/// The game does not tell a house which of its tiles is meant, so the compiler leaves that in this register: a byte each
/// of x, y, the tile's number and the north tile's id.
pub const HOUSE_REGISTER: u8 = 0xFF;
/// Where the id starts, as long as a byte holds it.
pub const HOUSE_ID_BIT: u8 = 24;

impl Variable {
    /// Its bits, where they stand.
    pub fn field(&self) -> u32 {
        (u32::MAX >> (32 - u32::from(self.bits))) << self.first_bit
    }

    pub fn reads_house_id(&self) -> bool {
        matches!(
            (self.arguments, self.first_bit),
            (Arguments::OwnHouse, _) | (Arguments::Fixed(HOUSE_REGISTER), HOUSE_ID_BIT)
        )
    }
}

/// What a variable is called with. The first three are written as plain names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    None,
    /// Always this parameter.
    Fixed(u8),
    /// The id of the house's north tile.
    OwnHouse,
    /// One number.
    Number,
    /// One number of -128 to 127.
    SignedByte,
    /// x and y of -8 to 7.
    SignedOffset,
    /// x and y of 0 to 15.
    UnsignedOffset,
    /// A label from this table.
    Label(Table),
    /// A `PLATFORM_SAME_...` constant, which picks the variable's number from these.
    Platform(&'static [u8]),
    /// A cargo, and optionally x and y.
    NearbyCargo,
    /// A radius and a criterion.
    HouseSearch,
    /// A type, and optionally a GRF id.
    Type,
    /// A type and a layout, and optionally a GRF id.
    TypeAndLayout,
    /// A type, and optionally a GRF id; only this town counts.
    TypeInTown,
}

impl Arguments {
    /// What the first arguments stand for.
    pub fn sorts(self) -> &'static [Option<Sort>] {
        match self {
            Arguments::Platform(_) => &[Some(Sort::One(Family::PlatformExtent))],
            Arguments::HouseSearch => &[None, Some(Sort::One(Family::HouseSearch))],
            _ => &[],
        }
    }
}

/// From a variable's bits to its value in NML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Plain,
    Signed,
    Plus(i32),
    /// (multiplier, divisor)
    Scaled(i32, i32),
    Equals(i32),
    Differs(i32),
    AtLeast(i32),
    Masked(i32),
    /// One bit, flipped.
    Negated,
}

/// The translation tables, which give labels their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Table {
    Cargo,
    Badge,
    Rail,
    Road,
    Tram,
}
