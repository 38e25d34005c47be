//! Follows one question through the groups, along each way that it can take.
//!
//! A group is entered once for each situation that it can tell apart, and only so often in all. Going back from a way
//! takes back the facts and the stores that were made on it.

use super::needs::{Needs, Registers};
use super::range::{Range, SETTINGS_BIT, hash};
use super::settings::Settings;
use super::shared_list::SharedList;
use super::{Answers, End, Ending, Entry, Fact, FactId, Place, Question, ReadId, Unstable, Way};
use crate::graph::{Choice, Graph, GroupId, Guards, Header, Kind, Target};
use crate::grf::actions::Field;
use crate::spec::callback_numbers::ARTICULATED_PART;
use crate::spec::{Answer, Kept, Operator, Results, Stage};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Each group may be entered in so many situations for a question. More draw on what all have to spare.
const SITUATIONS: u8 = 4;
/// Only the latest facts of a way are looked at.
const FACTS_IN_VIEW: usize = 48;
/// A procedure with more results than this keeps the lowest and the highest, and one range for those between.
const RETURNS: usize = 32;
const FAILED_PROCEDURE: i32 = crate::spec::FAILED_PROCEDURE as i32;
const PART_IDS: usize = 1 << 14;

/// A hash of what comes of a way. Ways with the same digest give the same answers.
pub(super) type Digest = u64;
const FAILS: Digest = 0;

/// One way in which a procedure ends.
#[derive(Clone)]
pub(super) struct Return {
    pub value: Range,
    /// The earliest comes first.
    pub facts: SharedList<Fact>,
    pub stores: Vec<(u8, Range)>,
}

#[derive(Clone, Default)]
pub(super) struct Summary {
    pub digest: Digest,
    /// For a procedure.
    pub returns: Option<Rc<[Return]>>,
    /// A variable that changes too soon, and decides how the procedure ends.
    pub changes: Option<ReadId>,
}

/// The group at hand, while it is part of a procedure.
pub(super) struct Call {
    start: Mark,
    returns: Vec<Return>,
    changes: Option<ReadId>,
}

/// What holds on the way at hand, besides the registers.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub facts: Option<FactId>,
    pub last_result: Range,
    /// How many switches have still to pick this question out by a range, before the way is one that is meant for it.
    pub unpicked: u8,
    /// A variable that changes too soon has led here.
    pub is_steered: bool,
    /// The caller of the procedure at hand takes all bits of its result.
    pub is_used: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    state: State,
    stores: usize,
}

/// What is remembered of a group from one way to the next.
#[derive(Clone, Copy, Default)]
struct Visits {
    question: u16,
    count: u8,
    is_drawn: bool,
    /// The last question about a built thing that came here.
    when_built: u16,
}

pub(super) struct Walker<'a> {
    pub graph: &'a Graph<'a>,
    pub settings: Settings<'a>,
    pub answers: Answers,
    pub question: Question,
    pub state: State,
    pub registers: Vec<Range>,
    /// How many more steps all groups together may take beyond their own share.
    pub spare: usize,
    /// How many more ways the switch at hand may split into.
    pub splits_left: usize,
    pub variables: super::variables::Known,
    entry: usize,
    grf_version: u8,
    needs: Vec<Needs>,
    passed: Registers,
    /// Each register that has been stored, with what it held before.
    stores: Vec<(u8, Range)>,
    call: Option<Call>,
    visits: Vec<Visits>,
    summaries: FxHashMap<u64, Summary>,
    noted: FxHashSet<u64>,
}

