//! Formats a document, as `grfc fmt` does.

use super::Answer;
use crate::driver;
use crate::lsp::document::Language;
use crate::lsp::entry;
use crate::lsp::view::View;
use crate::source::{Sources, encoded_like};
use gen_lsp_types::{DocumentFormattingParams, TextEdit};

pub fn answer(view: &View, params: DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
    let document = view.documents.by_uri(&params.text_document.uri);
    let Some(document) = document.filter(|document| document.language == Language::Nml) else { return Ok(None) };
    let mut sources = Sources::default();
    let file =
        sources.add(document.path.to_string_lossy(), document.text.clone()).map_err(|error| error.to_string())?;
    let (old, mark) = (&sources[file], document.mark());
    let root = entry::root_of(document);
    let new = driver::format(&view.documents.over(&root), &root, &[old]).remove(0).map_err(|refusal| {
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
    let edit = TextEdit { range, new_text: String::from_utf8_lossy(&text).into_owned() };
    Ok(Some((new != old.bytes).then_some(edit).into_iter().collect()))
}
