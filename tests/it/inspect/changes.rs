//! What `diff` and `test` see of parameters and conditions, and what they leave out.

use super::{HEADER, build, folder};
use crate::folder::Folder;
use grfc::grf::read::Grf;
use grfc::inspect::dump::Dump;
use grfc::inspect::snapshot;
use insta::assert_snapshot;

const LOADING: &str = include_str!("stored/loading.nfo");

const GRF: &str =
    r#"grf { grfid: "EX\01\01"; name: string(STR_A); desc: string(STR_A); version: 1; min_compatible_version: 1; }"#;

fn dump(nfo: &str) -> Dump {
    Dump::new(&Grf::read(&build(&folder(), "a", nfo)).unwrap()).unwrap()
}

/// What `diff` says of two sources. `test` must see a change too.
#[track_caller]
fn changes(extension: &str, before: &str, after: &str) -> String {
    let folder = Folder::new();
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_A :A\n");
    let header = if extension == "nml" { GRF } else { HEADER };
    let [before, after] = [("before", before), ("after", after)].map(|(name, source)| {
        folder.write(&format!("{name}.{extension}"), format!("{header}\n{source}"));
        let (status, said) = folder.run(&format!("build {name}.{extension} -o {name}.grf"));
        assert_eq!(status, 0, "{said}");
        Dump::new(&Grf::read(&folder.read(&format!("{name}.grf"))).unwrap()).unwrap()
    });
    let stored = snapshot::write(&before);
    let stored = snapshot::read(&stored).unwrap();
    assert!(stored.compare(&before).is_empty() && !stored.compare(&after).is_empty());
    let (status, said) = folder.run("diff before.grf after.grf");
    assert_eq!(status, 1);
    said
}

fn cost(id: u32, value: &str) -> String {
    format!("item(FEAT_TRAINS, e{id}, {id}) {{ property {{ cost_factor: {value}; }} }}\n")
}

#[test]
fn a_parameter_means_what_it_holds_where_it_is_used() {
    let pair = |first, second| cost(first, "param[0] ? 10 : 20") + &cost(second, "param[0] ? 30 : 40");
    let (assignment, user) = ("if (param[1] == 1) { param[0] = 50; }\n", cost(200, "param[0]"));
    let looped = |body: [&str; 2]| format!("param[0] = 0; while (param[0] < 5) {{ {} }}", body.concat());
    let (base_cost, count) = ("basecost { param[0]: 2; }", "param[0] = param[0] + 1;");
    let said = [
        changes("nml", &pair(200, 201), &pair(201, 200)),
        changes("nml", &format!("{assignment}{user}"), &format!("{user}{assignment}")),
        changes("nml", &looped([base_cost, count]), &looped([count, base_cost])),
    ];
    assert_snapshot!(said.join("\n"));
}

#[test]
fn an_item_whose_parameter_holds_the_same_has_not_changed() {
    let block = |id, value| format!("if (param[1] == {id}) {{ {} }}\n", cost(id, value));
    let source = |value| block(200, value) + &block(201, "param[0] ? 30 : 40");
    let said = changes("nml", &source("param[0] ? 10 : 20"), &source("param[0] ? 11 : 20"));
    assert!(said.contains("train 200") && !said.contains("train 201"), "{said}");
}

#[test]
fn conditions_count_at_any_depth() {
    for depth in [16, 17, 40] {
        let inner: String = (1..depth).map(|number| format!("if (param[{number}] == 1) {{\n")).collect();
        let nested = |value| format!("if (param[0] == {value}) {{\n{inner}{}{}", cost(200, "5"), "}".repeat(depth));
        let said = changes("nml", &nested(1), &nested(2));
        assert!(said.contains("param[0] == 1") && said.contains("param[0] == 2"), "{said}");
    }
}

#[test]
fn reservations_further_skips_and_wagons_count() {
    let sprites = LOADING.split_once("\"A\" 00 00").unwrap().1;
    let edits = [("06 12 02", "06 11 02"), ("07 02 04 \\7= \\d0", "07 02 04 \\7= \\d7"), ("03 00 81", "03 00 01")];
    assert_snapshot!(edits.map(|(old, new)| changes("nfo", sprites, &sprites.replace(old, new))).join("\n"));
}

