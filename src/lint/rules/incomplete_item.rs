//! The rule `incomplete-item`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "incomplete-item",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "An item lacks a property that it needs to be of use.",
    page: "The NewGRF loads, but without `substitute` or `class` the game ignores the item's other properties, and \
        without a name or climates the item is blank or cannot be built. The property may stand in any of the item's \
        blocks.",
    failing: Example(
        r#"item(FEAT_OBJECTS, bench) {
    property { class: "PARK"; name: string(STR_NAME); }
}"#,
    ),
    passing: Example(
        r#"item(FEAT_OBJECTS, bench) {
    property { class: "PARK"; name: string(STR_NAME); climates_available: ALL_CLIMATES; }
}"#,
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for definition in subject.definitions().iter().filter(|definition| definition.numbered().next().is_some()) {
        let feature = definition.item.feature;
        let needed = feature.properties().filter(|row| (row.first || row.expected) && !row.required);
        for row in needed.filter(|row| definition.property(row.name).is_none()) {
            let said = report.add(definition.item.span, format!("this {} has no `{}`", feature.info().noun, row.name));
            if row.first {
                said.note("without it the game ignores the other properties");
            }
        }
    }
}
