//! The rule `white-pixels`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "white-pixels",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A sprite has pure white pixels.",
    page: "Pure white is the usual background of a sheet, so it usually means that the sprite's position or size is \
        wrong. If you want the white pixels, add the flag `WHITE`.",
    failing: Example(r#"replace(3981, "white.png") { [0, 0, 2, 2, 0, 0] }"#),
    passing: Example(r#"replace(3981, "white.png") { [0, 0, 2, 2, 0, 0, WHITE] }"#),
    check: Check::InPhase,
};
