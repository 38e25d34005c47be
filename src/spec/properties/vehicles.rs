//! The properties of trains, road vehicles, ships and aircraft.

use super::build::*;
use crate::spec::{Aspect, Encoding::*, Family, Layout, Notation, Property, Table};

#[rustfmt::skip]
static COMMON: &[Property] = &[
    byte("reliability_decay", 0x02, "How fast reliability falls between services; 0 is never, 20 is usual."),
    byte("vehicle_life", 0x03, "The age in years at which a vehicle counts as old.").is(Aspect::VehicleLife),
    byte("model_life", 0x04, "How many years the model stays on sale, or VEHICLE_NEVER_EXPIRES.").is(Aspect::ModelLife).one_of(Family::ModelLife),
    byte("climates_available", 0x06, "The climates in which it is sold, as a bitmask of CLIMATE_ constants.").bits_of(Family::Climate).named().is(Aspect::Climates),
    byte("loading_speed", 0x07, "How many units of cargo are moved in each step of loading.").is(Aspect::LoadingSpeed),
    item_name("The name in the purchase list."),
    nfo("short_introduction_date", 0x00, Layout::Word, "The day from which it can be built, counted from 1920.").is(Aspect::ShortIntroduction).shown(Notation::Date),
];

// What several kinds of vehicle have, each under a number of its own.
const SPRITE_ID: &str = "Which of the game's sprites to use, or the SPRITE_ID_NEW_ constant for graphics of its own.";
const SPEED: &str = "The top speed.";
const POWER: &str = "The engine's power.";
const WEIGHT: &str = "The weight when empty.";
const COST: &str = "The price, as a multiple of the base cost.";
const RUNNING_COST: &str = "The yearly running cost, as a multiple of the base cost.";
const RUNNING_BASE: &str = "Which base cost the running cost is a multiple of, as a RUNNING_COST_ constant.";
const CAPACITY: &str = "How many units of its default cargo it holds.";
const DEFAULT_CARGO: &str = "The cargo it carries when bought, or DEFAULT_CARGO_FIRST_REFITTABLE.";
const REFIT_COST: &str = "What a refit costs, as a multiple of the base cost; 0 is free.";
const TRACTION: &str = "The share of its weight that it can turn into tractive effort, from 0 to 1.";
const AIR_DRAG: &str = "Its air resistance, from 0 to 1; 0 derives it from the top speed.";
const LENGTH: &str = "The length in eighths of a full vehicle, from 1 to 8.";
const EFFECT: &str = "The smoke or sparks it gives off, and where, as made by visual_effect().";
const SPAWN_MODEL: &str = "When the create_effect callback runs, as an EFFECT_SPAWN_MODEL_ constant.";
const RETIRE: &str =
    "How many years before its reliability starts to fall it leaves the purchase list; may be negative.";
const FLAGS: &str = "Options such as a second company colour or automatic refits, as a bitmask of _FLAG_ constants.";
const EXTRA_FLAGS: &str = "Options for news, previews and variants, as a bitmask of VEHICLE_FLAG_ constants.";
const CARGO_AGE: &str = "How many ticks pass before its cargo ages a step; 185 is usual, 0 is never.";
const VARIANT: &str = "The vehicle under which the purchase list folds this one.";
const SOUND: &str = "The sound it makes when it sets off.";

const fn sort_before(number: u8) -> Property {
    nfo("sort_before", number, Layout::Extended, "The vehicle in front of which the purchase list shows it.")
        .is(Aspect::SortBefore)
}

const fn no_refit_mask(name: &'static str, number: u8) -> Property {
    dword(name, number, "Clears the old refit mask, which would change what the classes and lists say.").encoded(Zero)
}

