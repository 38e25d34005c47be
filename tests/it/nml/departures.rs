//! `differs-from-nmlc` names each place where the bytes are not nmlc's, and no other.

use super::{HEADER, project};
use crate::folder::Folder;
use grfc::image::{Format, Image, Layout};
use grfc::spec::Departure::{self, *};
use std::process::Command;

/// Each with a source that has it, and a near one that does not. `$` is a switch that a train uses.
#[rustfmt::skip]
const CASES: &[(Departure, &str, &str)] = &[
    (NegativeProperty, "item(FEAT_TRAINS) { property { retire_early: -10; } }", "if (0) { item(FEAT_TRAINS) { property { retire_early: -10; } } }"),
    (FastVehicle, "x = 200; item(FEAT_ROADVEHS) { property { speed: x km/h; } }", "x = 100; item(FEAT_ROADVEHS) { property { speed: x km/h; } }"),
    (StationName, r#"item(FEAT_STATIONS, s, 0) { property { class: "HALT"; name: param[0]; general_flags: 0; } }"#, r#"item(FEAT_STATIONS, s, 256) { property { class: "HALT"; name: param[0]; } }"#),
    (RemovalCost, "item(FEAT_OBJECTS) { property { remove_cost_multiplier: 9; build_cost_multiplier: 5; } }", "item(FEAT_OBJECTS) { property { build_cost_multiplier: 5; remove_cost_multiplier: 9; } }"),
    (FirstTile, "tilelayout t { -2, 0: clear; 0, 0: 1; } item(FEAT_INDUSTRIES) { property { layouts: [t]; } }", "tilelayout t { 0, 0: 1; -2, 0: clear; } item(FEAT_INDUSTRIES) { property { layouts: [t]; } }"),
    (RefitMask, "item(FEAT_TRAINS) { graphics { refit: 1; } }", "item(FEAT_TRAINS) { graphics { refit_cost: 1; } }"),
    (OverrideMask, "item(FEAT_TRAINS, w) { graphics { sound_effect: 1; } } item(FEAT_TRAINS) { graphics { speed: 1; } livery_override(w) { colour_mapping: 1; } }", "item(FEAT_TRAINS, w) { graphics { speed: 1; } } item(FEAT_TRAINS) { graphics { speed: 1; } livery_override(w) { colour_mapping: 1; } }"),
    (RoadStopAvailability, "item(FEAT_ROADSTOPS) { graphics { availability: 0; purchase: CB_FAILED; } }", "item(FEAT_ROADSTOPS) { graphics { availability: 0; } }"),
    (SkippedFailure, "if (climate) { item(FEAT_SHIPS) { graphics { speed: 1; } } } item(FEAT_SHIPS) { graphics { speed: 2; } }", "item(FEAT_SHIPS) { graphics { speed: 2; } } if (climate) { item(FEAT_SHIPS) { graphics { speed: 1; } } }"),
    (ConditionalGraphics, "if (climate) { item(FEAT_TRAINS) { graphics { default: param[0]; } } }", "item(FEAT_TRAINS) { graphics { default: param[0]; } }"),
    (PatchedLabel, "if (climate) { item(FEAT_TRAINS) { graphics { cost_factor: build_year + (map_size ^ map_x_edge ^ map_y_edge); } } }", "if (climate) { item(FEAT_TRAINS) { graphics { cost_factor: build_year + map_size; } } }"),
    (StationLayoutParameter, "spritelayout a { ground { sprite: 1; } } spritelayout b { ground { sprite: param[0]; } } item(FEAT_STATIONS) { graphics { sprite_layouts: [a, b]; } }", "spritelayout a { ground { sprite: 1; } } item(FEAT_STATIONS) { graphics { sprite_layouts: [a, a]; } }"),
    (StationRegister, "spriteset(v) { [] } spritelayout a { ground { sprite: DEFAULT(animation_frame); } } switch(FEAT_STATIONS, SELF, s, abs(animation_frame)) { 1: v; return 0; } item(FEAT_STATIONS) { graphics { sprite_layouts: [a, a]; s; } }", "spriteset(v) { [] } spritelayout a { building { sprite: v(animation_frame); } } switch(FEAT_STATIONS, SELF, s, abs(animation_frame)) { 1: v; return 0; } item(FEAT_STATIONS) { graphics { sprite_layouts: [a, a]; s; } }"),
    (NarrowVariable, "item(FEAT_OBJECTS) { graphics { colour: object_count(1); } }", "item(FEAT_OBJECTS) { graphics { colour: object_distance(1); } }"),
    (RoadStopOwner, "item(FEAT_ROADSTOPS) { graphics { anim_speed: nearby_tile_same_grf(1, 0); } }", "item(FEAT_STATIONS) { graphics { anim_speed: nearby_tile_same_grf(1, 0); } }"),
    (WideHouseId, "item(FEAT_HOUSES, h, 256) { graphics { colour: house_type_id; } }", "item(FEAT_HOUSES, h, 256) { graphics { colour: house_tile; } }"),
    (EarlyShift, "$ (build_year + 4) >>> 3) { return; }", "$ (build_year / 4) >>> 3) { return; }"),
    (ComputedText, "$ build_year ? string(STR_NAME) : string(STR_OTHER)) { return; }", "$ STORE_TEMP(build_year ? string(STR_NAME) : string(STR_OTHER), 256)) { return 1; }"),
    (RangeAcrossZero, "$ build_year) { -5..5: return 1; return 2; }", "$ build_year) { -5..-1: return 1; return 2; }"),
    (RangeToTheTop, "$ build_year) { 0: return 1; 1..0xFFFFFFFF: return 3; return 2; }", "$ build_year) { 1..0xFFFFFFFF: return 3; return 2; }"),
    (ConstantSwitch, "$ 3) { 0..5: return 1; 3..9: return 2; return 0; }", "$ 2) { 0..5: return 1; 3..9: return 2; return 0; }"),
    (PassedGraphics, "spriteset(v) { [] } switch(FEAT_TRAINS, SELF, i, a, a) { 1: v; return 0; } $ build_year) { i(1); }", "switch(FEAT_TRAINS, SELF, i, a, a) { 1: return 1; return 0; } $ build_year) { i(1); }"),
    (PatchAfterUnreachable, "$ build_year) { 1..5: return 1; 2: return 2; return param[0]; }", "$ build_year) { 1..5: return param[0]; 2: return 2; return 3; }"),
    (WideTernary, "$ (build_year ? STORE_TEMP(build_year, 0) : 5) / 9) { return; }", "$ (build_year ? STORE_TEMP(1, 0) : 5) / 9) { return; }"),
    (TernaryParameter, "$ build_year ? param[0] : STORE_TEMP(1, 0)) { return; }", "$ build_year ? STORE_TEMP(1, 0) : param[0]) { return; }"),
    (StoreInArguments, "switch(FEAT_TRAINS, SELF, i, a, a) { return; } $ build_year ? i(STORE_TEMP(4, 0)) : 2) { return; }", "switch(FEAT_TRAINS, SELF, i, a, a) { return; } $ build_year ? i(4) : 2) { return; }"),
    (TownStorage, r#"switch(FEAT_HOUSES, PARENT, s, STORE_PERM(LOAD_PERM(1, "ABCD"), 0)) { return; } item(FEAT_HOUSES) { graphics { colour: s; } }"#, r#"switch(FEAT_HOUSES, PARENT, s, STORE_PERM(LOAD_PERM(0) + LOAD_PERM(1, "ABCD"), 0)) { return; } item(FEAT_HOUSES) { graphics { colour: s; } }"#),
    (InputRegister, "item(FEAT_INDUSTRIES) { graphics { colour: [STORE_TEMP(5, 256), industry_count(1)]; } }", "item(FEAT_INDUSTRIES) { graphics { colour: [STORE_TEMP(5, 257), STORE_TEMP(industry_count(1), 256)]; } }"),
    (ProcedureId, "switch(FEAT_TRAINS, SELF, a, grfid) { return; } switch(FEAT_TRAINS, SELF, b, build_year) { return; } switch(FEAT_TRAINS, SELF, c, x, y, x + y) { return; } item(FEAT_TRAINS) { graphics { c(a(), b()); } }", "switch(FEAT_TRAINS, SELF, a, grfid) { return; } switch(FEAT_TRAINS, SELF, c, x, y, x + y) { return; } item(FEAT_TRAINS) { graphics { c(a(), 1); } }"),
    (ProcedureRegister, "switch(FEAT_TRAINS, SELF, a, abs(grfid)) { return; } switch(FEAT_TRAINS, SELF, c, x, y, x + y) { return; } item(FEAT_TRAINS) { graphics { c(1, a()); } }", "switch(FEAT_TRAINS, SELF, a, abs(grfid)) { return; } switch(FEAT_TRAINS, SELF, c, x, y, x + y) { return; } item(FEAT_TRAINS) { graphics { c(a(), 1); } }"),
    (UnsignedComparison, "x = climate - 1; if (x >= 1) { param[0] = 1; }", "x = starting_year - 1900; if (x >= 1) { param[0] = 1; }"),
    (ComparisonOverflow, "x = 2000000000; param[0] = x < -2000000000;", "x = 2000000000; param[0] = x < 1000000000;"),
    (UnsetParameter, "if (param[3] == 1) { param[0] = 1; }", "if (param[3] == 0) { param[0] = 1; }"),
    (ElseIfZero, "if (climate) { param[0] = 1; } else if (map_type == 0) { param[0] = 2; }", "if (climate) { param[0] = 1; } else if (map_type == 1) { param[0] = 2; }"),
    (ElseIfParameter, "if (climate) { param[0] = 1; } else if (param[1] == 7) { param[0] = 2; }", "if (climate) { param[0] = 1; } else if (param[1]) { param[0] = 2; }"),
    (ChangedCondition, "x = 0; if (x == 0) { x = 1; item(FEAT_TRAINS) { graphics { 5; } } }", "x = 0; if (x == 0) { item(FEAT_TRAINS) { graphics { 5; } } x = 1; }"),
    (ChangedCondition, "x = 1; if (x >= 1) { x = 0; item(FEAT_TRAINS) { graphics { 5; } } }", "x = 1; if (x >= 1) { x = 0; x = 2; x = x + 1; item(FEAT_TRAINS) { graphics { 5; } } }"),
    (ChangedCondition, "x = 1; if (hasbit(x, 0)) { x = x & 2; item(FEAT_TRAINS) { graphics { 5; } } }", "x = 1; if (hasbit(x, 0)) { x = x | 2; item(FEAT_TRAINS) { graphics { 5; } } }"),
    (ChangedCondition, "if (param[0] == 0) { param[climate] = 1; item(FEAT_TRAINS) { graphics { 5; } } }", "if (param[0] == 0) { param[climate + 1] = 1; item(FEAT_TRAINS) { graphics { 5; } } }"),
    (ChangedCondition, "x = 0; if (x == 0) { while (x < 5) { x = x + 1; } }", "x = 0; while (x <= 5) { x = x + 1; if (climate) { y = map_size ^ map_x_edge ^ map_y_edge; } }"),
    (SelfAssignment, "param[0] = min(param[0], 5);", "param[0] = min(param[1], 5);"),
    (ComputedBit, "if (hasbit(climate, param[1])) { param[2] = 1; }", "if (hasbit(climate, 1)) { param[2] = 1; }"),
    (RepeatedShift, "item(FEAT_TRAINS) { property { weight: param[0] >> 2; } }", "param[1] = abs(param[0] >> 2);"),
    (DateOfYear, "param[1] = date(param[0], 1, 1);", "param[1] = date(1950, 1, 1);"),
    (LastVolume, r#"param[0] = import_sound("ABCD", 1, 50) + import_sound("ABCD", 2) + import_sound("ABCD", 3, 25);"#, r#"param[0] = import_sound("ABCD", 1, 50) + import_sound("ABCD", 3, 25);"#),
    (Plural, "item(FEAT_TRAINS) { property { name: string(STR_COUNT, -1); } }", "item(FEAT_TRAINS) { property { name: string(STR_COUNT, -2); } }"),
];

fn folder_of(source: &str) -> Folder {
    let user = if source.contains('$') { "item(FEAT_TRAINS) { graphics { default: s; } }" } else { "" };
    project(&format!("{HEADER}\n{} {user}", source.replace('$', "switch(FEAT_TRAINS, SELF, s,")))
}

#[track_caller]
fn found(folder: &Folder) -> Vec<Departure> {
    let (status, said) = folder.run("check --format short --allow all --warn differs-from-nmlc test.nml");
    assert_eq!(status, 0, "{said}");
    assert!(said.lines().filter(|line| line.contains("nmlc's")).all(|line| line.starts_with("test.nml:")), "{said}");
    Departure::ALL.iter().copied().filter(|departure| said.contains(departure.fault())).collect()
}

#[test]
fn each_is_named_where_it_occurs_and_not_beside_it() {
    for &(departure, with, without) in CASES {
        assert_eq!(found(&folder_of(with)), [departure], "{with}");
        assert_eq!(found(&folder_of(without)), [], "{without}");
    }
}

#[test]
fn sprite_sets_that_start_again_are_named() {
    let sets =
        (0..0x7FFF).map(|n| format!("spriteset(s{n}) {{ [] }} item(FEAT_TRAINS, t{n}) {{ graphics {{ s{n}; }} }}\n"));
    assert_eq!(found(&folder_of(&sets.collect::<String>())), [SpriteSetNumbers]);
}

#[test]
fn a_mask_beside_a_picture_without_alpha_is_named() {
    let folder = folder_of(
        r#"replace r(1, "sheet.png") { [0, 0, 4, 4, 0, 0] }
        alternative_sprites(r, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, "rgb.png", "sheet.png") { [0, 0, 4, 4, 0, 0] }"#,
    );
    for (layout, wanted) in [(Layout::Rgb, &[MaskWithoutAlpha][..]), (Layout::Rgba, &[])] {
        let pixels = vec![9; 16 * layout.pixel_size()];
        let image = Image { width: 4, height: 4, layout, palette: Vec::new(), pixels };
        assert_eq!(found(folder.write("rgb.png", image.encode(Format::Png).unwrap())), wanted);
    }
}

#[test]
fn each_has_a_case_and_a_row_in_the_manual() {
    let manual = include_str!("../../../docs/nmlc.md");
    for departure in Departure::ALL {
        let has_case = CASES.iter().any(|case| case.0 == *departure);
        assert!(has_case || [SpriteSetNumbers, MaskWithoutAlpha].contains(departure), "{departure:?}");
        assert!(manual.contains(&format!("| {} |", departure.fault())), "{departure:?}");
    }
}

#[test]
fn nmlc_says_in_one_line_that_there_are_some() {
    let folder = folder_of("item(FEAT_TRAINS) { property { retire_early: -10; } graphics { refit: 1; } }");
    let said = |folder: &Folder, options: &str| {
        let (status, said) = folder.run(&format!("nmlc {options} test.nml"));
        assert_eq!(status, 0, "{said}");
        said.lines().filter(|line| line.contains("differs-from-nmlc")).collect::<Vec<_>>().join("\n")
    };
    insta::assert_snapshot!(said(&folder, ""), @" nmlc info: the output differs from nmlc's in 2 places where that is wrong; `--warn differs-from-nmlc` shows where");
    assert_eq!(said(&folder, "--quiet"), "");
    assert_eq!(said(&folder_of(""), ""), "");
}

#[test]
#[ignore = "needs nmlc 0.9.0"]
fn agrees_with_nmlc_where_none_is_named() {
    let is_same = |source| {
        let folder = folder_of(source);
        let mut nmlc = Command::new(std::env::var("NMLC").unwrap_or("nmlc".to_owned()));
        let theirs = nmlc.args(["-n", "test.nml", "--md5", "theirs"]).current_dir(folder.path("")).output().unwrap();
        folder.quietly("nmlc --quiet --allow all test.nml --md5 ours");
        theirs.status.success().then(|| folder.read("theirs") == folder.read("ours"))
    };
    let outcomes = CASES.iter().map(|&(departure, with, without)| (departure, is_same(with), is_same(without)));
    let wrong: Vec<_> = outcomes.filter(|&(_, with, without)| (with, without) != (Some(false), Some(true))).collect();
    assert_eq!(wrong, []);
}
