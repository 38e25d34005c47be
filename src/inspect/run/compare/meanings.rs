//! Proves that two groups answer alike although they are written differently, so that they need not be tried.
//!
//! Each group is worked out with symbols in place of the game's variables. Only what reaches the answer counts. So it makes no
//! difference which register holds a value, whether a value is computed twice, or whether a switch on a constant is there.

use super::fingerprints::{Fingerprints, mixed, of_set};
use crate::game::Grf;
use crate::graph::{Case, Choice, GroupId, Groups, Kind, Operand, Part, Switch, Target, Term};
use crate::nml::with_stack;
use crate::spec::{FAILED_PROCEDURE, Operator, RESULT_REGISTERS, Results, can_be_lacking, special};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::hash::Hash;

/// The time for a switch grows with the square of its terms. Longer ones are left to the search.
const MOST_TERMS: usize = 4000;
/// In a layout, the bits of a sprite that number its set.
const SET_NUMBER: u32 = 0x3FFF;

/// Where a value waits between groups.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Register(u8),
    LastValue,
    /// All that the game itself reads, as one value: the registers from 0x100 on, lasting storage, and which random bits
    /// are to be drawn again.
    Outside,
}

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Number(u32),
    /// What a place held when the group was entered. Places are numbered in the order in which they are needed.
    Input(u16),
    /// The hash of a calculation.
    Computed(u64),
    /// Likewise, for one that gives 0 or 1.
    Truth(u64),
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

/// The places that a group may change. Any switch changes the last value.
#[derive(Clone, Copy, Default)]
struct Changes {
    registers: [u128; 2],
    outside: bool,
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

impl Value {
    fn of(calculation: impl Hash) -> Value {
        Value::Computed(mixed(calculation))
    }

    /// 0 for 0, and 1 for any other number.
    fn truth(self) -> Value {
        match self {
            Value::Number(number) => Value::Number((number != 0).into()),
            Value::Truth(_) => self,
            _ => Value::Truth(mixed(self)),
        }
    }

    fn apply(self, operator: Operator, other: Value, size: u8) -> Value {
        use Operator::*;
        match (self, operator, other) {
            (Value::Number(left), _, Value::Number(right)) => Value::Number(operator.apply(left, right, size)),
            (_, Then, _) | (Value::Number(0), Add, _) if size == 4 => other,
            (_, StoreTemp | StorePerm, _) | (_, And, Value::Number(u32::MAX)) if size == 4 => self,
            (_, ShiftRightUnsigned, Value::Number(0)) if size == 4 => self,
            (_, MinUnsigned, Value::Number(1)) if size == 4 => self.truth(),
            // Flipping the hash lets two negations undo each other.
            (Value::Computed(hash), Xor, Value::Number(1)) if size == 4 => Value::Computed(!hash),
            (Value::Truth(hash), Xor, Value::Number(1)) if size == 4 => Value::Truth(!hash),
            (_, Add | Multiply | And | Or | Xor, _) => {
                Value::of(("either order", operator, size, self.min(other), self.max(other)))
            }
            _ => Value::of(("in order", operator, size, self, other)),
        }
    }
}

impl Changes {
    fn has(self, place: Place) -> bool {
        match place {
            Place::Register(number) => self.registers[usize::from(number >> 7)] >> (number & 0x7F) & 1 != 0,
            Place::LastValue => true,
            Place::Outside => self.outside,
        }
    }

    fn add(&mut self, place: Place) {
        match place {
            Place::Register(number) => self.registers[usize::from(number >> 7)] |= 1 << (number & 0x7F),
            Place::LastValue => {}
            Place::Outside => self.outside = true,
        }
    }

    fn include(&mut self, other: Changes) {
        self.registers = [0, 1].map(|half| self.registers[half] | other.registers[half]);
        self.outside |= other.outside;
    }
}

/// Where a term stores to. The inner `None` is for a register whose number is calculated.
fn stored_by(term: &Term<u32>) -> Option<Option<Place>> {
    match (term.operator, term.operand, term.adjust) {
        (Operator::StorePerm, ..) => Some(Some(Place::Outside)),
        (Operator::StoreTemp, Operand::Variable(special::CONSTANT, _), None) => {
            let number = u32::MAX >> term.shift & term.mask;
            Some(Some(if number < RESULT_REGISTERS as u32 { Place::Register(number as u8) } else { Place::Outside }))
        }
        (Operator::StoreTemp, ..) => Some(None),
        _ => None,
    }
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
                        Some(None) => changes = Changes { registers: [u128::MAX; 2], outside: true },
                        None => {}
                    }
                    if let Operand::Procedure(called) = term.operand {
                        next.extend(called);
                    }
                }
            }
            Kind::Random(random) => {
                changes.outside = random.triggers != 0 || random.needs_all_triggers;
                next.extend(groups.choices[random.choices].iter().filter_map(led_to));
            }
            Kind::Sets(_) | Kind::Layout(_) | Kind::Production(_) => {}
        }
        next.into_iter().for_each(|next| changes.include(with_stack(|| self.changes(loaded, next))));
        self.changes.insert(key, changes);
        changes
    }
}

