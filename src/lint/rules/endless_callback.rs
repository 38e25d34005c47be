//! The rule `endless-callback`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::lint::ranges::End;
use crate::spec::{Results, Stage};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "endless-callback",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "The game repeats a callback until it says that it is done, and this one never does.",
    page: "The game runs a `produce` block again while its last argument is not 0, and shows players an error after \
        65,536 rounds. It adds up to 100 articulated parts, and asks a house for cargo up to 256 times. To stop \
        earlier, the callback must check something that changes between rounds: the number of the round, the waiting \
        cargo or the storage.",
    failing: Example(
        "produce(dig, [], [], 1)
item(FEAT_INDUSTRIES, mine) { property { substitute: 0; } graphics { produce_256_ticks: dig; } }",
    ),
    passing: Example(
        "produce(dig, [], [], 0)
item(FEAT_INDUSTRIES, mine) { property { substitute: 0; } graphics { produce_256_ticks: dig; } }",
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let (answers, mut said) = (grf.answers(), FxHashSet::default());
    for ending in answers.endings.iter().filter(|ending| !ending.is_steered && !ending.is_procedure) {
        let question = answers.question(ending.way);
        let Some(rounds) = question.row.rounds.filter(|_| question.stage == Stage::Built) else { continue };
        // Before GRF version 8, only the low byte ends a list of parts.
        let is_last = |number: i32, last: u16| {
            let mask = if grf.file.header.grf_version < 8 { 0xFF } else { Results::MOST };
            number as u16 & mask == last & mask
        };
        let goes_on = match (ending.end, rounds.last) {
            (End::Production { again }, None) => again.low > 0 || again.high < 0,
            (End::Number { value, .. }, Some(last)) => value.known().is_some_and(|number| !is_last(number, last)),
            _ => false,
        };
        if goes_on && said.insert(ending.place) {
            found
                .add(
                    ending.place,
                    format!("`{}` reaches this result in every round, so it never ends", question.row.name),
                )
                .label(format!("the game gives up after {} rounds", rounds.most))
                .falling_through(ending, question)
                .on_way(grf, ending.way);
        }
    }
}
