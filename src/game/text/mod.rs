//! Strings as players read them: with the values of the text stack, and the right plurals, genders and cases.
//!
//! Colours, fonts and icons are left out. The game's own words, such as units and months, are British and metric.

pub mod wording;

use super::strings::Found;
use super::{GrfId, Text, World};
use crate::grf::actions::text::{Piece, pieces};
use crate::lang::plural;
use crate::spec::CodeForm::{self, Byte, Control, Extended};
use crate::spec::DAYS_BEFORE_1920;
use std::collections::VecDeque;

/// A string can include itself, so this many pieces are the most that one text gets.
const MAX_PIECES: usize = 20_000;
const MAX_DEPTH: usize = 16;

impl World {
    /// `stack` holds the registers that the NewGRF has filled, and `grf` says what its numbers mean.
    pub fn text(&self, text: Text, language: u8, grf: Option<GrfId>, stack: &[i32]) -> String {
        Writer::new(Some(self), language, grf, stack).string(text, 0).text
    }

    /// An Action B's message, in which each `{STRING}` takes the next of some texts.
    pub(super) fn message_text(&self, bytes: &[u8], texts: [String; 2], numbers: &[i32]) -> String {
        let mut writer = Writer::new(Some(self), super::ENGLISH, None, numbers);
        writer.given_texts = Some(texts.into());
        writer.bytes(bytes, None, 0, None).text
    }
}

/// A string that stands alone, such as the name of a setting.
pub fn plain_text(bytes: &[u8]) -> String {
    Writer::new(None, super::ENGLISH, None, &[]).bytes(bytes, None, 0, None).text
}

struct Writer<'w> {
    world: Option<&'w World>,
    language: u8,
    grf: Option<GrfId>,
    stack: VecDeque<u8>,
    given_texts: Option<VecDeque<String>>,
    /// What each code has taken from the stack: a number, or a string's gender.
    arguments: Vec<i64>,
    pieces_left: usize,
    depth: usize,
}

#[derive(Default)]
struct Written {
    text: String,
    gender: u8,
}

/// Words of which one is chosen by an argument, which may come later in the string.
struct Choice {
    /// Where in the text it goes.
    at: usize,
    is_plural: bool,
    argument: usize,
    /// By number, where 0 is the default.
    words: Vec<(u8, String)>,
}

impl<'w> Writer<'w> {
    fn new(world: Option<&'w World>, language: u8, grf: Option<GrfId>, stack: &[i32]) -> Self {
        let stack = stack.iter().flat_map(|register| register.to_le_bytes()).collect();
        Writer { world, language, grf, stack, given_texts: None, arguments: vec![], pieces_left: MAX_PIECES, depth: 0 }
    }

    fn string(&mut self, text: Text, case: u8) -> Written {
        let plain = |text: String| Written { text, gender: 0 };
        match (text, self.world) {
            (Text::Plain(text), _) => plain(text.to_owned()),
            (Text::Game(id), _) => plain(wording::game_string(id, || self.argument(2, false))),
            (Text::Own(grfid, _), Some(world)) if self.depth < MAX_DEPTH => {
                match world.strings.find(text, self.language) {
                    Found::Bytes(language, bytes) => {
                        self.depth += 1;
                        let rule = world.strings.plural_rules.get(&(grfid, language)).copied();
                        let written = self.bytes(bytes, Some(grfid), case, rule);
                        self.depth -= 1;
                        written
                    }
                    Found::Other(other) => self.string(other, case),
                    Found::Undefined => plain("(undefined string)".to_owned()),
                }
            }
            _ => Written::default(),
        }
    }

