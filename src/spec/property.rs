//! What Action 0 can set.

use super::{Aspect, Dialect, Family, Sort, Table, Version};

/// One property of the file format, and how an NML property fills it.
///
/// An NML property that fills several has a row for each, next to each other, in the order of writing.
#[derive(Debug)]
pub struct Property {
    pub name: &'static str,
    /// `None` where the value goes into an Action 4 instead, and where each NewGRF maps a number of its own.
    pub number: Option<u8>,
    pub layout: Layout,
    pub encoding: Encoding,
    /// What a unit after the value must measure.
    pub quantity: Option<Quantity>,
    /// From the quantity's base unit, or from the plain number, to the stored number: (multiplier, divisor).
    pub scale: (u32, u32),
    /// For speeds: from the stored number to the game's internal speed, as (multiplier, divisor).
    pub internal_speed: Option<(u32, u32)>,
    /// The stored numbers that the game takes as meant, if fewer than the layout holds. Negative if signed.
    /// On the first row of a number split into bytes, it is about the whole number.
    pub range: Option<(i64, i64)>,
    /// What its value stands for, or each element of its array.
    pub sort: Option<Sort>,
    pub aspect: Option<Aspect>,
    pub notation: Notation,
    pub spread: Spread,
    /// An item exists only once this is set, so it must come before all others.
    pub first: bool,
    /// The game disables the whole NewGRF if an item has other properties but not this one.
    pub required: bool,
    /// An item that lacks it loads, but has no name or can never be built.
    pub expected: bool,
    /// For a string: the game gives values to its codes.
    pub filled_by_game: bool,
    /// The property that the game sets along with this one, and that must therefore come after it.
    pub overwrites: Option<u8>,
    pub replaced_by: Option<&'static str>,
    /// `None` if every release that loads GRF version 8 knows it. It is about this row's number, so it does not
    /// hold where the encoding writes nothing or an Action 4.
    pub since: Option<Version>,
    pub dialect: Dialect,
    /// A test of the patchpack that must pass as well, with its least version.
    pub needs: Option<(&'static str, u16)>,
    pub help: &'static str,
}

impl Property {
    pub fn is_signed(&self) -> bool {
        self.range.is_some_and(|(least, _)| least < 0)
    }

    /// Whether its number is bits or a string's id, and no amount.
    pub fn is_shown_in_hexadecimal(&self) -> bool {
        matches!(self.sort, Some(Sort::Mask(_) | Sort::One(Family::String)))
            || matches!(self.notation, Notation::Mask | Notation::StringId | Notation::Index(_))
    }

    /// What an element of its array stands for.
    pub fn sort_of_element(&self, index: usize) -> Option<Sort> {
        match (self.encoding, index) {
            (Encoding::Availability, 0) => Some(Sort::Mask(Family::TownZone)),
            (Encoding::Availability, 1) => Some(Sort::Mask(Family::Climate)),
            (Encoding::Animation { .. }, 0) => Some(Sort::One(Family::Looping)),
            _ => self.sort,
        }
    }

    /// The family by whose constants its value is shown, and whether they number its bits.
    pub fn named_by(&self) -> Option<(Family, bool)> {
        let sort = self.sort.filter(|_| self.notation == Notation::Named)?;
        Some((sort.family()?, matches!(sort, Sort::Mask(_))))
    }

    /// The plain number that gives a stored one.
    pub fn written(&self, stored: i64) -> f64 {
        stored as f64 * f64::from(self.scale.1) / f64::from(self.scale.0)
    }

    /// Whether, for the item with this id, the value goes into an Action 4 rather than an Action 0.
    pub fn is_text_of(&self, id: u16) -> bool {
        self.encoding == Encoding::ItemName || matches!(self.encoding, Encoding::StationString(_)) && id < 0x100
    }
}

/// What a property's numbers stand for, where its encoding does not say. Snapshots show it, so a change here
/// changes their format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Plain,
    /// By the constants of its family.
    Named,
    StringId,
    /// Days: since 1920 in a word, and since year 0 in a double word.
    Date,
    /// Bits without names.
    Mask,
    /// Indices of a translation table. In a double word they are bits.
    Index(Table),
    /// Pairs of a cargo and eighths of acceptance.
    Acceptance,
}

/// How a property's value lies in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Byte,
    Word,
    /// A byte, or FF and a word.
    Extended,
    Dword,
    /// Four characters.
    Label,
    /// So many bytes.
    Bytes(u16),
    /// Bytes up to a zero.
    Text,
    /// A count, then that many elements.
    List {
        count: &'static Layout,
        element: &'static Layout,
    },
    /// A byte of rows and a byte of columns, then a word for each cell, row by row.
    Matrix,
    /// Any number of: a byte of length, a byte of platforms, and a byte for each tile, platform by platform.
    /// A length or platform count of 0 ends it; both bytes are still there.
    Platforms,
    /// A byte that counts the layouts, a dword of their total size, then each layout's tiles up to `00 80`.
    ///
    /// A tile is a byte of x, a byte of y, and a byte that is one of the game's tiles, FF for a check of clear land,
    /// or FE and a word for a tile of this NewGRF. A layout that starts with FE is instead only that and two bytes:
    /// one of the game's industries and which of its layouts to copy.
    IndustryLayouts,
    /// As `IndustryLayouts`, but each layout starts with a byte of rotation, and none is a copy.
    AirportLayouts,
    /// An extended byte that counts the layouts. Each starts with a dword of ground sprite, and ends there if that
    /// is 0. Otherwise building sprites follow, up to a byte 80 in place of one: three bytes of offset, three of
    /// size, and a dword of sprite.
    SpriteLayouts,
    /// An extended byte that counts the layouts. Each is a byte that counts its building sprites, in which bit 6
    /// instead says that sprites have flags; then the ground sprite; then the building sprites.
    ///
    /// A sprite is a dword, and a word of flags if sprites have them. A building sprite goes on with three bytes of
    /// offset and, unless the third is 80 for a child sprite, three of size. Last come a byte for each of the flags
    /// 01, 02, 04, 10, 20, 40 and 80 that is set, in that order; 10 has two bytes on a sprite that has a size.
    AdvancedSpriteLayouts,
    /// A byte for the first table's number, a byte that counts the tables, and 32 dwords of sprite for each table.
    BridgeTables,
    /// Any number of: a byte of id, and text up to a zero. An id of 0 ends it, and has no text.
    NumberedNames,
}

