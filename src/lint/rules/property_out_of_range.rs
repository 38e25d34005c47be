//! The rule `property-out-of-range`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "property-out-of-range",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A property's value can be stored in the file, but the game does not accept it.",
    page: "The game uses the nearest value that it allows, ignores the value, or reads it as a negative number. `grfc \
        explain` with the name of a property shows its range.",
    failing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; refresh_multiplier: 100; } }"),
    passing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; refresh_multiplier: 63; } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    found.relay(grf, Fault::OutOfRange);
    // Only the source tells that a number which the game reads as negative was not meant so. The games that are
    // loaded never come to a property of JGR's patchpack.
    for (_, property) in grf.nml.iter().flat_map(|source| source.properties()) {
        let row = &property.rows[0];
        if let (Some((least, most)), Some(stored)) = (row.range, property.value.value.int())
            && (least < 0 || !row.dialect.is_plain())
            && i64::from(stored) > most
        {
            let [least, most] = [least, most].map(|stored| row.written(stored));
            let message = format!("the game takes `{}` only from {least} to {most}", row.name);
            found.add(0usize, message).shown_at(property.value.span);
        }
    }
}
