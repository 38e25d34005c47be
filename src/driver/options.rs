//! What a compilation can be asked to do. Each command line is a translation to this.

use crate::grf::{PictureOptions, WriteOptions};
use crate::lang;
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
    pub write: WriteOptions,
    /// The rules whose warnings are not wanted, or `all`.
    pub allowed: Vec<String>,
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
            write: Default::default(),
            allowed: Vec::new(),
        }
    }
}

impl Options {
    pub fn allows(&self, rule: &str) -> bool {
        self.allowed.iter().any(|allowed| allowed == rule || allowed == "all")
    }
}
