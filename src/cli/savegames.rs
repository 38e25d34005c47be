//! Holds a target against its last release, for `grfc test` and `grfc bundle`.

use super::decompile::{cannot_read, read};
use super::jobs::Job;
use super::runnable::with_pictures;
use super::{Failure, Outcome};
use crate::driver::Bundle;
use crate::inspect::run::{Side, judge};
use crate::source::{Shown, has_ending};
use std::path::Path;

/// The .grf in a file, which may be a bundle.
pub fn read_release(path: &Path) -> Outcome<Vec<u8>> {
    let bytes = read(path)?;
    if has_ending(path, &["tar"]) {
        Bundle::grf_in(&bytes).map_err(|error| cannot_read(path, error))
    } else {
        Ok(bytes)
    }
}

/// Gives the verdict's last line, if the target names a release. A verdict against it goes to `print`.
pub fn check(job: &Job, bytes: &[u8], print: impl FnOnce(&str) -> Outcome) -> Outcome<Option<String>> {
    let Some(path) = job.target.last_release.as_ref().map(|path| job.path(path)) else { return Ok(None) };
    let released = read_release(&path)?;
    let ((old_grf, old), (new_grf, new)) =
        (with_pictures(&path, &released)?, with_pictures(&job.target.output, bytes)?);
    let verdict = judge([&Side { file: [old], grf: &old_grf }, &Side { file: [new], grf: &new_grf }])?;
    if verdict.ok {
        return Ok(Some(verdict.conclusion()));
    }
    print(&verdict.to_string())?;
    Err(Failure::Error(format!("{}: it is not fit to follow {}", job.target.name, path.shown())))
}
