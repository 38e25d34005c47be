//! The callbacks of industries, their tiles, and cargos.

use super::build::*;
use crate::spec::{Answer, Callback, Family, Results, Role, Sort, Stage};

const REASON: &str = "why the industry is being built, as an IND_CREATION_ constant";
/// The number of the round, the industry's storage and the cargo that waits.
const PRODUCTION_CHANGES: &[u8] = &[0x18, 0x7C, 0x40, 0x41, 0x42, 0x69, 0x6F, 0x8A, 0x8B, 0x8C, 0x8D];

#[rustfmt::skip]
pub static INDUSTRY_TILES: &[&[Callback]] = &[&[
    row("random_trigger", Role::Callback(0x01), Answer::Anything, "The random switches that get new bits when a trigger fires."),
    number("anim_control", 0x25, "Starts, stops or moves the animation when a trigger fires.").one_of(Family::AnimationResult).unit(FRAME).first(RANDOM).second_of(Sort::One(Family::IndustryTileAnimation), "the trigger that fired in bits 0 to 7, as an ANIM_TRIGGER_ constant; bit 8 is set when the tile is first placed"),
    number("anim_next_frame", 0x26, "The animation's next frame.").bit(0).one_of(Family::AnimationResult).unit(FRAME).first(RANDOM_IF_FLAGGED),
    number("anim_speed", 0x27, "How long the frame lasts, as a power of 2 in ticks.").bit(1).giving(Results::BYTE.since_8()).unit(FRAME_TIME),
    number("cargo_amount_accept", 0x2B, "How many eighths of three cargos the tile accepts.").bit(2).unit(EIGHTHS),
    number("cargo_type_accept", 0x2C, "Which three cargos the tile accepts.").bit(3).unit(THREE_CARGOS),
    text("tile_check", 0x2F, "Whether it can be built on this tile, or a text that says why not.").bit(4).one_of(Family::LocationResult).giving(Results::LOCATION.since_8()).second("the layout's number from 0 in bits 0 to 7, and an IND_CREATION_ constant in bits 8 to 15"),
    number("foundations", 0x30, "Whether the game draws foundations under it on a slope.").bit(5).one_of(Family::FoundationResult).giving(Results::BOOLEAN),
    number("autoslope", 0x3C, "1 forbids reshaping the land under it, and 0 allows it.").bit(6).one_of(Family::AutoslopeResult).giving(Results::BOOLEAN),
    DEFAULT,
]];

