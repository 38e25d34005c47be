//! The game's two palettes: their colours, how to recognise them, and the conversion between them.

use md5::{Digest, Md5};
use std::ops::RangeInclusive;

/// Red, green and blue.
pub type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Palette {
    Dos,
    Windows,
}

/// Which of the game's palettes an image has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recognised {
    pub palette: Palette,
    /// The water has Toyland's colours. The indices mean the same.
    pub toyland: bool,
}

impl Palette {
    /// The colour of index 0, which the game does not draw.
    pub const TRANSPARENT: Colour = [0, 0, 255];

    /// The index of pure white, which paint programs leave behind as a background.
    pub const WHITE: u8 = 255;

    /// The indices that the game replaces by a company's first and second colour, in both palettes.
    pub const COMPANY: [RangeInclusive<u8>; 2] = [198..=205, 80..=87];

    pub fn name(self) -> &'static str {
        match self {
            Palette::Dos => "DOS",
            Palette::Windows => "Windows",
        }
    }

    pub fn colours(self) -> &'static [Colour; 256] {
        match self {
            Palette::Dos => &DOS,
            Palette::Windows => &WINDOWS,
        }
    }

    pub fn toyland_colours(self) -> &'static [Colour; 256] {
        match self {
            Palette::Dos => &DOS_TOYLAND,
            Palette::Windows => &WINDOWS_TOYLAND,
        }
    }

    /// The indices whose colours the game cycles.
    pub fn animated(self) -> RangeInclusive<u8> {
        match self {
            Palette::Dos => 227..=254,
            Palette::Windows => 217..=244,
        }
    }

    /// The pink indices that hold no colour of the game's.
    pub fn unused(self) -> &'static [RangeInclusive<u8>] {
        match self {
            Palette::Dos => &[215..=226],
            Palette::Windows => &[1..=9, 246..=254],
        }
    }

    /// Editors drop unused colours from the end of a palette, so the start of one is recognised too.
    pub fn recognise(colours: &[Colour]) -> Option<Recognised> {
        let candidates =
            [false, true].map(|toyland| [Palette::Dos, Palette::Windows].map(|palette| (palette, toyland)));
        candidates.into_iter().flatten().find_map(|(palette, toyland)| {
            let known = if toyland { palette.toyland_colours() } else { palette.colours() };
            let (first, rest) = colours.split_first()?;
            // nmlc knows this one with cyan as its transparent colour.
            let cyan =
                (palette, toyland) == (Palette::Windows, true) && colours.len() == 256 && *first == colour(0x00FFFF);
            ((*first == known[0] || cyan) && known[1..].starts_with(rest)).then_some(Recognised { palette, toyland })
        })
    }

    /// Whether these are the colours of the first Transport Tycoon, of its Mars climate, or of one of two variants of
    /// the Windows palette that old sets use. NFO takes indices as they are, so only their checksums are needed.
    pub fn is_historic(colours: &[Colour]) -> bool {
        let checksums = [
            0x2F9D6D79D17474F150C79FE672369705,
            0x3D39CED11DC4EC82BEAEB5141FE38B17,
            0xCB7264FBCD5A3434B06682413BAF965B,
            0x11108B85025263BADA0102CC6EA380E3,
        ];
        checksums.contains(&u128::from_be_bytes(Md5::digest(colours.as_flattened()).into()))
    }
}

/// For each index of the Windows palette, the DOS index that stands for it.
pub static WINDOWS_TO_DOS: [u8; 256] = {
    let mut map = SAME_COLOUR_IN_DOS;
    // The five colours of the fizzy drink's cycle start two steps on, as in the files of the older tools.
    let mut step = 0;
    while step < 5 {
        map[227 + step] = 227 + (step as u8 + 2) % 5;
        step += 1;
    }
    map
};

/// For each index of the DOS palette, the Windows index that is nearest to it.
pub static DOS_TO_WINDOWS: [u8; 256] = {
    let mut map = [0; 256];
    let mut index = 0;
    while index < 256 {
        map[index] = index as u8;
        index += 1;
    }
    let mut index = 0;
    while index < 256 {
        if SAME_COLOUR_IN_DOS[index] as usize != index {
            map[SAME_COLOUR_IN_DOS[index] as usize] = index as u8;
        }
        index += 1;
    }
    // The colours that gave their places to the greys, each with its substitute.
    (map[32], map[33], map[40], map[88], map[106], map[136]) = (53, 54, 178, 96, 53, 170);
    map
};

