//! The options of the commands that make a .grf, so that each of them makes the same one.

use super::jobs::{Job, Selection};
use super::output::Guard;
use super::said::Said;
use super::{Failure, Outcome, compile};
use crate::driver::Compilation;
use crate::grf::Encoded;
use std::borrow::Cow;
use std::mem::ManuallyDrop;

#[derive(clap::Args)]
pub struct Recipe {
    #[command(flatten)]
    pub selection: Selection,
    /// Crop the transparent edges of sprites
    #[arg(short, long)]
    crop: bool,
    /// Make a smaller file that is faster in the game, for a release; the checksum changes, and grfcodec 6.0 cannot decode it
    #[arg(short = 'O', long)]
    optimise: bool,
    #[command(flatten)]
    pub compile: compile::Arguments,
}

impl Recipe {
    /// For a source or a project's folder, with no options but those of its project.
    pub fn of(file: &std::path::Path) -> Recipe {
        Recipe { selection: Selection::of(file), crop: false, optimise: false, compile: Default::default() }
    }

    pub fn jobs(&self) -> Outcome<Vec<Job>> {
        let mut jobs = self.selection.jobs(&self.compile)?;
        for options in jobs.iter_mut().map(|job| &mut job.target.options) {
            options.pictures.get_or_insert_default().crop |= self.crop;
            options.optimise(options.is_optimised() || self.optimise);
        }
        Ok(jobs)
    }

    /// The bytes of a job's .grf, and the guard for what is to be made from them.
    pub fn grf<'a>(&self, job: &'a Job) -> Outcome<(Vec<u8>, Guard<'a>)> {
        let (bytes, compilation) = self.compiled_with(job, &Said::default(), |it| it.optimise(&job.target.options))?;
        Ok((bytes, job.guard(&compilation)))
    }

    /// The bytes of a job's .grf, and all that was found on the way to them. Its actions are not optimised, so that each
    /// still has its lines of the source.
    pub fn compiled(&self, job: &Job, said: &Said) -> Outcome<(Vec<u8>, Compilation)> {
        self.compiled_with(job, said, |_| {})
    }

    /// What a build would write, given the results of [`Self::compiled`].
    pub fn as_built<'b>(job: &Job, bytes: &'b [u8], compilation: &Compilation) -> Outcome<Cow<'b, [u8]>> {
        if !job.target.options.is_optimised() {
            return Ok(bytes.into());
        }
        let optimised = compilation.encode_optimised(&job.target.options);
        Ok(in_memory(&optimised.ok_or("the optimised NewGRF cannot be written".to_owned())?).into())
    }

    fn compiled_with(
        &self,
        job: &Job,
        said: &Said,
        last_step: impl FnOnce(&mut Compilation),
    ) -> Outcome<(Vec<u8>, Compilation)> {
        let mut compilation = ManuallyDrop::into_inner(job.compile(&job.disk, &self.compile)?);
        last_step(&mut compilation);
        let bytes = bytes_of(&mut compilation, job);
        self.compile.show_timings(&compilation);
        said.of_compilation(job, &compilation)?;
        Ok((bytes.ok_or(Failure::Reported(1))?, compilation))
    }
}

/// The .grf. It is `None` after an error, which is then among the compilation's diagnostics.
pub fn bytes_of(compilation: &mut Compilation, job: &Job) -> Option<Vec<u8>> {
    if compilation.has_errors() { None } else { compilation.encode(&job.target.options).as_ref().map(in_memory) }
}

fn in_memory(encoded: &Encoded) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(encoded.len());
    encoded.write_to(&mut bytes).expect("writing to memory cannot fail");
    bytes
}
