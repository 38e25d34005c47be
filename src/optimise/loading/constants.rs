//! Goes forwards through the steps, and puts constants and originals in the place of the parameters that hold them.

use super::steps::{Kind, Patch, Source, Step, Test};
use crate::optimise::accesses::{Parameters, only};
use crate::optimise::edits::Edits;
use crate::optimise::flow::Flow;
use crate::spec::Operation;
use crate::spec::parameter::FIRST_VARIABLE;
use std::collections::BTreeMap;

/// The parameters that hold a constant, or the same as another parameter.
#[derive(Clone, Default)]
struct Known(Vec<(u8, Source)>);

impl Known {
    fn of(&self, parameter: u8) -> Source {
        self.0.iter().find(|known| known.0 == parameter).map_or(Source::Parameter(parameter), |known| known.1)
    }

    fn forget(&mut self, changed: Parameters) {
        let is_changed = |parameter| changed & only(parameter) != 0;
        self.0.retain(|&(own, source)| !is_changed(own) && !matches!(source, Source::Parameter(it) if is_changed(it)));
    }

    /// What holds on both of two ways. `None` stands for a way that is never taken.
    fn on_both(one: Option<Known>, other: Option<Known>) -> Option<Known> {
        match (one, other) {
            (Some(mut one), Some(other)) => {
                one.0.retain(|&(parameter, source)| other.of(parameter) == source);
                Some(one)
            }
            (one, other) => one.or(other),
        }
    }
}

pub fn propagate(steps: &mut [Step], flow: &Flow, edits: &mut Edits) {
    let (mut here, mut landings) = (Some(Known::default()), BTreeMap::<usize, Known>::new());
    for index in 0..steps.len() {
        let record = steps[index].record;
        while let Some(landing) = landings.first_entry().filter(|landing| *landing.key() <= record) {
            here = Known::on_both(here, Some(landing.remove()));
        }
        if let Some(direct) = direct_test(&steps[..=index], flow)
            && let Kind::Skip { test, .. } = &mut steps[index].kind
        {
            *test = Some(direct);
        }
        let (kind, set) = (&mut steps[index].kind, flow[record].set_parameters);
        if *kind == Kind::Loop {
            here = Some(Known::default());
        }
        let Some(known) = &mut here else {
            if matches!(kind, Kind::Assign { .. } | Kind::Skip { test: Some(_), .. }) {
                edits.remove(record);
            }
            continue;
        };
        match kind {
            Kind::Assign { .. } => {
                if !assign(kind, known) {
                    edits.remove(record);
                }
            }
            Kind::Skip { test, is_early, landing } => {
                let skips = test.as_mut().and_then(|test| decide(test, known, set));
                if skips == Some(false) {
                    edits.remove(record);
                    continue;
                }
                if let Some(landing) = landing.filter(|&landing| landing > record) {
                    let joined = Known::on_both(landings.remove(&landing), here.clone());
                    landings.extend(joined.map(|joined| (landing, joined)));
                }
                // The first stage of loading ignores an Action 7.
                here.take_if(|_| skips == Some(true) && *is_early);
            }
            Kind::Patch(patches) => fill(patches, record, known, set, edits),
            Kind::Other(accesses) => known.forget(accesses.writes),
            Kind::Loop => {}
        }
    }
}

/// Whether the assignment changes anything.
fn assign(kind: &mut Kind, known: &mut Known) -> bool {
    let Kind::Assign { target, operation, sources } = kind else { return true };
    let (target, is_copy) = (*target, *operation == Operation::Assign);
    let held = sources.map(|source| if let Source::Parameter(number) = source { known.of(number) } else { source });
    // The action has room for only one number, so a constant goes in only where all of it can be worked out.
    for (source, held) in sources.iter_mut().zip(held).filter(|pair| matches!(pair.1, Source::Parameter(_))) {
        *source = held;
    }
    let result = match held {
        [Source::Number(left), Source::Number(right)] => Some(Source::Number(operation.apply(left, right))),
        [Source::Parameter(original), _] if is_copy && original < FIRST_VARIABLE && original != target => Some(held[0]),
        _ => None,
    };
    if let Some(Source::Number(number)) = result {
        *kind = Kind::constant(target, number);
    }
    if result == Some(known.of(target)) {
        return false;
    }
    known.forget(only(target));
    known.0.extend(result.map(|result| (target, result)));
    true
}

/// Whether the test skips, if that is known. `set` parameters are certain to be set.
fn decide(test: &mut Test, known: &Known, set: u8) -> Option<bool> {
    match known.of(test.subject()?) {
        Source::Number(number) => return test.holds_for(number),
        Source::Parameter(original) if original < set => test.parameter = original,
        Source::Parameter(_) => {}
    }
    None
}

fn fill(patches: &mut Vec<Patch>, record: usize, known: &Known, set: u8, edits: &mut Edits) {
    let (mut bytes, count) = (edits.bytes(record + 1).to_vec(), patches.len());
    patches.retain_mut(|patch| match known.of(patch.parameter) {
        Source::Number(number) => {
            let size = usize::from(patch.size);
            bytes[patch.offset.into()..][..size].copy_from_slice(&number.to_le_bytes()[..size]);
            false
        }
        Source::Parameter(original) => {
            patch.parameter = if original < set { original } else { patch.parameter };
            true
        }
    });
    if patches.len() < count {
        edits.replace(record + 1, &bytes);
    }
    if patches.is_empty() {
        edits.remove(record);
    }
}

/// A compiler turns a condition into 0 or 1 with two assignments and a skip, and then tests that number. For the last of
/// these four steps, this gives the test that asks the condition itself.
fn direct_test(steps: &[Step], flow: &Flow) -> Option<Test> {
    let [first, choice, second, last] = steps.last_chunk()?;
    let Kind::Skip { test: Some(condition), is_early: true, landing } = choice.kind else { return None };
    let Kind::Skip { test: Some(test), .. } = last.kind else { return None };
    let ((parameter, if_skipped), (same, otherwise)) = (first.kind.as_constant()?, second.kind.as_constant()?);
    let is_straight = first.record + 3 == last.record
        && landing == Some(last.record)
        && [choice, second, last].map(|step| flow[step.record].landings) == [0, 0, 1];
    let is_set = condition.parameter >= FIRST_VARIABLE || condition.parameter < flow[choice.record].set_parameters;
    if !is_straight
        || !is_set
        || same != parameter
        || test.subject() != Some(parameter)
        || condition.parameter == parameter
    {
        return None;
    }
    match (test.holds_for(if_skipped)?, test.holds_for(otherwise)?) {
        (true, false) => Some(condition),
        (false, true) => condition.opposite(),
        _ => None,
    }
}
