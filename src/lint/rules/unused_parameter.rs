//! The rule `unused-parameter`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::StatementKind;

pub const RULE: Rule = Rule {
    name: "unused-parameter",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "A named parameter is assigned and never read.",
    page: "The assignment is left out. Check that the name on the left of `=` is spelled correctly.",
    failing: Example("trafic_side = 1;"),
    passing: Example(
        "cheap = param[0];
if (cheap) { basecost { PR_BUILD_RAIL: -1; } }",
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let is_built_in = |word| crate::spec::GLOBALS.iter().any(|global| global.name == word);
    for statement in subject.tree.statements.iter() {
        if let StatementKind::Assignment(target, _) = statement.kind
            && let Some(name) = subject.tree.name(target)
            && subject.is_unused(name)
            && !is_built_in(subject.spelling(name))
        {
            report.add(name.span, format!("`{}` is never read", subject.spelling(name)));
        }
    }
}
