//! Diagnostics as the author types, their fixes, and the server's staying up.

use super::client::Client;
use super::{ENGINE, HEADER, SPRITES, project, sheet};
use crate::folder::Folder;
use serde_json::{Value, json};
use std::io::Write;

const FILE: &str = "src/engine.pnml";
const NONE: [&str; 0] = [];

#[test]
fn a_fragment_is_checked_unsaved_through_the_file_that_includes_it() {
    let mut client = Client::start(project());
    assert_eq!(client.open(FILE).diagnostics(), NONE);
    assert_eq!(
        client.replace(FILE, "return TOP", "return TIP").diagnostics(),
        ["src/engine.pnml:3 `TIP` unknown-name"]
    );
    assert_eq!(client.replace(FILE, "TIP", "TOP").diagnostics(), NONE);

    // The faults that an edit causes in other files come and go with it.
    client.open("lang/english.lng").replace("lang/english.lng", "STR_NAME", "STR_TITLE");
    assert!(client.diagnostics().iter().any(|said| said.starts_with("src/header.pnml:5 `STR_NAME`")));
    assert_eq!(client.close("lang/english.lng").diagnostics(), NONE);
    assert_eq!((client.request("shutdown", Value::Null), client.exit()), (Ok(Value::Null), Some(0)));
}

#[test]
fn they_are_those_of_check_with_the_project_file() {
    let folder = project();
    folder.write("grfc.toml", "[defines]\nEXTRA = 1\n[target.set]\nsource = \"set.pnml\"\n");
    folder.write(FILE, ENGINE.replace("TOP km/h", "EXTRA ton").replace("return TOP", "return nothing"));
    folder.write("gfx/sheet.png", sheet(255));
    let (_, printed) = folder.run("check --format short");
    let mut client = Client::start(folder);
    let shown = client.open(FILE).raw_diagnostics();
    assert_eq!(shown.len(), 3);
    for (name, said) in shown {
        let (line, message) = (said["range"]["start"]["line"].as_u64().unwrap() + 1, said["message"].as_str().unwrap());
        let is_it = |printed: &str| {
            printed.starts_with(&format!("{name}:{line}:")) && printed.contains(message.lines().next().unwrap())
        };
        assert!(printed.lines().any(is_it), "{said} is not in {printed}");
    }

    client.folder.write("grfc.toml", "crops = true\n[target.set]\nsource = \"set.pnml\"\n");
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(client.diagnostics(), ["grfc.toml:1 `crops` project-key"]);
}

