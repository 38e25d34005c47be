//! What a vehicle can be refitted to if its NewGRF says nothing about cargos.

use crate::spec::Feature;

/// The cargo classes that the game itself looks at.
pub mod class {
    pub const PASSENGERS: u16 = 1 << 0;
    pub const MAIL: u16 = 1 << 1;
    pub const EXPRESS: u16 = 1 << 2;
    pub const ARMOURED: u16 = 1 << 3;
    pub const BULK: u16 = 1 << 4;
    pub const PIECE_GOODS: u16 = 1 << 5;
    pub const LIQUID: u16 = 1 << 6;
    pub const REFRIGERATED: u16 = 1 << 7;
    pub const SPECIAL: u16 = 1 << 15;
}

use class::*;

const TEMPERATE: u8 = 0;
const ARCTIC: u8 = 1;
const TROPIC: u8 = 2;
const TOYLAND: u8 = 3;
const FREIGHT: u16 = MAIL | ARMOURED | EXPRESS | BULK | PIECE_GOODS;

/// The classes of which a cargo needs any, and those of which it may have none, for a ship, an aircraft or an engine.
pub fn usual_classes(feature: Feature, cargo: Option<&[u8; 4]>, climate: u8) -> (u16, u16) {
    match (feature, cargo) {
        (Feature::Aircraft, _) => (PASSENGERS | MAIL | ARMOURED | EXPRESS, LIQUID),
        (Feature::Ships, Some(b"PASS")) => (PASSENGERS, 0),
        (Feature::Ships, Some(b"OIL_")) => (LIQUID, 0),
        (Feature::Ships, _) if climate == TOYLAND => (FREIGHT | LIQUID, PASSENGERS),
        (Feature::Ships, _) => (FREIGHT, LIQUID | PASSENGERS),
        _ => (PASSENGERS | FREIGHT | LIQUID, 0),
    }
}

/// The same for a wagon or a road vehicle, which takes on only cargos that NewGRFs have added.
pub fn usual_wagon_classes(cargo: &[u8; 4], climate: u8) -> Option<(u16, u16)> {
    Some(match (cargo, climate) {
        (b"PASS", _) => (PASSENGERS, 0),
        (b"MAIL", TOYLAND) => (MAIL | ARMOURED, LIQUID),
        (b"MAIL", _) => (MAIL, 0),
        (b"VALU", TEMPERATE..=TROPIC) => (ARMOURED, LIQUID),
        (b"COAL", TEMPERATE | ARCTIC) | (b"CORE", TROPIC) | (b"SUGR", TOYLAND) => (BULK, 0),
        (b"OIL_", TEMPERATE..=TROPIC) | (b"COLA", TOYLAND) => (LIQUID, 0),
        (b"GOOD", TEMPERATE) | (b"SWET", TOYLAND) => (PIECE_GOODS | EXPRESS, LIQUID | PASSENGERS),
        (b"GOOD", ARCTIC | TROPIC) => (PIECE_GOODS | EXPRESS, LIQUID | PASSENGERS | REFRIGERATED),
        (b"FOOD", ARCTIC | TROPIC) => (REFRIGERATED, 0),
        _ => return None,
    })
}
