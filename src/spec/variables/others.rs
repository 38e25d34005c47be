//! The variables of every scope, and those of track types, canals and badges.

use super::build::*;
use crate::spec::{Events, Family, Sort, Variable};

#[rustfmt::skip]
pub static GLOBAL_VARIABLES: &[Variable] = &[
    bits("current_month", 0x02, 0, 8, "The month, from 0 for January.").changing(Events::TIME).all_of(0, 11),
    bits("current_day_of_month", 0x02, 8, 5, "The day of the month, from 0.").changing(Events::TIME).all_of(0, 30),
    bits("is_leapyear", 0x02, 15, 1, "1 in a leap year.").changing(Events::TIME),
    bits("current_day_of_year", 0x02, 16, 9, "The day of the year, from 0.").changing(Events::TIME).all_of(0, 365),
    bits("traffic_side", 0x06, 4, 1, "The side that road vehicles drive on, as a TRAFFIC_SIDE_ constant.").one_of(Family::TrafficSide),
    bits("animation_counter", 0x0A, 0, 16, "A counter that rises by one each tick.").changing(Events::TIME).all_of(0, 65535),
    bits("current_callback", 0x0C, 0, 16, "The number of the callback that is running; 0 for graphics.").one_of(Family::Callback),
    bits("extra_callback_info1", 0x10, 0, 32, "The first value that the game hands to the callback."),
    bits("game_mode", 0x12, 0, 8, "Whether this is the title screen, a game or the editor, as a GAMEMODE_ constant.").one_of(Family::GameMode),
    bits("extra_callback_info2", 0x18, 0, 32, "The second value that the game hands to the callback."),
    bits("display_options", 0x1B, 0, 6, "Always 0x3F in OpenTTD, which has every DISPLAY_ bit set, whatever the player has chosen to show.").bits_of(Family::DisplayOption),
    bits("last_computed_result", 0x1C, 0, 32, "The value that the previous switch worked out."),
    bits("snowline_height", 0x20, 0, 8, "The height of the snow line, or 0xFF without snow.").changing(Events::TIME),
    bits("difficulty_level", 0x22, 0, 8, "The difficulty as a DIFFICULTY_ constant; today's game always gives DIFFICULTY_CUSTOM.").one_of(Family::Difficulty),
    bits("current_date", 0x23, 0, 32, "Today, in days since year 0.").holding(Sort::Date).changing(Events::TIME),
    bits("current_year", 0x24, 0, 32, "This year.").holding(Sort::Year).changing(Events::TIME),
];

#[rustfmt::skip]
pub static TRACK_TYPES: &[&[Variable]] = &[&[
    bits("terrain_type", 0x40, 0, 8, "The ground under it, as a TILETYPE_ constant.").one_of(Family::Terrain),
    bits("enhanced_tunnels", 0x41, 0, 8, "Always 0 in OpenTTD."),
    bits("level_crossing_status", 0x42, 0, 8, "Whether a level crossing is closed, as a LEVEL_CROSSING_ constant.").one_of(Family::Crossing),
    bits("build_date", 0x43, 0, 32, "The day a depot was built; for other tiles, today.").holding(Sort::Date),
    bits("town_zone", 0x44, 0, 8, "The zone of the nearest town that it lies in, as a TOWNZONE_ constant.").one_of(Family::TownZone),
    bits("roadtype", 0x45, 0, 8, "The tile's road type, as an index in the road type table.").since(15, 0).one_of(Family::TrackType),
    bits("tramtype", 0x45, 8, 8, "The tile's tram type, as an index in the tram type table.").since(15, 0).one_of(Family::TrackType),
    bits("railtype", 0x45, 16, 8, "The tile's rail type, as an index in the rail type table.").since(15, 0).one_of(Family::TrackType),
    bits("random_bits", 0x5F, 8, 2, "Its random bits."),
    Variable { help: "1 if it carries this badge; OpenTTD 15.2 does not give this for a track type.", ..HAS_BADGE },
]];

#[rustfmt::skip]
pub static CANALS: &[&[Variable]] = &[&[
    bits("tile_height", 0x80, 0, 8, "The height of the tile."),
    bits("terrain_type", 0x81, 0, 8, "The ground under it, as a TILETYPE_ constant.").one_of(Family::Terrain),
    bits("dike_map", 0x82, 0, 8, "The sides and corners of the tile that need a bank, as a bitmask.").since(1, 4).bits_of(Family::CanalSide),
    bits("random_bits", 0x83, 0, 8, "Its random bits."),
]];

#[rustfmt::skip]
pub static BADGES: &[&[Variable]] = &[&[
    bits("intro_date", 0x40, 0, 32, "The day from which the thing that carries the badge can be built.").holding(Sort::Date),
]];
