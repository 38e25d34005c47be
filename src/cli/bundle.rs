//! `grfc bundle`.

use super::output::{self, Outputs, Replacing};
use super::recipe::Recipe;
use super::{Failure, Outcome, jobs, report, savegames};
use crate::driver::{Bundle, Purpose};
use crate::graph::Header;
use crate::grf::actions::Raw;
use crate::grf::read::Grf;
use crate::lint::Depth;
use std::path::PathBuf;

/// The length of the first entry of a .tar. In a bundle it is the folder, with no time and no owner.
const HEADER: usize = 512;

#[derive(clap::Args)]
pub struct Arguments {
    /// The archive to write [default: NAME-vVERSION.tar, beside the .grf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where the archive is going
    #[arg(long = "for", value_enum, value_name = "PURPOSE", default_value_t)]
    purpose: Purpose,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(Arguments { output, purpose, recipe }: Arguments) -> Outcome {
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
        let header = Header::read(&Raw::of_file(&Grf::read(&bytes).map_err(|error| error.to_string())?));
        if header.grfid.is_none() && purpose == Purpose::Bananas {
            let name = &job.target.name;
            return Err(Failure::Error(format!("{name} has no GRF id, which BaNaNaS needs; add a `grf` block")));
        }
        savegames::check(&job, &bytes, |text| report::to_stdout(text.as_bytes()))?;
        let bundle = Bundle::new(&job.disk, &job.target, bytes, header.version, purpose)?;
        bundle.warnings.iter().for_each(|warning| report::to_stderr(format!("warning: {warning}\n").as_bytes()));
        let ending = if purpose == Purpose::Download { "-download.tar" } else { ".tar" };
        let usual = || job.path(&job.target.output).with_file_name(bundle.name.clone() + ending);
        let path = output.clone().unwrap_or_else(usual);
        output::make_folder_for(&path)?;
        let outputs = Outputs::new(guard.and(bundle.inputs.iter().map(|input| job.path(input))));
        let mut archive = Vec::new();
        bundle.write_to(&mut archive).map_err(|error| format!("cannot pack {}: {error}", bundle.name))?;
        let replacing = if output.is_some() { Replacing::Anything } else { Replacing::OwnKind(&archive[..HEADER]) };
        outputs.add(&path, replacing, archive.len(), |out| out.write_all(&archive))?;
        outputs.commit().map(|()| report::wrote(&path))?;
        if let Some(choice) = bundle.licence_choice(&job.target).filter(|_| purpose == Purpose::Bananas) {
            report::to_stderr(format!("on BaNaNaS, choose the licence \"{choice}\"\n").as_bytes());
        }
        Ok(())
    })
}
