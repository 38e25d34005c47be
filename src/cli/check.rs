//! `grfc check`.

use super::{Outcome, compile, expand, report};
use crate::grf::{Effort, PictureOptions};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The source, or `-` for standard input
    file: PathBuf,
    /// Only preprocess, and print the result
    #[arg(short = 'E', long)]
    expand: bool,
    #[command(flatten)]
    compile: compile::Arguments,
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.expand {
        return expand::run(&arguments.file, &arguments.compile, &[]);
    }
    let options = arguments.compile.options(PictureOptions { effort: Effort::Inspect, ..Default::default() });
    let compilation = arguments.compile.compile(compile::input(Some(&arguments.file))?, &options);
    arguments.compile.show_timings(&compilation);
    report::diagnostics(&compilation.sources, &compilation.diagnostics)
}
