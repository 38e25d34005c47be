//! Gets a NewGRF ready for the model of the game, from a .grf or from a source.

use super::decompile::{cannot_read, read};
use super::jobs::Job;
use super::{Outcome, compile, report};
use crate::diagnostics::{Diagnostics, Severity};
use crate::driver::Compilation;
use crate::grf::actions::Raw;
use crate::grf::read::Grf;
use crate::inspect::run::File;
use crate::source::{Shown, has_ending};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

/// Neither is ever dropped: the program is about to end, and freeing a compilation takes a while.
pub enum Runnable {
    Built(PathBuf, ManuallyDrop<Vec<u8>>),
    Compiled(String, Box<ManuallyDrop<Compilation>>),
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
        Ok(Runnable::Compiled(path.shown().to_string(), Box::new(compilation)))
    }

    pub fn file(&self) -> Outcome<File<'_>> {
        match self {
            Runnable::Built(path, bytes) => Ok(with_pictures(path, bytes)?.1),
            Runnable::Compiled(name, compilation) => Ok(compilation.runnable(name.clone())),
        }
    }
}

/// A .grf together with its pictures.
pub fn with_pictures<'a>(path: &Path, bytes: &'a [u8]) -> Outcome<(Grf<'a>, File<'a>)> {
    let grf = Grf::read(bytes).map_err(|error| cannot_read(path, error))?;
    let file = File::new(path.shown().to_string(), Raw::of_file(&grf), None);
    Ok((grf, file))
}
