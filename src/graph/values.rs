//! The values and conditions of loading, as expressions that hold for all settings at once.
//!
//! An expression means the same wherever it is used: a parameter in it carries the value that it had when it was read.

use crate::spec::{Table, parameter};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// An expression is made only of earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId(u32);

impl ValueId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The conditions under which a record counts: a [`Value::Guards`], or none.
pub type Guards = Option<ValueId>;

/// A point of loading: how many changes to parameters come before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(pub u32);

impl Moment {
    pub const END: Moment = Moment(u32::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value<V = ValueId> {
    Number(u32),
    /// Four characters.
    Label(u32),
    /// What a parameter or one of the game's variables has before the file changes it.
    Given(u8),
    /// A parameter or a variable as it is read: what it holds, and when it was last changed.
    Parameter {
        number: u8,
        holds: V,
        since: Moment,
    },
    /// A parameter whose number an Action 6 writes.
    Indirect {
        number: V,
        at: Moment,
    },
    /// A number of an action, whose lowest `bytes` an Action 6 writes. `kept` is what stays of the number.
    Filled {
        kept: u32,
        with: V,
        bytes: u8,
    },
    /// By Action D's number for it, which the game may not know.
    Operation(u8, V, V),
    PatchVariable(V),
    /// A request to the game's stock of ids and sprites. `repeats` counts the like ones before it, which got others.
    Request {
        kind: u8,
        feature: u8,
        count: V,
        repeats: u32,
    },
    /// Of the NewGRF with this id.
    OtherVersion(V),
    OtherParameter {
        grf: V,
        number: V,
    },
    /// What an assignment leaves that may not run.
    Either {
        when: V,
        then: V,
        otherwise: V,
    },
    /// What a parameter holds after steps that no expression describes. `ordinal` counts those of the cause, from 1.
    Unsettled {
        before: V,
        cause: Cause,
        ordinal: u32,
    },

    Always,
    Not(V),
    Both(V, V),
    /// Whether neither a player nor an assignment has given this parameter a value.
    IsUnset(V),
    /// It compares `size` bytes. `is_variable` tells that the action names one of the game's variables.
    Compare {
        relation: Relation,
        left: V,
        mask: Option<V>,
        right: V,
        size: u8,
        is_variable: bool,
    },
    Bit {
        of: V,
        bit: V,
        is_variable: bool,
    },
    HasLabel(Table, V),
    Status {
        status: Status,
        grf: V,
        mask: Option<u32>,
    },
    /// By the number of a condition that the game does not know.
    UnknownTest(u8, V, V),
    /// The condition of a skip that others can pass over: it skips only `when` they let it run.
    Reached {
        skips: V,
        when: V,
    },
    /// The conditions of the skips that can pass over a record: that of the latest, and the others.
    Guards {
        runs: V,
        /// It is an Action 9, which also counts while the game first goes through the file.
        early: bool,
        outer: Option<V>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// The rounds so far of a loop that is running.
    Looping,
    /// A loop that has ended.
    Looped,
    /// Assignments whose target an Action 6 writes.
    Indirect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Less,
    Greater,
}

/// Of another NewGRF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Active,
    ActiveLater,
    ActiveEver,
    NeverActive,
}

/// One skip, as seen from a record that it can pass over.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    pub runs: ValueId,
    pub early: bool,
    pub outer: Guards,
}

impl Value {
    /// Whether it holds or does not, rather than being a number or a list of skips.
    pub fn is_condition(self) -> bool {
        use Value::*;
        matches!(self, Always | Not(_) | Both(..) | IsUnset(_) | Compare { .. } | Bit { .. } | HasLabel(..))
            || matches!(self, Status { .. } | UnknownTest(..) | Reached { .. })
    }

