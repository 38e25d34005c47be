//! Puts the nodes into the file, each just before the first action that needs it, and gives them ids.
//!
//! There are 256 ids. When all are taken, the node that has been idle longest loses its own, and is written again if it is
//! needed later.

use super::nodes::{Link, Node, NodeId, Source};
use super::read::File;
use super::write::Writer;
use crate::graph::Graph;
use crate::optimise::edits::Edits;
use crate::optimise::flow::{self, Flow};

/// How many nodes are written before a skip for the actions that it passes over, and keep their ids for them.
const MOST_AHEAD: usize = 64;

/// An action that stays at its place and names nodes: an Action 3, or a pinned node.
struct Anchor {
    record: usize,
    needs: Vec<NodeId>,
    pinned: Option<NodeId>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    node: Option<NodeId>,
    /// The first record that the game can reach without having read the node.
    certain_until: usize,
    last_used: u64,
    /// How many nodes that are being written rely on it.
    holders: u32,
}

#[derive(Clone, Copy, Default)]
struct State {
    id: Option<u8>,
    /// It can only stand after this record, for the sake of a set, a parameter or a pinned node.
    after: usize,
    /// The last anchor that may need it. `None` if the game never reaches it.
    last_anchor: Option<usize>,
    /// The links to it that have not been written yet.
    waiting: u32,
    is_written: bool,
}

struct Placer<'p, 'e> {
    file: &'p File<'p>,
    flow: &'p Flow,
    edits: &'p mut Edits<'e>,
    slots: [Slot; 256],
    states: Vec<State>,
    clock: u64,
    /// The record of the anchor in hand.
    anchor: usize,
    /// Writing nodes again must not make the file grow without end.
    bytes_left: usize,
}

/// `None` if the ids do not suffice.
pub fn place(file: &mut File, graph: &Graph, flow: &Flow, edits: &mut Edits) -> Option<()> {
    let (anchors, states) = plan(file);
    let mut is_used = vec![false; file.sets.all.len()];
    for (_, node) in file.nodes.iter().filter(|(id, _)| states[id.index()].last_anchor.is_some()) {
        node.links().for_each(|link| {
            if let Link::Set(set) = link {
                is_used[set.index()] = true
            }
        });
    }
    file.sets.write(&is_used, graph, edits)?;
    let (slots, bytes_left) = ([Slot::default(); 256], 2 * file.size + 0x1000);
    let mut placer = Placer { file, flow, edits, slots, states, clock: 0, anchor: 0, bytes_left };
    let mut outside = vec![0; anchors.last()?.record + 1];
    for record in 1..outside.len() {
        let is_tied = flow.is_conditional(record) || flow::start(graph, record) < record;
        outside[record] = if is_tied { outside[record - 1] } else { record };
    }
    for run in anchors.chunk_by(|one, next| outside[one.record] == outside[next.record]) {
        // Written before the skips, a node is also there for later actions, whatever the conditions.
        let start = outside[run[0].record];
        placer.anchor = run[0].record;
        let ahead =
            run.iter().flat_map(|anchor| &anchor.needs).filter(|node| placer.states[node.index()].after < start);
        let ahead: Vec<NodeId> = ahead.copied().take(MOST_AHEAD).collect();
        placer.hold(&ahead, start)?;
        run.iter().try_for_each(|anchor| placer.anchor(anchor, graph))?;
        placer.release(&ahead);
    }
    Some(())
}

/// The anchors in the order of the file, and what is known of each node beforehand.
fn plan(file: &File) -> (Vec<Anchor>, Vec<State>) {
    let mut states = vec![State::default(); file.nodes.len()];
    for (id, node) in file.nodes.iter() {
        let sets = node
            .links()
            .filter_map(|link| if let Link::Set(set) = link { Some(file.sets.all[set].action as usize) } else { None });
        let terms = if let Node::Switch(switch) = node { &switch.terms[..] } else { &[] };
        let parameters = terms.iter().filter_map(|term| match term.source {
            Source::Loaded(parameter) => Some(file.steady.last_changes[usize::from(parameter)]),
            _ => None,
        });
        let children = node.children().map(|child| states[child.index()].after);
        states[id.index()].after = sets.chain(parameters).chain(children).chain(node.pinned_at()).max().unwrap_or(0);
    }
    let mut anchors: Vec<Anchor> = Vec::new();
    for roots in file.roots.chunk_by(|one, next| one.record == next.record) {
        anchors.push(Anchor {
            record: roots[0].record,
            needs: roots.iter().map(|root| root.node).collect(),
            pinned: None,
        });
    }
    let need = |state: &mut State, anchor: usize| {
        (state.last_anchor, state.waiting) = (state.last_anchor.max(Some(anchor)), state.waiting + 1);
    };
    file.roots.iter().for_each(|root| need(&mut states[root.node.index()], root.record));
    for (id, node) in file.nodes.iter().rev() {
        let Some(last) = states[id.index()].last_anchor else { continue };
        node.children().for_each(|child| need(&mut states[child.index()], node.pinned_at().unwrap_or(last)));
        anchors.extend(node.pinned_at().map(|record| Anchor {
            record,
            needs: node.children().collect(),
            pinned: Some(id),
        }));
    }
    anchors.sort_by_key(|anchor| anchor.record);
    (anchors, states)
}