impl<'a> Walker<'a> {
    pub fn new(graph: &'a Graph<'a>, header: &'a Header, question: Question) -> Self {
        let (needs, passed) = super::needs::needs(graph);
        Walker {
            graph,
            settings: Settings::new(graph, header),
            answers: Answers::default(),
            question,
            state: State { facts: None, last_result: Range::exactly(0), unpicked: 0, is_steered: false, is_used: true },
            // That a register is read before it is stored is another rule's matter.
            registers: (0..=u8::MAX).map(|register| Range::unknown(hash(("register", register)))).collect(),
            spare: 0,
            splits_left: 0,
            variables: Default::default(),
            entry: 0,
            grf_version: header.grf_version,
            visits: vec![Visits::default(); needs.len()],
            needs,
            passed,
            stores: Vec::new(),
            call: None,
            summaries: Default::default(),
            noted: Default::default(),
        }
    }

    /// Puts a question to the entries from this index on.
    pub fn ask(&mut self, question: Question, first_entry: usize) {
        self.question = question;
        self.answers.questions.push(question);
        self.summaries.clear();
        self.noted.clear();
        self.variables.clear();
        self.state.unpicked = question.pickings();
        let parts = (question.row.kept != Kept::No && question.stage == Stage::Built).then(|| self.parts());
        for index in first_entry..self.answers.entries.len() {
            let entry @ Entry { record, choice, .. } = self.answers.entries[index];
            // Nothing is kept of a vehicle that can never be built.
            if entry.is_unsold && parts.as_ref().is_some_and(|parts| parts.get(entry.id as usize) != Some(&true)) {
                continue;
            }
            if let (true, Target::Group(group)) = (question.is_put_to(&entry), choice.target) {
                self.answers.entries[index].has_graphics = self.needs[group.index()].has_graphics;
                self.entry = index;
                self.undoing(|walker| walker.take(record, choice, Range::exactly(0)));
            }
        }
    }

    /// By id, whether a vehicle of the feature at hand can be an articulated part.
    fn parts(&self) -> Vec<bool> {
        let mut parts = vec![false; PART_IDS];
        for (ending, question, value) in self.answers.numbers() {
            let is_part = question.callback() == ARTICULATED_PART.number && question.feature == self.question.feature;
            if is_part && !ending.is_procedure {
                // Before GRF version 8, an id has seven bits.
                let ids = (value.low..=value.high).take(PART_IDS).map(|result| result as usize % PART_IDS);
                ids.for_each(|id| parts[if self.grf_version < 8 { id % 0x80 } else { id }] = true);
            }
        }
        parts
    }

    pub fn way(&self) -> Way {
        Way {
            question: self.answers.questions.len() as u32 - 1,
            entry: self.entry as u32,
            facts: self.state.facts,
            is_whole: true,
        }
    }

    /// Those of the Action 3 at hand. Settings under which it is skipped lead nowhere.
    pub fn guards(&self) -> Guards {
        self.graph.node(self.answers.entries[self.entry].record as usize).guards
    }

    /// Whether this has not yet been noted for the question.
    pub fn is_news(&mut self, what: impl std::hash::Hash) -> bool {
        self.noted.insert(hash(what))
    }

    /// Whether the same question comes to this group once the thing is built.
    pub fn serves_built(&self, group: GroupId<Field>) -> bool {
        let [.., before, now] = &self.answers.questions[..] else { return false };
        let is_same = before.row.role == now.row.role || now.is_graphics();
        is_same && usize::from(self.visits[group.index()].when_built) == self.answers.questions.len() - 1
    }

    fn mark(&self) -> Mark {
        Mark { state: self.state, stores: self.stores.len() }
    }

