//! Vehicles: a consist on its line, a ship on water, an aircraft on an apron, and the picture in the purchase list.

use super::canvas::{TILE, plus};
use super::land::screen_order;
use super::plot::rectangle;
use super::route::{Lane, Route, Step};
use super::{Axis, Bounds, Direction, Paint, Painter, Pose, Sprite, SpriteId, View};
use crate::game::run::{LOAD, Surroundings};
use crate::game::{
    Answer, Consist, FULL_LENGTH, ItemId, Question, RESULT_REGISTERS, Slot, Subject, Vehicle, VehicleId,
};
use crate::spec::callback_numbers as cb;
use crate::spec::originals::{art, looks};
use crate::spec::{Aspect, Feature, Scope};

/// Where a vehicle is shown, as variable 10 has it.
const ON_MAP: u32 = 0x00;
const IN_PURCHASE_LIST: u32 = 0x20;
const MAX_STACK: u32 = 8;
/// How many steps of line are drawn beyond the middles of the first and the last part.
const MARGIN: usize = 6;
const ROTOR_HEIGHT: i32 = 5;

/// A consist with the place of each part. The purchase list has no places.
struct Posed<'a> {
    consist: &'a Consist,
    steps: Vec<Step>,
    view: &'a View,
    has_cargo: bool,
}

impl Posed<'_> {
    fn load(&self, position: usize) -> u32 {
        self.view.amount(self.consist.parts[position].capacity.into(), self.has_cargo)
    }

    /// By how many eighths the part behind is turned against the one ahead, in four bits with a sign.
    fn bend(&self, ahead: Option<usize>, behind: Option<usize>) -> u32 {
        let heading = |position: usize| self.steps[position].heading as u32;
        let eighths = ahead.zip(behind).map_or(0, |(ahead, behind)| heading(ahead).wrapping_sub(heading(behind)) % 8);
        if eighths > 4 { eighths | 8 } else { eighths }
    }
}

impl Surroundings for Posed<'_> {
    fn variable(&self, _: &Question, scope: Scope, position: usize, number: u8, parameter: u32) -> Option<u32> {
        /// Among the bits of its state: it is neither hidden nor stopped.
        const OWN_COLOURS: u32 = 1 << 3;
        let (step, moved) = (self.steps.get(position), |by| self.consist.moved(position, by));
        Some(match (number, step) {
            (0x43, _) => self.view.company(),
            (0x45, Some(_)) => {
                let (ahead, here, behind) = (moved(-1), Some(position), moved(1));
                self.bend(ahead.or(here), behind.or(here)) << 16 | self.bend(here, behind) << 8 | self.bend(ahead, here)
            }
            (0x46, Some(_)) => u32::from(self.view.frame?) << 8,
            (0x62, Some(_)) => {
                let other = moved((parameter as i8).into())?;
                let [ahead, behind] = [position.min(other), position.max(other)];
                let [x, y] = [0, 1].map(|axis| (self.steps[ahead].place[axis] - self.steps[behind].place[axis]) as u8);
                u32::from_le_bytes([self.bend(Some(ahead), Some(behind)) as u8, x, y, 0])
            }
            (0x9F, Some(step)) => step.heading as u32,
            (0xB2, Some(_)) => OWN_COLOURS,
            (LOAD, Some(_)) => self.load(position),
            // It is on some track, and not in a depot.
            (0xE2, Some(_)) if scope != Scope::Aircraft => 1,
            _ => return None,
        })
    }
}

impl Vehicle {
    fn is_helicopter(&self) -> bool {
        let wings = self.item.number(Aspect::Wings);
        self.item.feature == Feature::Aircraft
            && wings.map_or(looks::HELICOPTERS.contains(&self.item.id), |wings| wings == 0)
    }
}

