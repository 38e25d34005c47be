//! Rail stations, whose layouts are properties and whose groups give the sprites for them, and road stops.

use super::land::FOUNDATION;
use super::layout::{Entry, Source, entries, named, original_entries};
use super::plot::{Plot, Spot, platform_info, rectangle};
use super::{Asked, Axis, Bounds, Painter, Pose, Sprite, SpriteId, Terrain};
use crate::game::plans::PlannedTile;
use crate::game::{Answer, Item, ItemId, RESULT_REGISTERS, Slot, Thing, set_bits};
use crate::grf::actions::LayoutSprite;
use crate::spec::Aspect;
use crate::spec::LAYOUT_NUMBER_BITS;
use crate::spec::callback_numbers as cb;
use crate::spec::originals::art::{self, Piece, part};
use crate::spec::originals::tile_art::STATION;
use std::collections::BTreeMap;

/// The flags of a station.
const SEPARATE_GROUND: u32 = 1 << 0;
const OWN_FOUNDATIONS: u32 = 1 << 3;
const WHOLE_FOUNDATIONS: u32 = 1 << 4;
/// The tile type that the build window shows.
const MENU_TILE: u8 = 2;
/// Stations stand on the first rail type, and road stops on the first road type.
const RAIL: ItemId = ItemId::Rail(0);
const ROAD: ItemId = ItemId::Road(0);

impl Item {
    /// Two platforms of three tiles, or the nearest to that which can be built.
    fn usual_size(&self) -> [u8; 2] {
        let mut rows = self.feature.properties().filter(|row| row.aspect == Some(Aspect::ForbiddenSizes));
        [2, 3].map(|wanted: u8| {
            let forbidden = rows.next().and_then(|row| self.number_of(row)).unwrap_or(0);
            let allowed = (1..=8).filter(|size| forbidden >> (size - 1) & 1 == 0);
            allowed.min_by_key(|size: &u8| size.abs_diff(wanted)).unwrap_or(wanted)
        })
    }

    pub(super) fn is_waypoint(&self) -> bool {
        self.number(Aspect::Class).map(u32::to_le_bytes).is_some_and(|label| &label == b"WAYP" || label[0] == 0xFF)
    }

    /// As its variable has it: 0 for buses, 1 for lorries and 2 for a waypoint.
    pub(super) fn stop_kind(&self) -> u32 {
        if self.is_waypoint() { 2 } else { (self.number(Aspect::StopUse) == Some(1)).into() }
    }
}

/// The game's own choice of a tile type: 0 is a plain platform, 2 has a building, and 4 and 6 are the halves of a roof.
fn usual_tile([length, count]: [i32; 2], [along, across]: [i32; 2]) -> u8 {
    let building = |is_middle: bool| 2 * u8::from(is_middle);
    match () {
        _ if length == 1 => building(across == (count - 1) / 2),
        _ if across == 0 && count % 2 == 1 => building(along == (length - 1) / 2),
        _ if length > 4 && (along == 0 || along == length - 1) => 0,
        _ if across % 2 == count % 2 => 4,
        _ => 6,
    }
}

fn straight(axis: Axis) -> Piece {
    Piece::ALL[axis as usize]
}

