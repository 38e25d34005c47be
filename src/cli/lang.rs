//! `grfc lang`: how far the translations are, and their upkeep.

use super::jobs::{Job, Selection};
use super::output::{Outputs, Replacing};
use super::{Failure, Outcome, compile, report};
use crate::diagnostics::counted;
use crate::driver::{self, Options, Translations};
use crate::inspect::run::language_named;
use crate::lang::upkeep::{self, Status};
use crate::source::{Disk, File, FileId, Shown, encoded_like};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show for each language which strings are missing, no longer needed (stale) or outdated
    Status {
        #[command(flatten)]
        place: Place,
        #[arg(long, value_enum, default_value_t)]
        format: super::inspect::Format,
    },
    /// Add the missing strings to a translation, and mark those whose default text has changed
    Update {
        /// A code such as `de` or `pt_BR`, a file's name such as `german`, or `all` for every file that there is
        #[arg(default_value = "all")]
        language: String,
        #[command(flatten)]
        place: Place,
    },
}

#[derive(clap::Args)]
pub struct Place {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    compile: compile::Arguments,
}

/// A language folder, and all that is known of its files.
struct Folder {
    /// Where the files' names start.
    root: PathBuf,
    path: PathBuf,
    read: Translations,
}

pub fn run(command: Command) -> Outcome {
    match command {
        Command::Status { place, format } => {
            let mut all = Vec::new();
            for Folder { read, .. } in place.folders()? {
                let files = read.languages.translation_files().iter();
                let status = |&file| upkeep::status(&read.languages, &read.sources, file);
                all.extend(files.map(status).collect::<Result<Vec<_>, _>>()?);
            }
            format.print(&Overview { languages: all })
        }
        Command::Update { language, place } => {
            let (outputs, mut said) = (Outputs::default(), String::new());
            for folder in place.folders()? {
                said += &folder.update(&language, &outputs)?;
            }
            outputs.commit()?;
            report::to_stderr(said.as_bytes());
            Ok(())
        }
    }
}

impl Place {
    /// Those of the project's targets. Without a project or a source, it is the one in the working directory.
    fn folders(&self) -> Outcome<Vec<Folder>> {
        if self.selection.is_nothing() {
            let mut options = Options::default();
            self.compile.lay_over(&mut options, Path::new(""));
            let read = driver::translations(&Disk::default(), &options.languages, &[]);
            return Ok(vec![Folder::checked(PathBuf::new(), options.languages.folder, read)?]);
        }
        let mut jobs = self.selection.jobs(&self.compile)?;
        jobs.retain(|job| !driver::is_nfo(&job.target.source.shown()));
        jobs.sort_by(|one, other| one.target.options.languages.folder.cmp(&other.target.options.languages.folder));
        let groups =
            jobs.chunk_by(|one, next| one.target.options.languages.folder == next.target.options.languages.folder);
        let folder = |jobs: &[Job]| {
            let users: Vec<_> = jobs.iter().map(|job| (&*job.target.source, &job.target.options.preprocess)).collect();
            let (disk, options) = (&jobs[0].disk, &jobs[0].target.options.languages);
            Folder::checked(disk.root.clone(), options.folder.clone(), driver::translations(disk, options, &users))
        };
        groups.map(folder).collect()
    }
}

impl Folder {
    fn checked(root: PathBuf, path: PathBuf, read: Translations) -> Outcome<Folder> {
        report::diagnostics(&read.sources, &read.errors)?;
        Ok(Folder { root, path, read })
    }

