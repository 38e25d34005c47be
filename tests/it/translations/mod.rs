//! `grfc lang`.

use crate::folder::Folder;
use insta::assert_snapshot;
use serde_json::{Value, json};

const ENGLISH: &str = "##grflangid 0x01\nSTR_A :One\nSTR_B :Two {COMMA}\nSTR_C :Three \nSTR_D :Four\nSTR_E :Five\n";
const GERMAN: &str = "##grflangid 0x02\r\n##case gen\r\n# Von Hand\r\nSTR_B :Zwei\r\nSTR_GONE :Weg\r\n\
    # grfc: allow(deprecated)\r\nSTR_C :Drei\r\nSTR_C.gen :Dreier\r\nSTR_E :Fünf";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("lang/english.lng", ENGLISH).write("lang/deutsch.lng", format!("\u{FEFF}{GERMAN}"));
    folder
}

/// What the first translation has under `missing`, `stale`, `outdated` and `faulty`.
fn status(folder: &Folder) -> Value {
    let all: Value = serde_json::from_str(&folder.run("lang status --format json").1).unwrap();
    ["missing", "stale", "outdated", "faulty"].map(|key| all["languages"][0][key].clone()).to_vec().into()
}

fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    assert!(folder.text(name).contains(old), "{}", folder.text(name));
    folder.write(name, folder.text(name).replace(old, new));
}

#[test]
fn the_status_names_what_each_language_lacks() {
    let folder = folder();
    folder.write("lang/french.lng", "##grflangid 0x03\nSTR_A :{UN}\n");
    assert_eq!(status(&folder), json!([["STR_A", "STR_D"], ["STR_GONE"], [], ["STR_B"]]));
    assert_snapshot!(folder.run("lang status").1);
}

#[test]
fn an_update_adds_only_comments_and_then_nothing() {
    let folder = folder();
    assert_eq!(folder.run("lang update de").1, "updated lang/deutsch.lng: 2 strings to translate, 0 to look over\n");
    let text = folder.text("lang/deutsch.lng");
    let is_added = |line: &&str| line.starts_with("# ") && !GERMAN.contains(line) || *line == "\r\n";
    assert_eq!(
        text.split_inclusive('\n').filter(|line| !is_added(line)).collect::<String>(),
        format!("\u{FEFF}{GERMAN}")
    );
    assert!(text.split_inclusive('\n').rev().skip(1).all(|line| line.ends_with("\r\n")));
    assert_snapshot!(text[3..].replace('\r', ""));
    assert!(folder.run("lang update").1.starts_with("kept "));
}

#[test]
fn a_changed_text_is_outdated_until_the_translator_has_seen_it() {
    let (folder, german) = (folder(), "lang/deutsch.lng");
    folder.run("lang update deutsch");
    edit(&folder, german, "# todo STR_A :One", "STR_A :Eins");
    edit(&folder, german, "# todo STR_D :Four", "# todo STR_D :Vie");
    folder.write(
        "lang/english.lng",
        ENGLISH.replace("One", "First").replace("Three ", "Three").replace("STR_D :Four\n", ""),
    );
    assert_eq!(status(&folder)[2], json!(["STR_A"]));
    folder.run("lang update");
    edit(&folder, "lang/english.lng", "First", "1st");
    folder.run("lang update");
    assert_eq!(status(&folder)[2], json!(["STR_A"]));
    assert!(folder.text(german).contains("# todo STR_D :Vie"), "a begun translation is kept");
    edit(&folder, german, "# before STR_A :One\r\n# source STR_A :1st\r\n", "# source STR_A :1st\r\n");
    assert_eq!(status(&folder)[2], json!([]));
}

#[test]
fn a_new_language_gets_its_grammar_and_the_strings_of_every_target() {
    let folder = Folder::new();
    let targets = "format = 1\n[target.a]\nsource = \"a.nml\"\n[target.b]\nsource = \"b.nml\"\n";
    folder.write("grfc.toml", targets).write("lang/english.lng", "##grflangid 0x01\nSTR_SET :A set\n");
    folder
        .write("a.nml", "#for row in \"t.csv\"\n#string STR_##row.id row.name\n#endfor")
        .write("t.csv", "id,name\nw,Wren {1}");
    folder.write("b.nml", "#include \"a.nml\"\n#string STR_B \"Only here\"");
    assert_eq!(folder.run("lang update pl").1, "made lang/polish.lng: 3 strings to translate\n");
    assert_snapshot!(folder.text("lang/polish.lng"));
    assert_eq!(["en", "klingon"].map(|name| folder.run(&format!("lang update {name}")).0), [2, 2]);
}

#[test]
fn notes_of_format_1_are_read_and_a_later_format_is_left_alone() {
    let (folder, stored) = (Folder::new(), include_str!("stored/format-1.lng"));
    folder.write(
        "lang/english.lng",
        "##grflangid 0x01\nSTR_SET :A set\nSTR_CHANGED :New\nSTR_UNSEEN :New\nSTR_OPEN :Open\n",
    );
    folder.write("lang/german.lng", stored);
    assert_eq!(status(&folder), json!([["STR_OPEN"], [], ["STR_CHANGED", "STR_UNSEEN"], []]));
    let later = stored.replace("format 1", "format 2");
    folder.write("lang/german.lng", &later);
    assert_eq!((folder.run("lang update de").0, folder.text("lang/german.lng")), (1, later));
}

#[test]
fn the_rule_names_every_missing_string_in_json() {
    let folder = Folder::new();
    let source = "grf { grfid: \"TB01\"; name: string(S1); desc: string(S1); version: 1; min_compatible_version: 1; }
#for n in 1..9\n#string S##n \"a\"\nitem(FEAT_TRAINS, e##n, n) { property { name: string(S##n); } }\n#endfor";
    folder.write("a.nml", source).write("lang/german.lng", "##grflangid 0x02\nS1 :b\n");
    let said: Vec<Value> =
        serde_json::from_str(&folder.run("check a.nml --warn missing-translation --format json").1).unwrap();
    let related =
        said.iter().find(|said| said["code"] == "missing-translation").unwrap()["related"].as_array().unwrap();
    assert_eq!(related.iter().map(|it| it["message"].as_str().unwrap()).collect::<String>(), "S2S3S4S5S6S7S8S9");
}
