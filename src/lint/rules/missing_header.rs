//! The rule `missing-header`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "missing-header",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "A source defines items but has no `grf` block.",
    page: "The game lists and loads only files that have a GRF id. The graphics of a base set need none.",
    failing: Example(
        "-- trains.nml --
item(FEAT_TRAINS, engine) { property { power: 500 hp; } }",
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
}
item(FEAT_TRAINS, engine) { property { power: 500 hp; } }"#,
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    if let (None, Some(item)) = (&subject.model.header, subject.model.items.first()) {
        report.add(item.span, "there is no `grf` block, so the game will not load this item");
    }
}