    /// Adds the new files to `outputs`, and gives a line about each.
    fn update(&self, wanted: &str, outputs: &Outputs) -> Outcome<String> {
        let Translations { sources, languages, .. } = &self.read;
        let files = languages.translation_files();
        let id = language_named(wanted).or_else(|fault| crate::spec::language_of_file(stem(wanted)).ok_or(fault));
        let by_name = |file: &&FileId| stem(&sources[**file].name).eq_ignore_ascii_case(stem(wanted));
        let by_id =
            |file: &&FileId| id.as_ref().is_ok_and(|&id| upkeep::language_of(&sources[**file].bytes) == Some(id));
        if wanted == "all" {
            return files.iter().map(|&file| self.rewrite(&sources[file], outputs)).collect();
        }
        if let Some(&file) = files.iter().find(by_name).or_else(|| files.iter().find(by_id)) {
            return self.rewrite(&sources[file], outputs);
        }
        let id = id.map_err(Failure::Usage)?;
        if languages.files()[0].id() == Some(id) {
            return Err(Failure::Usage(format!("`{wanted}` is the default language, which is not translated")));
        }
        let (name, head) =
            upkeep::new_file(id).ok_or(Failure::Usage(format!("the game has no language `{wanted}`")))?;
        let (path, updated) = (self.root.join(&self.path).join(name), upkeep::update(languages, &head)?);
        super::output::make_folder_for(&path)?;
        let replacing = Replacing::Nothing("give it the language's `##grflangid` line");
        outputs.add(&path, replacing, 0, |out| out.write_all(updated.text.as_bytes()))?;
        Ok(format!("made {}: {} to translate\n", path.shown(), counted(updated.missing, "string")))
    }

    fn rewrite(&self, file: &File, outputs: &Outputs) -> Outcome<String> {
        let path = self.root.join(&file.name);
        let saved = std::fs::read(&path).map_err(|error| format!("cannot read {}: {error}", path.shown()))?;
        let text = file.text().ok().filter(|_| encoded_like(&saved, &file.bytes) == saved);
        let text = text.ok_or_else(|| format!("{} is not UTF-8; save it as UTF-8 first", path.shown()))?;
        let updated =
            upkeep::update(&self.read.languages, text).map_err(|fault| format!("{} {fault}", path.shown()))?;
        let verb = if updated.text == text { "kept" } else { "updated" };
        if updated.text != text {
            outputs.rewrite(&path, &encoded_like(&saved, updated.text.as_bytes()))?;
        }
        let missing = counted(updated.missing, "string");
        Ok(format!("{verb} {}: {missing} to translate, {} to look over\n", path.shown(), updated.outdated))
    }
}

/// `german` for `lang/german.lng`.
fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name)
}

#[derive(serde::Serialize)]
struct Overview {
    languages: Vec<Status>,
}

/// Of a longer list of names, the text shows so many.
const MAX_NAMES: usize = 8;

impl std::fmt::Display for Overview {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Some(width) = self.languages.iter().map(|status| status.file.chars().count()).max() else {
            return writeln!(out, "there are no translations; `grfc lang update de` starts a German one");
        };
        writeln!(out, "{:width$}  language  translated  missing  stale  outdated  faulty", "file")?;
        for Status { file, language, translated, missing, stale, outdated, faulty, .. } in &self.languages {
            let [missing, stale, outdated, faulty] = [missing, stale, outdated, faulty].map(Vec::len);
            let language = language.unwrap_or("?");
            writeln!(
                out,
                "{file:width$}  {language:8}  {translated:10}  {missing:7}  {stale:5}  {outdated:8}  {faulty:6}"
            )?;
        }
        for status in &self.languages {
            let Status { missing, stale, outdated, faulty, .. } = status;
            let lists = [("missing", missing), ("stale", stale), ("outdated", outdated), ("faulty", faulty)];
            let listed = |(title, names): (&str, &Vec<String>)| {
                let more = names.len().checked_sub(MAX_NAMES + 1).map(|more| format!(" and {} more", more + 1));
                format!("  {title}: {}{}\n", names[..names.len().min(MAX_NAMES)].join(", "), more.unwrap_or_default())
            };
            let mut details: String = lists.into_iter().filter(|(_, names)| !names.is_empty()).map(listed).collect();
            if status.left_out {
                details += "  the whole file is left out of the NewGRF; `grfc check` tells why\n";
            }
            if !details.is_empty() {
                write!(out, "\n{}\n{details}", status.file)?;
            }
        }
        match self.languages.iter().map(|status| status.untracked).sum() {
            0 => Ok(()),
            count => {
                let count = counted(count, "translation");
                writeln!(out, "\nfor {count}, grfc cannot tell if the default text changes; run `grfc lang update`")
            }
        }
    }
}
