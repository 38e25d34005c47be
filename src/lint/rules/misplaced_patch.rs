//! The rule `misplaced-patch`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "misplaced-patch",
    topic: Topic::Items,
    level: Level::Deny,
    summary: "A parameter gives the name of a station with an id below 256.",
    page: "Such a station gets its name from an Action 4, which a parameter cannot change. The value lands on the bytes \
        of the next property instead, and garbles it. Use `string(NAME)`.",
    failing: Example(
        r#"item(FEAT_STATIONS, halt, 0) {
    property { class: "HALT"; name: param[0]; general_flags: 0; }
}"#,
    ),
    passing: Example(
        r#"item(FEAT_STATIONS, halt, 0) {
    property { class: "HALT"; name: string(STR_NAME); general_flags: 0; }
}"#,
    ),
    check: Check::InPhase,
};
