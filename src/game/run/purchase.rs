//! A vehicle as the purchase list promises it, beside what a player gets for buying it.

use super::consist::MAX_ARTICULATED_PARTS;
use super::{Consist, Offer, Role, Runner, Subject, Unit};
use crate::game::{CargoId, CargoSet, VehicleId};
use crate::spec::{Aspect, Feature};
use std::collections::BTreeMap;

pub struct Purchase {
    pub vehicle: VehicleId,
    pub offer: Offer,
    pub consist: Consist,
}

/// Why the game tells players that a vehicle's cargos differ from those of the purchase list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inconsistency {
    /// The cargos that any part can carry are others, or those that every part can.
    Refits,
    /// The part at this position holds a cargo of which the list shows nothing.
    Holds(usize, CargoId),
}

impl Purchase {
    /// Whether only the game's limit ends its articulated parts, in the purchase list or once it is bought.
    pub fn is_endless(&self) -> bool {
        self.consist.parts.len().max(1 + self.offer.parts.len()) >= MAX_ARTICULATED_PARTS as usize
    }
}

impl Consist {
    /// Over all parts, without the cargos of which it holds nothing.
    pub fn capacities(&self) -> BTreeMap<CargoId, u32> {
        let mut capacities = BTreeMap::new();
        for (cargo, part) in self.parts.iter().filter_map(|part| Some((part.cargo?, part))) {
            if part.capacity > 0 {
                *capacities.entry(cargo).or_default() += u32::from(part.capacity);
            }
        }
        capacities
    }
}

impl Offer {
    /// Its speed, power or weight.
    pub fn figure(&self, aspect: Aspect) -> u32 {
        match aspect {
            Aspect::Speed => self.speed,
            Aspect::Power => self.power,
            _ => self.weight,
        }
    }
}

impl Runner<'_> {
    pub fn purchase(&mut self, vehicle: VehicleId) -> Purchase {
        Purchase { vehicle, offer: self.offer(vehicle), consist: self.build(&[Unit { vehicle, cargo: None }]) }
    }

    /// The speed, power or weight of one vehicle as it was bought, in the units of an [`Offer`].
    pub fn bought_figure(&mut self, consist: &Consist, aspect: Aspect) -> u32 {
        let (vehicle, front) = (&self.world.vehicles[consist.parts[0].vehicle], Subject::Built(consist, 0));
        // Articulated parts add neither power nor weight.
        let heads = (0..consist.parts.len()).filter(|&position| consist.parts[position].role != Role::Articulated);
        let heads = heads.map(|position| Subject::Built(consist, position));
        match (aspect, vehicle.item.feature) {
            (Aspect::Speed, Feature::Trains) => {
                heads.map(|head| self.speed(head)).filter(|&speed| speed > 0).min().unwrap_or(0)
            }
            (Aspect::Speed, Feature::Aircraft) => self.speed(front) * 128 / 10,
            (Aspect::Speed, _) => self.speed(front) / 2,
            (_, Feature::Ships | Feature::Aircraft) => 0,
            (Aspect::Power, Feature::Trains) if vehicle.is_wagon => 0,
            (Aspect::Power, Feature::Trains) => {
                heads.map(|head| self.property(head, aspect) >> u32::from(vehicle.is_dual_headed)).sum()
            }
            (_, Feature::Trains) => heads.map(|head| self.property(head, aspect)).sum(),
            (Aspect::Power, _) => 10 * self.property(front, aspect),
            _ => self.property(front, aspect) / 4,
        }
    }

    /// The game checks this whenever a train or a road vehicle is bought, even one of a single part.
    pub fn inconsistency(&self, Purchase { vehicle, offer, consist }: &Purchase) -> Option<Inconsistency> {
        let vehicles = &self.world.vehicles;
        let joined = || consist.parts.iter().take_while(|part| part.role != Role::Rear);
        let any_and_all = |parts: &mut dyn Iterator<Item = VehicleId>| {
            let sets = parts.filter_map(|part| Some(vehicles[part].refits | 1 << vehicles[part].carried()?));
            sets.fold((0, CargoSet::MAX), |(any, all), set| (any | set, all & set))
        };
        let promised = any_and_all(&mut [*vehicle].into_iter().chain(offer.parts.iter().copied()));
        if promised != any_and_all(&mut joined().map(|part| part.vehicle)) {
            return Some(Inconsistency::Refits);
        }
        joined().enumerate().filter(|_| vehicles[*vehicle].is_on_ground()).find_map(|(position, part)| {
            let cargo = part.cargo.filter(|cargo| part.capacity > 0 && !offer.capacities.contains_key(cargo))?;
            Some(Inconsistency::Holds(position, cargo))
        })
    }

    /// Whether a vehicle that has just been bought holds any of a cargo after a refit. It stops at the first part
    /// that does, which makes it much quicker than to [`build`](Self::build) it with that cargo.
    pub fn holds_after_refit(&mut self, consist: &mut Consist, cargo: CargoId) -> bool {
        self.refit(&mut consist.parts, cargo);
        let mut positions = (0..consist.parts.len()).filter(|&position| consist.parts[position].cargo == Some(cargo));
        positions.any(|position| self.capacity(Subject::Built(consist, position)).0 as u16 > 0)
    }
}
