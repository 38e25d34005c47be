//! Holds a layered file for the sheets that are choices of its layers, so that it is read and parsed once.

use crate::grf::{Art, SheetId};
use crate::image::{Colour, Drawing, Image, ImageError, LAYERED_ENDINGS};
use crate::source::{FileSystem, has_ending};
use rustc_hash::FxHashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

/// The outer error is the disk's.
pub(super) type Decoded<T> = io::Result<Result<T, ImageError>>;

pub struct Drawings<'a> {
    files: &'a dyn FileSystem,
    art: &'a Art,
    /// Only of the sheets that are layered files.
    paths: FxHashMap<SheetId, PathBuf>,
    held: FxHashMap<PathBuf, Mutex<Held>>,
}

#[derive(Default)]
struct Held {
    /// How many sheets have yet to be made of it.
    users: usize,
    drawing: Option<Arc<Drawing>>,
    /// It stays when the drawing is let go.
    palette: Option<Vec<Colour>>,
}

impl<'a> Drawings<'a> {
    /// `paths` has the file of each sheet.
    pub fn new<'p>(files: &'a dyn FileSystem, art: &'a Art, paths: impl Iterator<Item = &'p Path>) -> Self {
        let layered = art.sheets.ids().zip(paths).filter(|(_, path)| has_ending(path, &LAYERED_ENDINGS));
        let paths: FxHashMap<_, _> = layered.map(|(sheet, path)| (sheet, path.to_owned())).collect();
        let mut held = FxHashMap::<PathBuf, Held>::default();
        paths.values().for_each(|path| held.entry(path.clone()).or_default().users += 1);
        Drawings { files, art, paths, held: held.into_iter().map(|(path, held)| (path, held.into())).collect() }
    }

    /// Whether a sheet is a layered file. Only such a sheet may be asked for.
    pub fn has(&self, sheet: SheetId) -> bool {
        self.paths.contains_key(&sheet)
    }

    /// The layers that a sheet's path chooses. The file is let go when each of its sheets has been asked for.
    pub fn flatten(&self, sheet: SheetId) -> Decoded<Image> {
        let mut held = self.held(sheet);
        let drawing = self.open(sheet, &mut held)?;
        held.users = held.users.saturating_sub(1);
        if held.users == 0 {
            held.drawing = None;
        }
        drop(held);
        Ok(drawing.and_then(|drawing| drawing.flatten(self.art.sheets[sheet].choice())))
    }

    /// Empty for a file in full colour, and None for one that cannot be read.
    pub(super) fn palette(&self, sheet: SheetId) -> Option<Vec<Colour>> {
        let mut held = self.held(sheet);
        if held.palette.is_none() {
            self.open(sheet, &mut held).ok()?.ok()?;
        }
        held.palette.clone()
    }

    fn held(&self, sheet: SheetId) -> MutexGuard<'_, Held> {
        self.held[&self.paths[&sheet]].lock().expect("no holder panics")
    }

    fn open(&self, sheet: SheetId, held: &mut Held) -> Decoded<Arc<Drawing>> {
        if let Some(drawing) = &held.drawing {
            return Ok(Ok(drawing.clone()));
        }
        Ok(Drawing::parse(self.files.read(&self.paths[&sheet])?).map(|drawing| {
            held.palette = Some(drawing.palette());
            held.drawing.insert(Arc::new(if held.users > 1 { drawing.shared() } else { drawing })).clone()
        }))
    }
}
