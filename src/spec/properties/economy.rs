//! The properties of industries, their tiles, and cargos.

use super::build::*;
use crate::spec::{CargoTable, Encoding::*, Layout, Property};

#[rustfmt::skip]
pub static INDUSTRY_TILES: &[&[Property]] = &[&[
    byte("substitute", 0x08, "The game's industry tile that it starts as a copy of.").first(),
    byte("override", 0x09, "The game's industry tile that it replaces."),
    byte("land_shape_flags", 0x0D, "The slopes it can be built on, as a bitmask of LSF_ constants."),
    animation_info(0x0F),
    animation_speed(0x10),
    animation_triggers(0x11, Layout::Byte),
    byte("special_flags", 0x12, "Options for animation and acceptance, as a bitmask of INDTILE_FLAG_ constants."),
    accepted_cargos(0x13),
    badges(0x14),
]];

#[rustfmt::skip]
pub static INDUSTRIES: &[&[Property]] = &[&[
    byte("substitute", 0x08, "The game's industry that it starts as a copy of.").first(),
    byte("override", 0x09, "The game's industry that it replaces."),
    row("layouts", 0x0A, Layout::IndustryLayouts, IndustryLayouts, "The tile layouts it can be built in."),
    byte("life_type", 0x0B, "How its production changes and when it closes, as an IND_LIFE_TYPE_ constant."),
    string("closure_msg", 0x0C, "The news when it is about to close."),
    string("prod_increase_msg", 0x0D, "The news when its production rises."),
    string("prod_decrease_msg", 0x0E, "The news when its production falls."),
    byte("fund_cost_multiplier", 0x0F, "The cost of funding it, as a multiple of the base cost."),
    word("prod_cargo_types", 0x10, "Up to two cargos that it produces.").encoded(Padded(2)).replaced_by("cargo_types"),
    dword("accept_cargo_types", 0x11, "Up to three cargos that it accepts.").encoded(Padded(3)).replaced_by("cargo_types"),
    byte("prod_multiplier", 0x12, "How much of each cargo it produces every 256 ticks.").encoded(Production(0)).replaced_by("cargo_types"),
    byte("prod_multiplier", 0x13, "How much of its second cargo it produces every 256 ticks.").encoded(Production(1)).replaced_by("cargo_types"),
    byte("min_cargo_distr", 0x14, "How much cargo must gather before any goes to stations."),
    array("random_sound_effects", 0x15, "The sounds it makes now and then."),
    row("conflicting_ind_types", 0x16, Layout::Bytes(3), Padded(3), "Up to three industry types that it is not built near."),
    byte("prob_map_gen", 0x17, "How likely it is on a new map, compared with other industries."),
    byte("prob_random", 0x17, "An older name for prob_map_gen."),
    byte("prob_in_game", 0x18, "How likely it is to open during a game, compared with other industries."),
    byte("map_colour", 0x19, "Its colour on the small map, as an index in the DOS palette."),
    dword("spec_flags", 0x1A, "Special behaviour, as a bitmask of IND_FLAG_ constants."),
    string("new_ind_msg", 0x1B, "The news when one opens."),
    dword("input_multiplier_1", 0x1C, "How much of each product a unit of the first accepted cargo gives.").encoded(InputMultipliers).replaced_by("cargo_types"),
    dword("input_multiplier_2", 0x1D, "How much of each product a unit of the second accepted cargo gives.").encoded(InputMultipliers).replaced_by("cargo_types"),
    dword("input_multiplier_3", 0x1E, "How much of each product a unit of the third accepted cargo gives.").encoded(InputMultipliers).replaced_by("cargo_types"),
    string("name", 0x1F, "The name of this kind of industry."),
    dword("prospect_chance", 0x20, "The chance that prospecting for it succeeds, from 0 to 1.").scaled(0xFFFF_FFFF, 1),
    dword("remove_cost_multiplier", 0x23, "The cost of removing it, as a multiple of the base cost."),
    string("nearby_station_name", 0x24, "A name for stations built near it."),
    array("cargo_types", 0x25, "What it accepts and produces, as an array of accept_cargo() and produce_cargo().").encoded(CargoTypes(CargoTable::Produced)),
    array("cargo_types", 0x26, "The cargos that it accepts.").encoded(CargoTypes(CargoTable::Accepted)),
    array("cargo_types", 0x27, "How much of each product it makes every 256 ticks.").encoded(CargoTypes(CargoTable::Rates)),
    row("cargo_types", 0x28, Layout::Matrix, CargoTypes(CargoTable::Multipliers), "How many 256ths of each product a unit of each accepted cargo gives."),
    badges(0x29),
]];

#[rustfmt::skip]
pub static CARGOS: &[&[Property]] = &[&[
    byte("number", 0x08, "Its bit in the refit masks of NewGRFs that have no cargo table; 0xFF removes the cargo."),
    string("type_name", 0x09, "The name of the cargo, such as \"Passengers\"."),
    string("unit_name", 0x0A, "The name in the singular, such as \"Passenger\"."),
    string("type_abbreviation", 0x0D, "Two letters that stand for it in station lists."),
    word("sprite", 0x0E, "The number of its icon, or NEW_CARGO_SPRITE for graphics of its own."),
    byte("weight", 0x0F, "What one unit weighs.").weight().scaled(16, 1),
    byte("penalty_lowerbound", 0x10, "How long it can travel before payment starts to fall, in steps of 2.5 days."),
    byte("single_penalty_length", 0x11, "How much longer it can travel before payment falls twice as fast, in steps of 2.5 days."),
    dword("price_factor", 0x12, "The pounds paid for carrying 10 units across 20 tiles without delay.").scaled(1 << 21, 10 * 20 * 255),
    byte("station_list_colour", 0x13, "Its colour in station lists, as an index in the DOS palette."),
    byte("cargo_payment_list_colour", 0x14, "Its colour in the graph of payment rates, as an index in the DOS palette."),
    byte("is_freight", 0x15, "Whether the weight multiplier for freight trains applies to it."),
    word("cargo_classes", 0x16, "The classes by which vehicles decide to carry it, as a bitmask of CC_ constants."),
    label("cargo_label", 0x17, "The four characters by which other NewGRFs know it."),
    byte("town_growth_effect", 0x18, "What it counts as for the growth of towns, as a TOWNGROWTH_ constant."),
    word("town_growth_multiplier", 0x19, "How much each unit counts for the growth of towns.").scaled(0x100, 1),
    string("units_of_cargo", 0x1B, "The text for an amount without the cargo's name, such as \"10 tonnes\"."),
    string("items_of_cargo", 0x1C, "The text for an amount with the cargo's name, such as \"10 tonnes of coal\"."),
    word("capacity_multiplier", 0x1D, "How many units fit in the room of one tonne of coal.").scaled(0x100, 1),
    byte("town_production_effect", 0x1E, "Whether houses make it like passengers or like mail, as a TOWNPRODUCTION_ constant."),
    word("town_production_multiplier", 0x1F, "How much of it houses make, compared with passengers or mail.").scaled(0x100, 1),
]];
