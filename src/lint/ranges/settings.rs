//! The numbers that a value of loading comes to, under the settings that a player can choose.

use crate::graph::{Graph, Guards, Header, Meaning, Node, Relation, Setting, Value, ValueId};
use crate::grf::actions::Action;
use crate::spec::originals::CLIMATES;
use crate::spec::{Operation, parameter};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

/// A setting with more values than this is tried at its bounds, and where a byte or a word runs over.
const VALUES_OF_ONE: u32 = 16;
/// Settings that can be combined in more ways than this are changed one at a time, and all together.
const COMBINATIONS: usize = 64;
/// After so many steps in all, every further value counts as unknown.
const STEPS: usize = 2_000_000;
const CLIMATE: u8 = 0x83;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Choice {
    /// By its place in the header.
    Setting(usize),
    Climate,
}

/// One number that a value can be, and what a player chooses to get it.
pub struct Outcome {
    pub number: u32,
    pub chosen: Vec<(Choice, u32)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wanted {
    Value(Value),
    /// What a parameter holds when loading is over.
    Parameter(u8),
}

pub struct Settings<'a> {
    graph: &'a Graph<'a>,
    header: &'a Header,
    /// By their targets.
    assignments: FxHashMap<u8, Vec<(&'a Node<'a>, ValueId, bool)>>,
    /// A bit for each parameter that a value is made from, and the highest for the climate.
    inputs: FxHashMap<ValueId, u128>,
    /// What differs from the defaults, in each game that has been tried.
    trials: IndexSet<Vec<(Choice, u32)>, FxBuildHasher>,
    numbers: FxHashMap<(usize, ValueId), Option<u32>>,
    outcomes: FxHashMap<(Wanted, Guards), Rc<[Outcome]>>,
    steps_left: usize,
}

fn input_bit(number: u8) -> u128 {
    if number == CLIMATE { 1 << 127 } else { 1u128.checked_shl(number.into()).unwrap_or(0) }
}

fn grown<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 16, 1 << 22, work)
}

impl<'a> Settings<'a> {
    pub fn new(graph: &'a Graph<'a>, header: &'a Header) -> Self {
        let mut assignments = FxHashMap::<_, Vec<_>>::default();
        for node in &graph.nodes {
            if let (&Meaning::Assignment(value), Some(Action::Calculate(action))) = (&node.meaning, node.action()) {
                assignments.entry(action.target.byte()).or_default().push((node, value, action.only_if_unset));
            }
        }
        let (inputs, trials, numbers, outcomes) = Default::default();
        Settings { graph, header, assignments, inputs, trials, numbers, outcomes, steps_left: STEPS }
    }

    /// In the games that these guards do not rule out, the usual one first. Empty if the file does not tell.
    pub fn outcomes(&mut self, wanted: Wanted, guards: Guards) -> Rc<[Outcome]> {
        if let Some(known) = self.outcomes.get(&(wanted, guards)) {
            return known.clone();
        }
        let mut operands = Vec::from_iter(guards);
        let mut inputs = 0;
        match wanted {
            Wanted::Value(value) => _ = value.map(|operand| operands.push(operand)),
            Wanted::Parameter(number) => {
                inputs = input_bit(number);
                for (node, value, _) in self.assignments.get(&number).into_iter().flatten() {
                    operands.extend(node.guards.into_iter().chain([*value]));
                }
            }
        }
        operands.into_iter().for_each(|operand| inputs |= self.inputs(operand));
        let settings = self.header.settings.iter().enumerate();
        let choices = settings.filter(|(_, setting)| inputs & input_bit(setting.parameter) != 0);
        let climate = (inputs & input_bit(CLIMATE) != 0).then_some(Choice::Climate);
        let choices: Vec<Choice> = choices.map(|(index, _)| Choice::Setting(index)).chain(climate).collect();
        let mut found: Vec<Outcome> = Vec::new();
        for changed in self.games(&choices) {
            let trial = self.trials.insert_full(changed).0;
            let Some(number) = self.wanted(trial, wanted, guards) else { continue };
            if found.iter().all(|outcome| outcome.number != number) {
                found.push(Outcome { number, chosen: self.trials[trial].clone() });
            }
        }
        // To stay at its default is a choice too, for a setting that makes a difference.
        let mut telling: Vec<Choice> = found.iter().flat_map(|it| &it.chosen).map(|chosen| chosen.0).collect();
        telling.sort_unstable();
        telling.dedup();
        for outcome in &mut found {
            let value = |choice| self.chosen(&outcome.chosen, choice);
            outcome.chosen = telling.iter().map(|&choice| (choice, value(choice))).collect();
        }
        self.outcomes.entry((wanted, guards)).or_insert(found.into()).clone()
    }

    fn chosen(&self, changed: &[(Choice, u32)], choice: Choice) -> u32 {
        changed.iter().find(|change| change.0 == choice).map_or_else(|| self.values(choice)[0], |change| change.1)
    }

    /// The default comes first, and the highest of the others last.
    fn values(&self, choice: Choice) -> Vec<u32> {
        let (default, [least, most]) = match choice {
            Choice::Climate => (0, [0, CLIMATES.len() as u32 - 1]),
            Choice::Setting(index) => {
                let setting @ &Setting { default, is_switch, limits, .. } = &self.header.settings[index];
                let [least, most] = if is_switch { [0, 1] } else { limits };
                let default = default.clamp(least, most);
                // Without limits, the author has not said which numbers are meant.
                (default, if most == u32::MAX && !setting.is_switch { [default; 2] } else { [least, most] })
            }
        };
        let some = [least, 0x100, 0x1_0000, most].into_iter().filter(|value| (least..=most).contains(value));
        let others: Vec<u32> = if most - least < VALUES_OF_ONE { (least..=most).collect() } else { some.collect() };
        [default].into_iter().chain(others.into_iter().filter(|&value| value != default)).collect()
    }

