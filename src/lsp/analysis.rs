//! One compilation, with the way from its spans to the editor's places.

use super::carried::Carried;
use super::document::{Document, Documents, Language};
use super::lines::Lines;
use super::outline::{self, Context, Walker};
use super::seen::Seen;
use crate::diagnostics::Diagnostics;
use crate::driver::{self, Compilation, Input, Options, Progress};
use crate::lang::Languages;
use crate::nml::check::definitions::{self, Definition, Kind};
use crate::nml::check::resolutions::{self, Reference, Referent};
use crate::source::{File, FileId, Span, StepKind, normalise, uri_of};
use gen_lsp_types::Location;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Up to this size, all the rules together take less time than an author notices.
const LARGE_SOURCE_BYTES: usize = 512 << 10;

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

    /// See [`driver::begin`].
    pub fn begin(&self, documents: &Documents, progress: &Progress, seen: &Seen) -> Compilation {
        let mut files = documents.over(&self.root);
        (files.progress, files.seen) = (Some(progress), Some(seen));
        let Some(source) = &self.source else {
            let mut only = Compilation::default();
            only.languages = Languages::load(&files, &mut only.sources, &self.options.languages, &mut only.diagnostics);
            return only;
        };
        driver::begin(&files, Input::Path(source.clone()), &self.options, progress)
    }

    /// All the way, with no rules about the game.
    pub fn compile(&self, documents: &Documents, adjust: impl FnOnce(&mut Options)) -> Option<Compilation> {
        let mut options = self.options.clone();
        options.lint.depth = crate::lint::Depth::Nothing;
        adjust(&mut options);
        let input = Input::Path(self.source.clone()?);
        Some(driver::compile(&documents.over(&self.root), input, &options, &Progress::default()))
    }
}

/// A compilation without errors, with its .grf.
pub struct Built {
    pub compilation: Compilation,
    pub bytes: Vec<u8>,
}

pub struct Analysis {
    pub unit: Unit,
    /// It is not lowered, and its own diagnostics are not sorted.
    pub compilation: Compilation,
    /// As they were.
    pub documents: Documents,
    pub epoch: u64,
    pub seen: Seen,
    /// The texts that an author wrote, which the preprocessor's output is not.
    files: FxHashMap<PathBuf, FileId>,
    lines: Vec<OnceLock<Lines>>,
    early: Diagnostics,
    /// The early diagnostics and the late ones, once the analysis is finished.
    all: OnceLock<Diagnostics>,
    /// It is shown too, until this analysis is finished.
    pub carried: Carried,
    definitions: OnceLock<Vec<Definition>>,
    references: OnceLock<Vec<Reference>>,
    built: OnceLock<Option<Box<Built>>>,
    /// What surrounds the `#include` of each file.
    surroundings: OnceLock<FxHashMap<FileId, Context>>,
    /// While the preprocessor fails, as on a half-typed use of a macro: the last analysis that got further.
    earlier: Option<Arc<Analysis>>,
}

impl Analysis {
    pub fn new(unit: Unit, compilation: Compilation, documents: &Documents, epoch: u64) -> Analysis {
        let all = compilation.sources.files();
        let written = all.iter().enumerate().filter(|(_, file)| is_written(file));
        let files = written.map(|(index, file)| (normalise(&unit.root.join(&file.name)), FileId::new(index)));
        Analysis {
            files: files.collect(),
            lines: all.iter().map(|_| OnceLock::new()).collect(),
            early: compilation.sorted(compilation.diagnostics.clone(), &unit.options),
            unit,
            compilation,
            documents: documents.clone(),
            epoch,
            seen: Seen::default(),
            all: OnceLock::new(),
            carried: Carried::default(),
            definitions: OnceLock::new(),
            references: OnceLock::new(),
            built: OnceLock::new(),
            surroundings: OnceLock::new(),
            earlier: None,
        }
    }

    pub fn succeed(mut self, previous: Option<&Arc<Analysis>>) -> Analysis {
        let Compilation { preprocessed, tree, program, .. } = &self.compilation;
        let has_parsed = preprocessed.is_none() || !tree.statements.is_empty() || !program.records.is_empty();
        self.earlier =
            previous.filter(|_| !has_parsed).map(|previous| previous.earlier.as_ref().unwrap_or(previous).clone());
        if let Some(previous) = previous.filter(|_| self.is_large()) {
            let early: FxHashSet<_> = previous.early.0.iter().map(|said| (said.primary.span, &said.message)).collect();
            self.carried = Carried::from(previous, |said| !early.contains(&(said.primary.span, &said.message)));
        }
        self
    }

    /// Whether its first diagnostics should be shown without waiting for the others.
    pub fn is_large(&self) -> bool {
        let Compilation { sources, entry, tree, .. } = &self.compilation;
        !tree.statements.is_empty() && entry.is_some_and(|entry| sources[entry].bytes.len() > LARGE_SOURCE_BYTES)
    }

