//! `grfc fmt`: the style, what it keeps, and what it refuses.

use crate::folder::Folder;
use grfc::nml::format::format;
use grfc::source::Sources;
use insta::assert_snapshot;

fn try_format(name: &str, text: &str) -> Option<String> {
    let mut sources = Sources::default();
    let file = sources.add(name, text.into()).unwrap();
    format(&sources[file]).ok().map(|bytes| String::from_utf8(bytes).unwrap())
}

#[track_caller]
fn formatted(name: &str, text: &str) -> String {
    let once = try_format(name, text).expect("it is formatted");
    assert_eq!(try_format(name, &once).as_ref(), Some(&once), "formatting twice differs for:\n{text}");
    once
}

const UNTIDY: &str = r#"

	/*
	 * A heading
	 */
grf{grfid:"ABCD";name:string(STR_NAME);desc:string(STR_NAME);version:1;min_compatible_version:1;param 0{cheap{type:bool;}}}
param [ 1 ]=cheap?- 1:2*( 3-param[2] ) ;  // why



if(param[1]>=0&&!cheap)
{

  param[2]=~1;
}
else
if (cheap) { param[2] = 3; }
else {
/* nothing */
}
switch(FEAT_TRAINS,SELF,by_age,age_in_days/365)
{ 0 .. 4:return 1; 5..LAST:return -2;
return 3; }
switch (FEAT_TRAINS, SELF, long_heading,
max(1,2)) {
return 1+
2;
}
item (FEAT_TRAINS,engine){
property{
speed:		100km/h;	// fast
weight:		12ton;		// heavy
cargo_capacity:	1;
}
graphics{
}
}
town_names{styles:string(STR_NAME);
{text("a",1),text("b",1)}}"#;

#[test]
fn the_style() {
    assert_snapshot!(formatted("set.nml", UNTIDY));
}

const TABLES: &str = r#"template columns(x) {
//  left  y   w   h
  [  0+x, 0,  8, 24]   // north
  [100+x, 0, 22,  8]   // east
}
template no_padding(x) {
  [0, 0,8,8]
  [10,0,8,8]
}
template no_columns(x) {
  [0,0,8,8]
  [100+x,0,8,8]
}
spriteset(a,     "a.png") {columns(  0)}
spriteset(other, "a.png") {columns(100)}
spriteset(labelled, "a.png") {
        first: [0, 0,  8, 8]
               [0, 0, 16, 8]
}
"#;

#[test]
fn tables_keep_their_columns() {
    assert_snapshot!(formatted("set.nml", TABLES));
}

const MACROS: &str = r#"#include "other.pnml"
#define PATH(file)   #file
#define WAGON(name,  tonnes) \
	item(FEAT_TRAINS, name##_wagon) {   \
	    property{weight:tonnes ton;} }  \

WAGON( coal,  12 )
   WAGON(2cc,0x0E+N)
spriteset(set,PATH(gfx/a-b.png)){TEMPLATE(1,2)}
switch(FEAT_TRAINS,SELF,ranges,min(1,2)){
  #ifdef EARLY
0..LAST:1; // goes on \
      here:2;
  #else
0 .. LAST:0x0E+N;
  #endif
DEFAULTS
}
"#;

#[test]
fn what_matters_to_the_preprocessor_stays() {
    assert_snapshot!(formatted("part.pnml", MACROS));
    assert_eq!(formatted("part.pnml", "#define OPEN \\"), "#define OPEN \\\n\n");
    // A file that parses as it stands may still be included by one that defines `PATH`.
    assert_eq!(formatted("part.nml", "a=PATH(b/c)+min(b/c,1);"), "a = PATH(b/c) + min(b / c, 1);\n");
}

#[test]
fn any_white_space_gives_a_stable_result_with_the_same_words() {
    let mut random = fastrand::Rng::with_seed(8);
    let gaps = [" ", " ", " ", "  ", "\t", "     ", "\n", "\n\n\n", " /* c */ ", " // c\n", "\n  /*\n * c\n */\n"];
    let words = |text: &str| text.split_whitespace().collect::<String>();
    let tidy = [formatted("set.nml", UNTIDY), TABLES.to_owned()].concat();
    let lines = tidy.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    let lines: Vec<&str> = lines.map(|line| line.split("//").next().unwrap()).collect();
    for _ in 0..200 {
        let rarity = random.usize(1..40);
        let mut text = String::new();
        for character in lines.join("\n").chars() {
            match character {
                ' ' | '\n' if random.usize(..rarity) == 0 => text += gaps[random.usize(..gaps.len())],
                other => text.push(other),
            }
        }
        assert_eq!(words(&formatted("set.nml", &text)), words(&text));
    }
}

