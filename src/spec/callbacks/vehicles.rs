//! The callbacks of trains, road vehicles, ships and aircraft.

use super::build::*;
use crate::spec::{Answer, Callback, Departure, Events, Family, Kept, Otherwise, Purchase::*, Results, Role, Sort};

const FIXED: Kept = Kept::Checked(Events::DEPOT);
const IN_DEPOT: Kept = Kept::Until(Events::DEPOT);
const SHIP: Kept = Kept::Until(Events::DEPOT.union(Events::LOADING));
const IN_FLIGHT: Kept = Kept::Until(Events::DEPOT.union(Events::FLIGHT));
const ON_TRACK: Events = Events::DEPOT.union(Events::TRACK);
const ROAD: Kept = Kept::Until(ON_TRACK);
const ROAD_POWER: Kept = Kept::Until(ON_TRACK.union(Events::LOADING));
const TRAIN: Kept = Kept::Until(ON_TRACK.union(Events::REVERSAL));
const TRAIN_POWER: Kept = Kept::Until(ON_TRACK.union(Events::REVERSAL).union(Events::LOADING));
const SHOWN_IN: &str = "where it is drawn, in bits 0 to 7: 0 on the map, 0x10 in a depot, 0x11 in its details, 0x12 in a \
    list, 0x20 in the purchase list and 0x21 in news. Bits 8 to 15 count the sprites of a stack, from 0";
pub static OLD_LENGTH: Callback =
    number("length", 0x11, "By how many eighths it is shorter than a full vehicle.").bit(1).kept(FIXED);

#[rustfmt::skip]
static COMMON: &[Callback] = &[
    DEFAULT.first(SHOWN_IN),
    PURCHASE.first(SHOWN_IN),
    row("random_trigger", Role::Callback(0x01), Answer::Anything, "The random switches that get new bits when a trigger fires."),
    property("loading_speed", 0x07, "How many units of cargo are moved in each step of loading.").giving(Results::BYTE.since_8()).unit("units of cargo, up to 255; 0 means the property"),
    text("cargo_subtype_text", 0x19, "The text for each variant of a refit, until CB_RESULT_NO_TEXT.").bit(5).one_of(Family::TextResult).giving(Results::SUBTYPE_TEXT),
    text("additional_text", 0x23, "More text for the window in which it is chosen.").purchase(Only).one_of(Family::TextResult),
    number("colour_mapping", 0x2D, "The recolour sprite to draw it with.").bit(6).purchase(Unless("purchase_colour_mapping")).one_of(Family::RecolourSprite),
    number("purchase_colour_mapping", 0x2D, "As colour_mapping, but before it is built.").bit(6).purchase(Only).one_of(Family::RecolourSprite),
    text("start_stop", 0x31, "Whether it may be started or stopped, or a text that says why not.").one_of(Family::TextResult).giving(Results::START_STOP),
    number("every_32_days", 0x32, "Runs every 32 days, and can fire a random trigger or renew the colours.").bits_of(Family::PeriodicResult).giving(Results::of(&[0..=3])),
    number("sound_effect", 0x33, "The sound for the event in extra_callback_info1.").bit(7).one_of(Family::Sound).first_of(Sort::One(Family::SoundEvent), "what has happened, as a SOUND_EVENT_ constant"),
    number("refit_cost", 0x15E, "What a refit costs, and whether it can happen at a station.").purchase(Also).one_of(Family::RefitCostResult).giving(Results::SIGNED).unit("-8192 to 8191, in the unit of the property refit_cost; add CB_RESULT_AUTOREFIT to allow it at a station").first("the new cargo in bits 0 to 7, as in the cargotable; its subtype in bits 8 to 15; and its classes in bits 16 to 31"),
    text("name", 0x161, "The name to show in place of the property.").bit(8).purchase(Only).since(13, 1).one_of(Family::TextResult).giving(Results::TEXT.or(Otherwise::Ignores)).first("the window in bits 0 to 7: 0x11 for the details, 0x20 for the purchase list, 0x21 for news, 0x22 for autoreplace, else 0. In the purchase list, bits 8 to 15 have how deep it is among variants"),
    number("refit", 0x163, "Whether it can be refitted to the cargo that the game asks about.").bit(9).purchase(Only).since(15, 0).departing(Departure::RefitMask).giving(Results::of(&[0..=2])).unit("0 to leave it to the properties, 1 to allow the cargo and 2 to forbid it").first_of(Sort::Mask(Family::CargoClass), "the cargo's classes").second_of(Sort::One(Family::Cargo), "the cargo, as in the cargotable"),
];

