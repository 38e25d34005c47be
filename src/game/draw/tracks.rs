//! Level track and road, from a track type's own sprites or from the game's.

use super::canvas::TILE;
use super::land::screen_order;
use super::route::{Lane, Route};
use super::{Axis, Bounds, Direction, Painter, Pose, Sprite, Terrain};
use crate::game::run::Surroundings;
use crate::game::{ItemId, Question, Slot, Thing};
use crate::spec::callback_numbers as cb;
use crate::spec::originals::art::{self, Piece, part};
use crate::spec::{Feature, Scope};

/// The flag of a rail type that has a whole sprite for each combination of pieces.
const PRECOMBINED: u32 = 1 << 3;
/// The height of pylons, and of the wires over a road.
const PYLON_HEIGHT: i32 = 6;
const WIRE_HEIGHT: i32 = 10;

/// A track type's only variable that a picture changes is the terrain.
impl Surroundings for Terrain {
    fn variable(&self, _: &Question, scope: Scope, _: usize, number: u8, _: u32) -> Option<u32> {
        (scope != Scope::Towns && number == 0x40).then(|| self.number())
    }
}

impl Painter<'_> {
    pub(super) fn track_type(&mut self, pose: Pose) {
        let id = self.model.item;
        let route = match pose {
            Pose::Along(axis) => {
                Route::straight(if axis == Axis::X { Direction::SW } else { Direction::SE }, Lane::Middle, 1)
            }
            _ => Route::curve(Lane::Middle, 2),
        };
        let has_catenary = match id {
            ItemId::Rail(track) => self.world.rails[track].has_catenary(),
            ItemId::Road(track) => self.world.roads[track].has_catenary(),
            _ => false,
        };
        self.line(Some(id), &route.tiles, has_catenary);
    }

    /// Without a track type, it only marks the tiles.
    pub(super) fn line(&mut self, id: Option<ItemId>, tiles: &[([i32; 2], Piece)], has_catenary: bool) {
        let terrain = self.view.terrain.filter(|&terrain| terrain != Terrain::Water).unwrap_or(Terrain::Grass);
        let mut tiles = tiles.to_vec();
        tiles.sort_by_key(|tile| screen_order(tile.0));
        for (place, piece) in tiles {
            self.canvas.begin_tile(place, [0; 4]);
            let Some(id) = id else { continue };
            self.track(id, piece, terrain);
            match id {
                ItemId::Rail(_) if has_catenary => self.rail_catenary(id, place, piece, terrain),
                _ if has_catenary => self.road_catenary(id, piece, terrain),
                _ => {}
            }
        }
    }

    pub(super) fn has_own_look(&self, id: ItemId) -> bool {
        self.world.item(id).root(Slot::Part(part::UNDERLAY)).is_some()
    }

    pub(super) fn track_sprite(&mut self, id: ItemId, part: u8, index: u32, terrain: Terrain) -> Option<Sprite> {
        let thing = Thing { item: id, is_built: true };
        self.ask_thing(thing, Slot::Part(part), &terrain, cb::GRAPHICS, [0; 2]).sprite(index)
    }

    /// Lays one of a track type's sprites on the ground, if it has that part.
    pub(super) fn track_part(&mut self, id: ItemId, part: u8, index: u32, terrain: Terrain) {
        if let Some(sprite) = self.track_sprite(id, part, index, terrain) {
            self.canvas.ground(sprite);
        }
    }

    /// One piece, with the land under it.
    pub(super) fn track(&mut self, id: ItemId, piece: Piece, terrain: Terrain) {
        let (item, land) = (self.world.item(id), terrain.sprite());
        let is_snowy = land == art::SNOW;
        let ground = match id {
            _ if self.has_own_look(id) || item.feature == Feature::TramTypes => land,
            ItemId::Rail(kind @ (2 | 3)) => piece.rail(u32::from(kind) - 1, is_snowy),
            ItemId::Rail(_) => piece.rail(0, is_snowy),
            _ => piece.road(is_snowy),
        };
        self.canvas.ground(Sprite::of_game(ground));
        match item.feature {
            Feature::TramTypes if !self.has_own_look(id) => self.canvas.ground(Sprite::of_game(piece.tramway())),
            _ if !self.has_own_look(id) => {}
            Feature::RailTypes if item.has_flag(PRECOMBINED) => {
                self.track_part(id, part::PRECOMBINED, piece.precombined(), terrain);
            }
            Feature::RailTypes => self.track_part(id, part::UNDERLAY, piece as u32, terrain),
            _ => self.road_surface(id, piece, terrain),
        }
    }

    pub(super) fn road_surface(&mut self, id: ItemId, piece: Piece, terrain: Terrain) {
        self.track_part(id, part::UNDERLAY, piece.of_road_type(), terrain);
        self.track_part(id, part::OVERLAY, piece.of_road_type(), terrain);
    }

    /// Along an axis the game puts a pylon on every other tile. Its rules for curves are left out.
    fn rail_catenary(&mut self, id: ItemId, place: [i32; 2], piece: Piece, terrain: Terrain) {
        let Some(&[first_wire, second_wire, pylon]) = art::STRAIGHT_CATENARY.get(piece as usize) else { return };
        let axis = if piece == Piece::X { Axis::X } else { Axis::Y };
        let has_pylon = place[axis as usize] % 2 == 0;
        let mut sprite = |part, first: u32, index| {
            self.track_sprite(id, part, index, terrain).unwrap_or(Sprite::of_game(first + index))
        };
        let wire = sprite(part::WIRES, art::WIRES, if has_pylon { first_wire } else { second_wire });
        let pylon = has_pylon.then(|| sprite(part::PYLONS, art::PYLONS, pylon));
        let ([x, y], [left, top, _]) = (axis.orient([-1, 3]), self.canvas.tile);
        self.canvas.stack(pylon, Bounds { origin: [left + x, top + y, 0], extent: [1, 1, PYLON_HEIGHT] }, [1, 1, 0]);
        let ([x, y], [length, width]) = (axis.orient([0, 7]), axis.orient([TILE - 1, 1]));
        self.canvas.building(wire, [x, y, WIRE_HEIGHT], [length, width, 1]);
    }

    fn road_catenary(&mut self, id: ItemId, piece: Piece, terrain: Terrain) {
        let own = [part::PYLONS, part::WIRES].map(|part| self.track_sprite(id, part, piece.of_road_type(), terrain));
        let has_own = own.iter().any(Option::is_some);
        let [back, front] =
            if has_own { own } else { piece.tram_catenary().map(|number| Some(Sprite::of_game(number))) };
        let (table, [x, y, _]) = (self.view.company_table(false), self.canvas.tile);
        let [back, front] = [back, front].map(|sprite| sprite.map(|sprite| sprite.recoloured(table)));
        self.canvas.stack(back, Bounds { origin: [x, y, 0], extent: [1, 1, PYLON_HEIGHT] }, [0; 3]);
        self.canvas.stack(
            front,
            Bounds { origin: [x, y, PYLON_HEIGHT], extent: [TILE, TILE, 1] },
            [0, 0, -PYLON_HEIGHT],
        );
    }
}
