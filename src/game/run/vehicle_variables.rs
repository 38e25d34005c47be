//! The variables of vehicles. A built one stands new and empty in its depot, on straight track of its own type.

use super::consist::{Consist, Part, Role};
use super::situation::Value;
use super::variables::HAS_BADGE;
use super::{Question, Runner, Whose};
use crate::game::globals::{short_date, short_year};
use crate::game::{CargoId, Vehicle, VehicleId};
use crate::spec::special::{BUILD_YEAR, CARGO_SUBTYPE};
use crate::spec::{Date, Feature, callback_numbers as cb, special};

pub const CAPACITY: u8 = 0xBA;
pub const LOAD: u8 = 0xBC;
const LAST_SERVICE: u8 = 0x4B;
const NO_VEHICLE: u32 = 0xF_FFFF;

/// The variables that are the higher bytes of the one before, as (that one, how many follow).
#[rustfmt::skip]
const WIDE: [(u8, u8); 18] = [
    (0x84, 1), (0x90, 1), (0x92, 1), (0x94, 1), (0x98, 1), (0x9A, 1), (0x9C, 1), (0xB4, 1), (0xBA, 1), (0xBC, 1),
    (0xC0, 1), (0xC2, 1), (0xC6, 1), (0xCE, 1), (0xD0, 1), (0xF4, 3), (0xFC, 1), (0xFE, 1),
];

