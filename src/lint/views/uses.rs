//! The ids of Action 2s, sprite sets and town names: each defined before its use, and used before it is replaced.
//!
//! The graph says what an id means. Comment commands, and actions that cannot be read, can overrule it here.

use crate::graph::{Graph, Group, Kind, Meaning, Node, Reference, Space, Target};
use crate::grf::actions::{Action, Field, NameChoice};
use crate::lint::finding::At;
use crate::lint::newgrf::NewGrf;
use crate::nfo::commands::Hint;
use crate::spec::Feature;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// An Action 2 takes the numbers from this on for results.
const FIRST_RESULT: u32 = 0x8000;

#[derive(Default)]
pub struct Uses {
    pub undefined: Vec<(At, Undefined)>,
    /// Each with the record at which that came to light.
    pub unused: Vec<(At, Unused, usize)>,
    pub mixed: Vec<Mixed>,
}

pub enum Undefined {
    Group(u32),
    /// A callback's result where only an Action 2 will do.
    Result,
    /// An Action 2 that a comment command names.
    Hinted(u8),
    Set(Feature, u32),
    TownNames(u32),
}

pub enum Unused {
    /// Another action has taken its id.
    Replaced(Space),
    Left(Space),
    /// The first unused set of an Action 1, and how many more there are.
    Sets(u32, usize),
}

/// An action that names an Action 2 of another feature.
pub struct Mixed {
    pub record: usize,
    pub id: Field,
    pub definition: usize,
    /// Its own, and the other.
    pub features: [Feature; 2],
}

#[derive(Clone, Copy)]
struct Definition {
    record: usize,
    feature: Option<Feature>,
    /// It is only taken for granted, and counts as used.
    is_assumed: bool,
}

/// What is known of the ids of one space.
#[derive(Default)]
struct Usage {
    /// By id, with the first record whose own definition replaces it.
    assumed: FxHashMap<u32, (Definition, usize)>,
    /// A comment command has made those before this record undefined.
    cleared: usize,
    /// Those before this record may be used by something that cannot be read.
    trusted: usize,
}

struct Sets {
    record: usize,
    first: u32,
    /// Empty if its sets have no sprites.
    used: Vec<bool>,
}

struct Tracer<'g, 'a> {
    grf: &'g NewGrf<'a>,
    graph: &'a Graph<'a>,
    record: usize,
    uses: Uses,
    spaces: [Usage; 2],
    /// For each record, whether it is a definition that has been used.
    used: Vec<bool>,
    /// An Action 6 has chosen the id of a definition, which may then be any.
    has_unknown: bool,
    sets: Vec<Sets>,
    /// The sets of Action 1s that cannot be read.
    assumed_sets: FxHashMap<Feature, Range<u32>>,
    /// The Action 1s before this may be used by something that cannot be read.
    trusted_sets: usize,
}

impl Uses {
    pub fn new(grf: &NewGrf) -> Uses {
        let (graph, total) = (grf.graph(), grf.file.records.len());
        let (uses, spaces, sets, assumed_sets) = Default::default();
        let (record, used, has_unknown, trusted_sets) = (0, vec![false; total], false, 0);
        let mut tracer =
            Tracer { grf, graph, record, uses, spaces, used, has_unknown, sets, assumed_sets, trusted_sets };
        let mut hints = grf.hints.iter().peekable();
        for node in &graph.nodes {
            tracer.record = node.record;
            std::iter::from_fn(|| hints.next_if(|hint| hint.0 <= node.record)).for_each(|hint| tracer.hint(hint.1));
            tracer.node(node);
        }
        tracer.record = total;
        hints.for_each(|hint| tracer.hint(hint.1));
        tracer.finish()
    }
}

/// The id that an Action 2 or F gives itself.
fn own_id(node: &Node) -> Field {
    if let Some(Action::TownNames { id, .. }) = node.action() { *id } else { node.group_id() }
}

impl Tracer<'_, '_> {
    fn node(&mut self, node: &Node) {
        let groups = &self.graph.groups;
        match (node.action(), &node.meaning) {
            (Some(action), _) if !self.grf.form().is_readable(node) => self.trust(node, action),
            (_, &Meaning::Group(group)) => self.group(node, &groups.all[group]),
            (Some(&Action::SpriteSets { feature, first, sets, size }), _) if feature.feature().is_some() => {
                self.define_sets(node, first, sets, size)
            }
            (Some(Action::Graphics { feature, .. }), &Meaning::Graphics { choices, .. }) => {
                let Some((feature, (default, cargos))) = feature.feature().zip(groups.choices[choices].split_last())
                else {
                    return;
                };
                cargos.iter().for_each(|&choice| self.refer_to_group(node.reference(choice), feature));
                let default = node.reference(*default);
                // The game never looks at a track type's default, and 0 is the usual way to say that there is none.
                if !cargos.is_empty() && (default.field.value == 0 || !feature.reads_default()) {
                    self.use_group(default, None);
                } else {
                    self.refer_to_group(default, feature);
                }
            }
            (Some(Action::TownNames { id, names, parts }), _) => {
                for &(_, choice) in parts.iter().flat_map(|part| &part.choices) {
                    if let NameChoice::Other(other) = choice
                        && !self.refer(Space::TownNames, other, self.found(Space::TownNames, other.value), None)
                    {
                        self.undefined(other, Undefined::TownNames(other.value));
                    }
                }
                self.define(Space::TownNames, *id, !names.is_empty());
            }
            _ => {}
        }
    }

