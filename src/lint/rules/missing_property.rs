//! The rule `missing-property`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "missing-property",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "An item lacks the property that brings it into being.",
    page: "A rail, road or tram type or a badge exists only once it has a `label`, a station a `class`, and so on. The \
        game disables a NewGRF that sets other properties of such an item. The property may stand in any of the \
        item's blocks.",
    failing: Example(
        "item(FEAT_ROADTYPES, lane) {
    property { speed_limit: 30 km/h; }
}",
    ),
    passing: Example(
        r#"item(FEAT_ROADTYPES, lane) {
    property { label: "LANE"; speed_limit: 30 km/h; }
}"#,
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for definition in subject.definitions().iter().filter(|definition| definition.numbered().next().is_some()) {
        let feature = definition.item.feature;
        for row in feature.properties().filter(|row| row.required) {
            let is_too_late = row.first && definition.numbered().next().is_some_and(|earliest| !earliest.rows[0].first);
            let (span, when) = match definition.property(row.name) {
                None => (definition.item.span, ""),
                Some(late) if is_too_late => (late.key, " before all others"),
                Some(_) => continue,
            };
            report
                .add(span, format!("this {} needs the property `{}`{when}", feature.info().noun, row.name))
                .note("without it the game disables the whole NewGRF");
        }
    }
}