impl Runner<'_> {
    /// What a model has whether or not it is built.
    fn model_variable(&self, question: &Question, vehicle: &Vehicle, number: u8, parameter: u32) -> Option<Value> {
        Some(match number {
            // The first company, in dark blue.
            0x43 | 0x46 | special::RANDOM_BITS | CARGO_SUBTYPE => Value::assumed(0u32),
            0x48 => Value::known(!self.is_loading && (vehicle.unsold.is_some() || vehicle.introduction <= self.date)),
            BUILD_YEAR => Value::assumed(Date::from_days(self.date.into()).year as u32),
            LAST_SERVICE => Value::assumed(self.date),
            HAS_BADGE => Value::known(self.has_badge(question, &vehicle.item.badges, parameter)),
            0xC6 => Value::known(vehicle.item.id),
            _ => return None,
        })
    }

    fn cargo_variable(&self, question: &Question, cargo: Option<CargoId>) -> Value {
        Value::known(cargo.map_or(0xFF, |id| {
            let cargo = &self.world.cargos[id];
            u32::from(cargo.classes) << 16
                | u32::from(cargo.weight) << 8
                | u32::from(self.world.cargo_number(question.grf, id))
        }))
    }

    pub(super) fn offered_variable(
        &self,
        question: &Question,
        id: VehicleId,
        number: u8,
        parameter: u32,
    ) -> Option<Value> {
        let (vehicle, other) = (&self.world.vehicles[id], |number| self.scoped(question, false, number, 0));
        match number {
            0x47 => Some(self.cargo_variable(question, vehicle.cargo)),
            0x92 => Some(other(LAST_SERVICE)?.map(short_date)),
            0x93 | 0xC7 => Some(other(number - 1)?.map(|bits| bits >> 8)),
            0xC4 => Some(other(BUILD_YEAR)?.map(short_year)),
            0xDA => Some(Value::known(NO_VEHICLE)),
            // Nothing about these is open before a vehicle is built.
            0x46 | CARGO_SUBTYPE | special::RANDOM_BITS => Some(Value::known(0u32)),
            _ => self.model_variable(question, vehicle, number, parameter),
        }
    }

    pub(super) fn part_variable(
        &self,
        question: &Question,
        consist: &Consist,
        position: usize,
        number: u8,
        parameter: u32,
    ) -> Option<Value> {
        let vehicle = &self.world.vehicles[consist.parts[position].vehicle];
        let other = |number| self.part_variable(question, consist, position, number, 0);
        let value = match (number, WIDE.iter().find(|&&(first, more)| number > first && number - first <= more)) {
            (_, Some(&(first, _))) => other(first)?.map(|bits| bits >> (8 * (number - first))),
            (0x92, _) => other(LAST_SERVICE)?.map(short_date),
            (0xC4, _) => other(BUILD_YEAR)?.map(short_year),
            (0xFA, _) => other(special::RANDOM_BITS)?.map(|bits| bits >> 8),
            (0xFB, _) => other(special::RANDOM_BITS)?.map(|bits| bits & 0xFF),
            (0x61, _) => self.other_vehicle(question, consist, position, parameter as u8)?,
            _ => (self.surrounding(question, position, number, parameter))
                .or_else(|| self.model_variable(question, vehicle, number, parameter))
                .or_else(|| self.consist_variable(question, consist, position, number, parameter))
                .or_else(|| self.track_variable(question, consist, position, number, parameter))
                .or_else(|| resting_value(vehicle.item.feature, consist, position, number).map(Value::assumed))?,
        };
        Some(self.situation.apply(value, |whose| whose == Whose::Own || position == 0, number, parameter))
    }

    /// Registers 10F and 10E say how far behind the other vehicle is, and give its variable's parameter.
    fn other_vehicle(&self, question: &Question, consist: &Consist, position: usize, number: u8) -> Option<Value> {
        let is_on_ground = self.world.vehicles[consist.parts[position].vehicle].is_on_ground();
        if !is_on_ground || number == 0x61 || !cb::SEE_OTHER_VEHICLES.contains(&question.callback) {
            return None;
        }
        match consist.moved(position, self.registers[0x10F]) {
            Some(other) => self.part_variable(question, consist, other, number, self.registers[0x10E] as u32),
            None => Some(Value::known(0u32)),
        }
    }

    /// Those that follow from what the consist is made of.
    fn consist_variable(
        &self,
        question: &Question,
        consist: &Consist,
        position: usize,
        number: u8,
        parameter: u32,
    ) -> Option<Value> {
        let (world, part) = (self.world, &consist.parts[position]);
        let (vehicle, (ahead, from_here)) = (&world.vehicles[part.vehicle], consist.parts.split_at(position));
        let pair = |before: usize, after: usize| u32::from(before as u8) | u32::from(after as u8) << 8;
        let place = |before: usize, after: usize, more: u32| {
            pair(before, after) | (u32::from(before as u8) + u32::from(after as u8) + more) << 16
        };
        // Only a train looks further than itself.
        let counted = || {
            from_here[..if vehicle.is_train() { from_here.len() } else { 1 }]
                .iter()
                .map(|part| &world.vehicles[part.vehicle].item)
        };
        Some(Value::known(match number {
            0x25 => vehicle.item.grf.map_or(0, |grf| world.grfs[grf].id),
            0x40 => place(position, from_here.len() - 1 + consist.unseen_parts, 0),
            0x41 => {
                let before = ahead.iter().rev().take_while(|other| other.vehicle == part.vehicle).count();
                let after = from_here[1..].iter().take_while(|other| other.vehicle == part.vehicle).count();
                place(before, after + consist.unseen_parts, 1)
            }
            0x42 => self.consist_cargo(question, consist, position),
            0x47 => return Some(self.cargo_variable(question, part.cargo)),
            0x4D => {
                let is_joined = |part: &&Part| part.role == Role::Articulated;
                pair(
                    consist.parts[..=position].iter().rev().take_while(is_joined).count(),
                    from_here[1..].iter().take_while(is_joined).count(),
                )
            }
            0x60 => counted().filter(|item| u32::from(item.id) == parameter).count() as u32,
            0x64 if parameter as usize >= world.grfs[question.grf].badge_table.len() => u32::MAX,
            0x64 => counted().map(|item| self.has_badge(question, &item.badges, parameter)).sum(),
            0x80 => 0x10 + u32::from(vehicle.item.feature.number()),
            0x81 if vehicle.is_train() && (part.role != Role::Head || vehicle.is_wagon) => {
                if position == 0 {
                    4
                } else {
                    2
                }
            }
            0x84 => position as u32,
            0x98 if position == 0 => consist.max_speed.into(),
            0xB9 => part.cargo.unwrap_or(0xFF).into(),
            CAPACITY => part.capacity.into(),
            0xC2 if part.role == Role::Head && !vehicle.is_wagon => (366 * u32::from(vehicle.vehicle_life)).min(0xFFFF),
            0xDA => consist.moved(position, 1).map_or(NO_VEHICLE, |next| next as u32),
            0xE6 if vehicle.is_train() => vehicle.track()?.into(),
            0xF3 if vehicle.is_train() => 0x88 - u32::from(part.length),
            0xF4 if vehicle.is_train() => {
                if position == 0 {
                    consist.power
                } else {
                    0
                }
            }
            _ => return None,
        }))
    }

    /// The classes, the commonest cargo and its commonest subtype, and the user's bits, from this part backwards.
    fn consist_cargo(&self, question: &Question, consist: &Consist, position: usize) -> u32 {
        let (world, mut counts, mut classes, mut user_bits) = (self.world, [0u8; 64], 0, 0);
        for part in &consist.parts[position..] {
            user_bits |= part.user_bits;
            if let Some(cargo) = part.cargo.filter(|_| world.vehicles[part.vehicle].carried().is_some()) {
                classes |= world.cargos[cargo].classes as u8;
                counts[usize::from(cargo)] = counts[usize::from(cargo)].wrapping_add(1);
            }
        }
        let commonest = (0..64)
            .rev()
            .max_by_key(|&cargo| counts[usize::from(cargo)])
            .filter(|&cargo| counts[usize::from(cargo)] > 0);
        let Some(cargo) = commonest else { return u32::from_le_bytes([classes, 0xFF, 0xFF, user_bits]) };
        let number = match world.grfs[question.grf].grf_version {
            ..8 => world.cargos[cargo].number,
            _ => world.cargo_number(question.grf, cargo),
        };
        let subtype = self
            .part_variable(question, consist, consist.parts.len() - 1, CARGO_SUBTYPE, 0)
            .map_or(0, |value| value.bits);
        u32::from_le_bytes([classes, number, subtype as u8, user_bits])
    }

    /// Those about the track that the consist was bought on.
    fn track_variable(
        &self,
        question: &Question,
        consist: &Consist,
        position: usize,
        number: u8,
        parameter: u32,
    ) -> Option<Value> {
        let (world, part) = (self.world, &consist.parts[position]);
        let (vehicle, head) = (&world.vehicles[part.vehicle], &world.vehicles[consist.parts[0].vehicle]);
        let (tracks, under) = (world.tracks(head.item.feature), head.track()?);
        let has_power = |set| tracks.union(set, |track| track.powered) >> under & 1 != 0;
        Some(Value::assumed(match number {
            0x4A => {
                let is_powered = !vehicle.is_train() || has_power(vehicle.tracks);
                let number = world.track_number(question.grf, head.track_table(), under);
                u32::from(tracks[under].has_catenary()) << 9 | u32::from(is_powered) << 8 | u32::from(number)
            }
            0x63 => match world.track_of(question.grf, head, parameter & 0xFF) {
                None => 0,
                Some(asked) if asked == under => 0x0F,
                Some(asked) => {
                    u32::from(has_power(1 << asked)) << 2 | ((tracks[asked].compatible >> under & 1) as u32) << 1 | 1
                }
            },
            0x65 => self.has_badge(question, &tracks[under].item.badges, parameter),
            0xFE if vehicle.is_train() && (part.is_powered_wagon || part.role == Role::Head && !vehicle.is_wagon) => {
                if has_power(if part.is_powered_wagon { head.tracks } else { vehicle.tracks }) {
                    1 << 5
                } else {
                    1 << 6
                }
            }
            _ => return None,
        }))
    }
}

