//! The callbacks that the game's own workings depend on, by number.

/// A callback that the game asks only if a bit of the item's callback mask is set.
#[derive(Clone, Copy, Debug)]
pub struct Masked {
    pub number: u16,
    pub bit: u8,
}

pub const GRAPHICS: u16 = 0x00;
pub const RANDOM_TRIGGER: u16 = 0x01;
pub const VISUAL_EFFECT: Masked = Masked { number: 0x10, bit: 0 };
/// Before GRF version 8. Since then a length is a property that a callback changes.
pub const OLD_LENGTH: Masked = Masked { number: 0x11, bit: 1 };
/// Before GRF version 8.
pub const OLD_LOADING_SPEED: Masked = Masked { number: 0x12, bit: 2 };
pub const REFIT_CAPACITY: Masked = Masked { number: 0x15, bit: 3 };
pub const ARTICULATED_PART: Masked = Masked { number: 0x16, bit: 4 };
pub const ATTACH_WAGON: u16 = 0x1D;
/// An industry tile's amounts of acceptance, and its cargos.
pub const TILE_ACCEPTANCE: [Masked; 2] = [Masked { number: 0x2B, bit: 2 }, Masked { number: 0x2C, bit: 3 }];
pub const INPUT_CARGOS: Masked = Masked { number: 0x14B, bit: 12 };
pub const OUTPUT_CARGOS: Masked = Masked { number: 0x14C, bit: 13 };
pub const CARGO_SUFFIX: u16 = 0x37;
pub const NAME: Masked = Masked { number: 0x161, bit: 8 };
pub const REFIT: Masked = Masked { number: 0x163, bit: 9 };

pub const VEHICLE_COLOUR: Masked = Masked { number: 0x2D, bit: 6 };
pub const HOUSE_COLOUR: Masked = Masked { number: 0x1E, bit: 4 };
pub const INDUSTRY_COLOUR: Masked = Masked { number: 0x14A, bit: 11 };
pub const OBJECT_COLOUR: Masked = Masked { number: 0x15B, bit: 3 };
pub const HOUSE_FOUNDATIONS: Masked = Masked { number: 0x14E, bit: 11 };
pub const INDUSTRY_FOUNDATIONS: Masked = Masked { number: 0x30, bit: 5 };
pub const AIRPORT_FOUNDATIONS: Masked = Masked { number: 0x150, bit: 5 };
pub const STATION_SPRITE_LAYOUT: Masked = Masked { number: 0x14, bit: 1 };
pub const STATION_TILE_TYPE: u16 = 0x24;
/// These start an animation or choose its frame. A house is asked when it comes to its next stage of building.
pub const HOUSE_ANIMATION: Masked = Masked { number: 0x1C, bit: 3 };
pub const INDUSTRY_ANIMATION: u16 = 0x25;
pub const STATION_ANIMATION: u16 = 0x140;
pub const AIRPORT_ANIMATION: u16 = 0x152;
pub const OBJECT_ANIMATION: u16 = 0x159;

/// Where these fail, a vehicle or a house has the name that its properties give it.
pub const NAMES: [u16; 2] = [NAME.number, 0x14D];

/// The game asks these of an industry that does not exist yet, and which has no variables.
pub const BEFORE_INDUSTRY: [u16; 2] = [0x22, 0x38];

/// In these, variable 10 is always 0.
pub const WITHOUT_INFO_1: &[u16] = &[
    0x10, 0x11, 0x13, 0x14, 0x15, 0x17, 0x19, 0x1D, 0x1E, 0x1F, 0x21, 0x22, 0x23, 0x28, 0x2A, 0x2B, 0x2C, 0x2D, 0x2F,
    0x30, 0x31, 0x32, 0x37, 0x38, 0x39, 0x3A, 0x3C, 0x3D, 0x143, 0x14A, 0x14E, 0x14F, 0x150, 0x15C, 0x15D, 0x15F,
    0x160,
];

/// Only in these can a vehicle read the variables of another.
pub const SEE_OTHER_VEHICLES: [u16; 7] =
    [GRAPHICS, RANDOM_TRIGGER, ATTACH_WAGON, VEHICLE_COLOUR.number, 0x31, 0x32, 0x160];

/// From OpenTTD 15 on, this result means that register 100 has the id of the string.
pub const TEXT_IN_REGISTER: u16 = 0x40F;
pub const TEXT_IN_REGISTER_SINCE: super::Version = super::Version(15, 0);

/// The callbacks whose texts take values from the text stack.
pub const WITH_TEXT_STACK: [u16; 10] = [0x23, 0x28, 0x2F, CARGO_SUFFIX, 0x38, 0x3A, 0x149, 0x157, 0x15C, NAME.number];

/// The results below this are strings.
pub const NO_TEXT: u16 = 0x400;

/// How the names of the constants for a callback's results start.
pub fn result_names(number: u16) -> &'static [&'static str] {
    match number {
        0x16 => &["CB_RESULT_NO_MORE_ARTICULATED_PARTS"],
        ATTACH_WAGON => &["CB_RESULT_ATTACH_"],
        0x19 | 0x23 | 0x31 | 0x37 | 0x38 | 0x3A | 0x14D | 0x155 | 0x156 | 0x15C | 0x161 => {
            &["CB_RESULT_NO_TEXT", "CB_RESULT_IND_NO_TEXT_NO_AMOUNT"]
        }
        0x28 | 0x2F | 0x149 | 0x157 => &["CB_RESULT_LOCATION_"],
        0x29 | 0x35 => &["CB_RESULT_IND_PROD_"],
        0x22 => &["CB_RESULT_IND_NO_CONSTRUCTION", "CB_RESULT_IND_PROBABILITY_FROM_PROPERTY"],
        0x3B => &["CB_RESULT_IND_DO_NOT_USE_SPECIAL", "CB_RESULT_IND_USE_SPECIAL"],
        0x2E => &["CB_RESULT_HOUSE_NO_MORE_PRODUCTION"],
        0x33 => &["CB_RESULT_NO_SOUND"],
        0x1B | 0x1C | 0x25 | 0x140 | 0x152 | 0x159 => {
            &["CB_RESULT_STOP_ANIMATION", "CB_RESULT_START_ANIMATION", "CB_RESULT_DO_NOTHING"]
        }
        0x1A | 0x26 | 0x141 | 0x153 | 0x158 => &["CB_RESULT_STOP_ANIMATION", "CB_RESULT_NEXT_FRAME"],
        0x30 | 0x14E | 0x150 => &["CB_RESULT_FOUNDATIONS", "CB_RESULT_NO_FOUNDATIONS"],
        0x3C | 0x14F | 0x15D => &["CB_RESULT_AUTOSLOPE", "CB_RESULT_NO_AUTOSLOPE"],
        _ => &[],
    }
}
