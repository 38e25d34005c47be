//! The names that JGR's patchpack adds to NML. Its game cannot be run here, so a dump shows what it would read.

use super::game::Game;
use super::{HEADER, built, project, refused};
use grfc::spec::{Arguments, Encoding, Feature, Layout, Scope};
use insta::assert_snapshot;

const SPRITES: &str = "spriteset(one, \"sheet.png\") { [0, 0, 8, 8, 0, 0] }\n";

fn run(line: &str, source: &str) -> String {
    let (status, said) = project(&format!("{HEADER}\n{source}")).run(&format!("{line} test.nml"));
    assert_eq!(status, 0, "{said}");
    said
}

/// Without the lines that every NewGRF has.
fn dumped(source: &str) -> String {
    let text = run("dump", source);
    let lines = text.split_once("  blitter: 8bpp\n").unwrap().1.lines();
    let is_usual = |line: &&str| line.starts_with("  plural_form") || line.starts_with("unused or without effect");
    lines.filter(|line| !is_usual(line)).collect::<Vec<_>>().join("\n")
}

fn short(options: &str, source: &str) -> String {
    run(&format!("check --format short --allow unused-string {options}"), source)
}

/// Whether plain OpenTTD comes to an action that starts so.
fn comes_to(source: &str, parameters: &[i32], start: &[u8]) -> bool {
    Game::load(&built(source), parameters).actions.iter().any(|action| action.starts_with(start))
}

#[test]
fn signals_have_styles_in_the_order_of_the_source() {
    let source = format!(
        "{SPRITES}switch(FEAT_SIGNALS, SELF, by_style, signal_style + signal_context_is_tunnel) {{ 1: one; CB_FAILED; }}
        item(FEAT_SIGNALS, signals, 0) {{
            property {{
                extra_aspects: param[0];
                define_style: 1; style_name: string(STR_NAME); style_electric_enabled: bitmask(SIGNAL_TYPE_PBS);
                define_style: 2; style_name: string(STR_OTHER); style_opposite_side: 1;
            }}
            graphics {{ by_style; }}
        }}"
    );
    assert_snapshot!(dumped(&source));
    assert_eq!(short("", &source), "");
}

#[test]
fn towns_landscape_ships_and_sprites() {
    assert_snapshot!(dumped(&format!(
        "{SPRITES}item(FEAT_GLOBALVARS) {{ property {{
            extra_station_name: [string(STR_NAME), bitmask(EXTRA_STATION_NAME_FLAG_DOCK)];
        }} }}
        switch(FEAT_TOWN, SELF, zones, STORE_TEMP(num_houses_uncapped * 9, 256)) {{ return 0; }}
        item(FEAT_TOWN, towns, GENERIC_CALLBACK) {{ graphics {{ town_zone: zones; }} }}
        switch(FEAT_NEWLANDSCAPE, SELF, by_snow, snow_present) {{ 0: one; CB_FAILED; }}
        item(FEAT_NEWLANDSCAPE, rocks, NEW_LANDSCAPE_ID_ROCKS) {{ graphics {{ by_snow; }} }}
        item(FEAT_SHIPS, barge) {{ graphics {{ articulated_part: barge; refit_part_name: string(STR_NAME); one; }} }}
        replacenew(NO_ENTRY_SIGNAL, \"sheet.png\", 8) {{ [0, 0, 8, 8, 0, 0] }}"
    )));
}

#[test]
fn every_property_and_variable_comes_back_by_its_name() {
    let (mut source, mut expected) = (String::new(), Vec::new());
    for feature in Feature::ALL {
        let name = feature.info().name;
        for row in feature.patchpack_properties().iter().filter(|row| row.encoding != Encoding::NfoOnly) {
            let value = match (row.encoding, row.layout) {
                (Encoding::FlaggedString, _) => "[string(STR_NAME), 1]".to_owned(),
                (Encoding::String(_), _) => "string(STR_NAME)".to_owned(),
                (_, Layout::Bytes(count)) => format!("{:?}", vec![1; count.into()]),
                _ => "1".to_owned(),
            };
            source += &format!("item({name}) {{ property {{ {}: {value}; }} }}\n", row.name);
            expected.push(format!("  {}: ", row.name));
        }
        for row in feature.info().own_scope.into_iter().flat_map(Scope::patchpack_variables) {
            let arguments = match row.arguments {
                Arguments::Number => "(5)",
                Arguments::SignedOffset => "(1, 0)",
                _ => "",
            };
            let (switch, key) = (format!("{name}_{}", row.name), feature.all_callbacks().next().unwrap().name);
            source += &format!("switch({name}, SELF, {switch}, {}{arguments}) {{ 1: 1; 2; }}\n", row.name);
            source += &format!("item({name}) {{ graphics {{ {key}: {switch}; }} }}\n");
            // These two are other rows with a calculation around them.
            if row.arguments != Arguments::OwnHouse && row.name != "nearby_tile_is_plain_road" {
                expected.push(format!("{switch}: switch {}", row.name));
            }
        }
    }
    let text = dumped(&source);
    expected.retain(|line| !text.contains(line));
    assert_eq!(expected, [""; 0], "{text}");
}

