//! NFO, the text form of a NewGRF that spells out every byte.

mod document;
mod listing;
mod parse;
pub mod text;

pub use document::{Declared, Document, Entry, Piece};
pub use listing::listing;
pub use parse::{Variables, parse, parse_with};