/// What a vehicle that has just been bought gives for its other variables. `None` if the game has no such variable.
fn resting_value(feature: Feature, consist: &Consist, position: usize, number: u8) -> Option<u32> {
    const HIDDEN: u32 = 1 << 0;
    const STOPPED: u32 = 1 << 1;
    const OWN_COLOURS: u32 = 1 << 3;
    const SOUTH_WEST: u32 = 5;
    let part = &consist.parts[position];
    Some(match (number, feature) {
        (0x44, Feature::Aircraft) => 1,
        (0x44 | 0x65, _) => u32::MAX,
        (0x4C, _) if position == 0 => consist.max_speed.into(),
        (0x96 | 0xBE, _) => 0xFFFF,
        (0x9F, _) => SOUTH_WEST,
        (0xB2, _) => HIDDEN | OWN_COLOURS | if position == 0 { STOPPED } else { 0 },
        (0xC5, _) => (position == 0).into(),
        (0xC8, _) => part.sprite.into(),
        (0xCE, _) if position == 0 => 0xE000,
        (0xE2, Feature::Trains | Feature::Ships) => 0x80,
        (0xE2, Feature::RoadVehicles) => 0xFE,
        (0xE2 | 0xE3 | 0xE6, Feature::Aircraft) | (0xE4..=0xE9, Feature::RoadVehicles) | (0xFC, Feature::Trains) => 0,
        (
            0x45
            | 0x4A
            | 0x4C
            | 0x62
            | 0x63
            | 0x81
            | 0x8A..=0x8D
            | 0x90
            | 0x94
            | 0x97..=0x9E
            | 0xA8
            | 0xA9
            | 0xB3..=0xB7,
            _,
        ) => 0,
        (LOAD | 0xBF..=0xC2 | 0xC9..=0xD9 | 0xDC..=0xDF | 0xFE, _) => 0,
        _ => return None,
    })
}
