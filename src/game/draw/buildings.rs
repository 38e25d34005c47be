//! Houses, industries, objects and airports, whose tiles each answer with a sprite layout.

use super::layout::{Entry, entries, original_entries};
use super::plot::{Plot, Spot, rectangle};
use super::{Painter, Pose, Sprite, SpriteId};
use crate::game::plans::PlannedTile;
use crate::game::{Item, ItemId, Slot, Thing, World, tile_feature};
use crate::spec::callback_numbers as cb;
use crate::spec::originals::{art, house, tile_art};
use crate::spec::{Aspect, Feature};

/// The flags of an object, and of an industry.
const NO_FOUNDATION: u32 = 1 << 5;
const ANIMATED: u32 = 1 << 6;
const TWO_COLOURS: u32 = 1 << 8;
const NOT_ON_LAND: u32 = 1 << 9;
const DRAWS_WATER: u32 = 1 << 10;
const BUILT_ON_WATER: u32 = 1 << 2;
/// The game's only industry that has that flag.
const OIL_RIG: u32 = 5;

impl World {
    fn other(&self, is_meant: impl Fn(&Item) -> bool) -> Option<PlannedTile> {
        self.others.iter().position(is_meant).map(|index| PlannedTile::Own(ItemId::Other(index)))
    }
}

