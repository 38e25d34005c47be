//! A vehicle as the purchase list shows it.

use super::{Runner, Subject};
use crate::game::{CargoId, CargoSet, Vehicle, VehicleId};
use crate::spec::originals::Price;
use crate::spec::{Aspect, Feature, Version, callback_numbers as cb};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Offer {
    /// The articulated parts behind it.
    pub parts: Vec<VehicleId>,
    /// In the game's own unit of about a km/h.
    pub speed: u32,
    /// In hp, tonnes and newtons. Only trains and road vehicles have these.
    pub power: u32,
    pub weight: u32,
    pub effort: u32,
    /// Over all parts, without the cargos of which it holds nothing.
    pub capacities: BTreeMap<CargoId, u32>,
    pub mail_capacity: u32,
    /// What any of its parts can carry.
    pub cargos: CargoSet,
    /// In pounds; the running cost is for a year.
    pub cost: u64,
    pub running_cost: u64,
}

/// Why a company cannot buy a vehicle that this game has, in the chosen year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NotYetIntroduced,
    /// No track that it can run on is available yet.
    NoTrack,
}

impl Runner<'_> {
    pub fn offer(&mut self, id: VehicleId) -> Offer {
        let (world, subject) = (self.world, Subject::Offered(id));
        let vehicle = &world.vehicles[id];
        let parts: Vec<VehicleId> = self.articulated_parts(subject).into_iter().map(|part| part.0).collect();
        let (mut capacities, mut cargos, mut mail_capacity) = (BTreeMap::new(), 0, 0);
        for &part in [id].iter().chain(&parts) {
            let Some(cargo) = world.vehicles[part].carried() else { continue };
            cargos |= world.vehicles[part].refits | 1 << cargo;
            let (capacity, mail) = self.capacity(Subject::Offered(part));
            mail_capacity += mail;
            // A part of a train or road vehicle counts with 16 bits.
            let capacity = if vehicle.is_on_ground() { capacity & 0xFFFF } else { capacity };
            if capacity > 0 {
                *capacities.entry(cargo).or_default() += capacity;
            }
        }
        let (speed, mut on_ground) = (self.speed(subject), |aspect| self.property(subject, aspect));
        let (speed, power, weight, price) = match vehicle.item.feature {
            Feature::Trains => {
                let price = if vehicle.is_wagon { Price::WAGON } else { Price::ENGINE };
                let power = if vehicle.value(Aspect::Power) == Some(0) { 0 } else { on_ground(Aspect::Power) };
                (speed, power, on_ground(Aspect::Weight) << u32::from(vehicle.is_dual_headed), price)
            }
            Feature::RoadVehicles => {
                (speed / 2, 10 * on_ground(Aspect::Power), on_ground(Aspect::Weight) / 4, Price::ROAD_VEHICLE)
            }
            Feature::Ships => (speed / 2, 0, 0, Price::SHIP),
            _ => (speed * 128 / 10, 0, 0, Price::AIRCRAFT),
        };
        // The game's acceleration of gravity is 9.8.
        let effort = if power > 0 {
            (9800 * u64::from(weight) * u64::from(on_ground(Aspect::Traction)) / 256) as u32
        } else {
            0
        };
        let mut priced = |price, aspect| world.price(price, self.property(subject, aspect), vehicle.item.grf);
        let cost = priced(price, Aspect::Cost);
        let running_cost = vehicle.running_base.map_or(0, |base| priced(base, Aspect::RunningCost));
        Offer { parts, speed, power, weight, effort, capacities, mail_capacity, cargos, cost, running_cost }
    }

    /// `context` tells the callback where the name is shown: 0 is anywhere, and 0x20 the purchase list.
    pub fn vehicle_name(&mut self, id: VehicleId, context: u32, language: u8) -> String {
        let (world, item) = (self.world, &self.world.vehicles[id].item);
        let is_known = world.setup.knows(Some(Version(13, 1)));
        let result = is_known.then(|| self.ask_masked(Subject::Offered(id), cb::NAME, context)).flatten();
        let chosen = result.zip(item.grf).and_then(|(result, grf)| self.text_of(result, grf, language));
        chosen.unwrap_or_else(|| world.text(item.name, language, item.grf, &[]))
    }

    pub fn obstacle(&self, vehicle: &Vehicle) -> Option<Obstacle> {
        let tracks = self.world.tracks(vehicle.item.feature);
        if vehicle.introduction > self.date {
            Some(Obstacle::NotYetIntroduced)
        } else if vehicle.is_on_ground()
            && tracks.union(vehicle.tracks, |track| track.compatible) & tracks.available == 0
        {
            Some(Obstacle::NoTrack)
        } else {
            None
        }
    }
}
