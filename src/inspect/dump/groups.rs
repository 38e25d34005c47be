//! Switches, groups and sprite sets. Each is shown once, under the first item that reaches it, and named after that.

use super::cases::{CaseNames, slot_name};
use super::expression::{Variables, Writer};
use super::facts::{Facts, Placed};
use super::old::{COMPUTED, FAILED, WITHOUT_ENGINES};
use super::outline::{Names, Outline};
use super::phrase::{Definition, Hexadecimal, Mark, Phrase, list};
use super::properties::TOO_EARLY;
use super::results::Purpose;
use super::{Style, layouts};
use crate::graph::spelling::Number;
use crate::graph::{
    Case, Choice, Group, GroupId, Item, Kind, Meaning, Node, Random, Reference, Space, SpriteSet, Switch, Target,
};
use crate::grf::actions::{Action, Field, Production};
use crate::spec::{Feature, Table, special};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Group(GroupId<Field>),
    /// With its number.
    Set(SpriteSet, u32),
}

/// What one definition shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct View {
    subject: Subject,
    /// The subject may have been skipped, which leaves what it replaced.
    is_doubtful: bool,
    purpose: Purpose,
}

pub struct Definitions<'d> {
    facts: &'d Facts<'d>,
    pub names: Names,
    known: FxHashMap<View, Definition>,
    waiting: VecDeque<(Definition, View)>,
    /// For each record, whether it is an Action 2 that is shown, or the first sprite of such a set.
    reached: Vec<bool>,
    /// For each group, whether it can lead to a callback's result.
    has_results: Vec<bool>,
    /// The records of each sprite set.
    pub sets: FxHashMap<usize, Range<usize>>,
    variables: Variables,
}

impl<'d> Definitions<'d> {
    pub fn new(facts: &'d Facts<'d>) -> Self {
        let mut has_results = Vec::with_capacity(facts.graph.groups.all.len());
        for group in facts.graph.groups.all.iter() {
            let mut found = false;
            facts.graph.references(group, |reference| match reference.target {
                Some(Target::Result(_)) => found |= !matches!(group.kind, Kind::Sets(_)),
                Some(Target::Group(other)) => found |= has_results[other.index()],
                _ => {}
            });
            has_results.push(found);
        }
        let (reached, (names, known, waiting, sets, variables)) =
            (vec![false; facts.grf.records.len()], Default::default());
        Definitions { facts, names, known, waiting, reached, has_results, sets, variables }
    }

    /// Writes an item's graphics, and all that they are the first to lead to.
    pub fn of_item(&mut self, title: &str, feature: Feature, item: &Item, out: &mut Outline) {
        self.names.start(title.replace(' ', "_"));
        let (facts, graph) = (self.facts, self.facts.graph);
        for node in &item.graphics {
            let (Some(Action::Graphics { cargos, is_override, .. }), &Meaning::Graphics { choices, engines }) =
                (node.action(), &node.meaning)
            else {
                continue;
            };
            let (placed, mut name) = (facts.at(node), Phrase::of("graphics"));
            match engines.and_then(|engines| graph.node(engines).action()) {
                Some(Action::Graphics { ids, .. }) => {
                    name.add((" behind ", list(ids.iter().map(|id| facts.item(feature, id.value)))))
                }
                _ => name.add(is_override.then_some(Mark::Reworded(&WITHOUT_ENGINES))),
            }
            placed.line(out, 1, name, "");
            let defined = item.properties.iter().find(|it| it.assignment.row.first).filter(|_| !facts.style.is_old());
            out.add(defined.is_some_and(|defined| defined.node.record > node.record).then_some(TOO_EARLY));
            let slot = |slot| slot_name(facts, feature, slot);
            let slots = cargos.iter().map(|&(cargo, _)| Phrase::of(placed.spelled(cargo, slot)));
            let slots = slots.chain(feature.reads_default().then(|| Phrase::of("default")));
            for (slot, &choice) in slots.zip(&graph.groups.choices[choices]) {
                out.line(2, slot, self.target(placed, node.reference(choice), Purpose::Unknown));
            }
        }
        self.define_waiting(out);
    }

    /// Writes what no item reaches.
    pub fn unused(&mut self, out: &mut Outline) {
        self.names.start("unused".to_owned());
        for node in self.facts.graph.nodes.iter().rev() {
            let group = if let Meaning::Group(group) = node.meaning { Some(Subject::Group(group)) } else { None };
            for subject in group.into_iter().chain(node.sets().map(|(number, set)| Subject::Set(set, number))) {
                if !self.first_record(subject).is_some_and(|record| self.reached[record]) {
                    self.refer(subject, false, Purpose::Unknown);
                    self.define_waiting(out);
                }
            }
        }
    }

