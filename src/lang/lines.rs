//! A text file as lines that know their place.

use crate::diagnostics::Diagnostics;
use crate::source::{File, Span};
use std::borrow::Cow;

/// The file's text. Bytes that are not UTF-8 are reported once and become `?`, so that offsets hold.
pub fn decode<'a>(file: &'a File, diagnostics: &mut Diagnostics) -> Cow<'a, str> {
    if let Some(zero) = memchr::memchr(0, &file.bytes) {
        let error = diagnostics.error("language-syntax", file.span(zero..zero + 1), "a text cannot hold a zero byte");
        error.label("the game would end the string here");
    }
    file.text().map(Cow::Borrowed).unwrap_or_else(|span| {
        diagnostics.error("not-utf8", span, "this file is not UTF-8").label("save it as UTF-8 to keep this character");
        let mend = |chunk: std::str::Utf8Chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len());
        file.bytes.utf8_chunks().map(mend).collect()
    })
}

/// The lines that are not blank, whichever of the three endings they have.
pub fn split<'a>(file: &File, text: &'a str) -> impl Iterator<Item = Line<'a>> + use<'a> {
    let start = file.start();
    let mut from = 0;
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]).filter_map(move |end| {
        // Files that were joined together have byte-order marks within.
        let line = text[from..end].trim_start_matches('\u{FEFF}');
        from = end + 1;
        (!line.trim_start().is_empty()).then(|| Line { text: line, start: start + (end - line.len()) as u32 })
    })
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    start: u32,
}

impl Line<'_> {
    /// The span of a slice of this line's text.
    pub fn span(&self, part: &str) -> Span {
        let start = self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        Span::new(start, start + part.len() as u32)
    }

    pub fn whole(&self) -> Span {
        self.span(self.text)
    }
}
