//! Runs the phases of a compilation. The command line and the language server both call this.

mod align;
mod assemble;
mod fix;
mod format;
mod linting;
mod listing;
mod nforenum;
mod options;
mod progress;
mod project;
mod renumber;
mod running;
mod translations;

pub use align::{Alignment, SpritePicture};
pub use assemble::{NfoOptions, is_nfo};
pub use fix::{Fixed, Mended, fix};
pub use format::{Layout, format};
pub use linting::check_grf;
pub use listing::Listing;
pub use options::{Expansion, Options};
pub use progress::{Progress, Timings};
pub use project::{Bundle, Documents, Project, Purpose, SAMPLES, Sample, Target, TestFile};
pub use renumber::{RenumberOptions, Renumbered, renumber};
pub use translations::{Translations, translations};

use crate::diagnostics::Diagnostics;
use crate::grf::{self, Art, Encoded, Pictures, Program, Sounds};
use crate::lang::Languages;
use crate::lint;
use crate::nml::lower::{Lifted, Usage};
use crate::nml::model::Model;
use crate::nml::syntax::Tree;
use crate::nml::{check, lower, syntax};
use crate::preprocess;
use crate::source::{FileId, FileSystem, Locator, Shown, Sources, Span, has_ending};
use crate::spec::Departure;
use std::path::{Path, PathBuf};

/// The file to compile.
pub enum Input {
    Path(PathBuf),
    /// Text that comes from no file, with a name for it in diagnostics.
    Text(String, Vec<u8>),
}

/// All that is known of a NewGRF, short of its bytes.
#[derive(Default)]
pub struct Compilation {
    /// Of the source, as it was given.
    pub name: String,
    pub sources: Sources,
    /// The text that was compiled; `None` if it could not be read.
    pub entry: Option<FileId>,
    /// If the preprocessor ran; `entry` is then its text.
    pub preprocessed: Option<preprocess::Output>,
    pub languages: Languages,
    pub tree: Tree,
    pub model: Model,
    pub program: Program,
    /// An NFO source, if it is to be run.
    pub document: Option<crate::nfo::Document>,
    pub pictures: Pictures,
    pub sounds: Sounds,
    pub usage: Vec<Usage>,
    /// The limits at which nmlc would stop.
    pub lifted: Vec<Lifted>,
    /// What the source calls each parameter, from the highest down.
    parameter_names: Vec<String>,
    /// In how many places the output is not nmlc's, whatever the level of the rule that shows them.
    pub departures: usize,
    /// In the order of the sources.
    pub diagnostics: Diagnostics,
    pub timings: Timings,
    /// NML has been checked, and is still to be lowered.
    is_unfinished: bool,
}

/// What the second half of compiling NML adds to a [`Compilation`].
pub struct Product {
    program: Program,
    pictures: Pictures,
    sounds: Sounds,
    usage: Vec<Usage>,
    lifted: Vec<Lifted>,
    parameter_names: Vec<String>,
    departures: usize,
    pub diagnostics: Diagnostics,
}

/// Goes as far as it can whatever the errors, so that one run reports them all.
pub fn compile(files: &dyn FileSystem, input: Input, options: &Options, progress: &Progress) -> Compilation {
    let mut compilation = begin(files, input, options, progress);
    let mut diagnostics = Diagnostics::default();
    if let Some(product) = compilation.finish(files, options, progress) {
        (compilation.program, compilation.pictures) = (product.program, product.pictures);
        (compilation.sounds, compilation.usage) = (product.sounds, product.usage);
        (compilation.lifted, compilation.parameter_names) = (product.lifted, product.parameter_names);
        (compilation.departures, diagnostics) = (product.departures, product.diagnostics);
        compilation.is_unfinished = false;
        compilation.timings.lap("lower and read images");
    }
    let mut all = std::mem::take(&mut compilation.diagnostics);
    all.append(diagnostics);
    compilation.departures += all.0.iter().filter(|said| said.code == Departure::RULE).count();
    compilation.diagnostics = compilation.sorted(all, options);
    compilation
}

