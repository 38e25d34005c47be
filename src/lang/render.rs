//! Fills in a string's arguments and spells out its codes.
//!
//! The result is first written as a literal, escapes and all. Whether a translation differs from the default text,
//! and whether it needs the UTF-8 mark, is decided on that spelling, as nmlc does it.

use super::language::{Body, Chooser, Entry, Piece, Slot};
use super::literal::first_wide;
use super::{Argument, Call, Language, Languages, Text, encode_literal, plural};
use crate::source::Span;
use crate::spec::{CodeForm, DEFAULT_LANGUAGE, EXTENDED_CODE, StaticArgument, StringCode};

/// Each case repeats a string's substrings, so nesting multiplies; real texts stay a thousand times below this.
const MAX_WORK: usize = 4 << 20;

/// The part of the text stack that the game's codes can reorder.
const REACHABLE_BYTES: usize = 8;

impl Languages {
    /// The default text, and the text of every language in which it is different.
    pub fn render(&self, call: &Call) -> Result<Text, String> {
        let mut different = Vec::new();
        let has_other_plural = self.find_different(call, &mut different)?;
        let translations = different.into_iter().map(|id| Ok((id, self.render_in(call, id)?)));
        Ok(Text {
            default: self.render_in(call, DEFAULT_LANGUAGE)?,
            translations: translations.collect::<Result<_, String>>()?,
            has_other_plural,
        })
    }

    /// The text that players of one language see.
    pub fn render_in(&self, call: &Call, language: u8) -> Result<Vec<u8>, String> {
        let language = self.by_id.binary_search_by_key(&language, |&(id, _)| id).ok();
        let language = language.map(|index| &self.files[self.by_id[index].1]);
        let mut speller = Speller::new(self);
        encode_literal(speller.restart(language, language, call)?)
    }

    /// Adds the ids of the languages that word a string, or any of its substrings, in their own way.
    /// Tells whether nmlc would choose another plural in any.
    fn find_different(&self, call: &Call, ids: &mut Vec<u8>) -> Result<bool, String> {
        let mut substrings = call.arguments.iter().filter_map(|argument| match argument {
            Argument::String(inner) => Some(inner),
            _ => None,
        });
        let (mut own, mut fallback) = (Speller::new(self), Speller::new(self));
        let varies = substrings.clone().next().is_some();
        fallback.restart(None, None, call)?;
        for (id, language) in self.with_ids() {
            if language.entry(call.string).is_none() || ids.contains(&id) {
                continue;
            }
            if varies {
                fallback.restart(None, Some(language), call)?;
            }
            if own.restart(Some(language), Some(language), call)? != fallback.out {
                ids.push(id);
            }
        }
        let differs = own.has_other_plural || fallback.has_other_plural;
        substrings.try_fold(differs, |differs, inner| Ok(self.find_different(inner, ids)? || differs))
    }
}

struct Speller<'a> {
    languages: &'a Languages,
    /// The language in which substrings are sought.
    wanted: Option<&'a Language>,
    out: String,
    work: usize,
    has_other_plural: bool,
}

/// One string being spelled.
#[derive(Clone, Copy)]
struct Frame<'a> {
    file: &'a Language,
    /// The default file stands in for any language, so its grammar is left aside.
    is_fallback: bool,
    /// Codes take their UTF-8 form.
    wide: bool,
    call: &'a Call,
}

