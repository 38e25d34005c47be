//! The wording of snapshots of formats 1 and 1.1, where it needs code of its own. Nothing here may change.
//!
//! Elsewhere, [`Style::is_old`](super::Style::is_old) leaves out what those formats did not record.

use super::Dump;
use super::phrase::Rewording;
use super::print::{Entry, Wording};
use crate::spec::{Constant, Encoding, Family, Feature, Property};

pub static COMPUTED: Rewording = Rewording { now: "return computed", in_format_1: "undefined id 32766" };
pub static FAILED: Rewording = Rewording { now: "fail", in_format_1: "undefined id 32767" };
pub static WITHOUT_ENGINES: Rewording = Rewording { now: " behind no engine", in_format_1: "" };

/// Where one of NML's properties fills several of the file's, each but the first has its number too.
pub fn property_name(feature: Feature, row: &Property) -> String {
    let first = feature.properties().find(|other| other.name == row.name && other.encoding != Encoding::Zero);
    match row.number.filter(|&own| first.and_then(|row| row.number).is_some_and(|first| first != own)) {
        Some(number) => format!("{} (0x{number:02X})", row.name),
        None => row.name.to_owned(),
    }
}

/// Bits 1, 4 and 6 of `extra_flags` go by the `misc_flags` of those numbers.
pub fn constants(family: Family) -> Vec<&'static Constant> {
    let first_choice = (family == Family::ExtraVehicleFlag).then_some(Family::VehicleFlag);
    first_choice.into_iter().chain([family]).flat_map(Family::members).filter(|row| row.dialect.is_plain()).collect()
}

impl Dump {
    pub(in crate::inspect) fn in_format_1(&self) -> Vec<Entry> {
        let mut sections = self.document.sections(Wording::Format1);
        // It has a property once where its wording cannot tell two values apart.
        for item in &self.items {
            let entries = &mut sections[item.section].children;
            let graphics = entries.split_off(item.properties);
            entries.dedup();
            entries.extend(graphics);
        }
        sections
    }
}
