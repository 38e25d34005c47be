//! What the game reads, where nmlc's bytes would make it read something else than the source says.

use super::differences::assert_has;
use super::game::Game;
use super::{built, refused, train_with};
use grfc::grf::read::{Content, Grf};

/// The answer of an item of this feature whose default is `value`.
fn answer(feature: &str, value: &str, variables: &[(u8, i32)]) -> Option<u16> {
    let definition = match feature {
        "FEAT_TRAINS" => "",
        "FEAT_INDUSTRIES" => "substitute: 0;",
        _ => r#"class: "TEST";"#,
    };
    let item = format!("item({feature}, thing) {{ property {{ {definition} }} graphics {{ default: {value}; }} }}");
    let mut game = Game::load(&built(&item), &[]);
    game.variables.extend(variables.iter().copied());
    game.ask()
}

fn result_of(statements: &str, parameters: &[i32]) -> i32 {
    Game::load(&built(statements), parameters).parameter(0)
}

#[test]
fn no_sprite_set_has_a_number_that_is_a_callback_s_result() {
    let sets =
        (0..0x8001).map(|n| format!("spriteset(s{n}) {{ [] }} item(FEAT_SHIPS, t{n}) {{ graphics {{ s{n}; }} }}\n"));
    let file = built(&sets.collect::<String>());
    let grf = Grf::read(&file).unwrap();
    let numbers = grf.records.iter().filter_map(|record| match record.content {
        Content::Pseudo(&[0x02, 0x02, _, 1, 1, low, high, ..]) => Some(u16::from_le_bytes([low, high])),
        _ => None,
    });
    assert!(numbers.eq((0..0x7FFE).chain(0..3)));
}

#[test]
fn refit_is_switched_on() {
    let game = Game::load(&built("item(FEAT_TRAINS, engine, 5) { graphics { refit: 1; } }"), &[]);
    assert_has(&game, &[0xFF, 5, 0, 0x31, 0b10]);
}

#[test]
fn a_wagon_and_its_override_both_keep_their_callbacks() {
    let wagon = "item(FEAT_TRAINS, wagon, 5) { graphics { sound_effect: 1; } }";
    let engine = "item(FEAT_TRAINS, engine, 6) { graphics { speed: 1; } livery_override(5) { colour_mapping: 1; } }";
    for source in [[wagon, engine], [engine, wagon]] {
        let game = Game::load(&built(&source.concat()), &[]);
        assert_eq!(game.actions.iter().rfind(|action| action[0] == 0).unwrap()[4..], [0xFF, 5, 0, 0x1E, 0xC0]);
    }
}

#[test]
fn a_road_stop_s_purchase_graphics_answer_availability() {
    let game = Game::load(&built("item(FEAT_ROADSTOPS) { graphics { availability: 7; purchase: CB_FAILED; } }"), &[]);
    let purchase = game.actions.last().unwrap()[6];
    let switch = game.actions.iter().rfind(|action| action[..3] == [0x02, 0x14, purchase]).unwrap();
    assert_eq!(switch[10..21], [1, 7, 0x80, 0x13, 0, 0, 0, 0x13, 0, 0, 0]);
}

#[test]
fn a_house_knows_an_id_from_256_on_and_still_its_tile() {
    let source = "item(FEAT_HOUSES, flats, 3000, HOUSE_SIZE_2X2) { property { substitute: 20; }
        graphics { default: house_type_id * 8 + house_tile; } }";
    assert_eq!(Game::load(&built(source), &[]).ask(), Some(3000 * 8 + 3));
}

#[test]
fn a_house_from_256_on_counts_its_own_class() {
    let source =
        "item(FEAT_HOUSES, flats, 300) { property { substitute: 0; } graphics { default: same_class_count_map; } }";
    let mut game = Game::load(&built(source), &[]);
    game.variables.insert(0x61, 7 << 24);
    assert_eq!((game.ask(), game.read.last().map(|read| read.parameter)), (Some(7), Some(300)));
}

#[test]
fn wide_variables_are_read_whole() {
    assert_eq!(answer("FEAT_OBJECTS", "town_euclidean_dist / 100", &[(0x46, 90_000)]), Some(900));
    assert_eq!(answer("FEAT_INDUSTRIES", "town_euclidean_dist(0, 0) / 100", &[(0x66, 90_000)]), Some(900));
    assert_eq!(answer("FEAT_OBJECTS", "object_count(1)", &[(0x64, 300 << 16)]), Some(300));
}

