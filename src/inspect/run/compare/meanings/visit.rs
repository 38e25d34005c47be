//! Works out one group, from its ways out back to the terms that they need.

use super::places::{Place, stored_by};
use super::{Input, Loaded, Meanings, Summary, Value, Wanted};
use crate::graph::{Case, Choice, GroupId, Kind, Operand, Part, Switch, Target, Term};
use crate::inspect::run::compare::fingerprints::{mixed, of_set};
use crate::nml::with_stack;
use crate::spec::{FAILED_PROCEDURE, LAYOUT_NUMBER_BITS, Operator, Results, can_be_lacking, special};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// The time for a switch grows with the square of its terms. Longer ones are left to the search.
const MOST_TERMS: usize = 4000;

/// One group while it is worked out. A time is the number of its terms that have been done.
pub(super) struct Visit<'m, 'a> {
    meanings: &'m mut Meanings,
    loaded: Loaded<'a>,
    wanted: Wanted,
    pub(super) inputs: SmallVec<[Input; 8]>,
    terms: &'a [Term<u32>],
    /// For each term, the value so far once it is done, if that has been needed.
    values: SmallVec<[Option<Value>; 8]>,
    size: u8,
    of_parent: bool,
}

/// The time after all the terms of a switch, when its value has become the last one.
const END: usize = usize::MAX;

impl<'m, 'a> Visit<'m, 'a> {
    pub(super) fn new(meanings: &'m mut Meanings, loaded: Loaded<'a>, wanted: Wanted) -> Self {
        let (inputs, values) = Default::default();
        Visit { meanings, loaded, wanted, inputs, terms: &[], values, size: 4, of_parent: false }
    }

    pub(super) fn group(&mut self, id: GroupId<u32>) -> Option<Value> {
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
            Some(set) => (field.value & !LAYOUT_NUMBER_BITS, Some(of_set(self.loaded.pictures, *set))),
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