/// The first half of [`compile`], which takes NML as far as its model. An editor shows its findings without waiting
/// for [`Compilation::finish`]. The diagnostics are not yet [sorted](Compilation::sorted).
pub fn begin(files: &dyn FileSystem, input: Input, options: &Options, progress: &Progress) -> Compilation {
    let mut compilation = read(files, input, options);
    // A text that lacks an include or a macro's expansion would only give errors that follow from that.
    match compilation.entry.filter(|_| !compilation.has_errors() && options.expansion != Expansion::Only) {
        Some(entry) if is_nfo(&compilation.sources[entry].name) => {
            compilation.compile_nfo(files, entry, options, progress)
        }
        Some(entry) => compilation.compile_nml(files, entry, options, progress),
        None => {}
    }
    compilation
}

/// The first step of [`begin`]: reads the source, and preprocesses it if that is called for.
pub fn read(files: &dyn FileSystem, input: Input, options: &Options) -> Compilation {
    let mut compilation = Compilation::default();
    compilation.timings.start();
    match input {
        Input::Path(path) if options.lint.depth == lint::Depth::Everything && has_ending(&path, &["grf"]) => {
            compilation.check_grf(files, &path, options)
        }
        _ => {
            compilation.entry =
                compilation.read(files, input).map(|entry| compilation.preprocess(files, entry, options))
        }
    }
    compilation
}

impl Compilation {
    /// What the phases have found, as the user is to see it: at their levels, in order, and once each.
    pub fn sorted(&self, mut diagnostics: Diagnostics, options: &Options) -> Diagnostics {
        self.preprocessed.iter().for_each(|output| output.explain(&mut diagnostics, &self.sources));
        lint::sort_out(&mut diagnostics, &self.sources, &options.lint.levels);
        self.withdraw_doubtful_fixes(&mut diagnostics);
        diagnostics
    }

    pub fn art(&self) -> &Art {
        &self.model.art
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.has_errors()
    }

    /// Whether the source is nothing but white space.
    pub fn is_empty(&self) -> bool {
        self.entry.is_some_and(|entry| self.sources[entry].bytes.iter().all(u8::is_ascii_whitespace))
    }

    fn read(&mut self, files: &dyn FileSystem, input: Input) -> Option<FileId> {
        let (name, bytes) = match input {
            Input::Path(path) => (path.shown(), files.read(&path)),
            Input::Text(name, bytes) => (name, Ok(bytes)),
        };
        let entry = bytes.and_then(|bytes| self.sources.add(&name, bytes));
        self.timings.lap("read");
        self.name.clone_from(&name);
        self.diagnostics.accept(entry.map_err(|error| format!("cannot read {name}: {error}")), "unreadable", Span::NONE)
    }

    /// The expanded text of a source that calls for the preprocessor; else the source itself.
    fn preprocess(&mut self, files: &dyn FileSystem, entry: FileId, options: &Options) -> FileId {
        let source = &self.sources[entry];
        let is_wanted = match options.expansion {
            Expansion::Never => false,
            Expansion::IfCalledFor => {
                !options.preprocess.defines.is_empty()
                    || has_ending(&source.name, &["pnml", "pnfo"])
                    || preprocess::is_needed(&source.bytes)
            }
            Expansion::Only => true,
        };
        if !is_wanted {
            return entry;
        }
        let output = preprocess::run(files, &mut self.sources, entry, &options.preprocess, &mut self.diagnostics);
        self.timings.lap("preprocess");
        self.preprocessed.insert(output).file
    }

    fn compile_nml(&mut self, files: &dyn FileSystem, entry: FileId, options: &Options, progress: &Progress) {
        if self.is_empty() {
            self.diagnostics.error("missing", self.sources[entry].span(0..0), "this file is empty");
            return;
        }
        let (source, mut found) = (self.sources.share(entry), Diagnostics::default());
        let strings = self.preprocessed.as_ref().map_or(&[][..], |output| &output.strings);
        (self.tree, self.languages) = rayon::join(
            || syntax::parse(&source, &mut found),
            || Languages::load_with(files, &mut self.sources, &options.languages, strings, &mut self.diagnostics),
        );
        self.diagnostics.append(found);
        self.timings.lap("parse");
        if progress.is_cancelled() {
            return;
        }
        // Checking keeps one thread busy, and nearly every large build shows some place afterwards.
        let check = || check::check(&self.tree, &self.sources, &self.languages, options.check);
        let ((model, found), ()) = rayon::join(check, || source.find_lines());
        self.model = model;
        self.diagnostics.append(found);
        self.timings.lap("check");
        self.is_unfinished = true;
    }

