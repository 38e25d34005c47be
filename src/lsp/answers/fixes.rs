//! The quick fixes for the diagnostics of some lines.

use super::Answer;
use super::remedies::Remedies;
use crate::diagnostics::Fix;
use crate::lsp::diagnostics;
use crate::lsp::view::View;
use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, Location, TextEdit, Uri, WorkspaceEdit,
};
use rustc_hash::FxHashSet;
use std::collections::HashMap;

pub fn answer(
    view: &View,
    CodeActionParams { text_document, range, context, .. }: CodeActionParams,
) -> Answer<Vec<CodeActionResponse>> {
    let Some(document) = view.documents.by_uri(&text_document.uri) else { return Ok(None) };
    if context
        .only
        .is_some_and(|kinds| !kinds.contains(&CodeActionKind::QuickFix) && !kinds.contains(&CodeActionKind::Empty))
    {
        return Ok(Some(Vec::new()));
    }
    let (mut actions, mut seen) = (Vec::new(), FxHashSet::default());
    // The places of an analysis are of no use in a text that has changed since.
    for analysis in view.readers(document).filter(|analysis| analysis.has_seen_all(&view.documents)) {
        let mut remedies = Remedies::new(analysis);
        for said in &analysis.diagnostics().0 {
            let place = diagnostics::place(analysis, said);
            // By lines, since the cursor is seldom on the very character that is missing.
            if place.uri != document.uri
                || place.range.end.line < range.start.line
                || range.end.line < place.range.start.line
            {
                continue;
            }
            let sure = said.fix.clone().filter(|fix| fix.applies(&analysis.compilation.sources));
            let choices = remedies.of(said).into_iter().map(|fix| (fix, false));
            for (Fix { title, edits }, is_sure) in sure.map(|fix| (fix, true)).into_iter().chain(choices) {
                let placed = edits.into_iter().map(|edit| Some((analysis.locate(edit.span)?, edit.text)));
                let Some(edits) = placed.collect::<Option<Vec<_>>>().filter(|edits| seen.insert(edits.clone())) else {
                    continue;
                };
                actions.push(CodeActionResponse::CodeAction(CodeAction {
                    title,
                    kind: Some(CodeActionKind::QuickFix),
                    diagnostics: Some(vec![diagnostics::show(analysis, said, view.abilities().related_places).1]),
                    is_preferred: Some(is_sure),
                    edit: Some(workspace_edit(edits)),
                    ..Default::default()
                }));
            }
        }
    }
    Ok(Some(actions))
}

pub fn workspace_edit(edits: impl IntoIterator<Item = (Location, String)>) -> WorkspaceEdit {
    let mut changes = HashMap::<Uri, Vec<TextEdit>>::new();
    for (Location { uri, range }, new_text) in edits {
        changes.entry(uri).or_default().push(TextEdit { range, new_text });
    }
    WorkspaceEdit { changes: Some(changes), ..Default::default() }
}
