//! Which file a path leads to, whether or not that file exists yet.

use crate::cli::{Failure, Outcome};
use crate::source::{Shown, normalise};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// As on Linux. A longer chain is a circle.
const MAX_LINKS: usize = 40;

/// The absolute path with every link followed, even one to a file that is not built yet.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        // On Windows the standard function gives `\\?\C:\`, which other tools do not take.
        if let Ok(real) = dunce::canonicalize(&path) {
            return Ok(real);
        }
        let folder = path.parent().unwrap_or(&path);
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => {
                // Some drives on Windows have no canonical paths at all.
                let known = |above: &Path| Some(dunce::canonicalize(above).ok()?.join(path.strip_prefix(above).ok()?));
                return Ok(normalise(&folder.ancestors().find_map(known).unwrap_or_else(|| path.clone())));
            }
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// For results of [`real_path`].
pub(super) fn is_one_place(one: &Path, other: &Path) -> bool {
    let (one, other) = (one.as_os_str(), other.as_os_str());
    if cfg!(any(windows, target_os = "macos")) { one.eq_ignore_ascii_case(other) } else { one == other }
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    real_path(one).is_ok_and(|one| real_path(other).is_ok_and(|other| is_one_place(&one, &other)))
}

/// Takes the outputs of several targets, each with its target's name, and refuses if one would replace another's.
pub fn expect_distinct<'a>(outputs: impl IntoIterator<Item = (&'a str, PathBuf)>) -> Outcome {
    let outputs: Vec<_> = outputs.into_iter().collect();
    for (index, (name, path)) in outputs.iter().enumerate() {
        if let Some((first, _)) = outputs[..index].iter().find(|(other, at)| other != name && is_same_file(at, path)) {
            return Err(Failure::Error(format!(
                "`{first}` and `{name}` would both write {}; give them other names, or choose one with `--target`",
                path.shown()
            )));
        }
    }
    Ok(())
}