/// Where the Windows palette keeps DOS colours 1 to 9, whose own places the system reserved.
const WINDOWS_GREYS: [usize; 9] = [215, 216, 136, 88, 106, 32, 33, 40, 245];

/// The first of the ten water colours in each palette.
const DOS_WATER: usize = 245;
const WINDOWS_WATER: usize = 217;

/// The reserved Windows indices 1 to 9 have no such colour, and stay as they are.
const SAME_COLOUR_IN_DOS: [u8; 256] = {
    let mut map = [0; 256];
    let mut index = 0;
    while index < 256 {
        map[index] = match index {
            WINDOWS_WATER..=226 => index + DOS_WATER - WINDOWS_WATER,
            246..=254 => index + WINDOWS_WATER - DOS_WATER,
            _ => index,
        } as u8;
        index += 1;
    }
    let mut grey = 0;
    while grey < WINDOWS_GREYS.len() {
        map[WINDOWS_GREYS[grey]] = grey as u8 + 1;
        grey += 1;
    }
    map
};

static DOS: [Colour; 256] = {
    let mut colours = [[0; 3]; 256];
    let mut index = 0;
    while index < 256 {
        colours[index] = colour(DOS_COLOURS[index]);
        index += 1;
    }
    colours
};

static WINDOWS: [Colour; 256] = {
    let mut colours = [[0; 3]; 256];
    let mut index = 0;
    while index < 256 {
        let pink = 0xED_u8.wrapping_add(index as u8);
        colours[index] = if matches!(index, 1..=9) { [pink, 0, pink] } else { DOS[SAME_COLOUR_IN_DOS[index] as usize] };
        index += 1;
    }
    colours
};

static DOS_TOYLAND: [Colour; 256] = with_toyland_water(DOS, DOS_WATER);

static WINDOWS_TOYLAND: [Colour; 256] = with_toyland_water(WINDOWS, WINDOWS_WATER);

const fn with_toyland_water(mut colours: [Colour; 256], first: usize) -> [Colour; 256] {
    let water = [0x1C6C7C, 0x207080, 0x247484, 0x287888, 0x2C7C8C, 0x5CA4B8, 0x74B4C4, 0xD8F4FC, 0x70B0C0, 0x58A0B4];
    let mut index = 0;
    while index < water.len() {
        colours[first + index] = colour(water[index]);
        index += 1;
    }
    colours
}

/// How unlike two colours are: the plain distance, squared. Those weighted for the eye turn black outlines into the
/// palette's darkest red.
pub fn distance(one: Colour, other: Colour) -> u32 {
    one.iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
}

/// From `0xRRGGBB`.
pub const fn colour(packed: u32) -> Colour {
    let [_, red, green, blue] = packed.to_be_bytes();
    [red, green, blue]
}

