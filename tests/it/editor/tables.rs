//! Loops and their tables.

use super::client::Client;
use super::{MAIN, project};
use crate::tables::files::{xlsx, xlsx_rows};
use serde_json::{Value, json};

const FILE: &str = "src/stock.pnml";
const TABLE: &str = "src/stock.csv";
const NONE: [&str; 0] = [];

const LOOP: &str = r#"const rating = 2;
#for place, row in "stock.csv"
#string STR_##row.id row.name
item(FEAT_TRAINS, row.id ## _engine, 300 + place) { property {
    name: string(STR_##row.id);
    climates_available: ALL_CLIMATES;
    power: rating * row.rating hp;
} }
#endfor
"#;

fn start() -> Client {
    let folder = project();
    folder.write("set.pnml", format!("{MAIN}#include \"{FILE}\"\n")).write(FILE, LOOP);
    folder.write(TABLE, "Id,Name,Rating\nwren,Wren,450\nswift,Swift,600\n");
    let mut client = Client::start(folder);
    client.open(FILE).settle();
    client
}

#[test]
fn a_table_is_followed_saved_or_not_and_has_its_own_faults() {
    let mut client = start();
    assert_eq!(client.diagnostics(), NONE);
    client.folder.write(TABLE, "Id,Name,Rating\nwren,Wren,450\nswift,Swift,fast\n");
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(client.diagnostics(), ["src/stock.csv:3 `fast` unknown-name"]);
    let said = client.raw_diagnostics().remove(0).1;
    assert_eq!(client.place(&said["relatedInformation"][0]["location"]), "src/stock.pnml:7 `row.rating`");
    assert_eq!(client.open(TABLE).replace(TABLE, "fast", "700").diagnostics(), NONE);
    assert_eq!(client.replace(TABLE, "450", "4 5").diagnostics(), ["src/stock.csv:2 `4 5` bad-cell"]);
}

#[test]
fn completion_knows_the_columns_and_the_block_around_a_joined_name() {
    let mut client = start();
    let mut offered = |marked: &str| {
        let list = client.at("completion", FILE, marked);
        list["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item["label"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(offered("* row.¦rating"), ["id", "name", "rating"]);
    assert!(offered("    ¦climates_available").contains(&"tractive_effort_coefficient".to_owned()));
}

#[test]
fn a_rename_leaves_columns_and_cells_alone() {
    let mut client = start();
    let edit = client.ask("rename", FILE, "const rat¦ing", json!({"newName": "factor"})).unwrap();
    client.apply_all(&edit);
    assert_eq!(client.text(FILE), LOOP.replace("const rating", "const factor").replace(": rating", ": factor"));

    client.replace(FILE, "#endfor\n", "#endfor\nparam[9] = wren_engine;\n").settle();
    let home = client.at("definition", FILE, "wren_en¦gine");
    assert_eq!(client.place(&home), "src/stock.csv:2 `wren`");
    assert!(client.ask("rename", FILE, "wren_en¦gine", json!({"newName": "kite_engine"})).is_err());
}

#[test]
fn the_lines_of_a_loop_are_coloured() {
    let colours = start().colours(FILE).replace("src/stock.pnml:", "");
    let of_loop: Vec<_> = colours
        .lines()
        .filter(|line| line.contains("`#") || line.contains("`in`") || line.contains("parameter"))
        .collect();
    let wanted = [
        "2 `#for` keyword 0",
        "2 `place` parameter 0",
        "2 `row` parameter 0",
        "2 `in` keyword 0",
        "3 `#string` keyword 0",
        "3 `row.id` parameter 0",
        "3 `row.name` parameter 0",
        "4 `row.id ## _engine` parameter 0",
        "4 `place` parameter 0",
        "5 `STR_##row.id` parameter 0",
        "7 `row.rating` parameter 0",
        "9 `#endfor` keyword 0",
    ];
    assert_eq!(of_loop, wanted);
}

#[test]
fn what_a_loop_makes_is_in_the_outline_and_leads_to_its_cells() {
    let mut client = start();
    let outline = client.at("documentSymbol", FILE, "");
    let each = |symbol: &Value| {
        format!("{} {}", symbol["name"].as_str().unwrap(), client.quote(FILE, &symbol["selectionRange"]))
    };
    let items: Vec<_> = outline.as_array().unwrap().iter().map(each).filter(|line| line.contains("_engine")).collect();
    assert_eq!(
        items,
        ["wren_engine src/stock.pnml:4 `row.id ## _engine`", "swift_engine src/stock.pnml:4 `row.id ## _engine`"]
    );

    let homes = client.at("definition", FILE, "string(STR_##row.i¦d");
    let homes: Vec<_> = homes.as_array().unwrap().iter().map(|home| client.place(home)).collect();
    assert_eq!(homes, ["src/stock.csv:2 `wren`", "src/stock.csv:3 `swift`"]);
    let hover = client.at("hover", FILE, "string(STR_##row.i¦d")["contents"]["value"].take();
    assert!(hover.as_str().unwrap().contains("english: Swift"), "{hover}");

    let actions = client.open(TABLE).replace(TABLE, "600", "ratinn").at("codeAction", TABLE, "ratinn");
    client.apply_all(&actions[0]["edit"]);
    assert!(client.text(TABLE).ends_with("Swift,rating\n"));
    let actions = client.replace(FILE, "name: string(STR_", "name: string(NAME_").at("codeAction", TABLE, "swift");
    assert!(
        actions
            .as_array()
            .unwrap()
            .iter()
            .any(|action| action["title"] == "create the string `NAME_swift` in lang/english.lng"),
        "{actions}"
    );
    let tables = client.at("completion", FILE, "in \"¦stock")["items"].take();
    assert_eq!((&tables[0]["label"], &tables[1]), (&json!("stock.csv"), &Value::Null));
}

#[test]
fn a_fault_in_a_workbook_is_shown_at_the_line_that_uses_the_cell() {
    let mut client = start();
    client.folder.write("src/t.xlsx", xlsx(&[("S", &xlsx_rows())]));
    client.open_with(
        FILE,
        "const heron = 1;\nconst swifts = 2;\n#for row in \"t.xlsx\"\nparam[0] = row.id + swifts;\n#endfor\n",
    );
    assert_eq!(client.diagnostics(), ["src/stock.pnml:4 `row.id` unknown-name"]);
    let message = client.raw_diagnostics()[0].1["message"].take();
    assert_eq!(message, "`swift` is not defined\ndid you mean `swifts`?\nsrc/t.xlsx: cell A4 is used here");
    assert_eq!(client.at("codeAction", FILE, "row.id"), json!([]));
}
