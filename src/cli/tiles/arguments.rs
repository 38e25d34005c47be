//! The commands and options of `grfc tiles`.

use super::sheet_arguments::SheetCommand;
use crate::image::{Colour, Palette};
use crate::tiles::bank::{Nibbles, PALETTES, TILE_SIZES};
use crate::tiles::{System, chr, parse_colour};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum, value_parser};
use std::path::PathBuf;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(flatten)]
    Sheet(SheetCommand),
    /// Give a picture one of the game's palettes, or the NES's, by nearest colour
    Index(Index),
    /// Convert between a picture, .chr and .ppf, or from .nes, by the files' endings
    Convert(Convert),
    /// Cut a picture into distinct tiles, a map and sub-palettes
    Pack(Pack),
    /// Draw what the NES shows of a nametable, or of a list of sprites
    Screen(Screen),
    /// Pack a sheet into a tile bank, or unpack one
    #[command(subcommand)]
    Bank(BankCommand),
    /// Compose a frame, or an animated PNG, from tile banks, layers and sprites
    Render(Render),
    #[command(flatten)]
    SpriteTool(SpriteTool),
}

#[derive(Args)]
pub struct Render {
    /// The scene's TOML file
    pub scene: PathBuf,
    /// The picture to write
    #[arg(short, long)]
    pub output: PathBuf,
    /// Enlarge the 320x180 frame this many times
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=16))]
    pub scale: u32,
    /// Only this frame of a scene that has several, counted from 0
    #[arg(long, value_name = "NUMBER")]
    pub frame: Option<u32>,
}

#[derive(Args)]
pub struct Screen {
    /// A .nam file, or an .oam file of sprites
    pub input: PathBuf,
    /// The picture to write
    #[arg(short, long)]
    pub output: PathBuf,
    /// The tiles: a .chr, .ppf or .nes file [default: the input's name with .chr]
    #[arg(long, value_name = "FILE")]
    pub chr: Option<PathBuf>,
    /// The colour numbers: 16 or 32 bytes [default: the input's name with .pal]
    #[arg(long, value_name = "FILE")]
    pub pal: Option<PathBuf>,
    /// Which 256 of the tiles to use, counted from 0
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    pub table: usize,
    /// How many screens stand side by side [default: all]
    #[arg(long, value_name = "SCREENS", value_parser = value_parser!(u32).range(1..))]
    pub columns: Option<u32>,
    /// Whose measurement of the NES's colours to show
    #[arg(long, default_value = "covell", value_parser = systems())]
    pub system: System,
}

#[derive(Args)]
pub struct Index {
    /// Any picture or layered file
    pub input: PathBuf,
    /// The paletted picture to write
    #[arg(short, long)]
    pub output: PathBuf,
    /// One of the game's two palettes, or one of three measurements of the NES's
    #[arg(long, default_value = "dos", ignore_case = true, value_parser = machines())]
    pub palette: Machine,
    /// Keep the pixels that have exactly a colour that the game cycles
    #[arg(long)]
    pub animated: bool,
    /// Keep the pixels that have exactly a first or second company colour
    #[arg(long)]
    pub company: bool,
    /// Keep pure white as index 255, as for the background of a sheet
    #[arg(long)]
    pub white: bool,
    /// Mix the game's colours, to keep soft shading
    #[arg(long)]
    pub dither: bool,
    /// For the NES, use $0F in place of $0D
    #[arg(long)]
    pub safe_black: bool,
}

#[derive(Clone, Copy)]
pub enum Machine {
    Game(Palette),
    Nes(System),
}

#[derive(Args)]
pub struct Convert {
    /// A picture, or a .chr, .ppf or .nes file
    pub input: PathBuf,
    /// The file to write; one of the two must be .chr or .ppf
    pub output: PathBuf,
    /// The picture's colours for the indices 0 to 3 [default: 000000,FFFFFF,FF0000,0000FF]
    #[arg(long, value_name = "RRGGBB,...", value_parser = four_colours)]
    pub colours: Option<[Colour; 4]>,
    /// Pad the .chr or .ppf file to this length, or cut empty bytes off; Raquet's editor writes 8192
    #[arg(long, value_name = "BYTES", value_parser = value_parser!(u32).range(8..=chr::MAX_BYTES as i64))]
    pub size: Option<u32>,
}

