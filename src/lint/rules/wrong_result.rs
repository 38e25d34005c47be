//! The rule `wrong-result`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::lint::ranges::{End, Ending, Literal};
use crate::spec::Answer;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "wrong-result",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A result is not of the kind that the game asked for.",
    page: "If the game wants a number and gets a string, it uses the string's id. If it wants a number or a text and \
        gets sprites, the callback fails. It also fails if the game wants sprites or a `produce` block and gets a \
        number. To fail on purpose, write `CB_FAILED`, or go on to the item's own graphics.",
    failing: Example("item(FEAT_TRAINS, engine) { graphics { cost_factor: string(STR_NAME); } }"),
    passing: Example("item(FEAT_TRAINS, engine) { graphics { additional_text: string(STR_NAME); } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let answers = grf.answers();
    let wanted = |ending: &Ending| answers.question(ending.way).row.answer;
    let endings = || answers.endings.iter().filter(|ending| ending.is_meant);
    // A switch that serves several callbacks may be right for one of them.
    let right: FxHashSet<_> = endings().filter(|it| fault(grf, it, wanted(it)).is_none()).map(|it| it.place).collect();
    for ending in endings().filter(|ending| !right.contains(&ending.place)) {
        let asked = match wanted(ending) {
            Answer::Graphics => "graphics",
            Answer::Production => "a `produce` block",
            Answer::Text => "a string",
            _ => "a number",
        };
        if let Some(given) = fault(grf, ending, wanted(ending)) {
            found
                .add(ending.place, format!("this gives {given} where the game asks for {asked}"))
                .on_way(grf, ending.way);
        }
    }
}

/// What an ending gives, if that is not what is wanted.
fn fault(grf: &NewGrf, ending: &Ending, wanted: Answer) -> Option<&'static str> {
    match (ending.end, wanted) {
        (_, Answer::Anything) => None,
        // The procedure that NML calls for a length gives that length.
        _ if ending.is_procedure && (wanted != Answer::Length || grf.nml.is_none()) => None,
        (End::Graphics, _) => Some("graphics"),
        (End::Production { .. }, Answer::Production) => None,
        (End::Production { .. }, _) => Some("a `produce` block"),
        (End::Number { .. }, Answer::Text) => None,
        (End::Number { .. }, _) if grf.literal(ending) == Some(Literal::String) => Some("a string"),
        // The usual way to end a chain of graphics that is never reached.
        (End::Number { value, is_computed: false }, _) if value.known() == Some(0) => None,
        // NFO has no `default` to leave out. A chain without any graphics changes an item that keeps the game's own.
        (End::Number { .. }, Answer::Graphics)
            if grf.nml.is_none() && !grf.answers().entry(ending.way).has_graphics =>
        {
            None
        }
        (End::Number { .. }, Answer::Graphics | Answer::Production) => Some("a number"),
        (End::Number { .. }, _) => None,
    }
}
