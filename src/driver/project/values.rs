//! Takes TOML values as the types that settings need, and reports those that are something else.

use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::source::{File, Span};
use std::path::PathBuf;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// A key with its value.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub key: &'a str,
    pub span: Span,
    pub value: &'a Spanned<DeValue<'a>>,
}

pub struct Reader<'a> {
    pub file: &'a File,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Reader<'a> {
    /// The whole file, unless it is no TOML.
    pub fn document(&mut self) -> Option<Spanned<DeTable<'a>>> {
        let file = self.file;
        let parsed = file.text().map_err(|span| (span, "this file is not UTF-8".to_owned())).and_then(|text| {
            DeTable::parse(text).map_err(|error| (file.span(error.span().unwrap_or(0..0)), error.message().to_owned()))
        });
        parsed.map_err(|(span, message)| self.diagnostics.error("project-syntax", span, message)).ok()
    }

    /// In the order of the file.
    pub fn entries<'t>(&self, table: &'t DeTable<'t>) -> Vec<Entry<'t>> {
        let entries =
            table.iter().map(|(key, value)| Entry { key: key.get_ref(), span: self.file.span(key.span()), value });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| entry.span);
        entries
    }

    pub fn bad_value(&mut self, entry: Entry, wanted: &str) -> &mut Diagnostic {
        let message = format!("`{}` must be {wanted}", entry.key);
        self.diagnostics.error("project-value", self.file.span(entry.value.span()), message)
    }

    pub fn unknown_key<'k>(&mut self, entry: Entry, known: impl Iterator<Item = &'k str> + Clone) {
        let list: Vec<_> = known.clone().map(|key| format!("`{key}`")).collect();
        self.diagnostics
            .error("project-key", entry.span, format!("there is no key `{}` here", entry.key))
            .suggest(entry.key, known)
            .note(format!("the keys are {}", list.join(", ")));
    }

    pub fn expect<T>(&mut self, entry: Entry, wanted: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
            self.bad_value(entry, wanted);
        }
        found
    }

    pub fn table<'t>(&mut self, entry: Entry<'t>) -> Vec<Entry<'t>> {
        let table = self.expect(entry, "a table", entry.value.get_ref().as_table());
        table.map(|table| self.entries(table)).unwrap_or_default()
    }

    pub fn flag(&mut self, entry: Entry) -> bool {
        self.expect(entry, "`true` or `false`", entry.value.get_ref().as_bool()).unwrap_or_default()
    }

    /// Text, or a whole number as text.
    pub fn text(&mut self, entry: Entry) -> String {
        let value = entry.value.get_ref();
        let text = value.as_str().map(str::to_owned).or_else(|| Some(integer(value)?.to_string()));
        let line = text.filter(|text| !text.contains(['\n', '\r']));
        self.expect(entry, "a whole number, or one line of text in quotes", line).unwrap_or_default()
    }

    /// A backslash separates folders on every system, so that a project builds wherever it is taken.
    pub fn path(&mut self, entry: Entry) -> PathBuf {
        let text = entry.value.get_ref().as_str().filter(|text| !text.is_empty());
        self.expect(entry, "a path in quotes", text).unwrap_or_default().replace('\\', "/").into()
    }

    pub fn paths(&mut self, entry: Entry) -> Vec<PathBuf> {
        let list = self.expect(entry, "a list such as `[\"src\"]`", entry.value.get_ref().as_array());
        list.into_iter().flat_map(|list| list.iter()).map(|value| self.path(Entry { value, ..entry })).collect()
    }

    pub fn choice<T: Copy>(&mut self, entry: Entry, choices: &[(&str, T)]) -> Option<T> {
        let text = entry.value.get_ref().as_str().unwrap_or_default();
        let found = choices.iter().find(|(name, _)| *name == text).map(|&(_, value)| value);
        if found.is_none() {
            let list: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            self.bad_value(entry, &format!("one of {}", list.join(", ")))
                .suggest(text, choices.iter().map(|row| row.0));
        }
        found
    }
}

pub fn integer(value: &DeValue) -> Option<i64> {
    value.as_integer().and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
}
