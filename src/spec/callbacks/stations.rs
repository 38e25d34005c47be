//! The callbacks of rail stations, road stops, airports and airport tiles.

use super::build::*;
use crate::spec::{Answer, Callback, Departure, Family, Purchase::*, Results, Role, Sort, Stage};

const TRIGGER: &str = "the trigger that fired in bits 0 to 7, as an ANIM_TRIGGER_ constant";
const SHARED_RANDOM: &str = "random bits, of which the upper 16 are the same for all tiles";

#[rustfmt::skip]
pub static STATIONS: &[&[Callback]] = &[&[
    number("availability", 0x13, "Whether the build window offers it.").bit(0).purchase(Only).giving(Results::BOOLEAN).unit(YES_OR_NO),
    number("select_sprite_layout", 0x14, "Which of its sprite layouts to draw.").bit(1).purchase(Unless("purchase_select_sprite_layout")).unit("an even index into sprite_layouts; the game adds 1 for a station along y"),
    number("purchase_select_sprite_layout", 0x14, "As select_sprite_layout, but before it is built.").bit(1).purchase(Only).unit("an even index into sprite_layouts; the game adds 1 for a station along y"),
    number("select_tile_type", 0x24, "The type that each tile gets when it is built.").purchase(Only).giving(Results::BYTE).asked(&[Stage::Site]).unit("an even type of 0 to 254; the game adds 1 for a station along y").first("four bits each, from the lowest: the position along the platform from either end, the platform from either side, the length and the number of platforms; bits 24 to 31 have the type that the tile would get"),
    number("anim_control", 0x140, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult).unit(FRAME).first(SHARED_RANDOM).second_of(Sort::One(Family::StationAnimation), TRIGGER),
    number("anim_next_frame", 0x141, "The animation's next frame.").bit(2).one_of(Family::AnimationResult).unit(FRAME).first(RANDOM_IF_FLAGGED),
    number("anim_speed", 0x142, "How long the frame lasts, as a power of 2 in ticks.").bit(3).giving(Results::BYTE.since_8()).unit(FRAME_TIME),
    text("tile_check", 0x149, "Whether it can be built on this tile, or a text that says why not.").bit(4).purchase(Only).one_of(Family::LocationResult).giving(Results::LOCATION.since_8()).asked(&[Stage::Site]).first("the tile's slope in bits 4 to 7; bits 0 to 3 have it too, but with east and west exchanged if the station runs along y").second("a byte each, from the lowest: the position along the platform, the platform, the length and the number of platforms"),
    row("sprite_layouts", Role::StationLayouts, Answer::Graphics, "The sprite layouts, two for each tile type: along x, then along y."),
    row("prepare_layout", Role::PrepareLayout, Answer::Anything, "Runs before a sprite layout is drawn, to fill the registers that it reads."),
    row("purchase_prepare_layout", Role::PrepareLayout, Answer::Anything, "As prepare_layout, but before it is built.").purchase(Only),
    row("foundations", Role::Foundations, Answer::Graphics, "The sprites of its own foundations.").first("2").second("the tile's type in bits 0 to 15; bits 16 and 17 are set where the north-west and the north-east edge join another foundation"),
    row("custom_spritesets", Role::CustomSpriteSets, Answer::Graphics, "The sprite sets that a layout reaches through CUSTOM()."),
    DEFAULT,
    PURCHASE,
]];

#[rustfmt::skip]
pub static ROAD_STOPS: &[&[Callback]] = &[&[
    number("availability", 0x13, "Whether the build window offers it.").bit(0).purchase(Also).departing(Departure::RoadStopAvailability).giving(Results::BOOLEAN).asked(&[Stage::Menu]).unit(YES_OR_NO),
    number("anim_control", 0x140, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult).unit(FRAME).first(SHARED_RANDOM).second_of(Sort::One(Family::RoadStopAnimation), TRIGGER),
    number("anim_next_frame", 0x141, "The animation's next frame.").bit(1).one_of(Family::AnimationResult).unit(FRAME).first(RANDOM_IF_FLAGGED),
    number("anim_speed", 0x142, "How long the frame lasts, as a power of 2 in ticks.").bit(2).giving(Results::BYTE.since_8()).unit(FRAME_TIME),
    DEFAULT,
    PURCHASE,
]];

#[rustfmt::skip]
pub static AIRPORTS: &[&[Callback]] = &[&[
    text("additional_text", 0x155, "More text for the window in which it is chosen.").one_of(Family::TextResult).asked(&[Stage::Menu]),
    text("layout_name", 0x156, "The name of the chosen layout.").one_of(Family::TextResult).asked(&[Stage::Menu]),
    DEFAULT,
]];

#[rustfmt::skip]
pub static AIRPORT_TILES: &[&[Callback]] = &[&[
    number("foundations", 0x150, "Whether the game draws foundations under it on a slope.").bit(5).one_of(Family::FoundationResult).giving(Results::BOOLEAN),
    number("anim_control", 0x152, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult).unit(FRAME).first(RANDOM).second_of(Sort::One(Family::AirportAnimation), TRIGGER),
    number("anim_next_frame", 0x153, "The animation's next frame.").bit(0).one_of(Family::AnimationResult).unit(FRAME),
    number("anim_speed", 0x154, "How long the frame lasts, as a power of 2 in ticks.").bit(1).giving(Results::BYTE.since_8()).unit(FRAME_TIME),
    DEFAULT,
]];
