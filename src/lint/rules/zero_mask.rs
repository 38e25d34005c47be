//! The rule `zero-mask`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::graph::Operand;
use crate::spec::special;

pub const RULE: Rule = Rule {
    name: "zero-mask",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A switch reads a variable and keeps none of its bits.",
    page: "The value is then always 0. Often the shift and the mask have changed places. A call of a procedure is not \
        reported, because it may be there only to store values.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 00 81 40 08 00 01 \wx8001 01 01 \wx8002
-1 * 0 03 00 01 00 00 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 02 00 00 81 40 08 FF 01 \wx8001 01 01 \wx8002
-1 * 0 03 00 01 00 00 00 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (node, _, switch) in grf.switches() {
        for term in grf.graph().groups.terms[switch.terms].iter().filter(|term| term.mask.known() == Some(0)) {
            // These two are the usual ways to write the number 0.
            if let Operand::Variable(number, _) = term.operand
                && ![special::CONSTANT, special::LAST_RESULT].contains(&number)
            {
                found.add((node.record, term.mask), format!("this mask keeps no bit of variable {number:02X}"));
            }
        }
    }
}