impl<'a> Speller<'a> {
    fn new(languages: &'a Languages) -> Speller<'a> {
        Speller { languages, wanted: None, out: String::with_capacity(256), work: 0, has_other_plural: false }
    }

    fn restart(&mut self, own: Option<&Language>, wanted: Option<&'a Language>, call: &Call) -> Result<&str, String> {
        self.out.clear();
        (self.wanted, self.work) = (wanted, 0);
        self.string(own, call)?;
        Ok(&self.out)
    }

    fn string(&mut self, language: Option<&Language>, call: &Call) -> Result<(), String> {
        let own = language.and_then(|language| Some((language, language.entry(call.string)?)));
        let default = &self.languages.files[0];
        let (file, entry) = own.unwrap_or_else(|| (default, default.master_entry(call.string)));
        let mut frame = Frame { file, is_fallback: own.is_none(), wide: false, call };
        let Entry { body, cases, .. } = entry;
        let cases = if frame.is_fallback { &[][..] } else { cases };
        frame.wide = self.is_wide(frame, body) || cases.iter().any(|case| self.is_wide(frame, &case.body));

        if let Some(gender) = body.gender.filter(|_| !frame.is_fallback) {
            self.code_with(frame, CodeForm::SET_GENDER, gender);
        }
        if cases.is_empty() {
            return self.body(frame, body);
        }
        self.code(frame, CodeForm::CASE_CHOICES);
        for case in cases {
            self.code_with(frame, CodeForm::CHOICE, case.number);
            self.body(frame, &case.body)?;
        }
        self.code(frame, CodeForm::DEFAULT_CHOICE);
        self.body(frame, body)?;
        self.code(frame, CodeForm::END_CHOICES);
        Ok(())
    }

    /// Arguments have no say in this, and neither has `{{}`: the game accepts 8-bit codes in a UTF-8 string.
    fn is_wide(&self, frame: Frame, body: &Body) -> bool {
        let wide = |span: &Span| first_wide(frame.file.text(*span)).is_some();
        frame.file.pieces[body.pieces].iter().any(|piece| match *piece {
            Piece::Text(span) => wide(&span),
            Piece::Tag(tag) => first_wide(self.languages.tags.text(tag)).is_some(),
            Piece::Code(code) => matches!(code.form, CodeForm::Unicode(character) if !character.is_ascii()),
            Piece::Slot { .. } => false,
            Piece::Choice { words, .. } if frame.is_fallback => frame.file.words[words].last().is_some_and(wide),
            Piece::Choice { words, .. } => frame.file.words[words].iter().any(wide),
        })
    }

    fn body(&mut self, frame: Frame, body: &Body) -> Result<(), String> {
        let slots = &frame.file.slots[body.slots];
        let mut shown = [false; 256];
        let first_unshown = |shown: &[bool]| shown[..slots.len()].iter().position(|&shown| !shown);
        // What a `{P}` counts: the argument that was next in line when the last one was shown.
        let mut counted = None;
        for piece in &frame.file.pieces[body.pieces] {
            self.work += 1;
            if self.work + self.out.len() > MAX_WORK {
                return Err(self.fault(frame, "grows beyond the limit of 4 MiB"));
            }
            match *piece {
                Piece::Text(span) => self.out += frame.file.text(span),
                Piece::Tag(tag) => self.out += self.languages.tags.text(tag),
                Piece::Code(code) => self.code(frame, code.form),
                Piece::Slot { position, case } => {
                    let position = usize::from(position);
                    let code = slots[position].code;
                    counted = first_unshown(&shown);
                    shown[position] = true;
                    if let Some(argument) = frame.call.arguments.get(position) {
                        self.fill(frame, code, argument)?;
                    } else {
                        let size = |(slot, &shown): (&Slot, &bool)| if shown { 0 } else { usize::from(slot.code.size) };
                        let depth = slots[..position].iter().zip(&shown).map(size).sum();
                        self.read_from_stack(frame, code, depth, case)?;
                    }
                }
                Piece::Choice { words, .. } if frame.is_fallback => {
                    self.out += frame.file.words[words].last().map_or("", |&word| frame.file.text(word));
                }
                Piece::Choice { by, position, words } => {
                    let position = match (position, by) {
                        (Some(position), _) => usize::try_from(position).map_err(|_| "has a negative position"),
                        (None, Chooser::Plural) => counted.ok_or("has a `{P}` with no number before it"),
                        (None, Chooser::Gender) => first_unshown(&shown).ok_or("has a `{G}` with no string after it"),
                    };
                    let position = position.map_err(|fault| self.fault(frame, fault))?;
                    self.choice(frame, by, position, &frame.file.words[words])?;
                }
            }
        }
        Ok(())
    }

    fn fill(&mut self, frame: Frame, code: &StringCode, argument: &Argument) -> Result<(), String> {
        match (code.static_argument, argument) {
            (Some(StaticArgument::Decimal), Argument::Number(number)) => self.out += &number.to_string(),
            (Some(StaticArgument::Hexadecimal), Argument::Number(number)) => {
                self.out += &format!("0x{}{:X}", if *number < 0 { "-" } else { "" }, number.unsigned_abs());
            }
            (Some(StaticArgument::String), Argument::Literal(text)) => self.out += text,
            (Some(StaticArgument::String), Argument::String(inner)) => self.string(self.wanted, inner)?,
            (wanted, _) => {
                let needs = match wanted {
                    Some(StaticArgument::String) => "needs a string, not a number",
                    Some(_) => "needs a number, not a string",
                    None => "only the game can fill, from the text stack",
                };
                return Err(self.fault(frame, &format!("has a `{{{}}}`, which {needs}", code.name)));
            }
        }
        Ok(())
    }

    /// Shows an argument that has `depth` bytes of others above it on the text stack.
    ///
    /// Only the fourth word can be brought to the top. So dummy words are pushed until the argument ends there,
    /// and discarded afterwards.
    fn read_from_stack(
        &mut self,
        frame: Frame,
        code: &StringCode,
        depth: usize,
        case: Option<u8>,
    ) -> Result<(), String> {
        let size = usize::from(code.size);
        let Some(room) = REACHABLE_BYTES.checked_sub(depth + size) else {
            let fault = format!("shows its `{{{}}}` too early: only the top 8 bytes can change order", code.name);
            return Err(self.fault(frame, &fault));
        };
        if let Some(case) = case.filter(|_| !frame.is_fallback) {
            self.code_with(frame, CodeForm::SELECT_CASE, case);
        }
        let (dummies, rotations) = if depth == 0 { (0, 0) } else { (room / 2, size / 2) };
        for _ in 0..dummies {
            self.code_with(frame, CodeForm::PUSH_WORD, b' ');
            self.byte(b' ');
        }
        (0..rotations).for_each(|_| self.code(frame, CodeForm::ROTATE_WORDS));
        self.code(frame, code.form);
        (0..dummies).for_each(|_| self.code(frame, CodeForm::DISCARD_WORD));
        Ok(())
    }

    fn choice(&mut self, frame: Frame, by: Chooser, position: usize, words: &[Span]) -> Result<(), String> {
        if let Some(argument) = frame.call.arguments.get(position) {
            let word = |index: Option<usize>| {
                index.and_then(|index| words.get(index)).or(words.last()).map_or("", |&word| frame.file.text(word))
            };
            let index = match (by, argument) {
                (Chooser::Plural, &Argument::Number(number)) => {
                    let [own, of_nmlc] = [plural::form, plural::form_of_nmlc]
                        .map(|form| frame.file.grammar.plural.map(|(rule, _)| form(rule, number)));
                    self.has_other_plural |= word(own) != word(of_nmlc);
                    own
                }
                (Chooser::Gender, Argument::String(inner)) => self.gender_of(frame, inner)?,
                (Chooser::Gender, Argument::Literal(_)) => None,
                (Chooser::Plural, _) => return Err(self.fault(frame, "has a `{P}` whose argument is not a number")),
                (Chooser::Gender, _) => return Err(self.fault(frame, "has a `{G}` whose argument is not a string")),
            };
            self.out += word(index);
            return Ok(());
        }
        let Ok(position) = u8::try_from(0x80 + position - frame.call.arguments.len()) else {
            return Err(self.fault(frame, "has a choice by a position above 127"));
        };
        let list = if by == Chooser::Plural { CodeForm::PLURAL_CHOICES } else { CodeForm::GENDER_CHOICES };
        self.code_with(frame, list, position);
        for (number, &word) in (1..=u8::MAX).zip(words) {
            match usize::from(number) == words.len() {
                true => self.code(frame, CodeForm::DEFAULT_CHOICE),
                false => self.code_with(frame, CodeForm::CHOICE, number),
            }
            self.out += frame.file.text(word);
        }
        self.code(frame, CodeForm::END_CHOICES);
        Ok(())
    }

    /// The index of a substring's gender. It may have that from a substring of its own, so it is spelled to see.
    fn gender_of(&mut self, frame: Frame, inner: &Call) -> Result<Option<usize>, String> {
        let start = self.out.len();
        self.string(self.wanted, inner)?;
        let spelled = self.out.split_off(start);
        let number = [false, true].into_iter().find_map(|wide| {
            self.code(Frame { wide, ..frame }, CodeForm::SET_GENDER);
            let rest = spelled.strip_prefix(&self.out[start..]);
            self.out.truncate(start);
            usize::from_str_radix(rest?.get(1..3)?, 16).ok()
        });
        Ok(number.and_then(|number| number.checked_sub(1)))
    }

    fn code(&mut self, frame: Frame, form: CodeForm) {
        match form {
            CodeForm::Control(byte) if frame.wide => self.escape("\\UE0", byte),
            CodeForm::Latin1(byte) if frame.wide => self.escape("\\U00", byte),
            CodeForm::Byte(byte) | CodeForm::Control(byte) | CodeForm::Latin1(byte) => self.byte(byte),
            CodeForm::Extended(byte) => self.code_with(frame, CodeForm::Control(EXTENDED_CODE), byte),
            CodeForm::Unicode(character) if character.is_ascii() => self.out.push(character),
            CodeForm::Unicode(character) => self.out += &format!("\\U{:04X}", u32::from(character)),
        }
    }

    fn code_with(&mut self, frame: Frame, form: CodeForm, byte: u8) {
        self.code(frame, form);
        self.byte(byte);
    }

    fn byte(&mut self, byte: u8) {
        self.escape("\\", byte);
    }

    fn escape(&mut self, prefix: &str, byte: u8) {
        self.out += prefix;
        self.out.extend([byte >> 4, byte & 15].map(|digit| char::from(b"0123456789ABCDEF"[usize::from(digit)])));
    }

    fn fault(&self, frame: Frame, fault: &str) -> String {
        let name = self.languages.name(frame.call.string);
        match frame.is_fallback {
            true => format!("`{name}` {fault}"),
            false => format!("`{name}` in {} {fault}", frame.file.path),
        }
    }
}
