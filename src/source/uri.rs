//! Paths as URIs, which is how editors and SARIF name files.

use super::{Shown, normalise};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::path::{Path, PathBuf};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// None for what is no file, such as a buffer that was never saved.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let text = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8().ok()?;
    // There are three ways to say that the file is on this machine. Any other host is part of the path.
    let after_host = |host| text.strip_prefix(host).filter(|path| path.starts_with('/'));
    let path = after_host("//localhost").or_else(|| after_host("//")).unwrap_or(&text);
    Some(normalise(Path::new(&match path.trim_start_matches('/').as_bytes() {
        // Editors differ in the case of a drive's letter.
        [drive, b':', rest @ ..] if cfg!(windows) => {
            format!("{}:{}", char::from(*drive).to_ascii_uppercase(), String::from_utf8_lossy(rest))
        }
        _ => path.to_owned(),
    })))
}

/// A relative path gives a relative reference.
pub fn uri_of(path: &Path) -> String {
    let text = path.shown();
    let start = match text.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ if path.is_absolute() => "file:///",
        _ => "",
    };
    format!("{start}{}", utf8_percent_encode(&text, ESCAPED))
}
