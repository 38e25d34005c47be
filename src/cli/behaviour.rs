//! The part of `grfc test` that runs `tests/*.toml`.

use super::Outcome;
use super::jobs::Job;
use super::runnable::{self, Runnable};
use super::said::Said;
use super::stored_pictures::StoredPictures;
use crate::diagnostics::{Diagnostics, counted};
use crate::driver::{Compilation, TestFile};
use crate::grf::read::Grf;
use crate::inspect::run::{Coverage, Placed, Test, Tester};
use crate::source::{Disk, FileSystem, Shown, Sources, Span, has_ending};
use indexmap::IndexSet;
use std::path::{Path, PathBuf};

const FOLDER: &str = "tests";
/// In that folder, with one for each target in it.
const PICTURES: &str = "pictures";

/// The tests of one target.
#[derive(Default)]
pub struct Suite {
    sources: Sources,
    diagnostics: Diagnostics,
    tests: Vec<Test>,
    /// The other NewGRFs that they load.
    others: IndexSet<PathBuf>,
    /// Where their pictures are stored.
    pictures: PathBuf,
}

impl Suite {
    pub fn of(job: &Job) -> Suite {
        let beside = if job.in_project { Path::new("") } else { job.target.source.parent().unwrap_or(Path::new("")) };
        let (folder, mut suite) = (job.path(&beside.join(FOLDER)), Suite::default());
        let mut names = Disk::default().list(&folder).unwrap_or_default();
        // Editors keep their hidden copies and locks beside a file.
        names.retain(|name| has_ending(name, &["toml"]) && !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        names.into_iter().for_each(|name| suite.add(job, &folder.join(name)));
        suite.pictures = folder.join(PICTURES).join(&job.target.name);
        // Some disks do not tell names apart by their case.
        let mut taken = IndexSet::new();
        for Placed { value, span } in suite.tests.iter().filter_map(|test| test.picture.as_ref()) {
            if !taken.insert(value.name.to_lowercase()) && !value.name.is_empty() {
                suite.diagnostics.error("project-value", *span, format!("another test has a picture `{}`", value.name));
            }
        }
        suite
    }

    /// A file is for the target that it names, or that it is named after, and otherwise for every target.
    fn add(&mut self, job: &Job, path: &Path) {
        let name = path.shown();
        let file = Disk::default().read(path).and_then(|bytes| self.sources.add(&name, bytes));
        let file = file.map_err(|error| format!("cannot read {name}: {error}"));
        let Some(file) = self.diagnostics.accept(file, "unreadable", Span::NONE) else { return };
        let Some(TestFile { target, tests }) = TestFile::read(&self.sources[file], &mut self.diagnostics) else {
            return;
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if let Some(Placed { value, span }) = target.as_ref().filter(|_| job.in_project)
            && job.target_names().all(|known| known != value)
        {
            let message = format!("the project has no target `{value}`");
            self.diagnostics.error("project-value", *span, message).suggest(value, job.target_names());
        }
        let meant =
            target.as_ref().map(|target| target.value.as_str()).or(job.target_names().find(|&known| known == stem));
        for (mut test, with) in tests.into_iter().filter(|_| meant.is_none_or(|meant| meant == job.target.name)) {
            for Placed { value, span } in with {
                let path = job.path(&value);
                if !path.is_file() {
                    self.diagnostics.error("unreadable", span, format!("there is no file {}", path.shown()));
                }
                test.with.push(1 + self.others.insert_full(path).0);
            }
            self.tests.push(test);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tests.is_empty() && !self.diagnostics.has_errors()
    }

    /// `built` is the target's .grf and its compilation. With `accepts`, its pictures are stored as they are now.
    pub fn run(
        self,
        job: &Job,
        built: (&[u8], &Compilation),
        wants_coverage: bool,
        accepts: bool,
        said: &Said,
    ) -> Outcome {
        let (bytes, compilation) = built;
        said.add(job, Path::new(""), &self.sources, &self.diagnostics)?;
        let name = &job.target.name;
        if self.tests.is_empty() {
            let note = format!("{name}: no tests of behaviour in {FOLDER}/*.toml, so no range is reached\n");
            return if wants_coverage { said.print(&note) } else { Ok(()) };
        }
        let others = self.others.iter().map(|path| Runnable::read(path)).collect::<Outcome<Vec<_>>>()?;
        let mut files = vec![compilation.runnable(job.path(&job.target.source).shown())];
        let mut grfs = vec![Grf::read(bytes).map_err(|error| error.to_string())?];
        for (grf, file) in others.iter().map(Runnable::drawable).collect::<Outcome<Vec<_>>>()? {
            grfs.push(grf);
            files.push(file);
        }
        let stored =
            StoredPictures { folder: self.pictures, inputs: runnable::inputs(compilation, &job.disk), accepts };
        let check_picture = &|name: &str, picture: &_| stored.check(name, picture);
        let (release, coverage) = (job.target.options.lint.openttd, wants_coverage.then(Coverage::default));
        let mut tester = Tester {
            files: &files,
            grfs: &grfs,
            check_picture,
            release,
            coverage,
            diagnostics: Diagnostics::default(),
        };
        let passed = tester.run(&self.tests);
        let outcome = said.add(job, Path::new(""), &self.sources, &tester.diagnostics);
        let coverage = tester.coverage.map_or(String::new(), |coverage| coverage.report(&files[0]));
        let summary = format!("{name}: {passed} of {} passed\n{coverage}", counted(self.tests.len(), "test"));
        said.print(&summary).and(outcome)
    }
}
