//! What LSP 3.17 asks of a server: its life from `initialize` to `exit`, and what it may send to which editor.

use super::client::Client;
use super::{ENGINE, project};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

const FILE: &str = "src/engine.pnml";

fn refusal(client: &mut Client, method: &str) -> i32 {
    client.send(method, json!({"query": "", "capabilities": {}}));
    client.response().response_result.unwrap_err().code
}

#[test]
fn nothing_is_done_before_initialize_or_after_shutdown() {
    let mut client = Client::connect(project());
    let document =
        json!({"textDocument": {"uri": client.uri(FILE), "languageId": "nml", "version": 0, "text": "lost"}});
    client.notify("textDocument/didOpen", document.clone());
    assert_eq!(refusal(&mut client, "workspace/symbol"), ErrorCode::ServerNotInitialized as i32);
    assert_eq!(refusal(&mut client, "shutdown"), ErrorCode::ServerNotInitialized as i32);
    client.initialize(json!({}));
    assert_eq!(refusal(&mut client, "initialize"), ErrorCode::InvalidRequest as i32);
    assert_eq!(client.settle().received, []);

    // What was asked before is still answered, and first.
    client.notify("textDocument/didOpen", document.clone());
    let ids = [client.send("workspace/symbol", json!({"query": ""})), client.send("shutdown", Value::Null)];
    assert_eq!([client.response().id, client.response().id], ids.map(Into::into));
    client.received.clear();
    client.notify("textDocument/didClose", document);
    assert_eq!(refusal(&mut client, "workspace/symbol"), ErrorCode::InvalidRequest as i32);
    assert_eq!((client.received.len(), client.exit()), (0, Some(0)));
}

#[test]
fn a_request_is_answered_for_the_text_that_it_was_about() {
    let mut client = Client::start(project());
    client.open(FILE);
    for _ in 0..10 {
        client.splice(FILE, 0..0, "\n");
        client.send("textDocument/definition", client.question(FILE, client.text(FILE).rfind("speed;").unwrap()));
    }
    client.splice(FILE, 0..client.text(FILE).len(), "");
    for line in 1..=10 {
        assert_eq!(client.response().response_result.unwrap()["range"]["start"]["line"], line);
    }
}

#[test]
fn a_cancelled_request_is_still_answered() {
    let folder = project();
    folder.write(FILE, format!("{ENGINE}{}", "param[0] = TOP;\n".repeat(50_000)));
    let mut client = Client::start(folder);
    // In so large a project, code actions wait for a pause.
    client.open(FILE).splice(FILE, 0..0, "lost\n");
    let id = client.send("textDocument/codeAction", client.question(FILE, 0));
    client.notify("$/cancelRequest", json!({"id": id}));
    client.splice(FILE, 0..0, " ");
    assert_eq!(client.response().response_result.unwrap_err().code, ErrorCode::RequestCanceled as i32);
}

#[test]
fn an_editor_that_declares_nothing_gets_the_plain_forms() {
    let mut client = Client::connect(project());
    client.initialize(json!({"textDocument": {"hover": "nonsense"}}));
    assert_eq!(client.about["capabilities"]["renameProvider"], true);
    client.open_with(FILE, &format!("{ENGINE}const TOP = 1;\n"));

    let hover = client.at("hover", FILE, "¦body")["contents"].take();
    assert_eq!(
        hover,
        json!({"kind": "plaintext", "value": "spriteset(body, \"gfx/sheet.png\") { views(0, 0) }\n\n2 sprites"})
    );
    let symbol = client.at("documentSymbol", FILE, "")[0].take();
    assert_eq!(
        (&symbol["name"], &symbol["location"]["uri"], &symbol["range"]),
        (&json!("speed"), &json!(client.uri(FILE)), &Value::Null)
    );
    let signature = client.at("signatureHelp", FILE, "SCALED(¦")["signatures"][0].take();
    assert_eq!(signature["parameters"], json!([{"label": "value"}, {"label": "factor"}]));
    let offers = client.at("completion", FILE, "ALL_¦")["items"].take();
    assert!(offers.as_array().unwrap().iter().all(|offer| offer["kind"].as_u64().unwrap() <= 18));
    let (_, duplicate) = client.raw_diagnostics().remove(0);
    assert_eq!((&duplicate["code"], &duplicate["relatedInformation"]), (&json!("duplicate"), &Value::Null));
}

#[test]
fn sarif_gives_an_absolute_path_as_the_uri_that_an_editor_has_for_it() {
    let client = Client::start(project());
    let path = client.folder.write("a set.nml", "param[0] = lost;").path("a set.nml");
    let output = client.folder.command("check --format sarif").arg(path).output().unwrap();
    let log: Value = serde_json::from_slice(&output.stdout).unwrap();
    let location = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], client.uri("a set.nml"));
}
