//! grfid's command line. It reads no more of a file than the answer needs.

use super::decompile::cannot_read;
use super::old_tool::Words;
use super::{Failure, Outcome, report};
use crate::grf::read::{self, Content, ReadError, Records};
use crate::source::Shown;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::PathBuf;

/// Action 8 is nearly always within this many bytes.
const START: u64 = 1 << 16;

/// Prints a NewGRF's id
#[derive(clap::Parser)]
struct Arguments {
    /// Print the checksum by which the game knows the file instead
    #[arg(short)]
    md5: bool,
    file: PathBuf,
}

pub fn run(words: Words) -> Outcome {
    let Some(Arguments { md5, file }) = words.parse("GRFID")? else { return Ok(()) };
    let (opened, mut bytes) = (File::open(&file).map_err(|error| cannot_read(&file, error))?, Vec::new());
    let read_up_to = |end: u64, bytes: &mut Vec<u8>| {
        let more = (&opened).take(end.saturating_sub(bytes.len() as u64)).read_to_end(bytes);
        more.map_err(|error| cannot_read(&file, error))
    };
    read_up_to(START, &mut bytes)?;
    let covered = read::checksummed_length(&bytes);
    let end = covered.map_or(u64::MAX, |covered| covered as u64);
    let answer = if md5 {
        let all = bytes.chain(BufReader::with_capacity(START as usize, &opened));
        let (sum, length) = read::checksum_of(all.take(end)).map_err(|error| cannot_read(&file, error))?;
        if covered.is_some_and(|covered| length < covered) {
            return Err(cannot_read(&file, "it is cut short"));
        }
        sum.to_vec()
    } else {
        if !matches!(id(&bytes), Ok(Some(_))) {
            read_up_to(end, &mut bytes)?;
        }
        let id = id(&bytes).map_err(|error| cannot_read(&file, error))?;
        id.ok_or_else(|| Failure::Error(format!("{} has no Action 8, and so no id", file.shown())))?.to_vec()
    };
    report::to_stdout((answer.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n").as_bytes())
}

fn id(bytes: &[u8]) -> Result<Option<[u8; 4]>, ReadError> {
    for record in Records::new(bytes)?.enumerate() {
        if let (1.., Content::Pseudo(&[0x08, _, a, b, c, d, ..])) = (record.0, record.1?.content) {
            return Ok(Some([a, b, c, d]));
        }
    }
    Ok(None)
}
