//! A model of vehicle, as its properties describe it.

use super::tracks::TrackSet;
use super::{CargoId, CargoSet, Item, Label, Root, Slot, Text};
use crate::source::Id;
use crate::spec::originals::{self, Price, Traction};
use crate::spec::{Aspect, DAYS_BEFORE_1920, Feature, Table};

pub type VehicleId = Id<Vehicle>;

#[derive(Clone, Debug)]
pub struct Vehicle {
    pub item: Item,
    /// Why this game never sells it, if it does not.
    pub unsold: Option<Unsold>,
    /// It has no default cargo, and no cargo of any NewGRF could fit its classes or lists.
    pub fits_no_cargo: bool,
    /// A bit for each.
    pub climates: u8,
    pub introduction: u32,
    pub vehicle_life: u8,
    pub model_life: u8,
    pub is_wagon: bool,
    pub is_dual_headed: bool,
    /// In the finest unit that a property has for it.
    pub speed: u16,
    /// These are in the units of their properties.
    pub power: u16,
    pub wagon_power: u16,
    pub weight: u16,
    pub traction: u8,
    pub shortening: u8,
    pub capacity: u16,
    pub mail_capacity: u8,
    pub cost_factor: u8,
    pub running_cost_factor: u8,
    pub running_base: Option<Price>,
    pub flags: u8,
    pub sprite: u8,
    pub user_bits: u8,
    pub visual_effect: u8,
    pub cargo: Option<CargoId>,
    pub refits: CargoSet,
    pub tracks: TrackSet,
    pub variant_of: Option<VehicleId>,
    pub liveries: Vec<Livery>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unsold {
    Climate,
    /// It can carry none of the game's cargos.
    Cargo,
    /// The game has none of these track types. It is empty if the vehicle names none that its table has.
    Track(Vec<Label>),
}

/// Other groups for a wagon behind certain engines, or for a helicopter's rotor.
#[derive(Clone, Debug)]
pub struct Livery {
    pub engines: Vec<VehicleId>,
    pub slot: Slot,
    pub root: Root,
}

impl Vehicle {
    const IS_TRAM: u8 = 1 << 0;
    const TWO_COLOURS: u8 = 1 << 1;
    const NO_CAPACITY_MULTIPLIER: u8 = 1 << 5;
    const SPRITE_STACK: u8 = 1 << 7;
    /// As its `sprite`: it has graphics of its own. One more than this shows them the other way round.
    pub(super) const OWN_SPRITE: u8 = 0xFD;

    /// An id below the number of the game's own vehicles gives a copy of that one.
    pub(super) fn new(feature: Feature, id: u16) -> Vehicle {
        let blank = Vehicle {
            item: Item::new(feature, id, None, Text::None),
            unsold: None,
            fits_no_cargo: false,
            climates: 0,
            introduction: 0,
            vehicle_life: 0,
            model_life: 0xFF,
            is_wagon: feature == Feature::Trains,
            is_dual_headed: false,
            speed: 0,
            power: 0,
            wagon_power: 0,
            weight: 0,
            traction: if feature == Feature::RoadVehicles { 76 } else { 0 },
            shortening: 0,
            capacity: 0,
            mail_capacity: 0,
            cost_factor: 0,
            running_cost_factor: 0,
            running_base: Some(match feature {
                Feature::Ships => Price::RUNNING_SHIP,
                Feature::Aircraft => Price::RUNNING_AIRCRAFT,
                _ => Price::STATION_VALUE,
            }),
            flags: 0,
            sprite: 0,
            user_bits: 0,
            visual_effect: 0xFF,
            cargo: None,
            refits: 0,
            tracks: 0,
            variant_of: None,
            liveries: vec![],
        };
        match feature.original_vehicles().get(usize::from(id)) {
            Some(original) => blank.copying(original),
            None => blank,
        }
    }