impl Painter<'_> {
    pub(super) fn station(&mut self, pose: Pose) {
        let (id, item) = (self.model.item, self.world.item(self.model.item));
        let (axis, [count, length]) = match pose {
            Pose::Along(axis) => (axis, self.view.size.unwrap_or_else(|| item.usual_size())),
            _ => (Axis::X, [1, 1]),
        };
        let size = [length, count].map(i32::from);
        let tiles = rectangle(axis.orient(size)).map(|place| (place, PlannedTile::Own(id)));
        let mut plot = Plot { axis, ..self.plot(tiles, false).in_menu(pose == Pose::Purchase) };
        let sizes = self.world.plans.get(&id).map_or(&[][..], |plans| &plans.platforms);
        let planned = sizes.iter().rfind(|planned| planned.0 == [count, length]);
        for at @ [along, across] in rectangle(size) {
            let kind = planned.map_or(usual_tile(size, at), |planned| planned.1[(across * size[0] + along) as usize]);
            let kind = if plot.is_built { self.tile_type(&plot, at, kind) } else { MENU_TILE };
            plot.tiles.entry(axis.orient(at)).and_modify(|tile| (tile.kind, tile.has_foundation) = (kind, true));
        }
        self.start_animations(&mut plot, cb::STATION_ANIMATION, Item::is_animated_when_built);
        self.each_tile(&plot, Self::station_tile);
    }

    /// The NewGRF has the last word on it, before the station exists.
    fn tile_type(&mut self, plot: &Plot, at: [i32; 2], planned: u8) -> u8 {
        let on_axis = |kind: u8| kind & !1 | plot.axis as u8;
        let info = platform_info(on_axis(planned), plot.axis.orient(plot.land.size), at, false);
        let (thing, spot) = (Thing { item: plot.item, is_built: false }, Spot(plot, plot.axis.orient(at)));
        let chosen = self.ask_thing(thing, Slot::Purchase, &spot, cb::STATION_TILE_TYPE, [info, 0]).answer.number();
        on_axis(chosen.and_then(|kind| u8::try_from(kind).ok()).unwrap_or(planned))
    }

    fn station_tile(&mut self, spot: Spot) {
        let (plot, world, axis) = (spot.0, self.world, spot.0.axis as usize);
        let kind = spot.tile().map_or(0, |tile| usize::from(tile.kind));
        let chosen = self.ask_masked(spot, cb::STATION_SPRITE_LAYOUT, 0);
        let number = chosen.map_or(kind, |chosen| usize::from(chosen) & !1 | axis);
        if !self.own_foundation(spot, number as u32) {
            self.level(spot);
        }
        let layouts = world.plans.get(&plot.item).map_or(&[][..], |plans| &plans.sprite_layouts);
        let within = |number, count| if number < count { number } else { axis };
        let number = if layouts.is_empty() { within(kind, STATION.len()) } else { within(number, layouts.len()) };
        let mut layout = match layouts.get(number).filter(|layout| !layout.is_empty()) {
            Some(layout) => self.station_entries(spot, layout),
            None => original_entries(STATION[number % STATION.len()], self.view.company_table(false)),
        }
        .into_iter();
        if let Some(ground) = layout.next().and_then(|ground| ground.sprite) {
            self.station_ground(ground, plot.land.terrain);
        }
        self.canvas.buildings(layout, true);
    }

    /// A rail type with graphics of its own takes the place of the game's straight track.
    fn station_ground(&mut self, ground: Sprite, terrain: Terrain) {
        let is_it = |piece: &Piece| [false, true].map(|snow| SpriteId::Game(piece.rail(0, snow))).contains(&ground.id);
        match [Piece::X, Piece::Y].into_iter().find(is_it) {
            Some(piece) if self.has_own_look(RAIL) => self.track(RAIL, piece, terrain),
            _ => self.canvas.ground(ground),
        }
    }

    /// Each sprite and each palette says with which value of variable 10 it is asked for.
    fn station_entries(&mut self, spot: Spot, layout: &[LayoutSprite]) -> Vec<Entry> {
        let has_separate_ground = self.world.item(spot.0.item).has_flag(SEPARATE_GROUND);
        let values = |(index, part): (usize, &LayoutSprite)| {
            let usual = u32::from(index == 0 && has_separate_ground);
            ["sprite_var10", "palette_var10"].map(|name| named(part, name).next().unwrap_or(usual))
        };
        let values: Vec<[u32; 2]> = layout.iter().enumerate().map(values).collect();
        let mut answers = BTreeMap::<u32, Asked>::new();
        for &value in values.as_flattened() {
            answers.entry(value).or_insert_with(|| self.ask_tile(spot, cb::GRAPHICS, [value, 0]));
        }
        let source = |value: u32, number: u32, is_own: bool| {
            let (asked, number) = (&answers[&value], number & LAYOUT_NUMBER_BITS);
            let first = match asked.answer {
                Answer::Sprites(grf, set) if is_own => {
                    SpriteId::Own(grf, set.first.wrapping_add(number).wrapping_sub(art::FIRST_STATION_SPRITE))
                }
                _ => SpriteId::Game(number),
            };
            Source { asked, first, count: is_own.then_some(u16::MAX), usual_offset: 0 }
        };
        let entry = |(part, values): (&LayoutSprite, &[u32; 2])| {
            let image = source(values[0], part.sprite.value, part.is_own);
            let palette = source(values[1], part.palette.value, part.palette_set().is_some());
            Entry::new(part, image, palette, self.view.company_table(false))
        };
        layout.iter().zip(&values).map(entry).collect()
    }

    /// Whether the station has drawn a foundation of its own.
    fn own_foundation(&mut self, spot: Spot, layout: u32) -> bool {
        const VARIABLE_10: u32 = 2;
        let (item, shape, hidden) = (self.world.item(spot.0.item), spot.0.land.slope_of(spot.1), spot.hidden_walls());
        if shape == 0 || !item.has_flag(OWN_FOUNDATIONS) {
            return false;
        }
        let parts = match item.has_flag(WHOLE_FOUNDATIONS) {
            true => art::WHOLE_FOUNDATIONS.iter().position(|&whole| whole == shape).map_or(0, |place| 1 << place),
            false => {
                art::FOUNDATION_PARTS.get(usize::from(shape)).map_or(0, |&parts| u32::from(parts) & !(hidden << 6))
            }
        };
        let asked = self.ask_tile(spot, cb::GRAPHICS, [VARIABLE_10, hidden << 16 | layout]);
        let first = asked.registers[RESULT_REGISTERS] as u32;
        if parts == 0 || !matches!(asked.answer, Answer::Sprites(_, set) if first < set.count.into()) {
            return false;
        }
        let sprites = set_bits(parts.into()).filter_map(|part| asked.sprite(first + u32::from(part)));
        self.canvas.stack(sprites, Bounds { origin: self.canvas.tile, extent: FOUNDATION }, [0; 3]);
        self.canvas.raise(1);
        true
    }

    pub(super) fn road_stop(&mut self, pose: Pose) {
        /// Four views are bays, and the next two are for driving through.
        const BAYS: u8 = 4;
        let id = self.model.item;
        let mut plot = self.plot([([0, 0], PlannedTile::Own(id))], false).in_menu(pose == Pose::Purchase);
        let axis = match pose {
            Pose::Heading(_) => None,
            Pose::Along(axis) => Some(axis),
            _ => Some(Axis::X),
        };
        plot.number =
            if let Pose::Heading(entrance) = pose { entrance as u8 / 2 } else { BAYS + axis.map_or(0, |it| it as u8) };
        plot.tiles.values_mut().for_each(|tile| tile.has_foundation = true);
        self.start_animations(&mut plot, cb::STATION_ANIMATION, Item::is_animated_when_built);
        self.each_tile(&plot, |painter, spot| painter.road_stop_tile(spot, axis));
    }

    /// A bay has no axis.
    fn road_stop_tile(&mut self, spot: Spot, axis: Option<Axis>) {
        /// What the game draws: the road of a bay, that of other stops, and a waypoint's own ground.
        const BAY_ROAD: u32 = 1 << 0;
        const THROUGH_ROAD: u32 = 1 << 1;
        const WAYPOINT_GROUND: u32 = 1 << 2;
        const MODE_IN_REGISTER: u32 = 1 << 8;
        self.level(spot);
        let (item, terrain) = (self.world.item(spot.0.item), spot.0.land.terrain);
        let asked = self.ask_tile(spot, cb::GRAPHICS, [0; 2]);
        let table = self.view.company_table(false);
        let layout = entries(self.world, &asked, 0, table).unwrap_or_else(|| self.without_layout(spot, table));
        let mode = match item.has_flag(MODE_IN_REGISTER) {
            true => asked.registers[RESULT_REGISTERS] as u32,
            false => item.number(Aspect::DrawMode).unwrap_or(BAY_ROAD | THROUGH_ROAD),
        };
        if let Some(axis) = axis.filter(|_| item.is_waypoint()) {
            self.track(ROAD, straight(axis), terrain);
        }
        let mut layout = layout.into_iter();
        let ground = layout.next().and_then(|ground| ground.sprite);
        if let Some(ground) = ground.filter(|_| !item.is_waypoint() || mode & WAYPOINT_GROUND != 0) {
            self.canvas.ground(ground);
        }
        match axis {
            _ if item.is_waypoint() || !self.has_own_look(ROAD) => {}
            Some(axis) if mode & THROUGH_ROAD != 0 => self.road_surface(ROAD, straight(axis), terrain),
            None if mode & BAY_ROAD != 0 => self.track_part(ROAD, part::BAY, spot.0.number.into(), terrain),
            _ => {}
        }
        self.canvas.buildings(layout, true);
    }
}