#[test]
fn files_keep_their_encoding_and_line_ends() {
    let folder = Folder::new();
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    folder.write("a.nml", "\u{FEFF}a=1;\r\nb=2;").write("sub/b.pnml", wide("\u{FEFF}A=1; // 列車"));
    folder.write("c.nml", b"a=1; // caf\xE9\n").write("tidy.nml", "a = 1;\n").write(".hidden/d.nml", "a=1;");
    let (status, listed) = folder.run("fmt --check");
    assert_eq!(
        (status, listed.replace('\\', "/").as_str()),
        (1, "a.nml\nc.nml\nsub/b.pnml\n3 files would be formatted\n")
    );
    assert_eq!(folder.run("fmt"), (0, "3 files formatted\n".to_owned()));
    assert_eq!(folder.text("a.nml"), "\u{FEFF}a = 1;\r\nb = 2;\r\n");
    assert_eq!(folder.read("sub/b.pnml"), wide("\u{FEFF}A = 1; // 列車\n"));
    assert_eq!(folder.read("c.nml"), b"a = 1; // caf\xE9\n");
    folder.quietly("fmt --check");
}

#[test]
fn standard_input_goes_to_standard_output() {
    let folder = Folder::new();
    folder.write("in", "  USE(a)\nb=1;");
    let run = |line| folder.command(line).stdin(std::fs::File::open(folder.path("in")).unwrap()).output().unwrap();
    assert_eq!(run("fmt --stdin-name part.pnml -").stdout, b"USE(a)\nb = 1;\n");
    let refused = run("fmt -");
    assert_eq!((refused.status.code(), refused.stdout.len()), (Some(1), 0));
}

#[test]
fn what_cannot_be_read_is_left_alone() {
    let folder = Folder::new();
    let files = [
        ("a.nml", "a=1\nb=2;\n"),
        ("b.pnml", "if(a){\n"),
        ("c.pnml", "a=\"open;\n"),
        ("d.pnml", "a=__LINE__;\n"),
        ("e.pnml", "a=wo\\\nrd;\n"),
    ];
    for (name, text) in files {
        folder.write(name, text);
    }
    let (status, said) = folder.write("f.nml", "a=1;").run("fmt");
    assert_eq!((status, folder.text("f.nml").as_str()), (1, "a = 1;\n"));
    files.iter().for_each(|(name, text)| assert_eq!(folder.text(name), *text));
    assert_snapshot!(said);
}

#[test]
fn a_new_project_of_any_kind_is_in_the_standard_layout() {
    let folder = Folder::new();
    for kind in grfc::driver::SAMPLES.iter().map(|sample| sample.kind) {
        assert_eq!(folder.run(&format!("new {kind} --kind {kind}")).0, 0);
        folder.quietly(&format!("fmt --check {kind}"));
    }
}

#[test]
fn lines_that_end_in_a_return_keep_it() {
    let folder = Folder::new();
    assert_eq!(folder.write("a.nml", "// one\ra=1;b=2;\r").run("fmt"), (0, "1 file formatted\n".to_owned()));
    assert_eq!(folder.text("a.nml"), "// one\ra = 1;\rb = 2;\r");
    folder.quietly("fmt --check");
}

#[test]
fn a_line_stays_whole_where_that_matters() {
    for (before, after) in [
        // To the preprocessor, the second line is a part of the comment.
        ("// c:\\gfx\\\na=1;b=2;\nc=3;d=4;", "// c:\\gfx\\\na = 1; b = 2;\nc = 3;\nd = 4;\n"),
        ("if(a){\n// c:\\\n\n}", "if (a) {\n    // c:\\\n\n}\n"),
        ("a=1;b=2; // grfc: allow(unused-parameter)", "a = 1; b = 2; // grfc: allow(unused-parameter)\n"),
    ] {
        assert_eq!(formatted("set.nml", before), after);
    }
    assert_eq!(formatted("part.pnml", "A\\\n  B"), "A\\\n B\n");
    assert_eq!(formatted("part.pnml", "QUOTE(a,\\\nb)"), "QUOTE(a,\\\nb)\n");
}

