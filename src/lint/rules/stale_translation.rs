//! The rule `stale-translation`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "stale-translation",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "A translation has a string that the default language lacks.",
    page: "The string was probably renamed or removed. Nothing can use the translation.",
    failing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_TITLE :Beispiel",
    ),
    passing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :Beispiel",
    ),
    check: Check::InPhase,
};
