//! `grfc test`.

use super::behaviour::Suite;
use super::decompile::cannot_read;
use super::jobs::{self, Job};
use super::output::{self, Outputs};
use super::recipe::Recipe;
use super::said::{self, Said};
use super::{Failure, Outcome, report, savegames};
use crate::driver::Compilation;
use crate::grf::read::Grf;
use crate::inspect::dump::Subject;
use crate::inspect::snapshot;
use crate::lint::Depth;
use crate::source::Shown;
use std::io::ErrorKind;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// Store the current state of each target as its snapshot, and store the pictures of its tests
    #[arg(long)]
    accept: bool,
    /// List the ranges of switches that no test of behaviour reaches
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    said: said::Arguments,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.recipe.selection.is_piped() {
        return Err(Failure::Usage("a snapshot needs a file, not standard input".to_owned()));
    }
    let jobs = arguments.recipe.jobs()?;
    jobs::expect_distinct(&jobs, |job| [job.path(&job.target.snapshot)])?;
    arguments.said.collect(|said| jobs::each(jobs, |job| arguments.test(job, said)))
}

impl Arguments {
    fn test(&self, mut job: Job, said: &Said) -> Outcome {
        let suite = Suite::of(&job);
        job.target.options.lower.marks = !suite.is_empty() || self.coverage;
        job.target.options.lint.depth = Depth::Everything;
        let (bytes, compilation) = self.recipe.compiled(&job, said)?;
        let snapshot = self.snapshot(&job, &bytes, &compilation, !suite.is_empty(), said);
        let snapshot = snapshot.map_err(|failure| Failure::Reported(failure.show()));
        let built = match job.target.last_release {
            Some(_) => Recipe::as_built(&job, &bytes, &compilation)?,
            None => (&bytes).into(),
        };
        let verdict = match savegames::check(&job, &built, |text| said.print(text)) {
            Ok(Some(conclusion)) => said.print(&format!("{}: {conclusion}", job.target.name)),
            Err(Failure::Error(message)) => said.failure(&job, "test-failed", message),
            other => other.map(drop),
        };
        let verdict = verdict.map_err(|failure| Failure::Reported(failure.show()));
        suite.run(&job, (&bytes, &compilation), self.coverage, self.accept, said).and(snapshot).and(verdict)
    }

    /// A target with tests of its behaviour can do without a snapshot.
    fn snapshot(&self, job: &Job, bytes: &[u8], compilation: &Compilation, is_optional: bool, said: &Said) -> Outcome {
        let (name, path) = (&job.target.name, job.path(&job.target.snapshot));
        let (grf, source) = (Grf::read(bytes).map_err(|error| error.to_string())?, compilation.runnable(name.clone()));
        let (now, stored) = rayon::join(|| Subject::new(&grf, Some(&source)), || stored_text(&path));
        let (now, stored) = (now.map_err(|error| error.to_string())?, stored?);
        let shown = path.shown();
        let fault = match stored.as_deref().map(snapshot::read) {
            None if is_optional && !self.accept => {
                return said.print(&format!("{name}: no snapshot yet; `grfc test --accept` stores one\n"));
            }
            None => format!("there is no snapshot {shown}"),
            Some(Err(reason)) if !stored.as_deref().is_some_and(snapshot::is_snapshot) => {
                return said.failure(
                    job,
                    "test-failed",
                    format!("{shown} is not a snapshot, and stays as it is: {reason}"),
                );
            }
            Some(Err(reason)) => format!("{shown} cannot be compared: {reason}"),
            Some(Ok(before)) => {
                let diff = before.compare(&now);
                if diff.is_empty() && !self.accept {
                    said.print(&format!("{name}: ok\n"))?;
                    let (format, newest) = (before.format, snapshot::format_of(&now));
                    if format != newest {
                        let note = format!("{shown} has format {format}; `grfc test --accept` stores format {newest}");
                        report::to_stderr(format!("note: {note}, which records more\n").as_bytes());
                    }
                    return Ok(());
                }
                said.print(&diff.to_string())?;
                format!("it differs from {shown}")
            }
        };
        if !self.accept {
            return said.failure(
                job,
                "test-failed",
                format!("{name}: {fault}; `grfc test --accept` stores the new one"),
            );
        }
        // One that passes is stored anew too, if its format, its wording or the names in it are not today's.
        let text = snapshot::write(&now);
        if stored.is_some_and(|stored| stored.lines().eq(text.lines())) {
            return said.print(&format!("{name}: ok\n"));
        }
        output::make_folder_for(&path)?;
        let outputs = Outputs::new(job.guard(compilation));
        outputs.add_bytes(&path, text.as_bytes())?;
        outputs.commit().map(|()| report::wrote(&path))
    }
}

fn stored_text(path: &Path) -> Outcome<Option<String>> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(cannot_read(path, error)),
    }
}
