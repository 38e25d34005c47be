//! The rule `incomplete-item`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{Fault, Item, ItemId, Slot, Text, Vehicle};
use crate::graph::{Groups, Kind, Operand, Target, Term};
use crate::lint::loaded::{each_target, roots};
use crate::spec::originals::CARGO_SLOTS;
use crate::spec::{Aspect, Feature, Property, callback_numbers as cb, special};
use std::cell::OnceCell;

pub const RULE: Rule = Rule {
    name: "incomplete-item",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "An item lacks something that it needs to work in the game.",
    page: "The NewGRF loads, but the item is blank, useless or absent. Without `substitute` or `class` the game \
        ignores its other properties. A new cargo needs a number, a label and a name. An industry or an airport needs \
        a layout that the game accepts, and a station, road stop or object needs graphics. A new vehicle that is on \
        sale needs a name. It also needs a speed, unless it is a train, and a loading speed, if it carries anything. A \
        callback may give these.",
    failing: Example(
        r#"spritelayout seat { ground { sprite: GROUNDSPRITE_NORMAL; } }
item(FEAT_OBJECTS, bench) {
    property { class: "PARK"; name: string(STR_NAME); }
    graphics { seat; }
}"#,
    ),
    passing: Example(
        r#"spritelayout seat { ground { sprite: GROUNDSPRITE_NORMAL; } }
item(FEAT_OBJECTS, bench) {
    property { class: "PARK"; name: string(STR_NAME); climates_available: ALL_CLIMATES; }
    graphics { seat; }
}"#,
    ),
    check: Check::Compiled(check),
};

fn check(grf: &NewGrf, found: &mut Findings) {
    found.relay(grf, Fault::NeverDefined);
    for played in grf.games().filter(|played| played.game.is_active()) {
        let (world, changed) = (&played.game.world, OnceCell::new());
        for id in played.own_items() {
            let item = world.item(id);
            let mut lack = |what: &str, outcome: &str| {
                let noun = item.feature.info().noun;
                found.add_in(played, item.place(None), format!("this {noun} has no {what}")).note(outcome);
            };
            if let ItemId::Vehicle(vehicle) = id {
                let is_changed = |number: u8| {
                    let changed: &Vec<u64> = changed.get_or_init(|| changed_properties(played.groups()));
                    roots(world, id).any(|root| changed[root] >> number & 1 != 0)
                };
                check_vehicle(&world.vehicles[vehicle], is_changed, lack);
                continue;
            }
            for row in item.feature.properties().filter(|row| row.expected && lacks(item, row)) {
                lack(&format!("`{}`", row.name), outcome(row));
            }
            if item.lacks_layouts {
                lack("layout that the game accepts", "it can never be built");
            }
            let needs_graphics = matches!(item.feature, Feature::Stations | Feature::RoadStops | Feature::Objects);
            if needs_graphics && item.root(Slot::Default).is_none() {
                lack("graphics", "the game never offers it");
            }
        }
    }
}

fn lacks(item: &Item, row: &Property) -> bool {
    let is_named = row.aspect == Some(Aspect::Name) && matches!(item.name, Text::Own(..));
    // A cargo in one of the first slots starts as the climate's own, and one with the number FF is switched off.
    // With neither a number nor a label, the NewGRF only changes the cargo that another puts there.
    let is_new_cargo = usize::from(item.id) >= CARGO_SLOTS
        && item.number(Aspect::CargoNumber).map_or(item.number(Aspect::Label).is_some(), |number| number != 0xFF);
    let is_excused = item.feature == Feature::Cargos && !is_new_cargo;
    row.number.is_some_and(|number| item.property(number).is_none()) && !is_named && !is_excused
}

fn outcome(row: &Property) -> &'static str {
    match row.aspect {
        Some(Aspect::Label) => "no cargo table can name it, so nothing can make or accept it",
        Some(Aspect::Name) => "players see it without a name",
        _ => "the game never offers it",
    }
}

/// One of the game's own starts out complete, and one that is not on sale may be a part or a helper.
fn check_vehicle(vehicle: &Vehicle, is_changed: impl Fn(u8) -> bool, mut lack: impl FnMut(&str, &str)) {
    let item = &vehicle.item;
    if usize::from(item.id) < item.feature.original_vehicles().len() || vehicle.unsold.is_some() {
        return;
    }
    let is_asked = |aspect: Aspect| {
        let rows = item.feature.properties().filter(|row| row.aspect == Some(aspect));
        rows.filter_map(|row| row.number).any(&is_changed)
    };
    if item.name == Text::None && !item.has_callback_bit(cb::NAME.bit) {
        lack("`name`", "players see it without a name");
    }
    if !vehicle.is_train() && vehicle.speed == 0 && ![Aspect::Speed, Aspect::WideSpeed].into_iter().any(is_asked) {
        lack("`speed`", "it can be bought, but does not get anywhere");
    }
    // An engine often has a capacity only so that it can be refitted, and a callback takes that away again.
    if vehicle.capacity > 0
        && !is_asked(Aspect::Capacity)
        && item.number(Aspect::LoadingSpeed).is_none()
        && !item.has_callback_bit(cb::OLD_LOADING_SPEED.bit)
        && !is_asked(Aspect::LoadingSpeed)
    {
        lack("`loading_speed`", "it loads and unloads one unit at a time");
    }
}

/// For each group, a bit for each property that it may give a value for: those that a switch on its way tells apart.
fn changed_properties(groups: &Groups<u32>) -> Vec<u64> {
    let mut changed: Vec<u64> = Vec::with_capacity(groups.all.len());
    for group in groups.all.iter() {
        let mut numbers = 0;
        each_target(groups, group, |target| {
            numbers |= if let Target::Group(next) = target { changed[next.index()] } else { 0 };
        });
        let reads_number = |term: &Term<u32>| matches!(term.operand, Operand::Variable(special::CALLBACK_INFO_1, _));
        if let Kind::Switch(switch) = group.kind
            && groups.terms[switch.terms].iter().any(reads_number)
        {
            let told = groups.cases[switch.cases].iter().flat_map(|case| case.low..=case.high.min(63));
            numbers = told.fold(numbers, |all, number| all | 1 << number);
        }
        changed.push(numbers);
    }
    changed
}
