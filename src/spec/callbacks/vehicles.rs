//! The callbacks of trains, road vehicles, ships and aircraft.

use super::build::*;
use crate::spec::{Answer, Callback, Departure, Events, Family, Kept, Otherwise, Purchase::*, Results, Role};

const FIXED: Kept = Kept::Checked(Events::DEPOT);
const IN_DEPOT: Kept = Kept::Until(Events::DEPOT);
const SHIP: Kept = Kept::Until(Events::DEPOT.union(Events::LOADING));
const IN_FLIGHT: Kept = Kept::Until(Events::DEPOT.union(Events::FLIGHT));
const ON_TRACK: Events = Events::DEPOT.union(Events::TRACK);
const ROAD: Kept = Kept::Until(ON_TRACK);
const ROAD_POWER: Kept = Kept::Until(ON_TRACK.union(Events::LOADING));
const TRAIN: Kept = Kept::Until(ON_TRACK.union(Events::REVERSAL));
const TRAIN_POWER: Kept = Kept::Until(ON_TRACK.union(Events::REVERSAL).union(Events::LOADING));
pub static OLD_LENGTH: Callback =
    number("length", 0x11, "By how many eighths it is shorter than a full vehicle.").bit(1).kept(FIXED);

#[rustfmt::skip]
static COMMON: &[Callback] = &[
    DEFAULT,
    PURCHASE,
    row("random_trigger", Role::Callback(0x01), Answer::Anything, "The random switches that get new bits when a trigger fires."),
    property("loading_speed", 0x07, "How many units of cargo are moved in each step of loading.").giving(Results::BYTE.since_8()),
    text("cargo_subtype_text", 0x19, "The text for each variant of a refit, until CB_RESULT_NO_TEXT.").bit(5).one_of(Family::TextResult).giving(Results::SUBTYPE_TEXT),
    text("additional_text", 0x23, "More text for the window in which it is chosen.").purchase(Only).one_of(Family::TextResult),
    number("colour_mapping", 0x2D, "The recolour sprite to draw it with.").bit(6).purchase(Unless("purchase_colour_mapping")).one_of(Family::RecolourSprite),
    number("purchase_colour_mapping", 0x2D, "As colour_mapping, but before it is built.").bit(6).purchase(Only).one_of(Family::RecolourSprite),
    text("start_stop", 0x31, "Whether it may be started or stopped, or a text that says why not.").one_of(Family::TextResult).giving(Results::START_STOP),
    number("every_32_days", 0x32, "Runs every 32 days, and can fire a random trigger or renew the colours.").bits_of(Family::PeriodicResult).giving(Results::of(&[0..=3])),
    number("sound_effect", 0x33, "The sound for the event in extra_callback_info1.").bit(7).one_of(Family::Sound),
    number("refit_cost", 0x15E, "What a refit costs, and whether it can happen at a station.").purchase(Also).one_of(Family::RefitCostResult).giving(Results::SIGNED),
    text("name", 0x161, "The name to show in place of the property.").bit(8).purchase(Only).since(13, 1).one_of(Family::TextResult).giving(Results::TEXT.or(Otherwise::Ignores)),
    number("refit", 0x163, "Whether it can be refitted to the cargo that the game asks about.").bit(9).purchase(Only).since(15, 0).departing(Departure::RefitMask).giving(Results::of(&[0..=2])),
];

