//! The files and folders that a compilation has asked the disk for, to tell when one of them changes.
//!
//! An editor reports changes too, but not every editor does, and only within its workspace. A table is mostly saved by
//! a spreadsheet, and an image by a paint program.

use crate::source::Stamp;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Each with its stamp, or with none if it was missing.
#[derive(Default)]
pub struct Seen(Mutex<FxHashMap<PathBuf, Option<Stamp>>>);

pub fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().as_ref().map(Stamp::of)
}

impl Seen {
    /// Call it before reading, so that a change during the reading is noticed.
    pub fn add(&self, path: PathBuf) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(path).or_insert_with_key(|path| stamp(path));
    }

    /// Since they were added, or since this was last asked.
    pub fn has_changed(&self) -> bool {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = |(path, known): (&PathBuf, &mut Option<Stamp>)| std::mem::replace(known, stamp(path)) != *known;
        all.iter_mut().map(is_new).filter(|&is_new| is_new).count() > 0
    }
}
