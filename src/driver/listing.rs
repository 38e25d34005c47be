//! An NFO listing that assembles to the same NewGRF, with grfc and with grfcodec.
//!
//! It names the author's own images and sounds where it can. NFO has no way to ask for a change of palette, cannot hold
//! every file name, and grfcodec reads fewer kinds of image than NML does, so the other files get copies.

use super::{Compilation, Options};
use crate::grf::{Art, Depth, Dialect, Drawings, SheetId, Sound};
use crate::image::{self, Format, Image, LAYERED_ENDINGS, Layout, Palette, WINDOWS_TO_DOS};
use crate::source::{FileSystem, Locator, Shown, has_ending};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

pub struct Listing {
    pub text: Vec<u8>,
    /// The files that the text needs besides the author's, by their paths within the folder for them.
    pub copies: BTreeMap<PathBuf, Vec<u8>>,
}

/// What the listing calls a file, and the copy that has that name if there is one.
type Named = (String, Option<Copied>);
type Copied = (PathBuf, Vec<u8>);

impl Listing {
    /// The name of the folder for a listing's copies. No two listings share one, however odd their names.
    pub fn folder_name(listing: &Path) -> String {
        let (name, stem) = (listing.file_name().unwrap_or_default(), plain_stem(listing));
        match *name == *format!("{stem}.nfo") {
            true => format!("{stem}-nfo"),
            false => format!("{stem}-nfo-{}", hash(name.as_encoded_bytes())),
        }
    }

    /// A copy's path has a hash of its contents, so one that nobody has edited can be told, and removed without loss.
    pub fn is_untouched_copy(path: &Path, bytes: &[u8]) -> bool {
        path.to_string_lossy().contains(&hash(bytes))
    }
}

fn hash(bytes: &[u8]) -> String {
    format!("{:012x}", twox_hash::XxHash3_128::oneshot(bytes) >> 80)
}

impl Compilation {
    /// For a compilation without errors. `folder` is where the copies will be, as a path in the source would name it.
    pub fn listing(&self, files: &dyn FileSystem, options: &Options, folder: &Path) -> Result<Listing, String> {
        let art = self.art();
        let drawings = Drawings::new(files, art, art.sheets.ids().map(|sheet| self.pictures.path(sheet)));
        let sheets: Vec<_> = art.sheets.ids().zip(depths_used(art)).collect();
        let sheets = sheets.into_par_iter().map(|(sheet, depths)| match drawings.has(sheet) {
            true => self.name_layers(&drawings, sheet, depths, folder),
            false => self.name_sheet(files, sheet, folder).map(|(name, copy)| ([name.clone(), name], [copy, None])),
        });
        let mut locator = Locator::new(files);
        let sounds = self.program.sounds.iter().map(|sound| name_sound(files, &mut locator, sound, folder));
        let (sheets, sheet_copies): (Vec<_>, Vec<_>) =
            sheets.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
        let (sounds, sound_copies): (Vec<_>, Vec<_>) = sounds.collect::<Result<_, _>>()?;
        let first = options.lower.first_sprite;
        Ok(Listing {
            text: crate::nfo::listing(&self.program, self.art(), &self.pictures, &sheets, &sounds, first),
            copies: sheet_copies.into_iter().flatten().chain(sound_copies).flatten().collect(),
        })
    }

    fn name_sheet(&self, files: &dyn FileSystem, sheet: SheetId, folder: &Path) -> Result<Named, String> {
        let path = self.pictures.path(sheet);
        let unreadable = |error: &dyn Display| format!("cannot read {}: {error}", path.shown());
        let file = files.read(path).map_err(|error| unreadable(&error))?;
        let header = Image::decode_top(&file, 0).map_err(|error| unreadable(&error))?;
        if let Some(name) =
            image_name(path).filter(|_| !self.goes_to_dos(&header) && image::suits_grfcodec(path, &file, &header))
        {
            return Ok((name, None));
        }
        // The rows below the last sprite may be damaged, which a build does not mind.
        let image = Image::decode_top(&file, self.pictures.rows(sheet)).map_err(|error| unreadable(&error))?;
        self.name_copy(sheet, image, folder)
    }

    /// A layered file in full colour can give 8bpp and 32bpp sprites, and then needs a copy for each.
    fn name_layers(
        &self,
        drawings: &Drawings,
        sheet: SheetId,
        [as_indices, as_colours]: [bool; 2],
        folder: &Path,
    ) -> Result<([String; 2], [Option<Copied>; 2]), String> {
        let unreadable = |error: &dyn Display| format!("cannot read {}: {error}", self.pictures.path(sheet).shown());
        let image = drawings.flatten(sheet).map_err(|error| unreadable(&error))?.map_err(|error| unreadable(&error))?;
        let indices = as_indices.then(|| match image.layout {
            Layout::Indexed => image.clone(),
            _ => image.in_palette(self.pictures.palette().unwrap_or(Palette::Dos)),
        });
        let name =
            |image: Option<Image>| image.map_or(Ok(Named::default()), |image| self.name_copy(sheet, image, folder));
        let (indices, colours) = (name(indices)?, name(as_colours.then_some(image))?);
        Ok(([indices.0, colours.0], [indices.1, colours.1]))
    }

