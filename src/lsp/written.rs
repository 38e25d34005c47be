//! Where the author wrote a name of the compiled text, also one that a macro has put together.

use super::analysis::Analysis;
use super::outline::is_word;
use crate::nml::syntax::lexer::{Token, tokens};
use crate::source::{Sources, Span, StepKind};
use gen_lsp_types::Location;
use std::ops::Range;

pub struct Written {
    /// In one of the author's files.
    pub span: Span,
    /// Which of the name's bytes stand there. `None` if no part of it can be told.
    pub part: Option<Range<usize>>,
}

/// `STR_##n` stands for another name with each use of its macro. So such a name is found at the argument that went
/// into it, which is the longest one that it contains.
pub fn of(sources: &Sources, span: Span) -> Written {
    let (name, origin) = (sources.bytes(span), sources.origin(span));
    // Other cells may mention this one unseen, so no part of it is offered for editing.
    if let Some(site) = use_of_cell(sources, span) {
        return Written { span: if is_in_workbook(sources, origin) { site } else { origin }, part: None };
    }
    if sources.bytes(origin) == name {
        return Written { span: origin, part: Some(0..name.len()) };
    }
    let uses = || macro_uses(sources, span);
    let argument = |site: Span| {
        let text = sources.bytes(site);
        let words = tokens(text).skip(1).filter(|(token, _)| is_word(*token) || *token == Token::Integer);
        let parts = words.filter_map(|(_, word)| Some((memchr::memmem::rfind(name, &text[word.clone()])?, word)));
        let (start, word) = parts.min_by_key(|(_, word)| std::cmp::Reverse(word.len()))?;
        let span = Span::new(site.start + word.start as u32, site.start + word.end as u32);
        Some(Written { span, part: Some(start..start + word.len()) })
    };
    uses().find_map(argument).unwrap_or(Written { span: uses().next().unwrap_or(origin), part: None })
}

/// Where the source says `row.id`, for a span that a cell has filled.
pub fn use_of_cell(sources: &Sources, span: Span) -> Option<Span> {
    let innermost = sources.trail(span).into_iter().next();
    innermost.filter(|step| matches!(step.kind, StepKind::Value { cell: Some(_) })).map(|step| step.site)
}

/// An editor can neither show such a place nor change it.
pub fn is_in_workbook(sources: &Sources, span: Span) -> bool {
    sources.file_at(sources.origin(span)).is_some_and(|file| crate::preprocess::is_workbook(&file.name))
}

/// The uses of macros that brought a span into the text, the one in a file first.
pub fn macro_uses(sources: &Sources, span: Span) -> impl Iterator<Item = Span> {
    sources
        .trail(span)
        .into_iter()
        .rev()
        .filter(|step| matches!(step.kind, StepKind::Macro { .. }))
        .map(|step| step.site)
}

pub fn location(analysis: &Analysis, name: Span) -> Option<Location> {
    analysis.locate(of(&analysis.compilation.sources, name).span)
}

/// What to write in place of a part of a name, to get another name. `None` if the rest would have to change too.
pub fn new_part<'a>(old: &str, part: Range<usize>, new: &'a str) -> Option<&'a str> {
    new.strip_prefix(&old[..part.start])?.strip_suffix(&old[part.end..]).filter(|part| !part.is_empty())
}
