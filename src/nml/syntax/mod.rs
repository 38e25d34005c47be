//! Source text to a tree. There is always a tree, whatever the text.

mod builder;
mod interner;
pub mod lexer;
mod mistakes;
pub mod tree;

pub use interner::{Interner, Symbol};
pub use mistakes::KEYWORDS;
pub use tree::Tree;

use crate::diagnostics::Diagnostics;
use crate::source::File;
use lexer::Token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused)]
    grammar,
    "/nml.rs"
);

/// How deep brackets of any kind may nest.
pub const MAX_NESTING: usize = 500;

pub fn parse(file: &File, diagnostics: &mut Diagnostics) -> Tree {
    let mut builder = builder::Builder::new(file);
    let mut depth = 0usize;
    let mut too_deep = None;
    let tokens = lexer::tokens(&file.bytes).filter(|(token, _)| !token.is_trivia()).map_while(|(token, range)| {
        let span = file.span(range);
        match token {
            Token::OpenParen | Token::OpenBracket | Token::OpenBrace => depth += 1,
            Token::CloseParen | Token::CloseBracket | Token::CloseBrace => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            too_deep = Some(span);
            return None;
        }
        Some((span.start, token, span.end))
    });
    let parsed = grammar::SourceParser::new().parse(&mut builder, tokens);
    let (mut tree, mut mistakes) = builder.finish();
    match parsed {
        Ok(top) => tree.top = top,
        Err(error) => mistakes.push(mistakes::Mistake::new(error, file.span(0..file.bytes.len()), false)),
    }
    if let Some(span) = too_deep {
        diagnostics.error("limit", span, format!("brackets nest more than {MAX_NESTING} deep here"));
        mistakes.retain(|mistake| mistake.found.is_some());
        tree.top = crate::source::List::EMPTY;
    }
    mistakes::report(file, &mistakes, &mut tree, diagnostics);
    tree
}
