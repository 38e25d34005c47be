//! The sprites of a tile, as a `spritelayout`.

use super::groups::{Place, Resolve};
use super::{BlockId, Body, Effects, Target};
use crate::graph;
use crate::grf::actions::{Field, LayoutSprite};
use crate::inspect::recover::values::{Expr, Node, Op};
use crate::inspect::recover::{Outcome, Recovery, Unsayable};
use crate::spec::LAYOUT_NUMBER_BITS;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Part {
    pub sprite: Picture,
    /// With the way to recolour.
    pub palette: Option<(u32, Picture)>,
    pub is_always_drawn: bool,
    pub hidden: Option<Expr>,
    /// None for the ground, two for a child sprite, and three with three extents for a building.
    pub geometry: Vec<Expr>,
}

/// All but the first have an offset, if any.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Picture {
    Number(Expr),
    Set(BlockId, Option<Expr>),
    Default(Option<Expr>),
    Custom(u8, Option<Expr>),
}

/// A sprite or a palette that is the NewGRF's own.
pub struct Own {
    /// Of its set, or for a station, of its sprite.
    pub number: u32,
    pub is_palette: bool,
    pub offset: Option<Expr>,
    /// The value of variable 10 with which a station is asked for it.
    pub variable_10: Option<u8>,
}

impl Part {
    fn pictures(&self) -> impl Iterator<Item = Picture> {
        [self.sprite].into_iter().chain(self.palette.map(|palette| palette.1))
    }

    pub fn sets(&self) -> impl Iterator<Item = BlockId> {
        self.pictures().filter_map(|picture| if let Picture::Set(set, _) = picture { Some(set) } else { None })
    }

    pub fn exprs(&self) -> impl Iterator<Item = Expr> {
        let of_picture = |picture| match picture {
            Picture::Number(number) => Some(number),
            Picture::Set(_, offset) | Picture::Default(offset) | Picture::Custom(_, offset) => offset,
        };
        self.pictures().filter_map(of_picture).chain(self.hidden).chain(self.geometry.iter().copied())
    }
}

/// A word of a layout: the part that is known only when loading, and the constant that is added to it.
type Word = (Option<Expr>, u32);

