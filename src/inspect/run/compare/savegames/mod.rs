//! Whether a game that was saved with one release of a NewGRF can go on with the next.
//!
//! A savegame keeps the ids of what was built, the slots of cargos, persistent storage and the parameters. All else
//! comes from the NewGRF again when the game is loaded.

mod identity;
mod settings;
mod shapes;
mod storage;

use super::Side;
use super::fingerprints::Fingerprints;
use super::seen::Pictures;
use crate::diagnostics::counted;
use crate::inspect::run::choices::{Choices, Game};
use crate::inspect::run::{Understood, Variants};
use indexmap::IndexMap;
use serde::Serialize;
use std::fmt;

/// How many records are loaded in all games together.
const RECORDS: usize = 2_000_000;
/// The usual game and the other climates are always tried.
const GAMES: [usize; 2] = [4, 200];

#[derive(Debug, Serialize)]
pub struct Verdict {
    /// Nothing is left for the author to do.
    pub ok: bool,
    pub old_version: u32,
    pub new_version: u32,
    pub min_compatible_version: u32,
    /// Whether the game would load an old savegame with the new file.
    pub replaces_old: bool,
    pub changed: bool,
    pub breaks: Vec<Break>,
    #[serde(skip)]
    has_same_id: bool,
}

/// One change that would harm a running game.
#[derive(Debug, Serialize)]
pub struct Break {
    /// An item or a setting, as the old release has it.
    pub item: String,
    pub kind: Harm,
    pub message: String,
    /// The options of `grfc run` for the first game that shows it.
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Harm {
    Disabled,
    Moved,
    Gone,
    Kind,
    Track,
    Parts,
    Length,
    Footprint,
    Cargo,
    Setting,
    Storage,
}

/// Each item has each kind of harm once, from the first game that shows it.
#[derive(Default)]
struct Breaks {
    all: IndexMap<(String, Harm), (String, Vec<String>)>,
    options: Vec<String>,
}

impl Breaks {
    fn add(&mut self, item: String, kind: Harm, message: String) {
        self.all.entry((item, kind)).or_insert_with(|| (message, self.options.clone()));
    }
}

pub fn judge<'a>(sides: [&'a Side<'a>; 2]) -> Understood<Verdict> {
    let [old, new] = sides.map(|side| &side.file[0].header);
    if let Some(side) = sides.iter().find(|side| side.file[0].header.grfid.is_none()) {
        return Err(format!("{} has no GRF id, so no savegame can name it", side.file[0].name));
    }
    let pictures = Pictures::new(sides);
    let changed = !pictures.are_all_same();
    let (has_same_id, mut breaks) = (old.grfid == new.grfid, Breaks::default());
    if changed && has_same_id {
        settings::compare(sides.map(|side| &side.file[0]), &mut breaks);
        compare_games(sides, &pictures, &mut breaks)?;
    }
    let breaks =
        breaks.all.into_iter().map(|((item, kind), (message, options))| Break { item, kind, message, options });
    let breaks: Vec<Break> = breaks.collect();
    let min_compatible_version = new.min_compatible_version.unwrap_or(new.version).min(new.version);
    let replaces_old = has_same_id && (min_compatible_version..=new.version).contains(&old.version);
    let (old_version, new_version) = (old.version, new.version);
    let verdict = Verdict {
        ok: false,
        old_version,
        new_version,
        min_compatible_version,
        replaces_old,
        changed,
        breaks,
        has_same_id,
    };
    Ok(Verdict { ok: !verdict.lacks_version() && !verdict.breaks_games(), ..verdict })
}

fn compare_games<'a>(sides: [&'a Side<'a>; 2], pictures: &Pictures, breaks: &mut Breaks) -> Understood<()> {
    let mut variants = Variants::of_players(&sides[0].file[0], None);
    let mut usual = Some(variants.usual());
    let mut storage = storage::Compared::default();
    for _ in 0..(RECORDS / sides[0].file[0].records.len().max(1)).clamp(GAMES[0], GAMES[1]) {
        let Some(variant) = usual.take().or_else(|| variants.next_single()) else { break };
        // The new release gets the parameters that were saved, not its own defaults.
        let choices: &Choices = &variant.choices[0];
        let start = |side: usize| {
            let game = choices.start(&sides[side].file)?;
            Understood::Ok((Fingerprints::new(&game, &pictures.stored[side]), game))
        };
        let (old, new) = rayon::join(|| start(0), || start(1));
        let ((old_prints, old), (new_prints, new)) = (old?, new?);
        variants.learn_from([&old]);
        breaks.options = variant.options;
        if old.is_active() && !new.is_active() {
            let why = new.messages().last().unwrap_or_else(|| "it does not become active".to_owned());
            breaks.add("the NewGRF".to_owned(), Harm::Disabled, why);
        } else if old.is_active() {
            let (games, prints): ([&Game; 2], _) = ([&old, &new], [&old_prints, &new_prints]);
            let built = shapes::Built::new(games);
            for pair in identity::pairs(games, prints, &built, breaks) {
                shapes::compare(games, pair, &built, breaks);
                storage.compare(games, prints, pair, breaks);
            }
        }
    }
    Ok(())
}

impl Verdict {
    fn lacks_version(&self) -> bool {
        self.changed && self.has_same_id && self.new_version <= self.old_version
    }

    fn breaks_games(&self) -> bool {
        !self.breaks.is_empty() && self.min_compatible_version <= self.old_version
    }

    /// The last lines of the report.
    pub fn conclusion(&self) -> String {
        let (old, count) = (self.old_version, counted(self.breaks.len(), "change"));
        let next = self.new_version.max(old.saturating_add(1));
        let mut lines = Vec::new();
        if self.breaks_games() {
            let remedy = format!("undo what is listed, or raise `min_compatible_version` to {next}");
            lines.push(format!("{count} would break games saved with version {old}: {remedy}."));
            if self.breaks.iter().any(|found| found.kind == Harm::Moved) {
                lines.push(
                    "To pin ids that follow from their order, run `grfc check --warn unpinned-id --fix` on the old source.".into(),
                );
            }
        }
        if self.lacks_version() {
            lines.push(format!(
                "The NewGRF has changed, but its `version` is {}: raise it to {next}.",
                self.new_version
            ));
        }
        if lines.is_empty() {
            lines.push(match self {
                Verdict { has_same_id: false, .. } => "The GRF ids differ, so no saved game takes the new file.".into(),
                Verdict { changed: false, .. } => format!("Nothing has changed since version {old}."),
                Verdict { replaces_old: true, .. } => format!("Games saved with version {old} can go on."),
                _ if self.breaks.is_empty() => {
                    format!("Nothing would break, but `min_compatible_version` keeps it out of games of version {old}.")
                }
                _ => format!("`min_compatible_version` keeps {count} out of games saved with version {old}."),
            });
        }
        lines.join("\n") + "\n"
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Break { item, message, options, .. } in &self.breaks {
            let when = if options.is_empty() { String::new() } else { format!(" (with {})", options.join(" ")) };
            writeln!(out, "{item}: {message}{when}")?;
        }
        out.write_str(&self.conclusion())
    }
}
