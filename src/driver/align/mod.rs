//! Moves a sprite by changing the numbers of its offsets in the source, in memory.
//!
//! An edit is not trusted until the changed source has been compiled, and differs in nothing but offsets. That also
//! tells which other sprites get their offsets from the same numbers.

mod numbers;

use super::fix::{WithFixes, apply};
use super::{Compilation, Input, Mended, Options, Progress, compile};
use crate::diagnostics::Edit;
use crate::grf::{Cut, Depth, Record, Zoom};
use crate::lint;
use crate::source::{FileSystem, Id};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const AXES: [&str; 2] = ["x", "y"];

/// One picture of a sprite, which is known by the number of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpritePicture {
    pub record: usize,
    pub zoom: Zoom,
    pub depth: Depth,
}

pub struct Alignment {
    pub files: BTreeMap<PathBuf, Mended>,
    pub lines: Vec<ChangedLine>,
    /// The other pictures that move, and whether each does so along x and along y.
    pub others: Vec<(SpritePicture, [bool; 2])>,
}

#[derive(serde::Serialize)]
pub struct ChangedLine {
    pub file: String,
    pub line: usize,
    pub before: String,
    pub after: String,
}

impl Compilation {
    fn sprite_pictures(&self) -> impl Iterator<Item = (SpritePicture, Id<Cut>)> {
        self.program.records.iter().enumerate().flat_map(move |(record, content)| {
            let cuts = if let Record::Sprite(cuts) = *content { Some(cuts) } else { None };
            cuts.into_iter().flat_map(|cuts| cuts.ids()).map(move |id| {
                let Cut { zoom, depth, .. } = self.art().cuts[id];
                (SpritePicture { record, zoom, depth }, id)
            })
        })
    }

    fn cut_of(&self, picture: SpritePicture) -> Option<Id<Cut>> {
        self.sprite_pictures().find(|found| found.0 == picture).map(|found| found.1)
    }

    /// `source` and `options` are those that this was compiled from. The error says why it cannot be done.
    pub fn align(
        &self,
        (files, source, options): (&dyn FileSystem, &Path, &Options),
        picture: SpritePicture,
        by: [i16; 2],
    ) -> Result<Alignment, String> {
        let id = self.cut_of(picture).ok_or("the source has no such sprite")?;
        let old = offsets(&self.art().cuts[id]);
        let wanted = [0, 1].map(|axis| old[axis] + i32::from(by[axis]));
        let refusal = |reason: &str| format!("{reason}. Give it the offsets {}, {} yourself.", wanted[0], wanted[1]);

        let mut edits = BTreeMap::new();
        for axis in (0..2).filter(|&axis| by[axis] != 0) {
            let edit = self.offset_edit(id, axis, by[axis].into());
            let edit = edit.map_err(|reason| refusal(&format!("Its {} offset {reason}", AXES[axis])))?;
            edits.insert(edit.span.start, edit);
        }
        let mut mended = BTreeMap::new();
        apply(self, &edits, &mut mended);

        let mut options = Options { pictures: None, ..options.clone() };
        options.lint.depth = lint::Depth::Nothing;
        let changed =
            compile(&WithFixes(files, &mended), Input::Path(source.to_owned()), &options, &Progress::default());
        if !self.differs_only_in_offsets(&changed) || offsets(&changed.art().cuts[id]) != wanted {
            return Err(refusal("Changing those numbers would do more than to move this sprite"));
        }
        let others = self.sprite_pictures().filter(|other| other.1 != id).map(|(other, id)| {
            let [before, after] = [self, &changed].map(|compilation| offsets(&compilation.art().cuts[id]));
            (other, [0, 1].map(|axis| before[axis] != after[axis]))
        });
        let others = others.filter(|other| other.1.contains(&true)).collect();
        Ok(Alignment { lines: self.changed_lines(&edits, &mended), files: mended, others })
    }

    /// An edit of the file that the author wrote.
    fn offset_edit(&self, cut: Id<Cut>, axis: usize, by: i64) -> Result<Edit, String> {
        let edit = numbers::edit(self, cut, axis, by)?;
        match self.sources.place(edit.span) {
            Some(place) if place.is_marked => Err(format!("stands in a text that was generated from {}", place.file)),
            _ if !self.sources.is_verbatim(edit.span) => Err("comes through a macro".to_owned()),
            _ => Ok(Edit { span: self.sources.origin(edit.span), ..edit }),
        }
    }

    fn differs_only_in_offsets(&self, other: &Compilation) -> bool {
        let rest = |cut: &Cut| (cut.sheet, cut.area, cut.zoom, cut.depth, cut.mask, cut.flags);
        !other.has_errors()
            && *self.program.bytes == *other.program.bytes
            && self.art().cuts.iter().map(rest).eq(other.art().cuts.iter().map(rest))
    }

    fn changed_lines(&self, edits: &BTreeMap<u32, Edit>, mended: &BTreeMap<PathBuf, Mended>) -> Vec<ChangedLine> {
        let places = edits.values().filter_map(|edit| self.sources.place(edit.span));
        let mut lines: Vec<_> = places.map(|place| (place.file, place.line)).collect();
        lines.dedup();
        let changed = |(file, line): (&str, usize)| {
            let Mended { before, after } = mended.get(Path::new(file))?;
            let [before, after] = [before, after].map(|text| {
                let text = text.split(|&byte| byte == b'\n').nth(line - 1).unwrap_or_default();
                String::from_utf8_lossy(text).trim().to_owned()
            });
            Some(ChangedLine { file: file.to_owned(), line, before, after })
        };
        lines.into_iter().filter_map(changed).collect()
    }
}

fn offsets(cut: &Cut) -> [i32; 2] {
    [cut.x_offset.into(), cut.y_offset.into()]
}
