//! The rule `negative-property`.

use super::{Check, Example, Findings, Level, NewGrf, Report, Rule, Subject, Topic};
use crate::nml::model::Value;
use crate::spec::{Callback, Encoding, Layout, Results, Role};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "negative-property",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A property that cannot be negative gets a negative number, directly or from a callback.",
    page: "The game reads the same bits as a large positive number.",
    failing: Example("item(FEAT_TRAINS, engine) { property { cargo_capacity: -10; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { cargo_capacity: 10; } }"),
    check: Check::Each(check, check_results),
};

fn check(subject: &Subject, report: &mut Report) {
    for (_, property) in subject.properties() {
        let (row, span) = (&property.rows[0], property.value.span);
        let Value::Int(number @ ..0) = property.value.value else { continue };
        let bits = match (row.encoding, row.layout) {
            _ if row.is_signed() => continue,
            (Encoding::LowByte, _) | (Encoding::Number | Encoding::AnyClasses, Layout::Word) => 16,
            (Encoding::Number | Encoding::Capped | Encoding::OnlyElement, Layout::Byte | Layout::Extended) => 8,
            // A mask with its highest bit set is negative too.
            (Encoding::Number, Layout::Dword) if subject.text(span).starts_with('-') => 32,
            _ => continue,
        };
        // What does not fit at all is an error already, and `~flags` means just these bits.
        if i64::from(number) >= -(1 << (bits - 1)) && !subject.text(span).contains('~') {
            let read = i64::from(number) + (1 << bits);
            report
                .add(span, format!("`{}` cannot be negative", row.name))
                .label(format!("the game reads {number} as {read}"));
        }
    }
}

fn check_results(grf: &NewGrf, found: &mut Findings) {
    let mut said = FxHashSet::default();
    for (ending, question, value) in grf.answers().numbers().filter(|(ending, ..)| !ending.is_procedure) {
        let Callback { role: Role::Property(_), results, .. } = question.row else { continue };
        let negative = grf.negative(ending, value);
        let is_amount = !results.is_signed && results.valid == Results::ANY.valid;
        if let Some(number) = negative.filter(|_| is_amount && said.insert(ending.place)) {
            found
                .add(ending.place, "this result is for a property that cannot be negative")
                .label(format!("the game reads {number} as {}", number & i32::from(Results::MOST)))
                .on_way(grf, ending.way);
        }
    }
}