    fn group(&mut self, node: &Node, group: &Group<Field>) {
        self.graph.references(group, |reference| match (reference.target, &group.kind) {
            (Some(Target::Result(_)), _) => {}
            (Some(Target::Computed | Target::Failed), _) if !reference.field.patched => {}
            (_, Kind::Sets(_) | Kind::Layout(_)) => self.refer_to_set(reference, group.feature),
            _ => self.refer_to_group(reference, group.feature),
        });
        self.define(Space::Groups, node.group_id(), false);
    }

    fn is_skippable(&self) -> bool {
        self.grf.form().is_skippable(self.graph.node(self.record))
    }

    fn undefined(&mut self, field: Field, what: Undefined) {
        self.uses.undefined.push(((self.record, field).into(), what));
    }

    /// What an id means at the current record, given the record that the graph has for it.
    fn meant(&self, space: Space, id: u32, found: Option<usize>) -> Option<Definition> {
        let usage = &self.spaces[space as usize];
        let found = found.filter(|&record| record >= usage.cleared);
        match usage.assumed.get(&id) {
            Some(&(assumed, until)) if found.is_none_or(|record| record < until) => Some(assumed),
            _ => found.map(|record| {
                let group =
                    if let Meaning::Group(group) = self.graph.node(record).meaning { Some(group) } else { None };
                Definition {
                    record,
                    feature: group.map(|group| self.graph.groups.all[group].feature),
                    is_assumed: false,
                }
            }),
        }
    }

    /// The record that the graph has for an id, at the current record.
    fn found(&self, space: Space, id: u32) -> Option<usize> {
        self.graph.definition(space, id, self.record).map(|node| node.record)
    }

    /// The record that has an id by now, if nothing has used it.
    fn unused(&self, space: Space, id: u32) -> Option<usize> {
        let Definition { record, is_assumed, .. } = self.meant(space, id, self.found(space, id))?;
        (!is_assumed && !self.used[record] && record >= self.spaces[space as usize].trusted).then_some(record)
    }

    fn note_unused(&mut self, record: usize, how: Unused) {
        self.uses.unused.push(((record, own_id(self.graph.node(record))).into(), how, self.record));
    }

    fn define(&mut self, space: Space, id: Field, is_used: bool) {
        self.has_unknown |= id.patched;
        self.used[self.record] = is_used || id.patched;
        // If this one can be skipped, the earlier one stands in for it.
        if let Some(earlier) = self.unused(space, id.value).filter(|_| !self.is_skippable() && !id.patched) {
            self.note_unused(earlier, Unused::Replaced(space));
        }
    }

    /// Whether it is defined. One of another feature is reported.
    fn refer(&mut self, space: Space, id: Field, found: Option<usize>, feature: Option<Feature>) -> bool {
        if id.patched {
            self.use_all(space);
            return true;
        }
        let Some(definition) = self.meant(space, id.value, found) else { return self.has_unknown };
        self.used[definition.record] |= !definition.is_assumed;
        if let Some((own, other)) = feature.zip(definition.feature).filter(|(own, other)| own != other) {
            self.uses.mixed.push(Mixed {
                record: self.record,
                id,
                definition: definition.record,
                features: [own, other],
            });
        }
        true
    }

    /// Whether it is defined.
    fn use_group(&mut self, Reference { field, target }: Reference, feature: Option<Feature>) -> bool {
        let group = if let Some(Target::Group(group)) = target { Some(group) } else { None };
        self.refer(Space::Groups, field, group.map(|group| self.graph.groups.all[group].record as usize), feature)
    }

    fn refer_to_group(&mut self, reference @ Reference { field: id, target }: Reference, feature: Feature) {
        if !self.use_group(reference, Some(feature)) {
            let is_result = matches!(target, Some(Target::Result(_)));
            self.undefined(id, if is_result { Undefined::Result } else { Undefined::Group(id.value) });
        }
    }

    fn use_all(&mut self, space: Space) {
        self.spaces[space as usize].trusted = self.record;
    }