#[rustfmt::skip]
pub static TRAINS: &[&[Callback]] = &[COMMON, &[
    number("visual_effect_and_powered", 0x10, "Its smoke or sparks, and whether a wagon gives power.").bit(0).one_of(Family::VisualEffect).giving(Results::BYTE.since_8()).kept(TRAIN),
    number("effect_spawn_model_and_powered", 0x10, "When create_effect runs, and whether a wagon gives power.").bit(0).since(1, 5).one_of(Family::SpawnModel).giving(Results::BYTE.since_8()).kept(TRAIN),
    property("length", 0x21, "The length in eighths of a full vehicle, from 1 to 8.").answered_by(Answer::Length).one_of(Family::Length).giving(Results::LENGTH).kept(FIXED).unit("eighths of a full vehicle"),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3).kept(FIXED).unit("units of cargo"),
    property("cargo_capacity", 0x14, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")).kept(FIXED).unit("units of cargo"),
    property("purchase_cargo_capacity", 0x14, "As cargo_capacity, but before it is built.").purchase(Only).unit("units of cargo"),
    number("articulated_part", 0x16, "The vehicle for each further part, until CB_RESULT_NO_MORE_ARTICULATED_PARTS.").bit(4).purchase(Also).one_of(Family::PartResult).rounds(Some(0x7FFF), &[0x10, 0x40, 0x41, 0x4D, 0x60], 100).unit("the id of a vehicle").first("which part is asked for; the one behind the front is 1"),
    text("can_attach_wagon", 0x1D, "Whether a wagon may join this engine, or a text that says why not.").one_of(Family::AttachResult).giving(Results::ATTACH),
    property("speed", 0x09, "The top speed.").purchase(Unless("purchase_speed")).kept(TRAIN).unit("steps of 1/1.6 mph, which is about 1 km/h"),
    property("purchase_speed", 0x09, "As speed, but before it is built.").purchase(Only).unit("steps of 1/1.6 mph, which is about 1 km/h"),
    property("power", 0x0B, "The power.").purchase(Unless("purchase_power")).kept(TRAIN_POWER).unit("hp"),
    property("purchase_power", 0x0B, "As power, but before it is built.").purchase(Only).unit("hp"),
    property("running_cost_factor", 0x0D, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")).unit("256ths of the base cost"),
    property("purchase_running_cost_factor", 0x0D, "As running_cost_factor, but before it is built.").purchase(Only).unit("256ths of the base cost"),
    property("weight", 0x16, "The weight when empty.").purchase(Unless("purchase_weight")).kept(TRAIN_POWER).unit("tonnes"),
    property("purchase_weight", 0x16, "As weight, but before it is built.").purchase(Only).unit("tonnes"),
    property("cost_factor", 0x17, "The price, as a multiple of the base cost.").purchase(Only).unit("256ths of the base cost"),
    property("tractive_effort_coefficient", 0x1F, "The share of its weight that becomes tractive effort, in 255ths.").purchase(Unless("purchase_tractive_effort_coefficient")).giving(Results::CUT_TO_BYTE).kept(TRAIN_POWER).unit("0 to 255, where 255 is its whole weight"),
    property("purchase_tractive_effort_coefficient", 0x1F, "As tractive_effort_coefficient, but before it is built.").purchase(Only).giving(Results::CUT_TO_BYTE).unit("0 to 255, where 255 is its whole weight"),
    property("bitmask_vehicle_info", 0x25, "The bits that it adds to bitmask_consist_info.").giving(Results::CUT_TO_BYTE).kept(TRAIN).unit("eight bits"),
    property("cargo_age_period", 0x2B, "How many ticks pass before its cargo ages a step.").kept(TRAIN).unit("ticks; a day has 74, and 185 is usual"),
    property("curve_speed_mod", 0x2E, "How much its speed limit in curves changes, in 256ths.").since(12, 0).giving(Results::SIGNED).kept(TRAIN).unit("256ths of the limit, with a sign"),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult).unit("a count of 0 to 3").second(RANDOM),
    number("reverse_build_probability", 0x162, "The chance in per cent that it is built facing backwards.").since(14, 0).unit("0 to 100 per cent"),
]];

