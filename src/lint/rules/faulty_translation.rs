//! The rule `faulty-translation`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "faulty-translation",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "A translation cannot be read.",
    page: "A fault in a translation does not stop the build. The line, or the whole file, is left out, and its players \
        see the default language.",
    failing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :{BLAU}Beispiel",
    ),
    passing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :{BLUE}Beispiel",
    ),
    check: Check::InPhase,
};
