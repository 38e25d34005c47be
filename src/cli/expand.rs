//! `-E`: the preprocessor by itself.

use super::jobs::{self, Job};
use super::output::Outputs;
use super::{Outcome, compile, report};
use crate::driver::Expansion;
use crate::preprocess::with_line_markers;
use std::path::PathBuf;

/// Writes the expanded text to each of `paths`, or prints it if there are none.
pub fn run(mut jobs: Vec<Job>, arguments: &compile::Arguments, paths: &[PathBuf]) -> Outcome {
    jobs::expect_one(&jobs, "-E")?;
    let job = &mut jobs[0];
    job.target.options.expansion = Expansion::Only;
    let compilation = job.compile(&job.disk, arguments)?;
    arguments.show_timings(&compilation);
    report::diagnostics(&compilation.sources, &compilation.diagnostics)?;
    let text = compilation.entry.map(|entry| with_line_markers(&compilation.sources, entry)).unwrap_or_default();
    if paths.is_empty() {
        return report::to_stdout(&text);
    }
    let outputs = Outputs::new(job.guard(&compilation));
    paths.iter().try_for_each(|path| outputs.add_bytes(path, &text))?;
    outputs.commit()
}
