//! Runs the rules about the game on what NML or NFO compiles to, or on a .grf.

use super::{Compilation, Options, nforenum};
use crate::diagnostics::{Diagnostics, Severity};
use crate::grf::Program;
use crate::grf::actions::Raw;
use crate::grf::read::{Grf, ReadError};
use crate::inspect::run::{self, Places};
use crate::lint::{self, Depth, Frames, Origin, Subject};
use crate::nfo::Document;
use crate::nfo::commands::Commands;
use crate::source::{File, FileSystem, Shown, Sources, Span};
use rayon::prelude::*;
use std::path::Path;

impl Compilation {
    /// For a source without errors.
    pub(super) fn check_nml(&self, subject: &Subject, program: &Program, options: &Options) -> Diagnostics {
        let file = self.file_of(self.name.clone(), program, Places::Nml(program));
        lint::in_source(
            &lint::check_compiled(&file, Origin::Nml(subject), Frames::Cut(program, self.art()), &options.lint),
            &Places::Nml(program),
        )
    }

    /// For a document without syntax errors. Its comment commands silence warnings, but not errors.
    pub(super) fn check_nfo(&self, source: &File, document: &Document, options: &Options) -> Diagnostics {
        let commands = Commands::find(source, document, &[], false);
        let file = self.file_of(self.name.clone(), &document.program, Places::Nfo(document, source));
        let mut findings = lint::check_compiled(
            &file,
            Origin::Nfo(&commands.hints),
            Frames::Cut(&document.program, self.art()),
            &options.lint,
        );
        findings.retain(|finding| finding.severity == Severity::Error || nforenum::is_wanted(finding, &commands));
        let mut diagnostics = lint::in_source(&findings, &Places::Nfo(document, source));
        if options.lint.depth == Depth::Everything {
            commands.report_unknown(&mut diagnostics);
        }
        diagnostics
    }

    pub(super) fn check_grf(&mut self, files: &dyn FileSystem, path: &Path, options: &Options) {
        let name = path.shown();
        let bytes = files.read(path).map_err(|error| format!("cannot read {name}: {error}"));
        if let Some(bytes) = self.diagnostics.accept(bytes, "unreadable", Span::NONE) {
            self.diagnostics.append(check_grf(&name, &bytes, &mut self.sources, &options.lint));
        }
        self.timings.lap("check");
    }
}

/// Checks a whole .grf, and unpacks all its pictures.
pub fn check_grf(name: &str, bytes: &[u8], sources: &mut Sources, options: &lint::Options) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    let mut damaged =
        |error: ReadError| _ = diagnostics.error("damaged-file", Span::NONE, format!("cannot read {name}: {error}"));
    let Ok(grf) = Grf::read(bytes).map_err(&mut damaged) else { return diagnostics };
    let pictures = grf.pictures.par_iter().with_min_len(64);
    let errors = pictures.map_init(Vec::new, |pixels, picture| grf.unpack(picture, pixels).err());
    let file = run::File::new(name.to_owned(), Raw::of_file(&grf), None);
    let (errors, findings): (Vec<_>, _) = rayon::join(
        || errors.flatten_iter().collect(),
        || lint::check_compiled(&file, Origin::Grf, Frames::Stored(&grf), options),
    );
    errors.into_iter().for_each(damaged);
    diagnostics.append(lint::in_grf(&findings, name, &grf, sources));
    diagnostics
}
