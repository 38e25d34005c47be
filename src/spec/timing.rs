//! When the game asks: what exists by then, and what can change before it asks again.

use super::{GLOBAL_VARIABLES, Scope, callback_numbers, special};

/// How much of a thing exists when the game asks about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Built,
    /// A new industry that has not been given its tiles.
    Founded,
    /// There is only the tile that it is to stand on.
    Site,
    /// It is in the purchase list or a build window.
    Menu,
}

bitflags::bitflags! {
    /// Moments in the life of a vehicle.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Events: u8 {
        /// It is rearranged, refitted or serviced.
        const DEPOT = 1;
        /// It comes onto another rail or road type.
        const TRACK = 2;
        const REVERSAL = 4;
        const LOADING = 8;
        /// An aircraft goes on to the next step of its flight.
        const FLIGHT = 16;
        /// Any other moment, such as the start of a day.
        const TIME = 32;
    }
}

/// How long the game goes on using a callback's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// It asks each time, or saves the result with the game.
    No,
    /// Until one of these. It also asks when a game is loaded, as when a player joins.
    Until(Events),
    /// As `Until`, but it asks at other moments too, and shows an error if the result has changed.
    Checked(Events),
}

/// For a callback that the game asks round after round.
#[derive(Clone, Copy, Debug)]
pub struct Rounds {
    /// The result that ends it; `None` for a production, which says itself whether to go on.
    pub last: Option<u16>,
    /// The variables that can differ from one round to the next.
    pub variables: &'static [u8],
    /// The game gives up after so many.
    pub most: u32,
}

impl Scope {
    /// Whether a variable that the scope has can be read at this stage, in this callback.
    pub fn gives(self, number: u8, stage: Stage, callback: u16) -> bool {
        use {Scope::*, Stage::*};
        let before_building = || self.variables().any(|row| row.number == number && row.before_building);
        let is_vehicle = matches!(self, Trains | RoadVehicles | Ships | Aircraft);
        match (self, stage, number) {
            (_, _, ..=0x3F | special::RANDOM_BITS | special::TEMPORARY | special::PARAMETER) => {
                number != 0x25 || !is_vehicle || stage == Built
            }
            (Trains | RoadVehicles, Built, OTHER_VEHICLE) => callback_numbers::SEE_OTHER_VEHICLES.contains(&callback),
            (Ships | Aircraft, _, OTHER_VEHICLE) => false,
            (_, Built, _) => true,
            _ if is_vehicle => before_building() || [0x92, 0x93, 0xC4, 0xC7, 0xDA].contains(&number),
            (Industries, Founded, 0x43 | 0x61..=0x66) => false,
            (Industries | Towns, Menu, _) => false,
            (Stations, Menu, 0x67) => false,
            (Stations, _, 0x41 | 0x46 | 0x47 | 0x49) => true,
            (Objects, Menu, 0x41 | 0x45 | 0x46 | 0x60..=0x62 | 0x64) => false,
            (RoadStops, _, 0x40..=0x47 | 0x49 | 0x50 | 0x66..=0x68 | 0x6A | 0x6B | 0xF0) => true,
            (Stations | RoadStops | Airports | Objects, ..) => before_building(),
            _ => true,
        }
    }

    /// When these bits of a vehicle's variable, or of a global one, can change.
    pub fn changes(self, number: u8, field: u32) -> Events {
        let rows = || self.variables().chain(GLOBAL_VARIABLES).filter(|row| row.number == number);
        match number {
            _ if rows().next().is_some() => {
                rows().filter(|row| row.field() & field != 0).fold(Events::empty(), |all, row| all | row.changes)
            }
            // The fields of the original game's structures, which NML has no names for.
            0xBD..=0xBF => Events::LOADING,
            0x99 | 0xF4..=0xF7 => Events::TRACK,
            0xFF if field & 1 != 0 => Events::REVERSAL,
            0x00 | 0x01 | 0x09 | 0x8A..=0x8D | 0x90 | 0x91 | 0x96 | 0x97 | 0x9A..=0x9E | 0xB5 | 0xB6 => Events::TIME,
            0xC1 | 0xC9 | 0xCC | 0xCD | 0xCF | 0xD2..=0xD9 | 0xDC..=0xDF => Events::TIME,
            _ => Events::empty(),
        }
    }
}

/// Reads a variable of another vehicle of the consist.
pub const OTHER_VEHICLE: u8 = 0x61;

/// The values of variable 10 for a vehicle's graphics: on the map, in the windows about it, and before it is built.
pub const VEHICLE_VIEWS: [(i32, i32); 3] = [(0, 0), (0x10, 0x12), (0x20, 0x21)];
