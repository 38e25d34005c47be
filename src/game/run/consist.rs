//! Buying vehicles and putting them together: articulated parts, second engines, refits, lengths and capacities.

use super::{Answer, Question, Runner, Subject};
use crate::game::{CargoId, Root, Slot, VehicleId};
use crate::spec::originals::{class, flag};
use crate::spec::{Aspect, CHANGE_PROPERTY, Feature, callback_numbers as cb, special};

/// The longest train that the game allows has this many parts of the least length.
pub const MAX_PARTS: usize = 1024;
pub(super) const MAX_ARTICULATED_PARTS: u32 = 100;
pub const FULL_LENGTH: u8 = crate::spec::outlines::FULL_LENGTH as u8;
/// In a visual effect.
const NO_WAGON_POWER: u16 = 1 << 7;

/// What a player buys at once.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub vehicle: VehicleId,
    /// The cargo to refit it to, as far as its parts can carry that.
    pub cargo: Option<CargoId>,
}

#[derive(Clone, Debug, Default)]
pub struct Consist {
    /// Never empty.
    pub parts: Vec<Part>,
    /// As variable 98 has it.
    pub max_speed: u16,
    pub power: u32,
    /// An aircraft's shadow and rotor, which count as vehicles.
    pub(super) unseen_parts: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub vehicle: VehicleId,
    pub role: Role,
    pub cargo: Option<CargoId>,
    pub capacity: u16,
    /// In eighths of a full vehicle.
    pub length: u8,
    /// The engine whose livery it takes.
    leader: Option<VehicleId>,
    pub(in crate::game) sprite: u8,
    pub(super) user_bits: u8,
    pub(super) is_powered_wagon: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// What was bought.
    Head,
    Articulated,
    /// The other half of a dual-headed engine.
    Rear,
}

impl Consist {
    pub(in crate::game) fn moved(&self, position: usize, by: i32) -> Option<usize> {
        position.checked_add_signed(by as isize).filter(|&other| other < self.parts.len())
    }
}

