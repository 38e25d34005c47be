//! The rule `setting-names`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "setting-names",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "A setting names a value that it cannot have, or names one twice.",
    page: "The player never sees a name for a value outside the limits. Of two names for one value, one is lost.",
    failing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { level { max_value: 1; names: { 0: string(STR_NAME); 2: string(STR_DESC); }; } }
}"#,
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { level { max_value: 1; names: { 0: string(STR_NAME); 1: string(STR_DESC); }; } }
}"#,
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for setting in subject.settings() {
        let limits = if setting.bit.is_some() { Some((0, 1)) } else { setting.limits() };
        let mut named = FxHashMap::default();
        for &((value, span), _) in &setting.value_names {
            if let Some(first) = named.insert(value, span) {
                report.add(span, format!("the value {value} is named twice")).related(first, "first here");
            } else if let Some((min, max)) = limits.filter(|&(min, max)| value < min || value > max) {
                report.add(
                    span,
                    format!("`{}` goes from {min} to {max}, and is never {value}", subject.spelling(setting.name)),
                );
            }
        }
    }
}
