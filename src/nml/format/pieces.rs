//! Cuts a text into the pieces that are moved whole: no cut lies within a token, be it NML's or C's.

use super::{INDENT, Refusal};
use crate::nml::syntax::lexer::{Token, tokens};
use crate::preprocess;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Code(Token),
    Comment,
    /// A preprocessor's line, with its indentation and the lines that continue it.
    Directive,
}

#[derive(Clone, Copy)]
pub struct Piece {
    pub kind: Kind,
    start: u32,
    end: u32,
    /// Where it starts and ends on the author's screen.
    pub column: u32,
    pub end_column: u32,
    /// The line breaks before it in the source, up to 2. The first piece has one.
    pub breaks: u8,
    /// It spans lines.
    pub is_tall: bool,
    /// The gap before it lies in what may be a macro's argument, which `#` can turn into a string.
    pub is_frozen: bool,
    /// No line break may be put before it, or taken away.
    pub is_pinned: bool,
    /// For a bracket, the index of the other one.
    pub partner: u32,
}

impl Piece {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.range()]
    }

    pub fn width(&self) -> u32 {
        self.end_column.saturating_sub(self.column)
    }

    pub fn token(&self) -> Option<Token> {
        if let Kind::Code(token) = self.kind { Some(token) } else { None }
    }

    pub fn is(&self, token: Token) -> bool {
        self.kind == Kind::Code(token)
    }

    pub fn opens(&self) -> bool {
        self.token().is_some_and(Token::opens)
    }

    pub fn closes(&self) -> bool {
        self.token().is_some_and(Token::closes)
    }

    pub fn touches(&self, previous: &Piece) -> bool {
        previous.end == self.start
    }
}

pub fn split(text: &[u8], has_macros: bool) -> Result<Vec<Piece>, Refusal> {
    let mut pieces: Vec<Piece> = Vec::new();
    let (mut at, mut column) = (0, 0);
    while let Some((token, found)) = tokens(&text[at..]).next() {
        let mut range = at + found.start..at + found.end;
        let line_ends = || memchr::memchr_iter(b'\n', &text[at..range.start]);
        let breaks = if pieces.is_empty() { 1 } else { line_ends().take(2).count() as u8 };
        let line_start = line_ends().next_back().map_or(at, |end| at + end + 1);
        let kind = match (token, text[range.start]) {
            (_, b'#') if breaks > 0 => {
                range = line_start..range.start + preprocess::logical_line_length(&text[range.start..]);
                Kind::Directive
            }
            (Token::Comment, _) => {
                if has_macros && text[range.clone()].starts_with(b"//") {
                    range.end = range.start + preprocess::logical_line_length(&text[range.start..]);
                }
                Kind::Comment
            }
            _ if has_macros && let Some(length) = reference(&text[range.start..]) => {
                range.end = range.start + length;
                Kind::Code(Token::Name)
            }
            (Token::Integer | Token::Float, _) => Kind::Code(number(text, token, &mut range)),
            (Token::Invalid | Token::LineMarker, _) => Kind::Code(stray(text, &mut range)?),
            _ => Kind::Code(token),
        };
        while matches!(text[range.end - 1], b' ' | b'\t' | b'\r') && range.len() > 1 {
            range.end -= 1;
        }
        if has_macros && &text[range.clone()] == b"dnl" {
            return Err(Refusal(range, "this is written for m4, to which white space matters"));
        }
        let start = advance(column, &text[at..range.start]);
        column = advance(start, &text[range.clone()]);
        pieces.push(Piece {
            kind,
            start: range.start as u32,
            end: range.end as u32,
            column: start,
            end_column: column,
            breaks,
            is_tall: text[range.clone()].contains(&b'\n'),
            is_frozen: false,
            is_pinned: false,
            partner: 0,
        });
        at = range.end;
    }
    Ok(pieces)
}

/// Build scripts replace marks such as `@VERSION@`, `${name}` and `{{TITLE}}`, which spaces would break.
pub fn refuse_placeholders(text: &[u8], pieces: &[Piece]) -> Result<(), Refusal> {
    use Token::*;
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| !piece.is_frozen) {
        let is_foreign = piece.is(Invalid) && piece.text(text) != b"\\";
        let next = pieces[index..].iter().map(Piece::token).take(4);
        if is_foreign || next.eq([OpenBrace, OpenBrace, Name, CloseBrace].map(Some)) {
            return Err(Refusal(piece.range(), "this is not NML, and white space may matter to what replaces it"));
        }
    }
    Ok(())
}

