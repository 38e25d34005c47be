//! The skips that keep the patchpack's actions from a game that would misread them.

use crate::grf::actions::Case;
use crate::nml::lower::Lowerer;
use crate::nml::lower::chains::outcomes::Target;
use crate::nml::lower::loading::labels::FIRST_LABEL;
use crate::nml::lower::output::link::{Blank, GroupId};
use crate::nml::lower::output::{Action, Body, PATCH, Skip};
use crate::nml::model::{
    ANY_VERSION, BlockId, BlockKind, Graphics, Item, Purpose, Replaced, Statement, Test, Token, Value,
};
use crate::spec::patchpack::{EXTENDED_GROUP, test};
use crate::spec::{Feature, IS_NUMBER};

/// Why an action must be skipped in some games.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    MappedFeature,
    /// It is a switch on another vehicle.
    Relative,
    /// It takes the place of such a switch.
    Fallback,
    /// It is for an id that older versions of the patchpack would take for another.
    WideId(Feature),
}

/// The item's feature, if its id is one that older versions of the patchpack cannot read.
fn with_wide_id(item: Item) -> Option<Feature> {
    (item.id >= 0xFF && item.feature.narrow_id_test().is_some()).then_some(item.feature)
}

impl Lowerer<'_> {
    /// Puts guards among the actions from `start` on, which a statement has just written.
    pub fn guard_statement(&mut self, statement: &Statement, start: usize) {
        match statement {
            // The author has written these bytes, and their skips too.
            Statement::Block(block) if matches!(self.model.blocks[*block].kind, BlockKind::Nfo(..)) => {}
            Statement::Block(block) => {
                let fallback = self.fallback(*block);
                self.guard_each(start, fallback, None);
            }
            Statement::Graphics(graphics) => {
                let graphics = &self.model.graphics[*graphics];
                self.enable_patchpack_callbacks(graphics);
                self.guard_each(start, None, with_wide_id(self.model.items[graphics.item]));
            }
            Statement::Properties(properties) => {
                if let Some(feature) = with_wide_id(self.model.items[self.model.properties[*properties].item]) {
                    let skips = self.when_to_skip(Reason::WideId(feature));
                    self.guard_since(start, skips);
                }
            }
            Statement::Replacement(replacement) => {
                if matches!(replacement.target, Replaced::Extra(block, _) if !block.dialect.is_plain()) {
                    self.guard_since(start, Token::of_mechanism(test::SPRITE_MAPPING).question(false));
                }
            }
            _ => {}
        }
    }

    /// Guards only those of the actions from `start` on that need it, so that others can still use the rest.
    fn guard_each(&mut self, start: usize, fallback: Option<GroupId>, wide_id: Option<Feature>) {
        let actions = self.out.actions.split_off(start);
        let mut reasons: Vec<(Option<Reason>, Skip)> =
            actions.iter().map(|action| (self.reason(action, fallback, wide_id), action.skip)).collect();
        // An Action 6 must stay next to what it patches.
        for index in (1..actions.len()).filter(|&index| self.bytes_of(&actions[index - 1]).first() == Some(&PATCH)) {
            reasons[index - 1] = reasons[index];
        }
        let mut actions = actions.into_iter();
        for run in reasons.chunk_by(|one, next| one == next) {
            let ((reason, ways), mut run) = (run[0], actions.by_ref().take(run.len()).collect());
            if let Some(reason) = reason {
                // An `if` skips an Action 9 with another Action 9, wherever the guarded actions allow that.
                let (skips, ways) = (self.when_to_skip(reason), if ways == Skip::EITHER { Skip::BY_9 } else { ways });
                run = self.guard(run, skips, ways);
            }
            self.out.actions.extend(run);
        }
        if reasons.iter().any(|(reason, _)| reason.is_some()) {
            self.make_solid(start);
        }
    }

    /// Guards all the actions from `start` on.
    pub(super) fn guard_since(&mut self, start: usize, skips: Test) {
        let actions = self.out.actions.split_off(start);
        let actions = self.guard(actions, skips, Skip::BY_9);
        self.out.actions.extend(actions);
    }

    /// The actions behind an Action 9 that skips them if a question holds. They all get the same `ways`, so that an
    /// `if` around them never puts a skip of its own between them.
    fn guard(&mut self, actions: Vec<Action>, skips: Test, ways: Skip) -> Vec<Action> {
        if actions.is_empty() {
            return actions;
        }
        let has_sets = actions.iter().any(|action| matches!(action.body, Body::Sets(_)));
        // Guards that are nested end in the same place, so one label that nothing else has serves them all.
        let label = (has_sets || actions.len() >= FIRST_LABEL.into())
            .then(|| *self.mappings.label.get_or_insert_with(|| self.labels.take(true, &mut self.report)));
        let ((), mut guarded) = self.detached(|lowerer| {
            lowerer.skip(9, skips, label.unwrap_or(actions.len() as u8));
            lowerer.out.actions.extend(actions);
            label.into_iter().for_each(|label| lowerer.emit_bytes(&[0x10, label], ways));
        });
        guarded.iter_mut().for_each(|action| action.skip = ways);
        guarded
    }

    fn bytes_of(&self, action: &Action) -> &[u8] {
        self.out.bytes_of(action).map_or(&[], |bytes| &self.out.program.bytes[bytes])
    }

    fn reason(&self, action: &Action, fallback: Option<GroupId>, wide_id: Option<Feature>) -> Option<Reason> {
        let is_mapped = |feature: u8| Feature::from_number(feature).is_none();
        match (action.body, self.bytes_of(action)) {
            (Body::Sets(run), _) => {
                is_mapped(self.chains.sets.runs[run].feature.number()).then_some(Reason::MappedFeature)
            }
            (Body::Group(group), _) if Some(group) == fallback => Some(Reason::Fallback),
            (_, &[0x02, _, _, EXTENDED_GROUP, ..]) => Some(Reason::Relative),
            (_, &[0x00..=0x03, feature, ..]) if is_mapped(feature) => Some(Reason::MappedFeature),
            (_, [0x00 | 0x03, ..]) => wide_id.map(Reason::WideId),
            _ => None,
        }
    }

    fn when_to_skip(&mut self, reason: Reason) -> Test {
        let (at, mappings) = (self.report.at, &mut self.mappings);
        match reason {
            Reason::WideId(feature) if let Some((name, versions)) = feature.narrow_id_test() => {
                mappings.test(name, versions, at).question(true)
            }
            Reason::Relative | Reason::Fallback => {
                mappings.test(test::EXTENDED_GROUPS, ANY_VERSION, at).question(reason == Reason::Fallback)
            }
            _ => Token::of_mechanism(test::FEATURE_MAPPING).question(false),
        }
    }

    /// Makes the tests without which the patchpack would not ask some of these callbacks.
    fn enable_patchpack_callbacks(&mut self, graphics: &Graphics) {
        for entry in &graphics.entries {
            if let Purpose::Named([row]) = entry.purpose
                && let Some(name) = row.enabled_by
            {
                self.mappings.test(name, ANY_VERSION, entry.key);
            }
        }
    }

    /// In a game that lacks switches on other vehicles, an action with the same id fails in place of one.
    fn fallback(&mut self, block: BlockId) -> Option<GroupId> {
        let BlockKind::Switch(switch) = &self.model.blocks[block].kind else { return None };
        let replaced = switch.relative.and(self.out.groups.of(block, switch.feature))?;
        let mut computation = self.computation(switch.feature);
        computation.constant(0);
        let (mut draft, cases) = computation.end();
        draft.blanks[0].1 = Blank::Group(replaced);
        // Without a range the game would return the value, so there is one that matches nothing.
        cases.add(&mut draft, Case { target: IS_NUMBER.into(), low: 1.into(), high: 0.into() });
        let failure = self.outcome(&mut draft, switch.feature, Target::unplaced(Value::Fail));
        cases.end(&mut draft, failure);
        Some(self.emit_group(draft))
    }
}
