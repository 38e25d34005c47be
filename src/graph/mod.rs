//! A NewGRF with its references resolved.

mod groups;
mod ids;

pub use groups::*;
pub use ids::{Ids, Numbers, Undefined};
