//! `grfc build`, and the writing of a compilation's products.

use super::jobs::{self, Job};
use super::output::{self, Guard, Outputs, Replacing};
use super::recipe::Recipe;
use super::watch::{self, Seen};
use super::{Outcome, expand, install, listing, report, said, usage};
use crate::driver::{Compilation, Options};
use crate::grf::{Effort, Encoded, PictureOptions};
use crate::lint::Depth;
use crate::source::Disk;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to write: a .grf, or an .nfo listing [default: the target's output, or the source's name with .grf]
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Only preprocess, and print the result or write it to the `-o` file
    #[arg(short = 'E', long, conflicts_with = "format")]
    expand: bool,
    /// Build again whenever a file that was read changes
    #[arg(short, long, conflicts_with = "expand")]
    watch: bool,
    /// Also put the .grf in OpenTTD's newgrf folder, or in this one
    #[arg(long, value_name = "DIR", require_equals = true, conflicts_with = "expand")]
    install: Option<Option<PathBuf>>,
    /// Level 2 also shows how many of the limited ids are used, and which of nmlc's limits were lifted
    #[arg(long, value_name = "LEVEL", default_value_t = 1, value_parser = 1.., conflicts_with = "expand")]
    verbosity: i64,
    #[command(flatten)]
    said: said::Arguments,
    #[command(flatten)]
    recipe: Recipe,
}

/// What can be made of a compilation.
pub enum Product {
    Grf,
    Nfo,
    /// The source as it was compiled.
    Nml,
    /// The game's MD5 of the .grf.
    Checksum,
    /// A Makefile rule for each image and table, with this target.
    Dependencies(PathBuf),
}

pub fn run(arguments: Arguments) -> Outcome {
    let Recipe { selection, compile, .. } = &arguments.recipe;
    selection.needs_output(arguments.expand || !arguments.output.is_empty())?;
    if arguments.expand {
        expand::run(arguments.recipe.jobs()?, compile, &arguments.output)
    } else if arguments.watch {
        watch::repeat(selection, |seen| arguments.build_all(Some(seen)))
    } else {
        arguments.build_all(None)
    }
}

impl Arguments {
    fn build_all(&self, seen: Option<&Seen>) -> Outcome {
        let jobs = self.recipe.jobs()?;
        if !self.output.is_empty() {
            jobs::expect_one(&jobs, "-o")?;
        }
        let game = self.install.clone().map(|folder| folder.map_or_else(install::newgrf_folder, Ok)).transpose()?;
        jobs::expect_distinct(&jobs, |job| self.paths(job, game.as_deref()))?;
        let is_only_build = jobs.len() == 1 && seen.is_none();
        self.said.collect(|said| {
            jobs::each(jobs, |mut job| {
                let products = self.products(&job, game.as_deref())?;
                fit_to_products(&mut job.target.options, &products);
                job.target.options.lint.depth = Depth::Errors;

                let mut compilation = watch::compile(&mut job, &self.recipe.compile, seen)?;
                let encoded = deliver(
                    job.guard(&compilation),
                    &job.disk,
                    &mut compilation,
                    &job.target.options,
                    &products,
                    |it| said.of_compilation(&job, it),
                );
                self.recipe.compile.show_timings(&compilation);
                if self.verbosity >= usage::INFORMATIVE && encoded.is_ok() {
                    report::to_stderr(usage::lines(&compilation, "info: ").as_bytes());
                }
                if is_only_build {
                    encoded.map(std::mem::forget)?;
                } else {
                    drop(ManuallyDrop::into_inner(compilation));
                    encoded?;
                }
                if job.in_project || self.watch || self.install.is_some() {
                    products.iter().for_each(|(_, path)| report::wrote(path));
                }
                Ok(())
            })
        })
    }

    /// `game` is the folder to install in.
    fn paths(&self, job: &Job, game: Option<&Path>) -> Vec<PathBuf> {
        let mut paths = if self.output.is_empty() { vec![job.path(&job.target.output)] } else { self.output.clone() };
        paths.extend(game.map(|game| game.join(paths[0].with_extension("grf").file_name().unwrap_or_default())));
        paths
    }

