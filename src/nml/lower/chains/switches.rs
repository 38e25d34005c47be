//! `switch`: a variational Action 2.

use super::computation::Need;
use super::outcomes::Target;
use super::pieces::MAX_RANGES;
use super::terms::{Computation, Subject};
use crate::grf::actions::Case;
use crate::nml::lower::Lowerer;
use crate::nml::lower::lifting::Limit;
use crate::nml::lower::output::link::GroupId;
use crate::nml::model::{Block, Covered, Located, Outcome, Range, Switch, Value, Variable};
use crate::source::Span;
use crate::spec::{Departure, special};

/// What all the pieces of one switch share.
#[derive(Clone, Copy)]
struct Choice {
    subject: Subject,
    name: Span,
    /// Where a bare `return` leads.
    own_value: Option<Target>,
}

impl Choice {
    fn target(self, outcome: Option<Outcome>) -> Target {
        let target =
            |Outcome { value, span }| value.map(|value| Target::Value(Located { value, span })).or(self.own_value);
        outcome.and_then(target).unwrap_or(Target::unplaced(Value::Fail))
    }
}

impl Lowerer<'_> {
    pub fn switch(&mut self, block: &Block, switch: &Switch) -> GroupId {
        let (feature, ranges) = (switch.feature, &self.model.ranges[switch.ranges]);
        let subject = Subject { feature, of_parent: switch.of_parent, relative: switch.relative };
        self.direct_sprite_sets(block.references, feature);

        let mut computation = self.computation(subject);
        computation.draft.owned.extend(switch.parameters.ids());
        let returns_value = |outcome: Outcome| outcome.value.is_none();
        let returns = ranges.iter().map(|range| range.outcome).chain(switch.default).any(returns_value);
        let need = match (ranges.is_empty(), returns) {
            (true, true) => Need::Low15Bits,
            (true, false) => Need::Nothing,
            (false, _) => Need::All,
        };
        self.report.at = switch.value.span;
        let value = self.values.settle(switch.value.value);
        let value = if need == Need::Low15Bits { self.with_text_results(value) } else { value };
        self.compute_all(&mut computation, value, need);
        self.report.at = block.name.span;
        if ranges.is_empty() && returns {
            return self.emit_returning(computation);
        }

        let own_value = returns.then(|| {
            let last = self.values.variable(Variable::new(special::LAST_RESULT, -1));
            Target::Group(self.returning(feature.into(), last, Need::All))
        });
        let choice = Choice { subject, name: block.name.span, own_value };
        let mut default = (choice.target(switch.default), switch.default.map_or(Span::NONE, |default| default.span));
        if !self.plan.is_frugal {
            return self.emit_ranges(computation, choice, ranges, default);
        }
        let pieces = self.pieces(ranges);
        for &piece in pieces[1..].iter().rev() {
            let mut rest = self.computation(feature);
            rest.read(special::LAST_RESULT, -1);
            let rest = self.with_temporaries(|lowerer| lowerer.emit_ranges(rest, choice, piece, default));
            default = (Target::Group(rest), Span::NONE);
        }
        self.emit_ranges(computation, choice, pieces[0], default)
    }

    /// `default` comes with its place.
    fn emit_ranges(
        &mut self,
        computation: Computation,
        choice: Choice,
        ranges: &[Range],
        (default, span): (Target, Span),
    ) -> GroupId {
        let subject = choice.subject;
        let (mut draft, cases) = computation.end();
        let mut count = 0;
        let mut covered = Covered::default();
        let mut first_dropped = None;
        for range in ranges {
            let mut lower = |low, high| {
                let target = self.outcome(&mut draft, subject, choice.target(Some(range.outcome)));
                self.report.at = range.span;
                let (low, high) = (self.operand(low, 4).at(range.span), self.operand(high, 4));
                Case { target, low, high }
            };
            let parts = match range.crosses_zero() {
                true => &[lower(range.low, Value::Int(-1)), lower(Value::Int(0), range.high)][..],
                false => &[lower(range.low, range.high)],
            };
            let is_new = count > MAX_RANGES || covered.add(range);
            if range.crosses_zero() && is_new {
                self.report.depart(Departure::RangeAcrossZero);
            } else if range.passes_the_sign() && !is_new {
                self.report.depart(Departure::RangeToTheTop);
            }
            if is_new || range.passes_the_sign() {
                count += parts.len();
                parts.iter().for_each(|&case| cases.add(draft.place(range.outcome.span).mark(range.span), case));
            } else {
                // It can never be reached. What it leads to stays in the file, and keeps its id.
                if parts.iter().any(|case| case.target.is_patched()) {
                    self.report.depart(Departure::PatchAfterUnreachable);
                }
                first_dropped.get_or_insert((draft.patches.len(), range.span));
            }
        }
        self.report.at = choice.name;
        if ranges.is_empty() {
            // Without a range the game would return the value, so there is one that matches nothing.
            let target = self.outcome(&mut draft, subject, choice.target(None));
            cases.add(&mut draft, Case { target, low: 1.into(), high: 0.into() });
        }
        if count > MAX_RANGES {
            self.report.pass(Limit::Ranges, choice.name);
        }
        let default = self.outcome(&mut draft, subject, default);
        cases.end(draft.place(span).mark(span), default);
        if let Some((_, span)) = first_dropped.filter(|&(before, _)| draft.patches.len() > before) {
            self.report.departures.push((Departure::PatchAfterUnreachable, span));
        }
        self.emit_group(draft)
    }
}
