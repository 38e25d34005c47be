//! The characters and codes of a string in a .grf.

use crate::spec::{CodeForm, EXTENDED_CODE, STRING_CODES, StringCode, UTF8_MARK};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Character(char),
    /// With its argument, if it takes one.
    Code(CodeForm, Option<u16>),
    /// A code that the string ends in the middle of.
    Cut(CodeForm),
    /// A byte of a UTF-8 string that starts no whole character.
    Malformed(u8),
}

/// The row of a code that authors can name.
pub fn named(form: CodeForm) -> Option<&'static StringCode> {
    STRING_CODES.iter().find(|code| code.form == form)
}

/// Each piece with its bytes.
pub fn pieces(bytes: &[u8]) -> impl Iterator<Item = (Range<usize>, Piece)> {
    let is_utf8 = bytes.starts_with(UTF8_MARK);
    let mut at = if is_utf8 { UTF8_MARK.len() } else { 0 };
    std::iter::from_fn(move || {
        let (length, piece) = Some(&bytes[at..]).filter(|rest| !rest.is_empty()).map(|rest| first(rest, is_utf8))?;
        at += length;
        Some((at - length..at, piece))
    })
}

fn first(bytes: &[u8], is_utf8: bool) -> (usize, Piece) {
    // In UTF-8 a byte that cannot start a character keeps its 8-bit meaning, and U+E0xx stands for the byte xx.
    let (mut length, byte) = match bytes[0] {
        byte @ 0x20..0x80 if is_utf8 => return (1, Piece::Character(byte.into())),
        byte @ 0xC0..0xF8 if is_utf8 => {
            let start = bytes[..bytes.len().min(4)].utf8_chunks().next();
            match start.and_then(|chunk| chunk.valid().chars().next()) {
                Some(code @ '\u{E000}'..='\u{E0FF}') => (3, code as u8),
                Some(character) => return (character.len_utf8(), Piece::Character(character)),
                None => return (1, Piece::Malformed(byte)),
            }
        }
        byte => (1, byte),
    };
    let form = match (CodeForm::of_byte(byte), bytes.get(length)) {
        (Err(character), _) => return (length, Piece::Character(character)),
        (Ok(form), None) if byte == EXTENDED_CODE => return (length, Piece::Cut(form)),
        (Ok(_), Some(&second)) if byte == EXTENDED_CODE => {
            length += 1;
            CodeForm::Extended(second)
        }
        (Ok(form), _) => form,
    };
    match bytes.get(length..length + form.argument_size()) {
        Some(argument) => {
            let value = argument.iter().rev().map(|&byte| u16::from(byte)).reduce(|high, low| high << 8 | low);
            (length + argument.len(), Piece::Code(form, value))
        }
        None => (bytes.len(), Piece::Cut(form)),
    }
}