#[rustfmt::skip]
pub static TRAINS: &[&[Callback]] = &[COMMON, &[
    number("visual_effect_and_powered", 0x10, "Its smoke or sparks, and whether a wagon gives power.").bit(0).one_of(Family::VisualEffect).giving(Results::BYTE.since_8()).kept(TRAIN),
    number("effect_spawn_model_and_powered", 0x10, "When create_effect runs, and whether a wagon gives power.").bit(0).since(1, 5).one_of(Family::SpawnModel).giving(Results::BYTE.since_8()).kept(TRAIN),
    property("length", 0x21, "The length in eighths of a full vehicle, from 1 to 8.").answered_by(Answer::Length).one_of(Family::Length).giving(Results::LENGTH).kept(FIXED),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3).kept(FIXED),
    property("cargo_capacity", 0x14, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")).kept(FIXED),
    property("purchase_cargo_capacity", 0x14, "As cargo_capacity, but before it is built.").purchase(Only),
    number("articulated_part", 0x16, "The vehicle for each further part, until CB_RESULT_NO_MORE_ARTICULATED_PARTS.").bit(4).purchase(Also).one_of(Family::PartResult).rounds(Some(0x7FFF), &[0x10, 0x40, 0x41, 0x4D, 0x60], 100),
    text("can_attach_wagon", 0x1D, "Whether a wagon may join this engine, or a text that says why not.").one_of(Family::AttachResult).giving(Results::ATTACH),
    property("speed", 0x09, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")).kept(TRAIN),
    property("purchase_speed", 0x09, "As speed, but before it is built.").purchase(Only),
    property("power", 0x0B, "The power, in the game's own unit.").purchase(Unless("purchase_power")).kept(TRAIN_POWER),
    property("purchase_power", 0x0B, "As power, but before it is built.").purchase(Only),
    property("running_cost_factor", 0x0D, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x0D, "As running_cost_factor, but before it is built.").purchase(Only),
    property("weight", 0x16, "The weight when empty, in the game's own unit.").purchase(Unless("purchase_weight")).kept(TRAIN_POWER),
    property("purchase_weight", 0x16, "As weight, but before it is built.").purchase(Only),
    property("cost_factor", 0x17, "The price, as a multiple of the base cost.").purchase(Only),
    property("tractive_effort_coefficient", 0x1F, "The share of its weight that becomes tractive effort, in 255ths.").purchase(Unless("purchase_tractive_effort_coefficient")).giving(Results::CUT_TO_BYTE).kept(TRAIN_POWER),
    property("purchase_tractive_effort_coefficient", 0x1F, "As tractive_effort_coefficient, but before it is built.").purchase(Only).giving(Results::CUT_TO_BYTE),
    property("bitmask_vehicle_info", 0x25, "The bits that it adds to bitmask_consist_info.").giving(Results::CUT_TO_BYTE).kept(TRAIN),
    property("cargo_age_period", 0x2B, "How many ticks pass before its cargo ages a step.").kept(TRAIN),
    property("curve_speed_mod", 0x2E, "How much its speed limit in curves changes, in 256ths.").since(12, 0).giving(Results::SIGNED).kept(TRAIN),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult),
    number("reverse_build_probability", 0x162, "The chance in per cent that it is built facing backwards.").since(14, 0),
]];

#[rustfmt::skip]
pub static ROAD_VEHICLES: &[&[Callback]] = &[COMMON, &[
    number("visual_effect", 0x10, "The smoke or sparks it gives off, and where.").bit(0).one_of(Family::VisualEffect).giving(Results::BYTE.since_8()).kept(ROAD),
    number("effect_spawn_model", 0x10, "When the create_effect callback runs.").bit(0).since(1, 5).one_of(Family::SpawnModel).giving(Results::BYTE.since_8()).kept(ROAD),
    property("length", 0x23, "The length in eighths of a full vehicle, from 1 to 8.").answered_by(Answer::Length).one_of(Family::Length).giving(Results::LENGTH).kept(FIXED),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3),
    property("cargo_capacity", 0x0F, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")),
    property("purchase_cargo_capacity", 0x0F, "As cargo_capacity, but before it is built.").purchase(Only),
    number("articulated_part", 0x16, "The vehicle for each further part, until CB_RESULT_NO_MORE_ARTICULATED_PARTS.").bit(4).purchase(Also).one_of(Family::PartResult).rounds(Some(0x7FFF), &[0x10, 0x40, 0x41, 0x4D, 0x60], 100),
    property("running_cost_factor", 0x09, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x09, "As running_cost_factor, but before it is built.").purchase(Only),
    property("cost_factor", 0x11, "The price, as a multiple of the base cost.").purchase(Only),
    property("power", 0x13, "The power, in the game's own unit.").purchase(Unless("purchase_power")).kept(ROAD_POWER),
    property("purchase_power", 0x13, "As power, but before it is built.").purchase(Only),
    property("weight", 0x14, "The weight when empty, in the game's own unit.").purchase(Unless("purchase_weight")).kept(ROAD_POWER),
    property("purchase_weight", 0x14, "As weight, but before it is built.").purchase(Only),
    property("speed", 0x15, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")).kept(ROAD),
    property("purchase_speed", 0x15, "As speed, but before it is built.").purchase(Only),
    property("tractive_effort_coefficient", 0x18, "The share of its weight that becomes tractive effort, in 255ths.").purchase(Unless("purchase_tractive_effort_coefficient")).giving(Results::CUT_TO_BYTE).kept(ROAD_POWER),
    property("purchase_tractive_effort_coefficient", 0x18, "As tractive_effort_coefficient, but before it is built.").purchase(Only).giving(Results::CUT_TO_BYTE),
    property("cargo_age_period", 0x22, "How many ticks pass before its cargo ages a step.").kept(ROAD),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult),
]];