    fn goes_to_dos(&self, sheet: &Image) -> bool {
        matches!(self.art().dialect, Dialect::Nml)
            && (own_palette(sheet), self.pictures.palette()) == (Some(Palette::Windows), Some(Palette::Dos))
    }

    fn name_copy(&self, sheet: SheetId, mut copy: Image, folder: &Path) -> Result<Named, String> {
        let (path, own, to_dos) = (self.pictures.path(sheet), own_palette(&copy), self.goes_to_dos(&copy));
        copy.height = copy.height.min(self.pictures.rows(sheet));
        copy.pixels.truncate(copy.height as usize * copy.stride());
        match copy.layout {
            Layout::Indexed => {
                if to_dos {
                    copy.pixels.iter_mut().for_each(|index| *index = WINDOWS_TO_DOS[usize::from(*index)]);
                }
                let palette = own.filter(|_| !to_dos).or(self.pictures.palette()).unwrap_or(Palette::Dos);
                copy.palette = palette.colours().to_vec();
            }
            Layout::Rgb => {
                let opaque = copy.pixels.as_chunks().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, 0xFF]);
                (copy.pixels, copy.layout) = (opaque.collect(), Layout::Rgba);
            }
            Layout::Rgba => {}
        }
        let bytes = copy.encode(Format::Png).map_err(|error| format!("cannot copy {}: {error}", path.shown()))?;
        let within = PathBuf::from(format!("{}-{}.png", plain_stem(path), hash(&bytes)));
        let name = image_name(&folder.join(&within));
        let name = name.ok_or_else(|| format!("NFO cannot name an image in the folder {}", folder.shown()))?;
        Ok((name, Some((within, bytes))))
    }
}

/// For each sheet, whether it is used for its indices, and whether for its colours.
fn depths_used(art: &Art) -> Vec<[bool; 2]> {
    let mut used = vec![[false; 2]; art.sheets.len()];
    for cut in art.cuts.iter() {
        used[cut.sheet.index()][cut.depth as usize] = true;
        cut.mask.iter().for_each(|mask| used[mask.sheet.index()][Depth::Paletted as usize] = true);
    }
    used
}

fn own_palette(sheet: &Image) -> Option<Palette> {
    Palette::recognise(&sheet.palette).filter(|_| sheet.palette.len() > 1).map(|own| own.palette)
}

/// A file's name without its ending, in letters that every tool takes.
fn plain_stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.chars().take(64).map(|next| if next.is_ascii_alphanumeric() || next == '-' { next } else { '_' }).collect()
}

/// How a line of NFO can name an image, if it can.
fn image_name(path: &Path) -> Option<String> {
    let name = path.to_str().map(|_| path.shown())?;
    // The first thing that looks like an ending ends the name.
    let lower = name.to_ascii_lowercase();
    let endings: usize = [".png", ".pcx", ".bmp"].iter().map(|ending| lower.matches(ending).count()).sum();
    let has_layered_ending = |ending| [' ', '#'].iter().any(|next| lower.contains(&format!(".{ending}{next}")));
    let is_one_name = endings == 1
        && !LAYERED_ENDINGS.iter().any(has_layered_ending)
        && has_ending(path, &["png", "pcx"])
        && !name.contains(char::is_control);
    // After what could be bytes, these would start a comment, a string or another kind of line.
    let after_digits = name.trim_start_matches(|next: char| next.is_ascii_hexdigit() || next == ' ');
    let misleads = name.starts_with(' ') || after_digits.starts_with(['#', ';', '"', '*', '|']);
    (is_one_name && !name.contains("//") && !name.contains('\\'))
        .then(|| if misleads { format!("./{name}") } else { name })
}

/// The file's name goes into the NewGRF as it is written, but grfcodec needs it as it is on the disk.
fn name_sound(files: &dyn FileSystem, locator: &mut Locator, sound: &Sound, folder: &Path) -> Result<Named, String> {
    let written = sound.path.replace('\\', "/");
    let name = written.rsplit('/').next().unwrap_or_default();
    if name.contains(['\n', '\r']) || name.ends_with(char::is_whitespace) {
        return Err(format!("NFO cannot name the sound `{}`; rename it", name.escape_debug()));
    }
    let on_disk = locator.locate(&written).0;
    let shown = on_disk.shown();
    if on_disk.file_name().is_some_and(|real| real == name) && !shown.contains(char::is_control) {
        return Ok((if shown.starts_with(' ') { format!("./{shown}") } else { shown }, None));
    }
    let bytes = files.read(&on_disk).map_err(|error| format!("cannot read {shown}: {error}"))?;
    let within = Path::new(&hash(&bytes)).join(name);
    Ok((folder.join(&within).shown(), Some((within, bytes))))
}
