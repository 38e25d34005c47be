//! The rule `surplus-bytes`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::counted;
use crate::lint::views::Misfit;

pub const RULE: Rule = Rule {
    name: "surplus-bytes",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action has bytes after its end.",
    page: "The game ignores them. Usually a count is too low, or a value has more bytes than its property takes.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 01 01 00  09 \w160  0B \w900"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 00 00 02 01 00  09 \w160  0B \w900"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for &(node, misfit, repair) in &grf.form().misfits {
        if let Misfit::EndsAt(end) = misfit {
            let (bytes, number) = (end..node.bytes.len(), node.bytes[0]);
            let message = format!("the game ignores {} after this Action {number:X}", counted(bytes.len(), "byte"));
            found.add((node.record, bytes), message).mended_by(repair, node);
        }
    }
}
