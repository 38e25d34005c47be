//! The rule `unavailable-variable`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::BlockKind;

pub const RULE: Rule = Rule {
    name: "unavailable-variable",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A variable is read before the thing is built.",
    page: "In the purchase list or a build window there is no vehicle, station or object yet. A switch that reads one \
        of its variables there takes its first range, whatever the bounds. A callback such as `power` is also asked \
        in the purchase list, unless `purchase_power` is given.",
    failing: Example(
        "switch(FEAT_TRAINS, SELF, by_place, position_in_consist) { 1: return 0; return 900; }
item(FEAT_TRAINS, engine) { graphics { power: by_place; } }",
    ),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, by_place, position_in_consist) { 1: return 0; return 900; }
item(FEAT_TRAINS, engine) { graphics { power: by_place; purchase_power: 900; } }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for read in &subject.flow().unavailable {
        // Authors count on it: something that is shown alone is at place 0, and that is the first range.
        let starts_at_zero = match read.block.map(|block| &subject.model.blocks[block].kind) {
            Some(BlockKind::Switch(switch)) => subject.ranges(switch).next().is_some_and(|(low, ..)| low == 0),
            _ => false,
        };
        if starts_at_zero && read.variable.name.contains("pos") && !read.entry.is_purchase_list {
            continue;
        }
        report
            .add(read.span, format!("`{}` cannot be read before the thing is built", read.variable.name))
            .related(read.entry.key, "this is asked before then")
            .note("a switch that cannot read its value takes its first range");
    }
}