/// What a vehicle can be refitted to. Each of these also clears the old refit mask.
#[rustfmt::skip]
const fn refitting(mask: u8, any: u8, all: u8, none: u8, allow: u8, disallow: u8) -> [Property; 10] {
    [
        word("refittable_cargo_classes", any, "It can be refitted to a cargo that has any of these classes; a second element names classes that the cargo must all have.").bits_of(Family::CargoClass).named().encoded(AnyClasses).is(Aspect::AnyClasses),
        word("refittable_cargo_classes", all, "The classes that a cargo must all have for a refit.").bits_of(Family::CargoClass).named().encoded(AllClasses).since(15, 0).is(Aspect::AllClasses),
        no_refit_mask("refittable_cargo_classes", mask),
        word("non_refittable_cargo_classes", none, "It cannot be refitted to a cargo that has any of these classes.").bits_of(Family::CargoClass).named().is(Aspect::NoClasses),
        no_refit_mask("non_refittable_cargo_classes", mask),
        array("cargo_allow_refit", allow, "Cargos it can be refitted to, whatever their classes.").is(Aspect::AllowedCargos).cargos().one_of(Family::Cargo),
        no_refit_mask("cargo_allow_refit", mask),
        array("cargo_disallow_refit", disallow, "Cargos it cannot be refitted to, whatever their classes.").is(Aspect::ForbiddenCargos).cargos().one_of(Family::Cargo),
        no_refit_mask("cargo_disallow_refit", mask),
        nfo("refit_mask", mask, Layout::Dword, "A bit for each of the first 32 cargos, which flips what the classes say about refitting to it.").is(Aspect::RefitMask).cargos(),
    ]
}

#[rustfmt::skip]
pub static TRAINS: &[&[Property]] = &[COMMON, &refitting(0x1D, 0x28, 0x32, 0x29, 0x2C, 0x2D), &[
    byte("track_type", 0x05, "The rail type it runs on, or an array of several, from the rail type table.").encoded(OnlyElement).is(Aspect::TrackType).shown(Notation::Index(Table::Rail)),
    array("track_type", 0x34, "The rail types it runs on.").encoded(SeveralElements).since(15, 0).is(Aspect::TrackTypes).shown(Notation::Index(Table::Rail)),
    byte("ai_special_flag", 0x08, "Whether computer players keep it for passenger trains.").one_of(Family::AiUse),
    word("speed", 0x09, SPEED).rail_speed().is(Aspect::Speed),
    word("power", 0x0B, "The engine's power; 0 makes it a wagon.").power().is(Aspect::Power),
    byte("running_cost_factor", 0x0D, RUNNING_COST).is(Aspect::RunningCost),
    dword("running_cost_base", 0x0E, RUNNING_BASE).one_of(Family::RunningCost).named().is(Aspect::RunningCostBase),
    byte("sprite_id", 0x12, SPRITE_ID).one_of(Family::VehicleSprite).named().is(Aspect::Sprite),
    byte("dual_headed", 0x13, "Whether it comes with a second engine for the other end of the train.").is(Aspect::DualHeaded),
    byte("cargo_capacity", 0x14, CAPACITY).is(Aspect::Capacity),
    byte("default_cargo_type", 0x15, DEFAULT_CARGO).is(Aspect::DefaultCargo).cargos().one_of(Family::Cargo),
    byte("weight", 0x16, WEIGHT).encoded(LowByte).weight().range(0, 1279).is(Aspect::Weight),
    byte("weight", 0x24, "The high byte of the weight.").encoded(HighByte).weight().range(0, 4).is(Aspect::WeightHighByte),
    byte("cost_factor", 0x17, COST).is(Aspect::Cost),
    byte("ai_engine_rank", 0x18, "How much TTDPatch's computer players like it; OpenTTD ignores this."),
    byte("engine_class", 0x19, "The kind of traction, which picks sound, smoke and livery, as an ENGINE_CLASS_ constant.").one_of(Family::EngineClass).named().range(0, 0x41).is(Aspect::EngineClass),
    word("extra_power_per_wagon", 0x1B, "The power that each powered wagon adds.").power().is(Aspect::WagonPower),
    byte("refit_cost", 0x1C, REFIT_COST),
    byte("tractive_effort_coefficient", 0x1F, TRACTION).scaled(255, 1).is(Aspect::Traction),
    byte("air_drag_coefficient", 0x20, AIR_DRAG).scaled(255, 1),
    byte("length", 0x21, LENGTH).encoded(Length).range(0, 7).is(Aspect::Length).one_of(Family::Length),
    byte("visual_effect_and_powered", 0x22, "Its smoke or sparks, and whether wagons give power, as made by visual_effect_and_powered().").is(Aspect::VisualEffect).one_of(Family::VisualEffect),
    byte("effect_spawn_model_and_powered", 0x22, "An EFFECT_SPAWN_MODEL_ constant, with ENABLE_WAGON_POWER or DISABLE_WAGON_POWER.").one_of(Family::SpawnModel).named().is(Aspect::VisualEffect),
    byte("extra_weight_per_wagon", 0x23, "The weight that each powered wagon adds.").weight(),
    byte("bitmask_vehicle_info", 0x25, "Bits of your own choosing, which bitmask_consist_info gathers over the train.").is(Aspect::UserBits).shown(Notation::Mask),
    byte("retire_early", 0x26, RETIRE).range(-128, 127).is(Aspect::RetireEarly),
    byte("misc_flags", 0x27, FLAGS).bits_of(Family::TrainFlag).named().is(Aspect::Flags),
    introduction_date(0x2A),
    word("cargo_age_period", 0x2B, CARGO_AGE),
    word("curve_speed_mod", 0x2E, "The share by which its speed limit in curves is raised, or lowered if negative.").scaled(256, 1).range(-32768, 32767).since(12, 0),
    word("variant_group", 0x2F, VARIANT).since(13, 0).is(Aspect::Variant),
    dword("extra_flags", 0x30, EXTRA_FLAGS).bits_of(Family::ExtraVehicleFlag).named().since(13, 0),
    badges(0x33),
    sort_before(0x1A),
    callback_mask(0x1E, Layout::Byte),
    callback_mask_high(0x31).since(13, 1),
]];

