//! The rules that follow callbacks through their switches: results, time and availability.

use super::{HEADER, found, project};
use grfc::lint::Example;

const RULES: &str = "--allow all --warn invalid-result --warn wrong-result --warn result-overflow \
    --warn length-out-of-range --warn negative-procedure-result --warn negative-property --warn unstable-result \
    --warn unavailable-variable --warn endless-callback --warn property-overflow";

/// A source with two settings. `NAME(...)` is short for an item with these callbacks, `TRAIN,` for a switch's start.
fn source(text: &str) -> String {
    let settings = "param { seats { min_value: 10; max_value: 450; def_value: 40; } } \
        param { big { type: bool; def_value: 0; } } }";
    let items = [
        ("TRAIN{", "item(FEAT_TRAINS, it) { graphics {"),
        ("BUS{", "item(FEAT_ROADVEHS, it) { graphics {"),
        ("SHIP{", "item(FEAT_SHIPS, it) { graphics {"),
        ("PLANE{", "item(FEAT_AIRCRAFT, it) { graphics {"),
        ("MINE{", "item(FEAT_INDUSTRIES, it) { property { substitute: 0; } graphics {"),
        ("OBJECT{", "item(FEAT_OBJECTS, it) { property { class: \"ABCD\"; } graphics {"),
        ("TRAIN,", "FEAT_TRAINS, SELF,"),
        ("MINE,", "FEAT_INDUSTRIES, SELF,"),
    ];
    let end = if text.contains("property {") { "" } else { " } }" };
    let text = items.iter().fold(text.to_owned(), |text, (short, long)| text.replace(short, long));
    format!("{} {settings}\n{text}{end}", HEADER.trim_end_matches('}'))
}

