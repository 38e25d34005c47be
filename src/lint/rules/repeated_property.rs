//! The rule `repeated-property`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "repeated-property",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "One `property` block sets a property twice, to different values.",
    page: "Only the last value counts.",
    failing: Example("item(FEAT_TRAINS, engine) { property { power: 500 hp; power: 900 hp; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { power: 900 hp; } }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let mut seen = FxHashMap::default();
    for block in subject.model.properties.iter() {
        seen.clear();
        for property in &subject.model.property_values[block.values] {
            if let Some(earlier) = seen.insert(property.rows.as_ptr(), property)
                && !subject.model.values.same(earlier.value.value, property.value.value)
            {
                report
                    .add(property.key, format!("`{}` is set twice", property.rows[0].name))
                    .related(earlier.key, "this value is lost");
            }
        }
    }
}
