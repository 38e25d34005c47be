//! Dumps and snapshots speak the author's language.

use crate::folder::Folder;
use grfc::grf::read::{Content, Grf};
use grfc::inspect::dump::Dump;
use grfc::spec::{Encoding, Feature, Layout};
use insta::assert_snapshot;
use std::collections::HashSet;

const SOURCE: &str = include_str!("stored/wording.nml");

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_A :A\n").write("a.nml", SOURCE);
    folder.write("grfc.toml", "[target.a]\nsource = \"a.nml\"\n");
    folder
}

/// The status and the output, without the source's warnings.
fn output(folder: &Folder, line: &str) -> (i32, String) {
    let output = folder.command(line).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_source_is_shown_with_its_names_labels_and_units() {
    assert_snapshot!(output(&project(), "dump a.nml").1);
}

#[test]
fn a_new_name_is_no_change_and_accepting_stores_it() {
    let folder = project();
    assert_eq!(folder.run("test --accept").0, 0);
    let names = [
        ("level", "stage"),
        ("wagon,", "coach,"),
        ("wagon;", "coach;"),
        ("top_speed", "limit"),
        ("factor =", "rate ="),
        (": factor", ": rate"),
        ("< factor", "< rate"),
    ];
    let renamed = names.iter().fold(SOURCE.to_owned(), |text, (old, new)| text.replace(old, new));
    assert_eq!(output(folder.write("b.nml", &renamed), "diff a.nml b.nml"), (0, String::new()));
    assert_eq!(output(folder.write("a.nml", &renamed), "test"), (0, "a: ok\n".to_owned()));
    assert_eq!(folder.run("test --accept").0, 0);
    assert!(folder.text("tests/a.txt").contains("1: return coach"));
}

#[test]
fn settings_that_trade_names_are_a_change_though_the_words_stay() {
    let source = |first, second| {
        let settings = format!(
            "param {{ {first} {{ type: int; def_value: 1; }} }} param {{ {second} {{ type: int; def_value: 1; }} }} }}"
        );
        format!("{}{settings} basecost {{ PR_BUILD_BRIDGE: one; }}", SOURCE.split_once("param {").unwrap().0)
    };
    let folder = project();
    assert_eq!(
        folder.write("a.nml", source("one", "other")).write("b.nml", source("one", "other")).run("test --accept").0,
        0
    );
    let expected = (1, "global settings: changed in a number that is not shown here\n".to_owned());
    assert_eq!(output(folder.write("a.nml", source("other", "one")), "test"), expected);
    assert_eq!(output(&folder, "diff a.nml b.nml").0, 1);
}

#[test]
fn a_new_entry_in_a_table_leaves_the_items_alone() {
    let folder = project();
    assert_eq!(folder.run("test --accept").0, 0);
    let longer = SOURCE.replace("{ RAIL,", "{ NEW: [NAAE, NAAN], RAIL,").replace("{ PASS,", "{ MAIL, PASS,");
    let (_, said) = output(folder.write("b.nml", &longer), "diff a.nml b.nml");
    assert_eq!(output(folder.write("a.nml", &longer), "test"), (1, said.clone()));
    assert_snapshot!(said);
}

#[test]
fn items_are_selected_as_for_running() {
    let folder = project();
    folder.write("b.nml", SOURCE.replace("return 200;", "return 210;").replace("MONO;", "RAIL;"));
    assert_eq!(folder.run("build -o a.grf").0, 0);
    let lines = ["dump a.grf --item 201", "dump . --item bus --item ship:100", "diff a.grf b.nml --item giant"];
    assert_snapshot!(lines.map(|line| output(&folder, line).1).join("\n"));
    assert_eq!(output(&folder, "diff a.nml b.nml --item bus"), (0, String::new()));
    let (status, said) = folder.run("dump a.nml --item gaint");
    assert!(status != 0 && said.contains("did you mean `giant`?"), "{said}");
}

#[test]
fn no_two_values_of_a_property_have_the_same_words() {
    let bytes = super::build(&super::folder(), "a", &format!("{}-1 * 0 0C 00", super::HEADER));
    for feature in Feature::ALL.into_iter().filter(|&feature| feature != Feature::Globals) {
        let is_small = |layout| matches!(layout, Layout::Byte | Layout::Word);
        for row in feature.properties().filter(|row| is_small(row.layout) && row.encoding != Encoding::Zero) {
            let Some(number) = row.number else { continue };
            let size = if row.layout == Layout::Byte { 1 } else { 2 };
            let mut action = vec![0, feature.number(), 1, 0xFF, 0, number];
            action.extend((1..=0xFFu16).flat_map(|value| value.to_le_bytes().into_iter().take(size)));
            let mut grf = Grf::read(&bytes).unwrap();
            grf.records[2].content = Content::Pseudo(&action);
            let dump = Dump::new(&grf).unwrap();
            let words: HashSet<String> = dump.items.iter().map(|item| dump.properties(item).remove(0).value).collect();
            assert_eq!(words.len(), 0xFF, "{feature:?} {}", row.name);
        }
    }
}
