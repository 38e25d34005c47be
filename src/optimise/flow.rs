//! Which records the game can skip or repeat.

use super::accesses::always_writes;
use crate::graph::{Graph, Meaning, Node};
use crate::grf::actions::{Action, Jump};
use crate::spec::parameter::FIRST_VARIABLE;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// In place of a landing, for a record that no skip passes over.
pub const ALWAYS: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct Place {
    /// Whoever reaches a later record below this one has run this record: it is the first landing of the skips over it.
    pub certain_until: usize,
    /// How many skips land here.
    pub landings: u32,
    pub is_in_loop: bool,
    /// So many parameters are certain to be set before it. The game ignores a test of one that is not.
    pub set_parameters: u8,
}

/// One for each record, and one for the end of the file.
pub struct Flow(Vec<Place>);

impl std::ops::Index<usize> for Flow {
    type Output = Place;

    fn index(&self, record: usize) -> &Place {
        &self.0[record]
    }
}

impl Flow {
    /// `None` if the file's way cannot be told: an action of loading is faulty, or a skip lands among sprites.
    pub fn new(graph: &Graph, count: usize) -> Option<Flow> {
        let mut places =
            vec![Place { certain_until: ALWAYS, landings: 0, is_in_loop: false, set_parameters: 0 }; count + 1];
        let (mut open, mut set, mut loops) = (BinaryHeap::new(), 0, Vec::new());
        for node in &graph.nodes {
            while open.peek().is_some_and(|&Reverse(landing)| landing <= node.record) {
                open.pop();
            }
            let certain_until = open.peek().map_or(ALWAYS, |landing| landing.0);
            for place in &mut places[node.record..node.followers.end] {
                (place.certain_until, place.set_parameters) = (certain_until, set);
            }
            let steers = matches!(node.bytes.first(), Some(0x06 | 0x07 | 0x09 | 0x0B | 0x0D | 0x10));
            let is_unsure =
                node.decoded.as_ref().is_some_and(|it| it.fault.is_some() || it.uncertain && node.bytes[0] == 6);
            if steers && is_unsure || node.fills.iter().any(|fill| fill.range.start == 0) {
                return None;
            }
            match node.action() {
                Some(Action::Skip(skip)) => {
                    let Some(landing) = landing(node, count).filter(|_| !skip.target.patched) else {
                        (!skip.target.patched).then_some(())?;
                        continue;
                    };
                    (landing == count || graph.node(landing).record == landing).then_some(())?;
                    places[landing].landings += 1;
                    if landing > node.record {
                        open.push(Reverse(landing))
                    } else {
                        loops.push(landing..node.record + 1)
                    }
                }
                Some(Action::Calculate(action)) if certain_until == ALWAYS && node.fills.is_empty() => {
                    let is_set = always_writes(action) && action.target.byte() < FIRST_VARIABLE;
                    set = set.max(if is_set { action.target.byte() + 1 } else { 0 });
                }
                Some(Action::Label(number, _)) if number.patched => return None,
                _ => {}
            }
        }
        loops.sort_by_key(|records| records.start);
        let mut marked = 0;
        for records in loops {
            (records.start.max(marked)..records.end).for_each(|record| places[record].is_in_loop = true);
            marked = marked.max(records.end);
        }
        Some(Flow(places))
    }

    pub fn is_conditional(&self, record: usize) -> bool {
        self[record].certain_until != ALWAYS
    }
}

/// The record that a skip goes on with, of a file with so many. `None` if it stops the loading.
pub fn landing(skip: &Node, count: usize) -> Option<usize> {
    match skip.meaning {
        Meaning::Skip { jump: Jump::Label(record) | Jump::Over(record), .. } => Some(record.min(count)),
        _ => None,
    }
}

/// Where an action starts: at its Action 6, if it has one.
pub fn start(graph: &Graph, record: usize) -> usize {
    let is_patch = |record: usize| matches!(graph.node(record).action(), Some(Action::Patch(_)));
    (1..=record).rev().find(|&record| !is_patch(record - 1)).unwrap_or(0)
}
