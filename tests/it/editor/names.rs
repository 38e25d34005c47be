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
        (FILE, "¦coal_limit", "most", "a macro puts `coal_limit` together at engine.pnml:20, and cannot make `most`"),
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

const MACROS: &str = r#"cargotable { COAL, "OIL_" }
#define WAGON(n, id) item(FEAT_TRAINS, wagon_##n, id) { property { name: string(STR_##n); } }
#define LOAD(label) cargotype(#label)
WAGON(ENGINE, 201)
WAGON(NAME, 202)
param[0] = cargotype("COAL") + OIL_ + LOAD(COAL) + wagon_NAME;
"#;

fn places(client: &mut Client, method: &str, name: &str, marked: &str) -> String {
    let found = client.at(method, name, marked);
    let all = found.as_array().cloned().unwrap_or(vec![found]);
    all.iter().map(|location| client.place(location).replace("src/engine.pnml:", "")).collect::<Vec<_>>().join(", ")
}

#[test]
fn names_that_a_macro_puts_together_and_labels_in_quotes_are_followed() {
    let mut client = Client::start(project());
    client.open_with(FILE, &format!("{ENGINE}{MACROS}"));
    let cases = [
        ("definition", "WAGON(¦ENGINE", "lang/english.lng:3 `STR_ENGINE`"),
        ("definition", "¦STR_##n", "lang/english.lng:3 `STR_ENGINE`, lang/english.lng:2 `STR_NAME`"),
        ("definition", "STR_##¦n", "18 `n`"),
        ("definition", "¦wagon_NAME", "21 `NAME`"),
        ("definition", "cargotype(\"CO¦AL", "17 `COAL`"),
        ("definition", "+ ¦OIL_", "17 `OIL_`"),
        ("references", "{ ¦COAL", "17 `COAL`, 22 `COAL`, 22 `COAL`"),
        (
            "references",
            "¦STR_ENGINE",
            "lang/english.lng:3 `STR_ENGINE`, lang/japanese.lng:2 `STR_ENGINE`, 7 `STR_ENGINE`, 20 `ENGINE`",
        ),
    ];
    for (method, marked, wanted) in cases {
        assert_eq!(places(&mut client, method, FILE, marked), wanted, "{marked}");
    }
    let outline = client.at("documentSymbol", FILE, "");
    let made =
        outline.as_array().unwrap().iter().filter(|symbol| symbol["name"].as_str().unwrap().starts_with("wagon_"));
    let made: Vec<_> =
        made.map(|symbol| format!("{} {}", symbol["name"], client.quote(FILE, &symbol["range"]))).collect();
    assert_eq!(
        made,
        [
            "\"wagon_ENGINE\" src/engine.pnml:20 `WAGON(ENGINE, 201)`",
            "\"wagon_NAME\" src/engine.pnml:21 `WAGON(NAME, 202)`"
        ]
    );
}

#[test]
fn a_rename_changes_the_argument_of_a_macro_where_that_is_safe() {
    let mut client = Client::start(project());
    let numbered =
        "#define NUMBERED(id) item(FEAT_TRAINS, t##id, id) { property { power: 1; } }\nNUMBERED(5)\nparam[1] = t5;\n";
    client.open_with(FILE, &format!("{ENGINE}{MACROS}{numbered}"));
    rename(&mut client, FILE, "¦STR_ENGINE", "STR_LOCO").unwrap();
    assert!(client.text(FILE).contains("WAGON(LOCO, 201)") && client.text("lang/japanese.lng").contains("STR_LOCO"));
    let cases = [
        ("¦wagon_NAME", "wagon_TITLE", "renaming would cause an error"),
        ("= ¦t5", "t6", "a macro uses the part of `t5` that would change for something else too"),
        ("WAGON(¦NAME", "STR_TITLE", "a macro makes several names of this"),
    ];
    for (marked, new, reason) in cases {
        let refusal = rename(&mut client, FILE, marked, new).expect_err(marked);
        assert!(refusal.starts_with(reason), "{refusal}");
    }
}

#[test]
fn things_of_one_name_are_told_apart_as_the_compiler_does() {
    let more = r#"template twin(twin) { left: [twin, 0, 2, 2, 0, 0] }
spriteset(twin, "gfx/sheet.png") { twin(0) }
spriteset(other, "gfx/sheet.png") { left: [0, 0, 2, 2, 0, 0] }
tilelayout twin { 0, 0: clear; }
spritelayout unused { ground { sprite: twin(left); } building { sprite: other(left); } }
item(FEAT_INDUSTRIES, works) { property { substitute: 0; layouts: [twin]; } }
alternative_sprites(twin, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "gfx/sheet.png") { twin(0) }
const age_in_days = 1;
switch (FEAT_TRAINS, SELF, old, age_in_days) { age_in_days: 1; 0; }
#ifdef NEVER
item(FEAT_TRAINS, c) { graphics { default: twin; } }
#endif
nfo {
-1 * 0 02 00 \b{raw} 81 1A 00 FF 01 \w{old} 00 00 00 80
}
item(FEAT_TRAINS, d) { graphics { power: raw; } }
"#;
    let mut client = Client::start(project());
    client.open_with(FILE, &format!("{ENGINE}{more}"));
    let cases = [
        ("template ¦twin", "17 `twin`, 18 `twin`, 23 `twin`"),
        ("[¦twin, 0", "17 `twin`, 17 `twin`"),
        ("spriteset(¦twin", "18 `twin`, 21 `twin`, 23 `twin`, 27 `twin`"),
        ("layouts: [¦twin", "20 `twin`, 22 `twin`"),
        ("other(¦left", "19 `left`, 21 `left`"),
        ("const ¦age_in_days", "24 `age_in_days`, 25 `age_in_days`"),
        ("SELF, ¦old", "25 `old`, 30 `old`"),
        ("power: ¦raw", "30 `raw`, 32 `raw`"),
    ];
    for (marked, wanted) in cases {
        assert_eq!(places(&mut client, "references", FILE, marked), wanted, "{marked}");
    }
}