#[test]
fn a_mapping_holds_the_shift_the_mask_and_the_parameter() {
    assert_snapshot!(dumped(
        "switch(FEAT_HOUSES, PARENT, of_town, (y_coordinate >> 4) & 3) { 1: 1; 2; }
        switch(FEAT_HOUSES, SELF, masked, same_house_count_map_uncapped & param[0]) { 1: 1; of_town; }
        switch(FEAT_HOUSES, SELF, counted, other_house_count_map_uncapped(7) + old_house_count_map_uncapped(age)) {
            1: 1; masked;
        }
        item(FEAT_HOUSES, house) { graphics { protection: counted; } }"
    ));
}

#[test]
fn plain_openttd_comes_to_nothing_mapped() {
    let rocks =
        format!("{SPRITES}item(FEAT_NEWLANDSCAPE) {{ property {{ enable_recolour: 1; }} graphics {{ one; }} }}");
    for action in 0..=3 {
        assert!(!comes_to(&rocks, &[], &[action, 0xE1]), "{action}");
    }
    let many = format!("replacenew(PROGRAMMABLE_PRE_SIGNAL, \"sheet.png\") {{ {} }}", "[0, 0, 8, 8, 0, 0] ".repeat(32));
    let rail = "item(FEAT_RAILTYPES, rail) { property { extra_aspects: param[1] ? 1 : 2; label: \"RAIL\"; } }";
    let source = format!("if (param[0]) {{ {many} {rail} {many} param[2] = 5; }}");
    for given in [0, 1] {
        let game = Game::load(&built(&source), &[given, 1, 0]);
        let count = |start: &[u8]| game.actions.iter().filter(|action| action.starts_with(start)).count();
        assert_eq!([count(&[0x05]), count(&[0x00, 0x10]), count(&[0x0D, 2])], [0, given as usize, given as usize]);
    }
}

#[test]
fn a_switch_on_another_vehicle_fails_in_plain_openttd() {
    let source = "switch(FEAT_TRAINS, FORWARD_SELF(2), ahead, build_year + param[0]) { 1: return cargo_count; 7; }
        switch(FEAT_TRAINS, BACKWARD_ENGINE(0), front, build_year) { 1: 8; ahead; }
        item(FEAT_TRAINS, wagon) { graphics { running_cost_factor: front; } }";
    assert_snapshot!(dumped(source));
    let game = Game::load(&built(source), &[0]);
    assert!(!game.actions.iter().any(|action| matches!(action[..], [0x02, _, _, 0x87, ..])));
}

#[test]
fn tests_go_on_where_the_bits_run_out_and_leave_the_platform_alone() {
    let tests =
        (1..=27).map(|least| format!("if (extended_feature_test(\"road_stops\", {least})) {{ param[0] = {least}; }}"));
    let text = dumped(&format!("param[1] = ttd_platform;\n{}", tests.collect::<String>()));
    for line in [
        "set param[1]: ttd_platform & 15",
        "(\"road_stops\", 25): bit 31 of 0x9D",
        "(\"road_stops\", 27): value 129",
        "set param[0]: 25 if extended_feature_test(\"road_stops\", 25)",
    ] {
        assert!(text.contains(line), "{line}\n{text}");
    }
    let source = (1..=27).map(|least| format!("param[0] = param[0] + extended_feature_test(\"a\", {least});"));
    assert!(!comes_to(&format!("{} if (param[0]) {{ param[3] = 1; }}", source.collect::<String>()), &[0], &[0x0D, 3]));
}

