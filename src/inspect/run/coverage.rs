//! The ranges of the main file's switches that no test has reached.

use super::choices::Game;
use super::file::{File, Spot};
use crate::game::Event;
use crate::graph::Kind;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::fmt::Write;

/// Each range is known by its record, and its offset in that.
#[derive(Default)]
pub struct Coverage {
    ranges: FxHashSet<(u32, u32)>,
    reached: FxHashSet<(u32, u32)>,
}

impl Coverage {
    pub(super) fn add_ranges(&mut self, game: &Game) {
        let groups = &game.world.grfs[game.main].groups;
        for group in groups.all.iter() {
            let mut add = |at: u32| _ = self.ranges.insert((group.record, at));
            match group.kind {
                Kind::Switch(switch) => {
                    let cases = groups.cases[switch.cases].iter().filter(|case| case.low <= case.high);
                    cases.map(|case| case.choice).chain([switch.default]).for_each(|choice| add(choice.at));
                }
                Kind::Random(random) => groups.choices[random.choices].iter().for_each(|choice| add(choice.at)),
                _ => {}
            }
        }
    }

    pub(super) fn add_trace(&mut self, game: &Game, events: &[Event]) {
        self.reached.extend(events.iter().filter_map(|event| match *event {
            Event::Chose { grf, record, at, .. } if grf == game.main => Some((record, at)),
            _ => None,
        }));
    }

    /// A line for each range that is left, and the count.
    pub fn report(&self, file: &File) -> String {
        // What the author wrote once can stand in several places, as a likely choice of a random switch does.
        let mut ranges = BTreeMap::<Spot, bool>::new();
        for &(record, at) in self.ranges.iter().filter(|range| file.block(range.0).is_some()) {
            if let Some(spot) = file.choice(record, at) {
                *ranges.entry(spot).or_default() |= self.reached.contains(&(record, at));
            }
        }
        let mut text = String::new();
        let left = ranges
            .iter()
            .filter(|range| !range.1)
            .inspect(|(spot, _)| _ = writeln!(text, "{spot}: not reached: {}", spot.text))
            .count();
        text + &format!(
            "the tests reach {} of {}\n",
            ranges.len() - left,
            crate::diagnostics::counted(ranges.len(), "range")
        )
    }
}
