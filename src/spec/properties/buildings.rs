//! The properties of houses and objects.

use super::build::*;
use crate::spec::{Aspect, Encoding::*, Family, Layout, Notation, Property, Sort, Spread, StringRange};

#[rustfmt::skip]
pub static HOUSES: &[&[Property]] = &[&[
    byte("substitute", 0x08, "The game's house of the same size that it starts as a copy of.").spread(Spread::Counting).first().is(Aspect::Substitute),
    byte("building_flags", 0x09, "Options such as flat land only, church or stadium, as a bitmask of HOUSE_FLAG_ constants.").bits_of(Family::HouseFlag).named().encoded(LowByte).spread(Spread::BuildingFlags).is(Aspect::HouseSize),
    byte("building_flags", 0x19, "The second byte of the flags.").encoded(HighByte).spread(Spread::Masked(0xFE)),
    word("years_available", 0x0A, "The first and last year in which towns build it.").encoded(YearBytes).north_only().holding(Sort::Year),
    word("years_available", 0x21, "The first year in which towns build it.").encoded(Year(0)).north_only().holding(Sort::Year).is(Aspect::FirstYear),
    word("years_available", 0x22, "The last year in which towns build it.").encoded(Year(1)).north_only().holding(Sort::Year).is(Aspect::LastYear),
    byte("population", 0x0B, "How many people live in it, which also sets how many passengers it makes.").north_only().is(Aspect::Population),
    byte("mail_multiplier", 0x0C, "How much mail it makes.").north_only(),
    word("local_authority_impact", 0x10, "How far a company's rating falls for demolishing it."),
    byte("removal_cost_multiplier", 0x11, "The cost of demolishing it, as a multiple of the base cost."),
    string("name", 0x12, "The name in the land information window.").is(Aspect::Name),
    word("availability_mask", 0x13, "A bitmask of the town zones and one of the climates in which it is built.").encoded(Availability).north_only().is(Aspect::Zones),
    byte("override", 0x15, "The game's house that it replaces.").spread(Spread::Counting).range(0, 109).is(Aspect::Override),
    byte("refresh_multiplier", 0x16, "How many rounds of 256 ticks are skipped between its random triggers.").range(0, 63),
    dword("random_colours", 0x17, "The four colours from which each house gets one.").encoded(Colours).one_of(Family::Colour).is(Aspect::Colours),
    byte("probability", 0x18, "How often towns choose it, where the game's own houses have 1.").scaled(16, 1).north_only(),
    Property { layout: Layout::Byte, ..animation_info(0x1A) }.encoded(Animation { loop_bit: 7, max_frames: 128 }),
    animation_speed(0x1B).range(2, 16),
    byte("building_class", 0x1C, "A number of your own choosing, by which variables count similar houses.").spread(Spread::Fixed(0xFF)),
    byte("minimum_lifetime", 0x1F, "How many years it stands before the town may replace it.").north_only(),
    array("watched_cargo_types", 0x20, "The cargos whose delivery runs the watched_cargo_accepted callback.").cargos(),
    accepted_cargos(0x23),
    badges(0x24),
    nfo("passenger_acceptance", 0x0D, Layout::Byte, "How many eighths of its first cargo, usually passengers, the tile accepts."),
    nfo("mail_acceptance", 0x0E, Layout::Byte, "How many eighths of its second cargo, usually mail, the tile accepts."),
    nfo("goods_acceptance", 0x0F, Layout::Byte, "How many eighths of goods the tile accepts, or of food if negative.").range(-128, 127),
    callback_mask(0x14, Layout::Byte),
    callback_mask_high(0x1D),
    nfo("accepted_cargo_types", 0x1E, Layout::Bytes(4), "The three cargos that it accepts in place of passengers, mail and goods, and an unused byte.").cargos(),
]];

#[rustfmt::skip]
pub static OBJECTS: &[&[Property]] = &[&[
    label("class", 0x08, "The four-character label of the group that the build window lists it in.").first(),
    word("classname", 0x09, "The name of its class in the build window.").encoded(String(StringRange::Callback)),
    word("name", 0x0A, "The name in the build window.").encoded(String(StringRange::Callback)).expected().is(Aspect::Name),
    byte("climates_available", 0x0B, "The climates in which it can be built, as a bitmask of CLIMATE_ constants.").bits_of(Family::Climate).named().expected().is(Aspect::Climates),
    byte("size", 0x0C, "How many tiles it covers along x and y, each from 1 to 15.").encoded(Size).is(Aspect::ObjectSize),
    byte("build_cost_multiplier", 0x0D, "The cost of building each tile, as a multiple of the base cost; also of removing it, unless that is given.").overwriting(0x14),
    introduction_date(0x0E),
    dword("end_of_life_date", 0x0F, "The day from which it can no longer be built.").shown(Notation::Date).holding(Sort::Date).is(Aspect::EndOfLife),
    word("object_flags", 0x10, "Options for building, removing and drawing, as a bitmask of OBJ_FLAG_ constants.").bits_of(Family::ObjectFlag).named().is(Aspect::Flags),
    animation_info(0x11),
    animation_speed(0x12),
    animation_triggers(0x13, Layout::Word, Family::ObjectAnimation),
    byte("remove_cost_multiplier", 0x14, "The cost of removing each tile, as a multiple of the base cost."),
    byte("height", 0x16, "The height that a bridge must clear, in height levels."),
    byte("num_views", 0x17, "How many ways round it can be built: 1, 2 or 4.").range(1, 4).is(Aspect::Views),
    byte("count_per_map256", 0x18, "How many are placed on a new map of 256 by 256 tiles.").since(1, 4),
    badges(0x19),
    callback_mask(0x15, Layout::Word),
]];
