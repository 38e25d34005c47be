//! The rule `property-order`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "property-order",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A property comes before the one that brings the item into being.",
    page: "A house, industry or industry tile exists once it has a `substitute`, and an object or road stop once it \
        has a `class`. The game ignores what is set earlier. Where it disables the NewGRF instead, the rule is \
        `missing-property`.",
    failing: Example("item(FEAT_HOUSES, cottage) { property { population: 4; substitute: 6; } }"),
    passing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; population: 4; } }"),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for definition in subject.definitions() {
        if let Some(earliest) = definition.numbered().next().filter(|earliest| !earliest.rows[0].first)
            && let Some(first) =
                definition.numbered().find(|property| property.rows[0].first && !property.rows[0].required)
        {
            report
                .add(first.key, format!("`{}` must come before the item's other properties", first.rows[0].name))
                .related(earliest.key, "the item does not exist yet here");
        }
    }
}