#[test]
fn a_road_stop_knows_whose_its_neighbour_is() {
    let value = "nearby_tile_original_gfx(1, 0) + 10 * nearby_tile_same_grf(1, 0) + 100 * nearby_tile_other_grf(1, 0)";
    assert_eq!([0, 1, 2].map(|owner| answer("FEAT_ROADSTOPS", value, &[(0x68, owner << 8)])), [1, 10, 100].map(Some));
}

#[test]
fn a_shift_comes_after_the_sum_or_division_before_it() {
    for (value, wanted) in [
        ("(current_month + 4) >> 3", 1),
        ("hasbit(current_month - 2, 2)", 0),
        ("current_month % 3 >> 1", 1),
        ("(current_month / (-1) >> 1) + 10", 7),
    ] {
        assert_eq!(answer("FEAT_TRAINS", value, &[(0x02, 5)]), Some(wanted), "{value}");
    }
}

#[test]
fn a_string_that_is_chosen_by_a_computation_is_a_text_result() {
    for value in ["current_month ? string(STR_NAME) : string(STR_OTHER)", "[STORE_TEMP(1, 256), string(STR_NAME)]"] {
        assert_eq!(answer("FEAT_TRAINS", value, &[(0x02, 1)]), Some(0), "{value}");
    }
    let switches = "switch(FEAT_TRAINS, SELF, text, current_month ? string(STR_NAME) : string(STR_OTHER)) { return; }";
    assert_eq!(Game::load(&built(&train_with(switches, "text")), &[]).ask(), Some(1));
    assert_eq!(Game::load(&built(&train_with(switches, "text() - 0x4000")), &[]).ask(), Some(0x1000));
}

#[test]
fn a_range_may_cross_zero_or_the_sign() {
    let switch =
        "switch(FEAT_TRAINS, SELF, pick, extra_callback_info1) { -5..5: return 1; 9..0xF0000000: return 2; return 3; }";
    let mut game = Game::load(&built(&train_with(switch, "pick")), &[]);
    for (value, wanted) in [(-6, 3), (-5, 1), (0, 1), (5, 1), (6, 3), (9, 2), (i32::MIN, 2)] {
        game.variables.insert(0x10, value);
        assert_eq!(game.ask(), Some(wanted), "{value}");
    }
}

#[test]
fn a_town_stores_for_this_newgrf_after_loading_from_another() {
    let source = r#"switch(FEAT_HOUSES, PARENT, copy, STORE_PERM(LOAD_PERM(1, "ABCD") + 77, 0)) { return; }
        item(FEAT_HOUSES) { property { substitute: 0; } graphics { default: copy; } }"#;
    let mut game = Game::load(&built(source), &[]);
    // That is this NewGRF's own storage. The other's is empty.
    game.variables.insert(0x7C, 5);
    assert_eq!((game.ask(), game.registers[0x100]), (Some(77), -1));
}

#[test]
fn the_text_stack_survives_what_borrows_its_registers() {
    for (scope, value) in [("SELF", "industry_town_count(1)"), ("PARENT", "STORE_PERM(LOAD_PERM(1), 0)")] {
        let source = format!(
            "switch(FEAT_INDUSTRIES, {scope}, fill, [STORE_TEMP(5, 256), STORE_TEMP(6, 257), current_month - {value}]) {{ return; }}
            item(FEAT_INDUSTRIES) {{ property {{ substitute: 0; }} graphics {{ default: fill; }} }}"
        );
        let mut game = Game::load(&built(&source), &[]);
        game.variables.extend([(0x02, 10), (0x68, 3 << 16), (0x7C, 3)]);
        assert_eq!((game.ask(), game.registers[256], game.registers[257]), (Some(7), 5, 6), "{value}");
    }
}

#[test]
fn every_comparison_has_a_sign_and_none_overflows() {
    let numbers = [i32::MIN, -2_000_000_001, -5, -1, 0, 4, 5, 2_000_000_001, i32::MAX];
    let written = |number: i32| format!("0x{number:X}");
    for left in numbers {
        let mut source = format!("x = {};", written(left));
        let mut wanted = Vec::new();
        for right in numbers {
            let answers = [("<", left < right), ("<=", left <= right), (">", left > right), (">=", left >= right)];
            for (operator, holds) in answers {
                let (condition, number) = (format!("x {operator} {}", written(right)), wanted.len());
                source += &format!("if ({condition}) {{ param[{number}] = 1; }}");
                source +=
                    &format!("if (climate) {{ }} else if ({condition}) {{ param[{number}] = param[{number}] + 2; }}");
                wanted.push(3 * i32::from(holds));
            }
        }
        let game = Game::load(&built(&source), &[]);
        assert_eq!((0..36).map(|number| game.parameter(number)).collect::<Vec<_>>(), wanted, "{left}");
    }
}