#[derive(Args)]
pub struct Pack {
    /// A picture of whole tiles
    pub input: PathBuf,
    /// The outputs' name, to which each adds its ending
    #[arg(short, long, value_name = "NAME")]
    pub output: PathBuf,
    /// What will draw the tiles
    #[arg(long, value_enum, default_value = "nes")]
    pub target: PackTarget,
    /// A picture of the sub-palettes to use [default: work them out]
    #[arg(long, value_name = "PICTURE")]
    pub palettes: Option<PathBuf>,
    /// The colour of index 0: the NES's backdrop, or what is transparent in sprites and banks
    #[arg(long, value_name = "RRGGBB", value_parser = parse_colour, conflicts_with = "palettes")]
    pub backdrop: Option<Colour>,
    /// Whose measurement of the NES's colours to match [default: covell]
    #[arg(long, value_parser = systems())]
    pub system: Option<System>,
    #[command(flatten)]
    pub layout: BankLayout,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PackTarget {
    /// A background: NAME.chr, NAME.nam and NAME.pal
    Nes,
    /// 8x8 sprites: NAME.chr, NAME.oam and NAME.pal
    NesSprites,
    /// A tile bank: NAME.bank, NAME.bank.json and NAME.map
    Bank,
}

#[derive(Args, Default, PartialEq)]
pub struct BankLayout {
    /// The side of a bank's tiles: 8, 16 or 32 [default: 8]
    #[arg(long, value_name = "PIXELS", value_parser = tile_size)]
    tile_size: Option<u32>,
    /// Put a bank's left pixel into the low half of each byte
    #[arg(long)]
    low_nibble_first: bool,
}

impl BankLayout {
    pub fn tile_size(&self) -> u32 {
        self.tile_size.unwrap_or(TILE_SIZES[0])
    }

    pub fn nibbles(&self) -> Nibbles {
        if self.low_nibble_first { Nibbles::LowFirst } else { Nibbles::HighFirst }
    }
}

#[derive(Subcommand)]
pub enum BankCommand {
    /// Make a bank of every tile of a sheet, in row order
    Pack {
        /// A picture with the indices 0 to 15, or in the palettes' colours
        sheet: PathBuf,
        /// The bank to write; its sidecar adds .json to the name
        #[arg(short, long)]
        output: PathBuf,
        /// A picture with a palette in each row of 16 pixels [default: the sheet's own colours]
        #[arg(long, value_name = "PICTURE")]
        palettes: Option<PathBuf>,
        #[command(flatten)]
        layout: BankLayout,
    },
    /// Write a bank's sheet, and its palettes, as pictures
    Unpack {
        /// The bank, with its sidecar beside it
        bank: PathBuf,
        /// The sheet to write
        #[arg(short, long)]
        output: PathBuf,
        /// Also write all palettes to this picture
        #[arg(long, value_name = "PICTURE")]
        palettes: Option<PathBuf>,
        /// The palette to show the sheet in
        #[arg(long, value_name = "NUMBER", default_value_t = 0, value_parser = value_parser!(u8).range(..PALETTES as i64))]
        palette: u8,
    },
}

/// The NES Sprite Tools, with their own names and order of arguments.
#[derive(Subcommand)]
pub enum SpriteTool {
    /// A 128x128 picture in black, white, red and blue to a CHR bank
    Bmp2chr { input: PathBuf, output: PathBuf },
    /// The first bank of a CHR, PPF or .nes file to a 128x128 picture
    Chr2bmp { input: PathBuf, output: PathBuf },
    /// A 16x1 or 16x2 picture to the NES's colour numbers: a file, or nbasic on stdout
    #[command(override_usage = "grfc tiles bmp2palette [-covell|-loopy|-conte] [--safe-black] <INPUT> [OUTPUT]")]
    Bmp2palette {
        #[arg(required = true, allow_hyphen_values = true, hide = true)]
        words: Vec<PathBuf>,
    },
    /// A picture of 8x16 sprites to one row of tiles, column by column
    Bmp2sprite { input: PathBuf, output: PathBuf },
    /// A 128x128 picture in full colour to the four standard colours, by its sub-palettes
    Bmp2table { input: PathBuf, palette: PathBuf, output: PathBuf },
    /// Fill the blank tiles of one 128x128 picture from another
    Bmpmerge { first: PathBuf, second: PathBuf, output: PathBuf },
    /// Rows of tiles to one 128x128 picture
    Sprites2chrsprite {
        #[arg(required = true)]
        inputs: Vec<PathBuf>,
        output: PathBuf,
    },
    /// Pictures of a level of one or two screens to nametables, collision and objects
    Bmp2level {
        map: PathBuf,
        pattern: PathBuf,
        palette: PathBuf,
        collision: PathBuf,
        special: PathBuf,
        output: PathBuf,
    },
}

fn systems() -> impl TypedValueParser<Value = System> {
    PossibleValuesParser::new(System::NAMED.map(|named| named.0)).map(|name| System::named(&name).unwrap_or_default())
}

fn machines() -> impl TypedValueParser<Value = Machine> {
    let names = ["dos", "windows"].into_iter().chain(System::NAMED.map(|named| named.0));
    PossibleValuesParser::new(names).map(|name| match name.to_lowercase().as_str() {
        "windows" => Machine::Game(Palette::Windows),
        name => System::named(name).map_or(Machine::Game(Palette::Dos), Machine::Nes),
    })
}

fn four_colours(text: &str) -> Result<[Colour; 4], String> {
    let colours: Vec<_> = text.split(',').map(parse_colour).collect::<Result<_, _>>()?;
    colours.try_into().map_err(|_| "four colours are needed, with commas between them".to_owned())
}

fn tile_size(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|size| TILE_SIZES.contains(size)).ok_or("it must be 8, 16 or 32")
}
