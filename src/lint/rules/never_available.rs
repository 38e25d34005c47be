//! The rule `never-available`.

use super::{Check, Example, Findings, Level, NewGrf, Rule, Topic};
use crate::game::{Item, ItemId, Runner, Situation, Stored, Subject, Text, Unsold, Vehicle};
use crate::graph::Target;
use crate::lint::games::Played;
use crate::lint::loaded::each_target;
use crate::spec::originals::{CLIMATES, house};
use crate::spec::{Aspect, Feature, Property, callback_numbers as cb};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::cell::OnceCell;

pub const RULE: Rule = Rule {
    name: "never-available",
    topic: Topic::Items,
    level: Level::Warn,
    summary: "An item can never be bought or built, in any climate and with any setting.",
    page: "Its years, climates, zones or sizes contradict each other, or it is a vehicle with no cargo or track type \
        that any NewGRF could provide. Vehicles with `climates_available: NO_CLIMATE`, articulated parts and the heads \
        of variant groups are not reported, because they are hidden on purpose. The rule also reports the opposite \
        fault: an object never expires if its end is less than a year after its introduction.",
    failing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; years_available: [1990, 1950]; } }"),
    passing: Example("item(FEAT_HOUSES, cottage) { property { substitute: 6; years_available: [1950, 1990]; } }"),
    check: Check::Compiled(check),
};

/// In the flags of an object.
const ONLY_IN_EDITOR_AND_GAME: u32 = 1 << 0 | 1 << 8;
/// The game adds up to this many years to a model's life at random.
const LIFE_BONUS: i32 = 4;
const NEVER_EXPIRES: u8 = 0xFF;
const MOST_PARTS: u32 = 100;
const NO_MORE_PARTS: u16 = 0x7FFF;

/// The property to blame, and why.
type Reason = (Aspect, String);

fn check(grf: &NewGrf, found: &mut Findings) {
    // An item's entry is emptied by the first game that has a use for it.
    let mut verdicts = IndexMap::<_, _, FxBuildHasher>::default();
    for played in grf.games().filter(|played| played.game.is_active()) {
        let (world, helpers) = (&played.game.world, OnceCell::new());
        for id in played.own_items() {
            let item = world.item(id);
            let reason = match id {
                ItemId::Vehicle(id) => {
                    of_vehicle(&world.vehicles[id], || helpers.get_or_init(|| helper_ids(played)).contains(&item.id))
                }
                _ => of_item(item),
            };
            let is_available = reason.is_none();
            let verdict = verdicts
                .entry((item.feature, item.id))
                .or_insert_with(|| reason.map(|(aspect, text)| (item.place(Some(aspect)), text)));
            verdict.take_if(|_| is_available);
        }
    }
    for (place, text) in verdicts.into_values().flatten() {
        found.add(place, text);
    }
}

fn of_vehicle(vehicle: &Vehicle, is_helper: impl FnOnce() -> bool) -> Option<Reason> {
    let item = &vehicle.item;
    let never =
        |aspect, why: &str| Some((aspect, format!("this {} is never on sale: {why}", item.feature.info().noun)));
    let retirement = item.number(Aspect::RetireEarly).map_or(0, |years| i32::from(years as i8));
    if vehicle.climates == 0 {
        let looks_sold = matches!(item.name, Text::Own(..)) && vehicle.cost_factor > 0 && vehicle.introduction > 0;
        let is_forgotten = item.number(Aspect::Climates).is_none() && looks_sold && !is_helper();
        never(Aspect::Climates, "it has no `climates_available`").filter(|_| is_forgotten)
    } else if has_no_climate(vehicle.climates.into()) {
        never(Aspect::Climates, "its climates are none of the game's")
    } else if vehicle.fits_no_cargo {
        never(Aspect::DefaultCargo, "no cargo fits it, and even a vehicle that carries nothing needs a cargo")
            .filter(|_| !is_helper())
    } else if vehicle.unsold == Some(Unsold::Track(vec![])) {
        never(Aspect::TrackType, "its track type is not in the table")
    } else if vehicle.model_life != NEVER_EXPIRES && retirement >= i32::from(vehicle.model_life) + LIFE_BONUS {
        never(
            Aspect::RetireEarly,
            &format!("it retires {retirement} years early, and its model lives only {}", vehicle.model_life),
        )
    } else {
        None
    }
}

