//! What must stay as it is once an item stands in the world: its kind, its size, its parts and its cargos.

use super::{Breaks, Harm};
use crate::diagnostics::counted;
use crate::game::{CargoId, Consist, Item, ItemId, Runner, Situation, Stored, Unit, Vehicle, VehicleId, set_bits};
use crate::grf::actions::{Action, Tile, TileLayout, Value, decode};
use crate::inspect::run::choices::Game;
use crate::inspect::run::label_text;
use crate::spec::{Aspect, Encoding, Feature, Spread, Table};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The bits of a house's flags that give its size.
const HOUSE_SIZES: [(u32, &str); 4] = [(1 << 4, "2x2"), (1 << 3, "1x2"), (1 << 2, "2x1"), (1, "1x1")];

/// Each vehicle that the old game sells, as it is bought in both.
pub struct Built {
    consists: FxHashMap<VehicleId, [Consist; 2]>,
    /// The old game's vehicles that are sold, or are parts of one that is.
    existing: FxHashSet<VehicleId>,
}

impl Built {
    pub fn new(games: [&Game; 2]) -> Built {
        let ([old, new], situation) = (games.map(|game| &game.world), Situation::default());
        let key = |vehicle: &Vehicle| (vehicle.item.feature, vehicle.item.id);
        let heirs = FxHashMap::from_iter(new.vehicles.ids().map(|id| (key(&new.vehicles[id]), id)));
        let sold = Vec::from_iter(old.vehicles.ids().filter(|&id| old.vehicles[id].unsold.is_none()));
        let build = |runners: &mut [Runner; 2], &id: &VehicleId| {
            let mut buy = |side: usize, vehicle| runners[side].build(&[Unit { vehicle, cargo: None }]);
            let before = buy(0, id);
            (id, [before, heirs.get(&key(&old.vehicles[id])).map(|&heir| buy(1, heir)).unwrap_or_default()])
        };
        let runners = || [old, new].map(|world| Runner::new(world, &situation));
        let consists: FxHashMap<_, _> = sold.par_iter().with_min_len(64).map_init(runners, build).collect();
        let existing = consists.values().flat_map(|both| &both[0].parts).map(|part| part.vehicle).collect();
        Built { consists, existing }
    }

    /// Whether a savegame can hold this item of the old game.
    pub fn can_exist(&self, id: ItemId) -> bool {
        if let ItemId::Vehicle(id) = id { self.existing.contains(&id) } else { true }
    }
}

pub fn compare(games: [&Game; 2], pair: [ItemId; 2], built: &Built, breaks: &mut Breaks) {
    let mut differ = |kind, what: &str, [before, after]: [String; 2]| {
        if before != after {
            breaks.add(games[0].title(pair[0]), kind, format!("{what} {before}, and is now {after}"));
        }
    };
    let items = [0, 1].map(|side| games[side].world.item(pair[side]));
    match pair {
        [ItemId::Vehicle(old), ItemId::Vehicle(new)] => {
            let vehicles = [&games[0].world.vehicles[old], &games[1].world.vehicles[new]];
            let kinds = vehicles.map(kind_of);
            // An articulated part is no engine, whatever its properties say.
            let Some(consists) = built.consists.get(&old) else { return };
            differ(Harm::Kind, "it was", kinds.map(str::to_owned));
            if kinds[0] == kinds[1] && vehicles[0].is_on_ground() {
                let lengths =
                    consists.each_ref().map(|consist| Vec::from_iter(consist.parts.iter().map(|part| part.length)));
                if lengths[0].len() == lengths[1].len() {
                    let shown = |lengths: Vec<u8>| Vec::from_iter(lengths.iter().map(u8::to_string)).join("+");
                    differ(Harm::Length, "its length was", lengths.map(shown));
                } else {
                    differ(Harm::Parts, "it was", lengths.map(|lengths| counted(lengths.len(), "part")));
                }
                if let Some(label) = lost_track(games, vehicles) {
                    breaks.add(games[0].title(pair[0]), Harm::Track, format!("it can no longer run on {label}"));
                }
            }
            return;
        }
        [ItemId::Industry(old), ItemId::Industry(new)] => {
            let industries = [&games[0].world.industries[old], &games[1].world.industries[new]];
            let labels = |side: usize, cargos: &[Option<CargoId>]| {
                format!(
                    "[{}]",
                    Vec::from_iter(cargos.iter().flatten().map(|&cargo| games[side].cargo_label(cargo))).join(" ")
                )
            };
            let flow = |side: usize| {
                format!("{} to {}", labels(side, &industries[side].accepted), labels(side, &industries[side].produced))
            };
            differ(Harm::Cargo, "its chain of cargos was", [0, 1].map(flow));
        }
        _ => {}
    }
    if let [Some(before), Some(after)] = items.map(size_of) {
        differ(Harm::Footprint, "its size was", [before, after]);
    }
    if items[0].feature == Feature::Airports {
        let original = |item: &Item| format!("the game's airport {}", item.number(Aspect::Substitute).unwrap_or(0));
        differ(Harm::Kind, "it was built on", items.map(original));
    }
    // Layouts may be added at the end, since what stands in the world knows its layout by number.
    let [before, after] = [0, 1].map(|side| footprints(games[side], items[side]));
    if let Some(index) = (0..before.len()).find(|&index| before.get(index) != after.get(index)) {
        let fate = if index < after.len() { "covers other tiles" } else { "is gone" };
        breaks.add(games[0].title(pair[0]), Harm::Footprint, format!("its layout {} {fate}", index + 1));
    }
}

