//! The parameters that hold passing values, and how a value gets from one into an action.

use super::lifetimes::Read;
use super::retests::Writes;
use crate::grf::actions::encode::Output;
use crate::nml::lower::Lowerer;
use crate::nml::lower::lifting::{Limit, Numbers, Plan};
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::operand::Operand;
use crate::nml::lower::usage::Peak;
use crate::nml::model::{Model, NodeId, USER_PARAMETERS, Value};
use crate::source::Span;
use crate::spec::Departure;
use crate::spec::parameter::{DATA, FIRST_VARIABLE};

/// How many parameters a frugal lowering tries to keep for computing one more value.
const WORKING_ROOM: usize = 16;

/// The parameters for passing values: a stack that starts after the named ones.
pub struct Parameters {
    /// How many the named ones take.
    named: usize,
    /// The others, in the order of taking.
    temporaries: Vec<u8>,
    temporary_set: Numbers,
    /// With the named ones.
    pub taken: usize,
    /// The most that were taken at once within the innermost condition's block.
    pub most_taken: usize,
    pub(super) writes: Writes,
    /// The number of the statement that is being lowered, and what each has read so far.
    pub statement: usize,
    pub reads: Vec<Read>,
    /// How many are certain to be set by now. Setting one sets all below it.
    pub defined: u8,
    pub peak: Peak,
    /// Running out is reported once.
    has_run_out: bool,
    /// The shifts to the right that Action D has computed, with a place if that was an even number of times.
    /// nmlc turns a shift round each time.
    shifts: rustc_hash::FxHashMap<NodeId, Option<Span>>,
}

impl Parameters {
    pub fn new(model: &Model, plan: &Plan) -> Self {
        let names = model.named_parameters.len();
        let (named, temporaries): (usize, Vec<u8>) = match &plan.packing {
            Some(packing) => {
                (packing.numbers.iter().flatten().copied().collect::<Numbers>().count(), packing.spare.clone())
            }
            None => (names, (USER_PARAMETERS..FIRST_VARIABLE).rev().skip(names).collect()),
        };
        let peak = Peak { count: named, at: model.named_parameters.last().map(|name| name.span).unwrap_or_default() };
        let defined = match &model.header {
            // The game sets all settings if one has a default.
            Some(header) if header.settings.iter().any(|setting| setting.default.is_some()) => {
                header.settings.iter().map(|setting| setting.parameter + 1).max().unwrap_or(0)
            }
            Some(_) => 0,
            // It is a part of another file, which may have set any.
            None => FIRST_VARIABLE,
        };
        Parameters {
            named,
            temporary_set: temporaries.iter().copied().collect(),
            temporaries,
            taken: named,
            most_taken: named,
            writes: Writes::default(),
            statement: 0,
            reads: Vec::new(),
            defined,
            peak,
            has_run_out: false,
            shifts: Default::default(),
        }
    }

    pub fn temporaries(&self) -> &[u8] {
        &self.temporaries
    }

    pub fn room(&self) -> usize {
        self.named + self.temporaries.len()
    }

    /// How many more can be held for an action that is not yet written.
    pub fn to_spare(&self) -> usize {
        self.room().saturating_sub(self.taken + WORKING_ROOM.min(self.temporaries.len() / 2))
    }

    /// Whether running out is news.
    pub fn runs_out(&mut self) -> bool {
        !std::mem::replace(&mut self.has_run_out, true)
    }

    pub fn note_shift(&mut self, shift: NodeId, at: Span) {
        let is_even = self.shifts.get(&shift).is_some_and(Option::is_none);
        self.shifts.insert(shift, is_even.then_some(at));
    }

    pub fn repeated_shifts(&self) -> impl Iterator<Item = Span> {
        self.shifts.values().flatten().copied()
    }

    pub fn is_temporary(&self, parameter: u8) -> bool {
        self.temporary_set.contains(parameter)
    }
}

impl Lowerer<'_> {
    /// Gives back the temporary parameters that a step takes.
    #[inline]
    pub fn with_temporaries<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let taken = self.parameters.taken;
        let result = step(self);
        self.parameters.taken = taken;
        result
    }

    /// Whether an action that began when so many parameters were taken must end, to free those that it has taken since.
    #[inline]
    pub fn must_give_back(&self, taken_before: usize) -> bool {
        self.plan.is_frugal && self.parameters.taken > taken_before && self.parameters.to_spare() == 0
    }

    /// Computes a value into a parameter of its own.
    pub fn temporary(&mut self, value: Value) -> u8 {
        let Parameters { named, taken, ref temporaries, ref mut peak, .. } = self.parameters;
        let parameter = match temporaries.get(taken - named) {
            Some(&parameter) => {
                peak.reach(taken + 1, self.report.at);
                self.parameters.taken += 1;
                self.parameters.most_taken = self.parameters.most_taken.max(taken + 1);
                parameter
            }
            // The value is lowered all the same, to learn what it reads.
            None => self.lack_temporary(),
        };
        self.assign(i32::from(parameter).into(), value);
        parameter
    }

    /// Gives a stand-in, which is no parameter's number.
    #[cold]
    fn lack_temporary(&mut self) -> u8 {
        if !self.plan.is_frugal {
            self.report.pass(Limit::Parameters, self.report.at);
        } else if self.parameters.runs_out() {
            let Parameters { named, taken, .. } = self.parameters;
            let passing = taken - named;
            self.report.error("limit", "no parameter is left to compute this in").note(format!(
                "of the game's {FIRST_VARIABLE}, names that are needed at once take {named}, this statement and the \
                 conditions around it take {passing}, and the others are settings or can be used by number"
            ));
        }
        self.parameters.temporary_set.insert(DATA);
        DATA
    }

    /// Makes sure that a parameter is set, without changing it.
    pub fn define(&mut self, parameter: u8) {
        if (self.parameters.defined..FIRST_VARIABLE).contains(&parameter) {
            self.report.depart(Departure::UnsetParameter);
            let own_value = self.values.parameter(i32::from(parameter));
            self.assign(i32::from(parameter).into(), own_value);
        }
    }

    /// The parameter that a value is, or else one that it is computed into.
    pub fn in_parameter(&mut self, value: Value) -> u8 {
        match self.values.parameter_number(value) {
            Some(number) => self.reading(number),
            None => self.temporary(value),
        }
    }

    /// Writes a value: a constant as it is, and any other through an Action 6.
    pub fn write(&mut self, draft: &mut Draft, value: Value, size: u8) {
        draft.put(self.operand(value, size), size);
    }

    /// A value for a place of `size` bytes in an action.
    #[inline]
    pub fn operand(&mut self, value: Value, size: u8) -> Operand {
        let Value::Int(number) = value else { return Operand::patched(self.in_parameter(value), size) };
        let bits = 8 * u32::from(size);
        let (least, most) = (-(1i64 << (bits - 1)), (1i64 << bits) - 1);
        if !(least..=most).contains(&number.into()) {
            self.report.error(
                "out-of-range",
                format!("the value is {number}, but the file can only store {least} to {most} here"),
            );
        }
        number.into()
    }
}
