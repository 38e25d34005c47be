//! The ids of Action 2s, sprite sets and town names: each defined before its use, and used before it is replaced.
//!
//! The graph says what an id means. Comment commands, and actions that cannot be read, can overrule it here.

use super::{Checker, kinds::*};
use crate::graph::{Meaning, Node, Reference, Space, Target};
use crate::grf::actions::{Action, Field};
use crate::nfo::commands::Hint;
use crate::nfo::commands::Urgency::{Error, Warning};
use crate::spec::Feature;
use rustc_hash::FxHashMap;
use std::ops::Range;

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

#[derive(Default)]
pub struct Ids {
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

impl Ids {
    pub fn new(records: usize) -> Ids {
        Ids { used: vec![false; records], ..Ids::default() }
    }
}

fn noun(space: Space) -> &'static str {
    match space {
        Space::Groups => "Action 2",
        Space::TownNames => "Action F",
    }
}

/// The id that an Action 2 or F gives itself.
fn own_id(node: &Node) -> Field {
    if let Some(Action::TownNames { id, .. }) = node.action() { *id } else { node.group_id() }
}

impl Checker<'_, '_> {
    /// What an id means at the current record, given the record that the graph has for it.
    fn meant(&self, space: Space, id: u32, found: Option<usize>) -> Option<Definition> {
        let usage = &self.ids.spaces[space as usize];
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
        (!is_assumed && !self.ids.used[record] && record >= self.ids.spaces[space as usize].trusted).then_some(record)
    }

    fn report_unused(&mut self, record: usize, message: String) -> &mut super::Finding {
        self.report_in(UNUSED_ID.was(94, Warning(1)), record, Some(own_id(self.graph.node(record)).range()), message)
    }

    pub(super) fn define(&mut self, space: Space, id: Field, is_used: bool) {
        self.ids.has_unknown |= id.patched;
        self.ids.used[self.record] = is_used || id.patched;
        // If this one can be skipped, the earlier one stands in for it.
        if let Some(earlier) = self.unused(space, id.value).filter(|_| !self.is_skippable() && !id.patched) {
            let (message, record) = (format!("this {} is replaced before anything uses it", noun(space)), self.record);
            self.report_unused(earlier, message).related(record, "this takes its id");
        }
    }

    /// Whether it is defined. One of another feature is reported.
    fn refer(&mut self, space: Space, id: Field, found: Option<usize>, feature: Option<Feature>) -> bool {
        if id.patched {
            self.use_all(space);
            return true;
        }
        let Some(definition) = self.meant(space, id.value, found) else { return self.ids.has_unknown };
        self.ids.used[definition.record] |= !definition.is_assumed;
        if let Some((own, other)) = feature.zip(definition.feature).filter(|(own, other)| own != other) {
            let (record, names) = (definition.record, [own, other].map(|feature| feature.info().name));
            let message = format!("this action is for {}, but Action 2 {:02X} is for {}", names[0], id.value, names[1]);
            self.report(MIXED_FEATURES, id, message).related(record, "it is defined here");
        }
        true
    }

    /// Whether they are defined.
    pub(super) fn refer_to_town_names(&mut self, id: Field) -> bool {
        self.refer(Space::TownNames, id, self.found(Space::TownNames, id.value), None)
    }

    /// Whether it is defined.
    pub(super) fn use_group(&mut self, Reference { field, target }: Reference, feature: Option<Feature>) -> bool {
        let group = if let Some(Target::Group(group)) = target { Some(group) } else { None };
        self.refer(Space::Groups, field, group.map(|group| self.graph.groups.all[group].record as usize), feature)
    }

    pub(super) fn refer_to_group(&mut self, reference @ Reference { field: id, target }: Reference, feature: Feature) {
        if !self.use_group(reference, Some(feature)) {
            let message = match target {
                Some(Target::Result(_)) => {
                    "an Action 3 needs the id of an Action 2, and ignores a callback's result".to_owned()
                }
                _ => format!("no Action 2 before this has the id {:02X}", id.value),
            };
            self.report(UNDEFINED_ID.was(if id.value > 0xFF { 55 } else { 62 }, Error), id, message);
        }
    }

    fn use_all(&mut self, space: Space) {
        self.ids.spaces[space as usize].trusted = self.record;
    }

    pub(super) fn define_sets(&mut self, node: &Node, feature: Field, first: u32, sets: Field, size: Field) {
        if feature.feature().is_none() {
            let message = format!("the game knows no feature {:02X}", feature.value);
            self.report(UNKNOWN_NUMBER.was(44, Error), feature, message);
            return;
        }
        let is_whole = size.value > 0 && node.followers.len() == (sets.value * size.value) as usize;
        let is_certain = node.decoded.as_ref().is_some_and(|decoded| !decoded.uncertain);
        let used = vec![false; if is_whole && is_certain { sets.value as usize } else { 0 }];
        self.ids.sets.push(Sets { record: self.record, first, used });
        // The sets that it replaces stay if it is skipped.
        if self.is_skippable() {
            self.ids.trusted_sets = self.ids.sets.len() - 1;
        }
    }

