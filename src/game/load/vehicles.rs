//! The properties of vehicles.

use super::Loader;
use super::refits::Refitting;
use crate::game::{Fault, Label, Vehicle, VehicleId};
use crate::grf::actions::Value;
use crate::spec::originals::{Price, RAILS, Traction};
use crate::spec::{Aspect, DAYS_BEFORE_1920, Feature, Table};

/// The game has room for this many of all kinds together.
const MAX_VEHICLES: usize = 64_000;

const RAIL: Label = *RAILS[0].label;
const ELECTRIC: Label = *RAILS[1].label;

/// What is known of a vehicle, but means something only once all NewGRFs are loaded.
#[derive(Default)]
pub struct Pending {
    pub refitting: Refitting,
    pub rail_labels: Vec<Label>,
    /// Its place in the road or tram type table.
    pub road_number: Option<u8>,
    pub variant_of: Option<u16>,
    /// A road vehicle's speed in large steps, which counts if it is not 0.
    pub coarse_speed: u16,
    needs_power_line: bool,
}

impl Pending {
    pub fn new(feature: Feature, id: u16) -> Pending {
        let original = feature.original_vehicles().get(usize::from(id));
        let traction = original.map_or(Traction::Steam, |original| original.traction);
        let rail = match traction {
            Traction::Steam | Traction::Diesel => 0,
            Traction::Electric => 1,
            Traction::Monorail => 2,
            Traction::Maglev => 3,
        };
        Pending {
            refitting: Refitting::new(feature, original),
            rail_labels: if feature == Feature::Trains { vec![*RAILS[rail].label] } else { vec![] },
            needs_power_line: rail > 0 && original.is_some_and(|original| original.power > 0),
            ..Pending::default()
        }
    }
}

