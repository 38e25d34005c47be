//! Asks each item of two games for each callback. Every group that a question comes to suggests further questions.

use super::fingerprints::Fingerprints;
use super::meanings::{Loaded, Meanings};
use super::pair::{Pair, Posture, Stance};
use super::probes::{MAX_VARIABLES, Probe, Reading, probes};
use super::seen::Pictures;
use super::{Side, Stop, layouts, loaded};
use crate::game::{Event, Given, ItemId, Read, Root, Runner, Situation};
use crate::graph::Kind;
use crate::inspect::run::asks::{Ask, asks};
use crate::inspect::run::choices::Game;
use crate::spec::{Feature, Role, special};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::sync::Arc;

/// A production can go round thousands of times. Answers that take so many events are compared, but not searched between.
const LONG_TRACE: usize = 2000;

pub struct Search<'a> {
    pub pictures: Pictures<'a>,
    pub situations: usize,
    random: fastrand::Rng,
    /// The pairs of roots that have been compared, with how they were asked.
    compared: FxHashSet<([u64; 2], [u32; 2], Posture)>,
    /// The groups that have suggested their questions, each with the group that the other file was in then.
    explored: FxHashSet<(usize, u64, u64)>,
    asks: FxHashMap<Feature, Arc<[Ask]>>,
    meanings: Meanings,
}

impl<'a> Search<'a> {
    pub fn new(sides: [&'a Side<'a>; 2], seed: u64) -> Self {
        let (pictures, random) = (Pictures::new(sides), fastrand::Rng::with_seed(seed));
        Search {
            pictures,
            situations: 0,
            random,
            compared: Default::default(),
            explored: Default::default(),
            asks: Default::default(),
            meanings: Default::default(),
        }
    }

    pub fn items(&mut self, games: &[Game; 2], pairs: &[[ItemId; 2]]) -> Result<(), Stop> {
        let prints = &[0, 1].map(|side| Fingerprints::new(&games[side], &self.pictures.stored[side]));
        let languages = &loaded::languages(games.each_ref());
        for &items in pairs {
            let pair = Pair { games, items, prints, languages };
            let feature = games[0].world.item(items[0]).feature;
            let masks = [0, 1].map(|side| games[side].world.item(items[side]).callback_mask);
            let layouts = [0, 1].map(|side| layouts::fingerprint(layouts::of(&games[side].world, items[side])));
            let is_asked_alike = masks[0] == masks[1] && layouts[0] == layouts[1];
            let has_same_strings = prints[0].strings == prints[1].strings;
            if is_asked_alike && has_same_strings && pair.all_roots(|roots| self.are_alike(&pair, roots, None)) {
                continue;
            }
            for stance in pair.stances() {
                let roots = [0, 1].map(|side| pair.root(side, &stance));
                let prints = [0, 1].map(|side| prints[side].of_root(roots[side]) ^ layouts[side]);
                if self.compared.insert((prints, masks, stance.posture)) {
                    for ask in self.asks.entry(feature).or_insert_with(|| asks(feature).into()).clone().iter() {
                        // The same number can stand for different texts.
                        let is_settled = is_asked_alike
                            && (has_same_strings || !ask.wants_text)
                            && ask.role != Role::Rotor
                            && matches!(roots, [Some(one), Some(other)] if self.are_alike(&pair, [one, other], Some(ask.number)));
                        if !is_settled {
                            self.explore(&pair, &stance, ask)?;
                        }
                    }
                }
            }
        }
        Ok(())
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

    fn explore(&mut self, pair: &Pair, stance: &Stance, ask: &Ask) -> Result<(), Stop> {
        let mut waiting = VecDeque::from([(Vec::<Given>::new(), Probe::Together(vec![]))]);
        while let Some((base, probe)) = waiting.pop_front() {
            probe.run(|changes| {
                self.situations += 1;
                let given = [&base, changes].concat();
                let situation = Situation { given, is_loading: stance.posture == Posture::Loading };
                let mut runners = pair.games.each_ref().map(|game| Runner::new(&game.world, &situation));
                let answers = [0, 1].map(|side| pair.ask(&mut runners[side], side, stance, ask));
                (0..2).try_for_each(|side| pair.games[side].ended(&runners[side]))?;
                let traces = runners.map(|runner| runner.trace.unwrap_or_default());
                if let Some(index) = self.pictures.difference(&answers).filter(|_| pair.can_happen(ask, &situation)) {
                    let seen = answers.each_ref().map(|seen| seen.get(index));
                    return Err(Stop::from(pair.disagreement(stance, ask, &situation, &traces, seen)));
                }
                for side in 0..2 {
                    let probes = self.suggestions(pair, side, &traces, ask);
                    waiting.extend(probes.into_iter().map(|probe| (situation.given.clone(), probe)));
                }
                let way_out = |event: &Event| {
                    if let Event::Chose { record, at, .. } = *event { Some((record, at)) } else { None }
                };
                Ok((traces[0].len() < LONG_TRACE)
                    .then(|| (answers, Vec::from_iter(traces.iter().flatten().filter_map(way_out)))))
            })?;
        }
        Ok(())
    }

    fn suggestions(&mut self, pair: &Pair, side: usize, traces: &[Vec<Event>; 2], ask: &Ask) -> Vec<Probe> {
        let groups = &pair.games[side].world.grfs[pair.games[side].main].groups;
        let entered = |event: &Event| if let Event::Entered { group, .. } = event { Some(*group) } else { None };
        let mut others = traces[1 - side].iter().filter_map(entered).map(|group| pair.prints[1 - side].of_group(group));
        let (mut readings, mut open, mut all) = (Vec::<Reading>::new(), Vec::new(), Vec::new());
        for event in &traces[side] {
            match *event {
                Event::Entered { group, depth, .. } => {
                    open.truncate(depth as usize);
                    open.push((group, others.next().unwrap_or(0), readings.len()));
                }
                Event::Read(read) if read.value.is_some() && !ask.decides(read.number) => {
                    readings.extend(open.last().map(|&(group, ..)| (read, &groups.all[group])));
                }
                Event::Chose { depth, .. } if open.len() > depth as usize => {
                    let (group, other, first) = open[depth as usize];
                    open.truncate(depth as usize);
                    // A group that reads only registers is steered by what earlier ones have read.
                    let is_fed = matches!(groups.all[group].kind, Kind::Switch(switch) if groups.terms[switch.terms].iter().any(|term| {
                        matches!(term.operand, crate::graph::Operand::Variable(special::TEMPORARY | special::LAST_RESULT, _))
                    }));
                    let own = &readings[if is_fed { 0 } else { first }..];
                    if !own.is_empty() && self.explored.insert((side, pair.prints[side].of_group(group), other)) {
                        let mut distinct = FxHashSet::default();
                        let own = own
                            .iter()
                            .rev()
                            .filter(|(read, _)| distinct.insert(Read { value: None, is_default: false, ..*read }));
                        let own: Vec<Reading> = own.take(MAX_VARIABLES).copied().collect();
                        all.extend(probes(groups, &groups.all[group], &own, &mut self.random));
                    }
                }
                _ => {}
            }
        }
        all
    }
}
