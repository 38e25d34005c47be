//! Definitions, references, renaming and symbols, across includes and language files.

use super::client::Client;
use super::{ENGINE, project};
use serde_json::{Value, json};

const FILE: &str = "src/engine.pnml";
const SPRITES: &str = "src/sprites.pnml";

fn rename(client: &mut Client, name: &str, marked: &str, new: &str) -> Result<Vec<String>, String> {
    client.ask("rename", name, marked, json!({"newName": new})).map(|edit| client.apply_all(&edit))
}

#[test]
fn definitions() {
    let mut client = Client::start(project());
    client.open(FILE).open(SPRITES).open("set.pnml").open("lang/japanese.lng");
    let cases = [
        (FILE, "STR_¦ENGINE", "lang/english.lng:3 `STR_ENGINE`"),
        (FILE, "return TOP¦", "src/header.pnml:10 `TOP`"),
        (FILE, "¦SCALED", "src/header.pnml:11 `SCALED`"),
        (FILE, "¦body", "src/sprites.pnml:5 `body`"),
        (FILE, "speed: ¦speed", "src/engine.pnml:1 `speed`"),
        (SPRITES, "¦views(0", "src/sprites.pnml:1 `views`"),
        (SPRITES, "[¦x + 2", "src/sprites.pnml:1 `x`"),
        ("set.pnml", "src/¦sprites", "src/sprites.pnml:1 ``"),
        ("lang/japanese.lng", "STR_¦ENGINE", "lang/english.lng:3 `STR_ENGINE`"),
    ];
    for (name, marked, wanted) in cases {
        let location = client.at("definition", name, marked);
        assert_eq!(client.place(&location), wanted, "{marked}");
    }
    assert_eq!(client.at("definition", FILE, "¦speed: TOP"), Value::Null);
}

#[test]
fn references_leave_out_properties_of_the_same_name() {
    let mut client = Client::start(project());
    let mut places = |marked, with_definition| {
        let wishes = json!({"context": {"includeDeclaration": with_definition}});
        let found = client.open(FILE).ask("references", FILE, marked, wishes).unwrap();
        found.as_array().unwrap().iter().map(|location| client.place(location)).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(places("SELF, ¦speed", true), "src/engine.pnml:1 `speed`, src/engine.pnml:13 `speed`");
    assert_eq!(places("¦TOP km", false), "src/engine.pnml:2 `TOP`, src/engine.pnml:3 `TOP`, src/engine.pnml:9 `TOP`");
    assert_eq!(
        places("¦STR_ENGINE", true),
        "lang/english.lng:3 `STR_ENGINE`, lang/japanese.lng:2 `STR_ENGINE`, src/engine.pnml:7 `STR_ENGINE`"
    );
}

#[test]
fn renaming_keeps_the_project_whole() {
    let folder = project();
    folder.write("other.nml", "error(NOTICE, string(STR_ENGINE));\n");
    let mut client = Client::start(folder);
    let range = client.open(FILE).open(SPRITES).at("prepareRename", FILE, "STR_¦ENGINE");
    assert_eq!(client.quote(FILE, &range), "src/engine.pnml:7 `STR_ENGINE`");
    let changed = rename(&mut client, FILE, "STR_¦ENGINE", "STR_LOCO").unwrap();
    assert_eq!(changed, ["lang/english.lng", "lang/japanese.lng", "other.nml", FILE]);
    assert_eq!(rename(client.close("other.nml"), FILE, "¦TOP km", "LIMIT").unwrap(), [FILE, "src/header.pnml"]);
    assert_eq!(rename(&mut client, FILE, "¦SCALED", "TIMES").unwrap(), [FILE, "src/header.pnml"]);
    assert_eq!(rename(&mut client, FILE, "SELF, ¦speed", "pace").unwrap(), [FILE]);
    assert_eq!(rename(&mut client, SPRITES, "(¦x, y)", "left").unwrap(), [SPRITES]);
    assert!(client.text(FILE).contains("speed: pace;") && client.text(SPRITES).contains("[left + 2, y"));
    assert_eq!(client.diagnostics(), [""; 0]);
}

#[test]
fn a_rename_that_would_break_something_is_refused() {
    let mut client = Client::start(project());
    let more =
        "cargotable { COAL }\n#define LIMIT(kind) kind##_limit\nconst coal_limit = 3;\nparam[0] = LIMIT(coal);\n";
    client.open_with(FILE, &format!("{ENGINE}{more}")).open(SPRITES);
    let cases = [
        (FILE, "¦current_year", "a", "`current_year` is built in"),
        (FILE, "¦COAL", "IORE", "`COAL` is a label"),
        (FILE, "¦TOP km", "2fast", "`2fast` cannot be a name"),
        (FILE, "¦TOP km", "switch", "`switch` cannot be a name"),
        (FILE, "¦TOP km", "body", "`body` already means"),
        (FILE, "¦TOP km", "CC_BULK", "`CC_BULK` already means"),
        (SPRITES, "(¦x, y)", "y", "`y` already means"),
        (FILE, "¦coal_limit", "most", "renaming would cause an error"),
    ];
    for (name, marked, new, reason) in cases {
        let refusal = rename(&mut client, name, marked, new).expect_err(marked);
        assert!(refusal.starts_with(reason), "{refusal}");
    }
}

#[test]
fn symbols_of_a_document_and_of_the_project() {
    let mut client = Client::start(project());
    let own = client.open(FILE).at("documentSymbol", FILE, "");
    let extent = |symbol: &Value| {
        format!("{} {}-{}", symbol["name"], symbol["range"]["start"]["line"], symbol["range"]["end"]["line"])
    };
    assert_eq!(own.as_array().unwrap().iter().map(extent).collect::<Vec<_>>(), ["\"speed\" 0-3", "\"engine\" 4-15"]);

    let found = client.request("workspace/symbol", json!({"query": "eng"})).unwrap();
    let places: Vec<_> = found.as_array().unwrap().iter().map(|symbol| client.place(&symbol["location"])).collect();
    assert_eq!(places, ["src/engine.pnml:5 `engine`", "lang/english.lng:3 `STR_ENGINE`"]);
}
