//! `grfc bundle`.

use super::output::{self, Outputs, Replacing};
use super::recipe::Recipe;
use super::{Failure, Outcome, jobs, report};
use crate::driver::Bundle;
use crate::grf::read::Grf;
use crate::inspect::dump;
use crate::lint::Depth;
use std::path::PathBuf;

/// The length of the first entry of a .tar. In a bundle it is the folder, with no time and no owner.
const HEADER: usize = 512;

#[derive(clap::Args)]
pub struct Arguments {
    /// The archive to write [default: NAME-vVERSION.tar, beside the .grf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(Arguments { output, recipe }: Arguments) -> Outcome {
    if recipe.selection.is_piped() {
        return Err(Failure::Usage("a bundle needs a file, not standard input".to_owned()));
    }
    let jobs = recipe.jobs()?;
    if output.is_some() {
        jobs::expect_one(&jobs, "-o")?;
    }
    jobs::each(jobs, |mut job| {
        job.target.options.lint.depth = Depth::Everything;
        let (bytes, guard) = recipe.grf(&job)?;
        let (about, _) = dump::about(&Grf::read(&bytes).map_err(|error| error.to_string())?);
        let bundle = Bundle::new(&job.disk, &job.target, bytes, about.version.unwrap_or(0))?;
        for key in &bundle.missing {
            let help = format!("add {key}.txt, or name the file with `{key}` in grfc.toml");
            report::to_stderr(format!("warning: {} has no {key}; {help}\n", bundle.name).as_bytes());
        }
        let usual = || job.path(&job.target.output).with_file_name(format!("{}.tar", bundle.name));
        let path = output.clone().unwrap_or_else(usual);
        output::make_folder_for(&path)?;
        let outputs = Outputs::new(guard.and(bundle.inputs.iter().map(|input| job.path(input))));
        let mut archive = Vec::new();
        bundle.write_to(&mut archive).map_err(|error| format!("cannot pack {}: {error}", bundle.name))?;
        let replacing = if output.is_some() { Replacing::Anything } else { Replacing::OwnKind(&archive[..HEADER]) };
        outputs.add(&path, replacing, archive.len(), |out| out.write_all(&archive))?;
        outputs.commit().map(|()| report::wrote(&path))
    })
}
