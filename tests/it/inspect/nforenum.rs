//! `grfc nforenum`.

use super::{EVERY_ACTION, HEADER, build, folder};
use std::io::Write;
use std::process::Stdio;

const UNUSED: &str = "-1 * 0 02 00 00 81 40 00 FF 00 \\wx8000\n";

/// The exit status, and the file afterwards.
fn renumbered(options: &str, nfo: &str) -> (i32, String) {
    let folder = folder();
    (folder.write("a.nfo", nfo).run(&format!("nforenum {options} a.nfo")).0, folder.text("a.nfo"))
}

#[test]
fn it_repairs_the_header_counts_and_calculates() {
    let source = "# 1 \"a.pnfo\"
  -1 * 1 00
-1 * 0 08 08 \"EX01\" \"A\" 00 00 // kept
//@@LET row = (start 2 *) NOPRESERVE
//@@VERSIONCHECK 020A0276 \"a63\"
//!!Warning (1): from an earlier run
 77 * 3 0A 01 \\b(row 2 /)
\t\\w1576
art.png 8bpp 0(row 1 +)4 4 0 0 normal
   | art.png 8bpp 0 0 8 8 0 0 zi2
-1 * 0 11 \\w1
-1 ** horn.wav";
    let folder = folder();
    folder.write("sprites/a.nfo", source).quietly("nforenum -s -L start=1 a");
    assert_eq!(folder.text("sprites/a.nfo.bak"), source);
    let once = folder.text("sprites/a.nfo");
    folder.quietly("nforenum -k sprites/a");
    assert_eq!(folder.text("sprites/a.new.nfo"), once);
    folder.quietly("grfcodec -e -g2 a.grf");
    insta::assert_snapshot!(once);
}

#[test]
fn the_meaning_and_the_line_endings_stay() {
    let folder = folder();
    let (status, text) = renumbered("", &EVERY_ACTION.replace('\n', "\r\n"));
    assert_eq!((status, text.matches('\n').count()), (0, text.matches("\r\n").count()));
    build(&folder, "before", EVERY_ACTION);
    build(&folder, "after", &text);
    folder.quietly("diff before.grf after.grf");
}

#[test]
fn a_header_keeps_its_escapes_and_a_base_set_gets_no_count() {
    let (_, text) =
        renumbered("", "// Mine\n// (Info version 7)\n// Escapes: 2+ own\n// Format: x\n-1 * 0 0C \\own 00 00 00\n");
    assert!(text.starts_with("// Mine\n// (Info version 7)\n// Escapes: 2+ own\n// Format: "), "{text}");
    assert!(text.ends_with("    0 * 4\t 01 00 00 00\n    1 * 5\t 0C \\own 00 00 00\n"), "{text}");
    let (status, text) = renumbered("", "-1 art.png 0 0 09 4 4 0 0\n-1 * 0 00\n");
    assert!(status == 0 && text.ends_with("    0 art.png 0 0 09 4 4 0 0\n    1 * 1\t 00\n"), "{text}");
}

#[test]
fn a_numbered_sprite_may_be_in_a_folder_whose_name_is_hexadecimal() {
    let folder = folder();
    let (status, text) =
        renumbered("", &format!("{HEADER}-1 * 0 0A 01 01 \\w1\n-1 2cc\\art.png 8bpp 0 0 4 4 0 0 normal\n"));
    assert!(status == 0 && text.contains("3 2cc"), "{text}");
    build(folder.write("2cc/art.png", folder.read("art.png")), "a", &text);
}

