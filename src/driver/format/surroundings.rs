//! Finds the sources that may be read together with a file, and the builds that may read it.

use crate::diagnostics::Diagnostics;
use crate::driver::Project;
use crate::nml::format::is_source;
use crate::preprocess::{self, Outline};
use crate::source::{FileSystem, Locator, Sources};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

/// Ends the search in a tree that is no project, or whose links go round in circles.
const MAX_ENTRIES: usize = 50_000;

/// One run of the preprocessor. All paths are absolute.
pub struct Build {
    pub source: PathBuf,
    pub options: preprocess::Options,
}

#[derive(Default)]
pub struct Surroundings {
    pub texts: BTreeMap<PathBuf, Vec<u8>>,
    pub builds: Vec<Build>,
    /// The last part of each name in an `#include`, in lower case. Its folder may come from an unknown `-I`.
    included_names: BTreeSet<String>,
}

/// The folder of the project that a file belongs to, if anything marks one.
pub fn root_of<'a>(files: &dyn FileSystem, path: &'a Path) -> Option<&'a Path> {
    let has = |folder: &Path, name| files.list(&folder.join(name)).is_ok();
    let above = || path.ancestors().skip(1);
    let is_top = |folder: &&Path| files.read(&folder.join(Project::FILE)).is_ok() || has(folder, ".git");
    above().find(is_top).or_else(|| above().find(|folder| has(folder, "lang")))
}

impl Surroundings {
    /// Without a root, only the folders from each of `paths` up to `here` are searched, and none below them.
    pub fn find(files: &dyn FileSystem, root: Option<&Path>, here: &Path, paths: &[&Path]) -> Surroundings {
        let mut folders: BTreeSet<&Path> = paths.iter().filter_map(|path| path.parent()).collect();
        let above = paths.iter().flat_map(|path| path.ancestors().skip(1));
        folders.extend(above.filter(|folder| folder.starts_with(here)));
        let listed = match root {
            Some(root) => list(files, [root], true),
            None => list(files, folders, false),
        };

        let mut found = Surroundings::default();
        listed.iter().filter(|path| path.ends_with(Project::FILE)).for_each(|path| found.add_targets(files, path));
        let mut waiting: Vec<_> = listed.into_iter().filter(|path| is_source(path)).collect();
        waiting.extend(paths.iter().map(|&path| path.to_owned()));
        waiting.extend(found.builds.iter().map(|build| build.source.clone()));
        let includers = found.read(files, waiting);

        // Where no grfc.toml says what is built, it is any source that nothing includes.
        for source in includers {
            if !found.is_included(&source) && found.builds.iter().all(|build| build.source != source) {
                found.builds.push(Build::guessed(source, root.unwrap_or(here)));
            }
        }
        found
    }

    pub fn is_included(&self, path: &Path) -> bool {
        self.included_names.contains(&last_part(&path.to_string_lossy()))
    }

    /// A faulty `grfc.toml` is for `build` and `check` to report.
    fn add_targets(&mut self, files: &dyn FileSystem, path: &Path) {
        let Some(project) = Project::load(files, path, &mut Sources::default(), &mut Diagnostics::default()) else {
            return;
        };
        for target in
            project.targets.into_iter().filter(|target| !crate::driver::is_nfo(&target.source.to_string_lossy()))
        {
            let mut options = target.options.preprocess;
            options.include_folders.iter_mut().for_each(|folder| *folder = project.root.join(&folder));
            options.include_folders.push(project.root.clone());
            let source = Locator::new(files).locate(&project.root.join(target.source).to_string_lossy()).0;
            self.builds.push(Build { source, options });
        }
    }

    /// Reads these files and all that they may include, and tells which of them include any.
    fn read(&mut self, files: &dyn FileSystem, mut waiting: Vec<PathBuf>) -> BTreeSet<PathBuf> {
        let (mut includers, mut locator) = (BTreeSet::new(), Locator::new(files));
        let searched: BTreeSet<_> =
            self.builds.iter().flat_map(|build| build.options.include_folders.clone()).collect();
        while let Some(path) = waiting.pop() {
            let mut sources = Sources::default();
            if self.texts.contains_key(&path) {
                continue;
            }
            let Ok(file) = files.read(&path).and_then(|bytes| sources.add("", bytes)) else { continue };
            let outline = Outline::of(&sources[file].bytes);
            for name in &outline.includes {
                self.included_names.insert(last_part(name));
                let folders = path.parent().into_iter().chain(searched.iter().map(PathBuf::as_path));
                waiting.extend(folders.map(|folder| locator.locate(&folder.join(name).to_string_lossy()).0));
            }
            if outline.has_computed_include || !outline.includes.is_empty() {
                includers.insert(path.clone());
            }
            self.texts.insert(path, sources[file].bytes.clone());
        }
        includers
    }
}

impl Build {
    /// A source with no options, as it would be built from a folder.
    pub fn guessed(source: PathBuf, folder: &Path) -> Build {
        Build { source, options: preprocess::Options { defines: Vec::new(), include_folders: vec![folder.to_owned()] } }
    }
}

fn last_part(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase()
}

/// The entries that are not hidden, the nearest first.
fn list<'a>(files: &dyn FileSystem, folders: impl IntoIterator<Item = &'a Path>, descends: bool) -> Vec<PathBuf> {
    let (mut found, mut waiting) = (Vec::new(), folders.into_iter().map(Path::to_owned).collect::<VecDeque<_>>());
    while let Some(folder) = waiting.pop_front().filter(|_| found.len() < MAX_ENTRIES) {
        let names = files.list(&folder).unwrap_or_default();
        for name in names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b".")) {
            found.push(folder.join(name));
            waiting.extend(descends.then(|| folder.join(name)));
        }
    }
    found
}
