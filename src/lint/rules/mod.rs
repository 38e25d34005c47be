//! The list of rules. A new rule is a file here, and a line in each of the two lists.

mod action_order;
mod alternative_of_empty_sprite;
mod animated_pixels;
mod bit_for_mask;
mod compatible_version;
mod constant_switch;
mod deprecated;
mod differs_from_nmlc;
mod duplicate_item_id;
mod empty_action;
mod empty_refit;
mod endless_callback;
mod endless_loop;
mod faulty_info;
mod faulty_production;
mod faulty_string;
mod faulty_translation;
mod floored_division;
mod hidden_name;
mod id_beyond_limit;
mod ignored_by_game;
mod ignored_graphics;
mod ignored_property;
mod impossible_range;
mod improbable_town_name;
mod incomplete_item;
mod inconsistent_parts;
mod invalid_house;
mod invalid_result;
mod length_out_of_range;
mod mask_for_bit;
mod mismatched_translation;
mod missing_default;
mod missing_header;
mod missing_language_id;
mod missing_property;
mod missing_random_bits;
mod missing_sprite_id;
mod missing_translation;
mod missing_version;
mod mixed_features;
mod negative_procedure_result;
mod negative_property;
mod never_available;
mod overlapping_range;
mod patchpack_only;
mod path_case;
mod property_order;
mod property_out_of_range;
mod property_overflow;
mod purchase_differs;
mod range_crosses_zero;
mod redefined_macro;
mod redefined_tag;
mod redundant_ranges;
mod refused_by_game;
mod repeated_key;
mod repeated_property;
mod repeated_sprites;
mod repeated_table_entry;
mod repeated_tile;
mod reserved_grfid;
mod reserved_parameter;
mod result_overflow;
mod reversed_range;
mod semi_transparent_pixels;
mod setting_limits;
mod setting_names;
mod shifted_station_sprite;
mod skipped_definition;
mod sprite_count;
mod sprite_length;
mod sprite_number;
mod sprite_set_as_result;
mod stale_translation;
mod station_layout;
mod stray_patch;
mod stray_sprite;
mod surplus_bytes;
mod surplus_sprites;
mod text_stack;
mod too_few_sprites;
mod too_new;
mod train_too_heavy;
mod unaccepted_cargo;
mod unavailable_variable;
mod unchecked_neighbour;
mod uncovered_random_bits;
mod undefined_id;
mod undefined_item;
mod unfilled_message;
mod unfilled_string_code;
mod unknown_callback;
mod unknown_command;
mod unknown_grammar;
mod unknown_mapping;
mod unknown_number;
mod unknown_property;
mod unknown_rule;
mod unknown_variable;
mod unlimited_setting;
mod unlisted_cargo;
mod unpinned_id;
mod unreachable_code;
mod unreachable_default;
mod unreachable_range;
mod unset_register;
mod unstable_result;
mod unterminated_string;
mod unused_block;
mod unused_constant;
mod unused_id;
mod unused_parameter;
mod unused_setting;
mod unused_string;
mod unused_template;
mod variant_loop;
mod vehicle_views;
mod warning_directive;
mod white_pixels;
mod wild_jump;
mod wrong_count;
mod wrong_family;
mod wrong_result;
mod year_or_date;
mod zero_divisor;
mod zero_mask;
mod zoom_mismatch;

use super::finding::{Detail, Findings};
use super::newgrf::NewGrf;
use super::rule::{Check, Report};
use super::{Example, Level, Rule, Subject, Topic};

pub(super) use invalid_result::RULE as INVALID_RESULT;

