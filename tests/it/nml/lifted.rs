//! A source that passes one of nmlc's limits is built all the same, and means what it says.

use super::game::Game;
use super::limits::repeated;
use super::{ENGLISH, HEADER, built, project, train_with};
use grfc::game::Setup;
use grfc::spec::Version;

const ADDITIONAL_TEXT: u16 = 0x23;
const START_STOP: u16 = 0x31;

/// The answer of the switch `all`, for each value of `extra_callback_info1`.
fn answers<const N: usize>(source: &str, parameters: &[i32], infos: [i32; N]) -> [i32; N] {
    let mut game = Game::load(&built(&train_with(source, "all")), parameters);
    infos.map(|info| {
        game.variables.insert(0x10, info);
        game.ask().map_or(-1, i32::from)
    })
}

fn switch(name: impl std::fmt::Display, value: &str, body: &str) -> String {
    format!("switch(FEAT_TRAINS, SELF, {name}, {value}) {{ {body} }}\n")
}

/// Procedures `s0` and on, of which the one with the number that is asked for gives 7, and the others 1.
fn procedures(count: usize) -> String {
    repeated(count, |n| switch(format!("s{n}"), "extra_callback_info1", &format!("{n}: return 7; return 1;")))
}

fn trains(count: usize, graphics: impl Fn(usize) -> String) -> String {
    repeated(count, |n| format!("item(FEAT_TRAINS, t{n}, {n}) {{ graphics {{ {} }} }}\n", graphics(n)))
}

#[test]
fn ranges_keep_their_order_and_the_switch_its_own_value() {
    let ranges = repeated(2550, |n| format!("{n}..{}: return {}; ", n + 1, n + 10));
    let source = switch("all", "extra_callback_info1", &format!("{ranges} -5..5: return 1; return;"));
    assert_eq!(answers(&source, &[], [0, 255, 256, 2550, -3, 3000]), [10, 264, 265, 2559, 1, 3000]);
}

#[test]
fn one_switch_can_lead_to_and_call_any_number() {
    let (ranges, calls) = (repeated(600, |n| format!("{n}: s{n}; ")), repeated(600, |n| format!(" + s{n}()")));
    let source = procedures(600) + &switch("all", &format!("extra_callback_info1{calls} - 606"), &ranges);
    assert_eq!(answers(&source, &[], [0, 599, 700]), [7, 7, 0]);
}

#[test]
fn a_switch_that_reads_a_parameter_keeps_the_value_of_its_place() {
    let switches = repeated(1200, |n| {
        format!("x = param[0] + {n};\n") + &switch(format!("s{n}"), "last_computed_result + x", "return;")
    });
    let ranges = repeated(1200, |n| format!("{n}: s{n}; "));
    let source = switches + &switch("all", "extra_callback_info1", &ranges);
    assert_eq!(answers(&source, &[5], [0, 1, 700, 1199]), [5, 7, 1405, 2403]);
}

#[test]
fn switches_that_all_share_others_are_not_repeated_without_end() {
    let layer = |depth: usize| {
        repeated(300, |n| {
            let body = repeated(3, |way| match depth {
                0 => format!("{way}: return {n}; "),
                _ => format!("{way}: s{}_{}; ", depth - 1, (7 * n + 101 * way) % 300),
            });
            switch(format!("s{depth}_{n}"), "vehicle_type_id % 3", &body)
        })
    };
    let file = built(&(repeated(12, layer) + &trains(300, |n| format!("purchase_power: s11_{n};"))));
    assert!(file.len() < 3600 * 300, "{}", file.len());
    let game = Game::load(&file, &[]);
    for train in 0..300 {
        assert_eq!(game.power(train), Some((0..11).fold(train, |n, _| (7 * n + 101 * (train % 3)) % 300)));
    }
}

