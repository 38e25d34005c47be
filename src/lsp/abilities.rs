//! What the editor has said that it understands. The protocol allows nothing more to be sent.

use gen_lsp_types::{
    ClientSignatureInformationOptions, CompletionItemKind, DidChangeWatchedFilesClientCapabilities,
    DocumentSymbolClientCapabilities, HoverClientCapabilities, MarkupKind, RenameClientCapabilities, SymbolKind,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Default)]
pub struct Abilities {
    pub watches_files: bool,
    pub markdown: bool,
    pub nested_symbols: bool,
    /// Whether a signature's parameters can be given by their offsets.
    pub label_offsets: bool,
    pub related_places: bool,
    pub prepares_renames: bool,
    /// An editor that lists no kinds of offer or of symbol knows only those of the protocol's first version.
    pub all_offer_kinds: bool,
    pub all_symbol_kinds: bool,
}

/// Each part is read by itself, so that one which an editor gets wrong does not cost it the others.
fn part<T: DeserializeOwned + Default>(initialize: &Value, path: &str) -> T {
    let part = initialize.pointer(&format!("/capabilities/{path}"));
    part.and_then(|part| T::deserialize(part).ok()).unwrap_or_default()
}

impl Abilities {
    pub fn read(initialize: &Value) -> Abilities {
        let watching: DidChangeWatchedFilesClientCapabilities = part(initialize, "workspace/didChangeWatchedFiles");
        let hover: HoverClientCapabilities = part(initialize, "textDocument/hover");
        let symbols: DocumentSymbolClientCapabilities = part(initialize, "textDocument/documentSymbol");
        let rename: RenameClientCapabilities = part(initialize, "textDocument/rename");
        let signatures: ClientSignatureInformationOptions =
            part(initialize, "textDocument/signatureHelp/signatureInformation");
        let offer_kinds: Option<Vec<CompletionItemKind>> =
            part(initialize, "textDocument/completion/completionItemKind/valueSet");
        let symbol_kinds: Option<Vec<SymbolKind>> = symbols.symbol_kind.and_then(|kinds| kinds.value_set);
        Abilities {
            watches_files: watching.dynamic_registration == Some(true),
            markdown: hover.content_format.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
            nested_symbols: symbols.hierarchical_document_symbol_support == Some(true),
            label_offsets: signatures
                .parameter_information
                .is_some_and(|given| given.label_offset_support == Some(true)),
            related_places: part(initialize, "textDocument/publishDiagnostics/relatedInformation"),
            prepares_renames: rename.prepare_support == Some(true),
            all_offer_kinds: offer_kinds.is_some(),
            all_symbol_kinds: symbol_kinds.is_some(),
        }
    }
}
