//! The rule `missing-property`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "missing-property",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "An item lacks the property that creates it.",
    page: "A rail, road or tram type or a badge exists only after it gets a `label`. In the same way, a station needs \
        a `class`, and so on. The game disables a NewGRF that sets other properties of such an item. Only the label of \
        a track type may come after the others.",
    failing: Example(
        "item(FEAT_ROADTYPES, lane, 5) {
    property { speed_limit: 30 km/h; }
}",
    ),
    passing: Example(
        r#"item(FEAT_ROADTYPES, lane, 5) {
    property { label: "LANE"; speed_limit: 30 km/h; }
}"#,
    ),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::MissingProperty)),
};
