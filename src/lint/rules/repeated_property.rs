//! The rule `repeated-property`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Report, Rule, Subject, Topic};
use crate::grf::actions::{Action, Assignment};
use crate::nml::model::PropertyValue;
use crate::spec::{Aspect, Encoding, Layout, UNKNOWN_PROPERTY};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "repeated-property",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "One `property` block sets a property twice, to different values.",
    page: "Only the last value counts.",
    failing: Example("item(FEAT_TRAINS, engine) { property { power: 500 hp; power: 900 hp; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { power: 900 hp; } }"),
    check: Check::Both(in_source, in_actions),
};

/// Whether a property of JGR's patchpack makes something new each time that it is set.
fn adds_another(aspect: Option<Aspect>) -> bool {
    matches!(aspect, Some(Aspect::SignalStyle | Aspect::StationName))
}

fn in_source(subject: &Subject, report: &mut Report) {
    let mut seen = FxHashMap::default();
    for block in subject.model.properties.iter() {
        seen.clear();
        for property in &subject.model.property_values[block.values] {
            let aspect = property.rows[0].aspect;
            if aspect == Some(Aspect::SignalStyle) {
                seen.retain(|_, earlier: &mut &PropertyValue| earlier.rows[0].aspect != Some(Aspect::OfSignalStyle));
            }
            if !adds_another(aspect)
                && let Some(earlier) = seen.insert(property.rows.as_ptr(), property)
                && !subject.model.values.same(earlier.value.value, property.value.value)
            {
                report
                    .add(property.key, format!("`{}` is set twice", property.rows[0].name))
                    .related(earlier.key, "this value is lost");
            }
        }
    }
}

fn in_actions(grf: &NewGrf, found: &mut Findings) {
    for (record, feature, _, properties) in grf.assignments() {
        let bytes = grf.graph().node(record).bytes;
        let bytes_of = |it: &Assignment| bytes.get(it.values.first()?.0.start..it.values.last()?.0.end);
        for (index, property @ Assignment { number, row, .. }) in properties.iter().enumerate() {
            // These add to what is there.
            let is_cumulative = matches!(row.layout, Layout::Platforms | Layout::BridgeTables | Layout::NumberedNames)
                || row.encoding == Encoding::Labels
                || adds_another(row.aspect)
                || std::ptr::eq(*row, &UNKNOWN_PROPERTY)
                || Some(number.byte()) == feature.info().sort_property;
            let is_about_same = |other: &&Assignment| {
                (row.aspect, other.row.aspect) != (Some(Aspect::OfSignalStyle), Some(Aspect::SignalStyle))
            };
            let same = properties[..index]
                .iter()
                .rev()
                .take_while(is_about_same)
                .find(|other| other.number.value == number.value);
            if same.is_some_and(|same| !is_cumulative && bytes_of(same) != bytes_of(property)) {
                let message = format!("this action has already set property {:02X} ({})", number.value, row.name);
                found.add((record, *number), message);
            }
        }
    }
    for (node, action) in grf.actions() {
        let Action::Graphics { cargos, .. } = action else { continue };
        for (index, &(cargo, _)) in cargos.iter().enumerate() {
            if !cargo.patched && cargos[..index].iter().any(|other| other.0.known() == cargo.known()) {
                let message = format!("this action already has cargo {:02X}", cargo.value);
                found.add((node.record, cargo), message).is(Detail::Cargo);
            }
        }
    }
}
