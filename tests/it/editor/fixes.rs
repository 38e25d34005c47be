//! The quick fixes that the author must choose: a spelling, a new string, a new label.

use super::client::Client;
use super::{ENGINE, project};
use serde_json::{Value, json};

const FILE: &str = "src/engine.pnml";
const STRINGS: &str = "lang/english.lng";

#[track_caller]
fn choose(client: &mut Client, marked: &str, title: &str) {
    let actions = client.at("codeAction", FILE, marked);
    let action = actions.as_array().unwrap().iter().find(|action| action["title"] == title);
    client.apply_all(&action.unwrap_or_else(|| panic!("no `{title}` in {actions}"))["edit"]);
}

fn errors(client: &mut Client) -> Vec<Value> {
    client.raw_diagnostics().into_iter().map(|(_, said)| said).filter(|said| said["severity"] == 1).collect()
}

#[test]
fn did_you_mean_is_a_quick_fix_but_not_for_check() {
    let cases = [
        ("return TOP", "return TOPP", "TOP"),
        ("SCALED(TOP", "SCALED(TOPP", "TOP"),
        ("sprite_id", "sprite_di", "sprite_id"),
        ("STR_ENGINE", "STR_ENGIEN", "STR_ENGINE"),
        ("switch (", "swich (", "switch"),
        ("km/h", "kmh", "km/h"),
    ];
    let mut client = Client::start(project());
    for (right, wrong, meant) in cases {
        client.open_with(FILE, &ENGINE.replace(right, wrong));
        choose(&mut client, wrong, &format!("write `{meant}`"));
        assert_eq!(client.text(FILE), ENGINE);
    }
    let misspelt = ENGINE.replace("return TOP", "return TOPP");
    let only_refactorings = json!({"context": {"diagnostics": [], "only": ["refactor"]}});
    assert_eq!(client.open_with(FILE, &misspelt).ask("codeAction", FILE, "TOPP", only_refactorings), Ok(json!([])));
    client.folder.write(FILE, &misspelt).run("check --fix set.pnml");
    assert_eq!(client.folder.text(FILE), misspelt);
}

#[test]
fn a_string_is_created_in_the_style_of_its_file() {
    let folder = project();
    folder.write(STRINGS, "##grflangid 0x01\r\nSTR_NAME :A set\r\nSTR_ENGINE      :{BLACK}Engine");
    let mut client = Client::start(folder);
    client.open_with(FILE, &format!("{ENGINE}#define SAY(what) error(NOTICE, string(STR_##what));\nSAY(TOO_LATE)\n"));
    choose(&mut client, "#define SAY", "create the string `STR_TOO_LATE` in lang/english.lng");
    assert!(client.text(STRINGS).ends_with("STR_ENGINE      :{BLACK}Engine\r\nSTR_TOO_LATE    :Too late\r\n"));
    assert_eq!(errors(&mut client), [Value::Null; 0]);
}

#[test]
fn a_label_is_added_to_the_end_of_its_table() {
    let property = |line| format!("item(FEAT_TRAINS, engine) {{ property {{ {line}; }} }}");
    let (by_name, quoted) = (property("cargo_allow_refit: [WOOD]"), "param[0] = cargotype(\"WOOD\");".to_owned());
    let as_key = "item(FEAT_TRAINS, engine) { graphics { WOOD: body; } }".to_owned();
    // The table, what uses the label, and the table afterwards.
    let cases = [
        ("cargotable { COAL }", &by_name, "cargotable { COAL, WOOD }"),
        ("cargotable { COAL, }", &quoted, "cargotable { COAL, WOOD }"),
        ("cargotable {\n\tCOAL // black\n}", &as_key, "cargotable {\n\tCOAL, // black\n\tWOOD\n}"),
        ("cargotable {\r\n  COAL,\r\n}", &by_name, "cargotable {\r\n  COAL,\r\n  WOOD,\r\n}"),
    ];
    for (table, user, wanted) in cases {
        let folder = project();
        folder.write("src/table.pnml", table);
        let mut client = Client::start(folder);
        client.open_with(FILE, &format!("#include \"table.pnml\"\n{ENGINE}{user}"));
        choose(&mut client, "WOOD", "add `WOOD` to the `cargotable`");
        assert_eq!((client.text("src/table.pnml").as_str(), errors(&mut client)), (wanted, vec![]));
    }

    let mut client = Client::start(project());
    let lines = [by_name, property("track_type: ELEC"), property("badges: [\"power/steam\"]")];
    client.open_with(FILE, &format!("{ENGINE}{}", lines.join("\n")));
    choose(&mut client, "WOOD", "add `WOOD` to the `cargotable`");
    choose(&mut client, "ELEC", "add `ELEC` to the `railtypetable`");
    choose(&mut client, "power/steam", "add `power/steam` to the `badgetable`");
    let tables =
        "}\n\nbadgetable { \"power/steam\" }\n\nrailtypetable { RAIL, MONO, MGLV, ELEC }\n\ncargotable { WOOD }\nconst";
    assert!(client.text("src/header.pnml").contains(tables), "{}", client.text("src/header.pnml"));
    assert_eq!(errors(&mut client), [Value::Null; 0]);
}
