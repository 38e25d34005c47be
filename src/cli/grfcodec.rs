//! grfcodec's command line.

use super::old_tool::Words;
use super::output::{Guard, Outputs, Replacing};
use super::{Failure, Outcome, decompile, report};
use crate::diagnostics::Code;
use crate::driver::{self, Expansion, Input, NfoOptions, Options, Progress};
use crate::grf::{Container, Effort, PictureOptions, Remap, WriteOptions};
use crate::image::{self, Colour, DOS_TO_WINDOWS, Format, Palette, WINDOWS_TO_DOS};
use crate::source::{Disk, Shown};
use clap::ArgAction;
use clap::value_parser as range;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

/// The exit status for a fault of a file or an image. For one of usage or syntax it is 1.
const BAD_FILE: u8 = 2;

const PALETTE_CHOICES: &str = "\
-p takes the number of a palette:
  1  DOS (the default)
  2  Windows
  3  DOS, with Toyland's water
  4  Windows, with Toyland's water
or a file with 256 colours, as [TYPE:]FILE:
  bcp  three bytes for each colour
  psp  from Paint Shop Pro
  gpl  from GIMP
";

/// Assembles DIR/NAME.nfo to NAME.grf, or the reverse
#[derive(clap::Parser)]
#[command(disable_help_flag = true, args_override_self = true, arg_required_else_help = true)]
#[command(group = clap::ArgGroup::new("direction").required(true))]
struct Arguments {
    #[arg(value_name = "NAME.grf")]
    file: PathBuf,
    /// The folder of the NFO, from that of the .grf
    #[arg(value_name = "DIR", default_value = "sprites")]
    folder: PathBuf,
    /// Encode
    #[arg(short, group = "direction")]
    encode: bool,
    /// Decode
    #[arg(short, group = "direction")]
    decode: bool,
    /// The container to write
    #[arg(short = 'g', default_value_t = 1, value_parser = range!(u8).range(1..=2))]
    container: u8,
    /// Crop the transparent edges of sprites
    #[arg(short)]
    crop: bool,
    /// Do not compress sprites
    #[arg(short)]
    uncompressed: bool,
    /// Accept any palette
    #[arg(short)]
    force: bool,
    /// Show no warnings
    #[arg(short)]
    quiet: bool,
    /// Change colours, except in font glyphs: 0 from DOS to Windows, 1 back
    #[arg(short = 'm', value_parser = range!(u8).range(0..=1), overrides_with = "map_all")]
    map: Option<u8>,
    /// As -m, in every sprite
    #[arg(short = 'M', value_name = "MAP", value_parser = range!(u8).range(0..=1))]
    map_all: Option<u8>,
    /// The format of decoded 8bpp sheets
    #[arg(short = 'o', default_value = "png", ignore_case = true, value_parser = ["png", "pcx"])]
    format: String,
    /// Their palette: 1 DOS, 2 Windows, 3 and 4 with Toyland's water, or a palette file; `?` lists them [default: 1]
    #[arg(short)]
    palette: Option<String>,
    /// Their width
    #[arg(short, default_value_t = 800)]
    width: u32,
    /// The height at which a new one starts
    #[arg(short, default_value_t = 16000)]
    height: u32,
    /// The grid on which sprites are set out
    #[arg(short = 'b', default_value_t = 16, value_parser = range!(u16).range(1..))]
    grid: u16,
    /// Write no strings, only bytes
    #[arg(short = 't')]
    no_text: bool,
    /// Write no escapes; twice: write info version 6
    #[arg(short = 'x', action = ArgAction::Count)]
    fewer_escapes: u8,
    /// Number the sprites on the sheets in hexadecimal
    #[arg(short = 'X')]
    hex_labels: bool,
    /// Changes nothing: the form of a sprite is always chosen
    #[arg(short = 'n')]
    _best_form: bool,
    /// Changes nothing: no progress is shown
    #[arg(short = 's')]
    _silent: bool,
    /// Print help
    #[arg(short = '?', long, action = ArgAction::Help)]
    help: (),
}

