//! `grfc check`.

use super::jobs::{self, Job};
use super::output::Outputs;
use super::recipe::Recipe;
use super::watch::{self, Seen};
use super::{Failure, Outcome, expand, report, said};
use crate::diagnostics::counted;
use crate::driver::{self, Compilation};
use crate::grf::Effort;
use crate::lint;
use crate::source;
use crate::source::Shown;
use std::mem::ManuallyDrop;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    said: said::Arguments,
    /// Fix the problems that have a safe fix, and report the rest
    #[arg(long, conflicts_with = "expand")]
    fix: bool,
    /// Show what `--fix` would change, and fail if it would change anything
    #[arg(long, conflicts_with_all = ["expand", "format"])]
    diff: bool,
    /// Only preprocess, and print the result
    #[arg(short = 'E', long)]
    expand: bool,
    /// Check again whenever a file that was read changes
    #[arg(short, long, conflicts_with_all = ["expand", "fix", "diff"])]
    watch: bool,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Recipe { selection, compile, .. } = &arguments.recipe;
    if arguments.expand {
        expand::run(arguments.recipe.jobs()?, compile, &[])
    } else if arguments.watch {
        watch::repeat(selection, |seen| check_all(&arguments, Some(seen)))
    } else {
        check_all(&arguments, None)
    }
}

fn check_all(arguments: &Arguments, seen: Option<&Seen>) -> Outcome {
    let (compile, jobs) = (&arguments.recipe.compile, arguments.recipe.jobs()?);
    let is_only_check = jobs.len() == 1 && seen.is_none();
    arguments.said.collect(|said| {
        jobs::each(jobs, |mut job| {
            job.target.options.pack(Effort::Inspect);
            job.target.options.lint.depth = lint::Depth::Everything;
            let is_mending = arguments.fix || arguments.diff;
            let compilation = if is_mending { arguments.mend(&job)? } else { watch::compile(&mut job, compile, seen)? };
            compile.show_timings(&compilation);
            let outcome = said.of_compilation(&job, &compilation);
            if !is_only_check {
                drop(ManuallyDrop::into_inner(compilation));
            }
            outcome
        })
    })
}

/// Keeps the file's encoding and line ends, and refuses if it is no longer the text that was mended.
pub fn save_mended(outputs: &Outputs, path: &std::path::Path, mended: &driver::Mended) -> Outcome {
    let saved = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.shown()))?;
    if source::encoded_like(&saved, &mended.before) != saved {
        let reason = "has changed, or has bytes that are not UTF-16, which a fix would lose";
        return Err(format!("{} {reason}", path.shown()).into());
    }
    outputs.rewrite(path, &source::encoded_like(&saved, &mended.after))
}

impl Arguments {
    /// Saves or shows the fixes, and gives the compilation of the mended source.
    fn mend(&self, job: &Job) -> Outcome<ManuallyDrop<Compilation>> {
        if job.target.source == *"-" {
            return Err(Failure::Usage("`--fix` and `--diff` need a file, not standard input".to_owned()));
        }
        let fixed = driver::fix(&job.disk, &job.target.source, &job.target.options);
        let outputs = Outputs::default();
        for (path, mended) in &fixed.files {
            let path = job.path(path);
            if self.diff {
                report::to_stdout(report::diff(&path, &mended.before, &mended.after).as_bytes())?;
            } else {
                save_mended(&outputs, &path, mended)?;
            }
        }
        outputs.commit()?;
        if fixed.count > 0 {
            let verb = if self.diff { "would mend" } else { "mended" };
            let (faults, files) = (counted(fixed.count, "fault"), counted(fixed.files.len(), "file"));
            report::to_stderr(format!("{verb} {faults} in {files}\n").as_bytes());
        }
        if self.diff && fixed.count > 0 { Err(Failure::Reported(1)) } else { Ok(ManuallyDrop::new(fixed.compilation)) }
    }
}
