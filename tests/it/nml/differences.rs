//! Each fault of nmlc that `docs/nmlc.md` lists as absent, with the right value.

use super::game::Game;
use super::{built, project, refused, train_with};

#[track_caller]
pub fn assert_has(game: &Game, wanted: &[u8]) {
    let has = game.actions.iter().any(|action| action.windows(wanted.len()).any(|part| part == wanted));
    assert!(has, "no {wanted:02X?} in {:02X?}", game.actions);
}

#[test]
fn a_negative_property_keeps_its_value() {
    let game = Game::load(&built("item(FEAT_TRAINS, engine, 5) { property { retire_early: -10; } }"), &[]);
    assert_has(&game, &[0xFF, 5, 0, 0x26, -10i8 as u8]);
}

#[test]
fn a_ternary_with_a_side_effect_keeps_32_bits() {
    let switch = "switch(FEAT_TRAINS, SELF, wide, (extra_callback_info1 ? STORE_TEMP(extra_callback_info2, 0) : 50000) / 1000) { return; }";
    for (condition, result, stored) in [(0, 50, 0), (1, 70, 70_000)] {
        let mut game = Game::load(&built(&train_with(switch, "wide")), &[]);
        game.variables.extend([(0x10, condition), (0x18, 70_000)]);
        assert_eq!((game.ask(), game.registers[0]), (Some(result), stored));
    }
}

#[test]
fn such_a_ternary_can_give_a_parameter() {
    let switch = "switch(FEAT_TRAINS, SELF, pick, extra_callback_info1 ? param[0] : STORE_TEMP(1, 0)) { return; }";
    let mut game = Game::load(&built(&train_with(switch, "pick")), &[9]);
    game.variables.insert(0x10, 1);
    assert_eq!(game.ask(), Some(9));
}

#[test]
fn a_store_in_a_call_s_arguments_happens_only_in_the_branch_taken() {
    let switches = "switch(FEAT_TRAINS, SELF, same, number, number) { return; }
        switch(FEAT_TRAINS, SELF, pick, extra_callback_info1 ? same(STORE_TEMP(4, 0)) : 2) { return; }";
    let mut game = Game::load(&built(&train_with(switches, "pick")), &[]);
    assert_eq!((game.ask(), game.registers[0]), (Some(2), 0));
}

#[test]
fn an_else_if_neither_runs_after_an_earlier_branch_nor_clears_its_parameter() {
    let source = "if (param[0] == 1) { param[2] = 1; } else if (param[1] == 0) { param[2] = 2; } else if (param[1] == 7) { param[2] = 3; }";
    let game = Game::load(&built(source), &[1, 7]);
    assert_eq!((game.parameter(1), game.parameter(2)), (7, 1));
}

#[test]
fn a_parameter_can_be_computed_from_itself() {
    let game = Game::load(
        &built("param[0] = min(param[0], 5); param[1] = param[1] ? 8 : 0; param[2] = abs(param[2] - 5);"),
        &[3, 1, 2],
    );
    assert_eq!([0, 1, 2].map(|number| game.parameter(number)), [3, 8, 3]);
}

#[test]
fn hasbit_takes_a_parameter_as_its_bit() {
    let game = Game::load(&built("if (hasbit(param[0], param[1])) { param[2] = 1; }"), &[4, 2]);
    assert_eq!(game.parameter(2), 1);
}

#[test]
fn a_shift_that_is_computed_twice_goes_the_same_way_twice() {
    let game = Game::load(&built("item(FEAT_TRAINS) { property { weight: param[0] >> 2; } }"), &[0x410]);
    assert_has(&game, &[0x16, 4, 0x24, 1]);
}

#[test]
fn a_constant_switch_takes_its_first_matching_range() {
    let switch = "switch(FEAT_TRAINS, SELF, fixed, 3) { 0..5: return 1; 3..9: return 2; return 0; }
        switch(FEAT_TRAINS, SELF, outer, extra_callback_info1) { 1: return 9; fixed; }";
    assert_eq!(Game::load(&built(&train_with(switch, "outer")), &[]).ask(), Some(1));
}

#[test]
fn a_switch_that_only_passes_arguments_on_still_gives_graphics() {
    let switches = "spriteset(views) { [] }
        switch(FEAT_TRAINS, SELF, inner, age, age) { 1: views; return 0; }
        switch(FEAT_TRAINS, SELF, outer, build_year) { inner(1); }";
    assert_eq!(Game::load(&built(&train_with(switches, "outer")), &[]).ask(), None);
}

#[test]
fn a_parameter_after_an_unreachable_range_goes_to_its_place() {
    let switch =
        "switch(FEAT_TRAINS, SELF, pick, extra_callback_info1) { 1..5: return 1; 2: return 2; return param[0]; }";
    assert_eq!(Game::load(&built(&train_with(switch, "pick")), &[77]).ask(), Some(77));
}

