//! The one door to files, so that an editor's unsaved buffers can be laid over the disk.

use super::Shown;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

pub trait FileSystem: Sync {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// For a file that has a limit: what lies past `length` bytes need not be read.
    fn read_at_most(&self, path: &Path, _length: usize) -> io::Result<Vec<u8>> {
        self.read(path)
    }

    /// The names in a folder, sorted. The empty path is the working directory.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// Changes when the file does. Nothing is remembered of a file that has none.
    fn stamp(&self, _path: &Path) -> Option<Stamp> {
        None
    }
}

/// FAT keeps times in steps of this length, and other old file systems in whole seconds.
const COARSEST_STEP: Duration = Duration::from_secs(2);

/// Tells that a file has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    length: u64,
    written: Option<SystemTime>,
    /// A copy can keep the length and the time of the file that it replaces, but it cannot set this time.
    #[cfg(unix)]
    touched: (i64, i64),
}

impl Stamp {
    pub fn of(facts: &std::fs::Metadata) -> Stamp {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Stamp {
            length: facts.len(),
            written: facts.modified().ok(),
            #[cfg(unix)]
            touched: (facts.ctime(), facts.ctime_nsec()),
        }
    }

    /// Whether the next change is sure to give another stamp. Where times are coarse, two saves can share one.
    pub fn is_reliable(&self) -> bool {
        self.written.is_some_and(|written| {
            let is_coarse = written.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
            !(is_coarse && written.elapsed().unwrap_or_else(|ahead| ahead.duration()) < COARSEST_STEP)
        })
    }
}

/// The real files. Relative paths start at `root`, which is empty for the working directory.
#[derive(Clone, Default)]
pub struct Disk {
    pub root: PathBuf,
}

impl FileSystem for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(self.root.join(path))
    }

    fn read_at_most(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        let file = std::fs::File::open(self.root.join(path))?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(file.metadata()?.len().min(length as u64) as usize)?;
        file.take(length as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let entries = std::fs::read_dir(Path::new(".").join(&self.root).join(folder))?;
        let mut names = entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        names.sort();
        Ok(names)
    }
}

/// Files held in memory, by relative path.
#[derive(Clone, Default)]
pub struct Memory(pub BTreeMap<PathBuf, Vec<u8>>);

impl FileSystem for Memory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(path).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        let below = self.0.keys().filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        let names: BTreeSet<_> = below.map(OsString::from).collect();
        if names.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(names.into_iter().collect()) }
    }
}

/// Finds files by paths written on Windows: with backslashes, and in any letter case.
pub struct Locator<'a> {
    files: &'a dyn FileSystem,
    folders: FxHashMap<PathBuf, Folder>,
}

struct Folder {
    /// Sorted.
    names: Vec<OsString>,
    /// The first name with each spelling in lower case. Most projects never need it.
    by_lower_case: OnceCell<FxHashMap<String, usize>>,
}

impl Folder {
    /// The name that differs from this one only in case, unless the folder has this very one.
    fn other_spelling(&self, name: &OsStr) -> Option<&OsStr> {
        if self.names.binary_search_by(|entry| entry.as_os_str().cmp(name)).is_ok() {
            return None;
        }
        let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
        let index = || self.names.iter().enumerate().rev().map(|(index, name)| (lower(name), index)).collect();
        self.by_lower_case.get_or_init(index).get(&lower(name)).map(|&index| self.names[index].as_os_str())
    }
}

impl<'a> Locator<'a> {
    pub fn new(files: &'a dyn FileSystem) -> Self {
        Locator { files, folders: FxHashMap::default() }
    }

    /// The path as it is spelled on disk, and whether the written one differs from it in case.
    /// A part that matches nothing stays as written, so that reading the result reports it.
    pub fn locate(&mut self, written: &str) -> (PathBuf, bool) {
        let mut path = PathBuf::new();
        let mut wrong_case = false;
        for part in Path::new(&written.replace('\\', "/")).components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
                Component::Normal(name) => {
                    if !self.folders.contains_key(&path) {
                        let names = self.files.list(&path).unwrap_or_default();
                        self.folders.insert(path.clone(), Folder { names, by_lower_case: OnceCell::new() });
                    }
                    let other = self.folders[&path].other_spelling(name);
                    wrong_case |= other.is_some();
                    path.push(other.unwrap_or(name));
                }
                other => path.push(other),
            }
        }
        (if cfg!(windows) { path.shown().into() } else { path }, wrong_case)
    }
}
