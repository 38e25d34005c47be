//! The rule `unknown-property`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::diagnostics::counted;
use crate::grf::actions::Action;
use crate::lint::views::Misfit;

pub const RULE: Rule = Rule {
    name: "unknown-property",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An Action 0 that can be skipped sets a property that the game does not have.",
    page: "The game disables the NewGRF if it reaches this action, so every release that lacks the property must skip \
        it. If no Action 7 or 9 can skip the action, this is an error. Often the real cause is that the value before \
        the property has the wrong size.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 A1 04 \7< \dx30000000 01
-1 * 0 00 00 01 01 00  70 01"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 09 A1 04 \7< \dx30000000 01
-1 * 0 00 00 01 01 00  07 01"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for &(node, misfit, _) in &grf.form().misfits {
        let Misfit::UnknownProperty(feature, number) = misfit else { continue };
        let message = format!("there is no {} property {:02X}", feature.info().noun, number.value);
        let finding = found.add((node.record, number), message).fatal_if(!grf.form().is_skippable(node));
        if let Some(Action::Properties { properties, .. }) = node.action()
            && let Some(last) = properties.last()
            && let Some((bytes, _)) = last.values.last()
        {
            let (number, name, size) = (last.number.value, last.row.name, counted(bytes.len(), "byte"));
            finding.note(format!("the property before it, {number:02X} ({name}), takes {size}"));
        }
    }
}