#[test]
fn a_sign_is_found_through_later_assignments_loops_and_shifts() {
    for source in [
        "x = 100; while (x > -3) { x = x - 1; }",
        "x = 1; y = 0; while (y < 31) { x = x * 2; y = y + 1; }",
        "y = climate - 1; x = y;",
        "x = ~climate;",
        "param[climate + 2] = -1; x = param[2];",
        "x = (climate + 1) << 31;",
    ] {
        assert_eq!(result_of(&format!("{source} if (x >= 5) {{ param[0] = 1; }}"), &[]), 0, "{source}");
    }
}

#[test]
fn a_parameter_that_is_not_set_is_0_to_a_condition() {
    assert_eq!(result_of("if (param[3] == 1) { param[0] = 1; }", &[]), 0);
    assert_eq!(result_of("if (param[3] == 1) { param[0] = 1; }", &[0, 0, 0, 1]), 1);
    assert_eq!(result_of("if (climate) { x = 1; } if (hasbit(x, 0)) { param[0] = 1; } else { param[0] = 2; }", &[]), 2);
}

#[test]
fn a_parameter_that_is_not_set_does_not_end_the_patching() {
    let source = "item(FEAT_TRAINS) { property { cost_factor: param[3]; refit_cost: param[0]; } }";
    assert_has(&Game::load(&built(source), &[9]), &[0x17, 0, 0x1C, 9]);
}

#[test]
fn a_block_runs_to_its_end_after_changing_its_own_condition() {
    // The second start passes one of nmlc's limits, and so has the source lowered in the other way.
    let names: String = (0..70).map(|n| format!("name{n} = {n};")).collect();
    for start in ["", &names] {
        for (statements, wanted) in [
            ("if (x == 0) { x = 1; $ }", 1),
            ("if (x == 1) { x = 0; $ }", 0),
            ("if (!hasbit(x, 2)) { x = x | 4; $ }", 1),
            ("if (x == 0) { x = 1; $ } else { $ $ }", 1),
            ("if (x == 1) { $ } else if (x == 0) { x = 1; $ $ } else { $ $ $ }", 2),
            ("if (x == 0) { if (climate == 0) { x = 1; } $ }", 1),
            ("if (x == 0) { x = 1; if (x == 1) { x = (x + 1) * (x + 2); $ } $ }", 2),
            ("while (x <= 199) { x = x + 1; $ }", 200),
            ("if (x == 0) { while (x < 5) { x = x + 1; param[0] = x; } }", 5),
            ("param[1] = 0; if (param[1] == 0) { param[x + 1] = 1; $ }", 1),
            ("param[1] = 0; if (param[1] == 0) { nfo { -1 * 0 0D 01 00 FF 00 01 00 00 00\n } $ }", 1),
        ] {
            let counted = statements
                .replace('$', "item(FEAT_TRAINS) { graphics { extra_callback_info1 + 7; } } param[0] = param[0] + 1;");
            let mut game = Game::load(&built(&format!("{start} x = 0; param[0] = 0; {counted}")), &[]);
            assert_eq!(game.parameter(0), wanted, "{statements}");
            if wanted > 0 && statements.contains('$') {
                assert_eq!(game.ask(), Some(7), "{statements}");
            }
        }
    }
}

#[test]
fn a_station_s_switches_leave_the_values_of_its_layouts_alone() {
    // Each with the value of variable 10 that the game asks with, and where the layouts name the register, from their end.
    for (sprite, graphics, variable_10, from_end) in [
        ("DEFAULT", "choose;", 0, 0),
        ("DEFAULT", "by_argument(3);", 0, 0),
        ("CUSTOM", "custom_spritesets: [choose]; sprites;", 1, 1),
    ] {
        let set = if sprite == "CUSTOM" { "0, " } else { "" };
        let source = format!(
            r#"spriteset(sprites) {{ [] }}
            spritelayout tile {{ ground {{ sprite: {sprite}({set}extra_callback_info2 + 40); }} }}
            switch(FEAT_STATIONS, SELF, choose, abs(extra_callback_info2 - 9)) {{ 9: sprites; return 1; }}
            switch(FEAT_STATIONS, SELF, by_argument, n, n) {{ 3: sprites; return 1; }}
            item(FEAT_STATIONS) {{ property {{ class: "TEST"; }} graphics {{ sprite_layouts: [tile, tile]; {graphics} }} }}"#
        );
        let mut game = Game::load(&built(&source), &[]);
        game.variables.insert(0x10, variable_10);
        game.ask();
        let layouts = game.actions.iter().rfind(|action| action[0] == 0).unwrap();
        assert_eq!(game.registers[usize::from(layouts[layouts.len() - 1 - from_end])], 40, "{graphics}");
    }
}

