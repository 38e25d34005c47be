//! Strings as a language file would write them, and the file's table of them.

use super::Entry;
use super::loading::Guards;
use crate::grf::actions::text::{self, Piece};
use crate::spec::{CodeForm, DEFAULT_LANGUAGE, LANGUAGE_IDS_SINCE, UNNAMED_CODES, UTF8_MARK, language_code};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Write;

/// `de_DE`, for the language byte of a file of this GRF version.
pub fn language(byte: u8, version: u8) -> String {
    let code = |id: u8| language_code(id).map_or_else(|| format!("language 0x{id:02X}"), str::to_owned);
    match byte {
        DEFAULT_LANGUAGE => "default".to_owned(),
        // With American or English among its bits, it counts as English alone.
        _ if version < LANGUAGE_IDS_SINCE && byte & 3 != 0 => code(1),
        _ if version < LANGUAGE_IDS_SINCE => {
            let languages = super::joined((2..5).filter(|id| byte >> id & 1 != 0).map(code), " and ");
            if languages.is_empty() { "no language".to_owned() } else { languages }
        }
        _ => code(byte),
    }
}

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
    versions: Vec<(String, &'a [u8], Guards)>,
    /// The index of the version that stands for all.
    main: usize,
    /// Its id appears nowhere, for its text has been put in its place.
    mentioned: Cell<bool>,
    shown: Cell<bool>,
}

impl<'a> Translations<'a> {
    pub fn add(&mut self, language: String, bytes: &'a [u8], guards: &Guards) {
        let rank = |language: &str| ["en_US", "en_GB", "default"].iter().position(|known| *known == language);
        // A later text replaces an earlier one, unless it may be skipped.
        let mut recent = self.versions.iter_mut().rev().take(usize::from(DEFAULT_LANGUAGE));
        if let Some(earlier) =
            recent.find(|earlier| earlier.0 == language).filter(|earlier| earlier.2.suffix() == guards.suffix())
        {
            earlier.1 = bytes;
            return;
        }
        if self.versions.get(self.main).is_some_and(|main| rank(&language) > rank(&main.0)) {
            self.main = self.versions.len();
        }
        self.versions.push((language, bytes, guards.clone()));
    }

    /// The main text without its codes.
    pub fn plain(&self) -> Option<String> {
        let character = |(_, piece)| match piece {
            Piece::Character(character) => Some(character),
            Piece::Code(CodeForm::Byte(b'\r'), _) => Some('\n'),
            _ => None,
        };
        Some(text::pieces(self.versions.get(self.main)?.1).filter_map(character).collect())
    }

    /// The main text, with the other languages under it.
    pub fn entry(&self, name: impl Into<String>) -> Entry {
        self.shown.set(true);
        let value = |(_, bytes, guards): &(String, &[u8], Guards)| quoted(bytes) + guards.suffix();
        let others = self.versions.iter().enumerate().filter(|&(index, _)| index != self.main);
        let mut others: Vec<_> = others.map(|(_, version)| Entry::new(&version.0, value(version))).collect();
        others.sort_by(|first, second| first.name.cmp(&second.name));
        let main = &self.versions[self.main];
        let language = if main.0 == "default" { String::new() } else { format!(" in {}", main.0) };
        Entry::new(name, quoted(main.1) + &language + main.2.suffix()).with(others)
    }

    /// For a place that has room for the main text alone.
    pub fn mention(&self) -> String {
        self.mentioned.set(true);
        format!("string({})", quoted(self.versions[self.main].1))
    }
}

/// The strings that have ids.
#[derive(Default)]
pub struct Strings<'a>(pub BTreeMap<u32, Translations<'a>>);

impl Strings<'_> {
    /// Those that no property has shown in full: first, by their text, those that were mentioned.
    pub fn not_shown(&self) -> Vec<Entry> {
        let left = self.0.iter().filter(|(_, string)| !string.shown.get());
        let (mentioned, others): (Vec<_>, Vec<_>) = left.partition(|(_, string)| string.mentioned.get());
        let mut entries: Vec<_> = mentioned.into_iter().map(|(_, string)| string.entry("string")).collect();
        entries.sort_by(|first, second| first.value.cmp(&second.value));
        entries.extend(others.into_iter().map(|(id, string)| string.entry(format!("string 0x{id:04X}"))));
        entries
    }
}
