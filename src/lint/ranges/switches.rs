//! Calculates a switch's value, and takes the ranges that it can fall into.
//!
//! Where a part of the calculation has only a few values, as a comparison or a setting has, the rest is done for each
//! of them. That is what keeps the two branches of `a ? b : c` apart, which NML compiles to a sum of products.

use super::range::{Range, SETTINGS_BIT, hash};
use super::settings::Wanted;
use super::walk::{Digest, Return, Walker, joined};
use super::{About, End, Fact, Place};
use crate::graph::{Case, Choice, GroupId, Kind, Node, Operand, Random, Switch, Target, Term, Value};
use crate::grf::actions::Field;
use crate::spec::{Operation, Operator, Results, Role, special, with_sign};

/// How many ways one switch may split into. Beyond that, what has several values stays a range.
const SPLITS: usize = 96;
/// So many of them cost nothing of what all groups have to spare.
const FREE_SPLITS: usize = 4;

/// A switch that is being calculated.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub group: GroupId<Field>,
    pub node: &'a Node<'a>,
    pub switch: &'a Switch<Field>,
    pub terms: &'a [Term<Field>],
}

/// The bounds of a case, as one or two ranges of numbers with a sign.
fn signed_pieces(low: u32, high: u32) -> impl Iterator<Item = (i32, i32)> {
    let middle = i32::MAX as u32;
    let pieces = [(low, high.min(middle)), (low.max(middle + 1), high)];
    pieces.into_iter().filter(|(low, high)| low <= high).map(|(low, high)| (low as i32, high as i32))
}

