//! The callbacks of trains, road vehicles, ships and aircraft.

use super::build::*;
use crate::spec::{Answer, Callback, Departure, Family, Purchase::*, Role};

#[rustfmt::skip]
static COMMON: &[Callback] = &[
    DEFAULT,
    PURCHASE,
    row("random_trigger", Role::Callback(0x01), Answer::Anything, "The random switches that get new bits when a trigger fires."),
    property("loading_speed", 0x07, "How many units of cargo are moved in each step of loading."),
    text("cargo_subtype_text", 0x19, "The text for each variant of a refit, until CB_RESULT_NO_TEXT.").bit(5).one_of(Family::TextResult),
    text("additional_text", 0x23, "More text for the window in which it is chosen.").purchase(Only).one_of(Family::TextResult),
    number("colour_mapping", 0x2D, "The recolour sprite to draw it with.").bit(6).purchase(Unless("purchase_colour_mapping")).one_of(Family::RecolourSprite),
    number("purchase_colour_mapping", 0x2D, "As colour_mapping, but before it is built.").bit(6).purchase(Only).one_of(Family::RecolourSprite),
    text("start_stop", 0x31, "Whether it may be started or stopped, or a text that says why not.").one_of(Family::TextResult),
    number("every_32_days", 0x32, "Runs every 32 days, and can fire a random trigger or renew the colours.").bits_of(Family::PeriodicResult),
    number("sound_effect", 0x33, "The sound for the event in extra_callback_info1.").bit(7).one_of(Family::Sound),
    number("refit_cost", 0x15E, "What a refit costs, and whether it can happen at a station.").purchase(Also).one_of(Family::RefitCostResult),
    text("name", 0x161, "The name to show in place of the property.").bit(8).purchase(Only).since(13, 1).one_of(Family::TextResult),
    number("refit", 0x163, "Whether it can be refitted to the cargo that the game asks about.").bit(9).purchase(Only).since(15, 0).departing(Departure::RefitMask),
];

#[rustfmt::skip]
pub static TRAINS: &[&[Callback]] = &[COMMON, &[
    number("visual_effect_and_powered", 0x10, "Its smoke or sparks, and whether a wagon gives power.").bit(0).one_of(Family::VisualEffect),
    number("effect_spawn_model_and_powered", 0x10, "When create_effect runs, and whether a wagon gives power.").bit(0).since(1, 5).one_of(Family::SpawnModel),
    property("length", 0x21, "The length in eighths of a full vehicle, from 1 to 8.").answered_by(Answer::Length).one_of(Family::Length),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3),
    property("cargo_capacity", 0x14, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")),
    property("purchase_cargo_capacity", 0x14, "As cargo_capacity, but before it is built.").purchase(Only),
    number("articulated_part", 0x16, "The vehicle for each further part, until CB_RESULT_NO_MORE_ARTICULATED_PARTS.").bit(4).purchase(Also).one_of(Family::PartResult),
    text("can_attach_wagon", 0x1D, "Whether a wagon may join this engine, or a text that says why not.").one_of(Family::AttachResult),
    property("speed", 0x09, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")),
    property("purchase_speed", 0x09, "As speed, but before it is built.").purchase(Only),
    property("power", 0x0B, "The power, in the game's own unit.").purchase(Unless("purchase_power")),
    property("purchase_power", 0x0B, "As power, but before it is built.").purchase(Only),
    property("running_cost_factor", 0x0D, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x0D, "As running_cost_factor, but before it is built.").purchase(Only),
    property("weight", 0x16, "The weight when empty, in the game's own unit.").purchase(Unless("purchase_weight")),
    property("purchase_weight", 0x16, "As weight, but before it is built.").purchase(Only),
    property("cost_factor", 0x17, "The price, as a multiple of the base cost.").purchase(Only),
    property("tractive_effort_coefficient", 0x1F, "The share of its weight that becomes tractive effort, in 255ths.").purchase(Unless("purchase_tractive_effort_coefficient")),
    property("purchase_tractive_effort_coefficient", 0x1F, "As tractive_effort_coefficient, but before it is built.").purchase(Only),
    property("bitmask_vehicle_info", 0x25, "The bits that it adds to bitmask_consist_info."),
    property("cargo_age_period", 0x2B, "How many ticks pass before its cargo ages a step."),
    property("curve_speed_mod", 0x2E, "How much its speed limit in curves changes, in 256ths.").since(12, 0),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult),
    number("reverse_build_probability", 0x162, "The chance in per cent that it is built facing backwards.").since(14, 0),
]];

