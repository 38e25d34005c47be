//! The sizes of houses, and where they can stand.

const ONE: u32 = 1 << 0;
const TWO_BY_ONE: u32 = 1 << 2;
const ONE_BY_TWO: u32 = 1 << 3;
const TWO_BY_TWO: u32 = 1 << 4;
/// The flags that give a house its size. Only its north tile has one.
pub const SIZES: u32 = ONE | TWO_BY_ONE | ONE_BY_TWO | TWO_BY_TWO;

/// In the mask of where a house is available.
pub const TOWN_ZONES: u32 = 0x001F;
pub const CLIMATES: u32 = 0xF800;

/// The size flag of one of the game's houses.
pub fn size(number: u32) -> u32 {
    match number {
        7 | 66 | 68 | 99 => ONE_BY_TWO,
        74 | 76 | 87 => TWO_BY_ONE,
        20 | 32 | 40 => TWO_BY_TWO,
        8 | 21..=23 | 33..=35 | 41..=43 | 67 | 69 | 75 | 77 | 88 | 100 => 0,
        _ => ONE,
    }
}

/// Where the tiles of a house with these flags stand, in the order of their ids.
pub fn tiles(flags: u32) -> &'static [[i32; 2]] {
    match flags {
        _ if flags & TWO_BY_TWO != 0 => &[[0, 0], [0, 1], [1, 0], [1, 1]],
        _ if flags & TWO_BY_ONE != 0 => &[[0, 0], [1, 0]],
        _ if flags & ONE_BY_TWO != 0 => &[[0, 0], [0, 1]],
        _ => &[[0, 0]],
    }
}

/// How many ids after its own a house with these flags takes.
pub fn further_tiles(flags: u32) -> u16 {
    tiles(flags).len() as u16 - 1
}

/// The game's names for houses, in runs of strings, each after the number that NewGRFs know its first by.
#[rustfmt::skip]
static NAMES: [(u16, &[&str]); 3] = [
    (0x200F, &[
        "Tall office block", "Office block", "Small block of flats", "Church", "Large office block", "Town houses", "Hotel",
        "Statue", "Fountain", "Park", "Office block", "Shops and offices", "Modern office building", "Warehouse",
        "Office block", "Stadium", "Old houses",
    ]),
    (0x2036, &[
        "Cottages", "Houses", "Flats", "Tall office block", "Shops and offices", "Shops and offices", "Theatre", "Stadium",
        "Offices", "Houses", "Cinema", "Shopping centre",
    ]),
    (0x2059, &["Igloo", "Tepees", "Teapot-House", "Piggy-Bank"]),
];

/// The text of one of the game's strings, if it is the name of a house.
pub fn name(string: u16) -> Option<&'static str> {
    NAMES.iter().find_map(|&(first, names)| names.get(usize::from(string.checked_sub(first)?)).copied())
}
