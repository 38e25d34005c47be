//! The rule `missing-random-bits`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::Kind;

pub const RULE: Rule = Rule {
    name: "missing-random-bits",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A random Action 2 takes bits or waits for triggers that its feature does not have.",
    page: "Such a bit is always 0, so some choices are never taken. Such a trigger never comes.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 00 80 00 10 02 \wx8001 \wx8002
-1 * 0 03 00 01 00 00 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 00 80 00 0F 02 \wx8001 \wx8002
-1 * 0 03 00 01 00 00 00 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (node, group) in grf.groups() {
        let (Kind::Random(random), info) = (&group.kind, group.feature.info()) else { continue };
        let scopes = info.random_scopes.iter().filter(|scope| scope.kind == node.group_type().byte());
        let Some(end) = scopes.map(|scope| u32::from(scope.first_bit + scope.bits)).max() else { continue };
        let needed = random.choices.len().next_power_of_two().ilog2();
        if let Some(first) = random.first_bit.known().filter(|first| needed > 0 && first + needed > end) {
            let (noun, last) = (info.noun, first + needed - 1);
            let message = format!("this uses random bit {last}, but the last random bit of this {noun} is {}", end - 1);
            found.add((node.record, random.first_bit), message);
        }
        let triggers = info.random_scopes.iter().map(|scope| scope.triggers).max().unwrap_or(0);
        if let Some(unknown @ 1..) = random.triggers.known().map(|bits| (bits & 0x7F) >> triggers << triggers) {
            let message = format!("there is no {} trigger {}", info.noun, unknown.trailing_zeros());
            found.add((node.record, random.triggers), message);
        }
    }
}
