//! The variables of trains, road vehicles, ships and aircraft.

use super::build::*;
use crate::spec::{Arguments::*, Events, Family, Reading, Reading::*, Sort, Table, Variable};

// From the game's units to metres a second.
const RAIL_SPEED: Reading = Scaled(0x4786, 0x10000);
const ROAD_OR_WATER_SPEED: Reading = Scaled(0x23C3, 0x10000);
const AIR_SPEED: Reading = Scaled(0x3939, 0x1000);

#[rustfmt::skip]
static COMMON: &[Variable] = &[
    built("grfid", 0x25, 0, 32, "The id of the NewGRF that defines the vehicle."),
    built("position_in_consist", 0x40, 0, 8, "How many vehicles are ahead of it.").changing(Events::DEPOT).position(),
    built("position_in_consist_from_end", 0x40, 8, 8, "How many vehicles are behind it.").changing(Events::DEPOT).position(),
    built("num_vehs_in_consist", 0x40, 16, 8, "How many vehicles the consist has.").read(Plus(1)).changing(Events::DEPOT),
    built("position_in_vehid_chain", 0x41, 0, 8, "How many vehicles of the same type are directly ahead of it.").changing(Events::DEPOT).position(),
    built("position_in_vehid_chain_from_end", 0x41, 8, 8, "How many vehicles of the same type are directly behind it.").changing(Events::DEPOT).position(),
    built("num_vehs_in_vehid_chain", 0x41, 16, 8, "How long its unbroken run of vehicles of one type is.").changing(Events::DEPOT),
    built("cargo_classes_in_consist", 0x42, 0, 8, "The classes of all cargos that the consist can carry, as a bitmask of only classes 0 to 7.").bits_of(Family::CargoClass).changing(Events::DEPOT),
    built("most_common_cargo_type", 0x42, 8, 8, "The cargo that most vehicles of the consist are fitted for.").one_of(Family::Cargo).changing(Events::DEPOT),
    built("most_common_cargo_subtype", 0x42, 16, 8, "The commonest subtype of the consist's commonest cargo.").changing(Events::DEPOT),
    built("bitmask_consist_info", 0x42, 24, 8, "The bitmask_vehicle_info of all vehicles of the train together.").changing(Events::DEPOT),
    built("aircraft_height", 0x44, 8, 8, "How high an aircraft is above its shadow.").changing(Events::TIME),
    built("airport_type", 0x44, 0, 8, "The kind of airport that it is at or bound for, as an AIRPORTTYPE_ constant.").one_of(Family::AirportType).changing(Events::FLIGHT),
    built("curv_info_prev_cur", 0x45, 0, 4, "The bend from the vehicle ahead to this one, in steps of 45 degrees.").read(Signed).changing(Events::TIME).all_of(-1, 1),
    built("curv_info_cur_next", 0x45, 8, 4, "The bend from this vehicle to the one behind, in steps of 45 degrees.").read(Signed).changing(Events::TIME).all_of(-1, 1),
    built("curv_info_prev_next", 0x45, 16, 4, "The bend from the vehicle ahead to the one behind, in steps of 45 degrees.").read(Signed).changing(Events::TIME).all_of(-2, 2),
    built("curv_info", 0x45, 0, 12, "The bends towards both neighbours, to compare with vehicle_curv_info().").read(Masked(0x0F0F)).changing(Events::TIME),
    bits("motion_counter", 0x46, 8, 24, "A counter that rises as the vehicle moves, for animation.").changing(Events::TIME),
    bits("cargo_type_in_veh", 0x47, 0, 8, "The cargo it is fitted for, as an index in the cargo table.").one_of(Family::Cargo).changing(Events::DEPOT),
    bits("cargo_unit_weight", 0x47, 8, 8, "What a unit of its cargo weighs, in sixteenths of a tonne.").changing(Events::DEPOT),
    bits("cargo_classes", 0x47, 16, 16, "The classes of the cargo it is fitted for, as a bitmask.").bits_of(Family::CargoClass).changing(Events::DEPOT),
    bits("vehicle_is_available", 0x48, 0, 1, "1 if the model is on sale to everybody.").changing(Events::TIME),
    bits("vehicle_is_testing", 0x48, 1, 1, "1 while one company has the model on trial.").changing(Events::TIME),
    bits("vehicle_is_offered", 0x48, 2, 1, "Always 0 in today's game; once, 1 while a trial of the model was on offer."),
    bits("build_year", 0x49, 0, 32, "The year it was built; in the purchase list, this year.").holding(Sort::Year),
    built("vehicle_is_potentially_powered", 0x4A, 8, 1, "1 if an engine of its type would have power on this track; always 1 for a road vehicle.").changing(Events::TRACK),
    built("tile_has_catenary", 0x4A, 9, 1, "1 if the track under it has catenary.").since(1, 11).changing(Events::TRACK),
    bits("date_of_last_service", 0x4B, 0, 32, "The day of its last service.").holding(Sort::Date).changing(Events::DEPOT),
    built("position_in_articulated_veh", 0x4D, 0, 8, "How many parts of the same articulated vehicle are ahead of it.").since(1, 4).changing(Events::DEPOT).position(),
    built("position_in_articulated_veh_from_end", 0x4D, 8, 8, "How many parts of the same articulated vehicle are behind it.").since(1, 4).changing(Events::DEPOT).position(),
    bits("waiting_triggers", 0x5F, 0, 8, "The random triggers that have happened and are not yet used up.").bits_of(Family::VehicleTrigger),
    bits("random_bits", 0x5F, 8, 16, "Its random bits."),
    built("direction", 0x9F, 0, 8, "The way it faces, as a DIRECTION_ constant.").one_of(Family::Direction).changing(Events::TIME).all_of(0, 7),
    built("vehicle_is_hidden", 0xB2, 0, 1, "1 in a depot or tunnel.").changing(Events::TIME),
    built("vehicle_is_stopped", 0xB2, 1, 1, "1 if the player has stopped it.").changing(Events::TIME),
    built("vehicle_is_crashed", 0xB2, 7, 1, "1 after a crash.").changing(Events::TIME),
    built("cargo_capacity", 0xBA, 0, 16, "How many units of cargo it can hold.").changing(Events::DEPOT),
    built("cargo_count", 0xBC, 0, 16, "How many units of cargo it holds now.").changing(Events::LOADING),
    built("age_in_days", 0xC0, 0, 16, "Its age in days.").changing(Events::TIME),
    built("max_age_in_days", 0xC2, 0, 16, "The age in days at which it counts as old."),
    bits("vehicle_type_id", 0xC6, 0, 16, "The id of its item."),
    built("vehicle_is_flipped", 0xC8, 1, 1, "1 if the player has turned it round in the depot.").changing(Events::DEPOT),
    built("breakdowns_since_last_service", 0xCA, 0, 8, "How often it has broken down since its last service.").changing(Events::TIME),
    built("vehicle_is_broken", 0xCB, 0, 8, "1 while it is broken down.").read(Equals(1)).changing(Events::TIME),
    built("reliability", 0xCE, 0, 16, "Its reliability in per cent.").read(Scaled(101, 0x10000)).changing(Events::TIME),
    bits("cargo_subtype", 0xF2, 0, 8, "Which of the cargo_subtype_text refits it has.").changing(Events::DEPOT),
    built("vehicle_is_unloading", 0xFE, 1, 1, "1 while it is unloading at a station.").since(1, 5).changing(Events::LOADING),
    built("vehicle_is_powered", 0xFE, 5, 1, "1 if it gives the train power.").changing(Events::TRACK),
    built("vehicle_is_not_powered", 0xFE, 6, 1, "1 if it could give power, but not on this track.").changing(Events::TRACK),
    built("vehicle_is_reversed", 0xFE, 8, 1, "1 if the train has reversed an odd number of times.").changing(Events::REVERSAL),
    built("built_during_preview", 0xFE, 10, 1, "1 if it was built while the model was on trial."),
    built("train_is_driving_backwards", 0xFE, 11, 1, "1 while the train runs with its last vehicle in front.").since(16, 0).changing(Events::REVERSAL),
    built("count_veh_id", 0x60, 0, 8, "How many vehicles with this id there are from this one to the end of the train. Other vehicles count only themselves.").taking(Number).changing(Events::DEPOT),
    built("other_veh_curv_info", 0x62, 0, 4, "The bend between it and the vehicle so many places behind, in steps of 45 degrees.").taking(SignedByte).read(Signed).changing(Events::TIME).all_of(-1, 1),
    built("other_veh_is_hidden", 0x62, 7, 1, "1 if the vehicle so many places behind is in a depot or tunnel.").taking(SignedByte).changing(Events::TIME),
    built("other_veh_x_offset", 0x62, 8, 8, "The distance along x between it and the vehicle so many places behind.").taking(SignedByte).read(Signed).changing(Events::TIME).all_of(-1, 1),
    built("other_veh_y_offset", 0x62, 16, 8, "The distance along y between it and the vehicle so many places behind.").taking(SignedByte).read(Signed).changing(Events::TIME).all_of(-1, 1),
    built("other_veh_z_offset", 0x62, 24, 8, "The difference in height between it and the vehicle so many places behind.").taking(SignedByte).read(Signed).changing(Events::TIME).all_of(-1, 1),
    built("count_has_badge", 0x64, 0, 8, "How many vehicles from this one to the end of the train carry this badge. Other vehicles count only themselves.").taking(Label(Table::Badge)).since(15, 0).changing(Events::DEPOT),
    HAS_BADGE,
];

