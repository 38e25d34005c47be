//! What the game rejects or drops while it loads, what it loads but cannot use, and what an older release lacks.

use super::project;
use grfc::lint::Example;

/// Each source, and under it what a check says. `HEAD` stands for the first sprites of an NFO, and ` | ` parts others.
fn transcript(options: &str, sources: &[&str]) -> String {
    let check = |source: &&str| {
        let (folder, _) = project(Example("exit;"));
        let (name, text) = match source.strip_prefix("HEAD") {
            Some(sprites) => ("a.nfo", r#"0 * 4 \d0 | 08 08 "EX01" "A" 00 00"#.to_owned() + sprites),
            None => ("a.nml", format!("{}\n{source}", super::HEADER)),
        };
        folder.write(name, if name == "a.nfo" { text.replace(" | ", "\n-1 * 0 ") } else { text });
        let (_, said) = folder.run(&format!("check --format short --allow unused-id,sprite-count {options} {name}"));
        let findings = said.lines().filter(|line| line.ends_with(']'));
        format!("{source}\n") + &findings.map(|line| format!("    {line}\n")).collect::<String>()
    };
    sources.iter().map(check).collect()
}

#[test]
fn what_disables_the_newgrf_is_an_error() {
    insta::assert_snapshot!(transcript(
        "",
        &[
            "HEAD | 00 06 01 01 0D 09 02",
            "HEAD | 00 04 01 01 00 0C 01",
            "HEAD | 00 0A 02 01 00 08 00 0A 01 03 00 00 00 FE 00 04",
            "HEAD | 00 0A 02 01 00 08 00 27 11 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00",
            "HEAD | 00 09 02 01 00 08 00 13 11 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00",
            "HEAD | 00 0C 01 01 49 08 40",
            "HEAD | 00 08 01 01 01 09 50 41 53 53",
            "HEAD | 00 04 02 01 00 08 41 42 43 44 1A 02 40 F4 03 00 00 40 00 01 00 F3 03 00 00",
            "HEAD | 00 04 02 01 00 08 41 42 43 44 1A 02 40 00 00 00 80 40 00 08 00 F3 03 00 00",
            "HEAD | 00 12 01 01 01 08 45 4C 52 4C",
            "HEAD | 0D 00 00 00 FE FF 08 80 3E",
            "HEAD | 07 83 01 02 03 01 | 00 00 01 01 00 7E 00",
        ]
    ));
}

#[test]
fn what_the_game_drops_is_a_warning() {
    insta::assert_snapshot!(transcript(
        "",
        &[
            "HEAD | 00 00 01 01 00 12 94",
            "HEAD | 00 00 01 01 00 0E 31 4C 00 00",
            "HEAD | 00 00 01 01 00 05 03",
            "HEAD | 00 00 01 01 00 33 01 00 00 00",
            "HEAD | 00 08 01 01 00 09 50 41 53 53 | 00 00 01 01 00 15 01",
            "HEAD | 00 08 01 01 00 09 50 41 53 53 | 02 00 01 81 0C 00 FF 01 FF 7F 00 00 FF 7F | 03 00 01 00 01 01 01 00 01 00",
            "HEAD | 02 00 01 81 0C 00 FF 01 FF 7F 00 00 FF 7F | 03 00 81 1B 00 01 00",
            "HEAD | 02 07 01 81 0C 00 FF 01 FF 7F 00 00 FF 7F | 03 07 01 00 00 01 00",
            "HEAD | 00 07 01 01 00 08 06 | 02 07 01 81 0C 00 FF 01 FF 7F 00 00 FF 7F | 03 07 01 00 01 02 01 00 01 00",
            "HEAD | 00 07 01 01 00 08 06 | 01 07 01 00 | 02 07 01 00 00 00 00 80 00 00 00 00 00 00 10 10 10 | 03 07 01 00 00 01 00",
            "HEAD | 00 07 02 01 00 08 06 12 34 12",
            "HEAD | 00 07 01 01 00 08 07",
            "HEAD | 00 07 01 02 00 08 07 08 | 00 07 01 01 01 0B 05",
            "HEAD | 00 07 02 01 00 08 08 09 01",
            "HEAD | 00 07 01 02 00 08 07 08 | 00 07 01 01 01 13 1F 10",
            "HEAD | 00 0A 02 01 00 08 00 0A 01 07 00 00 00 00 00 FE 05 00 00 80",
            "HEAD | 00 0A 02 01 00 08 00 0A 01 05 00 00 00 00 00 FF 00 80",
            "HEAD | 00 04 02 01 00 08 41 42 43 44 09 01 F4 03 00 00 80",
            "HEAD | 00 04 02 01 00 08 41 42 43 44 0E 01 01 03 00 00",
            "HEAD | 00 04 02 01 00 08 41 42 43 44 0F 05",
            "HEAD | 04 04 FF 01 03 C4 41 00",
            "HEAD | 04 00 7F 01 00 41 0D 42 00",
            "HEAD | 04 00 FF 01 00 D0 7B 9A 15 80 9A 10 01 41 9A 12 00",
            "HEAD | 04 00 FF 01 00 D0 7B 9A 15 80 9A 11 41 9A 11 42 9A 12 00",
            "HEAD | 00 0F 02 01 00 08 41 42 43 44 0C 10",
            "HEAD | 00 08 01 01 2E 0F 00 08",
            "HEAD | 00 08 01 01 02 13 01 66 00 00",
            "HEAD | 00 08 01 01 70 15 00",
            "HEAD | 00 12 02 01 01 08 41 42 43 44 0F 01 45 4C 52 4C",
            "HEAD | 0D 00 00 30 FE FF FF 00 00",
            "HEAD | 0D 00 00 FF 00 01 00 00 00 | 06 05 01 06 00 01 08 FF | 00 00 02 01 00 17 00 0D 00",
            "HEAD | 05 0D 01 | 00",
            "HEAD | 05 14 01 | 00",
            "HEAD | 0A 01 01 88 13 | 00",
            "HEAD | 00 00 01 01 00 2F 00 00",
        ]
    ));
}

#[test]
fn a_fault_of_one_climate_or_setting_names_it() {
    insta::assert_snapshot!(transcript(
        "",
        &[
            r#"if (climate != CLIMATE_TOYLAND) { item(FEAT_RAILTYPES, a, 9) { property { label: "ABCD"; } } } item(FEAT_RAILTYPES, a) { property { sort_order: 1; } }"#,
            "if (param[0] == 7) { param[1] = reserve_sprites(12000); }",
            r#"if (climate == CLIMATE_ARCTIC) { error(FATAL, USED_WITH, "snow"); param[1] = reserve_sprites(12000); }"#,
            // One fault does not hide the next.
            "item(FEAT_BADGES, a) { property { flags: 0; } } item(FEAT_AIRPORTS, b) { property { noise_level: 1; } }",
        ]
    ));
}

#[test]
fn an_item_that_is_of_no_use_is_found_and_a_hidden_one_is_not() {
    let bus = |properties: &str, graphics: &str| {
        format!("item(FEAT_ROADVEHS, a) {{ property {{ name: string(STR_NAME); {properties} }} {graphics} }}")
    };
    let sold = "climates_available: ALL_CLIMATES; speed: 50 km/h;";
    let priced = "cost_factor: 9; introduction_date: date(1950, 1, 1);";
    let part = "item(FEAT_ROADVEHS, b, 0) { graphics { articulated_part: extra_callback_info1 == 1 ? a : 0x7FFF; } }";
    insta::assert_snapshot!(transcript(
        "",
        &[
            &bus(&format!("{sold} cargo_capacity: 30;"), ""),
            &bus(&format!("{sold} cargo_capacity: 30;"), "graphics { loading_speed: 5; }"),
            &bus("climates_available: ALL_CLIMATES;", ""),
            &bus("climates_available: NO_CLIMATE; cargo_capacity: 30;", ""),
            &bus(priced, ""),
            &(bus(priced, "") + part),
            &bus(&format!("{sold} default_cargo_type: DEFAULT_CARGO_FIRST_REFITTABLE;"), ""),
            &bus(
                &format!(
                    "{sold} refittable_cargo_classes: bitmask(CC_BULK); non_refittable_cargo_classes: bitmask(CC_BULK);"
                ),
                ""
            ),
            // Another NewGRF can bring such a cargo.
            &bus(&format!("{sold} refittable_cargo_classes: bitmask(CC_HAZARDOUS);"), ""),
            &bus(&format!("{sold} model_life: 10; retire_early: 20;"), ""),
            r#"item(FEAT_CARGOS, a, 20) { property { cargo_label: "SAND"; } }"#,
            "item(FEAT_CARGOS, a, 20) { property { weight: 1 ton; } }",
            "item(FEAT_AIRPORTS, a) { property { override: 0; years_available: [1990, 1950]; } }",
            "item(FEAT_HOUSES, a) { property { population: 4; } }",
            "HEAD | 00 06 02 01 01 09 08 0A 04",
        ]
    ));
}

#[test]
fn an_older_release_is_held_to_what_it_comes_to() {
    let newer = "switch(FEAT_STATIONS, SELF, a, nearby_tile_station_id(0, 1)) { return; }";
    let user = r#"item(FEAT_STATIONS, b) { property { class: "ABCD"; } graphics { anim_speed: a; } }"#;
    insta::assert_snapshot!(transcript(
        "--openttd 12 --allow all --warn too-new",
        &[
            &format!("{newer} {user}"),
            &format!("{newer} if (openttd_version >= version_openttd(14, 0)) {{ {user} }}"),
            &format!("{newer} if (openttd_version >= version_openttd(12, 0)) {{ {user} }}"),
            &format!(
                r#"if (openttd_version < version_openttd(14, 0)) {{ error(FATAL, REQUIRES_OPENTTD, "14"); }} {newer} {user}"#
            ),
            "item(FEAT_TRAINS, a) { graphics { reverse_build_probability: 50; } }",
            "if (climate == CLIMATE_TROPIC) { item(FEAT_TRAINS, a) { property { extra_flags: 0; variant_group: 1; } } }",
            "param[0] = map_seed;",
            "HEAD | 00 0F 01 01 FF FF 00 08 41 42 43 44",
            "HEAD | 00 08 01 01 00 18 61 00",
            "HEAD | 04 00 FF 01 00 D0 9A 21 00",
            "HEAD | 05 19 01 | 00",
            "HEAD | 02 00 01 81 40 00 FF 01 FE 7F 00 00 FF 7F | 03 00 01 00 00 01 00",
        ]
    ));
}

#[test]
fn only_a_value_within_stated_limits_can_give_an_error() {
    let status = |setting: &str, line: &str| {
        let source = format!(
            "grf {{ grfid: \"TEST\"; name: string(STR_NAME); desc: string(STR_NAME); version: 1; min_compatible_version: 1; {setting} }}
            item(FEAT_TRAINS, engine) {{ property {{ weight: param[0] > 2000 ? 3000 : 10; }} }}"
        );
        let folder = crate::folder::Folder::new();
        folder.write("a.nml", source).write("lang/english.lng", "##grflangid 0x01\nSTR_NAME :A\n").run(line).0
    };
    for line in ["check a.nml", "build a.nml"] {
        assert_eq!(status("", line), 0);
        assert_eq!(status("param { mass { type: int; name: string(STR_NAME); } }", line), 0);
    }
    assert_eq!(status("param { mass { type: int; name: string(STR_NAME); max_value: 5000; } }", "check a.nml"), 1);
}