#[test]
fn items_inside_conditions_and_loops_find_their_switches() {
    let items = trains(600, |n| format!("purchase_power: s{n};"));
    let switches =
        repeated(600, |n| switch(format!("s{n}"), "vehicle_type_id", &format!("{n}: return {n}; return 1;")));
    let again = trains(3, |n| format!("purchase_power: s{};", 2 - n));
    let file = built(&format!("{switches} if (param[0]) {{ {items} }} i = 0; while (i < 3) {{ {again} i = i + 1; }}"));
    let game = Game::load(&file, &[1]);
    assert_eq!([0, 1, 2, 3, 599].map(|train| game.power(train)), [1, 1, 1, 3, 599].map(Some));
    assert_eq!(Game::load(&file, &[0]).power(0), Some(1));
}

#[test]
fn one_condition_can_have_more_long_stretches_than_there_are_labels() {
    let steps = "param[1] = param[1] + 1; ".repeat(16);
    let stretches = repeated(300, |n| format!("{steps} item(FEAT_TRAINS, t{n}) {{ graphics {{ power: return 1; }} }}"));
    let file = built(&format!("param[1] = 0; if (param[0] == 1) {{ {stretches} }}"));
    assert_eq!([0, 1].map(|given| Game::load(&file, &[given]).parameter(1)), [0, 4800]);
}

#[test]
fn long_expressions_need_few_registers() {
    let sum = repeated(1270, |n| format!(" + abs(extra_callback_info1 - {})", n % 3));
    assert_eq!(answers(&switch("all", &format!("0{sum}"), "return;"), &[], [0, 1]), [1269, 847]);
    let choices = repeated(1270, |n| format!("extra_callback_info1 == {n} ? extra_callback_info1 * 2 : "));
    assert_eq!(answers(&switch("all", &format!("{choices} 5"), "return;"), &[], [3, 1269, 1270]), [6, 2538, 5]);
}

#[test]
fn procedures_that_store_are_called_in_nmlc_s_order() {
    let next = switch("next", "STORE_TEMP(LOAD_TEMP(0) + 1, 0)", "return;");
    // The calls run from the right, so each pair gives -1, and the register is read after all of them.
    let pairs = " - next() + next()".repeat(200);
    let source = next + &switch("all", &format!("LOAD_TEMP(0) + 1000{pairs}"), "return;");
    assert_eq!(answers(&source, &[], [0]), [1200]);
}

#[test]
fn a_parameter_of_a_procedure_is_free_after_its_last_use() {
    let chain = repeated(1270, |n| switch(format!("s{}, a, b", n + 1), "a", &format!("0: return 0; s{n}(b, a + 1);")));
    let source = switch("s0, a, b", "a + b", "return;") + &chain + &switch("all", "s1270(1, 2)", "return;");
    assert_eq!(answers(&source, &[], [0]), [1273]);
}

#[test]
fn values_that_are_all_needed_get_the_registers_that_the_source_leaves() {
    let chain = repeated(200, |n| switch(format!("s{}, a", n + 1), &format!("s{n}(a + 1) + a"), "return;"));
    let all = switch("all", "[STORE_TEMP(9, 0x7F), STORE_TEMP(s200(1), 1), LOAD_TEMP(1) + LOAD_TEMP(0x7F)]", "return;");
    assert_eq!(answers(&(switch("s0, a", "a", "return;") + &chain + &all), &[], [0]), [201 * 202 / 2 + 9]);
}

#[test]
fn names_share_parameters_but_leave_those_of_the_source() {
    let chain = repeated(640, |n| format!("n{} = n{n} + param[63];\n", n + 1));
    let source = format!("param[63] = 2; n0 = param[0]; {chain} param[1] = n640 + n0;");
    assert_eq!(Game::load(&built(&source), &[5]).parameter(1), 1290);
}

#[test]
fn names_can_fill_the_game_s_parameters_and_still_start_at_0() {
    let names = repeated(120, |n| format!("if (param[0] == {n}) {{ n{n} = {n}; }}\n"));
    let source = format!("{names} param[1] = 0{};", repeated(120, |n| format!(" + n{n}")));
    // The others are what an older version of the NewGRF might have left.
    assert_eq!(Game::load(&built(&source), &[100; 64]).parameter(1), 100);
}

