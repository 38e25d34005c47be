//! `grfc fmt`.

use super::output::Outputs;
use super::{Failure, Outcome, compile, report};
use crate::diagnostics::counted;
use crate::driver::{self, Input, Layout};
use crate::nml::format;
use crate::source::{Disk, FileId, Shown, Sources, encoded_like};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[derive(clap::Args)]
pub struct Arguments {
    /// Sources, folders of them, or `-` for standard input and output [default: the working directory]
    files: Vec<PathBuf>,
    /// Change nothing; name each file that would change, and fail if there is one
    #[arg(long)]
    check: bool,
    /// The name of the file on standard input. The name tells grfc whether the file may use macros
    #[arg(long, value_name = "FILE")]
    stdin_name: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut paths = Vec::new();
    let here = [PathBuf::from(".")];
    for path in if arguments.files.is_empty() { &here[..] } else { &arguments.files } {
        if path.is_dir() {
            find_sources(path, &mut paths).map_err(|error| format!("cannot read {}: {error}", path.shown()))?;
        } else if path.extension().is_some_and(|ending| ending == "lng") || driver::is_nfo(&path.to_string_lossy()) {
            return Err(Failure::Usage(format!("{} is not NML, and only NML is formatted", path.shown())));
        } else {
            paths.push(path.clone());
        }
    }
    let (mut changed, mut refused) = (0, 0);
    let mut sources = Sources::default();
    let drafts: Vec<_> = paths.iter().map(|path| Draft::read(path, &arguments, &mut sources)).collect();
    let texts: Vec<_> = drafts.iter().flatten().map(|draft| &sources[draft.file]).collect();
    let here = env::current_dir().map_err(|error| format!("cannot read the working directory: {error}"))?;
    let mut layouts = driver::format(&Disk::default(), &here, &texts).into_iter();
    for draft in drafts {
        let layout = |draft: Draft| draft.finish(layouts.next().expect("each text has one"), &arguments, &sources);
        match draft.and_then(layout) {
            Ok(differs) => changed += usize::from(differs),
            Err(failure) => {
                failure.with_status(1);
                refused += 1;
            }
        }
    }
    let done = if arguments.check { "would be formatted" } else { "formatted" };
    let counts = [(if paths == [Path::new("-")] { 0 } else { changed }, done), (refused, "left untouched")];
    for (count, what) in counts.into_iter().filter(|&(count, _)| count > 0) {
        report::to_stderr(format!("{} {what}\n", counted(count, "file")).as_bytes());
    }
    if refused > 0 || arguments.check && changed > 0 { Err(Failure::Reported(1)) } else { Ok(()) }
}

/// Hidden entries and links are passed over.
fn find_sources(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        let (kind, path) = (entry.file_type()?, entry.path());
        if kind.is_dir() {
            find_sources(&path, found)?;
        } else if kind.is_file() && format::is_source(&path) {
            found.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
    }
    Ok(())
}

/// A file as it is saved, and its text among the sources.
struct Draft<'a> {
    path: &'a Path,
    saved: Vec<u8>,
    file: FileId,
}

impl<'a> Draft<'a> {
    fn read(path: &'a Path, arguments: &Arguments, sources: &mut Sources) -> Outcome<Self> {
        let unreadable = |error| format!("cannot read {}: {error}", path.shown());
        let (name, saved) = match compile::input(Some(path))? {
            Input::Path(path) => (path.shown(), fs::read(path).map_err(unreadable)?),
            Input::Text(name, bytes) => (arguments.stdin_name.clone().unwrap_or(name), bytes),
        };
        let file = sources.add(&name, saved.clone()).map_err(unreadable)?;
        if encoded_like(&saved, &sources[file].bytes) != saved {
            return Err(Failure::Error(format!("{name} has bytes that are not UTF-16, which formatting would lose")));
        }
        Ok(Draft { path, saved, file })
    }

    /// Whether the file was not yet in the standard layout.
    fn finish(&self, layout: Layout, arguments: &Arguments, sources: &Sources) -> Outcome<bool> {
        let formatted = match layout {
            Ok(formatted) => encoded_like(&self.saved, &formatted),
            Err(reasons) => return report::diagnostics(sources, &reasons).map(|()| false),
        };
        let differs = formatted != self.saved;
        match (arguments.check, self.path == "-") {
            (true, _) if differs => report::to_stdout(format!("{}\n", sources[self.file].name).as_bytes())?,
            (false, true) => report::to_stdout(&formatted)?,
            (false, false) if differs => {
                let outputs = Outputs::default();
                outputs.rewrite(self.path, &formatted)?;
                outputs.commit()?;
            }
            _ => {}
        }
        Ok(differs)
    }
}
