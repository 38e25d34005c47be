//! Source text to a tree. There is always a tree, whatever the text.

mod builder;
mod interner;
pub mod lexer;
mod mistakes;
mod nfo_block;
mod scanner;
pub mod tree;

pub use interner::{Interner, Symbol};
pub use mistakes::KEYWORDS;
pub use tree::Tree;

use crate::diagnostics::Diagnostics;
use crate::source::File;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused)]
    strict,
    "/strict/nml.rs"
);
lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused)]
    recovery,
    "/recovery/nml.rs"
);

/// Recovery makes every entry of the parser's stack large, which doubles its time. So it gets only faulty texts.
pub fn parse(file: &File, diagnostics: &mut Diagnostics) -> Tree {
    let mut builder = builder::Builder::for_text_of(file.bytes.len());
    let (mut parsed, mut scanned) =
        scanner::scan(file, |lexemes| strict::SourceParser::new().parse(&mut builder, lexemes));
    if parsed.is_err() {
        builder = builder::Builder::for_text_of(file.bytes.len());
        (parsed, scanned) = scanner::scan(file, |lexemes| recovery::SourceParser::new().parse(&mut builder, lexemes));
    }
    let (mut tree, mut mistakes) = builder.finish();
    tree.names = scanned.names;
    match parsed {
        Ok(top) => tree.top = top,
        Err(error) => mistakes.push(mistakes::Mistake::new(error, file.span(0..file.bytes.len()), false)),
    }
    if let Some(span) = scanned.too_deep {
        diagnostics.error("limit", span, format!("brackets nest more than {} deep here", scanner::MAX_NESTING));
        mistakes.retain(|mistake| mistake.found.is_some());
        tree.top = crate::source::List::EMPTY;
    }
    mistakes::report(file, &mistakes, &mut tree, diagnostics);
    tree
}
