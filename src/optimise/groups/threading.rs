//! Leads a way out past the switches whose choice is known by then.

use super::facts::{Facts, Subject};
use super::nodes::{Nodes, Switch, Target};
use super::range::Range;
use super::table::Table;

/// These bound the work for one way out.
const MOST_SWITCHES: usize = 64;
const MOST_TERMS: usize = 32;
/// A table grows no further by taking in others, since each of its targets holds an id.
const MOST_PIECES: usize = 100;

/// Where the game ends up from a target, as far as the facts tell.
pub fn follow(mut target: Target, facts: &Facts, nodes: &Nodes) -> Target {
    for _ in 0..MOST_SWITCHES {
        let Some(next) = nodes.free_switch(target).and_then(|(_, switch)| choice(switch, facts, nodes)) else { break };
        target = next;
    }
    target
}

/// `None` unless the switch does nothing but choose, and can only choose one way.
fn choice(switch: &Switch, facts: &Facts, nodes: &Nodes) -> Option<Target> {
    let mut value = Range::of(0);
    for term in Some(&switch.terms).filter(|terms| terms.len() <= MOST_TERMS)? {
        let (operand, can_fail) = facts.operand(term, switch.of_parent, nodes);
        (!can_fail && !nodes.effects(term).has_effects).then_some(())?;
        value = value.apply(term.operator, operand);
    }
    let mut pieces = switch.table.within(value);
    match (pieces.next()?.1, pieces.next()) {
        (Target::Computed, None) => nodes.result(value.known()?),
        (target, None) => Some(target),
        _ => None,
    }
}

/// A table for just these values, with each way out followed. A next switch on the same subject becomes part of it, if
/// `takes_in` agrees to so many of its pieces.
pub fn follow_all(
    table: &Table,
    (subject, values): (Option<Subject>, Range),
    facts: &mut Facts,
    nodes: &Nodes,
    takes_in: impl Fn(Target, usize) -> bool,
) -> Table {
    let mut pieces = Vec::with_capacity(table.len());
    for (values, target) in table.within(values) {
        let target = match (target, values.known()) {
            (Target::Computed, Some(value)) if table.len() == 1 => nodes.result(value).unwrap_or(target),
            _ => facts.given(subject, values, |facts| follow(target, facts, nodes)),
        };
        let is_on_same = |next: &&Switch| {
            next.terms.len() == 1
                && subject.is_some()
                && Subject::of(&next.terms, next.of_parent) == subject
                && !next.table.computes()
        };
        let next = nodes.free_switch(target).map(|next| next.1).filter(is_on_same);
        match next.map(|next| Vec::from_iter(next.table.within(values))) {
            Some(inner) if pieces.len() + inner.len() + table.len() <= MOST_PIECES && takes_in(target, inner.len()) => {
                for (values, target) in inner {
                    pieces.push((values.low, facts.given(subject, values, |facts| follow(target, facts, nodes))));
                }
            }
            _ => pieces.push((values.low, target)),
        }
    }
    Table::new(pieces)
}
