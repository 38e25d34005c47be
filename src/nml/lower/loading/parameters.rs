//! The parameters that hold passing values, and how a value gets from one into an action.

use crate::grf::actions::encode::Output;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::operand::Operand;
use crate::nml::lower::report::Report;
use crate::nml::lower::usage::Peak;
use crate::nml::model::{Model, NodeId, USER_PARAMETERS, Value};
use crate::source::Span;
use crate::spec::Departure;
use crate::spec::parameter::FIRST_VARIABLE;

/// The parameters for passing values: a stack that starts below the named ones.
pub struct Parameters {
    named: usize,
    pub taken: usize,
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
    pub fn new(model: &Model) -> Self {
        let named = model.named_parameters.len();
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
        Parameters { named, taken: named, defined, peak, has_run_out: false, shifts: Default::default() }
    }

    fn take(&mut self, report: &mut Report) -> Option<u8> {
        let room = usize::from(USER_PARAMETERS);
        let Parameters { named, taken, .. } = *self;
        if taken >= room {
            let holders = format!(
                "of the {room} parameters for this, {named} are named and the rest hold values of this statement or of a condition around it"
            );
            if named <= room && !std::mem::replace(&mut self.has_run_out, true) {
                report.error("limit", "no parameter is left to compute this in").note(holders);
            }
            return None;
        }
        self.taken += 1;
        self.peak.reach(taken + 1, report.at);
        Some((2 * room - 1 - taken) as u8)
    }

    pub fn note_shift(&mut self, shift: NodeId, at: Span) {
        let is_even = self.shifts.get(&shift).is_some_and(Option::is_none);
        self.shifts.insert(shift, is_even.then_some(at));
    }

    pub fn repeated_shifts(&self) -> impl Iterator<Item = Span> {
        self.shifts.values().flatten().copied()
    }

    pub fn is_temporary(&self, parameter: u8) -> bool {
        (usize::from(USER_PARAMETERS)..(2 * usize::from(USER_PARAMETERS)).saturating_sub(self.named))
            .contains(&parameter.into())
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

    /// Computes a value into a parameter of its own.
    pub fn temporary(&mut self, value: Value) -> u8 {
        let Some(parameter) = self.parameters.take(&mut self.report) else { return 0 };
        self.assign(i32::from(parameter).into(), value);
        parameter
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
        self.values.parameter_number(value).map_or_else(|| self.temporary(value), |number| number as u8)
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
                format!("this comes to {number}, but the file has room only for {least} to {most}"),
            );
        }
        number.into()
    }
}
