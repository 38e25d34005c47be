//! The rule `wrong-result`.

use super::{Check, Example, Level, Report, Rule, Subject, Topic};
use crate::lint::flow::Asked;
use crate::nml::model::{BlockKind, Node, Value};

pub const RULE: Rule = Rule {
    name: "wrong-result",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A result is not of the kind that the game asked for.",
    page: "A string where a number is wanted gives the string's id. Sprites where a number or text is wanted make the \
        callback fail, and so does a number where sprites or a `produce` block are wanted. To fail on purpose, write \
        `CB_FAILED`.",
    failing: Example("item(FEAT_TRAINS, engine) { graphics { cost_factor: string(STR_NAME); } }"),
    passing: Example("item(FEAT_TRAINS, engine) { graphics { additional_text: string(STR_NAME); } }"),
    check: Check::IfComplete(check),
};

fn check(subject: &Subject, report: &mut Report) {
    let model = subject.model;
    let numbers = Asked::NUMBER | Asked::AMOUNT | Asked::LENGTH;
    for ending in &subject.flow().endings {
        let value = ending.result.value;
        let (given, refused_by) = match (model.values.reference(value), model.values.node(value)) {
            _ if value == Value::Fail => continue,
            (Some((block, _)), _) => match model.blocks[block].kind {
                BlockKind::Produce(_) => ("a `produce` block", numbers | Asked::TEXT),
                _ => ("graphics", numbers | Asked::TEXT | Asked::PRODUCTION),
            },
            (_, Some(Node::String { .. })) => ("a string", numbers | Asked::GRAPHICS | Asked::PRODUCTION),
            // The usual way to end a chain of graphics that is never reached.
            _ if value == Value::Int(0) => continue,
            _ => ("a number", Asked::GRAPHICS | Asked::PRODUCTION),
        };
        // A switch that serves several callbacks may be right for one of them.
        let wanted = match ending.asked {
            asked if asked.is_empty() || !refused_by.contains(asked) => continue,
            asked if asked.contains(Asked::GRAPHICS) => "graphics",
            asked if asked.contains(Asked::PRODUCTION) => "a `produce` block",
            asked if asked.contains(Asked::TEXT) => "a string",
            _ => "a number",
        };
        report.add(ending.result.span, format!("this gives {given} where the game asks for {wanted}"));
    }
}
