//! What `diff` and `test` see of parameters and conditions, and what they leave out.

use super::{HEADER, build, folder};
use crate::folder::Folder;
use grfc::grf::read::Grf;
use grfc::inspect::dump::{Dump, Subject};
use grfc::inspect::snapshot;
use insta::assert_snapshot;

const LOADING: &str = include_str!("stored/loading.nfo");

const FORMATS: [&str; 3] = ["1", "1.1", "2"];

/// These files are never changed. Each snapshot was written by the grfc that had its format.
fn stored(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/it/inspect/stored/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

const GRF: &str =
    r#"grf { grfid: "EX\01\01"; name: string(STR_A); desc: string(STR_A); version: 1; min_compatible_version: 1; }"#;

fn dump(nfo: &str) -> Dump {
    Dump::new(&Grf::read(&build(&folder(), "a", nfo)).unwrap()).unwrap()
}

/// What `test` says of a .grf.
fn compared(stored: &str, bytes: &[u8]) -> String {
    snapshot::read(stored).unwrap().compare(&Subject::new(&Grf::read(bytes).unwrap(), None).unwrap()).to_string()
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
        folder.read(&format!("{name}.grf"))
    });
    let stored = snapshot::write(&Subject::new(&Grf::read(&before).unwrap(), None).unwrap());
    assert!(compared(&stored, &before).is_empty() && !compared(&stored, &after).is_empty());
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
    let [now, changed] = [LOADING, &LOADING.replace("\\d30", "\\d31")].map(|nfo| build(&folder(), "a", nfo));
    for format in FORMATS {
        let text = &stored(&format!("loading-{format}.txt"));
        assert_eq!(compared(text, &now), "");
        let said = compared(text, &changed);
        assert!(said.contains("30 if param[1] != 0") && said.contains("31 if param[1] != 0"), "{said}");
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

#[test]
fn snapshots_of_each_format_pass_a_source_that_has_all_that_is_worded_anew() {
    let folder = Folder::new();
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_A :A\n");
    for format in FORMATS {
        let text = stored(&format!("wording-{format}.txt"));
        folder.write("a.nml", stored("wording.nml")).write("tests/a.txt", &text);
        folder.write("grfc.toml", "[target.a]\nsource = \"a.nml\"\n");
        let (status, said) = folder.run("test");
        assert!(status == 0 && said.contains("`grfc test --accept` stores format 2") == (format != "2"), "{said}");
        let (status, said) = folder.write("a.nml", stored("wording.nml").replace("300 ton", "301 ton")).run("test");
        assert!(status == 1 && said.contains("train 200\n  weight: ") && !said.contains("train 201"), "{said}");
        assert_eq!(folder.text("tests/a.txt"), text);
        assert_eq!(folder.write("a.nml", stored("wording.nml")).run("test --accept").0, 0);
        assert!(folder.text("tests/a.txt").starts_with("grfc snapshot 2\n"));
    }
}

#[test]
fn a_snapshot_outlives_its_wording_but_not_an_edit() {
    let nfo = |speed| format!("{HEADER}-1 * 0 00 00 01 01 00 09 \\w80\n-1 * 0 00 00 01 01 01 09 \\w{speed}");
    let [now, changed] = [90, 99].map(|speed| build(&folder(), "a", &nfo(speed)));
    // It has `top speed: 50 mph`, as if another grfc had written it, and the stamps that go with that.
    let reworded = stored("reworded-2.txt");
    assert_eq!(compared(&reworded, &now), "");
    let said = compared(&reworded, &changed);
    assert!(said.starts_with("train 1\n") && !said.contains("train 0"), "{said}");
    let own = snapshot::write(&Subject::new(&Grf::read(&now).unwrap(), None).unwrap());
    assert_eq!(compared(&own.replace("80 km/h", "70 km/h"), &now), "train 0\n  speed: 70 km/h -> 80 km/h\n");
}

#[test]
fn conditions_that_only_read_alike_pass_a_snapshot_of_format_1() {
    assert_eq!(compared(&stored("alike-1.txt"), &build(&folder(), "a", &stored("alike.nfo"))), "");
}

#[test]
fn order_counts_where_the_game_minds_it() {
    let swapped = |first: &str, second: &str| changes("nfo", &format!("{first}{second}"), &format!("{second}{first}"));
    let speed = "-1 * 0 00 00 01 01 00 09 \\w80\n";
    let said = [
        swapped(speed, "-1 * 0 07 83 01 \\7= 01 00\n"),
        swapped(speed, "-1 * 0 0B 03 7F FF \"No\" 00\n"),
        swapped("-1 * 0 00 00 01 01 00 00 \\w1000\n", "-1 * 0 00 00 01 01 00 2A \\d720000\n"),
        swapped("-1 * 0 00 07 01 01 00 08 06\n", "-1 * 0 00 07 01 01 00 0B 10\n"),
    ];
    assert_snapshot!(said.join("\n"));
}

#[test]
fn adding_to_zero_is_not_the_same_as_writing() {
    let patched = |size| format!("-1 * 0 06 05 {size} 06 FF\n-1 * 0 00 00 01 01 00 17 00\n");
    assert_eq!(changes("nfo", &patched("01"), &patched("81")), "+ other patches\n");
}

#[test]
fn a_station_must_exist_before_its_name() {
    let (station, name) = ("-1 * 0 00 04 01 01 00 08 \"RURL\"\n", "-1 * 0 04 04 FF 01 \\wxC500 \"Halt\" 00\n");
    assert_eq!(changes("nfo", &format!("{station}{name}"), &format!("{name}{station}")), "+ faults\n");
}

#[test]
fn a_wrong_number_of_sprites_is_a_change() {
    let before = build(&folder(), "a", &format!("{HEADER}-1 * 0 0A 01 01 \\w100\n-1 * 0 00\n-1 * 0 0C 01"));
    let grf = Grf::read(&before).unwrap();
    let stored = snapshot::write(&Subject::new(&grf, None).unwrap());
    for (record, at, expected) in [(0, 0, "sprite 0"), (2, 2, "Action A")] {
        let grfc::grf::read::Content::Pseudo(bytes) = grf.records[record].content else { panic!() };
        let mut after = before.clone();
        after[grf.offset_of(bytes) + at] += 1;
        assert_eq!(compared(&stored, &after), "+ faults\n");
        assert!(grfc::inspect::dump::dump(&after).unwrap().contains(&format!("faults\n  {expected}: ")));
    }
}
