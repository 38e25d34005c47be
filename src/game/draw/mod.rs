//! Draws an item as the game would, in two steps.
//!
//! [`draw`] asks the NewGRF which sprites go where, and puts them on a [`Canvas`]. That needs no pixel. A [`Library`]
//! then finds their pixels and paints the canvas into a [`Picture`].

mod bitmap;
mod bridges;
mod buildings;
mod canvas;
mod colour;
mod land;
mod layout;
mod library;
mod picture;
mod plain;
mod plot;
mod route;
mod sorting;
mod stations;
mod tracks;
mod vehicles;
mod view;

pub use canvas::{Bounds, Canvas, Paint, Sprite, SpriteId};
pub use layout::named;
pub use library::{BaseSet, Library, Origin};
pub use picture::{Picture, Placed};
pub use view::{Axis, Direction, Pose, Terrain, View};

use super::run::{REGISTERS, Surroundings};
use super::{Answer, CargoId, Consist, GrfId, ItemId, Runner, Situation, Slot, Thing, World};
use crate::spec::callback_numbers as cb;
use crate::spec::{Feature, Scope};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// What is to be drawn.
pub struct Model<'a> {
    pub item: ItemId,
    /// For a vehicle.
    pub consist: Option<&'a Consist>,
    /// What the vehicles have been refitted to, or what waits at the station.
    pub cargo: Option<CargoId>,
    pub situation: &'a Situation,
    /// For the tiles of an industry or an airport, which have other variables than it has.
    pub tile_situation: &'a Situation,
}

/// The `Err` has the NewGRF and the record at which a question did not end.
pub fn draw(world: &World, model: &Model, view: &View, pose: Pose) -> Result<Canvas, (GrfId, u32)> {
    let mut painter =
        Painter { world, model, view, canvas: Canvas::default(), changed: Default::default(), endless: None };
    match (world.item(model.item).feature, model.consist) {
        (_, Some(consist)) => painter.vehicle(consist, pose),
        _ if let Pose::Bridge(track, axis) = pose => painter.bridge(track, axis),
        (Feature::Houses, _) => painter.house(),
        (Feature::Industries | Feature::Airports, _) => painter.industry_or_airport(pose),
        (Feature::Objects, _) => painter.object(pose),
        (Feature::Stations, _) => painter.station(pose),
        (Feature::RoadStops, _) => painter.road_stop(pose),
        (Feature::RailTypes | Feature::RoadTypes | Feature::TramTypes, _) => painter.track_type(pose),
        _ => painter.icon(),
    }
    painter.endless.map_or(Ok(painter.canvas), Err)
}

struct Painter<'w> {
    world: &'w World,
    model: &'w Model<'w>,
    view: &'w View,
    canvas: Canvas,
    /// These two pass from each question's runner to the next.
    changed: FxHashMap<(Scope, u8, u32), u32>,
    endless: Option<(GrfId, u32)>,
}

/// An answer, with the registers that it has left.
struct Asked {
    answer: Answer,
    registers: [i32; REGISTERS],
    /// Its part of the canvas's trace.
    cause: Range<usize>,
}

impl Asked {
    /// The sprite at this place of the set that was the answer.
    fn sprite(&self, index: u32) -> Option<Sprite> {
        let Answer::Sprites(grf, set) = self.answer else { return None };
        let sprite = Sprite::new(SpriteId::Own(grf, set.first.saturating_add(index)));
        (set.count > 0).then(|| Sprite { cause: self.cause.clone(), ..sprite })
    }
}

impl Painter<'_> {
    /// Puts one question about something of this feature, which stands in these surroundings.
    fn ask(&mut self, feature: Feature, around: &dyn Surroundings, put: impl FnOnce(&mut Runner) -> Answer) -> Asked {
        let is_tile = matches!(feature, Feature::IndustryTiles | Feature::AirportTiles);
        let situation = if is_tile { self.model.tile_situation } else { self.model.situation };
        let (mut runner, start) = (Runner::new(self.world, situation), self.canvas.trace.len());
        runner.surroundings = Some(around);
        runner.trace = self.view.is_traced.then(|| std::mem::take(&mut self.canvas.trace));
        (runner.changed, runner.endless) = (std::mem::take(&mut self.changed), self.endless);
        let answer = put(&mut runner);
        self.canvas.trace = runner.trace.unwrap_or_default();
        (self.changed, self.endless) = (runner.changed, runner.endless);
        Asked { answer, registers: runner.registers, cause: start..self.canvas.trace.len() }
    }

    fn ask_thing(
        &mut self,
        thing: Thing,
        slot: Slot,
        around: &dyn Surroundings,
        callback: u16,
        info: [u32; 2],
    ) -> Asked {
        self.ask(self.world.item(thing.item).feature, around, |runner| runner.ask_thing(thing, slot, callback, info))
    }

    /// A cargo's.
    fn icon(&mut self) {
        let thing = Thing { item: self.model.item, is_built: true };
        if let Some(sprite) = self.ask_thing(thing, Slot::Default, &Nowhere, cb::GRAPHICS, [0; 2]).sprite(0) {
            self.canvas.flat(sprite, [0; 2]);
        }
    }
}

struct Nowhere;

impl Surroundings for Nowhere {
    fn variable(&self, _: &super::Question, _: Scope, _: usize, _: u8, _: u32) -> Option<u32> {
        None
    }
}
