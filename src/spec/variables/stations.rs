//! The variables of rail stations, road stops, airports and airport tiles.

use super::build::*;
use crate::spec::{Arguments, Arguments::*, Departure, Family, Reading::*, Sort, Variable};

const FROM_ENDS: Arguments = Platform(&[0x40, 0x41, 0x49]);
const FROM_MIDDLE: Arguments = Platform(&[0x46, 0x47]);

#[rustfmt::skip]
static COMMON: &[Variable] = &[
    bits("random_bits_station", 0x5F, 8, 16, "The random bits of the whole station."),
    built("had_vehicle_of_type", 0x8A, 1, 5, "The kinds of vehicle that have called, as a bitmask of HAD_VEHICLE_OF_TYPE_ constants.").bits_of(Family::Visitor),
    built("is_waypoint", 0x8A, 6, 1, "1 for a waypoint."),
    built("facilities", 0xF0, 0, 8, "The parts that the station has, as a bitmask of FACILITY_ constants.").bits_of(Family::Facility),
    built("airport_type", 0xF1, 0, 8, "The kind of airport that the station has, as an AIRPORTTYPE_ constant.").one_of(Family::AirportType),
    bits("build_date", 0xFA, 0, 16, "The day it was built.").read(FROM_1920).holding(Sort::Date),
    built("cargo_amount_waiting", 0x60, 0, 32, "How much of this cargo is waiting.").taking(Number),
    built("cargo_time_since_pickup", 0x61, 0, 32, "How long ago this cargo was last picked up, in steps of 2.5 days.").taking(Number),
    built("cargo_rating", 0x62, 0, 32, "The station's rating for this cargo, in per cent.").taking(Number).read(PERCENT_OF_BYTE),
    built("cargo_time_en_route", 0x63, 0, 32, "How long the waiting cargo of this type has been travelling, in steps of 2.5 days.").taking(Number),
    built("cargo_last_vehicle_speed", 0x64, 0, 8, "The speed of the last vehicle that loaded this cargo.").taking(Number),
    built("cargo_last_vehicle_age", 0x64, 8, 8, "The age in years of the last vehicle that loaded this cargo.").taking(Number),
    built("cargo_accepted", 0x65, 3, 1, "1 if the station accepts this cargo.").taking(Number),
    built("cargo_accepted_ever", 0x69, 0, 1, "1 if this cargo has ever been delivered here.").taking(Number),
    built("cargo_accepted_last_month", 0x69, 1, 1, "1 if this cargo was delivered here last month.").taking(Number),
    built("cargo_accepted_this_month", 0x69, 2, 1, "1 if this cargo was delivered here this month.").taking(Number),
    built("cargo_accepted_bigtick", 0x69, 3, 1, "1 if this cargo was delivered here in the current round of 250 ticks.").taking(Number),
    HAS_BADGE,
];

