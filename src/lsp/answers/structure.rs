//! A document's symbols and folds, and the search for a symbol in all projects.

use super::{Answer, Asked, matches_typed};
use crate::lsp::outline::{Kind, Plain, word};
use crate::lsp::protocol::Question;
use crate::lsp::view::{View, definitions_in};
use rustc_hash::FxHashSet;
use serde_json::json;

const MAX_FOUND: usize = 500;

/// The protocol's number for the nearest of its kinds.
fn symbol_kind(kind: Kind) -> u8 {
    match kind {
        Kind::Item => 5,
        Kind::SpriteLabel => 8,
        Kind::Switch | Kind::Template => 12,
        Kind::Parameter => 13,
        Kind::Constant | Kind::Macro => 14,
        Kind::String => 15,
        Kind::Graphics => 19,
        Kind::Label => 22,
    }
}

pub fn symbols(asked: &Asked) -> Answer {
    let (text, lines) = (&asked.document.text, asked.document.lines());
    let mut seen = FxHashSet::default();
    let outline = asked.view.outline(asked.document);
    // Only the first assignment defines a parameter.
    let definitions =
        outline.definitions.iter().filter(|own| own.kind != Kind::Parameter || seen.insert(word(text, &own.name)));
    let symbols = definitions.map(|own| {
        let (range, name) = (lines.range(own.extent.clone()), lines.range(own.name.clone()));
        json!({"name": word(text, &own.name), "kind": symbol_kind(own.kind), "range": range, "selectionRange": name})
    });
    Ok(symbols.collect())
}

pub fn search(view: &View, question: &Question) -> Answer {
    let mut seen = FxHashSet::default();
    let all = view.analyses.iter().flat_map(|analysis| definitions_in(analysis));
    let mut matching: Vec<_> = all.filter(|found| matches_typed(found.name(), &question.query)).collect();
    matching.sort_by_key(|found| found.name().len());
    let symbols = matching.into_iter().filter_map(|found| {
        let location = found.location().filter(|location| seen.insert((found.name(), location.uri.clone())))?;
        Some(json!({"name": found.name(), "kind": symbol_kind(found.definition.kind), "location": location}))
    });
    Ok(symbols.take(MAX_FOUND).collect())
}

pub fn folds(asked: &Asked) -> Answer {
    let outline = asked.view.outline(asked.document);
    let lines_of = |bytes: &std::ops::Range<usize>| {
        let range = asked.document.lines().range(bytes.clone());
        (range.start.line, range.end.line)
    };
    // The line of a closing bracket stays in sight.
    let brackets = outline.brackets.iter().map(lines_of).map(|(start, end)| (start, end.saturating_sub(1), "region"));
    let macros = outline.definitions.iter().filter(|own| own.kind == Kind::Macro).map(|own| lines_of(&own.extent));
    let mut folds: Vec<_> = brackets.chain(macros.map(|(start, end)| (start, end, "region"))).collect();
    let comments = outline.plain.iter().filter(|(kind, _)| *kind == Plain::Comment).map(|(_, range)| range);
    let comments: Vec<_> = comments.collect();
    let adjoin = |one: &&std::ops::Range<usize>, next: &&std::ops::Range<usize>| {
        asked.document.text[one.end..next.start].trim_ascii().is_empty() && lines_of(next).0 <= lines_of(one).1 + 1
    };
    folds.extend(comments.chunk_by(adjoin).map(|run| (lines_of(run[0]).0, lines_of(run[run.len() - 1]).1, "comment")));
    folds.retain(|(start, end, _)| start < end);
    folds.sort_unstable_by_key(|&(start, end, _)| (start, std::cmp::Reverse(end)));
    folds.dedup_by_key(|(start, ..)| *start);
    Ok(folds.into_iter().map(|(start, end, kind)| json!({"startLine": start, "endLine": end, "kind": kind})).collect())
}
