//! Takes a .grf apart into NFO, sheets and sounds that build back to the same NewGRF.

mod captions;
mod colours;
pub(super) mod layout;
pub(super) mod sheets;
pub(super) mod sounds;
mod text;

use crate::grf::read::{Content, Grf};
use crate::grf::{Depth, Remap};
use crate::image::{Colour, Format, Palette};
use layout::Layout;
use rayon::prelude::*;

#[derive(Clone, Debug)]
pub struct Options {
    /// The NFO file's name without its ending. The sheets' names start with it.
    pub name: String,
    /// What the NFO puts before each file's name: empty, or a folder with its slash.
    pub prefix: String,
    /// Where sounds go: empty, or a folder with its slash.
    pub sound_folder: &'static str,
    /// For the 8bpp sheets. Those in full colour are always PNG.
    pub format: Format,
    /// It only changes how the sheets look. Without one, the file tells.
    pub colours: Option<Vec<Colour>>,
    pub remap: Option<Remap>,
    /// A sheet grows past these only for a picture that needs it.
    pub sheet_width: u32,
    pub sheet_height: u32,
    /// Pictures are set out on a grid of this many pixels.
    pub grid: u32,
    /// Number the pictures on the sheets in hexadecimal.
    pub hex_labels: bool,
    /// Say what each action is, and what its parts mean.
    pub comments: bool,
    /// Show text as strings, not as bytes.
    pub quote: bool,
    /// Write operators and numbers as escapes.
    pub escapes: bool,
    /// Write info version 6, which has only 8bpp pictures at normal zoom.
    pub old_version: bool,
}

impl Options {
    /// `name` may be that of any file: it is changed if a line of NFO could not hold it.
    pub fn new(name: &str) -> Options {
        Options {
            name: sounds::harmless(name.as_bytes()),
            prefix: String::new(),
            sound_folder: "sounds/",
            format: Format::Png,
            colours: None,
            remap: None,
            sheet_width: 800,
            sheet_height: 2000,
            grid: 8,
            hex_labels: false,
            comments: true,
            quote: true,
            escapes: true,
            old_version: false,
        }
    }
}

/// One file. Its name is relative, with `/` after a folder, and never leads upwards.
pub struct Part {
    pub name: String,
    /// To be written one after another.
    pub blocks: Vec<Vec<u8>>,
}

/// Hands each file to `save` as soon as it is made, from any thread, so that they are never all in memory.
/// The result lists the ways in which a build of them will differ from the original.
pub fn decompile<Failure: From<String> + Send>(
    grf: &Grf,
    options: &Options,
    save: impl Fn(Part) -> Result<(), Failure> + Sync,
) -> Result<Vec<String>, Failure> {
    let mut warnings = Vec::new();
    let layout = Layout::new(grf, options, &mut warnings)?;
    let name = format!("{}.nfo", options.name);
    let taken = layout.sheets.iter().map(|sheet| sheet.name.as_str()).chain([name.as_str()]);
    let sounds = sounds::Sounds::new(grf, options.sound_folder, taken, &mut warnings);

    let colours = options
        .colours
        .clone()
        .unwrap_or_else(|| stated_palette(grf).unwrap_or_else(|| colours::likeliest_palette(grf)).colours().to_vec());
    let paint = |sheet| save(sheets::paint(grf, sheet, &colours, options)?);
    let text = || save(Part { name, blocks: text::nfo(grf, &layout, &sounds, options) });
    let (sheets, text): (Vec<_>, _) = match layout.sheets.len() {
        0 => (Vec::new(), text()),
        _ => rayon::join(|| layout.sheets.par_iter().with_max_len(1).map(paint).collect(), text),
    };
    sheets.into_iter().chain([text]).chain(sounds.files.into_iter().map(&save)).collect::<Result<(), _>>()?;
    Ok(warnings)
}

/// What Action 14 says. A base set has no Action 8, and is taken as DOS.
pub(super) fn stated_palette(grf: &Grf) -> Option<Palette> {
    const NODE: &[u8] = b"BPALS\x01\x00";
    for record in &grf.records {
        match record.content {
            Content::Pseudo(action @ [0x14, ..]) => {
                match memchr::memmem::find(action, NODE).and_then(|at| action.get(at + NODE.len())) {
                    Some(b'W') => return Some(Palette::Windows),
                    Some(_) => return Some(Palette::Dos),
                    None => {}
                }
            }
            Content::Pseudo([0x08, _, _, _, _, _, ..]) => return None,
            _ => {}
        }
    }
    Some(Palette::Dos)
}

impl Options {
    fn format_for(&self, depth: Depth) -> Format {
        if depth == Depth::Paletted { self.format } else { Format::Png }
    }
}
