//! Finds and opens sheets, holds a shared one until its last job has it, and settles the file's palette.

use super::PictureOptions;
use super::cutting::{Rows, Source};
use super::memory::{Recall, SheetMemory};
use super::plan::{Job, Plan};
use crate::diagnostics::Diagnostics;
use crate::grf::{Art, Depth, Dialect, Sheet, SheetId};
use crate::image::{Image, ImageError, Layout, Palette, Reader, Recognised};
use crate::source::{FileSystem, Locator};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

/// What is remembered of a sheet when its pixels are gone.
#[derive(Clone, Debug)]
pub struct SheetFacts {
    pub path: PathBuf,
    pub width: u32,
    pub height: u32,
    /// How many rows from the top the cuts need.
    pub rows: u32,
}

enum Fault {
    Unreadable(io::Error),
    Undecodable(ImageError),
    NotIndexed,
    NotTrueColour,
    /// The first colour that differs from the nearer of the game's palettes.
    ForeignPalette(String),
    DosInWindowsFile,
}

#[derive(Default)]
struct Slot {
    /// How many jobs have asked for it.
    taken: usize,
    image: Option<Arc<Image>>,
    size: (u32, u32),
    palette: Option<Recognised>,
    fault: Option<Fault>,
}

impl Slot {
    fn note(&mut self, image: &Image) {
        (self.size, self.palette) = ((image.width, image.height), recognise(image));
    }
}

pub struct Sheets<'a> {
    files: &'a dyn FileSystem,
    art: &'a Art,
    options: &'a PictureOptions,
    plan: &'a Plan,
    paths: Vec<PathBuf>,
    slots: Vec<Mutex<Slot>>,
    /// Whether any sheet has the DOS palette. Only a sheet with the Windows one needs to know.
    any_dos: OnceLock<bool>,
    memory: Option<&'a SheetMemory>,
    pub(super) recall: Option<Recall<'a>>,
}

impl<'a> Sheets<'a> {
    pub fn locate(
        files: &'a dyn FileSystem,
        art: &'a Art,
        options: &'a PictureOptions,
        plan: &'a Plan,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut locator = Locator::new(files);
        let locate = |sheet: &Sheet| {
            let (path, wrong_case) = locator.locate(&sheet.path);
            if wrong_case {
                diagnostics
                    .warning(
                        "path-case",
                        sheet.span,
                        format!("`{}` is spelled `{}` on disk", sheet.path, path.display()),
                    )
                    .note("other tools find it only on systems that ignore letter case");
            }
            path
        };
        let paths = art.sheets.iter().map(locate).collect();
        let slots = art.sheets.iter().map(|_| Mutex::default()).collect();
        Sheets { files, art, options, plan, paths, slots, any_dos: OnceLock::new(), memory: None, recall: None }
    }

    pub fn recall_from(&mut self, memory: &'a SheetMemory) {
        self.memory = Some(memory);
        let windows_becomes = self.target(Palette::Windows);
        self.recall = Some(Recall::new(memory, self.files, &self.paths, self.art, self.options, windows_becomes));
    }

