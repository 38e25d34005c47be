//! The rule `repeated-table-entry`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "repeated-table-entry",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "A translation table has one name twice.",
    page: "The name then has two numbers, and only one of them is used. For cargos and badges it is the first one, and \
        for rail, road and tram types it is the last one.",
    failing: Example("cargotable { PASS, MAIL, PASS }"),
    passing: Example("cargotable { PASS, MAIL }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for table in subject.model.tables.iter().flatten() {
        let mut seen = FxHashMap::default();
        for entry in &table.entries {
            if let Some(earlier) = seen.insert(&entry.name, entry.span) {
                report
                    .add(entry.span, format!("`{}` is in this table twice", entry.name))
                    .related(earlier, "also here");
            }
        }
    }
}
