//! The rule `property-overflow`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::{Property, Value as Loaded};
use crate::grf::actions::{Field, Value};
use crate::lint::ranges::{Settings, Wanted};
use crate::spec::Notation;

pub const RULE: Rule = Rule {
    name: "property-overflow",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A setting can give a property a value that it cannot hold.",
    page: "If a value is calculated while the NewGRF loads, the game cuts it to the property's size and gives no \
        warning. For example, 300 in a property of one byte becomes 44. Make the setting's limits narrower, limit the \
        value with `min`, or return it from a callback, whose result has 15 bits.",
    failing: Example("grf { grfid: \"EX\\01\\01\"; name: string(STR_NAME); desc: string(STR_DESC); version: 1; min_compatible_version: 1;
    param { seats { min_value: 10; max_value: 450; def_value: 40; } } }
item(FEAT_TRAINS, coach) { property { cargo_capacity: seats; } }"),
    passing: Example("grf { grfid: \"EX\\01\\01\"; name: string(STR_NAME); desc: string(STR_DESC); version: 1; min_compatible_version: 1;
    param { seats { min_value: 10; max_value: 250; def_value: 40; } } }
item(FEAT_TRAINS, coach) { property { cargo_capacity: seats; } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let mut settings = None;
    for (&(feature, id), item) in &grf.items().all {
        for &Property { node, assignment, value } in item.properties.iter().filter(|it| !it.node.fills.is_empty()) {
            let (row, mut fields) = (assignment.row, Vec::new());
            patched_numbers(value, &mut fields);
            for field in fields {
                // Whoever writes fewer bytes than the number has, or adds to it, means to take a part.
                let Some((Loaded::Filled { kept: 0, with, bytes }, _)) = node.filled(field) else { continue };
                let room = (1i64 << (8 * bytes)) - 1;
                let is_amount = row.notation == Notation::Plain && row.sort.is_none() && bytes == field.size;
                let is_whole = matches!(value, Value::Number(_)) && is_amount;
                // Without a unit or a meaning that rules it out, -1 is a way to write FF.
                let least =
                    if is_whole && (row.quantity.is_some() || row.aspect.is_some()) { 0 } else { -(room + 1) / 2 };
                let range = row.range.filter(|range| is_whole && range.1 <= room && !row.first);
                let (least, most) = range.unwrap_or((least, room));
                let settings = settings.get_or_insert_with(|| Settings::new(grf.graph(), &grf.file.header));
                let outcomes =
                    settings.outcomes(Wanted::Value(Loaded::Filled { kept: 0, with, bytes: 4 }), node.guards);
                let signed = |number: u32| i64::from(number as i32);
                let unfit = outcomes.iter().find(|outcome| !(least..=most).contains(&signed(outcome.number)));
                let Some(outcome) = unfit.filter(|_| bytes == field.size && bytes < 4) else { continue };
                let (name, number) = (row.name, signed(outcome.number));
                let finding = found.add((node.record, field), format!("`{name}` cannot hold {number}"));
                finding.label(match number & room {
                    cut if cut == number => format!("the game takes only {least} to {most}"),
                    cut => format!("the game gets {cut}"),
                });
                finding.with_chosen(grf.file, &outcome.chosen, (feature, id.unwrap_or(0)), name);
            }
        }
    }
}

fn patched_numbers(value: &Value, fields: &mut Vec<Field>) {
    match value {
        Value::Number(field) if field.patched => fields.push(*field),
        Value::List(values) => values.iter().for_each(|value| patched_numbers(value, fields)),
        _ => {}
    }
}
