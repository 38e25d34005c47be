//! The phases for a source in NFO.

use super::{Compilation, Options, Progress};
use crate::diagnostics::Diagnostics;
use crate::grf::{self, Dialect, Remap, Sounds};
use crate::image::split_choice;
use crate::lint::Depth;
use crate::nfo::{self, Document};
use crate::source::{FileId, FileSystem, Locator, Shown, has_ending};
use std::path::Path;

#[derive(Clone, Copy, Debug, Default)]
pub struct NfoOptions {
    /// Never look for images and sounds beside the source.
    pub only_working_directory: bool,
    pub remap: Option<Remap>,
}

/// `.pnfo` and `.cnfo` are the usual names before and after the preprocessor.
pub fn is_nfo(name: &str) -> bool {
    has_ending(name, &["nfo", "pnfo", "cnfo"])
}

impl Compilation {
    pub(super) fn compile_nfo(
        &mut self,
        files: &dyn FileSystem,
        entry: FileId,
        options: &Options,
        progress: &Progress,
    ) {
        let source = &self.sources[entry];
        let (mut document, mut found) = nfo::parse(source);
        // Such a source cannot know its count. The old tools build it through nforenum, which fills that in.
        if self.preprocessed.is_some() || has_ending(&source.name, &["cnfo"]) {
            nfo::renumber::excuse_empty_count(&document, &mut found);
            nfo::renumber::put_count(source, &mut document);
        }
        self.diagnostics.append(found);
        // After a syntax error the counts may be off for that reason alone.
        let is_whole = !self.has_errors();
        if is_whole {
            document.check_counts(&mut self.diagnostics);
            if document.entries.is_empty() {
                self.diagnostics.error("missing", source.span(0..0), "this file has no sprites");
            }
        }
        if let Some(folder) = Path::new(&source.name).parent().filter(|_| !options.nfo.only_working_directory) {
            look_beside(files, folder, &mut document);
        }
        document.art.dialect = Dialect::Nfo(options.nfo.remap);
        self.model.art = std::mem::take(&mut document.art);
        self.timings.lap("parse");

        progress.expect(self.art().cuts.len());
        let read = || options.pictures.map(|wanted| self.read_pictures(files, options, &wanted, progress));
        let (read, checked) = match is_whole && options.lint.depth != Depth::Nothing {
            true => rayon::join(read, || self.check_nfo(source, &document, options)),
            false => (read(), Diagnostics::default()),
        };
        if options.lower.marks {
            self.program = document.program.clone();
            self.document = Some(document);
        } else {
            self.program = document.program;
        }
        self.diagnostics.append(checked);
        if let Some((pictures, found)) = read {
            self.pictures = pictures;
            self.diagnostics.append(found);
            self.diagnostics.append(grf::check_recolouring(&self.program, &self.pictures));
            let found;
            (self.sounds, found) = Sounds::read(files, &self.program);
            self.diagnostics.append(found);
            self.timings.lap("read images");
        }
    }
}

/// Makes all relative paths start at the source's folder, if the first of them is there. A decompiled folder can then be built
/// from anywhere, and a project written for grfcodec from its usual place.
fn look_beside(files: &dyn FileSystem, folder: &Path, document: &mut Document) {
    let sheets = document.art.sheets.iter_mut().map(|sheet| &mut sheet.path);
    let paths = sheets.chain(document.program.sounds.iter_mut().map(|sound| &mut sound.path));
    let mut paths = paths.filter(|path| !Path::new(path).has_root()).peekable();
    let beside = |path: &str| folder.join(path).shown();
    let exists = |path: &str| files.read(&Locator::new(files).locate(split_choice(path).0).0).is_ok();
    if folder != "" && paths.peek().is_some_and(|first| exists(&beside(first))) {
        paths.for_each(|path| *path = beside(path));
    }
}
