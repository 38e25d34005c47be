//! A document's symbols and folds, and the search for a symbol in all projects.

use super::{Answer, matches_typed};
use crate::lsp::analysis::Analysis;
use crate::lsp::document::{Document, Language};
use crate::lsp::outline::{Kind, Plain, word};
use crate::lsp::view::{View, definitions_in};
use crate::lsp::written;
use crate::nml::check::definitions::Definition;
use crate::source::Span;
use gen_lsp_types::FoldingRangeKind::{Comment, Region};
use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, FoldingRange,
    FoldingRangeParams, Location, Range, SymbolInformation, SymbolKind, WorkspaceSymbolParams, WorkspaceSymbolResponse,
};
use rustc_hash::FxHashSet;

const MAX_FOUND: usize = 500;

/// The nearest of the protocol's kinds.
fn symbol_kind(view: &View, kind: Kind) -> SymbolKind {
    match kind {
        Kind::Label(_) if view.abilities().all_symbol_kinds => SymbolKind::EnumMember,
        Kind::Item | Kind::TownNames => SymbolKind::Class,
        Kind::SpriteLabel => SymbolKind::Field,
        Kind::Switch | Kind::Produce | Kind::Template => SymbolKind::Function,
        Kind::Parameter | Kind::Setting | Kind::Local => SymbolKind::Variable,
        Kind::Constant | Kind::Macro | Kind::Label(_) => SymbolKind::Constant,
        Kind::String => SymbolKind::String,
        Kind::SpriteSet | Kind::Graphics | Kind::Replacement | Kind::TileLayout => SymbolKind::Array,
    }
}

fn information(view: &View, name: &str, kind: Kind, location: Location) -> SymbolInformation {
    SymbolInformation::new(
        None,
        location,
        BaseSymbolInformation::new(name.to_owned(), symbol_kind(view, kind), None, None),
    )
}

struct Symbol<'a> {
    name: &'a str,
    kind: Kind,
    whole: Range,
    selection: Range,
}

pub fn symbols(view: &View, params: DocumentSymbolParams) -> Answer<DocumentSymbolResponse> {
    let Some(document) = view.documents.by_uri(&params.text_document.uri) else { return Ok(None) };
    let symbols = symbols_of(view, document).into_iter();
    Ok(Some(if view.abilities().nested_symbols {
        let each = |Symbol { name, kind, whole, selection }| {
            DocumentSymbol::new(name.to_owned(), None, symbol_kind(view, kind), None, None, whole, selection, None)
        };
        DocumentSymbolResponse::DocumentSymbolList(symbols.map(each).collect())
    } else {
        let each = |own: Symbol| {
            information(view, own.name, own.kind, Location { uri: document.uri.clone(), range: own.whole })
        };
        DocumentSymbolResponse::SymbolInformationList(symbols.map(each).collect())
    }))
}

/// What the compiler found, and then what the tokens show in the parts that it has not read.
fn symbols_of<'a>(view: &'a View, document: &'a Document) -> Vec<Symbol<'a>> {
    let (mut symbols, mut compiled) = (Vec::new(), FxHashSet::default());
    for analysis in view.readers(document).filter(|_| document.language == Language::Nml) {
        let Some(file) = analysis.span_of(&view.documents, document, 0..document.text.len()) else { continue };
        for definition in analysis.definitions() {
            let origin =
                Some(analysis.compilation.sources.origin(definition.name)).filter(|&origin| file.contains(origin));
            compiled.extend(origin.and_then(|origin| analysis.locate(origin)).map(|place| place.range.start));
            symbols.extend(symbol_in(analysis, definition, file));
        }
    }
    for own in view.outline(document).definitions {
        let (whole, selection) = (document.lines().range(own.extent), document.lines().range(own.name.clone()));
        if !compiled.contains(&selection.start) {
            symbols.push(Symbol { name: word(&document.text, &own.name), kind: own.kind, whole, selection });
        }
    }
    symbols.sort_by_key(|symbol| symbol.whole.start);
    let mut seen = FxHashSet::default();
    // Only the first assignment defines a parameter.
    symbols.retain(|own| {
        !own.name.trim().is_empty()
            && seen.insert((own.name, own.kind, (own.kind != Kind::Parameter).then_some(own.whole)))
    });
    symbols
}