#[test]
fn the_status_tells_the_gravest_message() {
    let undefined = "-1 * 0 03 00 01 00 00 \\w7\n";
    for (options, sprites, status) in [
        ("", UNUSED, 3),
        ("-w 5,94", UNUSED, 0),
        ("-l-", UNUSED, 0),
        ("-l error -W94", UNUSED, 3),
        ("", &format!("//@@WARNING DISABLE 94\n{UNUSED}"), 0),
        ("--lock", &format!("//@@WARNING DISABLE 94\n{UNUSED}"), 3),
        ("", undefined, 4),
        ("-w62 -b+ -Dfolder --write-data", undefined, 0),
        ("-w42", "-1 * 0 00 00\n", 4),
        ("", "-1 * 0 0C ZZ\n", 5),
        ("-l-", "-1 art.png 0 0 09 4 4 0 0\n-1 art.png 8bpp 0 0 4 4 0 0 normal\n", 5),
        ("-z", "", 1),
        ("missing", "", 6),
    ] {
        assert_eq!(renumbered(options, &format!("{HEADER}{sprites}")).0, status, "{options} {sprites}");
    }
    for refused in ["hello\n", "// a\n// (Info version 9)\n"] {
        assert_eq!(renumbered("", refused), (5, refused.to_owned()));
    }
}

#[test]
fn a_faulty_line_takes_only_its_own_sprite_with_it() {
    let commented = |lines: &str| {
        let (status, text) = renumbered("", &format!("{HEADER}-1 * 0 0C 01\n{lines}\n-1 * 0 0C 02\n"));
        assert!(status == 5 && text.ends_with("* 2\t 0C 02\n"), "{text}");
        text.lines().skip(3).filter_map(|line| line.strip_prefix("//")).collect::<Vec<_>>().join("\n")
    };
    for stray in ["stray line", "a bad one", "-1 art.gif 8bpp 0 0 4 4 0 0 normal", "| art.png 8bpp 0 0 4 4 0 0 zi2"] {
        assert_eq!(commented(stray), stray);
    }
    assert_eq!(commented("stray line\n03"), "stray line");
    for faulty in ["\"open", "03 \\b999", "\"a\" ZZ", "03 0G 05 // typo"] {
        assert_eq!(commented(&format!("{faulty}\n04")), format!("-1 * 0 0C 01\n{faulty}\n04"));
    }
}

#[test]
fn options_change_the_text() {
    let source = format!(
        "{HEADER}//!!old\n9{}-1 * 0 0C 00\n  ZZ\n-1 * 0 04 00 7F 02 00 \"x\" 00\n-1 * 0 06 00 01 01\n-1 * 0 0C 01",
        &UNUSED[2..]
    );
    let text = |options| format!("{options}\n{}", renumbered(options, &source).1.splitn(4, '\n').last().unwrap());
    insta::assert_snapshot!(["-p -c ;", "-d", "-a -o+"].map(text).join("\n"));
}

#[test]
fn without_arguments_it_is_a_filter_also_under_its_own_name() {
    let folder = folder();
    let program = folder.path(&format!("nforenum{}", std::env::consts::EXE_SUFFIX));
    assert_eq!(folder.run("links .").0, 0);
    let mut child = std::process::Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(HEADER.as_bytes()).unwrap();
    assert_eq!(child.wait_with_output().unwrap().stdout, renumbered("", HEADER).1.as_bytes());
}

#[test]
fn a_source_for_the_preprocessor_builds_as_it_does_through_nforenum() {
    let sprites = "-1 * 0 08 08 \"EX01\" \"A\" 00 00\n-1 * 0 0A 01 01 \\w1\n-1 art.png 8bpp 0 0 4 4 0 0 normal\n";
    let header = "// Mine\n// (Info version 32)\n";
    for count in ["-1 * 4 00 00 00 00\n", "0 * 4 76 0B 00 00\n", "-1 * 1 00\n", "0 * 0\n", "", "//@@DIFF\n"] {
        let (folder, text) = (folder(), format!("{header}{count}{sprites}"));
        folder.write("old.nfo", &text).quietly("nforenum -s old.nfo");
        assert_eq!(folder.run("build old.nfo").0, 0);
        for name in ["a.pnfo", "a.cnfo"] {
            folder.write(name, &text).quietly(&format!("build {name}"));
            assert_eq!(folder.read("a.grf"), folder.read("old.grf"), "{name}: {count}");
            folder.quietly(&format!("check {name}"));
        }
    }
}
