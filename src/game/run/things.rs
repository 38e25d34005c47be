//! Everything but vehicles. Each stands finished and alone on flat grass, near a town of a thousand people.

use super::situation::Value;
use super::variables::HAS_BADGE;
use super::{Answer, Question, Runner, Subject};
use crate::game::globals::short_date;
use crate::game::{CargoId, Industry, ItemId, Slot};
use crate::spec::{Scope, special};

const NOTHING_THERE: u32 = u32::MAX;
/// In place of the id of a tile, or of the distance to something that does not exist.
const NONE: u32 = 0xFFFF;
/// One level above the sea.
const FLAT_GRASS: u32 = 1 << 16;
const TOWN_DISTANCE: u32 = 20;
const FINISHED: u32 = 3;
const NOBODY: u32 = 0x10;

#[derive(Clone, Copy)]
pub struct Thing {
    pub item: ItemId,
    /// Otherwise it is only offered in a menu.
    pub is_built: bool,
}

impl Runner<'_> {
    pub fn ask_thing(&mut self, thing: Thing, slot: Slot, callback: u16, info: [u32; 2]) -> Answer {
        let item = self.world.item(thing.item);
        let Some(grf) = item.grf else { return Answer::Failed };
        self.ask(item.root_or_default(slot), &Question { subject: Subject::Thing(thing), grf, callback, info })
    }

    pub(super) fn thing_variable(
        &self,
        question: &Question,
        thing: Thing,
        (scope, of_parent): (Scope, bool),
        number: u8,
        parameter: u32,
    ) -> Option<Value> {
        let is_unavailable = match scope {
            _ if thing.is_built || number == special::RANDOM_BITS => false,
            Scope::Industries | Scope::Towns => true,
            _ => !self.world.presence(scope, number).before_building,
        };
        if is_unavailable {
            return None;
        }
        if number == HAS_BADGE && !of_parent {
            return Some(Value::known(self.has_badge(question, &self.world.item(thing.item).badges, parameter)));
        }
        if let Some(value) = self.surroundings.and_then(|around| around.variable(question, scope, 0, number, parameter))
        {
            return Some(Value::known(value));
        }
        let meant = if of_parent { self.surroundings.and_then(|around| around.owner()) } else { Some(thing.item) };
        if let (Some(ItemId::Industry(index)), Scope::Industries) = (meant, scope)
            && let Some(value) =
                self.industry_variable(question, &self.world.industries[index], of_parent, number, parameter)
        {
            return Some(value);
        }
        if scope == Scope::Canals && number == special::RANDOM_BITS {
            return Some(self.scoped(question, false, 0x83, 0)?.map(|bits| bits << 8));
        }
        Some(Value::assumed(self.usual_value(scope, thing.is_built, number)))
    }

    /// Those that follow from its properties.
    fn industry_variable(
        &self,
        question: &Question,
        industry: &Industry,
        of_parent: bool,
        number: u8,
        parameter: u32,
    ) -> Option<Value> {
        let slot = |cargos: &[Option<CargoId>], place: u8| cargos.get(usize::from(place)).copied().flatten();
        let rate = |place: Option<usize>| place.and_then(|place| industry.rates.get(place)).copied().unwrap_or(0);
        Some(match number {
            0x40..=0x42 => {
                let place = self.world.cargo_number(question.grf, slot(&industry.accepted, number - 0x40)?);
                self.scoped(question, of_parent, special::CARGO_WAITING, place.into())?
            }
            0x70 => {
                let cargo = self.world.cargo_of(question.grf, parameter as u8);
                Value::known(rate(industry.produced.iter().position(|&other| other.is_some() && other == cargo)))
            }
            0x88 | 0x89 => Value::known(slot(&industry.produced, number - 0x88).unwrap_or(0xFF)),
            0x8E | 0x8F => Value::known(rate(Some(usize::from(number - 0x8E)))),
            0x90..=0x92 => Value::known(slot(&industry.accepted, number - 0x90).unwrap_or(0xFF)),
            0xA6 => Value::known(industry.item.id),
            _ => return None,
        })
    }

    fn usual_value(&self, scope: Scope, is_built: bool, number: u8) -> u32 {
        use Scope::*;
        match (scope, number) {
            (Houses | IndustryTiles, 0x40) => FINISHED,
            // It is the only one of its kind.
            (Houses, 0x44) => 0x0101_0101,
            (Houses | Industries | Objects, 0x62) | (IndustryTiles | AirportTiles, 0x60) => FLAT_GRASS,
            (Stations | RoadStops, 0x67) => FLAT_GRASS,
            (Houses, 0x66) | (IndustryTiles | AirportTiles, 0x61) | (Industries, 0x63 | 0x64) => NOTHING_THERE,
            (Stations | RoadStops, 0x66 | 0x68 | 0x6A | 0x6B) | (RoadStops, 0x44) => NOTHING_THERE,
            (IndustryTiles | AirportTiles, 0x62) | (Industries, 0x60 | 0x67 | 0x68) | (Objects, 0x60 | 0x64) => NONE,
            (Industries, 0x43 | 0x65) | (Objects | RoadStops, 0x45) => TOWN_DISTANCE,
            (Industries, 0x66) | (Objects | RoadStops, 0x46) => TOWN_DISTANCE * TOWN_DISTANCE,
            // Its layouts count from 1.
            (Industries, 0x44) => 1,
            (Industries, 0x45 | 0xA7) => NOBODY,
            (Industries, 0x93) => super::production::USUAL_LEVEL,
            (Industries, 0x46) | (Objects, 0x42) | (RailTypes | RoadTypes | TramTypes, 0x43) | (Badges, 0x40) => {
                self.date
            }
            (Industries, 0xB0 | 0xB4) | (Stations | RoadStops | Airports, 0xFA) => short_date(self.date),
            // One platform of one tile.
            (Stations, 0x40 | 0x41 | 0x47 | 0x49) if is_built => 0x0011_0000,
            (Stations, 0x40 | 0x41 | 0x46 | 0x47 | 0x49) if !is_built => 0x0211_0000,
            // Paths can be reserved, and none is.
            (Stations, 0x44) => {
                if is_built {
                    4
                } else {
                    2
                }
            }
            (RoadStops, 0x50) if !is_built => 1 << 4,
            (RailTypes | RoadTypes | TramTypes, 0x45) => 0xFF_FFFF,
            (Canals, 0x80) => 1,
            (Towns, 0x82) => 1000,
            (Towns, 0xB6) => 50,
            _ => 0,
        }
    }
}
