//! Finds and opens sheets, holds a shared one until its last job has it, and settles the file's palette.

use super::PictureOptions;
use super::cutting::{Rows, Source};
use super::drawings::Drawings;
use super::memory::SheetMemory;
use super::plan::{Job, Plan};
use super::recall::Recall;
use crate::diagnostics::Diagnostics;
use crate::grf::{Art, Depth, Dialect, Sheet, SheetId};
use crate::image::{Colour, Image, ImageError, LAYERED_ENDINGS, Layout, Palette, Reader, Recognised};
use crate::source::{FileSystem, Locator, has_ending};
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
    /// The indices of a layered file in full colour.
    matched: Option<Arc<Image>>,
    size: (u32, u32),
    palette: Option<Recognised>,
    fault: Option<Fault>,
}

impl Slot {
    fn note(&mut self, image: &Image) {
        (self.size, self.palette) = ((image.width, image.height), recognise(&image.palette));
    }

    fn fill(&mut self, image: Arc<Image>) {
        self.note(&image);
        self.image = Some(image);
    }
}

/// A sheet that is fit for a job.
struct Admitted<T> {
    pixels: T,
    palette: Option<Palette>,
    /// Whether its indices were found from its colours.
    is_matched: bool,
}

impl<T> Admitted<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Admitted<U> {
        Admitted { pixels: change(self.pixels), palette: self.palette, is_matched: self.is_matched }
    }
}