/// grfcodec's conversions start most colour cycles at other steps than NML's, and find other substitutes for a few.
static MAPS: [[u8; 256]; 2] = [
    changed(
        DOS_TO_WINDOWS,
        &[
            (33, &[107]),
            (215, &[7, 8, 9]),
            (227, &[230, 231, 227, 228, 229, 236, 237, 238, 232, 233, 234, 235, 184, 70]),
            (243, &[244, 243, 220, 221, 217, 218, 219, 226, 222, 223, 224, 225, 15]),
        ],
    ),
    changed(
        WINDOWS_TO_DOS,
        &[
            (1, &[180]),
            (7, &[215, 216, 219]),
            (217, &[247, 248, 249, 245, 246, 251, 252, 253, 254, 250]),
            (232, &[235, 236, 237, 238, 232, 233, 234]),
            (243, &[244, 243]),
        ],
    ),
];

const fn changed(mut map: [u8; 256], mut runs: &[(usize, &[u8])]) -> [u8; 256] {
    while let [(start, run), rest @ ..] = runs {
        map.split_at_mut(*start).1.split_at_mut(run.len()).0.copy_from_slice(run);
        runs = rest;
    }
    map
}

pub fn run(words: Words) -> Outcome {
    if let Some(choices) = asked_choices(&words) {
        report::to_stdout(choices.as_bytes())?;
        return Err(Failure::Reported(1));
    }
    let Some(arguments) = words.parse::<Arguments>("GRFCodec")? else { return Ok(()) };
    let folder = arguments.file.parent().unwrap_or(Path::new("")).join(&arguments.folder);
    let map = arguments.map.or(arguments.map_all);
    let remap = map.map(|map| Remap { table: &MAPS[usize::from(map)], glyphs: arguments.map_all.is_some() });
    if arguments.encode { encode(&arguments, &folder, remap) } else { decode(&arguments, &folder, remap) }
}

/// What `-p ?` and its like print.
fn asked_choices(words: &Words) -> Option<&'static str> {
    let words: Vec<_> = words.words.iter().map(|word| word.to_string_lossy()).collect();
    let mut asked = words.iter().enumerate().filter_map(|(index, word)| match word.strip_suffix('?')? {
        "" => words.get(index.checked_sub(1)?).map(AsRef::as_ref),
        option => Some(option),
    });
    asked.find_map(|option| match option.strip_prefix('-')?.chars().last()? {
        'p' => Some(PALETTE_CHOICES),
        'o' => Some("-o takes the format of the sheets:\n  png  (the default)\n  pcx\n"),
        'm' | 'M' => Some("-m and -M take a change of colours:\n  0  from DOS to Windows\n  1  from Windows to DOS\n"),
        _ => None,
    })
}