    fn products(&self, job: &Job, game: Option<&Path>) -> Outcome<Vec<(Product, PathBuf)>> {
        let paths = self.paths(job, game);
        // A missing folder on the command line is more likely a slip of the pen.
        let named = self.output.len().max(usize::from(!job.in_project));
        paths[named..].iter().try_for_each(|path| output::make_folder_for(path))?;
        let product = |path: &Path| if output::ending(path) == "nfo" { Product::Nfo } else { Product::Grf };
        Ok(paths.into_iter().map(|path| (product(&path), path)).collect())
    }
}

/// Leaves out the work that none of the products needs.
pub fn fit_to_products(options: &mut Options, products: &[(Product, PathBuf)]) {
    let wants = |is_it: fn(&Product) -> bool| products.iter().any(|(product, _)| is_it(product));
    options.lower.captions = wants(|product| matches!(product, Product::Nfo));
    if !wants(|product| matches!(product, Product::Grf)) {
        let inspected = options.pictures.map(|pictures| PictureOptions { effort: Effort::Inspect, ..pictures });
        options.pictures = inspected.filter(|_| options.lower.captions);
    }
}

/// Reports a compilation's diagnostics and, if none is an error, writes its products.
/// The caller frees the encoded file, or saves the time.
pub fn deliver(
    guard: Guard,
    disk: &Disk,
    compilation: &mut Compilation,
    options: &Options,
    products: &[(Product, PathBuf)],
    show: impl FnOnce(&Compilation) -> Outcome,
) -> Outcome<Option<Encoded>> {
    let wants_grf = products.iter().any(|(product, _)| matches!(product, Product::Grf));
    compilation.optimise(options);
    let encoded = if wants_grf && !compilation.has_errors() { compilation.encode(options) } else { None };
    show(compilation)?;
    compilation.timings.lap("report");

    let (outputs, mut copies) = (Outputs::new(guard), Vec::new());
    for (product, path) in products {
        match (product, &encoded, compilation.entry) {
            (Product::Grf, Some(encoded), _) => {
                outputs.add(path, Replacing::Anything, encoded.len(), |out| encoded.write_to(out))?
            }
            (Product::Checksum, Some(encoded), _) => {
                let digits: String = encoded.checksum().iter().map(|byte| format!("{byte:02x}")).collect();
                outputs.add_bytes(path, format!("{digits}\n").as_bytes())?
            }
            (Product::Nfo, ..) => copies.push(listing::add(&outputs, path, compilation, disk, options)?),
            (Product::Nml, _, Some(entry)) => outputs.add_bytes(path, &compilation.sources[entry].bytes)?,
            (Product::Dependencies(target), ..) => outputs.add(path, Replacing::Anything, 0, |out| {
                let tables = compilation.preprocessed.iter().flat_map(|output| &output.tables).map(PathBuf::as_path);
                let mut inputs = compilation.images().chain(tables);
                inputs.try_for_each(|input| writeln!(out, "{}: {}", for_make(target), for_make(input)))
            })?,
            _ => {}
        }
    }
    outputs.commit()?;
    copies.iter().for_each(listing::Copies::clear_outdated);
    compilation.timings.lap("write");
    Ok(encoded)
}

/// A path as one word of a Makefile rule. What make has no escape for becomes a wildcard that matches it.
fn for_make(path: &Path) -> String {
    let mut word = String::new();
    for (index, character) in path.to_string_lossy().chars().enumerate() {
        match character {
            // There make knows a drive when it sees one.
            ':' if cfg!(windows) && index == 1 => word.push(':'),
            '\\' => word.push('/'),
            '$' => word += "$$",
            ' ' | '#' | ':' | '*' | '?' | '[' | ']' | '|' => word.extend(['\\', character]),
            ';' | '=' | '%' | '(' | '\0'..='\x1F' => word.push('?'),
            _ => word.push(character),
        }
    }
    word
}
