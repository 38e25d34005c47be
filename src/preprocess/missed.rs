//! Explains a macro that was not expanded because C took its name for a part of a number, as in `0..LAST`.

use super::Output;
use super::scan::scan;
use super::token::Kind;
use crate::diagnostics::{Code, Diagnostics};
use crate::source::{Sources, Span};
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

/// No number is longer than this.
const REACH: u32 = 64;

pub fn explain(output: &Output, diagnostics: &mut Diagnostics, sources: &Sources) {
    let names = output.definitions.iter().map(|definition| sources.bytes(definition.name));
    let macros = LazyCell::new(|| names.collect::<FxHashSet<_>>());
    for said in diagnostics.0.iter_mut().filter(|said| said.is(Code::UnknownName)) {
        let span = said.primary.span;
        let (Some(number), name) = (number_before(sources, span), sources.bytes(span)) else { continue };
        if !macros.contains(name) {
            continue;
        }
        let (name, written) = (String::from_utf8_lossy(name), String::from_utf8_lossy(sources.bytes(number)));
        let sign_length = if written.ends_with("..") { 2 } else { 1 };
        let (digits, sign) = written.split_at(written.len() - sign_length);
        said.message =
            format!("the macro `{name}` is not expanded, as `{written}{name}` is one number to the preprocessor");
        said.label(format!("write `{digits} {sign} {name}`"));
        let sign_span = Span::new(number.end - sign_length as u32, number.end);
        said.fix(format!("put blanks around the `{sign}`"), sign_span, format!(" {sign} "));
    }
}

/// The start of the number that a name is a part of, through the `..`, `+` or `-` before the name.
fn number_before(sources: &Sources, name: Span) -> Option<Span> {
    let from = name.start.saturating_sub(REACH).max(sources.file_at(name)?.start());
    let before = sources.bytes(Span::new(from, name.start));
    let digits = [&b".."[..], b"+", b"-"].into_iter().find_map(|sign| before.strip_suffix(sign))?;
    let length = digits.iter().rev().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte)).count();
    let number = Span::new(from + (digits.len() - length) as u32, name.start);
    let whole = sources.bytes(number.to(name));
    matches!(scan(whole), (Kind::Number, length) if length == whole.len()).then_some(number)
}