    pub fn undoing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.mark();
        let result = stacker::maybe_grow(1 << 16, 1 << 22, || work(self));
        for (register, before) in self.stores.drain(mark.stores..).rev() {
            self.registers[usize::from(register)] = before;
        }
        self.state = mark.state;
        result
    }

    /// Gives what the store adds to the digest of the way.
    pub fn store(&mut self, register: u8, value: Range) -> Digest {
        self.stores.push((register, std::mem::replace(&mut self.registers[usize::from(register)], value)));
        if self.call.is_some() && self.passed.contains(register) { hash((register, value.digest())) } else { 0 }
    }

    pub fn learn(&mut self, fact: Fact) {
        self.state.facts = Some(self.answers.facts.push(Fact { earlier: self.state.facts, ..fact }));
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.answers.facts_from(self.state.facts).take(FACTS_IN_VIEW).filter(|fact| !fact.is_example)
    }

    /// A value, less what the way here has ruled out.
    pub fn narrowed(&self, value: Range) -> Range {
        let fact = value.known().is_none().then(|| self.facts().find(|fact| fact.name == value.name)).flatten();
        fact.and_then(|fact| value.within(fact.low, fact.high)).unwrap_or(value)
    }

    /// Goes each of several ways. `changes` is a variable that decides between them and changes too soon.
    pub fn split<T>(
        &mut self,
        ways: impl IntoIterator<Item = T>,
        changes: Option<ReadId>,
        mut go: impl FnMut(&mut Self, T) -> Digest,
    ) -> Digest {
        let (mut first, mut all, mut differs) = (None, 0, false);
        for way in ways {
            let digest = self.undoing(|walker| {
                walker.state.is_steered |= changes.is_some() && walker.question.row.rounds.is_some();
                go(walker, way)
            });
            differs |= *first.get_or_insert(digest) != digest;
            all = hash((all, digest));
        }
        if differs {
            self.depends_on(changes);
        }
        if differs { all } else { first.unwrap_or(FAILS) }
    }

    fn depends_on(&mut self, changes: Option<ReadId>) {
        match (changes, &mut self.call) {
            (None, _) => {}
            (Some(_), Some(call)) => call.changes = call.changes.or(changes),
            (Some(read), None) => {
                if self.is_news(("unstable", read)) {
                    self.answers.unstable.push(Unstable { way: self.way(), read });
                }
            }
        }
    }

    /// Leaves a group, whose own value is `value`.
    pub fn take(&mut self, record: u32, choice: Choice<Field>, value: Range) -> Digest {
        let place = Place { record, at: choice.at };
        match choice.target {
            Target::Group(group) => self.go_to(group, place),
            Target::Result(field) => self.written_result(field, place),
            Target::Computed => self.end(End::Number { value, is_computed: true }, place),
            Target::Sprites(_) => self.end(End::Graphics, place),
            Target::Failed => self.fail(),
        }
    }

    fn go_to(&mut self, group: GroupId<Field>, from: Place) -> Digest {
        let (groups, index) = (&self.graph.groups, group.index());
        let has_answer = self.needs[index].answers[usize::from(self.question.callback() != 0)];
        let is_for_others = self.state.unpicked == self.question.pickings();
        let is_normal_failure = self.question.callback() != 0 && (is_for_others || self.visits[index].is_drawn);
        if is_normal_failure && !has_answer && self.call.is_none() {
            return FAILS;
        }
        self.visits[index].is_drawn |= self.question.callback() == 0 && self.call.is_none();
        match groups.all[group].kind {
            Kind::Sets(_) if !has_answer => self.end(End::Graphics, from),
            Kind::Layout(_) => self.end(End::Graphics, from),
            Kind::Production(production) => {
                let production = &groups.productions[production];
                let again = match production.again.known() {
                    Some(again) if production.in_registers => self.narrowed(self.registers[usize::from(again as u8)]),
                    Some(again) => Range::exactly(again as i32),
                    None => Range::unknown(0),
                };
                self.end(End::Production { again }, from)
            }
            _ => match self.dispatch(group) {
                Some((record, choice)) => self.undoing(|walker| walker.take(record, choice, walker.state.last_result)),
                None => {
                    let summary = self.enter(group, self.call.is_some());
                    for inner in summary.returns.as_deref().unwrap_or_default() {
                        self.give_back(inner.clone());
                    }
                    self.depends_on(summary.changes);
                    summary.digest
                }
            },
        }
    }

    pub fn enter(&mut self, group: GroupId<Field>, is_procedure: bool) -> Summary {
        let key = self.situation(group, is_procedure);
        if let Some(known) = self.summaries.get(&key) {
            return known.clone();
        }
        let (question, visits) = (self.answers.questions.len() as u16, &mut self.visits[group.index()]);
        visits.count = if visits.question == question { visits.count.saturating_add(1) } else { 1 };
        visits.question = question;
        if self.question.stage == Stage::Built {
            visits.when_built = question;
        }
        let (record, kind) = (self.graph.groups.all[group].record, &self.graph.groups.all[group].kind);
        let steps = if let Kind::Switch(switch) = kind { switch.terms.len() + switch.cases.len() } else { 1 };
        if visits.count > SITUATIONS && !self.spend(steps) {
            // Nothing is said of what lies beyond, and all that comes here counts as one answer.
            let digest = hash(group.index());
            let value = Range::between(0, FAILED_PROCEDURE, key);
            let stores = self.passed.iter().map(|register| (register, Range::unknown(hash((key, register)))));
            let returns =
                is_procedure.then(|| [Return { value, facts: SharedList::EMPTY, stores: stores.collect() }].into());
            return Summary { digest, returns, changes: None };
        }
        let call = is_procedure.then(|| Call { start: self.mark(), returns: Vec::new(), changes: None });
        let outer = (std::mem::replace(&mut self.call, call), self.splits_left);
        let digest = self.undoing(|walker| match kind {
            Kind::Switch(switch) => walker.switch(group, switch),
            Kind::Random(random) => walker.random(record, random),
            Kind::Sets(lists) => {
                let choices = lists.iter().flat_map(|&list| &walker.graph.groups.choices[list]);
                walker.split(choices, None, |walker, &choice| walker.take(record, choice, Range::exactly(0)))
            }
            Kind::Layout(_) | Kind::Production(_) => walker.fail(),
        });
        self.splits_left = outer.1;
        let call = std::mem::replace(&mut self.call, outer.0);
        let changes = call.as_ref().and_then(|call| call.changes);
        let summary = Summary { digest, changes, returns: call.map(|call| fewer(call.returns, key)) };
        self.summaries.insert(key, summary.clone());
        summary
    }

    pub fn spend(&mut self, steps: usize) -> bool {
        self.spare = self.spare.saturating_sub(steps);
        self.spare > 0
    }

    /// A hash of all that the group can tell of the way here.
    fn situation(&self, group: GroupId<Field>, is_procedure: bool) -> u64 {
        let (needs, State { unpicked, is_steered, is_used, last_result, .. }) =
            (&self.needs[group.index()], self.state);
        let (mut key, mut variables) =
            (hash((group.index(), is_procedure, unpicked, is_steered, is_used)), needs.variables);
        let registers = needs.registers.iter().map(|register| &self.registers[usize::from(register)]);
        for value in registers.chain(needs.last_result.then_some(&last_result)) {
            key = hash((key, value.digest(), value.origin.filter(|_| needs.last_result)));
            variables |= value.reads;
        }
        if variables & SETTINGS_BIT != 0 {
            key = hash((key, self.guards()));
        }
        let facts = self.facts().filter(|fact| fact.reads != 0 && fact.reads & !variables == 0);
        facts.fold(key, |key, fact| hash((key, fact.name, fact.low, fact.high)))
    }

    pub fn fail(&mut self) -> Digest {
        self.give_silently(Range { is_failure: true, ..Range::exactly(FAILED_PROCEDURE) });
        FAILS
    }

    /// Ends with a number that no rule is to look at.
    pub fn give_silently(&mut self, value: Range) -> Digest {
        self.give_back(Return { value, facts: SharedList::EMPTY, stores: vec![] });
        value.digest()
    }

    pub fn end(&mut self, end: End, place: Place) -> Digest {
        let State { unpicked, is_steered, is_used, .. } = self.state;
        let (is_procedure, is_meant) = (self.call.is_some(), unpicked == 0);
        let (digest, origin) = match end {
            End::Number { value, .. } | End::Production { again: value } => (value.digest(), value.origin),
            End::Graphics => (FAILS, None),
        };
        let is_expected = matches!(end, End::Graphics) && (!is_meant || self.question.row.answer == Answer::Graphics);
        if !is_expected && self.is_news((place, origin, digest, is_procedure, is_meant, is_steered, is_used)) {
            let is_whole = !matches!(end, End::Number { value, .. } if value.known().is_none());
            self.answers.endings.push(Ending {
                way: Way { is_whole, ..self.way() },
                place,
                end,
                is_procedure,
                is_used,
                is_meant,
                is_steered,
            });
        }
        let End::Number { value, .. } = end else { return self.fail() };
        if is_procedure {
            let cut = value.apply(Operator::And, Range::exactly(Results::MOST.into()), 4);
            self.give_silently(Range { origin: origin.or(Some(place)), ..cut });
        } else {
            self.depends_on(value.changes);
        }
        digest
    }

    /// Ends the procedure at hand, if there is one, with what has happened since its group was entered.
    fn give_back(&mut self, mut inner: Return) {
        let Some(Call { start, .. }) = self.call else { return };
        let mut next = self.state.facts;
        while let Some(fact) = next.filter(|_| next != start.state.facts && inner.facts.len() < FACTS_IN_VIEW) {
            inner.facts.push_front(self.answers.facts[fact]);
            next = self.answers.facts[fact].earlier;
        }
        for &(register, _) in &self.stores[start.stores..] {
            if self.passed.contains(register) && inner.stores.iter().all(|store| store.0 != register) {
                inner.stores.push((register, self.registers[usize::from(register)]));
            }
        }
        if let Some(call) = &mut self.call {
            call.returns.push(inner);
        }
    }
}

