//! The rule `unlisted-cargo`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{Given, ItemId, Runner, Side, Situation, Whose};
use crate::inspect::run::{SUMMARY, option};
use crate::lint::answers::{Trace, asking, industries};
use crate::spec::special;

pub const RULE: Rule = Rule {
    name: "unlisted-cargo",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "`cargo_input` or `cargo_output` gives a cargo that the industry does not list, or gives one twice.",
    page: "These callbacks choose among the cargos of `cargo_types`. If they return any other cargo, or one cargo a \
        second time, the game shows players an error and ends the list. The game runs the callback once for each place \
        in the list, and `extra_callback_info1` is the number of the place. Return 0xFF to end the list.",
    failing: Example(
        "cargotable { COAL, WOOD }\n\
         item(FEAT_INDUSTRIES, plant) {\n    \
             property { substitute: 1; cargo_types: [accept_cargo(\"COAL\")]; }\n    \
             graphics { cargo_input: extra_callback_info1 == 0 ? WOOD : 0xFF; }\n\
         }",
    ),
    passing: Example(
        "cargotable { COAL, WOOD }\n\
         item(FEAT_INDUSTRIES, plant) {\n    \
             property { substitute: 1; cargo_types: [accept_cargo(\"COAL\")]; }\n    \
             graphics { cargo_input: extra_callback_info1 == 0 ? COAL : 0xFF; }\n\
         }",
    ),
    check: Check::Compiled(check),
};

/// How many values of the random bits are tried, where the choice goes by them.
const DRAWS: u32 = 256;

fn check(grf: &NewGrf, found: &mut Findings) {
    for played in grf.games() {
        let game = &played.game;
        for (index, side) in industries(played).flat_map(|index| [(index, Side::Input), (index, Side::Output)]) {
            for draw in 0..DRAWS {
                // An odd factor scatters the draws over all 16 bits, and leaves no value of the low 8 out.
                let random_bits = draw * 0x9E37 % 0x10000;
                let (whose, number) = (Whose::Own, special::RANDOM_BITS);
                let given = Given { whose, number, parameter: None, field: 0xFFFF << 8, bits: random_bits << 8 };
                let situation = Situation { given: vec![given], ..Situation::default() };
                let mut runner = Runner::new(&game.world, &situation);
                let (chosen, trace) = Trace::of(&mut runner, |runner| runner.chosen_cargos(index, side));
                if let Some((refused, at)) = chosen.refused.zip(trace.end()) {
                    let item = ItemId::Industry(index);
                    let (label, title) = (game.cargo_label(refused.cargo), game.title(item));
                    let message = match side {
                        _ if refused.is_repeated => format!("this gives {label} to {title} a second time"),
                        Side::Input => {
                            format!("this gives {label}, which is not among the cargos that {title} accepts")
                        }
                        Side::Output => {
                            format!("this gives {label}, which is not among the cargos that {title} produces")
                        }
                    };
                    let (said, mut options) = (found.add(at, message), asking(played, item, SUMMARY));
                    if draw > 0 {
                        said.when(format!("with `random_bits` at {random_bits}"));
                        options += &format!(" {}", option("set", format!("random_bits={random_bits}")));
                    }
                    said.label("the game shows players an error").seen_in(played, &options);
                    break;
                }
                if trace.reads().all(|read| read.number != number) {
                    break;
                }
            }
        }
    }
}
