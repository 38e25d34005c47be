//! `grfc decompile --nml`, which also builds the project that it has written and compares the result with its input.

use super::output::{self, Guard, Outputs, Replacing};
use super::recipe::{Recipe, bytes_of};
use super::runnable::{self, with_pictures};
use super::said::Said;
use super::{Failure, Outcome, decompile, report};
use crate::diagnostics::{Diagnostics, Severity, counted};
use crate::driver::Project;
use crate::grf::actions::{Raw, is_base_set};
use crate::inspect::decompile::Part;
use crate::inspect::recover::{self, Comment};
use crate::inspect::run::{self, Side};
use crate::source::{Shown, has_ending};
use std::path::{Path, PathBuf};

/// The status is 1 if the project does not build to a NewGRF that behaves as the input does.
pub fn into_folder(file: &Path, folder: &Path, replacing: Replacing) -> Outcome {
    let (bytes, comments, inputs) = read(file)?;
    let (grf, runnable) = with_pictures(file, &bytes)?;
    let outputs = Outputs::new(Guard::default().and(inputs.iter().map(PathBuf::as_path)));
    let save = |Part { name, blocks }| {
        let path = folder.join(name);
        output::make_folder_for(&path)?;
        let size = blocks.iter().map(Vec::len).sum();
        // No command replaces the settings of a project.
        let replacing = if path.ends_with(Project::FILE) { Replacing::Nothing("move it away") } else { replacing };
        outputs.add(&path, replacing, size, |out| blocks.iter().try_for_each(|block| out.write_all(block)))
    };
    let summary = recover::recover(&grf, &decompile::stem(file), &comments, save)?;
    outputs.commit()?;
    summary.warnings.iter().for_each(|warning| report::to_stderr(format!("warning: {warning}\n").as_bytes()));
    report::to_stdout(format!("Wrote a project to {}.\n{summary}", folder.shown()).as_bytes())?;

    let built = build(folder)?;
    let (new_grf, new) = with_pictures(folder, &built)?;
    let is_base_set = is_base_set(&Raw::of_file(&grf));
    let sides = [&Side { file: [runnable], grf: &grf }, &Side { file: [new], grf: &new_grf }];
    let (is_same, verdict) = match is_base_set {
        true if run::have_same_sprites(sides) => (true, "Each sprite is the same.\n".to_owned()),
        true => (false, "Some sprites differ.\n".to_owned()),
        false => run::compare(sides, 0).map(|comparison| (comparison.same, comparison.to_string()))?,
    };
    report::to_stdout(format!("Built it, and compared the result with {}:\n{verdict}", file.shown()).as_bytes())?;
    if is_same { Ok(()) } else { Err(Failure::Reported(1)) }
}

/// The bytes of a .grf, the comments of its source, and the files that were read for it.
fn read(file: &Path) -> Outcome<(Vec<u8>, Vec<Comment>, Vec<PathBuf>)> {
    if !has_ending(file, &["nfo", "pnfo"]) {
        return Ok((decompile::read(file)?, Vec::new(), vec![file.to_owned()]));
    }
    let recipe = Recipe::of(file);
    let mut job = recipe.jobs()?.swap_remove(0);
    job.target.options.lower.marks = true;
    let (bytes, compilation) = recipe.compiled(&job, &Said::default())?;
    let comments = compilation.document.as_ref().map(|document| recover::comments_of(document, &compilation.sources));
    Ok((bytes, comments.unwrap_or_default(), runnable::inputs(&compilation, &job.disk)))
}

/// Warnings are only counted: they are about what the input does too.
fn build(folder: &Path) -> Outcome<Vec<u8>> {
    let recipe = Recipe::of(folder);
    let job = recipe.jobs()?.swap_remove(0);
    let mut compilation = job.compile(&job.disk, &recipe.compile)?;
    let bytes = bytes_of(&mut compilation, &job);
    let (errors, others): (Vec<_>, Vec<_>) =
        compilation.diagnostics.0.iter().cloned().partition(|said| said.severity == Severity::Error);
    report::diagnostics(&compilation.sources, &Diagnostics(errors))?;
    if !others.is_empty() {
        report::to_stdout(format!("`grfc check` has {} about it.\n", counted(others.len(), "remark")).as_bytes())?;
    }
    bytes.ok_or(Failure::Reported(1))
}