impl Placer<'_, '_> {
    fn anchor(&mut self, anchor: &Anchor, graph: &Graph) -> Option<()> {
        let (record, start) = (anchor.record, flow::start(graph, anchor.record));
        self.anchor = record;
        self.hold(&anchor.needs, start)?;
        let bytes = match anchor.pinned {
            Some(node) => {
                (start..record).for_each(|patch| self.edits.replace(patch, graph.node(patch).bytes));
                self.write(node, record)?.1
            }
            None => {
                let mut bytes = self.edits.bytes(record).to_vec();
                let roots = &self.file.roots[self.file.roots.partition_point(|root| root.record < record)..];
                for root in &roots[..anchor.needs.len()] {
                    bytes[root.at as usize..][..2].copy_from_slice(&[self.states[root.node.index()].id?, 0]);
                    self.states[root.node.index()].waiting -= 1;
                }
                self.release(&anchor.needs);
                bytes
            }
        };
        self.edits.replace(record, &bytes);
        Some(())
    }

    /// Makes sure that these nodes have ids until they are released. Those that lack one are written before a record.
    fn hold(&mut self, nodes: &[NodeId], before: usize) -> Option<()> {
        for &node in nodes {
            let is_there = |id: &u8| self.slots[usize::from(*id)].certain_until > self.anchor;
            if self.states[node.index()].id.filter(is_there).is_none() {
                let own = self.file.nodes.get(node);
                (own.pinned_at().is_none() && self.flow[before].certain_until > self.anchor).then_some(())?;
                stacker::maybe_grow(1 << 16, 1 << 22, || self.hold(&Vec::from_iter(own.children()), before))?;
                let (patch, bytes) = self.write(node, before)?;
                patch.into_iter().chain([bytes]).for_each(|action| self.edits.insert(before, &action));
            }
            self.clock += 1;
            let slot = &mut self.slots[usize::from(self.states[node.index()].id?)];
            (slot.holders, slot.last_used) = (slot.holders + 1, self.clock);
        }
        Some(())
    }

    fn release(&mut self, nodes: &[NodeId]) {
        for id in nodes.iter().filter_map(|node| self.states[node.index()].id) {
            self.slots[usize::from(id)].holders -= 1;
        }
    }

    /// Gives an id to a node that stands at a record, releases its children, and gives its actions.
    fn write(&mut self, node: NodeId, record: usize) -> Option<(Option<Vec<u8>>, Vec<u8>)> {
        let own = self.file.nodes.get(node);
        let children: Vec<NodeId> = own.children().collect();
        // The game looks up what an action names before it gives the new id, so that may be a child's.
        self.release(&children);
        if !std::mem::replace(&mut self.states[node.index()].is_written, true) {
            children.iter().for_each(|child| self.states[child.index()].waiting -= 1);
        }
        let id = self.states[node.index()].id.or_else(|| self.spare_id())?;
        let id_of = |child: NodeId| self.states[child.index()].id.unwrap_or(0);
        let actions = Writer { id, id_of: &id_of, sets: &self.file.sets }.actions(own)?;
        self.bytes_left = self.bytes_left.checked_sub(actions.1.len())?;
        let slot = &mut self.slots[usize::from(id)];
        slot.node.replace(node).into_iter().for_each(|old| self.states[old.index()].id = None);
        (slot.certain_until, slot.last_used, self.states[node.index()].id) =
            (self.flow[record].certain_until, self.clock, Some(id));
        Some(actions)
    }

    fn spare_id(&self) -> Option<u8> {
        let worth = |slot: &Slot| {
            let Some(node) = slot.node.filter(|_| slot.certain_until > self.anchor) else { return Some((0, 0)) };
            let state = self.states[node.index()];
            let may_be_needed = state.last_anchor >= Some(self.anchor);
            // A pinned node cannot be written again.
            let is_bound = slot.holders > 0 || may_be_needed && self.file.nodes.get(node).pinned_at().is_some();
            (!is_bound).then_some((u8::from(may_be_needed) + u8::from(state.waiting > 0), slot.last_used))
        };
        (0..=u8::MAX).zip(&self.slots).filter_map(|(id, slot)| Some((worth(slot)?, id))).min().map(|least| least.1)
    }
}
