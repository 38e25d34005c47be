//! `--watch`: notes which files a build reads, and waits for one of them to change.
//!
//! It asks for the files' times rather than for events, which also works on network drives, for a file that does not
//! exist yet, and with editors that save by renaming.

use super::jobs::{Job, Selection};
use super::{Failure, Outcome, compile, report};
use crate::driver::Compilation;
use crate::grf::SheetMemory;
use crate::image::{ENDINGS, LAYERED_ENDINGS};
use crate::source::{Disk, FileSystem, Stamp, has_ending};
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

struct Noted {
    /// As it was just before the path was first read, so that an edit during a build is not missed.
    state: State,
    /// The latest build has asked for it.
    is_needed: bool,
    /// It is an image or a folder. A project can have tens of thousands of those, so they are looked at less often.
    is_art: bool,
}

impl Noted {
    fn of(path: &Path) -> Noted {
        let state = State::of(path);
        let is_art =
            matches!(state, State::Folder(_)) || has_ending(path, &ENDINGS) || has_ending(path, &LAYERED_ENDINGS);
        Noted { state, is_needed: true, is_art }
    }
}

/// What the builds of a watching command have read.
#[derive(Default)]
pub struct Seen {
    paths: Mutex<FxHashMap<PathBuf, Noted>>,
    next_look_at_art: Mutex<Option<Instant>>,
    /// What was made of the images, for the next build.
    pub sheets: Arc<SheetMemory>,
}

impl Seen {
    fn paths(&self) -> MutexGuard<'_, FxHashMap<PathBuf, Noted>> {
        self.paths.lock().expect("no holder panics")
    }

    /// Gives the stamp, if it is a file.
    pub fn note(&self, path: PathBuf) -> Option<Stamp> {
        let mut paths = self.paths();
        let noted = paths.entry(path).or_insert_with_key(|path| Noted::of(path));
        noted.is_needed = true;
        if let State::File(stamp) = noted.state { Some(stamp) } else { None }
    }

    /// Also tells how long it has taken to look.
    fn has_changed(&self, is_art: bool) -> (bool, Duration) {
        let (start, mut has_changed) = (Instant::now(), false);
        for (path, noted) in self.paths().iter_mut().filter(|(_, noted)| noted.is_art == is_art) {
            has_changed |= std::mem::replace(&mut noted.state, State::of(path)) != noted.state;
        }
        (has_changed, start.elapsed())
    }

    /// After a change, it waits until the program that is saving has left the files alone for the time `quiet`.
    pub fn look(&self, quiet: Duration) -> Look {
        let mut next_look_at_art = self.next_look_at_art.lock().expect("no holder panics");
        let (mut has_waited, mut has_new_art) = (false, false);
        loop {
            let (has_new_text, taken) = self.has_changed(false);
            if has_new_art || next_look_at_art.is_none_or(|next| next <= Instant::now()) {
                let taken;
                (has_new_art, taken) = self.has_changed(true);
                *next_look_at_art = Some(Instant::now() + 10 * taken);
            }
            if !has_new_text && !has_new_art {
                return if has_waited { Look::Changed } else { Look::AgainIn(PAUSE.max(10 * taken)) };
            }
            std::thread::sleep(quiet);
            has_waited = true;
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
        self.1.note(self.0.root.join(path)).filter(Stamp::is_reliable)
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
        seen.paths().values_mut().for_each(|noted| noted.is_needed = false);
        selection.project_file().into_iter().for_each(|file| _ = seen.note(file));
        match build(&seen) {
            Err(failure @ Failure::Usage(_)) if is_first => return Err(failure),
            Err(failure) => drop(failure.show()),
            Ok(()) => {}
        }
        is_first = false;
        seen.paths().retain(|_, noted| noted.is_needed);
        report::to_stderr(b"waiting for a change (Ctrl+C stops)\n");
        seen.sheets.end_round();
        while let Look::AgainIn(pause) = seen.look(QUIET) {
            std::thread::sleep(pause);
        }
    }
}
