//! The rule `setting-limits`.

use super::{Check, Example, Findings, Level, NewGrf, Report, Rule, Subject, Topic};
use crate::spec::Tag;

pub const RULE: Rule = Rule {
    name: "setting-limits",
    topic: Topic::Header,
    level: Level::Warn,
    summary: "A setting's default and limits contradict each other.",
    page: "The limits are then left out, and the player can choose any number. A setting without `def_value` starts at \
        0.",
    failing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { level { min_value: 1; max_value: 4; def_value: 9; } }
}"#,
    ),
    passing: Example(
        r#"grf {
    grfid: "EX01"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 1; min_compatible_version: 1;
    param { level { min_value: 1; max_value: 4; def_value: 2; } }
}"#,
    ),
    check: Check::Both(in_source, in_actions),
};

fn in_source(subject: &Subject, report: &mut Report) {
    for setting in subject.settings().filter(|setting| setting.limits().is_none()) {
        let (min, min_span) = setting.min.unwrap_or((0, setting.name.span));
        let max = setting.max.map_or(u32::MAX, |(max, _)| max);
        let (span, message) = match setting.default {
            _ if min > max => (min_span, format!("the minimum, {min}, is above the maximum, {max}")),
            Some((default, span)) if default < min => {
                (span, format!("the default, {default}, is below the minimum, {min}"))
            }
            Some((default, span)) => (span, format!("the default, {default}, is above the maximum, {max}")),
            None => (min_span, format!("without `def_value` the default is 0, which is below the minimum, {min}")),
        };
        report.add(span, message).note("the limits are left out, so the player can choose any number");
    }
}

fn in_actions(grf: &NewGrf, found: &mut Findings) {
    let (mut limits, mut default) = (None, None);
    for (record, node) in grf.info_nodes() {
        let at = (record, node.data_range());
        match (node.tag.map(|tag| tag.tag), node.numbers()) {
            (Some(Tag::Setting), _) => (limits, default) = (None, None),
            (Some(Tag::Limits), Some([least, most])) if least > most => {
                found.add(at.clone(), format!("the minimum, {least}, is above the maximum, {most}"));
            }
            (Some(Tag::Limits), Some([least, most])) => limits = Some(least..=most),
            (Some(Tag::Default), Some([value, _])) => default = Some(value),
            _ => {}
        }
        if let Some(value) = default.take_if(|value| limits.as_ref().is_some_and(|limits| !limits.contains(value))) {
            found.add(at, format!("the default, {value}, is outside the limits"));
        }
    }
}
