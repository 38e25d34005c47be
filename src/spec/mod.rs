//! The game's facts, as tables. Every other part of grfc reads them from here.

mod actions;
mod arithmetic;
mod aspect;
mod base_costs;
mod bridges;
mod calendar;
mod callback;
pub(crate) mod callback_numbers;
mod callbacks;
mod company_colours;
mod constants;
mod departure;
mod feature;
mod features;
mod functions;
mod global;
mod globals;
mod known;
mod languages;
mod modifiers;
pub(crate) mod originals;
pub(crate) mod outlines;
pub mod patchpack;
mod properties;
mod property;
mod results;
mod sprites;
mod string_codes;
mod tables;
mod timing;
mod units;
mod variable;
mod variables;

pub use actions::*;
pub use arithmetic::*;
pub use aspect::*;
pub use base_costs::*;
pub use bridges::*;
pub use calendar::*;
pub use callback::*;
pub use company_colours::*;
pub use constants::*;
pub use departure::*;
pub use feature::*;
pub use functions::*;
pub use global::*;
pub use globals::*;
pub use known::*;
pub use languages::*;
pub use patchpack::Dialect;
pub use properties::UNKNOWN_PROPERTY;
pub use property::*;
pub use results::*;
pub use sprites::*;
pub use string_codes::*;
pub use tables::*;
pub use timing::*;
pub use units::*;
pub use variable::*;
pub use variables::GLOBAL_VARIABLES;

/// An OpenTTD release. From 12 on, releases have two numbers; before, the first was 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u8, pub u8);

impl Version {
    /// The lowest that the variable with the game's version is in this release.
    pub fn least_number(self) -> u32 {
        match (u32::from(self.0), u32::from(self.1)) {
            (major @ 0..=1, minor) => major << 28 | minor << 24,
            (major, minor) => (major + 16) << 24 | minor << 20,
        }
    }

    /// The words that say that something of this release is not in an older one.
    pub fn missed_in(self, older: Version, what: &str) -> String {
        format!("{what} needs OpenTTD {self}, and {older} lacks it")
    }
}

impl std::str::FromStr for Version {
    type Err = String;

    /// `14`, `14.1` or `1.11.2`.
    fn from_str(text: &str) -> Result<Version, String> {
        match text.split('.').map(str::parse::<u8>).collect::<Result<Vec<u8>, _>>().as_deref() {
            Ok(&[major]) => Ok(Version(major, 0)),
            Ok(&[major, minor] | &[major, minor, _]) => Ok(Version(major, minor)),
            _ => Err(format!("`{text}` is not a release of OpenTTD, such as 14.1 or 1.11")),
        }
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}

/// The first run of rows that are wanted.
fn adjacent<Row>(groups: &[&'static [Row]], wanted: impl Fn(&Row) -> bool) -> Option<&'static [Row]> {
    groups.iter().find_map(|group| {
        let rows = &group[group.iter().position(&wanted)?..];
        Some(&rows[..rows.iter().take_while(|row| wanted(row)).count()])
    })
}
