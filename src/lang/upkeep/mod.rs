//! Keeps translations in step with the default language: what they lack, and what has changed under them.
//!
//! What must be remembered stands in each translation as comments, which nmlc passes over. See [`notes`].

mod notes;
mod update;

pub use update::{Updated, new_file, update};

use super::Languages;
use crate::source::{FileId, Sources};
use crate::spec::language_code;
use notes::Notes;
use serde::Serialize;

/// How far one translation is. The lists hold names of strings.
#[derive(Default, Serialize)]
pub struct Status {
    pub file: String,
    /// `de_DE`
    pub language: Option<&'static str>,
    /// A fault keeps the whole file out of the NewGRF.
    pub left_out: bool,
    /// How many strings are translated and not outdated.
    pub translated: usize,
    pub missing: Vec<String>,
    /// The default language no longer has them.
    pub stale: Vec<String>,
    /// The default text has changed since they were translated.
    pub outdated: Vec<String>,
    /// Their lines are left out, as their arguments are not those of the default text.
    pub faulty: Vec<String>,
    /// How many of the translated strings have no note of their default text, so that a change would go unseen.
    pub untracked: usize,
}

impl Languages {
    /// Each string's name and its default text, as a note would hold it.
    fn default_texts(&self) -> impl Iterator<Item = (&str, &str)> {
        let texts = self.strings().map(|id| self.files[0].text(self.files[0].master_entry(id).body.span));
        self.strings().map(|id| self.name(id)).zip(texts.map(str::trim_end))
    }
}

/// The `##grflangid` of a file, also of one that is left out.
pub fn language_of(text: &[u8]) -> Option<u8> {
    let text = String::from_utf8_lossy(text);
    let id = text.lines().find_map(|line| line.strip_prefix("##grflangid"))?.trim();
    u8::from_str_radix(id.trim_start_matches("0x"), 16).ok()
}

/// `file` is one of [`Languages::translation_files`].
pub fn status(languages: &Languages, sources: &Sources, file: FileId) -> Result<Status, String> {
    let text = String::from_utf8_lossy(&sources[file].bytes);
    let notes = Notes::read(&text).map_err(|fault| format!("{} {fault}", sources[file].name))?;
    let used = languages.files.iter().find(|language| language.file == file);
    let stale = notes.strings.iter().filter(|(name, known)| known.entry.is_some() && languages.find(name).is_none());
    let mut status = Status {
        file: sources[file].name.clone(),
        language: language_of(&sources[file].bytes).and_then(language_code),
        left_out: used.is_none(),
        stale: stale.map(|(&name, _)| name.to_owned()).collect(),
        ..Status::default()
    };
    for (id, (name, default)) in languages.strings().zip(languages.default_texts()) {
        match notes.strings.get(name).filter(|known| known.entry.is_some()) {
            None => status.missing.push(name.to_owned()),
            Some(known) if known.translated_from().is_some_and(|old| old != default) => {
                status.outdated.push(name.to_owned());
            }
            Some(_) if used.is_some_and(|used| used.entry(id).is_none()) => status.faulty.push(name.to_owned()),
            Some(known) => {
                status.translated += 1;
                status.untracked += usize::from(known.translated_from().is_none());
            }
        }
    }
    Ok(status)
}
