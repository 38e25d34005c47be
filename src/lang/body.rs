//! Parses the text of one string into plain pieces and `{...}` codes.

use super::language::{Body, Chooser, Piece, Slot};
use super::lines::Line;
use super::literal::{bad_escape, split_escape};
use super::plural;
use super::reader::Reader;
use crate::diagnostics::{Diagnostic, counted};
use crate::source::{List, Span};
use crate::spec::{STRING_CODES, StaticArgument, StringCode};
use std::mem::replace;

/// What stands between a pair of braces: `{position:name.case words}`.
struct Braces<'a> {
    span: Span,
    position: Option<&'a str>,
    name: &'a str,
    case: Option<&'a str>,
    words: &'a str,
}

impl<'a> Braces<'a> {
    fn split(span: Span, inside: &'a str) -> Braces<'a> {
        let digits = inside.bytes().take_while(u8::is_ascii_digit).count();
        let (position, rest) = match inside[digits..].strip_prefix(':') {
            Some(rest) if digits > 0 => (Some(&inside[..digits]), rest),
            _ => (None, inside),
        };
        let end = rest.find([' ', '=', '.']).unwrap_or(rest.len());
        let (name, rest) = rest.split_at(end + usize::from(rest[end..].starts_with('=')));
        match rest.strip_prefix('.').filter(|_| !name.ends_with('=')) {
            Some(rest) => {
                let (case, words) = rest.split_at(rest.find(' ').unwrap_or(rest.len()));
                Braces { span, position, name, case: Some(case), words }
            }
            None => Braces { span, position, name, case: None, words: rest },
        }
    }
}

impl Body {
    pub fn faulty(span: Span) -> Body {
        Body { span, pieces: List::EMPTY, slots: List::EMPTY, gender: None, faulty: true }
    }
}

impl Reader<'_> {
    pub(super) fn body(&mut self, line: Line, text: &str) -> Body {
        let span = line.span(text);
        let first_piece = self.language.pieces.len();
        self.numbered_slots.clear();
        let mut parser = Parser { reader: self, line, start: span.start, gender: None, faulty: false };
        parser.check_escapes(text);
        parser.pieces(text);
        parser.order_slots();
        let Parser { gender, faulty: false, .. } = parser else {
            return Body::faulty(span);
        };
        let slots = self.language.slots.extend(self.numbered_slots.iter().map(|&(_, slot)| slot));
        Body { span, pieces: self.language.pieces.since(first_piece), slots, gender, faulty: false }
    }
}

struct Parser<'a, 'r> {
    reader: &'a mut Reader<'r>,
    line: Line<'a>,
    start: u32,
    gender: Option<u8>,
    faulty: bool,
}

