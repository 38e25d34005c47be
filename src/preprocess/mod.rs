//! `#include`, `#define` and `#if`, by C's rules; and `#for` over tables, ranges and lists.
//!
//! Text outside directives and macro uses is copied as it stands, comments included. Only the rest becomes tokens.

mod blame;
mod comparing;
mod condition;
mod define;
mod detect;
mod directive;
mod expand;
mod include;
mod items;
mod listing;
mod loops;
mod missed;
mod outline;
mod preprocessor;
mod references;
mod scan;
mod strings;
mod substitute;
mod table;
mod text;
mod token;
mod values;
mod writer;

pub use detect::is_needed;
pub use listing::with_line_markers;
pub use outline::{Outline, names};
pub use scan::{logical_line_length, name_before_point, reference_length, token_length};
pub use table::is_workbook;

use crate::diagnostics::Diagnostics;
use crate::source::{Addition, FileId, FileSystem, Sources, Span};
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Each is `NAME`, `NAME=VALUE` or `NAME(parameters)=BODY`.
    pub defines: Vec<String>,
    pub include_folders: Vec<PathBuf>,
}

pub struct Output {
    /// The expanded text. After an error it is incomplete.
    pub file: FileId,
    /// Each included file once, in the order of first use.
    pub included: Vec<FileId>,
    /// The name in each `#include` that was followed, and the file that it led to.
    pub includes: Vec<(Span, FileId)>,
    /// Every `#define` that was followed, in order.
    pub definitions: Vec<Definition>,
    /// The files that loops went over, sorted.
    pub tables: Vec<PathBuf>,
    /// What the `#string` lines add to the default language's file.
    pub strings: Vec<Addition>,
    /// The name of each loop over rows, with the names of its columns.
    pub columns: Vec<(Span, Vec<String>)>,
    /// Whether it met any `#for`.
    pub has_loops: bool,
    mentions: Vec<Mention>,
}

#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub name: Span,
    /// From the name to the body's end.
    pub whole: Span,
}

/// A macro's name where it is expanded, tested or undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub name: Span,
    /// An index into [`Output::definitions`].
    pub definition: u32,
}

impl Output {
    /// Adds what only the preprocessor knows to the diagnostics of the phases after it.
    pub fn explain(&self, diagnostics: &mut Diagnostics, sources: &Sources) {
        missed::explain(self, diagnostics, sources);
        if self.has_loops {
            blame::blame_cells(diagnostics, sources);
        }
    }

    /// The uses of macros in source order. A name that meant several definitions in turn stands once for each.
    pub fn uses(&self) -> Vec<Mention> {
        let mut uses = self.mentions.clone();
        uses.sort_unstable();
        uses.dedup();
        uses
    }
}

/// Expands `entry`, whose name is its path, and adds the result to `sources`.
pub fn run(
    files: &dyn FileSystem,
    sources: &mut Sources,
    entry: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Output {
    preprocessor::Preprocessor::new(files, sources, entry, options, diagnostics).run(&options.defines)
}