#[rustfmt::skip]
pub static INDUSTRIES: &[&[Callback]] = &[&[
    number("construction_probability", 0x22, "How likely it is to be built, compared with other industries.").bit(0).one_of(Family::ProbabilityResult).giving(Results::of(&[0..=0x100]).since_8()).asked(&[Stage::Menu]).unit("a weight of 0 to 255, or CB_RESULT_IND_PROBABILITY_FROM_PROPERTY").second_of(Sort::One(Family::Creation), REASON),
    row("produce_cargo_arrival", Role::Production(0), Answer::Production, "The produce block that runs when cargo is delivered.").bit(1).rounds(None, PRODUCTION_CHANGES, 0x10000).first("random bits with IND_FLAG_RANDOM_BITS_IN_PRODUCTION_CALLBACK, and else 0").second("0 in bits 0 to 7, the number of repeats in bits 8 to 23, and the last value of `again` in bits 24 to 31"),
    row("produce_256_ticks", Role::Production(1), Answer::Production, "The produce block that runs every 256 ticks.").bit(2).rounds(None, PRODUCTION_CHANGES, 0x10000).first("random bits with IND_FLAG_RANDOM_BITS_IN_PRODUCTION_CALLBACK, and else 0").second("1 in bits 0 to 7, the number of repeats in bits 8 to 23, and the last value of `again` in bits 24 to 31"),
    text("location_check", 0x28, "Whether it can be built here, or a text that says why not.").bit(3).one_of(Family::LocationResult).giving(Results::LOCATION).second_of(Sort::One(Family::Creation), REASON),
    number("random_prod_change", 0x29, "How production changes when the game picks this industry at random.").bit(4).one_of(Family::ProductionChange).unit("a CB_RESULT_IND_PROD_ constant; add 0x80 for no news, or 0x100 for the news whose string is in register 0x100").second(RANDOM),
    number("monthly_prod_change", 0x35, "How production changes at the end of each month.").bit(5).one_of(Family::ProductionChange).unit("a CB_RESULT_IND_PROD_ constant; add 0x80 for no news, or 0x100 for the news whose string is in register 0x100").second(RANDOM),
    text("cargo_subtype_display", 0x37, "Text to show after a cargo's name.").bit(6).one_of(Family::TextResult).giving(Results::CARGO_SUFFIX).asked(&[Stage::Built, Stage::Menu]).second("which cargo in bits 0 to 7, and the window in bits 8 to 15: 0 for funding, 1 for the industry, 2 for the list. The cargo is 0 to 2 for an input and 3 or 4 for an output. With IND_FLAG_LONG_CARGO_TYPE_LISTS it is 0 for an output and 1 for an input, and bits 16 to 23 have the cargo"),
    text("extra_text_fund", 0x38, "More text for the window in which industries are funded.").bit(7).one_of(Family::TextResult).asked(&[Stage::Menu]),
    text("extra_text_industry", 0x3A, "More text for the industry's own window.").bit(8).one_of(Family::TextResult),
    number("control_special", 0x3B, "Whether it plants fields or cuts trees now.").bit(9).one_of(Family::SpecialResult).giving(Results::BOOLEAN).first(RANDOM).second("0 for planting a field and 1 for cutting trees"),
    number("stop_accept_cargo", 0x3D, "Whether it takes a cargo at present; 0 refuses it.").bit(10).giving(Results::BOOLEAN).unit("1 to take it and 0 to refuse it").second_of(Sort::One(Family::Cargo), "the cargo, as in the cargotable"),
    number("colour", 0x14A, "The colour it gets when it is built.").bit(11).one_of(Family::Colour).giving(Results::of(&[0..=15])).asked(&[Stage::Founded]),
    number("cargo_input", 0x14B, "Each cargo that a new industry accepts, until 0xFF.").bit(12).one_of(Family::Cargo).giving(Results::CARGO).asked(&[Stage::Founded]).unit("a cargo of the cargotable").first("which cargo of the list is asked for, from 0"),
    number("cargo_output", 0x14C, "Each cargo that a new industry produces, until 0xFF.").bit(13).one_of(Family::Cargo).giving(Results::CARGO).asked(&[Stage::Founded]).unit("a cargo of the cargotable").first("which cargo of the list is asked for, from 0"),
    number("build_prod_change", 0x15F, "The production level that a new industry starts at.").bit(14).since(1, 3).giving(Results::of(&[4..=128])).asked(&[Stage::Founded]).unit("4 to 128, where 16 is normal").second(RANDOM),
    DEFAULT,
]];

#[rustfmt::skip]
pub static CARGOS: &[&[Callback]] = &[&[
    number("profit", 0x39, "The factor by which a delivery is paid.").bit(0).giving(Results::SIGNED).unit("-16384 to 16383, in 8192ths of the cargo's price factor for each unit").second("the distance in tiles in bits 0 to 15, the amount in bits 16 to 23, and the time on the way in bits 24 to 31, in steps of 2.5 days"),
    number("station_rating", 0x145, "What speed, waiting time and waiting cargo add to a station's rating.").bit(1).giving(Results::SIGNED).unit("-16384 to 16383, where 255 is a rating of 100%").first("the last kind of vehicle that loaded: 0x10 for a train, 0x11 for a road vehicle, 0x12 for a ship, 0x13 for an aircraft, 0 for none").second("the time since cargo was picked up in bits 0 to 7, in steps of 2.5 days; the amount that waits in bits 8 to 23; and the speed of the last vehicle in bits 24 to 31"),
    DEFAULT,
]];
