//! `grfc dump`.

use super::decompile::{cannot_read, read};
use super::{Outcome, report};
use crate::grf::read::Grf;
use crate::inspect::dump::Dump;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct DumpArguments {
    /// The NewGRF or base set
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Format {
    fn print(self, result: &(impl ToString + serde::Serialize)) -> Outcome {
        let text = match self {
            Format::Text => result.to_string(),
            Format::Json => serde_json::to_string_pretty(result).map_err(|error| error.to_string())? + "\n",
        };
        report::to_stdout(text.as_bytes())
    }
}

pub fn dump(DumpArguments { file, format }: DumpArguments) -> Outcome {
    let bytes = read(&file)?;
    let dump = Grf::read(&bytes).and_then(|grf| Dump::new(&grf)).map_err(|error| cannot_read(&file, error))?;
    // The program is about to end, and freeing a large dump takes a while.
    format.print(&*ManuallyDrop::new(dump))
}
