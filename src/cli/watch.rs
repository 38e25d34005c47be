//! `--watch`: notes which files a build reads, and waits for one of them to change.
//!
//! It asks for the files' times rather than for events, which also works on network drives, for a file that does not
//! exist yet, and with editors that save by renaming.

use super::jobs::{Job, Selection};
use super::{Failure, Outcome, compile, report};
use crate::driver::Compilation;
use crate::grf::SheetMemory;
use crate::source::{Disk, FileSystem, Stamp};
use rustc_hash::FxHashMap;
use std::ffi::OsString;
use std::io;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// How often the files are looked at, unless they are so many that this would take more than a tenth of the time.
const PAUSE: Duration = Duration::from_millis(30);
/// A program has finished saving once nothing has changed for this long.
const QUIET: Duration = Duration::from_millis(50);

#[derive(PartialEq)]
enum State {
    Absent,
    File(Stamp),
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
            Ok(facts) => State::File(Stamp::of(&facts)),
            Err(_) => State::Absent,
        }
    }
}

/// What the builds of a watching command have read.
#[derive(Default)]
pub struct Seen {
    /// The state of each path just before it was first read, so that an edit during a build is not missed.
    states: Mutex<FxHashMap<PathBuf, State>>,
    /// What was made of the images, for the next build.
    pub sheets: Arc<SheetMemory>,
}

impl Seen {
    fn states(&self) -> MutexGuard<'_, FxHashMap<PathBuf, State>> {
        self.states.lock().expect("no holder panics")
    }

    pub fn note(&self, path: PathBuf) {
        self.states().entry(path).or_insert_with_key(|path| State::of(path));
    }

    fn has_changed(&self) -> bool {
        let refresh = |(path, state): (&PathBuf, &mut State)| std::mem::replace(state, State::of(path)) != *state;
        self.states().iter_mut().map(refresh).filter(|&changed| changed).count() > 0
    }

    /// After a change, it waits until the program that is saving has left the files alone for the time `quiet`.
    pub fn look(&self, quiet: Duration) -> Look {
        let start = Instant::now();
        if !self.has_changed() {
            return Look::AgainIn(PAUSE.max(10 * start.elapsed()));
        }
        loop {
            std::thread::sleep(quiet);
            if !self.has_changed() {
                return Look::Changed;
            }
        }
    }
}

pub enum Look {
    Changed,
    AgainIn(Duration),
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

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        match self.1.states().entry(self.0.root.join(path)).or_insert_with_key(|path| State::of(path)) {
            State::File(stamp) => Some(*stamp).filter(Stamp::is_reliable),
            State::Absent | State::Folder(_) => None,
        }
    }
}

/// Compiles a job, and if there is a watch, notes what it reads and uses the pictures of earlier builds.
pub fn compile(
    job: &mut Job,
    arguments: &compile::Arguments,
    seen: Option<&Seen>,
) -> Outcome<ManuallyDrop<Compilation>> {
    match seen {
        Some(seen) => {
            job.target.options.sheet_memory = Some(seen.sheets.clone());
            job.compile(&Watched(&job.disk, seen), arguments)
        }
        None => job.compile(&job.disk, arguments),
    }
}

/// Ends only if the first build shows that the command line is wrong.
pub fn repeat(selection: &Selection, mut build: impl FnMut(&Seen) -> Outcome) -> Outcome {
    if selection.is_piped() {
        return Err(Failure::Usage("`--watch` needs a file, not standard input".to_owned()));
    }
    let (seen, mut is_first) = (Seen::default(), true);
    loop {
        seen.states().clear();
        selection.project_file().into_iter().for_each(|file| seen.note(file));
        match build(&seen) {
            Err(failure @ Failure::Usage(_)) if is_first => return Err(failure),
            Err(failure) => drop(failure.show()),
            Ok(()) => {}
        }
        is_first = false;
        report::to_stderr(b"waiting for a change (Ctrl+C stops)\n");
        seen.sheets.end_round();
        while let Look::AgainIn(pause) = seen.look(QUIET) {
            std::thread::sleep(pause);
        }
    }
}
