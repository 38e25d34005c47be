//! The rule `never-available`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::{PropertyValue, Value};

pub const RULE: Rule = Rule {
    name: "never-available",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "An item's last year or date is before its first.",
    page: "There is then no time at which it can be built.",
    failing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; years_available: [1990, 1950]; } }"),
    passing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; years_available: [1950, 1990]; } }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let model = subject.model;
    for block in model.properties.iter().filter(|block| !model.items[block.item].feature.is_vehicle()) {
        let named = |name| {
            model.property_values[block.values].iter().rfind(|property: &&PropertyValue| property.rows[0].name == name)
        };
        if let Some(years) = named("years_available")
            && let Some(&[Value::Int(first), Value::Int(last @ 1..)]) = model.values.array(years.value.value)
            && first > last
        {
            report.add(years.value.span, format!("the first year, {first}, is after the last, {last}"));
        }
        if let (Some(start), Some(end)) = (named("introduction_date"), named("end_of_life_date"))
            && let (Value::Int(first), Value::Int(last @ 1..)) = (start.value.value, end.value.value)
            && first > last
        {
            report
                .add(end.value.span, "this date is before the introduction")
                .related(start.value.span, "introduced here");
        }
    }
}
