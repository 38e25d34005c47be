//! NFO, the text form of a NewGRF that spells out every byte.

mod listing;
mod text;

pub use listing::listing;
