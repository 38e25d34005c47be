//! `grfc tiles`.

mod arguments;
mod sheet_arguments;
mod sheets;
mod sprite_tools;

pub use arguments::Command;

use super::output::{self, Guard, Outputs, Replacing};
use super::{Failure, Outcome, report};
use crate::diagnostics::counted;
use crate::image::{Format, Image, LAYERED_ENDINGS};
use crate::source::{Disk, Shown, Span};
use crate::tiles::bank::{Bank, sidecar_path};
use crate::tiles::chr::{Container, Patterns, STANDARD};
use crate::tiles::pack::{Colours, Target};
use crate::tiles::scene::Scene;
use crate::tiles::screen::Screen;
use crate::tiles::{self, Job, Picture, file_and_choice, index};
use arguments::{BankCommand, BankLayout, Convert, Index, Machine, Pack, PackTarget, Render};
use std::path::{Path, PathBuf};

/// One result of a command.
enum Product {
    File(PathBuf, Vec<u8>),
    Picture(PathBuf, Format, Image),
    /// One that its user goes on to draw in. It replaces no file.
    NewPicture(PathBuf, Format, Image),
    Text(String),
}

impl Product {
    fn only_new(self) -> Product {
        match self {
            Product::Picture(path, format, image) => Product::NewPicture(path, format, image),
            other => other,
        }
    }
}

/// The most frames of an animation at the scale 1. Doubling the scale leaves a quarter of them.
const MAX_FRAME_AREA: u32 = 16_000;

/// `None` when the job has found errors.
type Products = Option<Vec<Product>>;

pub fn run(command: Command) -> Outcome {
    let disk = Disk::default();
    let job = &mut Job::new(&disk);
    let products = match command {
        Command::Index(arguments) => index(job, arguments)?,
        Command::Convert(arguments) => convert(job, arguments)?,
        Command::Pack(arguments) => pack(job, arguments)?,
        Command::Bank(command) => bank(job, command)?,
        Command::Render(arguments) => render(job, arguments)?,
        Command::Screen(arguments) => screen(job, arguments)?,
        Command::Sheet(command) => sheets::run(job, command)?,
        Command::SpriteTool(tool) => sprite_tools::run(job, tool)?.map(|product| vec![product]),
    };
    report::diagnostics(&job.sources, &job.diagnostics)?;

    let (outputs, mut text) = (Outputs::new(Guard::of_art_tool(&job.inputs)), String::new());
    for product in products.ok_or(Failure::Reported(1))? {
        let (path, bytes, replacing) = match product {
            Product::File(path, bytes) => (path, Ok(bytes), Replacing::Anything),
            Product::Picture(path, format, image) => (path, image.encode(format), Replacing::Anything),
            Product::NewPicture(path, format, image) => {
                (path, image.encode(format), Replacing::Nothing("choose another name, or remove the file first"))
            }
            Product::Text(line) => {
                text += &line;
                continue;
            }
        };
        outputs.add(&path, replacing, 0, |out| out.write_all(&bytes?))?;
    }
    outputs.commit()?;
    report::to_stdout(text.as_bytes())
}

fn usage<T>(message: impl Into<String>) -> Outcome<T> {
    Err(Failure::Usage(message.into()))
}

/// Checks an output's ending before any work is done.
fn picture_to(path: PathBuf) -> Outcome<impl FnOnce(Image) -> Product> {
    match Format::from_ending(&output::ending(&path)) {
        Some(format) => Ok(move |image| Product::Picture(path, format, image)),
        None => usage(format!("{} must end in .png, .bmp or .pcx", path.shown())),
    }
}

/// For an output that is the start of several files' names.
fn expect_name(output: &Path) -> Outcome {
    if output.file_name().is_none() || output.to_string_lossy().ends_with(std::path::is_separator) {
        return usage(format!("{} is a folder; add a name for the files in it", output.shown()));
    }
    Ok(())
}

/// A picture, and one of palettes if it is named.
fn read_with_palettes(job: &mut Job, picture: &Path, palettes: Option<PathBuf>) -> Option<(Picture, Option<Picture>)> {
    Picture::read(job, picture).zip(palettes.map_or(Some(None), |path| Picture::read(job, &path).map(Some)))
}

fn index(job: &mut Job, arguments: Index) -> Outcome<Products> {
    let Index { input, output, palette, animated, company, white, dither, safe_black } = arguments;
    match palette {
        Machine::Game(_) if safe_black => return usage("--safe-black is for the NES's palettes"),
        Machine::Nes(_) if animated || company || white || dither => {
            return usage("--animated, --company, --white and --dither are for the game's palettes");
        }
        _ => {}
    }
    let save = picture_to(output)?;
    Ok(Picture::read(job, &input).map(|picture| {
        vec![save(match palette {
            Machine::Game(palette) => {
                index::for_game(job, &picture, palette, index::Kept { animated, company, white }, dither)
            }
            Machine::Nes(system) => index::for_nes(&picture, system, safe_black),
        })]
    }))
}

