//! `grfc new`.

use super::output::{self, Outputs};
use super::{Failure, Outcome, report};
use crate::diagnostics::Diagnostics;
use crate::driver::{self, Input, Progress, Project, SAMPLES};
use crate::grf::read::Grf;
use crate::inspect::{dump::Subject, snapshot};
use crate::source::{Memory, Shown, Sources};
use clap::builder::PossibleValuesParser;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder. The NewGRF gets the same name
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The sample to start from
    #[arg(long, default_value = SAMPLES[0].kind, value_parser = PossibleValuesParser::new(SAMPLES.iter().map(|sample| sample.kind)))]
    kind: String,
}

pub fn run(Arguments { folder, kind }: Arguments) -> Outcome {
    let sample = SAMPLES.iter().find(|sample| sample.kind == kind).expect("the kind was checked as it was parsed");
    let named = folder.canonicalize().unwrap_or_else(|_| folder.clone());
    let title = named.file_name().unwrap_or_default().to_string_lossy();
    let mut files = Memory(sample.project(&title, RandomState::new().hash_one(()) as u32).into_iter().collect());
    let (path, text) = first_snapshot(&files).expect("the tests make a project of every sample");
    files.0.insert(path, text.into_bytes());

    let paths = || files.0.keys().map(|path| folder.join(path));
    let taken: Vec<_> = paths().filter(|path| path.symlink_metadata().is_ok()).map(|path| path.shown()).collect();
    if !taken.is_empty() {
        return Err(Failure::Error(format!("nothing was made, as it would overwrite {}", taken.join(", "))));
    }
    let outputs = Outputs::default();
    for (path, bytes) in paths().zip(files.0.values()) {
        output::make_folder_for(&path)?;
        outputs.add_bytes(&path, bytes)?;
    }
    outputs.commit()?;
    report::to_stderr(format!("made a project in {}; run `grfc build` there\n", folder.shown()).as_bytes());
    Ok(())
}

fn first_snapshot(files: &Memory) -> Option<(PathBuf, String)> {
    let project = Project::load(files, Path::new(Project::FILE), &mut Sources::default(), &mut Diagnostics::default());
    let target = project?.targets.pop()?;
    let mut compilation = driver::compile(files, Input::Path(target.source), &target.options, &Progress::default());
    let mut bytes = Vec::new();
    compilation.encode(&target.options)?.write_to(&mut bytes).ok()?;
    let (grf, source) = (Grf::read(&bytes).ok()?, compilation.runnable(String::new()));
    Some((target.snapshot, snapshot::write(&Subject::new(&grf, Some(&source)).ok()?)))
}
