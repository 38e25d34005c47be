//! The rule `improbable-town-name`.

use super::{Check, Example, Findings, Level, NewGrf, Report, Rule, Subject, Topic};
use crate::grf::actions::Action;
use crate::nml::syntax::tree::{ExprKind, TownEntry};

pub const RULE: Rule = Rule {
    name: "improbable-town-name",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "A part of a town name has the probability 0.",
    page: "It can never be chosen, and is left out.",
    failing: Example(r#"town_names { styles: string(STR_NAME); { text("Aston", 1), text("Barton", 0) } }"#),
    passing: Example(r#"town_names { styles: string(STR_NAME); { text("Aston", 1), text("Barton", 1) } }"#),
    check: Check::Both(in_source, in_actions),
};

fn in_source(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    for entry in tree.town_entries.iter() {
        let &TownEntry::Part(pieces, _) = entry else { continue };
        for &piece in &tree.arguments[pieces] {
            if let ExprKind::Call(_, arguments) | ExprKind::Bracketed(_, arguments) = tree.exprs[piece].kind
                && let [_, probability] = tree.arguments[arguments]
                && let ExprKind::Integer(Some(0)) = tree.exprs[probability].kind
            {
                report.add(tree.span(piece), "this name has the probability 0, and is left out");
            }
        }
    }
}

fn in_actions(grf: &NewGrf, found: &mut Findings) {
    for (node, action) in grf.actions() {
        let Action::TownNames { parts, .. } = action else { continue };
        for &(probability, _) in parts.iter().flat_map(|part| &part.choices).filter(|it| it.0.known() == Some(0)) {
            found.add((node.record, probability), "with a probability of 0 this is never chosen");
        }
    }
}
