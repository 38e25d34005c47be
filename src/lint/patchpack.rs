//! The games that the rules load are plain OpenTTD, so some of their complaints are no faults in JGR's patchpack.

use super::newgrf::NewGrf;
use crate::game::{Complaint, Fault};
use crate::grf::actions::Action;
use crate::spec::Feature;
use crate::spec::patchpack::LAST_BRIDGE;

impl NewGrf<'_> {
    /// Whether the file is for the patchpack, and that takes what plain OpenTTD complains of.
    pub fn suits_patchpack(&self, said: &Complaint) -> bool {
        let node = self.graph().node(said.place.record);
        if !(self.is_only_for_patchpack || self.graph().mappings.is_for_patchpack()) || node.record != said.place.record
        {
            return false;
        }
        match (said.fault, node.sound_action()) {
            (Fault::IdBeyondLimit, Some(Action::Properties { feature, first, items, .. })) => {
                feature.feature() == Some(Feature::Bridges) && first.value + items.value <= LAST_BRIDGE + 1
            }
            (Fault::Malformed, Some(Action::Properties { properties, .. })) => {
                properties.iter().any(|property| property.is_mapped || !property.row.dialect.is_plain())
            }
            (Fault::Malformed, _) => {
                node.bytes.first() == Some(&0x02) && node.decoded.as_ref().is_none_or(|decoded| decoded.fault.is_none())
            }
            _ => false,
        }
    }
}
