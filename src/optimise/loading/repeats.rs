//! Removes a choice among constants whose parameter still holds the result of the same choice.
//!
//! A generated set makes such a choice again for each item: its default cargo, say, is the first of a list that exists.

use super::steps::{Kind, Step};
use crate::graph::Graph;
use crate::optimise::accesses::{Parameters, only};
use crate::optimise::edits::Edits;
use crate::optimise::flow::Flow;
use crate::spec::Feature;

pub fn remove(steps: &[Step], graph: &Graph, flow: &Flow, edits: &mut Edits) {
    // Whether a label exists can change with each of these.
    let labelled = [Feature::Globals, Feature::Cargos, Feature::RailTypes, Feature::RoadTypes, Feature::TramTypes];
    let defines_labels =
        |bytes: &[u8]| matches!(bytes, [0x00, feature, ..] if labelled.iter().any(|it| it.number() == *feature));
    let definitions: Vec<usize> =
        graph.nodes.iter().filter(|node| defines_labels(node.bytes)).map(|node| node.record).collect();
    let definitions_before = |step: &Step| definitions.partition_point(|&record| record < step.record);
    let (mut last, mut rest): (Option<(&[Step], Parameters)>, _) = (None, steps);
    while let [first, ..] = rest {
        let choice = &rest[..choice_length(rest, flow, edits)];
        rest = &rest[choice.len().max(1)..];
        let is_repeat = |earlier: &[Step]| {
            let is_same = |(one, other): (&Step, &Step)| match (&one.kind, &other.kind) {
                (Kind::Skip { test, .. }, Kind::Skip { test: same, .. }) => test == same,
                (one, other) => one == other,
            };
            earlier.len() == choice.len()
                && definitions_before(&earlier[0]) == definitions_before(first)
                && earlier.iter().zip(choice).all(is_same)
        };
        match last {
            Some((earlier, _)) if is_repeat(earlier) => choice.iter().for_each(|step| edits.remove(step.record)),
            _ if !choice.is_empty() => {
                let touched =
                    choice.iter().map(|step| step.kind.accesses()).fold(0, |all, it| all | it.reads | it.writes);
                last = Some((choice, touched));
            }
            Some((_, touched)) if touched & first.kind.accesses().writes != 0 => last = None,
            _ => {}
        }
    }
}

/// How many of the steps, from the first, are such a choice: an assignment that always runs, and then pairs of a skip and
/// the assignment that it can pass over. 0 if there is no pair.
fn choice_length(steps: &[Step], flow: &Flow, edits: &Edits) -> usize {
    let Some((parameter, _)) = steps[0].kind.as_constant() else { return 0 };
    if flow.is_conditional(steps[0].record) || flow[steps[0].record].is_in_loop {
        return 0;
    }
    let is_pair = |[skip, assignment]: &&[Step; 2]| {
        let Kind::Skip { test: Some(test), is_early: true, landing: Some(landing) } = skip.kind else { return false };
        let is_steady = test.subject().is_some() || test.condition > crate::spec::condition::GREATER;
        is_steady
            && test.parameter < flow[skip.record].set_parameters
            && skip.kind.accesses().reads & only(parameter) == 0
            && assignment.kind.as_constant().is_some_and(|(same, _)| same == parameter)
            && edits.is_empty_between(skip.record, assignment.record)
            && edits.is_empty_between(assignment.record, landing)
    };
    let pairs = steps[1..].as_chunks::<2>().0.iter().take_while(is_pair);
    // An action between two pairs could read the parameter, or be skipped.
    let follows = |(index, pair): &(usize, &[Step; 2])| edits.is_empty_between(steps[2 * index].record, pair[0].record);
    match pairs.enumerate().take_while(follows).count() {
        0 => 0,
        pairs => 1 + 2 * pairs,
    }
}
