//! What a file asks of JGR's patchpack. The numbers that it maps mean nothing, so only names are shown.

use super::facts::{Facts, Placed};
use super::outline::Outline;
use super::phrase::{Phrase, Words};
use super::strings::quoted_utf8;
use super::values::Shown;
use crate::graph::Values;
use crate::grf::actions::mappings::{Mapping, Subject};
use crate::grf::actions::{Assignment, Field, Mappings};
use crate::spec::patchpack::{MAPPING_BITS, TEST_BITS, test};
use crate::spec::{Family, Feature, Property, Sort, UNKNOWN_PROPERTY};

fn quoted(mapping: &Mapping) -> String {
    quoted_utf8(mapping.name.as_bytes())
}

/// The question that a test or a mapping answers, as NML writes it where it can.
fn question(mapping: &Mapping) -> String {
    let name = quoted(mapping);
    match mapping.subject {
        Subject::Test([1, u16::MAX]) => format!("extended_feature_test({name})"),
        Subject::Test([least, u16::MAX]) => format!("extended_feature_test({name}, {least})"),
        Subject::Test([least, most]) => format!("extended_feature_test({name}, {least}, {most})"),
        _ => format!("is_mapped({name})"),
    }
}

/// Writes the tests, and those mappings that do more than give a number to something known.
pub fn write_tests(facts: &Facts, out: &mut Outline) {
    let (mappings, values) = (&facts.graph.mappings, &facts.graph.values);
    let asked: rustc_hash::FxHashSet<usize> =
        values.iter().filter_map(|it| values.asked_test(mappings, it.1)).collect();
    let line = |(index, mapping): (usize, &Mapping)| {
        let variable = if matches!(mapping.subject, Subject::Test(_)) { TEST_BITS } else { MAPPING_BITS };
        let effects = [
            mapping.bit.map(|bit| format!("bit {bit} of 0x{variable:02X}")),
            mapping.value.map(|value| format!("value {value}")),
            (mapping.fallback != 0).then(|| format!("fallback {}", mapping.fallback)),
        ];
        let effects = effects.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let matters = match mapping.subject {
            Subject::Test(_) => asked.contains(&index) || !test::MECHANISMS.contains(&&*mapping.name),
            _ => !effects.is_empty(),
        };
        matters.then(|| (question(mapping), effects))
    };
    let mut lines: Vec<_> = mappings.all.iter().enumerate().filter_map(line).collect();
    lines.sort();
    lines.into_iter().for_each(|(name, effects)| _ = out.line(1, name, effects));
}

/// Lets the conditions that ask about a test go by its name.
pub fn name_tests(mappings: &Mappings, values: &mut Values) {
    if mappings.all.is_empty() {
        return;
    }
    let named = values.iter().filter_map(|(_, value)| Some((value, values.asked_test(mappings, value)?)));
    for (value, index) in named.collect::<Vec<_>>() {
        values.name(value, question(&mappings.all[index]));
    }
}

/// Where a row of the patchpack comes among an item's properties: after the game's own.
pub fn property_order(feature: Feature, row: &Property) -> u8 {
    let index = feature.patchpack_properties().iter().position(|other| std::ptr::eq(other, row));
    // What a signal's property means depends on those before it, so they keep the order of the file.
    index.filter(|_| feature != Feature::Signals).map_or(u8::MAX, |index| 0x80 + index as u8)
}

/// A property's name, which for one that grfc does not know is the mapped name.
pub fn property_name(facts: &Facts, feature: Feature, assignment: &Assignment, usual: &str) -> String {
    let mapping = facts.graph.mappings.property(feature, assignment.number.byte());
    match mapping.filter(|_| std::ptr::eq(assignment.row, &UNKNOWN_PROPERTY)) {
        Some(mapping) => format!("{} {}", UNKNOWN_PROPERTY.name, quoted(mapping)),
        None => usual.to_owned(),
    }
}

/// Writes a station's name, which has a string in its low word and flags in its high one.
pub fn write_flagged_string(shown: &Shown, name: impl Words, both: Field, out: &mut Outline) {
    let placed @ Placed { facts, .. } = shown.placed;
    match both.known().and_then(|both| facts.strings.get(both & 0xFFFF)) {
        Some(string) => {
            let flags = facts.sorted(Some(Sort::Mask(Family::StationNameFlag)), both.value >> 16);
            placed.line(out, 1, name, Phrase::of((string.mention(), ", ", flags)));
        }
        None => _ = placed.line(out, 1, name, placed.number(both)),
    }
}
