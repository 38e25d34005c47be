//! The rule `unstable-result`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::lint::ranges::Unstable;
use crate::spec::{Events, Kept};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unstable-result",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "The game keeps a callback's result, but the result depends on a variable that can change in the \
        meantime.",
    page: "The game asks for a vehicle's speed, power, weight and the like only at certain moments, and again when a \
        game is loaded. If the answer has changed in between, a player who joins a network game gets different numbers \
        from the server's, and is disconnected with a desync. For a length, or a train's capacity, the game also shows \
        players an error. `build_year`, `date_of_last_service`, the cargo and the consist are always safe. The track \
        type is safe for speed and power, and the load is safe for power and weight.",
    failing: Example("item(FEAT_TRAINS, coach) { graphics { cargo_capacity: current_year < 1990 ? 30 : 40; } }"),
    passing: Example("item(FEAT_TRAINS, coach) { graphics { cargo_capacity: build_year < 1990 ? 30 : 40; } }"),
    check: Check::Compiled(check),
};

const MOMENTS: [(Events, &str); 5] = [
    (Events::DEPOT, "in a depot or refit"),
    (Events::TRACK, "on another track type"),
    (Events::REVERSAL, "when it reverses"),
    (Events::LOADING, "when it loads"),
    (Events::FLIGHT, "at each step of a flight"),
];

fn check(grf: &NewGrf, found: &mut Findings) {
    let (answers, mut said) = (grf.answers(), FxHashSet::default());
    for &Unstable { way, read } in &answers.unstable {
        let (question, read) = (answers.question(way), answers.reads[read]);
        let (moments, consequence) = match question.row.kept {
            Kept::No => continue,
            Kept::Until(moments) => (moments, "a player who joins later gets a different value, which causes a desync"),
            Kept::Checked(moments) => (moments, "the game shows players an error when it finds another value"),
        };
        if said.insert(read.place) {
            let (name, variable) = (question.row.name, read.bits.title(question));
            let moments: Vec<&str> = MOMENTS.iter().filter(|it| moments.contains(it.0)).map(|it| it.1).collect();
            found
                .add(
                    read.place,
                    format!("`{name}` depends on {variable}, which changes while the game keeps the result"),
                )
                .label(consequence)
                .note(format!("`{name}` may change only {}", moments.join(", or ")))
                .on_way(grf, way);
        }
    }
}
