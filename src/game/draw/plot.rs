//! The tiles of one building, and the variables by which each learns of its place and its neighbours.

use super::land::{Land, screen_order};
use super::{Asked, Axis, Direction, Painter, Terrain, View};
use crate::game::plans::PlannedTile;
use crate::game::run::Surroundings;
use crate::game::{CargoId, Item, ItemId, Question, Slot, Thing, World};
use crate::spec::callback_numbers as cb;
use crate::spec::originals::art::slope;
use crate::spec::{Aspect, Feature, Scope, Table};
use std::collections::BTreeMap;

/// Where on the map the north tile stands.
const MAP_PLACE: i32 = 128;
/// The most cargo that a station's graphics tell apart.
const FULL_STATION: u32 = 4095;

pub struct Plot<'w> {
    pub world: &'w World,
    pub view: &'w View,
    pub item: ItemId,
    pub land: Land,
    pub tiles: BTreeMap<[i32; 2], Tile>,
    /// Otherwise it is shown in the build window.
    pub is_built: bool,
    /// The layout of an industry or an airport, or the view of an object or a road stop.
    pub number: u8,
    /// Of an industry or an object.
    pub colour: u32,
    /// Of a station.
    pub axis: Axis,
    pub cargo: Option<CargoId>,
}

#[derive(Clone, Copy)]
pub struct Tile {
    pub planned: PlannedTile,
    pub frame: u8,
    /// A station's tile type.
    pub kind: u8,
    pub has_foundation: bool,
}

/// One tile of a plot, while it is asked.
#[derive(Clone, Copy)]
pub struct Spot<'a>(pub &'a Plot<'a>, pub [i32; 2]);

impl<'w> Painter<'w> {
    /// The item's own land, just large enough for these tiles.
    pub(super) fn plot(
        &self,
        tiles: impl IntoIterator<Item = ([i32; 2], PlannedTile)>,
        is_for_water: bool,
    ) -> Plot<'w> {
        let tile = |planned| Tile { planned, frame: self.view.frame.unwrap_or(0), kind: 0, has_foundation: false };
        let tiles: BTreeMap<_, _> = tiles.into_iter().map(|(place, planned)| (place, tile(planned))).collect();
        let size = [0, 1].map(|axis| tiles.keys().map(|place| place[axis] + 1).max().unwrap_or(1));
        let terrain = self.view.terrain.unwrap_or(if is_for_water { Terrain::Water } else { Terrain::Grass });
        Plot {
            world: self.world,
            view: self.view,
            item: self.model.item,
            land: Land::new(size, terrain, self.view.slope),
            tiles,
            is_built: true,
            number: 0,
            colour: self.view.livery() & 0xF,
            axis: Axis::X,
            cargo: self.model.cargo,
        }
    }

    /// Asks the NewGRF's item that stands on a spot.
    pub(super) fn ask_tile(&mut self, spot: Spot, callback: u16, info: [u32; 2]) -> Asked {
        let thing = Thing { item: spot.own_item().unwrap_or(spot.0.item), is_built: spot.0.is_built };
        self.ask_thing(thing, spot.0.slot(), &spot, callback, info)
    }

    /// A callback's number, if the tile's mask makes the game ask and it does not fail.
    pub(super) fn ask_masked(&mut self, spot: Spot, callback: cb::Masked, info: u32) -> Option<u16> {
        let is_asked = self.world.item(spot.own_item()?).has_callback_bit(callback.bit);
        is_asked.then(|| self.ask_tile(spot, callback.number, [info, 0]).answer.number())?
    }

    /// Lets each tile choose the frame that it gets when it is built, unless the view has one.
    pub(super) fn start_animations(&mut self, plot: &mut Plot, callback: u16, is_asked: impl Fn(&Item) -> bool) {
        /// From this result up, the frame stays as it is.
        const NO_FRAME: u8 = 0xFD;
        for place in Vec::from_iter(plot.tiles.keys().copied()) {
            let spot = Spot(plot, place);
            if self.view.frame.is_none()
                && plot.is_built
                && spot.own_item().is_some_and(|item| is_asked(self.world.item(item)))
                && let Some(result) = self.ask_tile(spot, callback, [0; 2]).answer.number()
                && (result as u8) < NO_FRAME
            {
                plot.tiles.entry(place).and_modify(|tile| tile.frame = result as u8);
            }
        }
    }

    /// Draws the land, and on it each tile of the plot.
    pub(super) fn each_tile(&mut self, plot: &Plot, mut draw: impl FnMut(&mut Self, Spot)) {
        let land = &plot.land;
        let mut places: Vec<_> = rectangle(land.size).collect();
        places.sort_by_key(|&place| screen_order(place));
        for place in places {
            self.canvas.begin_tile(place, land.levels(place));
            match plot.tiles.contains_key(&place) {
                true => draw(self, Spot(plot, place)),
                false => self.canvas.ground(land.ground(place)),
            }
        }
    }

    /// The game's own foundation, if the tile needs one and wants it.
    pub(super) fn level(&mut self, spot: Spot) {
        let shape = spot.0.land.slope_of(spot.1);
        if shape != 0 && spot.tile().is_some_and(|tile| tile.has_foundation) {
            self.canvas.foundation(shape, spot.hidden_walls());
        }
    }
}

