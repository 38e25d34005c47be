//! A NewGRF with its references resolved.

mod groups;
mod header;
mod ids;

pub use groups::*;
pub use header::{Header, Setting, Texts};
pub use ids::{Ids, Numbers, Undefined};
