//! The rule `unpinned-id`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::syntax::tree::{Bracket, ExprKind, StatementKind};
use crate::source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

pub const RULE: Rule = Rule {
    name: "unpinned-id",
    topic: Topic::Items,
    level: Level::Allow,
    summary: "An item or a `param` block takes its number from its place in the source.",
    page: "A saved game knows items and settings by their numbers. If you insert a new one, all numbers after it \
        change, and a player's coaches may turn into engines. `--fix` writes each number into the source as it is now. \
        That does not change the .grf.",
    failing: Example("item(FEAT_TRAINS, engine) { property { power: 500 hp; } }"),
    passing: Example("item(FEAT_TRAINS, engine, 116) { property { power: 500 hp; } }"),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    check_items(subject, report);
    check_settings(subject, report);
}

fn check_items(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    let arguments = tree.statements.iter().filter_map(|statement| match statement.kind {
        StatementKind::Item(arguments, _) => Some((statement.span.start, &tree.arguments[arguments])),
        _ => None,
    });
    let (arguments, mut named) = (FxHashMap::from_iter(arguments), FxHashSet::default());
    // A later block with the same name takes the id of the first.
    for item in subject.model.items.iter().filter(|item| item.name.is_none_or(|name| named.insert(name.symbol))) {
        let (id, end) = (item.id, Span::new(item.span.end, item.span.end));
        let (span, text) = match arguments.get(&item.span.start).copied().unwrap_or_default() {
            [_] => (end, format!(", {}_{id}, {id}", item.feature.info().noun.replace(' ', "_"))),
            [_, _] => (end, format!(", {id}")),
            &[_, _, given, ..] if subject.text(tree.span(given)) == "-1" => (tree.span(given), id.to_string()),
            _ => continue,
        };
        let message =
            format!("this {} has the id {id} only because of its place in the source", item.feature.info().noun);
        report.add(item.span, message).fix(format!("pin the id {id}"), span, text);
    }
}

fn check_settings(subject: &Subject, report: &mut Report) {
    let tree = subject.tree;
    let fields = tree.statements.iter().flat_map(|statement| match statement.kind {
        StatementKind::Grf(fields) => &tree.fields[fields],
        _ => &[],
    });
    for block in fields {
        let ExprKind::Bracketed(Bracket::Parameter, number) = tree.exprs[block.key].kind else { continue };
        let is_inside = |name: Span| (block.span.start..block.span.end).contains(&name.start);
        let mut settings = subject.model.header.iter().flat_map(|header| &header.settings);
        if let Some(setting) = settings.find(|setting| is_inside(setting.name.span))
            && number.is_empty()
        {
            let (number, start) = (setting.parameter, tree.span(block.key).start);
            let keyword = Span::new(start, start + "param".len() as u32);
            report
                .add(keyword, format!("this block is parameter {number} only because of its place in the source"))
                .fix(format!("pin the number {number}"), keyword, format!("param {number}"));
        }
    }
}
