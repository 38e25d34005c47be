//! The rule `property-out-of-range`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::spec::{Encoding, Layout};

pub const RULE: Rule = Rule {
    name: "property-out-of-range",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A property's value fits the file, but the game does not take it.",
    page: "The game clamps it, ignores it or reads it with a sign. `grfc explain` shows each property's range.",
    failing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; refresh_multiplier: 100; } }"),
    passing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; refresh_multiplier: 63; } }"),
    check: Check::Always(check),
};

fn check(subject: &Subject, report: &mut Report) {
    for (_, property) in subject.properties() {
        let row = &property.rows[0];
        let (Some((least, most)), Some(stored), Encoding::Number) =
            (row.range, property.value.value.int(), row.encoding)
        else {
            continue;
        };
        // What cannot be written is an error, and a negative number without a sign has its own rule.
        let room = if row.layout == Layout::Byte { 0xFF } else { 0xFFFF };
        if !(0..=room).contains(&stored) {
            continue;
        }
        // As the first property, FF switches off one of the game's own items.
        if row.first && stored == 0xFF {
            continue;
        }
        let written = |stored: i64| stored as f64 * f64::from(row.scale.1) / f64::from(row.scale.0);
        if !(least..=most).contains(&stored.into()) {
            report.add(
                property.value.span,
                format!("the game takes `{}` only from {} to {}", row.name, written(least), written(most)),
            );
        } else if (row.name, stored) == ("num_views", 3) {
            report.add(property.value.span, "an object has 1, 2 or 4 views, and the game takes 3 as 1");
        }
    }
}
