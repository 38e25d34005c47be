//! What one inspection of the pictures leaves for the next, so that an editor does not decode unchanged sheets again.

use super::cutting::Oddity;
use super::drawings::Decoded;
use super::{Picture, PictureOptions};
use crate::grf::{Area, Art, Cut, CutFlags, Depth, Dialect, Sheet, SheetId};
use crate::image::{Drawing, Image, Palette};
use crate::source::{FileSystem, Stamp};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Beyond this, the pixels of the sheets decoded first are dropped. What was found in their cuts stays.
const PIXEL_BYTES: usize = 128 << 20;

#[derive(Debug, Default)]
pub struct SheetMemory(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    sheets: FxHashMap<SheetKey, Known>,
    /// The sheets that still have their pixels, oldest first.
    whole: VecDeque<SheetKey>,
    pixel_bytes: usize,
    /// Each with the number of the last run that asked for it.
    cuts: FxHashMap<CutKey, (Finding, u64)>,
    runs: u64,
    most_cuts: usize,
}

/// A file, and a choice of its layers.
type SheetKey = (PathBuf, String);

#[derive(Debug)]
struct Known {
    stamp: Stamp,
    image: Arc<Image>,
}

pub(super) type Finding = (Picture, Vec<Oddity>);

/// All that a cut's finding depends on. A sheet is a hash of its path, choice and stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct CutKey {
    sheet: u64,
    depth: Depth,
    area: Option<Area>,
    mask: Option<(u64, u32, u32)>,
    flags: CutFlags,
}

impl SheetMemory {
    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A sheet, decoded only if it has changed. Unless they are asked for, it may have no pixels.
    pub fn sheet(&self, files: &dyn FileSystem, path: &Path, pixels: bool) -> Decoded<Arc<Image>> {
        self.remember(files, path, "", pixels, || {
            Ok(match pixels {
                true => Image::decode(&files.read(path)?),
                false => Image::decode_top(&files.read(path)?, 0).map(|image| image.without_pixels()),
            })
        })
    }

    /// The same with its pixels, for a path that may choose layers.
    pub fn chosen(&self, files: &dyn FileSystem, path: &Path, choice: &str) -> Decoded<Arc<Image>> {
        let flatten = || Ok(Drawing::parse(files.read(path)?).and_then(|drawing| drawing.flatten(choice)));
        self.remember(files, path, choice, true, flatten)
    }

    pub(super) fn remember(
        &self,
        files: &dyn FileSystem,
        path: &Path,
        choice: &str,
        pixels: bool,
        decode: impl FnOnce() -> Decoded<Image>,
    ) -> Decoded<Arc<Image>> {
        let (key, stamp) = ((path.to_owned(), choice.to_owned()), files.stamp(path));
        if let Some(known) = self.contents().sheets.get(&key).filter(|known| Some(known.stamp) == stamp)
            && !(pixels && known.image.pixels.is_empty())
        {
            return Ok(Ok(known.image.clone()));
        }
        let image = decode()?.map(Arc::new);
        if let (Some(stamp), Ok(image)) = (stamp, &image) {
            self.contents().keep(key, Known { stamp, image: image.clone() });
        }
        Ok(image)
    }
}

impl Contents {
    fn keep(&mut self, key: SheetKey, known: Known) {
        let size = known.image.pixels.len();
        let replaced = self.sheets.insert(key.clone(), known).map_or(0, |old| old.image.pixels.len());
        if replaced > 0 {
            self.whole.retain(|other| *other != key);
        }
        self.whole.extend((size > 0).then_some(key));
        self.pixel_bytes = self.pixel_bytes + size - replaced;
        while self.whole.len() > 1 && self.pixel_bytes > PIXEL_BYTES {
            if let Some(oldest) = self.whole.pop_front().and_then(|key| self.sheets.get_mut(&key)) {
                self.pixel_bytes -= oldest.image.pixels.len();
                oldest.image = Arc::new(oldest.image.without_pixels());
            }
        }
    }
}

/// The memory as one run sees it.
pub(super) struct Recall<'a> {
    memory: &'a SheetMemory,
    /// None for a sheet that has no stamp.
    identities: Vec<Option<u64>>,
    /// Whether some cut of each sheet is new.
    needs_pixels: Vec<bool>,
}

impl<'a> Recall<'a> {
    /// `windows_becomes` is the palette that the indices of a sheet with the Windows one end up in.
    pub fn new(
        memory: &'a SheetMemory,
        files: &dyn FileSystem,
        paths: &[PathBuf],
        art: &Art,
        options: &PictureOptions,
        windows_becomes: Palette,
    ) -> Self {
        use std::hash::BuildHasher;
        let treatment = (options.crop, matches!(art.dialect, Dialect::Nml), windows_becomes == Palette::Dos);
        let hasher = std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default();
        let identity = |(path, sheet): (&PathBuf, &Sheet)| {
            Some(hasher.hash_one((path, sheet.choice(), files.stamp(path)?, treatment)))
        };
        let identities = paths.iter().zip(art.sheets.iter()).map(identity).collect();
        let mut recall = Recall { memory, identities, needs_pixels: vec![false; paths.len()] };

        let mut contents = memory.contents();
        contents.runs += 1;
        contents.most_cuts = contents.most_cuts.max(art.cuts.len());
        let run = contents.runs;
        for cut in art.cuts.iter() {
            match recall.key(cut).and_then(|key| contents.cuts.get_mut(&key)) {
                Some((_, last_run)) => *last_run = run,
                None => {
                    let sheets = cut.mask.map(|mask| mask.sheet).into_iter().chain([cut.sheet]);
                    sheets.for_each(|sheet| recall.needs_pixels[sheet.index()] = true)
                }
            }
        }
        if contents.cuts.len() > 2 * contents.most_cuts {
            contents.cuts.retain(|_, &mut (_, last_run)| last_run == run);
        }
        recall
    }

    fn key(&self, cut: &Cut) -> Option<CutKey> {
        let mask = match cut.mask {
            Some(mask) => Some((self.identities[mask.sheet.index()]?, mask.x, mask.y)),
            None => None,
        };
        Some(CutKey {
            sheet: self.identities[cut.sheet.index()]?,
            depth: cut.depth,
            area: cut.area,
            mask,
            flags: cut.flags,
        })
    }

    pub fn needs_pixels(&self, sheet: SheetId) -> bool {
        self.needs_pixels[sheet.index()]
    }

    pub fn finding(&self, cut: &Cut) -> Option<Finding> {
        self.memory.contents().cuts.get(&self.key(cut)?).map(|(finding, _)| finding.clone())
    }

    pub fn keep(&self, cut: &Cut, finding: &Finding) {
        let mut contents = self.memory.contents();
        let run = contents.runs;
        contents.cuts.extend(self.key(cut).map(|key| (key, (finding.clone(), run))));
    }
}
