//! The rule `unavailable-variable`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::lint::ranges::Unavailable;
use crate::spec::Stage;
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unavailable-variable",
    topic: Topic::Switches,
    level: Level::Warn,
    summary: "A variable is read in a callback that does not have it.",
    page: "In the purchase list or a build window, the vehicle, station, industry or object does not exist yet, so \
        many variables are missing. A new industry also gets its colour and cargos before it has tiles. A switch that \
        reads a missing variable always takes its first range. A callback such as `power` also runs in the purchase \
        list, unless you give `purchase_power`. `articulated_part` always runs there too, so it must count the parts \
        with `extra_callback_info1`. The variables of another vehicle (variable 61) can be read only for graphics, and \
        in a few callbacks whose results the game does not keep.",
    failing: Example(
        "switch(FEAT_TRAINS, SELF, by_place, position_in_consist) { 1: return 0; return 900; }
item(FEAT_TRAINS, engine) { graphics { power: by_place; } }",
    ),
    passing: Example(
        "switch(FEAT_TRAINS, SELF, by_place, position_in_consist) { 1: return 0; return 900; }
item(FEAT_TRAINS, engine) { graphics { power: by_place; purchase_power: 900; } }",
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let (answers, mut said) = (grf.answers(), FxHashSet::default());
    for &Unavailable { way, read, serves_built, zero_is_first } in &answers.unavailable {
        let (question, entry) = (answers.question(way), answers.entry(way));
        // Authors count on it: something that is shown alone is at place 0, and that is the first range.
        let is_place = read.bits.row(question.scope(read.bits.of_parent)).is_some_and(|row| row.is_position);
        let is_counted_on = question.is_graphics() || zero_is_first && is_place && question.row.rounds.is_none();
        if serves_built && is_counted_on || !said.insert(read.place) {
            continue;
        }
        let (variable, noun) = (read.bits.title(question), question.feature.info().noun);
        let message = match question.stage {
            Stage::Built => format!("{variable} cannot be read in {}", question.title()),
            Stage::Founded => format!("{variable} cannot be read before the {noun} has its tiles"),
            Stage::Site | Stage::Menu => format!("{variable} cannot be read before the {noun} is built"),
        };
        found
            .add(read.place, message)
            .related((entry.record, entry.choice.at), format!("the game asks this for {}", question.title()))
            .note("a switch that cannot read its value takes its first range")
            .on_way(grf, way);
    }
}
