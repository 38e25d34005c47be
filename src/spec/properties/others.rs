//! The properties of canals, bridges, sounds and badges, and the global settings.

use super::build::*;
use crate::spec::{Aspect, Encoding, Family, Layout, Notation, Property, Sort, Table};

#[rustfmt::skip]
pub static CANALS: &[&[Property]] = &[&[
    byte("graphic_flags", 0x09, "Whether its sprites start with an extra one for flat ground, as a bitmask.").bits_of(Family::CanalFlag),
    callback_mask(0x08, Layout::Byte),
]];

#[rustfmt::skip]
pub static BADGES: &[&[Property]] = &[&[
    row("label", 0x08, Layout::Text, Encoding::Text, "The text by which NewGRFs know it, as \"class/name\".").first().required().is(Aspect::Label),
    dword("flags", 0x09, "Options for how it is copied and listed, as a bitmask of BADGE_FLAG_ constants.").bits_of(Family::BadgeFlag).named().is(Aspect::Flags),
    item_name("The name that players see."),
]];

#[rustfmt::skip]
pub static BRIDGES: &[&[Property]] = &[&[
    nfo("short_year_available", 0x08, Layout::Byte, "The first year in which it can be built, counted from 1920; 0 is always.").is(Aspect::ShortFormOf { number: 0x0F, base: 1920 }),
    byte("min_length", 0x09, "The fewest tiles between its heads.").is(Aspect::LeastLength),
    byte("max_length", 0x0A, "The most tiles between its heads; above 16 is any number.").is(Aspect::MostLength),
    nfo("short_cost_factor", 0x0B, Layout::Byte, "The cost of building it, as a byte.").is(Aspect::ShortFormOf { number: 0x13, base: 0 }),
    word("speed_limit", 0x0C, "The highest speed allowed on it; 0 is no limit.").rail_speed(),
    nfo("sprite_tables", 0x0D, Layout::BridgeTables, "The sprites of its six middle pieces and of its heads.").is(Aspect::BridgeTables),
    byte("flags", 0x0E, "Options for how it is drawn, as a bitmask of BRIDGE_FLAG_ constants.").bits_of(Family::BridgeFlag).is(Aspect::Flags),
    dword("year_available", 0x0F, "The first year in which it can be built.").range(0, 5_000_000).holding(Sort::Year),
    string("name", 0x10, "The name in the build window.").is(Aspect::Name).shown(Notation::StringId),
    string("rail_name", 0x11, "The name in the land information window when it carries rail.").shown(Notation::StringId),
    string("road_name", 0x12, "The name in the land information window when it carries road.").shown(Notation::StringId),
    word("cost_factor", 0x13, "The cost of building it, in 256ths of the base cost."),
    row("pillars", 0x15, Layout::List { count: &Layout::Extended, element: &Layout::Bytes(2) }, Encoding::PillarPlaces, "For each of the six middle pieces, where its pillars stand: two bitmasks of BRIDGE_PILLAR_ constants, along x and along y. The game leaves out a pillar that would stand on track.").bits_of(Family::Pillar).since(15, 0),
]];

#[rustfmt::skip]
pub static GLOBALS: &[&[Property]] = &[&[
    nfo("base_cost", 0x08, Layout::Byte, "Doubles a base cost for each step above 8, or halves it for each step below.").range(0, 24).is(Aspect::BaseCost),
    nfo("cargo_table", 0x09, Layout::Label, "The label of the cargo that this NewGRF means by the id.").is(Aspect::Table(Table::Cargo)),
    nfo("currency_name", 0x0A, Layout::Word, "The name of a currency.").shown(Notation::StringId).is(Aspect::Currency),
    nfo("currency_rate", 0x0B, Layout::Dword, "How many thousandths of a currency a pound is worth.").is(Aspect::Currency),
    nfo("currency_options", 0x0C, Layout::Bytes(2), "A currency's thousands separator, and whether its symbol follows the amount.").is(Aspect::Currency),
    nfo("currency_prefix", 0x0D, Layout::Label, "The text before an amount of a currency.").is(Aspect::Currency),
    nfo("currency_suffix", 0x0E, Layout::Label, "The text after an amount of a currency.").is(Aspect::Currency),
    nfo("euro_year", 0x0F, Layout::Word, "The year in which the euro replaces a currency; 0 is never.").is(Aspect::Currency),
    nfo("snow_line", 0x10, Layout::Bytes(12 * 32), "The height of the snow line for 32 days of each month.").is(Aspect::SnowLine),
    nfo("engine_override", 0x11, Layout::Bytes(8), "Two NewGRF ids: the first changes the vehicles of the second, and gets none of its own.").is(Aspect::EngineOverride),
    nfo("rail_type_table", 0x12, Layout::Label, "The label of the rail type that this NewGRF means by the id.").is(Aspect::Table(Table::Rail)),
    nfo("genders", 0x13, Layout::NumberedNames, "The numbers that this NewGRF gives to a language's genders.").is(Aspect::Genders),
    nfo("cases", 0x14, Layout::NumberedNames, "The numbers that this NewGRF gives to a language's cases.").is(Aspect::Cases),
    nfo("plural_form", 0x15, Layout::Byte, "The rule by which a language chooses between plural forms.").range(0, 14).is(Aspect::PluralRule),
    nfo("road_type_table", 0x16, Layout::Label, "The label of the road type that this NewGRF means by the id.").since(1, 10).is(Aspect::Table(Table::Road)),
    nfo("tram_type_table", 0x17, Layout::Label, "The label of the tram type that this NewGRF means by the id.").since(1, 10).is(Aspect::Table(Table::Tram)),
    nfo("badge_table", 0x18, Layout::Text, "The label of the badge that this NewGRF means by the id.").since(15, 0).is(Aspect::Table(Table::Badge)),
]];

#[rustfmt::skip]
pub static SOUNDS: &[&[Property]] = &[&[
    nfo("volume", 0x08, Layout::Byte, "How loud it is, where 128 is full volume."),
    nfo("priority", 0x09, Layout::Byte, "How important it is when many sounds play at once."),
    nfo("override", 0x0A, Layout::Byte, "The game's sound that it replaces.").range(0, 72),
]];