/// One group while it is worked out. A time is the number of its terms that have been done.
struct Visit<'m, 'a> {
    meanings: &'m mut Meanings,
    loaded: Loaded<'a>,
    wanted: Wanted,
    inputs: SmallVec<[Input; 8]>,
    terms: &'a [Term<u32>],
    /// For each term, the value so far once it is done, if that has been needed.
    values: SmallVec<[Option<Value>; 8]>,
    size: u8,
    of_parent: bool,
}

/// The time after all the terms of a switch, when its value has become the last one.
const END: usize = usize::MAX;

impl<'m, 'a> Visit<'m, 'a> {
    fn new(meanings: &'m mut Meanings, loaded: Loaded<'a>, wanted: Wanted) -> Self {
        let (inputs, values) = Default::default();
        Visit { meanings, loaded, wanted, inputs, terms: &[], values, size: 4, of_parent: false }
    }

    fn group(&mut self, id: GroupId<u32>) -> Option<Value> {
        let groups = &self.loaded.grf.groups;
        let end = match (groups.all[id].kind, self.wanted) {
            // The game has no use for what this gives, whichever sprites those are.
            (Kind::Switch(switch), Wanted::Answer) if groups.is_failure(&switch, Some) => {
                return self.way_out(Choice { target: Target::Failed, ..switch.default }, 0);
            }
            (Kind::Switch(switch), _) => return self.switch(&switch),
            (Kind::Random(random), _) => {
                let bits = (random.of_parent, random.counting, random.first_bit);
                let mut value = Value::of(("random", bits, random.triggers, random.needs_all_triggers));
                for run in groups.choices[random.choices].chunk_by(|one, next| one.target == next.target) {
                    value = Value::of((value, run.len(), self.way_out(run[0], 0)?));
                }
                // A register can say which vehicle's bits are meant.
                let outside = if random.counting.is_some() { Some(self.held(Place::Outside, 0)?) } else { None };
                return Some(Value::of((value, outside)));
            }
            (_, Wanted::Left(place)) => return self.held(place, 0),
            (Kind::Sets(lists), Wanted::Result) if !groups.have_result(lists) => {
                return Some(Value::Number(FAILED_PROCEDURE));
            }
            (Kind::Sets(_), _) => Value::of(("sets", self.loaded.prints.of_group(id))),
            (_, Wanted::Result) => return Some(Value::Number(FAILED_PROCEDURE)),
            (Kind::Layout(parts), _) => groups.parts[parts]
                .iter()
                .try_fold(Value::of("layout"), |so_far, part| Some(Value::of((so_far, self.part(part)?))))?,
            (Kind::Production(production), _) => {
                let production = &groups.productions[production];
                let mut value = Value::of(("production", production.in_registers, production.amounts[0].len()));
                for &(cargo, amount) in production.amounts.iter().flatten().chain([&(None, production.again)]) {
                    let amount = match production.in_registers {
                        true => self.held(Place::Register(amount.byte()), 0)?,
                        false => Value::Number(amount.value),
                    };
                    value = Value::of((value, cargo.map(|cargo| cargo.value), amount));
                }
                value
            }
        };
        if self.wanted == Wanted::Result { Some(end) } else { Some(Value::of((end, self.held(Place::Outside, 0)?))) }
    }

    fn part(&mut self, Part { sprite, set, palette_set }: &Part) -> Option<Value> {
        let sources = [(sprite.sprite, set), (sprite.palette, palette_set)].map(|(field, set)| match set {
            Some(set) => (field.value & !SET_NUMBER, Some(of_set(self.loaded.pictures, *set))),
            None => (field.value, None),
        });
        let geometry = Vec::from_iter(sprite.geometry.iter().map(|field| field.value));
        let mut value = Value::of(("part", sources, sprite.is_own, sprite.flags.map(|flags| flags.value), geometry));
        for &(name, register) in &sprite.registers {
            let input = if name == "shown" { Input::Truth } else { Input::Whole };
            value = Value::of((value, name, self.needed(input(Place::Register(register.byte())), 0)?));
        }
        Some(value)
    }

