//! The macros that a file may be read with, as far as they give its white space a meaning.

use super::Refusal;
use super::pieces::{Kind, Piece};
use crate::preprocess::{self, Outline};
use rustc_hash::{FxHashMap, FxHashSet};

const LINE: &[u8] = b"__LINE__";

pub struct Macros<'a> {
    names: FxHashSet<&'a [u8]>,
    /// `__LINE__`, and the macros that lead to it.
    line_numbers: FxHashSet<&'a [u8]>,
}

impl<'a> Macros<'a> {
    /// Every definition counts, since another build may take the other side of an `#if`.
    pub fn defined_in(texts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let (mut names, mut users) = (FxHashSet::default(), FxHashMap::<_, Vec<_>>::default());
        for (name, body) in texts.into_iter().flat_map(|text| Outline::of(text).definitions) {
            names.insert(name);
            body.into_iter().for_each(|used| users.entry(used).or_default().push(name));
        }
        let (mut line_numbers, mut waiting) = (FxHashSet::default(), vec![LINE]);
        while let Some(name) = waiting.pop() {
            line_numbers.insert(name);
            waiting.extend(users.remove(name).unwrap_or_default());
        }
        Macros { names, line_numbers }
    }

    pub(super) fn defines(&self, name: &[u8]) -> bool {
        self.names.contains(name)
    }

    pub(super) fn refuse_line_numbers(&self, text: &[u8], pieces: &[Piece]) -> Result<(), Refusal> {
        for piece in pieces.iter().filter(|piece| piece.kind != Kind::Comment) {
            let mut names = preprocess::names(piece.text(text)).peekable();
            // A macro takes the line of its use, not that of its definition.
            let is_inert = piece.kind == Kind::Directive
                && names.peek().is_some_and(|&word| matches!(word, b"define" | b"undef" | b"ifdef" | b"ifndef"));
            match names.find(|name| !is_inert && self.line_numbers.contains(name)) {
                Some(LINE) => return Err(Refusal(piece.range(), "`__LINE__` would get another value")),
                Some(_) => return Err(Refusal(piece.range(), "`__LINE__` would get another value in this macro")),
                None => {}
            }
        }
        Ok(())
    }
}
