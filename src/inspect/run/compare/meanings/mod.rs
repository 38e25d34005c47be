//! Proves that two groups answer alike although they are written differently, so that they need not be tried.
//!
//! Each group is worked out with symbols in place of the game's variables. Only what reaches the answer counts. So it makes no
//! difference which register holds a value, whether a value is computed twice, or whether a switch on a constant is there.

mod places;
mod value;
mod visit;

use super::fingerprints::Fingerprints;
use crate::game::Grf;
use crate::graph::{Choice, GroupId, Groups, Kind, Operand, Target, Term};
use crate::nml::with_stack;
use crate::spec::special;
use places::{Changes, Place, stored_by};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use value::Value;
use visit::Visit;

/// What is asked about a group, together with all that it leads to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wanted {
    /// All that the game takes from it.
    Answer,
    /// What a switch gets that calls it.
    Result,
    /// What it leaves in a place.
    Left(Place),
}

/// What a group needs of a place.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    Whole(Place),
    /// Only whether it holds 0.
    Truth(Place),
}

#[derive(Clone)]
struct Summary {
    value: Value,
    inputs: SmallVec<[Input; 8]>,
}

/// By fingerprint, so that it holds for both files and for every game.
#[derive(Default)]
pub struct Meanings {
    /// `None` for a group that leads to a switch which calculates the number of a register.
    summaries: FxHashMap<(u64, Wanted), Option<Summary>>,
    changes: FxHashMap<u64, Changes>,
}

/// The groups of one file in one game.
#[derive(Clone, Copy)]
pub struct Loaded<'a> {
    pub grf: &'a Grf,
    pub prints: &'a Fingerprints,
    /// A hash for each record.
    pub pictures: &'a [u64],
}

/// Where a callback goes from a switch that only tells the callbacks apart.
fn chosen_by(callback: u16, group: GroupId<u32>, groups: &Groups<u32>) -> Option<GroupId<u32>> {
    let Kind::Switch(switch) = groups.all[group].kind else { return None };
    let ([term], cases @ [_, ..]) = (&groups.terms[switch.terms], &groups.cases[switch.cases]) else { return None };
    let Term { operand: Operand::Variable(special::CALLBACK, _), adjust: None, .. } = term else { return None };
    let value = term.operator.apply(0, u32::from(callback) >> term.shift & term.mask, switch.size);
    if let Target::Group(next) = switch.choice_for(value, cases).target { Some(next) } else { None }
}

impl Meanings {
    /// Two first groups that share this give the same answers, to one callback or to all. `None` if that cannot be told.
    pub fn of_root(&mut self, loaded: Loaded, root: GroupId<u32>, callback: Option<u16>) -> Option<Value> {
        let group = callback.and_then(|callback| chosen_by(callback, root, &loaded.grf.groups)).unwrap_or(root);
        let Summary { value, inputs } = self.summary(loaded, group, Wanted::Answer)?;
        // Every place is empty at the start, so it does not matter which ones are the inputs.
        (group == root || !inputs.contains(&Input::Whole(Place::LastValue))).then_some(value)
    }

    fn summary(&mut self, loaded: Loaded, group: GroupId<u32>, wanted: Wanted) -> Option<Summary> {
        let key = (loaded.prints.of_group(group), wanted);
        if let Some(known) = self.summaries.get(&key) {
            return known.clone();
        }
        let mut visit = Visit::new(self, loaded, wanted);
        let summary = with_stack(|| visit.group(group)).map(|value| Summary { value, inputs: visit.inputs });
        self.summaries.insert(key, summary.clone());
        summary
    }

    fn changes(&mut self, loaded: Loaded, group: GroupId<u32>) -> Changes {
        let (key, groups) = (loaded.prints.of_group(group), &loaded.grf.groups);
        if let Some(&known) = self.changes.get(&key) {
            return known;
        }
        let (mut changes, mut next) = (Changes::default(), Vec::new());
        let led_to = |choice: &Choice<u32>| if let Target::Group(group) = choice.target { Some(group) } else { None };
        match groups.all[group].kind {
            Kind::Switch(switch) => {
                let ways_out = groups.cases[switch.cases].iter().map(|case| &case.choice).chain([&switch.default]);
                next.extend(ways_out.filter_map(led_to));
                for term in &groups.terms[switch.terms] {
                    match stored_by(term) {
                        Some(Some(place)) => changes.add(place),
                        Some(None) => changes = Changes::ALL,
                        None => {}
                    }
                    if let Operand::Procedure(called) = term.operand {
                        next.extend(called);
                    }
                }
            }
            Kind::Random(random) => {
                if random.triggers != 0 || random.needs_all_triggers {
                    changes.add(Place::Outside);
                }
                next.extend(groups.choices[random.choices].iter().filter_map(led_to));
            }
            Kind::Sets(_) | Kind::Layout(_) | Kind::Production(_) => {}
        }
        next.into_iter().for_each(|next| changes.include(with_stack(|| self.changes(loaded, next))));
        self.changes.insert(key, changes);
        changes
    }
}
