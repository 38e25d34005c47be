//! What a text could define and include, whichever way its conditions go.

use super::scan::scan;
use super::token::Kind;

#[derive(Default)]
pub struct Outline<'a> {
    /// Each macro's name, with the names in its parameters and body.
    pub definitions: Vec<(&'a [u8], Vec<&'a [u8]>)>,
    /// As they are written between the quotes or angle brackets.
    pub includes: Vec<String>,
    /// An `#include` takes its file's name from a macro.
    pub has_computed_include: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let mut outline = Outline::default();
        if !text.contains(&b'#') {
            return outline;
        }
        let (mut rest, mut at_line_start) = (text, true);
        while !rest.is_empty() {
            let (kind, mut length) = scan(rest);
            if kind == Kind::Hash && at_line_start {
                length = super::logical_line_length(rest);
                outline.add(&rest[1..length]);
            }
            at_line_start = kind == Kind::Newline || at_line_start && matches!(kind, Kind::Blank | Kind::Comment);
            rest = &rest[length..];
        }
        outline
    }

    fn add(&mut self, directive: &'a [u8]) {
        let mut names = names(directive);
        match names.next() {
            Some(b"define") => self.definitions.extend(names.next().map(|name| (name, names.collect()))),
            Some(b"include") => match directive.split(|byte| b"\"<>".contains(byte)).nth(1) {
                Some(name) if !directive.contains(&b'(') || names.next().is_none() => {
                    self.includes.push(String::from_utf8_lossy(name).into_owned())
                }
                _ => self.has_computed_include = true,
            },
            _ => {}
        }
    }
}

/// The words of a text that could be macros: not those in strings, comments or numbers.
pub fn names(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let tokens = std::iter::from_fn(move || {
        let (kind, length) = (!text.is_empty()).then(|| scan(text))?;
        Some((kind, text.split_off(..length)?))
    });
    tokens.filter_map(|(kind, spelling)| (kind == Kind::Name).then_some(spelling))
}