    /// The same with something else in place of each operand.
    pub fn map<T>(self, mut to: impl FnMut(ValueId) -> T) -> Value<T> {
        use Value::*;
        match self {
            Number(number) => Number(number),
            Label(label) => Label(label),
            Given(number) => Given(number),
            Parameter { number, holds, since } => Parameter { number, holds: to(holds), since },
            Indirect { number, at } => Indirect { number: to(number), at },
            Filled { kept, with, bytes } => Filled { kept, with: to(with), bytes },
            Operation(operation, left, right) => Operation(operation, to(left), to(right)),
            PatchVariable(number) => PatchVariable(to(number)),
            Request { kind, feature, count, repeats } => Request { kind, feature, count: to(count), repeats },
            OtherVersion(grf) => OtherVersion(to(grf)),
            OtherParameter { grf, number } => OtherParameter { grf: to(grf), number: to(number) },
            Either { when, then, otherwise } => Either { when: to(when), then: to(then), otherwise: to(otherwise) },
            Unsettled { before, cause, ordinal } => Unsettled { before: to(before), cause, ordinal },
            Always => Always,
            Not(condition) => Not(to(condition)),
            Both(first, second) => Both(to(first), to(second)),
            IsUnset(parameter) => IsUnset(to(parameter)),
            Compare { relation, left, mask, right, size, is_variable } => {
                Compare { relation, left: to(left), right: to(right), mask: mask.map(to), size, is_variable }
            }
            Bit { of, bit, is_variable } => Bit { of: to(of), bit: to(bit), is_variable },
            HasLabel(table, label) => HasLabel(table, to(label)),
            Status { status, grf, mask } => Status { status, grf: to(grf), mask },
            UnknownTest(test, left, right) => UnknownTest(test, to(left), to(right)),
            Reached { skips, when } => Reached { skips: to(skips), when: to(when) },
            Guards { runs, early, outer } => Guards { runs: to(runs), early, outer: outer.map(to) },
        }
    }

    /// As `map`, but without whether a skip is early, which matters only to assignments and messages.
    fn essence<T>(self, to: impl FnMut(ValueId) -> T) -> Value<T> {
        match self.map(to) {
            Value::Guards { runs, outer, .. } => Value::Guards { runs, early: false, outer },
            other => other,
        }
    }
}

/// Each expression of a file once.
#[derive(Clone, Debug)]
pub struct Values {
    all: IndexSet<Value, FxBuildHasher>,
    /// For each expression, a number that it shares with those that differ only in how much is known of a parameter.
    identities: Vec<u32>,
    distinct: IndexSet<Value<u32>, FxBuildHasher>,
    /// For each parameter and variable, the moments at which it has just been changed.
    changes: Vec<Vec<Moment>>,
    /// The same for assignments that may have changed any parameter.
    indirect_changes: Vec<Moment>,
    now: Moment,
    /// The expressions that are written as a name, and those that are too long to be written inside others.
    pub(super) names: FxHashMap<Value, String>,
    /// Whether numbers are written as constants, and the sign of a difference as a comparison.
    pub is_for_people: bool,
    pub(super) apart: FxHashSet<ValueId>,
    /// If expressions with one short text count as the same: those texts.
    texts: Option<IndexSet<String, FxBuildHasher>>,
}

impl Default for Values {
    fn default() -> Values {
        let (all, identities, distinct, indirect_changes, now, names, is_for_people, apart, texts) = Default::default();
        Values {
            all,
            identities,
            distinct,
            changes: vec![Vec::new(); 256],
            indirect_changes,
            now,
            names,
            is_for_people,
            apart,
            texts,
        }
    }
}

impl std::ops::Index<ValueId> for Values {
    type Output = Value;

    fn index(&self, id: ValueId) -> &Value {
        &self.all[id.0 as usize]
    }
}

impl Values {
    pub(super) fn add(&mut self, value: Value) -> ValueId {
        let (index, is_new) = self.all.insert_full(value);
        if is_new {
            let identity = match self.texts.is_some().then(|| self.text(value)).zip(self.texts.as_mut()) {
                Some((text, texts)) => texts.insert_full(text).0,
                None => self.distinct.insert_full(self.identify(value)).0,
            };
            self.identities.push(identity as u32);
        }
        ValueId(index as u32)
    }

    pub(super) fn reserve(&mut self, more: usize) {
        self.all.reserve(more);
        self.distinct.reserve(more);
    }