#[test]
fn a_source_with_its_own_use_for_the_names_keeps_its_bytes() {
    let source = |[constant, parameter, function, label, cargo, block]: [&str; 6]| {
        format!(
            "const {constant} = 9; const {cargo} = 3; {parameter} = 4;
            spriteset(set, \"sheet.png\") {{ [0, 0, 8, 8, 0, 0] {label}: [8, 0, 8, 8, 0, 0] }}
            spritelayout {block} {{ ground {{ sprite: set({label}); }} }}
            switch(FEAT_OBJECTS, SELF, {function}, x, x + {constant}) {{ return; }}
            switch(FEAT_OBJECTS, SELF, top, {function}({parameter} + ttd_platform)) {{ 1: {block}; }}
            item(FEAT_OBJECTS, thing, 300) {{ graphics {{ top; }} }}
            item(FEAT_SHIPS, ship) {{ graphics {{ {cargo}: set; set; }} }}"
        )
    };
    let taken = [
        "DIAGDIR_NW",
        "foundation_tile_slope",
        "extended_feature_test",
        "SIGNAL_TYPE_PBS",
        "articulated_part",
        "foundation_change_tile_slope",
    ];
    assert!(built(&source(taken)) == built(&source(["a", "b", "c", "d", "e", "f"])));
    assert!(built("param[0] = SIGNAL_TYPE_PBS;") == built("param[0] = 4;"));
}

#[test]
fn mistakes_are_named() {
    assert_snapshot!(refused(&format!(
        "{HEADER}
        param[0] = extended_feature_test(7) + extended_feature_test(\"a\", -1) + extended_feature_test(\"more_action2_ids\");
        param[1] = SIGNAL_TYPE_PSB + signal_style + extended_feature_test;
        switch(FEAT_HOUSES, FORWARD_SELF(1), a, 0) {{ 1; }}
        switch(FEAT_TRAINS, FORWARD_SELF(param[0]), b, 0) {{ 1; }}
        switch(FEAT_TRAINS, FORWARDS_SELF(1), c, 0) {{ 1; }}
        item(FEAT_SIGNALS, signals, 1) {{ }}
        item(FEAT_TOWN, towns, 0) {{ }}
        item(FEAT_GLOBALVARS) {{ property {{ extra_station_name: string(STR_NAME); lighthouse_amount: 1; }} }}
        item(FEAT_OBJECTS) {{ property {{ edge_foundation_mode: [1, 2]; flood_resistant: 300; }} }}"
    )));
}

#[test]
fn the_rules_know_its_rows_and_warn_only_for_a_plain_release() {
    let source = "item(FEAT_SIGNALS) { property {
            extra_aspects: 9;
            define_style: 1; style_electric_enabled: SIGNAL_TYPE_PBS; style_opposite_side: 1; style_opposite_side: 0;
        } }
        switch(FEAT_RAILTYPES, SELF, side, signal_side) { 1: CB_FAILED; 0; }
        item(FEAT_RAILTYPES, rail) { property { label: \"RAIL\"; } graphics { signals: side; } }";
    assert_eq!(short("--openttd jgrpp", source), short("", source));
    assert_snapshot!([short("", source), short("--openttd 15 --allow all --warn patchpack-only", source)].join("\n"));
}

#[test]
fn a_road_stops_availability_is_answered_where_the_game_asks_it() {
    let stop = "item(FEAT_ROADSTOPS, stop) { property { class: \"STOP\"; } graphics { availability: 0; } }";
    let folder = project(&format!("{HEADER}\n{stop}"));
    folder.write("other.nml", format!("{HEADER}\n{}", stop.replace("\"STOP\";", "\"STOP\"; height: 3;")));
    for source in ["test.nml", "other.nml"] {
        assert_eq!(folder.run(&format!("build {source}")).0, 0);
        let (_, said) = folder.run(&format!("run {source} --item stop --callback availability"));
        assert!(said.contains("availability = 0"), "{said}");
    }
    assert_eq!(folder.run("diff --run test.grf other.grf").0, 0);
    let (status, said) = folder.run("run other.nml --item stop --callback height");
    assert!(status == 1 && said.contains("`height` is only in JGR's patchpack"), "{said}");
}

#[test]
fn a_block_can_have_more_names_than_an_action_or_the_parameters_hold() {
    for flags in ["1", "param[0] + 1"] {
        let names = format!("extra_station_name: [string(STR_NAME), {flags}];").repeat(300);
        let text = dumped(&format!("item(FEAT_GLOBALVARS) {{ property {{ {names} }} }}"));
        assert_eq!(text.matches("  extra_station_name: ").count(), 300, "{flags}");
    }
}

#[test]
fn decompiling_to_nml_keeps_what_only_the_patchpack_reads() {
    let many_tests: String =
        (1..40).map(|least| format!("if (extended_feature_test(\"a\", {least})) {{ param[0] = {least}; }}")).collect();
    for (source, kept) in [
        ("item(FEAT_SHIPS, a, 3) { graphics { articulated_part: 3; } }", "articulated_part"),
        ("item(FEAT_SHIPS, a, 3) { graphics { refit_part_name: string(STR_NAME); } }", "0xEC008002"),
        ("item(FEAT_OBJECTS, a, 3) { graphics { colour: foundation_tile_slope + 1; } }", "foundation_tile_slope"),
        ("item(FEAT_OBJECTS, a, 3) { property { use_land_ground: 1; } }", "use_land_ground: 1"),
        (&many_tests, "extended_feature_test(\"a\", 39)"),
    ] {
        let folder = project(&format!("{HEADER}\n{source}"));
        for line in ["build test.nml -o a.grf", "decompile --nml a.grf -o again"] {
            let (status, said) = folder.run(line);
            assert_eq!(status, 0, "{said}");
        }
        let dump = folder.run("dump again").1;
        assert!(dump.contains(kept), "{kept}\n{dump}");
    }
}
