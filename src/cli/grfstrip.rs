//! grfstrip's command line.

use super::Outcome;
use super::decompile::cannot_read;
use super::old_tool::Words;
use super::output::{Guard, Outputs};
use crate::grf::{Depth, Zoom, strip};
use crate::nfo::text::ZOOM_NAMES;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

/// Copies a NewGRF without the pictures for other depths and zoom levels
#[derive(clap::Parser)]
struct Arguments {
    origin: PathBuf,
    destination: PathBuf,
    /// Pairs to keep besides `8bpp normal`: 8bpp or 32bpp, then normal, zi4, zi2, zo2, zo4 or zo8
    #[arg(value_name = "DEPTH ZOOM")]
    keep: Vec<String>,
}

pub fn run(words: Words) -> Outcome {
    let Some(Arguments { origin, destination, keep }) = words.parse("GRFSTRIP")? else { return Ok(()) };
    let parse = |pair: &[String]| {
        let depth =
            [("8bpp", Depth::Paletted), ("32bpp", Depth::TrueColour)].into_iter().find(|depth| depth.0 == pair[0]);
        let zoom = ZOOM_NAMES.iter().position(|name| pair.get(1).is_some_and(|zoom| zoom == name));
        let wrong = || format!("`{}` is not a depth and a zoom level, such as `32bpp zi2`", pair.join(" "));
        depth.zip(zoom).map(|((_, depth), zoom)| (depth, Zoom::ALL[zoom])).ok_or_else(wrong)
    };
    let mut keep = keep.chunks(2).map(parse).collect::<Result<Vec<_>, _>>()?;
    keep.push((Depth::Paletted, Zoom::Normal));

    let input = BufReader::with_capacity(1 << 17, File::open(&origin).map_err(|error| cannot_read(&origin, error))?);
    let kept = strip(input, |picture| keep.contains(&(picture.depth(), picture.zoom)));
    let kept = kept.map_err(|error| cannot_read(&origin, error))?;
    let outputs = Outputs::new(Guard::new([origin]));
    outputs.add_bytes(&destination, &kept).and_then(|()| outputs.commit()).map_err(|failure| failure.with_status(1))
}
