//! The section for actions that do not fit together, though each can be read.

use super::facts::{Facts, Placed};
use super::outline::Outline;
use super::title;
use crate::diagnostics::counted;
use crate::graph::Meaning;
use crate::grf::actions::{Action, Jump, Raw, Value, is_base_set};
use crate::spec::Feature;

pub fn write(facts: &Facts, records: &[Raw], out: &mut Outline) {
    let graph = facts.graph;
    match (graph.nodes.first().map(|node| &node.meaning), records.first()) {
        (Some(Meaning::Count), Some(&Raw::Pseudo(&[a, b, c, d]))) => {
            // Tools that do not count write 0.
            let count = u32::from_le_bytes([a, b, c, d]) as usize;
            if count != 0 && count != records.len() - 1 {
                out.line(1, "sprite 0", ("counts ", counted(count, "sprite")));
            }
        }
        _ if is_base_set(records) => {}
        _ => _ = out.line(1, "sprite 0", "is no count"),
    }
    for (&(feature, id), item) in facts.items.all.iter().filter(|item| item.0.0 == Feature::Stations) {
        let defined = item.properties.iter().find(|property| property.assignment.row.first);
        for text in item.name.iter().chain(&item.class_name) {
            let fault = match text.node.action() {
                Some(Action::Strings { feature, .. }) if feature.feature().is_some_and(Feature::is_vehicle) => {
                    "has a name in an Action 4 for vehicles"
                }
                _ if defined.is_some_and(|it| it.node.record > text.node.record) => "is named before it is defined",
                _ => continue,
            };
            facts.at(text.node).line(out, 1, title(feature, id), fault);
        }
    }
    let (mut has_identity, mut has_loop) = (false, false);
    for placed @ Placed { node, .. } in facts.all() {
        let Some(action) = node.sound_action() else { continue };
        let name = || format!("Action {:X}", node.bytes[0]);
        if let missing @ 1.. = action.followers() - node.followers.len() {
            placed.line(out, 1, name(), ("lacks ", counted(missing, "sprite")));
        }
        match (action, &node.meaning) {
            (_, &Meaning::Skip { jump: Jump::Over(end), .. })
                if end < records.len() && graph.node(end).record < end =>
            {
                let rest = graph.node(end).followers.end - end;
                placed.line(out, 1, "skip", ("leaves ", counted(rest, "sprite"), " without their action"));
            }
            (_, Meaning::Loop) => has_loop = true,
            (Action::Identity { .. }, _) => {
                has_identity = true;
                if has_loop {
                    out.line(1, name(), "comes after the start of a loop");
                }
            }
            // The game reads only as much of an industry's layouts as their size says.
            (Action::Properties { feature, first, properties, .. }, _)
                if feature.feature() == Some(Feature::Industries) =>
            {
                for (id, (range, value)) in properties.iter().flat_map(|it| (first.value..).zip(&it.values)) {
                    if let Value::Tiles(size, _) = value
                        && (size.value as usize) < range.end.saturating_sub(size.range().end)
                    {
                        let size = counted(size.value as usize, "byte");
                        placed.line(out, 1, title(Feature::Industries, Some(id)), ("has layouts of more than ", size));
                    }
                }
            }
            (Action::Info(_), _) if has_identity => _ = out.line(1, name(), "comes after Action 8, and is ignored"),
            (Action::Patch(_), _) if node.record + 1 < records.len() => {
                let next = graph.node(node.record + 1);
                if !graph.values.follows(node.guards, next.guards) {
                    placed.line(out, 1, name(), "can be skipped without what it writes to");
                }
            }
            _ => {}
        }
    }
}