fn convert(job: &mut Job, Convert { input, output, colours, size }: Convert) -> Outcome<Products> {
    let container = |path: &Path, is_input: bool| match output::ending(path).as_str() {
        "chr" => Ok(Some(Container::Chr)),
        "ppf" => Ok(Some(Container::Ppf)),
        "nes" if is_input => Ok(Some(Container::Cartridge)),
        ending if Format::from_ending(ending).is_some() || (is_input && LAYERED_ENDINGS.contains(&ending)) => Ok(None),
        _ if is_input => usage(format!("{} must be a picture, or end in .chr, .ppf or .nes", path.shown())),
        _ => usage(format!("{} must end in .png, .bmp, .pcx, .chr or .ppf", path.shown())),
    };
    let (from, to) = (container(file_and_choice(&input).0, true)?, container(&output, false)?);
    match (from, to, size) {
        (None, None, _) => return usage("one of the two files must end in .chr or .ppf"),
        (_, None, Some(_)) => return usage("--size is for a .chr or .ppf output"),
        (_, Some(to), Some(size)) if !size.is_multiple_of(if to == Container::Chr { 16 } else { 8 }) => {
            return usage("--size must be a multiple of 16 for .chr, and of 8 for .ppf");
        }
        _ => {}
    }
    let patterns = match from {
        Some(container) => Patterns::read(job, &input, container),
        None => Picture::read(job, &input).and_then(|picture| Patterns::from_picture(job, &picture, colours)),
    };
    let Some(patterns) = patterns else { return Ok(None) };
    let bytes = match (to, size) {
        (None, _) => return Ok(Some(vec![picture_to(output)?(patterns.to_picture(colours.unwrap_or(STANDARD)))])),
        (Some(to), None) => Some(patterns.encode(to)),
        (Some(to), Some(size)) => patterns.encode_to_size(job, &input, to, size as usize),
    };
    Ok(bytes.map(|bytes| vec![Product::File(output, bytes)]))
}

fn pack(job: &mut Job, arguments: Pack) -> Outcome<Products> {
    let Pack { input, mut output, target, palettes, backdrop, system, layout } = arguments;
    let target = match target {
        PackTarget::Bank if system.is_some() => return usage("--system is for the NES"),
        PackTarget::Bank => Target::Bank { tile_size: layout.tile_size(), nibbles: layout.nibbles() },
        _ if layout != BankLayout::default() => return usage("--tile-size and --low-nibble-first need --target bank"),
        PackTarget::Nes => Target::NesBackground(system.unwrap_or_default()),
        PackTarget::NesSprites => Target::NesSprites(system.unwrap_or_default()),
    };
    expect_name(&output)?;
    if matches!(output::ending(&output).as_str(), "chr" | "bank") {
        output.set_extension("");
    }
    Ok(read_with_palettes(job, &input, palettes).and_then(|(picture, palettes)| {
        let colours = palettes.as_ref().map_or(Colours::Derived(backdrop), Colours::Given);
        let packed = tiles::pack::pack(job, &picture, target, colours)?;
        let summary = format!("{}, {}\n", counted(packed.tiles, "tile"), counted(packed.palettes, "sub-palette"));
        let files =
            packed.files.into_iter().map(|(ending, bytes)| Product::File(output.with_added_extension(ending), bytes));
        Some(files.chain([Product::Text(summary)]).collect())
    }))
}

fn bank(job: &mut Job, command: BankCommand) -> Outcome<Products> {
    Ok(match command {
        BankCommand::Pack { sheet, output, palettes, layout } => {
            read_with_palettes(job, &sheet, palettes).and_then(|(sheet, palettes)| {
                let bank = Bank::from_sheet(job, &sheet, palettes.as_ref(), layout.tile_size())?;
                let [payload, sidecar] = bank.encode(layout.nibbles());
                Some(vec![Product::File(sidecar_path(&output), sidecar), Product::File(output, payload)])
            })
        }
        BankCommand::Unpack { bank, output, palettes, palette } => {
            if palettes.as_ref() == Some(&output) {
                return usage("the sheet and the palettes need a file each");
            }
            let (save_sheet, save_palettes) = (picture_to(output)?, palettes.map(picture_to).transpose()?);
            Bank::read(job, &bank, Span::NONE).map(|bank| {
                let palettes = save_palettes.map(|save| save(bank.palette_rows()));
                [save_sheet(bank.sheet(palette.into()))].into_iter().chain(palettes).collect()
            })
        }
    })
}

fn screen(job: &mut Job, arguments: arguments::Screen) -> Outcome<Products> {
    let arguments::Screen { input, output, chr, pal, table, columns, system } = arguments;
    let save = picture_to(output)?;
    let (tiles, palette) = (chr.unwrap_or(input.with_extension("chr")), pal.unwrap_or(input.with_extension("pal")));
    let screen = Screen { places: &input, tiles: &tiles, palette: &palette, system, table, columns };
    Ok(screen.draw(job).map(|image| vec![save(image)]))
}

fn render(job: &mut Job, Render { scene, output, scale, frame }: Render) -> Outcome<Products> {
    let save = picture_to(output.clone())?;
    let Some(scene) = Scene::read(job, &scene) else { return Ok(None) };
    let frames = counted(scene.frames() as usize, "frame");
    let product = match frame.or((scene.frames() == 1).then_some(0)) {
        Some(frame) if frame < scene.frames() => save(tiles::render(&scene, frame, scale)),
        Some(_) => return usage(format!("the scene has {frames}, and the first is 0")),
        None if output::ending(&output) != "png" => {
            return usage(format!("the scene has {frames}, which only a .png can hold; --frame chooses one"));
        }
        None if scene.frames() * scale * scale > MAX_FRAME_AREA => {
            return usage(format!(
                "{frames} can have a --scale of at most {}",
                (MAX_FRAME_AREA / scene.frames()).isqrt()
            ));
        }
        None => Product::File(output, tiles::animate(&scene, scale).map_err(|error| error.to_string())?),
    };
    Ok(Some(vec![product]))
}
