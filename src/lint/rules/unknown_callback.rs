//! The rule `unknown-callback`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::spec::special;

pub const RULE: Rule = Rule {
    name: "unknown-callback",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A switch on variable 0C has a range for a callback that its feature does not have.",
    page: "The range is never taken. The numbers of callbacks are hexadecimal.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 0C 00 FF 01 01 80 28 28 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 01 81 0C 00 FF 01 01 80 16 16 00 80
-1 * 0 03 00 01 00 00 01 00"#,
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let graph = grf.graph();
    for (node, group, switch) in grf.switches().filter(|(.., switch)| graph.is_on(switch, special::CALLBACK)) {
        let is_whole = graph.groups.terms[switch.terms][0].mask.value > 0xFF;
        for case in &graph.groups.cases[switch.cases] {
            let number = case.low.known().filter(|_| case.low.known() == case.high.known());
            let is_added =
                |number| graph.mappings.is_for_patchpack() && group.feature.patchpack_callback(number).is_some();
            if let Some(number) = number
                .filter(|&number| !is_added(number))
                .filter(|&number| !group.feature.has_callback(number, is_whole))
            {
                let message = format!("the game runs no callback {number:02X} for {}", group.feature.info().name);
                found.add((node.record, case.bytes()), message);
            }
        }
    }
}
