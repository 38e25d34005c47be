//! Where skips lead, and the conditions under which the records that they can pass over count.

use super::node::{Meaning, Node};
use super::parameters::{LONGEST_OPERAND, Parameters};
use super::values::{Cause, Guards, Relation, Status, Value, ValueId, Values};
use crate::grf::actions::{Action, Jump, Labels, Raw, Skip, decode};
use crate::spec::{condition, parameter};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::Range;

/// A skip that reaches the current record.
#[derive(Clone, Copy)]
struct Active {
    runs: ValueId,
    early: bool,
    /// The first record that it does not pass over.
    end: usize,
    /// Its own, with those before it.
    guards: Guards,
}

pub(super) struct Flow {
    labels: Labels,
    /// For the record of a label, that of the first in its row of labels. Skips to any of them end together.
    /// Only files for JGR's patchpack have it, since the stored snapshots of others were made without it.
    first_labels: FxHashMap<usize, usize>,
    active: Vec<Active>,
    /// The least of their ends.
    next_end: usize,
    /// By the record of its label: a loop's number from 1, and the last skip that jumps back.
    loops: BTreeMap<usize, (u32, usize)>,
    /// For a file with loops, the records of the Action Ds by their targets. An Action 6 writes those under `None`.
    assignments: BTreeMap<Option<u8>, Vec<usize>>,
}

impl Flow {
    pub fn new(records: &[Raw], is_for_patchpack: bool) -> Flow {
        let (labels, mut loops) = (Labels::new(records), BTreeMap::new());
        for (record, raw) in records.iter().enumerate() {
            if let Raw::Pseudo(bytes @ [0x07 | 0x09, ..]) = raw
                && let Action::Skip(skip) = decode(bytes, 0, &[]).action
                && let Jump::Label(label) = labels.jump(record, &skip)
                && label < record
            {
                loops.insert(label, (0, record));
            }
        }
        loops.values_mut().zip(1..).for_each(|(found, ordinal)| found.0 = ordinal);
        let assignments = if loops.is_empty() { BTreeMap::new() } else { assignments(records) };
        let mut first_labels = FxHashMap::default();
        for (record, raw) in records.iter().enumerate().skip(1).filter(|_| is_for_patchpack) {
            if matches!(raw, Raw::Pseudo([0x10, _, ..])) && !loops.contains_key(&record) {
                first_labels.insert(record, first_labels.get(&(record - 1)).copied().unwrap_or(record));
            }
        }
        Flow { labels, first_labels, active: Vec::new(), next_end: usize::MAX, loops, assignments }
    }

    fn guards(&self) -> Guards {
        self.active.last().and_then(|latest| latest.guards)
    }

    /// Ends the skips that do not reach this record, and gives its guards.
    pub fn arrive(&mut self, record: usize, values: &mut Values) -> Guards {
        if record >= self.next_end {
            let untouched = self.active.iter().take_while(|skip| skip.end > record).count();
            for skip in self.active.split_off(untouched).into_iter().filter(|skip| skip.end > record) {
                self.start(skip, values);
            }
            self.next_end = self.active.iter().map(|skip| skip.end).min().unwrap_or(usize::MAX);
        }
        self.guards()
    }

    fn start(&mut self, skip: Active, values: &mut Values) {
        let guards = values.add(Value::Guards { runs: skip.runs, early: skip.early, outer: self.guards() });
        self.active.push(Active { guards: Some(guards), ..skip });
        self.next_end = self.next_end.min(skip.end);
    }

    pub fn label(&self, record: usize, parameters: &mut Parameters) -> Meaning {
        let Some(&(ordinal, last)) = self.loops.get(&record) else { return Meaning::Plain };
        parameters.forget();
        self.unsettle(record..last, Cause::Looping, ordinal, parameters);
        Meaning::Loop
    }

    /// Makes unknown the parameters that the records of a loop assign to.
    fn unsettle(&self, body: Range<usize>, cause: Cause, ordinal: u32, parameters: &mut Parameters) {
        for (target, records) in &self.assignments {
            let first = records.get(records.partition_point(|&record| record < body.start));
            match target {
                _ if !first.is_some_and(|record| body.contains(record)) => {}
                Some(number) => parameters.unsettle(*number, cause, ordinal),
                None => parameters.change_any(),
            }
        }
    }

