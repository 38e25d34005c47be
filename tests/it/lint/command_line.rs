//! Levels, comments that allow, formats and fixes.

use super::{HEADER, found, project};
use crate::folder::Folder;
use grfc::lint::Example;
use insta::assert_snapshot;

/// An error by default, a warning, and a rule that is off.
const THREE: &str = "
template spare() { [] }
item(FEAT_TRAINS, engine) { property { weight: 1500 ton; cargo_capacity: -10; } }";

const CROSSING: &str = "
switch(FEAT_TRAINS, SELF, cost, build_year - 1950) { -5..5: return 40; return 20; }
item(FEAT_TRAINS, engine) { graphics { cost_factor: cost; } }";

fn with(source: &'static str) -> Folder {
    project(Example(source)).0
}

#[test]
fn options_change_levels() {
    let folder = with(THREE);
    let levels = |options: &str| found(&folder, &format!("{options} example.nml")).join(", ");
    assert_eq!(levels(""), "error train-too-heavy, warning negative-property");
    assert_eq!(levels("--allow train-too-heavy,negative-property"), "");
    assert_eq!(levels("--deny all"), "error train-too-heavy, error negative-property");
    assert_eq!(
        levels("--warn all"),
        "warning unused-template, warning unpinned-id, warning train-too-heavy, warning differs-from-nmlc, warning negative-property"
    );
    assert_eq!(levels("--deny unused-template --allow all"), "error unused-template");
    let (status, said) = folder.run("check --allow train-to-heavy example.nml");
    assert!(status == 2 && said.contains("did you mean `train-too-heavy`?"), "{said}");
    assert_eq!(folder.run("check --allow out-of-range example.nml").0, 2);
}

#[test]
fn a_denied_rule_stops_the_build_and_levels_never_change_the_bytes() {
    let folder = with(THREE);
    assert_eq!(folder.run("build example.nml").0, 1);
    assert!(!folder.path("example.grf").exists());
    folder.quietly("build --allow all example.nml -o quiet.grf");
    assert_eq!(folder.run("build --warn all example.nml").0, 0);
    assert_eq!(folder.read("example.grf"), folder.read("quiet.grf"));
}

#[test]
fn a_project_sets_levels_and_its_targets_share_one_document() {
    let folder = with(THREE);
    let targets = "[target.one]\nsource = 'example.nml'\n[target.two]\nsource = 'example.nml'\n";
    folder.write("grfc.toml", format!("[lint]\nnegative-property = 'deny'\nall = 'allow'\n{targets}"));
    assert_eq!(found(&folder, ""), ["error negative-property"; 2]);
    assert_eq!(found(&folder, "--warn negative-property --target one"), ["warning negative-property"]);
    folder.write("grfc.toml", format!("[lint]\nnegative = 'deny'\n{targets}"));
    assert!(folder.run("check").1.contains("there is no rule `negative`"));
}

