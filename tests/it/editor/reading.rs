//! Hover, colours, folds and formatting.

use super::client::Client;
use super::{ENGINE, project};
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
        let text = hover(&mut client, name, marked);
        let data = text.split_once("base64,").expect(&text).1.trim_end_matches(')');
        let picture = Image::decode(&base64::engine::general_purpose::STANDARD.decode(data).unwrap()).unwrap();
        assert_eq!((picture.width, picture.height, &picture.pixels[..4]), (width, 4, &[red, green, blue, 255][..]));
    }
}

#[test]
fn colours() {
    let mut client = Client::start(project());
    let about = client.request("initialize", json!({})).unwrap();
    let types = &about["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    client.open(FILE).open(HEADER).replace(HEADER, "header */", "🚂 */ /* 列 */");
    let mut listing = String::new();
    for name in [HEADER, FILE] {
        let data: Vec<u64> = serde_json::from_value(client.at("semanticTokens/full", name, "")["data"].take()).unwrap();
        let (mut line, mut column) = (0, 0);
        for &[down, right, length, kind, modifiers] in data.as_chunks().0 {
            (line, column) = (line + down, if down > 0 { right } else { column + right });
            let range = json!({"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}});
            listing +=
                &format!("{} {} {modifiers}\n", client.quote(name, &range), types[kind as usize].as_str().unwrap());
        }
    }
    assert_snapshot!(listing);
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
