//! A [`SheetMemory`] as one reading of the pictures sees it: which cuts it knows, and what is added at the end.

use super::cutting::Oddity;
use super::memory::SheetMemory;
use super::store::Fingerprint;
use super::{Picture, PictureOptions};
use crate::grf::sprite::{Effort, Packed};
use crate::grf::{Area, Art, Cut, CutFlags, Depth, Sheet, SheetId};
use crate::image::Palette;
use crate::source::{FileSystem, Id};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// All that the making of a cut depends on. A sheet is a hash of its path, choice and stamp, and of the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CutKey {
    sheet: u64,
    depth: Depth,
    area: Option<Area>,
    mask: Option<(u64, u32, u32)>,
    flags: CutFlags,
}

/// All that the compression of a picture depends on.
pub type PictureKey = (Fingerprint, Packing);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packing {
    effort: Effort,
    /// See [`Packer::hedge`](crate::grf::sprite::Packer::hedge).
    hedge: bool,
}

#[derive(Debug)]
pub struct KeptCut {
    /// It has no id, since ids hold for one reading only.
    pub picture: Picture,
    pub oddities: Vec<Oddity>,
    /// None if the cut was only inspected.
    pub pixels: Option<Arc<KeptPicture>>,
    /// About how much memory it takes.
    pub bytes: usize,
}

#[derive(Debug)]
pub struct KeptPicture {
    pub fingerprint: Fingerprint,
    pub packed: Packed,
}

pub struct Recall<'a> {
    memory: &'a SheetMemory,
    packing: Packing,
    /// None for a sheet that has no stamp.
    identities: Vec<Option<u64>>,
    /// Whether some cut of each sheet is new.
    needs_pixels: Vec<bool>,
    /// One for each cut.
    known: Vec<Option<Arc<KeptCut>>>,
    made: Mutex<Vec<(CutKey, Picture, Vec<Oddity>)>>,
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
        hedge: bool,
    ) -> Self {
        let packing = Packing { effort: options.effort, hedge: hedge && options.effort == Effort::Fast };
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let treatment = hasher.hash_one((options, art.dialect, windows_becomes, packing));
        let identity = |(path, sheet): (&PathBuf, &Sheet)| {
            Some(hasher.hash_one((path, sheet.choice(), files.stamp(path)?, treatment)))
        };
        let mut recall = Recall {
            memory,
            packing,
            identities: paths.iter().zip(art.sheets.iter()).map(identity).collect(),
            needs_pixels: vec![false; paths.len()],
            known: Vec::with_capacity(art.cuts.len()),
            made: Mutex::default(),
        };

        let contents = &mut *memory.contents();
        for cut in art.cuts.iter() {
            let known = recall.key(cut).and_then(|key| contents.cuts.get_mut(&key)).map(|(kept, last_round)| {
                *last_round = contents.round;
                kept.clone()
            });
            if known.is_none() {
                let sheets = cut.mask.map(|mask| mask.sheet).into_iter().chain([cut.sheet]);
                sheets.for_each(|sheet| recall.needs_pixels[sheet.index()] = true);
            }
            recall.known.push(known);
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

    pub fn cut(&self, cut: Id<Cut>) -> Option<&KeptCut> {
        self.known[cut.index()].as_deref()
    }

    /// The compressed form of pixels that some earlier cut had too.
    pub fn packed(&self, fingerprint: Fingerprint) -> Option<Packed> {
        let kept = self.memory.contents().pictures.get(&(fingerprint, self.packing))?.upgrade()?;
        Some(kept.packed.clone())
    }

    /// Another thread may still be packing its picture, so it waits for [`keep`](Recall::keep).
    pub fn note(&self, cut: &Cut, picture: Picture, oddities: &[Oddity]) {
        self.made.lock().expect("no holder panics").extend(self.key(cut).map(|key| (key, picture, oddities.to_vec())));
    }

    pub fn has_noted(&self) -> bool {
        !self.made.lock().expect("no holder panics").is_empty()
    }

    /// Adds the noted cuts to the memory. Both lists are in the order of the pictures' ids.
    pub fn keep(&self, fingerprints: &[Fingerprint], packed: &[Packed]) {
        let contents = &mut *self.memory.contents();
        for (key, picture, oddities) in self.made.lock().expect("no holder panics").drain(..) {
            let pixels = picture.packed.map(|id| {
                let fingerprint = fingerprints[id.index()];
                let place = contents.pictures.entry((fingerprint, self.packing)).or_default();
                place.upgrade().unwrap_or_else(|| {
                    let kept = Arc::new(KeptPicture { fingerprint, packed: packed[id.index()].clone() });
                    *place = Arc::downgrade(&kept);
                    kept
                })
            });
            let bytes = size_of::<(CutKey, KeptCut)>() + pixels.as_ref().map_or(0, |kept| kept.packed.stream.len());
            let kept = KeptCut { picture: Picture { packed: None, ..picture }, oddities, pixels, bytes };
            contents.cuts.insert(key, (Arc::new(kept), contents.round));
        }
    }
}
