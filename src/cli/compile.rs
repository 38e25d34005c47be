//! What the commands that compile have in common: their options, and a run with its progress bar.

use super::{Failure, Outcome, report};
use crate::driver::{self, Compilation, Input, Options, Progress};
use crate::image::Palette;
use crate::source::FileSystem;
use std::io::{IsTerminal, Read};
use std::mem::ManuallyDrop;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// A build that is done sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Default, clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Define a macro for the preprocessor
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    define: Vec<String>,
    /// Also look for included files in this folder
    #[arg(short = 'I', long, value_name = "DIR")]
    include_dir: Vec<PathBuf>,
    /// The folder of the language files [default: lang]
    #[arg(short, long, value_name = "DIR")]
    lang_dir: Option<PathBuf>,
    /// The default language's file in that folder [default: english.lng]
    #[arg(long, value_name = "FILE")]
    default_lang: Option<String>,
    /// The file of custom tags for strings [default: custom_tags.txt]
    #[arg(short = 't', long, value_name = "FILE")]
    custom_tags: Option<PathBuf>,
    /// The palette of the result [default: that of the images]
    #[arg(short, long, ignore_case = true)]
    palette: Option<PaletteName>,
    /// Do not check that every image has one of the game's palettes
    #[arg(long)]
    no_palette_validation: bool,
    /// Leave out 32bpp alternative sprites
    #[arg(long = "no-32bpp")]
    no_32bpp: bool,
    /// Leave out alternative sprites for other zoom levels
    #[arg(long)]
    no_extra_zoom: bool,
    #[command(flatten)]
    levels: super::levels::Arguments,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Show how long each phase took
    #[arg(long)]
    timings: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaletteName {
    #[value(alias = "default")]
    Dos,
    #[value(alias = "legacy", alias = "win")]
    Windows,
    Any,
}

impl Arguments {
    /// Changes the options that were given. `root` is where the paths in `options` start.
    pub fn lay_over(&self, options: &mut Options, root: &Path) {
        // A path on the command line starts at the working directory, wherever the project is.
        let rooted = |path: &PathBuf| match std::path::absolute(path) {
            Ok(absolute) if root != "" => absolute,
            _ => path.clone(),
        };
        self.define.iter().for_each(|definition| options.define(definition.clone()));
        options.preprocess.include_folders.splice(..0, self.include_dir.iter().map(rooted));
        let languages = &mut options.languages;
        self.lang_dir.iter().for_each(|folder| languages.folder = rooted(folder));
        self.default_lang.iter().for_each(|name| languages.default_file.clone_from(name));
        self.custom_tags.iter().for_each(|file| languages.tags_file = rooted(file));
        options.check.no_true_colour |= self.no_32bpp;
        options.check.no_extra_zoom |= self.no_extra_zoom;
        let pictures = options.pictures.get_or_insert_default();
        pictures.check_palettes &= !self.no_palette_validation;
        pictures.palette = match self.palette {
            Some(PaletteName::Dos) => Some(Palette::Dos),
            Some(PaletteName::Windows) => Some(Palette::Windows),
            Some(PaletteName::Any) => None,
            None => pictures.palette,
        };
        self.levels.apply(&mut options.lint);
    }

    /// The result is not dropped unless asked: the program is often about to end, and freeing it takes a while.
    pub fn compile(&self, files: &dyn FileSystem, input: Input, options: &Options) -> ManuallyDrop<Compilation> {
        // This thread works too: one more to start and to wait for shows in a small build.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, NonZeroUsize::get));
        // This fails only if an earlier build of this run has set the pool up, to the same size.
        let _ = pool.use_current_thread().build_global();
        let progress = &Progress::default();
        ManuallyDrop::new(std::thread::scope(|scope| {
            let (_running, stopped) = channel();
            if std::io::stderr().is_terminal() {
                scope.spawn(move || show_progress(progress, stopped));
            }
            driver::compile(files, input, options, progress)
        }))
    }

    pub fn show_timings(&self, compilation: &Compilation) {
        if self.timings {
            let phases = &compilation.timings.phases;
            let total = ("total", phases.iter().map(|&(_, time)| time).sum());
            let line =
                |&(phase, time): &(&str, Duration)| format!("{:>9.1} ms  {phase}\n", time.as_secs_f64() * 1000.0);
            report::to_stderr(phases.iter().chain([&total]).map(line).collect::<String>().as_bytes());
        }
    }
}

fn show_progress(progress: &Progress, stopped: Receiver<()>) {
    let goes_on = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !goes_on(PATIENCE) {
        return;
    }
    let style = indicatif::ProgressStyle::with_template("{elapsed:>4} [{bar:40}] {msg}");
    let bar = indicatif::ProgressBar::new(0).with_elapsed(PATIENCE);
    bar.set_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()).progress_chars("=> "));
    loop {
        let (done, total) = progress.get();
        bar.set_length(total.max(1) as u64);
        bar.set_position(done as u64);
        bar.set_message(if total == 0 {
            "reading the source".to_owned()
        } else {
            format!("{done} of {total} pictures")
        });
        if !goes_on(PATIENCE / 5) {
            return bar.finish_and_clear();
        }
    }
}

/// `-`, like no path at all, is standard input.
pub fn input(path: Option<&Path>) -> Outcome<Input> {
    if let Some(path) = path.filter(|path| *path != "-") {
        return Ok(Input::Path(path.to_owned()));
    }
    let mut bytes = Vec::new();
    std::io::stdin()
        .read_to_end(&mut bytes)
        .map_err(|error| Failure::Error(format!("cannot read standard input: {error}")))?;
    Ok(Input::Text("<stdin>".to_owned(), bytes))
}
