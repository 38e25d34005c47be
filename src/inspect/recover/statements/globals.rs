//! The short statements that act on the game as a whole.

use crate::graph::Node;
use crate::grf::actions::{Action, Assignment, Field, Value};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::names::quoted_label;
use crate::inspect::recover::output::{Kind, Section};
use crate::inspect::recover::values::Op;
use crate::inspect::recover::values::print::At;
use crate::nml::model::DAYS_IN_MONTH;
use crate::spec::{Aspect, BASE_COSTS, Feature};
use std::fmt::Write;
use std::ops::Range;

/// The exponent of a base cost that stays as it is.
const USUAL_COST: u32 = 8;

/// Whether an action is what `disable_item` makes.
pub fn is_disabling(feature: Feature, node: &Node) -> bool {
    let (Some(disabling), Some(Action::Properties { properties, .. })) =
        (feature.info().disabling, node.sound_action())
    else {
        return false;
    };
    let is_same = |(own, &(number, bytes)): (&Assignment, &(u8, &[u8]))| {
        own.number.byte() == number && own.values.iter().all(|value| node.bytes[value.0.clone()] == *bytes)
    };
    node.fills.is_empty()
        && properties.len() == disabling.properties.len()
        && properties.iter().zip(disabling.properties).all(is_same)
}

impl Recovery<'_> {
    pub(super) fn global_property(&mut self, node: usize, first: u32, properties: &[Assignment]) -> Option<()> {
        let [property] = properties else { return None };
        let (kind, text) = match (property.row.aspect?, &property.values[..]) {
            (Aspect::BaseCost, values) => (Kind::Inside("basecost"), self.base_costs(node, first, values)?),
            (Aspect::SnowLine, [(place, _)]) => (Kind::Plain, self.snow_line(node, place.start)?),
            (Aspect::EngineOverride, values) if self.loading.fills(node).is_empty() => {
                let line = |(place, _): &(Range<usize>, _)| {
                    let ids = self.graph.nodes[node].bytes[place.clone()].as_chunks().0;
                    let [source, target] = [0, 1].map(|at| quoted_label(u32::from_le_bytes(ids[at])));
                    format!("engine_override({source}, {target});\n")
                };
                (Kind::Plain, values.iter().map(line).collect())
            }
            _ => return None,
        };
        self.say(node, kind, None, text);
        Some(())
    }

    fn base_costs(&mut self, node: usize, first: u32, values: &[(Range<usize>, Value)]) -> Option<String> {
        let mut text = String::new();
        for (number, (_, value)) in (first as usize..).zip(values) {
            let &Value::Number(field @ Field { value: ..=24, .. }) = value else { return None };
            let stored = self.loading.fills(node).loose(field, &mut self.exprs);
            let sum = self
                .exprs
                .operands(stored, Op::Add)
                .and_then(|(rest, added)| Some((rest, self.exprs.constant(added)?)));
            let (rest, added) = sum.unwrap_or((stored, 0));
            let exponent = match self.exprs.constant(stored) {
                Some(stored @ ..=24) => (stored as i32 - USUAL_COST as i32).to_string(),
                Some(_) => return None,
                None => {
                    let op = if added < USUAL_COST { Op::Subtract } else { Op::Add };
                    let exponent = self.exprs.apply(op, rest, added.abs_diff(USUAL_COST));
                    self.text(exponent, At::node(node))
                }
            };
            let _ = writeln!(text, "{}: {exponent};", BASE_COSTS.get(number)?.name);
        }
        Some(text)
    }

    /// The game's table has 32 days for each month.
    fn snow_line(&mut self, node: usize, start: usize) -> Option<String> {
        let (mut text, mut day, mut last) = ("snowline(equal) {\n".to_owned(), 0, None);
        for (month, length) in DAYS_IN_MONTH.into_iter().enumerate() {
            for (nth, at) in (start + 32 * month..).take(32).enumerate() {
                let value = self.graph.nodes[node].bytes[at].into();
                let height = self.field(node, Field { value, at: at as u32, size: 1, patched: true });
                day += usize::from(nth < length as usize);
                if last.replace(height) != Some(height) {
                    (nth < length as usize).then_some(())?;
                    let _ = writeln!(text, "    {day}: {};", self.text(height, At::node(node)));
                }
            }
        }
        Some(text + "}\n")
    }

    pub(super) fn deactivate(&mut self, node: usize, ids: &[Field]) -> Option<()> {
        let ids: Vec<String> = ids.iter().map(|id| id.known().map(quoted_label)).collect::<Option<_>>()?;
        (!ids.is_empty()).then(|| self.say(node, Kind::Plain, None, format!("deactivate({});\n", ids.join(", "))))
    }

    pub(super) fn disable(&mut self, node: usize, feature: Feature, ids: Range<u32>) {
        let range = match feature.info().disabling {
            Some(all) if ids == (0..all.count.into()) => String::new(),
            _ if ids.len() == 1 => format!(", {}", ids.start),
            _ => format!(", {}, {}", ids.start, ids.end - 1),
        };
        self.say(node, Kind::Plain, None, format!("disable_item({}{range});\n", feature.info().name));
    }

    /// `sort` puts its last vehicle before the first, and then each other one before its successor.
    pub(super) fn sort(&mut self, node: usize, feature: Feature) -> Option<()> {
        let moved = |node: usize| match self.graph.nodes[node].sound_action()? {
            Action::Properties { feature: own, first, properties, .. } if own.feature() == Some(feature) => {
                let [Assignment { row, values, .. }] = &properties[..] else { return None };
                let [(_, Value::Number(before))] = values[..] else { return None };
                first.known().zip(before.known()).filter(|_| row.aspect == Some(Aspect::SortBefore))
            }
            _ => None,
        };
        let (last, first) = moved(node)?;
        let (mut ids, mut nodes) = (vec![last], Vec::new());
        for next in self.alike_from(node).skip(1) {
            let Some((id, _)) = moved(next).filter(|it| Some(&it.1) == ids.last()) else { break };
            ids.push(id);
            nodes.push(next);
        }
        let count = ids.iter().rposition(|&id| id == first).filter(|&count| count > 0)?;
        self.said.extend(&nodes[..count]);
        let list: String =
            ids[..=count].iter().rev().map(|&id| format!("    {},\n", self.names.item(feature, id))).collect();
        let text = format!("sort({}, [\n{list}]);\n", feature.info().name);
        self.say(node, Kind::Plain, Some(Section::Named("purchase_order")), text);
        Some(())
    }
}