impl Painter<'_> {
    pub(super) fn vehicle(&mut self, consist: &Consist, pose: Pose) {
        let mut posed = Posed { consist, steps: vec![], view: self.view, has_cargo: self.model.cargo.is_some() };
        let heading = if let Pose::Heading(heading) = pose { Some(heading) } else { None };
        match self.model.item {
            ItemId::Vehicle(id) if pose == Pose::Purchase => self.offered(id, &posed),
            ItemId::Vehicle(id) if !self.world.vehicles[id].is_on_ground() => {
                posed.steps.push(Step { place: [TILE / 2; 2], heading: heading.unwrap_or(Direction::SW), tile: 0 });
                self.ship_or_aircraft(id, &posed);
            }
            _ => self.on_line(posed, heading),
        }
    }

    /// Without a heading it goes through a curve.
    fn on_line(&mut self, mut posed: Posed, heading: Option<Direction>) {
        let (parts, head) = (&posed.consist.parts, &self.world.vehicles[posed.consist.parts[0].vehicle]);
        // A train's part is placed by its middle, and a road vehicle's by its front.
        let gap = |[ahead, behind]: [u8; 2]| if head.is_train() { ahead / 2 + behind.div_ceil(2) } else { ahead };
        let mut distances = vec![0];
        for pair in parts.windows(2) {
            distances.push(distances[distances.len() - 1] + usize::from(gap([pair[0].length, pair[1].length])));
        }
        let (length, moved) = (distances[distances.len() - 1], usize::from(self.view.frame.unwrap_or(0)));
        let lane = match self.world.setup.drives_on_right {
            _ if head.is_train() => Lane::Middle,
            true => Lane::Right,
            false => Lane::Left,
        };
        // No tile takes fewer than half its width in steps.
        let reach = (length / 2 + moved + MARGIN) as i32 / (TILE / 2) + 2;
        let route = heading.map_or_else(|| Route::curve(lane, reach), |heading| Route::straight(heading, lane, reach));
        let front = route.middle + length / 2 + moved;
        posed.steps = distances.iter().map(|distance| route.steps[front - distance]).collect();
        let track = head.track().unwrap_or(0);
        let track = if head.is_train() { ItemId::Rail(track) } else { ItemId::Road(track) };
        let tiles = &route.tiles[route.steps[front - length - MARGIN].tile..=route.steps[front + MARGIN].tile];
        self.line(Some(track).filter(|_| !self.view.is_bare), tiles, false);
        // Where the boxes leave it open, the game usually draws the part behind first.
        for (position, part) in parts.iter().enumerate().rev() {
            let Step { place: [x, y], heading, .. } = posed.steps[position];
            let sprites = self.body(Subject::Built(posed.consist, position), heading, &posed);
            let (bounds, shift) = ground_bounds(head.is_train(), heading, part.length.into());
            self.canvas.stack(sprites, Bounds { origin: plus([x, y, 0], bounds.origin), ..bounds }, shift);
        }
    }

    fn ship_or_aircraft(&mut self, id: VehicleId, posed: &Posed) {
        let (vehicle, subject) = (&self.world.vehicles[id], Subject::Built(posed.consist, 0));
        let (is_ship, Step { place: [x, y], heading, .. }) = (vehicle.item.feature == Feature::Ships, posed.steps[0]);
        let mut tiles: Vec<_> = rectangle([3, 3]).map(|place| plus(place, [-1, -1])).collect();
        tiles.sort_by_key(|&place| screen_order(place));
        for place in tiles {
            self.canvas.begin_tile(place, [0; 4]);
            self.canvas.ground(Sprite::of_game(if is_ship { art::WATER } else { art::APRON }));
        }
        let sprites = self.body(subject, heading, posed);
        if is_ship {
            let [length, width] = heading.axis().map_or([6, 6], |axis| axis.orient([32, 6]));
            let bounds = Bounds { origin: [x - length / 2, y - width / 2, 0], extent: [length, width, 6] };
            return self.canvas.stack(sprites, bounds, [0; 3]);
        }
        let shadow =
            |sprite: &Sprite| Sprite { paint: Paint::Transparent(SpriteId::Game(art::SHADE)), ..sprite.clone() };
        self.canvas.stack(sprites.iter().map(shadow), Bounds { origin: [x, y, 0], extent: [2, 2, 1] }, [0; 3]);
        self.canvas.stack(sprites, Bounds { origin: [x - 1, y - 1, 1], extent: [2, 2, 5] }, [0; 3]);
        let rotor = self.rotor(id, subject, posed);
        self.canvas.stack(rotor, Bounds { origin: [x - 1, y - 1, 1 + ROTOR_HEIGHT], extent: [2, 2, 1] }, [0; 3]);
    }

    fn offered(&mut self, id: VehicleId, posed: &Posed) {
        let (vehicle, subject) = (&self.world.vehicles[id], Subject::Offered(id));
        let lowered =
            vehicle.item.grf.filter(|_| vehicle.is_train()).map_or(0, |grf| self.world.grfs[grf].train_offset);
        let halves: &[_] =
            if vehicle.is_dual_headed { &[(Direction::W, -14), (Direction::E, 15)] } else { &[(Direction::W, 0)] };
        for &(heading, x) in halves {
            for sprite in self.body(subject, heading, posed) {
                self.canvas.flat(sprite, [x, (lowered as i8).into()]);
            }
        }
        for sprite in self.rotor(id, subject, posed) {
            self.canvas.flat(sprite, [0, -ROTOR_HEIGHT]);
        }
    }

    /// The sprites of one part, in its colours.
    fn body(&mut self, subject: Subject, heading: Direction, posed: &Posed) -> Vec<Sprite> {
        let Some(vehicle) = subject.vehicle().map(|id| &self.world.vehicles[id]) else { return vec![] };
        let (feature, mut sprites) = (vehicle.item.feature, Vec::new());
        let (look, is_loaded) = match subject {
            Subject::Built(consist, at) => {
                (consist.parts[at].sprite, posed.load(at) >= u32::from(consist.parts[at].capacity / 2))
            }
            _ => (vehicle.sprite, false),
        };
        if look >= Vehicle::OWN_SPRITE {
            let facing = heading.turned(if look > Vehicle::OWN_SPRITE { 4 } else { 0 });
            sprites = self.stack_of(vehicle, subject, facing as u32, posed, false);
        }
        if sprites.is_empty() {
            let look = if look < Vehicle::OWN_SPRITE { look } else { looks::of_vehicle(feature, vehicle.item.id) };
            sprites.extend(looks::sprite(feature, look, heading as u8, is_loaded).map(Sprite::of_game));
        }
        let table = self.colour_table(vehicle, subject, posed);
        let painted = |sprite: Sprite| if sprite.paint == Paint::Plain { sprite.recoloured(table) } else { sprite };
        sprites.into_iter().map(painted).collect()
    }

    fn rotor(&mut self, id: VehicleId, subject: Subject, posed: &Posed) -> Vec<Sprite> {
        let vehicle = &self.world.vehicles[id];
        if !vehicle.is_helicopter() {
            return vec![];
        }
        // The first of its sprites is still, and the other three turn.
        let state = self.view.frame.filter(|&frame| frame > 0).map_or(0, |frame| 1 + u32::from(frame - 1) % 3);
        let own = self.stack_of(vehicle, subject, state, posed, true);
        if own.is_empty() { vec![Sprite::of_game(art::ROTOR + state)] } else { own }
    }

    /// The NewGRF's sprites for a direction, or for a state of the rotor. Register 100 has each one's recolour table,
    /// and its highest bit asks for another.
    fn stack_of(
        &mut self,
        vehicle: &Vehicle,
        subject: Subject,
        index: u32,
        posed: &Posed,
        is_rotor: bool,
    ) -> Vec<Sprite> {
        let (mut sprites, shown) = (Vec::new(), if posed.steps.is_empty() { IN_PURCHASE_LIST } else { ON_MAP });
        let rotor = subject.vehicle().and_then(|id| vehicle.livery(Slot::Default, id));
        for layer in 0..MAX_STACK {
            let (callback, info) = (cb::GRAPHICS, [layer << 8 | shown, 0]);
            let asked = self.ask(vehicle.item.feature, posed, |runner| match rotor {
                _ if !is_rotor => runner.ask_vehicle(subject, callback, info),
                Some(root) => runner.ask(rotor, &Question { subject, grf: root.grf, callback, info }),
                None => Answer::Failed,
            });
            let register = if vehicle.has_sprite_stack() { asked.registers[RESULT_REGISTERS] } else { 0 };
            if let Answer::Sprites(_, set) = asked.answer
                && let Some(sprite) = asked.sprite(index % u32::from(set.count.max(1)))
            {
                let table = register as u32 & 0xFFFF;
                sprites.push(if table == 0 { sprite } else { sprite.recoloured(table) });
            }
            if register >= 0 {
                break;
            }
        }
        sprites
    }

    fn colour_table(&mut self, vehicle: &Vehicle, subject: Subject, posed: &Posed) -> u32 {
        /// In the callback's result: the company's colours are added to it.
        const ADDS_COMPANY: u32 = 1 << 14;
        let asked = self.ask(vehicle.item.feature, posed, |runner| {
            runner.ask_masked(subject, cb::VEHICLE_COLOUR, 0).map_or(Answer::Failed, Answer::Number)
        });
        let company = self.view.livery() & if vehicle.has_two_colours() { 0xFF } else { 0xF };
        match asked.answer.number().map(u32::from) {
            None | Some(ADDS_COMPANY) => self.view.company_table(vehicle.has_two_colours()),
            Some(table) if table & ADDS_COMPANY != 0 => table - ADDS_COMPANY + company,
            Some(table) => table,
        }
    }
}

/// The bounding box of a train's or a road vehicle's part around its place, and how far its sprite is from that box.
///
/// Sprites are drawn as if every part had the full length and ended where the real one starts at the front.
fn ground_bounds(is_train: bool, heading: Direction, length: i32) -> (Bounds, [i32; 3]) {
    let missing = i32::from(FULL_LENGTH) - length;
    let Some(axis): Option<Axis> = heading.axis() else {
        let [x, y] = heading.step().map(|step| -step * (missing / 2));
        return (Bounds { origin: [-1, -1, 0], extent: [3, 3, 6] }, [x, y, 0]);
    };
    let (start, shift) = match (is_train, heading.step().contains(&1)) {
        (true, false) => (-(length + 1) / 2, 1),
        (true, true) => (-length / 2, 1 - missing),
        (false, false) => (-3, 1),
        (false, true) => (missing - 3, 1 - missing),
    };
    let [origin, extent, shift] = [([start, -1], 0), ([length, 3], 6), ([shift, 0], 0)].map(|(flat, z)| {
        let [x, y] = axis.orient(flat);
        [x, y, z]
    });
    (Bounds { origin, extent }, shift)
}
