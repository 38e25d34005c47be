//! The rule `missing-sprite-id`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::{Purpose, Statement};
use crate::spec::Role;
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "missing-sprite-id",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A new vehicle has graphics, but no `sprite_id`.",
    page: "The game uses a vehicle's own graphics only if its `sprite_id` is `SPRITE_ID_NEW_TRAIN` or the like. \
        Otherwise it draws one of its own vehicles.",
    failing: Example(
        r#"spriteset(views, "art.png") { [0, 0, 2, 2, 0, 0] }
item(FEAT_SHIPS, ferry) {
    property { climates_available: ALL_CLIMATES; }
    graphics { default: views; }
}"#,
    ),
    passing: Example(
        r#"spriteset(views, "art.png") { [0, 0, 2, 2, 0, 0] }
item(FEAT_SHIPS, ferry) {
    property { sprite_id: SPRITE_ID_NEW_SHIP; climates_available: ALL_CLIMATES; }
    graphics { default: views; }
}"#,
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    // The vehicles may be another NewGRF's, which has set it.
    if subject.acts().iter().any(|act| matches!(act.statement, Statement::EngineOverride { .. })) {
        return;
    }
    let vehicles = subject.definitions().iter().filter(|definition| definition.item.feature.is_vehicle());
    let mut lacking: FxHashMap<_, _> = vehicles
        .filter(|definition| definition.property("sprite_id").is_none())
        .map(|definition| ((definition.item.feature, definition.item.id), definition.item.span))
        .collect();
    for graphics in subject.graphics().filter(|graphics| graphics.wagon.is_none()) {
        let item = subject.model.items[graphics.item];
        let mut entries =
            graphics.entries.iter().filter(|entry| subject.model.values.reference(entry.value.value).is_some());
        if let Some(entry) =
            entries.find(|entry| !matches!(entry.purpose, Purpose::Named([row, ..]) if row.role != Role::Default))
            && let Some(span) = lacking.remove(&(item.feature, item.id))
        {
            let message = format!("this {} has no `sprite_id`, so its graphics are not used", item.feature.info().noun);
            report.add(span, message).related(entry.key, "these graphics");
        }
    }
}
