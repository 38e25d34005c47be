//! The variables that only JGR's patchpack has.

use super::build::*;
use crate::spec::patchpack::MAPPED_VARIABLE;
use crate::spec::{Arguments::*, Dialect, Family, Reading, Scope, Variable};

type Text = &'static str;

impl Scope {
    pub fn patchpack_variables(self) -> impl Iterator<Item = &'static Variable> {
        let groups = match self {
            Self::Houses => HOUSES,
            Self::Objects => OBJECTS,
            Self::RailTypes => RAIL_TYPES,
            Self::AirportTiles => AIRPORT_TILES,
            Self::RoadStops => ROAD_STOPS,
            Self::Towns => TOWNS,
            Self::Signals => SIGNALS,
            Self::NewLandscape => LANDSCAPE,
            _ => &[],
        };
        groups.iter().copied().flatten()
    }

    /// The scope's own variables in plain OpenTTD, and then those of the patchpack.
    pub fn all_variables(self) -> impl Iterator<Item = &'static Variable> {
        self.variables().chain(self.patchpack_variables())
    }
}

const fn part(mapped: Text, name: Text, first_bit: u8, count: u8, help: Text) -> Variable {
    Variable { dialect: Dialect::Mapped(mapped), ..bits(name, MAPPED_VARIABLE, first_bit, count, help) }
}

const fn whole(mapped: Text, name: Text, help: Text) -> Variable {
    part(mapped, name, 0, 32, help)
}

const fn numbered(name: Text, number: u8, first_bit: u8, count: u8, help: Text) -> Variable {
    Variable { dialect: Dialect::Patchpack, ..bits(name, number, first_bit, count, help) }
}

const fn all_numbered<const N: usize>(mut rows: [Variable; N]) -> [Variable; N] {
    let mut index = 0;
    while index < N {
        rows[index].dialect = Dialect::Patchpack;
        index += 1;
    }
    rows
}

/// What a signal's graphics can read, by the names of its restriction, context, side and clearance.
#[rustfmt::skip]
const fn signal([restriction, context, side, clearance]: [Text; 4]) -> [Variable; 6] {
    [
        whole(restriction, "signal_restriction_info", "The signal's routing restriction, as a bitmask of SIGNAL_RESTRICTION_INFO_ constants.").bits_of(Family::SignalRestriction),
        part(context, "signal_context", 0, 8, "Where the signal is drawn, as a SIGNAL_CONTEXT_ constant.").one_of(Family::SignalContext),
        part(context, "signal_context_is_tunnel", 8, 1, "1 if the signal stands at a tunnel."),
        whole(context, "signal_context_info", "All the bits of the signal's context together."),
        part(side, "signal_side", 0, 1, "The side of the track that signals stand on, as a SIGNAL_SIDE_ constant.").one_of(Family::SignalSide),
        part(clearance, "signal_vertical_clearance", 0, 8, "How many pixels there are between the signal and a bridge above it; 255 without one."),
    ]
}

#[rustfmt::skip]
static SIGNALS: &[&[Variable]] = &[
    &signal(["signals_signal_restriction_info", "signals_signal_context", "signals_signal_side", "signals_signal_vertical_clearance"]),
    &[
        numbered("terrain_type", 0x40, 0, 8, "The ground under it, as a TILETYPE_ constant.").one_of(Family::Terrain),
        part("signals_signal_context", "signal_context_is_second", 9, 1, "1 for the second of two signals on both sides of the track."),
        whole("signals_signal_style", "signal_style", "The number that define_style gave to the signal's style; 0 for the game's own."),
    ],
];

#[rustfmt::skip]
static RAIL_TYPES: &[&[Variable]] = &[
    &signal(["railtype_signal_restriction_info", "railtype_signal_context", "railtype_signal_side", "railtype_signal_vertical_clearance"]),
    &[part("railtype_adjacent_crossing", "adjacent_crossing", 0, 2, "The sides on which a level crossing joins another, as a bitmask of RAILTYPE_ADJACENT_CROSSING_ constants.").bits_of(Family::AdjacentCrossing)],
];

#[rustfmt::skip]
static HOUSES: &[&[Variable]] = &[&[
    whole("house_same_id_town_count", "same_house_count_town_uncapped", "How many houses of this type the town has, also beyond 255."),
    whole("house_same_id_map_count", "same_house_count_map_uncapped", "How many houses of this type the map has, also beyond 255."),
    whole("house_other_old_id_town_count", "old_house_count_town_uncapped", "How many of the game's houses with this id the town has, also beyond 255.").taking(Number),
    whole("house_other_old_id_map_count", "old_house_count_map_uncapped", "How many of the game's houses with this id the map has, also beyond 255.").taking(Number),
    whole("house_other_id_town_count", "other_house_count_town_uncapped", "How many of this NewGRF's houses with this id the town has, also beyond 255.").taking(Number),
    whole("house_other_id_map_count", "other_house_count_map_uncapped", "How many of this NewGRF's houses with this id the map has, also beyond 255.").taking(Number),
    whole("house_other_class_town_count", "other_class_count_town_uncapped", "How many houses of the class of the house with this id the town has, also beyond 255.").taking(Number),
    whole("house_other_class_map_count", "other_class_count_map_uncapped", "How many houses of the class of the house with this id the map has, also beyond 255.").taking(Number),
    // Only a house's north tile has a class, so these ask about that tile's id.
    whole("house_other_class_town_count", "same_class_count_town_uncapped", "How many houses of this class the town has, also beyond 255.").taking(OwnHouse),
    whole("house_other_class_map_count", "same_class_count_map_uncapped", "How many houses of this class the map has, also beyond 255.").taking(OwnHouse),
]];

