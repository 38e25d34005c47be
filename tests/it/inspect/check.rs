//! `grfc check` on NFO and on a .grf.

use super::{EVERY_ACTION, HEADER, build, folder};

fn short(nfo: &str) -> String {
    folder().write("a.nfo", nfo).run("check --format short a.nfo").1
}

/// Lines of bytes as the sprites after a header; a line that starts with `-1` or `//` stays as it is.
fn sprites(lines: &str) -> String {
    let line = |line: &str| format!("{}{line}\n", if line.starts_with(['-', '/']) { "" } else { "-1 * 0 " });
    HEADER.to_owned() + &lines.split(" | ").map(line).collect::<String>()
}

#[test]
fn a_sound_file_has_no_faults_in_either_form() {
    let folder = folder();
    build(&folder, "all", EVERY_ACTION);
    // Its items only show the forms of their properties, and are not meant to be played with.
    folder.quietly("check --allow incomplete-item,ignored-by-game,purchase-differs all.nfo");
    folder.quietly("check --allow incomplete-item,ignored-by-game,purchase-differs all.grf");
}

#[test]
fn each_fault_is_reported_once_at_its_byte() {
    let picture = "-1 art.png 8bpp 0 0 4 4 0 0 normal";
    let cases = [
        "00 00 01 01 00 09 A0",
        "00 00 02 01 00 0B 10 09 70 00",
        "00 14 01 01 00 40 00",
        "00 07 01 01 00 0B 10",
        "00 09 01 01 FF \\w300 08 00",
        "00 00 02 01 00 09 \\w1 09 \\w2",
        "00 0A 02 01 00 08 00 1F \\wxDC00",
        "00 0A 02 01 00 08 00 0A 01 \\d2 00 00 01 00 80",
        &format!("01 00 01 02 | {picture} | 0C 00"),
        &format!("0A 01 01 \\w100 | {picture} | {picture} | {picture}"),
        &format!("01 00 02 01 | {picture} | {picture} | 02 00 00 01 01 \\w0 \\w2 | 03 00 01 00 00 \\w0"),
        "02 00 00 81 40 00 FF 02 \\wx8000 01 01 \\wx8000 | 03 00 01 00 00 \\w0",
        "02 00 00 81 40 00 FF 04 \\wx8000 01 02 \\wx8000 03 04 \\wx8000 02 03 \\wx8000 09 08 \\wx8000 | 03 00 01 00 00 \\w0",
        "02 00 00 81 40 60 FF 00 00 30 1A 20 01 \\2psto 1A 00 01 00 \\wx8000 | 03 00 01 00 00 \\w0",
        "02 00 00 80 00 00 03 \\wx8000 \\wx8001 \\wx8002 | 03 00 01 00 00 \\w0",
        "02 09 00 41 \\d1 \\wx10 00 \\d1 \\w0 00 00 80 | //@@USEID2 00",
        "02 0A 00 02 02 01 00 01 01 00 00 | //@@USEID2 00",
        "02 00 00 81 40 00 FF 00 \\wx8000 | 03 00 81 00 02 01 \\w0 01 \\w0 \\wx8001",
        "04 00 7F 01 00 \"Þ\" C3 \"x\" 9A 70 9A 15 80 00",
        "04 00 70 02 00 \"one\" 00",
        "05 09 13 | 05 70 00",
        &format!("07 00 04 \\7= \\d1 01 | 0A 01 01 \\w100 | {picture}"),
        "07 00 04 30 \\d1 00 | 07 00 04 \\7G \\d1 00 | 07 00 03 \\7= 01 02 03 00 | 10 05",
        "08 09 \"EX02\" \"B\" 00",
        "0B 07 7F 09 \"x\" 00",
        "0D 81 20 FF 90",
        "0F 81 7F \"A\" 00 00 01 02 1F 02 00 \"x\" 00 81 05",
        "06 00 01 00 FF",
        "30 00",
        "02 07 00 80 04 07 04 \\wx8000 \\wx8001 \\wx8002 \\wx8003 | //@@USEID2 00",
        "02 09 00 00 \\dx0000C001 \\d0 00 00 10 10 10 | //@@USEID2 00",
        "00 0A 02 01 00 08 00 0A 01 \\d9 00 00 01 00 80",
    ];
    insta::assert_snapshot!(cases.map(|case| format!("{case}\n{}", short(&sprites(case)))).join("\n"));
}

