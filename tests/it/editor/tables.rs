//! Loops and their tables.

use super::client::Client;
use super::{MAIN, project};
use serde_json::json;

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
