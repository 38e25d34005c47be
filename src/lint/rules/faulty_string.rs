//! The rule `faulty-string`.

use super::{Check, Example, Level, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "faulty-string",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A string has an unknown or unfinished code, or is not the UTF-8 that it claims to be.",
    page: "OpenTTD ends a string at its first 00, even inside the argument of a code, so `9A 03 \\w50` loses all \
        that follows. A list of choices that is never closed is lost too.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 FF 01 \wxD000 "Speed: " 9A 03 \w50 84 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 FF 01 \wxD000 "Speed: " 84 00"#,
    ),
    check: Check::InPhase,
};
