//! Finds what to compile for a file that no `grfc.toml` accounts for.

use super::document::{Document, Documents, Language};
use crate::driver::{self, Expansion, Input, Options, Progress};
use crate::nml::format;
use crate::nml::syntax::lexer::{Token, tokens};
use crate::source::{FileSystem, normalise};
use std::path::{Path, PathBuf};

/// The nearest folder above a file that has a `lang` folder; else the file's own.
pub fn root_of(document: &Document) -> PathBuf {
    let folder = document.path.parent().unwrap_or(Path::new(""));
    let languages = Options::default().languages.folder;
    let with_languages = folder.ancestors().find(|above| above.join(&languages).is_dir());
    // NFO has no such folder, and is by custom built from the one that holds `sprites`.
    let with_sprites = || folder.ancestors().find(|above| above.ends_with("sprites"))?.parent();
    let root = if document.language == Language::Nfo { with_sprites() } else { with_languages };
    root.unwrap_or(folder).to_owned()
}

/// The source that includes a fragment, or that uses a language file, as a path from the root.
/// It is the largest of those in the first folder that has one, from the root down to the file.
pub fn find(documents: &Documents, root: &Path, document: &Document, options: &Options) -> Option<PathBuf> {
    let files = documents.over(root);
    let below = document.path.strip_prefix(root).ok()?;
    let mut folders: Vec<&Path> = below.ancestors().skip(1).collect();
    folders.reverse();
    folders.push(Path::new("src"));
    let options = Options { expansion: Expansion::Only, ..options.clone() };

    let size_if_it_fits = |candidate: &Path| {
        let text = files.read(candidate).ok()?;
        let has_header = |text: &[u8]| tokens(text).any(|(token, _)| token == Token::Grf);
        if !crate::preprocess::is_needed(&text) {
            return (document.language == Language::Strings && has_header(&text)).then_some((0, text.len()));
        }
        let expanded = driver::compile(&files, Input::Path(candidate.into()), &options, &Progress::default());
        let read = expanded.sources.files();
        let fits = match document.language {
            Language::Strings => read.iter().any(|file| has_header(&file.bytes)),
            _ => read.iter().any(|file| normalise(&root.join(&file.name)) == document.path),
        };
        fits.then_some((read.len(), text.len()))
    };
    let is_source = |path: &Path| match document.language {
        Language::Nfo => Language::of(path) == Language::Nfo,
        _ => format::is_source(path),
    };
    folders.into_iter().find_map(|folder| {
        let candidates = files.list(folder).ok()?.into_iter().map(|name| folder.join(name));
        let sources = candidates.filter(|path| path != below && is_source(path));
        sources.filter_map(|path| Some((size_if_it_fits(&path)?, path))).max().map(|(_, path)| path)
    })
}
