//! Which variables and callbacks the game has, those that NML has no name for included.

use super::{CHANGE_PROPERTY, Feature, GLOBAL_VARIABLES, Role, Scope, parameter, special};

/// The global variables that can also be read while loading, where their numbers are 80 higher.
const WHILE_LOADING: &[u8] = &[
    0x00, 0x01, 0x02, 0x03, 0x06, 0x09, 0x0A, 0x0B, 0x0D, 0x0E, 0x0F, 0x11, 0x12, 0x1A, 0x1B, 0x1D, 0x1E, 0x20, 0x21,
    0x22, 0x23, 0x24,
];

/// Whether Actions 6, 7, 9 and D can read this parameter or variable.
pub fn is_readable_while_loading(number: u8) -> bool {
    let Some(variable) = number.checked_sub(parameter::FIRST_VARIABLE) else { return true };
    WHILE_LOADING.contains(&variable) || [0x84, parameter::FLAGS, parameter::GRF_STATUS, 0x99].contains(&number)
}

/// Whether the game can lack a variable, which ends the switch that reads it.
pub fn can_be_lacking(number: u8) -> bool {
    static LACKING: std::sync::LazyLock<[bool; 0x100]> =
        std::sync::LazyLock::new(|| std::array::from_fn(|number| !has_variable(None, number as u8)));
    LACKING[usize::from(number)] || number == special::INDIRECT
}

/// Whether a switch can read this variable. A feature that has no parent has no scope for it.
pub fn has_variable(scope: Option<Scope>, number: u8) -> bool {
    use Scope::*;
    let everywhere = [special::RANDOM_BITS, special::TEMPORARY, special::PROCEDURE, special::PARAMETER];
    let is_unnamed = match (scope, number) {
        (Some(scope), special::PERSISTENT) => scope.has_persistent_storage(),
        // From 80 up are the fields of the original game's structures.
        (Some(Trains | RoadVehicles | Ships | Aircraft), 0x61 | 0x80..) => true,
        (Some(Stations), 0x40..=0x4A | 0x80..) => true,
        (Some(RoadStops), 0x40..=0x47 | 0x49) => true,
        (Some(RoadStops | Airports), 0x48 | 0x60..=0x65 | 0x69 | 0x80..) => true,
        (Some(Industries), 0x40..=0x47 | 0x60..=0x71 | 0x80..) => true,
        (Some(Towns), 0x40 | 0x41 | 0x80..) => true,
        (Some(Houses), 0x40..=0x47 | 0x60..=0x67) => true,
        (Some(Objects), 0x40..=0x48 | 0x60..=0x64) => true,
        (Some(IndustryTiles | AirportTiles), 0x41..=0x44 | 0x60..=0x62) => true,
        (Some(Sounds), 0x40 | 0x80..=0x88) => true,
        _ => WHILE_LOADING.contains(&number) || everywhere.contains(&number),
    };
    is_unnamed
        || scope.into_iter().flat_map(Scope::all_variables).chain(GLOBAL_VARIABLES).any(|row| row.number == number)
}

impl Feature {
    /// Whether the game looks at the default of an Action 3.
    pub fn reads_default(self) -> bool {
        !matches!(self, Feature::RailTypes | Feature::RoadTypes | Feature::TramTypes)
    }

    /// For a callback that NML has no name for: whether OpenTTD may ask it of what is built, and of what is on offer.
    pub fn may_ask_unnamed(self, number: u16) -> [bool; 2] {
        match (number, self) {
            // The choice of a computer player is asked of a whole feature, and only TTDPatch asks for a replacement.
            (0x18 | 0x34, _) => [false; 2],
            // Only trains can be built in reverse, and for them this has a name.
            (0x162, _) => [false; 2],
            // The visual effect, the length and the amount to load.
            (0x10, Feature::Aircraft) | (0x11, Feature::Ships | Feature::Aircraft) => [false; 2],
            (0x10..=0x12, _) => [true, false],
            _ => [true; 2],
        }
    }

    /// Whether the game runs this callback. Unless `is_whole`, the number is only the callback's low byte.
    pub fn has_callback(self, number: u32, is_whole: bool) -> bool {
        let unnamed: &[u16] = match self {
            Feature::Trains | Feature::RoadVehicles | Feature::Ships | Feature::Aircraft => {
                &[0x10, 0x11, 0x12, 0x15, 0x18, 0x34, 0x162, CHANGE_PROPERTY]
            }
            Feature::Stations => &[0x14, 0x18, 0x24],
            Feature::Houses => &[0x1F, 0x2A],
            Feature::IndustryTiles => &[0x2B, 0x2C],
            Feature::Industries => &[0x14B, 0x14C],
            Feature::Sounds => &[0x144],
            Feature::Signals => &[0x146],
            _ => &[],
        };
        let named =
            self.callbacks().filter_map(|row| if let Role::Callback(number) = row.role { Some(number) } else { None });
        // Graphics and random triggers are asked of everything.
        let mut all = [0, 1].iter().chain(unnamed).copied().chain(named);
        all.any(|callback| u32::from(if is_whole { callback } else { callback & 0xFF }) == number)
    }
}
