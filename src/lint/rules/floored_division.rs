//! The rule `floored-division`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "floored-division",
    topic: Topic::Source,
    level: Level::Warn,
    summary: "A division of constants has a different result than it would have in the game.",
    page: "The compiler rounds down, but the game rounds towards zero: `-7 / 2` is -4 in the compiler and -3 in the \
        game. So the result of `/` or `%` changes if you later replace one of the numbers with a parameter or a \
        variable. This happens only if one number is negative and the division has a remainder. Divide the positive \
        number, and add the minus sign afterwards. The positions and offsets of sprites are not checked.",
    failing: Example("param[0] = (3 - 10) / 2;"),
    passing: Example("param[0] = -((10 - 3) / 2);"),
    check: Check::InPhase,
};