/// Each case is the rule that is due, if any, and a source.
#[track_caller]
fn assert_cases(cases: &[(&str, &str)]) {
    let (folder, name) = project(Example("exit;"));
    let wrong = cases.iter().filter_map(|&(rule, text)| {
        folder.write(name, source(text));
        let said = found(&folder, &format!("{RULES} {name}"));
        let due = Vec::from_iter((!rule.is_empty()).then(|| format!("warning {rule}")));
        (said != due).then(|| format!("{text}: {said:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn results_are_followed_through_expressions() {
    assert_cases(&[
        ("invalid-result", "MINE{ colour: 16;"),
        ("invalid-result", "MINE{ colour: current_month + 5;"),
        ("", "MINE{ colour: current_month + 4;"),
        ("", "MINE{ colour: counter;"),
        ("invalid-result", "MINE{ colour: counter + 16;"),
        ("invalid-result", "MINE{ colour: counter > 5 ? 3 : 20;"),
        ("", "MINE{ colour: counter > 5 ? 9 : 12;"),
        ("", "MINE{ colour: (counter == 1) * 9 + (counter == 2) * 12;"),
        ("invalid-result", "MINE{ colour: (counter == 1) * 9 + (founder == 2) * 12;"),
        ("invalid-result", "MINE{ colour: seats;"),
        ("", "if (seats < 16) { item(FEAT_INDUSTRIES, it) { property { substitute: 0; } graphics { colour: seats; } } }"),
        ("", "MINE{ colour: min(seats, 15);"),
        ("invalid-result", "MINE{ build_prod_change: big * 8;"),
        ("invalid-result", "switch(MINE, a, counter) { 1: return 9; return 2; } MINE{ colour: a() * 2;"),
        ("invalid-result", "switch(MINE, a, LOAD_TEMP(1) + 9) { return; } switch(MINE, b, STORE_TEMP(7, 1)) { a; } MINE{ colour: b;"),
        ("", "switch(MINE, a, n, n * 2) { return; } MINE{ colour: a(7); build_prod_change: a(60);"),
        ("", "switch(MINE, a, counter) { 9: return 99; return 1; } switch(MINE, b, counter) { 0..5: a; return 2; } MINE{ colour: b;"),
        ("", "switch(MINE, a, counter % 2) { 0: return 1; 1: return 2; return 99; } MINE{ colour: a;"),
        ("invalid-result", "random_switch(MINE, a) { 7: return 1; 1: return 99; } MINE{ colour: a;"),
        ("invalid-result", "MINE{ location_check: 0; extra_text_industry: string(STR_NAME);"),
        ("", "MINE{ location_check: counter ? string(STR_NAME) : CB_RESULT_LOCATION_ALLOW;"),
        ("invalid-result", "TRAIN{ tractive_effort_coefficient: 300;"),
        ("length-out-of-range", "switch(TRAIN, a, cargo_subtype) { 1: return 9; return 8; } TRAIN{ length: a;"),
        ("", "switch(TRAIN, a, cargo_subtype) { 1: return 1; CB_FAILED; } TRAIN{ length: a;"),
        ("length-out-of-range", "TRAIN{ length: 8 + big;"),
        ("result-overflow", "TRAIN{ power: seats * 100;"),
        ("", "TRAIN{ power: build_year * 100;"),
        ("negative-property", "TRAIN{ power: seats - 20;"),
        ("", "switch(TRAIN, a, build_year) { 1: return 5; CB_FAILED; } TRAIN{ power: a() | 1;"),
        ("negative-property", "TRAIN{ power: -5;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn graphics_and_numbers_are_told_apart() {
    assert_cases(&[
        ("", "spriteset(a) { [] } switch(TRAIN, b, build_year) { 1: return 5; a; } TRAIN{ power: b; default: a;"),
        ("", "switch(TRAIN, b, build_year) { 1: return 5; CB_FAILED; } TRAIN{ power: b;"),
        ("wrong-result", "spriteset(a) { [] } switch(TRAIN, b, build_year) { 1: return 5; a; } TRAIN{ default: b;"),
        ("wrong-result", "spriteset(a) { [] } switch(TRAIN, b, build_year) { 1: return 5; a; } TRAIN{ length: b;"),
        ("wrong-result", "MINE{ produce_256_ticks: 3;"),
        ("wrong-result", "produce(a, [], [], 0) MINE{ colour: a;"),
        ("endless-callback", "TRAIN{ articulated_part: 5;"),
        ("", "TRAIN{ articulated_part: extra_callback_info1 < 3 ? 5 : CB_RESULT_NO_MORE_ARTICULATED_PARTS;"),
        ("endless-callback", "produce(a, [], [], current_year > 2000) MINE{ produce_256_ticks: a;"),
        ("", "produce(a, [], [], getbits(extra_callback_info2, 8, 16) < 3) MINE{ produce_256_ticks: a;"),
        ("", "produce(a, [], [], 1) produce(z, [], [], 0) switch(MINE, b, LOAD_PERM(1)) { 0: z; a; } MINE{ produce_256_ticks: b;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_setting_must_fit_its_property() {
    assert_cases(&[
        ("property-overflow", "item(FEAT_TRAINS, it) { property { cargo_capacity: seats; } }"),
        ("", "item(FEAT_TRAINS, it) { property { cargo_capacity: seats / 2; power: seats; } }"),
        ("property-overflow", "item(FEAT_TRAINS, it) { property { cargo_capacity: seats / 2 + big * 40; } }"),
        ("", "item(FEAT_TRAINS, it) { property { cargo_capacity: min(seats, 255); } }"),
        ("", "if (seats < 200) { item(FEAT_TRAINS, it) { property { cargo_capacity: seats; } } }"),
        ("property-overflow", "param[9] = 9; if (climate == CLIMATE_ARCTIC) { param[9] = 300; } item(FEAT_TRAINS, it) { property { cargo_capacity: param[9]; } }"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_kept_result_may_change_only_when_it_is_asked_for() {
    assert_cases(&[
        ("unstable-result", "TRAIN{ power: current_speed > 9 ? 900 : 500; purchase_power: 9;"),
        ("", "TRAIN{ power: tile_has_catenary ? 900 : cargo_count; purchase_power: 9; speed: date_of_last_service % 99;"),
        ("unstable-result", "TRAIN{ speed: cargo_count ? 80 : 90; purchase_speed: 9;"),
        ("unstable-result", "TRAIN{ length: tile_has_catenary ? 7 : 8;"),
        ("", "TRAIN{ running_cost_factor: current_speed; purchase_running_cost_factor: 9; cost_factor: current_year / 20;"),
        ("", "BUS{ cargo_capacity: current_year > 2000 ? 30 : 20;"),
        ("", "SHIP{ speed: cargo_count ? 20 : 30; purchase_speed: 9;"),
        ("", "item(FEAT_TRAINS, it) { property { climates_available: NO_CLIMATE; } graphics { speed: current_year; } }"),
        ("unstable-result", "item(FEAT_TRAINS, it) { property { climates_available: NO_CLIMATE; } graphics { speed: current_year; } } item(FEAT_TRAINS, head) { graphics { articulated_part: extra_callback_info1 == 1 ? it : 0x7FFF; } }"),
        ("", "PLANE{ speed: flight_state == 1 ? 20 : 90; purchase_speed: 9;"),
        ("unstable-result", "switch(TRAIN, a, age_in_days) { 0..99: return 1; return 2; } TRAIN{ cargo_age_period: a() * 9;"),
        ("unstable-result", "switch(TRAIN, a, LOAD_TEMP(1)) { 0: return 7; return 8; } switch(TRAIN, b, STORE_TEMP(current_year > 5, 1)) { a; } TRAIN{ length: b;"),
        ("", "switch(TRAIN, a, build_year) { 0: return 7; return 8; } switch(TRAIN, b, STORE_TEMP(current_year > 5, 1)) { a; } TRAIN{ length: b;"),
        ("unstable-result", "switch(FEAT_TRAINS, PARENT, a, vehicle_is_reversed) { 0: return 7; return 8; } TRAIN{ length: a;"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_variable_must_be_there_when_it_is_read() {
    assert_cases(&[
        ("unavailable-variable", "MINE{ extra_text_fund: counter ? string(STR_NAME) : string(STR_DESC);"),
        ("unavailable-variable", "switch(FEAT_INDUSTRIES, PARENT, a, population) { 0..9: return 0; return 5; } MINE{ construction_probability: a;"),
        ("", "switch(FEAT_INDUSTRIES, PARENT, a, population) { 0..9: return 0; return 5; } MINE{ colour: a;"),
        ("unavailable-variable", "MINE{ colour: water_distance > 5;"),
        ("", "MINE{ location_check: water_distance > 5 ? CB_RESULT_LOCATION_ALLOW : CB_RESULT_LOCATION_DISALLOW;"),
        ("", "switch(MINE, a, counter) { 0: return 0x400; return 0x401; } switch(MINE, b, getbits(extra_callback_info2, 8, 8)) { 0: return 0x400; a; } MINE{ cargo_subtype_display: b;"),
        ("", "OBJECT{ tile_check: nearby_tile_is_water(0, 0) ? CB_RESULT_LOCATION_ALLOW : CB_RESULT_LOCATION_DISALLOW;"),
        ("unavailable-variable", "OBJECT{ additional_text: nearby_tile_is_water(0, 0) ? string(STR_NAME) : string(STR_DESC);"),
        ("unavailable-variable", "TRAIN{ cargo_age_period: var[0x61, 0, 0xFF, 0xF2];"),
        ("", "spriteset(a) { [] } switch(TRAIN, b, direction) { 1: a; CB_FAILED; } TRAIN{ power: 5; default: b;"),
        ("", "TRAIN{ every_32_days: var[0x61, 0, 1, 0xF2];"),
    ]);
}

#[test]
fn a_finding_names_its_situation_and_the_command_shows_it() {
    let (folder, name) = project(Example("exit;"));
    folder.write(name, source("switch(MINE, a, counter) {\n7..9: return seats;\nreturn 1;\n}\nMINE{ colour: a;"));
    let (_, said) = folder.run(&format!("check {RULES} {name}"));
    let command = said.split("`grfc ").nth(1).and_then(|rest| rest.split('`').next()).expect(&said);
    insta::assert_snapshot!(format!("{said}\n{}", folder.run(command).1));
}

#[test]
fn a_compiled_file_has_the_findings_of_its_source() {
    let (folder, name) = project(Example("exit;"));
    folder.write(name, source("TRAIN{ length: current_year > 2000 ? 9 : 8; power: seats * 100; speed: direction;"));
    assert_eq!(folder.run(&format!("build {name} -o example.grf")).0, 0);
    let [mut of_source, mut of_file] = [name, "example.grf"].map(|file| found(&folder, &format!("{RULES} {file}")));
    [&mut of_source, &mut of_file].into_iter().for_each(|said| said.sort());
    let rules =
        ["length-out-of-range", "result-overflow", "unavailable-variable", "unstable-result", "unstable-result"];
    assert_eq!(of_source, rules.map(|rule| format!("warning {rule}")));
    assert_eq!(of_file, of_source);
}

#[test]
fn only_a_chain_with_graphics_needs_them_on_every_way() {
    let check = |default: &str| {
        let (folder, _) = project(Example("exit;"));
        let actions = [
            "08 08 \"EX01\" \"A\" 00 00",
            "01 00 01 00",
            "02 00 00 01 01 00 00 00 00",
            &format!("02 00 01 81 F2 00 FF 01 05 80 01 01 {default}"),
            "03 00 01 00 00 01 00",
        ];
        let lines = actions.map(|action| format!("-1 * 0 {action}\n")).concat();
        folder.write("a.nfo", format!("// Generated\n// (Info version 32)\n0 * 4 \\d0\n{lines}"));
        found(&folder, &format!("{RULES} a.nfo"))
    };
    assert_eq!(check("00 00"), ["warning wrong-result"]);
    assert_eq!(check("FF 7F"), [""; 0]);
}

#[test]
fn procedures_that_double_the_work_at_each_level_are_checked_at_once() {
    let (folder, name) = project(Example("exit;"));
    let level =
        |n: u32| format!("switch(MINE, p{n}, x, p{0}(x + 1) + p{0}(x * 2 + (counter > {n}))) {{ return; }}\n", n - 1);
    let levels: String = (1..40).map(level).collect();
    folder.write(
        name,
        source(&format!(
            "switch(MINE, p0, x, x) {{ return; }}\n{levels}MINE{{ colour: p39(1) & 15; build_prod_change: 3;"
        )),
    );
    assert!(found(&folder, &format!("{RULES} {name}")).contains(&"warning invalid-result".to_owned()));
}