#[rustfmt::skip]
pub static STATIONS: &[&[Variable]] = &[COMMON, &company(0x43), &land(0x67, SignedOffset), &[
    bits("tile_type", 0x40, 24, 8, "The tile's type in the station's layout."),
    bits("terrain_type", 0x42, 0, 8, "The ground under it, as a TILETYPE_ constant.").one_of(Family::Terrain),
    bits("track_type", 0x42, 8, 8, "The tile's rail type, as an index in the rail type table.").one_of(Family::TrackType),
    bits("pbs_reserved", 0x44, 0, 1, "1 if a train has reserved a path through the tile."),
    bits("pbs_reserved_or_disabled", 0x44, 1, 1, "1 if the tile is reserved, or the game has no path signals."),
    bits("pbs_enabled", 0x44, 2, 1, "1 if the game has path signals."),
    built("rail_continuation", 0x45, 0, 8, "The neighbouring tiles whose track joins this one, as a bitmask."),
    built("rail_present", 0x45, 8, 8, "The neighbouring tiles that have any track, as a bitmask."),
    built("animation_frame", 0x4A, 0, 8, "The frame that the tile's animation has reached."),
    bits("random_bits_tile", 0x5F, 24, 4, "The random bits of this tile."),
    built("nearby_tile_animation_frame", 0x66, 0, 32, "The animation frame of the tile at this offset.").taking(SignedOffset),
    built("nearby_tile_is_station", 0x68, 0, 32, "1 if the tile at this offset is part of a rail station.").taking(SignedOffset).read(Differs(-1)),
    built("nearby_tile_original_gfx", 0x68, 8, 2, "1 if the station tile at this offset is one of the game's own.").taking(SignedOffset).read(Equals(0)),
    built("nearby_tile_same_grf", 0x68, 8, 2, "1 if the station tile at this offset is from this NewGRF.").taking(SignedOffset).read(Equals(1)),
    built("nearby_tile_other_grf", 0x68, 8, 2, "1 if the station tile at this offset is from another NewGRF.").taking(SignedOffset).read(Equals(2)),
    built("nearby_tile_same_station", 0x68, 10, 1, "1 if the tile at this offset belongs to the same station, but also if it is no rail station at all.").taking(SignedOffset).valid_if("nearby_tile_is_station"),
    built("nearby_tile_perpendicular", 0x68, 11, 1, "1 if the station tile at this offset lies across this one, but also if it is no rail station at all.").taking(SignedOffset).valid_if("nearby_tile_is_station"),
    built("nearby_tile_tile_type", 0x68, 11, 3, "The low three bits of the type of the station tile at this offset, with bit 0 set if it lies across this one; 7 if it is no rail station.").taking(SignedOffset).valid_if("nearby_tile_is_station"),
    built("nearby_tile_grfid", 0x6A, 0, 32, "The id of the NewGRF that defines the station tile at this offset.").taking(SignedOffset).since(1, 10),
    built("nearby_tile_station_id", 0x6B, 0, 16, "The item id of the station tile at this offset.").taking(SignedOffset).since(14, 0),
    bits("platform_length", 0x40, 16, 4, "How many tiles long the platform is.").taking(FROM_ENDS),
    bits("platform_count", 0x40, 20, 4, "How many platforms lie side by side.").taking(FROM_ENDS),
    bits("platform_position_from_start", 0x40, 0, 4, "How many tiles lie between it and the platform's northern end.").taking(FROM_ENDS),
    bits("platform_position_from_end", 0x40, 4, 4, "How many tiles lie between it and the platform's southern end.").taking(FROM_ENDS),
    bits("platform_number_from_start", 0x40, 8, 4, "How many platforms lie to the north of it.").taking(FROM_ENDS),
    bits("platform_number_from_end", 0x40, 12, 4, "How many platforms lie to the south of it.").taking(FROM_ENDS),
    bits("platform_position_from_middle", 0x46, 0, 4, "How many tiles it lies from the middle of the platform; negative to the north.").taking(FROM_MIDDLE).read(Signed),
    bits("platform_number_from_middle", 0x46, 4, 4, "How many platforms it lies from the middle one; negative to the north.").taking(FROM_MIDDLE).read(Signed),
]];