    /// Lowers the source, reads its images and runs the rules. It can be tried again if it is cancelled.
    pub fn finish(&self, progress: &Progress) {
        if self.is_finished() || progress.is_cancelled() {
            return;
        }
        let mut files = self.documents.over(&self.unit.root);
        (files.progress, files.seen) = (Some(progress), Some(&self.seen));
        let mut all = self.compilation.diagnostics.clone();
        let product = self.compilation.finish(&files, &self.unit.options, progress);
        product.into_iter().for_each(|product| all.append(product.diagnostics));
        if !progress.is_cancelled() {
            let _ = self.all.set(self.compilation.sorted(all, &self.unit.options));
        }
    }

    /// It takes as long as a build, and is done only when someone asks.
    pub fn built(&self) -> Option<&Built> {
        let build = || {
            let mut compilation = self.unit.compile(&self.documents, |options| {
                (options.lower.marks, options.lint.levels) = (true, Default::default());
                options.optimise(false);
            })?;
            let encoded = if compilation.has_errors() { None } else { compilation.encode(&self.unit.options) }?;
            let mut bytes = Vec::new();
            encoded.write_to(&mut bytes).ok()?;
            Some(Box::new(Built { compilation, bytes }))
        };
        self.built.get_or_init(|| if self.compilation.has_errors() { None } else { build() }).as_deref()
    }

    pub fn is_finished(&self) -> bool {
        self.all.get().is_some()
    }

    /// Those that are known so far.
    pub fn diagnostics(&self) -> &Diagnostics {
        self.all.get().unwrap_or(&self.early)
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
        self.epoch == epoch && self.has_seen_all(documents)
    }

    pub fn has_seen_all(&self, documents: &Documents) -> bool {
        documents.all().all(|open| self.has_seen(documents, &open.path) || !self.reads(&open.path))
    }

    /// The span of some of a document's bytes, unless it has changed since. A byte-order mark has none.
    pub fn span_of(&self, documents: &Documents, document: &Document, bytes: Range<usize>) -> Option<Span> {
        let file = self.files.get(&document.path).filter(|_| self.has_seen(documents, &document.path))?;
        let within = |offset: usize| offset.saturating_sub(document.mark());
        Some(self.compilation.sources[*file].span(within(bytes.start)..within(bytes.end)))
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
                Location { uri: uri_of(&path).into(), range }
            }
        })
    }

    pub fn text(&self, span: Span) -> &str {
        str::from_utf8(self.compilation.sources.bytes(span)).unwrap_or_default()
    }

    pub fn surroundings(&self, path: &Path) -> Option<Context> {
        let Compilation { sources, entry, .. } = &self.compilation;
        let entry = &sources[(*entry)?];
        let find_all = || {
            let (mut walker, mut found) =
                (Walker::new(&entry.bytes, Context::default()).without_mentions(), FxHashMap::default());
            let is_nml = Language::of(Path::new(&entry.name)) == Language::Nml;
            for step in entry.origins().iter().filter(|_| is_nml).flat_map(|origins| origins.steps.iter()) {
                if let StepKind::File { file, .. } = step.kind {
                    walker.advance(step.start as usize);
                    found.entry(file).or_insert(walker.context());
                }
            }
            found
        };
        self.surroundings.get_or_init(find_all).get(self.files.get(path)?).copied()
    }

    /// The macros, then what the source defines, then the strings.
    pub fn definitions(&self) -> &[Definition] {
        self.definitions.get_or_init(|| {
            let Compilation { sources, preprocessed, languages, tree, model, .. } = &self.compilation;
            let macros = preprocessed.iter().flat_map(|output| &output.definitions).map(|&given| {
                let after_name = Span::new(given.name.end, given.whole.end.max(given.name.end));
                let placed = |name: Range<usize>| {
                    Span::new(after_name.start + name.start as u32, after_name.start + name.end as u32)
                };
                let parameters = outline::macro_parameters(sources.bytes(after_name)).map(placed).collect();
                Definition { parameters, ..Definition::new(Kind::Macro, given.name, given.whole) }
            });
            let strings = languages.strings().filter_map(|id| languages.files().first()?.definition(id));
            let strings = strings.map(|given| Definition::new(Kind::String, given.name, given.name.to(given.text)));
            macros.chain(definitions::of(tree, model)).chain(strings).collect()
        })
    }

    /// What the preprocessor and the checker took each name for.
    pub fn references(&self) -> &[Reference] {
        self.references.get_or_init(|| {
            let Compilation { sources, preprocessed, languages, tree, .. } = &self.compilation;
            let macros = preprocessed.as_ref().map_or(&[][..], |output| &output.definitions);
            let of_macro = |span, name| Reference { span, referent: Referent::Own(Kind::Macro, name) };
            let uses = preprocessed.iter().flat_map(|output| output.uses());
            let mut all = resolutions::resolve(tree, sources, languages, &self.definitions()[macros.len()..]);
            all.extend(macros.iter().map(|given| of_macro(given.name, given.name)));
            all.extend(uses.map(|used| of_macro(used.name, macros[used.definition as usize].name)));
            all
        })
    }
}

/// The macros of the options stand in a file of their own, whose name is in angle brackets.
fn is_written(file: &File) -> bool {
    file.origins().is_none() && !file.name.starts_with('<')
}
