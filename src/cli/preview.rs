//! `grfc preview`.

use super::decompile::{cannot_read, read};
use super::output::{self, Outputs};
use super::recipe::Recipe;
use super::{Outcome, jobs, report};
use crate::grf::read::Grf;
use crate::inspect::preview::preview;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.help("A .grf, a source, or a project's folder [default: the nearest grfc.toml]")))]
pub struct Arguments {
    /// The page to write [default: the name of the .grf, with .html]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(Arguments { output, recipe }: Arguments) -> Outcome {
    recipe.selection.needs_output(output.is_some())?;
    let jobs = recipe.jobs()?;
    if output.is_some() {
        jobs::expect_one(&jobs, "-o")?;
    }
    jobs::each(jobs, |job| {
        let source = job.path(&job.target.source);
        let path = output.clone().unwrap_or_else(|| job.path(&job.target.output).with_extension("html"));
        output::guard(&path, [&*source])?;
        let bytes = if output::ending(&source) == "grf" { read(&source)? } else { recipe.grf(&job, Some(&path))? };
        let page = Grf::read(&bytes).and_then(|grf| preview(&grf, &job.target.name));
        let page = page.map_err(|error| cannot_read(&source, error))?;
        output::make_folder_for(&path)?;
        let mut outputs = Outputs::default();
        outputs.add(&path, |out| page.iter().try_for_each(|part| out.write_all(part.as_bytes())))?;
        outputs.commit().map(|()| report::wrote(&path))
    })
}