fn of_item(item: &Item) -> Option<Reason> {
    let never =
        |aspect, why: &str| Some((aspect, format!("this {} can never be built: {why}", item.feature.info().noun)));
    let pair = |first, last| item.number(first).zip(item.number(last));
    let years = item.number(Aspect::Years).map(|years| (years & 0xFFFF, years >> 16));
    let forbids_all = |row: &Property| {
        row.aspect == Some(Aspect::ForbiddenSizes)
            && matches!(row.number.and_then(|number| item.property(number)), Some(Stored::Number(0xFF)))
    };
    if let Some((first, last @ 1..)) =
        years.or(pair(Aspect::FirstYear, Aspect::LastYear)).filter(|years| years.0 > years.1)
    {
        let aspect = if years.is_some() { Aspect::Years } else { Aspect::LastYear };
        never(aspect, &format!("its first year, {first}, is after its last, {last}"))
    } else if pair(Aspect::Introduction, Aspect::EndOfLife)
        .is_some_and(|(first, last)| (1..first.saturating_add(365)).contains(&last))
    {
        Some((
            Aspect::EndOfLife,
            "this object never expires, since its end is not a year after its introduction".to_owned(),
        ))
    } else if item.number(Aspect::Climates).is_some_and(has_no_climate) {
        never(Aspect::Climates, "its climates are none of the game's")
    } else if item
        .number(Aspect::Zones)
        .is_some_and(|zones| zones & house::TOWN_ZONES != 0 && zones & house::CLIMATES == 0)
    {
        never(Aspect::Zones, "it has town zones, but no climate")
    } else if item.feature == Feature::Objects
        && item.number(Aspect::Flags).is_some_and(|flags| !flags & ONLY_IN_EDITOR_AND_GAME == 0)
    {
        never(Aspect::Flags, "it is marked both as only for the editor and as only for the game")
    } else if pair(Aspect::LeastLength, Aspect::MostLength).is_some_and(|(least, most)| least > most && most <= 16) {
        never(Aspect::MostLength, "its minimum length is above its maximum length")
    } else if item.feature.properties().any(forbids_all) {
        never(Aspect::ForbiddenSizes, "every length or every number of platforms is disabled")
    } else {
        None
    }
}

/// Without any bit it is hidden on purpose.
fn has_no_climate(bits: u32) -> bool {
    bits != 0 && bits.is_multiple_of(1 << CLIMATES.len())
}

/// The ids of articulated parts and of the heads of variant groups. Any constant result may be a part in some situation.
fn helper_ids(played: &Played) -> FxHashSet<u16> {
    let (world, groups, situation) = (&played.game.world, played.groups(), Situation::default());
    let vehicles = &world.vehicles;
    let mut ids: FxHashSet<u16> =
        vehicles.iter().filter_map(|vehicle| Some(vehicles[vehicle.variant_of?].item.id)).collect();
    let heads: Vec<_> =
        vehicles.ids().filter(|&id| vehicles[id].item.has_callback_bit(cb::ARTICULATED_PART.bit)).collect();
    // The bit above the id turns a part round; before GRF version 8 that is the highest of a byte.
    let mut add = |result: u16| ids.extend([result & 0x3FFF, result & 0x7F]);
    let mut runner = Runner::new(world, &situation);
    for &head in &heads {
        let part = |place| runner.ask_vehicle(Subject::Offered(head), cb::ARTICULATED_PART.number, [place, 0]).number();
        (1..MOST_PARTS).map_while(part).take_while(|&result| result != NO_MORE_PARTS).for_each(&mut add);
    }
    for group in groups.all.iter().filter(|_| !heads.is_empty()) {
        each_target(groups, group, |target| {
            if let Target::Result(result) = target {
                add(result as u16)
            }
        });
    }
    ids
}
