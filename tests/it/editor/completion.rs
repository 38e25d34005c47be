//! Completion and signature help, in half-typed code.

use super::client::Client;
use super::{ENGINE, project};
use serde_json::Value;

const FILE: &str = "src/engine.pnml";

/// Asks at the `¦` of what is typed below the file's own text.
fn ask(client: &mut Client, method: &str, typed: &str) -> Value {
    let length = client.text(FILE).len();
    client.splice(FILE, ENGINE.len()..length, &format!("/**/\n{}", typed.replace('¦', ""))).settle();
    client.at(method, FILE, &format!("/**/\n{typed}"))
}

fn labels(list: &Value) -> Vec<&str> {
    list["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn offers_depend_on_the_place() {
    let mut client = Client::start(project());
    client.open(FILE);
    // What is typed, some that must be offered, and some that must not.
    let cases = [
        ("¦", "item switch spriteset SCALED", "speed property"),
        ("item(¦", "FEAT_SHIPS", "TOP"),
        ("item(FEAT_SHIPS, ship) {\n¦", "property graphics", "switch speed"),
        ("item(FEAT_SHIPS, ship) { property { ¦", "ocean_speed_fraction speed", "track_type TOP"),
        ("item(FEAT_TRAINS, b) { property { speed: 1\n tra¦", "track_type", "ocean_speed_fraction"),
        ("item(FEAT_TRAINS, b) { property { speed: (1 + ;\n tra¦ } }", "track_type", "traffic_side"),
        ("item(FEAT_TRAINS, b) { if (TOP) { property { pow¦", "power", ""),
        ("item(FEAT_TRAINS, b) { property { speed: 100 ¦", "km/h mph", "hp TOP"),
        ("item(FEAT_TRAINS, b) { property { speed: 100km/¦", "km/h", "mph"),
        ("item(FEAT_TRAINS, b) { property { power: 100 ¦", "hp kW", "mph"),
        ("item(FEAT_TRAINS, b) { property { climates_available: CLI¦", "CLIMATE_ARCTIC", "climates_available"),
        ("item(FEAT_TRAINS, b) { property { name: string(¦", "STR_NAME STR_ENGINE", "TOP"),
        ("item(FEAT_TRAINS, b) { graphics { ¦", "articulated_part body", "track_type anim_control"),
        ("item(FEAT_TRAINS, b) { graphics { default: bo¦", "body", ""),
        ("item(FEAT_TRAINS, b) { property {\nswitch (FEAT_HOUSES, ¦", "SELF PARENT", "TOP"),
        ("switch (FEAT_HOUSES, SELF, s, ¦", "construction_state current_year TOP", "population current_speed"),
        ("switch (FEAT_HOUSES, PARENT, s, ¦", "population", "construction_state"),
        ("switch (FEAT_TRAINS, SELF, s, amount, 1) { 0: return am¦", "amount", ""),
        ("switch (FEAT_TRAINS, SELF, s, 1) { 0: sp¦", "speed current_speed", ""),
        ("param[0] = cur¦", "current_palette", "current_speed"),
        ("spriteset(s, \"gfx/sheet.png\") { ¦", "views", "body"),
        ("spriteset(s, \"¦", "gfx/", "set.pnml"),
        ("spriteset(s, \"gfx/¦\")", "sheet.png", ""),
        ("spriteset(s, \"¦\")", "gfx/", ""),
        ("spritelayout l { gr¦", "ground", "graphics"),
        ("spritelayout l { ground { ¦", "sprite recolour_mode", "ground"),
        ("grf { param { cheap { ¦", "def_value", "grfid"),
        ("#inc¦", "include", ""),
        ("#include \"h¦", "header.pnml", ""),
        ("#define SHIP(id) item(FEAT_SHIPS, id) { property { \\\n oce¦", "ocean_speed_fraction", ""),
        ("param[0] = SCALED(TO¦", "TOP", ""),
    ];
    for (typed, wanted, unwanted) in cases {
        let list = ask(&mut client, "completion", typed);
        let offered = labels(&list);
        assert!(wanted.split(' ').all(|label| offered.contains(&label)), "{typed}: {offered:?}");
        assert!(!unwanted.split(' ').any(|label| offered.contains(&label)), "{typed}: {offered:?}");
    }
    for typed in
        ["// sp¦", "/* sp¦ */", "/* ¦", "const sp¦", "item(FEAT_SHIPS, sp¦", "param[0] = 12¦", "grf { grfid: \"g¦\""]
    {
        assert_eq!(labels(&ask(&mut client, "completion", typed)), [""; 0], "{typed}");
    }
}

#[test]
fn what_fits_the_place_comes_first() {
    const ABOVE: &str =
        "cargotable { COAL, \"OIL_\" } railtypetable { RAIL, THIRD: [\"3RDR\"] } badgetable { \"power/steam\" }
        switch (FEAT_TRAINS, SELF, near, 1) { return; } switch (FEAT_SHIPS, SELF, afloat, 1) { return; }
        tilelayout plan { 0, 0: clear; } produce(work, [], [])\n";
    const PROPERTY: &str = "item(FEAT_TRAINS, b) { property { ";
    const GRAPHICS: &str = "item(FEAT_TRAINS, b) { graphics { ";
    const SWITCH: &str = "switch (FEAT_TRAINS, SELF, s, ";
    const USED: &str = "\nitem(FEAT_TRAINS, b) { graphics { sound_effect: s; } }";
    let mut client = Client::start(project());
    client.open(FILE);
    // What is typed, the first offers, and some that must not be among them all.
    let cases = [
        (PROPERTY, "running_cost_base: RU¦", "RUNNING_COST_STEAM RUNNING_COST_DIESEL", "SOUND_EVENT_RUNNING"),
        (PROPERTY, "running_cost_base: CC_BUL¦", "CC_BULK", ""),
        (PROPERTY, "misc_flags: ¦", "bitmask TRAIN_FLAG_TILT", "CC_BULK"),
        (PROPERTY, "misc_flags: bitmask(TRAIN_FLAG_MU, ¦", "TRAIN_FLAG_TILT", "ROADVEH_FLAG_TRAM"),
        (PROPERTY, "climates_available: ¦", "bitmask NO_CLIMATE ALL_CLIMATES", ""),
        (PROPERTY, "introduction_date: ¦", "date", ""),
        (PROPERTY, "name: ¦", "string", ""),
        (PROPERTY, "cargo_allow_refit: [COAL, ¦", "COAL OIL_", ""),
        (PROPERTY, "track_type: ¦", "RAIL THIRD", ""),
        (PROPERTY, "badges: [\"¦\"]", "power/steam", "TOP"),
        (GRAPHICS, "default: ¦", "near speed body", "afloat"),
        (GRAPHICS, "COAL: ¦ } }\nswitch (FEAT_TRAINS, SELF, below, 1) { return; }", "near speed body", "below"),
        (GRAPHICS, "can_attach_wagon: ¦", "string CB_RESULT_ATTACH_ALLOW_IF_RAILTYPES", ""),
        (SWITCH, "cargo_type_in_veh) { ¦", "COAL OIL_", "s"),
        (SWITCH, "direction) { 0: 1; ¦", "DIRECTION_NORTH", "CC_BULK"),
        (SWITCH, "climate == ¦", "CLIMATE_TEMPERATE", "CC_BULK"),
        (SWITCH, "hasbit(cargo_classes, ¦", "CC_PASSENGERS", ""),
        (SWITCH, "cargotype(¦", "\"COAL\"", "TOP"),
        (SWITCH, "cargotype(\"O¦\")", "COAL OIL_", ""),
        (SWITCH, &format!("extra_callback_info1) {{ ¦ }}{USED}"), "SOUND_EVENT_START", ""),
        (SWITCH, &format!("1) {{ 0: return ¦; }}{USED}"), "CB_RESULT_NO_SOUND SOUND_CONSTRUCTION_WATER", "CC_BULK"),
        ("", "random_switch (FEAT_TRAINS, SELF, r, bitmask(¦", "TRIGGER_VEHICLE_NEW_LOAD", ""),
        ("", "spritelayout l { ground { sprite: ¦", "body", "CC_BULK"),
        ("", "spritelayout l { ground { recolour_mode: ¦", "RECOLOUR_NONE", ""),
        ("", "spritegroup g { loaded: [¦", "body", "near TOP"),
        ("", "produce(p, [COAL: 1; ¦", "COAL OIL_", ""),
        ("", "item(FEAT_INDUSTRIES, i) { property { layouts: [¦", "plan", "body"),
        ("", "item(FEAT_INDUSTRIES, i) { graphics { produce_256_ticks: ¦", "work", "near"),
    ];
    for (start, rest, first, unwanted) in cases {
        let list = ask(&mut client, "completion", &format!("{ABOVE}{start}{rest}"));
        let (offered, first) = (labels(&list), Vec::from_iter(first.split(' ')));
        assert!(offered.starts_with(&first), "{rest}: {:?}", &offered[..offered.len().min(9)]);
        assert!(!unwanted.split(' ').any(|label| offered.contains(&label)), "{rest}: {offered:?}");
        assert!(list["items"].as_array().unwrap().is_sorted_by_key(|item| item["sortText"].as_str()));
    }
}

#[test]
fn an_offer_replaces_the_word_and_tells_what_it_is() {
    let mut client = Client::start(project());
    let list = ask(client.open(FILE), "completion", "/* 列車🚂 */ param[0] = string(STR_E¦N");
    let item = list["items"].as_array().unwrap().iter().find(|item| item["label"] == "STR_ENGINE").unwrap();
    assert_eq!(client.quote(FILE, &item["textEdit"]["range"]), "src/engine.pnml:18 `STR_E`");
    assert_eq!(item["detail"], "{BLACK}Engine");
}

#[test]
fn a_fragment_knows_the_block_that_includes_it() {
    let folder = project();
    folder.write(FILE, ENGINE.replace("speed: TOP km/h;", "#include \"common.pnml\"")).write("src/common.pnml", "tra");
    let mut client = Client::start(folder);
    assert!(
        labels(&client.open("src/common.pnml").at("completion", "src/common.pnml", "tra¦")).contains(&"track_type")
    );
}

#[test]
fn a_translation_is_offered_the_strings_that_it_lacks_and_the_codes() {
    const FILE: &str = "lang/japanese.lng";
    let mut client = Client::start(project());
    client.open(FILE).replace(FILE, "車\n", "車{BL\nSTR");
    assert_eq!(labels(&client.at("completion", FILE, "{BL\nSTR¦")), ["STR_NAME"]);
    assert!(labels(&client.at("completion", FILE, "車{BL¦")).contains(&"BLUE"));
}

#[test]
fn signature_help_marks_the_argument() {
    let mut client = Client::start(project());
    client.open(FILE);
    let cases = [
        ("item(FEAT_SHIPS, ship, ¦", "item(feature, [name], [«id»], [size])"),
        ("param[0] = hasbit(min(1, 2), (3 + ¦", "hasbit(value, «bit»)"),
        ("spriteset(s) { views(1, ¦", "views(x, «y»)"),
        ("param[0] = SCALED(¦", "SCALED(«value», factor)"),
        ("#define WAGON(name, tons, item, kg) name\nWAGON(a, ¦", "WAGON(name, «tons», item, kg)"),
        ("switch (FEAT_OBJECTS, SELF, s, nearby_tile_slope(0, ¦", "nearby_tile_slope(x, «y»)"),
        ("spriteset(s) { [0, 0, ¦", "[left, top, «width», height, x_offset, y_offset, [flags], [file], [mask]]"),
    ];
    for (typed, wanted) in cases {
        let help = ask(&mut client, "signatureHelp", typed);
        let signature = &help["signatures"][0];
        let mut label = signature["label"].as_str().expect(typed).to_owned();
        let active = &signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
        label.insert(active[1].as_u64().unwrap() as usize, '»');
        label.insert(active[0].as_u64().unwrap() as usize, '«');
        assert_eq!(label, wanted);
    }
    assert_eq!(ask(&mut client, "signatureHelp", "param[0] = min(1, 2) + ¦"), Value::Null);
}
