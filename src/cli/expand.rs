//! `-E`: the preprocessor by itself.

use super::jobs::{self, Job};
use super::output::{self, Guard, Outputs, Replacing};
use super::{Outcome, compile, report};
use crate::driver::{Compilation, Expansion};
use crate::lang::Languages;
use crate::preprocess::with_line_markers;
use crate::source::Shown;
use std::path::{Path, PathBuf};

/// The first line of each language file that is written beside an expanded text.
const COPY_MARK: &[u8] = b"# A copy that `grfc build -E` wrote, and will write again. Edit the original.\n";

/// Writes the expanded text to each of `paths`, or prints it if there are none.
pub fn run(mut jobs: Vec<Job>, arguments: &compile::Arguments, paths: &[PathBuf]) -> Outcome {
    jobs::expect_one(&jobs, "-E")?;
    let job = &mut jobs[0];
    job.target.options.expansion = Expansion::Only;
    let mut compilation = job.compile(&job.disk, arguments)?;
    arguments.show_timings(&compilation);
    let language_files = language_files(job, &mut compilation);
    report::diagnostics(&compilation.sources, &compilation.diagnostics)?;
    let text = compilation.entry.map(|entry| with_line_markers(&compilation.sources, entry)).unwrap_or_default();

    // A pipe or a device has no place beside it.
    let files = paths.iter().filter(|path| !language_files.is_empty() && (path.is_file() || !path.exists()));
    let folders: Vec<_> = files.map(|path| path.with_extension("lang")).collect();
    if folders.is_empty() && !language_files.is_empty() {
        report::to_stderr(
            b"this text lacks the strings of `#string`; `-E -o FILE` also writes a language folder with them\n",
        );
    }
    if paths.is_empty() {
        return report::to_stdout(&text);
    }
    let outputs = Outputs::new(job.guard(&compilation));
    paths.iter().try_for_each(|path| outputs.add_bytes(path, &text))?;
    let copies =
        Outputs::new(Guard::default().and(compilation.texts_and_sounds(&job.disk).map(|input| job.path(&input))));
    for (folder, (name, bytes)) in
        folders.iter().flat_map(|folder| language_files.iter().map(move |file| (folder, file)))
    {
        output::make_folder_for(&folder.join(name))?;
        copies.add(&folder.join(name), Replacing::OwnKind(COPY_MARK), 0, |out| {
            out.write_all(&[COPY_MARK, bytes].concat())
        })?;
    }
    copies.commit()?;
    outputs.commit()?;
    for folder in &folders {
        remove_old_copies(folder, &language_files);
        let folder = folder.shown();
        report::to_stderr(
            format!("wrote {folder}, with the strings of `#string`; give nmlc `-l {folder}`\n").as_bytes(),
        );
    }
    Ok(())
}

/// If the source has a `#string`: the name and text of each language file that the expanded text needs.
fn language_files(job: &Job, compilation: &mut Compilation) -> Vec<(PathBuf, Vec<u8>)> {
    let Compilation { preprocessed: Some(output), sources, diagnostics, .. } = compilation else { return Vec::new() };
    if output.strings.is_empty() {
        return Vec::new();
    }
    let (options, mut found) = (&job.target.options.languages, Default::default());
    let languages = Languages::load_with(&job.disk, sources, options, &output.strings, &mut found);
    if found.has_errors() {
        diagnostics.append(found);
    }
    let default = languages.files().iter().take(1).map(|default| (default.file, default.contents().as_bytes()));
    let others = languages.translation_files().iter().map(|&file| (file, &sources[file].bytes[..]));
    let named = |(file, bytes): (_, &[u8])| {
        let name = Path::new(&sources[file].name).file_name().unwrap_or_default();
        (name.into(), bytes.to_vec())
    };
    default.chain(others).map(named).collect()
}

/// The copy of a translation that has since been deleted would still be compiled.
fn remove_old_copies(folder: &Path, current: &[(PathBuf, Vec<u8>)]) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_old =
            output::ending(&entry.path()) == "lng" && current.iter().all(|(name, _)| *name != entry.file_name());
        if is_old && std::fs::read(entry.path()).is_ok_and(|bytes| bytes.starts_with(COPY_MARK)) {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
