//! One tile's sprite layout: its ground, its buildings and their child sprites, as the registers leave them.

use super::{Asked, Canvas, Paint, Sprite, SpriteId};
use crate::game::{Answer, World};
use crate::graph::{Kind, SpriteSet};
use crate::grf::actions::LayoutSprite;
use crate::spec::LAYOUT_NUMBER_BITS;
use crate::spec::originals::art;
use crate::spec::originals::tile_art::{self, Colour};

const TRANSPARENT: u32 = 1 << 14;
const RECOLOURED: u32 = 1 << 15;

/// One sprite of a layout, once all is known about it.
pub struct Entry {
    /// `None` if it is hidden.
    pub sprite: Option<Sprite>,
    pub offset: [i32; 3],
    /// `None` for the ground and for a child sprite.
    pub extent: Option<[i32; 3]>,
}

/// The numbers that a layout gives under one name of `LAYOUT_FLAGS`.
pub fn named<'a>(part: &'a LayoutSprite, name: &'a str) -> impl Iterator<Item = u32> + 'a {
    part.registers.iter().filter(move |register| register.0 == name).map(|register| register.1.value)
}

/// Where a layout's sprite or its palette comes from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The answer whose registers count.
    pub asked: &'a Asked,
    pub first: SpriteId,
    /// How many there are to choose from. `None` for the game's own, which have no limit.
    pub count: Option<u16>,
    /// What is added unless a register says what is.
    pub usual_offset: u32,
}

impl Source<'_> {
    fn registers<'a>(&'a self, part: &'a LayoutSprite, name: &'a str) -> impl Iterator<Item = i32> + 'a {
        named(part, name).map(|register| self.asked.registers[register as usize & 0xFF])
    }

    /// `None` if the register leads out of the sprite set.
    fn chosen(&self, part: &LayoutSprite, name: &str) -> Option<SpriteId> {
        let offset = match self.registers(part, name).next().map(|offset| i32::from(offset as i16)) {
            Some(offset) if self.count.is_some_and(|count| !(0..count.into()).contains(&offset)) => return None,
            Some(offset) => offset,
            None => self.usual_offset as i32,
        };
        Some(match self.first {
            SpriteId::Game(number) => SpriteId::Game(number.wrapping_add_signed(offset)),
            SpriteId::Own(grf, record) => SpriteId::Own(grf, record.wrapping_add_signed(offset)),
        })
    }
}

impl Entry {
    /// `usual_table` recolours a sprite that asks for that and names no table.
    pub fn new(part: &LayoutSprite, image: Source, palette: Source, usual_table: u32) -> Entry {
        let number = |at: usize| part.geometry.get(at).map_or(0, |field| field.value as i32);
        let extent = (part.geometry.len() > 2).then(|| [3, 4, 5].map(number));
        let register = |name, at| image.registers(part, name).nth(at).unwrap_or(0);
        let added = match extent {
            Some(_) => [register("xy_offset", 0), register("xy_offset", 1), register("z_offset", 0)],
            None => [register("x_offset", 0), register("y_offset", 0), 0],
        };
        let offset = std::array::from_fn(|axis| (number(axis).wrapping_add(added[axis]) as i8).into());
        let sprite = match (image.chosen(part, "sprite_offset"), palette.chosen(part, "palette_offset")) {
            _ if image.registers(part, "shown").any(|shown| shown == 0) => None,
            (Some(SpriteId::Game(0)), _) => None,
            (Some(id), Some(table)) => {
                let table = if table == SpriteId::Game(0) { SpriteId::Game(usual_table) } else { table };
                let paint = match part.sprite.value {
                    modes if modes & TRANSPARENT != 0 => Paint::Transparent(table),
                    modes if modes & RECOLOURED != 0 => Paint::Recoloured(table),
                    _ => Paint::Plain,
                };
                Some(Sprite { paint, ..Sprite::new(id) })
            }
            _ => Some(Sprite::of_game(art::QUESTION_MARK)),
        };
        Entry { sprite: sprite.map(|sprite| Sprite { cause: image.asked.cause.clone(), ..sprite }), offset, extent }
    }
}

