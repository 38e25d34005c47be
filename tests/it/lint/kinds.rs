//! The reach of the rules: further cases of each kind, and lookalikes that are no fault.

use super::{found, project};
use grfc::lint::Example;

/// Each case is a rule, how often it is due, and a source. `TRAIN` is short for a switch's first arguments.
#[rustfmt::skip]
const CASES: &[(&str, usize, &str)] = &[
    ("floored-division", 2, "param[0] = (0 - 7) / 2; param[1] = 7 % (-2);"),
    ("floored-division", 0, r#"param[0] = -7 / 2 + (0 - 8) / 2; replace(1, "art.png") { [0, 0, 2, 2, (2 - 9) / 2, 0] }"#),
    ("negative-property", 2, "item(FEAT_TRAINS, a) { property { power: -1; weight: -3 ton; retire_early: -10; } }"),
    ("negative-property", 0, "item(FEAT_TRAINS, a) { property { extra_flags: 1 << 31; misc_flags: ~1; } }"),
    ("property-out-of-range", 1, "item(FEAT_TRAINS, a) { property { retire_early: 200; } }"),
    ("property-out-of-range", 1, "item(FEAT_OBJECTS, a) { property { class: \"ABCD\"; num_views: 3; } }"),
    ("missing-property", 1, "item(FEAT_STATIONS, a) { property { general_flags: 0; } }"),
    ("missing-property", 0, "item(FEAT_RAILTYPES, a) { property { speed_limit: 1; } } item(FEAT_RAILTYPES, a) { property { label: \"ABCD\"; } }"),
    ("missing-property", 1, "item(FEAT_STATIONS, a) { property { general_flags: 0; class: \"ABCD\"; } }"),
    ("property-out-of-range", 1, "item(FEAT_INDUSTRIES, a) { property { substitute: 50; } } item(FEAT_INDUSTRIES, b) { property { substitute: 0xFF; } }"),
    ("negative-property", 1, "item(FEAT_TRAINS, a) { graphics { cargo_capacity: -5; curve_speed_mod: -5; } }"),
    ("negative-procedure-result", 1, "switch(TRAIN, a, curv_info_prev_cur) { return; } switch(TRAIN, b, curv_info_prev_cur + 8) { return; } item(FEAT_TRAINS, c) { graphics { cargo_age_period: a() + b(); } }"),
    ("id-beyond-limit", 1, "item(FEAT_OBJECTS, a, 64000) { property { class: \"ABCD\"; } }"),
    ("duplicate-item-id", 0, "if (param[0]) { item(FEAT_SHIPS, a, 20) { property { cost_factor: 1; } } } else { item(FEAT_SHIPS, b, 20) { property { cost_factor: 2; } } }"),
    ("duplicate-item-id", 1, "item(FEAT_SHIPS, a) { property { cost_factor: 1; } } item(FEAT_SHIPS, b, 11) { property { cost_factor: 2; } }"),
    ("repeated-property", 0, "item(FEAT_SHIPS, a) { property { cost_factor: 1; cost_factor: 1; } property { cost_factor: 2; } }"),
    ("range-crosses-zero", 0, "switch(TRAIN, a, build_year - 9) { -5..-1: return 1; 0..0xFFFFFFFF: return 2; return 3; }"),
    ("reversed-range", 1, "switch(TRAIN, a, build_year - 9) { -1..-5: return 1; 5..0xFFFFFFFF: return 2; return 3; }"),
    ("unreachable-range", 1, "switch(TRAIN, a, build_year) { 0..4: return 1; 5..9: return 2; 3..6: return 3; return 4; }"),
    ("overlapping-range", 0, "switch(TRAIN, a, build_year) { 3..4: return 1; 0..9: return 2; return 4; }"),
    ("uncovered-random-bits", 1, "switch(FEAT_HOUSES, SELF, a, random_bits) { 0..99: return 1; }"),
    ("uncovered-random-bits", 0, "switch(FEAT_HOUSES, SELF, a, random_bits) { 0..99: return 1; return 2; }"),
    ("negative-procedure-result", 1, "switch(TRAIN, a, build_year) { 1: return -1; return 2; } switch(TRAIN, b, cargo_subtype) { 1: a; return 0; } item(FEAT_TRAINS, c) { graphics { cost_factor: b() + 1; } }"),
    ("negative-procedure-result", 0, "switch(TRAIN, a, build_year) { 1: return -1; return 2; } item(FEAT_TRAINS, c) { graphics { curve_speed_mod: a; } }"),
    ("unavailable-variable", 1, "switch(TRAIN, a, age_in_days) { return; } switch(TRAIN, b, a() + 1) { return; } item(FEAT_TRAINS, c) { graphics { cost_factor: b; } }"),
    ("unavailable-variable", 1, "switch(TRAIN, a, position_in_consist) { 0: return 1; return 2; } item(FEAT_TRAINS, c) { graphics { purchase_power: a; } }"),
    ("unavailable-variable", 0, "switch(TRAIN, a, position_in_consist) { 0: return 1; return 2; } item(FEAT_TRAINS, c) { graphics { power: a; } }"),
    ("unavailable-variable", 0, "item(FEAT_TRAINS, c) { graphics { cargo_age_period: age_in_days; cost_factor: build_year; } }"),
    ("unset-register", 0, "switch(TRAIN, a, STORE_TEMP(1, 3)) { return; } switch(TRAIN, b, LOAD_TEMP(3)) { return; } switch(TRAIN, c, a()) { b; } item(FEAT_TRAINS, d) { graphics { power: c; } }"),
    ("unset-register", 1, "item(FEAT_TRAINS, d) { graphics { power: STORE_TEMP(1, 3); speed: LOAD_TEMP(3); } }"),
    ("wrong-result", 1, "spriteset(a) { [] } item(FEAT_TRAINS, d) { graphics { power: a; } }"),
    ("wrong-result", 0, "spriteset(a) { [] } switch(TRAIN, b, current_callback) { 0x36: return 5; a; } item(FEAT_TRAINS, d) { graphics { b; } }"),
    ("unfilled-string-code", 1, "item(FEAT_TRAINS, d) { graphics { additional_text: string(STR_SLOT); } }"),
    ("unfilled-string-code", 1, "item(FEAT_TRAINS, d) { property { name: string(STR_SLOT, string(STR_SLOT)); } }"),
    ("unfilled-string-code", 0, "switch(TRAIN, a, STORE_TEMP(string(STR_NAME), 0x100)) { return string(STR_SLOT); } item(FEAT_TRAINS, d) { graphics { additional_text: a; } }"),
    ("unfilled-string-code", 0, "item(FEAT_INDUSTRIES, d) { property { substitute: 0; nearby_station_name: string(STR_SLOT); } }"),
    ("unused-block", 1, "spriteset(a) { [] } alternative_sprites(a, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP) { [] }"),
    ("unused-block", 0, "spriteset(a) { [] } item(FEAT_TRAINS, d) { graphics { default: b; } }"),
    ("too-new", 1, "item(FEAT_SHIPS, a) { property { speed: 200 km/h; } } item(FEAT_SHIPS, b) { property { speed: 20 km/h; } }"),
    ("too-new", 1, "item(FEAT_ROADSTOPS, a) { property { class: \"ABCD\"; } }"),
];

#[test]
fn each_rule_finds_its_kind_and_no_more() {
    let (folder, source) = project(Example("exit;"));
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_NAME :A\nSTR_DESC :B\nSTR_SLOT :{STRING} Mine\n");
    for &(rule, count, text) in CASES {
        folder.write(source, format!("{}\n{}", super::HEADER, text.replace("TRAIN,", "FEAT_TRAINS, SELF,")));
        let said = found(&folder, &format!("--openttd 13 --allow all --warn {rule} {source}"));
        let warnings = said.iter().filter(|said| said.starts_with("warning")).count();
        // The one source with an error shows that a misspelt name leaves nothing unused.
        assert!(warnings == count && (warnings == said.len() || rule == "unused-block"), "{rule}: {text}: {said:?}");
    }
}

#[test]
fn the_id_of_a_base_set_is_meant() {
    let (folder, source) = project(Example("exit;"));
    let said = [r"\FFOT\01", r"\FFOX\01"].map(|id| {
        folder.write(source, super::HEADER.replace("EX01", id));
        found(&folder, source).join(", ")
    });
    assert_eq!(said, ["", "warning reserved-grfid"]);
}