pub fn rectangle(size: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..size[0]).flat_map(move |x| (0..size[1]).map(move |y| [x, y]))
}

impl Item {
    pub fn has_flag(&self, flag: u32) -> bool {
        self.number(Aspect::Flags).is_some_and(|flags| flags & flag != 0)
    }

    /// Whether its animation is asked when it is built, which for every feature is the first trigger.
    pub(super) fn is_animated_when_built(&self) -> bool {
        self.number(Aspect::AnimationTriggers).is_some_and(|triggers| triggers & 1 != 0)
    }
}

impl Plot<'_> {
    /// Shows it as the build window does, where there is no land.
    pub fn in_menu(self, is_in_menu: bool) -> Self {
        let land = if is_in_menu { Land::new(self.land.size, Terrain::Grass, 0) } else { self.land };
        Plot { is_built: !is_in_menu, land, ..self }
    }

    /// How much cargo waits at a station.
    fn waiting(&self) -> u32 {
        self.view.amount(FULL_STATION, self.cargo.is_some())
    }

    fn slot(&self) -> Slot {
        let has_groups = |slot: &Slot| self.waiting() > 0 && self.world.item(self.item).root(*slot).is_some();
        if self.is_built {
            self.cargo.map(Slot::Cargo).filter(has_groups).unwrap_or(Slot::NO_CARGO)
        } else {
            Slot::Purchase
        }
    }
}

/// The variable for a tile's place in a station of this size. Both count along the track first.
pub fn platform_info(kind: u8, [length, count]: [i32; 2], [along, across]: [i32; 2], is_centred: bool) -> u32 {
    let place = match is_centred {
        true => [(along - length / 2).clamp(-8, 7) & 0xF, (across - count / 2).clamp(-8, 7) & 0xF, 0, 0],
        false => [along, length - along - 1, across, count - across - 1],
    };
    place.into_iter().chain([length, count]).rfold(kind.into(), |all, nibble| all << 4 | nibble.min(15) as u32)
}

