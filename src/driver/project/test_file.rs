//! Reads a file of tests of behaviour, `tests/NAME.toml`.

use super::values::{Entry, Reader, integer};
use crate::diagnostics::{Diagnostics, closest};
use crate::inspect::render;
use crate::inspect::run::{Expected, Placed, Shot, Test};
use crate::source::{File, Span};
use std::path::PathBuf;
use toml::de::{DeTable, DeValue};

const FORMAT: i64 = 1;
const FILE_KEYS: [&str; 3] = ["format", "target", "test"];
#[rustfmt::skip]
const TEST_KEYS: [&str; 17] = [
    "name", "item", "climate", "year", "openttd", "params", "settings", "with", "set", "consist", "position", "cargo",
    "purchase", "loading", "language", "expect", "picture",
];

#[derive(Default)]
pub struct TestFile {
    /// The one target that it is for.
    pub target: Option<Placed<String>>,
    /// Each with the files that it wants loaded too.
    pub tests: Vec<(Test, Vec<Placed<PathBuf>>)>,
}

impl TestFile {
    /// `None` for a TOML file that is about something else.
    pub fn read(file: &File, diagnostics: &mut Diagnostics) -> Option<TestFile> {
        let mut reader = Reader { file, diagnostics };
        let table = reader.document()?;
        let entries = reader.entries(table.get_ref());
        if entries.iter().all(|entry| entry.key != "test" && closest(entry.key, ["test"]).is_none()) {
            return None;
        }
        let mut read = TestFile::default();
        for entry in entries {
            match (entry.key, entry.value.get_ref()) {
                ("format", format) if integer(format) == Some(FORMAT) => {}
                ("format", _) => {
                    reader.bad_value(entry, &FORMAT.to_string()).note("a higher format needs a newer grfc");
                    return Some(TestFile::default());
                }
                ("target", _) => read.target = Some(reader.placed_text(entry)),
                ("test", DeValue::Array(tests)) => {
                    read.tests.extend(tests.iter().map(|value| reader.test(Entry { value, ..entry })));
                }
                ("test", _) => _ = reader.bad_value(entry, "a list, in which each test starts with `[[test]]`"),
                _ => reader.unknown_key(entry, FILE_KEYS.into_iter()),
            }
        }
        Some(read)
    }
}

