//! How the game finds the sprites of a bridge: in a table for each of six middle pieces, and one for the heads.

/// The game has so many bridges, and a NewGRF can only change them.
pub const BRIDGES: usize = 13;
/// The tables, in their order. The last is [`BRIDGE_HEADS`].
pub const BRIDGE_TABLES: [&str; 7] =
    ["north", "south", "inner north", "inner south", "odd middle", "even middle", "heads"];
pub const BRIDGE_HEADS: usize = 6;
/// Each table has eight places for each kind of track.
pub const BRIDGE_TABLE_SIZE: usize = 32;
/// The bits of a place in a table that number a sprite or a palette. Those above say how it is drawn.
pub const BRIDGE_SPRITE_BITS: u16 = 0x3FFF;
/// The bit of a sprite's number that has it drawn through its palette.
pub const BRIDGE_RECOLOURED: u16 = 0x8000;

/// The bit of a bridge's flags that leaves out the pillars on the far side.
pub const NO_FAR_PILLARS: i32 = 0;

/// What a bridge carries. Trams count as road, and electric rail as rail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BridgeTrack {
    Rail,
    Road,
    Monorail,
    Maglev,
}

impl BridgeTrack {
    pub const ALL: [BridgeTrack; 4] = [Self::Rail, Self::Road, Self::Monorail, Self::Maglev];

    pub fn name(self) -> &'static str {
        ["rail", "road", "monorail", "maglev"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BridgePart {
    Back,
    Front,
    Pillars,
    Head,
}

impl BridgePart {
    pub const MIDDLE: [BridgePart; 3] = [Self::Back, Self::Front, Self::Pillars];

    pub fn name(self) -> &'static str {
        ["back", "front", "pillars", "head"][self as usize]
    }

    /// The parts that a table has.
    pub fn of_table(table: usize) -> &'static [BridgePart] {
        if table == BRIDGE_HEADS { &[Self::Head] } else { &Self::MIDDLE }
    }

    /// A middle part is seen along x and along y. A head is level or rises, towards each of four sides.
    pub fn views(self) -> usize {
        if self == Self::Head { 8 } else { 2 }
    }

    /// Where a view of this part stands in its table.
    pub fn place(self, track: BridgeTrack, view: usize) -> usize {
        8 * track as usize + if self == Self::Head { view } else { 4 * view + self as usize }
    }

    /// Whether the game takes sprite 0 as none. For the others it would draw that sprite, a mouse pointer.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Front | Self::Pillars)
    }
}

/// What an entry of a bridge's `graphics` block gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BridgeEntry {
    /// For one kind of track, or for all that have no entry of their own.
    Part(BridgePart, Option<BridgeTrack>),
    Palette,
}

/// The table for a middle tile, by how many tiles away the northern and the southern head are.
pub fn bridge_piece(to_north: u32, to_south: u32) -> usize {
    const NORTH: usize = 0;
    const SOUTH: usize = 1;
    const INNER_NORTH: usize = 2;
    const INNER_SOUTH: usize = 3;
    const ODD_MIDDLE: usize = 4;
    const EVEN_MIDDLE: usize = 5;
    let by_parity = |distance: u32, odd, even| if distance % 2 == 1 { odd } else { even };
    match (to_north, to_south) {
        (1, _) => NORTH,
        (_, 1) => SOUTH,
        _ if to_north < to_south => by_parity(to_north, INNER_SOUTH, INNER_NORTH),
        _ if to_north > to_south => by_parity(to_south, INNER_NORTH, INNER_SOUTH),
        _ => by_parity(to_north, EVEN_MIDDLE, ODD_MIDDLE),
    }
}
