//! The rule `uncovered-random-bits`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::nml::model::Node;

pub const RULE: Rule = Rule {
    name: "uncovered-random-bits",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A switch on random bits leaves most of their values out.",
    page: "Vehicles, stations and industries have 16 random bits. Ranges that were written for 8 bits match only one \
        value in 256. Mask the bits, as in `random_bits & 0xFF`, or use a `random_switch`. If the switch has no \
        default, it fails for every value outside its ranges.",
    failing: Example("switch(FEAT_TRAINS, SELF, cost, random_bits) { 0..99: return 10; 100..255: return 20; }"),
    passing: Example("switch(FEAT_TRAINS, SELF, cost, random_bits & 0xFF) { 0..99: return 10; 100..255: return 20; }"),
    check: Check::Always(check),
};

const RANDOM_BITS: u8 = 0x5F;

fn check(subject: &Subject, report: &mut Report) {
    let values = &subject.model.values;
    for (_, switch) in subject.switches().filter(|(_, switch)| !switch.ranges.is_empty()) {
        let Some(Node::Variable(id)) = values.node(switch.value.value) else { continue };
        // The lowest byte holds the waiting triggers.
        let is_random = values.variables[id].number == RANDOM_BITS && values.variables[id].shift >= 8;
        let Some(greatest) = values.upper_bound(switch.value.value).filter(|_| is_random) else { continue };
        let highest = subject.ranges(switch).map(|(_, high, _)| high).max().unwrap_or(greatest);
        let is_known = subject.ranges(switch).count() == switch.ranges.len();
        let is_for_a_byte = greatest == 0xFFFF && highest <= 0xFF;
        if is_known && (is_for_a_byte || switch.default.is_none() && highest < greatest) {
            let rest = if switch.default.is_some() {
                "nearly all values go to the default"
            } else {
                "the switch fails for the rest"
            };
            report
                .add(
                    switch.value.span,
                    format!("these random bits go up to {greatest}, but the ranges end at {highest}"),
                )
                .label(rest);
        }
    }
}
