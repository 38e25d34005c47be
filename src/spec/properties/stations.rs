//! The properties of rail stations, road stops, airports and airport tiles.

use super::build::*;
use crate::spec::{Aspect, Encoding::*, Family, Layout, Property, Sort};

const CLASS: &str = "The four-character label of the group that the build window lists it in.";
const NAME: &str = "The name in the build window.";
const CLASS_NAME: &str = "The name of its class in the build window.";
const HEIGHTS: &str = "For each tile layout, the height that a bridge must clear; 0 forbids bridges.";
const PILLARS: &str =
    "For each tile layout, where no bridge pillar may stand, as a bitmask of BRIDGE_PILLAR_ constants.";

#[rustfmt::skip]
pub static STATIONS: &[&[Property]] = &[&[
    label("class", 0x08, CLASS).first().required(),
    byte("disabled_platforms", 0x0C, "The numbers of platforms that cannot be chosen, as a bitmask; 8 stands for all above 7.").encoded(FromBitOne).is(Aspect::ForbiddenSizes),
    byte("disabled_length", 0x0D, "The platform lengths that cannot be chosen, as a bitmask; 8 stands for all above 7.").encoded(FromBitOne).is(Aspect::ForbiddenSizes),
    row("station_layouts", 0x0F, Layout::Extended, CopyStation, "The tile types for each size of station, or a station to copy them from.").is(Aspect::CopiedPlatforms),
    row("station_layouts", 0x0E, Layout::Platforms, Platforms, "The tile types for each size of station.").is(Aspect::Platforms),
    word("cargo_threshold", 0x10, "The amount of waiting cargo from which the sprites for lots of cargo are drawn.").is(Aspect::CargoThreshold),
    byte("draw_pylon_tiles", 0x11, "The tile types that get catenary pylons, as a bitmask.").replaced_by("tile_flags").bits_of(Family::StationTile),
    dword("cargo_random_triggers", 0x12, "The cargos that set off its random triggers.").encoded(CargoMask).cargos(),
    byte("general_flags", 0x13, "Options for ground, cargo and foundations, as a bitmask of STAT_FLAG_ constants.").bits_of(Family::StationFlag).named().encoded(StationFlags).is(Aspect::Flags),
    byte("hide_wire_tiles", 0x14, "The tile types that get no catenary wire, as a bitmask.").replaced_by("tile_flags").bits_of(Family::StationTile),
    byte("non_traversable_tiles", 0x15, "The tile types that trains cannot enter, as a bitmask.").replaced_by("tile_flags").bits_of(Family::StationTile).is(Aspect::BlockedTiles),
    animation_info(0x16),
    animation_speed(0x17),
    animation_triggers(0x18, Layout::Word, Family::StationAnimation),
    word("name", 0x1C, NAME).encoded(StationString(0xC5)).expected().since(14, 0).is(Aspect::Name),
    word("classname", 0x1D, CLASS_NAME).encoded(StationString(0xC4)).since(14, 0),
    byte("tile_flags", 0x11, "For each tile type, its pylons, wires and whether trains can enter, as a bitmask of STAT_TILE_ constants.").bits_of(Family::StationTileFlag).named().encoded(TileFlagBit(0)),
    byte("tile_flags", 0x14, "The tile types that get no catenary wire.").encoded(TileFlagBit(1)),
    byte("tile_flags", 0x15, "The tile types that trains cannot enter.").encoded(TileFlagBit(2)).is(Aspect::BlockedTiles),
    row("tile_flags", 0x1E, LONG_BYTE_LIST, TileFlags, "For each tile type, its pylons, wires and whether trains can enter.").since(15, 0).is(Aspect::TileFlags),
    badges(0x1F),
    row("heights", 0x20, LONG_BYTE_LIST, TileArray, HEIGHTS).since(15, 0),
    row("blocked_pillars", 0x21, LONG_BYTE_LIST, TileArray, PILLARS).bits_of(Family::Pillar).named().since(15, 0),
    nfo("sprite_layouts", 0x09, Layout::SpriteLayouts, "The sprites of each tile type, along x and then along y.").is(Aspect::SpriteLayouts),
    nfo("copy_sprite_layouts", 0x0A, Layout::Extended, "The station whose sprite layouts it copies.").is(Aspect::CopiedSpriteLayouts),
    callback_mask(0x0B, Layout::Byte),
    nfo("advanced_sprite_layouts", 0x1A, Layout::AdvancedSpriteLayouts, "The sprites of each tile type, which registers can change.").is(Aspect::SpriteLayouts),
    nfo("short_heights", 0x1B, Layout::Bytes(8), "The height that a bridge must clear over each of eight tile types; OpenTTD ignores this.").since(14, 0),
]];

