//! The rule `unused-constant`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::StatementKind;

pub const RULE: Rule = Rule {
    name: "unused-constant",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "A constant is never used.",
    page: "It does no harm, but perhaps you wrote a plain number where you meant to use the constant.",
    failing: Example("const TOP_SPEED = 120;"),
    passing: Example(
        "const TOP_SPEED = 120;
item(FEAT_TRAINS, engine) { property { speed: TOP_SPEED km/h; } }",
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for statement in subject.tree.statements.iter() {
        if let StatementKind::Constant(name, _) = statement.kind
            && subject.is_unused(name)
        {
            report.add(name.span, format!("the constant `{}` is not used", subject.spelling(name)));
        }
    }
}