    pub fn skip(&mut self, node: &mut Node, skip: &Skip, parameters: &mut Parameters) -> Meaning {
        let (skips, jump) = (test(node, skip, parameters), self.labels.jump(node.record, skip));
        match jump {
            Jump::End => {}
            Jump::Label(label) if label < node.record => {
                self.unsettle(label..node.record, Cause::Looped, self.loops[&label].0, parameters)
            }
            Jump::Label(end) | Jump::Over(end) => {
                let end = self.first_labels.get(&(end - 1)).copied().unwrap_or(end);
                let taken = self.taken(skips, end, &mut parameters.values);
                let runs = parameters.values.not(taken);
                self.start(Active { runs, early: skip.early, end, guards: None }, &mut parameters.values);
            }
        }
        Meaning::Skip { skips, jump }
    }

    /// When a skip to `end` is taken. Skips that end sooner can pass over it: that is how an `else` is written.
    fn taken(&self, mut skips: ValueId, end: usize, values: &mut Values) -> ValueId {
        if self.next_end >= end {
            return skips;
        }
        let mut others = &self.active[..];
        if let [earlier @ .., latest] = others
            && latest.end < end
            && values.text(values[latest.runs]).len() <= LONGEST_OPERAND
        {
            skips =
                if values[skips] == Value::Always { latest.runs } else { values.add(Value::Both(latest.runs, skips)) };
            others = earlier;
        }
        let sooner = others.iter().filter(|skip| skip.end < end);
        let when = sooner
            .fold(None, |outer, &Active { runs, early, .. }| Some(values.add(Value::Guards { runs, early, outer })));
        when.map_or(skips, |when| values.add(Value::Reached { skips, when }))
    }
}

fn assignments(records: &[Raw]) -> BTreeMap<Option<u8>, Vec<usize>> {
    const TARGET_AT: usize = 1;
    let mut assignments = BTreeMap::<_, Vec<_>>::new();
    for (record, pair) in (1..).zip(records.windows(2)) {
        let &[before, Raw::Pseudo(&[0x0D, target, ..])] = pair else { continue };
        let is_patched = matches!(before, Raw::Pseudo(bytes @ [0x06, ..]) if matches!(
            decode(bytes, 0, &[]).action,
            Action::Patch(patches) if patches.iter().any(|patch| patch.range().contains(&TARGET_AT))
        ));
        assignments.entry((!is_patched).then_some(target)).or_default().push(record);
    }
    assignments
}

/// The condition under which it skips.
fn test(node: &mut Node, skip: &Skip, parameters: &mut Parameters) -> ValueId {
    let (number, source) = (skip.condition.byte(), skip.parameter.byte());
    let (test, holds) = if let Some((table, holds)) = condition::label_test(number) {
        (Value::HasLabel(table, parameters.label(node, skip.value)), holds)
    } else {
        let (left, is_variable) = (parameters.source(node, skip.parameter), source >= parameter::FIRST_VARIABLE);
        let test = match (number, relation(number), status(number)) {
            (condition::BIT_SET | condition::BIT_CLEAR, ..) if source == parameter::ALL_ONES => Value::Always,
            (condition::BIT_SET | condition::BIT_CLEAR, ..) => {
                Value::Bit { of: left, bit: parameters.number(node, skip.value), is_variable }
            }
            (_, Some(relation), _) => {
                let (mask, right) =
                    (skip.mask.map(|mask| parameters.number(node, mask)), parameters.number(node, skip.value));
                Value::Compare { relation, left, mask, right, size: skip.value.size, is_variable }
            }
            (.., Some(status)) => Value::Status {
                status,
                grf: parameters.label(node, skip.value),
                mask: skip.mask.map(|mask| mask.value),
            },
            _ => Value::UnknownTest(number, left, parameters.number(node, skip.value)),
        };
        (test, !matches!(number, condition::BIT_CLEAR | condition::NOT_EQUAL | condition::GRF_INACTIVE))
    };
    let test = parameters.values.add(test);
    if holds { test } else { parameters.values.not(test) }
}

fn relation(number: u8) -> Option<Relation> {
    match number {
        condition::EQUAL | condition::NOT_EQUAL => Some(Relation::Equal),
        condition::LESS => Some(Relation::Less),
        condition::GREATER => Some(Relation::Greater),
        _ => None,
    }
}

fn status(number: u8) -> Option<Status> {
    match number {
        condition::GRF_ACTIVE | condition::GRF_INACTIVE => Some(Status::Active),
        condition::GRF_ACTIVE_LATER => Some(Status::ActiveLater),
        condition::GRF_ACTIVE_EVER => Some(Status::ActiveEver),
        condition::GRF_NEVER_ACTIVE => Some(Status::NeverActive),
        _ => None,
    }
}
