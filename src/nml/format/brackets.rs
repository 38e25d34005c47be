//! Pairs the brackets, and finds those that may hold a macro's arguments.

use super::pieces::Piece;
use super::{Macros, Refusal};
use crate::nml::syntax::lexer::Token;
use crate::spec::{self, Scope};
use rustc_hash::FxHashSet;

/// Deeper brackets would make the result mostly indentation.
const MAX_DEPTH: usize = 500;

pub fn pair(text: &[u8], pieces: &mut [Piece], macros: &Macros) -> Result<(), Refusal> {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..pieces.len() {
        let piece = pieces[index];
        if piece.opens() {
            open.push(index);
            if open.len() > MAX_DEPTH {
                return Err(Refusal(piece.range(), "brackets nest too deep here"));
            }
        } else if piece.closes() {
            let opener = open.pop().filter(|&opener| pieces[opener].token().and_then(Token::closer) == piece.token());
            let opener = opener.ok_or(Refusal(piece.range(), "nothing in this file opens this bracket"))?;
            (pieces[opener].partner, pieces[index].partner) = (index as u32, opener as u32);
        }
    }
    if let Some(opener) = open.pop() {
        return Err(Refusal(pieces[opener].range(), "nothing in this file closes this bracket"));
    }
    freeze_arguments(text, pieces, macros);
    Ok(())
}

/// Any file may be included by another, so whatever is called may be a macro, unless the game or this file defines it.
/// A macro can take even such a name, or a keyword's.
fn freeze_arguments(text: &[u8], pieces: &mut [Piece], macros: &Macros) {
    let known = known_callees(text, pieces);
    let may_be_macro = |callee: &Piece| match callee.token() {
        Some(Token::Name) if !known.contains(callee.text(text)) => true,
        // A use can expand to the name of another macro, whose arguments then follow.
        Some(Token::CloseParen) => callee.is_frozen,
        _ => macros.defines(callee.text(text)),
    };
    let mut index = 0;
    while index < pieces.len() {
        match arguments(pieces, index).filter(|_| may_be_macro(&pieces[index])) {
            Some(open) => {
                index = pieces[open].partner as usize;
                pieces[open + 1..=index].iter_mut().for_each(|piece| piece.is_frozen = true);
            }
            None => index += 1,
        }
    }
}

/// The opening parenthesis, if that is the next code.
fn arguments(pieces: &[Piece], callee: usize) -> Option<usize> {
    pieces[callee].token()?;
    (callee + 1..pieces.len())
        .find(|&at| pieces[at].token().is_some())
        .filter(|&open| pieces[open].is(Token::OpenParen))
}

fn known_callees<'a>(text: &'a [u8], pieces: &[Piece]) -> FxHashSet<&'a [u8]> {
    let variables = Scope::ALL.into_iter().flat_map(Scope::all_variables).map(|variable| variable.name);
    let built_in = spec::FUNCTIONS.iter().map(|function| function.name).chain(variables).chain(["text"]);
    let mut known: FxHashSet<&[u8]> = built_in.map(str::as_bytes).collect();
    for (index, piece) in pieces.iter().enumerate() {
        let distance = match piece.token() {
            Some(Token::Switch | Token::RandomSwitch) => 6,
            Some(Token::SpriteSet) => 2,
            Some(Token::Template | Token::SpriteLayout | Token::Replace | Token::ReplaceNew) => 1,
            Some(Token::BaseGraphics | Token::FontGlyph) => 1,
            _ => continue,
        };
        let name = pieces.get(index + distance).filter(|name| name.is(Token::Name));
        // In a list of arguments, a call is not the name but a macro that makes it.
        let name = name.filter(|_| distance == 1 || arguments(pieces, index + distance).is_none());
        let has_body = |open: usize| pieces.get(pieces[open].partner as usize + 1).is_some_and(|next| next.opens());
        let name = name.filter(|_| arguments(pieces, index + distance).is_none_or(has_body));
        known.extend(name.map(|name| name.text(text)));
    }
    known
}