#[test]
fn positions_count_utf16_units_and_either_line_end() {
    let mut client = Client::start(project());
    let text = format!("\u{FEFF}/* 列車 🚂 */ param[0] = wrong;\r\n{}", ENGINE.replace('\n', "\r\n"));
    assert_eq!(client.open_with(FILE, &text).diagnostics(), ["src/engine.pnml:1 `wrong` unknown-name"]);
    client.replace(FILE, "wrong", "TOP").replace(FILE, "TOP km/h", "/* 🚂🚂 速 */ fast km/h");
    assert_eq!(client.diagnostics(), ["src/engine.pnml:10 `fast` unknown-name"]);

    // A file that is not open is read as the compiler reads it.
    let wide = format!("\u{FEFF}{HEADER}/* 🚂 */ const B = gone;\r\n");
    client
        .replace(FILE, "fast", "TOP")
        .folder
        .write("src/header.pnml", wide.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    client.notify("textDocument/didSave", json!({}));
    assert_eq!(client.raw_diagnostics()[0].1["range"]["start"], json!({"line": 11, "character": 19}));
}

#[test]
fn a_fix_is_a_code_action() {
    let mut client = Client::start(project());
    client.open(FILE).replace(FILE, "ALL_CLIMATES;", "ALL_CLIMATES");
    let actions = client.at("codeAction", FILE, "climates_¦available");
    assert_eq!((&actions[0]["title"], client.at("codeAction", FILE, "¦item")), (&json!("add `;`"), json!([])));
    client.apply_all(&actions[0]["edit"]);
    assert_eq!((client.text(FILE).as_str(), client.diagnostics().len()), (ENGINE, 0));
}

#[test]
fn an_image_is_decoded_again_only_when_it_changes() {
    const FILE: &str = "src/sprites.pnml";
    let mut client = Client::start(project());
    let path = client.open(FILE).folder.path("gfx/sheet.png");
    // Spoiled under the same length and date, the file shows whether it is read.
    let facts = path.metadata().unwrap();
    client.folder.write("gfx/sheet.png", vec![0; facts.len() as usize]);
    std::fs::File::options().write(true).open(&path).unwrap().set_modified(facts.modified().unwrap()).unwrap();
    assert_eq!(client.replace(FILE, "views(0", "views(4").diagnostics(), NONE);
    assert!(client.replace(FILE, "views(4", "views(5").diagnostics()[0].ends_with("sprite-outside-sheet"));

    client.folder.write("gfx/sheet.png", [sheet(255), vec![0; 100]].concat());
    assert!(client.replace(FILE, "views(5", "views(0").diagnostics()[0].ends_with("white-pixels"));
    assert!(client.replace(FILE, "body", "body ").diagnostics()[0].ends_with("white-pixels"));
}

#[test]
fn the_actions_of_nfo_are_checked() {
    let folder = Folder::new();
    folder.write("set.nfo", "0 * 4 \\d2\n1 * 0 08 08 \"AB\" 01 02 \"Name\" 00 00\n2 * 0 00 00 01 01 00 09\n");
    let shown = Client::start(folder).open("set.nfo").diagnostics();
    assert!(shown.iter().any(|said| said.starts_with("set.nfo:3")), "{shown:?}");
}

#[test]
fn nfo_and_language_files_are_checked_by_themselves() {
    let folder = Folder::new();
    let nfo = "// Automatically generated by GRFCODEC. Do not modify!\n// (Info version 32)\n0 * 4 00 00 00 00\n1 * 2 0C ZZ\n";
    folder.write("sprites/a set.nfo", nfo).write("lang/english.lng", "##grflangid 0x01\nSTR_A :{WRONG}\n");
    let mut client = Client::start(folder);
    let shown = client.open("sprites/a set.nfo").open("lang/english.lng").diagnostics();
    assert!(shown[0].starts_with("lang/english.lng:2 `") && shown[0].contains("WRONG"), "{shown:?}");
    assert!(shown[1].starts_with("sprites/a set.nfo:4 `Z"), "{shown:?}");
}

#[test]
fn a_burst_of_edits_ends_with_the_diagnostics_of_the_last() {
    let mut client = Client::start(project());
    client.open(FILE);
    for (index, letter) in "param[1] = lost;".char_indices() {
        client.splice(FILE, index..index, &letter.to_string());
    }
    assert_eq!(client.diagnostics(), ["src/engine.pnml:1 `lost` unknown-name"]);
}

#[test]
fn bad_messages_are_refused_and_the_server_goes_on() {
    let mut client = Client::start(project());
    client.open(FILE).input.write_all(b"Content-Length: 5\r\n\r\n{oops").unwrap();
    client.notify("textDocument/didChange", json!({"textDocument": 7}));
    assert!(client.request("textDocument/hover", json!({"position": "here"})).is_err());
    assert!(client.request("textDocument/unheardOf", json!({})).is_err());
    let far = json!({"textDocument": {"uri": client.uri(FILE)}, "position": {"line": 900, "character": 900}});
    assert_eq!(client.request("textDocument/hover", far), Ok(Value::Null));
    assert_eq!(client.at("hover", "set.pnml", "¦#include"), Value::Null);

    let unsaved = json!({"uri": "untitled:Untitled-1", "languageId": "nml", "version": 1, "text": "param[0] = lost;"});
    client.notify("textDocument/didOpen", json!({"textDocument": unsaved}));
    assert!(
        client
            .raw_diagnostics()
            .iter()
            .any(|(name, said)| name == "untitled:Untitled-1" && said["code"] == "unknown-name")
    );
    assert_eq!(client.exit(), Some(1));
}

#[test]
fn every_request_is_answered_in_mangled_text() {
    const METHODS: &str = "completion hover signatureHelp documentSymbol foldingRange formatting semanticTokens/full \
        codeAction definition references prepareRename rename";
    let scraps = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "\"",
        "/*",
        "//",
        "\n#define ",
        "#",
        "\\\n",
        "##",
        "🚂",
        ";",
        ",",
        ":",
        "km/",
        "\r\n",
        "",
    ];
    let mut random = fastrand::Rng::with_seed(8);
    let mut client = Client::start(project());
    let strings = client.text("lang/english.lng");
    for (name, whole) in
        [(FILE, ENGINE), ("src/header.pnml", HEADER), ("src/sprites.pnml", SPRITES), ("lang/english.lng", &strings)]
    {
        for round in 0..60 {
            if round % 6 == 0 {
                client.open_with(name, whole);
            }
            let text = client.text(name);
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let scrap = scraps[random.usize(..scraps.len())];
            client.splice(name, start..text.floor_char_boundary(start + random.usize(..6)), scrap);
            let cursor = start + scrap.len() * random.usize(..2);
            for method in METHODS.split_whitespace() {
                let question = client.question(name, cursor);
                let answer = client.request(&format!("textDocument/{method}"), question);
                assert!(
                    !answer.is_err_and(|why| why.contains("failed") || why.contains("missing field")),
                    "{method} at {cursor} in {}",
                    client.text(name)
                );
            }
        }
        client.close(name);
    }
}