    fn define_sets(&mut self, node: &Node, first: u32, sets: Field, size: Field) {
        // What no Action 2 can name is a fault of its own.
        let sets = Field { value: sets.value.min(FIRST_RESULT.saturating_sub(first)), ..sets };
        let is_whole = size.value > 0 && node.followers.len() >= (sets.value * size.value) as usize;
        let is_certain = node.decoded.as_ref().is_some_and(|decoded| !decoded.uncertain);
        let used = vec![false; if is_whole && is_certain { sets.value as usize } else { 0 }];
        self.sets.push(Sets { record: self.record, first, used });
        // The sets that it replaces stay if it is skipped.
        if self.is_skippable() {
            self.trusted_sets = self.sets.len() - 1;
        }
    }

    fn refer_to_set(&mut self, Reference { field: set, target }: Reference, feature: Feature) {
        match target {
            _ if set.patched => self.trusted_sets = self.sets.len(),
            Some(Target::Sprites(sprites)) => {
                let action = self.sets.binary_search_by_key(&(sprites.action as usize), |sets| sets.record);
                action.into_iter().for_each(|action| self.sets[action].mark(set.value));
            }
            _ if self.assumed_sets.get(&feature).is_some_and(|sets| sets.contains(&set.value)) => {}
            _ => self.undefined(set, Undefined::Set(feature, set.value)),
        }
    }

    /// An action that cannot be read defines its id and may use any other, so that nothing else is blamed for it.
    fn trust(&mut self, node: &Node, action: &Action) {
        match action {
            Action::Group { id, .. } => {
                self.trusted_sets = self.sets.len();
                self.trust_definition(Space::Groups, *id);
            }
            &Action::SpriteSets { feature, first, sets, size } => {
                let Some(feature) = feature.feature() else { return };
                self.define_sets(node, first, sets, size);
                let assumed = self.assumed_sets.entry(feature).or_insert(first..first);
                *assumed = assumed.start.min(first)..assumed.end.max(first + sets.value);
            }
            Action::Graphics { .. } => self.use_all(Space::Groups),
            Action::TownNames { id, .. } => self.trust_definition(Space::TownNames, *id),
            _ => {}
        }
    }

    fn trust_definition(&mut self, space: Space, id: Field) {
        self.use_all(space);
        self.define(space, id, true);
        let assumed = Definition { record: self.record, feature: None, is_assumed: true };
        self.spaces[space as usize].assumed.insert(id.value, (assumed, self.record + 1));
    }

    fn hint(&mut self, hint: Hint) {
        match hint {
            Hint::Define(feature, id) => {
                let (record, feature) = (self.record.saturating_sub(1), Feature::from_number(feature));
                let assumed = Definition { record, feature, is_assumed: true };
                self.spaces[Space::Groups as usize].assumed.insert(id.into(), (assumed, self.record));
            }
            Hint::Use(id) | Hint::Test(id) => {
                match self.meant(Space::Groups, id.into(), self.found(Space::Groups, id.into())) {
                    Some(definition) => self.used[definition.record] |= hint == Hint::Use(id) && !definition.is_assumed,
                    None => {
                        let record = self.record.min(self.used.len() - 1);
                        self.uses.undefined.push((record.into(), Undefined::Hinted(id)));
                    }
                }
            }
            Hint::UseSet(set) => self.sets.last_mut().into_iter().for_each(|sets| sets.mark(set.into())),
            Hint::ClearGroups => self.clear(Space::Groups),
            Hint::ClearTownNames => self.clear(Space::TownNames),
        }
    }

    fn clear(&mut self, space: Space) {
        for id in 0..=u8::MAX {
            if let Some(record) = self.unused(space, id.into()) {
                self.note_unused(record, Unused::Left(space));
            }
        }
        self.spaces[space as usize] = Usage { cleared: self.record, ..Usage::default() };
    }

    fn finish(mut self) -> Uses {
        self.clear(Space::Groups);
        self.clear(Space::TownNames);
        let all = std::mem::take(&mut self.sets);
        for (index, sets) in all.iter().enumerate().skip(self.trusted_sets) {
            let mut unused = (sets.first..).zip(&sets.used).filter(|(_, used)| !**used).map(|(set, _)| set);
            let Some(first) = unused.next() else { continue };
            let noticed = all.get(index + 1).map_or(self.record, |next| next.record);
            self.uses.unused.push((sets.record.into(), Unused::Sets(first, unused.count()), noticed));
        }
        self.uses
    }
}

impl Sets {
    fn mark(&mut self, set: u32) {
        if let Some(used) = set.checked_sub(self.first).and_then(|index| self.used.get_mut(index as usize)) {
            *used = true;
        }
    }
}
