//! The rule `floored-division`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "floored-division",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A division of constants gives another result than the game's would.",
    page: "The compiler rounds down, and the game towards zero. So with one negative operand and something left over, `/` \
        and `%` change their result once an operand becomes a parameter or a variable. Divide the positive number and \
        set the sign afterwards. The places and offsets of sprites are exempt.",
    failing: Example("param[0] = (3 - 10) / 2;"),
    passing: Example("param[0] = -((10 - 3) / 2);"),
    check: Check::InPhase,
};