    pub(super) fn refer_to_set(&mut self, Reference { field: set, target }: Reference, feature: Feature) {
        match target {
            _ if set.patched => self.ids.trusted_sets = self.ids.sets.len(),
            Some(Target::Sprites(sprites)) => {
                let action = self.ids.sets.binary_search_by_key(&(sprites.action as usize), |sets| sets.record);
                action.into_iter().for_each(|action| self.ids.sets[action].mark(set.value));
            }
            _ if self.ids.assumed_sets.get(&feature).is_some_and(|sets| sets.contains(&set.value)) => {}
            _ => {
                let message = format!("no Action 1 for {} before this has a set {}", feature.info().name, set.value);
                self.report(UNDEFINED_ID.was(56, Error), set, message);
            }
        }
    }

    /// For an action that cannot be read with certainty.
    pub(super) fn trust(&mut self, node: &Node, action: &Action) {
        match action {
            Action::Group { id, .. } => {
                self.ids.trusted_sets = self.ids.sets.len();
                self.trust_definition(Space::Groups, *id);
            }
            &Action::SpriteSets { feature: number, first, sets, size } => {
                let Some(feature) = number.feature() else { return };
                self.define_sets(node, number, first, sets, size);
                let assumed = self.ids.assumed_sets.entry(feature).or_insert(first..first);
                *assumed = assumed.start.min(first)..assumed.end.max(first + sets.value);
            }
            Action::Skip(_) => self.flow.has_unknown_jump = true,
            Action::Graphics { .. } => self.use_all(Space::Groups),
            Action::TownNames { id, .. } => self.trust_definition(Space::TownNames, *id),
            Action::Properties { feature, first, items, .. } => self.items.define(*feature, *first, items.value),
            Action::Strings { strings, generic: true, .. } => self.strings.define(strings),
            _ => {}
        }
    }

    fn trust_definition(&mut self, space: Space, id: Field) {
        self.use_all(space);
        self.define(space, id, true);
        let assumed = Definition { record: self.record, feature: None, is_assumed: true };
        self.ids.spaces[space as usize].assumed.insert(id.value, (assumed, self.record + 1));
    }

    pub(super) fn hint(&mut self, hint: Hint) {
        match hint {
            Hint::Define(feature, id) => {
                let (record, feature) = (self.record.saturating_sub(1), Feature::from_number(feature));
                let assumed = Definition { record, feature, is_assumed: true };
                self.ids.spaces[Space::Groups as usize].assumed.insert(id.into(), (assumed, self.record));
            }
            Hint::Use(id) | Hint::Test(id) => {
                match self.meant(Space::Groups, id.into(), self.found(Space::Groups, id.into())) {
                    Some(definition) => {
                        self.ids.used[definition.record] |= hint == Hint::Use(id) && !definition.is_assumed
                    }
                    None => {
                        let message =
                            format!("a comment command before this names Action 2 {id:02X}, which is not defined");
                        self.report_in(
                            UNDEFINED_ID.was(62, Error),
                            self.record.min(self.records.len() - 1),
                            None,
                            message,
                        );
                    }
                }
            }
            Hint::UseSet(set) => self.ids.sets.last_mut().into_iter().for_each(|sets| sets.mark(set.into())),
            Hint::ClearGroups => self.clear(Space::Groups),
            Hint::ClearTownNames => self.clear(Space::TownNames),
        }
    }

    fn clear(&mut self, space: Space) {
        for id in 0..=u8::MAX {
            if let Some(record) = self.unused(space, id.into()) {
                self.report_unused(record, format!("nothing uses this {}", noun(space)));
            }
        }
        self.ids.spaces[space as usize] = Usage { cleared: self.record, ..Usage::default() };
    }

    pub(super) fn finish_ids(&mut self) {
        self.clear(Space::Groups);
        self.clear(Space::TownNames);
        let all = std::mem::take(&mut self.ids.sets);
        for (index, sets) in all.iter().enumerate().skip(self.ids.trusted_sets) {
            let mut unused = (sets.first..).zip(&sets.used).filter(|(_, used)| !**used).map(|(set, _)| set);
            let message = match (unused.next(), unused.count()) {
                (None, _) => continue,
                (Some(set), 0) => format!("nothing uses set {set} of this Action 1"),
                (Some(set), more) => format!("nothing uses set {set} of this Action 1, or {more} more"),
            };
            let noticed = all.get(index + 1).map_or(self.record, |next| next.record);
            self.report_in(UNUSED_ID.was(97, Warning(1)), sets.record, None, message).noticed = noticed;
        }
    }
}

impl Sets {
    fn mark(&mut self, set: u32) {
        if let Some(used) = set.checked_sub(self.first).and_then(|index| self.used.get_mut(index as usize)) {
            *used = true;
        }
    }
}
