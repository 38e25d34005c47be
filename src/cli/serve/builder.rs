//! Builds again whenever a file that was read changes, and tells the page and the terminal how that went.

use super::http::Status;
use crate::cli::jobs::{self, Job};
use crate::cli::preview::Common;
use crate::cli::recipe::bytes_of;
use crate::cli::runnable::Runnable;
use crate::cli::watch::{self, Look, Seen};
use crate::cli::{Failure, Outcome, report};
use crate::diagnostics::{Diagnostics, Severity, digest, render};
use crate::driver::{Compilation, Project};
use crate::source::{Disk, Shown, Sources, has_ending};
use codespan_reporting::term::termcolor::Buffer;
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};
use tokio::sync::watch::Sender;

/// Shorter than under `--watch`: a build of half-saved files writes nothing here, and the next one replaces it.
const QUIET: Duration = Duration::from_millis(15);

/// One without errors.
pub struct Build {
    pub job: Job,
    /// All NewGRFs of the game, in their order.
    pub runnables: Vec<Runnable>,
}

impl Build {
    /// `None` for a .grf.
    pub fn compilation(&self) -> Option<&Compilation> {
        self.runnables.iter().find_map(|runnable| match runnable {
            Runnable::Compiled(_, compilation, _) => Some(&***compilation),
            Runnable::Built(..) => None,
        })
    }
}

/// Other commands leave this memory to the end of the program, but the server goes on.
impl Drop for Build {
    fn drop(&mut self) {
        for runnable in self.runnables.drain(..) {
            match runnable {
                Runnable::Compiled(_, compilation, _) => drop(ManuallyDrop::into_inner(*compilation)),
                Runnable::Built(_, bytes) => drop(ManuallyDrop::into_inner(bytes)),
            }
        }
    }
}

pub struct Builder<'a> {
    common: &'a Common,
    seen: Seen,
    status: Sender<Status>,
    next_look: Instant,
}

impl<'a> Builder<'a> {
    /// Fails only if the command line is wrong. Errors in the files may yet be mended.
    pub fn start(common: &'a Common, status: Sender<Status>) -> Outcome<(Self, Option<Build>)> {
        let builder = Builder { common, seen: Seen::default(), status, next_look: Instant::now() };
        let mut said = String::new();
        match builder.build(&mut said) {
            Err(failure @ Failure::Usage(_)) => Err(failure),
            outcome => {
                let build = builder.publish(outcome, said);
                Ok((builder, build))
            }
        }
    }

    /// The id of the last compilation, whether or not it had errors.
    pub fn newest(&self) -> u32 {
        self.status.borrow().id
    }

    /// How long it is until [`poll`](Self::poll) has something to do.
    pub fn pause(&self) -> Duration {
        self.next_look.saturating_duration_since(Instant::now())
    }

    pub fn poll(&mut self) -> Option<Build> {
        if Instant::now() < self.next_look {
            return None;
        }
        if let Look::AgainIn(pause) = self.seen.look(QUIET) {
            self.next_look = Instant::now() + pause;
            return None;
        }
        let mut said = String::new();
        let outcome = self.build(&mut said);
        self.publish(outcome, said)
    }

    fn publish(&self, outcome: Outcome<Build>, mut said: String) -> Option<Build> {
        let build = outcome.map_err(|failure| {
            if let Failure::Error(message) | Failure::Usage(message) = &failure {
                said = format!("error: {message}");
            }
            failure.show()
        });
        // By chance rather than by count, so that a page also notices when the server has been started again.
        let id = fastrand::u32(1..);
        self.status.send_modify(|status| match build {
            Ok(_) => *status = Status { id, build: id, errors: String::new(), warnings: said },
            Err(_) => (status.id, status.errors) = (id, said),
        });
        self.seen.sheets.end_round();
        build.ok()
    }

    /// `said` gets the errors, or else the warnings.
    fn build(&self, said: &mut String) -> Outcome<Build> {
        let Common { recipe, game, .. } = self.common;
        let project = recipe.selection.project_file();
        project.iter().cloned().chain(game.other_files()).for_each(|path| _ = self.seen.note(path));
        let mut jobs = recipe.jobs().inspect_err(|_| {
            let (mut sources, mut diagnostics) = Default::default();
            project.iter().for_each(|path| _ = Project::load(&Disk::default(), path, &mut sources, &mut diagnostics));
            *said = as_text(&sources, &diagnostics);
        })?;
        jobs::expect_one(&jobs, "--serve")?;
        let mut job = jobs.remove(0);
        let source = job.path(&job.target.source);
        let main = if has_ending(&source, &["grf"]) {
            self.seen.note(source.clone());
            Runnable::read(&source)?
        } else {
            job.target.options.lower.marks = true;
            let mut compilation =
                ManuallyDrop::into_inner(watch::compile(&mut job, &recipe.compile, Some(&self.seen))?);
            let bytes = bytes_of(&mut compilation, &job);
            *said = as_text(&compilation.sources, &compilation.diagnostics);
            report::diagnostics(&compilation.sources, &compilation.diagnostics)?;
            let bytes = bytes.ok_or(Failure::Reported(1))?;
            Runnable::Compiled(source.shown().to_string(), Box::new(ManuallyDrop::new(compilation)), bytes)
        };
        let build = Build { runnables: game.around(main)?, job };
        // A damaged .grf or an unknown `--setting` must not take the place of the last good build.
        self.common.with_exhibit(&build.job, &build.runnables, |_| Ok(()))?;
        Ok(build)
    }
}

/// As the terminal shows them, but without the warnings if there are errors.
fn as_text(sources: &Sources, diagnostics: &Diagnostics) -> String {
    let has_errors = diagnostics.has_errors();
    let wanted = diagnostics.0.iter().filter(|said| !has_errors || said.severity == Severity::Error);
    let ((shown, summary), mut buffer) = (digest(&Vec::from_iter(wanted.cloned())), Buffer::no_color());
    shown.iter().try_for_each(|said| render(&mut buffer, sources, said)).expect("writing to memory cannot fail");
    if shown.is_empty() { String::new() } else { String::from_utf8_lossy(buffer.as_slice()).into_owned() + &summary }
}
