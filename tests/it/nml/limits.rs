//! Running out of what the game has is an error that names the limit; long input overflows no stack.

use super::game::Game;
use super::{HEADER, built, project, refused, train_with};
use insta::assert_snapshot;

pub fn repeated(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[test]
fn switch_ids() {
    let switches =
        repeated(257, |n| format!("switch(FEAT_TRAINS, SELF, s{n}, build_year) {{ 1: return 1; return 0; }}\n"));
    let items = repeated(257, |n| format!("item(FEAT_TRAINS) {{ graphics {{ default: s{n}; }} }}\n"));
    assert_snapshot!(refused(&format!("{switches}while (param[0]) {{\n{items}}}")));
}

#[test]
fn registers() {
    let chain = repeated(256, |n| format!("switch(FEAT_TRAINS, SELF, s{}, a, s{n}(a + 1) + a) {{ return; }}\n", n + 1));
    let switches = format!("{HEADER}\nswitch(FEAT_TRAINS, SELF, s0, a, a) {{ return; }}\n{chain}");
    assert_snapshot!(refused(&train_with(&switches, "s256(1)")));
}

#[test]
fn parameters() {
    let named = |count| repeated(count, |n| format!("p{n} = p{n};\n"));
    assert_snapshot!(refused(&format!("{HEADER}\n{}param[0] = (p1 + p2) * (p3 + p4);", named(126))));
    assert_snapshot!("names", refused(&format!("{HEADER}\n{}", named(129))));
}

#[test]
fn strings() {
    let ranges = repeated(11_264, |n| format!("{n}: string(STR_COUNT, {n});\n"));
    assert_snapshot!(refused(&train_with(
        &format!("switch(FEAT_TRAINS, SELF, all, build_year) {{\n{ranges}}}"),
        "all"
    )));
    let ranges = repeated(1025, |n| format!("{n}: return string(STR_COUNT, {n}) - 0xD000;\n"));
    let source = train_with(&format!("switch(FEAT_TRAINS, SELF, all, build_year) {{\n{ranges}}}"), "all");
    assert_snapshot!("strings_as_numbers", refused(&source));
}

#[test]
fn item_ids_labels_and_town_names() {
    let source = repeated(65, |_| "item(FEAT_CARGOS) { }\n".to_owned())
        + &repeated(241, |_| "while (param[0]) { }\n".to_owned())
        + &repeated(129, |_| "town_names { { text(\"A\", 1) } }\n".to_owned());
    assert_snapshot!(refused(&source));
}

#[test]
fn a_long_source_and_its_mistakes_are_read_alike_on_any_number_of_threads() {
    let half = repeated(6000, |n| format!("param[{}] = {n} + param[1];\n", n % 50));
    let outcomes = |source: String| {
        let folder = project(&source);
        [1, 4]
            .map(|jobs| (folder.run(&format!("build -j {jobs} test.nml")), std::fs::read(folder.path("test.grf")).ok()))
    };
    let [alone, helped] = outcomes(format!("{HEADER}{half}{half}"));
    assert!(alone == helped && alone.1.is_some());
    let [alone, helped] = outcomes(format!("{half}param[0] = ;\n{half}if (unknown) {{ }}"));
    assert_eq!(alone, helped);
    assert_snapshot!(alone.0.1);
}

#[test]
fn nesting_and_templates_that_double() {
    assert_snapshot!("brackets", refused(&format!("param[0] = {}1{};", "(".repeat(100_000), ")".repeat(100_000))));
    let templates = repeated(40, |n| format!("template t{}() {{ t{n}() t{n}() }}\n", n + 1));
    assert_snapshot!(
        "templates",
        refused(&format!("template t0() {{ [] }}\n{templates}spriteset(all) {{ t40() }}\n{}", train_with("", "all")))
    );
}

#[test]
fn functions_that_repeat_their_argument() {
    let said =
        refused(&format!("param[0] = {}param[1]{};", "abs(slope_to_sprite_offset(".repeat(100), "))".repeat(100)));
    assert!(said.contains("limit of 500000 steps") && said.ends_with("1 error\n"), "{said}");
}

#[test]
fn a_sum_of_100_000_terms() {
    let game = Game::load(&built(&format!("param[0] = 0{};", " + 1".repeat(100_000))), &[]);
    assert_eq!(game.parameter(0), 100_000);
    let switch =
        format!("switch(FEAT_TRAINS, SELF, sum, (0{}) / 10) {{ return; }}", " + extra_callback_info1".repeat(100_000));
    let mut game = Game::load(&built(&train_with(&switch, "sum")), &[]);
    game.variables.insert(0x10, 1);
    assert_eq!(game.ask(), Some(10_000));
}

#[test]
fn ten_thousand_else_ifs() {
    let source =
        repeated(10_000, |n| format!("if (param[0] == {n}) {{ param[1] = {n}; }} else ")) + "{ param[1] = -1; }";
    let file = built(&source);
    assert_eq!([9_876, 10_000].map(|given| Game::load(&file, &[given]).parameter(1)), [9_876, -1]);
}