    fn copying(self, original: &originals::Vehicle) -> Vehicle {
        let is_wagon = self.is_wagon && original.power == 0;
        let running_base = match (self.item.feature, original.traction) {
            (Feature::Trains, _) if is_wagon => None,
            (Feature::Trains, Traction::Steam) => Some(Price::RUNNING_STEAM),
            (Feature::Trains, Traction::Diesel) => Some(Price::RUNNING_DIESEL),
            (Feature::Trains, _) => Some(Price::RUNNING_ELECTRIC),
            (Feature::RoadVehicles, _) => Some(Price::RUNNING_ROAD_VEHICLE),
            _ => self.running_base,
        };
        Vehicle {
            item: Item { name: Text::Plain(original.name), ..self.item },
            climates: original.sale.climates,
            introduction: DAYS_BEFORE_1920 as u32 + u32::from(original.sale.introduction),
            vehicle_life: original.sale.vehicle_life,
            model_life: if is_wagon { 0xFF } else { original.sale.model_life },
            is_wagon,
            is_dual_headed: original.is_dual_headed,
            speed: original.speed,
            power: original.power,
            weight: original.weight,
            traction: 76,
            capacity: original.capacity,
            mail_capacity: original.mail_capacity,
            cost_factor: original.cost_factor,
            running_cost_factor: original.running_cost_factor,
            running_base,
            sprite: originals::looks::of_vehicle(self.item.feature, self.item.id),
            ..self
        }
    }

    pub fn is_train(&self) -> bool {
        self.item.feature == Feature::Trains
    }

    /// Whether it runs on a track or a road, where it can have several parts.
    pub fn is_on_ground(&self) -> bool {
        matches!(self.item.feature, Feature::Trains | Feature::RoadVehicles)
    }

    pub fn track_table(&self) -> Table {
        match self.item.feature {
            Feature::Trains => Table::Rail,
            _ if self.flags & Self::IS_TRAM != 0 => Table::Tram,
            _ => Table::Road,
        }
    }

    /// The track type that it is bought on.
    pub fn track(&self) -> Option<u8> {
        super::set_bits(self.tracks).next()
    }

    /// The cargo that it is bought with, unless it can carry nothing.
    pub fn carried(&self) -> Option<CargoId> {
        self.cargo.filter(|_| self.capacity > 0 || !self.is_on_ground())
    }

    /// Whether its capacity is for a cargo of multiplier 1, and not for its default cargo.
    pub(super) fn has_plain_capacity(&self) -> bool {
        self.flags & Self::NO_CAPACITY_MULTIPLIER != 0
    }

    pub(super) fn has_two_colours(&self) -> bool {
        self.flags & Self::TWO_COLOURS != 0
    }

    pub fn has_sprite_stack(&self) -> bool {
        self.flags & Self::SPRITE_STACK != 0
    }

    /// The groups that it has behind this engine, in place of its own.
    pub fn livery(&self, slot: Slot, engine: VehicleId) -> Option<Root> {
        let fits = |livery: &&Livery| [slot, Slot::Default].contains(&livery.slot) && livery.engines.contains(&engine);
        self.liveries.iter().find(fits).map(|livery| livery.root)
    }

    /// What it has for a property, in that property's unit, also where that comes from one of the game's vehicles.
    pub fn value(&self, aspect: Aspect) -> Option<u32> {
        Some(match aspect {
            Aspect::Introduction => self.introduction,
            Aspect::Climates => self.climates.into(),
            Aspect::VehicleLife => self.vehicle_life.into(),
            Aspect::ModelLife => self.model_life.into(),
            Aspect::Speed if self.item.feature == Feature::RoadVehicles => (self.speed / 4).into(),
            Aspect::Speed | Aspect::FineSpeed | Aspect::WideSpeed => self.speed.into(),
            Aspect::Power => self.power.into(),
            Aspect::Weight => self.weight.into(),
            Aspect::Traction => self.traction.into(),
            Aspect::Length => self.shortening.into(),
            Aspect::Capacity => self.capacity.into(),
            Aspect::MailCapacity => self.mail_capacity.into(),
            Aspect::Cost => self.cost_factor.into(),
            Aspect::RunningCost => self.running_cost_factor.into(),
            Aspect::UserBits => self.user_bits.into(),
            Aspect::DualHeaded => self.is_dual_headed.into(),
            _ => return None,
        })
    }
}
