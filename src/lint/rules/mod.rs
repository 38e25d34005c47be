//! The list of rules. A new rule is a file here, and a line in each of the two lists.

mod alternative_of_empty_sprite;
mod animated_pixels;
mod deprecated;
mod duplicate_item_id;
mod early_shift;
mod faulty_translation;
mod id_beyond_limit;
mod ignored_property;
mod mismatched_translation;
mod misplaced_patch;
mod missing_language_id;
mod missing_property;
mod missing_version;
mod negative_procedure_result;
mod negative_property;
mod path_case;
mod range_crosses_zero;
mod redefined_macro;
mod redefined_tag;
mod repeated_key;
mod repeated_sprites;
mod reserved_grfid;
mod semi_transparent_pixels;
mod setting_limits;
mod sprite_count;
mod sprite_length;
mod sprite_number;
mod stale_translation;
mod train_too_heavy;
mod unavailable_variable;
mod uncovered_random_bits;
mod unfilled_string_code;
mod unknown_rule;
mod unused_string;
mod value_truncated;
mod warning_directive;
mod white_pixels;

use super::rule::{Check, Report};
use super::{Example, Level, Rule, Subject, Topic};

pub static RULES: &[Rule] = &[
    alternative_of_empty_sprite::RULE,
    animated_pixels::RULE,
    deprecated::RULE,
    duplicate_item_id::RULE,
    early_shift::RULE,
    faulty_translation::RULE,
    id_beyond_limit::RULE,
    ignored_property::RULE,
    mismatched_translation::RULE,
    misplaced_patch::RULE,
    missing_language_id::RULE,
    missing_property::RULE,
    missing_version::RULE,
    negative_procedure_result::RULE,
    negative_property::RULE,
    path_case::RULE,
    range_crosses_zero::RULE,
    redefined_macro::RULE,
    redefined_tag::RULE,
    repeated_key::RULE,
    repeated_sprites::RULE,
    reserved_grfid::RULE,
    semi_transparent_pixels::RULE,
    setting_limits::RULE,
    sprite_count::RULE,
    sprite_length::RULE,
    sprite_number::RULE,
    stale_translation::RULE,
    train_too_heavy::RULE,
    unavailable_variable::RULE,
    uncovered_random_bits::RULE,
    unfilled_string_code::RULE,
    unknown_rule::RULE,
    unused_string::RULE,
    value_truncated::RULE,
    warning_directive::RULE,
    white_pixels::RULE,
];
