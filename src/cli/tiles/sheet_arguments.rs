//! The commands of `grfc tiles` that lead from a drawing to the game's sprites, and their options.

use crate::cli::decompile::PaletteName;
use crate::grf::Zoom;
use crate::inspect::render::ZOOMS;
use crate::tiles::offsets::{Hints, Kind};
use crate::tiles::{hue_of, parse_colour};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum, value_parser};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum SheetCommand {
    /// Make an empty sheet with the game's palette, and print its template
    Blank(Blank),
    /// Find the blue or transparent boxes of a sheet, and print a template for them
    Boxes {
        /// A picture or a layered file
        sheet: PathBuf,
        /// Only this row of boxes, counted from 1 at the top
        #[arg(long, value_name = "NUMBER", value_parser = value_parser!(u32).range(1..))]
        row: Option<u32>,
        #[command(flatten)]
        contents: Contents,
    },
    /// List the layers and frames of an Aseprite, GIMP or Photoshop file
    Layers { file: PathBuf },
    /// Write the chosen layers of such a file as one picture
    Flatten {
        /// The file, perhaps with a choice, as in `house.xcf#+snow`
        file: PathBuf,
        /// The picture to write
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Make 8bpp sprites, company-colour masks and smaller zoom levels from a 32bpp render, and print their NML
    Sprite(Sprite),
    /// Restore a sheet whose palette an editor has reordered or cut
    Repair {
        sheet: PathBuf,
        /// The picture to write. It may be the sheet itself, if no colour is lost
        #[arg(short, long)]
        output: PathBuf,
        /// [default: windows if the sheet still has that palette's order, else dos]
        #[arg(long, ignore_case = true)]
        palette: Option<PaletteName>,
    },
}

#[derive(Args)]
pub struct Blank {
    /// What will be drawn on it
    #[arg(value_enum, default_value = "vehicle")]
    pub subject: Subject,
    /// The sheet to write
    #[arg(short, long)]
    pub output: PathBuf,
    /// A vehicle's length in eighths [default: 8]
    #[arg(long, value_name = "EIGHTHS", value_parser = value_parser!(i32).range(1..=8))]
    pub length: Option<i32>,
    /// The height of a vehicle's side view [default: 16], or the room above a tile [default: 0], at the normal zoom
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(i32).range(0..=256))]
    pub height: Option<i32>,
    #[arg(long, default_value = "1x", help = ZOOM_HELP, value_parser = parse_zoom)]
    pub zoom: Zoom,
    /// Repeat the boxes in this many rows
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=32))]
    pub rows: u32,
    /// Draw the ground under the vehicle, or the flat tile, in grey
    #[arg(long)]
    pub guides: bool,
    #[arg(long, default_value = "dos", ignore_case = true)]
    pub palette: PaletteName,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Subject {
    /// The eight views of a train or a road vehicle
    Vehicle,
    /// One flat tile
    Tile,
    /// The 19 slopes of the ground
    Slopes,
}

/// What decides the offsets of a sheet's boxes.
#[derive(Args)]
pub struct Contents {
    #[arg(long, default_value = "1x", help = ZOOM_HELP, value_parser = parse_zoom)]
    zoom: Zoom,
    /// What the boxes hold [default: told by their sizes]
    #[arg(long, value_parser = kinds())]
    kind: Option<Kind>,
    /// A vehicle's length in eighths [default: told by its side view]
    #[arg(long, value_name = "EIGHTHS", value_parser = value_parser!(i32).range(1..=8))]
    length: Option<i32>,
}

impl Contents {
    pub fn hints(&self) -> Hints {
        Hints { zoom: self.zoom, kind: self.kind, length: self.length }
    }
}

#[derive(Args)]
pub struct Sprite {
    /// A picture or a layered file in full colour
    pub render: PathBuf,
    /// The start of the outputs' names, as in NAME-1x-8bpp.png
    #[arg(short, long, value_name = "NAME")]
    pub output: PathBuf,
    /// A picture or a layer that marks the first company colour
    #[arg(long, value_name = "PICTURE", conflicts_with = "hue")]
    pub mask: Option<PathBuf>,
    /// The same for the second company colour
    #[arg(long, value_name = "PICTURE", conflicts_with = "second_hue")]
    pub second_mask: Option<PathBuf>,
    /// The paint that stands for the first company colour: a colour such as FF00FF, or its hue in degrees
    #[arg(long, value_parser = parse_hue)]
    pub hue: Option<f32>,
    /// The same for the second company colour
    #[arg(long, value_name = "HUE", value_parser = parse_hue)]
    pub second_hue: Option<f32>,
    /// How far a pixel's hue may be from the paint's
    #[arg(long, value_name = "DEGREES", default_value_t = 20, value_parser = value_parser!(u8).range(..=180))]
    pub hue_range: u8,
    /// Mix the palette's colours in the 8bpp sprites, to keep soft shading
    #[arg(long)]
    pub dither: bool,
    /// The smallest zoom level to make
    #[arg(long, value_name = "ZOOM", default_value = "1x", value_parser = parse_zoom)]
    pub smallest: Zoom,
    /// The render is a sheet of several sprites, as `grfc tiles boxes` finds them
    #[arg(long)]
    pub boxes: bool,
    #[command(flatten)]
    pub contents: Contents,
}

const ZOOM_HELP: &str = "The zoom level of the picture: 4x, 2x, 1x, 1/2, 1/4 or 1/8";

fn parse_zoom(text: &str) -> Result<Zoom, &'static str> {
    let named = ZOOMS.iter().find(|(name, _)| *name == text || name.strip_suffix('x') == Some(text));
    named.map(|named| named.1).ok_or("it must be 4x, 2x, 1x, 1/2, 1/4 or 1/8")
}

fn parse_hue(text: &str) -> Result<f32, String> {
    match text.parse::<u16>() {
        Ok(degrees @ ..=360) if text.len() <= 3 => Ok(degrees.into()),
        _ => {
            let colour = parse_colour(text).map_err(|wrong| format!("{wrong}, nor a hue from 0 to 360"))?;
            hue_of(colour).ok_or_else(|| format!("`{text}` is too grey to have a hue"))
        }
    }
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    PossibleValuesParser::new(["vehicle", "tile", "other"]).map(|name| match &name[..] {
        "vehicle" => Kind::Vehicle,
        "tile" => Kind::Tile,
        _ => Kind::Other,
    })
}
