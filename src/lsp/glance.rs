//! A first look at an edit in a large source: only the statements that have changed are checked, together with the
//! definitions that they name. That takes a small part of the time for the whole source, which follows at the next pause.

use super::analysis::Analysis;
use super::carried::{Carried, common_ends};
use super::document::Documents;
use super::outline::Kind;
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::driver::{self, Input};
use crate::lang::Languages;
use crate::nml::syntax::lexer::{Token, tokens};
use crate::nml::syntax::tree::StatementKind;
use crate::nml::{check, syntax};
use crate::source::{File, Sources, Span};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A longer excerpt would save too little.
const MAX_BYTES: usize = 256 << 10;

/// An analysis of the present documents that has only diagnostics. `None` where just a whole check can tell anything.
pub fn at(before: &Analysis, documents: &Documents, epoch: u64) -> Option<Analysis> {
    let unit = &before.unit;
    let mut now = driver::read(&documents.over(&unit.root), Input::Path(unit.source.clone()?), &unit.options);
    let (old, new) = (&before.compilation.sources[before.compilation.entry?], &now.sources[now.entry?]);
    let (head, tail) = common_ends(&old.bytes, &new.bytes);
    let is_same = head == old.bytes.len() && head == new.bytes.len();
    if is_same || now.has_errors() {
        return None;
    }
    let changed = whole_statements(before, old, old.span(head..old.bytes.len() - tail));
    let within = |offset: u32| (offset - old.start()) as usize;
    // An offset after the change is as far from the end as it was.
    let from_end = |offset: u32| new.bytes.len() - (old.bytes.len() - within(offset));
    let region = within(changed.start)..from_end(changed.end);
    let text = new.bytes.get(region.clone()).filter(|text| text.len() <= MAX_BYTES)?;

    let needed = needed_by(before, text);
    let above = needed.iter().filter(|span| span.end <= changed.start).map(|span| within(span.start)..within(span.end));
    let below =
        needed.iter().filter(|span| span.start >= changed.end).map(|span| from_end(span.start)..from_end(span.end));
    let pieces: Vec<_> = above.chain([region.clone()]).chain(below).collect();
    let mut found = Excerpt::of(new, &pieces)?.check(unit.options.check)?;
    found.0.retain(|said| new.span(region.clone()).contains(said.primary.span));

    now.diagnostics.append(found);
    let mut analysis = Analysis::new(unit.clone(), now, documents, epoch);
    // What this look has found again takes the place of what the last one found there.
    let early: FxHashSet<_> =
        before.compilation.diagnostics.0.iter().map(|said| (said.primary.span, said.code)).collect();
    let is_renewed =
        |said: &Diagnostic| early.contains(&(said.primary.span, said.code)) && changed.contains(said.primary.span);
    analysis.carried = Carried::from(before, |said| !is_renewed(said));
    Some(analysis)
}

/// Widens a span to the statements that it touches, and to one more on each side: a missing bracket shows only in the
/// next statement, and an `else` belongs to the one before. What the parser could not read is taken along.
fn whole_statements(analysis: &Analysis, file: &File, span: Span) -> Span {
    let (tree, whole) = (&analysis.compilation.tree, file.span(0..file.bytes.len()));
    let sound = || tree.statements[tree.top].iter().map(|statement| statement.span);
    let is_clear = |offset: u32| !tree.has_gap(Span::new(offset.saturating_sub(1), offset + 1));
    let start = sound().rfind(|own| own.end < span.start && is_clear(own.start)).map_or(whole.start, |own| own.start);
    let end = sound().find(|own| own.start > span.end && is_clear(own.end)).map_or(whole.end, |own| own.end);
    Span::new(start, end)
}

/// The statements that define the names in a text, and those that any source can depend on. In the source's order.
fn needed_by(analysis: &Analysis, text: &[u8]) -> Vec<Span> {
    let (tree, sources) = (&analysis.compilation.tree, &analysis.compilation.sources);
    let names: FxHashSet<_> =
        tokens(text).filter(|(token, _)| *token == Token::Name).map(|(_, name)| &text[name]).collect();
    let statements = &tree.statements[tree.top];
    let named = analysis.definitions().iter().filter(|definition| {
        !matches!(definition.kind, Kind::Macro | Kind::String) && names.contains(sources.bytes(definition.name))
    });
    let holders = named.filter_map(|definition| {
        statements.get(statements.partition_point(|own| own.span.end <= definition.name.start))
    });
    let basic = statements.iter().filter(|own| matches!(own.kind, StatementKind::Grf(_) | StatementKind::Table(..)));
    let mut spans: Vec<_> = holders.chain(basic).map(|statement| statement.span).collect();
    spans.sort_unstable();
    spans.dedup();
    spans
}

/// Some pieces of a file, put together as a source of their own.
struct Excerpt<'a> {
    file: &'a File,
    text: Vec<u8>,
    /// Where each piece starts in the text, and where it is in the file.
    pieces: Vec<(usize, &'a Range<usize>)>,
}

impl<'a> Excerpt<'a> {
    fn of(file: &'a File, pieces: &'a [Range<usize>]) -> Option<Excerpt<'a>> {
        let mut excerpt = Excerpt { file, text: Vec::new(), pieces: Vec::new() };
        for piece in pieces {
            // The line break also keeps a byte-order mark from being dropped, which would shift all places.
            excerpt.text.push(b'\n');
            excerpt.pieces.push((excerpt.text.len(), piece));
            excerpt.text.extend_from_slice(&file.bytes[piece.clone()]);
            if excerpt.text.len() > MAX_BYTES {
                return None;
            }
        }
        Some(excerpt)
    }

    /// The diagnostics have their places in the file.
    fn check(self, options: check::Options) -> Option<Diagnostics> {
        let (mut sources, mut found) = (Sources::default(), Diagnostics::default());
        let own = sources.add("excerpt", self.text).ok()?;
        let tree = syntax::parse(&sources[own], &mut found);
        found.append(check::check(&tree, &sources, &Languages::default(), options).1);
        let in_file = |offset: u32| {
            let offset = offset.saturating_sub(sources[own].start()) as usize;
            let (start, piece) =
                self.pieces[self.pieces.partition_point(|&(start, _)| start <= offset).saturating_sub(1)];
            (piece.start + offset.saturating_sub(start)).min(piece.end)
        };
        for said in &mut found.0 {
            said.fix = None;
            for label in std::iter::once(&mut said.primary).chain(&mut said.related) {
                label.span = self.file.span(in_file(label.span.start)..in_file(label.span.end));
            }
        }
        Some(found)
    }
}