#[test]
fn a_file_is_known_however_the_editor_spells_its_address() {
    let spellings: [fn(&str) -> String; 5] = [
        |uri| uri.replace("%3A", ":"),
        |uri| uri[..9].to_lowercase() + &uri[9..],
        |uri| uri.replace("file://", "file:"),
        |uri| uri.replace("file://", "file://localhost"),
        |uri| uri.replace("engine", "%65ngine"),
    ];
    for spell in spellings {
        let mut client = Client::start(project());
        let uri = spell(&client.uri(FILE));
        let document = json!({"uri": uri, "languageId": "nml", "version": 0, "text": "param[0] = TOP + wrong;"});
        client.notify("textDocument/didOpen", json!({"textDocument": document}));
        // `TOP` is known only if the file was found to be part of the project.
        let said = client.raw_diagnostics();
        let errors: Vec<_> = said.iter().filter(|(_, said)| said["severity"] == 1).collect();
        assert!(
            matches!(&errors[..], [(name, said)] if uri.ends_with(name) && said["range"]["start"]["character"] == 17),
            "{uri}: {said:?}"
        );
    }
}

/// A source of this size is checked first, and finished afterwards.
fn large_project() -> Folder {
    let folder = project();
    folder.write("src/header.pnml", format!("/* {} */\nparam[1] = 1;\n{HEADER}", "long ".repeat(120_000)));
    folder
}

#[test]
fn a_large_project_shows_its_errors_first_and_keeps_its_other_warnings_meanwhile() {
    let folder = large_project();
    folder.write(FILE, format!("{ENGINE}param[0] = TOP;\nconst IDLE = 1;\n"));
    let mut client = Client::start(folder);
    // Code actions wait for the last publication.
    client.open(FILE).at("codeAction", FILE, "");
    assert_eq!(client.diagnostics(), ["src/engine.pnml:18 `IDLE` unused-constant"]);

    client.received.clear();
    client.replace(FILE, "param[0] = TOP;", "\nerror(NOTICE, string(STR_GONE)); param[0] = TIP;").at(
        "codeAction",
        FILE,
        "",
    );
    let brief = |said: &Value| format!("{} {}", said["range"]["start"]["line"], said["code"].as_str().unwrap());
    let publications = client.received.iter().map(|(_, params)| params["diagnostics"].as_array().unwrap());
    let publications: Vec<Vec<_>> = publications.map(|all| all.iter().map(brief).collect()).collect();
    assert_eq!(publications[0], ["17 unknown-name", "18 unused-constant"]);
    assert_eq!(publications.last().unwrap()[..2], ["17 unknown-string", "17 unknown-name"]);
}

