//! Runs NewGRFs in the model of the game, and speaks the author's language about it: names, units and lines.
//!
//! What a user gets wrong is an `Err` with a sentence, which the caller gives its place.

mod absent;
mod amounts;
mod asks;
mod choices;
mod compare;
mod cost;
mod coverage;
mod expectation;
mod file;
mod items;
mod list;
mod path;
mod reply;
mod report;
mod scene;
mod summary;
mod table;
mod tests;
mod variables;
mod variants;

pub use choices::{Choices, Game, climate_named, default_text, language_named, parameter_list};
pub use compare::{Comparison, Side, Verdict, compare, have_same_sprites, judge};
pub use cost::{cost_table, costs};
pub use coverage::Coverage;
pub use expectation::Expected;
pub use file::{File, Places, Source, Spot};
pub use list::{Bought, Details, IN_PURCHASE_LIST, OnGround, Row, VehicleRow, rows};
pub use path::{Assumed, Step, Way};
pub use reply::{Origin, Reply};
pub use report::Replies;
pub use scene::{Scene, Staging};
pub use summary::{FIGURES, SUMMARY, figure_text};
pub use table::{card, csv, table};
pub use tests::{Placed, Shot, Test, Tester};
pub use variants::{Change, Variant, Variants};

use crate::diagnostics::closest;

type Understood<T> = Result<T, String>;

/// Adds the nearest of some names to a complaint about an unknown one, or else another hint.
fn suggesting<'a>(complaint: String, name: &str, known: impl IntoIterator<Item = &'a str>, hint: &str) -> String {
    match closest(name, known) {
        Some(meant) => format!("{complaint}; did you mean `{meant}`?"),
        None if hint.is_empty() => complaint,
        None => format!("{complaint}; {hint}"),
    }
}

/// One word of a command line, in quotes where a shell needs them.
pub fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|character| character.is_alphanumeric() || "_=.-/".contains(character));
    if is_plain { word.to_owned() } else { format!("{word:?}") }
}

/// Such as `--set name=value`.
pub fn option(flag: &str, value: impl std::fmt::Display) -> String {
    format!("--{flag} {}", quoted(&value.to_string()))
}

fn label_text(label: crate::game::Label) -> String {
    String::from_utf8_lossy(&label).into_owned()
}
