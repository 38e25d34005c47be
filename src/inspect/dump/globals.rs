//! The tables and other properties that belong to no item.

use super::Style;
use super::facts::Facts;
use super::outline::Outline;
use super::patchpack::{property_name, property_order};
use super::phrase::With;
use super::values::Shown;
use crate::graph::Language;
use crate::graph::spelling::Number;
use crate::grf::actions::{Action, Field};
use crate::spec::{self, Aspect, BASE_COSTS, Feature, Property, Table};

pub fn table(row: &Property) -> Option<Table> {
    if let Some(Aspect::Table(table)) = row.aspect { Some(table) } else { None }
}

pub fn write(facts: &Facts, out: &mut Outline) {
    let mut all = Vec::new();
    for &node in &facts.items.globals {
        if let Some(Action::Properties { first, properties, .. }) = node.action() {
            all.extend(properties.iter().map(|property| (facts.at(node), *first, property)));
        }
    }
    all.sort_by_key(|(_, _, property)| match property.is_mapped {
        true => property_order(Feature::Globals, property.row),
        false => property.number.byte(),
    });
    // The last table's property and conditions, and where it ends. A long one takes several actions.
    let mut end = None;
    for (placed, first, property) in all {
        let (row, shown) = (property.row, Shown::new(placed, Feature::Globals, property.row));
        if let Some(table) = table(row).filter(|_| !facts.style.is_old()) {
            // Entries have no numbers, so that a new one changes no other line.
            let goes_on = table == Table::Badge && end == Some((table, placed.node.guards, first.known()));
            if !goes_on {
                let from = (first.known() != Some(0)).then(|| ("from ", placed.number(first)));
                placed.line(out, 1, shown.name(), from);
            }
            for (_, value) in &property.values {
                out.line(2, "entry", With(|phrase| shown.inline(value, phrase)));
            }
            end = Some((table, placed.node.guards, Some(first.value + property.values.len() as u32)));
            continue;
        }
        for (id, (_, value)) in (first.value..).zip(&property.values) {
            // The patchpack takes no notice of their ids.
            if property.is_mapped {
                shown.write(property_name(facts, Feature::Globals, property, shown.name()), value, out);
                continue;
            }
            let id = placed.spelled(Field { value: id, ..first }, |id| match row.aspect {
                _ if facts.style == Style::Numbers => Number(id).to_string(),
                Some(Aspect::BaseCost) if let Some(cost) = BASE_COSTS.get(id as usize) => cost.name.to_owned(),
                Some(Aspect::Genders | Aspect::Cases | Aspect::PluralRule) => {
                    Language::new(id as u8, spec::LANGUAGE_IDS_SINCE).to_string()
                }
                _ => Number(id).to_string(),
            });
            shown.write((shown.name(), " ", id), value, out);
        }
    }
}
