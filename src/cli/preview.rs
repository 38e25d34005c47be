//! `grfc preview`.

use super::decompile::{cannot_read, read};
use super::jobs::{self, Job};
use super::output::{self, Outputs, Replacing};
use super::recipe::Recipe;
use super::{Outcome, report};
use crate::grf::read::Grf;
use crate::inspect::preview::preview;
use std::path::PathBuf;

/// How every release of grfc has started the page.
const PAGE_START: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">"#;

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
    let path = |job: &Job| output.clone().unwrap_or_else(|| job.path(&job.target.output).with_extension("html"));
    jobs::expect_distinct(&jobs, |job| [path(job)])?;
    jobs::each(jobs, |job| {
        let (source, path) = (job.path(&job.target.source), path(&job));
        let is_built = output::ending(&source) == "grf";
        let (bytes, guard) = if is_built {
            (read(&source)?, job.guard(&Default::default()).and([&source]))
        } else {
            recipe.grf(&job)?
        };
        let page = Grf::read(&bytes).and_then(|grf| preview(&grf, &job.target.name));
        let page = page.map_err(|error| cannot_read(&source, error))?;
        output::make_folder_for(&path)?;
        let outputs = Outputs::new(guard);
        let replacing = if output.is_some() { Replacing::Anything } else { Replacing::OwnKind(PAGE_START.as_bytes()) };
        outputs.add(&path, replacing, 0, |out| page.iter().try_for_each(|part| out.write_all(part.as_bytes())))?;
        outputs.commit().map(|()| report::wrote(&path))
    })
}
