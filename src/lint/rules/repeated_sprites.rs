//! The rule `repeated-sprites`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "repeated-sprites",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A block gets sprites of one zoom level and depth twice.",
    page: "A sprite holds one picture for each zoom level and depth, so the earlier pictures are dropped.",
    failing: Example(
        r#"replace grass(3981, "art.png") { [0, 0, 2, 2, 0, 0] }
alternative_sprites(grass, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 4, 4, 0, 0] }
alternative_sprites(grass, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 8, 8, 0, 0] }"#,
    ),
    passing: Example(
        r#"replace grass(3981, "art.png") { [0, 0, 2, 2, 0, 0] }
alternative_sprites(grass, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 4, 4, 0, 0] }
alternative_sprites(grass, ZOOM_LEVEL_IN_4X, BIT_DEPTH_8BPP, "art.png") { [0, 0, 8, 8, 0, 0] }"#,
    ),
    check: Check::InPhase,
};