#[rustfmt::skip]
pub static ROAD_STOPS: &[&[Property]] = &[&[
    label("class", 0x08, CLASS).first().is(Aspect::Class),
    byte("availability_type", 0x09, "Whether it is for buses, lorries or both, as an RST_AVAILABILITY_TYPE_ constant.").one_of(Family::RoadStopUse).named().range(0, 2).is(Aspect::StopUse),
    string("name", 0x0A, NAME).expected().is(Aspect::Name),
    string("classname", 0x0B, CLASS_NAME),
    byte("draw_mode", 0x0C, "Which parts of the road the game draws under it, as a bitmask of RST_DRAW_FLAG_ constants.").bits_of(Family::RoadStopDrawing).named().is(Aspect::DrawMode),
    dword("cargo_random_triggers", 0x0D, "The cargos that set off its random triggers, as a bitmask.").cargos(),
    animation_info(0x0E),
    animation_speed(0x0F),
    animation_triggers(0x10, Layout::Word, Family::RoadStopAnimation),
    dword("general_flags", 0x12, "Options for building and drawing, as a bitmask of RST_GENERAL_FLAG_ constants.").bits_of(Family::RoadStopFlag).named().is(Aspect::Flags),
    row("heights", 0x13, LONG_BYTE_LIST, TileArray, HEIGHTS).since(15, 0),
    row("blocked_pillars", 0x14, LONG_BYTE_LIST, TileArray, PILLARS).bits_of(Family::Pillar).named().since(15, 0),
    row("cost_multipliers", 0x15, Layout::Bytes(2), Array, "The costs of building and of removing it, where 16 is the usual cost."),
    badges(0x16),
    callback_mask(0x11, Layout::Byte),
]];

#[rustfmt::skip]
pub static AIRPORTS: &[&[Property]] = &[&[
    byte("override", 0x08, "The game's airport that it replaces, and whose aircraft movements it keeps.").first().required().range(0, 9).is(Aspect::Substitute),
    row("layouts", 0x0A, Layout::AirportLayouts, AirportLayouts, "The tile layouts it can be built in, each with a rotation.").is(Aspect::TileLayouts),
    dword("years_available", 0x0C, "The first and last year in which it can be built.").encoded(YearWords).holding(Sort::Year).is(Aspect::Years),
    byte("ttd_airport_type", 0x0D, "What aircraft see it as, as an AIRPORTTYPE_ constant.").one_of(Family::AirportType).named().range(0, 3),
    byte("catchment_area", 0x0E, "How many tiles around it cargo is gathered from.").range(1, 10),
    byte("noise_level", 0x0F, "How much of a town's tolerance for noise it uses up."),
    string("name", 0x10, NAME).is(Aspect::Name),
    word("maintenance_cost", 0x11, "The monthly upkeep, as a multiple of the base cost."),
    badges(0x12),
]];

#[rustfmt::skip]
pub static AIRPORT_TILES: &[&[Property]] = &[&[
    byte("substitute", 0x08, "The game's airport tile that it starts as a copy of.").first().required().range(0, 73).is(Aspect::Substitute),
    byte("override", 0x09, "The game's airport tile that it replaces.").range(0, 73).is(Aspect::Override),
    animation_info(0x0F),
    animation_speed(0x10),
    animation_triggers(0x11, Layout::Byte, Family::AirportAnimation),
    badges(0x12),
    callback_mask(0x0E, Layout::Byte),
]];
