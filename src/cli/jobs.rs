//! What a command works on: the file that it was given, or the targets of the nearest project.

use super::{Failure, Outcome, compile, report};
use crate::diagnostics::{Diagnostics, closest};
use crate::driver::{Compilation, Project, Target};
use crate::source::{Disk, FileSystem, Sources};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Selection {
    /// The source, `-` for standard input, or a project's folder [default: the nearest grfc.toml]
    file: Option<PathBuf>,
    /// Take only this target of the project
    #[arg(long, value_name = "NAME")]
    target: Vec<String>,
}

/// One source to compile. A lone file is a target too, whose paths start at the working directory.
pub struct Job {
    pub disk: Disk,
    pub target: Target,
    pub in_project: bool,
}

impl Selection {
    pub fn is_piped(&self) -> bool {
        self.file.as_deref() == Some(Path::new("-"))
    }

    /// Standard input has no name for an output to take.
    pub fn needs_output(&self, is_given: bool) -> Outcome {
        match self.is_piped() && !is_given {
            true => Err(Failure::Usage("a source from standard input needs `-o FILE`".to_owned())),
            false => Ok(()),
        }
    }

    /// The `grfc.toml` that is meant, unless a source is.
    pub fn project_file(&self) -> Outcome<Option<PathBuf>> {
        match &self.file {
            Some(folder) if folder.is_dir() => Ok(Some(folder.join(Project::FILE))),
            Some(file) if file.ends_with(Project::FILE) => Ok(Some(file.clone())),
            Some(_) if self.target.is_empty() => Ok(None),
            Some(_) => Err(Failure::Usage("`--target` chooses from a project, and cannot go with a source".to_owned())),
            None => {
                let here =
                    std::env::current_dir().map_err(|error| format!("cannot tell the current folder: {error}"))?;
                let Some(found) = Project::find(&Disk::default(), &here) else {
                    let message = "there is no grfc.toml in this folder or above it; name a source, or run `grfc new`";
                    return Err(Failure::Usage(message.to_owned()));
                };
                let levels = here.components().count() + 1 - found.components().count();
                Ok(Some(std::iter::repeat_n("..", levels).chain([Project::FILE]).collect()))
            }
        }
    }

    /// Each job's options are the project's, with the command line's over them.
    pub fn jobs(&self, arguments: &compile::Arguments) -> Outcome<Vec<Job>> {
        let project_file = self.project_file()?;
        let Project { root, mut targets } = match &project_file {
            Some(path) => load(path)?,
            None => Project::of_source(self.file.clone().unwrap_or_default()),
        };
        let names = || targets.iter().map(|target| target.name.as_str());
        if let Some(unknown) = self.target.iter().find(|name| names().all(|known| known != *name)) {
            let help = match closest(unknown, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("it has {}", names().collect::<Vec<_>>().join(", ")),
            };
            return Err(Failure::Usage(format!("the project has no target `{unknown}`; {help}")));
        }
        targets.retain(|target| self.target.is_empty() || self.target.contains(&target.name));
        let job = |mut target: Target| {
            arguments.lay_over(&mut target.options, &root);
            Job { disk: Disk { root: root.clone() }, target, in_project: project_file.is_some() }
        };
        Ok(targets.into_iter().map(job).collect())
    }
}

fn load(path: &Path) -> Outcome<Project> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let project = Project::load(&Disk::default(), path, &mut sources, &mut diagnostics);
    report::diagnostics(&sources, &diagnostics)?;
    project.ok_or(Failure::Reported(1))
}

impl Job {
    /// A path of the project, as seen from the working directory.
    pub fn path(&self, path: &Path) -> PathBuf {
        self.disk.root.join(path)
    }

    pub fn compile(
        &self,
        files: &dyn FileSystem,
        arguments: &compile::Arguments,
    ) -> Outcome<ManuallyDrop<Compilation>> {
        Ok(arguments.compile(files, compile::input(Some(&self.target.source))?, &self.target.options))
    }
}

/// Runs every job, whatever became of those before it, and fails if one did.
pub fn each(jobs: Vec<Job>, mut run: impl FnMut(Job) -> Outcome) -> Outcome {
    let statuses = jobs.into_iter().filter_map(|job| run(job).err()).map(Failure::show);
    statuses.max().map_or(Ok(()), |status| Err(Failure::Reported(status)))
}

/// For an option that only makes sense with one target.
pub fn expect_one(jobs: &[Job], option: &str) -> Outcome {
    match jobs {
        [_] => Ok(()),
        _ => Err(Failure::Usage(format!("`{option}` is for one target: choose it with `--target NAME`"))),
    }
}