impl Spot<'_> {
    pub fn tile(&self) -> Option<&Tile> {
        self.0.tiles.get(&self.1)
    }

    pub fn own_item(&self) -> Option<ItemId> {
        if let PlannedTile::Own(item) = self.tile()?.planned { Some(item) } else { None }
    }

    pub fn hidden_walls(&self) -> u32 {
        self.0.land.hidden_walls(self.1, |place| self.0.tiles.get(&place).is_some_and(|tile| tile.has_foundation))
    }

    fn beside(self, [x, y]: [i32; 2]) -> Self {
        Spot(self.0, [self.1[0] + x, self.1[1] + y])
    }

    /// A parameter has an offset with a sign in each half. At a station the first is along the track.
    fn nearby(self, parameter: u32) -> Self {
        self.beside(self.0.axis.orient([parameter << 4, parameter].map(|half| i32::from(half as i8 >> 4))))
    }

    fn frame(&self) -> Option<u32> {
        self.tile().map(|tile| tile.frame.into())
    }

    fn relative_place(&self) -> u32 {
        let [x, y] = self.1.map(|offset| offset as u32 & 0xFF);
        (y & 0xF) << 20 | (x & 0xF) << 16 | y << 8 | x
    }

    fn map_place(&self) -> [u32; 2] {
        self.1.map(|offset| (MAP_PLACE + offset) as u32)
    }

    fn slope_and_terrain(&self) -> u32 {
        u32::from(self.0.land.slope_of(self.1)) << 8 | self.0.land.terrain.number()
    }

    /// What stands here, how high it is, its terrain and its slope.
    fn land_info(&self, question: &Question) -> u32 {
        const WATER: u32 = 6;
        let Plot { world, land, .. } = self.0;
        let (feature, is_wet) = (world.item(self.0.item).feature, land.is_wet(self.1));
        let (class, tells_own) = match feature {
            _ if self.tile().is_none() => (if is_wet { WATER } else { 0 }, false),
            Feature::Houses => (3, false),
            Feature::Stations | Feature::RoadStops => (5, false),
            Feature::Airports => (5, true),
            Feature::Industries => (8, true),
            _ => (10, true),
        };
        let level = (land.terrain.level() + land.span(self.1)[0]) as u32;
        let height = if world.grfs[question.grf].grf_version < 8 { level * 8 } else { level };
        let flags = u32::from(is_wet) << 5 | land.terrain.number() << 2 | u32::from(class == WATER) << 1;
        let shape = land.slope_of(self.1);
        // A station along y sees the land mirrored, as if it were along x.
        let is_mirrored = self.0.axis == Axis::Y && (shape & slope::WEST == 0) != (shape & slope::EAST == 0);
        let shape = if is_mirrored { shape ^ (slope::WEST | slope::EAST) } else { shape };
        class << 24 | height << 16 | (flags | u32::from(tells_own)) << 8 | u32::from(shape)
    }

    /// The id of the tile, as the NewGRF that asks knows it.
    fn id(&self, question: &Question) -> Option<u32> {
        Some(match self.tile()?.planned {
            PlannedTile::Original(number) => 0xFF00 | u32::from(number),
            PlannedTile::Own(item) if self.0.world.item(item).grf != Some(question.grf) => 0xFFFE,
            PlannedTile::Own(item) => self.0.world.item(item).id.into(),
        })
    }

    /// Of a station: which of the eight neighbours have track, and to which of those it leads.
    fn continuation(&self) -> u32 {
        use Direction::*;
        let blocked = self.0.world.plans.get(&self.0.item).map_or(&[][..], |plans| &plans.blocked);
        let is_open = |tile: &Tile| blocked.get(usize::from(tile.kind)) != Some(&true);
        let bits = |(bit, direction): (u32, Direction)| {
            let has_track = self.beside(self.0.axis.orient(direction.step())).tile().is_some_and(is_open);
            (u32::from(has_track) << 8 | u32::from(has_track && direction.axis() != Some(Axis::Y))) << bit
        };
        (0..).zip([SW, NE, SE, NW, S, E, W, N]).map(bits).sum()
    }

    /// What stations and road stops have in common.
    fn stop_variable(&self, question: &Question, number: u8, parameter: u32) -> Option<u32> {
        const OF_THIS_STATION: u32 = 1 << 10 | 1 << 8;
        let (Plot { world, cargo, .. }, near) = (self.0, self.nearby(parameter));
        Some(match number {
            0x60 if cargo.is_some() && world.cargo_of(question.grf, parameter as u8) == *cargo => self.0.waiting(),
            0x66 => near.frame()?,
            0x67 => near.land_info(question),
            0x68 => u32::from(near.tile()?.kind >> 1 & 3) << 12 | OF_THIS_STATION | near.id(question)?.min(0xFF),
            0x6A => near.tile().map(|_| world.grfs[question.grf].id)?,
            0x6B => near.id(question)?,
            _ => return None,
        })
    }

    fn station_variable(&self, question: &Question, number: u8, parameter: u32) -> Option<u32> {
        let Plot { world, land, axis, .. } = self.0;
        Some(match number {
            0x40 | 0x41 | 0x46 | 0x47 | 0x49 => platform_info(
                self.tile()?.kind,
                axis.orient(land.size),
                axis.orient(self.1),
                matches!(number, 0x46 | 0x47),
            ),
            0x42 => u32::from(world.track_number(question.grf, Table::Rail, 0)) << 8 | land.terrain.number(),
            0x45 => self.continuation(),
            0x4A => self.frame()?,
            _ => self.stop_variable(question, number, parameter)?,
        })
    }
}

