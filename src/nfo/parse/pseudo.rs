//! The bytes of a pseudo-sprite: hexadecimal, strings and escapes.

use super::scanner::{DIGITS, Fault, Scanner, is_blank};
use super::{Parser, dates, version};
use crate::source::Span;
use std::ops::Range;

/// The sizes of `\b`, `\b*`, `\w` and `\d`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Byte,
    Extended,
    Word,
    Double,
}

impl Parser<'_> {
    /// Reads bytes up to the end of the line or a comment, and tells `seen` of each piece with its place among all
    /// bytes. False at a stray character that has only digits before it.
    #[inline(always)]
    pub(super) fn pseudo_line(&mut self, seen: &mut impl FnMut(Span, Range<usize>)) -> Result<bool, Fault> {
        let mut only_digits = true;
        loop {
            let (start, first) = (self.scanner.at, self.document.program.bytes.len());
            let byte = self.scanner.peek();
            if let high @ 0..16 = DIGITS[usize::from(byte)] {
                let low = DIGITS[usize::from(self.scanner.ahead(1))];
                self.document.program.bytes.push(if low < 16 { high << 4 | low } else { high });
                self.scanner.at += 1 + usize::from(low < 16);
            } else if byte == b'\\' && self.document.escapes.allowed {
                only_digits = false;
                self.escape()?;
            } else if is_blank(byte) {
                self.scanner.at += 1;
                continue;
            } else if self.scanner.is_at_end_of_code() {
                return Ok(true);
            } else if byte == b'"' {
                only_digits = false;
                self.string(seen)?;
                continue;
            } else {
                return if only_digits { Ok(false) } else { Err(self.unexpected_in_pseudo(self.scanner)) };
            }
            seen(self.scanner.span(start), first..self.document.program.bytes.len());
            self.scanner.at += usize::from(self.scanner.peek() == b' ');
        }
    }

    pub(super) fn unexpected_in_pseudo(&self, mut place: Scanner) -> Fault {
        let escape = place.peek() == b'\\';
        // The digits before it belong to the word that is wrong.
        place.at -= place.text[..place.at].iter().rev().take_while(|byte| !escape && byte.is_ascii_hexdigit()).count();
        let mut fault = place.expected("a hexadecimal byte, a string or an escape");
        if escape {
            fault.note("escapes need info version 7 or 32 in the header");
        }
        fault
    }

    fn string(&mut self, seen: &mut impl FnMut(Span, Range<usize>)) -> Result<(), Fault> {
        self.needs(version::STRINGS);
        let quote = self.scanner.at;
        self.scanner.at += 1;
        loop {
            let (start, first) = (self.scanner.at, self.document.program.bytes.len());
            let byte = self.scanner.peek();
            if byte == b'\n' {
                return Err(self.scanner.fault(quote, "this string is not closed on its line"));
            }
            self.scanner.at += 1;
            match byte {
                b'"' => return Ok(()),
                b'\\' if self.document.escapes.allowed => self.quoted_escape(start)?,
                _ => drop(self.document.program.bytes.push(byte)),
            }
            seen(self.scanner.span(start), first..self.document.program.bytes.len());
        }
    }

    fn quoted_escape(&mut self, start: usize) -> Result<(), Fault> {
        self.needs(version::ESCAPES);
        let (scanner, bytes) = (&mut self.scanner, &mut self.document.program.bytes);
        if let byte @ (b'"' | b'\\' | b'n') = scanner.peek() {
            scanner.at += 1;
            // The game's line break is a carriage return.
            bytes.push(if byte == b'n' { b'\r' } else { byte });
        } else if let Some(byte) = scanner.digits(16, 2) {
            bytes.push(byte as u8);
        } else if let Some(code) = scanner.eat(b"U").then(|| scanner.digits(16, 4)).flatten() {
            // By hand, because a surrogate is no `char`, but is passed on like any other code.
            let tail = |shift: u32| 0x80 | (code >> shift) as u8 & 0x3F;
            match code {
                ..0x80 => bytes.extend([code as u8]),
                0x80..0x800 => bytes.extend([0xC0 | (code >> 6) as u8, tail(0)]),
                _ => bytes.extend([0xE0 | (code >> 12) as u8, tail(6), tail(0)]),
            };
        } else {
            let mut fault = scanner.fault(start, "this escape means nothing in a string");
            fault.note(r#"there are \", \\, \n, \ with two hexadecimal digits, and \U with four"#);
            return Err(fault);
        }
        Ok(())
    }

    #[inline(always)]
    fn escape(&mut self) -> Result<(), Fault> {
        self.needs(version::ESCAPES);
        let start = self.scanner.at;
        let (width, length) = match self.scanner.ahead(1) {
            b'b' if self.scanner.ahead(2) == b'*' => (Width::Extended, 3),
            b'b' => (Width::Byte, 2),
            b'w' => (Width::Word, 2),
            b'd' => (Width::Double, 2),
            _ => {
                let Some(byte) = self.document.escapes.find(&self.scanner.word()[1..]) else {
                    return Err(self
                        .scanner
                        .fault(start, format!("the escape `{}` is unknown", self.scanner.shown(start))));
                };
                self.document.program.bytes.push(byte);
                return Ok(());
            }
        };
        self.scanner.at += length;
        if self.is_in_nml && self.scanner.peek() == b'{' {
            self.gap(width, start);
            return Ok(());
        }
        let value = self.value(width, start)?;
        let [a, b, c, d] = (value as u32).to_le_bytes();
        let bytes = &mut self.document.program.bytes;
        match (width, value) {
            (Width::Byte, 0..=0xFF) | (Width::Extended, 0..0xFF) => bytes.extend([a]),
            (Width::Extended, 0xFF..=0xFFFF) => bytes.extend([0xFF, a, b]),
            (Width::Word, 0..=0xFFFF) => bytes.extend([a, b]),
            (Width::Double, -0x8000_0000..=0xFFFF_FFFF) => bytes.extend([a, b, c, d]),
            _ => return Err(self.too_large(width, start)),
        };
        Ok(())
    }

    /// Leaves room for the value of an expression, which is NML's to read.
    #[cold]
    fn gap(&mut self, width: Width, start: usize) {
        let rest = &self.scanner.text[self.scanner.at..];
        self.scanner.at += memchr::memchr(b'}', rest).map_or(rest.len(), |end| end + 1);
        let bytes = &mut self.document.program.bytes;
        bytes.extend((width == Width::Extended).then_some(0xFF));
        let size = match width {
            Width::Byte => 1,
            Width::Extended | Width::Word => 2,
            Width::Double => 4,
        };
        let bytes = bytes.extend(std::iter::repeat_n(0, size)).range();
        self.document.gaps.push(super::Piece { span: self.scanner.span(start), bytes });
    }

    #[cold]
    fn too_large(&self, width: Width, start: usize) -> Fault {
        let range = match width {
            Width::Byte => "0 to 255, or a year from 1920 to 2175",
            Width::Extended => "0 to 65535",
            Width::Word => "0 to 65535, or a date from 1920 to 2099",
            Width::Double => "32 bits",
        };
        self.scanner.fault(start, format!("`{}` does not fit: this escape holds {range}", self.scanner.shown(start)))
    }

    #[inline(always)]
    fn value(&mut self, width: Width, start: usize) -> Result<i64, Fault> {
        if self.scanner.peek() == b'x' {
            self.scanner.at += 1;
            if matches!(self.scanner.ahead(1), b'x' | b'X') || is_blank(self.scanner.peek()) {
                self.scanner.skip_blanks();
                let _prefixed = self.scanner.eat(b"0x") || self.scanner.eat(b"0X");
            }
            return self.scanner.digits(16, usize::MAX).ok_or_else(|| self.scanner.expected("a hexadecimal number"));
        }
        self.scanner.skip_blanks();
        let before = self.scanner;
        let number = match self.scanner.peek() {
            b'(' => self.computed()?.into(),
            _ => self.scanner.integer().ok_or_else(|| before.expected("a number"))?,
        };
        match self.scanner.peek() {
            b'-' | b'/' if self.scanner.ahead(1).is_ascii_digit() => self.date(number, width, start),
            next if next.is_ascii_alphabetic() => Err(before.expected("a decimal number")),
            _ if width == Width::Byte && number >= dates::FIRST_YEAR => Ok(number - dates::FIRST_YEAR),
            _ => Ok(number),
        }
    }

    #[cold]
    fn date(&mut self, first: i64, width: Width, start: usize) -> Result<i64, Fault> {
        let separator = [self.scanner.peek()];
        let mut part = || self.scanner.eat(&separator).then(|| self.scanner.digits(10, usize::MAX)).flatten();
        let days = part().zip(part()).and_then(|(month, last)| match width {
            Width::Word => dates::since_1920(first, month, last),
            Width::Double => dates::since_year_zero(first, month, last),
            Width::Byte | Width::Extended => None,
        });
        days.ok_or_else(|| {
            let mut fault = self.scanner.fault(start, format!("`{}` is not a date", self.scanner.shown(start)));
            fault.note(r"\w and \d take year-month-day or day-month-year, with - or /");
            fault
        })
    }
}
