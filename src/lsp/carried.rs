//! Diagnostics of an earlier text, which stand in until the present one has been checked as far. Without them, a large
//! project's warnings would vanish at each keystroke, and come back a moment later.

use super::analysis::Analysis;
use super::diagnostics::show;
use super::document::{Document, Documents};
use crate::diagnostics::Diagnostic;
use gen_lsp_types::{self as lsp, Range, Uri};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Carried {
    /// Those that the places are in.
    documents: Documents,
    shown: Vec<(Uri, lsp::Diagnostic)>,
}

impl Carried {
    /// What an analysis shows, without those of its own diagnostics that are not to be kept.
    pub fn from(analysis: &Analysis, is_kept: impl Fn(&Diagnostic) -> bool) -> Carried {
        let own = analysis.diagnostics().0.iter().filter(|said| is_kept(said)).map(|said| show(analysis, said, true));
        let older = (!analysis.is_finished()).then(|| analysis.carried.moved_to(&analysis.documents, true));
        Carried { documents: analysis.documents.clone(), shown: own.chain(older.into_iter().flatten()).collect() }
    }

    /// Each at its place in the documents as they are now. One whose text has changed is left out.
    pub fn moved_to(&self, documents: &Documents, with_related: bool) -> Vec<(Uri, lsp::Diagnostic)> {
        let edits: FxHashMap<_, _> = (self.documents.all())
            .filter_map(|old| Some((&old.uri, Edit::between(old, documents.get(&old.path)?))))
            .collect();
        let moved = |uri: &Uri, range| edits.get(uri).map_or(Some(range), |edit| edit.moved(range));
        let each = |(uri, shown): &(Uri, lsp::Diagnostic)| {
            let mut shown = lsp::Diagnostic { range: moved(uri, shown.range)?, ..shown.clone() };
            shown.related_information.take_if(|_| !with_related);
            for related in shown.related_information.iter_mut().flatten() {
                related.location.range = moved(&related.location.uri, related.location.range)?;
            }
            Some((uri.clone(), shown))
        };
        self.shown.iter().filter_map(each).collect()
    }
}

/// Two versions of a document, and how many bytes are the same at their starts and at their ends.
struct Edit<'a> {
    old: &'a Document,
    new: &'a Document,
    head: usize,
    tail: usize,
}

/// How many bytes are the same at the starts of two texts, and how many of the others at their ends.
pub fn common_ends(one: &[u8], other: &[u8]) -> (usize, usize) {
    // Whole blocks are compared much faster than their bytes are.
    const BLOCK: usize = 256;
    fn same<T: PartialEq>(one: impl Iterator<Item = T>, other: impl Iterator<Item = T>) -> usize {
        one.zip(other).take_while(|(one, other)| one == other).count()
    }
    let head = BLOCK * same(one.chunks_exact(BLOCK), other.chunks_exact(BLOCK));
    let head = head + same(one[head..].iter(), other[head..].iter());
    let (one, other) = (&one[head..], &other[head..]);
    let tail = BLOCK * same(one.rchunks_exact(BLOCK), other.rchunks_exact(BLOCK));
    let tail = tail + same(one.iter().rev().skip(tail), other.iter().rev().skip(tail));
    (head, tail)
}

impl<'a> Edit<'a> {
    fn between(old: &'a Document, new: &'a Document) -> Edit<'a> {
        let (head, tail) = common_ends(&old.text, &new.text);
        Edit { old, new, head, tail }
    }

    fn moved(&self, range: Range) -> Option<Range> {
        let (start, end) = (self.old.offset(range.start), self.old.offset(range.end));
        let from_end = |offset| self.new.text.len() - (self.old.text.len() - offset);
        if end <= self.head {
            return Some(range);
        }
        (start >= self.old.text.len() - self.tail).then(|| self.new.lines().range(from_end(start)..from_end(end)))
    }
}
