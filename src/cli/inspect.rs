//! `grfc info`, `grfc dump` and `grfc diff`.

use super::decompile::{cannot_read, read};
use super::dumped;
use super::savegames::with_sides;
use super::{Failure, Outcome, report};
use crate::grf::read::Grf;
use crate::inspect::diff::Diff;
use crate::inspect::info::Info;
use crate::inspect::run::{self, Side};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct OneFile {
    /// The NewGRF or base set
    file: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct Dumping {
    /// The NewGRF or base set, a source, or the folder of a project
    file: PathBuf,
    /// Show only this item. Give its identifier, label, name or id, as in `116` or `ship 3`
    #[arg(long, value_name = "ITEM")]
    item: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(clap::Args)]
pub struct TwoFiles {
    /// The older NewGRF, its source, or the folder of its project
    before: PathBuf,
    /// The newer one
    after: PathBuf,
    /// Compare only this item. Give its identifier, label, name or id, as in `116` or `ship 3`
    #[arg(long, value_name = "ITEM", conflicts_with_all = ["run", "compat"])]
    item: Vec<String>,
    /// Run both in the same situations, and show the first in which they disagree
    #[arg(long)]
    run: bool,
    /// Each number makes `--run` try a different set of situations
    #[arg(long, value_name = "N", requires = "run", default_value_t = 0)]
    seed: u64,
    /// List what would break a game that was saved with the older one. Each file may also be a .tar bundle
    #[arg(long, conflicts_with = "run")]
    compat: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Format {
    pub fn print(self, result: &(impl std::fmt::Display + serde::Serialize)) -> Outcome {
        report::write_to_stdout(|out| match self {
            Format::Text => write!(out, "{result}"),
            Format::Json => {
                serde_json::to_writer_pretty(&mut *out, result)?;
                writeln!(out)
            }
        })
    }
}

pub fn info(OneFile { file, format }: OneFile) -> Outcome {
    let bytes = read(&file)?;
    format.print(&Info::new(&Grf::read(&bytes).map_err(|error| cannot_read(&file, error))?))
}

pub fn dump(Dumping { file, item, format }: Dumping) -> Outcome {
    format.print(&*dumped::one(&file, &item)?)
}

/// As with `diff`, the status is 1 for a difference and 2 for trouble.
pub fn diff(TwoFiles { before, after, item, run, seed, compat, format }: TwoFiles) -> Outcome {
    let compare = || {
        if compat {
            let verdict = with_both(&before, &after, run::judge)?;
            return format.print(&verdict).map(|()| verdict.ok);
        }
        if run {
            let comparison = with_both(&before, &after, |sides| run::compare(sides, seed))?;
            return format.print(&comparison).map(|()| comparison.same);
        }
        let [before, after] = dumped::both([&before, &after], &item)?;
        let diff = Diff::new(&before, &after);
        format.print(&diff).map(|()| diff.is_empty())
    };
    if compare().map_err(|failure| failure.with_status(2))? { Ok(()) } else { Err(Failure::Reported(1)) }
}

fn with_both<T>(
    before: &Path,
    after: &Path,
    work: impl for<'a> FnOnce([&'a Side<'a>; 2]) -> Result<T, String>,
) -> Outcome<T> {
    with_sides((before, &dumped::bytes(before)?), (after, &dumped::bytes(after)?), work)
}