#[test]
fn an_assignment_to_a_parameter_that_is_calculated_may_change_any() {
    let assignment = "-1 * 0 06 01 01 01 FF\n-1 * 0 0D 00 00 FF 00 \\d7\n";
    let user = "-1 * 0 06 05 01 06 FF\n-1 * 0 00 00 01 01 00 17 00\n";
    assert_snapshot!(changes("nfo", &format!("{assignment}{user}"), &format!("{user}{assignment}")));
}

#[test]
fn snapshots_of_each_format_match_and_show_a_change() {
    let (now, changed) = (dump(LOADING), dump(&LOADING.replace("\\d30", "\\d31")));
    for text in [include_str!("stored/loading-1.txt"), include_str!("stored/loading-1.1.txt")] {
        let stored = snapshot::read(text).unwrap();
        assert_eq!(stored.compare(&now).to_string(), "");
        assert!(stored.compare(&changed).to_string().contains("30 if param[1] != 0 -> 31 if param[1] != 0"));
    }
}

#[test]
fn the_ids_for_the_computed_value_and_for_failure_are_known_only_where_the_game_knows_them() {
    let folder = folder();
    let mut said = Vec::new();
    for sprites in [
        "-1 * 0 02 00 00 81 40 00 FF 01 \\wx7FFE 00 05 \\wx7FFF\n-1 * 0 03 00 01 00 00 \\w0",
        "-1 * 0 02 00 00 80 00 00 02 \\wx7FFE \\wx7FFF\n-1 * 0 03 00 01 00 01 FF \\w0 \\wx7FFF",
    ] {
        let text = dump(&format!("{HEADER}{sprites}")).to_string();
        said.push(text[text.find("train 0").unwrap()..].to_owned());
        said.push(folder.write("a.nfo", format!("{HEADER}{sprites}")).run("check a.nfo").1);
    }
    assert_snapshot!(said.join("\n"));
}

#[test]
fn a_new_switch_is_named_and_what_the_game_cannot_reach_is_not_followed() {
    let source = |x: u8, result: &str| {
        format!(
            "{HEADER}-1 * 0 01 00 01 01\n-1 art.png 8bpp 0 0 4 4 {x} 0 normal\n-1 * 0 02 00 00 01 00 \\w0
            -1 * 0 03 00 01 00 00 \\w0
            -1 * 0 02 00 01 81 0C 00 FF 01 \\wx8000 00 00 \\w0\n-1 * 0 03 00 01 01 00 \\w1
            -1 * 0 02 00 01 81 1A 00 01 01 \\w0 01 00 \\wx8000\n-1 * 0 03 00 01 02 00 \\w1
            -1 * 0 02 00 01 81 40 00 FF 01 \\w0 01 00 \\wx8000\n-1 * 0 03 00 01 03 00 \\w1
            -1 * 0 02 00 02 81 40 00 FF 00 \\wx8000
            -1 * 0 02 00 01 81 41 00 FF 01 {result} 01 01 \\wx8000\n-1 * 0 03 00 01 04 00 \\w1"
        )
    };
    let folder = folder();
    build(&folder, "before", &source(0, "\\wx8005"));
    build(&folder, "after", &source(1, "\\w2"));
    // Train 3 takes its first range if its variable is unavailable.
    assert_snapshot!(folder.run("diff before.grf after.grf").1);
}

#[test]
fn long_lists_are_lined_up_whatever_they_have_in_common() {
    let list = |notes: &mut dyn Iterator<Item = u32>| -> String {
        std::iter::once("loading\n".to_owned()).chain(notes.map(|note| format!("  note {note}\n"))).collect()
    };
    let count =
        |after: &str| grfc::inspect::diff::Diff::of_texts(&list(&mut (0..30_000)), after).sections[0].changes.len();
    assert_eq!(count(&list(&mut (30_000..60_000))), 60_000);
    assert_eq!(count(&list(&mut (0..30_000).rev())), 29_999);
    assert_eq!(count(&list(&mut (1..30_000).chain([0]))), 1);
}
