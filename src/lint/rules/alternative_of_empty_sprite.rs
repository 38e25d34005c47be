//! The rule `alternative-of-empty-sprite`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "alternative-of-empty-sprite",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "An empty sprite has an alternative picture.",
    page: "The sprite `[]` is written without any picture, so the alternative is left out.",
    failing: Example(
        r#"replace grass(3981, "art.png") { [] }
alternative_sprites(grass, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 4, 4, 0, 0] }"#,
    ),
    passing: Example(
        r#"replace grass(3981, "art.png") { [0, 0, 2, 2, 0, 0] }
alternative_sprites(grass, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 4, 4, 0, 0] }"#,
    ),
    check: Check::InPhase,
};
