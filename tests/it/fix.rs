//! `grfc check --fix` changes what the fix says, in the place that it means, and nothing else.

use crate::folder::Folder;

const HEADER: &str =
    "grf { grfid: \"EX01\"; name: string(STR_A); desc: string(STR_A); version: 1; min_compatible_version: 1; }\n";

fn switch(cases: &str) -> String {
    format!("switch(FEAT_TRAINS, SELF, cost, build_year) {{\n{cases}\nreturn 2; }}\n")
}

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_A :A\n");
    folder
}

/// A source after its fixes, without the header.
fn fixed(text: &str) -> String {
    let folder = project();
    let (status, said) = folder.write("a.nml", format!("{HEADER}{text}")).run("check --fix a.nml");
    assert_eq!(status, 0, "{said}");
    folder.text("a.nml").replace(HEADER, "")
}

#[test]
fn a_range_is_mended_around_its_comments_and_line_breaks() {
    for (before, after) in [
        ("-7 /* was -5..5 */ ..9: return 1;", "-7 /* was -5..5 */ ..-1: return 1; 0..9: return 1;"),
        ("-7 // to..\n.. /* .. */ 9: 1;", "-7 // to..\n..-1: return 1; 0.. /* .. */ 9: 1;"),
        ("-7..9: (1 + // one\n 2)*3;", "-7..-1: return (1 + 2)*3; 0..9: (1 + // one\n 2)*3;"),
        ("-7..9: return;", "-7..-1: return; 0..9: return;"),
        ("9\n.. 1: 1;", "1\n.. 9: 1;"),
    ] {
        assert_eq!(fixed(&switch(before)), switch(after));
    }
}

#[test]
fn a_fix_is_left_out_where_the_preprocessor_could_give_it_another_meaning() {
    let old = grfc::spec::constants().find(|constant| constant.replaced_by.is_some()).unwrap();
    let (deprecated, successor) = (format!("param[0] = {};\n", old.name), old.replaced_by.unwrap());
    assert_eq!(fixed(&deprecated), format!("param[0] = {successor};\n"));
    for text in [
        switch("-7..9:\n#ifdef HEAVY\nreturn 3;\n#else\nreturn 1;\n#endif"),
        format!("#define {successor} 77\n{deprecated}"),
        format!("#line 100\n{deprecated}"),
        format!("# 100 \"a.nml\"\n{deprecated}"),
    ] {
        assert_eq!(fixed(&text), text);
    }
}

#[test]
fn a_successor_that_a_parameter_hides_is_not_written() {
    let old = grfc::spec::constants().find(|constant| constant.replaced_by.is_some()).unwrap();
    let text =
        format!("switch(FEAT_TRAINS, SELF, sum, {0}, {0} + {1}) {{ return; }}\n", old.replaced_by.unwrap(), old.name);
    assert_eq!(fixed(&text), text);
}

#[test]
fn a_file_that_is_included_twice_is_left_alone() {
    let (folder, part) = (Folder::new(), "7 * 2 0C 00\n");
    folder
        .write("a.pnfo", "0 * 4 00 00 00 00\n1 * 3 08 08 \"EX01\" \"A\" 00 00\n#include \"part\"\n#include \"part\"\n");
    let (_, said) = folder.write("part", part).run("check --fix a.pnfo");
    assert!(said.starts_with("mended 1 fault in 1 file"), "{said}");
    assert_eq!(folder.text("part"), part);
}

#[test]
fn a_comment_amid_the_count_of_sprites_is_not_lost() {
    let text = "0 * 4 07 00 // low\n00 00\n1 * 9 08 08 \"EX01\" \"A\" 00 00\n";
    let folder = Folder::new();
    assert!(folder.write("a.nfo", text).run("check --fix a.nfo").1.contains("[sprite-count]"));
    assert_eq!(folder.text("a.nfo"), text);
}

#[test]
fn lines_that_end_in_a_return_keep_it() {
    let encodings: [fn(String) -> Vec<u8>; 2] =
        [String::into_bytes, |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        let saved = |cases| encode(format!("// First\n{HEADER}{}", switch(cases)).replace('\n', "\r"));
        let folder = project();
        folder.write("a.nml", saved("9..1: 1;")).run("check --fix a.nml");
        assert_eq!(folder.read("a.nml"), saved("1..9: 1;"));
    }
}

#[test]
fn broken_utf_16_is_not_rewritten() {
    let text = format!("\u{FEFF}{HEADER}{}// ", switch("9..1: 1;"));
    let saved: Vec<u8> = text.encode_utf16().chain([0xD800]).flat_map(u16::to_le_bytes).collect();
    let folder = project();
    let (status, said) = folder.write("a.nml", &saved).run("check --fix a.nml");
    assert!(status == 1 && said.contains("not UTF-16"), "{said}");
    assert_eq!(folder.read("a.nml"), saved);
}