impl Painter<'_> {
    pub(super) fn house(&mut self) {
        /// The first of the colours of a house that names none.
        const RED: u32 = 4;
        /// In the answer for its colour.
        const IS_PAIR: u16 = 1 << 14;
        let (world, north) = (self.world, self.world.item(self.model.item));
        let tile = |(&place, id): (&[i32; 2], u32)| {
            Some((place, world.other(|it| (it.feature, it.grf, it.id.into()) == (north.feature, north.grf, id))?))
        };
        let mut plot =
            self.plot(house::tiles(north.house_size()).iter().zip(north.id.into()..).filter_map(tile), false);
        self.start_animations(&mut plot, cb::HOUSE_ANIMATION.number, |it| it.has_callback_bit(cb::HOUSE_ANIMATION.bit));
        self.choose_foundations(&mut plot, cb::HOUSE_FOUNDATIONS);
        self.each_tile(&plot, |painter, spot| {
            let own = spot.own_item().and_then(|tile| world.item(tile).number(Aspect::Colours)).unwrap_or(RED);
            let table = match painter.ask_masked(spot, cb::HOUSE_COLOUR, 0) {
                Some(result) if result & IS_PAIR != 0 => art::TWO_COLOURS + u32::from(result & 0xFF),
                Some(result) => result.into(),
                None => art::ONE_COLOUR + if painter.view.colours.is_some() { plot.colour } else { own & 0xF },
            };
            painter.building(spot, painter.view.stage, table);
        });
    }

    pub(super) fn industry_or_airport(&mut self, pose: Pose) {
        let (world, id) = (self.world, self.model.item);
        let (item, number) = (world.item(id), if let Pose::Numbered(number) = pose { number.max(1) } else { 1 });
        let layout = world.tile_layouts(id).into_iter().nth(usize::from(number) - 1);
        let overridden = |(place, tile): ([i32; 2], PlannedTile)| {
            let PlannedTile::Original(original) = tile else { return (place, tile) };
            let takes_place = |it: &Item| {
                it.feature == tile_feature(item.feature) && it.number(Aspect::Override) == Some(original.into())
            };
            (place, world.other(takes_place).unwrap_or(tile))
        };
        let is_industry = item.feature == Feature::Industries;
        let is_oil_rig = item.number(Aspect::Substitute).unwrap_or(item.id.into()) == OIL_RIG;
        let is_for_water = item.number(Aspect::Flags).map_or(is_oil_rig, |flags| flags & BUILT_ON_WATER != 0);
        let mut plot = self.plot(layout.into_iter().flatten().map(overridden), is_industry && is_for_water);
        plot.number = number;
        if is_industry && item.has_callback_bit(cb::INDUSTRY_COLOUR.bit) {
            let (thing, callback) = (Thing { item: id, is_built: true }, cb::INDUSTRY_COLOUR.number);
            let chosen = self.ask_thing(thing, Slot::Default, &Spot(&plot, [0, 0]), callback, [0; 2]).answer.number();
            plot.colour = chosen.map_or(plot.colour, |colour| u32::from(colour & 0xF));
        }
        let (animation, foundations, stage) = match is_industry {
            true => (cb::INDUSTRY_ANIMATION, cb::INDUSTRY_FOUNDATIONS, self.view.stage),
            false => (cb::AIRPORT_ANIMATION, cb::AIRPORT_FOUNDATIONS, 0),
        };
        self.start_animations(&mut plot, animation, Item::is_animated_when_built);
        self.choose_foundations(&mut plot, foundations);
        self.each_tile(&plot, |painter, spot| painter.building(spot, stage, art::ONE_COLOUR + plot.colour));
    }

    pub(super) fn object(&mut self, pose: Pose) {
        let (id, item) = (self.model.item, self.world.item(self.model.item));
        let view = if let Pose::Numbered(view) = pose { view } else { 0 };
        let edges = item.number(Aspect::ObjectSize).map_or([0; 2], |size| [size as i32 & 0xF, size as i32 >> 4]);
        let mut size = if edges.contains(&0) || pose == Pose::Purchase { [1, 1] } else { edges };
        size.rotate_left(usize::from(view % 2));
        let tiles = rectangle(size).map(|place| (place, PlannedTile::Own(id)));
        let mut plot = self.plot(tiles, item.has_flag(NOT_ON_LAND)).in_menu(pose == Pose::Purchase);
        let has_two_colours = item.has_flag(TWO_COLOURS);
        plot.number = view;
        plot.colour = if has_two_colours { self.view.livery() } else { plot.colour };
        if plot.is_built
            && let Some(colour) = self.ask_masked(Spot(&plot, [0, 0]), cb::OBJECT_COLOUR, plot.colour)
        {
            plot.colour = u32::from(colour & 0xFF);
        }
        self.start_animations(&mut plot, cb::OBJECT_ANIMATION, |it| {
            it.has_flag(ANIMATED) && it.is_animated_when_built()
        });
        plot.tiles.values_mut().for_each(|tile| tile.has_foundation = !item.has_flag(NO_FOUNDATION));
        let table = plot.colour + if has_two_colours { art::TWO_COLOURS } else { art::ONE_COLOUR };
        self.each_tile(&plot, |painter, spot| painter.building(spot, 0, table));
    }

    fn choose_foundations(&mut self, plot: &mut Plot, callback: cb::Masked) {
        for place in Vec::from_iter(plot.tiles.keys().copied()) {
            let is_wanted =
                plot.land.slope_of(place) == 0 || self.ask_masked(Spot(plot, place), callback, 0) != Some(0);
            plot.tiles.entry(place).and_modify(|tile| tile.has_foundation = is_wanted);
        }
    }

    fn building(&mut self, spot: Spot, stage: u8, usual_table: u32) {
        self.level(spot);
        let (item, land) = (self.world.item(spot.0.item), &spot.0.land);
        let asked = spot.own_item().map(|_| self.ask_tile(spot, cb::GRAPHICS, [0; 2]));
        let own = asked.and_then(|asked| entries(self.world, &asked, stage, usual_table));
        let is_original = own.is_none();
        let mut layout = own.unwrap_or_else(|| self.without_layout(spot, usual_table)).into_iter();
        if let Some(ground) = layout.next().and_then(|ground| ground.sprite) {
            let wants_water = ground.id == SpriteId::Game(art::WATER)
                || item.feature == Feature::Objects && item.has_flag(DRAWS_WATER);
            let is_water = wants_water && land.is_wet(spot.1);
            self.canvas.ground(if is_water { Sprite::of_game(art::WATER) } else { ground });
        }
        self.canvas.buildings(layout, is_original);
    }

    /// What is drawn for one of the game's own tiles, and for a NewGRF's that gives no layout.
    pub(super) fn without_layout(&mut self, spot: Spot, usual_table: u32) -> Vec<Entry> {
        let (feature, own) = (self.world.item(spot.0.item).feature, spot.own_item().map(|id| self.world.item(id)));
        let number = match spot.tile().map(|tile| tile.planned) {
            Some(PlannedTile::Original(number)) => Some(number.into()),
            _ => own.and_then(|tile| tile.number(Aspect::Substitute)),
        };
        let originals: &[_] = match feature {
            Feature::Industries => &tile_art::INDUSTRY_TILES,
            Feature::Airports => &tile_art::AIRPORT_TILES,
            // A house whose graphics fail is not drawn at all.
            Feature::Houses if own.is_some_and(|tile| tile.roots.is_empty()) => &tile_art::HOUSES,
            _ => &[],
        };
        if let Some(tile) = own.filter(|tile| !tile.roots.is_empty() || originals.is_empty()) {
            let noun = tile.feature.info().noun;
            self.canvas.note(format!("the graphics of {noun} {} do not end in a sprite layout", tile.id));
        }
        original_entries(number.and_then(|number| originals.get(number as usize)).unwrap_or(&&[][..]), usual_table)
    }
}
