//! The rule `semi-transparent-pixels`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "semi-transparent-pixels",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A sprite with the flag `NOALPHA` has semi-transparent pixels.",
    page: "The flag says that each pixel is either solid or clear, as the edges of ground tiles must be to meet without \
        seams.",
    failing: Example(
        r#"replace glass(3981, "art.png") { [0, 0, 2, 2, 0, 0] }
alternative_sprites(glass, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, "glass.png") { [0, 0, 2, 2, 0, 0, NOALPHA] }"#,
    ),
    passing: Example(
        r#"replace glass(3981, "art.png") { [0, 0, 2, 2, 0, 0] }
alternative_sprites(glass, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, "glass.png") { [0, 0, 2, 2, 0, 0] }"#,
    ),
    check: Check::InPhase,
};
