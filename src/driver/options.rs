//! What a compilation can be asked to do. Each command line is a translation to this.

use crate::grf::{Effort, PictureOptions, WriteOptions};
use crate::lang;
use crate::lint;
use crate::nml::{check, lower};
use crate::preprocess;

#[derive(Clone, Debug)]
pub struct Options {
    pub preprocess: preprocess::Options,
    pub expansion: Expansion,
    pub languages: lang::Options,
    pub check: check::Options,
    pub lower: lower::Options,
    pub nfo: super::NfoOptions,
    /// `None` leaves the images unread.
    pub pictures: Option<PictureOptions>,
    /// Where an editor keeps what it has found in the images.
    pub sheet_memory: Option<std::sync::Arc<crate::grf::SheetMemory>>,
    pub write: WriteOptions,
    pub lint: lint::Options,
}

/// When the preprocessor runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expansion {
    /// To grfcodec, every line that starts with `#` is a comment.
    Never,
    IfCalledFor,
    /// For any source, and nothing runs after it.
    Only,
}

impl Options {
    /// Whether to make the smallest and fastest file, which changes the checksum.
    pub fn optimise(&mut self, wanted: bool) {
        self.write.share_sprites = wanted;
        self.pack(if wanted { Effort::Smallest } else { Effort::Fast });
    }

    pub fn is_optimised(&self) -> bool {
        self.write.share_sprites
    }

    pub fn pack(&mut self, effort: Effort) {
        self.pictures.get_or_insert_default().effort = effort;
    }

    /// Takes the place of an earlier definition of the same macro.
    pub fn define(&mut self, definition: String) {
        self.undefine(&definition);
        self.preprocess.defines.push(definition);
    }

    pub fn undefine(&mut self, name: &str) {
        let stem = |definition: &str| definition.split(['=', '(']).next().map(str::to_owned);
        self.preprocess.defines.retain(|definition| stem(definition) != stem(name));
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            preprocess: Default::default(),
            expansion: Expansion::IfCalledFor,
            languages: Default::default(),
            check: Default::default(),
            lower: Default::default(),
            nfo: Default::default(),
            pictures: Some(Default::default()),
            sheet_memory: None,
            write: Default::default(),
            lint: Default::default(),
        }
    }
}
