//! The bytes of a string, as a language file or a literal writes them.

use crate::grf::actions::text::{self, Piece};
use crate::lang::plural::FORM_COUNTS;
use crate::spec::{CodeForm, EXTENDED_CODE, StaticArgument};
use std::fmt::Write;

/// In the argument of a list of choices, with the position of what chooses.
const POSITION_FLAG: u16 = 0x80;

/// What the `##` lines of a language file say.
#[derive(Clone, Default)]
pub struct Grammar {
    pub plural: Option<u8>,
    /// For each number from 1, its names.
    pub genders: Vec<Vec<String>>,
    pub cases: Vec<Vec<String>>,
}

/// One text as a language file has it.
#[derive(Default)]
pub struct Spelled {
    pub text: String,
    /// The same with the last word of each choice, which is what NML makes of it for other languages.
    pub plain: String,
    /// How many bytes each of its arguments takes from the text stack.
    pub arguments: Vec<u8>,
    pub cases: Vec<(String, Spelled)>,
}

pub fn includes_another(bytes: &[u8]) -> bool {
    bytes.contains(&0x81) && text::pieces(bytes).any(|piece| matches!(piece.1, Piece::Code(CodeForm::INCLUDE, _)))
}

/// Whether NML will write the text in UTF-8.
fn is_wide(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| matches!(piece, Piece::Character('{'..)))
}

/// Writes a piece with escapes, and with nothing that a language file or a literal gives a meaning.
fn escape(out: &mut String, piece: Piece, is_wide: bool) {
    let code_point = |character| format!("\\U{:04X}", u32::from(character));
    let (form, argument) = match piece {
        Piece::Character('\\') => return out.push_str("\\\\"),
        Piece::Character(odd @ ('{' | '\u{2028}' | '\u{2029}' | '\u{FEFF}')) => return out.push_str(&code_point(odd)),
        Piece::Character(odd) if odd.is_control() => return out.push_str(&code_point(odd)),
        Piece::Character(character) => return out.push(character),
        Piece::Malformed(byte) => return write!(out, "\\{byte:02X}").unwrap_or(()),
        Piece::Code(form, argument) => (form, argument),
        Piece::Cut(form) => (form, None),
    };
    let control = if is_wide { "\\UE0" } else { "\\" };
    let _ = match form {
        CodeForm::Byte(byte) | CodeForm::Latin1(byte) => write!(out, "\\{byte:02X}"),
        CodeForm::Control(byte) => write!(out, "{control}{byte:02X}"),
        CodeForm::Extended(byte) => write!(out, "{control}{EXTENDED_CODE:02X}\\{byte:02X}"),
        CodeForm::Unicode(character) => write!(out, "\\U{:04X}", u32::from(character)),
    };
    for byte in argument.iter().flat_map(|argument| argument.to_le_bytes()).take(form.argument_size()) {
        let _ = write!(out, "\\{byte:02X}");
    }
}

/// In quotes, for NML.
pub fn literal(bytes: &[u8]) -> String {
    let pieces: Vec<Piece> = text::pieces(bytes).map(|piece| piece.1).collect();
    let (mut out, is_wide) = (String::from('"'), is_wide(&pieces));
    for piece in pieces {
        match piece {
            Piece::Character('"') => out.push_str("\\\""),
            _ => escape(&mut out, piece, is_wide),
        }
    }
    out + "\""
}

/// Without `names_arguments`, the codes that take from the text stack stay escapes, which NML does not check.
pub fn spell(bytes: &[u8], grammar: Option<&Grammar>, names_arguments: bool) -> Spelled {
    let pieces: Vec<Piece> = text::pieces(bytes).map(|piece| piece.1).collect();
    let speller = Speller { grammar: grammar.filter(|_| names_arguments), names_arguments, is_wide: is_wide(&pieces) };
    speller
        .with_grammar(&pieces)
        .unwrap_or_else(|| Speller { grammar: None, ..speller }.body(&pieces).unwrap_or_default())
}

#[derive(Clone, Copy)]
struct Speller<'g> {
    grammar: Option<&'g Grammar>,
    names_arguments: bool,
    is_wide: bool,
}

fn name_of(names: &[Vec<String>], number: u16) -> Option<&String> {
    names.get(usize::from(number).checked_sub(1)?)?.first()
}

/// The choices of a list with their numbers, the default's being 0, and what follows the list.
type Choices<'p> = (Vec<(u16, &'p [Piece])>, &'p [Piece]);

