//! The rule `ignored-by-game`.

use super::{Check, Example, Level, Rule, Topic};
use crate::game::Fault;

pub const RULE: Rule = Rule {
    name: "ignored-by-game",
    topic: Topic::Loading,
    level: Level::Warn,
    summary: "The game ignores something while it loads the NewGRF, or uses a default value instead.",
    page: "The NewGRF loads, and players are told nothing. The game says so only in its log, when started with \
        `-d grf=2`. The message names what is lost.",
    failing: Example("item(FEAT_TRAINS, engine) { property { running_cost_base: 5; } }"),
    passing: Example("item(FEAT_TRAINS, engine) { property { running_cost_base: RUNNING_COST_STEAM; } }"),
    check: Check::Compiled(|grf, found| found.relay(grf, Fault::Ignored)),
};
