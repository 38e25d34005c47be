//! The rule `unused-setting`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::Node;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unused-setting",
    topic: Topic::Unused,
    level: Level::Warn,
    summary: "A setting is never read.",
    page: "The player can change it, and nothing happens. Allow the rule for a setting that only other NewGRFs read.",
    failing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { no_trains { type: bool; } }
}"#,
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { no_trains { type: bool; } }
}
if (no_trains) { disable_item(FEAT_TRAINS); }"#,
    ),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let unnamed: Vec<_> = subject.settings().filter(|setting| subject.is_unused(setting.name)).collect();
    if unnamed.is_empty() {
        return;
    }
    // `None` is a computed number, which may be any.
    let numbers = subject
        .model
        .values
        .nodes()
        .filter_map(|node| if let Node::Parameter(number) = node { Some(number.int()) } else { None });
    let read: FxHashSet<_> = numbers.collect();
    for setting in
        unnamed.iter().filter(|setting| !read.contains(&None) && !read.contains(&Some(setting.parameter.into())))
    {
        report.add(setting.name.span, format!("the setting `{}` is never read", subject.spelling(setting.name)));
    }
}
