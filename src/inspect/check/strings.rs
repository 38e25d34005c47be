//! Strings with their codes and languages, and town names.

use super::{Checker, kinds::*};
use crate::graph::Space;
use crate::grf::actions::text::{self, Piece};
use crate::grf::actions::{self, Field, NameChoice, NamePart, Text};
use crate::nfo::commands::Urgency::{Error, Warning};
use crate::spec::{self, CodeForm, DEFAULT_LANGUAGE, FIRST_OWN_STRING, LANGUAGE_IDS_SINCE, UNNAMED_CODES};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Strings {
    defined: FxHashSet<u32>,
    /// An Action 6 has chosen the id of one.
    has_unknown: bool,
    /// A string may be defined after its use.
    uses: Vec<(usize, Field)>,
    /// Each unknown language is reported once.
    unknown_languages: FxHashSet<u8>,
}

/// The game takes the ids from D400 to D7FF for those from D000.
fn canonical(id: u32) -> u32 {
    if (0xD400..0xD800).contains(&id) { id - 0x400 } else { id }
}

impl Strings {
    pub fn define(&mut self, strings: &actions::Strings) {
        self.has_unknown |= strings.first.patched;
        self.defined.extend((strings.first.value..).take(strings.promised.value as usize));
    }

    pub fn refer(&mut self, record: usize, id: Field) {
        // FFFF is no string at all.
        if id.known().is_some_and(|id| (FIRST_OWN_STRING..0xFFFF).contains(&id)) {
            self.uses.push((record, id));
        }
    }
}

impl Checker<'_, '_> {
    pub(super) fn define_strings(&mut self, strings: &actions::Strings, have_ids: bool) {
        self.language(strings.language);
        strings.texts.iter().for_each(|&text| self.text(text));
        if have_ids {
            self.strings.define(strings);
        }
    }

    pub(super) fn finish_strings(&mut self) {
        let strings = std::mem::take(&mut self.strings);
        for &(record, id) in strings
            .uses
            .iter()
            .filter(|(_, id)| !strings.has_unknown && !strings.defined.contains(&canonical(id.value)))
        {
            self.report_in(
                UNDEFINED_ID.was(162, Error),
                record,
                Some(id.range()),
                format!("no Action 4 defines string {:04X}", id.value),
            );
        }
    }

    pub(super) fn language(&mut self, language: Field) {
        if self.version >= LANGUAGE_IDS_SINCE {
            self.language_id(language);
        }
    }

    pub(super) fn language_id(&mut self, language: Field) {
        let id = language.byte();
        if !language.patched
            && id != DEFAULT_LANGUAGE
            && spec::language_code(id).is_none()
            && self.strings.unknown_languages.insert(id)
        {
            self.report(UNKNOWN_NUMBER, language, format!("the game has no language {id:02X}"));
        }
    }

    pub(super) fn terminator(&mut self, text: Text) {
        if !text.terminated {
            let end = text.range().end;
            self.report_bytes(UNTERMINATED, end - 1..end, "this string has no 00 at its end").repair =
                Some(super::Repair { at: end, byte: 0, is_doubtful: false });
        }
    }

    pub(super) fn text(&mut self, text: Text) {
        let Text { bytes, at, .. } = text;
        self.terminator(text);
        if bytes.iter().all(|byte| (b' '..=b'z').contains(byte)) || text.patched {
            return;
        }
        let mut open_list = None;
        for (range, piece) in text::pieces(bytes) {
            let range = at as usize + range.start..at as usize + range.end;
            let (kind, message) = match piece {
                Piece::Character(_) => continue,
                Piece::Malformed(byte) => (
                    FAULTY_STRING.was(176, Warning(2)),
                    format!("byte {byte:02X} starts no whole character, in a UTF-8 string"),
                ),
                Piece::Cut(form) => (
                    if form == CodeForm::INCLUDE { FAULTY_STRING.was(180, Warning(1)) } else { FAULTY_STRING },
                    "the string ends inside this code; a 00 ends it even there".to_owned(),
                ),
                Piece::Code(CodeForm::GENDER_CHOICES | CodeForm::CASE_CHOICES | CodeForm::PLURAL_CHOICES, _) => {
                    match open_list.replace(range.clone()) {
                        Some(_) => (FAULTY_STRING, "a list of choices cannot be inside another".to_owned()),
                        None => continue,
                    }
                }
                Piece::Code(form @ (CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE | CodeForm::END_CHOICES), _) => {
                    let was_open =
                        if form == CodeForm::END_CHOICES { open_list.take().is_some() } else { open_list.is_some() };
                    if was_open {
                        continue;
                    } else {
                        (FAULTY_STRING, "this code belongs inside a list of choices".to_owned())
                    }
                }
                Piece::Code(form, argument)
                    if text::named(form).is_some() || UNNAMED_CODES.iter().any(|code| code.0 == form) =>
                {
                    if let (CodeForm::INCLUDE, Some(id)) = (form, argument) {
                        self.strings.refer(
                            self.record,
                            Field { value: id.into(), at: range.end as u32 - 2, size: 2, patched: false },
                        );
                    }
                    continue;
                }
                Piece::Code(CodeForm::Extended(byte), _) => {
                    (FAULTY_STRING.was(187, Error), format!("the game knows no string code 9A {byte:02X}"))
                }
                Piece::Code(..) => {
                    (FAULTY_STRING.was(143, Warning(3)), "the game knows no such string code".to_owned())
                }
            };
            self.report_bytes(kind, range, message);
        }
        if let Some(range) = open_list {
            self.report_bytes(FAULTY_STRING, range, "this list of choices is never closed with 9A 12");
        }
    }

    pub(super) fn town_names(&mut self, id: Field, names: &[(Field, Text)], parts: &[NamePart]) {
        for &(language, name) in names {
            self.language(language);
            self.text(name);
        }
        for part in parts {
            if part.first_bit.value + part.bits.value > 32 && !part.first_bit.patched && !part.bits.patched {
                self.report(
                    WRONG_COUNT.was(129, Error),
                    part.bits,
                    "this reaches past the 32 random bits that a name is made from",
                );
            }
            for &(probability, choice) in &part.choices {
                if probability.known() == Some(0) {
                    self.report(IMPROBABLE_NAME, probability, "with a probability of 0 this is never chosen");
                }
                match choice {
                    NameChoice::Text(text) => self.text(text),
                    NameChoice::Other(other) if self.refer_to_town_names(other) => {}
                    NameChoice::Other(other) => {
                        self.report(
                            UNDEFINED_NAMES,
                            other,
                            format!("no Action F before this has the id {:02X}", other.value),
                        );
                    }
                }
            }
        }
        self.define(Space::TownNames, id, !names.is_empty());
    }
}
