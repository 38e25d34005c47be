//! The rule `unreachable-code`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::StatementKind;

pub const RULE: Rule = Rule {
    name: "unreachable-code",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A statement follows `exit`.",
    page: "The game stops reading the NewGRF at `exit`, so the rest of the branch or file does nothing.",
    failing: Example(
        "exit;
disable_item(FEAT_SHIPS);",
    ),
    passing: Example(
        "if (param[0]) { exit; }
disable_item(FEAT_SHIPS);",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    for body in tree.branches.iter().map(|branch| branch.body).chain([tree.top]) {
        if let Some([exit, _]) =
            tree.statements[body].windows(2).find(|pair| matches!(pair[0].kind, StatementKind::Exit))
        {
            report.add(exit.span, "what follows this `exit` is never reached");
        }
    }
}
