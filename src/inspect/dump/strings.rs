//! Strings as a language file would write them, and the file's table of them.

use super::outline::Outline;
use super::phrase::Words;
use crate::graph::{Guards, Items, Language, Text, Values};
use crate::grf::actions::text::{self, Piece};
use crate::spec::{CodeForm, DEFAULT_LANGUAGE, UNNAMED_CODES, UTF8_MARK};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Write;

pub fn quoted(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len() + 2) + "\"";
    for (_, piece) in text::pieces(bytes) {
        let _ = match piece {
            Piece::Character('{') => out.write_str("{{}"),
            Piece::Character(character @ ('"' | '\\')) => write!(out, "\\{character}"),
            Piece::Character(character) if character.is_control() => write!(out, "{{U+{:04X}}}", u32::from(character)),
            Piece::Character(character) => out.write_char(character),
            Piece::Code(form, None) => write!(out, "{{{}}}", code(form)),
            Piece::Code(form, Some(argument @ ..0x80)) => write!(out, "{{{} {argument}}}", code(form)),
            Piece::Code(form, Some(argument)) => write!(out, "{{{} 0x{argument:X}}}", code(form)),
            Piece::Cut(form) => write!(out, "{{{} cut off}}", code(form)),
            Piece::Malformed(byte) => write!(out, "\\{byte:02X}"),
        };
    }
    out + "\""
}

/// For text that is UTF-8 without saying so: the names of files, and labels.
pub fn quoted_utf8(bytes: &[u8]) -> String {
    quoted(&[UTF8_MARK, bytes].concat())
}

fn code(form: CodeForm) -> String {
    let name = text::named(form).map(|code| code.name);
    match (name.or(UNNAMED_CODES.iter().find(|code| code.0 == form).map(|code| code.1)), form) {
        (Some(name), _) => name.to_owned(),
        (None, CodeForm::Extended(byte)) => format!("0x9A 0x{byte:02X}"),
        (None, CodeForm::Byte(byte) | CodeForm::Control(byte) | CodeForm::Latin1(byte)) => format!("0x{byte:02X}"),
        (None, CodeForm::Unicode(character)) => character.to_string(),
    }
}

/// One string in all of its languages.
#[derive(Default)]
pub struct Translations<'a> {
    versions: Vec<Version<'a>>,
    /// The index of the version that stands for all.
    main: usize,
    /// Its id appears nowhere, for its text has been put in its place.
    mentioned: Cell<bool>,
    shown: Cell<bool>,
}

struct Version<'a> {
    language: Language,
    bytes: &'a [u8],
    guards: Guards,
}

impl<'a> Translations<'a> {
    pub fn new(texts: &[Text<'a>], values: &Values) -> Translations<'a> {
        let mut translations = Translations::default();
        texts.iter().for_each(|text| translations.add(text.language, text.bytes, text.node.guards, values));
        translations
    }

    pub fn add(&mut self, language: Language, bytes: &'a [u8], guards: Guards, values: &Values) {
        let rank = |language| {
            [Language::AMERICAN, Language::ENGLISH, Language::Default].iter().position(|&known| known == language)
        };
        let identify = |guards: Guards| guards.map(|guards| values.identify(values[guards]));
        // A later text replaces an earlier one, unless it may be skipped.
        let mut recent = self.versions.iter_mut().rev().take(usize::from(DEFAULT_LANGUAGE));
        let earlier = recent.find(|earlier| earlier.language == language);
        if let Some(earlier) = earlier.filter(|earlier| identify(earlier.guards) == identify(guards)) {
            earlier.bytes = bytes;
            return;
        }
        if self.versions.get(self.main).is_some_and(|main| rank(language) > rank(main.language)) {
            self.main = self.versions.len();
        }
        self.versions.push(Version { language, bytes, guards });
    }

    /// The main text without its codes.
    pub fn plain(&self) -> Option<String> {
        let character = |(_, piece)| match piece {
            Piece::Character(character) => Some(character),
            Piece::Code(CodeForm::Byte(b'\r'), _) => Some('\n'),
            _ => None,
        };
        Some(text::pieces(self.versions.get(self.main)?.bytes).filter_map(character).collect())
    }

    fn main_text(&self) -> String {
        match self.versions[self.main] {
            Version { language: Language::Default, bytes, .. } => quoted(bytes),
            Version { language, bytes, .. } => format!("{} in {language}", quoted(bytes)),
        }
    }

    /// Writes the main text, with the other languages under it. `guards` are those of what uses the string.
    pub fn write(&self, out: &mut Outline, depth: usize, name: impl Words, guards: Guards, values: &Values) {
        self.shown.set(true);
        out.line(depth, name, self.main_text());
        [self.versions[self.main].guards, guards].into_iter().for_each(|guards| out.add_guards(guards, values));
        let others = self.versions.iter().enumerate().filter(|&(index, _)| index != self.main);
        let mut others: Vec<_> = others.map(|(_, version)| (version.language.to_string(), version)).collect();
        others.sort_by(|first, second| first.0.cmp(&second.0));
        for (language, version) in others {
            out.line(depth + 1, language, quoted(version.bytes));
            out.add_guards(version.guards, values);
        }
    }

    /// For a place that has room for the main text alone.
    pub fn mention(&self) -> String {
        self.mentioned.set(true);
        format!("string({})", quoted(self.versions[self.main].bytes))
    }
}

/// The strings that have ids.
pub struct Strings<'a>(BTreeMap<u32, Translations<'a>>);

impl<'a> Strings<'a> {
    pub fn new(items: &Items<'a>, values: &Values) -> Strings<'a> {
        Strings(items.strings.iter().map(|(&id, texts)| (id, Translations::new(texts, values))).collect())
    }

    pub fn get(&self, id: u32) -> Option<&Translations<'a>> {
        self.0.get(&id)
    }

    /// Those that no property has shown in full: first, by their text, those that were mentioned.
    pub fn write_not_shown(&self, out: &mut Outline, values: &Values) {
        let left = self.0.iter().filter(|(_, string)| !string.shown.get());
        let (mut mentioned, others): (Vec<_>, Vec<_>) = left.partition(|(_, string)| string.mentioned.get());
        mentioned.sort_by_cached_key(|(_, string)| match string.versions[string.main].guards {
            Some(guards) => format!("{} if {}", string.main_text(), values.text(values[guards])),
            None => string.main_text(),
        });
        mentioned.into_iter().for_each(|(_, string)| string.write(out, 1, "string", None, values));
        for (id, string) in others {
            string.write(out, 1, format_args!("string 0x{id:04X}"), None, values);
        }
    }
}
