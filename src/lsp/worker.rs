//! Compiles whatever the open documents belong to, each time that they change.

use super::analysis::{Analysis, Unit};
use super::answers::Method;
use super::diagnostics::Publisher;
use super::document::{Document, Documents, Language};
use super::entry;
use super::view::View;
use crate::driver::{Compilation, Options, Progress, Project};
use crate::grf::{Effort, SheetMemory};
use lsp_server::{ErrorCode, Message, Request, Response};
use rustc_hash::FxHashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

pub enum Job {
    /// With the server's epoch, and what the next change will cancel.
    Compile(Documents, u64, Arc<Progress>),
    Answer(&'static Method, Request),
}

/// The latest results, for both threads.
#[derive(Default)]
pub struct Shared(Mutex<Vec<Arc<Analysis>>>);

impl Shared {
    pub fn analyses(&self) -> Vec<Arc<Analysis>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

pub struct Worker {
    client: Sender<Message>,
    shared: Arc<Shared>,
    publisher: Publisher,
    documents: Documents,
    epoch: u64,
    progress: Arc<Progress>,
    /// For each document outside a `grfc.toml`: the entry found for it, and in which epoch.
    entries: FxHashMap<PathBuf, (Option<PathBuf>, u64)>,
    sheets: FxHashMap<PathBuf, Arc<SheetMemory>>,
    /// The analyses of the round in progress.
    fresh: Vec<Arc<Analysis>>,
    /// Those of the last round, and those that a cancelled round had finished.
    previous: Vec<Arc<Analysis>>,
}

/// A newer change has made the round pointless.
struct Cancelled;

impl Worker {
    pub fn new(client: Sender<Message>, shared: Arc<Shared>) -> Worker {
        Worker {
            publisher: Publisher::new(client.clone()),
            client,
            shared,
            documents: Documents::default(),
            epoch: 0,
            progress: Arc::default(),
            entries: FxHashMap::default(),
            sheets: FxHashMap::default(),
            fresh: Vec::new(),
            previous: Vec::new(),
        }
    }

    pub fn run(mut self, jobs: Receiver<Job>) {
        let mut questions: Vec<(&Method, Request)> = Vec::new();
        let mut is_due = false;
        while let Ok(first) = jobs.recv() {
            for job in std::iter::once(first).chain(jobs.try_iter()) {
                match job {
                    Job::Answer(method, request) => questions.push((method, request)),
                    Job::Compile(documents, epoch, progress) => {
                        // Their positions may be in text that has gone.
                        for (_, request) in questions.drain(..if epoch == self.epoch { questions.len() } else { 0 }) {
                            let code = ErrorCode::ContentModified as i32;
                            let _ = self
                                .client
                                .send(Response::new_err(request.id, code, "the text has changed".into()).into());
                        }
                        (self.documents, self.epoch, self.progress, is_due) = (documents, epoch, progress, true);
                    }
                }
            }
            if is_due {
                match catch_unwind(AssertUnwindSafe(|| self.round())) {
                    Ok(Err(Cancelled)) => continue,
                    Ok(Ok(())) => {}
                    Err(_) => self.publisher.report_failure(),
                }
                is_due = false;
            }
            for (method, request) in questions.drain(..) {
                let _ = self.client.send(method.answer(&View::new(&self.documents, &self.shared), request).into());
            }
        }
    }

    fn round(&mut self) -> Result<(), Cancelled> {
        for finished in self.fresh.drain(..) {
            self.previous.retain(|old| !old.unit.is(&finished.unit));
            self.previous.push(finished);
        }
        let documents = self.documents.clone();
        self.entries.retain(|path, _| documents.get(path).is_some());
        documents.all().try_for_each(|document| self.cover(document))?;

        let analyses = std::mem::take(&mut self.fresh);
        self.sheets.retain(|root, _| analyses.iter().any(|analysis| analysis.unit.root == *root));
        *self.shared.0.lock().unwrap_or_else(PoisonError::into_inner) = analyses.clone();
        self.publisher.publish(&analyses, &documents);
        self.previous = analyses;
        // Made now, while the author pauses, it will not hold up a completion.
        self.previous.iter().filter(|_| !self.progress.is_cancelled()).for_each(|analysis| _ = analysis.best().index());
        Ok(())
    }

    /// Makes sure that the round has the analyses that a document belongs to.
    fn cover(&mut self, document: &Document) -> Result<(), Cancelled> {
        let documents = self.documents.clone();
        let files = documents.over(Path::new(""));
        let (mut root, mut options) = (entry::root_of(document), Options::default());
        if let Some(path) = document.path.parent().and_then(|folder| Project::find(&files, folder)) {
            let mut loading = Compilation::default();
            let project = Project::load(&files, &path, &mut loading.sources, &mut loading.diagnostics);
            root = path.with_file_name("");
            let unit = Unit { root: root.clone(), source: Some(path), target: String::new(), options };
            if !self.fresh.iter().any(|done| done.unit.is(&unit)) {
                self.fresh.push(Arc::new(Analysis::new(unit, loading, &documents, self.epoch)));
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
        unit.options.sheet_memory = Some(self.sheets.entry(unit.root.clone()).or_default().clone());
        let compilation = unit.compile(&self.documents, &self.progress);
        if self.progress.is_cancelled() {
            return Err(Cancelled);
        }
        self.fresh.push(Arc::new(Analysis::new(unit, compilation, &self.documents, self.epoch).succeed(previous)));
        Ok(())
    }
}