impl Parser<'_, '_> {
    fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.faulty = true;
        self.reader.diagnostics.error("bad-string-code", span, message)
    }

    fn check_escapes(&mut self, mut text: &str) {
        while let Some(at) = memchr::memchr(b'\\', text.as_bytes()) {
            let (escape, value, rest) = split_escape(&text[at..]);
            let (digits, wanted) = escape.strip_prefix("\\U").map_or((&escape[1..], 2), |digits| (digits, 4));
            let complete = digits.len() == wanted && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
            if value.is_none() || !(complete || matches!(escape, "\\\\" | "\\\"")) {
                self.error(self.line.span(escape), bad_escape(escape)).code = "bad-escape";
            }
            text = rest;
        }
    }

    fn pieces(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (plain, rest) = text.split_at(memchr::memchr(b'{', text.as_bytes()).unwrap_or(text.len()));
            if !plain.is_empty() {
                self.reader.language.pieces.push(Piece::Text(self.line.span(plain)));
            }
            let Some(end) = memchr::memchr(b'}', rest.as_bytes()) else {
                if !rest.is_empty() {
                    let error = self.error(self.line.span(&rest[..1]), "this `{` is never closed");
                    error.note("a brace in the text is written `{{}`");
                }
                return;
            };
            if let Some(piece) = self.code(&Braces::split(self.line.span(&rest[..=end]), &rest[1..end])) {
                self.reader.language.pieces.push(piece);
            }
            text = &rest[end + 1..];
        }
    }

    fn code(&mut self, braces: &Braces) -> Option<Piece> {
        let name = braces.name;
        if matches!(name, "P" | "G" | "G=") {
            self.refuse_case(braces);
            return match name {
                "P" => self.choice(braces, Chooser::Plural),
                "G" => self.choice(braces, Chooser::Gender),
                _ => {
                    self.set_gender(braces);
                    None
                }
            };
        }
        let tags = self.reader.tags;
        let Some(piece) = tags.find(name).map(Piece::Tag).or_else(|| StringCode::find(name).map(Piece::Code)) else {
            let current = STRING_CODES.iter().filter(|code| !code.deprecated).map(|code| code.name);
            let error = self.error(braces.span, format!("`{{{name}}}` is neither a string code nor a custom tag"));
            error.suggest(name, tags.names().chain(current.map(|name| -> &str { name })));
            return None;
        };
        let words = braces.words.trim_matches([' ', '\t']);
        if !words.is_empty() {
            self.error(self.line.span(words), format!("nothing may follow the name in `{{{name}}}`"));
        }
        let Piece::Code(code) = piece else {
            self.refuse_case(braces);
            return Some(piece);
        };
        if code.deprecated {
            self.warn_of_deprecated(code, self.line.span(name));
        }
        let case = match (braces.case, code.static_argument) {
            (Some(case), Some(StaticArgument::String)) => self.case(case),
            _ => {
                self.refuse_case(braces);
                None
            }
        };
        if code.size == 0 { Some(piece) } else { self.slot(braces, code, case) }
    }

    fn warn_of_deprecated(&mut self, code: &StringCode, span: Span) {
        let message = format!("the string code `{{{}}}` is deprecated", code.name);
        let warning = self.reader.diagnostics.warning("deprecated", span, message);
        if let Some(successor) = code.successor() {
            warning.fix(format!("write `{}`", successor.name), span, successor.name);
        }
    }

    fn refuse_case(&mut self, braces: &Braces) {
        if let Some(case) = braces.case {
            self.error(self.line.span(case), "only `{STRING}` can have a case");
        }
    }

    /// Reports that a code needs a pragma, unless that has been said.
    fn lacks(&mut self, reported: bool, span: Span, pragma: &str) {
        self.faulty = true;
        if !reported {
            self.error(span, format!("this needs a `##{pragma}` line above it"));
        }
    }

    fn case(&mut self, case: &str) -> Option<u8> {
        let span = self.line.span(case);
        let grammar = &mut self.reader.language.grammar;
        let Some(cases) = &grammar.cases else {
            let reported = replace(&mut grammar.cases_reported, true);
            self.lacks(reported, span, "case");
            return None;
        };
        let (number, declared) = (cases.number(case), cases.span);
        if number.is_none() {
            self.error(span, format!("`{case}` is not a case of this language")).related(declared, "these are");
        }
        number
    }

    fn slot(&mut self, braces: &Braces, code: &'static StringCode, case: Option<u8>) -> Option<Piece> {
        let position = match braces.position {
            Some(digits) => digits.parse().ok(),
            None => self.reader.numbered_slots.last().map_or(Some(0), |&(last, _)| last.checked_add(1)),
        };
        let Some(position) = position else {
            if !self.faulty {
                self.error(braces.span, "a string can have at most 256 arguments");
            }
            return None;
        };
        self.reader.numbered_slots.push((position, Slot { code, span: braces.span }));
        Some(Piece::Slot { position, case })
    }

    /// Every argument must be shown exactly once, or the size of each is not known.
    fn order_slots(&mut self) {
        let slots = &mut self.reader.numbered_slots;
        slots.sort_by_key(|&(position, _)| position);
        let misplaced = slots.iter().enumerate().position(|(index, &(position, _))| usize::from(position) != index);
        let Some(index) = misplaced.filter(|_| !self.faulty) else { return };
        let (position, slot) = slots[index];
        if usize::from(position) < index {
            let first = slots[index - 1].1.span;
            self.error(slot.span, format!("argument {position} is used twice")).related(first, "first used here");
        } else {
            let error = self.error(slot.span, format!("argument {position} is used, but argument {index} is not"));
            error.note("arguments count from 0, and `{SKIP}` skips one");
        }
    }

    /// The words of a choice, and the argument's position if a number comes first.
    fn words(&mut self, mut text: &str, numbered: bool) -> Option<(Option<i32>, List<Span>)> {
        let first = self.reader.language.words.len();
        let mut position = None;
        loop {
            text = text.trim_start_matches([' ', '\t']);
            let word;
            if text.is_empty() {
                return Some((position, self.reader.language.words.since(first)));
            } else if let Some(quoted) = text.strip_prefix('"') {
                let Some(parts) = quoted.split_once('"') else {
                    self.error(self.line.span(&text[..1]), "this quote is not closed before the `}`");
                    return None;
                };
                (word, text) = parts;
                if (word.len() - word.trim_end_matches('\\').len()) % 2 == 1 {
                    self.error(self.line.span(word), "a quoted word ends at any `\"`; write one within it as `\\22`");
                    return None;
                }
            } else {
                (word, text) = text.split_at(text.find([' ', '\t']).unwrap_or(text.len()));
                if numbered && position.is_none() && self.reader.language.words.len() == first && !text.is_empty() {
                    position = word.parse().ok();
                    if position.is_some() {
                        continue;
                    }
                }
            }
            self.reader.language.words.push(self.line.span(word));
        }
    }

    fn choice(&mut self, braces: &Braces, by: Chooser) -> Option<Piece> {
        let (position, words) = self.words(braces.words, true)?;
        let grammar = &mut self.reader.language.grammar;
        let (pragma, noun, reported, declared) = match by {
            Chooser::Plural => {
                let declared = grammar.plural.map(|(rule, span)| (plural::FORM_COUNTS[usize::from(rule)], span));
                ("plural", "plural form", &mut grammar.plural_reported, declared)
            }
            Chooser::Gender => {
                let declared = grammar.genders.as_ref().map(|genders| (genders.names().len(), genders.span));
                ("gender", "gender", &mut grammar.genders_reported, declared)
            }
        };
        match declared {
            None => {
                let reported = replace(reported, true);
                self.lacks(reported, braces.span, pragma);
            }
            Some((wanted, span)) if wanted != words.len() => {
                let (given, wanted) = (counted(words.len(), "word"), counted(wanted, noun));
                let error = self.error(braces.span, format!("this choice has {given}, but the language has {wanted}"));
                error.related(span, "set here").note("an empty word is written `\"\"`");
            }
            Some(_) => {}
        }
        Some(Piece::Choice { by, position, words })
    }

    fn set_gender(&mut self, braces: &Braces) {
        if braces.span.start != self.start {
            self.error(braces.span, "`{G=...}` must come first, right after the `:`");
        }
        let Some((_, words)) = self.words(braces.words, false) else { return };
        let language = &mut self.reader.language;
        let Some(genders) = &language.grammar.genders else {
            let reported = replace(&mut language.grammar.genders_reported, true);
            return self.lacks(reported, braces.span, "gender");
        };
        let declared = genders.span;
        self.gender = match language.words[words] {
            [word] => genders.number(language.text(word)),
            _ => None,
        };
        if self.gender.is_none() {
            self.error(braces.span, "`{G=...}` takes one gender of this language").related(declared, "these are");
        }
    }
}
