//! The command lines of the eight NES Sprite Tools.

use super::arguments::SpriteTool;
use super::{Product, usage};
use crate::cli::{Outcome, output};
use crate::image::{Format, Image};
use crate::source::Shown;
use crate::tiles::chr::{Container, Patterns};
use crate::tiles::level::Level;
use crate::tiles::{Job, Picture, System, all, nbasic, sheets, system_numbers};
use std::path::PathBuf;

pub fn run(job: &mut Job, tool: SpriteTool) -> Outcome<Option<Product>> {
    Ok(match tool {
        SpriteTool::Bmp2chr { input, output } => read(job, [input])
            .and_then(|[table]| Patterns::from_table(job, &table))
            .map(|patterns| Product::File(output, patterns.encode(Container::Chr))),
        SpriteTool::Chr2bmp { input, output } => {
            Patterns::read_table(job, &input).map(|patterns| picture(output, patterns.to_table()))
        }
        SpriteTool::Bmp2palette { words } => palette(job, words)?,
        SpriteTool::Bmp2sprite { input, output } => {
            read(job, [input]).and_then(|[sprites]| sheets::strip(job, &sprites)).map(|strip| picture(output, strip))
        }
        SpriteTool::Bmp2table { input, palette, output } => read(job, [input, palette])
            .and_then(|[table, palettes]| sheets::reduce(job, &table, &palettes))
            .map(|patterns| picture(output, patterns.to_table())),
        SpriteTool::Bmpmerge { first, second, output } => read(job, [first, second])
            .and_then(|[first, second]| sheets::merge(job, &first, &second))
            .map(|table| picture(output, table)),
        SpriteTool::Sprites2chrsprite { inputs, output } => {
            read_all(job, &inputs).and_then(|strips| sheets::join(job, &strips)).map(|table| picture(output, table))
        }
        SpriteTool::Bmp2level { map, pattern, palette, collision, special, output } => {
            read(job, [map, pattern, palette, collision, special]).and_then(|pictures| {
                let [map, patterns, palette, collision, special] = &pictures;
                Some(Product::File(output, Level { map, patterns, palette, collision, special }.encode(job)?))
            })
        }
    })
}

fn read_all(job: &mut Job, paths: &[PathBuf]) -> Option<Vec<Picture>> {
    all(paths.iter().map(|path| Picture::read(job, path)))
}

fn read<const COUNT: usize>(job: &mut Job, paths: [PathBuf; COUNT]) -> Option<[Picture; COUNT]> {
    read_all(job, &paths)?.try_into().ok()
}

/// These tools write BMP unless the ending names another format.
fn picture(path: PathBuf, image: Image) -> Product {
    let format = Format::from_ending(&output::ending(&path)).unwrap_or(Format::Bmp);
    Product::Picture(path, format, image)
}

/// Its flags are whole words after one dash, which clap does not take.
fn palette(job: &mut Job, words: Vec<PathBuf>) -> Outcome<Option<Product>> {
    let (mut system, mut safe_black, mut paths) = (System::default(), false, Vec::new());
    for word in words {
        match word.to_str().filter(|word| word.starts_with('-')).map(|flag| flag.trim_start_matches('-')) {
            None => paths.push(word),
            Some("safe-black") => safe_black = true,
            Some(flag) => match System::named(flag) {
                Some(named) => system = named,
                None => {
                    return usage(format!("{} is none of -covell, -loopy, -conte and --safe-black", word.shown()));
                }
            },
        }
    }
    let (input, output) = match &paths[..] {
        [input] => (input, None),
        [input, output] => (input, Some(output.clone())),
        _ => return usage("bmp2palette takes one picture, and at most one output"),
    };
    let numbers = Picture::read(job, input).and_then(|picture| system_numbers(job, &picture, system, safe_black));
    Ok(numbers.map(|numbers| match output {
        Some(path) => Product::File(path, numbers),
        None => Product::Text(nbasic(&numbers)),
    }))
}
