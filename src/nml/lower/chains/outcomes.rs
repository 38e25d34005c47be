//! What an Action 2 or 3 gives for a case: a number, or another Action 2 to go on with.

use super::computation::Need;
use super::terms::{Computation, Subject};
use crate::grf::actions::Case;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::link::{Blank, GroupId, Link, LinkKind};
use crate::nml::lower::output::operand::{Content, Operand};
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

/// A range of one value.
pub fn only(value: u32, target: Operand) -> Case<Operand> {
    Case { target, low: value.into(), high: value.into() }
}

fn result(number: u16) -> Content {
    Content::Number((number | IS_NUMBER).into())
}

fn leading_to(group: GroupId) -> Content {
    Content::Blank(Blank::Group(group))
}

impl Lowerer<'_> {
    /// Emits whatever actions a target needs, and gives the way out that `draft` is to have for it.
    pub fn outcome(&mut self, draft: &mut Draft, subject: impl Into<Subject>, target: Target) -> Operand {
        let way_out = match target {
            Target::Group(group) => leading_to(group).into(),
            Target::Value(Located { value, span }) => {
                let outer = self.report.at;
                self.report.at = if span == Span::NONE { outer } else { span };
                let taken = self.parameters.taken;
                let content = self.way_out(subject.into(), value);
                // What another action was patched with is done with.
                if self.plan.is_frugal && matches!(content, Content::Blank(_)) {
                    self.parameters.taken = taken;
                }
                self.report.at = outer;
                Operand { content, span }
            }
        };
        if let Content::Blank(Blank::Group(target)) = way_out.content {
            draft.links.push(Link { target, kind: LinkKind::Jump });
        }
        way_out
    }

    fn way_out(&mut self, subject: Subject, value: Value) -> Content {
        if let Some((block, arguments)) = self.values.reference(value) {
            return self.jump_to(subject, block, arguments).map_or(result(0), leading_to);
        }
        match (value, self.values.node(value)) {
            (Value::Invalid, _) => result(0),
            (Value::Fail, _) => leading_to(self.failure(subject.feature)),
            (Value::Int(number), _) => {
                if !RESULTS.contains(&number) {
                    self.report
                        .error("out-of-range", format!("a callback's result has 15 bits, and {number} does not fit"))
                        .note("it can be 0 to 32767, or -16384 to 16383 where the game reads a sign");
                }
                result(number as u16)
            }
            (_, Some(Node::String { .. })) => match self.text_result(value) {
                Value::Int(number) => result(number as u16),
                computed => leading_to(self.returning(subject, computed, Need::Low15Bits)),
            },
            _ if self.values.is_load_time(value) && (!self.plan.is_frugal || self.parameters.to_spare() > 0) => {
                let value = self.values.settle(value);
                let marked = self.values.binary(Op::Or, value, i32::from(IS_NUMBER));
                Content::Patched { parameter: self.temporary(marked), size: 2, placeholder: IS_NUMBER }
            }
            _ => {
                let value = self.with_text_results(value);
                leading_to(self.returning(subject, value, Need::Low15Bits))
            }
        }
    }

    /// An action that computes a value and returns it.
    pub fn returning(&mut self, subject: Subject, value: Value, need: Need) -> GroupId {
        let mut computation = self.computation(subject);
        self.compute_all(&mut computation, value, need);
        self.emit_returning(computation)
    }

    /// With no ranges, the game returns the computed value.
    pub fn emit_returning(&mut self, computation: Computation) -> GroupId {
        let (mut draft, cases) = computation.end();
        cases.end(&mut draft, result(0).into());
        self.emit_group(draft)
    }

    /// Ends a computation by going on to one action whatever its value. It takes a range to do that.
    pub fn emit_leading_to(&mut self, computation: Computation, target: GroupId, kind: LinkKind) -> GroupId {
        let (mut draft, cases) = computation.end();
        draft.links.extend([Link { target, kind }; 2]);
        cases.add(&mut draft, only(0, leading_to(target).into()));
        cases.end(&mut draft, leading_to(target).into());
        self.emit_group(draft)
    }

    pub fn parameters_of(&self, block: BlockId, feature: Feature) -> List<Parameter> {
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
            self.report.error("misplaced", "a station's layouts go in `sprite_layouts`");
        }
        let target = self.out.groups.of(block, subject.feature)?;
        if arguments.is_empty() {
            return Some(target);
        }
        let mut preparation = self.preparation(subject);
        let fills_last = self.plan.is_frugal && self.may_call(arguments);
        self.pass(&mut preparation, arguments, self.parameters_of(block, subject.feature), fills_last);
        Some(self.emit_leading_to(preparation, target, LinkKind::Call))
    }

    /// A callback fails by giving graphics, and graphics fail by giving a number.
    fn failure(&mut self, feature: Feature) -> GroupId {
        let slot = feature as usize;
        let skip = match self.chains.failures.0[slot] {
            Some(Failure { group, has_lapsed: false, .. }) => return group,
            Some(_) => {
                self.report.depart(Departure::SkippedFailure);
                Skip::NEEDLESS
            }
            None => Skip::EITHER,
        };
        let mut depth = 0;
        let graphics = match feature.info().drawing {
            Drawing::Production => self.empty_production(),
            Drawing::Layouts => self.empty_layout(feature),
            Drawing::SpriteSets | Drawing::Nothing => {
                if skip == Skip::EITHER && !self.chains.sets.has_any(feature) {
                    depth = self.labels.depth;
                }
                self.empty_sprite_set(feature, skip)
            }
        };
        let mut computation = self.computation(feature);
        computation.read(special::CALLBACK, self.model.callback_bits());
        let group = self.emit_choice(computation, [(0, Target::unplaced(0))], Target::Group(graphics));
        self.chains.failures.0[slot] = Some(Failure { group, depth, has_lapsed: false });
        group
    }

    /// Ends a computation with a target for each of some values.
    pub fn emit_choice(
        &mut self,
        computation: Computation,
        cases: impl IntoIterator<Item = (u32, Target)>,
        default: Target,
    ) -> GroupId {
        self.emit_choice_with(computation, cases, default, |_, target| target, |_, _| {})
    }

    /// `prepare` turns each case into its target when its turn comes, and may emit actions.
    /// `observe` learns where each case leads, and where the default does, which is `None`.
    pub fn emit_choice_with<T>(
        &mut self,
        computation: Computation,
        choices: impl IntoIterator<Item = (u32, T)>,
        default: Target,
        mut prepare: impl FnMut(&mut Self, T) -> Target,
        mut observe: impl FnMut(Option<u32>, Operand),
    ) -> GroupId {
        let subject = computation.subject;
        let (mut draft, cases) = computation.end();
        for (value, choice) in choices {
            let target = prepare(self, choice);
            let target = self.outcome(&mut draft, subject, target);
            observe(Some(value), target);
            cases.add(draft.place(Span::NONE), only(value, target));
        }
        let default = self.outcome(&mut draft, subject, default);
        observe(None, default);
        cases.end(draft.place(Span::NONE), default);
        self.emit_group(draft)
    }
}
