//! What `grfc test` stores: a line that names the format, and a dump.

use super::dump::Dump;

const MARK: &str = "grfc snapshot ";

/// Raise it whenever the dump of an unchanged .grf changes, so that authors are told why their tests fail.
const FORMAT: u32 = 1;

pub fn write(dump: &Dump) -> String {
    format!("{MARK}{FORMAT}\n\n{dump}")
}

pub fn is_snapshot(text: &str) -> bool {
    text.starts_with(MARK)
}

/// The dump in a snapshot, or what is wrong with it.
pub fn read(text: &str) -> Result<&str, String> {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.strip_prefix(MARK).and_then(|format| format.trim().parse::<u32>().ok()) {
        Some(FORMAT) => Ok(rest),
        Some(format) => Err(format!("it has format {format}, and this grfc compares format {FORMAT}")),
        None => Err(format!("it does not start with `{MARK}{FORMAT}`")),
    }
}
