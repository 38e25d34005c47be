//! The rule `purchase-differs`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{ItemId, Purchase, Runner, Situation, Subject};
use crate::inspect::run::{FIGURES, SUMMARY, figure_text};
use crate::lint::answers::{Trace, asking};
use crate::lint::games::Played;
use crate::spec::Aspect;

pub const RULE: Rule = Rule {
    name: "purchase-differs",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "The purchase list shows a speed, power, weight or capacity that the bought vehicle never has.",
    page: "grfc compares the totals of all parts of the vehicle. It reports nothing if the bought vehicle's value \
        depends on its train, its track, its age or the like, because the list can show only one value. Articulated \
        parts add no power and no weight. For an engine with two heads, the list adds the capacity from the property \
        to the capacity from the callback. It may also show the capacity of just one head. A difference of 1 is not \
        reported.",
    failing: Example("item(FEAT_TRAINS, engine, 0) { graphics { power: 900; purchase_power: 1200; } }"),
    passing: Example("item(FEAT_TRAINS, engine, 0) { graphics { power: 900; } }"),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    let situation = Situation::default();
    for (played, purchases) in grf.purchases() {
        let mut runner = Runner::new(&played.game.world, &situation);
        for purchase in purchases {
            for aspect in FIGURES.into_iter().chain([Aspect::Capacity]) {
                if let Some(texts) = difference(played, &mut runner, purchase, aspect) {
                    report(grf, found, played, &mut runner, purchase, aspect, texts);
                }
            }
        }
    }
}

/// What the list shows and what the player gets, unless they are the same.
fn difference(played: &Played, runner: &mut Runner, purchase: &Purchase, aspect: Aspect) -> Option<[String; 2]> {
    if aspect == Aspect::Capacity {
        let both = [&purchase.offer.capacities, &purchase.consist.capacities()];
        if both[0] == both[1] {
            return None;
        }
        // The property must be at least 1 for a vehicle to carry anything, and that can show in the list.
        let shows_share = |heads: u32| {
            let amount = |side: usize, cargo| both[side].get(cargo).copied().unwrap_or(0);
            both.iter()
                .flat_map(|side| side.keys())
                .all(|cargo| amount(0, cargo).abs_diff(amount(1, cargo) / heads) <= 1)
        };
        let is_meant = shows_share(1) || played.game.world.vehicles[purchase.vehicle].is_dual_headed && shows_share(2);
        // What the game itself complains of is a matter for `inconsistent-parts`, as is a list that does not end.
        let is_due = !is_meant && runner.inconsistency(purchase).is_none() && !purchase.is_endless();
        return is_due.then(|| both.map(|capacities| played.game.capacities_text(capacities)));
    }
    let both = [purchase.offer.figure(aspect), runner.bought_figure(&purchase.consist, aspect)];
    // Halving the power of two heads can lose 1 hp, and the list shows no speed of 0.
    let is_due = both[0].abs_diff(both[1]) > 1 && (aspect != Aspect::Speed || both[0] > 0);
    is_due.then(|| both.map(|figure| figure_text(aspect, figure)))
}

fn report(
    grf: &NewGrf,
    found: &mut Findings,
    played: &Played,
    runner: &mut Runner,
    purchase: &Purchase,
    aspect: Aspect,
    [listed, bought]: [String; 2],
) {
    let (consist, item) = (&purchase.consist, ItemId::Vehicle(purchase.vehicle));
    let ((), trace) = Trace::of(runner, |runner| match aspect {
        Aspect::Capacity => {
            (0..consist.parts.len()).for_each(|part| _ = runner.capacity(Subject::Built(consist, part)))
        }
        _ => _ = runner.bought_figure(consist, aspect),
    });
    let vehicle = &played.game.world.vehicles[purchase.vehicle];
    if !trace.is_fixed(purchase, vehicle) {
        return;
    }
    let mut answer = |subject| match Trace::of(runner, |runner| runner.changed_property(subject, aspect)) {
        (Some(_), trace) => trace.end(),
        (None, _) => None,
    };
    let at = answer(Subject::Offered(purchase.vehicle)).or_else(|| answer(Subject::Built(consist, 0)));
    let at = at.unwrap_or_else(|| grf.property_place(played, item, aspect));
    let name = vehicle.item.feature.property_for(aspect).map_or("", |row| row.name);
    found
        .add(at, format!("the purchase list shows a different `{name}` than {} has", played.game.title(item)))
        .when(format!("{listed} in place of {bought}"))
        .seen_in(played, &asking(played, item, SUMMARY));
}
