//! Tries one callback of an item in many situations. Every group that a question comes to suggests further questions.

use super::Stop;
use super::fingerprints::mixed;
use super::pair::{Pair, Posture, Stance};
use super::probes::{MAX_VARIABLES, Probe, Reading, probes};
use super::seen::Pictures;
use crate::game::{Event, Given, Read, Runner, Situation};
use crate::graph::Kind;
use crate::inspect::run::asks::Ask;
use crate::spec::special;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// A production can go round thousands of times. Answers that take so many events are compared, but not searched between.
const LONG_TRACE: usize = 2000;

/// The groups that have suggested their questions: the side, the group, and the group that the other file was in then.
pub type Explored = FxHashSet<(usize, u64, u64)>;

pub struct Explorer<'e> {
    pub pictures: &'e Pictures<'e>,
    /// What earlier explorers have done.
    pub known: &'e Explored,
    pub explored: Explored,
    pub situations: usize,
    pub random: fastrand::Rng,
}

impl Explorer<'_> {
    pub fn explore(&mut self, pair: &Pair, stance: &Stance, ask: &Ask) -> Result<(), Stop> {
        let mut waiting = VecDeque::from([(Vec::<Given>::new(), Probe::Together(vec![]))]);
        let mut ways = FxHashSet::default();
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
                let way_out = |event: &Event| {
                    if let Event::Chose { record, at, .. } = *event { Some((record, at)) } else { None }
                };
                let way = Vec::from_iter(traces.iter().flatten().filter_map(way_out));
                // Most situations take a way that has already made its suggestions.
                let is_new = ways.insert(mixed(&way));
                for side in (0..2).filter(|_| is_new) {
                    let probes = self.suggestions(pair, side, &traces, ask);
                    waiting.extend(probes.into_iter().map(|probe| (situation.given.clone(), probe)));
                }
                Ok((traces[0].len() < LONG_TRACE).then_some((answers, way)))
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
                    let key = (side, pair.prints[side].of_group(group), other);
                    if !own.is_empty() && !self.known.contains(&key) && self.explored.insert(key) {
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
