//! Tools for indexed art: the game's sheets and palettes, NES pattern tables and levels, PPF files and tile banks.
//!
//! A function that returns `None` has told the [`Job`] why.

pub(crate) mod bank;
pub(crate) mod blank;
pub(crate) mod boxes;
mod cartridge;
pub mod chr;
mod codes;
mod company;
pub(crate) mod index;
pub(crate) mod layers;
pub(crate) mod level;
mod map;
mod nearest;
pub(crate) mod offsets;
pub(crate) mod pack;
mod picture;
mod render;
pub(crate) mod repair;
pub mod scene;
pub mod screen;
pub(crate) mod sheets;
pub(crate) mod sprite;
mod subpalettes;
mod system;
pub(crate) mod template;
pub(crate) mod zoom;

pub use codes::CODES;
pub(crate) use company::{Marking, hue_of};
pub use picture::{Picture, file_and_choice, parse_colour};
pub use render::{animate, render};
pub use subpalettes::{nbasic, system_numbers};
pub use system::System;

use crate::diagnostics::Diagnostics;
use crate::source::{FileId, FileSystem, Shown, Sources, Span};
use std::path::{Path, PathBuf};

/// A photograph given by mistake is wrong in every tile.
const MAX_ERRORS: usize = 100;

/// What one command has read, and what it has to say.
pub struct Job<'a> {
    files: &'a dyn FileSystem,
    pub inputs: Vec<PathBuf>,
    pub sources: Sources,
    pub diagnostics: Diagnostics,
    errors: usize,
}

impl<'a> Job<'a> {
    pub fn new(files: &'a dyn FileSystem) -> Self {
        Job { files, inputs: Vec::new(), sources: Sources::default(), diagnostics: Diagnostics::default(), errors: 0 }
    }

    /// `named_at` is the place in a scene that asks for the file.
    fn read(&mut self, path: &Path, named_at: Span) -> Option<Vec<u8>> {
        self.inputs.push(path.to_owned());
        match self.files.read(path) {
            Ok(bytes) => Some(bytes),
            Err(cause) => self.fail_at("missing-file", named_at, format!("cannot read `{}`: {cause}", path.shown())),
        }
    }

    fn read_text(&mut self, path: &Path, named_at: Span) -> Option<(FileId, String)> {
        let bytes = self.read(path, named_at)?;
        let added = self.sources.add(path.shown(), bytes).map_err(|cause| cause.to_string());
        let file = self.accept(added, "missing-file", named_at)?;
        match self.sources[file].text() {
            Ok(text) => Some((file, text.to_owned())),
            Err(_) => self.fail_at("not-text", named_at, format!("`{}` is not UTF-8 text", path.shown())),
        }
    }

    fn fail_at<T>(&mut self, code: &'static str, span: Span, message: String) -> Option<T> {
        self.errors += 1;
        if self.errors <= MAX_ERRORS {
            self.diagnostics.error(code, span, message);
        } else if self.errors == MAX_ERRORS + 1 {
            self.diagnostics.error("too-many-errors", Span::NONE, format!("only the first {MAX_ERRORS} are shown"));
        }
        None
    }

    fn accept<T>(&mut self, result: Result<T, String>, code: &'static str, span: Span) -> Option<T> {
        result.map_or_else(|message| self.fail_at(code, span, message), Some)
    }

    /// For a fault in a picture or in data. Its message names the place.
    fn fail<T>(&mut self, code: &'static str, message: String) -> Option<T> {
        self.fail_at(code, Span::NONE, message)
    }

    fn warn(&mut self, code: &'static str, message: String, note: impl Into<String>) {
        self.diagnostics.warning(code, Span::NONE, message).note(note);
    }
}

/// Like `collect`, but goes on after a failure, so that every fault is reported.
pub fn all<T>(results: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    results.collect::<Vec<_>>().into_iter().collect()
}

/// The colour indices of a square, in rows from the top.
type Tile = Vec<u8>;

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