impl Recovery<'_> {
    pub(super) fn layout(
        &mut self,
        stored: &[graph::Part],
        node: usize,
        place: Place,
        filled: &[(u8, Expr)],
        resolve: &mut Resolve<Self>,
    ) -> Outcome<Target> {
        let graph = self.graph;
        let unsayable = Unsayable::at(&graph.nodes[node], "a layout has a sprite that NML cannot name");
        let mut parts = Vec::with_capacity(stored.len());
        for part in stored {
            let mut own = |recovery: &mut Self, own: Own| {
                // A number that an Action 6 writes was not looked up.
                let earlier =
                    graph.nodes[..node].iter().rev().filter(|it| it.bytes.starts_with(&[1, place.1.number()]));
                let set = match part.sprite.sprite.patched || part.sprite.palette.patched {
                    true => earlier.flat_map(graph::Node::sets).find(|set| set.0 == own.number).map(|set| set.1),
                    false => [part.set, part.palette_set][usize::from(own.is_palette)],
                };
                Some(Picture::Set(resolve(recovery, own.number, set?)?, own.offset))
            };
            parts.push(self.part(&part.sprite, (node, place.1), filled, &mut own)?.ok_or(unsayable)?);
        }
        // The simplest form of the action has a building even where none is wanted.
        let nothing = Picture::Number(self.exprs.number(0));
        if matches!(&parts[..], [_, building] if building.sprite == nothing) {
            parts.pop();
        }
        Ok(Target::of(self.layout_block(parts, place)))
    }

    pub(super) fn layout_block(&mut self, parts: Vec<Part>, place: Place) -> BlockId {
        let parameters = self.parameters_of(parts.iter().flat_map(Part::exprs));
        self.blocks.add(place, Body::Layout(parts), Effects { parameters, ..Effects::default() }, &self.exprs)
    }

    /// `None` if NML cannot say it.
    pub(super) fn part(
        &mut self,
        sprite: &LayoutSprite,
        (node, feature): Place,
        filled: &[(u8, Expr)],
        own: &mut dyn FnMut(&mut Self, Own) -> Option<Picture>,
    ) -> Outcome<Option<Part>> {
        let mut others = sprite.registers.iter().map(|it| it.1).chain(sprite.geometry.iter().skip(3).copied());
        if others.any(|field| field.patched) {
            return Ok(None);
        }
        let ([low, high], is_own) = self.words(sprite, node);
        let named = |name: &'static str| sprite.registers.iter().filter(move |it| it.0 == name).map(|it| it.1.byte());
        let mut register =
            |name, nth| named(name).nth(nth).map(|it| self.register_value(feature, it, filled)).transpose();
        let (shown, added) = (register("shown", 0)?, [register("sprite_offset", 0)?, register("palette_offset", 0)?]);
        let moved = [
            register("xy_offset", 0)?.or(register("x_offset", 0)?),
            register("xy_offset", 1)?.or(register("y_offset", 0)?),
            register("z_offset", 0)?,
        ];
        let mut picture = |recovery: &mut Self, (loaded, constant): Word, is_palette: bool, is_own: bool| {
            let (number, offset) = (constant & LAYOUT_NUMBER_BITS, added[usize::from(is_palette)]);
            let variable_10 = named(if is_palette { "palette_var10" } else { "sprite_var10" }).next();
            if is_own {
                return loaded.is_none().then(|| own(recovery, Own { number, is_palette, offset, variable_10 }))?;
            }
            let parts = offset.into_iter().chain(loaded).chain([recovery.exprs.number(number)]);
            let sum = parts.reduce(|sum, part| recovery.exprs.binary(Op::Add, sum, part))?;
            // NML writes what is known while loading into the layout, where a large number would spoil the flags.
            let facts = recovery.exprs.facts(sum);
            if offset.is_some() && facts.is_load_time && facts.most > LAYOUT_NUMBER_BITS {
                return Some(Picture::Number(recovery.only_in_switch(sum)));
            }
            recovery.exprs.constant(sum).is_none_or(|sum| sum <= LAYOUT_NUMBER_BITS).then_some(Picture::Number(sum))
        };
        let Some(drawn) = picture(self, low, false, is_own) else { return Ok(None) };
        // With both bits, the sprite is transparent.
        let palette = match low.1 >> 14 & 3 {
            0 => None,
            mode => match picture(self, high, true, sprite.palette_set().is_some()) {
                Some(palette) => Some((if mode == 2 { 2 } else { 1 }, palette)),
                None => return Ok(None),
            },
        };
        let mut geometry = Vec::with_capacity(sprite.geometry.len());
        for (axis, &field) in sprite.geometry.iter().enumerate() {
            let has_sign = axis < 3 && sprite.geometry.len() > 2;
            let mut value = self.loading.fills(node).value(field, &mut self.exprs);
            if has_sign {
                value = self.exprs.with_sign(value, 8);
            }
            if let Some(register) = moved.get(axis).copied().flatten() {
                value = self.exprs.binary(Op::Add, register, value);
                // The game keeps one byte of the sum, and NML refuses a constant that needs more.
                if let Some(sum) = self.exprs.constant(value) {
                    value = self.exprs.number(if has_sign { sum as i8 as u32 } else { sum & 0xFF });
                }
            }
            geometry.push(value);
        }
        let hidden = shown.map(|shown| {
            let shown = self.exprs.truth(shown);
            self.exprs.not(shown)
        });
        let is_always_drawn = high.1 >> 14 & 1 != 0 && !geometry.is_empty();
        Ok(Some(Part { sprite: drawn, palette, is_always_drawn, hidden, geometry }))
    }

    /// The sprite's word and the palette's, and whether the sprite is the NewGRF's own.
    fn words(&mut self, sprite: &LayoutSprite, node: usize) -> ([Word; 2], bool) {
        let fills = self.loading.fills(node);
        let both = Field { size: 4, ..sprite.sprite };
        if fills.0.iter().any(|fill| fill.range == both.range()) {
            // NML computes both as one sum, with all their flags.
            let sum = fills.loose(both, &mut self.exprs);
            let (mut low, mut high, mut constant, mut waiting) = (None, None, 0u32, vec![sum]);
            while let Some(part) = waiting.pop() {
                match (self.exprs[part], self.exprs.applied(part, Op::ShiftLeft, 16)) {
                    (Node::Number(number), _) => constant = constant.wrapping_add(number),
                    (Node::Binary(Op::Add, left, right), _) => waiting.extend([right, left]),
                    (_, Some(palette)) if high.is_none() => high = Some(palette),
                    _ => low = Some(low.map_or(part, |before| self.exprs.binary(Op::Add, before, part))),
                }
            }
            let is_inverted = sprite.is_own != (self.graph.nodes[node].bytes[both.range().end - 1] >= 0x80);
            return ([(low, constant & 0xFFFF), (high, constant >> 16)], (constant >> 31 != 0) != is_inverted);
        }
        let words = [sprite.sprite, sprite.palette].map(|field| fills.loose(field, &mut self.exprs));
        let word = |value: Expr| match (self.exprs[value], self.exprs.constant(value)) {
            (_, Some(constant)) => (None, constant),
            (Node::Binary(Op::Add | Op::Or, loaded, added), _) if let Some(added) = self.exprs.constant(added) => {
                (Some(loaded), added)
            }
            _ => (Some(value), 0),
        };
        (words.map(word), sprite.is_own)
    }
}
