//! Mistakes in loops and in cells, and their places.

use super::{expanded, project, with_table};
use insta::assert_snapshot;

#[test]
fn a_fault_of_a_value_is_shown_at_its_cell() {
    let body = "#for row in \"t.csv\"
#define CLASS row.class
item(FEAT_TRAINS, row.id, row.number) { property {
    power: row.power hp;
    engine_class: CLASS;
    weight: row.number + unknown;
} }
#endfor";
    let table = "id,number,power,class\nwren,120,450,0\nswift,121,9000000,0\n\nwren,122,1,0\nkite,123,1,STAEM\n";
    let folder = project(body, table);
    assert_snapshot!(folder.run("build a.nml").1);
    folder
        .write("a.nml", folder.text("a.nml").replace(" + unknown", " ton"))
        .write("t.csv", table.split("\n\n").next().unwrap());
    let said: serde_json::Value = serde_json::from_str(&folder.run("build a.nml --format json").1).unwrap();
    let place = |said: &serde_json::Value| format!("{}:{}:{}", said["file"], said["line"], said["column"]);
    assert_eq!([place(&said[0]), place(&said[0]["related"][0])], ["\"t.csv\":3:11", "\"a.nml\":5:12"]);
}

#[test]
fn mistakes_in_loops_are_explained() {
    let source = r#"#for row "t.csv"
#endfor
#for row in stock
#endfor
#for n in 1 .. LAST
#endfor
#for row in "T.cvs"
#endfor
#endfor
#define JOINED(r) a_##r.id
#for row in "t.csv"
row.powr row.note row.name x##row.name
#if row.name > 1
#elif row.power == ""
#error row.id has no power
#endif
#string row.id
JOINED(row)
#if 1
#endfor
#for n in 1..2
"#;
    assert_snapshot!(expanded(&with_table(source, "t.csv", "Id,Power,Name,Note,note \nwren,,The Wren,1,2\n")));
}

#[test]
fn a_table_whose_rows_may_be_mixed_up_is_refused() {
    let tables: [&[u8]; 5] =
        [b"a,b\n1,\"x\n2,y\n", b"a,b\n1,x, y\n", b"a,b\n1, \"x, y\"\n", b"a,b\r\n\r\n1,K\xF6ln\r\n", b""];
    let said = tables.map(|table| expanded(&with_table("#for r in \"t.csv\"\nr.a \"{r.b}\"\n#endfor", "t.csv", table)));
    assert_snapshot!(said.concat());
}

#[test]
fn a_fault_of_every_round_is_shown_ten_times() {
    let table = format!("a,b\n{}", "1,\n".repeat(30));
    let said = expanded(&with_table("#for n, row in \"t.csv\"\nrow.b\n#error n\n#endfor", "t.csv", table));
    assert!(
        said.ends_with("20 errors\n") && said.matches("later rounds of the loop are not shown").count() == 2,
        "{said}"
    );
}

#[test]
fn a_loop_past_a_limit_is_refused() {
    let nested = |line: &str, depth| line.repeat(depth) + "x\n" + &"#endfor\n".repeat(depth);
    let cases = [
        (nested("#for n in 0 .. 2000000000\n", 1), "this loop has 2000000001 rounds, and the limit is 1000000"),
        (nested("#for n in 0 .. 99999999999\n", 1), "the ends of a range must fit in 32 bits"),
        (nested("#for n in [1]\n", 51), "loops are nested beyond the limit of 50 levels"),
        (nested("#for n in [1]\n#include \"a.nml\"\n", 1), "loops are nested beyond the limit of 50 levels"),
        (nested("#for n in 1 .. 1000\n", 4), "this loop would grow beyond the limit of 32 million tokens"),
    ];
    for (source, message) in cases {
        let said = expanded(&with_table(&source, "t.csv", ""));
        assert!(said.starts_with(&format!("error[limit]: {message}\n")), "{said}");
    }
}

#[test]
fn a_macro_in_a_number_and_a_label_with_a_digit_are_explained_and_mended() {
    let body = "#define LAST 1950
railtypetable { RAIL, THRD: [3RDR, ELRL], 750V }
switch (FEAT_TRAINS, SELF, s, tile_powers_railtype(\"THRD\")) { 0..LAST: return 0x0E+LAST; return 2; }
item(FEAT_TRAINS, e, 0) { graphics { power: s; } }";
    let folder = project(body, "");
    assert_snapshot!(folder.run("check a.nml").1);
    assert_eq!(folder.run("check --fix a.nml").0, 0);
    let mended = folder.text("a.nml");
    assert!(
        mended.contains("[\"3RDR\", ELRL], \"750V\"") && mended.contains("0 .. LAST: return 0x0E + LAST"),
        "{mended}"
    );
}