fn number(item: &Item, is_meant: impl Fn(&crate::spec::Property) -> bool) -> Option<u32> {
    item.number_of(item.feature.properties().find(|row| is_meant(row))?)
}

fn kind_of(vehicle: &Vehicle) -> &'static str {
    match vehicle.item.feature {
        Feature::Trains if vehicle.is_dual_headed => "a dual-headed engine",
        Feature::Trains if vehicle.is_wagon => "a wagon",
        Feature::Trains => "an engine",
        Feature::RoadVehicles if vehicle.track_table() == Table::Tram => "a tram",
        Feature::RoadVehicles => "a road vehicle",
        Feature::Aircraft if is_helicopter(&vehicle.item) => "a helicopter",
        Feature::Aircraft => "a plane",
        _ => "a ship",
    }
}

/// A new aircraft that says nothing is one.
fn is_helicopter(item: &Item) -> bool {
    let original = item.feature.original_vehicles().get(usize::from(item.id));
    let is_plane = number(item, |row| matches!(row.encoding, Encoding::AircraftType(2)));
    is_plane.map_or(original.is_none_or(|original| original.is_helicopter), |is_plane| is_plane == 0)
}

/// A track type on which a vehicle could move before, and now cannot.
fn lost_track(games: [&Game; 2], vehicles: [&Vehicle; 2]) -> Option<String> {
    let tracks = games.map(|game| game.world.tracks(vehicles[0].item.feature));
    let [before, after] = [0, 1].map(|side| {
        tracks[side].union(vehicles[side].tracks, |track| {
            if vehicles[side].is_wagon { track.compatible } else { track.powered }
        })
    });
    let labels = set_bits(before).map(|track| tracks[0][track].label);
    labels.into_iter().find(|&label| tracks[1].find(label).is_some_and(|track| after >> track & 1 == 0)).map(label_text)
}

/// Of a house or an object. A house that sets no flags has the size of the game's house that it copies.
fn size_of(item: &Item) -> Option<String> {
    match item.feature {
        Feature::Objects => {
            let size = number(item, |row| matches!(row.encoding, Encoding::Size)).unwrap_or(0x11);
            Some(format!("{}x{}", size & 0xF, size >> 4))
        }
        Feature::Houses => {
            let flags = number(item, |row| matches!(row.spread, Spread::BuildingFlags))?;
            Some(
                HOUSE_SIZES
                    .iter()
                    .find(|size| flags & size.0 != 0)
                    .map_or("part of another house", |size| size.1)
                    .into(),
            )
        }
        _ => None,
    }
}

#[derive(PartialEq)]
enum Footprint {
    /// With an airport's rotation.
    Places(Option<u32>, BTreeSet<(u32, u32)>),
    /// A layout of one of the game's industries.
    Copied(u32, u32),
}

fn footprints(game: &Game, item: &Item) -> Vec<Footprint> {
    let Some(number) = item.feature.property_for(Aspect::TileLayouts).and_then(|row| row.number) else { return vec![] };
    let Some(Stored::Bytes(bytes)) = item.property(number) else { return vec![] };
    // The world keeps the property's bytes. They are read again as an Action 0 for one item.
    let action = [&[0x00, item.feature.number(), 1, 1, 0, number], &game.world.bytes[bytes]].concat();
    let decoded = decode(&action, game.world.grfs[game.main].grf_version, &[]);
    let Action::Properties { properties, .. } = &decoded.action else { return vec![] };
    let Some((_, Value::Tiles(_, layouts))) = properties.first().and_then(|first| first.values.first()) else {
        return vec![];
    };
    let footprint = |layout: &TileLayout| match layout {
        TileLayout::Copy { industry, layout } => Footprint::Copied(industry.value, layout.value),
        TileLayout::Tiles { rotation, tiles } => {
            let built = tiles.iter().filter(|tile| !matches!(tile.2, Tile::Clear));
            Footprint::Places(rotation.map(|field| field.value), built.map(|(x, y, _)| (x.value, y.value)).collect())
        }
    };
    layouts.iter().map(footprint).collect()
}
