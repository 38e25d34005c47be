//! The requests that the server answers, and what it tells the editor about them.

mod colours;
mod completion;
mod edits;
mod hover;
mod navigation;
mod paths;
mod picture;
mod rename;
mod signature;
mod structure;

use super::document::Document;
use super::protocol::{FromValue, Question};
use super::view::View;
use lsp_server::{ErrorCode, Request, Response};
use serde_json::{Value, json};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A request about a place in an open document.
struct Asked<'a> {
    view: &'a View<'a>,
    document: &'a Document,
    offset: usize,
    question: &'a Question,
}

/// The result, or a reason for the author to read.
type Answer = Result<Value, String>;

enum Handler {
    Document(fn(&Asked) -> Answer),
    Workspace(fn(&View, &Question) -> Answer),
}

pub struct Method {
    name: &'static str,
    /// It waits for the compilation of the current text.
    pub needs_project: bool,
    handler: Handler,
}

const fn at_once(name: &'static str, handler: fn(&Asked) -> Answer) -> Method {
    Method { name, needs_project: false, handler: Handler::Document(handler) }
}

const fn compiled(name: &'static str, handler: fn(&Asked) -> Answer) -> Method {
    Method { name, needs_project: true, handler: Handler::Document(handler) }
}

static METHODS: [Method; 13] = [
    at_once("textDocument/completion", completion::answer),
    at_once("textDocument/hover", hover::answer),
    at_once("textDocument/signatureHelp", signature::answer),
    at_once("textDocument/documentSymbol", structure::symbols),
    at_once("textDocument/foldingRange", structure::folds),
    at_once("textDocument/formatting", edits::format),
    compiled("textDocument/semanticTokens/full", colours::answer),
    compiled("textDocument/codeAction", edits::fixes),
    compiled("textDocument/definition", navigation::definition),
    compiled("textDocument/references", navigation::references),
    compiled("textDocument/prepareRename", rename::prepare),
    compiled("textDocument/rename", rename::answer),
    Method { name: "workspace/symbol", needs_project: true, handler: Handler::Workspace(structure::search) },
];

pub fn find(name: &str) -> Option<&'static Method> {
    METHODS.iter().find(|method| method.name == name)
}

pub fn capabilities() -> Value {
    let legend = json!({"tokenTypes": colours::TYPES, "tokenModifiers": colours::MODIFIERS});
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {"openClose": true, "change": 2, "save": {}},
        "completionProvider": {"triggerCharacters": ["(", "\"", "/", "{", "#"]},
        "hoverProvider": true,
        "signatureHelpProvider": {"triggerCharacters": ["(", "[", ","]},
        "documentSymbolProvider": true,
        "foldingRangeProvider": true,
        "documentFormattingProvider": true,
        "semanticTokensProvider": {"legend": legend, "full": true},
        "codeActionProvider": {"codeActionKinds": ["quickfix"]},
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "workspaceSymbolProvider": true,
    })
}

impl Method {
    pub fn answer(&self, view: &View, Request { id, params, .. }: Request) -> Response {
        let question = match Question::from_value(params) {
            Ok(question) => question,
            Err(why) => return Response::new_err(id, ErrorCode::InvalidParams as i32, why),
        };
        let work = || match (&self.handler, view.documents.by_uri(&question.text_document.uri)) {
            (Handler::Workspace(handler), _) => handler(view, &question),
            (Handler::Document(handler), Some(document)) => {
                handler(&Asked { view, document, offset: document.offset(question.position), question: &question })
            }
            (Handler::Document(_), None) => Ok(Value::Null),
        };
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(result)) => Response { id, response_result: Ok(result) },
            Ok(Err(why)) => Response::new_err(id, ErrorCode::RequestFailed as i32, why),
            Err(_) => Response::new_err(id, ErrorCode::InternalError as i32, "grfc failed on this text".into()),
        }
    }
}

/// Whether a name has the letters that were typed, in their order and in any case.
fn matches_typed(name: &str, typed: &str) -> bool {
    let mut letters = name.bytes();
    typed.bytes().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}