    /// None if a sheet is at fault, which [`finish`](Sheets::finish) reports. A sheet that no other job needs is read
    /// into `file`, and decoded as it is cut.
    pub fn open<'f>(&self, job: &Job, file: &'f mut Vec<u8>) -> Option<Source<'f>> {
        let is_shared = self.memory.is_some() || self.plan.users[job.sheet.index()] > 1;
        let sheet = if is_shared {
            self.take(job.sheet, job.depth).map(|(image, palette)| (Rows::Whole(image), palette))
        } else {
            self.stream(job, file).map(|(reader, palette)| (Rows::Streamed(reader), palette))
        };
        let mask = job.mask.map(|mask| self.take(mask, Depth::Paletted));
        let (sheet, own) = sheet?;
        let (mask, own) = match mask {
            Some(mask) => mask.map(|(mask, own)| (Some(mask), own))?,
            None => (None, own),
        };
        let palette = own.map(|own| self.target(own));
        Some(Source { sheet, mask, palette, to_dos: palette != own })
    }

    /// For damage that shows only when the rows are decoded.
    pub fn reject(&self, sheet: SheetId, error: ImageError) {
        self.slot(sheet).fault = Some(Fault::Undecodable(error));
    }

    fn slot(&self, sheet: SheetId) -> MutexGuard<'_, Slot> {
        self.slots[sheet.index()].lock().expect("no holder panics")
    }

    fn stream<'f>(&self, job: &Job, file: &'f mut Vec<u8>) -> Option<(Reader<'f>, Option<Palette>)> {
        let mut slot = self.slot(job.sheet);
        let reader = self.files.read(&self.paths[job.sheet.index()]).map_err(Fault::Unreadable).and_then(|bytes| {
            *file = bytes;
            Reader::open(file).map_err(Fault::Undecodable)
        });
        let reader = reader.map_err(|fault| slot.fault = Some(fault)).ok()?;
        slot.note(reader.band().0);
        let palette = self.admit(reader.band().0, job.depth, &mut slot)?;
        Some((reader, palette))
    }

    fn take(&self, sheet: SheetId, depth: Depth) -> Option<(Arc<Image>, Option<Palette>)> {
        let mut slot = self.slot(sheet);
        if slot.taken == 0 {
            match self.decode(sheet, self.plan.rows[sheet.index()]) {
                Ok(image) => {
                    slot.note(&image);
                    slot.image = Some(image);
                }
                Err(fault) => slot.fault = Some(fault),
            }
        }
        slot.taken += 1;
        let image = if slot.taken == self.plan.users[sheet.index()] { slot.image.take() } else { slot.image.clone() }?;
        let palette = self.admit(&image, depth, &mut slot)?;
        Some((image, palette))
    }

    /// The sheet's own palette, unless it is unfit for sprites of this depth.
    fn admit(&self, image: &Image, depth: Depth, slot: &mut Slot) -> Option<Option<Palette>> {
        match (depth, image.layout == Layout::Indexed) {
            (Depth::Paletted, false) => slot.fault = Some(Fault::NotIndexed),
            (Depth::TrueColour, true) => slot.fault = Some(Fault::NotTrueColour),
            (Depth::TrueColour, false) => return Some(None),
            // A sheet with the wrong palette is not cut: warnings about its indices would be noise.
            (Depth::Paletted, true) => match self.palette_fault(image, slot.palette) {
                Some(fault) => drop(slot.fault.get_or_insert(fault)),
                None => return Some(slot.palette.map(|own| own.palette)),
            },
        }
        None
    }

    fn decode(&self, sheet: SheetId, rows: u32) -> Result<Arc<Image>, Fault> {
        let path = &self.paths[sheet.index()];
        if let Some(memory) = self.memory {
            let pixels = rows > 0 && self.recall.as_ref().is_some_and(|recall| recall.needs_pixels(sheet));
            // A damaged sheet may still have the rows that are needed.
            if let Ok(image) = memory.sheet(self.files, path, pixels).map_err(Fault::Unreadable)? {
                return Ok(image);
            }
        }
        let file = self.files.read(path).map_err(Fault::Unreadable)?;
        Image::decode_top(&file, rows).map(Arc::new).map_err(Fault::Undecodable)
    }

    /// The palette that a sheet's indices end up in. Windows can become DOS, which has all its colours, but not the reverse.
    fn target(&self, own: Palette) -> Palette {
        let any_dos = || {
            let mut indexed = self.plan.jobs.iter().filter_map(|job| match job.depth {
                Depth::Paletted => Some(job.sheet),
                Depth::TrueColour => job.mask,
            });
            let palette = |sheet| recognise(&*self.decode(sheet, 0).ok()?);
            indexed.any(|sheet| palette(sheet).is_some_and(|found| found.palette == Palette::Dos))
        };
        match (own, self.options.palette) {
            _ if matches!(self.art.dialect, Dialect::Nfo(_)) => own,
            (Palette::Windows, Some(forced)) => forced,
            (Palette::Windows, None) if self.options.check_palettes && *self.any_dos.get_or_init(any_dos) => {
                Palette::Dos
            }
            _ => own,
        }
    }

    fn palette_fault(&self, image: &Image, own: Option<Recognised>) -> Option<Fault> {
        match own.map(|own| own.palette) {
            _ if !self.options.check_palettes => None,
            None if matches!(self.art.dialect, Dialect::Nfo(_)) && Palette::is_historic(&image.palette) => None,
            None if Palette::recognise(&image.palette).is_none() => {
                Some(Fault::ForeignPalette(first_difference(image)))
            }
            Some(Palette::Dos) if self.options.palette == Some(Palette::Windows) => Some(Fault::DosInWindowsFile),
            _ => None,
        }
    }

    /// Reports the faults of sheets, and gives the file's palette.
    pub fn finish(self, diagnostics: &mut Diagnostics) -> (Option<Palette>, Vec<SheetFacts>) {
        let slots = self.slots.into_iter().map(|slot| slot.into_inner().expect("no holder panics"));
        let mut found: Vec<Recognised> = Vec::new();
        let mut facts = Vec::new();
        for (((slot, path), sheet), &rows) in slots.zip(self.paths).zip(self.art.sheets.iter()).zip(&self.plan.rows) {
            found.extend(slot.palette.filter(|own| self.options.check_palettes && !found.contains(own)));
            if let Some(fault) = slot.fault {
                report(sheet, fault, diagnostics);
            }
            facts.push(SheetFacts { path, width: slot.size.0, height: slot.size.1, rows });
        }
        let palette = match found[..] {
            // nmlc leaves the palette open when all sheets are Toyland's, and the checksum depends on it.
            [] | [Recognised { toyland: true, .. }] => None,
            _ if found.iter().any(|own| own.palette == Palette::Dos) => Some(Palette::Dos),
            _ => Some(Palette::Windows),
        };
        (self.options.palette.or(palette), facts)
    }
}

