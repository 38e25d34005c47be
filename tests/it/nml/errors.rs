//! One run reports each independent error, at its place, and none that only follows from another.

use super::{HEADER, project, refused};
use insta::assert_snapshot;

#[test]
fn three_unrelated_mistakes_are_all_shown_and_nothing_is_written() {
    let source = r#"grf {
    grfid: "AB\01";
    name: string(STR_NAEM);
    desc: string(STR_NAME)
    version: 1;
    min_compatible_version: 1;
}"#;
    let folder = project(source);
    let (status, said) = folder.write("test.grf", "earlier").run("build test.nml");
    assert_eq!((status, folder.text("test.grf")), (1, "earlier".to_owned()));
    assert_snapshot!(said);
}

#[test]
fn the_grf_block_is_checked_in_full() {
    assert_snapshot!(refused(
        r#"grf {
    grfid: "ABCD";
    name: "Not a string";
    dsec: string(STR_NAME);
    version: param[0];
    param { speed { type: itn; } }
    param 1 {
        one { type: bool; bit: 3; min_value: 1; }
        two { type: bool; bit: 3; def_value: 2; }
        three { type: bool; bit: 32; type: bool; }
    }
    param 1 { clash { type: int; names: { 0: string(STR_NONE); }; } }
    param 64 { far { max_vlaue: 3; } }
}
grf { grfid: "EFGH"; }"#
    ));
}

#[test]
fn the_version_lines_are_optional() {
    let (status, said) =
        project(r#"grf { grfid: "ABCD"; name: string(STR_NAME); desc: string(STR_NAME); }"#).run("nmlc test.nml");
    assert_eq!(status, 0);
    assert_snapshot!(said);
}

#[test]
fn parsing_goes_on_after_a_syntax_error() {
    assert_snapshot!(refused(
        r#"swicth(FEAT_TRAINS, SELF, lost, 1) { return 1; }
switch(FEAT_TRAINS SELF, also_lost, 1) { 1: lost; return 2; }
switch(FEAT_TRAINS, SELF, kept, 1 + build_year) {
    1: return 3 + * 4;
    2: also_lost;
    3: nowhere;
spriteset(pictures, "sheet.png") { [0, 0, 8 8, 0, 0] [0, 0, 8, 8, 0, 0] }
item(FEAT_TRAINS, engine) {
    property { speed: 100 kmh; power: 10 hp }
    graphics { default: kept; purchase: pictures; }
}
param[0] = “5”;
replace(1, "sheet.png) { [0, 0] }
const sort = 3;
if (param[0]) {"#
    ));
}

#[test]
fn a_source_cut_at_any_byte_is_refused_or_built() {
    use grfc::driver::{Input, Options, Progress, compile};
    let source = super::random_programs::program(1);
    let files = grfc::source::Memory([("lang/english.lng".into(), super::ENGLISH.into())].into());
    for end in (0..source.len()).step_by(37) {
        let input = Input::Text("cut.nml".into(), source.as_bytes()[..end].to_vec());
        let compilation = compile(&files, input, &Options::default(), &Progress::default());
        let open = source[..end].matches(['{', '(', '[']).count() > source[..end].matches(['}', ')', ']']).count();
        assert!(!open || compilation.has_errors(), "{}", &source[..end]);
    }
}

#[test]
fn names_and_types_are_checked() {
    assert_snapshot!(refused(
        r#"const SIZE = 4;
const SIZE = 5;
cargotable { COAL, WOODS }
switch(FEAT_TRAINS, SELF, early, build_yeer) { 1: late; return population; }
switch(FEAT_TRAINS, PARNET, late, 1) { return 0; }
switch(FEAT_SHIPS, SELF, boat, early + 1) { return hasbit(1); }
param[0] = current_speed + 1.5;
param[1] = cargotype("CAOL") / (SIZE - 4);
climate = 2;
if (param[0]) { const INNER = 1; }
property { speed: 1; }
item(FEAT_TRAINS, engine) {
    property { sped: 1; weight: 5 hp; cargo_capacity: 256; length: 9; start_stop: 1; }
    graphics { defualt: 0; power: boat; speed: 40000; cost_factor: 1; cost_factor: 2; }
}"#
    ));
}

#[test]
fn sprites_and_layouts_are_checked_where_they_are_used() {
    assert_snapshot!(refused(
        r#"template pair(x) { left: [x, 0, 8, 8, 0, 0] right: [x + 8, 0, x, 8, 0, 0] }
spriteset(unused, "missing.png") { nothing(1, 2) }
spriteset(walls, "sheet.png") { pair(0) }
spriteset(roofs, "sheet.png") { pair(8) }
alternative_sprites(roofs, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "sheet.png") { [0, 0] }
spriteset(far, "sheet.png") { [60, 0, 8, 8, 0, 0] }
spritelayout tile {
    ground { sprite: far; xoffset: 1; }
    building { sprite: walls(right); palette: 775; }
    childsprite { sprite: roofs(2); }
}
item(FEAT_OBJECTS, thing) { graphics { default: tile; } }"#
    ));
}

#[test]
fn a_branch_that_is_never_taken_is_not_checked() {
    let source = format!(
        "{HEADER} if (0) {{ item(FEAT_TRAINS) {{ property {{ newer: 1; }} }} replace(1, \"none.png\") {{ [0, 0] }} }}"
    );
    project(&source).quietly("check --allow all test.nml");
}

#[test]
fn line_markers_give_the_author_s_places() {
    assert_snapshot!(refused(
        "# 1 \"main.pnml\"\n# 40 \"parts/engine.pnml\" 1\n\nparam[0] = first;\n#line 7\nparam[1] = second;\n"
    ));
}

#[test]
fn a_long_line_is_shortened_around_its_error() {
    let terms = "1 + ".repeat(3000);
    assert_snapshot!(refused(&format!("param[0] = {terms}unknown + {terms}1;")));
}
