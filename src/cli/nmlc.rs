//! nmlc's command line.

use super::build::{self, Product};
use super::output::Guard;
use super::{Failure, Outcome, compile, output, report, usage};
use crate::driver::Compilation;
use crate::driver::Options;
use crate::grf::{Effort, PictureOptions};
use crate::lint::{Depth, Level, Levels, RULES, Topic};
use crate::source::{Disk, Shown};
use std::path::PathBuf;

/// The release whose output grfc matches. Makefiles read it from the first line of `--version`.
const MATCHED_VERSION: &str = "0.9.0";
const EMPTY_INPUT: u8 = 4;

#[derive(clap::Args)]
// Here `-D` is nmlc's switch for debugging its parser.
#[command(mut_arg("define", |define| define.short(None)))]
#[command(infer_long_args = true, args_override_self = true, arg_required_else_help = true)]
pub struct Arguments {
    /// The source [default: standard input]
    file: Option<PathBuf>,
    /// Write the NewGRF to this file
    #[arg(long, value_name = "FILE")]
    grf: Option<PathBuf>,
    /// Write an NFO listing to this file
    #[arg(long, value_name = "FILE")]
    nfo: Option<PathBuf>,
    /// Write the source, as it was compiled, to this file
    #[arg(long, value_name = "FILE")]
    nml: Option<PathBuf>,
    /// Write the NewGRF's checksum to this file
    #[arg(long, value_name = "FILE")]
    md5: Option<PathBuf>,
    /// Write a .grf, .nfo, .nml or .dep, by the ending
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Write Makefile rules for the images
    #[arg(short = 'M')]
    dependencies: bool,
    /// Where those rules go [default: the .grf's or the source's name, with .dep]
    #[arg(long = "MF", value_name = "FILE")]
    dependency_file: Option<PathBuf>,
    /// The target of those rules [default: the .grf]
    #[arg(long = "MT", value_name = "FILE")]
    dependency_target: Option<PathBuf>,
    /// Crop the transparent edges of sprites
    #[arg(short)]
    crop: bool,
    /// Do not compress sprites
    #[arg(short)]
    uncompressed: bool,
    /// The number of the listing's first sprite
    #[arg(long, value_name = "N", default_value_t = 0)]
    start_sprite: u32,
    /// Show errors only
    #[arg(long)]
    quiet: bool,
    /// 0 shows errors, 1 also warnings, 2 and up also the use of scarce ids
    #[arg(long, value_name = "LEVEL", default_value_t = 3, allow_negative_numbers = true)]
    verbosity: i32,
    /// Do not warn of what is unused or has no effect
    #[arg(long)]
    no_optimisation_warning: bool,
    /// Do not warn of deprecated names
    #[arg(long)]
    no_deprecation_warning: bool,
    /// Warn of strings that the source does not use
    #[arg(long)]
    list_unused_strings: bool,
    /// Show the version of nmlc that is matched, then grfc's own
    #[arg(long)]
    version: bool,
    #[command(flatten)]
    compile: compile::Arguments,
    #[command(flatten, next_help_heading = "Accepted, and without effect")]
    _ignored: Ignored,
}

#[derive(clap::Args)]
struct Ignored {
    #[arg(short = 'n', long)]
    no_cache: bool,
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
    #[arg(long)]
    clear_orphaned: bool,
    #[arg(short, long)]
    debug: bool,
    #[arg(short = 'D', long)]
    debug_parser: bool,
    #[arg(short, long)]
    stack: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    if arguments.version {
        return report::to_stdout(format!("{MATCHED_VERSION}\ngrfc {}\n", env!("CARGO_PKG_VERSION")).as_bytes());
    }
    let products = arguments.products()?;
    let verbosity = if arguments.quiet { 0 } else { arguments.verbosity };
    let effort = if arguments.uncompressed { Effort::Stored } else { Effort::Fast };
    let pictures = Some(PictureOptions { crop: arguments.crop, effort, ..Default::default() });
    let mut options = Options { pictures, ..Default::default() };
    let disk = Disk::default();
    arguments.silence(&mut options.lint.levels)?;
    arguments.compile.lay_over(&mut options, &disk.root);
    options.lint.depth = Depth::Errors;
    options.lower.first_sprite = arguments.start_sprite;
    if verbosity < 1 {
        options.lint.levels.hide_warnings();
    }
    build::fit_to_products(&mut options, &products);

    let mut compilation = arguments.compile.compile(&disk, compile::input(arguments.file.as_deref())?, &options);
    let guard = Guard::of_compilation(&compilation, &disk);
    let show = |it: &Compilation| report::diagnostics(&it.sources, &it.diagnostics);
    let outcome = build::deliver(guard, &disk, &mut compilation, &options, &products, show).map(std::mem::forget);
    arguments.compile.show_timings(&compilation);
    outcome.map_err(|failure| if compilation.is_empty() { Failure::Reported(EMPTY_INPUT) } else { failure })?;
    if i64::from(verbosity) >= usage::INFORMATIVE && options.pictures.is_some() {
        report::to_stdout(usage::lines(&compilation, " nmlc info: ").as_bytes())?;
    }
    Ok(())
}

impl Arguments {
    fn silence(&self, levels: &mut Levels) -> Result<(), String> {
        if self.list_unused_strings {
            levels.set("unused-string", Level::Warn)?;
        }
        let mut silenced = RULES.iter().filter(|rule| match rule.name {
            "unused-string" => !self.list_unused_strings,
            "deprecated" => self.no_deprecation_warning,
            _ => self.no_optimisation_warning && rule.topic == Topic::Unused,
        });
        silenced.try_for_each(|rule| levels.set(rule.name, Level::Allow))
    }

    fn products(&self) -> Outcome<Vec<(Product, PathBuf)>> {
        let usage = |message: &str| Failure::Usage(message.to_owned());
        let named_after = self.grf.as_ref().or(self.file.as_ref());
        let target = self
            .dependency_target
            .clone()
            .or(self.grf.clone())
            .or(self.file.as_ref().map(|file| file.with_extension("grf")));
        let rules = || {
            target
                .clone()
                .map(Product::Dependencies)
                .ok_or_else(|| usage("Makefile rules need `--MT`, `--grf` or a source file"))
        };
        let given = [(Product::Grf, &self.grf), (Product::Nfo, &self.nfo), (Product::Nml, &self.nml)];
        let mut products: Vec<_> =
            given.into_iter().filter_map(|(product, path)| Some((product, path.clone()?))).collect();
        if self.dependencies {
            let path = self.dependency_file.clone().or(named_after.map(|path| path.with_extension("dep")));
            products.push((rules()?, path.ok_or_else(|| usage("`-M` needs `--MF`, `--grf` or a source file"))?));
        }
        for path in &self.output {
            let product = match &output::ending(path)[..] {
                "grf" => Product::Grf,
                "nfo" => Product::Nfo,
                "nml" => Product::Nml,
                "dep" => rules()?,
                _ => return Err(usage(&format!("{} does not end in .grf, .nfo, .nml or .dep", path.shown()))),
            };
            products.push((product, path.clone()));
        }
        if products.is_empty() && self.dependency_file.is_none() {
            let file =
                self.file.as_ref().ok_or_else(|| usage("name a source file, or an output for standard input"))?;
            products.push((Product::Grf, file.with_extension("grf")));
        }
        products.extend(self.md5.clone().map(|path| (Product::Checksum, path)));
        Ok(products)
    }
}
