//! The properties of rail, road and tram types.

use super::build::*;
use crate::spec::{Aspect, Family, Property};

#[rustfmt::skip]
static COMMON: &[Property] = &[
    label("label", 0x08, "The four characters by which vehicles and other NewGRFs know it.").required().is(Aspect::Label),
    string("toolbar_caption", 0x09, "The title of its construction toolbar."),
    string("menu_text", 0x0A, "Its entry in the construction menu."),
    string("build_window_caption", 0x0B, "The title of the purchase list in its depots."),
    string("autoreplace_text", 0x0C, "Its entry in the autoreplace window."),
    string("new_engine_text", 0x0D, "What the news calls a new vehicle for it."),
    word("construction_cost", 0x13, "The cost of building a piece, as a multiple of the base cost."),
    byte("map_colour", 0x16, "Its colour on the small map, as an index in the DOS palette."),
    introduction_date(0x17),
    byte("sort_order", 0x1A, "Its place in menus; lower numbers come first."),
    string("name", 0x1B, "The name in the land information window.").is(Aspect::Name),
    word("maintenance_cost", 0x1C, "The upkeep of a piece, as a multiple of the base cost."),
    badges(0x1E),
];

const POWERED: &str = "The types on which vehicles of this type have power.";
const SPEED_LIMIT: &str = "The highest speed allowed on it; 0 is no limit.";
const REQUIRES: &str = "The types that a company must all have before this one appears on its date.";
const INTRODUCES: &str = "The types that become available together with this one.";
const ALTERNATIVES: &str = "Other labels that it answers to, where no type has them.";

#[rustfmt::skip]
pub static RAIL_TYPES: &[&[Property]] = &[COMMON, &[
    labels("compatible_railtype_list", 0x0E, "The types on which vehicles of this type can roll, with or without power.").is(Aspect::CompatibleTracks),
    labels("powered_railtype_list", 0x0F, POWERED).is(Aspect::PoweredTracks),
    byte("railtype_flags", 0x10, "Options such as catenary or no level crossings, as a bitmask of RAILTYPE_FLAG_ constants.").bits_of(Family::RailTypeFlag).named().is(Aspect::Flags),
    byte("curve_speed_multiplier", 0x11, "How much faster trains take its curves: 0 for rail, 1 for monorail, 2 for maglev."),
    byte("station_graphics", 0x12, "Which of the game's station sprites go with it, as a RAILTYPE_STATION_ constant.").one_of(Family::StationGraphics).named().range(0, 2),
    word("speed_limit", 0x14, SPEED_LIMIT).rail_speed(),
    byte("acceleration_model", 0x15, "How trains accelerate on it, as an ACC_MODEL_ constant.").one_of(Family::Acceleration).named().range(0, 2),
    labels("requires_railtype_list", 0x18, REQUIRES).is(Aspect::RequiredTracks),
    labels("introduces_railtype_list", 0x19, INTRODUCES).is(Aspect::IntroducedTracks),
    labels("alternative_railtype_list", 0x1D, ALTERNATIVES).is(Aspect::AlternativeLabels),
]];

#[rustfmt::skip]
pub static ROAD_TYPES: &[&[Property]] = &[COMMON, &[
    labels("powered_roadtype_list", 0x0F, POWERED).is(Aspect::PoweredTracks),
    byte("roadtype_flags", 0x10, "Options such as catenary or no houses, as a bitmask of ROADTYPE_FLAG_ constants.").bits_of(Family::RoadTypeFlag).named().is(Aspect::Flags),
    word("speed_limit", 0x14, SPEED_LIMIT).road_or_water_speed(),
    labels("requires_roadtype_list", 0x18, REQUIRES).is(Aspect::RequiredTracks),
    labels("introduces_roadtype_list", 0x19, INTRODUCES).is(Aspect::IntroducedTracks),
    labels("alternative_roadtype_list", 0x1D, ALTERNATIVES).is(Aspect::AlternativeLabels),
]];

#[rustfmt::skip]
pub static TRAM_TYPES: &[&[Property]] = &[COMMON, &[
    labels("powered_tramtype_list", 0x0F, POWERED).is(Aspect::PoweredTracks),
    byte("tramtype_flags", 0x10, "Options such as catenary or no houses, as a bitmask of TRAMTYPE_FLAG_ constants.").bits_of(Family::TramTypeFlag).named().is(Aspect::Flags),
    word("speed_limit", 0x14, SPEED_LIMIT).road_or_water_speed(),
    labels("requires_tramtype_list", 0x18, REQUIRES).is(Aspect::RequiredTracks),
    labels("introduces_tramtype_list", 0x19, INTRODUCES).is(Aspect::IntroducedTracks),
    labels("alternative_tramtype_list", 0x1D, ALTERNATIVES).is(Aspect::AlternativeLabels),
]];