/// Of the ways that end alike, the first stands for all.
fn fewer(mut returns: Vec<Return>, name: u64) -> Rc<[Return]> {
    let stored = |one: &Return| one.stores.iter().fold(0, |all, store| all ^ hash((store.0, store.1.digest())));
    returns.sort_by_cached_key(|one| (one.value.low, one.value.digest(), stored(one)));
    returns.dedup_by(|later, first| {
        let is_alike = later.value.digest() == first.value.digest() && stored(later) == stored(first);
        // What holds on only one of the two ways would keep the caller from ways that the other can take.
        let weakened = |fact: &Fact| {
            (!fact.is_example && later.facts.iter().all(|other| other != fact))
                .then_some(Fact { is_example: true, ..*fact })
        };
        if let Some(facts) = is_alike.then(|| first.facts.changed(&weakened)).flatten() {
            first.facts = facts;
        }
        is_alike
    });
    if returns.len() > RETURNS {
        let between: Vec<Return> = returns.drain(RETURNS / 2..returns.len() + 1 - RETURNS / 2).collect();
        returns.push(joined(&between, name));
    }
    returns.into()
}

/// One return that stands for several.
pub(super) fn joined(returns: &[Return], name: u64) -> Return {
    let values = || returns.iter().map(|one| one.value);
    let (low, high) = (values().map(|value| value.low).min(), values().map(|value| value.high).max());
    let changes = values().find_map(|value| value.changes);
    let mut registers: Vec<u8> = returns.iter().flat_map(|one| &one.stores).map(|store| store.0).collect();
    registers.sort_unstable();
    registers.dedup();
    Return {
        value: Range { changes, ..Range::between(low.unwrap_or(0), high.unwrap_or(FAILED_PROCEDURE), name) },
        facts: SharedList::EMPTY,
        stores: registers.into_iter().map(|register| (register, Range::unknown(hash((name, register))))).collect(),
    }
}
