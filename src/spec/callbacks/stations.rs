//! The callbacks of rail stations, road stops, airports and airport tiles.

use super::build::*;
use crate::spec::{Answer, Callback, Departure, Family, Purchase::*, Results, Role, Stage};

#[rustfmt::skip]
pub static STATIONS: &[&[Callback]] = &[&[
    number("availability", 0x13, "Whether the build window offers it.").bit(0).purchase(Only).giving(Results::BOOLEAN),
    number("select_sprite_layout", 0x14, "Which of its sprite layouts to draw.").bit(1).purchase(Unless("purchase_select_sprite_layout")),
    number("purchase_select_sprite_layout", 0x14, "As select_sprite_layout, but before it is built.").bit(1).purchase(Only),
    number("select_tile_type", 0x24, "The type that each tile gets when it is built.").purchase(Only).giving(Results::BYTE).asked(&[Stage::Site]),
    number("anim_control", 0x140, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult),
    number("anim_next_frame", 0x141, "The animation's next frame.").bit(2).one_of(Family::AnimationResult),
    number("anim_speed", 0x142, "How long the frame lasts, as a power of 2 in ticks.").bit(3).giving(Results::BYTE.since_8()),
    text("tile_check", 0x149, "Whether it can be built on this tile, or a text that says why not.").bit(4).purchase(Only).one_of(Family::LocationResult).giving(Results::LOCATION.since_8()).asked(&[Stage::Site]),
    row("sprite_layouts", Role::StationLayouts, Answer::Graphics, "The sprite layouts, two for each tile type: along x, then along y."),
    row("prepare_layout", Role::PrepareLayout, Answer::Anything, "Runs before a sprite layout is drawn, to fill the registers that it reads."),
    row("purchase_prepare_layout", Role::PrepareLayout, Answer::Anything, "As prepare_layout, but before it is built.").purchase(Only),
    row("foundations", Role::Foundations, Answer::Graphics, "The sprites of its own foundations."),
    row("custom_spritesets", Role::CustomSpriteSets, Answer::Graphics, "The sprite sets that a layout reaches through CUSTOM()."),
    DEFAULT,
    PURCHASE,
]];

#[rustfmt::skip]
pub static ROAD_STOPS: &[&[Callback]] = &[&[
    number("availability", 0x13, "Whether the build window offers it.").bit(0).purchase(Also).departing(Departure::RoadStopAvailability).giving(Results::BOOLEAN).asked(&[Stage::Menu]),
    number("anim_control", 0x140, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult),
    number("anim_next_frame", 0x141, "The animation's next frame.").bit(1).one_of(Family::AnimationResult),
    number("anim_speed", 0x142, "How long the frame lasts, as a power of 2 in ticks.").bit(2).giving(Results::BYTE.since_8()),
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
    number("anim_control", 0x152, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult),
    number("anim_next_frame", 0x153, "The animation's next frame.").bit(0).one_of(Family::AnimationResult),
    number("anim_speed", 0x154, "How long the frame lasts, as a power of 2 in ticks.").bit(1).giving(Results::BYTE.since_8()),
    DEFAULT,
]];
