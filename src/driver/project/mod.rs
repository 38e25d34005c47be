//! A project: the targets that a `grfc.toml` names, each with its options.

mod bundle;
mod licence;
mod samples;
mod settings;
mod test_file;
mod values;

pub use bundle::{Bundle, Purpose};
pub use samples::{SAMPLES, Sample};
pub use test_file::TestFile;

use super::{Expansion, Input, Options, Progress};
use crate::diagnostics::Diagnostics;
use crate::source::{Disk, FileSystem, Shown, Sources, Span};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Project {
    /// The folder of the `grfc.toml`. The project's paths, and those in its sources, start here.
    pub root: PathBuf,
    /// In the order of the file; never empty.
    pub targets: Vec<Target>,
}

/// One NewGRF.
#[derive(Clone, Debug, Default)]
pub struct Target {
    pub name: String,
    pub source: PathBuf,
    pub output: PathBuf,
    pub snapshot: PathBuf,
    /// The .grf or bundle with which players have saved their games.
    pub last_release: Option<PathBuf>,
    pub options: Options,
    pub documents: Documents,
}

/// The texts that a bundle carries. One that is not named is looked for under its usual names.
#[derive(Clone, Debug, Default)]
pub struct Documents {
    pub readme: Option<PathBuf>,
    pub licence: Option<PathBuf>,
    pub changelog: Option<PathBuf>,
    /// As BaNaNaS names it.
    pub standard_licence: Option<&'static str>,
}

impl Target {
    /// A source by itself, with the usual options and its outputs beside it.
    pub fn of_source(source: PathBuf) -> Target {
        let name = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (output, snapshot) = (source.with_extension("grf"), source.with_file_name(usual_snapshot(&name)));
        Target { name, source, output, snapshot, ..Default::default() }
    }
}

impl Project {
    pub const FILE: &str = "grfc.toml";

    /// The nearest `grfc.toml` in an absolute folder or above it.
    pub fn find(files: &dyn FileSystem, folder: &Path) -> Option<PathBuf> {
        let is_there = |path: &PathBuf| match files.read(path) {
            Ok(_) => true,
            // One that cannot be read is reported rather than passed over for another project's.
            Err(error) => !matches!(error.kind(), std::io::ErrorKind::NotFound | std::io::ErrorKind::NotADirectory),
        };
        folder.ancestors().map(|folder| folder.join(Project::FILE)).find(is_there)
    }

    /// Reads a `grfc.toml`. After an error there is no project.
    pub fn load(
        files: &dyn FileSystem,
        path: &Path,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Project> {
        let name = path.shown();
        let file = files.read(path).and_then(|bytes| sources.add(&name, bytes));
        let file = file.map_err(|error| format!("cannot read {name}: {error}"));
        let file = diagnostics.accept(file, "unreadable", Span::NONE)?;
        let mut found = Diagnostics::default();
        let targets = settings::read(&sources[file], &mut found);
        found.0.sort_by_key(|said| said.primary.span.start);
        let project = (!found.has_errors()).then(|| Project { root: path.with_file_name(""), targets });
        diagnostics.append(found);
        project
    }

    /// The texts and releases that its targets name, as paths from the working directory. `with_includes` preprocesses each source.
    pub fn texts(&self, with_includes: bool) -> Vec<PathBuf> {
        let (disk, mut texts) = (Disk { root: self.root.clone() }, Vec::new());
        for Target { source, options, documents, last_release, .. } in &self.targets {
            let languages = &options.languages;
            texts.extend([source.clone(), languages.tags_file.clone(), languages.folder.join(&languages.default_file)]);
            texts.extend([&documents.readme, &documents.licence, &documents.changelog].into_iter().flatten().cloned());
            texts.extend(last_release.clone());
            if with_includes {
                let options = Options { expansion: Expansion::Only, ..options.clone() };
                let expanded = super::compile(&disk, Input::Path(source.clone()), &options, &Progress::default());
                texts.extend(expanded.texts_and_sounds(&disk));
            }
        }
        texts.iter().map(|text| self.root.join(text)).collect()
    }
}

fn usual_snapshot(name: &str) -> PathBuf {
    format!("tests/{name}.txt").into()
}

/// Whether a name can be a target's, which makes it part of file names on every system.
fn is_target_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(char::is_alphanumeric)
        && name.chars().all(|character| character.is_alphanumeric() || "-_.".contains(character))
}
