//! What a command works on: the file that it was given, or the targets of the nearest project.

use super::output::{self, Guard};
use super::{Failure, Outcome, compile, report};
use crate::diagnostics::{Diagnostics, closest};
use crate::driver::{Compilation, Project, Target};
use crate::source::{Disk, FileSystem, Sources, normalise, relative};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(clap::Args)]
pub struct Selection {
    /// The source, `-` for standard input, or a project's folder [default: the nearest grfc.toml]
    file: Option<PathBuf>,
    /// Use only this target of the project
    #[arg(long, value_name = "NAME")]
    target: Vec<String>,
}

/// One source to compile. A lone file is a target too.
pub struct Job {
    pub disk: Disk,
    pub target: Target,
    /// Whether the target is one that a `grfc.toml` names.
    pub in_project: bool,
    /// The project that it lies in, even if it is no target of that.
    project: Option<Rc<Project>>,
}

impl Selection {
    pub fn of(file: &Path) -> Selection {
        Selection { file: Some(file.to_owned()), target: Vec::new() }
    }

    /// Whether nothing was named, and there is no project either.
    pub fn is_nothing(&self) -> bool {
        self.file.is_none() && self.project_file().is_none()
    }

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

    /// The file that was named, unless it stands for a project.
    fn source(&self) -> Option<&Path> {
        self.file.as_deref().filter(|file| !file.is_dir() && !file.ends_with(Project::FILE))
    }

    /// The `grfc.toml` that is meant. For a source it is the nearest to that, or else to the working directory.
    pub fn project_file(&self) -> Option<PathBuf> {
        let nearest = |folder: &Path| {
            let here = std::env::current_dir().ok()?;
            let found = Project::find(&Disk::default(), &normalise(&here.join(folder)))?;
            Some(if folder.is_absolute() { found } else { relative(&found, &here) })
        };
        match (&self.file, self.source()) {
            (Some(folder), None) if folder.is_dir() => Some(folder.join(Project::FILE)),
            (Some(file), None) => Some(file.clone()),
            (_, source) => source.and_then(Path::parent).and_then(nearest).or_else(|| nearest(Path::new(""))),
        }
    }

    /// Each job's options are the project's, with the command line's over them.
    pub fn jobs(&self, arguments: &compile::Arguments) -> Outcome<Vec<Job>> {
        let mut jobs = match self.source() {
            Some(source) => vec![self.job_of_source(source)?],
            None => self.jobs_of_project()?,
        };
        jobs.iter_mut().for_each(|job| arguments.lay_over(&mut job.target.options, &job.disk.root));
        Ok(jobs)
    }

    fn jobs_of_project(&self) -> Outcome<Vec<Job>> {
        let Some(path) = self.project_file() else {
            let message = "there is no grfc.toml in this folder or above it; name a source, or run `grfc new`";
            return Err(Failure::Usage(message.to_owned()));
        };
        let project = Rc::new(load(&path)?);
        let job = |target: &Target| Job {
            disk: Disk { root: project.root.clone() },
            target: target.clone(),
            in_project: true,
            project: Some(project.clone()),
        };
        Ok(self.chosen(&project)?.into_iter().map(job).collect())
    }

    /// A target's own source gets that target's settings. Its results lie beside it, as those of any source do.
    fn job_of_source(&self, source: &Path) -> Outcome<Job> {
        let project = self.project_file().map(|path| load_if_it_matters(&path, source)).transpose()?.flatten();
        let (mut disk, mut target) = (Disk::default(), Target::of_source(source.to_owned()));
        let mut owner = None;
        if let Some(project) = &project {
            let is = |named: &Path, file: &Path| output::is_same_file(&project.root.join(named), file);
            let owners = self.chosen(project)?.into_iter().filter(|owner| is(&owner.source, source));
            // If the result is one target's output, it must not get another's settings.
            owner = owners.min_by_key(|owner| !is(&owner.output, &target.output));
            if let Some(Target { source, options, documents, .. }) = owner.cloned() {
                disk.root.clone_from(&project.root);
                target = Target { options, documents, ..Target::of_source(source) };
            }
        }
        if self.target.len() > usize::from(owner.is_some()) {
            return Err(Failure::Usage(
                "with a source, `--target` must name one target that has that source".to_owned(),
            ));
        }
        Ok(Job { disk, target, in_project: false, project: project.map(Rc::new) })
    }

    fn chosen<'a>(&self, project: &'a Project) -> Outcome<Vec<&'a Target>> {
        let names = || project.targets.iter().map(|target| target.name.as_str());
        if let Some(unknown) = self.target.iter().find(|name| names().all(|known| known != *name)) {
            let help = match closest(unknown, names()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("it has {}", names().collect::<Vec<_>>().join(", ")),
            };
            return Err(Failure::Usage(format!("the project has no target `{unknown}`; {help}")));
        }
        let is_chosen = |target: &&Target| self.target.is_empty() || self.target.contains(&target.name);
        Ok(project.targets.iter().filter(is_chosen).collect())
    }
}

fn load(path: &Path) -> Outcome<Project> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let project = Project::load(&Disk::default(), path, &mut sources, &mut diagnostics);
    report::diagnostics(&sources, &diagnostics)?;
    project.ok_or(Failure::Reported(1))
}

/// A mistake in a `grfc.toml` stops the work on a source only if the file mentions that source.
fn load_if_it_matters(path: &Path, source: &Path) -> Outcome<Option<Project>> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let project = Project::load(&Disk::default(), path, &mut sources, &mut diagnostics);
    let name = source.file_name().unwrap_or_default().as_encoded_bytes();
    if source != "-" && sources.files().iter().any(|file| memchr::memmem::find(&file.bytes, name).is_some()) {
        report::diagnostics(&sources, &diagnostics)?;
    }
    Ok(project)
}

impl Job {
    /// Keeps what a compilation of this job read, and what the other targets of its project do.
    pub fn guard(&self, compilation: &Compilation) -> Guard<'_> {
        let tags = self.path(&self.target.options.languages.tags_file);
        Guard::of_compilation(compilation, &self.disk).and([tags]).within(self.project.as_deref())
    }

    /// The names of all targets of its project.
    pub fn target_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.project.iter().flat_map(|project| &project.targets).map(|target| target.name.as_str())
    }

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

/// Refuses, before anything is written, if two jobs have an output in common.
pub fn expect_distinct<Paths: IntoIterator<Item = PathBuf>>(jobs: &[Job], outputs: impl Fn(&Job) -> Paths) -> Outcome {
    output::expect_distinct(jobs.iter().flat_map(|job| outputs(job).into_iter().map(|path| (&*job.target.name, path))))
}

/// For an option that only makes sense with one target.
pub fn expect_one(jobs: &[Job], option: &str) -> Outcome {
    match jobs {
        [_] => Ok(()),
        _ => Err(Failure::Usage(format!("`{option}` is for one target: choose it with `--target NAME`"))),
    }
}
