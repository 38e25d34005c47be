//! The faults that the rules find by loading the NewGRF, and nforenum in any action that it reads, skipped or not.

use super::finding::{Detail, Findings};
use super::newgrf::NewGrf;
use crate::grf::actions::{Action, Field};
use crate::spec::Feature;
use rustc_hash::FxHashSet;

/// The rules that do not run beside these.
pub(super) const REPLACED: [&str; 2] = ["id-beyond-limit", "property-order"];

#[derive(Default)]
struct Defined {
    items: FxHashSet<(Feature, u32)>,
    /// The features for which an Action 6 has chosen such an id.
    unknown: FxHashSet<Feature>,
}

impl Defined {
    fn add(&mut self, feature: Feature, first: Field, count: u32) {
        self.items.extend((first.value..first.value + count).map(|id| (feature, id)));
        self.unknown.extend(first.patched.then_some(feature));
    }

    /// Whether an item needs a first property, and is known not to have had it.
    fn lacks(&self, feature: Feature, id: Field) -> bool {
        let is_needed = !feature.is_vehicle() && feature.properties().any(|row| row.first);
        is_needed && !id.patched && !self.items.contains(&(feature, id.value)) && !self.unknown.contains(&feature)
    }
}

pub(super) fn check(grf: &NewGrf, found: &mut Findings) {
    let (mut defined, mut has_engines) = (Defined::default(), false);
    for node in &grf.graph().nodes {
        let Some(action @ (Action::Properties { feature: number, .. } | Action::Graphics { feature: number, .. })) =
            node.action()
        else {
            continue;
        };
        let Some(feature) = number.feature() else { continue };
        let (record, info) = (node.record, feature.info());
        let absent = |id: Field| format!("{} {} does not exist until it has property 08", info.noun, id.value);
        match (action, grf.form().is_readable(node)) {
            (Action::Properties { first, items, .. }, false) => defined.add(feature, *first, items.value),
            (Action::Properties { first, properties, .. }, true) => {
                let Some(earliest) = properties.first() else { continue };
                let count = earliest.values.len() as u32;
                let last = Field { value: (first.value + count).saturating_sub(1), ..*first };
                if let Some(ids) = info.ids.filter(|ids| last.known().is_some_and(|id| id > ids.last.into())) {
                    let message = format!("{} ids end at {}, and this reaches {}", info.noun, ids.last, last.value);
                    found.error("id-beyond-limit", (record, last), message);
                }
                let is_absent = |&id: &Field| count > 0 && !earliest.row.first && defined.lacks(feature, id);
                if let Some(id) = [*first, last].into_iter().find(is_absent) {
                    found.error("property-order", (record, earliest.number), absent(id));
                }
                if properties.iter().any(|property| property.row.first) {
                    defined.add(feature, *first, count);
                }
            }
            (Action::Graphics { is_override, ids, .. }, true) => {
                if *is_override && !has_engines {
                    let message = "no Action 3 for engines comes before this one for their wagons";
                    found.error("action-order", (record, *number), message).is(Detail::Override);
                }
                has_engines |= feature.is_vehicle() && !is_override;
                for &id in ids.iter().filter(|&&id| defined.lacks(feature, id)) {
                    found.error("undefined-id", (record, id), absent(id)).is(Detail::Items);
                }
            }
            _ => {}
        }
    }
}
