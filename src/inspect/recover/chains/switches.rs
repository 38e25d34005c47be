//! A variational Action 2, as a `switch`.

use super::filling::Filling;
use super::order::Rehearsal;
use super::registers::{FIRST_HIGH, high_bit};
use super::terms::{FIRST_INPUT, Run, Stop};
use super::{Body, Effects, Link, Random, Switch, Target};
use crate::graph::{self, Kind, Operand};
use crate::grf::actions::Field;
use crate::inspect::recover::values::{Expr, ExprList, Node, Op, Read};
use crate::inspect::recover::{Outcome, Recovery, Unsayable};
use crate::spec::{Feature, Operator, Results, special};
use rustc_hash::FxHashSet;

/// No Action 2 can have this id, so a switch that leads to it fails.
const NO_GROUP: u32 = 0x7FFF;

type Stored = graph::Switch<Field>;
type Ranges = Vec<(Expr, Expr, Target)>;

impl Recovery<'_> {
    pub(super) fn switch(&mut self, node: usize, feature: Feature, switch: &Stored) -> Outcome<Target> {
        if self.traces.of_node(self.graph, node).stays_nfo {
            return self.switch_in_nfo(node, feature, switch);
        } else if self.graph.groups.is_failure(switch, Field::known) {
            return Ok(Target::Fail);
        }
        let mut read = self.switch_in_nml(node, feature, switch, false);
        if matches!(read, Err(Stop::StepByStep)) {
            read = self.switch_in_nml(node, feature, switch, true);
        }
        match read {
            Ok(target) => Ok(target),
            Err(Stop::Unsayable(unsayable)) => Err(unsayable),
            Err(Stop::Nfo | Stop::StepByStep) => self.switch_in_nfo(node, feature, switch),
        }
    }

    fn switch_in_nml(
        &mut self,
        node: usize,
        feature: Feature,
        switch: &Stored,
        is_stepwise: bool,
    ) -> Result<Target, Stop> {
        let (groups, info) = (&self.graph.groups, feature.info());
        let scope = if switch.of_parent { info.parent_scope } else { info.own_scope };
        let (terms, mut height) = (&groups.terms[switch.terms], 0);
        for term in terms.iter().filter(|term| matches!(term.operand, Operand::Procedure(_))) {
            let called = self.procedure(node, feature, term)?;
            height = height.max(self.blocks.effects(called).height + 1);
        }
        let stored = &self.graph.nodes[node];
        let is_patched = |term| stored.operator(term).is_some_and(|operator| operator.patched);
        if scope.is_none() || !stored.fills.is_empty() && terms.iter().any(is_patched) {
            return Err(Stop::Nfo);
        }
        let mut run = Run {
            node,
            feature,
            scope,
            bits: 8 * u32::from(switch.size),
            is_stepwise,
            reads_last: terms.iter().any(|term| matches!(term.operand, Operand::Variable(special::LAST_RESULT, _))),
            height,
            steps: Vec::new(),
            value: self.exprs.number(0),
            is_parked: true,
            registers: Vec::new(),
            doubtful: Vec::new(),
            needs: Vec::new(),
            needed: Vec::new(),
            overwritten: 0,
            parameters: 0,
            clobbers: 0,
            writes: Vec::new(),
        };
        self.terms(&mut run, switch, self.house_terms(node, feature))?;
        let (ranges, default) = self.ways_out(&mut run, switch)?;
        let mut body = Switch { of_parent: switch.of_parent, steps: Vec::new(), ranges, default };
        if body.ranges.iter().all(|range| range.2 == default) {
            body.ranges.clear();
        }
        if !body.ranges.is_empty() || default == Target::Own {
            run.steps.push(run.value);
        } else if self.blocks.effects(default).reads_last {
            run.steps.push(run.value);
            body.ranges = self.ranges_that_keep(default);
        } else {
            self.discard(&mut run);
        }
        body.steps = std::mem::take(&mut run.steps);
        if !is_stepwise && (!self.keeps_order(&body, &run) || self.drops_variable(&body, &run, switch)) {
            return Err(Stop::StepByStep);
        }
        self.finish_switch(body, run, switch)
    }

    /// NML would drop a switch that has only one way out, even if the next reads its value.
    pub(super) fn ranges_that_keep(&mut self, next: Target) -> Ranges {
        if self.blocks.effects(next).reads_last { self.lasting_ranges(next) } else { Vec::new() }
    }

    /// Ranges that change nothing, but make NML take a switch as it is.
    pub(in crate::inspect::recover) fn lasting_ranges(&mut self, next: Target) -> Ranges {
        let [zero, one] = [0, 1].map(|bound| self.exprs.number(bound));
        vec![(zero, zero, next), (one, zero, Target::Fail)]
    }

    fn ways_out(&mut self, run: &mut Run, switch: &Stored) -> Result<(Ranges, Target), Stop> {
        let cases = &self.graph.groups.cases[switch.cases];
        let can_fail = self.can_fail(&run.steps) || self.can_be_unavailable(run.value);
        let [one, zero] = [1, 0].map(|bound| self.exprs.number(bound));
        if cases.is_empty() {
            // Where a variable is unavailable the game takes the default, for which NML writes a result of 0.
            let is_zero = matches!(switch.default.target, graph::Target::Result(result) if result.known() == Some(0));
            let target = match switch.default.target {
                _ if is_zero || !can_fail => None,
                graph::Target::Computed => Some(Target::Fail),
                _ => Some(self.way_out(run, switch.default)?),
            };
            return Ok((Vec::from_iter(target.map(|target| (one, zero, target))), Target::Own));
        }
        let mut ranges = Vec::with_capacity(cases.len());
        // Then there is no value to return.
        if cases[0].choice.target == graph::Target::Computed && can_fail {
            ranges.push((one, zero, Target::Fail));
        }
        for (index, case) in cases.iter().enumerate() {
            let fills = self.loading.fills(run.node);
            let mut bounds = [case.low, case.high].map(|bound| fills.value(bound, &mut self.exprs));
            let target = self.way_out(run, case.choice)?;
            if case.bounds().is_some_and(|(low, high)| low > high) {
                // The first range is taken even so if a variable is unavailable.
                if index > 0 || !can_fail {
                    continue;
                }
                bounds = [one, zero];
            }
            ranges.push((bounds[0], bounds[1], target));
        }
        Ok((ranges, self.way_out(run, switch.default)?))
    }

    fn way_out(&mut self, run: &mut Run, choice: graph::Choice<Field>) -> Result<Target, Stop> {
        let target = self.choice(run.node, run.feature, choice)?.ok_or(Stop::Nfo)?;
        let Target::Block(block, _) = target else { return Ok(target) };
        if let Body::Switch(Switch { steps, ranges, default: Target::Own, .. }) = &self.blocks[block].body
            && let (&[step], []) = (&steps[..], &ranges[..])
            && let Node::Variable(Read { number: special::LAST_RESULT, shift: 0, mask: u32::MAX, .. }) =
                self.exprs[step]
        {
            return Ok(Target::Own);
        }
        Ok(Target::Block(block, self.arguments(run, block)))
    }

    /// A value that nothing uses is left out. But if its variable is unavailable, the stores after it do not happen, and the
    /// switch takes its first range.
    fn drops_variable(&self, switch: &Switch, run: &Run, stored: &Stored) -> bool {
        if run.clobbers == 0 {
            return false;
        }
        let has_choice = match &self.graph.groups.cases[stored.cases] {
            [] => !run.is_parked,
            cases => cases.iter().any(|case| case.choice.target != stored.default.target),
        };
        let matters = |node: &&Node| matches!(node, Node::Variable(read) if has_choice || (read.order as usize) < run.writes.len());
        let mut dropped: FxHashSet<Node> = run.doubtful.iter().filter(matters).copied().collect();
        switch.steps.iter().for_each(|&step| self.exprs.walk(step, &mut |node| _ = dropped.remove(&node)));
        !dropped.is_empty()
    }

    fn keeps_order(&self, switch: &Switch, run: &Run) -> bool {
        let mut rehearsal = Rehearsal { exprs: &self.exprs, blocks: &self.blocks, writes: &run.writes, done: 0 };
        if run.writes.is_empty() || !switch.steps.iter().all(|&step| rehearsal.compute(step)) {
            return run.writes.is_empty();
        }
        let after_steps = rehearsal.done;
        switch.targets().all(|target| {
            let arguments = if let Target::Block(_, arguments) = target { arguments } else { ExprList::default() };
            rehearsal.done = after_steps;
            self.exprs[arguments].iter().all(|&it| rehearsal.compute(it)) && rehearsal.done == run.writes.len()
        })
    }

    fn finish_switch(&mut self, mut body: Switch, run: Run, stored: &Stored) -> Result<Target, Stop> {
        let (place, is_passage) = ((run.node, run.feature), body.steps.is_empty());
        let reads_last = self.traces.of_node(self.graph, run.node).reads_last;
        let own = Effects { parameters: run.parameters, clobbers: run.clobbers, reads_last, ..Effects::default() };
        if let Some(merged) = self.merged_with_next(&body, place, own, stored)? {
            return Ok(merged);
        }
        match (body.default, &body.steps[..]) {
            (Target::Block(next, arguments), []) if arguments == ExprList::default() && run.clobbers == 0 => {
                return Ok(Target::of(next));
            }
            (Target::Fail | Target::Result(_), []) if !self.reads_results_of_calls && run.clobbers == 0 => {
                return Ok(body.default);
            }
            (Target::Own, &[value]) if body.ranges.is_empty() && self.exprs.constant(value).is_some() => {
                if !self.reads_results_of_calls && run.clobbers == 0 {
                    return Ok(Target::Result(self.exprs.apply(Op::And, value, Results::MOST.into())));
                }
                // NML would take a lone constant for the result, and so lose what a caller can still read of it.
                body.steps.insert(0, self.exprs.number(0));
            }
            _ => body.steps.extend(is_passage.then(|| self.exprs.number(0))),
        }
        for index in 0..=body.ranges.len() {
            let target = body.ranges.get_mut(index).map_or(&mut body.default, |range| &mut range.2);
            *target = self.with_production_filled(*target, place, stored.of_parent)?;
        }
        let is_procedure = body.ranges.is_empty() && body.default == Target::Own;
        let block = self.blocks.add(place, Body::Switch(body), own, &self.exprs);
        if run.feature == Feature::Stations
            && is_procedure
            && run.is_parked
            && run.writes.is_empty()
            && !stored.of_parent
        {
            let Run { registers, needs, needed, .. } = run;
            self.blocks.left_behind.insert(block, Filling { registers, needs, needed });
        }
        Ok(Target::of(block))
    }

    /// NML fills the registers of a layout or a random switch with a switch of its own, which becomes part of that again.
    fn merged_with_next(
        &mut self,
        body: &Switch,
        place: (usize, Feature),
        own: Effects,
        stored: &Stored,
    ) -> Outcome<Option<Target>> {
        let (Target::Block(next, arguments), [], false) = (body.default, &body.ranges[..], body.of_parent) else {
            return Ok(None);
        };
        let graph::Target::Group(group) = stored.default.target else { return Ok(None) };
        let is_harmless = self.exprs[arguments].iter().all(|&argument| !self.exprs.facts(argument).stores);
        match (&self.blocks[next].body, &body.steps[..], self.graph.groups.all[group].kind) {
            (Body::Layout(_), [], Kind::Layout(_)) if is_harmless && own.clobbers != 0 => {
                let filled = self.filled(next, arguments);
                self.drawn(group, place, &filled).map(Some)
            }
            (Body::Produce(_), [], _) => self.with_production_filled(body.default, place, false).map(Some),
            (Body::Random(random @ Random { counting: Some((from, None)), .. }), &[step], _)
                if let Node::Store { is_permanent: false, value, register, .. } = self.exprs[step]
                    && self.exprs.constant(register) == Some(FIRST_INPUT)
                    && own.parameters == 0 =>
            {
                let random = Random { counting: Some((*from, Some(value))), ..random.clone() };
                Ok(Some(Target::of(self.blocks.add(place, Body::Random(random), own, &self.exprs))))
            }
            _ => Ok(None),
        }
    }

    fn switch_in_nfo(&mut self, node: usize, feature: Feature, switch: &Stored) -> Outcome<Target> {
        let (groups, stored) = (&self.graph.groups, &self.graph.nodes[node]);
        let mut links = Vec::new();
        for term in &groups.terms[switch.terms] {
            let register = match term.operand {
                Operand::Procedure(_) => {
                    let called = self.procedure(node, feature, term)?;
                    let block = self.as_block(called, (node, feature));
                    links.extend(stored.parameter(term).map(|field| (field, Link::Block(block))));
                    continue;
                }
                Operand::Variable(special::TEMPORARY, register) => register,
                Operand::Variable(special::CONSTANT, _) if term.operator == Operator::StoreTemp => term.mask,
                Operand::Variable(special::PARAMETER, number)
                    if number.byte() >= crate::nml::model::USER_PARAMETERS =>
                {
                    return Err(Unsayable::at(stored, "a switch reads a parameter that NML has no number for"));
                }
                Operand::Variable(..) => continue,
            };
            links.extend(self.moved_register(feature, register)?);
        }
        for choice in groups.cases[switch.cases].iter().map(|case| case.choice).chain([switch.default]) {
            let field = stored.outcome(choice).field;
            match (choice.target, self.choice(node, feature, choice)?) {
                (graph::Target::Result(_) | graph::Target::Computed, _) => {}
                (graph::Target::Failed, Some(Target::Fail)) => {
                    links.push((field, Link::Value(self.exprs.number(NO_GROUP))))
                }
                (_, Some(Target::Fail)) => links.push((field, Link::Fail)),
                (_, Some(target)) => links.push((field, Link::Block(self.as_block(target, (node, feature))))),
                (_, None) => return Err(Unsayable::at(stored, "a parameter decides where a switch leads")),
            }
        }
        let (reads, writes) = (u128::MAX, u128::MAX);
        let own = Effects { reads, writes, answers: true, reads_last: true, ..Effects::default() };
        let block = self.blocks.add((node, feature), Body::Nfo(links), own, &self.exprs);
        // Its calls are among its links, which count as ways out.
        self.blocks.all[block.0 as usize].effects.height += 1;
        Ok(Target::of(block))
    }

    /// For NFO that names one of NML's own registers: the free one that takes its place.
    pub(in crate::inspect::recover) fn moved_register(
        &mut self,
        feature: Feature,
        field: Field,
    ) -> Outcome<Option<(Field, Link)>> {
        let Ok(register @ FIRST_HIGH..) = u8::try_from(field.value) else { return Ok(None) };
        self.share_registers(feature, high_bit(register));
        let moved = self.named_register(feature, register)?;
        Ok(moved.map(|moved| (field, Link::Value(self.exprs.number(moved.into())))))
    }
}
