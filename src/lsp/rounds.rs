//! A round compiles whatever the open documents belong to, unless the last one's result still holds.

use super::analysis::{Analysis, Unit};
use super::document::{Document, Documents, Language};
use super::seen::Seen;
use super::{entry, glance};
use crate::driver::{Compilation, Options, Progress, Project};
use crate::grf::{Effort, SheetMemory};
use crate::lint;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Rounds {
    pub documents: Documents,
    /// Counts the events after which anything on disk may be different.
    pub epoch: u64,
    /// The next change cancels it.
    pub progress: Arc<Progress>,
    /// For each document outside a `grfc.toml`: the entry found for it, and in which epoch.
    entries: FxHashMap<PathBuf, (Option<PathBuf>, u64)>,
    sheets: FxHashMap<PathBuf, Arc<SheetMemory>>,
    /// The analyses of the round in progress.
    fresh: Vec<Arc<Analysis>>,
    /// Those of the last round, and those that a cancelled round had finished.
    previous: Vec<Arc<Analysis>>,
}

/// A newer change has made the round pointless.
pub struct Cancelled;

impl Rounds {
    /// The analyses of large projects are left [unfinished](Analysis::finish).
    pub fn run(&mut self) -> Result<Vec<Arc<Analysis>>, Cancelled> {
        self.keep_fresh();
        let documents = self.documents.clone();
        self.entries.retain(|path, _| documents.get(path).is_some());
        documents.all().try_for_each(|document| self.cover(document))?;
        self.sheets.retain(|root, _| self.fresh.iter().any(|analysis| analysis.unit.root == *root));
        Ok(self.fresh.clone())
    }

    /// Starts a new epoch if any file that the last round has read is different now.
    pub fn notice_changes_on_disk(&mut self) -> bool {
        let has_changed = self.previous.iter().filter(|last| last.seen.has_changed()).count() > 0;
        self.epoch += u64::from(has_changed);
        has_changed
    }

    /// What can be said at once, if only large projects have changed since the last round.
    pub fn glance(&self) -> Option<Vec<Arc<Analysis>>> {
        let each = |last: &Arc<Analysis>| match last.is_current(&self.documents, self.epoch) {
            true => Some(last.clone()),
            false if last.is_large() && last.epoch == self.epoch => {
                glance::at(last, &self.documents, self.epoch).map(Arc::new)
            }
            false => None,
        };
        let has_changed = self.previous.iter().any(|last| !last.is_current(&self.documents, self.epoch));
        self.previous.iter().map(each).collect::<Option<_>>().filter(|_| has_changed)
    }

    /// Frees what the last round has replaced. That takes a moment, so it comes after the publishing.
    pub fn forget_earlier(&mut self) {
        self.previous = std::mem::take(&mut self.fresh);
        self.sheets.values().for_each(|memory| memory.end_round());
    }

    fn keep_fresh(&mut self) {
        for finished in self.fresh.drain(..) {
            self.previous.retain(|old| !old.unit.is(&finished.unit));
            self.previous.push(finished);
        }
    }

    /// Makes sure that the round has the analyses that a document belongs to.
    fn cover(&mut self, document: &Document) -> Result<(), Cancelled> {
        let documents = self.documents.clone();
        let files = documents.over(Path::new(""));
        let (mut root, mut options) = (entry::root_of(document), Options::default());
        if let Some(path) = document.path.parent().and_then(|folder| Project::find(&files, folder)) {
            let (mut loading, seen) = (Compilation::default(), Seen::default());
            seen.add(path.clone());
            let project = Project::load(&files, &path, &mut loading.sources, &mut loading.diagnostics);
            root = path.with_file_name("");
            let unit = Unit { root: root.clone(), source: Some(path), target: String::new(), options };
            if !self.fresh.iter().any(|done| done.unit.is(&unit)) {
                let mut analysis = Analysis::new(unit, loading, &documents, self.epoch);
                analysis.seen = seen;
                analysis.finish(&Progress::default());
                self.fresh.push(Arc::new(analysis));
            }
            let Some(Project { targets, .. }) = project else { return Ok(()) };
            options = targets[0].options.clone();
            for target in targets {
                let (source, options) = (Some(target.source), target.options);
                self.analyse(Unit { root: root.clone(), source, target: target.name, options })?;
            }
        }
        let is_part = |analysis: &Arc<Analysis>| !analysis.unit.target.is_empty() && analysis.reads(&document.path);
        if document.language == Language::Other || self.fresh.iter().any(is_part) {
            return Ok(());
        }
        let itself = document.path.strip_prefix(&root).ok().filter(|_| document.language != Language::Strings);
        let source = self.entry_of(document, &root, &options).or(itself.map(Path::to_owned));
        self.analyse(Unit { root, source, target: String::new(), options })
    }

    /// A search preprocesses each candidate, so it is repeated only after a save, and only if the result is in doubt.
    fn entry_of(&mut self, document: &Document, root: &Path, options: &Options) -> Option<PathBuf> {
        let readers = self.fresh.iter().chain(&self.previous);
        let readers = readers.filter(|analysis| analysis.unit.root == root && analysis.reads(&document.path));
        let entry = match self.entries.get(&document.path) {
            Some((entry, epoch)) if *epoch == self.epoch => return entry.clone(),
            Some((None, _))
                if readers.clone().any(|own| own.unit.source.is_some() && !own.compilation.has_errors()) =>
            {
                None
            }
            _ => readers
                .filter(|analysis| {
                    document.language != Language::Strings || analysis.compilation.model.header.is_some()
                })
                .find_map(|analysis| analysis.unit.source.clone().filter(|source| root.join(source) != document.path))
                .or_else(|| entry::find(&self.documents, root, document, options)),
        };
        self.entries.insert(document.path.clone(), (entry.clone(), self.epoch));
        entry
    }

    fn analyse(&mut self, mut unit: Unit) -> Result<(), Cancelled> {
        if self.fresh.iter().any(|done| done.unit.is(&unit)) {
            return Ok(());
        }
        let previous = self.previous.iter().find(|old| old.unit.is(&unit));
        if let Some(current) = previous.filter(|old| old.is_current(&self.documents, self.epoch)) {
            self.fresh.push(current.clone());
            return Ok(());
        }
        unit.options.pack(Effort::Inspect);
        unit.options.lint.depth = lint::Depth::Everything;
        unit.options.sheet_memory = Some(self.sheets.entry(unit.root.clone()).or_default().clone());
        let seen = Seen::default();
        let compilation = unit.begin(&self.documents, &self.progress, &seen);
        let mut analysis = Analysis::new(unit, compilation, &self.documents, self.epoch).succeed(previous);
        analysis.seen = seen;
        if !analysis.is_large() {
            analysis.finish(&self.progress);
        }
        if self.progress.is_cancelled() {
            return Err(Cancelled);
        }
        self.fresh.push(Arc::new(analysis));
        Ok(())
    }
}
