//! The requests that the server answers, and what it tells the editor about them.

mod colours;
mod completion;
mod fixes;
mod formatting;
mod hover;
mod item;
mod navigation;
mod offers;
mod paths;
mod picture;
mod remedies;
mod rename;
mod signature;
mod structure;

use super::abilities::Abilities;
use super::target::Cursor;
use super::view::View;
use gen_lsp_types::*;
use lsp_server::{ErrorCode, Response};
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result if there is one, or a reason for the author to read.
type Answer<T> = Result<Option<T>, String>;

/// The result as JSON, or why there is none.
type Reply = Result<Value, (ErrorCode, String)>;

/// What a request waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// Nothing: it makes do with the last compilation.
    Text,
    /// The checking of the current text, unless that text is changed again first.
    Names,
    /// The checking of the text that it was asked about, whatever follows.
    ExactNames,
    /// As `Names`, and the late diagnostics too.
    Diagnostics,
}

pub struct Method {
    name: LspRequestMethod<'static>,
    pub needs: Needs,
    run: fn(&View, Value) -> Reply,
}

macro_rules! methods {
    ($($request:ident: $needs:ident, $handler:path;)*) => {
        static METHODS: &[Method] = &[$(Method {
            name: $request::METHOD,
            needs: Needs::$needs,
            run: |view, params| run::<$request>(view, params, $handler),
        }),*];
    };
}

methods! {
    CompletionRequest: Text, completion::answer;
    SignatureHelpRequest: Text, signature::answer;
    FoldingRangeRequest: Text, structure::folds;
    DocumentFormattingRequest: Text, formatting::answer;
    HoverRequest: ExactNames, hover::answer;
    DocumentSymbolRequest: Names, structure::symbols;
    SemanticTokensRequest: Names, colours::answer;
    DefinitionRequest: ExactNames, navigation::definition;
    ReferencesRequest: ExactNames, navigation::references;
    PrepareRenameRequest: ExactNames, rename::prepare;
    RenameRequest: ExactNames, rename::answer;
    WorkspaceSymbolRequest: ExactNames, structure::search;
    CodeActionRequest: Diagnostics, fixes::answer;
}

fn run<R: Request>(view: &View, params: Value, handler: fn(&View, R::Params) -> Result<R::Result, String>) -> Reply {
    let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    let result = handler(view, params).map_err(|why| (ErrorCode::RequestFailed, why))?;
    serde_json::to_value(result).map_err(|error| (ErrorCode::InternalError, error.to_string()))
}

pub fn find(name: &str) -> Option<&'static Method> {
    METHODS.iter().find(|method| method.name.as_str() == name)
}

pub fn capabilities(abilities: &Abilities) -> ServerCapabilities {
    let strings = |all: &[&str]| all.iter().map(|&each| each.to_owned()).collect::<Vec<_>>();
    let legend =
        SemanticTokensLegend { token_types: strings(&colours::TYPES), token_modifiers: strings(&colours::MODIFIERS) };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(SaveOptions::default().into()),
        ..Default::default()
    };
    let prepared = RenameOptions { prepare_provider: Some(true), ..Default::default() };
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(strings(&["(", "\"", "/", "{", "#", "."])),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: Some(strings(&["(", "[", ","])),
            ..Default::default()
        }),
        document_symbol_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        semantic_tokens_provider: Some(
            SemanticTokensOptions { legend, full: Some(true.into()), ..Default::default() }.into(),
        ),
        code_action_provider: Some(
            CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QuickFix]), ..Default::default() }.into(),
        ),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        rename_provider: Some(if abilities.prepares_renames { prepared.into() } else { true.into() }),
        workspace_symbol_provider: Some(true.into()),
        ..Default::default()
    }
}

impl Method {
    pub fn answer(&self, view: &View, lsp_server::Request { id, params, .. }: lsp_server::Request) -> Response {
        let failure = (ErrorCode::InternalError, "grfc failed on this text".to_owned());
        match catch_unwind(AssertUnwindSafe(|| (self.run)(view, params))).unwrap_or(Err(failure)) {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, why)) => Response::new_err(id, code as i32, why),
        }
    }
}

/// `None` in a document that is not open.
fn cursor<'a>(view: &'a View, place: &TextDocumentPositionParams) -> Option<Cursor<'a>> {
    let document = view.documents.by_uri(&place.text_document.uri)?;
    Some(Cursor::new(view, document, document.offset(place.position)))
}

/// Whether a name has the letters that were typed, in their order and in any case.
fn matches_typed(name: &str, typed: &str) -> bool {
    let mut letters = name.bytes();
    typed.bytes().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}
