//! Semantic tokens. They cover literals and comments too, for editors that have no grammar of NML.

use super::Answer;
use crate::lsp::meaning::BuiltIn;
use crate::lsp::outline::{Kind, Plain, Role, word};
use crate::lsp::view::View;
use gen_lsp_types::{Position, SemanticToken, SemanticTokens, SemanticTokensParams};
use rustc_hash::FxHashMap;

pub const TYPES: [&str; 13] = [
    "keyword",
    "number",
    "string",
    "comment",
    "type",
    "property",
    "method",
    "variable",
    "parameter",
    "function",
    "enumMember",
    "class",
    "macro",
];
pub const MODIFIERS: [&str; 3] = ["declaration", "defaultLibrary", "deprecated"];

const DECLARATION: u32 = 1;
const BUILT_IN: u32 = 2;
const DEPRECATED: u32 = 4;

pub fn answer(view: &View, params: SemanticTokensParams) -> Answer<SemanticTokens> {
    let Some(document) = view.documents.by_uri(&params.text_document.uri) else { return Ok(None) };
    let outline = view.outline(document);
    let mut kinds = FxHashMap::default();
    view.definitions(document, &outline).for_each(|found| _ = kinds.entry(found.name()).or_insert(found.kind()));

    let mut built_in = FxHashMap::default();
    let names = outline.mentions.iter().filter_map(|mention| {
        let (name, role, context) = (word(&document.text, &mention.range), mention.role, mention.context);
        let known = *built_in.entry((name, role, context)).or_insert_with(|| BuiltIn::find(name, role, context));
        let (colour, modifiers) = match (known, role) {
            (Some(known), _) => (of_built_in(known), BUILT_IN | if known.is_deprecated() { DEPRECATED } else { 0 }),
            (_, Role::Local(declared)) => ("parameter", if declared == mention.range.start { DECLARATION } else { 0 }),
            (_, Role::Defines(kind)) => (of_kind(kind), DECLARATION),
            (_, Role::Code) => ("macro", 0),
            _ => (of_kind(*kinds.get(name)?), 0),
        };
        Some((mention.range.clone(), colour, modifiers))
    });
    let mut tokens: Vec<_> =
        names.chain(outline.plain.iter().map(|(kind, range)| (range.clone(), of_plain(*kind), 0))).collect();
    tokens.sort_by_key(|(range, ..)| range.start);

    let (mut data, mut last) = (Vec::new(), Position::default());
    for (range, colour, modifiers) in tokens {
        let colour = TYPES.iter().position(|known| *known == colour).unwrap_or(0) as u32;
        let mut start = range.start;
        // No token may span lines.
        for line in document.text[range].split(|byte| matches!(byte, b'\n' | b'\r')) {
            let place = document.lines().range(start..start + line.len());
            start += line.len() + 1;
            if !line.is_empty() {
                let column = place.start.character - if place.start.line == last.line { last.character } else { 0 };
                data.push(SemanticToken {
                    delta_line: place.start.line - last.line,
                    delta_start: column,
                    length: place.end.character - place.start.character,
                    token_type: colour,
                    token_modifiers_bitset: modifiers,
                });
                last = place.start;
            }
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }))
}

fn of_plain(kind: Plain) -> &'static str {
    match kind {
        Plain::Keyword => "keyword",
        Plain::Number => "number",
        Plain::Text => "string",
        Plain::Comment => "comment",
        Plain::Unit => "type",
        Plain::LoopValue => "parameter",
    }
}

fn of_built_in(known: BuiltIn) -> &'static str {
    match known {
        BuiltIn::Property(..) | BuiltIn::Key(_) => "property",
        BuiltIn::Callback(..) => "method",
        BuiltIn::Variable(_) | BuiltIn::Global(_) => "variable",
        BuiltIn::Function(_) => "function",
        BuiltIn::Constant(_) | BuiltIn::Word(_) | BuiltIn::Code(_) => "enumMember",
    }
}

fn of_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Constant | Kind::Label(_) | Kind::SpriteLabel | Kind::String => "enumMember",
        Kind::Parameter | Kind::Setting => "variable",
        Kind::Local => "parameter",
        Kind::Item | Kind::TownNames | Kind::SpriteSet | Kind::Graphics | Kind::Replacement | Kind::TileLayout => {
            "class"
        }
        Kind::Switch | Kind::Produce | Kind::Template => "function",
        Kind::Macro => "macro",
    }
}