#[rustfmt::skip]
const DOS_COLOURS: [u32; 256] = [
    0x0000FF, 0x101010, 0x202020, 0x303030, 0x404040, 0x505050, 0x646464, 0x747474,
    0x848484, 0x949494, 0xA8A8A8, 0xB8B8B8, 0xC8C8C8, 0xD8D8D8, 0xE8E8E8, 0xFCFCFC,
    0x343C48, 0x444C5C, 0x586070, 0x6C7484, 0x848C98, 0x9CA0AC, 0xB0B8C4, 0xCCD0DC,
    0x302C04, 0x403C0C, 0x504C14, 0x605C1C, 0x787840, 0x949464, 0xB0B084, 0xCCCCA8,
    0x482C04, 0x583C14, 0x68502C, 0x7C6848, 0x98845C, 0xB8A078, 0xD4BC94, 0xF4DCB0,
    0x400004, 0x580410, 0x701020, 0x882034, 0xA0384C, 0xBC546C, 0xCC687C, 0xDC8490,
    0xEC9CA4, 0xFCBCC0, 0xFCD000, 0xFCE83C, 0xFCFC80, 0x4C2800, 0x603C08, 0x74581C,
    0x887438, 0x9C8850, 0xB09C6C, 0xC4B488, 0x441800, 0x602C04, 0x804408, 0x9C6010,
    0xB87818, 0xD49C20, 0xE8B810, 0xFCD400, 0xFCF880, 0xFCFCC0, 0x200400, 0x401408,
    0x541C10, 0x6C2C1C, 0x803828, 0x944838, 0xA85C4C, 0xB86C58, 0xC4806C, 0xD49480,
    0x083400, 0x104000, 0x205004, 0x306004, 0x40700C, 0x548414, 0x68941C, 0x80A82C,
    0x1C3418, 0x2C4420, 0x3C5830, 0x50683C, 0x687C4C, 0x80945C, 0x98B06C, 0xB4CC7C,
    0x103418, 0x20482C, 0x386048, 0x4C7458, 0x60886C, 0x78A488, 0x98C0A8, 0xB8DCC8,
    0x201800, 0x381C00, 0x482804, 0x58340C, 0x684018, 0x7C542C, 0x8C6C40, 0xA08058,
    0x4C2810, 0x603418, 0x744428, 0x885438, 0xA46040, 0xB87050, 0xCC8060, 0xD49470,
    0xE0A880, 0xECBC94, 0x501C04, 0x642814, 0x783828, 0x8C4C40, 0xA06460, 0xB88888,
    0x242844, 0x303454, 0x404064, 0x505074, 0x646488, 0x8484A4, 0xACACC0, 0xD4D4E0,
    0x281470, 0x402C90, 0x5840AC, 0x684CC4, 0x7858E0, 0x8C68FC, 0xA088FC, 0xBCA8FC,
    0x00186C, 0x002484, 0x0034A0, 0x0048B8, 0x0060D4, 0x1878DC, 0x3890E8, 0x58A8F0,
    0x80C4FC, 0xBCE0FC, 0x104060, 0x18506C, 0x286078, 0x347084, 0x508CA0, 0x74ACC0,
    0x9CCCDC, 0xCCF0FC, 0xAC3434, 0xD43434, 0xFC3434, 0xFC6458, 0xFC907C, 0xFCB8A0,
    0xFCD8C8, 0xFCF4EC, 0x481470, 0x5C2C8C, 0x7044A8, 0x8C64C4, 0xA888E0, 0xC8B0F8,
    0xD0B8FF, 0xE8D0FC, 0x3C0000, 0x5C0000, 0x800000, 0xA00000, 0xC40000, 0xE00000,
    0xFC0000, 0xFC5000, 0xFC6C00, 0xFC8800, 0xFCA400, 0xFCC000, 0xFCDC00, 0xFCFC00,
    0xCC8808, 0xE49004, 0xFC9C00, 0xFCB030, 0xFCC464, 0xFCD898, 0x081858, 0x0C2468,
    0x14347C, 0x1C448C, 0x285CA4, 0x3878BC, 0x4898D8, 0x64ACE0, 0x5C9C34, 0x6CB040,
    0x7CC84C, 0x90E05C, 0xE0F4FC, 0xC8ECF8, 0xB4DCEC, 0x84BCD8, 0x5898AC, 0xF400F4,
    0xF500F5, 0xF600F6, 0xF700F7, 0xF800F8, 0xF900F9, 0xFA00FA, 0xFB00FB, 0xFC00FC,
    0xFD00FD, 0xFE00FE, 0xFF00FF, 0x4C1808, 0x6C2C18, 0x904834, 0xB06C54, 0xD2927E,
    0xFC3C00, 0xFC5400, 0xFC6800, 0xFC7C00, 0xFC9400, 0xFCAC00, 0xFCC400, 0x400000,
    0xFF0000, 0x303000, 0x404000, 0x505000, 0xFFFF00, 0x204470, 0x244874, 0x284C78,
    0x2C507C, 0x305480, 0x486490, 0x6484A8, 0xD8F4FC, 0x6080A4, 0x44608C, 0xFFFFFF,
];