#[rustfmt::skip]
static OBJECTS: &[&[Variable]] = &[&[
    part("object_foundation_tile_slope", "foundation_tile_slope", 0, 5, "The slope on top of its foundation, as a bitmask of raised corners.").bits_of(Family::Corner),
    part("object_foundation_change_tile_slope", "foundation_change_tile_slope", 0, 5, "The corners that its foundation changes. Joined to tile_slope by ^, it gives the slope on top in either game.").bits_of(Family::Corner),
]];

#[rustfmt::skip]
static AIRPORT_TILES: &[&[Variable]] = &[&[
    part("airporttiles_airport_id", "airport_id", 0, 8, "The id of the airport that it belongs to."),
    part("airporttiles_airport_layout", "airport_layout", 0, 8, "The number of its airport's layout."),
]];

#[rustfmt::skip]
static TOWNS: &[&[Variable]] = &[&[
    whole("town_house_count", "num_houses_uncapped", "How many houses it has, also beyond 65535."),
    whole("town_population", "population_uncapped", "How many people live in it, also beyond 65535."),
    whole("town_zone_0_radius_square", "town_zone_0_radius_square_uncapped", "The square of the radius of zone 0, also beyond 65535."),
    whole("town_zone_1_radius_square", "town_zone_1_radius_square_uncapped", "The square of the radius of zone 1, also beyond 65535."),
    whole("town_zone_2_radius_square", "town_zone_2_radius_square_uncapped", "The square of the radius of zone 2, also beyond 65535."),
    whole("town_zone_3_radius_square", "town_zone_3_radius_square_uncapped", "The square of the radius of zone 3, also beyond 65535."),
    whole("town_zone_4_radius_square", "town_zone_4_radius_square_uncapped", "The square of the radius of zone 4, also beyond 65535."),
    part("town_xy", "x_coordinate", 0, 16, "The x of its centre on the map."),
    part("town_xy", "y_coordinate", 16, 16, "The y of its centre on the map."),
]];

const ROAD: Text = "roadstop_road_info_nearby_tiles";

#[rustfmt::skip]
static ROAD_STOPS: &[&[Variable]] = &[&[
    part("roadstop_misc_info", "one_way_info", 0, 2, "The ways that vehicles may drive through it, as an RST_OWI_ constant.").one_of(Family::OneWay),
    part("roadstop_misc_info", "one_way_info_inferred", 2, 2, "The same, as it follows from the roads that lead to it.").one_of(Family::OneWay),
    numbered("nearby_tile_one_way_info", 0x68, 21, 2, "The ways that vehicles may drive through the stop at this offset, as an RST_OWI_ constant.").taking(SignedOffset).one_of(Family::OneWay),
    whole(ROAD, "nearby_tile_plain_road_info", "All that is known of the plain road at this offset; all bits are set if there is none.").taking(SignedOffset),
    whole(ROAD, "nearby_tile_is_plain_road", "1 if the tile at this offset is a plain road.").taking(SignedOffset).read(Reading::Differs(-1)),
    part(ROAD, "nearby_tile_road_bits", 0, 4, "The sides that the road at this offset leads to, as a bitmask of ROADBIT_ constants.").taking(SignedOffset).bits_of(Family::RoadBit),
    part(ROAD, "nearby_tile_tram_bits", 4, 4, "The sides that the tram track at this offset leads to, as a bitmask of ROADBIT_ constants.").taking(SignedOffset).bits_of(Family::RoadBit),
    part(ROAD, "nearby_tile_road_piece", 8, 8, "Which sprite of a set of roads the tile at this offset shows.").taking(SignedOffset),
    part(ROAD, "nearby_tile_tram_piece", 16, 8, "Which sprite of a set of tram tracks the tile at this offset shows.").taking(SignedOffset),
    whole("roadstop_road_stop_info_nearby_tiles_v2", "nearby_tile_road_stop_info_v2", "As nearby_tile_road_stop_info, but with 16 bits for the id.").taking(SignedOffset),
]];

#[rustfmt::skip]
static LANDSCAPE: &[&[Variable]] = &[&all_numbered(land(0x60, SignedOffset)), &[
    numbered("terrain_type", 0x40, 0, 8, "The tile's ground, as a TILETYPE_ constant.").one_of(Family::Terrain),
    numbered("tile_slope", 0x41, 0, 5, "The tile's slope, as a bitmask of raised corners.").bits_of(Family::Corner),
    numbered("tile_height", 0x42, 0, 16, "The height of the tile's lowest corner."),
    numbered("tile_hash", 0x43, 0, 32, "A number that follows from the tile's place, to use as random bits."),
    numbered("landscape_type", 0x44, 0, 32, "What is drawn, as a NEW_LANDSCAPE_TYPE_ constant.").one_of(Family::LandscapeType),
    numbered("ground_density", 0x45, 0, 4, "How thickly the ground is covered, from 0 to 3."),
    numbered("snow_present", 0x45, 4, 1, "1 if snow lies on the tile."),
    numbered("nearby_tile_info", 0x60, 0, 32, "All that is known of the land at this offset.").taking(SignedOffset),
    numbered("nearby_tile_is_same_type", 0x60, 8, 1, "1 if the tile at this offset is the same kind of landscape.").taking(SignedOffset),
]];