/// Keeps together the lines on which it matters what shares the line.
pub fn pin_lines(text: &[u8], pieces: &mut [Piece]) {
    let (mut is_continuation, mut follows_pinned) = (false, false);
    for line in pieces.chunk_by_mut(|_, next| next.breaks == 0) {
        let last = line[line.len() - 1].text(text);
        // Such a comment is about the code on its line.
        let allows = |piece: &Piece| {
            piece.kind == Kind::Comment && piece.text(text)[2..].trim_ascii_start().starts_with(b"grfc:")
        };
        // C ends a string with its line, and expands no macro from the quote that NML closes it with.
        let has_tall_string = line.iter().any(|piece| piece.is(Token::Text) && piece.is_tall);
        let is_pinned =
            is_continuation && line[0].breaks == 1 || has_tall_string || line.len() > 1 && line.iter().any(allows);
        line.iter_mut().for_each(|piece| piece.is_pinned = is_pinned);
        line[0].is_pinned |= is_continuation || follows_pinned;
        // Wherever the preprocessor reads this file, a backslash carries a comment on through the next line.
        is_continuation = last.ends_with(b"\\") && (last.starts_with(b"//") || is_continuation);
        follows_pinned = is_pinned;
    }
}

fn advance(column: u32, text: &[u8]) -> u32 {
    text.iter().fold(column, |column, byte| match byte {
        b'\n' => 0,
        b'\t' => (column + 1).next_multiple_of(INDENT),
        0x80..0xC0 => column,
        _ => column + 1,
    })
}

/// The length of what a loop reads as one, such as `row.power` or `STR_##row.id`, if the text starts with that.
fn reference(text: &[u8]) -> Option<usize> {
    // As for numbers below, scanning a long run again for each of its parts would be quadratic.
    let text = &text[..text.len().min(1024)];
    Some(preprocess::reference_length(text)).filter(|&length| length > preprocess::token_length(text))
}

/// To C, `0..N`, `0x0E+N` and `2cc` are one number each. Parting them would let a macro's name be seen.
fn number(text: &[u8], token: Token, range: &mut Range<usize>) -> Token {
    let rest = &text[range.start..];
    // A longer run is no macro's argument, and scanning it again for each of its numbers would be quadratic.
    let length = preprocess::token_length(&rest[..rest.len().min(256)]);
    let inside = tokens(rest).take_while(|(_, inner)| inner.start < length);
    let (mut is_plain, mut end) = (true, length);
    for (token, inner) in inside {
        use Token::*;
        is_plain &= matches!(token, Integer | Float | DotDot | Plus | Minus | Unit);
        end = end.max(inner.end);
    }
    if is_plain {
        return token;
    }
    range.end = range.start + end;
    Token::Integer
}

/// What is no NML may still be a part of a macro's argument.
fn stray(text: &[u8], range: &mut Range<usize>) -> Result<Token, Refusal> {
    let is_blank = |at: usize| text.get(at).is_none_or(u8::is_ascii_whitespace);
    let reason = match text[range.start..] {
        [b'"', ..] => "this string is never closed",
        [b'/', b'*', ..] => "this comment is never closed",
        [b'\'', ..] => "the preprocessor reads what follows a `'` differently from NML",
        [b'#', ..] => "this `#` does not start its line",
        [b'\\', ..] if range.start > 0 && !is_blank(range.start - 1) && is_blank(range.start + 1) => {
            let next_line = memchr::memchr(b'\n', &text[range.start..]).map_or(text.len(), |end| range.start + end + 1);
            if is_blank(next_line) || matches!(text[range.start - 1], b',' | b';' | b'(' | b')' | b'{' | b'}') {
                return Ok(Token::Invalid);
            }
            "this `\\` may join two halves of a word"
        }
        _ => return Ok(Token::Invalid),
    };
    Err(Refusal(range.start..range.start + 1, reason))
}
