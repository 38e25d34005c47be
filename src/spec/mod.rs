//! The game's facts, as tables. Every other part of grfc reads them from here.

mod callback;
mod feature;
mod global;
mod property;
mod string_codes;
mod variable;

pub use callback::*;
pub use feature::*;
pub use global::*;
pub use property::*;
pub use string_codes::*;
pub use variable::*;

/// An OpenTTD release. From 12 on, releases have two numbers; before, the first was 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u8, pub u8);
