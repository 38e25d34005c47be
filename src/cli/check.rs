//! `grfc check`.

use super::jobs::{self, Selection};
use super::{Outcome, compile, expand, report};
use crate::grf::Effort;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Only preprocess, and print the result
    #[arg(short = 'E', long)]
    expand: bool,
    #[command(flatten)]
    compile: compile::Arguments,
}

pub fn run(arguments: Arguments) -> Outcome {
    let jobs = arguments.selection.jobs(&arguments.compile)?;
    if arguments.expand {
        return expand::run(jobs, &arguments.compile, &[]);
    }
    jobs::each(jobs, |mut job| {
        job.target.options.pack(Effort::Inspect);
        let compilation = job.compile(&job.disk, &arguments.compile)?;
        arguments.compile.show_timings(&compilation);
        report::diagnostics(&compilation.sources, &compilation.diagnostics)
    })
}
