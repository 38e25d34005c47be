//! The rule `unavailable-variable`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};

pub const RULE: Rule = Rule {
    name: "unavailable-variable",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A variable is read before the thing is built.",
    page: "In the purchase list or a build window there is no vehicle, station or object yet. A switch that reads one \
        of its variables there takes its first range, whatever the bounds. A callback such as `power` is also asked \
        in the purchase list, unless `purchase_power` is given.",
    failing: Example(
        "switch(FEAT_TRAINS, SELF, by_place, position_in_consist) { 0: return 900; return 0; }
item(FEAT_TRAINS, engine) { graphics { power: by_place; } }",
    ),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, by_place, position_in_consist) { 0: return 900; return 0; }
item(FEAT_TRAINS, engine) { graphics { power: by_place; purchase_power: 900; } }",
    ),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for read in &subject.flow().unavailable {
        report
            .add(read.span, format!("`{}` cannot be read before the thing is built", read.variable.name))
            .related(read.entry, "this is asked in the purchase list")
            .note("a switch that cannot read its value takes its first range");
    }
}