#[rustfmt::skip]
pub static TRAINS: &[&[Variable]] = &[COMMON, &company(0x43), &[
    built("max_speed", 0x98, 0, 16, "The consist's top speed, in metres a second.").read(RAIL_SPEED),
    built("current_speed", 0xB4, 0, 16, "Its speed, in metres a second.").read(RAIL_SPEED).changing(Events::TIME),
    built("current_railtype", 0x4A, 0, 8, "The rail type under it, as an index in the rail type table.").one_of(Family::TrackType).changing(Events::TRACK),
    built("current_max_speed", 0x4C, 0, 16, "The speed that track and orders allow it now, in metres a second.").read(RAIL_SPEED).since(1, 3).changing(Events::TIME),
    built("vehicle_is_in_depot", 0xE2, 7, 1, "1 in a depot.").changing(Events::TIME),
    built("tile_supports_railtype", 0x63, 1, 1, "1 if a vehicle of this rail type can run on the tile.").taking(Label(Table::Rail)).since(1, 11).changing(Events::TRACK),
    built("tile_powers_railtype", 0x63, 2, 1, "1 if a vehicle of this rail type has power on the tile.").taking(Label(Table::Rail)).since(1, 11).changing(Events::TRACK),
    built("tile_is_railtype", 0x63, 3, 1, "1 if the tile has exactly this rail type.").taking(Label(Table::Rail)).since(1, 11).changing(Events::TRACK),
    built("tile_has_railtype_badge", 0x65, 0, 1, "1 if the tile's rail type carries this badge.").taking(Label(Table::Badge)).since(15, 0).changing(Events::TRACK),
]];