/// Which of a set's sprites shows a stage of building. The first is for the start, and the last of up to four for the end.
fn stage_offset(stage: u8, count: u16) -> u32 {
    let by_count = [[0, 0, 0, 0], [0, 0, 0, 1], [0, 1, 1, 2], [0, 1, 2, 3]];
    by_count[usize::from(count.clamp(1, 4)) - 1][usize::from(stage.min(3))]
}

/// The entries of the layout that was the answer, from its ground on. `None` if the answer is no layout.
pub fn entries(world: &World, asked: &Asked, stage: u8, usual_table: u32) -> Option<Vec<Entry>> {
    let Answer::Group(grf, group) = asked.answer else { return None };
    let groups = &world.grfs[grf].groups;
    let Kind::Layout(parts) = groups.all[group].kind else { return None };
    let source = |set: Option<SpriteSet>, number: u32| match set.filter(|set| set.count > 0) {
        Some(SpriteSet { first, count, .. }) => Source {
            asked,
            first: SpriteId::Own(grf, first),
            count: Some(count),
            usual_offset: stage_offset(stage, count),
        },
        None => Source { asked, first: SpriteId::Game(number & LAYOUT_NUMBER_BITS), count: None, usual_offset: 0 },
    };
    let entry = |part: &crate::graph::Part| {
        let sprite = &part.sprite;
        let mut image = source(part.set, if sprite.is_own { art::QUESTION_MARK } else { sprite.sprite.value });
        let mut palette =
            source(part.palette_set, if sprite.palette_set().is_some() { 0 } else { sprite.palette.value });
        // The game moves the sprite on by the stage of its palette's set, and not the palette.
        if named(sprite, "palette_offset").next().is_none() {
            image.usual_offset += std::mem::take(&mut palette.usual_offset);
        }
        Entry::new(sprite, image, palette, usual_table)
    };
    Some(groups.parts[parts].iter().map(entry).collect())
}

/// The entries of one of the game's own tiles.
pub fn original_entries(parts: &[tile_art::Part], usual_table: u32) -> Vec<Entry> {
    let entry = |part: &tile_art::Part| {
        let paint = match part.colour {
            Colour::Plain => Paint::Plain,
            Colour::Owner => Paint::Recoloured(SpriteId::Game(usual_table)),
            Colour::Table(table) => Paint::Recoloured(SpriteId::Game(table)),
            Colour::Glass => Paint::Transparent(SpriteId::Game(art::SHADE)),
        };
        let (offset, extent) = (part.offset.map(i32::from), part.extent.map(|extent| extent.map(i32::from)));
        Entry { sprite: Some(Sprite { paint, ..Sprite::of_game(part.sprite) }), offset, extent }
    };
    parts.iter().map(entry).collect()
}

impl Canvas {
    /// Draws what follows a layout's ground. In a NewGRF, a child sprite's offsets have a sign only at stations
    /// and road stops.
    pub(super) fn buildings(&mut self, entries: impl IntoIterator<Item = Entry>, has_signs: bool) {
        // Until the first bounding box, child sprites lie on the ground.
        let mut is_parent_shown = None;
        for Entry { sprite, offset, extent } in entries {
            if extent.is_some() {
                is_parent_shown = Some(sprite.is_some());
            }
            let Some(sprite) = sprite else { continue };
            let pixels = [offset[0], offset[1]].map(|offset| if has_signs { offset } else { offset & 0xFF });
            match (extent, is_parent_shown) {
                (Some(extent), _) => self.building(sprite, offset, extent),
                (None, None) => self.shifted_ground(sprite, pixels),
                (None, Some(true)) => self.child(sprite, pixels),
                (None, Some(false)) => {}
            }
        }
    }
}
