//! The kinds of sprite, and the game's own sprites that a NewGRF can replace.

use super::{Dialect, Feature, Version};

/// How many of the game's sprites have fixed numbers, by which Action A replaces them.
pub const BASE_SPRITES: u32 = 4896;

/// As the container numbers them.
pub static ZOOM_LEVELS: &[(&str, i32)] = &[
    ("ZOOM_LEVEL_NORMAL", 0),
    ("ZOOM_LEVEL_IN_4X", 1),
    ("ZOOM_LEVEL_IN_2X", 2),
    ("ZOOM_LEVEL_OUT_2X", 3),
    ("ZOOM_LEVEL_OUT_4X", 4),
    ("ZOOM_LEVEL_OUT_8X", 5),
];

/// Bits a pixel.
pub static BIT_DEPTHS: &[(&str, i32)] = &[("BIT_DEPTH_8BPP", 8), ("BIT_DEPTH_32BPP", 32)];

/// As Action 12 numbers them.
pub static FONT_SIZES: &[(&str, i32)] = &[("NORMAL", 0), ("SMALL", 1), ("LARGE", 2), ("MONO", 3)];

/// Those that are 0 name what holds anyway.
pub static SPRITE_FLAGS: &[(&str, i32)] = &[
    ("CROP", 0),
    ("NOCROP", 0x0040),
    ("ALPHA", 0),
    ("NOALPHA", 0x0100),
    ("WHITE", 0x0200),
    ("NOWHITE", 0),
    ("ANIM", 0x0400),
    ("NOANIM", 0),
];

/// The numbers of sprites that a vehicle's eight directions can share evenly.
pub const VEHICLE_SPRITES: [usize; 4] = [1, 2, 4, 8];

/// How many sprites the game draws from, at the least, for an entry of a rail, road or tram type's graphics.
#[rustfmt::skip]
pub fn track_sprites(feature: Feature, entry: &str) -> Option<u8> {
    let counts: &[(&str, u8)] = match feature {
        Feature::RailTypes => &[
            ("gui", 16), ("track_overlay", 10), ("underlay", 16), ("tunnels", 4), ("catenary_wire", 28),
            ("catenary_pylons", 8), ("bridge_surfaces", 6), ("level_crossings", 10), ("depots", 6), ("fences", 8),
            ("tunnel_overlay", 4), ("signals", 8),
        ],
        Feature::RoadTypes | Feature::TramTypes => &[
            ("gui", 12), ("track_overlay", 19), ("underlay", 19), ("tunnels", 4), ("catenary_front", 29),
            ("catenary_back", 29), ("bridge_surfaces", 6), ("depots", 6), ("roadstops", 4), ("direction_markings", 18),
        ],
        _ => &[],
    };
    counts.iter().find(|&&(name, _)| name == entry).map(|&(_, count)| count)
}

/// A group of the game's sprites that Action 5 replaces.
#[derive(Debug)]
pub struct SpriteBlock {
    pub name: &'static str,
    /// The type byte of the Action 5.
    pub kind: u8,
    pub count: u16,
    pub fit: Fit,
    pub since: Option<Version>,
    /// Only TTDPatch has a use for it.
    pub is_ignored: bool,
    /// The name by which a NewGRF can map it in the patchpack.
    pub mapped: Option<&'static str>,
    pub dialect: Dialect,
}

/// How many sprites a replacement must bring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// The block's count.
    Exact,
    Any,
    /// Any part of the block, from an offset.
    Offset,
}

const fn block(name: &'static str, kind: u8, count: u16, fit: Fit) -> SpriteBlock {
    SpriteBlock { name, kind, count, fit, since: None, is_ignored: false, mapped: None, dialect: Dialect::Plain }
}

/// Its type byte is the one that each NewGRF maps.
const fn added(name: &'static str, mapped: &'static str, count: u16) -> SpriteBlock {
    SpriteBlock { dialect: Dialect::Mapped(mapped), ..block(name, 0, count, Fit::Offset).mapped(mapped) }
}

impl SpriteBlock {
    const fn mapped(self, name: &'static str) -> Self {
        Self { mapped: Some(name), ..self }
    }

    const fn since(self, major: u8, minor: u8) -> Self {
        Self { since: Some(Version(major, minor)), ..self }
    }

    const fn ignored(self) -> Self {
        Self { is_ignored: true, ..self }
    }
}

pub static SPRITE_BLOCKS: &[SpriteBlock] = &[
    block("PRE_SIGNAL", 0x04, 48, Fit::Offset),
    block("PRE_SIGNAL_SEMAPHORE", 0x04, 112, Fit::Offset),
    block("PRE_SIGNAL_SEMAPHORE_PBS", 0x04, 240, Fit::Offset),
    block("SIGNALS", 0x04, 240, Fit::Offset),
    block("CATENARY", 0x05, 48, Fit::Offset),
    block("FOUNDATIONS_SLOPES", 0x06, 74, Fit::Exact),
    block("FOUNDATIONS_SLOPES_HALFTILES", 0x06, 90, Fit::Offset),
    block("TTDP_GUI_25", 0x07, 73, Fit::Exact).ignored(),
    block("TTDP_GUI", 0x07, 93, Fit::Exact).ignored(),
    block("CANALS", 0x08, 65, Fit::Offset),
    block("ONE_WAY_ROAD", 0x09, 18, Fit::Offset),
    block("COLOURMAP_2CC", 0x0A, 256, Fit::Offset),
    block("TRAMWAY", 0x0B, 119, Fit::Offset),
    block("SNOWY_TEMPERATE_TREES", 0x0C, 133, Fit::Exact).ignored(),
    block("COAST_TILES", 0x0D, 16, Fit::Exact),
    block("COAST_TILES_BASEGFX", 0x0D, 10, Fit::Exact),
    block("COAST_TILES_DIAGONAL", 0x0D, 18, Fit::Exact),
    block("NEW_SIGNALS", 0x0E, 0, Fit::Any).ignored(),
    block("SLOPED_RAILS", 0x0F, 12, Fit::Offset),
    block("AIRPORTS", 0x10, 15, Fit::Offset),
    block("ROAD_STOPS", 0x11, 8, Fit::Offset),
    block("AQUEDUCTS", 0x12, 8, Fit::Offset),
    block("AUTORAIL", 0x13, 55, Fit::Offset),
    block("FLAGS", 0x14, 36, Fit::Offset).ignored(),
    block("OTTD_GUI", 0x15, 192, Fit::Offset),
    block("AIRPORT_PREVIEW", 0x16, 9, Fit::Offset),
    block("RAILTYPE_TUNNELS", 0x17, 16, Fit::Offset),
    block("OTTD_RECOLOUR", 0x18, 1, Fit::Offset),
    block("ROAD_WAYPOINTS", 0x19, 4, Fit::Offset).since(15, 0).mapped("road_waypoints"),
    block("OVERLAY_ROCKS", 0x1A, 95, Fit::Offset).since(15, 0),
    block("BRIDGE_DECKS", 0x1B, 24, Fit::Offset).since(15, 0),
];

static PATCHPACK_BLOCKS: &[SpriteBlock] = &[
    added("PROGRAMMABLE_PRE_SIGNAL", "programmable_signals", 32),
    added("NO_ENTRY_SIGNAL", "no_entry_signals", 16),
    added("MISC_GUI", "misc_gui", 1),
];

/// Those of plain OpenTTD, and then those of JGR's patchpack.
pub fn all_sprite_blocks() -> impl Iterator<Item = &'static SpriteBlock> {
    SPRITE_BLOCKS.iter().chain(PATCHPACK_BLOCKS)
}
