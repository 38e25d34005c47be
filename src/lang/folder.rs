//! Finds and reads the language files, and decides which of them are used.

use super::tags::Tags;
use super::{Language, Languages, Options, reader};
use crate::diagnostics::{Diagnostics, Severity};
use crate::source::{Addition, FileId, FileSystem, Shown, Sources, Span};
use rayon::prelude::*;
use std::io;
use std::path::Path;

/// Below this many bytes of translations, waking other threads costs more than it saves.
const PARALLEL_BYTES: usize = 256 * 1024;

/// The default file of a project whose strings all stand in its source.
const STAND_IN: &str = "##grflangid 0x01\n";

impl Languages {
    pub fn load(
        files: &dyn FileSystem,
        sources: &mut Sources,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Languages {
        Languages::load_with(files, sources, options, &[], diagnostics)
    }

    /// `strings` are further lines for the default file, which the source gives.
    pub fn load_with(
        files: &dyn FileSystem,
        sources: &mut Sources,
        options: &Options,
        strings: &[Addition],
        diagnostics: &mut Diagnostics,
    ) -> Languages {
        let tags_file = read_if_present(files, sources, &options.tags_file, diagnostics);
        let mut tags = tags_file.map(|file| Tags::parse(&sources[file], diagnostics)).unwrap_or_default();
        options.tags.iter().for_each(|(name, text)| tags.set(name, text));
        let mut languages = Languages { tags, ..Languages::default() };
        let path = options.folder.join(&options.default_file);
        let written = read_if_present(files, sources, &path, diagnostics);
        let stand_in = || sources.add(path.to_string_lossy(), STAND_IN.into()).ok();
        let Some(file) = (if strings.is_empty() { written } else { written.or_else(stand_in) }) else {
            return Languages { missing_default: Some(path.shown().into()), ..languages };
        };
        let others = read_translations(files, sources, options, diagnostics);
        languages.translation_files.clone_from(&others);
        let extended = if strings.is_empty() { Ok(file) } else { sources.add_extended(file, strings) };
        let text = diagnostics.accept(extended.map_err(|error| error.to_string()), "limit", Span::NONE).unwrap_or(file);
        let (default, found) = reader::parse(file, &sources[text], &languages.tags, None);
        diagnostics.append(found);

        let parse = |&file: &FileId| reader::parse(file, &sources[file], &languages.tags, Some(&default));
        let size: usize = others.iter().map(|&file| sources[file].bytes.len()).sum();
        let parsed: Vec<_> = match size < PARALLEL_BYTES {
            true => others.iter().map(parse).collect(),
            false => others.par_iter().map(parse).collect(),
        };

        languages.admit(default, sources, diagnostics);
        for (language, mut found) in parsed {
            let faulty = found.has_errors();
            for fault in found.0.iter_mut().filter(|fault| fault.severity == Severity::Error) {
                fault.severity = Severity::Warning;
                fault.code = "faulty-translation";
                fault.note("the whole file is left out until this is fixed");
            }
            diagnostics.append(found);
            if !faulty {
                languages.admit(language, sources, diagnostics);
            }
        }
        languages.by_id.sort_unstable();
        languages
    }

    fn admit(&mut self, language: Language, sources: &Sources, diagnostics: &mut Diagnostics) {
        let is_default = self.files.is_empty();
        if let Some((id, span)) = language.grammar.id {
            let taken = self.files.iter().filter_map(|other| other.grammar.id).find(|&(other, _)| other == id);
            if let Some((_, first)) = taken {
                let message = format!("two files have the language id 0x{id:02X}");
                diagnostics.error("duplicate-language-id", span, message).related(first, "first used here");
                return;
            }
            self.by_id.push((id, self.files.len()));
        } else {
            if !language.grammar.id_reported {
                let start = sources[language.file].span(0..0);
                diagnostics.warning("missing-language-id", start, "this file has no `##grflangid` line").note(
                    match is_default {
                        true => {
                            "it is used only where there is no translation, and cannot have plurals, genders or cases"
                        }
                        false => "the file is left out, because its language is unknown",
                    },
                );
            }
            if !is_default {
                return;
            }
        }
        self.files.push(language);
    }
}

fn read(files: &dyn FileSystem, sources: &mut Sources, path: &Path) -> io::Result<FileId> {
    sources.add(path.to_string_lossy(), files.read(path)?)
}

fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read `{}`: {error}", path.shown())
}

fn read_if_present(
    files: &dyn FileSystem,
    sources: &mut Sources,
    path: &Path,
    diagnostics: &mut Diagnostics,
) -> Option<FileId> {
    let result = read(files, sources, path);
    if let Err(error) = &result
        && !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
    {
        diagnostics.error("unreadable", Span::NONE, unreadable(path, error));
    }
    result.ok()
}

fn read_translations(
    files: &dyn FileSystem,
    sources: &mut Sources,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Vec<FileId> {
    let default_name = Path::new(&options.default_file).file_name().unwrap_or_default();
    let mut translations = Vec::new();
    for entry in files.list(&options.folder).unwrap_or_default() {
        let name = entry.to_string_lossy();
        if !name.ends_with(".lng") || name.starts_with('.') || entry == default_name {
            continue;
        }
        let path = options.folder.join(&entry);
        match read(files, sources, &path) {
            // nmlc takes such a file for the default one, and using it would change the GRF's checksum.
            Ok(file) if name.ends_with(&options.default_file) => {
                let message = format!("this file is left out, because its name ends in `{}`", options.default_file);
                diagnostics.warning("faulty-translation", sources[file].span(0..0), message).note("rename it");
            }
            Ok(file) => translations.push(file),
            Err(error) => drop(diagnostics.warning("faulty-translation", Span::NONE, unreadable(&path, &error))),
        }
    }
    translations
}
