//! Shows that a new layout means the same: the preprocessor must give the same tokens with it as without.

use super::surroundings::Build;
use crate::diagnostics::Diagnostics;
use crate::nml::syntax::lexer::tokens;
use crate::preprocess;
use crate::source::{FileId, FileSystem, Sources};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// Some texts in place of what the files hold.
pub struct Overlay<'a> {
    pub below: &'a dyn FileSystem,
    pub texts: BTreeMap<&'a Path, &'a [u8]>,
}

impl FileSystem for Overlay<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.texts.get(path).map_or_else(|| self.below.read(path), |text| Ok(text.to_vec()))
    }

    fn read_at_most(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        self.texts.get(path).map_or_else(|| self.below.read_at_most(path, length), |text| Ok(text.to_vec()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.below.list(folder)
    }
}

/// What the preprocessor makes of a build. Errors do not matter: as far as it comes, it must come to the same.
pub struct Expansion {
    sources: Sources,
    text: FileId,
    tables: Vec<PathBuf>,
}

impl Expansion {
    pub fn of(files: &dyn FileSystem, build: &Build) -> Option<Expansion> {
        let mut sources = Sources::default();
        let entry = sources.add(build.source.to_string_lossy(), files.read(&build.source).ok()?).ok()?;
        let output = preprocess::run(files, &mut sources, entry, &build.options, &mut Diagnostics::default());
        Some(Expansion { sources, text: output.file, tables: output.tables })
    }

    /// The sources that went into it, with their texts.
    pub fn inputs(&self) -> impl Iterator<Item = (PathBuf, &[u8])> {
        let written = self.sources.files().iter().filter(|file| file.origins().is_none());
        written
            .map(|file| (PathBuf::from(&file.name), &file.bytes[..]))
            .filter(|(path, _)| path.is_absolute() && !self.tables.contains(path))
    }

    fn words(&self) -> impl Iterator<Item = &[u8]> {
        let text = &self.sources[self.text].bytes;
        tokens(text).filter(|(token, _)| !token.is_trivia()).map(|(_, range)| &text[range])
    }
}

/// The files whose new texts would make a build differ from what it was.
pub fn culprits<'a>(files: &dyn FileSystem, build: &Build, changes: &[(&'a Path, &[u8])]) -> Vec<&'a Path> {
    let Some(before) = Expansion::of(files, build) else { return Vec::new() };
    let is_same = |changes: &[(&Path, &[u8])]| {
        let changed = Overlay { below: files, texts: changes.iter().copied().collect() };
        Expansion::of(&changed, build).is_some_and(|after| after.words().eq(before.words()))
    };
    let (mut harmless, mut culprits, mut waiting) = (Vec::new(), Vec::new(), vec![changes]);
    // Halving finds the few culprits among thousands of files in a few runs.
    while let Some(tried) = waiting.pop() {
        if is_same(&[&harmless, tried].concat()) {
            harmless.extend_from_slice(tried);
        } else if tried.len() <= 1 {
            culprits.extend(tried.iter().map(|&(path, _)| path));
        } else {
            let (first, second) = tried.split_at(tried.len() / 2);
            waiting.extend([second, first]);
        }
    }
    culprits
}
