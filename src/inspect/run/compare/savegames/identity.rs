//! Finds what each id of a savegame stands for in the new release.
//!
//! A .grf has no identifiers. An item has moved if its name turns up under another id, or, without a name, its graphics.

use super::super::fingerprints::Fingerprints;
use super::shapes::Built;
use super::{Breaks, Harm};
use crate::game::{ENGLISH, ItemId, Slot, Stored};
use crate::inspect::run::choices::Game;
use crate::inspect::run::label_text;
use crate::spec::Feature;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// How many items of one name are weighed against each other.
const NAMESAKES: usize = 64;

/// How a savegame names an item.
type Key = (Feature, u16);

struct Known {
    id: ItemId,
    mark: Option<Mark>,
    /// The fingerprint of its default graphics.
    look: Option<u64>,
}

/// What an item can be told by.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Mark {
    Name(String),
    Look(u64),
}

/// Reports the items that are gone or have moved, and gives the others with their new selves.
pub fn pairs(games: [&Game; 2], prints: [&Fingerprints; 2], built: &Built, breaks: &mut Breaks) -> Vec<[ItemId; 2]> {
    compare_labels(games, breaks);
    let [old, new] = [0, 1].map(|side| known(games[side], prints[side]));
    // The marks that stand under an id where they did not stand before.
    let mut arrivals = FxHashMap::<_, Vec<Key>>::default();
    for (&key, item) in new.iter().filter(|(key, item)| old.get(*key).is_none_or(|old| old.mark != item.mark)) {
        item.mark.iter().for_each(|mark| arrivals.entry((key.0, mark)).or_default().push(key));
    }
    let mut pairs = Vec::new();
    for (key, item) in old.iter().filter(|(_, item)| built.can_exist(item.id)) {
        let is_own = |side: usize, item: &Known| games[side].world.item(item.id).grf.is_some();
        // An id that the NewGRF gives up goes back to the game's own vehicle.
        let heir = new.get(key).filter(|heir| heir.mark == item.mark || is_own(1, heir));
        let others = item.mark.as_ref().and_then(|mark| arrivals.get(&(key.0, mark))).map_or(&[][..], Vec::as_slice);
        let likeness = |now: &Known| {
            let [before, after] = [games[0].world.item(item.id), games[1].world.item(now.id)];
            let is_kept = |&&(number, value): &&(u8, Stored)| matches!((value, after.property(number)), (Stored::Number(old), Some(Stored::Number(new))) if old == new);
            (now.look == item.look, before.properties.iter().filter(is_kept).count())
        };
        let other = others.iter().take(NAMESAKES).rev().max_by_key(|&other| likeness(&new[other]));
        // If it is more like its old self than its namesake is, it has only been renamed.
        let has_stayed =
            |heir: &Known| heir.mark == item.mark || other.is_none_or(|other| likeness(heir) > likeness(&new[other]));
        let title = || games[0].title(item.id);
        match (heir, other) {
            (Some(heir), _) if has_stayed(heir) => pairs.push([item.id, heir.id]),
            (heir, Some(other)) => {
                let now =
                    heir.map_or(String::new(), |heir| format!(", and its old one is {}", games[1].title(heir.id)));
                breaks.add(title(), Harm::Moved, format!("it has moved to the id {}{now}", other.1));
            }
            _ => breaks.add(title(), Harm::Gone, "it is gone".to_owned()),
        }
    }
    pairs
}

fn known(game: &Game, prints: &Fingerprints) -> IndexMap<Key, Known, FxBuildHasher> {
    let is_saved = |&id: &ItemId| match (id, game.world.item(id)) {
        (ItemId::Vehicle(_), _) => true,
        (ItemId::Industry(_) | ItemId::Other(_), item) => {
            item.grf.is_some()
                && !matches!(item.feature, Feature::Badges | Feature::Sounds | Feature::Canals | Feature::Bridges)
        }
        _ => false,
    };
    let know = |id| {
        let (item, name) = (game.world.item(id), game.item_text(id, ENGLISH));
        let look = item.root(Slot::Default).map(|root| prints.of_group(root.group));
        let mark = if name.is_empty() { look.map(Mark::Look) } else { Some(Mark::Name(name)) };
        ((item.feature, item.id), Known { id, mark, look })
    };
    game.world.items().filter(is_saved).map(know).collect()
}

/// A savegame knows a cargo by its slot, and a track type by its label.
fn compare_labels([old, new]: [&Game; 2], breaks: &mut Breaks) {
    for slot in old.world.cargos.ids() {
        let label = old.cargo_label(slot);
        let mut slots = new.world.cargos.ids();
        let now = new.world.cargos.ids().find(|&other| other == slot).map(|slot| new.cargo_label(slot));
        if now.as_ref() != Some(&label) {
            let fate = (slots.find(|&other| new.cargo_label(other) == label))
                .map_or("it is gone".to_owned(), |other| format!("it has moved to slot {other}"));
            let now = now.map_or("empty".to_owned(), |now| format!("now {now}"));
            breaks.add(format!("cargo {label}"), Harm::Cargo, format!("{fate}, and its slot {slot} is {now}"));
        }
    }
    for (before, after) in [(&old.world.rails, &new.world.rails), (&old.world.roads, &new.world.roads)] {
        for track in before.ids().map(|id| &before[id]).filter(|track| after.find(track.label).is_none()) {
            let title = format!("{} {}", track.item.feature.info().noun, label_text(track.label));
            breaks.add(title, Harm::Gone, "it is gone, and no other has its label as an alternative".to_owned());
        }
    }
}
