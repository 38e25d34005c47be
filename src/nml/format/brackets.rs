//! Pairs the brackets, and finds those that may hold a macro's arguments.

use super::Refusal;
use super::pieces::{Kind, Piece};
use crate::nml::syntax::lexer::{Token, tokens};
use crate::spec::{self, Scope};
use rustc_hash::FxHashSet;

/// Deeper brackets would make the result mostly indentation.
const MAX_DEPTH: usize = 500;

pub fn pair(text: &[u8], pieces: &mut [Piece]) -> Result<(), Refusal> {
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
    freeze_arguments(text, pieces);
    Ok(())
}

/// Any file may be included by another, so whatever is called may be a macro, unless the game or this file defines it.
fn freeze_arguments(text: &[u8], pieces: &mut [Piece]) {
    let known = known_callees(text, pieces);
    let mut index = 0;
    while index < pieces.len() {
        match arguments(pieces, index).filter(|_| !known.contains(pieces[index].text(text))) {
            Some(open) => {
                index = pieces[open].partner as usize;
                pieces[open + 1..=index].iter_mut().for_each(|piece| piece.is_frozen = true);
            }
            None => index += 1,
        }
    }
}

/// The opening bracket, if a call starts here.
fn arguments(pieces: &[Piece], name: usize) -> Option<usize> {
    let after = pieces[name].is(Token::Name).then(|| (name + 1..pieces.len()).find(|&at| pieces[at].token().is_some()));
    after?.filter(|&open| pieces[open].is(Token::OpenParen))
}

fn known_callees<'a>(text: &'a [u8], pieces: &[Piece]) -> FxHashSet<&'a [u8]> {
    let variables = Scope::ALL.into_iter().flat_map(Scope::variables).map(|variable| variable.name);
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
    for directive in pieces.iter().filter(|piece| piece.kind == Kind::Directive).map(|piece| piece.text(text)) {
        let mut words = tokens(directive).filter(|(token, _)| *token == Token::Name).map(|(_, word)| &directive[word]);
        if let (Some(b"define"), Some(name)) = (words.next(), words.next()) {
            known.remove(name);
        }
    }
    known
}
