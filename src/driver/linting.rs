//! Runs the rules about the game on what NML compiles to.

use super::{Compilation, Options, Progress};
use crate::inspect::run::Places;
use crate::lint::{self, Depth, Subject};
use crate::nml::lower::{self, Lowered};

impl Compilation {
    /// `subject` is `None` for a source with errors, which compiles to something that nobody meant.
    pub(super) fn lower_and_lint(&self, subject: Option<&Subject>, options: &Options, progress: &Progress) -> Lowered {
        // Noting where each byte comes from takes time, so a build does that only once it has something to show.
        let mut marks = options.lower.marks || options.lint.depth == Depth::Everything;
        loop {
            let wanted = lower::Options { marks, ..options.lower };
            let mut lowered = lower::lower(&self.model, &self.tree.names, &self.sources, &self.languages, wanted);
            let is_wanted = options.lint.depth != Depth::Nothing && !progress.is_cancelled();
            if !is_wanted || subject.is_none() || lowered.diagnostics.has_errors() {
                return lowered;
            }
            let file = self.file_of(self.name.clone(), &lowered.program, Places::Nml(&lowered.program));
            let findings = lint::check_compiled(&file, subject, &options.lint);
            if marks || findings.is_empty() {
                lowered.diagnostics.append(lint::in_source(&findings, &Places::Nml(&lowered.program)));
                return lowered;
            }
            marks = true;
        }
    }
}
