//! Joins the Action 0s of an item that follow each other.

use super::edits::Edits;
use super::flow::Flow;
use crate::graph::{Graph, Node};
use crate::grf::actions::Action;
use crate::spec::{Feature, Layout};

/// Where an Action 0 counts its properties.
const COUNT_AT: usize = 2;

/// An Action 0 that more properties can be appended to.
#[derive(Clone, Copy, PartialEq)]
struct Items {
    feature: Feature,
    first: u32,
    count: u32,
}

pub fn join(graph: &Graph, flow: &Flow, edits: &mut Edits) {
    let mut open: Option<(usize, Items)> = None;
    for node in &graph.nodes {
        open.take_if(|_| flow[node.record].landings > 0);
        match (node.bytes.first(), open, properties(node)) {
            _ if !edits.is_kept(node.record) => {}
            (_, Some((first, items)), Some((same, start))) if items == same && node.fills.is_empty() => {
                let mut bytes = [edits.bytes(first), &node.bytes[start..]].concat();
                let Some(count) = bytes[COUNT_AT].checked_add(node.bytes[COUNT_AT]) else {
                    open = Some((node.record, items));
                    continue;
                };
                bytes[COUNT_AT] = count;
                edits.replace(first, &bytes);
                edits.remove(node.record);
            }
            (_, _, Some((items, _))) => open = Some((node.record, items)),
            // Sprites and groups know nothing of properties, and no property of a vehicle is its name.
            (Some(0x01 | 0x02), ..) => {}
            (Some(0x04), Some((_, items)), _) if items.feature.is_vehicle() => {}
            _ => open = None,
        }
    }
}

/// The items of an Action 0 whose last property ends where it does, and where its first property starts.
fn properties(node: &Node) -> Option<(Items, usize)> {
    let decoded =
        node.decoded.as_ref().filter(|it| it.fault.is_none() && !it.uncertain && it.length == node.bytes.len())?;
    let Action::Properties { feature, promised, items, first, properties } = &decoded.action else { return None };
    let feature = feature.feature().filter(|&feature| feature != Feature::Globals)?;
    // The end of the sprite can stand for the end of a list of platforms.
    let is_closed = properties.len() == promised.value as usize && properties.last()?.row.layout != Layout::Platforms;
    let items = Items { feature, first: first.known()?, count: items.known()? };
    let is_patched_within = node.fills.iter().all(|fill| fill.range.end <= node.bytes.len());
    (is_closed && is_patched_within).then_some((items, properties[0].number.at as usize))
}