    /// Those with fewer changes come first.
    fn games(&self, choices: &[Choice]) -> Vec<Vec<(Choice, u32)>> {
        let changes = |&choice: &Choice| self.values(choice)[1..].iter().map(|&value| (choice, value)).collect();
        let changes: Vec<Vec<(Choice, u32)>> = choices.iter().map(changes).collect();
        let mut games = vec![vec![]];
        if changes.iter().fold(1usize, |count, one| count.saturating_mul(one.len() + 1)) > COMBINATIONS {
            games.extend(changes.iter().flatten().map(|&change| vec![change]));
            games.push(changes.iter().filter_map(|one| one.first().copied()).collect());
            games.push(changes.iter().filter_map(|one| one.last().copied()).collect());
            return games;
        }
        for one in &changes {
            let more = games.iter().flat_map(|game| one.iter().map(move |&change| [&game[..], &[change]].concat()));
            games.extend(more.collect::<Vec<_>>());
        }
        games.sort_by_key(Vec::len);
        games
    }

    fn inputs(&mut self, id: ValueId) -> u128 {
        if let Some(&known) = self.inputs.get(&id) {
            return known;
        }
        let value = self.graph.values[id];
        let mut inputs = if let Value::Given(number) = value { input_bit(number) } else { 0 };
        value.map(|operand| inputs |= grown(|| self.inputs(operand)));
        self.inputs.insert(id, inputs);
        inputs
    }

    fn wanted(&mut self, trial: usize, wanted: Wanted, guards: Guards) -> Option<u32> {
        if guards.is_some_and(|guards| self.number(trial, guards) == Some(0)) {
            return None;
        }
        let number = match wanted {
            Wanted::Value(value) => return self.calculate(trial, value),
            Wanted::Parameter(number) => number,
        };
        for index in (0..self.assignments.get(&number).map_or(0, Vec::len)).rev() {
            let (node, value, only_if_unset) = self.assignments[&number][index];
            self.steps_left = self.steps_left.checked_sub(1)?;
            if !only_if_unset && node.guards.map_or(Some(1), |guards| self.number(trial, guards))? != 0 {
                return self.number(trial, value);
            }
        }
        self.calculate(trial, Value::Given(number))
    }

    fn number(&mut self, trial: usize, id: ValueId) -> Option<u32> {
        // What no choice changes is worked out once for all games.
        let key = (if self.inputs(id) == 0 { usize::MAX } else { trial }, id);
        if let Some(&known) = self.numbers.get(&key) {
            return known;
        }
        self.steps_left = self.steps_left.checked_sub(1)?;
        let number = grown(|| self.calculate(trial, self.graph.values[id]));
        self.numbers.insert(key, number);
        number
    }

    /// A condition is 0 or 1.
    fn calculate(&mut self, trial: usize, value: Value) -> Option<u32> {
        let low_bytes = |bytes: u8| u32::MAX.checked_shr(32u32.saturating_sub(8 * u32::from(bytes))).unwrap_or(0);
        let mut of = |id| self.number(trial, id);
        Some(match value {
            Value::Number(number) | Value::Label(number) => number,
            Value::Given(parameter::ALL_ONES) => u32::MAX,
            Value::Given(CLIMATE) => self.chosen(&self.trials[trial], Choice::Climate),
            Value::Given(number) => {
                let mut parameters = Vec::new();
                for (index, setting) in self.header.settings.iter().enumerate() {
                    if setting.parameter == number {
                        setting.store(&mut parameters, self.chosen(&self.trials[trial], Choice::Setting(index)));
                    }
                }
                *parameters.get(usize::from(number))?
            }
            Value::Parameter { holds, .. } => of(holds)?,
            Value::Filled { kept, with, bytes } => {
                kept & !low_bytes(bytes) | kept.wrapping_add(of(with)?) & low_bytes(bytes)
            }
            Value::Operation(operation, left, right) => {
                Operation::from_number(operation.into())?.apply(of(left)?, of(right)?)
            }
            Value::Either { when, then, otherwise } => {
                let taken = if of(when)? != 0 { then } else { otherwise };
                of(taken)?
            }
            Value::Always => 1,
            Value::Not(condition) => (of(condition)? == 0).into(),
            Value::IsUnset(parameter) => of(parameter).map(|_| 0)?,
            Value::Guards { runs, outer: None, .. } => of(runs)?,
            Value::Both(first, second)
            | Value::Reached { skips: first, when: second }
            | Value::Guards { runs: first, outer: Some(second), .. } => match (of(first), of(second)) {
                (Some(0), _) | (_, Some(0)) => 0,
                (first, second) => first.and(second)?,
            },
            Value::Compare { relation, left, mask, right, size, .. } => {
                let left = of(left)? & mask.map_or(Some(low_bytes(size)), &mut of)?;
                let order = left.cmp(&of(right)?);
                u32::from(match relation {
                    Relation::Equal => order.is_eq(),
                    Relation::Less => order.is_lt(),
                    Relation::Greater => order.is_gt(),
                })
            }
            Value::Bit { of: number, bit, .. } => of(number)?.checked_shr(of(bit)?)? & 1,
            _ => return None,
        })
    }
}
