//! Where lines end, and how far each is indented. Within a statement, the author's line breaks stay.

use super::pieces::{Kind, Piece};
use super::{Gap, INDENT};
use crate::nml::syntax::lexer::Token::{self, *};

/// A block of several entries that is wider than this is not left on one line.
const SHORT_BLOCK: u32 = 80;

#[derive(Clone, Copy, Default)]
struct Frame {
    /// The indentation of its closing bracket, and of the lines before that.
    outer: u32,
    inner: u32,
    holds_statements: bool,
    /// Each statement in it gets a line.
    is_spread: bool,
}

pub fn settle(pieces: &[Piece], gaps: &mut [Gap]) {
    let mut frames = Vec::new();
    let mut frame = Frame { holds_statements: true, is_spread: true, ..Frame::default() };
    // The frame that the previous piece closed.
    let mut closed: Option<Frame> = None;
    let mut indent = 0;
    let mut owes_break = false;
    let mut last_code = Semicolon;
    for (index, piece) in pieces.iter().enumerate() {
        let gap = &mut gaps[index];
        let previous = index.checked_sub(1).map(|before| &pieces[before]);
        let after = |token| previous.is_some_and(|previous| previous.is(token));
        let may_join = previous.and_then(Piece::token).is_some_and(|token| token != Invalid);
        match piece.token() {
            _ if piece.is_frozen || piece.is_pinned => {}
            None | Some(Invalid) => {}
            Some(CloseBrace) if after(OpenBrace) => gap.breaks = 0,
            Some(CloseBrace) if frame.is_spread => gap.breaks = 1,
            Some(Semicolon) if may_join => gap.breaks = 0,
            Some(Else) if after(CloseBrace) && closed.is_some_and(|block| block.is_spread) => gap.breaks = 0,
            Some(If) if after(Else) => gap.breaks = 0,
            Some(Else | Comma | CloseParen | CloseBracket) if last_code == CloseBrace => {}
            _ if owes_break => gap.breaks = gap.breaks.max(1),
            Some(OpenBrace) if may_join && frame.holds_statements && !matches!(last_code, Comma | CloseBrace) => {
                // After a heading of several lines, a brace of its own shows where the body starts.
                gap.breaks = u8::from(indent > frame.inner && frame.is_spread && !is_short(pieces, index));
            }
            _ => {}
        }
        if (after(OpenBrace) || piece.is(CloseBrace)) && !piece.is_pinned {
            gap.breaks = gap.breaks.min(1);
        }
        if gap.breaks > 0 {
            let continues = last_code.is_operator()
                || last_code == Colon
                || piece.token().is_some_and(|token| token.is_operator() || token == Colon) && !starts_entry(last_code);
            indent = match piece.closes() {
                true => frame.outer,
                false => frame.inner + u32::from(frame.holds_statements && continues && !piece.is(OpenBrace)),
            };
            gap.spaces = if piece.kind == Kind::Directive { 0 } else { indent * INDENT };
        }

        closed = None;
        let Some(token) = piece.token().filter(|&token| token != Invalid) else { continue };
        // An `nfo` block is one piece, which ends as any other block does.
        let token = if token == NfoBlock { Semicolon } else { token };
        if token.opens() {
            frames.push(frame);
            let is_block = token == OpenBrace;
            let is_spread = is_block && !piece.is_frozen && !is_short(pieces, index);
            frame = Frame { outer: indent, inner: indent + 1, holds_statements: is_block, is_spread };
        } else if token.closes() {
            closed = Some(std::mem::replace(&mut frame, frames.pop().expect("brackets are paired")));
        }
        owes_break = frame.is_spread && matches!(token, OpenBrace | CloseBrace | Semicolon);
        last_code = token;
    }
}

fn starts_entry(last_code: Token) -> bool {
    matches!(last_code, Semicolon | OpenBrace | CloseBrace | Comma)
}

/// Whether a block stays on one line: it is empty, or was written so and is easy to read so.
fn is_short(pieces: &[Piece], open: usize) -> bool {
    let inside = &pieces[open + 1..=pieces[open].partner as usize];
    let (mut entries, mut width, mut nests) = (0, 0, false);
    inside.len() == 1
        || inside.iter().all(|piece| {
            entries += u32::from(piece.is(Semicolon));
            width += piece.width() + 1;
            nests |= piece.is(OpenBrace);
            piece.breaks == 0 && !piece.is_tall && (entries <= 1 || !nests && width <= SHORT_BLOCK)
        })
}
