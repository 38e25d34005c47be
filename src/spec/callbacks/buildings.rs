//! The callbacks of houses and objects.

use super::build::*;
use crate::spec::{Answer, Callback, Family, HouseTile, Purchase::*, Results, Role, Sort, Stage};

#[rustfmt::skip]
pub static HOUSES: &[&[Callback]] = &[&[
    row("random_trigger", Role::Callback(0x01), Answer::Anything, "The random switches that get new bits when a trigger fires."),
    number("construction_check", 0x17, "Whether the town may build it here.").bit(0).tile(HouseTile::North).giving(Results::BOOLEAN).unit(YES_OR_NO),
    number("anim_next_frame", 0x1A, "The animation's next frame.").bit(1).one_of(Family::AnimationResult).unit(FRAME).first(RANDOM_IF_FLAGGED),
    number("anim_control", 0x1B, "Starts, stops or moves the animation when a trigger fires.").bit(2).one_of(Family::AnimationResult).unit(FRAME).first("random bits; with HOUSE_FLAG_SYNC_CALLBACK, the upper 16 are the same for all tiles"),
    number("construction_anim", 0x1C, "Starts, stops or moves the animation when building advances a stage.").bit(3).one_of(Family::AnimationResult).unit(FRAME).first(RANDOM).second("1 when the house is first placed, and else 0"),
    number("colour", 0x1E, "The recolour sprite to draw it with.").bit(4).one_of(Family::RecolourSprite).unit("a recolour sprite, or 0x4000 + first colour + 16 * second colour"),
    number("cargo_amount_accept", 0x1F, "How many eighths of three cargos the tile accepts.").bit(5).unit(EIGHTHS),
    number("anim_speed", 0x20, "How long the frame lasts, as a power of 2 in ticks.").bit(6).giving(Results::BYTE.since_8()).unit(FRAME_TIME),
    number("destruction", 0x21, "Whether the house is pulled down now.").bit(7).tile(HouseTile::North).giving(Results::BOOLEAN).unit(YES_OR_NO),
    number("cargo_type_accept", 0x2A, "Which three cargos the tile accepts.").bit(8).unit(THREE_CARGOS),
    number("cargo_production", 0x2E, "Each cargo and amount that it makes, until CB_RESULT_HOUSE_NO_MORE_PRODUCTION.").bit(9).one_of(Family::HouseProductionResult).rounds(Some(0x20FF), &[0x10], 256).unit("a cargo of the cargotable times 256, plus an amount of up to 255").first("how often it has been asked in this round, from 0").second(RANDOM),
    number("protection", 0x143, "Whether it is safe from demolition by the town and computer players.").bit(10).giving(Results::BOOLEAN).unit(YES_OR_NO),
    number("watched_cargo_accepted", 0x148, "Starts, stops or moves the animation when a watched cargo is delivered.").one_of(Family::AnimationResult).unit(FRAME).second("the offset to the tile that took the cargo, x in bits 0 to 7 and y in bits 8 to 15, and random bits above"),
    text("name", 0x14D, "The name to show in place of the property.").one_of(Family::TextResult).first("1 if the house is finished, and else 0"),
    number("foundations", 0x14E, "Whether the game draws foundations under it on a slope.").bit(11).one_of(Family::FoundationResult).giving(Results::BOOLEAN),
    number("autoslope", 0x14F, "1 forbids reshaping the land under it, and 0 allows it.").bit(12).one_of(Family::AutoslopeResult).giving(Results::BOOLEAN),
    row("graphics_north", Role::Callback(0x00), Answer::Graphics, "The graphics of the north tile.").tile(HouseTile::North),
    row("graphics_east", Role::Callback(0x00), Answer::Graphics, "The graphics of the east tile.").tile(HouseTile::East),
    row("graphics_south", Role::Callback(0x00), Answer::Graphics, "The graphics of the south tile.").tile(HouseTile::South),
    row("graphics_west", Role::Callback(0x00), Answer::Graphics, "The graphics of the west tile.").tile(HouseTile::West),
    DEFAULT,
]];

#[rustfmt::skip]
pub static OBJECTS: &[&[Callback]] = &[&[
    text("tile_check", 0x157, "Whether it can be built on this tile, or a text that says why not.").bit(0).purchase(Only).one_of(Family::LocationResult).giving(Results::LOCATION.since_8()).asked(&[Stage::Site]).first_of(Sort::Mask(Family::Corner), "the tile's slope, as a SLOPE_ constant").second("the tile's offset from the north tile, x in bits 0 to 3 and y in bits 4 to 7"),
    number("anim_next_frame", 0x158, "The animation's next frame.").bit(1).one_of(Family::AnimationResult).unit(FRAME).first(RANDOM_IF_FLAGGED),
    number("anim_control", 0x159, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult).unit(FRAME).first(RANDOM).second_of(Sort::One(Family::ObjectAnimation), "the trigger that fired, as an ANIM_TRIGGER_ constant"),
    number("anim_speed", 0x15A, "How long the frame lasts, as a power of 2 in ticks.").bit(2).giving(Results::BYTE.since_8()).unit(FRAME_TIME),
    number("colour", 0x15B, "The colour it gets when it is built.").bit(3).one_of(Family::Colour).giving(Results::BYTE).unit("a COLOUR_ constant; with OBJ_FLAG_2CC, add 16 times the second one").first_of(Sort::One(Family::Colour), "the colour that it would get"),
    text("additional_text", 0x15C, "More text for the window in which it is chosen.").bit(4).purchase(Only).one_of(Family::TextResult),
    number("autoslope", 0x15D, "1 forbids reshaping the land under it, and 0 allows it.").bit(5).one_of(Family::AutoslopeResult).giving(Results::BOOLEAN),
    DEFAULT,
    PURCHASE,
]];