#[rustfmt::skip]
pub static ROAD_VEHICLES: &[&[Callback]] = &[COMMON, &[
    number("visual_effect", 0x10, "The smoke or sparks it gives off, and where.").bit(0).one_of(Family::VisualEffect).giving(Results::BYTE.since_8()).kept(ROAD),
    number("effect_spawn_model", 0x10, "When the create_effect callback runs.").bit(0).since(1, 5).one_of(Family::SpawnModel).giving(Results::BYTE.since_8()).kept(ROAD),
    property("length", 0x23, "The length in eighths of a full vehicle, from 1 to 8.").answered_by(Answer::Length).one_of(Family::Length).giving(Results::LENGTH).kept(FIXED).unit("eighths of a full vehicle"),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3).unit("units of cargo"),
    property("cargo_capacity", 0x0F, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")).unit("units of cargo"),
    property("purchase_cargo_capacity", 0x0F, "As cargo_capacity, but before it is built.").purchase(Only).unit("units of cargo"),
    number("articulated_part", 0x16, "The vehicle for each further part, until CB_RESULT_NO_MORE_ARTICULATED_PARTS.").bit(4).purchase(Also).one_of(Family::PartResult).rounds(Some(0x7FFF), &[0x10, 0x40, 0x41, 0x4D, 0x60], 100).unit("the id of a vehicle").first("which part is asked for; the one behind the front is 1"),
    property("running_cost_factor", 0x09, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")).unit("256ths of the base cost"),
    property("purchase_running_cost_factor", 0x09, "As running_cost_factor, but before it is built.").purchase(Only).unit("256ths of the base cost"),
    property("cost_factor", 0x11, "The price, as a multiple of the base cost.").purchase(Only).unit("256ths of the base cost"),
    property("power", 0x13, "The power.").purchase(Unless("purchase_power")).kept(ROAD_POWER).unit("steps of 10 hp"),
    property("purchase_power", 0x13, "As power, but before it is built.").purchase(Only).unit("steps of 10 hp"),
    property("weight", 0x14, "The weight when empty.").purchase(Unless("purchase_weight")).kept(ROAD_POWER).unit("quarters of a tonne"),
    property("purchase_weight", 0x14, "As weight, but before it is built.").purchase(Only).unit("quarters of a tonne"),
    property("speed", 0x15, "The top speed.").purchase(Unless("purchase_speed")).kept(ROAD).unit("steps of 1/0.8 mph, which is about 2 km/h"),
    property("purchase_speed", 0x15, "As speed, but before it is built.").purchase(Only).unit("steps of 1/0.8 mph, which is about 2 km/h"),
    property("tractive_effort_coefficient", 0x18, "The share of its weight that becomes tractive effort, in 255ths.").purchase(Unless("purchase_tractive_effort_coefficient")).giving(Results::CUT_TO_BYTE).kept(ROAD_POWER).unit("0 to 255, where 255 is its whole weight"),
    property("purchase_tractive_effort_coefficient", 0x18, "As tractive_effort_coefficient, but before it is built.").purchase(Only).giving(Results::CUT_TO_BYTE).unit("0 to 255, where 255 is its whole weight"),
    property("cargo_age_period", 0x22, "How many ticks pass before its cargo ages a step.").kept(ROAD).unit("ticks; a day has 74, and 185 is usual"),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult).unit("a count of 0 to 3").second(RANDOM),
]];

