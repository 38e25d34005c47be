//! The rule `animated-pixels`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "animated-pixels",
    topic: Topic::Sprites,
    level: Level::Warn,
    summary: "A sprite has colours that the game animates.",
    page: "Some palette entries cycle to make water, fire and lights. A paint program easily picks them by accident. \
        If you want the animation, add the flag `ANIM`.",
    failing: Example(r#"replace(3981, "animated.png") { [0, 0, 2, 2, 0, 0] }"#),
    passing: Example(r#"replace(3981, "animated.png") { [0, 0, 2, 2, 0, 0, ANIM] }"#),
    check: Check::InPhase,
};