impl Runner<'_> {
    fn livery(&self, part: &Part) -> Option<Root> {
        self.world.vehicles[part.vehicle].livery(part.cargo.map_or(Slot::Default, Slot::Cargo), part.leader?)
    }

    /// The groups that the game goes by for a vehicle: those for its engine, for its cargo, or its default.
    pub fn vehicle_root(&self, subject: Subject) -> Option<Root> {
        let item = self.item_of(subject);
        match subject {
            Subject::Built(consist, position) => {
                let part = &consist.parts[position];
                self.livery(part).or_else(|| item.root_or_default(part.cargo.map_or(Slot::Default, Slot::Cargo)))
            }
            _ => item.root_or_default(Slot::Purchase),
        }
    }

    pub fn ask_vehicle(&mut self, subject: Subject, callback: u16, info: [u32; 2]) -> Answer {
        let root = self.vehicle_root(subject);
        match self.item_of(subject).grf.or(root.map(|root| root.grf)) {
            Some(grf) => self.ask(root, &Question { subject, grf, callback, info }),
            None => Answer::Failed,
        }
    }

    /// A callback's number, if the vehicle's mask makes the game ask and it does not fail.
    pub(in crate::game) fn ask_masked(&mut self, subject: Subject, callback: cb::Masked, info: u32) -> Option<u16> {
        let is_asked = self.item_of(subject).has_callback_bit(callback.bit);
        is_asked.then(|| self.ask_vehicle(subject, callback.number, [info, 0]).number())?
    }

    /// What a callback makes of a property, unless it fails.
    pub fn changed_property(&mut self, subject: Subject, aspect: Aspect) -> Option<u16> {
        let (item, grfs) = (self.item_of(subject), &self.world.grfs);
        let (feature, is_old) = (item.feature, item.grf.is_none_or(|grf| grfs[grf].grf_version < 8));
        match (aspect, feature) {
            (Aspect::Length, Feature::Trains) if is_old => self.ask_masked(subject, cb::OLD_LENGTH, 0),
            (Aspect::Length, _) if is_old => self.ask_vehicle(subject, cb::OLD_LENGTH.number, [0; 2]).number(),
            _ => self.ask_vehicle(subject, CHANGE_PROPERTY, [feature.property_for(aspect)?.number?.into(), 0]).number(),
        }
    }

    pub(super) fn property(&mut self, subject: Subject, aspect: Aspect) -> u32 {
        let own = || self.world.vehicles[subject.vehicle()?].value(aspect);
        let own = own().unwrap_or(0);
        self.changed_property(subject, aspect).map_or(own, u32::from)
    }

    /// The vehicle that an answer of the callback for articulated parts names, and whether it is mirrored.
    pub fn articulated_part(&self, head: VehicleId, result: u16) -> Option<(VehicleId, bool)> {
        let item = &self.world.vehicles[head].item;
        let (last, mirrored) = if self.world.grfs[item.grf?].grf_version < 8 { (0xFF, 0x80) } else { (0x7FFF, 0x4000) };
        let part = self.world.vehicle_of(item.grf?, item.feature, result & (mirrored - 1));
        Some((part.filter(|_| result & last != last)?, result & mirrored != 0))
    }

    pub(super) fn articulated_parts(&mut self, subject: Subject) -> Vec<(VehicleId, bool)> {
        let Some(head) = subject.vehicle().filter(|&head| self.world.vehicles[head].is_on_ground()) else {
            return Vec::new();
        };
        let part = |index| {
            let result = self.ask_masked(subject, cb::ARTICULATED_PART, index)?;
            self.articulated_part(head, result)
        };
        (1..MAX_ARTICULATED_PARTS).map_while(part).collect()
    }

    /// Buys each unit and joins it to those before. The consist is cut off after [`MAX_PARTS`].
    pub fn build(&mut self, units: &[Unit]) -> Consist {
        let mut consist = Consist::default();
        // The rear half of an engine goes behind its wagons.
        let mut rear = None;
        for unit in units.iter().take(MAX_PARTS) {
            let mut parts = self.buy(unit);
            if !self.world.vehicles[unit.vehicle].is_wagon {
                consist.parts.extend(std::mem::replace(&mut rear, parts.pop_if(|part| part.role == Role::Rear)));
            }
            consist.parts.append(&mut parts);
        }
        consist.parts.extend(rear);
        consist.parts.truncate(MAX_PARTS);
        if self.world.vehicles[consist.parts[0].vehicle].item.feature == Feature::Aircraft {
            consist.unseen_parts = 1;
        }
        self.update(&mut consist);
        consist
    }

    fn buy(&mut self, unit: &Unit) -> Vec<Part> {
        let vehicles = &self.world.vehicles;
        let part = |id: VehicleId, role, is_mirrored: bool| Part {
            vehicle: id,
            role,
            cargo: if role == Role::Articulated { vehicles[id].carried() } else { None }
                .or(vehicles[unit.vehicle].cargo),
            capacity: vehicles[id].capacity,
            length: if vehicles[id].is_train() { 0 } else { FULL_LENGTH },
            leader: None,
            sprite: vehicles[id].sprite + u8::from(is_mirrored),
            user_bits: 0,
            is_powered_wagon: false,
        };
        let mut alone = Consist { parts: vec![part(unit.vehicle, Role::Head, false)], ..Consist::default() };
        if vehicles[unit.vehicle].is_dual_headed {
            alone.parts.push(part(unit.vehicle, Role::Rear, true));
        } else {
            let joined = self.articulated_parts(Subject::Built(&alone, 0));
            alone.parts.extend(joined.into_iter().map(|(id, is_mirrored)| part(id, Role::Articulated, is_mirrored)));
        }
        if let Some(cargo) = unit.cargo {
            self.refit(&mut alone.parts, cargo);
        }
        alone.parts
    }

    /// Gives the cargo to the parts that can carry it.
    pub(super) fn refit(&self, parts: &mut [Part], cargo: CargoId) {
        for part in parts {
            let vehicle = &self.world.vehicles[part.vehicle];
            if vehicle.carried().is_some() && vehicle.refits >> cargo & 1 != 0 {
                part.cargo = Some(cargo);
            }
        }
    }

    /// Asks for all that the game remembers of a consist, in the game's order: an answer can depend on earlier ones.
    fn update(&mut self, consist: &mut Consist) {
        let (vehicles, positions) = (&self.world.vehicles, 0..consist.parts.len());
        let head = &vehicles[consist.parts[0].vehicle];
        if head.is_train() {
            return self.update_train(consist);
        }
        for position in positions.clone() {
            consist.parts[position].capacity = self.capacity(Subject::Built(consist, position)).0 as u16;
        }
        for position in positions.filter(|_| head.is_on_ground()) {
            consist.parts[position].leader = (position > 0).then_some(consist.parts[0].vehicle);
            consist.parts[position].length = self.length(Subject::Built(consist, position));
        }
        consist.max_speed = self.speed(Subject::Built(consist, 0)) as u16;
    }

    fn update_train(&mut self, train: &mut Consist) {
        let (vehicles, positions) = (&self.world.vehicles, 0..train.parts.len());
        let head = &vehicles[train.parts[0].vehicle];
        let mut leader = None;
        for part in &mut train.parts {
            (part.leader, part.user_bits) = (leader, vehicles[part.vehicle].user_bits);
            if part.role == Role::Head && !vehicles[part.vehicle].is_wagon {
                leader = Some(part.vehicle);
            }
        }
        for position in positions.clone() {
            train.parts[position].user_bits = self.property(Subject::Built(train, position), Aspect::UserBits) as u8;
        }
        let mut max_speed = u16::MAX;
        for position in positions.clone() {
            let (part, subject) = (train.parts[position], Subject::Built(train, position));
            let (vehicle, has_livery) = (&vehicles[part.vehicle], self.livery(&part).is_some());
            let is_powered_wagon = head.wagon_power > 0 && vehicle.is_wagon && has_livery && {
                let effect = self.ask_masked(subject, cb::VISUAL_EFFECT, 0).unwrap_or(vehicle.visual_effect.into());
                effect & NO_WAGON_POWER == 0 || vehicle.visual_effect == 0xFF && effect == 0xFF
            };
            let limits_speed = !vehicle.is_wagon || self.world.setup.has_flag(flag::WAGON_SPEED_LIMITS);
            if part.role != Role::Articulated && limits_speed && !has_livery {
                max_speed =
                    Some(self.speed(subject) as u16).filter(|&speed| speed > 0).unwrap_or(max_speed).min(max_speed);
            }
            train.parts[position].is_powered_wagon = is_powered_wagon;
            train.parts[position].capacity = self.capacity(Subject::Built(train, position)).0 as u16;
            train.parts[position].length = self.length(Subject::Built(train, position));
        }
        train.max_speed = max_speed;
        let power = |(position, part): (usize, &Part)| match part.role {
            _ if part.is_powered_wagon => part.leader.map_or(0, |leader| vehicles[leader].wagon_power.into()),
            Role::Articulated => 0,
            _ => {
                self.property(Subject::Built(train, position), Aspect::Power)
                    >> u32::from(vehicles[part.vehicle].is_dual_headed)
            }
        };
        let power = train.parts.iter().enumerate().map(power).sum();
        train.power = power;
    }

    fn length(&mut self, subject: Subject) -> u8 {
        FULL_LENGTH - self.property(subject, Aspect::Length).min(7) as u8
    }

    /// In the finest unit that a property has for it.
    pub fn speed(&mut self, subject: Subject) -> u32 {
        let Some(vehicle) = subject.vehicle().map(|id| &self.world.vehicles[id]) else { return 0 };
        match (self.changed_property(subject, Aspect::Speed), vehicle.item.feature) {
            (None, _) | (Some(0), Feature::RoadVehicles | Feature::Aircraft) => vehicle.speed.into(),
            (Some(speed), Feature::RoadVehicles) => 4 * u32::from(speed),
            (Some(speed), _) => speed.into(),
        }
    }

    /// How much of its cargo one part holds, and how much mail an aircraft holds beside passengers.
    pub fn capacity(&mut self, subject: Subject) -> (u32, u32) {
        let (world, id) = (self.world, subject.vehicle());
        let Some((vehicle, default)) =
            id.map(|id| &world.vehicles[id]).and_then(|vehicle| Some((vehicle, vehicle.carried()?)))
        else {
            return (0, 0);
        };
        let (cargo, subtype) = match subject {
            Subject::Built(consist, position) => {
                let subtype =
                    self.situation.given.iter().any(|given| given.number == special::CARGO_SUBTYPE && given.bits != 0);
                (consist.parts[position].cargo.unwrap_or(default), subtype)
            }
            _ => (default, false),
        };
        let (is_aircraft, is_plain) = (vehicle.item.feature == Feature::Aircraft, vehicle.has_plain_capacity());
        let has_passengers = world.cargos[cargo].classes & class::PASSENGERS != 0;
        let mail = if is_aircraft { self.property(subject, Aspect::MailCapacity) } else { 0 };
        let (mail_beside, mail_room) = if has_passengers { (mail, 0) } else { (0, mail) };
        if (is_plain || cargo != default || subtype)
            && let Some(capacity) = self.ask_masked(subject, cb::REFIT_CAPACITY, 0)
        {
            return (capacity.into(), mail_beside);
        }
        let mut capacity = self.property(subject, Aspect::Capacity);
        if vehicle.is_dual_headed && matches!(subject, Subject::Offered(_)) {
            capacity += u32::from(vehicle.capacity);
        }
        let multiplier =
            |cargo: Option<CargoId>| cargo.map_or(0x100, |cargo| u32::from(world.cargos[cargo].capacity_multiplier));
        let mail_cargo = is_aircraft.then(|| world.cargos.find(*b"MAIL")).flatten();
        // An aircraft's capacity is always that for passengers.
        let basis = if is_aircraft { world.cargos.find(*b"PASS") } else { Some(default) };
        let scaled = |amount: u32, from: u32| amount.wrapping_add(from / 2) / from;
        let capacity = if is_plain {
            let of_mail = mail_cargo
                .map(|_| scaled((0x100 * mail_room).wrapping_mul(multiplier(Some(cargo))), multiplier(mail_cargo)));
            scaled((capacity * multiplier(Some(cargo))).wrapping_add(of_mail.unwrap_or(0)), 0x100)
        } else if vehicle.item.feature == Feature::Ships || [mail_cargo, basis].contains(&Some(cargo)) {
            capacity + mail_room
        } else {
            scaled((capacity + mail_room).wrapping_mul(multiplier(Some(cargo))), multiplier(basis))
        };
        (capacity, mail_beside)
    }
}
