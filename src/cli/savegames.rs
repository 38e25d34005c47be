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

/// Reads an older and a newer .grf, each given by its path and its bytes, for `work` to compare.
pub fn with_sides<T>(
    old: (&Path, &[u8]),
    new: (&Path, &[u8]),
    work: impl for<'a> FnOnce([&'a Side<'a>; 2]) -> Result<T, String>,
) -> Outcome<T> {
    let (old, new) = rayon::join(|| with_pictures(old.0, old.1), || with_pictures(new.0, new.1));
    let ((old_grf, old), (new_grf, new)) = (old?, new?);
    Ok(work([&Side { file: [old], grf: &old_grf }, &Side { file: [new], grf: &new_grf }])?)
}

/// Gives the verdict's last line, if the target names a release. A verdict against it goes to `print`.
pub fn check(job: &Job, bytes: &[u8], print: impl FnOnce(&str) -> Outcome) -> Outcome<Option<String>> {
    let Some(path) = job.target.last_release.as_ref().map(|path| job.path(path)) else { return Ok(None) };
    let released = read_release(&path)?;
    let verdict = with_sides((&path, &released), (&job.target.output, bytes), judge)?;
    if verdict.ok {
        return Ok(Some(verdict.conclusion()));
    }
    print(&verdict.to_string())?;
    Err(Failure::Error(format!("{}: it cannot safely replace {}", job.target.name, path.shown())))
}