    fn node(&self, subject: Subject) -> &'d Node<'d> {
        let graph = self.facts.graph;
        graph.node(match subject {
            Subject::Group(group) => graph.groups.all[group].record,
            Subject::Set(set, _) => set.action,
        } as usize)
    }

    /// Those of a set's sprites that are there.
    fn records(&self, set: SpriteSet) -> Range<usize> {
        let (first, end) = (set.first as usize, self.facts.graph.node(set.action as usize).followers.end);
        first.min(end)..end.min(first + usize::from(set.count))
    }

    fn first_record(&self, subject: Subject) -> Option<usize> {
        match subject {
            Subject::Group(_) => Some(self.node(subject).record),
            Subject::Set(set, _) => self.records(set).next(),
        }
    }

    fn refer(&mut self, subject: Subject, is_doubtful: bool, purpose: Purpose) -> Definition {
        let graph = self.facts.graph;
        let matters = match (subject, purpose) {
            (Subject::Group(group), Purpose::Property) => {
                matches!(&graph.groups.all[group].kind, Kind::Switch(switch) if graph.is_on(switch, special::CALLBACK_INFO_1))
            }
            (Subject::Group(group), Purpose::Callback(..) | Purpose::Text | Purpose::Value(..)) => {
                self.has_results[group.index()]
            }
            _ => false,
        };
        let view = View { subject, is_doubtful, purpose: if matters { purpose } else { Purpose::Unknown } };
        if let Some(record) = self.first_record(subject) {
            self.reached[record] = true;
        }
        if let Some(&definition) = self.known.get(&view) {
            return definition;
        }
        let record = self.first_record(subject).filter(|_| !is_doubtful);
        let name = self.facts.source.zip(record).and_then(|(file, record)| file.block_name(record as u32));
        // A name that a macro has put together is not written in one place.
        let name = name.filter(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'));
        *self.known.entry(view).or_insert_with(|| {
            let definition = if let Some(name) = name { self.names.add_named(&name) } else { self.names.add() };
            self.waiting.push_back((definition, view));
            definition
        })
    }

    fn target(&mut self, placed: Placed, reference: Reference, purpose: Purpose) -> Phrase {
        self.marked_target(placed, reference, purpose, Mark::Reference)
    }

    fn marked_target(
        &mut self,
        placed: Placed,
        Reference { field, target }: Reference,
        purpose: Purpose,
        mark: fn(Definition) -> Mark,
    ) -> Phrase {
        let subject = match target {
            Some(Target::Result(_)) if field.patched => {
                return Phrase::of(("return ", placed.number(Field { value: field.value & 0x7FFF, ..field })));
            }
            Some(Target::Result(Field { value, .. })) => return Phrase::of(("return ", purpose.result(placed, value))),
            _ if field.patched => return Phrase::of(("id ", placed.number(field))),
            Some(Target::Computed) => return Phrase::of(Mark::Reworded(&COMPUTED)),
            Some(Target::Failed) => return Phrase::of(Mark::Reworded(&FAILED)),
            None => return Phrase::of(("undefined id ", field.value)),
            Some(Target::Group(group)) if self.is_failure(group, placed.node) => {
                self.pass_over(group);
                return Phrase::of("CB_FAILED");
            }
            Some(Target::Group(group)) => Subject::Group(group),
            Some(Target::Sprites(set)) => Subject::Set(set, field.value),
        };
        let is_doubtful = !self.facts.graph.values.follows(self.node(subject).guards, placed.node.guards);
        Phrase::of(mark(self.refer(subject, is_doubtful, purpose)))
    }

    /// Whether it is what NML makes of `CB_FAILED`: 0 where sprites are wanted, and no number for any callback.
    fn is_failure(&self, group: GroupId<Field>, user: &Node) -> bool {
        let (graph, group) = (self.facts.graph, &self.facts.graph.groups.all[group]);
        let Kind::Switch(switch) = &group.kind else { return false };
        let (&[case], node) = (&graph.groups.cases[switch.cases], graph.node(group.record as usize)) else {
            return false;
        };
        let is_production = |group: GroupId<Field>| matches!(graph.groups.all[group].kind, Kind::Production(_));
        !self.facts.style.is_old()
            && case.bounds() == Some((0, 0))
            && matches!(case.choice.target, Target::Result(Field { value: 0, .. }))
            && graph.has_only_tests(node.guards)
            && graph.values.follows(node.guards, user.guards)
            && node.fills.is_empty()
            && graph.is_on(switch, special::CALLBACK)
            && graph.groups.terms[switch.terms].iter().all(|term| term.mask.value & 0xFFFF == 0xFFFF)
            && (graph.fails_by_default(switch)
                || matches!(switch.default.target, Target::Group(it) if is_production(it)))
    }

    /// Keeps a group whose contents cannot matter, and the empty one that it leads to, from counting as unused.
    fn pass_over(&mut self, group: GroupId<Field>) {
        let graph = self.facts.graph;
        if !std::mem::replace(&mut self.reached[graph.groups.all[group].record as usize], true) {
            graph.references(&graph.groups.all[group], |reference| {
                if let Some(Target::Group(next)) = reference.target {
                    self.reached[graph.groups.all[next].record as usize] = true;
                }
            });
        }
    }

    fn define_waiting(&mut self, out: &mut Outline) {
        while let Some((definition, view)) = self.waiting.pop_front() {
            out.define(definition, "");
            match view.subject {
                _ if view.is_doubtful => self.either(view, out),
                Subject::Group(group) => self.group(&self.facts.graph.groups.all[group], view.purpose, out),
                Subject::Set(set, _) => {
                    out.add("sprites");
                    for (index, record) in self.records(set).enumerate() {
                        out.line(2, index, self.facts.data(record));
                    }
                    self.sets.insert(definition.0, self.records(set));
                }
            }
        }
    }

    /// A definition that can be skipped, and the one that it replaces.
    fn either(&mut self, View { subject, purpose, .. }: View, out: &mut Outline) {
        let (graph, node) = (self.facts.graph, self.node(subject));
        out.add("either");
        self.facts.at(node).line(out, 2, "loaded", Mark::Reference(self.refer(subject, false, purpose)));
        let replaced = match subject {
            Subject::Set(_, number) => node.replaced_set(number).map(|set| Subject::Set(set, number)),
            Subject::Group(_) => match graph.definition(Space::Groups, node.group_id().value, node.record) {
                Some(&Node { meaning: Meaning::Group(group), .. }) => Some(Subject::Group(group)),
                _ => None,
            },
        };
        let Some(replaced) = replaced else { return };
        let (earlier, values) = (self.node(replaced).guards, &graph.values);
        let is_doubtful = !values.follows(earlier, node.guards) && !values.complement(earlier, node.guards);
        out.line(2, "otherwise", Mark::Reference(self.refer(replaced, is_doubtful, purpose)));
    }

    /// Goes on with the line that defines it.
    fn group(&mut self, group: &Group<Field>, purpose: Purpose, out: &mut Outline) {
        let (groups, node) = (&self.facts.graph.groups, self.facts.graph.node(group.record as usize));
        let placed = self.facts.at(node);
        match &group.kind {
            Kind::Switch(switch) => self.switch(placed, group.feature, switch, purpose, out),
            Kind::Random(random) => self.random(placed, group.feature, random, purpose, out),
            Kind::Sets(lists) => {
                out.add("group");
                let names = if group.feature.is_vehicle() { ["loaded ", "loading "] } else { ["little ", "lots "] };
                for (index, (name, &sets)) in names.into_iter().zip(lists).filter(|list| !list.1.is_empty()).enumerate()
                {
                    let sets =
                        groups.choices[sets].iter().map(|&set| self.target(placed, node.reference(set), purpose));
                    out.add((if index == 0 { " " } else { ", " }, name, list(sets)));
                }
            }
            Kind::Layout(parts) => {
                out.add("layout");
                for part in &groups.parts[*parts] {
                    let own = part.references().map(|set| Some(self.target(placed, set?, Purpose::Unknown)));
                    layouts::sprite(placed, &part.sprite, own, 2, out);
                }
            }
            Kind::Production(id) => production(placed, &groups.productions[*id], out),
        }
    }

    fn switch(
        &mut self,
        placed: Placed<'d>,
        feature: Feature,
        switch: &Switch<Field>,
        purpose: Purpose,
        out: &mut Outline,
    ) {
        let (graph, node) = (self.facts.graph, placed.node);
        let calls = graph.groups.terms[switch.terms].iter().filter_map(|term| node.procedure(term));
        let calls: Vec<_> = calls.map(|call| self.target(placed, call, Purpose::Unknown)).collect();
        let scope = if switch.of_parent { feature.info().parent_scope } else { feature.info().own_scope };
        let variable =
            Writer { placed, scope, variables: &mut self.variables, subject: None }.write(switch, &calls, out);
        let names = CaseNames::new(placed, feature, switch, variable, purpose);
        let (style, cases, onward) = (self.facts.style, &graph.groups.cases[switch.cases], names.onward());
        // A switch needs a range, so NML gives one without any a range that leads where its default does.
        let id = |choice| node.outcome(choice).field.known();
        let is_always = !style.is_old()
            && matches!(cases, [only] if id(only.choice).is_some() && id(only.choice) == id(switch.default))
            && !graph.is_on(switch, special::CALLBACK)
            && purpose != Purpose::Property;
        for (index, &case @ Case { choice, .. }) in cases.iter().enumerate().filter(|_| !is_always) {
            let can_take = graph.can_take(switch, index);
            if !style.is_old() && case.bounds().is_some_and(|(low, high)| low > high) {
                // The first range is also taken if a variable is unavailable. NML fails there if it has no other.
                let is_implied = cases.len() == 1
                    && id(choice).is_some()
                    && matches!(choice.target, Target::Group(group) if self.is_failure(group, node));
                match choice.target {
                    _ if can_take && !is_implied => {
                        out.line(2, "unavailable", self.target(placed, node.outcome(choice), onward));
                    }
                    Target::Group(group) if self.is_failure(group, node) => self.pass_over(group),
                    _ => {}
                }
                continue;
            }
            let (name, onward) = names.of(&case);
            let mark = if can_take { Mark::Reference } else { Mark::Idle };
            out.line(2, name, self.marked_target(placed, node.outcome(choice), onward, mark));
        }
        // Without ranges the default counts only when a variable is missing, and is nearly always a plain 0.
        if !cases.is_empty() || !matches!(switch.default.target, Target::Result(Field { value: 0, .. })) {
            let fails = graph.fails_by_default(switch) && (style.is_old() || id(switch.default).is_some());
            let target = match fails && !style.is_old() {
                true => Phrase::of("no result"),
                false => {
                    let mark = if fails { Mark::Idle } else { Mark::Reference };
                    self.marked_target(placed, node.outcome(switch.default), onward, mark)
                }
            };
            out.line(2, if is_always { "always" } else { "default" }, target);
        }
    }

    fn random(
        &mut self,
        placed: Placed,
        feature: Feature,
        random: &Random<Field>,
        purpose: Purpose,
        out: &mut Outline,
    ) {
        let (node, counting) = (placed.node, placed.node.counting(random));
        let key = (node.group_type().byte(), counting.map(|counting| counting.byte() & 0xC0));
        let scope = feature.info().random_scopes.iter().find(|scope| (scope.kind, scope.counting) == key);
        let scope = scope.filter(|_| self.facts.style != Style::Numbers || counting.is_some());
        let scope = scope.map_or(if random.of_parent { "PARENT" } else { "SELF" }, |scope| scope.name);
        let count = counting.map(|counting| ("(", placed.spelled(counting, |count| Number(count & 0x0F)), ")"));
        out.add(("random ", scope, count, " from bit ", placed.number(random.first_bit)));
        if random.triggers.known() != Some(0) {
            let which = if random.needs_all_triggers { "all" } else { "any" };
            out.add((", anew on ", which, " of ", placed.spelled(random.triggers, Hexadecimal)));
        }
        let id = |choice: Choice<Field>| node.outcome(choice).field.known();
        let mut first = 0;
        for run in self.facts.graph.groups.choices[random.choices]
            .chunk_by(|&one, &next| id(one).is_some() && id(one) == id(next))
        {
            let last = (run.len() > 1).then(|| ("..", first + run.len() - 1));
            out.line(2, (first, last), self.target(placed, node.outcome(run[0]), purpose));
            first += run.len();
        }
    }
}

fn production(placed: Placed, production: &Production, out: &mut Outline) {
    let (opening, closing) = if production.in_registers { ("LOAD_TEMP(", ")") } else { ("", "") };
    let amount = |field| (opening, placed.number(field), closing);
    out.add("production");
    for (verb, amounts) in ["consume ", "produce "].into_iter().zip(&production.amounts) {
        for (index, &(cargo, field)) in amounts.iter().enumerate() {
            let label = cargo.map(|cargo| placed.spelled(cargo, |id| placed.facts.label(Table::Cargo, id)));
            out.line(2, (verb, label, cargo.is_none().then_some(index + 1)), amount(field));
        }
    }
    out.line(2, "again", amount(production.again));
}