    fn switch(&mut self, switch: &Switch<u32>) -> Option<Value> {
        let groups = &self.loaded.grf.groups;
        (self.terms, self.size, self.of_parent) = (&groups.terms[switch.terms], switch.size, switch.of_parent);
        if self.terms.len() > MOST_TERMS || self.terms.iter().any(|term| stored_by(term) == Some(None)) {
            return None;
        }
        self.values.resize(self.terms.len(), None);
        let cases = &groups.cases[switch.cases];
        let usual = match cases {
            [] => self.way_out(Choice { target: Target::Computed, ..switch.default }, END)?,
            _ => self.choose(switch, cases)?,
        };
        self.or_unavailable(usual, cases.first().map_or(switch.default, |case| case.choice))
    }

    fn choose(&mut self, switch: &Switch<u32>, cases: &[Case<u32>]) -> Option<Value> {
        let default = switch.default;
        let possible = || cases.iter().filter(|case| case.low <= case.high);
        if possible().all(|case| case.choice.target == default.target) {
            return self.way_out(default, END);
        }
        let value = self.value(self.terms.len())?;
        if let Value::Number(number) = value {
            return self.way_out(switch.choice_for(number, cases), END);
        }
        let (otherwise, mut ranges) = (self.way_out(default, END)?, SmallVec::<[_; 8]>::new());
        for case in possible() {
            ranges.push((case.low, case.high, self.way_out(case.choice, END)?));
        }
        // Of ranges that overlap the first counts, so only ranges that do not can be put in order.
        let mut sorted = ranges.clone();
        sorted.sort_unstable();
        if sorted.windows(2).all(|pair| pair[0].1 < pair[1].0) {
            sorted.retain(|range| range.2 != otherwise);
            let runs = sorted.chunk_by(|one, next| one.1 + 1 == next.0 && one.2 == next.2);
            ranges = runs.map(|run| (run[0].0, run[run.len() - 1].1, run[0].2)).collect();
        }
        Some(if ranges.is_empty() { otherwise } else { Value::of(("switch", value, ranges, otherwise)) })
    }

    /// A variable that is unavailable ends the switch at once, and leads to `first`.
    fn or_unavailable(&mut self, usual: Value, first: Choice<u32>) -> Option<Value> {
        let (mut tested, mut tests) = (FxHashSet::default(), Vec::new());
        for (time, term) in self.terms.iter().enumerate() {
            if matches!(term.operand, Operand::Variable(number, _) if can_be_lacking(number))
                && let variable = self.whole_operand(time)?
                && tested.insert(variable)
            {
                tests.push((self.way_out(first, time)?, variable));
            }
        }
        // Among variables that lead to the same end, it makes no difference which is the first to be unavailable.
        let runs = tests.chunk_by_mut(|one, next| one.0 == next.0).rev().skip_while(|run| run[0].0 == usual);
        Some(runs.fold(usual, |otherwise, run| {
            run.sort_unstable();
            Value::of(("unavailable", run, otherwise))
        }))
    }

    fn way_out(&mut self, choice: Choice<u32>, time: usize) -> Option<Value> {
        let number = match (choice.target, self.wanted) {
            (Target::Group(next), wanted) => return self.of_group(next, wanted, time),
            (_, Wanted::Left(place)) => return self.held(place, time),
            (Target::Result(number), _) => Some(Value::Number(number & 0xFFFF)),
            (Target::Computed, _) if time == END => {
                Some(self.value(self.terms.len())?.apply(Operator::And, Value::Number(Results::MOST.into()), 4))
            }
            // Only the groups of sprite sets lead to sprites.
            (Target::Computed | Target::Failed | Target::Sprites(_), _) => None,
        };
        Some(match self.wanted {
            Wanted::Result => number.unwrap_or(Value::Number(FAILED_PROCEDURE)),
            _ => Value::of(("answer", number, self.held(Place::Outside, time)?)),
        })
    }

    /// Of another group, if it is entered at this time.
    fn of_group(&mut self, group: GroupId<u32>, wanted: Wanted, time: usize) -> Option<Value> {
        if let Wanted::Left(place) = wanted
            && !self.meanings.changes(self.loaded, group).has(place)
        {
            return self.held(place, time);
        }
        let Summary { value, inputs } = self.meanings.summary(self.loaded, group, wanted)?;
        let given: SmallVec<[Value; 8]> =
            inputs.iter().map(|&input| self.needed(input, time)).collect::<Option<_>>()?;
        Some(match value {
            Value::Number(_) => value,
            Value::Input(index) => given[usize::from(index)],
            _ if (0..).zip(&given).all(|(index, &given)| given == Value::Input(index)) => value,
            Value::Truth(_) => Value::Truth(mixed((value, given))),
            Value::Computed(_) => Value::of((value, given)),
        })
    }

