//! The ids of Action 2s, sprite sets and town names: each defined before its use, and used before it is replaced.

use super::{Checker, kinds::*};
use crate::grf::actions::{Action, Field, SetTable};
use crate::nfo::commands::Hint;
use crate::nfo::commands::Urgency::{Error, Warning};
use crate::spec::Feature;

#[derive(Clone, Copy)]
struct Definition {
    record: usize,
    id: Field,
    feature: Option<Feature>,
    is_used: bool,
}

struct Sets {
    record: usize,
    first: u32,
    /// Empty if its sets have no sprites.
    used: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Groups,
    TownNames,
}

pub struct Ids {
    /// By space and id.
    definitions: [[Option<Definition>; 256]; 2],
    /// An Action 6 has chosen the id of a definition, which may then be any.
    has_unknown: bool,
    table: SetTable,
    sets: Vec<Sets>,
    /// The Action 1s before this may be used by something that cannot be read.
    trusted_sets: usize,
}

impl Default for Ids {
    fn default() -> Ids {
        Ids {
            definitions: [[None; 256]; 2],
            has_unknown: false,
            table: SetTable::default(),
            sets: Vec::new(),
            trusted_sets: 0,
        }
    }
}

impl Space {
    fn noun(self) -> &'static str {
        ["Action 2", "Action F"][self as usize]
    }
}

impl Checker<'_, '_> {
    pub(super) fn define(&mut self, space: Space, id: Field, feature: Option<Feature>, is_used: bool) {
        self.ids.has_unknown |= id.patched;
        let definition = Definition { record: self.record, id, feature, is_used: is_used || id.patched };
        let earlier = self.ids.definitions[space as usize][usize::from(id.byte())].replace(definition);
        // If this one can be skipped, the earlier one stands in for it.
        if let Some(earlier) = earlier.filter(|earlier| !earlier.is_used && !self.is_skippable() && !id.patched) {
            let (message, record) = (format!("this {} is replaced before anything uses it", space.noun()), self.record);
            self.report_in(UNUSED_ID.was(94, Warning(1)), earlier.record, Some(earlier.id.range()), message)
                .related(record, "this takes its id");
        }
    }

    /// Whether it is defined. One of another feature is reported.
    pub(super) fn refer(&mut self, space: Space, id: Field, feature: Option<Feature>) -> bool {
        if id.patched {
            self.use_all(space);
        }
        let definition = self.ids.definitions[space as usize].get_mut(id.value as usize).and_then(Option::as_mut);
        let Some(definition) = definition.filter(|_| !id.patched) else { return id.patched || self.ids.has_unknown };
        definition.is_used = true;
        if let Some((own, other)) = feature.zip(definition.feature).filter(|(own, other)| own != other) {
            let (record, names) = (definition.record, [own, other].map(|feature| feature.info().name));
            let message = format!("this action is for {}, but Action 2 {:02X} is for {}", names[0], id.value, names[1]);
            self.report(MIXED_FEATURES, id, message).related(record, "it is defined here");
        }
        true
    }

    pub(super) fn refer_to_group(&mut self, id: Field, feature: Option<Feature>) {
        if !self.refer(Space::Groups, id, feature) {
            let kind = UNDEFINED_ID.was(if id.value > 0xFF { 55 } else { 62 }, Error);
            let message = match id.result(self.version) {
                Some(_) => "an Action 3 needs the id of an Action 2, and ignores a callback's result".to_owned(),
                None => format!("no Action 2 before this has the id {:02X}", id.value),
            };
            self.report(kind, id, message);
        }
    }

    fn use_all(&mut self, space: Space) {
        self.ids.definitions[space as usize].iter_mut().flatten().for_each(|definition| definition.is_used = true);
    }

    pub(super) fn define_sets(&mut self, feature: Field, first: u32, sets: Field, size: Field) {
        let Some(known) = feature.feature() else {
            self.report(
                UNKNOWN_NUMBER.was(44, Error),
                feature,
                format!("the game knows no feature {:02X}", feature.value),
            );
            return;
        };
        self.ids.table.define(known, first..first + sets.value, self.ids.sets.len());
        let present = if size.value == 0 { 0 } else { (sets.value as usize).min(self.records.len() - self.record) };
        let is_whole = self
            .flow
            .blocks
            .last()
            .is_some_and(|block| block.start == self.record && block.len() > (sets.value * size.value) as usize);
        self.ids.sets.push(Sets { record: self.record, first, used: vec![false; if is_whole { present } else { 0 }] });
        // The sets that it replaces stay if it is skipped.
        if self.is_skippable() {
            self.ids.trusted_sets = self.ids.sets.len() - 1;
        }
    }

    pub(super) fn refer_to_set(&mut self, set: Field, feature: Feature) {
        match self.ids.table.find(feature, set.value) {
            _ if set.patched => self.ids.trusted_sets = self.ids.sets.len(),
            Some(action) => self.ids.sets[action].mark(set.value),
            None => {
                let message = format!("no Action 1 for {} before this has a set {}", feature.info().name, set.value);
                self.report(UNDEFINED_ID.was(56, Error), set, message);
            }
        }
    }

    /// For an action that cannot be read with certainty.
    pub(super) fn trust(&mut self, action: &Action) {
        match action {
            Action::Group { id, .. } => {
                self.use_all(Space::Groups);
                self.ids.trusted_sets = self.ids.sets.len();
                self.define(Space::Groups, *id, None, true);
            }
            Action::SpriteSets { feature, first, sets, size } if feature.feature().is_some() => {
                self.define_sets(*feature, *first, *sets, *size)
            }
            Action::Skip(_) => self.flow.has_unknown_jump = true,
            Action::Graphics { .. } => self.use_all(Space::Groups),
            Action::TownNames { id, .. } => {
                self.use_all(Space::TownNames);
                self.define(Space::TownNames, *id, None, true);
            }
            Action::Properties { feature, first, items, .. } => self.items.define(*feature, *first, items.value),
            Action::Strings { strings, generic: true, .. } => self.strings.define(strings),
            _ => {}
        }
    }

    pub(super) fn hint(&mut self, hint: Hint) {
        let groups = &mut self.ids.definitions[Space::Groups as usize];
        match hint {
            Hint::Define(feature, id) => {
                let (record, feature) = (self.record.saturating_sub(1), Feature::from_number(feature));
                groups[usize::from(id)] = Some(Definition { record, id: Field::default(), feature, is_used: true });
            }
            Hint::Use(id) | Hint::Test(id) => match &mut groups[usize::from(id)] {
                Some(definition) => definition.is_used |= hint == Hint::Use(id),
                None => {
                    let message =
                        format!("a comment command before this names Action 2 {id:02X}, which is not defined");
                    self.report_in(UNDEFINED_ID.was(62, Error), self.record.min(self.records.len() - 1), None, message);
                }
            },
            Hint::UseSet(set) => self.ids.sets.last_mut().into_iter().for_each(|sets| sets.mark(set.into())),
            Hint::ClearGroups => self.clear(Space::Groups),
            Hint::ClearTownNames => self.clear(Space::TownNames),
        }
    }

    fn clear(&mut self, space: Space) {
        let definitions = std::mem::replace(&mut self.ids.definitions[space as usize], [None; 256]);
        for Definition { record, id, .. } in definitions.into_iter().flatten().filter(|definition| !definition.is_used)
        {
            self.report_in(
                UNUSED_ID.was(94, Warning(1)),
                record,
                Some(id.range()),
                format!("nothing uses this {}", space.noun()),
            );
        }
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
