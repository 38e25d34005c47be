//! The numbers of the game's own sprites that a picture is made of, and where a base set keeps them.

/// What the game draws in place of a sprite that does not exist.
pub const QUESTION_MARK: u32 = 723;

/// A recolour table for each company colour, and one for each pair of them.
pub const ONE_COLOUR: u32 = 775;
pub const TWO_COLOURS: u32 = 5680;
/// The table that darkens what is behind glass or under a shadow.
pub const SHADE: u32 = 802;

/// Each kind of land has this many sprites: a flat one, and then those of [`slope_sprite`].
pub const SLOPES: u32 = 19;
pub const BARE_LAND: u32 = 3924;
pub const GRASS: u32 = 3981;
pub const WATER: u32 = 4061;
/// In the tropics these are desert. The three kinds before it have a quarter, a half and three quarters of it.
pub const SNOW: u32 = 4550;
pub const SHORES: u32 = 5936;
pub const CONCRETE: u32 = 1420;
pub const APRON: u32 = 2634;

/// The bits of a slope, for the corners that are raised.
pub mod slope {
    pub const WEST: u8 = 1;
    pub const SOUTH: u8 = 2;
    pub const EAST: u8 = 4;
    pub const NORTH: u8 = 8;
    /// The middle one of three raised corners is twice as high.
    pub const STEEP: u8 = 16;
}

/// The slope that each sprite of a kind of land shows.
pub const SLOPE_ORDER: [u8; SLOPES as usize] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 29, 23, 27, 30];

/// What is added to the sprite of flat land.
pub fn slope_sprite(slope: u8) -> u32 {
    SLOPE_ORDER.iter().position(|&known| known == slope).unwrap_or(0) as u32
}

/// The original game's coast for a slope, which it has only for one or two raised corners.
pub fn coast(slope: u8) -> Option<u32> {
    [4, 1, 2, 8, 6, 12, 3, 9].iter().position(|&known| known == slope).map(|place| WATER + 1 + place as u32)
}

const FOUNDATIONS: u32 = 989;
/// The foundations that came after the original game.
pub const MORE_FOUNDATIONS: u32 = 5413;

/// The foundation that levels a slope. `hidden` has bit 0 if it needs no north-west wall, and bit 1 for north-east.
pub fn foundation(slope: u8, hidden: u32) -> u32 {
    u32::from(slope) + if hidden == 0 { FOUNDATIONS } else { MORE_FOUNDATIONS - 15 + 22 * hidden }
}

/// For each slope, which of a station's eight parts of a foundation it takes. The last two are the far walls.
pub const FOUNDATION_PARTS: [u8; 15] =
    [0x00, 0xD1, 0xE4, 0xE0, 0xCA, 0xC9, 0xC4, 0xC0, 0xD2, 0x91, 0xE4, 0xA0, 0x4A, 0x09, 0x44];
/// The slopes of a station's ten whole foundations.
pub const WHOLE_FOUNDATIONS: [u8; 10] = [3, 5, 6, 7, 9, 10, 11, 12, 13, 14];

/// One piece of track or road: along an axis, or across a corner of its tile. Rail types have them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    X,
    Y,
    North,
    South,
    East,
    West,
}

impl Piece {
    pub const ALL: [Piece; 6] = [Piece::X, Piece::Y, Piece::North, Piece::South, Piece::East, Piece::West];

    /// The game's track on grass. `kind` is 0 for rail, 1 for monorail and 2 for maglev.
    pub fn rail(self, kind: u32, is_snowy: bool) -> u32 {
        [1012, 1011, 1013, 1014, 1015, 1016][self as usize] + 82 * kind + if is_snowy { 26 } else { 0 }
    }

    /// Its place among a rail type's sprites for every combination of pieces.
    pub fn precombined(self) -> u32 {
        [0, 1, 3, 7, 31, 15][self as usize]
    }

    /// Its place among the sprites of a road or tram type.
    pub fn of_road_type(self) -> u32 {
        [1, 0, 8, 10, 9, 7][self as usize]
    }

