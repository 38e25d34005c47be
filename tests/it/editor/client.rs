//! A small editor that talks to `grfc lsp`.

use crate::folder::Folder;
use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

pub struct Client {
    pub folder: Folder,
    server: Child,
    pub input: ChildStdin,
    output: BufReader<ChildStdout>,
    count: i32,
    /// The open documents, by their names in the folder.
    texts: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Vec<Value>>,
    /// The answer to `initialize`.
    pub about: Value,
    /// Every notification and request from the server.
    pub received: Vec<(String, Value)>,
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, position: &Value) -> usize {
    let mut boundaries = text.char_indices().map(|(at, _)| at).chain([text.len()]);
    boundaries.find(|&at| self::position(text, at) == *position).expect("the position is in the text")
}

impl Client {
    /// As an editor that understands everything.
    pub fn start(folder: Folder) -> Client {
        let abilities = json!({
            "hover": {"contentFormat": ["markdown", "plaintext"]},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
            "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
            "publishDiagnostics": {"relatedInformation": true},
            "rename": {"prepareSupport": true},
        });
        let mut client = Client::connect(folder);
        client.initialize(json!({"textDocument": abilities}));
        client
    }

    pub fn connect(folder: Folder) -> Client {
        let mut command = folder.command("lsp");
        let mut server =
            command.current_dir(std::env::temp_dir()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (texts, diagnostics, about, received) = Default::default();
        Client { folder, server, input, output, count: 0, texts, diagnostics, about, received }
    }

    pub fn initialize(&mut self, capabilities: Value) {
        self.about = self.request("initialize", json!({"capabilities": capabilities})).unwrap();
        self.notify("initialized", json!({}));
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).to_string_lossy().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(':', "%3A").replace(' ', "%20"))
    }

    fn name(&self, uri: &str) -> String {
        uri.strip_prefix(&self.uri("")).unwrap_or(uri).replace("%20", " ")
    }

    pub fn text(&self, name: &str) -> String {
        self.texts.get(name).cloned().unwrap_or_else(|| self.folder.text(name))
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(method, params);
        self.response().response_result.map_err(|error| error.message)
    }

    /// Does not wait for the response. Gives the request's id.
    pub fn send(&mut self, method: &str, params: Value) -> i32 {
        self.count += 1;
        Message::from(Request::new(self.count.into(), method.into(), params)).write(&mut self.input).unwrap();
        self.count
    }

    pub fn response(&mut self) -> Response {
        loop {
            if let Some(response) = self.receive() {
                return response;
            }
        }
    }

    /// Waits for one message, and gives it if it is a response.
    pub fn receive(&mut self) -> Option<Response> {
        let (method, params) = match Message::read(&mut self.output).unwrap().expect("the server is running") {
            Message::Response(response) => return Some(response),
            Message::Notification(Notification { method, params })
            | Message::Request(Request { method, params, .. }) => (method, params),
        };
        assert_ne!(method, "window/showMessage", "{:?}", self.texts);
        if method.ends_with("publishDiagnostics") {
            let name = self.name(params["uri"].as_str().unwrap());
            self.diagnostics.insert(name, params["diagnostics"].as_array().unwrap().clone());
        }
        self.received.push((method, params));
        None
    }

    pub fn open(&mut self, name: &str) -> &mut Client {
        self.open_with(name, &self.folder.text(name))
    }

    pub fn open_with(&mut self, name: &str, text: &str) -> &mut Client {
        self.texts.insert(name.into(), text.into());
        let document = json!({"uri": self.uri(name), "languageId": "nml", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.settle()
    }

    pub fn close(&mut self, name: &str) -> &mut Client {
        self.texts.remove(name);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
        self
    }

    pub fn splice(&mut self, name: &str, bytes: std::ops::Range<usize>, new: &str) -> &mut Client {
        let text = self.texts.get_mut(name).unwrap();
        let range = json!({"start": position(text, bytes.start), "end": position(text, bytes.end)});
        text.replace_range(bytes, new);
        self.count += 1;
        let document = json!({"uri": self.uri(name), "version": self.count});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": new}]}),
        );
        self
    }

    #[track_caller]
    pub fn replace(&mut self, name: &str, old: &str, new: &str) -> &mut Client {
        let start = self.text(name).find(old).expect("the text has it");
        self.splice(name, start..start + old.len(), new)
    }

    /// Waits for the compilation of what has been sent, as this request does.
    pub fn settle(&mut self) -> &mut Client {
        self.request("workspace/symbol", json!({"query": "?"})).unwrap();
        self
    }

    /// The parameters of any request about an offset in a document.
    pub fn question(&self, name: &str, offset: usize) -> Value {
        let cursor = position(&self.text(name), offset);
        json!({
            "textDocument": {"uri": self.uri(name)},
            "position": cursor,
            "range": {"start": cursor, "end": cursor},
            "context": {"diagnostics": [], "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false},
            "options": {"tabSize": 4, "insertSpaces": true},
            "newName": "other",
        })
    }

    /// Asks about the place that `¦` marks in a piece of a document.
    #[track_caller]
    pub fn ask(&mut self, method: &str, name: &str, marked: &str, more: Value) -> Result<Value, String> {
        let start = self.text(name).find(&marked.replace('¦', "")).expect("the text has it");
        let mut question = self.question(name, start + marked.find('¦').unwrap_or(0));
        question.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.request(&format!("textDocument/{method}"), question)
    }

    #[track_caller]
    pub fn at(&mut self, method: &str, name: &str, marked: &str) -> Value {
        self.ask(method, name, marked, json!({})).unwrap()
    }

    /// `file:line `text``
    pub fn quote(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        let covered = &text[offset(&text, &range["start"])..offset(&text, &range["end"])];
        format!("{name}:{} `{covered}`", range["start"]["line"].as_u64().unwrap() + 1)
    }

    pub fn place(&self, location: &Value) -> String {
        self.quote(&self.name(location["uri"].as_str().expect("it is a location")), &location["range"])
    }

    /// A line for each semantic token: its place, its type and its modifiers.
    pub fn colours(&mut self, name: &str) -> String {
        let data: Vec<u64> = serde_json::from_value(self.at("semanticTokens/full", name, "")["data"].take()).unwrap();
        let types = &self.about["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
        let (mut listing, mut line, mut column) = (String::new(), 0, 0);
        for &[down, right, length, kind, modifiers] in data.as_chunks().0 {
            (line, column) = (line + down, if down > 0 { right } else { column + right });
            let range = json!({"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}});
            listing +=
                &format!("{} {} {modifiers}\n", self.quote(name, &range), types[kind as usize].as_str().unwrap());
        }
        listing
    }

    pub fn raw_diagnostics(&mut self) -> Vec<(String, Value)> {
        let all = self.settle().diagnostics.iter();
        all.flat_map(|(name, list)| list.iter().map(|said| (name.clone(), said.clone()))).collect()
    }

    /// What the editor shows now, each as its place and code.
    pub fn diagnostics(&mut self) -> Vec<String> {
        let line = |client: &Client, (name, said): (String, Value)| {
            format!("{} {}", client.quote(&name, &said["range"]), said["code"].as_str().unwrap())
        };
        self.raw_diagnostics().into_iter().map(|said| line(self, said)).collect()
    }

    pub fn apply(&mut self, name: &str, edits: &Value) {
        if !self.texts.contains_key(name) {
            self.open(name);
        }
        for edit in edits.as_array().unwrap().iter().rev() {
            let (text, range) = (self.text(name), &edit["range"]);
            self.splice(
                name,
                offset(&text, &range["start"])..offset(&text, &range["end"]),
                edit["newText"].as_str().unwrap(),
            );
        }
    }

    /// Gives the names of the files that it changed.
    pub fn apply_all(&mut self, edit: &Value) -> Vec<String> {
        let changes = edit["changes"].as_object().unwrap();
        let mut names: Vec<_> = changes.keys().map(|uri| self.name(uri)).collect();
        names.iter().zip(changes.values()).for_each(|(name, edits)| self.apply(name, edits));
        names.sort();
        names
    }

    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = (self.server.kill(), self.server.wait());
    }
}
