//! The rule `unterminated-string`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::{Action, Value};
use crate::lint::Repair;

pub const RULE: Rule = Rule {
    name: "unterminated-string",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A string has no 00 at its end, or Action 8 lacks its description.",
    page: "Depending on its release, the game drops the last character or takes the string as it is.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 7F 01 00 "Engine""#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "A" 00 00
-1 * 0 04 00 7F 01 00 "Engine" 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let mut texts = grf.texts();
    for (record, .., properties) in grf.assignments() {
        let values = properties.iter().flat_map(|property| &property.values);
        texts.extend(
            values.filter_map(|(_, value)| if let Value::Text(text) = *value { Some((record, text)) } else { None }),
        );
    }
    for (record, text) in texts.into_iter().filter(|(_, text)| !text.terminated) {
        let end = text.range().end;
        found.add((record, end - 1..end), "this string has no 00 at its end").repair =
            Some(Repair { at: end, byte: 0, is_doubtful: false });
    }
    for (node, action) in grf.actions() {
        if let Action::Identity { name, description: None, .. } = action
            && name.terminated
        {
            found
                .add((node.record, name.range().end as u32), "the description is missing after the name")
                .note("for an empty one, write another 00");
        }
    }
}