#[rustfmt::skip]
pub static ROAD_STOPS: &[&[Variable]] = &[COMMON, &company(0x47), &land(0x67, SignedOffset), &[
    bits("view", 0x40, 0, 8, "Which way round it was built.").one_of(Family::RoadStopView),
    bits("stop_type", 0x41, 0, 8, "Whether it is a bus stop, a lorry stop or a waypoint, as an RST_TYPE_ constant.").one_of(Family::RoadStopType),
    bits("terrain_type", 0x42, 0, 8, "The ground under it, as a TILETYPE_ constant.").one_of(Family::Terrain),
    bits("tile_slope", 0x42, 8, 5, "The slope of the tile, as a bitmask of raised corners.").bits_of(Family::Corner),
    bits("has_road", 0x43, 0, 32, "1 if the tile has a road.").read(Differs(-1)),
    bits("has_tram", 0x44, 0, 32, "1 if the tile has tram track.").read(Differs(-1)),
    bits("road_type", 0x43, 0, 8, "The tile's road type, as an index in the road type table.").one_of(Family::TrackType),
    bits("tram_type", 0x44, 0, 8, "The tile's tram type, as an index in the tram type table.").one_of(Family::TrackType),
    bits("town_manhattan_dist", 0x45, 0, 16, "The distance to the nearest town, along x and y together."),
    bits("town_zone", 0x45, 16, 8, "The zone of the nearest town that it lies in, as a TOWNZONE_ constant.").one_of(Family::TownZone),
    bits("town_euclidean_dist", 0x46, 0, 32, "The square of the straight distance to the nearest town."),
    bits("animation_frame", 0x49, 0, 8, "The frame that the tile's animation has reached."),
    bits("drawn_in_gui", 0x50, 4, 1, "1 while it is drawn in the build window.").since(15, 0),
    bits("waiting_triggers", 0x5F, 0, 8, "The random triggers that have happened and are not yet used up.").bits_of(Family::RoadStopTrigger),
    bits("random_bits_tile", 0x5F, 24, 8, "The random bits of this tile."),
    bits("nearby_tile_animation_frame", 0x66, 0, 32, "The animation frame of the tile at this offset.").taking(SignedOffset),
    bits("nearby_tile_info", 0x67, 0, 32, "All that the game tells about the land at this offset, packed into one number.").taking(SignedOffset),
    bits("nearby_tile_road_stop_info", 0x68, 0, 32, "All that the game tells about the road stop at this offset, packed into one number.").taking(SignedOffset),
    bits("nearby_tile_is_road_stop", 0x68, 0, 32, "1 if the tile at this offset is a road stop.").taking(SignedOffset).read(Differs(-1)),
    bits("nearby_tile_same_grf", 0x68, 8, 2, "1 if the road stop at this offset is from this NewGRF.").taking(SignedOffset).read(Equals(1)).departing(Departure::RoadStopOwner),
    bits("nearby_tile_other_grf", 0x68, 8, 2, "1 if the road stop at this offset is from another NewGRF.").taking(SignedOffset).read(Equals(2)).departing(Departure::RoadStopOwner),
    bits("nearby_tile_original_gfx", 0x68, 8, 2, "1 if the road stop at this offset is one of the game's own.").taking(SignedOffset).read(Equals(0)).departing(Departure::RoadStopOwner),
    bits("nearby_tile_same_station", 0x68, 10, 1, "1 if the tile at this offset belongs to the same station, but also if it is no road stop at all.").taking(SignedOffset).valid_if("nearby_tile_is_road_stop"),
    bits("nearby_tile_different_view", 0x68, 11, 1, "1 if the road stop at this offset has another view, but also if there is none.").taking(SignedOffset).valid_if("nearby_tile_is_road_stop"),
    bits("nearby_tile_view", 0x68, 12, 4, "The view of the road stop at this offset; 15 if there is none.").taking(SignedOffset).one_of(Family::RoadStopView),
    bits("nearby_tile_is_drive_through", 0x68, 12, 4, "1 if the road stop at this offset is a drive-through one, but also if there is none.").taking(SignedOffset).read(AtLeast(4)).valid_if("nearby_tile_is_road_stop"),
    bits("nearby_tile_stop_type", 0x68, 16, 4, "The kind of the road stop at this offset, as an RST_TYPE_ constant; 15 if there is none.").taking(SignedOffset).one_of(Family::RoadStopType),
    bits("nearby_tile_same_stop_type", 0x68, 20, 1, "1 if the road stop at this offset is of the same kind, but also if there is none.").taking(SignedOffset).valid_if("nearby_tile_is_road_stop"),
    bits("nearby_tile_grfid", 0x6A, 0, 32, "The id of the NewGRF that defines the station tile at this offset.").taking(SignedOffset),
    bits("nearby_tile_road_stop_id", 0x6B, 0, 16, "The item id of the road stop at this offset.").taking(SignedOffset),
]];

#[rustfmt::skip]
pub static AIRPORTS: &[&[Variable]] = &[COMMON, &[
    bits("layout", 0x40, 0, 32, "Which of its layouts it was built in."),
]];

#[rustfmt::skip]
pub static AIRPORT_TILES: &[&[Variable]] = &[&land(0x60, SignedOffset), &[
    bits("terrain_type", 0x41, 0, 8, "The ground under it, as a TILETYPE_ constant.").one_of(Family::Terrain),
    bits("town_radius_group", 0x42, 0, 3, "The zone of the nearest town that it lies in, as a TOWNZONE_ constant.").one_of(Family::TownZone),
    bits("relative_x", 0x43, 0, 8, "How many tiles it lies from the northern tile along x."),
    bits("relative_y", 0x43, 8, 8, "How many tiles it lies from the northern tile along y."),
    bits("relative_pos", 0x43, 0, 16, "Its offset from the northern tile, to compare with relative_coord()."),
    bits("animation_frame", 0x44, 0, 8, "The frame that the tile's animation has reached."),
    bits("random_bits_station", 0x5F, 8, 16, "The random bits of the whole station."),
    bits("random_bits_tile", 0x5F, 24, 4, "The random bits of this tile."),
    bits("nearby_tile_is_same_airport", 0x60, 8, 1, "1 if the tile at this offset belongs to the same airport.").taking(SignedOffset),
    bits("nearby_tile_animation_frame", 0x61, 0, 8, "The animation frame of the tile at this offset.").taking(SignedOffset),
    bits("nearby_tile_airporttile_id", 0x62, 0, 16, "The id of the airport tile at this offset.").taking(SignedOffset),
    HAS_BADGE,
]];
