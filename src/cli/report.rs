//! Shows diagnostics and results. A reader that has gone away is no failure.

use super::{Failure, Outcome};
use crate::diagnostics::{Diagnostics, Severity, counted, render};
use crate::source::Sources;
use codespan_reporting::term::termcolor::{BufferWriter, ColorChoice};
use std::io::{self, IsTerminal, Write};

pub fn to_stderr(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}

pub fn wrote(path: &std::path::Path) {
    to_stderr(format!("wrote {}\n", path.display()).as_bytes());
}

pub fn to_stdout(bytes: &[u8]) -> Outcome {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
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
    let errors = diagnostics.0.iter().filter(|said| said.severity == Severity::Error).count();
    let counts = [(errors, "error"), (diagnostics.0.len() - errors, "warning")];
    let summary: Vec<_> =
        counts.into_iter().filter(|&(count, _)| count > 0).map(|(count, noun)| counted(count, noun)).collect();
    let drawn = diagnostics.0.iter().try_for_each(|said| render(&mut buffer, sources, said));
    let _ = drawn.and_then(|()| writeln!(buffer, "{}", summary.join(", "))).and_then(|()| stderr.print(&buffer));
    if errors > 0 { Err(Failure::Reported(1)) } else { Ok(()) }
}
