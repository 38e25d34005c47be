//! The graphics of track types, canals and badges.

use super::build::*;
use crate::spec::Callback;

#[rustfmt::skip]
static TRACKS: &[Callback] = &[
    slot("gui", 0x00, "The toolbar's icons and cursors."),
    slot("track_overlay", 0x01, "The track alone, drawn over junctions and other ground."),
    slot("underlay", 0x02, "The bed that lies under the track."),
    slot("tunnels", 0x03, "The track in a tunnel's mouth."),
    slot("bridge_surfaces", 0x06, "The track on bridges."),
    slot("depots", 0x08, "The depot buildings."),
];

#[rustfmt::skip]
static STREET_CATENARY: &[Callback] = &[
    slot("catenary_front", 0x04, "The overhead wires and poles in front of vehicles."),
    slot("catenary_back", 0x05, "The overhead wires and poles behind vehicles."),
];

#[rustfmt::skip]
pub static RAIL_TYPES: &[&[Callback]] = &[TRACKS, &[
    slot("catenary_wire", 0x04, "The overhead wires."),
    slot("catenary_pylons", 0x05, "The pylons that carry the wires."),
    slot("level_crossings", 0x07, "The track and barriers of level crossings."),
    slot("fences", 0x09, "The fences beside the track."),
    slot("tunnel_overlay", 0x0A, "The portals of tunnels."),
    slot("signals", 0x0B, "The signals.").since(1, 3).first("0x10 in a window and 0 on the map").second("the state in bits 0 to 7, 0 for red and 1 for green; 1 in bits 8 to 15 for a semaphore; and the signal's type in bits 16 to 23"),
    slot("precombined", 0x0C, "A whole sprite for each combination of track pieces."),
]];

#[rustfmt::skip]
pub static ROAD_TYPES: &[&[Callback]] = &[TRACKS, STREET_CATENARY, &[
    slot("roadstops", 0x0A, "The road in bay stops."),
    slot("direction_markings", 0x0B, "The arrows on one-way roads.").since(13, 0),
]];

pub static TRAM_TYPES: &[&[Callback]] = &[TRACKS, STREET_CATENARY];

#[rustfmt::skip]
pub static CANALS: &[&[Callback]] = &[&[
    number("sprite_offset", 0x147, "A number to add to the sprite that the game has picked.").bit(0).unit("a number of sprites").first("the offset of the sprite that the game has picked"),
    DEFAULT,
]];

#[rustfmt::skip]
pub static BADGES: &[&[Callback]] = &[&[
    slot("trains", 0x00, "The icon when it is shown on trains."),
    slot("roadvehs", 0x01, "The icon when it is shown on road vehicles."),
    slot("ships", 0x02, "The icon when it is shown on ships."),
    slot("aircraft", 0x03, "The icon when it is shown on aircraft."),
    slot("stations", 0x04, "The icon when it is shown on stations."),
    slot("houses", 0x07, "The icon when it is shown on houses."),
    slot("industrytiles", 0x09, "The icon when it is shown on industry tiles."),
    slot("industries", 0x0A, "The icon when it is shown on industries."),
    slot("airports", 0x0D, "The icon when it is shown on airports."),
    slot("objects", 0x0F, "The icon when it is shown on objects."),
    slot("railtypes", 0x10, "The icon when it is shown on rail types."),
    slot("airporttiles", 0x11, "The icon when it is shown on airport tiles."),
    slot("roadtypes", 0x12, "The icon when it is shown on road types."),
    slot("tramtypes", 0x13, "The icon when it is shown on tram types."),
    slot("roadstops", 0x14, "The icon when it is shown on road stops."),
    DEFAULT,
]];
