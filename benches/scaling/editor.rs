//! Asks the language server for all code actions of a source.

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The time of the answer alone, after the source has been analysed.
pub fn code_actions(folder: &Path) -> Result<Duration, String> {
    let mut command = Command::new(super::GRFC);
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (input, mut output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let tell = |method: &str, params: Value| {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut &input).unwrap()
    };
    let mut ask = |id: i32, method: &str, params: Value| {
        Message::from(Request::new(id.into(), method.to_owned(), params)).write(&mut &input).unwrap();
        loop {
            if let Message::Response(response) = Message::read(&mut output).unwrap().expect("the server has ended") {
                return response;
            }
        }
    };

    let path = folder.join("bench.nml");
    let (uri, text) = (grfc::source::uri_of(&path), std::fs::read_to_string(&path).unwrap());
    let down_to = |line: usize| {
        let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": line, "character": 0 } });
        json!({ "textDocument": { "uri": uri }, "range": range, "context": { "diagnostics": [] } })
    };
    ask(1, "initialize", json!({ "capabilities": {} }));
    tell("initialized", json!({}));
    let document = json!({ "uri": uri, "languageId": "nml", "version": 0, "text": text });
    tell("textDocument/didOpen", json!({ "textDocument": document }));
    ask(2, "textDocument/codeAction", down_to(0));
    let start = Instant::now();
    let answer = ask(3, "textDocument/codeAction", down_to(text.lines().count()));
    let time = start.elapsed();
    ask(4, "shutdown", Value::Null);
    tell("exit", Value::Null);
    server.wait().unwrap();
    let has_actions = json!(answer)["result"].as_array().is_some_and(|actions| !actions.is_empty());
    if has_actions { Ok(time) } else { Err(format!("no actions: {answer:?}")) }
}
