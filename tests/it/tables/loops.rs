//! What loops give.

use super::{expanded, with_table};

const TABLE: &str = "id,n,kind,note,list\nwren,2,Steam,,\"a, b\"\nswift,0,diesel,0.5,\n";

#[track_caller]
fn expect(cases: &[(&str, &str)]) {
    for (source, wanted) in cases {
        assert_eq!(expanded(&with_table(source, "t.csv", TABLE)), *wanted, "{source}");
    }
}

/// Each source stands in a loop over the table.
#[track_caller]
fn expect_for_rows(cases: &[(&str, &str)]) {
    cases.iter().for_each(|(body, wanted)| expect(&[(&format!("#for row in \"t.csv\"\n{body}\n#endfor\n"), wanted)]));
}

#[test]
fn ranges_and_lists_go_round_in_order() {
    expect(&[
        ("#for n in 1..3\nn\n#endfor\nn", "1 / 2 / 3 / n"),
        ("#define A 2\n#for n in A..A + 1\nn\n#endfor\n#for n in -1..A\nn\n#endfor", "2 / 3 / -1 / 0 / 1 / 2"),
        ("#define R 4..5\n#define A 2\n#for n in R\nn\n#endfor\n#for n in A..2\nn\n#endfor", "4 / 5 / 2"),
        ("#for n in 1 .. 0\nn\n#endfor\n#for n in []\nn\n#endfor\nend", "end"),
        ("#for i, x in [a, f(1, 2), \"c\",]\ni: x;\n#endfor", "0: a; / 1: f(1, 2); / 2: \"c\";"),
        ("#define L x, y\n#for x in L\nv_##x x\n#endfor", "v_x x / v_y y"),
        ("#for a in 1..2\n#for b in a..2\nv##a##_ ## b\n#endfor\n#endfor", "v1_1 / v1_2 / v2_2"),
        ("#define n 9\n#for n in [1]\n#for n in [2]\nn\n#endfor\nn\n#endfor\nn", "2 / 1 / 9"),
        ("#for n in [7]\n0..n n..9 0x0E+n 1..2 \"n {m}\" // n\n#endfor", "0.. 7 7 ..9 0x0E+7 1..2 \"n {m}\" // n"),
        ("#if 0\n#for n in nothing\n#endfor\n#endif\n#for n in [1]\n/*\n#endfor */n\n#endfor", "/* / #endfor */1"),
    ]);
}

#[test]
fn cells_are_joined_into_names_and_strings() {
    expect_for_rows(&[
        ("STR_##row.id row.id##_##row.n", "STR_wren wren_2 / STR_swift swift_0"),
        (
            "\"gfx/{row.id}_{row.N}.png\" \"a/\" ## row.kind",
            "\"gfx/wren_2.png\" \"a/Steam\" / \"gfx/swift_0.png\" \"a/diesel\"",
        ),
        ("[row.list] f(row.list)", "[a, b] f(a, b) / [] f()"),
        ("#for x in row.list\nrow.id##x\n#endfor", "wrena / wrenb"),
        ("#for n in 1..row.n\nn\n#endfor", "1 / 2"),
        ("#for x in [row.id, row.n + 1]\nx\n#endfor", "wren / 2 + 1 / swift / 0 + 1"),
    ]);
}

#[test]
fn conditions_compare_cells_as_numbers_or_as_texts() {
    let cases = [
        ("row.n", "wren"),
        ("row.n != \"\"", "wren / swift"),
        ("defined(row.note)", "swift"),
        ("!row.list", "swift"),
        ("row.kind == \"steam\"", "wren"),
        ("row.kind != steam", "swift"),
        ("row.n == steam", ""),
        ("row.n * 2 > 3 || row.note > -0.6 && row.note >= 0.5", "wren / swift"),
        ("row.note < 0.5", "wren"),
    ];
    cases.iter().for_each(|(test, wanted)| expect_for_rows(&[(&format!("#if {test}\nrow.id\n#endif"), wanted)]));
    expect_for_rows(&[
        ("#ifndef row.note\nrow.id\n#endif", "wren"),
        ("#define diesel 1\n#if row.kind == diesel\nrow.kind\n#endif", "1"),
        (
            "#for k in [steam, diesel]\n#if k == row.kind && k != other\nrow.id k\n#endif\n#endfor",
            "wren steam / swift diesel",
        ),
    ]);
}

#[test]
fn macros_get_the_values() {
    let over = |macros: &str, body: &str| format!("{macros}\n#for row in \"t.csv\"\n{body}\n#endfor\n");
    expect(&[
        (&over("#define F(a, b) a##_x #a b", "F(row.id,\n row.n)"), "wren_x \"wren\" 2 / swift_x \"swift\" 0"),
        (&over("#define N row.n\n#define G(r) r.id", "N G(row)"), "2 wren / 0 swift"),
        (&over("#define SOME (row.n > 1)", "#if SOME\nrow.id\n#endif"), "wren"),
        (&over("", "#define F(x) x##row.id row.n\nF(a_)"), "a_wren 2 / a_swift 0"),
        (&(over("", "#define N_##row.id row.n") + "N_swift N_wren"), "0 2"),
    ]);
}

#[test]
fn an_included_file_is_a_part_of_the_loop() {
    let folder = with_table("#for row in \"t.csv\"\n#include \"{row.id}.pnml\"\n#endfor", "t.csv", TABLE);
    folder.write("wren.pnml", "first row.n").write("swift.pnml", "#for x in [1]\nSTR_##row.id x\n#endfor");
    assert_eq!(expanded(&folder), "first 2 / STR_swift 1");
}

#[test]
fn a_comment_of_nfo_is_no_loop() {
    for text in ["#for details see the readme\n", "# for use in towns\n", "#string ids\n"] {
        assert!(!grfc::preprocess::is_needed(text.as_bytes()), "{text}");
    }
}

#[test]
fn fmt_keeps_what_a_loop_reads_as_one() {
    let source = "#for row in \"t.csv\"\nitem(FEAT_TRAINS,row.id##_a,row.n){property{\nname:string(STR_ ## row.id);speed:row.n km/h;}}\n#endfor\n";
    let folder = with_table(source, "t.csv", TABLE);
    assert_eq!(folder.run("fmt a.nml"), (0, "1 file formatted\n".to_owned()));
    insta::assert_snapshot!(folder.text("a.nml"), @r#"
    #for row in "t.csv"
    item(FEAT_TRAINS, row.id##_a, row.n) {
        property {
            name: string(STR_ ## row.id);
            speed: row.n km/h;
        }
    }
    #endfor
    "#);
    assert_eq!((folder.run("fmt a.nml t.csv").0, folder.text("t.csv")), (1, TABLE.to_owned()));
}