pub static RULES: &[Rule] = &[
    action_order::RULE,
    alternative_of_empty_sprite::RULE,
    animated_pixels::RULE,
    bit_for_mask::RULE,
    compatible_version::RULE,
    constant_switch::RULE,
    deprecated::RULE,
    differs_from_nmlc::RULE,
    duplicate_item_id::RULE,
    empty_action::RULE,
    empty_refit::RULE,
    endless_callback::RULE,
    endless_loop::RULE,
    faulty_info::RULE,
    faulty_production::RULE,
    faulty_string::RULE,
    faulty_translation::RULE,
    floored_division::RULE,
    hidden_name::RULE,
    id_beyond_limit::RULE,
    ignored_by_game::RULE,
    ignored_graphics::RULE,
    ignored_property::RULE,
    impossible_range::RULE,
    improbable_town_name::RULE,
    incomplete_item::RULE,
    inconsistent_parts::RULE,
    invalid_house::RULE,
    invalid_result::RULE,
    length_out_of_range::RULE,
    mask_for_bit::RULE,
    mismatched_translation::RULE,
    missing_default::RULE,
    missing_header::RULE,
    missing_language_id::RULE,
    missing_property::RULE,
    missing_random_bits::RULE,
    missing_sprite_id::RULE,
    missing_translation::RULE,
    missing_version::RULE,
    mixed_features::RULE,
    negative_procedure_result::RULE,
    negative_property::RULE,
    never_available::RULE,
    overlapping_range::RULE,
    path_case::RULE,
    property_order::RULE,
    property_out_of_range::RULE,
    property_overflow::RULE,
    purchase_differs::RULE,
    range_crosses_zero::RULE,
    redefined_macro::RULE,
    redefined_tag::RULE,
    redundant_ranges::RULE,
    refused_by_game::RULE,
    unlimited_setting::RULE,
    repeated_key::RULE,
    repeated_property::RULE,
    repeated_sprites::RULE,
    repeated_table_entry::RULE,
    repeated_tile::RULE,
    reserved_grfid::RULE,
    reserved_parameter::RULE,
    result_overflow::RULE,
    reversed_range::RULE,
    semi_transparent_pixels::RULE,
    setting_limits::RULE,
    setting_names::RULE,
    shifted_station_sprite::RULE,
    skipped_definition::RULE,
    sprite_count::RULE,
    sprite_length::RULE,
    sprite_number::RULE,
    sprite_set_as_result::RULE,
    stale_translation::RULE,
    station_layout::RULE,
    stray_patch::RULE,
    stray_sprite::RULE,
    surplus_bytes::RULE,
    surplus_sprites::RULE,
    text_stack::RULE,
    too_few_sprites::RULE,
    too_new::RULE,
    patchpack_only::RULE,
    unknown_mapping::RULE,
    train_too_heavy::RULE,
    unaccepted_cargo::RULE,
    unavailable_variable::RULE,
    unchecked_neighbour::RULE,
    uncovered_random_bits::RULE,
    undefined_id::RULE,
    undefined_item::RULE,
    unfilled_message::RULE,
    unfilled_string_code::RULE,
    unknown_callback::RULE,
    unknown_command::RULE,
    unknown_grammar::RULE,
    unknown_number::RULE,
    unknown_property::RULE,
    unknown_rule::RULE,
    unknown_variable::RULE,
    unlisted_cargo::RULE,
    unpinned_id::RULE,
    unreachable_code::RULE,
    unreachable_default::RULE,
    unreachable_range::RULE,
    unset_register::RULE,
    unstable_result::RULE,
    unterminated_string::RULE,
    unused_block::RULE,
    unused_constant::RULE,
    unused_id::RULE,
    unused_parameter::RULE,
    unused_setting::RULE,
    unused_string::RULE,
    unused_template::RULE,
    variant_loop::RULE,
    vehicle_views::RULE,
    warning_directive::RULE,
    white_pixels::RULE,
    wild_jump::RULE,
    wrong_count::RULE,
    wrong_family::RULE,
    wrong_result::RULE,
    year_or_date::RULE,
    zero_divisor::RULE,
    zero_mask::RULE,
    zoom_mismatch::RULE,
];