    /// Takes expressions with one short text for the same, as snapshots of format 1 did. They need not be.
    pub fn by_text() -> Values {
        Values { texts: Some(IndexSet::default()), ..Values::default() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (ValueId, Value)> {
        (0..).map(ValueId).zip(self.all.iter().copied())
    }

    /// From now on the expression is written as this name.
    pub fn name(&mut self, value: Value, name: String) {
        self.names.insert(value, name);
    }

    pub(super) fn set_apart(&mut self, id: ValueId) {
        self.apart.insert(id);
    }

    pub(super) fn not(&mut self, condition: ValueId) -> ValueId {
        if let Value::Not(opposite) = self[condition] { opposite } else { self.add(Value::Not(condition)) }
    }

    /// What an expression has in common with those that are certain to have its value.
    pub fn identify(&self, value: Value) -> Value<u32> {
        match value.essence(|id| self.identity(id)) {
            Value::Parameter { number, since, .. } => Value::Parameter { number, holds: 0, since },
            other => other,
        }
    }

    fn identity(&self, id: ValueId) -> u32 {
        self.identities[id.0 as usize]
    }

    /// Whether two expressions are certain to have one value.
    pub fn are_same(&self, first: ValueId, second: ValueId) -> bool {
        self.identity(first) == self.identity(second)
    }

    /// From the latest skip outwards.
    pub fn guards(&self, guards: Guards) -> impl Iterator<Item = Guard> + Clone {
        let guard = |guards: Guards| match self[guards?] {
            Value::Guards { runs, early, outer } => Some(Guard { runs, early, outer }),
            _ => None,
        };
        std::iter::successors(guard(guards), move |inner| guard(inner.outer))
    }

    /// Whether a record under `earlier` has counted, given that one under `later` does.
    pub fn follows(&self, earlier: Guards, later: Guards) -> bool {
        // What both have from the same skips needs no look. Outer guards have lower ids, and so the two ways meet there.
        let (mut first, mut second, mut missing) = (earlier, later, FxHashSet::default());
        while let Some(guard) = self.guards(first).next().filter(|_| first != second) {
            if first > second {
                missing.insert(self.identity(guard.runs));
                first = guard.outer;
            } else {
                second = self.guards(second).next().and_then(|guard| guard.outer);
            }
        }
        let is_last = |guard: Guard| missing.remove(&self.identity(guard.runs)) && missing.is_empty();
        first == earlier || self.guards(later).any(is_last)
    }

    /// Whether the latest skip of each lets a record run just where that of the other does not.
    pub fn complement(&self, first: Guards, second: Guards) -> bool {
        let denies =
            |one: Guard, other: Guard| matches!(self[one.runs], Value::Not(runs) if self.are_same(runs, other.runs));
        let latest = self.guards(first).next().zip(self.guards(second).next());
        latest.is_some_and(|(first, second)| denies(first, second) || denies(second, first))
    }

    /// While the file is read, the moment so far; afterwards the last.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// Notes a change to a parameter or a variable, or without a number to any parameter.
    pub(super) fn change(&mut self, number: Option<u8>) {
        self.now.0 += 1;
        number.map_or(&mut self.indirect_changes, |number| &mut self.changes[usize::from(number)]).push(self.now);
    }

    /// When a parameter or a variable was last changed, as seen from some moment.
    pub fn last_change(&self, number: u8, at: Moment) -> Moment {
        let last = |changes: &[Moment]| changes[..changes.partition_point(|&change| change <= at)].last().copied();
        let indirect = last(&self.indirect_changes).filter(|_| number < parameter::FIRST_VARIABLE);
        last(&self.changes[usize::from(number)]).max(indirect).unwrap_or_default()
    }

    pub fn fingerprints(&self) -> Fingerprints {
        let mut fingerprints = Fingerprints(Vec::with_capacity(self.all.len()));
        for &value in &self.all {
            fingerprints.0.push(fingerprints.of(value));
        }
        fingerprints
    }
}

/// For each expression a hash of all that it is made of, by which those of two files can be compared.
pub struct Fingerprints(Vec<u64>);

impl Fingerprints {
    pub fn of_id(&self, id: ValueId) -> u64 {
        self.0[id.0 as usize]
    }

    pub fn of(&self, value: Value) -> u64 {
        let mut hasher = DefaultHasher::new();
        match value.essence(|id| self.of_id(id)) {
            // When a parameter got its value does not matter.
            Value::Parameter { number, holds, .. } => Value::Parameter { number, holds, since: Moment::END },
            other => other,
        }
        .hash(&mut hasher);
        hasher.finish()
    }
}
