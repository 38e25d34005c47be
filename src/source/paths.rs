//! Paths as text. Nothing here looks at the disk.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

pub trait Shown {
    /// With `/` between its parts on every system, so that a path that was joined from several reads as one.
    fn shown(&self) -> String;
}

impl Shown for Path {
    fn shown(&self) -> String {
        match self.components().next() {
            // After `\\?\`, Windows takes no other separator.
            Some(Component::Prefix(prefix)) if prefix.kind().is_verbatim() => self.to_string_lossy().into_owned(),
            _ => self.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
        }
    }
}

/// Without `.` and `..`, so that one file has one path. A `..` that leads out of a relative path stays.
pub fn normalise(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() || plain.has_root() => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}

/// The way from one absolute folder to an absolute path. A path on another drive stays as it is.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let way_from = |(levels, above)| {
        let below = path.strip_prefix(above).ok()?;
        Some(std::iter::repeat_n(Component::ParentDir, levels).chain(below.components()).collect())
    };
    folder.ancestors().enumerate().find_map(way_from).unwrap_or_else(|| path.to_owned())
}

/// Whether a path ends in one of these, in any letter case. `""` stands for no ending.
pub fn has_ending(path: impl AsRef<Path>, endings: &[&str]) -> bool {
    let ending = path.as_ref().extension().unwrap_or_default();
    endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
}
