//! What the game works out once every NewGRF is loaded.

use super::Loader;
use crate::game::{ENDLESS_CALLBACK, Fault, Grf, Level, Unsold, VehicleId, World, set_bits};
use crate::spec::{Aspect, Feature, Table};

impl Loader<'_> {
    pub(super) fn finish(mut self) -> World {
        // A badge with a certain label goes to all vehicles of one NewGRF.
        let label = |grf: &Grf| format!("newgrf/{:08x}", grf.id.swap_bytes());
        let badges = self.world.grfs.iter().map(|grf| self.world.badges.0.get_index_of(label(grf).as_bytes()));
        let badges: Vec<Option<usize>> = badges.collect();
        for id in self.world.vehicles.ids() {
            let item = &mut self.world.vehicles[id].item;
            item.badges.extend(item.grf.and_then(|grf| badges[grf.index()]).map(|badge| badge as u32));
            self.settle_cargos(id);
            self.settle_track(id);
            let (pending, vehicle) = (&self.pending[id.index()], &self.world.vehicles[id]);
            let parent = vehicle.item.grf.zip(pending.variant_of);
            let parent = parent.and_then(|(grf, parent)| self.world.vehicle_of(grf, vehicle.item.feature, parent));
            let vehicle = &mut self.world.vehicles[id];
            vehicle.variant_of = parent;
            if pending.coarse_speed != 0 {
                vehicle.speed = 4 * pending.coarse_speed;
            }
            if vehicle.climates >> self.world.setup.climate & 1 == 0 {
                vehicle.unsold = Some(Unsold::Climate);
            } else if vehicle.cargo.is_none() {
                vehicle.unsold = Some(Unsold::Cargo);
            }
        }
        if let Some((grf, record)) = self.endless {
            (self.grf, self.record) = (grf, record as usize);
            self.report(Level::Endless, ENDLESS_CALLBACK.to_owned());
        }
        self.check_houses();
        self.break_variant_loops();
        self.sort_vehicles();
        self.introduce_tracks(Feature::Trains);
        self.introduce_tracks(Feature::RoadVehicles);
        self.world
    }

    fn settle_track(&mut self, id: VehicleId) {
        let (world, pending, vehicle) = (&self.world, &self.pending[id.index()], &self.world.vehicles[id]);
        if !vehicle.is_on_ground() {
            return;
        }
        let table = vehicle.track_table();
        let labels = match (table, vehicle.item.grf.zip(pending.road_number)) {
            (Table::Rail, _) => pending.rail_labels.clone(),
            (_, Some((grf, number))) => Vec::from_iter(world.grfs[grf].table(table).get(usize::from(number)).copied()),
            (_, None) => vec![world.roads[u8::from(table == Table::Tram)].label],
        };
        let tracks = labels.iter().filter_map(|&label| world.find_track(table, label)).fold(0, |all, id| all | 1 << id);
        // The game copies badges before it knows the track type, and so takes those of the one that it started with.
        let original = Some(vehicle.item.id).filter(|_| vehicle.is_train()).map(|id| {
            let labels = super::vehicles::Pending::new(Feature::Trains, id).rail_labels;
            labels.iter().filter_map(|&label| world.rails.find(label)).fold(0, |all, id| all | 1 << id)
        });
        let of_tracks =
            set_bits(original.unwrap_or(1)).flat_map(|id| &world.tracks(vehicle.item.feature)[id].item.badges);
        let copied: Vec<u32> = of_tracks.copied().filter(|&badge| world.badges.is_copied(badge)).collect();
        let vehicle = &mut self.world.vehicles[id];
        vehicle.item.badges.extend(copied);
        vehicle.tracks = tracks;
        vehicle.unsold = (tracks == 0).then_some(Unsold::Track(labels));
    }

    /// Of vehicles that are variants of each other, one becomes the head of its group.
    fn break_variant_loops(&mut self) {
        let mut walked_from = vec![None; self.world.vehicles.len()];
        for start in self.world.vehicles.ids() {
            let mut next = Some(start);
            while let Some(id) = next.filter(|id| walked_from[id.index()].is_none()) {
                walked_from[id.index()] = Some(start);
                next = self.world.vehicles[id].variant_of;
            }
            if let Some(id) = next.filter(|id| walked_from[id.index()] == Some(start)) {
                let item = &self.world.vehicles[id].item;
                let text =
                    format!("{} {} is a variant of itself, through its group", item.feature.info().noun, item.id);
                let (grf, place) = (item.grf.unwrap_or(self.grf), item.place(Some(Aspect::Variant)));
                self.back_at(grf, place).log(Fault::VariantLoop, text);
                self.world.vehicles[id].variant_of = None;
            }
        }
    }

    /// A linked list, since a large set moves each of its thousands of vehicles.
    fn sort_vehicles(&mut self) {
        let world = &self.world;
        let grfid = |id: VehicleId| world.vehicles[id].item.grf.map(|grf| world.grfs[grf].id);
        let mut sorted: Vec<VehicleId> = world.vehicles.ids().collect();
        sorted.sort_by_key(|&id| (world.vehicles[id].item.feature, grfid(id), world.vehicles[id].item.id));
        // The list is a ring, with one more element for its ends.
        let ends = sorted.len();
        let (mut before, mut after) = (vec![ends; ends + 1], vec![ends; ends + 1]);
        let mut put = |source: usize, target: usize, is_listed: bool| {
            if is_listed {
                (after[before[source]], before[after[source]]) = (after[source], before[source]);
            }
            let previous = before[target];
            (before[source], after[source], after[previous], before[target]) = (previous, target, source, source);
        };
        sorted.iter().for_each(|id| put(id.index(), ends, false));
        for &(source, target) in &self.sortings {
            let target = world.vehicle_ids.get(&(grfid(source), world.vehicles[source].item.feature, target));
            if let Some(target) = target.filter(|&&target| target != source) {
                put(source.index(), target.index(), true);
            }
        }
        let order = std::iter::successors(Some(after[ends]), |&index| Some(after[index]));
        self.world.purchase_order = order.take(ends).map(VehicleId::new).collect();
    }

    fn introduce_tracks(&mut self, feature: Feature) {
        let date = self.world.setup.date();
        let engines = self.world.vehicles.iter().filter(|vehicle| vehicle.item.feature == feature && !vehicle.is_wagon);
        let sold = engines.filter(|engine| engine.unsold.is_none() && engine.introduction <= date);
        let used = sold.fold(0, |all, engine| all | engine.tracks);
        self.world.tracks_mut(feature).introduce(used, date);
    }
}