#[test]
fn the_flags_of_nmlc_are_levels() {
    let folder = with("const SPARE = 1; cargotable { COAL } produce(dig, 0, 0, 0, 8, 0)");
    folder.write("lang/english.lng", "##grflangid 0x01\nSTR_NAME :A\nSTR_DESC :B\nSTR_SPARE :C\n");
    let rules = |flags: &str| {
        let (_, said) = folder.run(&format!("nmlc {flags} example.nml"));
        let codes = said.lines().filter_map(|line| Some(line.strip_prefix("warning[")?.split_once(']')?.0));
        let folded = said.lines().filter_map(|line| line.strip_prefix("unused or without effect")?.split(';').next());
        codes.chain(folded.flat_map(|line| line.split('`').skip(1).step_by(2))).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(rules(""), "deprecated unused-constant unused-block");
    assert_eq!(rules("--no-optimisation-warning --list-unused-strings"), "deprecated unused-string");
    assert_eq!(rules("--no-deprecation-warning"), "unused-constant unused-block");
    assert_eq!(rules("--quiet"), "");
    assert_eq!(with(THREE).run("nmlc --quiet example.nml").0, 1);
}

#[test]
fn a_comment_allows_what_follows_it_and_no_more() {
    let folder = with(
        "
#define CAPACITY(name) item(FEAT_TRAINS, name) { property { cargo_capacity: -9; } }
// grfc: allow(negative-property, train-too-heavy)
item(FEAT_TRAINS, a) {
    property { cargo_capacity: -1; weight: 2000 ton; }
}
item(FEAT_TRAINS, b) {
    property {
        /* grfc: allow(all) */
        cargo_capacity: -2;
        cost_factor: -3; // reported
        refit_cost: -4; // grfc: allow(negative-property)
        loading_speed: -5; // reported
    }
}
// grfc: allow(negative-property)
if (param[0]) { param[1] = 1; }
else { item(FEAT_TRAINS, c) { property { cargo_capacity: -6; } } }
// grfc: allow(negative-property)
CAPACITY(d)
item(FEAT_TRAINS, e) { property { cargo_capacity: -7; } } // reported
#include \"other.nml\"
-- other.nml --
item(FEAT_TRAINS, f) { property { cargo_capacity: -8; } }
// grfc: allow-file(negative-property)
-- lang/german.lng --
##grflangid 0x02
# grfc: allow(stale-translation)
STR_OLD :Alt
STR_OLDER :reported",
    );
    let (_, said) = folder.run("check --format short example.nml");
    let places: Vec<_> = said.lines().map(|line| line.split(':').take(2).collect::<Vec<_>>().join(":")).collect();
    assert_eq!(places, ["example.nml:11", "example.nml:13", "example.nml:21", "lang/german.lng:4"], "{said}");
}

#[test]
fn many_warnings_are_folded_for_people_and_listed_for_programs() {
    let folder = with("param[0] = 1;");
    let each = |number| format!("const SPARE_{number} = 1;\nTRAIN(train_{number})\nparam[0] = param[100];\n");
    let definition = "#define TRAIN(name) item(FEAT_TRAINS, name) { property { cargo_capacity: -1; } }";
    folder.write("example.nml", format!("{HEADER}\n{definition}\n{}", (0..900).map(each).collect::<String>()));
    assert_snapshot!(folder.run("check example.nml").1);
    assert_eq!(found(&folder, "example.nml").len(), 1801);
}

#[test]
fn what_breaks_comes_first_and_what_is_unused_is_one_line() {
    let folder = with(format!("const SPARE = 1;\ntemplate spare() {{ [] }}\n#warning soon\n{CROSSING}").leak());
    assert_snapshot!(folder.run("check example.nml").1);
    assert!(folder.run("check --warn unused-constant example.nml").1.contains("SPARE"));
    assert!(found(&folder, "example.nml").contains(&"warning unused-constant".to_owned()));
}

#[test]
fn a_build_and_a_test_take_a_format() {
    let folder = with("const SPARE = 1;");
    let codes = |line: &str| {
        let output = folder.command(line).output().unwrap();
        let all: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
        (output.status.code().unwrap(), all.iter().map(|said| said["code"].to_string()).collect::<String>())
    };
    assert_eq!(codes("build --format json example.nml"), (0, r#""unused-constant""#.to_owned()));
    assert!(!folder.read("example.grf").is_empty());
    assert_eq!(codes("test --format json example.nml"), (1, r#""unused-constant""test-failed""#.to_owned()));
    assert_eq!(codes("test --accept --allow all --format json example.nml"), (0, String::new()));
    assert_eq!(codes("test --allow all --format json example.nml"), (0, String::new()));
}

#[test]
fn the_formats() {
    let folder = with(CROSSING);
    folder.write("a, b%.nml", folder.text("example.nml") + "#warning 100% ::done\nparam[0] = é;\n");
    let shown = ["short", "github", "json", "sarif"].map(|format| {
        let output = folder.command(&format!("check --format {format}")).arg("a, b%.nml").output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
        String::from_utf8(output.stdout).unwrap().replace(env!("CARGO_PKG_VERSION"), "VERSION")
    });
    assert_snapshot!(shown.join("\n"));
    assert_eq!(found(&folder, "absent.nml"), ["error unreadable"]);
}

#[test]
fn a_diff_changes_nothing() {
    let folder = with(CROSSING);
    let before = folder.read("example.nml");
    let (status, said) = folder.run("check --diff example.nml");
    assert_eq!((status, folder.read("example.nml")), (1, before));
    assert_snapshot!(said);
}

#[test]
fn a_fix_keeps_the_encoding_and_the_line_ends() {
    let folder = with(CROSSING);
    let text = folder.text("example.nml").replace('\n', "\r\n") + "// é";
    let mended = text.replace("-5..5", "-5..-1: return 40; 0..5");
    let encodings: [fn(&str) -> Vec<u8>; 2] = [
        |text| format!("\u{FEFF}{text}").into_bytes(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        folder.write("example.nml", encode(&text));
        assert_eq!(folder.run("check --fix example.nml"), (0, "mended 1 fault in 1 file\n".to_owned()));
        assert_eq!(folder.read("example.nml"), encode(&mended));
    }
}

#[test]
fn a_fix_goes_to_an_included_file_but_not_to_a_macro_or_a_generated_file() {
    let folder = with(
        "
#define YEARS 1950..1900
#define COST 40
#include \"switches.nml\"
-- switches.nml --
switch(FEAT_TRAINS, SELF, a, build_year) { YEARS: return 1; 9..3: return 2; return 3; }
switch(FEAT_TRAINS, SELF, b, build_year) { -1..1: return COST; return 3; }
-- generated.nml --
# 1 \"source.pnml\"
switch(FEAT_TRAINS, SELF, a, build_year) { 9..3: return 2; return 3; }",
    );
    let names = ["example.nml", "switches.nml", "generated.nml"];
    let [example, switches, generated] = names.map(|name| folder.text(name));
    folder.run("check --fix example.nml");
    folder.run("check --fix generated.nml");
    let mended = switches.replace("9..3", "3..9");
    assert_eq!(names.map(|name| folder.text(name)), [example, mended, generated]);
}

#[test]
fn a_rule_that_is_retired_can_still_be_named() {
    let (folder, _) = project(Example(
        "// grfc: allow(early-shift, unused-constant)\nconst SPARE = 1;\n// grfc: allow-file(value-truncated)",
    ));
    folder.write("grfc.toml", "[lint]\nswapped-variable = 'deny'\n[target.one]\nsource = 'example.nml'\n");
    assert_eq!(found(&folder, "--deny all --allow misplaced-patch --deny early-shift"), [""; 0]);
}

#[test]
fn a_diff_of_thousands_of_fixes_has_only_the_lines_that_change() {
    let switch = |n| format!("switch(FEAT_TRAINS, SELF, s{n}, 1) {{\nreturn SOUND_TRAIN;\n}}\n");
    let folder = Folder::new();
    folder.write("a.nml", (0..1500).map(switch).collect::<String>().trim_end());
    let said = folder.run("check --diff a.nml").1;
    let change = |n| {
        format!(" switch(FEAT_TRAINS, SELF, s{n}, 1) {{\n-return SOUND_TRAIN;\n+return SOUND_DEPARTURE_STEAM;\n }}\n")
    };
    let changes: String = (0..1500).map(change).collect();
    let wanted = format!("--- a.nml\n+++ a.nml\n@@ -1,4500 +1,4500 @@\n{changes}\\ No newline at end of file\n");
    assert!(said.starts_with(&wanted), "{said}");
}