#[rustfmt::skip]
pub static ROAD_VEHICLES: &[&[Callback]] = &[COMMON, &[
    number("visual_effect", 0x10, "The smoke or sparks it gives off, and where.").bit(0).one_of(Family::VisualEffect),
    number("effect_spawn_model", 0x10, "When the create_effect callback runs.").bit(0).since(1, 5).one_of(Family::SpawnModel),
    property("length", 0x23, "The length in eighths of a full vehicle, from 1 to 8.").answered_by(Answer::Length).one_of(Family::Length),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3),
    property("cargo_capacity", 0x0F, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")),
    property("purchase_cargo_capacity", 0x0F, "As cargo_capacity, but before it is built.").purchase(Only),
    number("articulated_part", 0x16, "The vehicle for each further part, until CB_RESULT_NO_MORE_ARTICULATED_PARTS.").bit(4).purchase(Also).one_of(Family::PartResult),
    property("running_cost_factor", 0x09, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x09, "As running_cost_factor, but before it is built.").purchase(Only),
    property("cost_factor", 0x11, "The price, as a multiple of the base cost.").purchase(Only),
    property("power", 0x13, "The power, in the game's own unit.").purchase(Unless("purchase_power")),
    property("purchase_power", 0x13, "As power, but before it is built.").purchase(Only),
    property("weight", 0x14, "The weight when empty, in the game's own unit.").purchase(Unless("purchase_weight")),
    property("purchase_weight", 0x14, "As weight, but before it is built.").purchase(Only),
    property("speed", 0x15, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")),
    property("purchase_speed", 0x15, "As speed, but before it is built.").purchase(Only),
    property("tractive_effort_coefficient", 0x18, "The share of its weight that becomes tractive effort, in 255ths.").purchase(Unless("purchase_tractive_effort_coefficient")),
    property("purchase_tractive_effort_coefficient", 0x18, "As tractive_effort_coefficient, but before it is built.").purchase(Only),
    property("cargo_age_period", 0x22, "How many ticks pass before its cargo ages a step."),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult),
]];

#[rustfmt::skip]
pub static SHIPS: &[&[Callback]] = &[COMMON, &[
    number("visual_effect", 0x10, "The smoke or sparks it gives off, and where.").bit(0).one_of(Family::VisualEffect),
    number("effect_spawn_model", 0x10, "When the create_effect callback runs.").bit(0).since(1, 5).one_of(Family::SpawnModel),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3),
    property("cargo_capacity", 0x0D, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")),
    property("purchase_cargo_capacity", 0x0D, "As cargo_capacity, but before it is built.").purchase(Only),
    property("cost_factor", 0x0A, "The price, as a multiple of the base cost.").purchase(Only),
    property("speed", 0x0B, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")),
    property("purchase_speed", 0x0B, "As speed, but before it is built.").purchase(Only),
    property("running_cost_factor", 0x0F, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x0F, "As running_cost_factor, but before it is built.").purchase(Only),
    property("cargo_age_period", 0x1D, "How many ticks pass before its cargo ages a step."),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult),
]];

#[rustfmt::skip]
pub static AIRCRAFT: &[&[Callback]] = &[COMMON, &[
    number("passenger_capacity", 0x15, "How many passengers it holds.").bit(3),
    property("passenger_capacity", 0x0F, "How many passengers it holds.").purchase(Unless("purchase_passenger_capacity")),
    property("purchase_passenger_capacity", 0x0F, "As passenger_capacity, but before it is built.").purchase(Only),
    property("cost_factor", 0x0B, "The price, as a multiple of the base cost.").purchase(Only),
    property("speed", 0x0C, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")),
    property("purchase_speed", 0x0C, "As speed, but before it is built.").purchase(Only),
    property("running_cost_factor", 0x0E, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x0E, "As running_cost_factor, but before it is built.").purchase(Only),
    property("mail_capacity", 0x11, "How many bags of mail it holds.").purchase(Unless("purchase_mail_capacity")),
    property("purchase_mail_capacity", 0x11, "As mail_capacity, but before it is built.").purchase(Only),
    property("cargo_age_period", 0x1C, "How many ticks pass before its cargo ages a step."),
    property("range", 0x1F, "How many tiles apart two stops may be.").purchase(Unless("purchase_range")),
    property("purchase_range", 0x1F, "As range, but before it is built.").purchase(Only),
    row("rotor", Role::Rotor, Answer::Graphics, "The sprites of a helicopter's rotor."),
]];
