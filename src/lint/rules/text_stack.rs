//! The rule `text-stack`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::grf::actions::Action;
use crate::grf::actions::text::{self, Piece};
use crate::spec::CodeForm;

pub const RULE: Rule = Rule {
    name: "text-stack",
    topic: Topic::Nfo,
    level: Level::Warn,
    summary: "A text of an Action 8, F or 14 has a code that takes a value from the text stack.",
    page: "Nothing fills the stack for these texts, so the player sees a broken text. A text that pushes its own \
        values is not reported. In NML the rule is `unfilled-string-code`.",
    failing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "Version " 7B 00 00"#,
    ),
    passing: Example(
        r#"-- example.nfo --
0 * 4 \d0
-1 * 0 08 08 "EX01" "Version 2" 00 00"#,
    ),
    check: Check::Actions(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    for (record, codes) in grf.text_codes() {
        let action = grf.graph().node(record).action();
        if !matches!(action, Some(Action::Identity { .. } | Action::Info(_) | Action::TownNames { .. })) {
            continue;
        }
        for (bytes, piece) in codes {
            match piece {
                Piece::Code(CodeForm::PUSH_WORD, _) => break,
                Piece::Code(form, _) if let Some(code) = text::named(form).filter(|code| code.size > 0) => {
                    found.add((record, bytes), format!("nothing gives a value to `{{{}}}` in this text", code.name));
                    break;
                }
                _ => {}
            }
        }
    }
}