/// A palette with only the transparent colour belongs to both, and decides nothing.
fn recognise(image: &Image) -> Option<Recognised> {
    Palette::recognise(&image.palette).filter(|_| image.palette.len() > 1)
}

fn first_difference(image: &Image) -> String {
    let differences = |palette: Palette| {
        image.palette.iter().zip(palette.colours()).enumerate().filter(|(_, (found, wanted))| found != wanted)
    };
    let nearer = std::cmp::min_by_key(Palette::Dos, Palette::Windows, |&palette| differences(palette).count());
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02X}{green:02X}{blue:02X}");
    match differences(nearer).next() {
        Some((index, (&found, &wanted))) => {
            format!("colour {index} is {}, but {} in the {} palette", hex(found), hex(wanted), nearer.name())
        }
        None => format!("it has {} colours", image.palette.len()),
    }
}

fn report(Sheet { path, span }: &Sheet, fault: Fault, diagnostics: &mut Diagnostics) {
    let mut error = |code, message: String, note: &str| {
        diagnostics.error(code, *span, message).notes.extend((!note.is_empty()).then(|| note.to_owned()));
    };
    let convert = "`grfc tiles index` converts an image to the game's palette";
    match fault {
        Fault::Unreadable(cause) if cause.kind() == io::ErrorKind::NotFound => {
            error("missing-image", format!("there is no image `{path}`"), "");
        }
        Fault::Unreadable(cause) => error("missing-image", format!("cannot read `{path}`: {cause}"), ""),
        Fault::Undecodable(cause) => error("bad-image", format!("cannot read `{path}`: {cause}"), cause.remedy()),
        Fault::NotIndexed => {
            error("image-depth", format!("`{path}` has no palette, which 8bpp sprites and masks need"), convert);
        }
        Fault::NotTrueColour => error(
            "image-depth",
            format!("`{path}` has a palette, but 32bpp sprites need full colour"),
            "save it as RGB or RGBA",
        ),
        Fault::ForeignPalette(difference) => {
            error("foreign-palette", format!("`{path}` does not have the game's palette: {difference}"), convert);
        }
        Fault::DosInWindowsFile => error(
            "forced-palette",
            format!("`{path}` has the DOS palette, but the Windows one was asked for"),
            "the Windows palette lacks some DOS colours; leave out `--palette`, or ask for DOS",
        ),
    }
}
