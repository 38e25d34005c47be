//! `grfc dump`, `grfc diff` and `grfc info`.

use super::{EVERY_ACTION, HEADER, build, changed, folder};
use grfc::grf::read::Grf;
use grfc::inspect::diff::Diff;
use grfc::inspect::dump::{Dump, dump};
use grfc::spec::Feature;

#[test]
fn every_action_is_shown_by_item() {
    let folder = folder();
    let bytes = build(&folder, "all", EVERY_ACTION);
    let (status, text) = folder.run("dump all.grf");
    assert_eq!((status, &text), (0, &dump(&bytes).unwrap()));
    insta::assert_snapshot!(text);
    let json: serde_json::Value = serde_json::from_str(&folder.run("dump all.grf --format json").1).unwrap();
    assert_eq!((&json["unexplained"], &json["about"]["id"]), (&0.into(), &"45580102".into()));
}

#[test]
fn items_have_their_names_properties_and_sprites() {
    let bytes = build(&folder(), "all", EVERY_ACTION);
    let dump = Dump::new(&Grf::read(&bytes).unwrap()).unwrap();
    let engine = dump.items.iter().find(|item| (item.feature, item.id) == (Feature::Trains, 116)).unwrap();
    assert_eq!(engine.name.as_deref(), Some("Engine"));
    assert!(dump.properties(engine).iter().any(|entry| entry.name == "power" && entry.value == "900 hp"));
    assert_eq!(dump.sprite_sets(engine), [21..22, 20..21]);
    assert_eq!((dump.settings[0].limits, dump.settings[1].first_bit), ([0, 2], 4));
}

#[test]
fn what_cannot_be_read_is_shown_as_bytes() {
    let sprites = "-1 * 0 00 00 02 01 00 09 \\w80 70 01\n-1 * 0 11 \\w0 AB\n-1 * 0 06 05 01 02 FF\n-1 * 0 0C 01 02
        -1 * 0 04 00 FF 01 \\wxD000 \"At \" 9A 03 \\w50 84 00";
    insta::assert_snapshot!(dump(&build(&folder(), "odd", &format!("{HEADER}{sprites}"))).unwrap());
}

#[test]
fn a_definition_that_can_be_skipped_shows_what_it_replaces() {
    let sprites = "-1 * 0 02 00 00 81 1A 00 01 00 \\wx8000
        -1 * 0 07 00 04 \\7= \\d1 02\n-1 * 0 02 00 00 81 1A 00 02 00 \\wx8000\n-1 * 0 07 9A 01 \\71 00 01
        -1 * 0 02 00 00 81 1A 00 03 00 \\wx8000\n-1 * 0 03 00 01 00 00 \\w0";
    insta::assert_snapshot!(dump(&build(&folder(), "either", &format!("{HEADER}{sprites}"))).unwrap());
}

#[test]
fn compression_containers_and_numbering_make_no_difference() {
    let folder = folder();
    let before = build(&folder, "before", EVERY_ACTION);
    let renumbered = changed(&[
        ("02 00 03 89", "02 00 77 89"),
        ("01 \\w3 09 09", "01 \\wx77 09 09"),
        ("1F \\wxDC00", "1F \\wxDC55"),
        ("01 \\wxDC00", "01 \\wxDC55"),
        ("\\7! 01 20", "\\7! 01 01"),
        ("-1 * 0 10 20\n", ""),
        ("09 \\w160 0B \\w900", "0B \\w900 09 \\w160"),
    ]);
    folder.write("sprites/after.nfo", renumbered).quietly("grfcodec -e -u -g1 after.grf");
    assert_eq!(dump(&before).unwrap(), dump(&folder.read("after.grf")).unwrap());
    folder.quietly("diff before.grf after.grf");
}

#[test]
fn changes_are_told_by_item_and_property() {
    let folder = folder();
    let before = build(&folder, "before", EVERY_ACTION);
    let after = changed(&[
        ("09 \\w160 0B \\w900", "09 \\w170 14 05"),
        ("ÞLok für", "ÞZug für"),
        ("\\d1900", "\\d1901"),
        ("4 0 4 4 0 0", "4 1 4 4 0 0"),
        ("06 01 01 03", "06 01 01 04"),
        ("\"ton\"", "\"by\""),
    ]);
    let after = build(&folder, "after", &after);
    let (status, text) = folder.run("diff before.grf after.grf");
    assert_eq!(status, 1);
    let stored = dump(&before).unwrap().replace('\n', "\r\n");
    assert_eq!(Diff::of_texts(&stored, &dump(&after).unwrap()).to_string(), text);
    insta::assert_snapshot!(text);
    assert_eq!(folder.run("diff before.grf art.png").0, 2);
}

#[test]
fn a_stored_text_may_be_anything() {
    let looped = "item\n  graphics: @a\n  @a: switch\n    default: @a\n";
    assert!(Diff::of_texts(looped, &looped.replace("@a", "@b")).is_empty());
    assert_eq!(Diff::of_texts("      \"é: @\n", "").to_string(), "- \"é: @\n");
}

#[test]
fn a_long_chain_of_switches_is_compared() {
    let link = "-1 * 0 02 00 00 81 40 00 FF 01 \\w0 01 01 \\wx8000\n".repeat(20_000);
    let chain = |last| format!("{HEADER}-1 * 0 02 00 00 81 1A 00 {last} 00 \\wx8000\n{link}-1 * 0 03 00 01 00 00 \\w0");
    let [before, after] = ["01", "02"].map(|last| dump(&build(&folder(), "chain", &chain(last))).unwrap());
    let expected = "train 0\n  graphics > default > 1 > 1 > … > 1 > 1 > 1 > 1: compute 1 -> compute 2\n";
    assert_eq!(Diff::of_texts(&before, &after).to_string(), expected);
}

#[test]
fn info_accounts_for_every_byte() {
    let folder = folder();
    let size = build(&folder, "all", EVERY_ACTION).len() as u64;
    insta::assert_snapshot!(folder.run("info all.grf").1);
    let json: serde_json::Value = serde_json::from_str(&folder.run("info all.grf --format json").1).unwrap();
    assert_eq!(json["parts"].as_array().unwrap().iter().map(|part| part["bytes"].as_u64().unwrap()).sum::<u64>(), size);
    assert_eq!(json["checksum"], folder.run("grfid -m all.grf").1.trim());
}

#[test]
fn decompiled_nfo_has_a_line_and_a_meaning_for_each_part_of_an_action() {
    let folder = folder();
    let bytes = build(&folder, "all", EVERY_ACTION);
    folder.quietly("decompile all.grf -o parts");
    folder.quietly("build parts/all.nfo");
    assert_eq!(folder.read("parts/all.grf"), bytes);
    insta::assert_snapshot!(folder.text("parts/all.nfo"));
}
