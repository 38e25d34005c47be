//! Gets a NewGRF ready for the model of the game, from a .grf or from a source.

use super::decompile::{cannot_read, read};
use super::jobs::Job;
use super::recipe::Recipe;
use super::said::Said;
use super::{Outcome, compile, report};
use crate::diagnostics::{Diagnostics, Severity};
use crate::driver::Compilation;
use crate::grf::actions::Raw;
use crate::grf::read::Grf;
use crate::inspect::run::File;
use crate::source::{Disk, Shown, has_ending};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

/// Neither is ever dropped: the program is about to end, and freeing a compilation takes a while.
pub enum Runnable {
    Built(PathBuf, ManuallyDrop<Vec<u8>>),
    /// With the bytes of its .grf, if its images were read.
    Compiled(String, Box<ManuallyDrop<Compilation>>, Vec<u8>),
}

impl Runnable {
    pub fn read(path: &Path) -> Outcome<Runnable> {
        Ok(Runnable::Built(path.to_owned(), ManuallyDrop::new(read(path)?)))
    }

    /// The images are left unread, and warnings unsaid: `grfc check` is for those.
    pub fn of_job(mut job: Job, arguments: &compile::Arguments) -> Outcome<Runnable> {
        let path = job.path(&job.target.source);
        if has_ending(&path, &["grf"]) {
            return Runnable::read(&path);
        }
        job.target.options.pictures = None;
        job.target.options.lower.marks = true;
        let compilation = job.compile(&job.disk, arguments)?;
        arguments.show_timings(&compilation);
        let errors = compilation.diagnostics.0.iter().filter(|said| said.severity == Severity::Error);
        report::diagnostics(&compilation.sources, &Diagnostics(errors.cloned().collect()))?;
        Ok(Runnable::Compiled(path.shown().to_string(), Box::new(compilation), Vec::new()))
    }

    /// A source is compiled in full, so that it can be [drawn](Self::drawable).
    pub fn with_pictures(job: &mut Job, recipe: &Recipe) -> Outcome<Runnable> {
        let path = job.path(&job.target.source);
        if has_ending(&path, &["grf"]) {
            return Runnable::read(&path);
        }
        job.target.options.lower.marks = true;
        let (bytes, compilation) = recipe.compiled(job, &Said::default())?;
        Ok(Runnable::Compiled(path.shown().to_string(), Box::new(ManuallyDrop::new(compilation)), bytes))
    }

    pub fn drawable(&self) -> Outcome<(Grf<'_>, File<'_>)> {
        match self {
            Runnable::Built(path, bytes) => with_pictures(path, bytes),
            Runnable::Compiled(.., bytes) => Ok((Grf::read(bytes).map_err(|error| error.to_string())?, self.file()?)),
        }
    }

    /// The files that it was read from, with its images.
    pub fn inputs(&self, disk: &Disk) -> Vec<PathBuf> {
        match self {
            Runnable::Built(path, _) => vec![path.clone()],
            Runnable::Compiled(_, compilation, _) => inputs(compilation, disk),
        }
    }

    pub fn file(&self) -> Outcome<File<'_>> {
        match self {
            Runnable::Built(path, bytes) => Ok(with_pictures(path, bytes)?.1),
            Runnable::Compiled(name, compilation, _) => Ok(compilation.runnable(name.clone())),
        }
    }
}

/// All that a compilation has read from a disk.
pub fn inputs(compilation: &Compilation, disk: &Disk) -> Vec<PathBuf> {
    let inputs = compilation.texts_and_sounds(disk).chain(compilation.images().map(Path::to_owned));
    inputs.map(|input| disk.root.join(input)).collect()
}

/// A .grf together with its pictures.
pub fn with_pictures<'a>(path: &Path, bytes: &'a [u8]) -> Outcome<(Grf<'a>, File<'a>)> {
    let grf = Grf::read(bytes).map_err(|error| cannot_read(path, error))?;
    let file = File::new(path.shown().to_string(), Raw::of_file(&grf), None);
    Ok((grf, file))
}
