//! Applies the fixes that diagnostics offer, in memory, until none is left.

use super::{Compilation, Input, Options, Progress, compile};
use crate::diagnostics::{Diagnostics, Edit, Severity};
use crate::preprocess;
use crate::source::{FileSystem, Step, StepKind};
use rustc_hash::FxHashSet;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

/// A fix can bring another to light, but not for long.
const MAX_ROUNDS: usize = 10;

/// A file's text, without any byte-order mark.
#[derive(Clone)]
pub struct Mended {
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

pub struct Fixed {
    pub files: BTreeMap<PathBuf, Mended>,
    /// How many fixes went in.
    pub count: usize,
    /// Of the mended text.
    pub compilation: Compilation,
}

pub(super) struct WithFixes<'a>(pub &'a dyn FileSystem, pub &'a BTreeMap<PathBuf, Mended>);

impl FileSystem for WithFixes<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.1.get(path).map_or_else(|| self.0.read(path), |mended| Ok(mended.after.clone()))
    }

    fn read_at_most(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        if self.1.contains_key(path) { self.read(path) } else { self.0.read_at_most(path, length) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.0.list(folder)
    }
}

impl Compilation {
    /// A fix is worked out on the expanded text. Written into the source, it must come to the same.
    pub(super) fn withdraw_doubtful_fixes(&self, diagnostics: &mut Diagnostics) {
        let Compilation { sources, preprocessed: Some(preprocessed), .. } = self else { return };
        let names = preprocessed.definitions.iter().map(|definition| sources.bytes(definition.name));
        let macros = LazyCell::new(|| names.collect::<FxHashSet<_>>());
        let is_doubtful = |edit: &Edit| {
            // What mends one inclusion of a file, or one round of a loop, may spoil another.
            let is_repeated =
                |step: &&Step| matches!(step.kind, StepKind::File { repeated: true, .. } | StepKind::Round(_));
            let is_expanded = sources.file_at(edit.span).is_some_and(|file| file.origins().is_some());
            sources.trail(edit.span).iter().any(is_repeated)
                || is_expanded && preprocess::names(edit.text.as_bytes()).any(|name| macros.contains(name))
        };
        for said in &mut diagnostics.0 {
            said.fix.take_if(|fix| fix.edits.iter().any(is_doubtful));
        }
    }
}

/// A round of fixes that would add an error is not taken.
pub fn fix(files: &dyn FileSystem, source: &Path, options: &Options) -> Fixed {
    let compile =
        |files: &dyn FileSystem| compile(files, Input::Path(source.to_owned()), options, &Progress::default());
    let errors = |compilation: &Compilation| {
        compilation.diagnostics.0.iter().filter(|said| said.severity == Severity::Error).count()
    };
    let mut fixed = Fixed { files: BTreeMap::new(), count: 0, compilation: compile(files) };
    for _ in 0..MAX_ROUNDS {
        let (edits, count) = choose_edits(&fixed.compilation);
        if count == 0 {
            break;
        }
        let mut mended = fixed.files.clone();
        apply(&fixed.compilation, &edits, &mut mended);
        let compilation = compile(&WithFixes(files, &mended));
        if errors(&compilation) > errors(&fixed.compilation) {
            break;
        }
        fixed = Fixed { files: mended, count: fixed.count + count, compilation };
    }
    fixed
}

/// The edits of the fixes that do not touch an earlier one, by their start in the author's files.
fn choose_edits(compilation: &Compilation) -> (BTreeMap<u32, Edit>, usize) {
    let sources = &compilation.sources;
    let (mut chosen, mut count) = (BTreeMap::<u32, Edit>::new(), 0);
    for fix in compilation.diagnostics.0.iter().filter_map(|said| said.fix.as_ref()).filter(|fix| fix.applies(sources))
    {
        let edits = fix.edits.iter().map(|edit| Edit { span: sources.origin(edit.span), text: edit.text.clone() });
        let touches = |edit: Edit| {
            chosen.range(..=edit.span.end).next_back().is_some_and(|(_, other)| other.span.end >= edit.span.start)
        };
        if !edits.clone().any(touches) {
            chosen.extend(edits.map(|edit| (edit.span.start, edit)));
            count += 1;
        }
    }
    (chosen, count)
}

pub(super) fn apply(compilation: &Compilation, edits: &BTreeMap<u32, Edit>, mended: &mut BTreeMap<PathBuf, Mended>) {
    for file in compilation.sources.files() {
        let whole = file.span(0..file.bytes.len());
        let (mut after, mut done) = (Vec::new(), None);
        for edit in edits.range(whole.start..=whole.end).map(|(_, edit)| edit) {
            after.extend_from_slice(&file.bytes[done.unwrap_or(0)..(edit.span.start - whole.start) as usize]);
            after.extend_from_slice(edit.text.as_bytes());
            done = Some((edit.span.end - whole.start) as usize);
        }
        if let Some(done) = done {
            after.extend_from_slice(&file.bytes[done..]);
            let unchanged = || Mended { before: file.bytes.clone(), after: Vec::new() };
            mended.entry(PathBuf::from(&file.name)).or_insert_with(unchanged).after = after;
        }
    }
}
