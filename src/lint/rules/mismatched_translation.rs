//! The rule `mismatched-translation`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "mismatched-translation",
    topic: Topic::Strings,
    level: Level::Warn,
    summary: "A translation does not take the same arguments as the default text.",
    page: "Its codes, such as `{COMMA}`, would read the wrong values from the text stack. So the line is left out.",
    failing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :Beispiel {COMMA}",
    ),
    passing: Example(
        "param[0] = 1;
-- lang/german.lng --
##grflangid 0x02
STR_NAME :Beispiel",
    ),
    check: Check::InPhase,
};
