//! Action D, which sets parameters, and Action 6, which writes them into the next sprite.

use super::{Loader, Stage};
use crate::game::globals::WIDE_TRAINS;
use crate::game::{Fault, GrfId, Status};
use crate::grf::actions::{Calculation, Patch, Raw};
use crate::spec::originals::{RESERVABLE_SPRITES, flag, patch};
use crate::spec::{Feature, Operation, Resource, parameter};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The ids and sprites that NewGRFs can reserve.
pub struct Stock {
    next_sprite: u32,
    /// The sprites that each Action D has reserved.
    sprites: FxHashMap<(GrfId, usize), Range<u32>>,
    /// For each id, the NewGRF that has it, or 0.
    owners: FxHashMap<Feature, Vec<u32>>,
}

impl Stock {
    pub fn new(next_sprite: u32) -> Stock {
        Stock { next_sprite, sprites: Default::default(), owners: Default::default() }
    }

    pub fn has_reserved(&self, grf: GrfId, sprites: &Range<u32>) -> bool {
        self.sprites.iter().any(|(place, own)| place.0 == grf && own.start <= sprites.start && sprites.end <= own.end)
    }
}

impl Loader<'_> {
    /// A parameter, or from 80 up a variable.
    #[inline]
    pub(super) fn read(&mut self, number: u8) -> u32 {
        let Some(variable) = number.checked_sub(parameter::FIRST_VARIABLE) else {
            self.note_reading(number);
            return self.current().parameter(number.into());
        };
        self.read_variable(number, variable)
    }

    fn read_variable(&mut self, number: u8, variable: u8) -> u32 {
        self.world.consulted.variables.insert(number);
        match (self.world.global_variable(self.grf, self.world.setup.date(), variable), number, self.stage) {
            (Some(value), ..) => value,
            (_, 0x84, Stage::Reserve) => 0x101,
            (_, 0x84, Stage::Activation) => 0x201,
            (_, 0x84 | parameter::FLAGS | parameter::GRF_STATUS, _) => 0,
            _ => {
                self.log(Fault::Malformed, format!("the game has no variable 0x{number:02X} while it loads"));
                u32::MAX
            }
        }
    }

    #[inline]
    pub(super) fn note_reading(&mut self, parameter: u8) {
        let grf = self.current_mut();
        grf.read_from_player |= 1u128.checked_shl(parameter.into()).unwrap_or(0) & !grf.written;
    }

    pub(super) fn patch(&mut self, patches: &[Patch]) {
        let place = (self.grf, self.record + 1);
        let Some(Raw::Pseudo(written)) = self.files[self.grf.index()].records.get(place.1) else { return };
        let mut bytes = self.world.patched.remove(&place).unwrap_or_else(|| written.to_vec());
        for (index, patch) in patches.iter().enumerate() {
            let (first, size) = (patch.parameter.value, patch.size.value);
            let last = first + size.wrapping_sub(1) / 4;
            self.note_reading(first as u8);
            // The game gives up on the rest as well.
            if first < parameter::FIRST_VARIABLE.into() && last as usize >= self.current().parameters.len() {
                let set = self.current().parameters.len() as u32;
                if self.stage == Stage::Activation && patches[index..].iter().any(|other| other.parameter.value < set) {
                    let text =
                        format!("parameter {last} has no value, so the game also drops what this writes after it");
                    self.at(patch.parameter.range()).log(Fault::Ignored, text);
                }
                break;
            }
            let range = patch.range().start.min(bytes.len())..patch.range().end.min(bytes.len());
            for (number, chunk) in (first..).zip(bytes[range].chunks_mut(4)) {
                let old = chunk.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
                let new = self.read(number as u8).wrapping_add(if patch.adds { old } else { 0 });
                chunk.copy_from_slice(&new.to_le_bytes()[..chunk.len()]);
            }
        }
        self.world.patched.insert(place, bytes);
        self.patched[place.0.index()][place.1] = true;
    }

    #[inline]
    pub(super) fn calculate(&mut self, calculation: &Calculation) {
        let (target, data) = (calculation.target.byte(), calculation.data.map_or(0, |data| data.value));
        self.world.consulted.numbers.insert(data);
        if calculation.only_if_unset {
            self.note_reading(target);
        }
        if calculation.only_if_unset && usize::from(target) < self.current().parameters.len() {
            return;
        }
        let [left, right] = match calculation.sources.map(|source| source.byte()) {
            [first, parameter::SPECIAL] => match self.special_value(first, data, target) {
                Some(value) => [value, parameter::SPECIAL.into()],
                None => return,
            },
            sources => sources.map(|source| if source == parameter::DATA { data } else { self.read(source) }),
        };
        match Operation::from_number(calculation.operation.value) {
            Some(operation) => self.write(target, operation.apply(left, right)),
            None => {
                self.log(Fault::Malformed, format!("the game knows no operation 0x{:02X}", calculation.operation.value))
            }
        }
    }

    fn write(&mut self, target: u8, value: u32) {
        match target {
            ..parameter::FIRST_VARIABLE => {
                let (parameters, index) = (&mut self.current_mut().parameters, usize::from(target));
                parameters.resize(parameters.len().max(index + 1), 0);
                parameters[index] = value;
                self.current_mut().written |= 1 << target;
            }
            0x8E => self.current_mut().train_offset = value,
            0x8F => self.world.rail_costs = value & 0xFF_FFFF,
            0x9E => {
                self.current_mut().has_wide_trains = value & WIDE_TRAINS != 0;
                self.world.shared_flags = value & 0xFF & !WIDE_TRAINS;
            }
            _ => {}
        }
    }

    fn special_value(&mut self, source: u8, data: u32, target: u8) -> Option<u32> {
        match data.to_le_bytes() {
            _ if data == parameter::PATCH_VARIABLES => {
                self.world.consulted.patch_variables.insert(source);
                Some(self.patch_variable(source))
            }
            [0xFF, feature, ..] => {
                self.resource(Resource::from_number(source.into()), Feature::from_number(feature), data >> 16, target)
            }
            _ => {
                let other = self.world.grfs.iter().find(|grf| grf.id == data && grf.status != Status::Disabled);
                Some(other.map_or(0, |grf| if source == 0xFE { grf.version } else { grf.parameter(source.into()) }))
            }
        }
    }

    fn patch_variable(&mut self, number: u8) -> u32 {
        let what = || format!("game option 0x{number:02X}");
        match patch::ALL.iter().find(|known| known.0 == number).map(|known| self.too_new(known.1, what)) {
            None => self.log(Fault::Ignored, format!("there is no {}, so it reads as 0", what())),
            Some(Some(text)) => self.log(Fault::TooNew, text),
            Some(None) => return self.world.setup.patch_variable(number),
        }
        0
    }

    fn resource(&mut self, request: Option<Resource>, feature: Option<Feature>, count: u32, target: u8) -> Option<u32> {
        let (place, held) = ((self.grf, self.record), self.current().parameter(target.into()));
        match (self.stage, feature, request) {
            (Stage::Reserve, Some(Feature::Globals), Some(Resource::Reserve)) => {
                if self.stock.next_sprite + count >= RESERVABLE_SPRITES {
                    let room = RESERVABLE_SPRITES - 1 - self.stock.next_sprite;
                    self.disable(
                        Fault::Refused,
                        format!("the game has no room to reserve {count} sprites, only for {room}"),
                    );
                    return None;
                }
                self.stock.sprites.insert(place, self.stock.next_sprite..self.stock.next_sprite + count);
                self.stock.next_sprite += count;
                Some(0)
            }
            (Stage::Labels | Stage::Init | Stage::Reserve, ..) => Some(0),
            (_, Some(Feature::Globals), Some(Resource::Reserve)) => {
                Some(self.stock.sprites.get(&place).map_or(0, |sprites| sprites.start))
            }
            (_, Some(Feature::Globals), Some(Resource::Find)) => Some(self.stock.next_sprite),
            (_, Some(Feature::Cargos), Some(request)) => self.claim(request, Feature::Cargos, 128, count, held),
            (_, Some(feature), Some(request)) if feature.is_vehicle() => match request {
                _ if !self.world.setup.has_flag(flag::DYNAMIC_ENGINES) => {
                    self.claim(request, feature, feature.original_vehicles().len(), count, held)
                }
                Resource::Check | Resource::Mark => Some(held),
                _ => Some(0),
            },
            _ => {
                self.log(Fault::Ignored, "the game has no such request for ids or sprites");
                None
            }
        }
    }

    /// Looks for `count` free ids in a row among `size`. Some requests are about those from `held` on.
    fn claim(&mut self, request: Resource, feature: Feature, size: usize, count: u32, held: u32) -> Option<u32> {
        let (own, count, held) = (self.current().id, count as usize, held as usize);
        let owners = self.stock.owners.entry(feature).or_insert_with(|| vec![0; size]);
        let is_free =
            |&start: &usize| owners.get(start..start + count).is_some_and(|ids| ids.iter().all(|&id| id == 0));
        let found = match request {
            Resource::Owner => return Some(owners.get(held).copied().unwrap_or(0)),
            Resource::Check | Resource::Mark => Some(held).filter(is_free),
            _ => (0..size).find(is_free),
        };
        match (found, request) {
            (Some(start), Resource::Reserve | Resource::Mark) => owners[start..start + count].fill(own),
            (Some(_), _) => {}
            (None, Resource::TryFind | Resource::TryCheck) => return Some(u32::MAX),
            (None, _) => {
                self.disable(Fault::Refused, format!("the game does not have {count} free {} ids", feature.info().noun))
            }
        }
        found.map(|start| start as u32)
    }
}
