//! `-E`: the preprocessor by itself.

use super::output::{self, Outputs};
use super::{Outcome, compile, report};
use crate::driver::{Expansion, Options};
use crate::preprocess::with_line_markers;
use std::path::{Path, PathBuf};

/// Writes the expanded text to each of `paths`, or prints it if there are none.
pub fn run(source: &Path, arguments: &compile::Arguments, paths: &[PathBuf]) -> Outcome {
    let options = Options { expansion: Expansion::Only, ..arguments.options(Default::default()) };
    let compilation = arguments.compile(compile::input(Some(source))?, &options);
    arguments.show_timings(&compilation);
    paths.iter().try_for_each(|path| output::guard(path, compilation.inputs()))?;
    report::diagnostics(&compilation.sources, &compilation.diagnostics)?;
    let text = compilation.entry.map(|entry| with_line_markers(&compilation.sources, entry)).unwrap_or_default();
    if paths.is_empty() {
        return report::to_stdout(&text);
    }
    let mut outputs = Outputs::default();
    paths.iter().try_for_each(|path| outputs.add_bytes(path, &text))?;
    outputs.commit()
}
