//! The rule `unreachable-default`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::{Kind, Taken, Target};

pub const RULE: Rule = Rule {
    name: "unreachable-default",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "A variational Action 2 has ranges for every value, and a default that differs from all of them.",
    page: "The default is never chosen. Every Action 2 of this kind must have one, so it is not reported if it repeats \
        the choice of a range, or if it names sprites to make a callback fail.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 00 81 40 00 01 02 \wx8001 00 00 \wx8002 01 01 \wx8003
-1 * 0 03 00 01 00 00 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 00 81 40 00 03 02 \wx8001 00 00 \wx8002 01 01 \wx8003
-1 * 0 03 00 01 00 00 00 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let groups = &grf.graph().groups;
    for (node, _, switch) in grf.switches().filter(|(node, ..)| node.fills.is_empty()) {
        let ([term], cases) = (&groups.terms[switch.terms], &groups.cases[switch.cases]) else { continue };
        let is_failure = match switch.default.target {
            Target::Group(group) => match &groups.all[group].kind {
                // NML's compilers write this where a switch has no default.
                Kind::Switch(next) => grf.graph().fails_by_default(next),
                Kind::Random(_) => false,
                Kind::Sets(_) | Kind::Layout(_) | Kind::Production(_) => true,
            },
            target => target == Target::Failed,
        };
        let default = node.reference(switch.default).field.value;
        if is_failure
            || term.adjust.is_some()
            || cases.iter().any(|case| node.reference(case.choice).field.value == default)
        {
            continue;
        }
        let mut taken = Taken::default();
        for (low, high) in cases.iter().filter_map(|case| case.bounds()).filter(|(low, high)| low <= high) {
            taken.add(low, high);
        }
        if taken.has_all(0, term.mask.value) {
            let message =
                format!("the ranges cover every value from 0 to {}, so this is never chosen", term.mask.value);
            found.add((node.record, node.reference(switch.default).field), message);
        }
    }
}
