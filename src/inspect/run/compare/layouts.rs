//! What a sprite layout draws, whichever of its numbers are written in it and whichever come from registers.

use super::seen::Seen;
use crate::game::draw::named;
use crate::game::{Answer, Item, Runner, World};
use crate::graph::SpriteSet;
use crate::grf::actions::LayoutSprite;
use crate::spec::LAYOUT_NUMBER_BITS;
use crate::spec::originals::art::FIRST_STATION_SPRITE;

const TRANSPARENT: u32 = 1 << 14;
/// The flags of a station.
const SEPARATE_GROUND: u32 = 1 << 0;
const OWN_FOUNDATIONS: u32 = 1 << 3;
/// The value of variable 10 with which the game asks for foundations.
const FOUNDATIONS: u32 = 2;

/// Where a sprite or its palette comes from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub registers: &'a [i32],
    /// With the number that stands for its first sprite, if the layout's number counts from there.
    pub set: Option<(SpriteSet, Option<u32>)>,
}

impl Source<'_> {
    fn values<'a>(&'a self, part: &'a LayoutSprite, name: &'a str) -> impl Iterator<Item = i32> + 'a {
        named(part, name).map(|register| self.registers[register as usize & 0xFF])
    }

    /// One of the game's sprites, or else some of the NewGRF's.
    fn chosen(&self, part: &LayoutSprite, name: &str, number: u32) -> Result<i32, SpriteSet> {
        let added = self.values(part, name).next().map(|added| i32::from(added as i16));
        let Some((set, first)) = self.set else { return Ok((number & LAYOUT_NUMBER_BITS) as i32 + added.unwrap_or(0)) };
        let offset =
            first.map(|first| (number & LAYOUT_NUMBER_BITS) as i32 - first as i32 + added.unwrap_or(0)).or(added);
        match offset {
            // The stage of building chooses.
            None => Err(set),
            Some(offset) if (0..set.count.into()).contains(&offset) => {
                Err(SpriteSet { first: set.first + offset as u32, count: 1, ..set })
            }
            Some(_) => Ok(-1),
        }
    }
}

/// Adds what one sprite of a layout shows.
pub fn place(all: &mut Vec<Seen>, part: &LayoutSprite, [image, palette]: [Source; 2]) {
    let number = |at: usize| part.geometry.get(at).map_or(0, |field| field.value as i32);
    let register = |name, at| image.values(part, name).nth(at).unwrap_or(0);
    let is_building = part.geometry.len() > 2;
    let sprite = image.chosen(part, "sprite_offset", part.sprite.value);
    if sprite == Ok(0) || image.values(part, "shown").any(|shown| shown == 0) {
        // A building that is hidden also hides its child sprites.
        return all.extend(is_building.then_some(Seen::Placement([0; 10])));
    }
    let added = match is_building {
        true => [register("xy_offset", 0), register("xy_offset", 1), register("z_offset", 0)],
        false => [register("x_offset", 0), register("y_offset", 0), 0],
    };
    let [x, y, z] = std::array::from_fn(|axis| i32::from(number(axis).wrapping_add(added[axis]) as i8));
    let mode = if part.sprite.value & TRANSPARENT != 0 { 1 } else { part.sprite.value as i32 >> 14 };
    let table = if mode == 0 { Ok(0) } else { palette.chosen(part, "palette_offset", part.palette.value) };
    let kind = part.geometry.len() as i32 | (part.palette.value & TRANSPARENT) as i32;
    all.push(Seen::Placement([
        sprite.unwrap_or(0),
        mode,
        table.unwrap_or(0),
        kind,
        x,
        y,
        z,
        number(3),
        number(4),
        number(5),
    ]));
    all.extend([sprite, table].into_iter().filter_map(Result::err).map(Seen::Sprites));
}

/// What each layout of a station shows. `ask` asks for its graphics with a value of variable 10.
pub fn of_station(
    runner: &mut Runner,
    item: &Item,
    layouts: &[Vec<LayoutSprite>],
    ask: impl Fn(&mut Runner, u32) -> Answer,
) -> Vec<Seen> {
    let values = |(index, part): (usize, &LayoutSprite)| {
        let usual = u32::from(index == 0 && item.has_flag(SEPARATE_GROUND));
        ["sprite_var10", "palette_var10"].map(|name| named(part, name).next().unwrap_or(usual))
    };
    let (mut all, mut answers) = (Vec::new(), Vec::new());
    if item.has_flag(OWN_FOUNDATIONS) {
        let answer = ask(runner, FOUNDATIONS);
        all = super::seen::seen(runner, answer, 0, None);
    }
    for part in layouts.iter().flat_map(|layout| layout.iter().enumerate()) {
        let sources = values(part).map(|value| {
            answers.iter().position(|(known, _, _)| *known == value).unwrap_or_else(|| {
                answers.push((value, ask(runner, value), runner.registers));
                answers.len() - 1
            })
        });
        let source = |at: usize, is_own: bool| {
            let (_, answer, registers) = &answers[sources[at]];
            let set =
                if let Answer::Sprites(_, set) = *answer { Some((set, Some(FIRST_STATION_SPRITE))) } else { None };
            Source { registers, set: set.filter(|set| is_own && set.0.count > 0) }
        };
        place(&mut all, part.1, [source(0, part.1.is_own), source(1, part.1.palette_set().is_some())]);
    }
    all
}

/// The layouts of a station. Other items have none.
pub fn of(world: &World, item: crate::game::ItemId) -> &[Vec<LayoutSprite>] {
    world.plans.get(&item).map_or(&[], |plans| &plans.sprite_layouts)
}

/// Two stations that share this have the same layouts, to the last register.
pub fn fingerprint(layouts: &[Vec<LayoutSprite>]) -> u64 {
    let numbers = |part: &LayoutSprite| {
        let fields = [part.sprite, part.palette].into_iter().chain(part.flags).chain(part.geometry.iter().copied());
        let fields = fields.chain(part.registers.iter().map(|register| register.1));
        (part.is_own, fields.map(|field| field.value).collect::<Vec<_>>())
    };
    super::fingerprints::mixed(Vec::from_iter(layouts.iter().map(|layout| Vec::from_iter(layout.iter().map(numbers)))))
}
