//! The properties that switch callbacks on. NML writes them from the entries of a `graphics` block.

use crate::graph::Item;
use crate::grf::actions::Value;
use crate::inspect::recover::Recovery;
use crate::spec::{Aspect, Feature};

/// One property that sets some bits of a mask.
struct Part {
    node: usize,
    field: u32,
    bits: Option<u32>,
}

impl Recovery<'_> {
    fn mask_parts(&self, item: &Item) -> Vec<Part> {
        let parts = item.properties.iter().filter_map(|property| {
            let (Some(Aspect::CallbackMask(shift)), Value::Number(value)) =
                (property.assignment.row.aspect, property.value)
            else {
                return None;
            };
            Some(Part {
                node: self.node_of(property.node.record),
                field: (u32::MAX >> (32 - 8 * value.size)) << shift,
                bits: value.known().map(|bits| bits << shift),
            })
        });
        parts.collect()
    }

    /// Whether an item's mask follows from its Action 3s, so that its properties can be left out.
    pub(in crate::inspect::recover) fn has_plain_mask(&self, feature: Feature, id: u32) -> bool {
        let Some(item) = self.items.all.get(&(feature, Some(id))) else { return true };
        let guards = |node: usize| self.loading.guards[node];
        let has_graphics = |part: &Part| {
            let mut all = item.graphics.iter().map(|action| guards(self.node_of(action.record)));
            match self.exprs[guards(part.node)] {
                [] => !item.graphics.is_empty() || feature.is_vehicle() || part.bits == Some(0),
                _ => all.any(|graphics| graphics == guards(part.node)),
            }
        };
        !self.lessons.masks_as_nfo.contains(&(feature, id))
            && self.mask_parts(item).iter().all(|part| part.bits.is_some() && has_graphics(part))
    }

    /// The mask that an item ends up with where this node counts.
    pub(super) fn mask(&self, feature: Feature, id: u32, node: usize) -> u32 {
        let Some(item) = self.items.all.get(&(feature, Some(id))) else { return 0 };
        let counts =
            |part: &&Part| self.exprs.missing(self.loading.guards[part.node], self.loading.guards[node]).is_empty();
        self.mask_parts(item).iter().filter(counts).fold(0, |mask, part| mask & !part.field | part.bits.unwrap_or(0))
    }
}
