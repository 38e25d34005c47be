//! The notation of a string literal, with its escapes `\\`, `\"`, `\XX` and `\UXXXX`, and the bytes that it stands for.

use crate::diagnostics::counted;
use crate::spec::UTF8_MARK;

/// From here on, the game's 8-bit set has control codes in place of ASCII.
const FIRST_CONTROL: u8 = 0x7B;

pub(super) enum Escape {
    Byte(u8),
    Character(char),
}

/// Splits a text that starts with a backslash after its escape, and gives the escape's value if it has one.
pub(super) fn split_escape(text: &str) -> (&str, Option<Escape>, &str) {
    let take = |count| text.split_at(text.char_indices().nth(count).map_or(text.len(), |(at, _)| at));
    let number = |digits: &str| u16::from_str_radix(digits.trim(), 16).ok();
    match text.as_bytes().get(1) {
        Some(&byte @ (b'\\' | b'"')) => (&text[..2], Some(Escape::Byte(byte)), &text[2..]),
        Some(b'U') => {
            let (escape, rest) = take(6);
            (escape, number(&escape[2..]).and_then(|code| char::from_u32(code.into())).map(Escape::Character), rest)
        }
        _ => {
            let (escape, rest) = take(3);
            (escape, number(&escape[1..]).map(|byte| Escape::Byte(byte as u8)), rest)
        }
    }
}

pub(super) fn bad_escape(escape: &str) -> String {
    format!("`{escape}` is not an escape; there are `\\\\`, `\\\"`, `\\0D` for a byte and `\\U20AC` for a character")
}

/// The first character or escape that an 8-bit string cannot hold.
pub(super) fn first_wide(mut text: &str) -> Option<&str> {
    loop {
        text = &text[text.bytes().position(|byte| byte >= FIRST_CONTROL || byte == b'\\')?..];
        if !text.starts_with('\\') {
            return Some(&text[..text.ceil_char_boundary(1)]);
        }
        let (escape, _, rest) = split_escape(text);
        if escape.starts_with("\\U") {
            return Some(escape);
        }
        text = rest;
    }
}

/// The bytes of a literal, marked as UTF-8 if need be, without a closing zero.
pub fn encode_literal(mut text: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(text.len() + UTF8_MARK.len());
    if first_wide(text).is_some() {
        bytes.extend_from_slice(UTF8_MARK);
    }
    while let Some(at) = memchr::memchr(b'\\', text.as_bytes()) {
        bytes.extend_from_slice(&text.as_bytes()[..at]);
        let (escape, value, rest) = split_escape(&text[at..]);
        match value.ok_or_else(|| bad_escape(escape))? {
            Escape::Byte(byte) => bytes.push(byte),
            Escape::Character(character) => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        text = rest;
    }
    bytes.extend_from_slice(text.as_bytes());
    Ok(bytes)
}

/// The bytes of a literal that the game does not read as UTF-8.
pub fn ascii_literal(text: &str) -> Result<Vec<u8>, String> {
    match first_wide(text) {
        Some(wide) => Err(format!("`{wide}` cannot stand here; write any byte above `z` as an escape, such as `\\7B`")),
        None => encode_literal(text),
    }
}

/// A label or GRF id of four bytes, the first one lowest.
pub fn label(text: &str) -> Result<u32, String> {
    match ascii_literal(text)?.try_into() {
        Ok(bytes) => Ok(u32::from_le_bytes(bytes)),
        Err(bytes) => Err(format!("\"{text}\" has {}, but needs exactly 4", counted(Vec::len(&bytes), "byte"))),
    }
}