    /// Without a plural rule the game knows nothing of the language's grammar, and takes every default.
    fn bytes(&mut self, bytes: &[u8], grfid: Option<u32>, case: u8, rule: Option<u8>) -> Written {
        let first_argument = self.arguments.len();
        let (mut written, mut next_case) = (Written::default(), 0);
        let (mut choices, mut is_choosing) = (Vec::<Choice>::new(), false);
        for piece in in_case(bytes, if rule.is_some() { case } else { 0 }) {
            let Some(left) = self.pieces_left.checked_sub(1) else { break };
            self.pieces_left = left;
            let text = match piece {
                // The game has its icons here.
                Piece::Character('\u{E200}'..='\u{E2FF}') => continue,
                Piece::Character(character) => character.to_string(),
                Piece::Malformed(byte) => char::from(byte).to_string(),
                Piece::Cut(_) => break,
                Piece::Code(form, argument) => match (form, argument.unwrap_or(0)) {
                    (CodeForm::PLURAL_CHOICES | CodeForm::GENDER_CHOICES, argument) => {
                        let (at, is_plural) = (written.text.len(), form == CodeForm::PLURAL_CHOICES);
                        let argument = first_argument + usize::from(argument & 0x7F);
                        choices.push(Choice { at, is_plural, argument, words: vec![] });
                        is_choosing = true;
                        continue;
                    }
                    (CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE, number) => {
                        choices.last_mut().into_iter().for_each(|choice| choice.words.push((number as u8, "".into())));
                        continue;
                    }
                    (CodeForm::END_CHOICES, _) => {
                        is_choosing = false;
                        continue;
                    }
                    (CodeForm::SET_GENDER, gender) => {
                        written.gender = gender as u8;
                        continue;
                    }
                    (CodeForm::SELECT_CASE, case) => {
                        next_case = case as u8;
                        continue;
                    }
                    (CodeForm::INCLUDE, id) => self.string(Text::of_id(grfid.unwrap_or(0), id), 0).text,
                    (Control(0x80), _) => self.substring(std::mem::take(&mut next_case)),
                    (form, argument) => self.code(form, argument, &mut next_case),
                },
            };
            match choices.last_mut().and_then(|choice| choice.words.last_mut()).filter(|_| is_choosing) {
                Some((_, word)) => *word += &text,
                None => written.text += &text,
            }
        }
        for choice in choices.iter().rev() {
            let argument = self.arguments.get(choice.argument).copied().unwrap_or(0);
            let number = match rule {
                None => 0,
                Some(rule) if choice.is_plural => plural::form(rule, argument as i32) as u8 + 1,
                // A string without a gender has the language's first.
                Some(_) => (argument as u8).max(1),
            };
            let word = |number| choice.words.iter().find(|word| word.0 == number);
            written.text.insert_str(choice.at, word(number).or(word(0)).map_or("", |word| &word.1));
        }
        written
    }

    fn substring(&mut self, case: u8) -> String {
        if let Some(given) = &mut self.given_texts {
            return given.pop_front().unwrap_or_default();
        }
        let grfid = self.world.zip(self.grf).map_or(0, |(world, grf)| world.grfs[grf].id);
        let id = self.argument(2, false) as u16;
        self.as_last_argument(Text::of_id(grfid, id), case)
    }

    /// Writes the string that the last argument stands for, which from now on is its gender.
    fn as_last_argument(&mut self, text: Text, case: u8) -> String {
        let index = self.arguments.len() - 1;
        let written = self.string(text, case);
        self.arguments[index] = written.gender.into();
        written.text
    }

    fn pop(&mut self, size: u32) -> u64 {
        (0..size).fold(0, |value, byte| value | u64::from(self.stack.pop_front().unwrap_or(0)) << (8 * byte))
    }

    /// Takes a number of so many bytes.
    fn argument(&mut self, size: u32, is_signed: bool) -> i64 {
        let (bits, unused) = (self.pop(size), 64 - 8 * size);
        let value = if is_signed { (bits << unused) as i64 >> unused } else { bits as i64 };
        self.arguments.push(value);
        value
    }