#[rustfmt::skip]
pub static SHIPS: &[&[Callback]] = &[COMMON, &[
    number("visual_effect", 0x10, "The smoke or sparks it gives off, and where.").bit(0).one_of(Family::VisualEffect).giving(Results::BYTE.since_8()).kept(SHIP),
    number("effect_spawn_model", 0x10, "When the create_effect callback runs.").bit(0).since(1, 5).one_of(Family::SpawnModel).giving(Results::BYTE.since_8()).kept(SHIP),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3),
    property("cargo_capacity", 0x0D, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")),
    property("purchase_cargo_capacity", 0x0D, "As cargo_capacity, but before it is built.").purchase(Only),
    property("cost_factor", 0x0A, "The price, as a multiple of the base cost.").purchase(Only),
    property("speed", 0x0B, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")).kept(SHIP),
    property("purchase_speed", 0x0B, "As speed, but before it is built.").purchase(Only),
    property("running_cost_factor", 0x0F, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x0F, "As running_cost_factor, but before it is built.").purchase(Only),
    property("cargo_age_period", 0x1D, "How many ticks pass before its cargo ages a step.").kept(SHIP),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult),
]];

#[rustfmt::skip]
pub static AIRCRAFT: &[&[Callback]] = &[COMMON, &[
    number("passenger_capacity", 0x15, "How many passengers it holds.").bit(3),
    property("passenger_capacity", 0x0F, "How many passengers it holds.").purchase(Unless("purchase_passenger_capacity")),
    property("purchase_passenger_capacity", 0x0F, "As passenger_capacity, but before it is built.").purchase(Only),
    property("cost_factor", 0x0B, "The price, as a multiple of the base cost.").purchase(Only),
    property("speed", 0x0C, "The top speed, in the game's own unit.").purchase(Unless("purchase_speed")).kept(IN_FLIGHT),
    property("purchase_speed", 0x0C, "As speed, but before it is built.").purchase(Only),
    property("running_cost_factor", 0x0E, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")),
    property("purchase_running_cost_factor", 0x0E, "As running_cost_factor, but before it is built.").purchase(Only),
    property("mail_capacity", 0x11, "How many bags of mail it holds.").purchase(Unless("purchase_mail_capacity")),
    property("purchase_mail_capacity", 0x11, "As mail_capacity, but before it is built.").purchase(Only),
    property("cargo_age_period", 0x1C, "How many ticks pass before its cargo ages a step.").kept(IN_FLIGHT),
    property("range", 0x1F, "How many tiles apart two stops may be.").purchase(Unless("purchase_range")).kept(IN_DEPOT),
    property("purchase_range", 0x1F, "As range, but before it is built.").purchase(Only),
    row("rotor", Role::Rotor, Answer::Graphics, "The sprites of a helicopter's rotor."),
]];