#[rustfmt::skip]
pub static ROAD_VEHICLES: &[&[Property]] = &[COMMON, &refitting(0x16, 0x1D, 0x29, 0x1E, 0x24, 0x25), &[
    byte("road_type", 0x05, "The road type it runs on, from the road type table.").since(1, 10).is(Aspect::TrackType),
    byte("tram_type", 0x05, "The tram type it runs on, from the tram type table; needs ROADVEH_FLAG_TRAM.").since(1, 10).is(Aspect::TrackType),
    byte("speed", 0x08, SPEED).encoded(Capped).road_or_water_speed().is(Aspect::FineSpeed),
    byte("speed", 0x15, "The top speed in steps four times as large, for fast vehicles.").encoded(QuarterSpeed).road_or_water_speed().is(Aspect::Speed),
    byte("running_cost_factor", 0x09, RUNNING_COST).is(Aspect::RunningCost),
    dword("running_cost_base", 0x0A, RUNNING_BASE).one_of(Family::RunningCost).named().is(Aspect::RunningCostBase),
    byte("sprite_id", 0x0E, SPRITE_ID).one_of(Family::VehicleSprite).named().is(Aspect::Sprite),
    byte("cargo_capacity", 0x0F, CAPACITY).is(Aspect::Capacity),
    byte("default_cargo_type", 0x10, DEFAULT_CARGO).is(Aspect::DefaultCargo).cargos().one_of(Family::Cargo),
    byte("cost_factor", 0x11, COST).is(Aspect::Cost),
    byte("sound_effect", 0x12, SOUND).one_of(Family::Sound),
    byte("power", 0x13, POWER).power().scaled(1, 10).is(Aspect::Power),
    byte("weight", 0x14, WEIGHT).weight().scaled(4, 1).is(Aspect::Weight),
    byte("tractive_effort_coefficient", 0x18, TRACTION).scaled(255, 1).is(Aspect::Traction),
    byte("air_drag_coefficient", 0x19, AIR_DRAG).scaled(255, 1),
    byte("refit_cost", 0x1A, REFIT_COST),
    byte("retire_early", 0x1B, RETIRE).range(-128, 127).is(Aspect::RetireEarly),
    byte("misc_flags", 0x1C, FLAGS).bits_of(Family::RoadVehicleFlag).named().is(Aspect::Flags),
    introduction_date(0x1F),
    byte("visual_effect", 0x21, EFFECT).one_of(Family::VisualEffect),
    byte("effect_spawn_model", 0x21, SPAWN_MODEL).one_of(Family::SpawnModel).named(),
    word("cargo_age_period", 0x22, CARGO_AGE),
    byte("length", 0x23, LENGTH).encoded(Length).range(0, 7).is(Aspect::Length).one_of(Family::Length),
    word("variant_group", 0x26, VARIANT).since(13, 0).is(Aspect::Variant),
    dword("extra_flags", 0x27, EXTRA_FLAGS).bits_of(Family::ExtraVehicleFlag).named().since(13, 0),
    badges(0x2A),
    sort_before(0x20),
    callback_mask(0x17, Layout::Byte),
    callback_mask_high(0x28).since(13, 1),
]];

