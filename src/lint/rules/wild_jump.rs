//! The rule `wild-jump`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::counted;
use crate::graph::Meaning;
use crate::grf::actions::{Action, Jump};

pub const RULE: Rule = Rule {
    name: "wild-jump",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A skip ends past the end of the file, or among the sprites of another action.",
    page: "If no Action 10 defines the number as a label, the game skips that many sprites. So the cause is often a \
        missing label. Real sprites count too, and the game disables the NewGRF if it lands on one.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 83 01 \7= 00 20
-1 * 0 0C 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 83 01 \7= 00 20
-1 * 0 0C 00
-1 * 0 10 20"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let total = grf.file.records.len();
    for (node, action) in grf.actions() {
        let (Action::Skip(skip), &Meaning::Skip { jump: Jump::Over(end), .. }) = (action, &node.meaning) else {
            continue;
        };
        let Some(count) = skip.target.known() else { continue };
        if end > total {
            let (skipped, left) = (counted(count as usize, "sprite"), total - node.record - 1);
            found
                .add((node.record, skip.target), format!("this skips {skipped}, but the file has only {left} more"))
                .note(format!("there is no label {count:02X}, so this is a number of sprites; 00 skips all the rest"))
                .is(Detail::Offset)
                .noticed = Some(total);
        } else if let Some(owner) = (end < total).then(|| grf.graph().node(end))
            && owner.record < end
            && grf.form().is_readable(owner)
        {
            found
                .add((node.record, skip.target), "this skip ends among the sprites of another action")
                .related(owner.record, "they belong to this")
                .note("the game disables the NewGRF when it comes to a sprite that it does not expect");
        }
    }
}
