//! The rule `inconsistent-parts`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{Inconsistency, ItemId, Runner, Situation, Subject};
use crate::inspect::run::SUMMARY;
use crate::lint::answers::{Trace, asking};
use crate::spec::{Aspect, callback_numbers as cb};

pub const RULE: Rule = Rule {
    name: "inconsistent-parts",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A vehicle's cargos differ from those in the purchase list, or its articulated parts never end.",
    page: "When a player buys a train or a road vehicle, the game checks which cargos its parts carry and can be \
        refitted to. If these differ from the purchase list, the game shows an error, and autoreplace may fail. So \
        `articulated_part` must give the same parts in the purchase list and for the real vehicle. It must also say \
        when there are no more parts, or the game adds 100 of them. Count the parts with `extra_callback_info1`, since \
        no other variable does that.",
    failing: Example("item(FEAT_ROADVEHS, bus, 0) { graphics { purchase_cargo_capacity: 0; } }"),
    passing: Example("item(FEAT_ROADVEHS, bus, 0) { graphics { purchase_cargo_capacity: 31; } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let situation = Situation::default();
    for (played, purchases) in grf.purchases() {
        let (game, mut runner) = (&played.game, Runner::new(&played.game.world, &situation));
        for purchase in purchases {
            let inconsistency = runner.inconsistency(purchase);
            if inconsistency.is_none() && !purchase.is_endless() {
                continue;
            }
            let (item, offered) = (ItemId::Vehicle(purchase.vehicle), Subject::Offered(purchase.vehicle));
            let (title, bought) = (game.title(item), &purchase.consist.parts[1..]);
            let same = purchase.offer.parts.iter().zip(bought).take_while(|(listed, part)| **listed == part.vehicle);
            let index = if purchase.is_endless() { 1 } else { same.count() as u32 + 1 };
            let (_, parting) =
                Trace::of(&mut runner, |runner| runner.ask_vehicle(offered, cb::ARTICULATED_PART.number, [index, 0]));
            // The fault lies in what the switch goes by, rather than in one of its results.
            let switch = parting.end().map(|at| at.record.into());
            let (at, message) = match inconsistency {
                _ if purchase.is_endless() => (switch, format!("the articulated parts of {title} never end")),
                Some(Inconsistency::Holds(position, cargo)) => {
                    let part = Subject::Offered(purchase.consist.parts[position].vehicle);
                    let (answer, trace) =
                        Trace::of(&mut runner, |runner| runner.changed_property(part, Aspect::Capacity));
                    let message =
                        format!("{title} holds {}, of which the purchase list shows none", game.cargo_label(cargo));
                    (if answer == Some(0) { trace.end() } else { switch }, message)
                }
                _ => (switch, format!("{title} is bought with parts for other cargos than the purchase list says")),
            };
            found
                .add(at.unwrap_or_else(|| grf.property_place(played, item, Aspect::Capacity)), message)
                .label(if purchase.is_endless() { "the game stops at 100" } else { "the game shows players an error" })
                .seen_in(played, &asking(played, item, SUMMARY));
        }
    }
}
