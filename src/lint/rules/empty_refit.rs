//! The rule `empty-refit`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{ItemId, Runner, Situation, Subject, Unit, set_bits};
use crate::inspect::run::option;
use crate::lint::answers::{Trace, asking};
use crate::spec::{Aspect, special};

pub const RULE: Rule = Rule {
    name: "empty-refit",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "A vehicle can be refitted to a cargo for which its capacity is 0.",
    page: "The player pays for the refit and gets a vehicle that carries nothing. Give the cargo a capacity, or take \
        it out with `cargo_disallow_refit`. A vehicle that has no capacity for any cargo is not reported, because its \
        refits probably choose a livery. A vehicle whose capacity depends on `cargo_subtype` is not reported either.",
    failing: Example(
        "cargotable { COAL, WOOD }\n\
         switch(FEAT_SHIPS, SELF, room, cargo_type_in_veh) { COAL: return 30; return 0; }\n\
         item(FEAT_SHIPS, barge, 7) {\n    \
             property { refittable_cargo_classes: 0; cargo_allow_refit: [COAL, WOOD]; }\n    \
             graphics { cargo_capacity: room; }\n\
         }",
    ),
    passing: Example(
        "cargotable { COAL, WOOD }\n\
         switch(FEAT_SHIPS, SELF, room, cargo_type_in_veh) { COAL: return 30; return 20; }\n\
         item(FEAT_SHIPS, barge, 7) {\n    \
             property { refittable_cargo_classes: 0; cargo_allow_refit: [COAL, WOOD]; }\n    \
             graphics { cargo_capacity: room; }\n\
         }",
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let situation = Situation::default();
    for (played, purchases) in grf.purchases() {
        let (game, mut runner) = (&played.game, Runner::new(&played.game.world, &situation));
        for purchase in purchases {
            let mut empty: Vec<_> = set_bits(purchase.offer.cargos).collect();
            empty.retain(|&cargo| !runner.holds_after_refit(&mut purchase.consist.clone(), cargo));
            if empty.len() == purchase.offer.cargos.count_ones() as usize {
                continue;
            }
            let item = ItemId::Vehicle(purchase.vehicle);
            let mut confirmed = empty.into_iter().filter_map(|cargo| {
                let consist = runner.build(&[Unit { vehicle: purchase.vehicle, cargo: Some(cargo) }]);
                let fitted = (0..consist.parts.len()).filter(|&position| consist.parts[position].cargo == Some(cargo));
                let carriers =
                    fitted.filter(|&position| game.world.vehicles[consist.parts[position].vehicle].carried().is_some());
                let first = carriers.clone().next().filter(|_| !consist.capacities().contains_key(&cargo))?;
                let ask = |runner: &mut Runner| {
                    carriers.rev().for_each(|part| _ = runner.capacity(Subject::Built(&consist, part)))
                };
                let ((), trace) = Trace::of(&mut runner, ask);
                let at = trace.end().filter(|_| runner.last_answer.number().is_some());
                trace.reads().all(|read| read.number != special::CARGO_SUBTYPE).then_some((cargo, first, at))
            });
            let Some((cargo, position, at)) = confirmed.next() else { continue };
            let labels: Vec<_> = [cargo]
                .into_iter()
                .chain(confirmed.map(|other| other.0))
                .map(|cargo| game.cargo_label(cargo))
                .collect();
            let name = game.world.item(item).feature.property_for(Aspect::Capacity).map_or("", |row| row.name);
            let mut options = format!("{} {}", asking(played, item, name), option("cargo", &labels[0]));
            options.extend((position > 0).then(|| format!(" --position {position}")));
            let at = at.unwrap_or_else(|| grf.property_place(played, item, Aspect::Capacity));
            found
                .add(at, format!("{} holds nothing", game.title(item)))
                .when(format!("when refitted to {}", labels.join(" or ")))
                .seen_in(played, &options);
        }
    }
}
