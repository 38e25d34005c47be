//! The bytes of a node, once all that it leads to has an id.

use super::nodes::{Link, Node, NodeId, Other, Source, Switch, Target, Term};
use super::range::Range;
use super::sets::Sets;
use crate::graph::{COMPUTED, FAILED};
use crate::grf::actions::{self, Adjust, Case, Field, encode};
use crate::optimise::loading::steps::{Patch, action_6};
use crate::spec::{IS_NUMBER, Operator, special};

/// The most ranges that a switch can have.
const MOST_RANGES: usize = 0xFF;

pub struct Writer<'w> {
    pub id: u8,
    pub id_of: &'w dyn Fn(NodeId) -> u8,
    pub sets: &'w Sets<'w>,
}

fn field(value: impl Into<u32>) -> Field {
    Field { value: value.into(), ..Field::default() }
}

impl Writer<'_> {
    /// Its Action 6, if it needs a new one, and its Action 2. `None` if it has too many ranges.
    pub fn actions(&self, node: &Node) -> Option<(Option<Vec<u8>>, Vec<u8>)> {
        match node {
            Node::Switch(switch) => self.switch(switch),
            Node::Other(other) => Some((None, self.other(other))),
        }
    }

    fn way(&self, target: Target) -> u16 {
        match target {
            Target::Node(node) => (self.id_of)(node).into(),
            Target::Result(number) => number | IS_NUMBER,
            Target::Computed => COMPUTED as u16,
            Target::Failed => FAILED as u16,
        }
    }

    fn other(&self, other: &Other) -> Vec<u8> {
        let mut bytes = other.bytes.clone();
        bytes[2] = self.id;
        for &(at, link) in &other.links {
            let (number, size) = match link {
                Link::Way(target) => (self.way(target), 2),
                Link::Call(target) => (self.way(target), 1),
                Link::Set(set) => (self.sets.number(set), 2),
            };
            bytes[at as usize..][..size].iter_mut().zip(number.to_le_bytes()).for_each(|(byte, bits)| *byte |= bits);
        }
        bytes
    }

    fn switch(&self, switch: &Switch) -> Option<(Option<Vec<u8>>, Vec<u8>)> {
        let (mut bytes, mut patches) = (Vec::new(), Vec::new());
        encode::start(&mut bytes, field(switch.feature.number()), field(self.id));
        let mut terms = encode::Terms::start(&mut bytes, switch.of_parent, switch.size);
        for term in if switch.is_fixed { switch.terms.clone() } else { with_adjustments(&switch.terms) } {
            terms.add(&mut bytes, self.term(&term, terms.is_empty()));
            if let Source::Loaded(parameter) = term.source {
                let offset = bytes.len() - if term.adjust.is_some() { 12 } else { 4 };
                patches.push(Patch { parameter, size: 4, offset: offset.try_into().ok()? });
            }
        }
        let (cases, (ranges, default)) = (terms.end(&mut bytes), ranges(switch));
        (ranges.len() <= MOST_RANGES).then_some(())?;
        for (Range { low, high }, target) in ranges {
            cases.add(&mut bytes, Case { target: field(self.way(target)), low: field(low), high: field(high) });
        }
        cases.end(&mut bytes, field(self.way(default)));
        // The game gives up at the first parameter that is not set. That and all above it would give 0, as stands here.
        patches.sort_by_key(|patch| patch.parameter);
        Some(((!patches.is_empty()).then(|| action_6(&patches)), bytes))
    }

    fn term(&self, term: &Term, is_first: bool) -> actions::Term {
        let (variable, parameter) = match term.source {
            Source::Constant | Source::Loaded(_) => (special::CONSTANT, 0),
            Source::Register(register) => (special::TEMPORARY, register),
            Source::Variable(number, parameter) => (number, parameter),
            Source::Indirect(number) => (special::INDIRECT, number),
            Source::Call(called) => (special::PROCEDURE, self.way(called) as u8),
        };
        actions::Term {
            operator: (!is_first).then(|| field(term.operator as u8)),
            variable: field(variable),
            parameter: special::WITH_PARAMETER.contains(&variable).then(|| field(parameter)),
            shift: field(term.shift),
            mask: field(if matches!(term.source, Source::Loaded(_)) { 0 } else { term.mask }),
            adjust: term.adjust.map(|(add, operator, divisor)| Adjust {
                add: field(add),
                divisor: field(divisor),
                remainder: operator == Operator::Remainder,
            }),
        }
    }
}

/// A term can add a constant to what it reads and then divide, which saves the game a step for each.
fn with_adjustments(terms: &[Term]) -> Vec<Term> {
    let mut joined: Vec<Term> = Vec::with_capacity(terms.len());
    for term in terms {
        let last = joined.last_mut().filter(|last| last.operator == Operator::Then);
        let adjust =
            last.as_ref().zip(term.as_constant()).and_then(|(last, number)| match (last.adjust, term.operator) {
                (None, Operator::Add) => Some((number, Operator::Divide, 1)),
                (None, Operator::Subtract) => Some((number.wrapping_neg(), Operator::Divide, 1)),
                // The game would stop at the least number divided by -1.
                (None, Operator::Divide | Operator::Remainder) if number as i32 > 0 => Some((0, term.operator, number)),
                (Some((add, Operator::Divide, 1)), Operator::Divide | Operator::Remainder) if number as i32 > 0 => {
                    Some((add, term.operator, number))
                }
                _ => None,
            });
        match last.zip(adjust) {
            Some((last, adjust)) => last.adjust = Some(adjust),
            None => joined.push(*term),
        }
    }
    joined
}

/// The ranges to write, and the default.
fn ranges(switch: &Switch) -> (Vec<(Range, Target)>, Target) {
    if switch.table.only() == Some(Target::Computed) {
        return (Vec::new(), switch.on_failure.unwrap_or(Target::Result(0)));
    }
    let pieces: Vec<_> = switch.table.within(Range::up_to(u32::MAX >> (32 - 8 * u32::from(switch.size)))).collect();
    let count = |target: &Target| pieces.iter().filter(|piece| piece.1 == *target).count();
    // Where two have as many pieces, the one for a failure is better kept as a range.
    let default = pieces.iter().map(|piece| piece.1).max_by_key(|it| (count(it), Some(*it) != switch.on_failure));
    let default = default.unwrap_or(Target::Failed);
    let mut ranges: Vec<_> = pieces.iter().copied().filter(|piece| piece.1 != default).collect();
    // The game takes the first range if a variable is unavailable, and takes a switch without ranges for a result.
    if let Some(first) = switch.on_failure.or(ranges.is_empty().then_some(default)) {
        match ranges.iter().position(|range| range.1 == first) {
            Some(index) => ranges.swap(0, index),
            None => {
                let own = pieces.iter().find(|piece| piece.1 == first).map(|piece| piece.0);
                ranges.insert(0, (own.unwrap_or(Range { low: 1, high: 0 }), first));
            }
        }
    }
    (ranges, default)
}