/// From an NML value to a property's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// NML has no name for this property.
    NfoOnly,
    /// The number as it is.
    Number,
    /// Four characters, or a number.
    Label,
    /// Always 0, whatever the value: the old refit masks, which would override cargo classes and lists.
    Zero,
    LowByte,
    HighByte,
    /// The number, at most 255.
    Capped,
    /// A road vehicle's speed in quarters, rounded up. Written only if it can come to 64 or more.
    QuarterSpeed,
    /// A ship's speed. Written only if it can be 255 or more.
    WideSpeed,
    /// 8 less a length of 1 to 8.
    Length,
    /// 255 less a number of 0 to 255.
    Remainder,
    /// These bits of an aircraft type.
    AircraftType(u8),
    /// A mask that counts from bit 1, moved down to bit 0.
    FromBitOne,
    /// Station flags, where extended foundations imply custom ones.
    StationFlags,
    /// A string, or the number of one of the game's.
    String(StringRange),
    /// A string that an Action 4 gives straight to the item's id.
    ItemName,
    /// For stations below 256, an Action 4 with this high byte and the id. For the others, and for a parameter, a
    /// string's id.
    StationString(u8),
    /// `[looping, frames]`
    Animation {
        loop_bit: u8,
        max_frames: u8,
    },
    /// The classes of which a cargo needs any: a number, or the first of two.
    AnyClasses,
    /// The classes of which a cargo needs all: the second of two. Written only for two.
    AllClasses,
    /// A constant, or an array of one. Not written for other arrays.
    OnlyElement,
    /// An array of other than one element, as a list. Not written for anything else.
    SeveralElements,
    /// An array of constants, as the layout's list or fixed bytes.
    Array,
    /// The same, for a tile list, whose length must be even.
    TileArray,
    /// An array of up to so many cargos or industry types, a byte each, filled up with FF.
    Padded(u8),
    /// An array of cargos as a bit mask.
    CargoMask,
    /// An array of badge labels.
    Badges,
    /// An array of four-character labels.
    Labels,
    /// A literal string.
    Text,
    /// `[[cargo, amount], ...]`
    Acceptance,
    /// `[[along x, along y], ...]`, for the middle pieces of a bridge.
    PillarPlaces,
    /// This element of `[first, last]`.
    Year(u8),
    /// `[first, last]` as two bytes from 1920.
    YearBytes,
    /// `[first, last]` as two words.
    YearWords,
    /// Four colours.
    Colours,
    /// `[zones, climates]`
    Availability,
    /// `[x, y]` as two nibbles.
    Size,
    /// The id of a station to copy from. Not written for an array.
    CopyStation,
    /// An array of arrays of platforms. Not written for a constant.
    Platforms,
    /// This bit of each of up to eight tiles' flags. Not written for more tiles.
    TileFlagBit(u8),
    /// The flags of more than eight tiles. Not written for fewer.
    TileFlags,
    /// Names of tile layouts.
    IndustryLayouts,
    /// Names of tile layouts, which each have a rotation.
    AirportLayouts,
    /// This element of up to two, else 0.
    Production(u8),
    /// Up to two factors, in 256ths.
    InputMultipliers,
    /// `[string, flags]` as two words.
    FlaggedString,
    /// One of the four tables that `accept_cargo` and `produce_cargo` fill.
    CargoTypes(CargoTable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CargoTable {
    Produced,
    Accepted,
    Rates,
    Multipliers,
}

/// The two ranges that string ids are handed out from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StringRange {
    /// D000 to D3FF, which callbacks can return.
    Callback,
    /// D800 and up.
    Persistent,
}

/// What the other tiles of a large house get, when the north tile gets the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    Same,
    Fixed(u8),
    Masked(u8),
    /// The following ids; the value is one of the game's houses, of the same size.
    Counting,
    /// Only the animation flag; the north tile also gets the house's size.
    BuildingFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Speed,
    Power,
    Weight,
    SnowHeight,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Unit {
    pub name: &'static str,
    /// `None` for `nfo`, which means the stored number itself.
    pub quantity: Option<Quantity>,
    /// How many of this unit make one base unit (m/s, hp, t, or a height of 255ths), as (multiplier, divisor).
    pub per_base: (u32, u32),
    /// How the game shows its internal speed in this unit: (multiplier, right shift).
    pub display: (u32, u32),
}