#[test]
fn the_first_look_at_an_edit_in_a_large_project_agrees_with_the_whole_check() {
    let edits = [
        ("return TOP", "return TIP"),
        ("return TIP", "return TOP"),
        ("ALL_CLIMATES;", "ALL_CLIMATES"),
        ("purchase_speed: speed", "purchase_speed: speed(body)"),
        ("ALL_CLIMATES\n", "ALL_CLIMATES;\n"),
        ("speed(body)", "speed"),
        ("TOP;\n}", "TOP;\n"),
        ("TOP;\n\n", "TOP;\n}\n"),
        ("item(", "const TOP = 2; item("),
        ("const TOP = 2;", "if (TOP) { exit; }"),
        ("{ exit; }", "{ exit; } else { exit; }"),
    ];
    let errors = |all: &Value| {
        let errors = all.as_array().unwrap().iter().filter(|said| said["severity"] == 1);
        let mut errors: Vec<_> = errors.map(|said| format!("{} {}", said["range"], said["code"])).collect();
        errors.sort();
        errors
    };
    let (mut client, mut counts) = (Client::start(large_project()), Vec::new());
    client.open(FILE);
    for (old, new) in edits {
        client.received.clear();
        client.replace(FILE, old, new).settle();
        let mut own = client.received.iter().filter(|(_, params)| params["uri"] == client.uri(FILE));
        let first = errors(&own.next().unwrap().1["diagnostics"]);
        assert_eq!(first, own.next_back().map_or(first.clone(), |(_, last)| errors(&last["diagnostics"])), "{new}");
        counts.push(first.len());
    }
    assert_eq!(counts, [1, 0, 1, 2, 1, 0, 1, 0, 1, 0, 0]);
}

#[test]
fn places_in_a_very_long_line_are_right() {
    let line: String = (0..400).map(|index| format!("/* é 列 🚂 */ param[{}] = SOUND_TRAIN; ", index % 9)).collect();
    let folder = project();
    folder.write(FILE, format!("{ENGINE}{line}\rparam[0] = SOUND_TRAIN;"));
    let (_, printed) = folder.run("check --format short set.pnml");
    let column = line[..line.rfind("SOUND").unwrap()].chars().count() + 1;
    assert!(printed.contains(&format!("{FILE}:17:{column}: warning: `SOUND_TRAIN` is deprecated")), "{printed}");

    let mut client = Client::start(folder);
    let shown = client.open(FILE).raw_diagnostics();
    let starts: Vec<_> = shown
        .iter()
        .filter(|(_, said)| said["code"] == "deprecated")
        .map(|(_, said)| &said["range"]["start"])
        .collect();
    let mut wanted: Vec<_> = line
        .match_indices("SOUND")
        .map(|(at, _)| json!({"line": 16, "character": line[..at].encode_utf16().count()}))
        .collect();
    // To an editor, a carriage return ends a line by itself.
    wanted.push(json!({"line": 17, "character": 11}));
    assert_eq!(starts, Vec::from_iter(&wanted));

    let last = ENGINE.len() + line.rfind("SOUND").unwrap();
    let actions = client.splice(FILE, last..last + "SOUND_TRAIN".len(), "1").at("codeAction", FILE, "¦/* é");
    assert_eq!(actions.as_array().unwrap().len(), 399);
}

#[test]
fn a_file_that_another_program_changes_is_noticed_with_no_word_from_the_editor() {
    let folder = project();
    folder.write(FILE, format!("{ENGINE}#include \"../shared/more.inc\"\n"));
    let mut client = Client::start(folder);
    assert_eq!(client.open(FILE).diagnostics().len(), 1);
    for (name, bytes, wanted) in [
        ("shared/more.inc", b"param[0] = lost;".to_vec(), "shared/more.inc:1 `lost` unknown-name"),
        ("gfx/sheet.png", [sheet(255), vec![0; 100]].concat(), "white-pixels"),
    ] {
        client.folder.write(name, bytes);
        while !client.diagnostics().iter().any(|said| said.ends_with(wanted)) {
            client.receive();
        }
    }
}