#[test]
fn long_expressions_need_few_parameters() {
    let terms = repeated(640, |n| format!(" + (param[0] ^ {n})"));
    let sum: i32 = (0..640).map(|n| 5 ^ n).sum();
    assert_eq!(Game::load(&built(&format!("param[1] = 0{terms};")), &[5]).parameter(1), sum);
    let source = switch("all", &format!("(extra_callback_info1{terms}) / 100"), "return;");
    assert_eq!(answers(&source, &[5], [0, 500]), [sum / 100, sum / 100 + 5]);
    let ranges = repeated(640, |n| format!("param[0] + {n}: return param[0] * {n}; "));
    assert_eq!(answers(&switch("all", "extra_callback_info1", &ranges), &[5], [5, 644, 645]), [0, 3195, 0]);
}

#[test]
fn a_property_block_is_split_where_few_parameters_are_left() {
    let names = repeated(122, |n| format!("n{n} = param[0] + {n};\n"));
    let properties = repeated(30, |n| format!("cost_factor: n{n} + 1; "));
    let item = format!("item(FEAT_TRAINS, t, 0) {{ property {{ {properties} power: n1 * 100; }} }}");
    let game =
        Game::load(&built(&format!("{names}{item} param[1] = 0{};", repeated(122, |n| format!(" + n{n}")))), &[5]);
    assert!(game.actions.iter().any(|action| action[0] == 0x00 && action.ends_with(&[0x0B, 0x58, 0x02])));
    assert_eq!(game.parameter(1), 122 * 5 + 121 * 61);
}

#[test]
fn the_guards_around_switches_for_the_patchpack_stay_whole() {
    let others = repeated(300, |n| {
        format!("switch(FEAT_TRAINS, BACKWARD_SELF(1), other{n}, build_year) {{ 1: return 1; return 2; }}\n")
            + &switch(format!("s{n}"), "vehicle_type_id", &format!("{n}: return {n}; other{n};"))
    });
    let game = Game::load(&built(&(others + &trains(301, |n| format!("purchase_power: s{};", n % 300)))), &[]);
    assert_eq!([0, 150, 299, 300].map(|train| game.power(train)), [Some(0), Some(150), Some(299), None]);
}

