//! `grfc build`, and the writing of a compilation's products.

use super::jobs::{self, Job};
use super::output::{self, Outputs};
use super::recipe::Recipe;
use super::watch::{self, Seen, Watched};
use super::{Failure, Outcome, expand, install, report};
use crate::driver::{Compilation, Options};
use crate::grf::{Effort, Encoded, PictureOptions};
use crate::source::FileSystem;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to write: a .grf, or an .nfo listing [default: the target's output, or the source's name with .grf]
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Only preprocess, and print the result or write it to the `-o` file
    #[arg(short = 'E', long)]
    expand: bool,
    /// Build again whenever a file that was read changes
    #[arg(short, long, conflicts_with = "expand")]
    watch: bool,
    /// Also put the .grf in OpenTTD's newgrf folder, or in this one
    #[arg(long, value_name = "DIR", require_equals = true, conflicts_with = "expand")]
    install: Option<Option<PathBuf>>,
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
    /// A Makefile rule for each image, with this target.
    Dependencies(PathBuf),
}

pub fn run(arguments: Arguments) -> Outcome {
    let Recipe { selection, compile, .. } = &arguments.recipe;
    selection.needs_output(arguments.expand || !arguments.output.is_empty())?;
    if arguments.expand {
        expand::run(arguments.recipe.jobs()?, compile, &arguments.output)
    } else if arguments.watch && selection.is_piped() {
        Err(Failure::Usage("`--watch` needs a file, not standard input".to_owned()))
    } else if arguments.watch {
        watch::repeat(|seen| arguments.build_all(Some(seen)))
    } else {
        arguments.build_all(None)
    }
}

impl Arguments {
    fn build_all(&self, seen: Option<&Seen>) -> Outcome {
        if let Some(seen) = seen {
            self.recipe.selection.project_file()?.into_iter().for_each(|file| seen.note(file));
        }
        let jobs = self.recipe.jobs()?;
        if !self.output.is_empty() {
            jobs::expect_one(&jobs, "-o")?;
        }
        let is_only_build = jobs.len() == 1 && seen.is_none();
        jobs::each(jobs, |mut job| {
            let products = self.products(&job)?;
            fit_to_products(&mut job.target.options, &products);

            let watched = seen.map(|seen| Watched(job.disk.clone(), seen));
            let files = watched.as_ref().map_or(&job.disk as &dyn FileSystem, |watched| watched);
            let mut compilation = job.compile(files, &self.recipe.compile)?;
            let encoded = deliver(&job.disk.root, &mut compilation, &job.target.options, &products);
            self.recipe.compile.show_timings(&compilation);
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
    }

    fn products(&self, job: &Job) -> Outcome<Vec<(Product, PathBuf)>> {
        let mut paths = self.output.clone();
        if paths.is_empty() {
            paths.push(job.path(&job.target.output));
            if job.in_project {
                output::make_folder_for(&paths[0])?;
            }
        }
        if let Some(folder) = &self.install {
            let folder = folder.clone().map_or_else(install::newgrf_folder, Ok)?;
            let installed = folder.join(paths[0].with_extension("grf").file_name().unwrap_or_default());
            output::make_folder_for(&installed)?;
            paths.push(installed);
        }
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
/// `root` is where the paths of its inputs start. The caller frees the encoded file, or saves the time.
pub fn deliver(
    root: &Path,
    compilation: &mut Compilation,
    options: &Options,
    products: &[(Product, PathBuf)],
) -> Outcome<Option<Encoded>> {
    products.iter().try_for_each(|(_, path)| output::guard_in(root, path, compilation.inputs()))?;
    let wants_grf = products.iter().any(|(product, _)| matches!(product, Product::Grf));
    let encoded = if wants_grf && !compilation.has_errors() { compilation.encode(options) } else { None };
    report::diagnostics(&compilation.sources, &compilation.diagnostics)?;
    compilation.timings.lap("report");

    let mut outputs = Outputs::default();
    for (product, path) in products {
        match (product, &encoded, compilation.entry) {
            (Product::Grf, Some(encoded), _) => {
                outputs.add_with_room(path, encoded.len(), |out| encoded.write_to(out))?
            }
            (Product::Checksum, Some(encoded), _) => {
                let digits: String = encoded.checksum().iter().map(|byte| format!("{byte:02x}")).collect();
                outputs.add(path, |out| writeln!(out, "{digits}"))?
            }
            (Product::Nfo, ..) => outputs.add_bytes(path, &compilation.listing(options))?,
            (Product::Nml, _, Some(entry)) => outputs.add_bytes(path, &compilation.sources[entry].bytes)?,
            (Product::Dependencies(target), ..) => outputs.add(path, |out| {
                compilation.images().try_for_each(|image| writeln!(out, "{}: {}", for_make(target), for_make(image)))
            })?,
            _ => {}
        }
    }
    outputs.commit()?;
    compilation.timings.lap("write");
    Ok(encoded)
}

/// A path as one word of a Makefile rule. What make has no escape for becomes a wildcard that matches it.
fn for_make(path: &Path) -> String {
    let mut word = String::new();
    for character in path.to_string_lossy().chars() {
        match character {
            '\\' => word.push('/'),
            '$' => word += "$$",
            ' ' | '#' | ':' | '*' | '?' | '[' | ']' | '|' => word.extend(['\\', character]),
            ';' | '=' | '%' | '(' | '\0'..='\x1F' => word.push('?'),
            _ => word.push(character),
        }
    }
    word
}