#[rustfmt::skip]
pub static ROAD_VEHICLES: &[&[Variable]] = &[COMMON, &company(0x43), &[
    built("max_speed", 0x98, 0, 16, "The consist's top speed, in metres a second.").read(ROAD_OR_WATER_SPEED),
    built("current_speed", 0xB4, 0, 16, "Its speed, in metres a second.").read(ROAD_OR_WATER_SPEED).changing(Events::TIME),
    built("current_roadtype", 0x4A, 0, 8, "The road type under it, as an index in the road type table.").since(1, 10).one_of(Family::TrackType).changing(Events::TRACK),
    built("current_tramtype", 0x4A, 0, 8, "The tram type under it, as an index in the tram type table.").since(1, 10).one_of(Family::TrackType).changing(Events::TRACK),
    built("current_max_speed", 0x4C, 0, 16, "The speed that track and orders allow it now, in metres a second.").read(ROAD_OR_WATER_SPEED).since(1, 3).changing(Events::TIME),
    built("vehicle_is_in_depot", 0xE2, 0, 8, "1 in a depot.").read(Equals(0xFE)).changing(Events::TIME),
    built("tile_supports_roadtype", 0x63, 1, 1, "1 if a vehicle of this road type can run on the tile.").taking(Label(Table::Road)).since(1, 11).changing(Events::TRACK),
    built("tile_supports_tramtype", 0x63, 1, 1, "1 if a vehicle of this tram type can run on the tile.").taking(Label(Table::Tram)).since(1, 11).changing(Events::TRACK),
    built("tile_powers_roadtype", 0x63, 2, 1, "1 if a vehicle of this road type has power on the tile.").taking(Label(Table::Road)).since(1, 11).changing(Events::TRACK),
    built("tile_powers_tramtype", 0x63, 2, 1, "1 if a vehicle of this tram type has power on the tile.").taking(Label(Table::Tram)).since(1, 11).changing(Events::TRACK),
    built("tile_is_roadtype", 0x63, 3, 1, "1 if the tile has exactly this road type.").taking(Label(Table::Road)).since(1, 11).changing(Events::TRACK),
    built("tile_is_tramtype", 0x63, 3, 1, "1 if the tile has exactly this tram type.").taking(Label(Table::Tram)).since(1, 11).changing(Events::TRACK),
    built("tile_has_roadtype_badge", 0x65, 0, 1, "1 if the tile's road type carries this badge.").taking(Label(Table::Badge)).since(15, 0).changing(Events::TRACK),
    built("tile_has_tramtype_badge", 0x65, 0, 1, "1 if the tile's tram type carries this badge.").taking(Label(Table::Badge)).since(15, 0).changing(Events::TRACK),
]];

