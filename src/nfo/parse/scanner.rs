//! A place in NFO text, and the small things that can be read there. The text need not be UTF-8.

use crate::diagnostics::{Code, Diagnostic, Severity};
use crate::nfo::Declared;
use crate::source::Span;

/// Boxed, so that results stay small on the paths that succeed.
pub type Fault = Box<Diagnostic>;

/// The value of each hexadecimal digit, and 16 or more for other bytes.
pub static DIGITS: [u8; 256] = {
    let mut table = [0xFF; 256];
    let mut value = 0;
    while value < 16 {
        table[b"0123456789abcdef"[value] as usize] = value as u8;
        table[b"0123456789ABCDEF"[value] as usize] = value as u8;
        value += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a [u8],
    pub at: usize,
    /// The offset of the text among all sources.
    pub base: u32,
}

/// Old DOS editors end a file with 1A.
#[inline(always)]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | 0x0B | 0x0C | 0x1A)
}

impl<'a> Scanner<'a> {
    pub fn is_finished(&self) -> bool {
        self.at >= self.text.len()
    }

    /// The end of the text reads as the end of a line.
    #[inline(always)]
    pub fn ahead(&self, distance: usize) -> u8 {
        self.text.get(self.at + distance).copied().unwrap_or(b'\n')
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    #[inline(always)]
    pub fn eat(&mut self, expected: &[u8]) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    /// Whether there were any.
    #[inline(always)]
    pub fn skip_blanks(&mut self) -> bool {
        !self.take_while(is_blank).is_empty()
    }

    #[inline(always)]
    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Up to the next blank or the end of the line.
    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        self.take_while(|byte| byte != b'\n' && !is_blank(byte))
    }

    /// At the end of the line, or at a comment.
    #[inline(always)]
    pub fn is_at_end_of_code(&self) -> bool {
        matches!(self.peek(), b'\n' | b'#' | b';') || self.peek() == b'/' && self.ahead(1) == b'/'
    }

    /// Tells mistyped bytes from prose or a real sprite: up to any string or escape, no word is longer than a byte.
    pub fn has_shape_of_bytes(mut self) -> bool {
        loop {
            self.skip_blanks();
            if self.is_at_end_of_code() || matches!(self.peek(), b'"' | b'\\') {
                return true;
            } else if self.word().len() > 2 {
                return false;
            }
        }
    }

    /// Stops before any blanks at the end of the line.
    pub fn rest_of_line(&mut self) -> &'a [u8] {
        let rest = self.rest();
        let line = rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii_end();
        self.at += line.len();
        line
    }

    #[inline]
    pub fn next_line(&mut self) {
        let length = if self.peek() == b'\n' { Some(0) } else { memchr::memchr(b'\n', self.rest()) };
        self.at = length.map_or(self.text.len(), |length| (self.at + length + 1).min(self.text.len()));
    }

    /// At least one digit, and at most `most`. A number past all use stays just past it.
    #[inline(always)]
    pub fn digits(&mut self, radix: u8, most: usize) -> Option<i64> {
        let (mut value, mut count) = (0, 0);
        while let digit = DIGITS[usize::from(self.ahead(count))]
            && digit < radix
            && count < most
        {
            value = (value * i64::from(radix) + i64::from(digit)).min(1 << 40);
            count += 1;
        }
        self.at += count;
        (count > 0).then_some(value)
    }

    /// A decimal number, perhaps with a sign.
    #[inline(always)]
    pub fn integer(&mut self) -> Option<i64> {
        let sign = self.peek();
        self.at += usize::from(matches!(sign, b'-' | b'+') && self.ahead(1).is_ascii_digit());
        self.digits(10, usize::MAX).map(|value| if sign == b'-' { -value } else { value })
    }

    #[inline(always)]
    pub fn declared(&mut self) -> Option<Declared> {
        let start = self.at;
        let value = self.integer()?.clamp(-1, i32::MAX.into()) as i32;
        Some(Declared { value, span: self.span(start) })
    }

    pub fn offset(&self) -> u32 {
        self.base + self.at as u32
    }

    /// From `start` to here.
    #[inline(always)]
    pub fn span(&self, start: usize) -> Span {
        Span::new(self.base + start as u32, self.offset())
    }

    /// The text from `start` to here, for a message.
    pub fn shown(&self, start: usize) -> String {
        let text = String::from_utf8_lossy(&self.text[start..self.at.min(start + 40)]);
        text.replace(char::is_control, "\u{FFFD}")
    }

    /// A syntax error from `start` to here.
    #[cold]
    pub fn fault(&self, start: usize, message: impl Into<String>) -> Fault {
        Box::new(Diagnostic::new(Severity::Error, Code::Syntax.name(), self.span(start), message))
    }

    /// The error for finding the next word where `what` belongs.
    #[cold]
    pub fn expected(mut self, what: &str) -> Fault {
        let start = self.at;
        if self.is_at_end_of_code() {
            return self.fault(start, format!("{what} is missing"));
        }
        self.word();
        self.fault(start, format!("expected {what}, found `{}`", self.shown(start)))
    }
}
