//! `grfc decompile`.

use super::output::{self, Guard, Outputs, Replacing};
use super::{Failure, Outcome, report};
use crate::grf::read::Grf;
use crate::image::Palette;
use crate::inspect::decompile::{Options, Part, decompile};
use crate::source::Shown;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The NewGRF or base set to take apart; with --nml, also an NFO source
    file: PathBuf,
    /// Write a project in NML, build it, and compare the result with the input
    #[arg(long, conflicts_with = "palette")]
    nml: bool,
    /// The folder for the source, its sheets and its sounds [default: the file's name without its ending]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The palette of the sheets [default: the one that the file names, or else the one that fits its pictures]
    #[arg(short, long, value_enum, ignore_case = true)]
    palette: Option<PaletteName>,
    /// Replace the files of an earlier run, with any changes made to them
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum PaletteName {
    Dos,
    Windows,
}

impl PaletteName {
    pub fn palette(self) -> Palette {
        match self {
            PaletteName::Dos => Palette::Dos,
            PaletteName::Windows => Palette::Windows,
        }
    }
}

pub fn run(Arguments { file, nml, output, palette, force }: Arguments) -> Outcome {
    let colours = palette.map(|name| name.palette().colours().to_vec());
    let options = Options { colours, ..Options::new(&stem(&file)) };
    let folder = output.unwrap_or_else(|| file.with_file_name(&options.name));
    let remedy = "name another folder with `-o`, or replace it with `--force`";
    let replacing = if force { Replacing::Anything } else { Replacing::Nothing(remedy) };
    if nml {
        super::recover::into_folder(&file, &folder, replacing)
    } else {
        into_folder(&file, &folder, &options, replacing)
    }
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn read(file: &Path) -> Outcome<Vec<u8>> {
    fs::read(file).map_err(|error| cannot_read(file, error))
}

pub fn cannot_read(file: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Error(format!("cannot read {}: {error}", file.shown()))
}

pub fn into_folder(file: &Path, folder: &Path, options: &Options, replacing: Replacing) -> Outcome {
    let bytes = read(file)?;
    let grf = Grf::read(&bytes).map_err(|error| cannot_read(file, error))?;
    let outputs = Outputs::new(Guard::default().and([file]));
    let save = |Part { name, blocks }| {
        let path = folder.join(name);
        output::make_folder_for(&path)?;
        let size = blocks.iter().map(Vec::len).sum();
        outputs.add(&path, replacing, size, |out| blocks.iter().try_for_each(|block| out.write_all(block)))
    };
    for warning in decompile(&grf, options, save)? {
        report::to_stderr(format!("warning: {warning}\n").as_bytes());
    }
    outputs.commit()
}