fn choices(pieces: &[Piece]) -> Option<Choices<'_>> {
    let (mut starts, mut depth) = (Vec::new(), 0);
    for (index, piece) in pieces.iter().enumerate() {
        match *piece {
            Piece::Code(CodeForm::PLURAL_CHOICES | CodeForm::GENDER_CHOICES | CodeForm::CASE_CHOICES, _) => depth += 1,
            Piece::Code(CodeForm::END_CHOICES, _) if depth > 0 => depth -= 1,
            Piece::Code(CodeForm::END_CHOICES, _) => {
                let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([index]);
                let all = starts.iter().zip(ends).map(|(&(number, start), end)| (number, &pieces[start + 1..end]));
                return (starts.first()?.1 == 0 && starts.last()?.0 == 0)
                    .then(|| (all.collect(), &pieces[index + 1..]));
            }
            Piece::Code(CodeForm::CHOICE | CodeForm::DEFAULT_CHOICE, number) if depth == 0 => {
                starts.push((number.unwrap_or(0), index))
            }
            _ => {}
        }
    }
    None
}

impl Speller<'_> {
    /// `None` if a language file has no way to say its genders, cases or plurals.
    fn with_grammar(self, pieces: &[Piece]) -> Option<Spelled> {
        let grammar = self.grammar?;
        let (gender, pieces) = match pieces {
            [Piece::Code(CodeForm::SET_GENDER, number), rest @ ..] => {
                (Some(name_of(&grammar.genders, (*number)?)?), rest)
            }
            _ => (None, pieces),
        };
        let mut spelled = match pieces {
            [Piece::Code(CodeForm::CASE_CHOICES, _), rest @ ..] => {
                let (mut all, []) = choices(rest)? else { return None };
                let mut spelled = self.body(all.pop()?.1)?;
                for (number, body) in all {
                    let (name, body) = (name_of(&grammar.cases, number)?.clone(), self.body(body)?);
                    if body.arguments != spelled.arguments || spelled.cases.iter().any(|case| case.0 == name) {
                        return None;
                    }
                    spelled.cases.push((name, body));
                }
                spelled
            }
            _ => self.body(pieces)?,
        };
        spelled.text.insert_str(0, &gender.map_or(String::new(), |gender| format!("{{G={gender}}}")));
        Some(spelled)
    }

    fn body(self, mut pieces: &[Piece]) -> Option<Spelled> {
        let (mut spelled, mut case) = (Spelled::default(), None);
        while let [piece, rest @ ..] = pieces {
            pieces = rest;
            let start = spelled.text.len();
            let named = if let Piece::Code(form, None) = *piece { text::named(form) } else { None };
            match (
                *piece,
                self.grammar,
                named.filter(|code| !code.deprecated && (code.size == 0 || self.names_arguments)),
            ) {
                (
                    Piece::Code(list @ (CodeForm::PLURAL_CHOICES | CodeForm::GENDER_CHOICES), position),
                    Some(grammar),
                    _,
                ) => {
                    let all;
                    (all, pieces) = choices(rest)?;
                    self.choice(&mut spelled, list, position?.checked_sub(POSITION_FLAG)?, &all, grammar)?;
                    continue;
                }
                (Piece::Code(CodeForm::SELECT_CASE, number), Some(grammar), _) => {
                    case = Some(name_of(&grammar.cases, number?)?);
                    continue;
                }
                (.., Some(code)) => {
                    let case = case.take_if(|_| code.static_argument == Some(StaticArgument::String));
                    let _ = write!(
                        spelled.text,
                        "{{{}{}}}",
                        code.name,
                        case.map_or(String::new(), |case| format!(".{case}"))
                    );
                    let _ = write!(spelled.plain, "{{{}}}", code.name);
                    spelled.arguments.extend((code.size > 0).then_some(code.size));
                    continue;
                }
                (Piece::Character('\u{A0}'), ..) => spelled.text.push_str("{NBSP}"),
                // Editors trim a line's end.
                (Piece::Character(' '), ..) if rest.is_empty() => spelled.text.push_str("\\20"),
                _ => escape(&mut spelled.text, *piece, self.is_wide),
            }
            spelled.plain.push_str(&spelled.text[start..]);
        }
        case.is_none().then_some(spelled)
    }

    fn choice(
        self,
        spelled: &mut Spelled,
        list: CodeForm,
        position: u16,
        all: &[(u16, &[Piece])],
        grammar: &Grammar,
    ) -> Option<()> {
        let (letter, wanted) = match list {
            CodeForm::PLURAL_CHOICES => ('P', *FORM_COUNTS.get(usize::from(grammar.plural?))?),
            _ => ('G', grammar.genders.len()),
        };
        let is_letter = |piece: &Piece| matches!(piece, Piece::Character(letter) if !"\"{}".contains(*letter));
        let is_whole = all.len() == wanted && all[..wanted - 1].iter().map(|it| usize::from(it.0)).eq(1..wanted);
        if !is_whole || !all.iter().all(|choice| choice.1.iter().all(is_letter)) {
            return None;
        }
        let _ = write!(spelled.text, "{{{letter} {position}");
        for (number, word) in all {
            let mut text = String::new();
            word.iter().for_each(|&piece| escape(&mut text, piece, self.is_wide));
            let _ = write!(spelled.text, " \"{text}\"");
            spelled.plain.push_str(if *number == 0 { &text } else { "" });
        }
        spelled.text.push('}');
        Some(())
    }
}