    /// Lowers what [`begin`] has checked, reads its images and runs the rules. `None` if there is nothing to do.
    pub fn finish(&self, files: &dyn FileSystem, options: &Options, progress: &Progress) -> Option<Product> {
        if !self.is_unfinished || progress.is_cancelled() {
            return None;
        }
        progress.expect(self.art().cuts.len());
        let subject = lint::Subject::new(&self.sources, &self.tree, &self.model, &self.languages, options.lint.openttd);
        // A source with errors compiles to something that nobody meant.
        let checks_result = options.lint.depth != lint::Depth::Nothing && !self.has_errors();
        let lower = || {
            let mut lowered =
                lower::lower(&self.model, &self.tree.names, &self.sources, &self.languages, options.lower);
            if checks_result && !lowered.diagnostics.has_errors() && !progress.is_cancelled() {
                lowered.diagnostics.append(self.check_nml(&subject, &lowered.program, options));
            }
            let sounds = options.pictures.map(|_| Sounds::read(files, &lowered.program));
            (lowered, sounds.unwrap_or_default())
        };
        let lower = || rayon::join(lower, || lint::check(&subject, &options.lint));
        let (((lowered, (sounds, unread)), linted), (pictures, found)) =
            match options.pictures.filter(|_| !self.art().cuts.is_empty()) {
                Some(wanted) => rayon::join(lower, || self.read_pictures(files, options, &wanted, progress)),
                None => {
                    let (pictures, _) =
                        Pictures::read(files, &Art::default(), &options.pictures.unwrap_or_default(), &|_| ());
                    (lower(), (pictures, Diagnostics::default()))
                }
            };
        let (mut diagnostics, mut departures) = (found, 0);
        diagnostics.append(lowered.diagnostics);
        // There can be thousands, so those that nobody asked for are only counted.
        if options.lint.levels.of(Departure::RULE) == lint::Level::Allow {
            departures = lowered.departures.len();
        } else {
            lowered.departures.into_iter().for_each(|(departure, span)| departure.report(span, &mut diagnostics));
        }
        diagnostics.append(linted);
        diagnostics.append(unread);
        if options.pictures.is_some() && !self.has_errors() && !diagnostics.has_errors() {
            diagnostics.append(grf::check_recolouring(&lowered.program, &pictures));
        }
        let lower::Lowered { program, usage, lifted, parameter_names, .. } = lowered;
        Some(Product { program, pictures, sounds, usage, lifted, parameter_names, departures, diagnostics })
    }

    fn read_pictures(
        &self,
        files: &dyn FileSystem,
        options: &Options,
        wanted: &grf::PictureOptions,
        progress: &Progress,
    ) -> (Pictures, Diagnostics) {
        Pictures::read_with(options.sheet_memory.as_deref(), files, self.art(), wanted, &|cuts| progress.advance(cuts))
    }

    /// Rewrites the actions, if the options ask for that. The program then no longer follows the source's lines.
    pub fn optimise(&mut self, options: &Options) {
        if options.is_optimised() && !self.has_errors() {
            crate::optimise::optimise(&mut self.program, &self.model.art, &self.pictures);
            self.timings.lap("optimise");
        }
    }

    /// The .grf file of a compilation without errors.
    pub fn encode(&mut self, options: &Options) -> Option<Encoded> {
        let encoded = grf::write(&self.program, self.art(), &self.pictures, &self.sounds, &options.write);
        self.timings.lap("assemble");
        encoded.map_err(|found| self.diagnostics.append(found)).ok()
    }

    /// The same as [`Self::optimise`] and then [`Self::encode`], but the compilation stays as it is.
    pub fn encode_optimised(&self, options: &Options) -> Option<Encoded> {
        let mut program = self.program.clone();
        crate::optimise::optimise(&mut program, self.art(), &self.pictures);
        grf::write(&program, self.art(), &self.pictures, &self.sounds, &options.write).ok()
    }

    /// The images that it draws from, as the source names them but without a choice of layers, each once.
    pub fn images(&self) -> impl Iterator<Item = &Path> {
        let files: indexmap::IndexSet<_> = self.art().sheets.iter().map(|sheet| sheet.file()).collect();
        files.into_iter().map(Path::new)
    }

    /// Every file that it reads besides the images.
    pub fn texts_and_sounds(&self, files: &dyn FileSystem) -> impl Iterator<Item = PathBuf> {
        let mut locator = Locator::new(files);
        let sounds = self.program.sounds.iter().map(move |sound| locator.locate(&sound.path).0);
        self.sources.files().iter().map(|file| PathBuf::from(&file.name)).chain(sounds)
    }
}
