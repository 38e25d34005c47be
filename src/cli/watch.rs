//! `--watch`: notes which files a build reads, and waits for one of them to change.
//!
//! It asks for the files' times rather than for events, which also works on network drives, for a file that does not
//! exist yet, and with editors that save by renaming.

use super::jobs::{Job, Selection};
use super::{Failure, Outcome, compile, report};
use crate::driver::Compilation;
use crate::source::{Disk, FileSystem};
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::io;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

const PAUSE: Duration = Duration::from_millis(150);

#[derive(PartialEq)]
enum State {
    Absent,
    File(u64, Option<SystemTime>),
    /// Only a language file counts by merely being in a folder. Outputs and editors' backups must start no build.
    Folder(Vec<OsString>),
}

impl State {
    fn of(path: &Path) -> State {
        match std::fs::metadata(Path::new(".").join(path)) {
            Ok(facts) if facts.is_dir() => {
                let names = Disk::default().list(path).unwrap_or_default().into_iter();
                State::Folder(names.filter(|name| super::output::ending(name.as_ref()) == "lng").collect())
            }
            Ok(facts) => State::File(facts.len(), facts.modified().ok()),
            Err(_) => State::Absent,
        }
    }
}

/// The state of each path just before it was first read, so that an edit during a build is not missed.
#[derive(Default)]
pub struct Seen(Mutex<FxHashMap<PathBuf, State>>);

impl Seen {
    fn states(&self) -> MutexGuard<'_, FxHashMap<PathBuf, State>> {
        self.0.lock().expect("no holder panics")
    }

    pub fn note(&self, path: PathBuf) {
        self.states().entry(path).or_insert_with_key(|path| State::of(path));
    }

    pub fn has_changed(&self) -> bool {
        let refresh = |(path, state): (&PathBuf, &mut State)| std::mem::replace(state, State::of(path)) != *state;
        self.states().iter_mut().map(refresh).filter(|&changed| changed).count() > 0
    }

    /// Looks after each pause, until it finds a change or, if none is wanted, until it finds none.
    pub fn wait_until(&self, has_changed: bool, pause: Duration) {
        loop {
            std::thread::sleep(pause);
            if self.has_changed() == has_changed {
                return;
            }
        }
    }
}

/// The disk, with a note of all that is asked of it.
struct Watched<'a>(&'a Disk, &'a Seen);

impl FileSystem for Watched<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.1.note(self.0.root.join(path));
        self.0.read(path)
    }

    fn read_at_most(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        self.1.note(self.0.root.join(path));
        self.0.read_at_most(path, length)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.1.note(self.0.root.join(folder));
        self.0.list(folder)
    }
}

/// Compiles a job, and notes what it reads if there is a watch.
pub fn compile(job: &Job, arguments: &compile::Arguments, seen: Option<&Seen>) -> Outcome<ManuallyDrop<Compilation>> {
    match seen {
        Some(seen) => job.compile(&Watched(&job.disk, seen), arguments),
        None => job.compile(&job.disk, arguments),
    }
}

/// Ends only if the first build shows that the command line is wrong.
pub fn repeat(selection: &Selection, mut build: impl FnMut(&Seen) -> Outcome) -> Outcome {
    if selection.is_piped() {
        return Err(Failure::Usage("`--watch` needs a file, not standard input".to_owned()));
    }
    let mut is_first = true;
    loop {
        let seen = Seen::default();
        selection.project_file().into_iter().for_each(|file| seen.note(file));
        match build(&seen) {
            Err(failure @ Failure::Usage(_)) if is_first => return Err(failure),
            Err(failure) => drop(failure.show()),
            Ok(()) => {}
        }
        is_first = false;
        report::to_stderr(b"waiting for a change (Ctrl+C stops)\n");
        // First for a change, then for the program that made it to finish writing.
        seen.wait_until(true, PAUSE);
        seen.wait_until(false, PAUSE);
    }
}
