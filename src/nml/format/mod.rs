//! Lays NML out in one style. It works on tokens, so it also takes a fragment that only the preprocessor makes whole.
//!
//! Only the white space between tokens changes: `breaks` settles the lines, `spacing` the gaps within one, and
//! `columns` puts back what the author had lined up.

mod brackets;
mod breaks;
mod columns;
mod macros;
mod pieces;
mod spacing;

pub use macros::Macros;

use super::syntax;
use crate::diagnostics::Diagnostics;
use crate::preprocess;
use crate::source::{File, has_ending};
use pieces::{Kind, Piece};
use std::path::Path;

const INDENT: u32 = 4;

/// The white space before a piece. After a line break, the spaces are the indentation.
#[derive(Clone, Copy, Default)]
struct Gap {
    breaks: u8,
    spaces: u32,
}

/// Whether a file's name ends as those of whole sources and of fragments do.
pub fn is_source(path: &Path) -> bool {
    has_ending(path, &["nml", "pnml", "tnml"])
}

/// A file that stands alone in the standard layout, or why it is better left as it is.
pub fn format(file: &File) -> Result<Vec<u8>, Diagnostics> {
    format_among(file, &Macros::defined_in([&file.bytes[..]]))
}

/// As [`format`], for a file in which any of these macros may be defined.
pub fn format_among(file: &File, macros: &Macros) -> Result<Vec<u8>, Diagnostics> {
    let mut refusal = Diagnostics::default();
    let ending = Path::new(&file.name).extension();
    let has_macros =
        ending.is_some_and(|ending| !ending.eq_ignore_ascii_case("nml")) || preprocess::is_needed(&file.bytes);
    if !has_macros {
        syntax::parse(file, &mut refusal);
        if refusal.has_errors() {
            return Err(refusal);
        }
    }
    let laid_out = lay_out(&file.bytes, has_macros, macros);
    laid_out.map_err(|Refusal(range, reason)| {
        refusal.error("not-formatted", file.span(range), reason);
        refusal
    })
}

/// Where and why the layout cannot be told, or might carry meaning.
struct Refusal(std::ops::Range<usize>, &'static str);

fn lay_out(text: &[u8], has_macros: bool, macros: &Macros) -> Result<Vec<u8>, Refusal> {
    let mut pieces = pieces::split(text, has_macros)?;
    brackets::pair(text, &mut pieces, macros)?;
    if has_macros {
        pieces::refuse_placeholders(text, &pieces)?;
    }
    pieces::pin_lines(text, &mut pieces);
    let mut gaps = spacing::gaps(text, &pieces);
    breaks::settle(&pieces, &mut gaps);
    columns::restore(&pieces, &mut gaps);
    spacing::keep_continuations(text, &pieces, &mut gaps);
    let result = print(text, &pieces, &gaps);
    if result == text {
        return Ok(result);
    }
    macros.refuse_line_numbers(text, &pieces)?;

    // The proof that nothing but white space has changed, to the compiler or to the preprocessor.
    let again = pieces::split(&result, has_macros).unwrap_or_default();
    let differs = |&(index, piece): &(usize, &Piece)| match (piece.kind, again.get(index)) {
        (_, None) => true,
        (Kind::Comment, Some(other)) => other.kind != Kind::Comment,
        (_, Some(other)) => piece.text(text).trim_ascii_end() != other.text(&result).trim_ascii_end(),
    };
    match pieces.iter().enumerate().find(differs) {
        Some((_, piece)) => Err(Refusal(piece.range(), "formatting this would change how it is read")),
        None => Ok(result),
    }
}

fn print(text: &[u8], pieces: &[Piece], gaps: &[Gap]) -> Vec<u8> {
    let is_crlf = memchr::memchr(b'\n', text).is_some_and(|end| text[..end].ends_with(b"\r"));
    let line_end: &[u8] = if is_crlf { b"\r\n" } else { b"\n" };
    let mut out = Vec::with_capacity(text.len() + text.len() / 8);
    let indent = |out: &mut Vec<u8>, spaces: u32| out.resize(out.len() + spaces as usize, b' ');
    for (index, (piece, gap)) in pieces.iter().zip(gaps).enumerate() {
        (0..if index == 0 { 0 } else { gap.breaks }).for_each(|_| out.extend_from_slice(line_end));
        indent(&mut out, gap.spaces);
        let lines = piece.text(text).split(|&byte| byte == b'\n');
        let is_starred = || lines.clone().skip(1).all(|line| line.trim_ascii_start().starts_with(b"*"));
        if piece.kind == Kind::Comment && piece.is_tall && gap.breaks > 0 && is_starred() {
            for (number, line) in lines.enumerate() {
                if number > 0 {
                    out.extend_from_slice(line_end);
                    indent(&mut out, gap.spaces + 1);
                }
                out.extend_from_slice(line.trim_ascii());
            }
        } else {
            out.extend_from_slice(piece.text(text));
        }
    }
    if let Some(last) = pieces.last() {
        // A continued line needs one to continue on.
        let ends = if last.text(text).ends_with(b"\\") { 2 } else { 1 };
        (0..ends).for_each(|_| out.extend_from_slice(line_end));
    }
    out
}