#[test]
fn conditional_graphics_can_be_a_parameter() {
    let source = "if (param[0]) { item(FEAT_TRAINS, engine) { graphics { default: param[0]; } } }";
    // The game takes no number from an Action 3, so only its bytes can show the patch.
    assert_eq!(Game::load(&built(source), &[77]).actions.last().unwrap(), &[0x03, 0, 1, 0xFF, 116, 0, 0, 77, 0x80]);
}

#[test]
fn procedures_that_fill_a_layout_keep_their_ids_and_spare_its_registers() {
    let source = "switch(FEAT_OBJECTS, SELF, first, (view + 3) * (view + animation_frame + 1)) { return; }
        switch(FEAT_OBJECTS, SELF, second, (view + 5) * (view + animation_frame + 1)) { return; }
        spritelayout tile { ground { sprite: 1; } building { sprite: 1; zoffset: first(); } building { sprite: 1; zoffset: second(); } }
        item(FEAT_OBJECTS, thing) { property { class: \"TEST\"; } graphics { default: tile; } }";
    let mut game = Game::load(&built(source), &[]);
    assert_eq!(game.ask(), None);
    let layout = game.actions.iter().find(|action| action[0] == 0x02 && action[3] == 0x42).unwrap();
    let registers = [layout[22], layout[35]].map(|register| game.registers[usize::from(register)]);
    assert_eq!(registers, [3, 5]);
}

#[test]
fn a_station_s_layout_can_take_its_sprite_from_a_parameter() {
    let source = "spritelayout one { ground { sprite: 1012; } } spritelayout other { ground { sprite: param[0]; } }
        item(FEAT_STATIONS, halt) { property { class: \"TEST\"; } graphics { sprite_layouts: [one, other]; } }";
    assert_has(
        &Game::load(&built(source), &[0x0123]),
        &[0x1A, 2, 0x40, 0xF4, 3, 0, 0, 0, 0, 0x40, 0x23, 1, 0, 0, 0, 0],
    );
}

#[test]
fn every_quiet_sound_gets_its_volume() {
    let source = r#"param[0] = import_sound("ABCD", 1, 50) + import_sound("ABCD", 2) + import_sound("ABCD", 3, 25);"#;
    let game = Game::load(&built(source), &[]);
    assert_has(&game, &[0x0C, 1, 1, 0xFF, 73, 0, 0x08, 64]);
    assert_has(&game, &[0x0C, 1, 1, 0xFF, 75, 0, 0x08, 32]);
}

#[test]
fn each_tile_of_a_house_gets_its_badges() {
    let source =
        r#"badgetable { "a", "b" } item(FEAT_HOUSES, flats, 0, HOUSE_SIZE_2X1) { property { badges: ["b"]; } }"#;
    assert_has(&Game::load(&built(source), &[]), &[0x24, 1, 0, 1, 0, 1, 0, 1, 0]);
}

#[test]
fn an_item_s_properties_may_come_in_several_blocks() {
    let source = r#"item(FEAT_OBJECTS, thing) {
        property { class: "TEST"; classname: string(STR_NAME); name: string(STR_NAME); climates_available: ALL_CLIMATES; size: [1, 1]; }
        property { height: 2; }
    }"#;
    let (status, said) = project(&format!("{}\n{source}", super::HEADER)).run("check test.nml");
    assert!(status == 0 && !said.contains("test.nml:4"), "{said}");
}

#[test]
fn the_numbers_of_sprite_sets_start_again_when_they_run_out() {
    let objects = (0..16_400).map(|n| {
        format!("spriteset(s{n}) {{ [] }} spritelayout l{n} {{ ground {{ sprite: s{n}; }} }} item(FEAT_OBJECTS) {{ graphics {{ l{n}; }} }}\n")
    });
    let file = built(&objects.collect::<String>());
    let grf = grfc::grf::read::Grf::read(&file).unwrap();
    let pseudo = grf.records.iter().filter_map(|record| match record.content {
        grfc::grf::read::Content::Pseudo(bytes) => Some(bytes),
        _ => None,
    });
    let headers: Vec<&[u8]> = pseudo.clone().filter(|bytes| bytes.starts_with(&[0x01, 0x0F])).collect();
    assert_eq!(headers, [&[1, 0x0F, 0, 0xFF, 0, 0, 0xFF, 0xFF, 0x3F, 0xFF, 1, 0][..], &[1, 0x0F, 17, 0xFF, 1, 0]]);
    assert_eq!(pseudo.clone().rfind(|bytes| bytes[0] == 0x02).unwrap()[4..8], [16, 0, 0, 0x80]);
}

#[test]
fn what_cannot_be_written_is_refused() {
    let source = r#"cargotable { COAL }
template four() { [] [] [] [] }
replace(4893) { four() }
param[0] = 4294967306;
produce(twice, [COAL: 1; COAL: 2;], [])
item(FEAT_INDUSTRIES) { graphics { produce_256_ticks: twice; } }"#;
    insta::assert_snapshot!(refused(source));
}