/// What a macro has made stands at the macro's use.
fn symbol_in<'a>(analysis: &'a Analysis, definition: &Definition, file: Span) -> Option<Symbol<'a>> {
    let sources = &analysis.compilation.sources;
    let first_byte = Span::new(definition.extent.start, definition.extent.start + 1);
    let whole = written::macro_uses(sources, first_byte).next().unwrap_or(sources.origin(definition.extent));
    if !file.contains(whole) {
        return None;
    }
    let names = [written::of(sources, definition.name).span, sources.origin(definition.name)];
    let selection = names
        .into_iter()
        .chain(written::use_of_cell(sources, definition.name))
        .find(|&name| whole.contains(name))
        .unwrap_or(whole);
    let (whole, selection) = (analysis.locate(whole)?.range, analysis.locate(selection)?.range);
    Some(Symbol { name: analysis.text(definition.name), kind: definition.kind, whole, selection })
}

pub fn search(view: &View, params: WorkspaceSymbolParams) -> Answer<WorkspaceSymbolResponse> {
    let mut seen = FxHashSet::default();
    let all = view.analyses.iter().flat_map(|analysis| definitions_in(analysis));
    let mut matching: Vec<_> = all.filter(|found| matches_typed(found.name(), &params.query)).collect();
    matching.sort_by_key(|found| found.name().len());
    let symbols = matching.into_iter().filter_map(|found| {
        let location = found.location().filter(|location| seen.insert((found.name(), location.uri.clone())))?;
        Some(information(view, found.name(), found.kind(), location))
    });
    Ok(Some(WorkspaceSymbolResponse::SymbolInformationList(symbols.take(MAX_FOUND).collect())))
}

pub fn folds(view: &View, params: FoldingRangeParams) -> Answer<Vec<FoldingRange>> {
    let Some(document) = view.documents.by_uri(&params.text_document.uri) else { return Ok(None) };
    let outline = view.outline(document);
    let lines_of = |bytes: &std::ops::Range<usize>| {
        let range = document.lines().range(bytes.clone());
        (range.start.line, range.end.line)
    };
    // The line of a closing bracket stays in sight.
    let brackets = outline.brackets.iter().map(lines_of).map(|(start, end)| (start, end.saturating_sub(1), Region));
    let macros = outline.definitions.iter().filter(|own| own.kind == Kind::Macro).map(|own| lines_of(&own.extent));
    let mut folds: Vec<_> = brackets.chain(macros.map(|(start, end)| (start, end, Region))).collect();
    let comments = outline.plain.iter().filter(|(kind, _)| *kind == Plain::Comment).map(|(_, range)| range);
    let comments: Vec<_> = comments.collect();
    let adjoin = |one: &&std::ops::Range<usize>, next: &&std::ops::Range<usize>| {
        document.text[one.end..next.start].trim_ascii().is_empty() && lines_of(next).0 <= lines_of(one).1 + 1
    };
    folds.extend(comments.chunk_by(adjoin).map(|run| (lines_of(run[0]).0, lines_of(run[run.len() - 1]).1, Comment)));
    folds.retain(|(start, end, _)| start < end);
    folds.sort_unstable_by_key(|&(start, end, _)| (start, std::cmp::Reverse(end)));
    folds.dedup_by_key(|(start, ..)| *start);
    let each =
        |(start_line, end_line, kind)| FoldingRange { start_line, end_line, kind: Some(kind), ..Default::default() };
    Ok(Some(folds.into_iter().map(each).collect()))
}
