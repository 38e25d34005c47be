//! Formatting, and the fixes of diagnostics.

use super::{Answer, Asked};
use crate::driver;
use crate::lsp::document::Language;
use crate::lsp::{diagnostics, entry};
use crate::source::{Sources, encoded_like};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn format(asked: &Asked) -> Answer {
    let document = asked.document;
    if document.language != Language::Nml {
        return Ok(Value::Null);
    }
    let mut sources = Sources::default();
    let file =
        sources.add(document.path.to_string_lossy(), document.text.clone()).map_err(|error| error.to_string())?;
    let (old, mark) = (&sources[file], document.mark());
    let root = entry::root_of(document);
    let new = driver::format(&asked.view.documents.over(&root), &root, &[old]).remove(0).map_err(|refusal| {
        let first = &refusal.0[0];
        let line = document.lines().position(first.primary.span.start.saturating_sub(old.start()) as usize + mark).line;
        format!("not formatted, because of line {}: {}", line + 1, first.message)
    })?;

    // The lines that stay at either end are left out, so that the editor keeps its cursor and marks there.
    fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
        text.split_inclusive(|&byte| byte == b'\n')
    }
    let length = |(one, other): (&[u8], &[u8])| (one == other).then_some(one.len());
    let start: usize = lines(&old.bytes).zip(lines(&new)).map_while(length).sum();
    let tail: usize = lines(&old.bytes[start..]).rev().zip(lines(&new[start..]).rev()).map_while(length).sum();
    let range = document.lines().range(mark + start..mark + old.bytes.len() - tail);
    let text = encoded_like(&document.text[mark..], &new[start..new.len() - tail]);
    let edit = json!({"range": range, "newText": String::from_utf8_lossy(&text)});
    Ok((new != old.bytes).then_some(edit).into_iter().collect())
}

pub fn fixes(asked: &Asked) -> Answer {
    let wanted = asked.question.range;
    let mut actions = Vec::new();
    for analysis in asked.view.readers(asked.document) {
        for said in &analysis.compilation.diagnostics.0 {
            let Some(fix) = said.fix.as_ref().filter(|fix| fix.applies(&analysis.compilation.sources)) else {
                continue;
            };
            let (uri, shown) = diagnostics::show(analysis, said);
            // By lines, since the cursor is seldom on the very character that is missing.
            if uri != asked.document.uri
                || shown.range.end.line < wanted.start.line
                || wanted.end.line < shown.range.start.line
            {
                continue;
            }
            let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
            for (place, text) in fix.edits.iter().filter_map(|edit| Some((analysis.locate(edit.span)?, &edit.text))) {
                changes.entry(place.uri).or_default().push(json!({"range": place.range, "newText": text}));
            }
            let edit = json!({"changes": changes});
            let action = json!({"title": fix.title, "kind": "quickfix", "diagnostics": [shown], "isPreferred": true, "edit": edit});
            if !actions.contains(&action) {
                actions.push(action);
            }
        }
    }
    Ok(Value::Array(actions))
}