impl Surroundings for Spot<'_> {
    fn variable(&self, question: &Question, scope: Scope, _: usize, number: u8, parameter: u32) -> Option<u32> {
        use Scope::*;
        let (plot, near, terrain) = (self.0, self.nearby(parameter), self.0.land.terrain.number());
        // An industry counts from its north tile, and without a sign.
        let from_north = Spot(plot, [parameter & 0xF, parameter >> 4 & 0xF].map(|offset| offset as i32));
        Some(match (scope, number) {
            (Stations, 0x43) | (RoadStops, 0x47) => plot.view.company(),
            (Objects, 0x48) | (RoadStops, 0x40) => plot.number.into(),
            (RoadStops, 0x41) => plot.world.item(plot.item).stop_kind(),
            _ if !plot.is_built => return None,
            (Houses | IndustryTiles, 0x40) => plot.view.stage.min(View::FINISHED).into(),
            (Houses, 0x43) | (IndustryTiles | AirportTiles, 0x41) => terrain,
            (Objects, 0x41) | (RoadStops, 0x42) => self.slope_and_terrain(),
            (Houses, 0x46) | (IndustryTiles | AirportTiles, 0x44) | (Objects, 0x43) | (RoadStops, 0x49) => {
                self.frame()?
            }
            (Houses | Objects, 0x63) | (IndustryTiles | AirportTiles, 0x61) => near.frame()?,
            (Houses | Objects, 0x62) | (IndustryTiles | AirportTiles, 0x60) => near.land_info(question),
            (IndustryTiles | AirportTiles, 0x43) | (Objects, 0x40) => self.relative_place(),
            (IndustryTiles | AirportTiles, 0x62) => near.id(question)?,
            (Houses, 0x47) => self.map_place()[1] << 16 | self.map_place()[0],
            (Houses, 0x66) => 1 << 8 | near.id(question)?.min(0xFF),
            (Houses, 0x67) => near.tile().map(|_| plot.world.grfs[question.grf].id)?,
            (Objects, 0x60) => u32::from(plot.number) << 16 | near.id(question)?,
            (Objects, 0x47) | (Industries, 0xA8) => plot.colour,
            (Industries, 0x44) => plot.number.into(),
            (Airports, 0x40) => u32::from(plot.number) - 1,
            (Industries, 0x60) => from_north.id(question)?,
            (Industries, 0x62) => from_north.land_info(question) & !(1 << 8),
            (Industries, 0x63) => from_north.frame()?,
            (Industries, 0x86 | 0x87) => plot.land.size[usize::from(number - 0x86)] as u32,
            (RoadStops, 0x68) => {
                1 << 20 | u32::from(plot.number) << 12 | self.stop_variable(question, number, parameter)?
            }
            (RoadStops, _) => self.stop_variable(question, number, parameter)?,
            (Stations, _) => self.station_variable(question, number, parameter)?,
            _ => return None,
        })
    }

    fn owner(&self) -> Option<ItemId> {
        Some(self.0.item)
    }

    fn set(&self, little: usize, lots: usize) -> Option<usize> {
        const SHARED_BY_TILES: u32 = 1 << 1;
        let (plot, item) = (self.0, self.0.world.item(self.0.item));
        if item.feature != Feature::Stations || !plot.is_built {
            return (lots > 0).then_some(little);
        }
        let sharing = if item.has_flag(SHARED_BY_TILES) { plot.land.size[0] + plot.land.size[1] } else { 1 };
        let is_counted = plot.slot() != Slot::NO_CARGO || item.root(Slot::NO_CARGO).is_none();
        let amount = if is_counted { plot.waiting() as usize / sharing as usize } else { 0 };
        let threshold = item.number(Aspect::CargoThreshold).unwrap_or(0) as usize;
        Some(match amount.checked_sub(threshold) {
            Some(more @ 1..) => little + more * lots / (FULL_STATION as usize + 1 - threshold),
            _ => amount * little / (threshold + 1),
        })
    }
}
