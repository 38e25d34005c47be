//! From sheets to compressed pictures. Each sheet is decoded once, a band at a time; each distinct picture is packed once.

mod cutting;
mod drawings;
mod jobs;
mod memory;
mod plan;
mod recall;
mod report;
mod sheets;
mod store;

pub use drawings::Drawings;
pub use memory::SheetMemory;

use super::sprite::{Effort, Packed};
use super::{Area, Art, Cut, SheetId};
use crate::diagnostics::Diagnostics;
use crate::image::Palette;
use crate::source::{FileSystem, Id};
use sheets::{SheetFacts, Sheets};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Hash)]
pub struct PictureOptions {
    /// Trim invisible edges, except where a cut forbids it.
    pub crop: bool,
    /// The palette of the file; without one the sheets decide.
    pub palette: Option<Palette>,
    /// Without this, any palette is accepted and only a forced one is known.
    pub check_palettes: bool,
    pub effort: Effort,
}

impl Default for PictureOptions {
    fn default() -> Self {
        PictureOptions { crop: false, palette: None, check_palettes: true, effort: Effort::default() }
    }
}

/// What became of each cut of an [`Art`].
#[derive(Clone, Debug, Default)]
pub struct Pictures {
    palette: Option<Palette>,
    incomplete: bool,
    sheets: Vec<SheetFacts>,
    cuts: Vec<Picture>,
    /// In no fixed order. The encoded file holds on to these instead of copying them.
    pub(super) packed: Arc<Vec<Packed>>,
}

/// One cut, after cropping.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picture {
    /// Equal pixels have equal ids. None after an error, or with [`Effort::Inspect`].
    pub(super) packed: Option<Id<Packed>>,
    /// The columns and rows that cropping took from the left and the top.
    pub left: u16,
    pub top: u16,
    /// Cropping found nothing visible, and kept one pixel.
    pub blank: bool,
}

/// All that a .grf stores of a picture. Equal ones look alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Appearance {
    pub(super) packed: Id<Packed>,
    pub(super) flags: u8,
    pub(super) zoom: u8,
    pub(super) offsets: (i16, i16),
}

impl Picture {
    /// `None` if its pixels were not packed.
    pub fn appearance(&self, cut: &Cut) -> Option<Appearance> {
        Some(Appearance {
            packed: self.packed?,
            flags: cut.flags.info_bits(),
            zoom: cut.zoom as u8,
            offsets: self.offsets(cut),
        })
    }

    /// The offsets at which the cropped picture is drawn.
    pub fn offsets(&self, cut: &Cut) -> (i16, i16) {
        (cut.x_offset.wrapping_add_unsigned(self.left), cut.y_offset.wrapping_add_unsigned(self.top))
    }
}

impl Pictures {
    /// `progress` is told, from any thread, how many more cuts are finished.
    pub fn read(
        files: &dyn FileSystem,
        art: &Art,
        options: &PictureOptions,
        progress: &(dyn Fn(usize) + Sync),
    ) -> (Pictures, Diagnostics) {
        Pictures::read_with(None, files, art, options, progress)
    }

    /// A memory only saves time: the result and the diagnostics are the same without it.
    pub fn read_with(
        memory: Option<&SheetMemory>,
        files: &dyn FileSystem,
        art: &Art,
        options: &PictureOptions,
        progress: &(dyn Fn(usize) + Sync),
    ) -> (Pictures, Diagnostics) {
        let mut diagnostics = Diagnostics::default();
        let plan = plan::Plan::new(art);
        let mut sheets = Sheets::locate(files, art, options, &plan, &mut diagnostics);
        if let Some(memory) = memory {
            sheets.recall_from(memory);
        }
        let outcome = plan.run(art, options, &sheets, progress);
        let (palette, sheets) = sheets.finish(&mut diagnostics);
        let incomplete = diagnostics.has_errors();
        report::findings(art, &sheets, outcome.findings, &mut diagnostics);
        (
            Pictures { palette, incomplete, sheets, cuts: outcome.pictures, packed: Arc::new(outcome.packed) },
            diagnostics,
        )
    }

    /// The palette that the file's indices are in, if it was forced or a sheet tells.
    pub fn palette(&self) -> Option<Palette> {
        self.palette
    }

    /// Whether a sheet could not be used.
    pub(super) fn is_incomplete(&self) -> bool {
        self.incomplete
    }

    pub fn picture(&self, cut: Id<Cut>) -> Picture {
        self.cuts[cut.index()]
    }

    /// The path of a sheet's file as it is spelled on disk, without any choice of layers.
    pub fn path(&self, sheet: SheetId) -> &Path {
        &self.sheets[sheet.index()].path
    }

    /// How many of a sheet's rows, from the top, are needed. It may be more than it has.
    pub fn rows(&self, sheet: SheetId) -> u32 {
        self.sheets[sheet.index()].rows
    }

    /// The part of its sheet that a cut takes, before cropping.
    pub fn area(&self, cut: &Cut) -> Area {
        let SheetFacts { width, height, .. } = self.sheets[cut.sheet.index()];
        area_of(cut, width, height)
    }
}

/// A side too long for an [`Area`] becomes the longest, which is refused later.
fn area_of(cut: &Cut, sheet_width: u32, sheet_height: u32) -> Area {
    let side = |length| u16::try_from(length).unwrap_or(u16::MAX);
    cut.area.unwrap_or(Area { x: 0, y: 0, width: side(sheet_width), height: side(sheet_height) })
}
