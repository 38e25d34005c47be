//! The rule `too-new`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::{Purpose, Statement, Value};
use crate::source::Span;
use crate::spec::Version;

pub const RULE: Rule = Rule {
    name: "too-new",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "Something is newer than the release given with `--openttd`.",
    page: "An older game disables a NewGRF that has an unknown property, never asks an unknown callback, and cannot \
        read an unknown variable. Properties and graphics inside an `if` that tests `openttd_version` are taken to \
        be guarded. String codes, constants, the limits of ids and the types of `replacenew` are not checked. \
        The example is checked with `--openttd 13`.",
    failing: Example("item(FEAT_SHIPS, ferry) { property { acceleration: 4; } }"),
    passing: Example(
        "if (openttd_version >= version_openttd(14, 0)) {
    item(FEAT_SHIPS, ferry) { property { acceleration: 4; } }
}",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let (Some(oldest), model) = (subject.openttd, subject.model) else { return };
    let mut note = |name: &str, since: Option<Version>, span: Span| {
        since
            .filter(|&since| since > oldest)
            .map(|since| _ = report.add(span, format!("`{name}` needs OpenTTD {since}, and {oldest} lacks it")))
    };
    let guards = guards(subject);
    for act in subject.acts().iter().filter(|act| !guards.contains(&act.branch)) {
        match *act.statement {
            Statement::Properties(block) => {
                let item = model.items[model.properties[block].item];
                if note(item.feature.info().name, item.feature.info().since, item.span).is_some() {
                    continue;
                }
                for property in &model.property_values[model.properties[block].values] {
                    let (value, rows) = (property.value.value, property.rows.iter());
                    let is_text = value.int().is_some() || !model.values.is_load_time(value);
                    let written = rows.filter(|row| {
                        !(is_text && row.is_text_of(item.id)) && is_written(subject, row.encoding, value)
                    });
                    note(property.rows[0].name, written.filter_map(|row| row.since).max(), property.key);
                }
            }
            Statement::Graphics(block) => {
                for entry in &model.graphics[block].entries {
                    if let Purpose::Named([row, ..]) = entry.purpose {
                        note(row.name, row.since, entry.key);
                    }
                }
            }
            _ => {}
        }
    }
    for variable in model.values.variables.iter() {
        variable.row.and_then(|row| note(row.name, row.since, variable.span));
    }
}

/// The branches that lie under a test of the game's version.
fn guards(subject: &Subject) -> rustc_hash::FxHashSet<Span> {
    let mut guards = rustc_hash::FxHashSet::default();
    for act in subject.acts() {
        let Statement::If(branches) = act.statement else { continue };
        let mut conditions = branches.iter().filter_map(|branch| branch.condition);
        if guards.contains(&act.branch)
            || conditions.any(|condition| subject.text(condition.span).contains("openttd_version"))
        {
            guards.extend(branches.iter().map(|branch| branch.span));
        }
    }
    guards
}

/// Some rows are written only for the values that an older row cannot hold.
fn is_written(subject: &Subject, encoding: crate::spec::Encoding, value: Value) -> bool {
    use crate::spec::Encoding::*;
    let length = subject.model.values.array(value).map(<[Value]>::len);
    match encoding {
        AllClasses => length == Some(2),
        SeveralElements => length.is_some_and(|length| length != 1),
        TileFlags => length > Some(8),
        WideSpeed => value.int() >= Some(0xFF),
        _ => true,
    }
}