#[rustfmt::skip]
pub static SHIPS: &[&[Callback]] = &[COMMON, &[
    number("visual_effect", 0x10, "The smoke or sparks it gives off, and where.").bit(0).one_of(Family::VisualEffect).giving(Results::BYTE.since_8()).kept(SHIP),
    number("effect_spawn_model", 0x10, "When the create_effect callback runs.").bit(0).since(1, 5).one_of(Family::SpawnModel).giving(Results::BYTE.since_8()).kept(SHIP),
    number("cargo_capacity", 0x15, "How many units of cargo it holds.").bit(3).unit("units of cargo"),
    property("cargo_capacity", 0x0D, "How many units of cargo it holds.").purchase(Unless("purchase_cargo_capacity")).unit("units of cargo"),
    property("purchase_cargo_capacity", 0x0D, "As cargo_capacity, but before it is built.").purchase(Only).unit("units of cargo"),
    property("cost_factor", 0x0A, "The price, as a multiple of the base cost.").purchase(Only).unit("256ths of the base cost"),
    property("speed", 0x0B, "The top speed.").purchase(Unless("purchase_speed")).kept(SHIP).unit("steps of 1/3.2 mph, which is about 0.5 km/h"),
    property("purchase_speed", 0x0B, "As speed, but before it is built.").purchase(Only).unit("steps of 1/3.2 mph, which is about 0.5 km/h"),
    property("running_cost_factor", 0x0F, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")).unit("256ths of the base cost"),
    property("purchase_running_cost_factor", 0x0F, "As running_cost_factor, but before it is built.").purchase(Only).unit("256ths of the base cost"),
    property("cargo_age_period", 0x1D, "How many ticks pass before its cargo ages a step.").kept(SHIP).unit("ticks; a day has 74, and 185 is usual"),
    number("create_effect", 0x160, "How many effects to make, from registers 0x100 and up.").since(1, 5).one_of(Family::EffectResult).unit("a count of 0 to 3").second(RANDOM),
]];

#[rustfmt::skip]
pub static AIRCRAFT: &[&[Callback]] = &[COMMON, &[
    number("passenger_capacity", 0x15, "How many passengers it holds.").bit(3).unit("passengers"),
    property("passenger_capacity", 0x0F, "How many passengers it holds.").purchase(Unless("purchase_passenger_capacity")).unit("passengers"),
    property("purchase_passenger_capacity", 0x0F, "As passenger_capacity, but before it is built.").purchase(Only).unit("passengers"),
    property("cost_factor", 0x0B, "The price, as a multiple of the base cost.").purchase(Only).unit("256ths of the base cost"),
    property("speed", 0x0C, "The top speed.").purchase(Unless("purchase_speed")).kept(IN_FLIGHT).unit("steps of 8 mph, which is about 12.9 km/h"),
    property("purchase_speed", 0x0C, "As speed, but before it is built.").purchase(Only).unit("steps of 8 mph, which is about 12.9 km/h"),
    property("running_cost_factor", 0x0E, "The yearly running cost, as a multiple of the base cost.").purchase(Unless("purchase_running_cost_factor")).unit("256ths of the base cost"),
    property("purchase_running_cost_factor", 0x0E, "As running_cost_factor, but before it is built.").purchase(Only).unit("256ths of the base cost"),
    property("mail_capacity", 0x11, "How many bags of mail it holds.").purchase(Unless("purchase_mail_capacity")).unit("bags"),
    property("purchase_mail_capacity", 0x11, "As mail_capacity, but before it is built.").purchase(Only).unit("bags"),
    property("cargo_age_period", 0x1C, "How many ticks pass before its cargo ages a step.").kept(IN_FLIGHT).unit("ticks; a day has 74, and 185 is usual"),
    property("range", 0x1F, "How many tiles apart two stops may be.").purchase(Unless("purchase_range")).kept(IN_DEPOT).unit("tiles; 0 is no limit"),
    property("purchase_range", 0x1F, "As range, but before it is built.").purchase(Only).unit("tiles; 0 is no limit"),
    row("rotor", Role::Rotor, Answer::Graphics, "The sprites of a helicopter's rotor.").first(SHOWN_IN),
]];