impl<'a> Walker<'a> {
    fn frame(&self, group: GroupId<Field>, switch: &'a Switch<Field>) -> Frame<'a> {
        let node = self.graph.node(self.graph.groups.all[group].record as usize);
        Frame { group, node, switch, terms: &self.graph.groups.terms[switch.terms] }
    }

    /// The way out of a switch that looks only at which question is asked. Every item has some, for every question.
    pub(super) fn dispatch(&mut self, group: GroupId<Field>) -> Option<(u32, Choice<Field>)> {
        let (groups, record) = (&self.graph.groups, self.graph.groups.all[group].record);
        let Kind::Switch(switch) = &groups.all[group].kind else { return None };
        let [term @ Term { operand: Operand::Variable(number, _), adjust: None, .. }] = &groups.terms[switch.terms]
        else {
            return None;
        };
        let value = self.of_question(*number, term)?.known()? as u32 & u32::MAX >> (32 - 8 * switch.size);
        let cases = &groups.cases[switch.cases];
        if cases.is_empty() || cases.iter().any(|case| case.low.patched || case.high.patched) {
            return None;
        }
        let case = cases.iter().find(|case| (case.low.value..=case.high.value).contains(&value));
        self.state.last_result = Range::exactly(value as i32);
        self.note_picking(term, case.is_some());
        Some((record, case.map_or(switch.default, |case| case.choice)))
    }

    /// A range for the callback or the property makes a way meant for the question. A default is for all the others.
    fn note_picking(&mut self, term: &Term<Field>, by_range: bool) {
        let is_property = matches!(self.question.row.role, Role::Property(_));
        let unpicked = &mut self.state.unpicked;
        match term.operand {
            _ if self.question.callback() == 0 => {}
            Operand::Variable(special::CALLBACK, _) if by_range => *unpicked = (*unpicked).min(is_property.into()),
            Operand::Variable(special::CALLBACK, _) => *unpicked = 1 + u8::from(is_property),
            Operand::Variable(special::CALLBACK_INFO_1, _) if is_property && by_range && *unpicked == 1 => {
                *unpicked = 0
            }
            _ => {}
        }
    }

    pub(super) fn switch(&mut self, group: GroupId<Field>, switch: &'a Switch<Field>) -> Digest {
        self.splits_left = SPLITS;
        self.calculate(self.frame(group, switch), 0, Range::exactly(0))
    }

    fn may_split(&mut self, frame: Frame, ways: usize) -> bool {
        let Some(left) = self.splits_left.checked_sub(ways.saturating_sub(1)) else { return false };
        let may = ways < 2 || SPLITS - left <= FREE_SPLITS || self.spend(ways * (frame.terms.len() + 1) / 2);
        self.splits_left = if may { left } else { 0 };
        may
    }

    /// From this term on, with the value so far.
    fn calculate(&mut self, frame: Frame<'a>, first: usize, mut value: Range) -> Digest {
        let mut stored: Digest = 0;
        for (index, term) in frame.terms.iter().enumerate().skip(first) {
            let go_on = |walker: &mut Self, operand| walker.go_on(frame, index, value, operand);
            let operand = match term.operand {
                Operand::Variable(special::CONSTANT, _) if term.mask.patched => {
                    let wanted = frame.node.filled(term.mask).map(|filled| Wanted::Value(filled.0));
                    let masked = |walker: &mut Self, mask: Range| {
                        let ones = Range::exactly(u32::MAX.wrapping_shr(term.shift.value) as i32);
                        go_on(walker, mask.apply(Operator::And, ones, 4))
                    };
                    return stored.wrapping_add(self.by_settings(Some(frame), wanted, masked));
                }
                Operand::Variable(special::PARAMETER, number) => {
                    let wanted = number.known().map(|number| Wanted::Parameter(number as u8));
                    let cut = |walker: &mut Self, whole| go_on(walker, field_of(whole, term));
                    return stored.wrapping_add(self.by_settings(Some(frame), wanted, cut));
                }
                Operand::Procedure(Some(procedure)) => {
                    let cut = |walker: &mut Self, whole| go_on(walker, field_of(whole, term));
                    return stored.wrapping_add(self.call(frame, index, procedure, cut));
                }
                Operand::Procedure(None) => field_of(Range::exactly(0xFFFF), term),
                Operand::Variable(number, parameter) => match self.read(frame, index, (number, parameter), value) {
                    None => return stored.wrapping_add(self.take_first(frame)),
                    Some((operand, pieces)) if pieces.len() > 1 && self.may_split(frame, pieces.len()) => {
                        return stored.wrapping_add(self.by_pieces(operand, pieces, go_on));
                    }
                    Some((operand, _)) => operand,
                },
            };
            match self.step(frame, index, value, operand) {
                Ok((next, more)) => (value, stored) = (next, stored.wrapping_add(more)),
                Err(digest) => return stored.wrapping_add(digest),
            }
        }
        stored.wrapping_add(self.choose(frame, value))
    }

    fn go_on(&mut self, frame: Frame<'a>, index: usize, value: Range, operand: Range) -> Digest {
        match self.step(frame, index, value, operand) {
            Ok((value, stored)) => stored.wrapping_add(self.calculate(frame, index + 1, value)),
            Err(digest) => digest,
        }
    }

    /// Applies one operator. `Err` has the digest of all the rest, if that had to be split.
    fn step(
        &mut self,
        frame: Frame<'a>,
        index: usize,
        value: Range,
        operand: Range,
    ) -> Result<(Range, Digest), Digest> {
        use Operator::*;
        let (term, size) = (&frame.terms[index], frame.switch.size);
        let (value, right) = (self.narrowed(value), adjusted(operand, term, size));
        if term.operator == StoreTemp {
            let kept = match value.known() {
                Some(number) => {
                    Range { low: with_sign(number as u32, size), high: with_sign(number as u32, size), ..value }
                }
                None if size == 4 || value.high < 1 << (8 * size - 1) => value,
                None => Range::unknown(hash(value.name)),
            };
            let register = right.known().and_then(|register| u8::try_from(register).ok());
            return Ok((value, register.map_or(0, |register| self.store(register, kept))));
        }
        let result = self.narrowed(value.apply(term.operator, right, size));
        let is_test = matches!(term.operator, Compare | CompareUnsigned | MinUnsigned | And);
        if !is_test || !(1..=2).contains(&result.width()) || !self.may_split(frame, result.width() as usize + 1) {
            return Ok((result, 0));
        }
        let is_order = term.operator != And && size == 4;
        // To know on which side of a constant a value lies also serves later tests of that value.
        let around = |constant: i32| {
            let (least, most) = (i32::MIN, i32::MAX);
            let sides =
                [(constant > least).then(|| (least, constant - 1)), (constant < most).then(|| (constant + 1, most))];
            let all = [Some((constant, constant))].into_iter().chain(sides).flatten();
            // A comparison without a sign takes the negative numbers for large ones.
            let at_zero = |(low, high): (i32, i32)| [(low.max(0), high), (low, high.min(-1))];
            let is_signed = term.operator == Compare;
            all.flat_map(|piece| if is_signed { [piece, (1, 0)] } else { at_zero(piece) }).collect::<Vec<_>>()
        };
        let next = |walker: &mut Self, value: Range, right: Range| {
            let [left, number] = [value.low, right.low].map(|number| number as u32);
            walker.calculate(frame, index + 1, Range::exactly(term.operator.apply(left, number, size) as i32))
        };
        Err(match (value.known(), right.known()) {
            (None, Some(constant)) if is_order && (term.operator != MinUnsigned || constant == 1) => {
                self.by_pieces(value, around(constant), |walker, value| next(walker, value, right))
            }
            (Some(constant), None) if is_order && term.operator != MinUnsigned => {
                self.by_pieces(right, around(constant), |walker, right| next(walker, value, right))
            }
            _ => {
                let each = (result.low..=result.high).map(|number| (number, number)).collect();
                self.by_pieces(result, each, |walker, result| walker.calculate(frame, index + 1, result))
            }
        })
    }

    fn by_pieces(&mut self, value: Range, pieces: Vec<(i32, i32)>, go: impl Fn(&mut Self, Range) -> Digest) -> Digest {
        let pieces = pieces.into_iter().filter_map(|(low, high)| value.within(low, high));
        self.split(pieces, value.changes, |walker, piece| {
            walker.learn_of(piece);
            go(walker, piece)
        })
    }

    fn learn_of(&mut self, Range { name, reads, low, high, .. }: Range) {
        let about = self.variables.about(name);
        self.learn(Fact { name, reads, low, high, about, is_example: false, earlier: None });
    }

    /// Goes on with each number that settings can give a value, and that fits those chosen on the way here.
    fn by_settings(
        &mut self,
        frame: Option<Frame>,
        wanted: Option<Wanted>,
        go: impl Fn(&mut Self, Range) -> Digest,
    ) -> Digest {
        let guards = self.guards();
        let outcomes = wanted.map(|wanted| self.settings.outcomes(wanted, guards)).unwrap_or_default();
        let chosen = |choice| self.facts().find(|fact| fact.about == About::Choice(choice)).map(|fact| fact.low as u32);
        let fits = |&(choice, value): &_| chosen(choice).is_none_or(|before| before == value);
        let fitting: Vec<_> = outcomes.iter().filter(|outcome| outcome.chosen.iter().all(fits)).collect();
        if fitting.is_empty() || frame.is_some_and(|frame| !self.may_split(frame, fitting.len())) {
            return go(self, self.narrowed(Range { reads: SETTINGS_BIT, ..Range::unknown(hash(wanted)) }));
        }
        self.split(fitting, None, |walker, outcome| {
            for &(choice, value) in &outcome.chosen {
                let (name, about, low) = (hash(choice), About::Choice(choice), value as i32);
                if walker.facts().all(|fact| fact.about != about) {
                    let (reads, is_example) = (SETTINGS_BIT, false);
                    walker.learn(Fact { name, reads, low, high: low, about, is_example, earlier: None });
                }
            }
            go(walker, Range::exactly(outcome.number as i32))
        })
    }

    fn call(
        &mut self,
        frame: Frame,
        index: usize,
        procedure: GroupId<Field>,
        go: impl Fn(&mut Self, Range) -> Digest,
    ) -> Digest {
        let cases = &self.graph.groups.cases[frame.switch.cases];
        let is_idle = !cases.is_empty() && cases.iter().all(|case| case.choice.target == frame.switch.default.target);
        let is_dropped = frame.terms.get(index + 1).map_or(is_idle, |next| next.operator == Operator::Then);
        let summary = self.undoing(|walker| {
            walker.state.is_used = !is_dropped && frame.terms[index].mask.value >= Results::MOST.into();
            walker.enter(procedure, true)
        });
        let (all, one) = (summary.returns.as_deref().unwrap_or_default(), &mut None);
        let returns = if !all.is_empty() && self.may_split(frame, all.len()) {
            all
        } else {
            let Return { value, facts, stores } = joined(all, summary.digest);
            let value = Range { changes: value.changes.or(summary.changes), ..value };
            std::slice::from_ref(one.insert(Return { value, facts, stores }))
        };
        self.split(returns, summary.changes, |walker, Return { value, facts, stores }| {
            facts.iter().for_each(|&fact| walker.learn(fact));
            let stored = stores.iter().fold(0, |all, &(register, value)| all ^ walker.store(register, value));
            walker.state.last_result = *value;
            stored.wrapping_add(go(walker, *value))
        })
    }

    /// A result that stands in the record, or that an Action 6 writes there.
    pub(super) fn written_result(&mut self, field: Field, place: Place) -> Digest {
        let (node, values) = (self.graph.node(place.record as usize), &self.graph.values);
        if !field.patched {
            return self.end(End::Number { value: Range::exactly(field.value as i32), is_computed: false }, place);
        }
        // The bit that marks a result is put on last. What is under it tells whether the result fits.
        let marked = |(filled, _)| match filled {
            Value::Filled { with, bytes: 2, .. } => match values[with] {
                Value::Operation(operation, number, mark)
                    if operation == Operation::Or as u8 && values[mark] == Value::Number(0x8000) =>
                {
                    Some(Value::Filled { kept: 0, with: number, bytes: 4 })
                }
                _ => None,
            },
            _ => None,
        };
        let (filled, whole) = (node.filled(field), node.filled(field).and_then(marked));
        let mask = Range::exactly(if whole.is_some() { -1 } else { Results::MOST.into() });
        self.by_settings(None, whole.or(filled.map(|filled| filled.0)).map(Wanted::Value), |walker, value| {
            walker.end(End::Number { value: value.apply(Operator::And, mask, 4), is_computed: true }, place)
        })
    }

    /// What the game does when a variable is unavailable.
    fn take_first(&mut self, Frame { node, switch, .. }: Frame) -> Digest {
        match self.graph.groups.cases[switch.cases].first().map(|case| case.choice) {
            Some(choice) if choice.target != Target::Computed => self.take_unasked(node, choice),
            None if matches!(switch.default.target, Target::Group(_) | Target::Result(_)) => {
                self.take_unasked(node, switch.default)
            }
            _ => self.fail(),
        }
    }

    fn take_unasked(&mut self, node: &Node, choice: Choice<Field>) -> Digest {
        // A number here is no choice of the author's, and the variable has been reported.
        match choice.target {
            Target::Result(number) => self.give_silently(Range::exactly(number.value as i32)),
            _ => self.take(node.record as u32, choice, Range::exactly(0)),
        }
    }

    fn choose(&mut self, frame: Frame<'a>, value: Range) -> Digest {
        let (Frame { node, switch, terms, .. }, value) = (frame, self.narrowed(value));
        let (record, cases) = (node.record as u32, &self.graph.groups.cases[switch.cases]);
        self.state.last_result = value;
        if cases.is_empty() {
            return self.take(record, Choice { target: Target::Computed, ..switch.default }, value);
        }
        let is_patched = |case: &Case<Field>| case.low.patched || case.high.patched;
        if let (Some(number), Some(last), false) = (value.known(), terms.last(), cases.iter().any(is_patched)) {
            let case = cases.iter().find(|case| (case.low.value..=case.high.value).contains(&(number as u32)));
            self.note_picking(last, case.is_some());
            return self.take(record, case.map_or(switch.default, |case| case.choice), value);
        }
        // The pieces of the value that no case has taken yet, in their order.
        let (mut free, mut ways) = (vec![(value.low, value.high)], Vec::new());
        for case in cases {
            if is_patched(case) {
                ways.push((case.choice, value));
                continue;
            }
            for (low, high) in signed_pieces(case.low.value, case.high.value) {
                let hit = free.partition_point(|piece| piece.1 < low)..free.partition_point(|piece| piece.0 <= high);
                let taken =
                    free[hit.clone()].iter().filter_map(|piece| value.within(piece.0.max(low), piece.1.min(high)));
                ways.extend(taken.map(|piece| (case.choice, piece)));
                let below = free[hit.clone()].first().filter(|piece| piece.0 < low).map(|piece| (piece.0, low - 1));
                let above = free[hit.clone()].last().filter(|piece| piece.1 > high).map(|piece| (high + 1, piece.1));
                free.splice(hit, below.into_iter().chain(above));
            }
        }
        // The negative numbers come last, since few variables ever are.
        free.sort_by_key(|piece| piece.1 < 0);
        ways.extend(free.iter().filter_map(|&(low, high)| Some((switch.default, value.within(low, high)?))));
        let is_idle = ways.iter().all(|way| way.0.target == ways[0].0.target && way.0.target != Target::Computed);
        if let (true, Some(&(choice, _))) = (is_idle, ways.first()) {
            return self.take(record, choice, value);
        }
        self.split(ways, value.changes, |walker, (choice, piece)| {
            walker.learn_of(piece);
            walker.state.last_result = piece;
            walker.take(record, choice, piece)
        })
    }

    pub(super) fn random(&mut self, record: u32, random: &Random<Field>) -> Digest {
        let choices = &self.graph.groups.choices[random.choices];
        let bits = self.random_bits(record, random, choices.len());
        let mut first = 0;
        let runs = choices.chunk_by(|one, next| one.target == next.target).filter_map(|run| {
            first += run.len() as i32;
            Some((run[0], bits.within(first - run.len() as i32, first - 1)?))
        });
        self.split(runs, None, |walker, (choice, piece)| {
            walker.learn_of(piece);
            walker.take(record, choice, piece)
        })
    }
}

/// The bits that a term takes of a number.
pub(super) fn field_of(whole: Range, term: &Term<Field>) -> Range {
    let number = |field: Field| field.known().map_or(Range::unknown(field.at.into()), |it| Range::exactly(it as i32));
    let shifted = match term.shift.known() {
        Some(0) => whole,
        _ => whole.apply(Operator::ShiftRightUnsigned, number(term.shift), 4),
    };
    shifted.apply(Operator::And, number(term.mask), 4)
}

fn adjusted(operand: Range, term: &Term<Field>, size: u8) -> Range {
    let Some(adjust) = term.adjust else { return operand };
    let number = |field: Field| match field.known() {
        Some(number) => Range::exactly(with_sign(number, size)),
        None => Range::unknown(hash((operand.name, field.at))),
    };
    let operand = operand.known().map_or(operand, |number| Range::exactly(with_sign(number as u32, size)));
    let operator = if adjust.remainder { Operator::Remainder } else { Operator::Divide };
    operand.apply(Operator::Add, number(adjust.add), 4).apply(operator, number(adjust.divisor), 4)
}
