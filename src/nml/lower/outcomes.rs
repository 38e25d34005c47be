//! What an Action 2 or 3 gives for a case: a number, or another Action 2 to go on with.

use super::Lowerer;
use super::computation::{Computation, Need, Subject};
use super::draft::{Draft, Skip};
use super::link::{Blank, GroupId, Link, LinkKind};
use crate::nml::model::{BlockId, BlockKind, Located, Node, Op, Parameter, Value};
use crate::source::{List, Span};
use crate::spec::{Departure, Drawing, Feature, IS_NUMBER, special};
use std::ops::RangeInclusive;

/// Fifteen bits, read with or without a sign.
pub const RESULTS: RangeInclusive<i32> = -0x4000..=0x7FFF;

#[derive(Clone, Copy)]
pub enum Target {
    Value(Located),
    Group(GroupId),
}

impl Target {
    pub fn unplaced(value: impl Into<Value>) -> Target {
        Target::Value(Located { value: value.into(), span: Default::default() })
    }
}

/// For each feature, the action that makes a callback fail.
#[derive(Default)]
pub struct Failures([Option<Failure>; Feature::ALL.len()]);

#[derive(Clone, Copy)]
struct Failure {
    group: GroupId,
    /// If it relies on an Action 1 that a condition can skip: how many conditions are around that.
    depth: usize,
    has_lapsed: bool,
}

impl Failures {
    /// For the end of a branch, after which its actions may not have run.
    pub fn leave(&mut self, depth: usize) {
        self.0.iter_mut().flatten().for_each(|failure| failure.has_lapsed |= failure.depth >= depth);
    }
}

enum Word {
    Number(u16),
    Parameter(u8),
    Group(GroupId),
}

