//! The names for what can be read while the NewGRF loads.

use super::{Family, Global, Sort, Source, Source::*};

pub const BASE_SPRITE_2CC: Source = patch(0x11, 0, 32, 0);

#[rustfmt::skip]
pub static GLOBALS: &[Global] = &[
    global("climate", Byte(0x83), "The climate, as a CLIMATE_ constant.").one_of(Family::Climate),
    global("loading_stage", Dword(super::parameter::LOADING_STAGE), "Which pass over the NewGRF this is, as a LOADING_STAGE_ constant.").one_of(Family::LoadingStage),
    global("ttdpatch_version", Dword(0x8B), "The version of TTDPatch, or the one that OpenTTD claims to be."),
    global("current_palette", Byte(0x8D), "The palette that this NewGRF is read with, as a PALETTE_ constant.").one_of(Family::Palette),
    writable("traininfo_y_offset", SignedByte(0x8E), "How many pixels lower trains are drawn in windows."),
    global("game_mode", Byte(0x92), "Whether this is the title screen, a game or the editor, as a GAMEMODE_ constant.").one_of(Family::GameMode),
    global("ttd_platform", Dword(0x9D), "Whether this is OpenTTD or TTDPatch, as a PLATFORM_ constant.").one_of(Family::Program),
    global("openttd_version", Dword(0xA1), "The game's version, to compare with version_openttd()."),
    global("difficulty_level", Dword(0xA2), "The difficulty as a DIFFICULTY_ constant; today's game always gives DIFFICULTY_CUSTOM.").one_of(Family::Difficulty),
    global("date_loaded", Dword(0xA3), "The date on which the game was loaded; in a network game, its starting date.").holding(Sort::Date),
    global("year_loaded", Dword(0xA4), "The year in which the game was loaded; in a network game, its starting year.").holding(Sort::Year),
    global("traffic_side", Bit(0x86, 4), "The side that road vehicles drive on, as a TRAFFIC_SIDE_ constant.").one_of(Family::TrafficSide),
    writable("desert_paved_roads", Bit(0x9E, 1), "Whether roads in desert towns have pavements and lights."),
    writable("train_width_32_px", Bit(0x9E, 3), "Whether a full-length rail vehicle is 32 pixels wide in windows, and not 29."),
    writable("second_rocky_tileset", Bit(0x9E, 6), "Whether the second set of rock sprites is used too."),
    global("starting_year", patch(0x0B, 0, 32, 1920), "The year in which the game starts, but at least 1920.").holding(Sort::Year),
    global("freight_trains", patch(0x0E, 0, 32, 0), "The setting that multiplies the weight of freight."),
    global("plane_speed", patch(0x10, 0, 32, 0), "The setting for the speed of aircraft, as 1 for a quarter, 2 for a third or a half, and 4 for full speed."),
    global("base_sprite_2cc", BASE_SPRITE_2CC, "The number of the first recolour sprite for two company colours."),
    global("map_type", patch(0x13, 24, 2, 0), "Which side of the map is longer, as a MAP_TYPE_ constant.").one_of(Family::MapShape),
    global("map_min_edge", map_measure(20, 4, 6), "The map's shorter side, in tiles."),
    global("map_max_edge", map_measure(16, 4, 6), "The map's longer side, in tiles."),
    global("map_x_edge", map_measure(12, 4, 6), "The map's length along x, in tiles."),
    global("map_y_edge", map_measure(8, 4, 6), "The map's length along y, in tiles."),
    global("map_size", map_measure(0, 8, 12), "How many tiles the map has."),
    global("max_height_level", patch(0x14, 0, 32, 0), "The greatest height that land may have."),
    global("base_sprite_foundations", patch(0x15, 0, 32, 0), "The number of the first of the extra foundation sprites."),
    global("base_sprite_shores", patch(0x16, 0, 32, 0), "The number of the first shore sprite."),
    global("map_seed", patch(0x17, 0, 32, 0), "The random seed that the map was made from."),
    global("long_bridges", Flag(0x0F), "1 if bridges may be longer than 16 tiles."),
    global("gradual_loading", Flag(0x2C), "1 if vehicles load a little at a time."),
    global("bridge_speed_limits", Flag(0x34), "1 if the game has the raised speed limits of bridges."),
    global("newtrains", Flag(0x37), "1 if NewGRFs can define trains."),
    global("newrvs", Flag(0x38), "1 if NewGRFs can define road vehicles."),
    global("newships", Flag(0x39), "1 if NewGRFs can define ships."),
    global("newplanes", Flag(0x3A), "1 if NewGRFs can define aircraft."),
    global("signals_on_traffic_side", Flag(0x3B), "1 if signals stand on the side that road vehicles drive on."),
    global("electrified_railways", Flag(0x3C), "1 if electric trains need catenary."),
    global("newhouses", Flag(0x59), "1 if NewGRFs can define houses."),
    global("wagon_speed_limits", Flag(0x5D), "1 if wagons limit a train's speed."),
    global("newindustries", Flag(0x67), "1 if NewGRFs can define industries."),
    global("temperate_snowline", Flag(0x6A), "1 if the temperate climate can have snow."),
    global("newcargos", Flag(0x6B), "1 if NewGRFs can define cargos."),
    global("dynamic_engines", Flag(0x78), "1 if each NewGRF has vehicle ids of its own."),
    global("variable_runningcosts", Flag(0x7E), "1 if callbacks can change running costs."),
    global("256_persistent_registers", Flag(0x80), "1 if STORE_PERM has 256 registers, and not 16."),
    global("inflation", Flag(0x81), "1 if prices rise over the years."),
    global("unified_maglev", FlagPair(0x32), "How monorail and maglev are merged, from 0 for not at all to 3."),
];

const fn global(name: &'static str, source: Source, help: &'static str) -> Global {
    Global { name, source, writable: false, sort: None, help }
}

impl Global {
    const fn holding(self, sort: Sort) -> Self {
        Self { sort: Some(sort), ..self }
    }

    const fn one_of(self, family: Family) -> Self {
        self.holding(Sort::One(family))
    }
}

const fn writable(name: &'static str, source: Source, help: &'static str) -> Global {
    Global { writable: true, ..global(name, source, help) }
}

const fn patch(number: u8, first_bit: u8, bits: u8, plus: i32) -> Source {
    Patch { number, first_bit, bits, plus, exponent: false }
}

const fn map_measure(first_bit: u8, bits: u8, plus: i32) -> Source {
    Patch { number: 0x13, first_bit, bits, plus, exponent: true }
}
