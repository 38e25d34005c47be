//! The rule `empty-action`.

use super::{Check, Detail, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::Action;
use crate::spec::ACTIONS;

pub const RULE: Rule = Rule {
    name: "empty-action",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "An action has nothing to do.",
    page: "It sets no properties, names no items or lists no sprites. Often a count was left at 00.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 0E 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 0E 01 "EX02""#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (node, action) in grf.actions() {
        let lacking = match action {
            _ if node.decoded.as_ref().is_some_and(|decoded| decoded.length < node.bytes.len()) => continue,
            Action::Properties { promised, properties, .. } if promised.value as usize > properties.len() => continue,
            Action::Properties { promised, .. } if promised.value == 0 => Detail::Properties,
            Action::Properties { items, .. } if items.value == 0 => Detail::Items,
            Action::Strings { strings, .. } if strings.promised.value == 0 => Detail::Strings,
            Action::Patch(patches) if patches.is_empty() => Detail::Patches,
            Action::Deactivate(ids) if ids.is_empty() => Detail::Grfs,
            Action::ReplaceBase(runs) if runs.is_empty() => Detail::Sprites,
            Action::Glyphs(runs) if runs.is_empty() => Detail::Sprites,
            _ => continue,
        };
        let (number, name) = (node.bytes[0], ACTIONS[usize::from(node.bytes[0])]);
        found.add(node.record, format!("this Action {number:X} ({name}) does nothing")).is(lacking);
    }
}