impl Lowerer<'_> {
    /// Writes a target's word `repeats` times, after whatever actions it needs.
    pub(super) fn outcome(&mut self, draft: &mut Draft, subject: impl Into<Subject>, target: Target, repeats: usize) {
        let word = match target {
            Target::Group(group) => Word::Group(group),
            Target::Value(Located { value, span }) => {
                let outer = self.at;
                self.at = if span == Default::default() { outer } else { span };
                let word = self.word(subject.into(), value);
                self.at = outer;
                word
            }
        };
        if let Word::Group(target) = word {
            draft.links.push(Link { target, kind: LinkKind::Jump });
        }
        for _ in 0..repeats {
            if let Target::Value(Located { span, .. }) = target {
                self.mark(draft.place(span), span);
            }
            match word {
                Word::Number(number) => draft.word(number | IS_NUMBER),
                Word::Parameter(parameter) => draft.patch(parameter, 2).word(IS_NUMBER),
                Word::Group(group) => draft.blank(Blank::Group(group)).byte(0),
            };
        }
    }

    fn word(&mut self, subject: Subject, value: Value) -> Word {
        if let Some((block, arguments)) = self.values.reference(value) {
            return self.jump_to(subject, block, arguments).map_or(Word::Number(0), Word::Group);
        }
        match (value, self.values.node(value)) {
            (Value::Invalid, _) => Word::Number(0),
            (Value::Fail, _) => Word::Group(self.failure(subject.feature)),
            (Value::Int(number), _) => {
                if !RESULTS.contains(&number) {
                    self.error("out-of-range", format!("a callback's result has 15 bits, and {number} does not fit"))
                        .note("it can be 0 to 32767, or -16384 to 16383 where the game reads a sign");
                }
                Word::Number(number as u16)
            }
            (_, Some(Node::String { .. })) => Word::Number(self.text_result(value)),
            _ if self.values.is_load_time(value) => {
                let value = self.values.settle(value);
                let marked = self.values.binary(Op::Or, value, i32::from(IS_NUMBER));
                Word::Parameter(self.temporary(marked))
            }
            _ => {
                let value = self.with_text_results(value);
                Word::Group(self.returning(subject, value, Need::Low15Bits))
            }
        }
    }

    /// An action that computes a value and returns it.
    pub(super) fn returning(&mut self, subject: Subject, value: Value, need: Need) -> GroupId {
        let mut computation = self.computation(subject);
        self.compute_all(&mut computation, value, need);
        self.emit_returning(computation)
    }

    /// With no ranges, the game returns the computed value.
    pub(super) fn emit_returning(&mut self, mut computation: Computation) -> GroupId {
        computation.draft.byte(0).word(IS_NUMBER);
        self.emit_group(computation.draft)
    }

    /// Ends a computation by going on to one action whatever its value. It takes a range to do that.
    pub(super) fn emit_leading_to(&mut self, mut computation: Computation, target: GroupId, kind: LinkKind) -> GroupId {
        let draft = &mut computation.draft;
        draft.links.extend([Link { target, kind }; 2]);
        draft
            .place(Span::NONE)
            .byte(1)
            .blank(Blank::Group(target))
            .byte(0)
            .dword(0)
            .dword(0)
            .blank(Blank::Group(target))
            .byte(0);
        self.emit_group(computation.draft)
    }

    pub(super) fn parameters_of(&self, block: BlockId, feature: Feature) -> List<Parameter> {
        match &self.model.blocks[block].kind {
            BlockKind::Switch(switch) => switch.parameters,
            BlockKind::SpriteLayout { by_feature, .. } => by_feature
                .iter()
                .find(|(user, _)| *user == feature)
                .map_or(List::EMPTY, |(_, layout)| layout.parameters),
            _ => List::EMPTY,
        }
    }

    fn jump_to(&mut self, subject: Subject, block: BlockId, arguments: List<Value>) -> Option<GroupId> {
        if subject.feature == Feature::Stations
            && matches!(self.model.blocks[block].kind, BlockKind::SpriteLayout { .. })
        {
            self.error("misplaced", "a station's layouts go in `sprite_layouts`");
        }
        let target = self.groups.of(block, subject.feature)?;
        if arguments.is_empty() {
            return Some(target);
        }
        let mut preparation = self.preparation(subject);
        for (argument, parameter) in arguments.ids().zip(self.parameters_of(block, subject.feature).ids()) {
            let argument = self.values.settle(self.values.lists[argument]);
            self.compute_all(&mut preparation, argument, Need::All);
            preparation.store(parameter);
        }
        Some(self.emit_leading_to(preparation, target, LinkKind::Call))
    }

    /// A callback fails by giving graphics, and graphics fail by giving a number.
    fn failure(&mut self, feature: Feature) -> GroupId {
        let slot = usize::from(feature.number());
        let skip = match self.failures.0[slot] {
            Some(Failure { group, has_lapsed: false, .. }) => return group,
            Some(_) => {
                self.depart(Departure::SkippedFailure);
                Skip::NEEDLESS
            }
            None => Skip::EITHER,
        };
        let mut depth = 0;
        let graphics = match feature.info().drawing {
            Drawing::Production => self.empty_production(),
            Drawing::Layouts => self.empty_layout(feature),
            Drawing::SpriteSets | Drawing::Nothing => {
                if skip == Skip::EITHER && !self.has_sets(feature) {
                    depth = self.labels.depth;
                }
                self.empty_sprite_set(feature, skip)
            }
        };
        let mut computation = self.computation(feature);
        computation.read(special::CALLBACK, 0xFFFF);
        let group = self.emit_choice(computation, [(0, Target::unplaced(0))], Target::Group(graphics));
        self.failures.0[slot] = Some(Failure { group, depth, has_lapsed: false });
        group
    }

    /// Ends a computation with a target for each of some values.
    pub(super) fn emit_choice(
        &mut self,
        computation: Computation,
        cases: impl IntoIterator<Item = (u16, Target), IntoIter: ExactSizeIterator>,
        default: Target,
    ) -> GroupId {
        self.emit_choice_with(computation, cases, default, |lowerer, draft, subject, target| {
            lowerer.outcome(draft, subject, target, 1)
        })
    }

    pub(super) fn emit_choice_with<T>(
        &mut self,
        Computation { mut draft, subject, .. }: Computation,
        cases: impl IntoIterator<Item = (u16, T), IntoIter: ExactSizeIterator>,
        default: Target,
        mut write: impl FnMut(&mut Self, &mut Draft, Subject, T),
    ) -> GroupId {
        let cases = cases.into_iter();
        draft.byte(cases.len() as u8);
        for (value, case) in cases {
            write(self, draft.place(Span::NONE), subject, case);
            draft.dword(value.into()).dword(value.into());
        }
        self.outcome(draft.place(Span::NONE), subject, default, 1);
        self.emit_group(draft)
    }
}
