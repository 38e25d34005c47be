//! `grfc preview`: what the page holds. `tests/browser` uses it as a reader does.

use super::{edit, succeed, train};
use crate::folder::Folder;
use base64::prelude::{BASE64_STANDARD, Engine};
use insta::assert_snapshot;
use serde_json::Value;

/// The text of the first element with a kind of data.
fn held<'a>(page: &'a str, kind: &str) -> &'a str {
    page.split_once(&format!("class=held-{kind}>")).unwrap().1.split_once("</script>").unwrap().0
}

fn unpacked(page: &str, kind: &str) -> Value {
    let deflated = BASE64_STANDARD.decode(held(page, kind)).unwrap();
    serde_json::from_reader(flate2::read::ZlibDecoder::new(&deflated[..])).unwrap()
}

fn page(folder: &Folder, options: &str) -> String {
    succeed(folder, &format!("preview --base none -o page.html {options}"));
    folder.text("page.html")
}

/// Each item of a small set, with what is said of it.
fn items(page: &str) -> String {
    let (front, sheets) = (unpacked(page, "front"), unpacked(page, "sheets"));
    let text = |value: &Value| value.as_str().unwrap_or_default().replace('\u{A0}', " ");
    let item = |(entry, sheet): (&Value, &Value)| {
        let facts = sheet["facts"].as_array().unwrap().iter();
        let facts: Vec<_> = facts.map(|fact| format!("{}: {}", text(&fact["label"]), text(&fact["value"]))).collect();
        let lines = [text(&entry["condition"]), facts.join("; "), text(&sheet["text"])];
        let lines: String = lines.iter().filter(|line| !line.is_empty()).map(|line| format!("  {line}\n")).collect();
        format!(
            "{} ({}), {} views\n{lines}",
            text(&entry["name"]),
            text(&entry["key"]),
            sheet["views"].as_array().unwrap().len()
        )
    };
    front["index"]["items"].as_array().unwrap().iter().zip(sheets.as_array().unwrap()).map(item).collect()
}

#[test]
fn a_source_and_its_grf_give_the_pictures_of_render() {
    let folder = train();
    assert_eq!(succeed(&folder, "preview --base none"), "wrote train.html\n");
    succeed(&folder, "build");
    let page = page(&folder, "train.grf");
    assert!(held(&page, "pictures") == held(&folder.text("train.html"), "pictures"));
    succeed(&folder, "render --base none --item engine --view curve,purchase");
    for name in ["pictures/engine-curve.png", "pictures/engine-purchase.png"] {
        assert!(page.contains(&BASE64_STANDARD.encode(folder.read(name))), "{name}");
    }
}

#[test]
fn the_samples_have_the_values_that_players_see() {
    let folder = Folder::new();
    let kinds = ["train", "road-vehicle", "house", "industry", "object", "station", "rail-type", "bridge"];
    let of_sample = |kind| {
        succeed(&folder, &format!("new {kind} --kind {kind}"));
        items(&page(&folder, kind))
    };
    assert_snapshot!(kinds.map(of_sample).concat());
}

#[test]
fn what_depends_on_a_setting_is_taken_from_a_game_that_has_it() {
    let folder = Folder::new();
    let strings = "##grflangid 0x01\nSTR_A :Economy\nSTR_0 :Farms\nSTR_1 :Mines\nSTR_FLAX :Flax\nSTR_SALT :Salt\n";
    let cargo = |name: &str| {
        format!(
            "item(FEAT_CARGOS, c{name}, 20) {{ property {{ number: 20; cargo_label: \"{name}\"; type_name: string(STR_{name}); }} }}"
        )
    };
    let header = r#"grf { grfid: "AB\01\01"; name: string(STR_A); desc: string(STR_A); version: 1; min_compatible_version: 1;
        param { economy { name: string(STR_A); max_value: 1; def_value: 0; names: { 0: string(STR_0); 1: string(STR_1); }; } } }"#;
    let source = format!("{header} if (economy == 0) {{ {} }} else {{ {} }}", cargo("FLAX"), cargo("SALT"));
    folder.write("lang/english.lng", strings).write("a.nml", source);
    assert_snapshot!(items(&page(&folder, "a.nml")) + &items(&page(&folder, "a.nml --setting economy=Mines")));
}

#[test]
fn a_base_set_shows_its_sprites_in_the_chosen_palette() {
    // The two palettes have different colours at these indices.
    let mut sheet = Vec::new();
    let mut encoder = png::Encoder::new(&mut sheet, 2, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(grfc::image::Palette::Dos.colours().as_flattened());
    encoder.write_header().unwrap().write_image_data(&[32, 33]).unwrap();
    let folder = train();
    folder.write("base.png", sheet).write("base.nml", "base_graphics(0, \"base.png\") { [-3, -4] [0, 0] }");
    let of_source = page(&folder, "base.nml");
    assert_eq!(unpacked(&of_source, "sprites")["sprites"]["xs"], serde_json::json!([-3, 0]));
    succeed(&folder, "build base.nml");
    assert!(held(&page(&folder, "base.grf"), "pictures") == held(&of_source, "pictures"));
    assert!(held(&page(&folder, "base.grf --palette windows"), "pictures") != held(&of_source, "pictures"));
}

#[test]
fn a_page_says_when_it_leaves_sprites_out() {
    let folder = train();
    edit(&folder, "train.nml", "eight_views(30)", &"[18, 16, 1, 1, 0, 0] ".repeat(20_001));
    let left_out = |options| unpacked(&page(&folder, options), "front")["index"]["leftOut"].as_u64().unwrap();
    assert!(left_out("") > 20_000);
    assert_eq!(left_out("--all-sprites"), 0);
}

#[test]
fn text_from_the_file_stays_text() {
    let (folder, markup) = (train(), "</script></title><!--<script>alert(1)</script><img src=x onerror=alert(2)>");
    let plain = page(&folder, "");
    for text in ["Sample train", "Heron (Diesel)", "A diesel engine"] {
        edit(&folder, "lang/english.lng", text, markup);
    }
    let page = page(&folder, "");
    assert_eq!(page.matches('<').count(), plain.matches('<').count());
    assert_eq!(unpacked(&page, "front")["index"]["name"], markup);
}

#[test]
fn a_damaged_file_gives_no_page_and_an_input_is_kept() {
    let folder = train();
    succeed(&folder, "build");
    assert_eq!(folder.run("preview train.grf -o train.grf").0, 2);
    assert_eq!(folder.run("preview -o train.png").0, 2);
    let (status, said) = folder.write("cut.grf", &folder.read("train.grf")[..900]).run("preview cut.grf");
    assert!(status == 1 && said.contains("cannot read cut.grf: at byte"), "{said}");
    assert!(!folder.path("cut.html").exists());
}

#[test]
fn the_page_of_an_earlier_release_is_replaced() {
    let policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'";
    let start =
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta http-equiv=\"Content-Security-Policy\"";
    let folder = train();
    succeed(folder.write("train.html", format!("{start} content=\"{policy}\">\n")), "preview");
    assert!(folder.text("train.html").contains("held-front"));
}
