//! The headers of the blocks that hold sprites.

use super::names::Context;
use super::sprites::{Source, Variant};
use super::statements::Place;
use super::{Checker, forms};
use crate::grf::{Depth, Zoom};
use crate::nml::model::{BlockKind, Replaced, Replacement, SpritesId, Statement, Value};
use crate::nml::syntax::tree::{Arguments, ExprId, Name, Sprite, SpritesKeyword};
use crate::source::{List, Span};
use crate::spec;

const ZOOMS: [Zoom; 6] = [Zoom::Normal, Zoom::In4x, Zoom::In2x, Zoom::Out2x, Zoom::Out4x, Zoom::Out8x];

fn form(keyword: SpritesKeyword) -> &'static str {
    match keyword {
        SpritesKeyword::SpriteSet => forms::SPRITESET,
        SpritesKeyword::Alternative => forms::ALTERNATIVE_SPRITES,
        SpritesKeyword::Replace => forms::REPLACE,
        SpritesKeyword::ReplaceNew => forms::REPLACENEW,
        SpritesKeyword::BaseGraphics => forms::BASE_GRAPHICS,
        SpritesKeyword::FontGlyph => forms::FONT_GLYPH,
    }
}

impl Checker<'_> {
    pub(super) fn declare_sprites(
        &mut self,
        keyword: SpritesKeyword,
        mut name: Option<Name>,
        arguments: Arguments,
        sprites: List<Sprite>,
        span: Span,
    ) {
        if keyword == SpritesKeyword::Alternative {
            return;
        }
        let variant = self.variant(keyword, arguments, sprites, span);
        let id = self.model.sprite_lists.push(List::EMPTY);
        if keyword == SpritesKeyword::SpriteSet {
            name = self.tree.arguments[arguments]
                .first()
                .and_then(|&name| self.expect_name(name, "the sprite set's name"));
        } else {
            self.pictures.by_statement.insert(span, id);
        }
        self.pictures.containers.push(super::sprites::Container { name, first: variant, others: Vec::new() });
        let Some(name) = name else { return };
        let first = self.sprites_named(name);
        if let Some(first) = first.and_then(|first| self.pictures.containers[first.index()].name) {
            self.duplicate(format!("the block `{}` is defined", self.spelling(name)), name.span, first.span);
        } else if keyword == SpritesKeyword::SpriteSet {
            self.define(name, BlockKind::SpriteSet(id), []);
        } else {
            self.pictures.by_name.insert(name.symbol, id);
        }
    }

    fn sprites_named(&self, name: Name) -> Option<SpritesId> {
        match self.names.block(name.symbol).map(|block| &self.model.blocks[block].kind) {
            Some(&BlockKind::SpriteSet(sprites)) => Some(sprites),
            _ => self.pictures.by_name.get(&name.symbol).copied(),
        }
    }

    fn variant(
        &mut self,
        keyword: SpritesKeyword,
        arguments: Arguments,
        sprites: List<Sprite>,
        span: Span,
    ) -> Option<Variant> {
        use SpritesKeyword::*;
        let given = self.arguments(arguments, form(keyword), span)?;
        let (mut zoom, mut depth) = (Zoom::Normal, Depth::Paletted);
        let (file, mask) = match keyword {
            SpriteSet | Alternative if given.len() >= 3 => {
                let level = self.choice(given[1], "a zoom level", spec::ZOOM_LEVELS);
                let bits = self.choice(given[2], "a bit depth", spec::BIT_DEPTHS);
                (zoom, depth) = (ZOOMS[level? as usize], if bits? == 32 { Depth::TrueColour } else { Depth::Paletted });
                (given.get(3), given.get(4))
            }
            SpriteSet | Alternative | Replace | ReplaceNew => (given.get(1), None),
            BaseGraphics => (given.last(), None),
            FontGlyph => (given.get(2), None),
        };
        self.model.true_colour |= depth == Depth::TrueColour && !self.options.no_true_colour;
        let [file, mask] = [file, mask].map(|path| match path {
            Some(&path) => self.source(path, &Context::default()).map(Some),
            None => Some(None),
        });
        if sprites.is_empty() && !self.tree.has_gap(span) {
            self.out.error("missing", self.keyword(span), "this block needs at least one sprite");
        }
        let is_whole = !self.tree.has_gap(span);
        Some(Variant { zoom, depth, file: file?, mask: mask?, sprites, span: self.heading(span, arguments) })
            .filter(|_| is_whole)
    }

    pub(super) fn source(&mut self, expr: ExprId, context: &Context) -> Option<Source> {
        let located = self.located(expr, context);
        Some(Source { path: self.as_text(located, "an image's path")?, span: located.span })
    }

    pub(super) fn sprite_block(
        &mut self,
        keyword: SpritesKeyword,
        arguments: Arguments,
        sprites: List<Sprite>,
        span: Span,
        place: Place,
    ) -> Option<Statement> {
        match keyword {
            SpritesKeyword::SpriteSet => return None,
            SpritesKeyword::Alternative => return self.alternative(arguments, sprites, span).and(None),
            _ => {}
        }
        let id = self.pictures.by_statement[&span];
        self.pictures.containers[id.index()].first?;
        if !place.dead {
            self.pictures.wanted.push(id);
        }
        let target = self.replaced(keyword, &self.tree.arguments[arguments])?;
        Some(Statement::Replacement(Box::new(Replacement { target, sprites: id, span: self.heading(span, arguments) })))
    }

    fn replaced(&mut self, keyword: SpritesKeyword, given: &[ExprId]) -> Option<Replaced> {
        Some(match keyword {
            SpritesKeyword::Replace => Replaced::Original(self.number(given[0])),
            SpritesKeyword::ReplaceNew => {
                let blocks: Vec<_> = spec::all_sprite_blocks().map(|block| (block.name, block)).collect();
                let block = self.choice(given[0], "a kind of sprites to replace", &blocks)?;
                self.note_dialect(block.dialect);
                let most = if block.fit == spec::Fit::Offset { 0xFFFF } else { 0 };
                let offset =
                    given.get(2).map_or(Some(0), |&offset| self.constant_within(offset, "this offset", 0..=most))?;
                Replaced::Extra(block, offset as u16)
            }
            SpritesKeyword::FontGlyph => {
                let font = self.located(given[0], &Context { words: spec::FONT_SIZES, ..Default::default() });
                let mut first = self.plain(given[1]);
                if let Value::Text(text) = first.value
                    && let Ok(character) = self.model.values.texts[text].parse::<char>()
                {
                    first.value = Value::Int(character as i32);
                }
                let font = self.within(font, "the font's size", 0..=spec::FONT_SIZES.len() as i32 - 1);
                let first = self.within(first, "the first character", 0..=0xFFFF);
                Replaced::Glyphs { font: font? as u8, first: first? as u16 }
            }
            _ => Replaced::Base(match *given {
                [number, _] => Some((self.constant(number)?, self.tree.span(number))),
                _ => None,
            }),
        })
    }

    fn alternative(&mut self, arguments: Arguments, sprites: List<Sprite>, span: Span) -> Option<()> {
        let variant = self.variant(SpritesKeyword::Alternative, arguments, sprites, span)?;
        let name = self.expect_name(self.tree.arguments[arguments][0], "the name of a block of sprites")?;
        let left_out = variant.depth == Depth::TrueColour && self.options.no_true_colour
            || variant.zoom != Zoom::Normal && self.options.no_extra_zoom;
        if left_out || self.sprites_named(name).is_none() && self.tree.names_in_gaps.contains(&name.symbol) {
            return None;
        }
        let word = self.spelling(name);
        let Some(id) = self.sprites_named(name) else {
            let known = self.pictures.containers.iter().filter_map(|other| Some(&self.tree.names[other.name?.symbol]));
            self.out
                .error("unknown-name", name.span, format!("there is no block of sprites named `{word}`"))
                .suggest(word, known);
            return None;
        };
        let container = &mut self.pictures.containers[id.index()];
        let mut variants = container.first.iter_mut().chain(&mut container.others);
        match variants.find(|other| (other.zoom, other.depth) == (variant.zoom, variant.depth)) {
            Some(other) => {
                let message = format!("`{word}` already has sprites of this zoom level and depth");
                self.out.warning("repeated-sprites", variant.span, message).related(other.span, "these are dropped");
                *other = variant;
            }
            None => container.others.push(variant),
        }
        Some(())
    }
}