/// What becomes of `parts/part.nml`, formatted by itself, when `set.pnml` includes it after these lines.
/// `None` is a refusal, which must leave the file as it was.
fn included_after(lines: &str, part: &str) -> Option<String> {
    let folder = Folder::new();
    folder.write("set.pnml", "#include \"macros.h\"\n#include \"parts/part.nml\"\n").write("macros.h", lines);
    let (status, said) = folder.write("parts/part.nml", part).run("fmt parts/part.nml");
    let after = folder.text("parts/part.nml");
    assert!(status == 0 || after == part && said.contains("[not-formatted]"), "{said}");
    (status == 0).then_some(after)
}

#[test]
fn a_file_that_may_use_a_line_number_is_left_alone() {
    for (lines, value) in [
        ("", "__LINE__"),
        ("#define HERE __LINE__\n#define ID (HERE + 1)", "ID"),
        ("#ifdef OTHER\n#define ID \\\n__LINE__\n#endif", "ID"),
        ("#define JOIN(a, b) a##b", "JOIN(__LI, NE__)"),
    ] {
        assert_eq!(included_after(lines, &format!("\n\n\na = {value};\n")), None, "{lines}");
    }
    assert_eq!(included_after("#define HERE __LINE__", "\n\na=1;").unwrap(), "a = 1;\n");
    assert_eq!(included_after("", "a = __LINE__;\n").unwrap(), "a = __LINE__;\n");
    assert_eq!(formatted("part.pnml", "#define HERE __LINE__\na=1;"), "#define HERE __LINE__\na = 1;\n");
}

#[test]
fn the_arguments_of_any_macro_of_the_project_keep_their_spaces() {
    for (lines, value) in [
        ("#define sound(x) #x", "sound(a-b)"),
        ("#define string(x) #x", "string(a-b)"),
        ("#ifdef OTHER\n#define min(x) #x\n#endif", "min(a-b)"),
    ] {
        assert_eq!(included_after(lines, &format!("a={value};")).unwrap(), format!("a = {value};\n"));
    }
    assert_eq!(formatted("part.pnml", "a=PICK(1)(a-b);"), "a = PICK(1)(a-b);\n");
}

#[test]
fn a_layout_that_changes_the_expansion_is_refused() {
    assert_eq!(included_after("#define LENGTH km", "a = 1*LENGTH/h;"), None);
    assert_eq!(included_after("#define QUOTE(x) #x\n#define OPEN QUOTE(", "a = (OPEN+b-c);"), None);
}

#[test]
fn the_macros_of_a_target_count_and_only_the_file_at_fault_is_refused() {
    let folder = Folder::new();
    let target = "[target.set]\nsource = \"src/set.nml\"\ndefines = { LENGTH = \"km\", ID = \"__LINE__\" }\n";
    folder.write("grfc.toml", target).write("src/set.nml", "#include \"a.nml\"\n#include \"b.nml\"\nc=3;");
    folder.write("src/a.nml", "a=1*LENGTH/h;").write("src/b.nml", "b=2;").write("src/d.nml", "\nd=ID;");
    let (status, said) = folder.run("fmt");
    assert!(status == 1 && said.ends_with("2 files formatted\n2 files left untouched\n"), "{said}");
    assert_eq!([folder.text("src/a.nml"), folder.text("src/b.nml")], ["a=1*LENGTH/h;", "b = 2;\n"]);
}

#[test]
fn a_file_of_another_kind_is_formatted_only_if_it_is_nml() {
    let folder = Folder::new();
    folder.write("custom_tags.txt", "TITLE :a-b").write("part.tnfo", "-1 * 0 0C").write("whole.txt", "a=1;");
    folder.write("set.pnml", "#include \"part.inc\"\n").write("part.inc", "cost:1;");
    assert_eq!(folder.run("fmt custom_tags.txt part.tnfo whole.txt part.inc").0, 1);
    let after = ["custom_tags.txt", "part.tnfo", "whole.txt", "part.inc"].map(|name| folder.text(name));
    assert_eq!(after, ["TITLE :a-b", "-1 * 0 0C", "a = 1;\n", "cost: 1;\n"]);
}

#[test]
fn marks_for_other_tools_are_not_taken_apart() {
    for marked in ["a=@<:@1,2@:>@;", "a=${cost};", "version:{{REVISION}};", "a=`b`;"] {
        assert_eq!(try_format("part.pnml", marked), None, "{marked}");
    }
    assert_eq!(formatted("part.pnml", "a=PATH(art@2x.png);"), "a = PATH(art@2x.png);\n");
}
