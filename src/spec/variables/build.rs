//! Short ways to write a variable's row, and the rows that many scopes share.

use crate::spec::{Arguments, Departure, Dialect, Events, Family, Reading, Table, Variable};

pub const PERCENT_OF_BYTE: Reading = Reading::Scaled(101, 256);
/// For dates that the game counts from the start of 1920.
pub const FROM_1920: Reading = Reading::Plus(crate::spec::DAYS_BEFORE_1920 as i32);

pub const HAS_BADGE: Variable =
    bits("has_badge", 0x7A, 0, 1, "1 if it carries this badge.").taking(Arguments::Label(Table::Badge)).since(15, 0);

pub const fn bits(name: &'static str, number: u8, first_bit: u8, bits: u8, help: &'static str) -> Variable {
    Variable {
        name,
        number,
        first_bit,
        bits,
        arguments: Arguments::None,
        reading: Reading::Plain,
        sort: None,
        before_building: true,
        changes: Events::empty(),
        values: None,
        is_position: false,
        replaced_by: None,
        since: None,
        departure: None,
        valid_if: None,
        dialect: Dialect::Plain,
        help,
    }
}

/// Bits of a variable that can be read only once the thing is built.
pub const fn built(name: &'static str, number: u8, first_bit: u8, count: u8, help: &'static str) -> Variable {
    Variable { before_building: false, ..bits(name, number, first_bit, count, help) }
}

/// What the game tells about an owner.
#[rustfmt::skip]
pub const fn company(number: u8) -> [Variable; 4] {
    [
        bits("company_num", number, 0, 8, "The number of the company that owns it."),
        bits("company_type", number, 16, 2, "Whether a person or a computer owns it, as a PLAYERTYPE_ constant.").one_of(Family::PlayerType),
        bits("company_colour1", number, 24, 4, "The owner's first colour, as a COLOUR_ constant.").one_of(Family::Colour).changing(Events::TIME).all_of(0, 15),
        bits("company_colour2", number, 28, 4, "The owner's second colour, as a COLOUR_ constant.").one_of(Family::Colour).changing(Events::TIME).all_of(0, 15),
    ]
}

/// What the game tells about the land nearby.
#[rustfmt::skip]
pub const fn land(number: u8, offset: Arguments) -> [Variable; 6] {
    [
        bits("nearby_tile_slope", number, 0, 5, "The slope of the tile at this offset, as a bitmask of raised corners.").taking(offset).bits_of(Family::Corner),
        bits("nearby_tile_is_water", number, 9, 1, "1 if the tile at this offset is water.").taking(offset),
        bits("nearby_tile_terrain_type", number, 10, 3, "The ground at this offset, as a TILETYPE_ constant.").taking(offset).one_of(Family::Terrain),
        bits("nearby_tile_water_class", number, 13, 2, "The kind of water at this offset, as a WATER_CLASS_ constant.").taking(offset).one_of(Family::WaterClass),
        bits("nearby_tile_height", number, 16, 8, "The height of the lowest corner of the tile at this offset.").taking(offset),
        bits("nearby_tile_class", number, 24, 4, "What stands on the tile at this offset, as a TILE_CLASS_ constant.").taking(offset).one_of(Family::TileClass),
    ]
}

impl Variable {
    pub(super) const fn taking(self, arguments: Arguments) -> Self {
        Self { arguments, ..self }
    }

    pub(super) const fn changing(self, changes: Events) -> Self {
        Self { changes, ..self }
    }

    pub(super) const fn all_of(self, least: i32, most: i32) -> Self {
        Self { values: Some((least, most)), ..self }
    }

    pub(super) const fn position(self) -> Self {
        Self { is_position: true, ..self }
    }

    pub(super) const fn read(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    pub(super) const fn replaced_by(self, name: &'static str) -> Self {
        Self { replaced_by: Some(name), ..self }
    }

    pub(super) const fn departing(self, departure: Departure) -> Self {
        Self { departure: Some(departure), ..self }
    }

    pub(super) const fn valid_if(self, name: &'static str) -> Self {
        Self { valid_if: Some(name), ..self }
    }
}
