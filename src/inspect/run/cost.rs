//! How many steps the game takes for each callback. A step is a group that it enters, or a term of a switch.

use super::Understood;
use super::asks::{Ask, asks};
use super::choices::Game;
use super::table::columns;
use crate::game::{ItemId, Question, Runner, Situation, Slot, Subject, Thing, Unit};
use crate::spec::{Feature, Role};
use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;

/// One callback, over all the items that the game asks it of.
#[derive(Serialize)]
pub struct Cost {
    kind: &'static str,
    callback: String,
    /// It is asked in the purchase list or the build menu.
    purchase: bool,
    items: usize,
    steps: usize,
    most: usize,
    /// The item that takes the most.
    item: String,
}

/// For one item, or for all of the main file. Those with the most steps in all come first.
pub fn costs(game: &Game, item: Option<ItemId>) -> Understood<Vec<Cost>> {
    let own = || game.world.items().filter(|&id| game.world.item(id).grf == Some(game.main)).collect();
    let items: Vec<ItemId> = item.map_or_else(own, |item| vec![item]);
    let all_asks = Feature::ALL.map(|feature| Vec::from_iter(asks(feature).into_iter().filter(|ask| ask.is_named)));
    let of_item = |&id: &ItemId| steps_of(game, id, &all_asks[game.world.item(id).feature as usize]);
    let mut costs = IndexMap::<_, (Cost, ItemId)>::new();
    for (&id, counts) in items.iter().zip(items.par_iter().map(of_item).collect::<Understood<Vec<_>>>()?) {
        let kind = game.world.item(id).feature.info().noun;
        for (ask, purchase, steps) in counts {
            let first = || {
                (
                    Cost {
                        kind,
                        callback: ask.name.clone(),
                        purchase,
                        items: 0,
                        steps: 0,
                        most: 0,
                        item: String::new(),
                    },
                    id,
                )
            };
            let (cost, worst) = costs.entry((kind, ask.name.as_str(), purchase)).or_insert_with(first);
            (cost.items, cost.steps) = (cost.items + 1, cost.steps + steps);
            if steps > cost.most {
                (cost.most, *worst) = (steps, id);
            }
        }
    }
    let mut costs: Vec<Cost> =
        costs.into_values().map(|(cost, worst)| Cost { item: game.title(worst), ..cost }).collect();
    costs.sort_by_key(|cost| std::cmp::Reverse(cost.steps));
    Ok(costs)
}

/// Each callback that leads into one of the item's groups, with whether it is asked before building.
fn steps_of<'a>(game: &Game, id: ItemId, asks: &'a [Ask]) -> Understood<Vec<(&'a Ask, bool, usize)>> {
    let (item, situation) = (game.world.item(id), Situation::default());
    let (mut runner, mut counts) = (Runner::new(&game.world, &situation), Vec::new());
    let consist =
        if let ItemId::Vehicle(vehicle) = id { Some(runner.build(&[Unit { vehicle, cargo: None }])) } else { None };
    for ask in
        asks.iter().filter(|ask| ask.role != Role::Rotor && ask.mask_bit.is_none_or(|bit| item.has_callback_bit(bit)))
    {
        for is_offered in [false, true].into_iter().filter(|&is_offered| ask.is_asked(is_offered)) {
            let subject = match (id, &consist) {
                (ItemId::Vehicle(vehicle), _) if is_offered => Subject::Offered(vehicle),
                (_, Some(consist)) => Subject::Built(consist, 0),
                _ => Subject::Thing(Thing { item: id, is_built: !is_offered }),
            };
            let root = match subject {
                Subject::Thing(_) => item.root_or_default(if is_offered { Slot::Purchase } else { Slot::Default }),
                vehicle => runner.vehicle_root(vehicle),
            };
            let info = match ask.role {
                Role::Property(number) => [number.into(), 0],
                Role::Production(reason) => [0, reason.into()],
                _ => [0; 2],
            };
            runner.changed.clear();
            runner.ask(root, &Question { subject, grf: game.main, callback: ask.number, info });
            counts.extend(root.map(|_| (ask, is_offered, runner.steps())));
        }
    }
    game.ended(&runner).map(|()| counts)
}

pub fn cost_table(costs: &[Cost]) -> String {
    let cells = |cost: &Cost| {
        let (text, number) =
            (|heading, text| (heading, false, text), |heading, number: usize| (heading, true, number.to_string()));
        vec![
            text("kind", cost.kind.to_owned()),
            text("callback", format!("{}{}", cost.callback, if cost.purchase { " (purchase)" } else { "" })),
            number("items", cost.items),
            number("steps", cost.steps),
            ("each", true, format!("{:.1}", cost.steps as f64 / cost.items as f64)),
            number("most", cost.most),
            text("for", cost.item.replace(char::is_control, "")),
        ]
    };
    if costs.is_empty() { "It answers no callback.\n".to_owned() } else { columns(costs.iter().map(cells).collect()) }
}