#[test]
fn a_patch_reaches_its_switch_after_a_long_skip() {
    let sum = ["param[0] * 2"; 9].join(" + ");
    let source = format!("if (param[0]) {{ {} }}", train_with("", &format!("current_month + ({sum})")));
    assert_eq!(Game::load(&built(&source), &[5]).ask(), Some(90));
}

#[test]
fn a_callback_can_fail_after_the_first_item_that_fails_was_skipped() {
    let source =
        "if (climate) { item(FEAT_SHIPS) { graphics { speed: 1; } } } item(FEAT_SHIPS) { graphics { speed: 2; } }";
    let game = Game::load(&built(source), &[]);
    assert_eq!(game.actions.iter().filter(|action| action[0] == 0x01).count(), 1);
}

#[test]
fn a_year_that_is_a_parameter_starts_on_the_same_day_as_a_constant_one() {
    for year in [0, 1, 1900, 1950, 2000, 2001] {
        assert_eq!(
            result_of(&format!("param[0] = date(param[1], 1, 1) - date({year}, 1, 1);"), &[7, year]),
            0,
            "{year}"
        );
    }
}

#[test]
fn a_parameter_names_a_station_below_256() {
    let source = r#"item(FEAT_STATIONS, halt, 0) { property { name: param[0]; class: "HALT"; general_flags: 4; } }"#;
    let game = Game::load(&built(source), &[0x4802]);
    assert_has(&game, b"\x08HALT\x13\x04");
    assert_eq!(game.actions.last().unwrap(), &[0x00, 0x04, 1, 1, 0xFF, 0, 0, 0x1C, 0x02, 0x48]);
}

#[test]
fn a_computed_speed_can_be_high() {
    let last_property = |feature: &str, wanted: i32| {
        let source = format!("x = param[0] ? 400 : 200; item({feature}) {{ property {{ speed: x nfo; }} }}");
        Game::load(&built(&source), &[wanted]).actions.iter().rfind(|action| action[0] == 0).unwrap()[7..].to_vec()
    };
    assert_eq!([0, 1].map(|fast| last_property("FEAT_ROADVEHS", fast)), [[0x08, 200], [0x15, 100]]);
    assert_eq!([0, 1].map(|fast| last_property("FEAT_SHIPS", fast)), [&[0x0B, 200][..], &[0x23, 0x90, 1]]);
}

#[test]
fn an_object_s_cost_of_removal_is_set_last() {
    let source = "item(FEAT_OBJECTS) { property { remove_cost_multiplier: 9; build_cost_multiplier: 5; } }";
    assert_has(&Game::load(&built(source), &[]), &[0x0D, 5, 0x14, 9]);
}

#[test]
fn an_industry_s_layout_never_starts_as_a_copy() {
    let source = "tilelayout yard { -2, 0: clear; 0, 0: 1; } item(FEAT_INDUSTRIES) { property { layouts: [yard]; } }";
    assert_has(&Game::load(&built(source), &[]), &[8, 0, 0, 0, 0, 0, 1, 0xFE, 0, 0xFF, 0, 0x80]);
}

#[test]
fn a_tile_can_take_back_a_cargo() {
    let source = "item(FEAT_INDUSTRYTILES) { property { accepted_cargos: [[3, -8]]; } }";
    assert_has(&Game::load(&built(source), &[]), &[0x13, 1, 3, 0xF8]);
}

#[test]
fn what_the_game_would_read_as_something_else_is_refused() {
    let source = r#"cargotable { COAL }
traffic_side = 1;
param[0] = 65536 * 65536 + 10;
param[0] = 3 << 31;
param[0] = 1 << 31; param[1] = 0x10000 * 0xFFFF; param[2] = ~0 << 8;
param[0] = param[1] << 32;
param[0] = reserve_sprites(70000);
param[0] = param["\FFABC", 0];
basecost { 71: 1; }
item(FEAT_SHIPS) { property { speed: 70000 nfo; } }
item(FEAT_AIRPORTS) { property { years_available: [0, 70000]; } }
item(FEAT_INDUSTRIES) { property { cargo_types: [produce_cargo("COAL", 300)]; } }
item(FEAT_INDUSTRYTILES) { property { accepted_cargos: [[COAL, 300]]; } }
item(FEAT_OBJECTS) { graphics { colour: object_count(300); } }
spritelayout pit { building { sprite: 1; zoffset: -128; } } item(FEAT_OBJECTS) { graphics { pit; } }
tilelayout yard { 0, 0: 254; -1, 0: 1; 0, 128: clear; } item(FEAT_INDUSTRIES) { property { layouts: [yard]; } }"#;
    insta::assert_snapshot!(refused(source));
}
