//! The rule `constant-switch`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::{BlockKind, Value};

pub const RULE: Rule = Rule {
    name: "constant-switch",
    topic: Topic::Unused,
    level: Level::Allow,
    summary: "A switch always gives the same result.",
    page: "Its value is a constant, or it has no ranges, so a block that uses the switch gets its result directly. \
        Generated code does this on purpose.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, 1) { 1: return 10; return 20; }"),
    passing: Example("switch(FEAT_TRAINS, SELF, cost, cargo_subtype) { 1: return 10; return 20; }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let model = subject.model;
    for block in model.blocks.iter() {
        let is_constant = match &block.kind {
            BlockKind::Switch(switch) => {
                let is_fixed =
                    matches!(switch.default.and_then(|default| default.value), Some(Value::Int(_) | Value::Block(_)));
                switch.value.value.int().is_some() && subject.ranges(switch).count() == switch.ranges.len()
                    || switch.ranges.is_empty() && is_fixed && !model.has_effects(&model.values, switch.value.value)
            }
            BlockKind::RandomSwitch(random) => random.choices.len() == 1 && random.triggers == 0,
            _ => false,
        };
        if is_constant {
            report.add(block.name.span, format!("`{}` always gives the same result", subject.spelling(block.name)));
        }
    }
}
