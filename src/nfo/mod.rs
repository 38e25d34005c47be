//! NFO, the text form of a NewGRF that spells out every byte.

pub(crate) mod commands;
mod document;
mod listing;
mod parse;
pub(crate) mod readable;
pub(crate) mod renumber;
pub(crate) mod text;

pub use document::{Declared, Document, Entry, Piece};
pub use listing::listing;
pub use parse::{Variables, assign, parse, parse_block, parse_with};