#[test]
fn a_station_s_layout_keeps_its_registers_while_its_switches_run() {
    let ranges = repeated(300, |n| format!("{n}: sprites; "));
    let source = format!(
        "spriteset(sprites) {{ [] }}
        spritelayout tile {{ ground {{ sprite: DEFAULT(extra_callback_info2 + 40); }} }}
        switch(FEAT_STATIONS, SELF, all, abs(extra_callback_info2 - 9)) {{ {ranges} return 1; }}
        item(FEAT_STATIONS) {{ property {{ class: \"TEST\"; }} graphics {{ sprite_layouts: [tile, tile]; all; }} }}"
    );
    let mut game = Game::load(&built(&source), &[]);
    game.ask();
    assert_eq!(game.registers.iter().filter(|&&value| value == 40).count(), 2);
}

/// What OpenTTD 15 and 14 show for a callback of some trains, in a source with 1,100 strings `STR_0` and on.
fn texts<const N: usize>(source: &str, wording: &str, callback: u16, trains: [u16; N]) -> [[String; N]; 2] {
    let folder = project(&format!("{HEADER}\n{source}"));
    folder.write("lang/english.lng", ENGLISH.to_owned() + &repeated(1100, |n| format!("STR_{n} :{n}{wording}\n")));
    let (status, said) = folder.run("build --allow all test.nml");
    assert_eq!(status, 0, "{said}");
    [15, 14].map(|release| {
        let mut setup = Setup::default();
        setup.release = Version(release, 0);
        let game = Game::load_in(&setup, &folder.read("test.grf"), &[]);
        trains.map(|train| game.text(train, callback).unwrap_or_default())
    })
}

#[test]
fn texts_past_the_1024th_are_shown_by_every_release() {
    let source = trains(1100, |n| format!("additional_text: string(STR_{n});"));
    assert_eq!(texts(&source, "", ADDITIONAL_TEXT, [0, 1022, 1023, 1099]), [["0", "1022", "1023", "1099"]; 2]);
}

#[test]
fn such_texts_keep_their_values_and_can_be_chosen_by_a_computation() {
    let stores = "STORE_TEMP(vehicle_type_id, 0x100), STORE_TEMP(70000, 0x101)";
    let switches = repeated(1100, |n| {
        let chosen = format!("vehicle_type_id % 2 ? string(STR_{n}) : string(STR_NAME)");
        switch(format!("s{n}"), &format!("[{stores}, {chosen}]"), "return;")
    });
    let source = switches + &trains(1100, |n| format!("additional_text: s{n};"));
    let wanted = ["1: 1 70,000", "Test", "1099: 1,099 70,000"];
    assert_eq!(texts(&source, ": {COMMA} {COMMA}", ADDITIONAL_TEXT, [1, 1098, 1099]), [wanted; 2]);
}

#[test]
fn a_callback_without_a_text_stack_gets_the_first_ids_and_then_needs_release_15() {
    let some =
        trains(1100, |n| format!("{}: string(STR_{n});", if n < 1050 { "additional_text" } else { "start_stop" }));
    assert_eq!(texts(&some, "", START_STOP, [1099]), [["1099"]; 2]);
    let all = trains(1100, |n| format!("start_stop: string(STR_{n});"));
    assert_eq!(texts(&all, "", START_STOP, [5, 1099]), [["5", "1099"], ["5", ""]]);
}

#[test]
fn only_the_texts_that_release_14_cannot_show_are_warned_of() {
    let warnings = |callback: &str| {
        let folder = project(&format!("{HEADER}\n{}", trains(1030, |n| format!("{callback}: string(STR_{n});"))));
        folder.write("lang/english.lng", ENGLISH.to_owned() + &repeated(1030, |n| format!("STR_{n} :{{COMMA}}\n")));
        let (_, said) = folder.run("check --openttd 14 --format short test.nml");
        said.lines().filter(|line| line.contains("0x40F")).count()
    };
    assert_eq!(["additional_text", "start_stop"].map(warnings), [0, 7]);
}

#[test]
fn a_text_that_is_computed_with_keeps_its_number() {
    let number = switch("last", "vehicle_type_id", "0: return 0; return string(STR_1099);");
    let source = trains(1099, |n| format!("additional_text: string(STR_{n});"))
        + &number
        + &switch("shown", "[STORE_TEMP(0xD000 + last(), 0x100), string(STR_NESTED)]", "return;")
        + "item(FEAT_TRAINS, other, 2000) { graphics { additional_text: shown; } }";
    assert!(texts(&source, "", ADDITIONAL_TEXT, [2000]).iter().all(|[text]| text.starts_with("1099 and")));
}

#[test]
fn strings_in_registers_take_the_ids_that_callbacks_leave() {
    let stores = repeated(10_300, |n| format!("STORE_TEMP(string(STR_COUNT, {n}) * 0x10001, 0x100), "));
    let source = switch("all", &format!("[{stores}string(STR_NESTED)]"), "return;");
    let game = Game::load(&built(&(source + &trains(1, |_| "additional_text: all;".to_owned()))), &[]);
    assert_eq!(game.text(0, ADDITIONAL_TEXT).unwrap(), "10299 wagons and 10299 wagons");
}

#[test]
fn verbosity_tells_which_limits_were_lifted() {
    let ranges = repeated(300, |n| format!("{n}: s{n}; "));
    let names = repeated(70, |n| format!("n{n} = param[0]; param[1] = n{n};\n"));
    let source = names + &procedures(300) + &switch("all", "extra_callback_info1", &ranges);
    let (_, said) = project(&format!("{HEADER}\n{}", train_with(&source, "all"))).run("nmlc --verbosity 2 test.nml");
    insta::assert_snapshot!(said);
}
