//! The `##` lines of a language file: its id, plural rule, genders and cases.

use super::lines::Line;
use super::{encode_literal, plural};
use crate::diagnostics::Diagnostics;
use crate::source::Span;
use crate::spec::DEFAULT_LANGUAGE;

const PRAGMAS: [&str; 6] = ["##grflangid", "##plural", "##gender", "##map_gender", "##case", "##map_case"];
const GENDERS_PROPERTY: u8 = 0x13;
const CASES_PROPERTY: u8 = 0x14;
const PLURAL_PROPERTY: u8 = 0x15;

/// Each `_reported` tells that the pragma's fault or absence has had its message.
#[derive(Default)]
pub struct Grammar {
    pub id: Option<(u8, Span)>,
    pub id_reported: bool,
    pub plural: Option<(u8, Span)>,
    pub plural_reported: bool,
    pub genders: Option<Names>,
    pub genders_reported: bool,
    pub cases: Option<Names>,
    pub cases_reported: bool,
}

/// The genders or the cases of a language, numbered from 1.
pub struct Names {
    pub span: Span,
    own: Vec<(u8, String)>,
    /// The game's other names for them.
    mapped: Vec<(u8, String)>,
}

impl Names {
    pub fn number(&self, name: &str) -> Option<u8> {
        self.own.iter().find(|(_, own)| own == name).map(|&(number, _)| number)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.own.iter().map(|(_, name)| name.as_str())
    }

    fn encode(&self) -> Vec<u8> {
        let mut all: Vec<_> = self.own.iter().chain(&self.mapped).collect();
        all.sort();
        let mut bytes = Vec::new();
        for (number, name) in all {
            bytes.push(*number);
            bytes.extend(encode_literal(name).unwrap_or_default());
            bytes.push(0);
        }
        bytes.push(0);
        bytes
    }
}

impl Grammar {
    pub fn properties(&self) -> Vec<(u8, Vec<u8>)> {
        let genders = self.genders.as_ref().map(|names| (GENDERS_PROPERTY, names.encode()));
        let cases = self.cases.as_ref().map(|names| (CASES_PROPERTY, names.encode()));
        let plural = self.plural.map(|(rule, _)| (PLURAL_PROPERTY, vec![rule]));
        [genders, cases, plural].into_iter().flatten().collect()
    }

    pub fn span(&self, property: u8) -> Option<Span> {
        match property {
            GENDERS_PROPERTY => self.genders.as_ref().map(|names| names.span),
            CASES_PROPERTY => self.cases.as_ref().map(|names| names.span),
            _ => self.id.map(|id| id.1),
        }
    }

    pub fn read(&mut self, line: Line, diagnostics: &mut Diagnostics) {
        let (name, rest) = line.text.split_at(line.text.find([' ', '\t']).unwrap_or(line.text.len()));
        let mut pragma = Pragma { line, name, value: rest.trim(), diagnostics };
        if !PRAGMAS.contains(&name) {
            let error =
                pragma.diagnostics.error("bad-pragma", line.span(name), format!("`{name}` is not a known `##` line"));
            error.suggest(name, PRAGMAS).note("a comment starts with one `#`, or with three or more");
            return;
        }
        if !rest.starts_with(' ') && (!rest.is_empty() || matches!(name, "##gender" | "##case")) {
            pragma.error(name, format!("`{name}` needs a space after it, then its value"));
        }
        match name {
            "##grflangid" => {
                let digits = pragma.value.strip_prefix("0x").or(pragma.value.strip_prefix("0X"));
                let id = u8::from_str_radix(digits.unwrap_or(pragma.value), 16).ok();
                let id = id.filter(|&id| id < DEFAULT_LANGUAGE);
                self.id_reported |= id.is_none();
                pragma.set(&mut self.id, id, "a language id is a hexadecimal number from 0x00 to 0x7E");
            }
            "##plural" => {
                let rule = pragma.value.parse().ok().filter(|&rule| usize::from(rule) < plural::FORM_COUNTS.len());
                self.plural_reported |= rule.is_none();
                pragma.set(&mut self.plural, rule, "a plural rule is a number from 0 to 14");
            }
            "##gender" => pragma.declare(&mut self.genders),
            "##case" => pragma.declare(&mut self.cases),
            "##map_gender" => pragma.map(&mut self.genders, "gender"),
            _ => pragma.map(&mut self.cases, "case"),
        }
    }
}

struct Pragma<'a> {
    line: Line<'a>,
    name: &'a str,
    value: &'a str,
    diagnostics: &'a mut Diagnostics,
}

impl Pragma<'_> {
    fn error(&mut self, part: &str, message: impl Into<String>) {
        self.diagnostics.error("bad-pragma", self.line.span(part), message);
    }

    fn repeated(&mut self, first: Span) {
        let message = format!("a file can have only one `{}`", self.name);
        self.diagnostics.error("bad-pragma", self.line.span(self.name), message).related(first, "first given here");
    }

    fn set(&mut self, setting: &mut Option<(u8, Span)>, number: Option<u8>, expected: &str) {
        match (*setting, number) {
            (Some((_, first)), _) => self.repeated(first),
            (None, Some(number)) => *setting = Some((number, self.line.span(self.value))),
            (None, None) => self.error(if self.value.is_empty() { self.name } else { self.value }, expected),
        }
    }

    fn owned(&mut self, name: &str) -> String {
        if let Err(message) = encode_literal(name) {
            self.error(name, message);
        }
        name.to_owned()
    }

    fn declare(&mut self, setting: &mut Option<Names>) {
        if let Some(first) = setting {
            return self.repeated(first.span);
        }
        let names = setting.insert(Names { span: self.line.span(self.value), own: Vec::new(), mapped: Vec::new() });
        let mut words = self.value.split_whitespace();
        for (number, name) in (1..=u8::MAX).zip(&mut words) {
            names.own.retain(|(_, earlier)| earlier != name);
            names.own.push((number, self.owned(name)));
        }
        if let Some(extra) = words.next() {
            self.error(extra, format!("`{}` takes at most 255 names", self.name));
        }
    }

    fn map(&mut self, setting: &mut Option<Names>, kind: &str) {
        let Some(names) = setting else {
            return self.error(self.name, format!("`{}` needs a `##{kind}` line above it", self.name));
        };
        let [own, other] = self.value.split_whitespace().collect::<Vec<_>>()[..] else {
            let message = format!("`{}` takes two names: a {kind} of this file, then one of the game", self.name);
            return self.error(self.line.text, message);
        };
        match names.number(own) {
            Some(number) => names.mapped.push((number, self.owned(other))),
            None => self.error(own, format!("`{own}` is not in the `##{kind}` line")),
        }
    }
}