#[test]
fn faults_of_the_header() {
    let info = "-1 * 0 14 \"C\" \"INFO\" \"B\" \"MINV\" \\w4 \\d2 \"B\" \"PALS\" \\w1 \"X\" \"B\" \"NPAR\" \\w1 01 \"T\" \"WHAT\" 7F 00
        \"C\" \"PARA\" \"C\" \\d1 \"B\" \"DFLT\" \\w4 \\d9 \"B\" \"LIMI\" \\w8 \\d0 \\d2 00 00 00 00\n";
    let (count, identity) = HEADER.split_at(10);
    let train = "-1 * 0 00 00 01 01 00 09 \\w80\n";
    let cases = [[count, train, ""], ["", identity, ""], [count, train, identity], [count, info, identity]];
    insta::assert_snapshot!(cases.map(|case| short(&case.concat())).join("\n"));
}

#[test]
fn what_an_action_6_writes_raises_no_alarm() {
    for case in [
        // A property's number, a count, a divisor, the id of a group, a sprite set, a number of sprites, and a label.
        "06 00 01 05 FF | 00 00 01 01 00 70 00",
        "06 00 01 02 FF | 00 00 00 01 00 09 \\w80",
        "06 00 01 08 FF | 02 00 00 81 40 40 FF 00 00 00 \\wx8000 | 03 00 01 00 00 \\w0",
        "02 00 07 81 40 00 FF 00 \\wx8000 | 06 00 01 05 FF | 03 00 01 00 00 \\w1",
        "01 00 01 01 | 00 | 06 00 01 05 FF | 02 00 00 01 00 \\w9 | 03 00 01 00 00 \\w0",
        "06 00 01 02 FF | 0A 01 00 \\w100 | -1 art.png 8bpp 0 0 4 4 0 0 normal",
        "06 00 01 05 FF | 07 83 01 \\7= 00 77 | 10 05",
    ] {
        assert_eq!(short(&sprites(case)), "", "{case}");
    }
}

#[test]
fn comment_commands_silence_warnings_but_no_errors() {
    let unused = "02 00 00 81 40 00 FF 00 \\wx8000";
    for command in ["WARNING DISABLE 94", "lint=off", "LINT ERROR"] {
        assert_eq!(short(&sprites(&format!("//@@{command} | {unused}"))), "", "{command}");
    }
    assert_eq!(short(&sprites("//@@DEFINEID2 00 05 | 03 00 01 00 00 \\w5")), "");
    assert!(
        short(&sprites(&format!("//@@WARNING DISABLE 94 | //@@WARNING DEFAULT 94 | {unused}"))).contains("unused-id")
    );
    assert!(short(&sprites("//@@LINT OFF | 00 00 01")).contains("truncated-action"));
}

#[test]
fn a_build_passes_faults_on_and_a_grf_shows_them_in_a_listing() {
    let folder = folder();
    let bytes = build(&folder, "a", &sprites("0C 00 | 00 00 02 01 00 09 \\w80 70 01"));
    let (status, said) = folder.run("check a.grf");
    assert_eq!(status, 1);
    insta::assert_snapshot!(said);
    let (status, said) = folder.write("cut.grf", &bytes[..30]).run("check cut.grf");
    assert!(status == 1 && said.contains("damaged-file") && said.contains("at byte 29"), "{said}");
}

#[test]
fn a_fix_renumbers_and_corrects_lengths() {
    let folder = folder();
    let identity = "08 08 \"EX01\" \"A\" 00 00";
    folder.write("a.nfo", format!("0 * 4 \\d9\n4 * 2 {identity}\n5 * 2 0C 00 // note\n-1 * 0 0C 01\n9 * 7 0C\n"));
    assert_eq!(folder.run("check --fix a.nfo").0, 0);
    assert_eq!(
        folder.text("a.nfo"),
        format!("0 * 4 04 00 00 00\n1 * 9 {identity}\n2 * 2 0C 00 // note\n-1 * 0 0C 01\n4 * 1 0C\n")
    );
}
