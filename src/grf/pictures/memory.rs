//! What one reading of the pictures leaves for the next, so that an editor or a watching command does not decode, cut
//! and compress unchanged ones again.

use super::drawings::Decoded;
use super::recall::{CutKey, KeptCut, KeptPicture, PictureKey};
use crate::image::{Colour, Drawing, Image};
use crate::source::{FileSystem, Stamp};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Beyond this, the pixels of the sheets decoded first are dropped. What was made of their cuts stays.
const PIXEL_BYTES: usize = 128 << 20;

#[derive(Debug, Default)]
pub struct SheetMemory(Mutex<Contents>);

#[derive(Debug, Default)]
pub(super) struct Contents {
    sheets: FxHashMap<SheetKey, Known<Arc<Image>>>,
    /// The sheets that still have their pixels, oldest first.
    whole: VecDeque<SheetKey>,
    pixel_bytes: usize,
    /// The palettes of layered files, as [`Drawings`](super::Drawings) gives them.
    palettes: FxHashMap<PathBuf, Known<Vec<Colour>>>,
    /// Each with the last round that asked for it.
    pub cuts: FxHashMap<CutKey, (Arc<KeptCut>, u64)>,
    /// The pictures of those cuts by their pixels, so that an edited sheet has only its changed ones compressed.
    pub pictures: FxHashMap<PictureKey, Weak<KeptPicture>>,
    pub round: u64,
    /// The bytes of the cuts that the largest round asked for.
    most_bytes: usize,
}

/// A file, and a choice of its layers.
type SheetKey = (PathBuf, String);

#[derive(Debug)]
struct Known<T> {
    stamp: Stamp,
    /// The last round that asked for it.
    round: u64,
    value: T,
}

impl<T: Clone> Known<T> {
    fn if_unchanged(&mut self, stamp: Option<Stamp>, round: u64) -> Option<T> {
        self.round = round;
        (Some(self.stamp) == stamp).then(|| self.value.clone())
    }
}

impl SheetMemory {
    pub(super) fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Call this when all targets are done. It forgets the oldest cuts beyond twice what the largest round needed. So
    /// a round that an error cuts short loses nothing, and the memory does not grow with the number of rounds.
    pub fn end_round(&self) {
        let contents = &mut *self.contents();
        let mut bytes_by_round = BTreeMap::<u64, usize>::new();
        contents.cuts.values().for_each(|(cut, round)| *bytes_by_round.entry(*round).or_default() += cut.bytes);
        contents.most_bytes = contents.most_bytes.max(bytes_by_round.get(&contents.round).copied().unwrap_or(0));
        contents.round += 1;

        let mut total = 0;
        let first_too_many = bytes_by_round.into_iter().rev().find(|(_, bytes)| {
            total += bytes;
            total > 2 * contents.most_bytes
        });
        if let Some((too_old, _)) = first_too_many {
            contents.cuts.retain(|_, (_, round)| *round > too_old);
            contents.pictures.retain(|_, picture| picture.strong_count() > 0);
            contents.palettes.retain(|_, known| known.round > too_old);
            // Sheets with pixels have a limit of their own.
            contents.sheets.retain(|_, known| known.round > too_old || !known.value.pixels.is_empty());
        }
    }

    /// A sheet, decoded only if it has changed. It has pixels only if they are asked for.
    pub(super) fn sheet(&self, files: &dyn FileSystem, path: &Path, pixels: bool) -> Decoded<Arc<Image>> {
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
        let (key, stamp, round) = ((path.to_owned(), choice.to_owned()), files.stamp(path), self.contents().round);
        let known = self.contents().sheets.get_mut(&key).and_then(|known| known.if_unchanged(stamp, round));
        match known {
            Some(image) if !pixels => return Ok(Ok(Arc::new(image.without_pixels()))),
            Some(image) if !image.pixels.is_empty() => return Ok(Ok(image)),
            _ => {}
        }
        let image = decode()?.map(Arc::new);
        if let (Some(stamp), Ok(image)) = (stamp, &image) {
            self.contents().keep(key, Known { stamp, round, value: image.clone() });
        }
        Ok(image)
    }

    /// The palette of a layered file, read only if the file has changed.
    pub(super) fn palette(
        &self,
        files: &dyn FileSystem,
        path: &Path,
        read: impl FnOnce() -> Option<Vec<Colour>>,
    ) -> Option<Vec<Colour>> {
        let (stamp, round) = (files.stamp(path), self.contents().round);
        let known = self.contents().palettes.get_mut(path).and_then(|known| known.if_unchanged(stamp, round));
        known.or_else(|| {
            let palette = read()?;
            let entry = stamp.map(|stamp| (path.to_owned(), Known { stamp, round, value: palette.clone() }));
            self.contents().palettes.extend(entry);
            Some(palette)
        })
    }
}

impl Contents {
    fn keep(&mut self, key: SheetKey, known: Known<Arc<Image>>) {
        let size = known.value.pixels.len();
        let replaced = self.sheets.insert(key.clone(), known).map_or(0, |old| old.value.pixels.len());
        if replaced > 0 {
            self.whole.retain(|other| *other != key);
        }
        self.whole.extend((size > 0).then_some(key));
        self.pixel_bytes = self.pixel_bytes + size - replaced;
        while self.whole.len() > 1 && self.pixel_bytes > PIXEL_BYTES {
            if let Some(oldest) = self.whole.pop_front().and_then(|key| self.sheets.get_mut(&key)) {
                self.pixel_bytes -= oldest.value.pixels.len();
                oldest.value = Arc::new(oldest.value.without_pixels());
            }
        }
    }
}