#[rustfmt::skip]
pub static SHIPS: &[&[Variable]] = &[COMMON, &company(0x43), &[
    built("max_speed", 0x98, 0, 16, "The consist's top speed, in metres a second.").read(ROAD_OR_WATER_SPEED),
    built("current_speed", 0xB4, 0, 16, "Its speed, in metres a second.").read(ROAD_OR_WATER_SPEED).changing(Events::TIME),
    built("current_max_speed", 0x4C, 0, 16, "The speed that track and orders allow it now, in metres a second.").read(ROAD_OR_WATER_SPEED).since(1, 3).changing(Events::TIME),
    built("vehicle_is_in_depot", 0xE2, 7, 1, "1 in a depot.").changing(Events::TIME),
]];

#[rustfmt::skip]
pub static AIRCRAFT: &[&[Variable]] = &[COMMON, &company(0x43), &[
    built("max_speed", 0x98, 0, 16, "The consist's top speed, in metres a second.").read(AIR_SPEED),
    built("current_speed", 0xB4, 0, 16, "Its speed, in metres a second.").read(AIR_SPEED).changing(Events::TIME),
    built("current_max_speed", 0x4C, 0, 16, "The speed that track and orders allow it now, in metres a second.").read(AIR_SPEED).since(1, 3).changing(Events::TIME),
    built("flight_state", 0xE2, 0, 8, "What it is doing at the airport or in the air, as the game's movement state.").changing(Events::FLIGHT),
    built("vehicle_is_in_depot", 0xE6, 0, 8, "1 in a depot.").read(Equals(0)).changing(Events::TIME),
]];
