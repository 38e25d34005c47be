//! Runs two NewGRFs in the same situations, and finds the first in which they disagree.

mod bridges;
mod callbacks;
mod explorer;
mod fingerprints;
mod layouts;
mod loaded;
mod meanings;
mod pair;
mod probes;
mod savegames;
mod seen;

pub use savegames::{Verdict, judge};

use super::path::Way;
use super::{File, Understood, Variant, Variants, option};
use crate::diagnostics::counted;
use crate::grf::read::Grf;
use rayon::prelude::*;
use serde::Serialize;
use std::fmt;

/// So many games load while the earlier ones are compared. With only one, a core would often be idle.
const GAMES_AHEAD: usize = 2;

/// One of the two files, with its pictures.
pub struct Side<'a> {
    pub file: [File<'a>; 1],
    pub grf: &'a Grf<'a>,
}

#[derive(Debug, Default, Serialize)]
pub struct Comparison {
    pub same: bool,
    pub games: usize,
    /// The questions that both were asked. Items whose groups are alike throughout need none.
    pub situations: usize,
    pub disagreement: Option<Disagreement>,
}

#[derive(Debug, Default, Serialize)]
pub struct Disagreement {
    /// The options of `grfc run` that bring it about.
    pub options: Vec<String>,
    pub item: Option<String>,
    pub about: String,
    pub before: Account,
    pub after: Account,
}

#[derive(Debug, Default, Serialize)]
pub struct Account {
    pub file: String,
    pub shown: String,
    #[serde(flatten)]
    pub way: Way,
}

impl Disagreement {
    fn new(item: Option<String>, about: impl Into<String>, shown: [String; 2]) -> Box<Disagreement> {
        let [before, after] = shown.map(|shown| Account { shown, ..Account::default() });
        Box::new(Disagreement { options: vec![], item, about: about.into(), before, after })
    }
}

/// Why the search ends early.
enum Stop {
    Disagreement(Box<Disagreement>),
    Trouble(String),
}

impl Stop {
    /// Adds the options that start the game in which it has happened.
    fn under(mut self, options: Vec<String>) -> Stop {
        if let Stop::Disagreement(found) = &mut self {
            found.options.splice(..0, options);
        }
        self
    }
}

impl From<Box<Disagreement>> for Stop {
    fn from(disagreement: Box<Disagreement>) -> Stop {
        Stop::Disagreement(disagreement)
    }
}

impl From<String> for Stop {
    fn from(message: String) -> Stop {
        Stop::Trouble(message)
    }
}

/// For base sets, which have nothing but sprites.
pub fn have_same_sprites<'a>(sides: [&'a Side<'a>; 2]) -> bool {
    seen::Pictures::new(sides).are_all_same()
}

/// The same seed gives the same situations.
pub fn compare<'a>(sides: [&'a Side<'a>; 2], seed: u64) -> Understood<Comparison> {
    let mut search = callbacks::Search::new(sides, seed);
    let mut variants = Variants::new(sides.map(|side| &side.file[0]), seed);
    let start = |variant: Variant<2>| {
        let start = |side: usize| variant.choices[side].start(&sides[side].file);
        let (before, after) = rayon::join(|| start(0), || start(1));
        Understood::Ok((variant.options, [before?, after?]))
    };
    let (mut loaded, mut comparison) = (vec![start(variants.usual())], Comparison::default());
    while !loaded.is_empty() {
        loaded.iter().flatten().for_each(|(_, games)| variants.learn_from(games.each_ref()));
        let following = Vec::from_iter(std::iter::from_fn(|| variants.next_game()).take(GAMES_AHEAD));
        let (current, search, count) = (std::mem::take(&mut loaded), &mut search, &mut comparison.games);
        let compare = move || {
            current.into_iter().try_for_each(|started| {
                let (options, games) = started?;
                *count += 1;
                let pairs = loaded::compare(&games, &search.pictures);
                pairs.and_then(|pairs| search.items(&games, &pairs)).map_err(|stop| stop.under(options))
            })
        };
        let outcome;
        (outcome, loaded) = rayon::join(compare, || following.into_par_iter().map(start).collect());
        match outcome {
            Ok(()) => {}
            Err(Stop::Trouble(message)) => return Err(message),
            Err(Stop::Disagreement(mut found)) => {
                [found.before.file, found.after.file] = sides.map(|side| side.file[0].name.clone());
                comparison.disagreement = Some(*found);
                break;
            }
        }
    }
    Ok(Comparison { same: comparison.disagreement.is_none(), situations: search.situations, ..comparison })
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(Disagreement { options, item, about, before, after }) = &self.disagreement else {
            let games = counted(self.games, "game");
            return match self.situations {
                0 => writeln!(out, "They agree in {games}."),
                situations => writeln!(out, "They agree in {games} and {}.", counted(situations, "situation")),
            };
        };
        writeln!(out, "{}{about} differs", item.as_ref().map_or(String::new(), |item| format!("{item}: ")))?;
        if !options.is_empty() {
            writeln!(out, "with {}", options.join(" "))?;
        }
        [before, after].into_iter().try_for_each(|side| write!(out, "{}: {}\n{}", side.file, side.shown, side.way))
    }
}
