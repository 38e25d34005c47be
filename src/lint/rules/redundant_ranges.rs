//! The rule `redundant-ranges`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::{Case, StatementKind};

pub const RULE: Rule = Rule {
    name: "redundant-ranges",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "Every range of a switch has the same result as its default.",
    page: "The ranges are left out. Perhaps you copied a result and forgot to change it.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, build_year) { 0..1949: return 10; return 10; }"),
    passing: Example("switch(FEAT_TRAINS, SELF, cost, build_year) { 0..1949: return 10; return 20; }"),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    let top = &tree.statements[tree.top];
    // The checker has dropped such ranges, so they are found in the tree alone.
    for (block, switch) in subject.switches().filter(|(_, switch)| switch.ranges.is_empty()) {
        let statement = top.get(top.partition_point(|statement| statement.span.end <= block.name.span.start));
        let Some(StatementKind::Switch(arguments, cases)) = statement.map(|statement| statement.kind) else { continue };
        let is_range = |case: &Case| case.key.is_some_and(|key| tree.word(key) != Some("default"));
        let has_own_value =
            tree.arguments[arguments].last().is_some_and(|&value| tree.span(value) == switch.value.span);
        if has_own_value && tree.cases[cases].iter().any(is_range) {
            report.add(
                block.name.span,
                format!("every range of `{}` gives the same as its default", subject.spelling(block.name)),
            );
        }
    }
}
