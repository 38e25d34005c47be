//! The rule `endless-loop`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::Statement;

pub const RULE: Rule = Rule {
    name: "endless-loop",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A `while` loop can never end.",
    page: "Its condition is a constant, or no statement in the loop changes a parameter. If the game enters the loop, \
        it hangs while it loads the NewGRF.",
    failing: Example(
        "count = 0;
while (count < 3) { disable_item(FEAT_SHIPS); }",
    ),
    passing: Example(
        "count = 0;
while (count < 3) { disable_item(FEAT_SHIPS); count = count + 1; }",
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for act in subject.acts() {
        let Statement::While(repeated) = act.statement else { continue };
        let Some(condition) = repeated.condition.filter(|condition| condition.value.int() != Some(0)) else { continue };
        if !can_end(&repeated.body, condition.value.int().is_none()) {
            report.add(condition.span, "nothing in this loop can end it");
        }
    }
}

fn can_end(body: &[Statement], by_assignment: bool) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Assignment(_) => by_assignment,
        Statement::Exit(_) | Statement::Message(_) => true,
        Statement::If(branches) => branches.iter().any(|branch| can_end(&branch.body, by_assignment)),
        Statement::While(inner) => can_end(&inner.body, by_assignment),
        _ => false,
    })
}
