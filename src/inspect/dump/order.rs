//! What the game has read when it comes to a stop or a fatal message. That stays in the game, and the rest is lost.

use super::facts::Facts;
use super::outline::Outline;
use super::phrase::Hexadecimal;
use super::strings::quoted;
use super::{Style, title};
use crate::graph::{Meaning, Node};
use crate::grf::actions::{Action, Assignment, Jump};
use crate::spec::Feature;
use std::collections::BTreeMap;

const FATAL: u32 = 3;

fn can_halt(node: &Node) -> bool {
    match (node.sound_action(), &node.meaning) {
        (_, Meaning::Skip { jump: Jump::End, .. }) => true,
        (Some(Action::Message(message)), _) => message.severity.known().is_none_or(|severity| severity == FATAL),
        _ => false,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Section(&'static str),
    Item(Feature, Option<u32>),
}

/// For each halt, by its record, what lies between it and the one before.
#[derive(Default)]
pub struct Order(BTreeMap<usize, Vec<String>>);

impl Order {
    pub fn new(facts: &Facts) -> Order {
        let halts: Vec<usize> = facts.graph.nodes.iter().filter(|node| can_halt(node)).map(|it| it.record).collect();
        if halts.is_empty() {
            return Order::default();
        }
        let mut owned = BTreeMap::<Owner, Vec<&Node>>::new();
        for node in &facts.graph.nodes {
            owners(node, |owner| owned.entry(owner).or_default().push(node));
        }
        let mut order = Order::default();
        let next_halt = |node: &Node| halts.get(halts.partition_point(|&halt| halt < node.record));
        for (owner, nodes) in owned {
            for run in nodes.chunk_by(|one, next| next_halt(one) == next_halt(next)) {
                let Some(&halt) = next_halt(run[0]) else { continue };
                let mut text = match owner {
                    Owner::Section(name) => name.to_owned(),
                    Owner::Item(feature, id) => title(feature, id),
                };
                if run.len() < nodes.len() {
                    let mut parts: Vec<String> = run.iter().flat_map(|node| parts(node, facts.style)).collect();
                    parts.sort();
                    text += &format!(" ({})", parts.join(", "));
                }
                order.0.entry(halt).or_default().push(text);
            }
        }
        order
    }

    /// Goes under the line of a halt.
    pub fn write(&self, node: &Node, out: &mut Outline) {
        for text in self.0.get(&node.record).into_iter().flatten() {
            out.line(2, "after", text.as_str());
        }
    }
}

fn owners(node: &Node, mut each: impl FnMut(Owner)) {
    let mut items = |feature: Option<Feature>, ids: &mut dyn Iterator<Item = Option<u32>>| match feature {
        Some(Feature::Globals) => each(Owner::Section("global settings")),
        Some(feature) => ids.for_each(|id| each(Owner::Item(feature, id))),
        None => {}
    };
    let section = match node.sound_action() {
        Some(Action::Properties { feature, first, properties, .. }) => {
            let count = properties.first().map_or(0, |property| property.values.len());
            return items(feature.feature(), &mut (first.value..).take(count).map(Some));
        }
        Some(Action::Graphics { feature, ids, .. }) => {
            let mut ids = ids.iter().map(|id| Some(id.value)).chain(ids.is_empty().then_some(None));
            return items(feature.feature(), &mut ids);
        }
        Some(Action::Strings { feature, generic: false, strings }) if feature.feature().is_some() => {
            return items(feature.feature(), &mut (strings.first.value..).take(strings.texts.len()).map(Some));
        }
        Some(Action::Strings { .. } | Action::Translations { .. }) => "strings",
        Some(Action::Identity { .. }) => "grf",
        Some(Action::ReplaceBase(_)) => "base sprites",
        Some(Action::ReplaceAdded { .. }) => "added sprites",
        Some(Action::Glyphs(_)) => "fonts",
        Some(Action::Sounds(_)) => "sounds",
        Some(Action::TownNames { .. }) => "town names",
        _ => return,
    };
    each(Owner::Section(section))
}

/// What tells an action from the others of its owner.
fn parts(node: &Node, style: Style) -> Vec<String> {
    match node.action() {
        Some(Action::Properties { properties, .. }) => {
            let name = |it: &Assignment| match style {
                Style::Numbers if let Some(mapped) = it.row.dialect.mapped_name() => mapped.to_owned(),
                Style::Numbers => Hexadecimal(it.row.number.unwrap_or(0).into()).to_string(),
                _ => it.row.name.to_owned(),
            };
            properties.iter().map(name).collect()
        }
        Some(Action::Graphics { .. }) => vec!["graphics".to_owned()],
        Some(Action::Strings { strings, .. } | Action::Translations { strings, .. }) => {
            strings.texts.iter().map(|text| quoted(text.bytes)).collect()
        }
        Some(Action::ReplaceBase(runs)) => runs.iter().map(|run| format!("from {}", run.1.value)).collect(),
        Some(Action::ReplaceAdded { kind, offset, .. }) => {
            vec![format!("type {} from {}", kind.value, offset.unwrap_or_default().value)]
        }
        Some(Action::Glyphs(runs)) => {
            runs.iter().map(|run| format!("size {} from U+{:04X}", run.font.value, run.first.value)).collect()
        }
        _ => vec!["one action".to_owned()],
    }
}
