//! Which neighbours on a line have a space between them.

use super::Gap;
use super::pieces::{Kind, Piece};
use crate::nml::syntax::lexer::Token::{self, *};

/// The gaps as they would be with the author's line breaks, and no indentation.
pub fn gaps(text: &[u8], pieces: &[Piece]) -> Vec<Gap> {
    let mut gaps = Vec::with_capacity(pieces.len());
    // The `?` that wait for their `:`, for each open bracket.
    let mut questions = vec![0u32];
    let mut last_code = Semicolon;
    let mut after_prefix = false;
    for (index, piece) in pieces.iter().enumerate() {
        let waiting = questions.last_mut().expect("brackets are paired");
        let ends_question = piece.is(Colon) && *waiting > 0;
        match piece.token() {
            Some(Question) => *waiting += 1,
            Some(Colon) => *waiting = waiting.saturating_sub(1),
            Some(token) if token.opens() => questions.push(0),
            Some(token) if token.closes() => drop(questions.pop()),
            _ => {}
        }
        let is_spaced = index.checked_sub(1).is_some_and(|before| {
            let previous = &pieces[before];
            let as_written = !piece.touches(previous);
            match (previous.kind, piece.kind) {
                _ if piece.is_frozen => as_written && !is_edge_of_arguments(pieces, index),
                // Other macro processors tell `F (x)` from `F(x)`, and join `F(x)y` into one word.
                (Kind::Code(Name | CloseParen), _) if pieces.get(index + 1).is_some_and(|next| next.is_frozen) => {
                    as_written
                }
                (_, Kind::Code(Name | Integer)) if previous.is_frozen => as_written,
                (Kind::Code(Invalid | ByteOrderMark), _) | (_, Kind::Code(Invalid | ByteOrderMark)) => as_written,
                (Kind::Code(DotDot), _) => !is_plain_range(text, pieces, before),
                (_, Kind::Code(DotDot)) => !is_plain_range(text, pieces, index),
                (Kind::Code(left), Kind::Code(right)) => ends_question || !after_prefix && are_parted(left, right),
                (Kind::Code(OpenParen | OpenBracket), _) => piece.text(text).starts_with(b"//"),
                (_, Kind::Code(Comma | Semicolon | CloseParen | CloseBracket)) => false,
                _ => true,
            }
        });
        gaps.push(Gap { breaks: piece.breaks, spaces: u32::from(is_spaced) });
        if let Some(token) = piece.token() {
            let follows_operand = matches!(last_code, Name | Integer | Float | Text | CloseParen | CloseBracket);
            after_prefix = matches!(token, Bang | Tilde) || token == Minus && !follows_operand;
            last_code = token;
        }
    }
    gaps
}

/// A backslash joins two lines. With no space before it, it matters whether the second is indented at all.
pub fn keep_continuations(text: &[u8], pieces: &[Piece], gaps: &mut [Gap]) {
    for (&[before, backslash, after], gap) in pieces.array_windows().zip(gaps.iter_mut().skip(2)) {
        let is_tight = backslash.text(text) == b"\\" && backslash.touches(&before);
        if is_tight && after.breaks == 1 && after.kind != Kind::Directive {
            if after.column > 0 {
                gap.spaces = gap.spaces.max(1);
            } else if after.is_frozen {
                gap.spaces = 0;
            }
        }
    }
}

/// The preprocessor drops the space just inside the brackets of a use.
fn is_edge_of_arguments(pieces: &[Piece], index: usize) -> bool {
    let is_first = !pieces[index - 1].is_frozen;
    let is_last = pieces.get(index + 1).is_none_or(|next| !next.is_frozen);
    (is_first || is_last) && pieces[index].kind != Kind::Comment
}

/// `1..5` needs no spaces; `1 .. LAST` does, in case that is a macro.
fn is_plain_range(text: &[u8], pieces: &[Piece], dots: usize) -> bool {
    let is_number = |index: usize| {
        let digits = pieces.get(index).filter(|piece| piece.is(Integer)).map(|piece| piece.text(text));
        digits.is_some_and(|digits| match digits {
            [b'0', b'x' | b'X', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
            _ => digits.iter().all(u8::is_ascii_digit),
        })
    };
    is_number(dots.wrapping_sub(1)) && is_number(dots + 1)
}

fn are_parted(left: Token, right: Token) -> bool {
    match (left, right) {
        (OpenParen | OpenBracket, _) | (OpenBrace, CloseBrace) => false,
        (_, CloseParen | CloseBracket | Comma | Semicolon | Colon) => false,
        (Param | Var, OpenBracket) => false,
        (If | While | Switch | RandomSwitch | Return, OpenParen) => true,
        (_, OpenParen) => left != Name && !left.is_keyword(),
        _ => true,
    }
}