impl Loader<'_> {
    pub(super) fn add_original_vehicles(&mut self) {
        for feature in Feature::ALL {
            for id in 0..feature.original_vehicles().len() as u16 {
                self.add_vehicle(None, feature, id);
            }
        }
    }

    fn add_vehicle(&mut self, owner: Option<u32>, feature: Feature, id: u16) -> VehicleId {
        let vehicle = self.world.vehicles.push(Vehicle::new(feature, id));
        self.pending.push(Pending::new(feature, id));
        self.world.vehicle_ids.insert((owner, feature, id), vehicle);
        vehicle
    }

    /// The first NewGRF to name one of the game's vehicles takes it over. Later ones get a copy.
    pub(super) fn claim_vehicle(&mut self, feature: Feature, id: u16) -> Option<VehicleId> {
        let owner = self.world.vehicle_owner(self.grf);
        let vehicle = if let Some(&known) = self.world.vehicle_ids.get(&(owner, feature, id)) {
            known
        } else if let Some(original) = self.world.vehicle_ids.remove(&(None, feature, id)) {
            self.world.vehicle_ids.insert((owner, feature, id), original);
            original
        } else if self.world.vehicles.len() < MAX_VEHICLES {
            self.add_vehicle(owner, feature, id)
        } else {
            self.disable(Fault::Refused, format!("the game has room for only {MAX_VEHICLES} vehicles"));
            return None;
        };
        self.world.vehicles[vehicle].item.grf.get_or_insert(self.grf);
        Some(vehicle)
    }

    pub(super) fn vehicle_property(&mut self, id: VehicleId, aspect: Aspect, value: &Value) {
        let number = value.as_number();
        let (byte, word) = (number as u8, number as u16);
        let (vehicle, pending) = (&mut self.world.vehicles[id], &mut self.pending[id.index()]);
        match (aspect, vehicle.item.feature) {
            (Aspect::Introduction, _) => vehicle.introduction = number,
            (Aspect::ShortIntroduction, _) => vehicle.introduction = DAYS_BEFORE_1920 as u32 + number,
            (Aspect::Climates, _) => vehicle.climates = byte,
            (Aspect::VehicleLife, _) => vehicle.vehicle_life = byte,
            (Aspect::ModelLife, _) => vehicle.model_life = byte,
            (Aspect::Speed, Feature::RoadVehicles) => pending.coarse_speed = word,
            (Aspect::Speed, Feature::Trains) if word == 0xFFFF => vehicle.speed = 0,
            (Aspect::Speed | Aspect::FineSpeed | Aspect::WideSpeed, _) => vehicle.speed = word,
            (Aspect::Power, _) => {
                vehicle.power = word;
                vehicle.is_wagon = vehicle.is_train() && word == 0;
                vehicle.is_dual_headed &= !vehicle.is_wagon;
            }
            (Aspect::DualHeaded, _) => {
                vehicle.is_dual_headed = byte != 0;
                vehicle.is_wagon = byte == 0 && vehicle.power == 0;
            }
            (Aspect::WagonPower, _) => vehicle.wagon_power = word,
            (Aspect::Weight, _) => vehicle.weight = vehicle.weight & 0xFF00 | word,
            (Aspect::WeightHighByte, _) if byte <= 4 => vehicle.weight = vehicle.weight & 0xFF | word << 8,
            (Aspect::WeightHighByte, _) => {
                let (kept, weight) = (vehicle.weight, number << 8 | u32::from(vehicle.weight & 0xFF));
                self.log(
                    Fault::TooHeavy,
                    format!("a train can weigh at most 1279 t, so the game takes {weight} t as {kept} t"),
                );
            }
            (Aspect::Traction, _) => vehicle.traction = byte,
            (Aspect::Length, _) => vehicle.shortening = byte,
            (Aspect::Cost, _) => vehicle.cost_factor = byte,
            (Aspect::RunningCost, _) => vehicle.running_cost_factor = byte,
            (Aspect::RunningCostBase, _) if number != 0 && Price::number_at(number).is_none() => {
                self.log(
                    Fault::Ignored,
                    format!("0x{number:04X} is not one of the game's running cost bases, so it is ignored"),
                );
            }
            (Aspect::RunningCostBase, _) => vehicle.running_base = Price::at_address(number),
            (Aspect::Capacity, _) => vehicle.capacity = word,
            (Aspect::MailCapacity, _) => vehicle.mail_capacity = byte,
            (Aspect::Flags, _) => vehicle.flags = byte,
            (Aspect::Sprite, feature) if byte < Vehicle::OWN_SPRITE && number / 2 >= feature.original_looks() => {
                vehicle.sprite = 0;
                self.log(
                    Fault::Ignored,
                    format!("the game has no {} sprite {number}, and takes 0", feature.info().noun),
                );
            }
            (Aspect::Sprite, _) => {
                vehicle.sprite = if byte >= Vehicle::OWN_SPRITE { Vehicle::OWN_SPRITE } else { byte >> 1 }
            }
            (Aspect::VisualEffect, _) => vehicle.visual_effect = byte,
            (Aspect::UserBits, _) => vehicle.user_bits = byte,
            (Aspect::Variant, _) => pending.variant_of = Some(word).filter(|&id| id != 0xFFFF),
            (Aspect::SortBefore, _) => self.sortings.push((id, word)),
            (Aspect::TrackType, Feature::RoadVehicles) => pending.road_number = Some(byte).filter(|&byte| byte != 0xFF),
            (Aspect::TrackType, _) => self.set_rails(id, [number].into_iter(), true),
            (Aspect::TrackTypes, _) => self.set_rails(id, value.elements(), false),
            (Aspect::EngineClass, _) if byte <= 0x41 => {
                pending.needs_power_line = byte >= 0x28;
                let has_table = !self.world.grfs[self.grf].table(Table::Rail).is_empty();
                if let (Some(label @ &mut (RAIL | ELECTRIC)), false) = (pending.rail_labels.first_mut(), has_table) {
                    *label = if pending.needs_power_line { ELECTRIC } else { RAIL };
                }
            }
            _ => self.refit_property(id, aspect, value),
        }
    }

    /// With the older property, the first three numbers mean something also beyond the rail type table.
    fn set_rails(&mut self, id: VehicleId, numbers: impl Iterator<Item = u32>, is_older: bool) {
        let first = if self.pending[id.index()].needs_power_line { ELECTRIC } else { RAIL };
        let usual: &[Label] = if is_older { &[first, *RAILS[2].label, *RAILS[3].label] } else { &[] };
        let table = self.current().table(Table::Rail);
        let (mut labels, mut beyond) = (Vec::new(), None);
        for number in numbers {
            match table.get(number as usize).or(usual.get(number as usize)) {
                Some(&label) => labels.push(label),
                None => beyond = Some(number),
            }
        }
        if let Some(number) = beyond {
            self.log_beyond(Table::Rail, number, "ignores it");
        }
        self.pending[id.index()].rail_labels = labels;
    }
}
