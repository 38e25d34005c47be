//! The rule `id-beyond-limit`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "id-beyond-limit",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "An item's id is higher than the game takes.",
    page: "The file format has room for the id, but the game refuses it and disables the NewGRF.",
    failing: Example("item(FEAT_AIRPORTTILES, apron, 255) { property { substitute: 0; } }"),
    passing: Example("item(FEAT_AIRPORTTILES, apron, 254) { property { substitute: 0; } }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for item in subject.definitions().iter().map(|definition| definition.item) {
        let info = item.feature.info();
        if let Some(ids) = info.ids.filter(|ids| item.id > ids.last_in_game) {
            let message =
                format!("this {} has the id {}, but the game's last is {}", info.noun, item.id, ids.last_in_game);
            report.add(item.span, message);
        }
    }
}