    fn held(&mut self, place: Place, time: usize) -> Option<Value> {
        self.needed(Input::Whole(place), time)
    }

    fn needed(&mut self, input: Input, time: usize) -> Option<Value> {
        let (Input::Whole(place) | Input::Truth(place)) = input;
        let narrowed = |value: Value| if input == Input::Truth(place) { value.truth() } else { value };
        if (place, time) == (Place::LastValue, END) {
            return self.value(self.terms.len());
        }
        for (index, term) in self.terms.iter().enumerate().take(time).rev() {
            if stored_by(term) == Some(Some(place)) {
                return with_stack(|| self.stored(place, index)).map(narrowed);
            } else if let Some(called) = self.changer(term, place) {
                return with_stack(|| self.of_group(called, Wanted::Left(place), index)).map(narrowed);
            }
        }
        let known = self.inputs.iter().position(|&known| known == input);
        self.inputs.extend(known.is_none().then_some(input));
        Some(Value::Input(known.unwrap_or(self.inputs.len() - 1) as u16))
    }

    /// The procedure of a term, if that may change a place.
    fn changer(&mut self, term: &Term<u32>, place: Place) -> Option<GroupId<u32>> {
        let Operand::Procedure(called) = term.operand else { return None };
        called.filter(|&called| self.meanings.changes(self.loaded, called).has(place))
    }

    /// What a place holds after the term that stores to it.
    fn stored(&mut self, place: Place, index: usize) -> Option<Value> {
        let (term, value) = (&self.terms[index], self.value(index)?);
        // A narrow switch stores its value with a sign.
        let value = if self.size == 4 { value } else { Value::of(("with sign", self.size, value)) };
        if place != Place::Outside {
            return Some(value);
        }
        let before = match self.changer(term, place) {
            Some(called) => self.of_group(called, Wanted::Left(place), index)?,
            None => self.held(place, index)?,
        };
        let scope = (term.operator == Operator::StorePerm).then_some(self.of_parent);
        Some(Value::of(("store", before, scope, self.size, self.operand(index)?, value)))
    }

    /// The value so far.
    fn value(&mut self, time: usize) -> Option<Value> {
        let Some(index) = time.checked_sub(1) else { return Some(Value::Number(0)) };
        if self.values[index].is_none() {
            let operator = self.terms[index].operator;
            let left = if operator == Operator::Then { Value::Number(0) } else { with_stack(|| self.value(index))? };
            let is_store = matches!(operator, Operator::StoreTemp | Operator::StorePerm);
            let right = if is_store { Value::Number(0) } else { self.operand(index)? };
            self.values[index] = Some(left.apply(operator, right, self.size));
        }
        self.values[index]
    }

    fn operand(&mut self, index: usize) -> Option<Value> {
        let Term { shift, mask, adjust, .. } = self.terms[index];
        let shifted = self.whole_operand(index)?.apply(Operator::ShiftRightUnsigned, Value::Number(shift), 4);
        let value = shifted.apply(Operator::And, Value::Number(mask), 4);
        Some(adjust.map_or(value, |it| Value::of(("adjusted", value, self.size, it.add, it.divisor, it.remainder))))
    }

    fn whole_operand(&mut self, index: usize) -> Option<Value> {
        let (number, parameter) = match self.terms[index].operand {
            Operand::Procedure(None) => return Some(Value::Number(FAILED_PROCEDURE)),
            Operand::Procedure(Some(called)) => return self.of_group(called, Wanted::Result, index),
            Operand::Variable(special::INDIRECT, number) => (number as u8, self.value(index)?),
            Operand::Variable(number, parameter) => (number, Value::Number(parameter)),
        };
        match (number, parameter) {
            (special::CONSTANT, _) => Some(Value::Number(u32::MAX)),
            (special::LAST_RESULT, _) => self.held(Place::LastValue, index),
            (special::TEMPORARY, Value::Number(register @ ..0x100)) => {
                self.held(Place::Register(register as u8), index)
            }
            (special::PARAMETER, Value::Number(number)) => Some(Value::Number(self.loaded.grf.parameter(number))),
            (special::TEMPORARY | special::PARAMETER, _) => None,
            // These can take further arguments from registers.
            _ if special::WITH_PARAMETER.contains(&number) => {
                Some(Value::of(("variable", number, self.of_parent, parameter, self.held(Place::Outside, index)?)))
            }
            _ => Some(Value::of(("variable", number, self.of_parent, parameter))),
        }
    }
}
