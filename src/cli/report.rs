//! Shows diagnostics and results. A reader that has gone away is no failure.

use super::{Failure, Outcome};
use crate::diagnostics::{Diagnostics, digest, render};
use crate::source::{Shown, Sources};
use codespan_reporting::term::termcolor::{BufferWriter, ColorChoice};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;

pub fn to_stderr(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}

pub fn wrote(path: &std::path::Path) {
    to_stderr(format!("wrote {}\n", path.shown()).as_bytes());
}

pub fn to_stdout(bytes: &[u8]) -> Outcome {
    write_to_stdout(|out| out.write_all(bytes))
}

/// For a result that is too long to be put together first.
pub fn write_to_stdout(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Outcome {
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Error(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Draws the diagnostics and a summary, and fails if one is an error.
pub fn diagnostics(sources: &Sources, diagnostics: &Diagnostics) -> Outcome {
    if diagnostics.0.is_empty() {
        return Ok(());
    }
    let stderr = BufferWriter::stderr(if io::stderr().is_terminal() { ColorChoice::Auto } else { ColorChoice::Never });
    let mut buffer = stderr.buffer();
    let (shown, summary) = digest(&diagnostics.0);
    let drawn = shown.iter().try_for_each(|said| render(&mut buffer, sources, said));
    let _ = drawn.and_then(|()| writeln!(buffer, "{summary}")).and_then(|()| stderr.print(&buffer));
    if diagnostics.has_errors() { Err(Failure::Reported(1)) } else { Ok(()) }
}

/// The change to a text file, as a unified diff.
pub fn diff(path: &Path, before: &[u8], after: &[u8]) -> String {
    let (name, before, after) = (path.shown(), String::from_utf8_lossy(before), String::from_utf8_lossy(after));
    crate::inspect::diff::unified(&name, &before, &after)
}
