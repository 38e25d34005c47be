//! The hidden files that results are written to before they take their places, and the clearing of abandoned ones.
//!
//! A run holds a lock on `.grfc-ID.tmp` in each folder that it writes to, and calls its files there `.grfc-ID.N.tmp`.
//! The system frees the lock however the run ends, so files without a held lock belong to a run that was killed.

use rustc_hash::FxHashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::{Builder, NamedTempFile};

const PREFIX: &str = ".grfc-";
const SUFFIX: &str = ".tmp";
const ID_LENGTH: usize = 12;

/// For each folder, its lock and how many files it has been given.
#[derive(Default)]
pub struct Stage(Mutex<FxHashMap<PathBuf, (NamedTempFile, usize)>>);

impl Stage {
    /// A new, empty file in the folder of an absolute path. It is removed when it is dropped.
    pub fn file_beside(&self, path: &Path) -> io::Result<NamedTempFile> {
        let folder = path.parent().unwrap_or(path);
        let mut folders = self.0.lock().expect("no holder panics");
        if !folders.contains_key(folder) {
            clear_abandoned(folder);
            folders.insert(folder.to_owned(), (take_lock(folder)?, 0));
        }
        let (lock, count) = folders.get_mut(folder).expect("it was just made sure of");
        *count += 1;
        let name = lock.path().with_extension(format!("{count}{SUFFIX}"));
        create(folder, Builder::new().prefix(name.file_name().unwrap_or_default()).rand_bytes(0))
    }
}

/// Made by hand, a file gets the permissions of any new file rather than those of a secret.
fn create(folder: &Path, builder: &Builder) -> io::Result<NamedTempFile> {
    builder.make_in(folder, |path| File::create_new(path))
}

fn take_lock(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let lock = create(folder, Builder::new().prefix(PREFIX).rand_bytes(ID_LENGTH).suffix(SUFFIX))?;
        // Where there are no locks, no other run can take one either, and so nothing is cleared.
        let _ = lock.as_file().lock();
        // Another run may have cleared it in the moment before it was locked.
        if lock.path().exists() {
            return Ok(lock);
        }
    }
}

/// What cannot be removed is left for a later run.
fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Some(name) = entry.file_name().to_str().and_then(lock_name) else { continue };
        let lock = File::options().read(true).write(true).open(folder.join(name));
        let is_abandoned = match &lock {
            Ok(lock) => lock.try_lock().is_ok(),
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        };
        if is_abandoned {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// If a name is that of a staged file or a lock, the name of the lock.
fn lock_name(name: &str) -> Option<String> {
    let middle = name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
    let (id, number) = middle.split_once('.').unwrap_or((middle, "0"));
    let is_ours = id.len() == ID_LENGTH && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_ours && number.parse::<usize>().is_ok()).then(|| format!("{PREFIX}{id}{SUFFIX}"))
}