fn encode(arguments: &Arguments, folder: &Path, remap: Option<Remap>) -> Outcome {
    let effort = if arguments.uncompressed { Effort::Stored } else { Effort::Fast };
    let container = if arguments.container == 1 { Container::One } else { Container::Two };
    let mut lint = crate::lint::Options::default();
    if arguments.quiet {
        lint.levels.hide_warnings();
    }
    let options = Options {
        expansion: Expansion::Never,
        nfo: NfoOptions { only_working_directory: true, remap },
        pictures: Some(PictureOptions {
            crop: arguments.crop,
            palette: None,
            check_palettes: !arguments.force,
            effort,
        }),
        write: WriteOptions { container, share_sprites: false },
        lint,
        ..Default::default()
    };
    let source = Input::Path(folder.join(decompile::stem(&arguments.file) + ".nfo"));
    let mut compilation = ManuallyDrop::new(driver::compile(&Disk::default(), source, &options, &Progress::default()));
    let encoded = if compilation.has_errors() { None } else { compilation.encode(&options) };
    let syntax = compilation
        .diagnostics
        .0
        .iter()
        .any(|said| [Code::Syntax, Code::EmptySprite, Code::UnknownName].into_iter().any(|code| said.is(code)));
    let status = if syntax { 1 } else { BAD_FILE };
    report::diagnostics(&compilation.sources, &compilation.diagnostics).map_err(|_| Failure::Reported(status))?;

    let Some(encoded) = encoded.map(ManuallyDrop::new) else { return Err(Failure::Reported(BAD_FILE)) };
    let (file, backup) = (arguments.file.with_extension("grf"), arguments.file.with_extension("bak"));
    let replace = || {
        let outputs = Outputs::new(Guard::of_compilation(&compilation, &Disk::default()));
        outputs.add(&file, Replacing::Anything, encoded.len(), |out| encoded.write_to(out))?;
        if file.is_file() && backup.symlink_metadata().is_err() {
            // A second name, so that there is no moment without the file. Not every file system has those, and on Windows
            // a file that is in use is written in place, which would change both.
            let link = || file.canonicalize().and_then(|real| std::fs::hard_link(real, &backup));
            let kept = if !cfg!(windows) && link().is_ok() { Ok(()) } else { std::fs::copy(&file, &backup).map(drop) };
            kept.map_err(|error| format!("cannot write {}: {error}", backup.shown()))?;
        }
        outputs.commit()
    };
    replace().map_err(|failure| failure.with_status(BAD_FILE))
}

fn decode(arguments: &Arguments, folder: &Path, remap: Option<Remap>) -> Outcome {
    let options = crate::inspect::decompile::Options {
        prefix: folder.join("").shown(),
        sound_folder: "",
        format: Format::from_ending(&arguments.format).unwrap_or(Format::Png),
        colours: Some(colours(arguments.palette.as_deref().unwrap_or_else(|| usual_palette(&arguments.file)))?),
        remap,
        sheet_width: arguments.width.clamp(16, 0xFFFF),
        sheet_height: arguments.height.clamp(16, 0xFFFF),
        grid: arguments.grid.into(),
        hex_labels: arguments.hex_labels,
        comments: false,
        quote: !arguments.no_text,
        escapes: arguments.fewer_escapes == 0,
        old_version: arguments.fewer_escapes >= 2,
        name: decompile::stem(&arguments.file),
    };
    decompile::into_folder(&arguments.file, folder, &options, Replacing::Anything)
        .map_err(|failure| failure.with_status(BAD_FILE))
}

/// grfcodec does not look into the file. It knows those of the original game and of TTDPatch by their names.
fn usual_palette(file: &Path) -> &'static str {
    match decompile::stem(file).to_ascii_uppercase().as_str() {
        "TRG1R" | "TRGCR" | "TRGHR" | "TRGIR" | "TTDPATCHW" | "TTDPBASEW" => "2",
        "TRGT" => "3",
        "TRGTR" => "4",
        _ => "1",
    }
}

fn colours(choice: &str) -> Outcome<Vec<Colour>> {
    Ok(match choice {
        "1" => Palette::Dos.colours().to_vec(),
        "2" => Palette::Windows.colours().to_vec(),
        "3" => Palette::Dos.toyland_colours().to_vec(),
        "4" => Palette::Windows.toyland_colours().to_vec(),
        "5" | "6" | "7" | "8" => {
            let known = "1 DOS, 2 Windows, 3 and 4 their Toyland forms";
            return Err(
                format!("the palettes are {known}; give any other as a raw, Paint Shop Pro or GIMP file").into()
            );
        }
        _ => {
            let kind =
                |(kind, _): &(&str, &str)| ["bcp", "psp", "gpl"].iter().any(|known| kind.eq_ignore_ascii_case(known));
            let path = Path::new(choice.split_once(':').filter(kind).map_or(choice, |(_, path)| path));
            let colours = image::read_palette_file(&decompile::read(path)?);
            colours.ok_or_else(|| decompile::cannot_read(path, "it is not a palette of 256 colours"))?
        }
    })
}
