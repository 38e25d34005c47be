//! Finds the callbacks of each item that two games are not sure to answer alike, and has those explored.

use super::explorer::{Explored, Explorer};
use super::fingerprints::{Fingerprints, mixed};
use super::meanings::{Loaded, Meanings};
use super::pair::{Pair, Posture, Stance};
use super::seen::Pictures;
use super::{Side, Stop, layouts, loaded};
use crate::game::{ItemId, Root};
use crate::inspect::run::asks::{Ask, asks};
use crate::inspect::run::choices::Game;
use crate::spec::{Feature, Role};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// So many items are explored side by side. A group that several of them share is explored by each, and then never again.
/// The number does not follow that of the cores, so that every machine tries the same situations.
const ITEMS_AT_ONCE: usize = 16;

pub struct Search<'a> {
    pub pictures: Pictures<'a>,
    pub situations: usize,
    random: fastrand::Rng,
    /// The pairs of roots that have been compared, with how they were asked.
    compared: FxHashSet<([u64; 2], [u32; 2], Posture)>,
    /// The items that an earlier game has had with the same groups.
    doubted: FxHashSet<u64>,
    explored: Explored,
    asks: FxHashMap<Feature, Arc<[Ask]>>,
    meanings: Meanings,
}

/// An item that has to be tried.
struct Doubt<'p> {
    pair: Pair<'p>,
    asks: Arc<[Ask]>,
    /// Each stance, with the places in `asks` of what is to be asked in it.
    stances: Vec<(Stance, Vec<usize>)>,
    seed: u64,
}

impl<'a> Search<'a> {
    pub fn new(sides: [&'a Side<'a>; 2], seed: u64) -> Self {
        let (pictures, random) = (Pictures::new(sides), fastrand::Rng::with_seed(seed));
        Search {
            pictures,
            situations: 0,
            random,
            compared: Default::default(),
            doubted: Default::default(),
            explored: Default::default(),
            asks: Default::default(),
            meanings: Default::default(),
        }
    }

    pub fn items(&mut self, games: &[Game; 2], pairs: &[[ItemId; 2]]) -> Result<(), Stop> {
        let prints = &[0, 1].map(|side| Fingerprints::new(&games[side], &self.pictures.stored[side]));
        let languages = &loaded::languages(games.each_ref());
        let mut pairs = pairs.iter().map(|&items| Pair { games, items, prints, languages });
        loop {
            let doubts = Vec::from_iter(pairs.by_ref().filter_map(|pair| self.doubt(pair)).take(ITEMS_AT_ONCE));
            if doubts.is_empty() {
                return Ok(());
            }
            self.explore(&doubts)?;
        }
    }

    fn doubt<'p>(&mut self, pair: Pair<'p>) -> Option<Doubt<'p>> {
        let Pair { games, items, prints, .. } = pair;
        let feature = games[0].world.item(items[0]).feature;
        let masks = [0, 1].map(|side| games[side].world.item(items[side]).callback_mask);
        let layouts = [0, 1].map(|side| layouts::fingerprint(layouts::of(&games[side].world, items[side])));
        let is_asked_alike = masks[0] == masks[1] && layouts[0] == layouts[1];
        let has_same_strings = prints[0].strings == prints[1].strings;
        if is_asked_alike && has_same_strings && pair.all_roots(|roots| self.are_alike(&pair, roots, None)) {
            return None;
        }
        if !self.doubted.insert(mixed((pair.fingerprint(), masks, layouts))) {
            return None;
        }
        let asks = self.asks.entry(feature).or_insert_with(|| asks(feature).into()).clone();
        let mut stances = Vec::new();
        for stance in pair.stances() {
            let roots = [0, 1].map(|side| pair.root(side, &stance));
            let prints = [0, 1].map(|side| prints[side].of_root(roots[side]) ^ layouts[side]);
            if self.compared.insert((prints, masks, stance.posture)) {
                // The same number can stand for different texts.
                let mut is_settled = |ask: &Ask| {
                    is_asked_alike
                        && (has_same_strings || !ask.wants_text)
                        && ask.role != Role::Rotor
                        && matches!(roots, [Some(one), Some(other)] if self.are_alike(&pair, [one, other], Some(ask.number)))
                };
                let open = Vec::from_iter((0..asks.len()).filter(|&index| !is_settled(&asks[index])));
                stances.extend((!open.is_empty()).then_some((stance, open)));
            }
        }
        (!stances.is_empty()).then(|| Doubt { pair, asks, stances, seed: self.random.u64(..) })
    }

    fn explore(&mut self, doubts: &[Doubt]) -> Result<(), Stop> {
        let (pictures, known) = (&self.pictures, &self.explored);
        let explore = |Doubt { pair, asks, stances, seed }: &Doubt| {
            let random = fastrand::Rng::with_seed(*seed);
            let mut explorer = Explorer { pictures, known, explored: Explored::default(), situations: 0, random };
            let outcome = stances.iter().try_for_each(|(stance, open)| {
                open.iter().try_for_each(|&index| explorer.explore(pair, stance, &asks[index]))
            });
            (explorer.explored, explorer.situations, outcome)
        };
        let results: Vec<_> = doubts.par_iter().with_max_len(1).map(explore).collect();
        results.into_iter().try_for_each(|(explored, situations, outcome)| {
            self.explored.extend(explored);
            self.situations += situations;
            outcome
        })
    }

    /// Whether they are sure to answer one callback alike, or all, but for the texts of strings.
    fn are_alike(&mut self, pair: &Pair, roots: [Root; 2], callback: Option<u16>) -> bool {
        if pair.prints[0].tables != pair.prints[1].tables {
            return false;
        }
        let [before, after] = [0, 1].map(|side| pair.prints[side].of_group(roots[side].group));
        // The layouts of a station read registers that its groups do not name.
        let is_station = pair.games[0].world.item(pair.items[0]).feature == Feature::Stations;
        if before == after || is_station {
            return before == after;
        }
        let [before, after] = [0, 1].map(|side| {
            let (grf, pictures) = (&pair.games[side].world.grfs[roots[side].grf], &self.pictures.stored[side]);
            self.meanings.of_root(Loaded { grf, prints: &pair.prints[side], pictures }, roots[side].group, callback)
        });
        before.is_some() && before == after
    }
}
