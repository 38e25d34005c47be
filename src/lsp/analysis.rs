//! One compilation, with the way from its spans to the editor's places.

use super::document::{Documents, Language};
use super::lines::Lines;
use super::outline::{self, Context, Definition, Walker};
use super::protocol::Location;
use crate::driver::{self, Compilation, Input, Options, Progress};
use crate::lang::Languages;
use crate::lint;
use crate::source::{File, FileId, Span, StepKind, normalise, uri_of};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// What is compiled.
#[derive(Clone)]
pub struct Unit {
    pub root: PathBuf,
    /// None where there are only language files.
    pub source: Option<PathBuf>,
    /// Its name in `grfc.toml`, if it has one.
    pub target: String,
    pub options: Options,
}

impl Unit {
    pub fn is(&self, other: &Unit) -> bool {
        (&self.root, &self.source, &self.target) == (&other.root, &other.source, &other.target)
    }

    pub fn compile(&self, documents: &Documents, progress: &Progress) -> Compilation {
        let mut files = documents.over(&self.root);
        files.progress = Some(progress);
        let Some(source) = &self.source else {
            let mut only = Compilation::default();
            only.languages = Languages::load(&files, &mut only.sources, &self.options.languages, &mut only.diagnostics);
            lint::sort_out(&mut only.diagnostics, &only.sources, &self.options.lint.levels);
            return only;
        };
        let mut options = self.options.clone();
        options.lint.depth = lint::Depth::Everything;
        driver::compile(&files, Input::Path(source.clone()), &options, progress)
    }
}

pub struct Analysis {
    pub unit: Unit,
    pub compilation: Compilation,
    /// As they were.
    documents: Documents,
    epoch: u64,
    /// The texts that an author wrote, which the preprocessor's output is not.
    files: FxHashMap<PathBuf, FileId>,
    lines: Vec<OnceLock<Lines>>,
    index: OnceLock<Index>,
    /// While the preprocessor fails, as on a half-typed use of a macro: the last analysis that got further.
    earlier: Option<Arc<Analysis>>,
}

#[derive(Default)]
pub struct Index {
    pub definitions: Vec<(FileId, Definition)>,
    /// What surrounds the `#include` of a file.
    surroundings: FxHashMap<FileId, Context>,
}

impl Analysis {
    pub fn new(unit: Unit, compilation: Compilation, documents: &Documents, epoch: u64) -> Analysis {
        let all = compilation.sources.files();
        let written = all.iter().enumerate().filter(|(_, file)| is_written(file));
        let files = written.map(|(index, file)| (normalise(&unit.root.join(&file.name)), FileId::new(index)));
        Analysis {
            files: files.collect(),
            lines: all.iter().map(|_| OnceLock::new()).collect(),
            unit,
            compilation,
            documents: documents.clone(),
            epoch,
            index: OnceLock::new(),
            earlier: None,
        }
    }

    pub fn succeed(mut self, previous: Option<&Arc<Analysis>>) -> Analysis {
        let Compilation { preprocessed, tree, program, .. } = &self.compilation;
        let has_parsed = preprocessed.is_none() || !tree.statements.is_empty() || !program.records.is_empty();
        self.earlier =
            previous.filter(|_| !has_parsed).map(|previous| previous.earlier.as_ref().unwrap_or(previous).clone());
        self
    }

    /// The analysis that knows most about the names.
    pub fn best(&self) -> &Analysis {
        self.earlier.as_deref().unwrap_or(self)
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys().chain(self.earlier.iter().flat_map(|earlier| earlier.files.keys()))
    }

    pub fn reads(&self, path: &Path) -> bool {
        self.files.contains_key(path) || self.best().files.contains_key(path)
    }

    /// Whether a file is still as it was compiled.
    fn has_seen(&self, documents: &Documents, path: &Path) -> bool {
        self.documents.get(path).map(Arc::as_ptr) == documents.get(path).map(Arc::as_ptr)
    }

    pub fn is_current(&self, documents: &Documents, epoch: u64) -> bool {
        self.epoch == epoch
            && documents.all().all(|open| self.has_seen(documents, &open.path) || !self.reads(&open.path))
    }

    /// The span of a place in an open document, unless that has changed since.
    pub fn span_at(&self, documents: &Documents, path: &Path, offset: usize) -> Option<Span> {
        let file = &self.compilation.sources[*self.files.get(path).filter(|_| self.has_seen(documents, path))?];
        let offset = offset.checked_sub(documents.get(path)?.mark())?;
        Some(file.span(offset..offset))
    }

    /// Where the author wrote a span.
    pub fn locate(&self, span: Span) -> Option<Location> {
        let sources = &self.compilation.sources;
        let span = sources.origin(span);
        let index = sources.files().partition_point(|file| file.start() <= span.start).checked_sub(1)?;
        let file = Some(&sources.files()[index]).filter(|file| is_written(file))?;
        let within = |offset: u32| (offset.saturating_sub(file.start()) as usize).min(file.bytes.len());
        let (start, end) = (within(span.start), within(span.end.max(span.start)));
        let path = normalise(&self.unit.root.join(&file.name));
        Some(match self.documents.get(&path) {
            Some(document) => document.location(start + document.mark()..end + document.mark()),
            None => {
                let range = self.lines[index].get_or_init(|| Lines::new(&file.bytes)).range(start..end);
                Location { uri: uri_of(&path), range }
            }
        })
    }

    pub fn surroundings(&self, path: &Path) -> Option<Context> {
        self.index().surroundings.get(self.files.get(path)?).copied()
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let Compilation { sources, entry, preprocessed, languages, .. } = &self.compilation;
            let mut index = Index::default();
            for definition in preprocessed.iter().flat_map(|output| &output.definitions) {
                let file =
                    FileId::new(sources.files().partition_point(|file| file.start() <= definition.name.start) - 1);
                let within = |offset: u32| (offset - sources[file].start()) as usize;
                let name = within(definition.name.start)..within(definition.name.end);
                index
                    .definitions
                    .push((file, Definition::of_macro(&sources[file].bytes, name, within(definition.whole.end))));
            }
            if let Some(entry) = entry.filter(|&entry| Language::of(Path::new(&sources[entry].name)) == Language::Nml) {
                let mut walker = Walker::new(&sources[entry].bytes, Context::default()).without_mentions();
                for step in sources[entry].origins().iter().flat_map(|origins| origins.steps.iter()) {
                    if let StepKind::File { file, .. } = step.kind {
                        walker.advance(step.start as usize);
                        index.surroundings.entry(file).or_insert(walker.context());
                    }
                }
                index.definitions.extend(walker.finish().definitions.into_iter().map(|found| (entry, found)));
            }
            if let Some(default) = languages.files().first() {
                let strings = outline::of_strings(&sources[default.file].bytes).definitions;
                index.definitions.extend(strings.into_iter().map(|string| (default.file, string)));
            }
            index
        })
    }
}

/// The macros of the options stand in a file of their own, whose name is in angle brackets.
fn is_written(file: &File) -> bool {
    file.origins().is_none() && !file.name.starts_with('<')
}
