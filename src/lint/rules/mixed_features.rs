//! The rule `mixed-features`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};

pub const RULE: Rule = Rule {
    name: "mixed-features",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action names an Action 2 of another feature.",
    page: "The game reads the variables of the item that it is asking about. The same numbers can mean different \
        variables for that feature, so the Action 2 may get the wrong values.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 01 01 81 40 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 40 00 FF 00 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for mixed in &grf.uses().mixed {
        let [own, other] = mixed.features.map(|feature| feature.info().name);
        let message = format!("this action is for {own}, but Action 2 {:02X} is for {other}", mixed.id.value);
        found.add((mixed.record, mixed.id), message).related(mixed.definition, "it is defined here");
    }
}
