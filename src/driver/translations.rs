//! A language folder by itself, with the strings that the sources which use it give with `#string`.

use crate::diagnostics::{Diagnostics, Severity};
use crate::lang::{self, Languages};
use crate::preprocess;
use crate::source::{Addition, FileSystem, Shown, Sources, Span};
use rustc_hash::FxHashSet;
use std::path::Path;

pub struct Translations {
    pub sources: Sources,
    pub languages: Languages,
    /// With any, the default language's strings are not all known. Faults of translations are not among them.
    pub errors: Diagnostics,
}

/// `users` are the sources, each with its options. A string that any of them gives counts.
pub fn translations(
    files: &dyn FileSystem,
    options: &lang::Options,
    users: &[(&Path, &preprocess::Options)],
) -> Translations {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let (mut strings, mut names) = (Vec::<Addition>::new(), FxHashSet::default());
    for (path, options) in users {
        let entry = files.read(path).and_then(|bytes| sources.add(path.shown(), bytes));
        let entry = entry.map_err(|error| format!("cannot read {}: {error}", path.shown()));
        let Some(entry) = diagnostics.accept(entry, "unreadable", Span::NONE) else { continue };
        if preprocess::is_needed(&sources[entry].bytes) {
            let own = preprocess::run(files, &mut sources, entry, options, &mut diagnostics).strings;
            // Each string is its name and then its text.
            strings.extend(own.chunks(2).filter(|string| names.insert(string[0].text.clone())).flatten().cloned());
        }
    }
    let languages = Languages::load_with(files, &mut sources, options, &strings, &mut diagnostics);
    if let Some(path) = languages.missing_default() {
        diagnostics.error("unreadable", Span::NONE, format!("there is no file {}", path.shown()));
    }
    diagnostics.0.retain(|said| said.severity == Severity::Error);
    Translations { sources, languages, errors: diagnostics }
}
