//! What a NewGRF reads of the game's own options, when they are at their defaults.

const fn bits(numbers: &[u8]) -> u32 {
    match numbers {
        [] => 0,
        [first, rest @ ..] => 1 << *first | bits(rest),
    }
}

/// The flags of variable 85. Most stand for a switch of TTDPatch that OpenTTD always has on.
pub static FLAGS: [u32; 5] = [
    bits(&[13, 14, 15, 18, 19, 27, 29, 30]),
    bits(&[8, 9, 12, 18, 19, 20, 22, 23, 24, 25, 26, 27, 28]),
    bits(&[1, 3, 10, 13, 14, 15, 18, 19, 20, 21, 22, 23, 25, 26, 27, 28, 29, 30]),
    bits(&[1, 3, 5, 6, 7, 8, 11, 12, 13, 14, 15, 16, 17, 18, 20, 22, 23, 24, 30, 31]),
    bits(&[0, 2]),
];

/// The flags that the game's own behaviour depends on.
pub mod flag {
    pub const VEHICLES_NEVER_EXPIRE: u8 = 0x16;
    pub const FREIGHT_TRAINS: u8 = 0x58;
    pub const WAGON_SPEED_LIMITS: u8 = 0x5D;
    pub const DYNAMIC_ENGINES: u8 = 0x78;
}

/// The variables that a special Action D reads.
pub mod patch {
    use crate::spec::Version;
    use crate::spec::originals::art;

    pub const STARTING_YEAR: u8 = 0x0B;
    pub const FREIGHT_TRAINS: u8 = 0x0E;
    pub const PLANE_SPEED: u8 = 0x10;
    pub const MAP_SIZE: u8 = 0x13;
    pub const HEIGHT_LIMIT: u8 = 0x14;
    pub const MAP_SEED: u8 = 0x17;
    /// Each that the game has, with the release that brought it.
    pub const ALL: [(u8, Option<Version>); 10] = [
        (STARTING_YEAR, None),
        (FREIGHT_TRAINS, None),
        (0x0F, None),
        (PLANE_SPEED, None),
        (0x11, None),
        (MAP_SIZE, None),
        (HEIGHT_LIMIT, None),
        (0x15, Some(Version(1, 4))),
        (0x16, Some(Version(1, 4))),
        (MAP_SEED, Some(Version(13, 0))),
    ];
    /// Where the recolour tables for two company colours, the foundations and the shores start.
    pub const FIRST_SPRITES: [(u8, u32); 3] =
        [(0x11, art::TWO_COLOURS), (0x15, art::MORE_FOUNDATIONS), (0x16, art::SHORES)];
}

/// The first sprite after the game's own. A base set may take some more.
pub const FIRST_FREE_SPRITE: u32 = 6264;

/// Sprites can be reserved only below this.
pub const RESERVABLE_SPRITES: u32 = 16384;
