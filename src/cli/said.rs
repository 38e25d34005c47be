//! `--format`: where the diagnostics of a command go. A program wants one document, however many targets there are.

use super::jobs::Job;
use super::{Failure, Outcome, report};
use crate::diagnostics::{Diagnostics, Document, Format, Formatter};
use crate::lint;
use crate::source::Sources;
use std::cell::RefCell;
use std::path::Path;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// How to show the diagnostics; all but `human` go to standard output
    #[arg(long, default_value = "human")]
    format: FormatName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Human,
    Short,
    Json,
    Sarif,
    Github,
}

/// By default it shows each to people at once.
#[derive(Default)]
pub struct Said(Option<RefCell<Document>>);

impl Arguments {
    /// Prints the document once the work has ended, well or badly.
    pub fn collect(&self, work: impl FnOnce(&Said) -> Outcome) -> Outcome {
        let format = match self.format {
            FormatName::Human => None,
            FormatName::Short => Some(Format::Short),
            FormatName::Json => Some(Format::Json),
            FormatName::Sarif => Some(Format::Sarif),
            FormatName::Github => Some(Format::Github),
        };
        let said = Said(format.map(|format| Document::new(format).into()));
        match (work(&said), said.0) {
            (outcome @ Err(Failure::Usage(_)), _) | (outcome, None) => outcome,
            (outcome, Some(document)) => {
                report::to_stdout(document.into_inner().finish(lint::summary).as_bytes()).and(outcome)
            }
        }
    }
}

impl Said {
    /// Fails if one is an error. The names of the sources start at `root`.
    pub fn add(&self, job: &Job, root: &Path, sources: &Sources, diagnostics: &Diagnostics) -> Outcome {
        let Some(document) = &self.0 else { return report::diagnostics(sources, diagnostics) };
        let entry = if root == job.disk.root { job.target.source.clone() } else { job.path(&job.target.source) };
        document.borrow_mut().add(&Formatter { sources, root, entry: &entry, diagnostics: &diagnostics.0 });
        if diagnostics.has_errors() { Err(Failure::Reported(1)) } else { Ok(()) }
    }

    pub fn of_compilation(&self, job: &Job, compilation: &crate::driver::Compilation) -> Outcome {
        self.add(job, &job.disk.root, &compilation.sources, &compilation.diagnostics)
    }

    /// A failure of a target that has no place in its source.
    pub fn failure(&self, job: &Job, code: &'static str, message: String) -> Outcome {
        if self.0.is_none() {
            return Err(Failure::Error(message));
        }
        let mut diagnostics = Diagnostics::default();
        diagnostics.error(code, crate::source::Span::NONE, message);
        self.add(job, &job.disk.root, &Sources::default(), &diagnostics)
    }

    /// Text for people, which gives way on standard output to a document.
    pub fn print(&self, text: &str) -> Outcome {
        if self.0.is_none() {
            return report::to_stdout(text.as_bytes());
        }
        report::to_stderr(text.as_bytes());
        Ok(())
    }
}