    /// The game's road on grass.
    pub fn road(self, is_snowy: bool) -> u32 {
        1332 + self.of_road_type() + if is_snowy { 19 } else { 0 }
    }

    /// The game's tram track, without ground.
    pub fn tramway(self) -> u32 {
        TRAMWAYS + 27 + self.of_road_type()
    }

    /// The game's poles behind a tram, and its wires in front of it.
    pub fn tram_catenary(self) -> [u32; 2] {
        [[85, 57], [84, 56], [92, 65], [94, 67], [93, 66], [91, 64]][self as usize].map(|sprite| TRAMWAYS + sprite)
    }
}

/// What an Action 3 calls the parts of a track type.
pub mod part {
    pub const OVERLAY: u8 = 0x01;
    pub const UNDERLAY: u8 = 0x02;
    /// A rail type's wires, and what a road type's catenary has in front of vehicles.
    pub const WIRES: u8 = 0x04;
    /// A rail type's pylons, and what a road type's catenary has behind vehicles.
    pub const PYLONS: u8 = 0x05;
    pub const BRIDGE: u8 = 0x06;
    pub const BAY: u8 = 0x0A;
    pub const PRECOMBINED: u8 = 0x0C;
}

const TRAMWAYS: u32 = 5986;
pub const WIRES: u32 = 5632;
pub const PYLONS: u32 = WIRES + 28;
/// Along x and along y: the wire of a tile with a pylon on its far edge, that of the next tile, and the pylon.
pub const STRAIGHT_CATENARY: [[u32; 3]; 2] = [[16, 8, 2], [17, 9, 0]];

const BRIDGE_DECKS: u32 = 6240;
/// For each deck of a road, the place of its markings among the sprites of a road type.
pub const ROAD_ON_DECK: [u32; 6] = [0, 1, 11, 12, 13, 14];

/// The first of the six sprites that the game lays on a NewGRF's bridge: two level ones, and four that rise.
pub fn bridge_decks(track: crate::spec::BridgeTrack) -> u32 {
    BRIDGE_DECKS + [0, 18, 6, 12][track as usize]
}

/// A still rotor, and three of one that turns.
pub const ROTOR: u32 = 3901;

/// A station's layout gives its own first sprite this number.
pub const FIRST_STATION_SPRITE: u32 = 1069;

/// The first sprite of the block that an Action 5 of this type replaces, in OpenTTD 15.
pub fn block_start(kind: u8) -> Option<u32> {
    Some(match kind {
        0x04 => 5088,
        0x05 => WIRES,
        0x06 => MORE_FOUNDATIONS,
        0x08 => 5328,
        0x09 => 6105,
        0x0A => TWO_COLOURS,
        0x0B => TRAMWAYS,
        0x0D => SHORES,
        0x0F => 5401,
        0x10 => 5954,
        0x11 => 5978,
        0x12 => 5393,
        0x13 => 5577,
        0x15 => 4896,
        0x16 => 5969,
        0x17 => 6123,
        0x18 => 6140,
        0x19 => 6141,
        0x1A => 6145,
        0x1B => BRIDGE_DECKS,
        _ => return None,
    })
}

/// The first sprite of a base set's file of logos.
pub const LOGOS: u32 = 4793;

