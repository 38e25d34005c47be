//! The rule `missing-language-id`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "missing-language-id",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "A language file has no `##grflangid` line.",
    page: "A translation without it is left out. The default language's file is still used where there is no \
        translation, but it cannot have plurals, genders or cases.",
    failing: Example(
        "param[0] = 1;
-- lang/german.lng --
STR_NAME :Beispiel",
    ),
    passing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :Beispiel",
    ),
    check: Check::InPhase,
};