pub struct Sheets<'a> {
    files: &'a dyn FileSystem,
    art: &'a Art,
    options: &'a PictureOptions,
    plan: &'a Plan,
    paths: Vec<PathBuf>,
    drawings: Drawings<'a>,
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
            let (path, wrong_case) = locator.locate(sheet.file());
            if wrong_case {
                diagnostics
                    .warning(
                        "path-case",
                        sheet.span,
                        format!("`{}` is spelled `{}` on disk", sheet.file(), path.display()),
                    )
                    .note("other tools find it only on systems that ignore letter case");
            }
            path
        };
        let paths: Vec<_> = art.sheets.iter().map(locate).collect();
        let drawings = Drawings::new(files, art, paths.iter().map(PathBuf::as_path));
        let slots = art.sheets.iter().map(|_| Mutex::default()).collect();
        Sheets {
            files,
            art,
            options,
            plan,
            paths,
            drawings,
            slots,
            any_dos: OnceLock::new(),
            memory: None,
            recall: None,
        }
    }

    pub fn recall_from(&mut self, memory: &'a SheetMemory) {
        self.memory = Some(memory);
        let windows_becomes = self.target(Palette::Windows);
        self.recall = Some(Recall::new(
            memory,
            self.files,
            &self.paths,
            self.art,
            self.options,
            windows_becomes,
            self.plan.hedge,
        ));
    }

    /// None if a sheet is at fault, which [`finish`](Sheets::finish) reports. A sheet that no other job needs is read
    /// into `file`, and decoded as it is cut.
    pub fn open<'f>(&self, job: &Job, file: &'f mut Vec<u8>) -> Option<Source<'f>> {
        let is_whole =
            self.plan.users[job.sheet.index()] > 1 || self.drawings.has(job.sheet) || self.fill_from_memory(job.sheet);
        let sheet = if is_whole {
            self.take(job.sheet, job.depth).map(|sheet| sheet.map(Rows::Whole))
        } else {
            self.stream(job, file).map(|sheet| sheet.map(Rows::Streamed))
        };
        let mask = job.mask.map(|mask| self.take(mask, Depth::Paletted));
        let sheet = sheet?;
        let (mask, own, is_matched) = match mask {
            Some(mask) => mask.map(|mask| (Some(mask.pixels), mask.palette, mask.is_matched))?,
            None => (None, sheet.palette, sheet.is_matched),
        };
        let palette = own.map(|own| self.target(own));
        Some(Source { sheet: sheet.pixels, mask, palette, to_dos: palette != own, is_matched })
    }

    /// For damage that shows only when the rows are decoded.
    pub fn reject(&self, sheet: SheetId, error: ImageError) {
        self.slot(sheet).fault = Some(Fault::Undecodable(error));
    }

    fn slot(&self, sheet: SheetId) -> MutexGuard<'_, Slot> {
        self.slots[sheet.index()].lock().expect("no holder panics")
    }

    /// False without a memory, and for a sheet that is at fault: that one has to fail in the same way as without.
    fn fill_from_memory(&self, sheet: SheetId) -> bool {
        let Some(image) = self.remembered(sheet, self.plan.rows[sheet.index()]) else { return false };
        self.slot(sheet).fill(image);
        true
    }

    fn stream<'f>(&self, job: &Job, file: &'f mut Vec<u8>) -> Option<Admitted<Reader<'f>>> {
        let mut slot = self.slot(job.sheet);
        let reader = self.files.read(&self.paths[job.sheet.index()]).map_err(Fault::Unreadable).and_then(|bytes| {
            *file = bytes;
            Reader::open(file).map_err(Fault::Undecodable)
        });
        let reader = reader.map_err(|fault| slot.fault = Some(fault)).ok()?;
        slot.note(reader.band().0);
        let palette = self.admit(reader.band().0, job.depth, &mut slot)?;
        Some(Admitted { pixels: reader, palette, is_matched: false })
    }

    fn take(&self, sheet: SheetId, depth: Depth) -> Option<Admitted<Arc<Image>>> {
        let mut slot = self.slot(sheet);
        if slot.taken == 0 && slot.image.is_none() {
            match self.decode(sheet, self.plan.rows[sheet.index()]) {
                Ok(image) => slot.fill(image),
                Err(fault) => slot.fault = Some(fault),
            }
        }
        slot.taken += 1;
        let mut image = slot.image.clone()?;
        let matching = self.matching_palette(sheet).filter(|_| depth == Depth::Paletted && image.palette.is_empty());
        if let Some(palette) = matching {
            image = slot.matched.get_or_insert_with(|| Arc::new(image.in_palette(palette))).clone();
            slot.note(&image);
        }
        if slot.taken == self.plan.users[sheet.index()] {
            (slot.image, slot.matched) = (None, None);
        }
        let palette = self.admit(&image, depth, &mut slot)?;
        Some(Admitted { pixels: image, palette, is_matched: matching.is_some() })
    }

    /// The palette in which a sheet in full colour is looked up, if it may be. Photoshop has no layers in an image
    /// with a palette, so its 8bpp art is painted in RGB. NFO does not tell which palette its indices are in.
    fn matching_palette(&self, sheet: SheetId) -> Option<Palette> {
        let may_match = matches!(self.art.dialect, Dialect::Nml) && self.drawings.has(sheet);
        may_match.then(|| self.options.palette.unwrap_or(Palette::Dos))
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

    fn needs_pixels(&self, sheet: SheetId, rows: u32) -> bool {
        rows > 0 && self.recall.as_ref().is_some_and(|recall| recall.needs_pixels(sheet))
    }

    /// A sheet that is not a layered file, if there is a memory and the sheet can be decoded.
    fn remembered(&self, sheet: SheetId, rows: u32) -> Option<Arc<Image>> {
        self.memory?.sheet(self.files, &self.paths[sheet.index()], self.needs_pixels(sheet, rows)).ok()?.ok()
    }

    fn decode(&self, sheet: SheetId, rows: u32) -> Result<Arc<Image>, Fault> {
        let path = &self.paths[sheet.index()];
        if self.drawings.has(sheet) {
            let pixels = self.needs_pixels(sheet, rows);
            let flatten = || self.drawings.flatten(sheet);
            let flattened = match self.memory {
                Some(memory) => memory.remember(self.files, path, self.art.sheets[sheet].choice(), pixels, flatten),
                None => flatten().map(|image| image.map(Arc::new)),
            };
            return flattened.map_err(Fault::Unreadable)?.map_err(Fault::Undecodable);
        }
        // A damaged sheet may still have the rows that are needed.
        if let Some(image) = self.remembered(sheet, rows) {
            return Ok(image);
        }
        let file = self.files.read(path).map_err(Fault::Unreadable)?;
        Image::decode_top(&file, rows).map(Arc::new).map_err(Fault::Undecodable)
    }

    /// Of a sheet that is used for its indices.
    fn own_palette(&self, sheet: SheetId) -> Option<Palette> {
        let of_drawing = || self.drawings.palette(sheet);
        let colours = match (self.drawings.has(sheet), self.memory) {
            (true, Some(memory)) => memory.palette(self.files, &self.paths[sheet.index()], of_drawing)?,
            (true, None) => of_drawing()?,
            (false, _) => self.decode(sheet, 0).ok()?.palette.clone(),
        };
        // A layered file with another palette is either refused, or comes in full colour and is matched.
        if Palette::recognise(&colours).is_none() {
            self.matching_palette(sheet)
        } else {
            recognise(&colours).map(|own| own.palette)
        }
    }

    /// The palette that a sheet's indices end up in. Windows can become DOS, which has all its colours, but not the reverse.
    fn target(&self, own: Palette) -> Palette {
        let any_dos = || {
            let mut indexed = self.plan.jobs.iter().filter_map(|job| match job.depth {
                Depth::Paletted => Some(job.sheet),
                Depth::TrueColour => job.mask,
            });
            indexed.any(|sheet| self.own_palette(sheet) == Some(Palette::Dos))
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
fn recognise(colours: &[Colour]) -> Option<Recognised> {
    Palette::recognise(colours).filter(|_| colours.len() > 1)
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

fn report(sheet: &Sheet, fault: Fault, diagnostics: &mut Diagnostics) {
    let path = sheet.file();
    let mut error = |code, message: String, note: &str| {
        diagnostics.error(code, sheet.span, message).notes.extend((!note.is_empty()).then(|| note.to_owned()));
    };
    let convert = "`grfc tiles index` converts an image to the game's palette";
    match fault {
        Fault::Unreadable(cause) if cause.kind() == io::ErrorKind::NotFound => {
            error("missing-image", format!("there is no image `{path}`"), "");
        }
        Fault::Unreadable(cause) => error("missing-image", format!("cannot read `{path}`: {cause}"), ""),
        Fault::Undecodable(cause) => error(cause.code(), format!("cannot read `{path}`: {cause}"), cause.remedy()),
        Fault::NotIndexed => {
            error("image-depth", format!("`{path}` has no palette, which 8bpp sprites and masks need"), convert);
        }
        Fault::NotTrueColour => error(
            "image-depth",
            format!("`{path}` has a palette, but 32bpp sprites need full colour"),
            "save it as RGB or RGBA",
        ),
        Fault::ForeignPalette(difference) => {
            let remedy = match has_ending(path, &LAYERED_ENDINGS) {
                true => format!(
                    "give it the game's palette in its editor, or make a sheet of it: `grfc tiles repair {path} -o NEW.png`"
                ),
                false => format!(
                    "if an editor has reordered or cut the palette, `grfc tiles repair {path} -o {path}` restores it"
                ),
            };
            error("foreign-palette", format!("`{path}` does not have the game's palette: {difference}"), &remedy);
        }
        Fault::DosInWindowsFile => error(
            "forced-palette",
            format!("`{path}` has the DOS palette, but the Windows one was asked for"),
            "the Windows palette lacks some DOS colours; leave out `--palette`, or ask for DOS",
        ),
    }
}
