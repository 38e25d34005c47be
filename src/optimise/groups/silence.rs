//! A callback that an item does not answer runs on into its graphics, and fails only at their end. It can fail at once.

use super::facts::{Facts, Subject};
use super::nodes::{Link, Node, Nodes, Other, Summary, Switch, Target};
use super::range::Range;
use super::table::Table;
use crate::spec::{Feature, callback_numbers as cb};

/// From this callback on, the game wants only a result. Before OpenTTD 15, triggers stop at a chain that ends in nothing.
const FIRST_WITH_RESULT: u32 = cb::RANDOM_TRIGGER as u32 + 1;

/// Whether a node gives no result to any such callback, and writes no persistent storage.
pub fn is_silent(node: &Node, nodes: &Nodes) -> bool {
    let is_silent = |target| nodes.summary(target).is_silent;
    match node {
        Node::Switch(switch) if switch.terms.iter().any(|term| nodes.effects(term).persists) => false,
        Node::Switch(switch @ Switch { on_failure: None, .. }) if tests_whole_callback(switch) => {
            switch.table.within(Range { low: FIRST_WITH_RESULT, high: u32::MAX }).all(|piece| is_silent(piece.1))
        }
        Node::Other(Other { gives_results: true, .. } | Other { pinned_at: Some(_), .. }) => false,
        _ => node.links().all(|link| if let Link::Way(target) = link { is_silent(target) } else { true }),
    }
}

fn tests_callback(switch: &Switch) -> bool {
    Subject::of(&switch.terms, switch.of_parent).is_some_and(Subject::is_callback)
}

/// Through a short mask, a later callback can look like one of the first.
fn tests_whole_callback(switch: &Switch) -> bool {
    tests_callback(switch) && switch.terms.last().is_some_and(|term| term.mask & 0xFFFF == 0xFFFF)
}

/// The game sends each industry tile a trigger every 256 ticks, which runs through all of its graphics in search of a
/// random switch. If there is none, any answer will do. Other features pass a trigger on unless the chain fails.
fn cut_trigger(switch: &Switch, target: Target, nodes: &Nodes) -> Target {
    let Summary { persists, has_triggers, .. } = nodes.summary(target);
    let is_needless = matches!(target, Target::Node(_)) && !persists && !has_triggers;
    if is_needless && switch.feature == Feature::IndustryTiles && tests_whole_callback(switch) {
        Target::Result(0)
    } else {
        target
    }
}

/// The target, or failure if that is all that it can come to for the callbacks from `least` on.
pub fn cut(target: Target, least: u32, nodes: &Nodes) -> Target {
    if least >= FIRST_WITH_RESULT && nodes.summary(target).is_silent { Target::Failed } else { target }
}

/// Cuts the ways out of a switch that is no part of a procedure.
pub fn cut_ways(switch: &mut Switch, facts: &Facts, nodes: &Nodes) {
    let least = facts.least_callback();
    switch.on_failure = switch.on_failure.map(|target| cut(target, least, nodes));
    switch.table = switch.table.map(|target| cut(target, least, nodes));
    if tests_callback(switch) {
        let trigger = Range::of(cb::RANDOM_TRIGGER.into());
        let parts = [Range::of(cb::GRAPHICS.into()), trigger, Range { low: FIRST_WITH_RESULT, high: u32::MAX }];
        let pieces = parts.into_iter().flat_map(|part| switch.table.within(part));
        switch.table = Table::new(pieces.map(|(values, target)| {
            let target = if values == trigger { cut_trigger(switch, target, nodes) } else { target };
            (values.low, cut(target, values.low, nodes))
        }));
    }
}
