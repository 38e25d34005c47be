//! The game's facts, as tables. Every other part of grfc reads them from here.

mod actions;
mod base_costs;
mod callback;
mod callbacks;
mod constants;
mod feature;
mod features;
mod functions;
mod global;
mod globals;
mod languages;
mod properties;
mod property;
mod sprites;
mod string_codes;
mod tables;
mod units;
mod variable;
mod variables;

pub use actions::*;
pub use base_costs::*;
pub use callback::*;
pub use constants::*;
pub use feature::*;
pub use functions::*;
pub use global::*;
pub use globals::*;
pub use languages::*;
pub use property::*;
pub use sprites::*;
pub use string_codes::*;
pub use tables::*;
pub use units::*;
pub use variable::*;
pub use variables::GLOBAL_VARIABLES;

/// An OpenTTD release. From 12 on, releases have two numbers; before, the first was 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u8, pub u8);

/// The first run of rows that are wanted.
fn adjacent<Row>(groups: &[&'static [Row]], wanted: impl Fn(&Row) -> bool) -> Option<&'static [Row]> {
    groups.iter().find_map(|group| {
        let rows = &group[group.iter().position(&wanted)?..];
        Some(&rows[..rows.iter().take_while(|row| wanted(row)).count()])
    })
}