/// The first and the last of each run of sprites in a base set's file for the arctic, the tropics and toyland.
#[rustfmt::skip]
pub static CLIMATE_SPRITES: [&[(u32, u32)]; 3] = [
    &[
        (3943, 3999), (2733, 2736), (2106, 2117), (4000, 4041), (1087, 1118), (1382, 1389), (2373, 2380),
        (1005, 1036), (1301, 1308), (1370, 1377), (1332, 1350), (2365, 2372), (2389, 2396), (4061, 4076),
        (2173, 2179), (2603, 2617), (1175, 1200), (1394, 1397), (2381, 2388), (2072, 2077), (990, 1003), (4626, 4626),
    ],
    &[
        (3943, 3999), (2733, 2736), (4000, 4041), (1087, 1118), (1382, 1389), (2373, 2380), (1005, 1036),
        (1301, 1308), (1370, 1377), (1351, 1369), (2365, 2372), (2389, 2396), (4061, 4076), (2173, 2179),
        (2603, 2617), (1175, 1200), (1394, 1397), (2381, 2388), (1454, 1455), (4493, 4568), (1332, 1350),
        (1037, 1062), (1119, 1144), (1201, 1226), (2397, 2428), (990, 1003), (1378, 1381), (1390, 1393), (1402, 1405),
        (2106, 2117), (4085, 4085), (4088, 4088), (4626, 4626),
    ],
    &[
        (3924, 3999), (4061, 4069), (4076, 4076), (4000, 4041), (2072, 2077), (1313, 1350), (1406, 1407),
        (1005, 1036), (1087, 1118), (1169, 1200), (2632, 2632), (1275, 1290), (1370, 1377), (1382, 1389),
        (1394, 1401), (1063, 1068), (1145, 1150), (1227, 1232), (1263, 1274), (3741, 3788), (3901, 3904),
        (2905, 2912), (3677, 3692), (2633, 2649), (2659, 2664), (2650, 2658), (2680, 2691), (2665, 2679),
        (2692, 2723), (2727, 2732), (2603, 2631), (990, 1003), (1151, 1160), (1233, 1242), (1069, 1078), (1301, 1308),
        (1408, 1413), (3092, 3251), (2733, 2736), (2741, 2816), (2921, 2928), (2913, 2920), (3017, 3024),
        (3033, 3040), (2985, 2992), (3009, 3012), (720, 720), (2725, 2726), (1295, 1295), (746, 746), (749, 750),
        (1298, 1299), (1259, 1262), (1255, 1258), (2437, 2600), (4324, 4403), (2365, 2396), (2429, 2436),
        (2010, 2010), (742, 742), (1, 1), (3668, 3668), (1311, 1312), (1300, 1300), (1297, 1297), (802, 802),
    ],
];

/// Where the game's screen differs from the DOS palette of image files, as index and colour. The animated colours are
/// as they stand while "full animation" is off.
#[rustfmt::skip]
pub static SCREEN_COLOURS: &[(u8, u32)] = &[
    (4, 0x414041), (5, 0x525052), (6, 0x626562), (7, 0x737573), (8, 0x838583), (9, 0x949594), (50, 0xFCD400),
    (52, 0xFCF880), (175, 0xCCB4FC), (176, 0xCCB4FC), (211, 0xCCF0FC), (215, 0xD400D4), (216, 0xD400D4),
    (217, 0xD400D4), (218, 0xD400D4), (219, 0xD400D4), (220, 0xD400D4), (221, 0xD400D4), (222, 0xD400D4),
    (223, 0xD400D4), (224, 0xD400D4), (225, 0xD400D4), (226, 0xD400D4), (227, 0xD49480), (228, 0x4C1808),
    (229, 0x6C2C18), (230, 0x904834), (231, 0xB06C54), (232, 0xFCC400), (233, 0xFC3C00), (234, 0xFC5400),
    (235, 0xFC6C00), (236, 0xFC7C00), (237, 0xFC9400), (238, 0xFCAC00), (239, 0xFF0000), (240, 0x800000),
    (241, 0xF0D000), (242, 0x000000), (243, 0x000000), (244, 0x000000), (250, 0xD8F4FC), (252, 0x486490),
    (253, 0x486490), (254, 0x6484A8), (255, 0xFCFCFC),
];

/// Toyland's water glitters in other colours.
#[rustfmt::skip]
pub static TOYLAND_SCREEN_COLOURS: &[(u8, u32)] = &[
    (250, 0xD8F4FC), (251, 0x74B4C4), (252, 0x5CA4B8), (253, 0x5CA4B8), (254, 0x74B4C4),
];
