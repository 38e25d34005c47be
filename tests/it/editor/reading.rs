//! Hover, colours, folds and formatting.

use super::client::Client;
use super::{ENGINE, project};
use crate::folder::Folder;
use base64::Engine;
use grfc::image::{Image, Palette};
use insta::assert_snapshot;
use serde_json::{Value, json};

const FILE: &str = "src/engine.pnml";
const HEADER: &str = "src/header.pnml";

fn hover(client: &mut Client, name: &str, marked: &str) -> String {
    client.at("hover", name, marked)["contents"]["value"].as_str().expect(marked).to_owned()
}

#[test]
fn hover_tells_what_a_name_is() {
    let mut client = Client::start(project());
    client.open(FILE);
    let places = [
        "¦speed: TOP",
        "¦speed: speed",
        "speed: ¦speed",
        "¦current_year",
        "¦ALL_CLIMATES",
        "¦TOP km",
        "¦SCALED",
        "¦STR_ENGINE",
    ];
    let told = places.map(|marked| format!("== {marked}\n{}\n", hover(&mut client, FILE, marked))).concat();
    assert_snapshot!(told);
    assert!(hover(&mut client, FILE, "¦engine").ends_with("Id: 200 (0xC8)"));
    assert!(hover(client.open("lang/english.lng"), "lang/english.lng", "{¦BLACK").contains("String codes"));
}

#[test]
fn hover_shows_sprites() {
    const SPRITES: &str = "src/sprites.pnml";
    let mut client = Client::start(project());
    client.open(FILE).open(SPRITES);
    let [red, green, blue] = Palette::Dos.colours()[1];
    // Each is 2 by 2 pixels, doubled, with 4 between them.
    for (name, marked, width) in [(FILE, "¦body", 16), (SPRITES, "views(0,¦ 0", 16), (SPRITES, "[x + 2, y, ¦2", 4)] {
        let picture = picture_in(&hover(&mut client, name, marked));
        assert_eq!((picture.width, picture.height, &picture.pixels[..4]), (width, 4, &[red, green, blue, 255][..]));
    }
}

#[test]
fn hover_shows_the_layers_that_a_path_chooses() {
    const SPRITES: &str = "src/sprites.pnml";
    let folder = project();
    folder.write("gfx/house.psd", include_bytes!("../tiles/fixtures/house.psd"));
    let mut client = Client::start(folder);
    client.open(FILE).open(SPRITES);
    let mut path = "sheet.png";
    for (choice, corner) in [("house.psd", [255; 4]), ("house.psd#house", [0; 4])] {
        client.replace(SPRITES, std::mem::replace(&mut path, choice), choice).settle();
        assert_eq!(picture_in(&hover(&mut client, FILE, "¦body")).pixels[..4], corner);
    }
}

fn picture_in(hover: &str) -> Image {
    let data = hover.split_once("base64,").expect(hover).1.split(')').next().unwrap();
    Image::decode(&base64::engine::general_purpose::STANDARD.decode(data).unwrap()).unwrap()
}

#[test]
fn hover_tells_what_constants_results_and_the_values_of_a_callback_mean() {
    let more = "#define PART extra_callback_info1
switch (FEAT_TRAINS, SELF, is_last, PART >= 3) { return; }
switch (FEAT_TRAINS, SELF, parts, is_last()) { 0: return wagon; return CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
switch (FEAT_TRAINS, SELF, horn, extra_callback_info1 + extra_callback_info2) { 1: SOUND_BEEP; CB_FAILED; }
switch (FEAT_TRAINS, SELF, spare, 1 + extra_callback_info1) { return; }
item(FEAT_TRAINS, wagon, 201) {
    property { misc_flags: bitmask(TRAIN_FLAG_MU); }
    graphics { articulated_part: parts; sound_effect: horn; refit_cost: extra_callback_info1 & 1; }
}
";
    let mut client = Client::start(project());
    client.open_with(FILE, &format!("{ENGINE}{more}"));
    let places = [
        "¦TRAIN_FLAG_MU",
        "PART ¦extra_callback_info1",
        "horn, ¦extra_callback_info1",
        "¦extra_callback_info2",
        "1 + ¦extra_callback_info1) { return; }",
        "refit_cost: ¦extra",
        "¦articulated_part",
        "SELF, ¦parts",
        "¦return TOP",
    ];
    assert_snapshot!(places.map(|marked| format!("== {marked}\n{}\n", hover(&mut client, FILE, marked))).concat());
    assert!(hover(&mut client, FILE, "¦switch").starts_with("Chooses a result by a value"));
}

#[test]
fn hover_shows_an_item_as_the_game_has_it() {
    let folder = Folder::new();
    assert_eq!(folder.run("new set --kind train").0, 0);
    let name = format!("set/{}", folder.list("set").into_iter().find(|name| name.ends_with("nml")).unwrap());
    let mut client = Client::start(folder);
    // The callback counts, and so does text that is not saved.
    client.open(&name).replace(&name, "purchase_running_cost_factor: 60;", "purchase_speed: 201;");
    let text = hover(client.replace(&name, "ALL_CLIMATES", "bitmask(CLIMATE_ARCTIC)"), &name, "FEAT_TRAINS, ¦engine,");
    assert!(
        text.starts_with("In the arctic climate") && text.contains("\nkm/h         202\nhp           1200\n"),
        "{text}"
    );
    let picture = picture_in(&text);
    assert!(picture.width > 60 && picture.pixels.chunks(4).filter(|pixel| pixel[3] > 0).count() > 500);

    let text = hover(client.replace(&name, "1200 hp", "lost"), &name, "FEAT_TRAINS, ¦engine,");
    assert!(text.starts_with("```nml\nitem(") && text.ends_with("Id: 116 (0x74)"), "{text}");
}

#[test]
fn colours() {
    let mut client = Client::start(project());
    client.open(FILE).open(HEADER).replace(HEADER, "header */", "🚂 */ /* 列 */");
    assert_snapshot!(client.colours(HEADER) + &client.colours(FILE));
}

#[test]
fn folds() {
    let mut client = Client::start(project());
    let mut lines = |name| {
        let folds = client.open(name).at("foldingRange", name, "");
        folds
            .as_array()
            .unwrap()
            .iter()
            .map(|fold| format!("{}-{}", fold["startLine"], fold["endLine"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(lines(FILE), ["0-2", "4-14", "5-9", "11-13"]);
    assert_eq!(lines(HEADER), ["0-1", "2-7"]);
}

#[test]
fn formatting_mends_the_layout_or_says_why_not() {
    let mut client = Client::start(project());
    let tidy = format!("// 列車\n{ENGINE}").replace('\n', "\r\n");
    let edits = client.open_with(FILE, &tidy.replace("        speed: TOP ", "speed :TOP  ")).at("formatting", FILE, "");
    assert_eq!(client.quote(FILE, &edits[0]["range"]), "src/engine.pnml:10 `speed :TOP  km/h;\r\n`");
    client.apply(FILE, &edits);
    assert_eq!((client.text(FILE), client.at("formatting", FILE, "")), (tidy, Value::Array(vec![])));

    let refusal = client.replace(FILE, "graphics {", "graphics {{").ask("formatting", FILE, "", json!({}));
    assert_eq!(refusal.unwrap_err(), "not formatted, because of line 6: nothing in this file closes this bracket");
}