#[rustfmt::skip]
pub static SHIPS: &[&[Property]] = &[COMMON, &refitting(0x11, 0x18, 0x25, 0x19, 0x1E, 0x1F), &[
    byte("sprite_id", 0x08, SPRITE_ID).one_of(Family::VehicleSprite).named().is(Aspect::Sprite),
    byte("is_refittable", 0x09, "Whether it can be refitted at all.").is(Aspect::Refittable),
    byte("cost_factor", 0x0A, COST).is(Aspect::Cost),
    byte("speed", 0x0B, SPEED).encoded(Capped).road_or_water_speed().is(Aspect::Speed),
    word("speed", 0x23, "The top speed as a word, for fast ships.").encoded(WideSpeed).road_or_water_speed().since(14, 0).is(Aspect::WideSpeed),
    byte("default_cargo_type", 0x0C, DEFAULT_CARGO).is(Aspect::DefaultCargo).cargos().one_of(Family::Cargo),
    word("cargo_capacity", 0x0D, CAPACITY).is(Aspect::Capacity),
    byte("running_cost_factor", 0x0F, RUNNING_COST).is(Aspect::RunningCost),
    byte("sound_effect", 0x10, SOUND).one_of(Family::Sound),
    byte("refit_cost", 0x13, REFIT_COST),
    byte("ocean_speed_fraction", 0x14, "The share of its top speed that it reaches at sea, from 0 to 1.").encoded(Remainder).scaled(255, 1),
    byte("canal_speed_fraction", 0x15, "The share of its top speed that it reaches on canals and rivers, from 0 to 1.").encoded(Remainder).scaled(255, 1),
    byte("retire_early", 0x16, RETIRE).range(-128, 127).is(Aspect::RetireEarly),
    byte("misc_flags", 0x17, FLAGS).bits_of(Family::ShipFlag).named().is(Aspect::Flags),
    introduction_date(0x1A),
    byte("visual_effect", 0x1C, EFFECT).one_of(Family::VisualEffect),
    byte("effect_spawn_model", 0x1C, SPAWN_MODEL).one_of(Family::SpawnModel).named(),
    word("cargo_age_period", 0x1D, CARGO_AGE),
    word("variant_group", 0x20, VARIANT).since(13, 0).is(Aspect::Variant),
    dword("extra_flags", 0x21, EXTRA_FLAGS).bits_of(Family::ExtraVehicleFlag).named().since(13, 0),
    byte("acceleration", 0x24, "How much speed it gains each tick; 1 is usual.").range(1, 255).since(14, 0),
    badges(0x26),
    sort_before(0x1B),
    callback_mask(0x12, Layout::Byte),
    callback_mask_high(0x22).since(13, 1),
]];

#[rustfmt::skip]
pub static AIRCRAFT: &[&[Property]] = &[COMMON, &refitting(0x13, 0x18, 0x23, 0x19, 0x1D, 0x1E), &[
    byte("sprite_id", 0x08, SPRITE_ID).one_of(Family::VehicleSprite).named().is(Aspect::Sprite),
    byte("aircraft_type", 0x09, "Helicopter, small plane or large plane, as an AIRCRAFT_TYPE_ constant.").one_of(Family::AircraftType).named().encoded(AircraftType(2)).is(Aspect::Wings),
    byte("aircraft_type", 0x0A, "Whether it needs a long runway.").encoded(AircraftType(1)),
    byte("cost_factor", 0x0B, COST).is(Aspect::Cost),
    byte("speed", 0x0C, SPEED).air_speed().is(Aspect::Speed),
    byte("acceleration", 0x0D, "How quickly it gains speed."),
    byte("running_cost_factor", 0x0E, RUNNING_COST).is(Aspect::RunningCost),
    word("passenger_capacity", 0x0F, "How many passengers it holds.").is(Aspect::Capacity),
    byte("mail_capacity", 0x11, "How many bags of mail it holds beside its passengers.").is(Aspect::MailCapacity),
    byte("sound_effect", 0x12, SOUND).one_of(Family::Sound),
    byte("refit_cost", 0x15, REFIT_COST),
    byte("retire_early", 0x16, RETIRE).range(-128, 127).is(Aspect::RetireEarly),
    byte("misc_flags", 0x17, FLAGS).bits_of(Family::AircraftFlag).named().is(Aspect::Flags),
    introduction_date(0x1A),
    word("cargo_age_period", 0x1C, CARGO_AGE),
    word("range", 0x1F, "How many tiles apart two stops may be; 0 is any distance."),
    word("variant_group", 0x20, VARIANT).since(13, 0).is(Aspect::Variant),
    dword("extra_flags", 0x21, EXTRA_FLAGS).bits_of(Family::ExtraVehicleFlag).named().since(13, 0),
    badges(0x24),
    sort_before(0x1B),
    callback_mask(0x14, Layout::Byte),
    callback_mask_high(0x22).since(13, 1),
]];