    fn code(&mut self, form: CodeForm, argument: u16, case: &mut u8) -> String {
        match form {
            Byte(0x01 | 0x1F) => " ".to_owned(),
            Byte(0x0D) => "\n".to_owned(),
            Control(0x7B) => wording::number(self.argument(4, true)),
            Control(0x7C) => wording::number(self.argument(2, true)),
            Control(0x7D) => wording::number(self.argument(1, true)),
            Control(0x7E) => wording::number(self.argument(2, false)),
            Control(0x7F) => wording::money(self.argument(4, true)),
            Extended(0x01) => wording::money(self.argument(8, true)),
            Extended(0x06) => format!("0x{:X}", self.argument(1, false)),
            Extended(0x07) => format!("0x{:X}", self.argument(2, false)),
            Extended(0x08) => format!("0x{:X}", self.argument(4, false)),
            Extended(0x0B) => format!("0x{:X}", self.argument(8, false)),
            Control(0x82) => wording::day(DAYS_BEFORE_1920 + self.argument(2, false)),
            Control(0x83) => wording::month(DAYS_BEFORE_1920 + self.argument(2, false)),
            Extended(0x16) => wording::day(self.argument(4, false)),
            Extended(0x17) => wording::month(self.argument(4, false)),
            Control(0x84) => wording::speed(self.argument(2, true)),
            Control(0x87) => wording::counted(1000 * self.argument(2, true), "litre"),
            Extended(0x19) => wording::with_unit(1000 * self.argument(2, true), "l"),
            Extended(0x0D) => wording::counted(self.argument(2, false), "tonne"),
            Extended(0x1A) => wording::with_unit(self.argument(2, false), "t"),
            Extended(0x18) => wording::power(self.argument(2, false)),
            Extended(0x21) => wording::with_unit((self.argument(4, false) + 500) / 1000, "kN"),
            Extended(0x0C) => format!("(station {})", self.argument(2, false)),
            Extended(kind @ 0x1B..=0x1E) => self.cargo(kind, std::mem::take(case)),
            _ => {
                self.rearrange(form, argument);
                String::new()
            }
        }
    }

    fn rearrange(&mut self, form: CodeForm, argument: u16) {
        let word = match form {
            CodeForm::DISCARD_WORD => {
                self.pop(2);
                return;
            }
            CodeForm::PUSH_WORD => argument,
            CodeForm::ROTATE_WORDS => {
                self.stack.resize(self.stack.len().max(8), 0);
                return self.stack.make_contiguous()[..8].rotate_right(2);
            }
            _ => return,
        };
        word.to_be_bytes().into_iter().for_each(|byte| self.stack.push_front(byte));
    }

    /// 1B is an amount with the cargo's name, 1C with its unit, 1D the amount alone and 1E the name alone.
    fn cargo(&mut self, kind: u8, case: u8) -> String {
        let number = self.argument(2, false) as u8;
        let cargo = self.world.zip(self.grf).and_then(|(world, grf)| Some(&world.cargos[world.cargo_of(grf, number)?]));
        match (kind, cargo) {
            (0x1E, Some(cargo)) => self.as_last_argument(cargo.item.name, case),
            (0x1E, None) => "Nothing".to_owned(),
            (0x1B | 0x1C, Some(cargo)) => {
                // The cargo's own text takes the amount, whatever size of number it asks for.
                let amount = self.argument(2, false) as i32;
                let mut own = Writer::new(self.world, self.language, self.grf, &[amount]);
                (own.pieces_left, own.depth) = (self.pieces_left, self.depth);
                let text = own.string(if kind == 0x1B { cargo.quantity } else { cargo.units }, case).text;
                self.pieces_left = own.pieces_left;
                text
            }
            _ => wording::number(self.argument(2, false)),
        }
    }
}

/// The pieces of a string, of whose cases only one is left.
fn in_case(bytes: &[u8], case: u8) -> Vec<Piece> {
    let (mut kept, mut cases, mut depth) = (Vec::new(), None::<Vec<(u16, Vec<Piece>)>>, 0);
    for (_, piece) in pieces(bytes) {
        match (piece, &mut cases) {
            (Piece::Code(CodeForm::CASE_CHOICES, _), None) => cases = Some(Vec::new()),
            (_, None) => kept.push(piece),
            (Piece::Code(CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE, number), Some(all)) if depth == 0 => {
                all.push((number.unwrap_or(0), Vec::new()));
            }
            (Piece::Code(CodeForm::END_CHOICES, _), Some(all)) if depth == 0 => {
                let numbered = |number| all.iter().find(|choice| choice.0 == number);
                kept.extend(numbered(case.into()).or(numbered(0)).into_iter().flat_map(|choice| &choice.1));
                cases = None;
            }
            (_, Some(all)) => {
                match piece {
                    Piece::Code(CodeForm::PLURAL_CHOICES | CodeForm::GENDER_CHOICES, _) => depth = 1,
                    Piece::Code(CodeForm::END_CHOICES, _) => depth = 0,
                    _ => {}
                }
                all.last_mut().into_iter().for_each(|choice| choice.1.push(piece));
            }
        }
    }
    kept
}
