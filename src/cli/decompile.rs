//! `grfc decompile`.

use super::output::{self, Outputs};
use super::{Failure, Outcome, report};
use crate::grf::read::Grf;
use crate::inspect::decompile::{Options, Part, decompile};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

#[derive(clap::Args)]
pub struct Arguments {
    /// The NewGRF or base set to take apart
    file: PathBuf,
    /// The folder for the NFO, its sheets and its sounds [default: the file's name without its ending]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(Arguments { file, output }: Arguments) -> Outcome {
    let options = Options::new(&stem(&file));
    let folder = output.unwrap_or_else(|| file.with_file_name(&options.name));
    into_folder(&file, &folder, &options)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn read(file: &Path) -> Outcome<Vec<u8>> {
    fs::read(file).map_err(|error| cannot_read(file, error))
}

pub fn cannot_read(file: &Path, error: impl std::fmt::Display) -> Failure {
    Failure::Error(format!("cannot read {}: {error}", file.display()))
}

pub fn into_folder(file: &Path, folder: &Path, options: &Options) -> Outcome {
    let bytes = read(file)?;
    let grf = Grf::read(&bytes).map_err(|error| cannot_read(file, error))?;
    let staged = Mutex::new(Vec::new());
    let save = |Part { name, blocks }| {
        let (path, mut outputs) = (folder.join(name), Outputs::default());
        output::make_folder_for(&path)?;
        output::guard(&path, [file])?;
        let size = blocks.iter().map(Vec::len).sum();
        outputs.add_with_room(&path, size, |out| blocks.iter().try_for_each(|block| out.write_all(block)))?;
        staged.lock().expect("no holder panics").push(outputs);
        Ok::<_, Failure>(())
    };
    for warning in decompile(&grf, options, save)? {
        report::to_stderr(format!("warning: {warning}\n").as_bytes());
    }
    staged.into_inner().expect("no holder panics").into_iter().try_for_each(Outputs::commit)
}
