//! `grfc build`, and the writing of a compilation's products.

use super::output::{self, Outputs};
use super::{Failure, Outcome, compile, expand, report};
use crate::driver::{Compilation, Options};
use crate::grf::{Effort, PictureOptions};
use crate::source::Disk;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The source, or `-` for standard input
    file: PathBuf,
    /// What to write: a .grf, or an .nfo listing [default: the source's name, with .grf]
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Crop the transparent edges of sprites
    #[arg(short, long)]
    crop: bool,
    /// Make the smallest file, for a release; this changes the checksum
    #[arg(short = 'O', long)]
    optimise: bool,
    /// Only preprocess, and print the result or write it to the `-o` file
    #[arg(short = 'E', long)]
    expand: bool,
    #[command(flatten)]
    compile: compile::Arguments,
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

pub fn run(mut arguments: Arguments) -> Outcome {
    if arguments.expand {
        return expand::run(&arguments.file, &arguments.compile, &arguments.output);
    }
    if arguments.output.is_empty() {
        if arguments.file == *"-" {
            return Err(Failure::Usage("a source from standard input needs `-o FILE`".to_owned()));
        }
        arguments.output.push(arguments.file.with_extension("grf"));
    }
    let product = |path: &Path| if output::ending(path) == "nfo" { Product::Nfo } else { Product::Grf };
    let products: Vec<_> = arguments.output.iter().map(|path| (product(path), path.clone())).collect();
    let effort = if arguments.optimise { Effort::Smallest } else { Effort::Fast };
    let mut options = arguments.compile.options(PictureOptions { crop: arguments.crop, effort, ..Default::default() });
    options.write.share_sprites = arguments.optimise;
    fit_to_products(&mut options, &products);
    let mut compilation = arguments.compile.compile(compile::input(Some(&arguments.file))?, &options);
    let outcome = deliver(&mut compilation, &options, &products);
    arguments.compile.show_timings(&compilation);
    outcome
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
pub fn deliver(compilation: &mut Compilation, options: &Options, products: &[(Product, PathBuf)]) -> Outcome {
    products.iter().try_for_each(|(_, path)| output::guard(path, compilation.inputs()))?;
    let wants_grf = products.iter().any(|(product, _)| matches!(product, Product::Grf));
    let encoded =
        if wants_grf && !compilation.has_errors() { compilation.encode(&Disk::default(), options) } else { None };
    report::diagnostics(&compilation.sources, &compilation.diagnostics)?;
    compilation.timings.lap("report");

    let mut outputs = Outputs::default();
    for (product, path) in products {
        match (product, &encoded, compilation.entry) {
            (Product::Grf, Some(encoded), _) => outputs.add(path, |out| encoded.write_to(out))?,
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
    std::mem::forget(encoded);
    compilation.timings.lap("write");
    Ok(())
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