impl Reader<'_> {
    fn span_of(&self, entry: Entry) -> Span {
        self.file.span(entry.value.span())
    }

    fn placed_text(&mut self, entry: Entry) -> Placed<String> {
        Placed { value: self.text(entry), span: self.span_of(entry) }
    }

    fn each<T>(&mut self, entry: Entry, mut read: impl FnMut(&mut Self, Entry) -> T) -> Vec<T> {
        match entry.value.get_ref() {
            DeValue::Array(values) => values.iter().map(|value| read(self, Entry { value, ..entry })).collect(),
            _ => vec![read(self, entry)],
        }
    }

    fn whole<T: TryFrom<i64>>(&mut self, entry: Entry, wanted: &str) -> Option<T> {
        let number = integer(entry.value.get_ref()).and_then(|number| T::try_from(number).ok());
        self.expect(entry, wanted, number)
    }

    fn test(&mut self, whole: Entry) -> (Test, Vec<Placed<PathBuf>>) {
        let (mut test, mut with, entries) = (Test::default(), Vec::new(), self.table(whole));
        for &entry in &entries {
            match entry.key {
                "name" => test.name = self.placed_text(entry),
                "item" => test.item = Some(self.placed_text(entry)),
                "climate" => test.climate = Some(self.placed_text(entry)),
                "year" => {
                    test.year = self.whole(entry, "a year").map(|value| Placed { value, span: self.span_of(entry) })
                }
                "openttd" => {
                    let text = self.file.slice(self.span_of(entry));
                    let release = String::from_utf8_lossy(text).trim_matches(['"', '\'']).parse().ok();
                    test.release = self.expect(entry, "a release such as \"14.1\"", release);
                }
                "params" => {
                    let number = |reader: &mut Self, entry: Entry| {
                        reader.whole::<i64>(entry, "a list of numbers").unwrap_or(0).to_string()
                    };
                    let list = crate::inspect::run::parameter_list(&self.each(entry, number).join(" "));
                    test.parameters =
                        self.diagnostics.accept(list, "project-value", self.file.span(entry.value.span()));
                }
                "settings" => test.settings = self.assignments(entry, ""),
                "with" => {
                    with = self
                        .each(entry, |reader, entry| Placed { value: reader.path(entry), span: reader.span_of(entry) })
                }
                "set" => test.set = self.assignments(entry, ""),
                "consist" => test.consist = self.each(entry, Self::placed_text),
                "position" => test.position = self.whole(entry, "a position in the consist, from 0"),
                "cargo" => test.cargo = Some(self.placed_text(entry)),
                "purchase" => test.is_offered = self.flag(entry),
                "loading" => test.is_loading = self.flag(entry),
                "language" => test.language = Some(self.placed_text(entry)),
                "expect" => {
                    let table = entry.value.get_ref().as_table().filter(|table| !table.is_empty());
                    let table = self.expect(entry, "a table such as `{ speed = \"120 km/h\" }`", table);
                    let expected = |entry: Entry| Placed {
                        value: (entry.key.to_owned(), json(entry.value.get_ref())),
                        span: entry.span.to(self.span_of(entry)),
                    };
                    test.expect = table.into_iter().flat_map(|table| self.entries(table)).map(expected).collect();
                }
                "picture" => test.picture = Some(Placed { value: self.shot(entry), span: self.span_of(entry) }),
                _ => self.unknown_key(entry, TEST_KEYS.into_iter()),
            }
        }
        let span = self.span_of(whole);
        let checks = ["expect", "picture"];
        if entries.iter().all(|entry| !checks.contains(&entry.key) && closest(entry.key, checks).is_none()) {
            self.diagnostics.error("project-key", span, "this test has no `expect`");
        } else if let (Some(shot), None) = (&test.picture, &test.item) {
            self.diagnostics.error("project-key", shot.span, "a test with a `picture` needs an `item`");
        }
        if test.name.span == Span::NONE {
            test.name = test.item.clone().unwrap_or(Placed { value: "the NewGRF".to_owned(), span });
        }
        (test, with)
    }

    /// The name of a picture's file, or a table with that and how to draw it.
    fn shot(&mut self, entry: Entry) -> Shot {
        let mut shot = Shot::default();
        if entry.value.get_ref().is_table() {
            for Placed { value: (key, value), span } in self.assignments(entry, "") {
                match key.as_str() {
                    "name" => shot.name = value,
                    "view" => shot.pose = Some(value),
                    option if render::OPTIONS.contains(&option) => {
                        self.diagnostics.accept(render::choose(&mut shot.view, option, &value), "project-value", span);
                    }
                    _ => {
                        let said = self.diagnostics.error("project-key", span, format!("a picture has no key `{key}`"));
                        said.suggest(&key, ["name", "view"].into_iter().chain(render::OPTIONS));
                    }
                }
            }
        } else {
            shot.name = self.text(entry);
        }
        let is_plain = |character: char| character.is_alphanumeric() || "-_".contains(character);
        if shot.name.is_empty() || !shot.name.chars().all(is_plain) {
            let message = "a picture needs a `name` of letters, digits, `-` and `_`, which its file gets";
            self.diagnostics.error("project-value", self.span_of(entry), message);
        }
        shot
    }

    /// Names with their values as text. TOML makes a table of `parent.name`.
    fn assignments(&mut self, table: Entry, prefix: &str) -> Vec<Placed<(String, String)>> {
        let mut all = Vec::new();
        for entry in self.table(table) {
            let value = match entry.value.get_ref() {
                DeValue::Table(_) if prefix.is_empty() => {
                    all.extend(self.assignments(entry, &format!("{}.", entry.key)));
                    continue;
                }
                DeValue::Boolean(truth) => truth.to_string(),
                DeValue::Datetime(date) => date.to_string(),
                _ => self.text(entry),
            };
            all.push(Placed {
                value: (format!("{prefix}{}", entry.key), value),
                span: entry.span.to(self.span_of(entry)),
            });
        }
        all
    }
}

fn json(value: &DeValue) -> Expected {
    let of_table =
        |table: &DeTable| table.iter().map(|(key, value)| (key.get_ref().to_string(), json(value.get_ref()))).collect();
    match value {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Integer(_) => integer(value).into(),
        DeValue::Float(number) => number.as_str().parse::<f64>().ok().into(),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(values) => values.iter().map(|value| json(value.get_ref())).collect(),
        DeValue::Table(table) => Expected::Object(of_table(table)),
    }
}
