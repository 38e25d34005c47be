//! `spritegroup`, `spritelayout` and `tilelayout`.

use super::Checker;
use super::definitions::Kind;
use super::names::Context;
use super::resolutions::Sense;
use crate::diagnostics::Code;
use crate::nml::model::*;
use crate::nml::syntax::tree::{Arguments, Bracket, ExprId, ExprKind, Field, Name};
use crate::source::{Id, List, Span};
use crate::spec::Feature;
use std::fmt::Display;

/// A layout has 14 bits for a sprite's number.
const LAST_SPRITE: i32 = 0x3FFF;

impl Checker<'_> {
    pub(super) fn sprite_group(&mut self, name: Name, fields: List<Field>) -> Option<Statement> {
        let start = self.model.views.len();
        for field in &self.tree.fields[fields] {
            let first = self.model.references.len();
            let exprs = match self.tree.exprs[field.value].kind {
                ExprKind::Bracketed(Bracket::Array, elements) => &self.tree.arguments[elements],
                _ => std::slice::from_ref(&field.value),
            };
            if exprs.is_empty() {
                self.out.error("missing", self.tree.span(field.value), "this needs at least one sprite set");
            }
            for &expr in exprs {
                let Located { value, span } = self.plain(expr);
                match self
                    .model
                    .values
                    .reference(value)
                    .map(|(block, arguments)| (block, &self.model.blocks[block].kind, arguments.len()))
                {
                    Some((set, BlockKind::SpriteSet(_), 0)) => _ = self.model.references.push(set),
                    _ if value == Value::Invalid => {}
                    _ => _ = self.out.error("wrong-type", span, "expected the name of a `spriteset`"),
                }
            }
            if let Some(name) = self.expect_name(field.key, "`loading` or `loaded`") {
                self.model.views.push(View { name, sets: self.model.references.since(first) });
            }
        }
        Some(Statement::Block(self.define(name, BlockKind::SpriteGroup(self.model.views.since(start)), [])))
    }

    pub(super) fn sprite_layout(
        &mut self,
        name: Name,
        parameters: Arguments,
        sprites: List<Field>,
    ) -> Option<Statement> {
        let kind = BlockKind::SpriteLayout { parameters: parameters.len(), by_feature: Vec::new() };
        let block = self.define(name, kind, []);
        self.pending.layouts.insert(block, (parameters, sprites));
        Some(Statement::Block(block))
    }

    /// A layout as one feature reads it, with registers of its own.
    pub(super) fn resolve_layout(&mut self, block: BlockId, feature: Feature) -> Layout {
        let (parameters, sprites) = self.pending.layouts[&block];
        let (parameters, locals) = self.parameters(&self.tree.arguments[parameters]);
        let station_layout = feature == Feature::Stations;
        let context =
            Context { locals: &locals, scope: feature.info().own_scope, station_layout, ..Default::default() };
        let mut ground = None;
        let mut resolved = Vec::with_capacity(sprites.len());
        for sprite in &self.tree.fields[sprites] {
            let Some(role) = self.choice(sprite.key, "a kind of layout sprite", &SpriteRole::NAMES) else { continue };
            let span = self.tree.span(sprite.key);
            if let Some(first) = ground.filter(|_| role == SpriteRole::Ground) {
                self.duplicate("the ground is given".to_owned(), span, first);
            }
            ground = ground.or((role == SpriteRole::Ground).then_some(span));
            resolved.push(self.layout_sprite(role, sprite, &context));
        }
        let name = self.model.blocks[block].name;
        let above_ground = resolved.len() - usize::from(ground.is_some());
        if sprites.is_empty() && self.tree.gaps.is_empty() {
            self.out.error("missing", name.span, "a layout needs at least one sprite");
        } else if above_ground > 0x3F {
            self.out.error(
                "limit",
                name.span,
                format!("a layout has room for 63 sprites above the ground, not {above_ground}"),
            );
        }
        Layout { parameters, sprites: resolved }
    }

    fn layout_sprite(&mut self, role: SpriteRole, sprite: &Field, context: &Context) -> LayoutSprite {
        let reported = self.out.0.len();
        let mut fields: Vec<(SpriteField, Located)> = Vec::with_capacity(self.tree.map(sprite.value).len());
        for field in self.tree.map(sprite.value) {
            self.refuse_unit(field.unit);
            let Some(key) = self.choice(field.key, "a key of a layout sprite", &SpriteField::NAMES) else { continue };
            if let Some((_, first)) = fields.iter().find(|(other, _)| *other == key) {
                self.duplicate("this is given".to_owned(), self.tree.span(field.key), first.span);
                continue;
            }
            let mut given = self.located(field.value, context);
            given.value = self.layout_field(role, key, given, field.key).unwrap_or(Value::Invalid);
            fields.push((key, given));
        }
        let given = |wanted| fields.iter().find(|(key, _)| *key == wanted).map(|&(_, located)| located);
        let recolours = given(SpriteField::RecolourMode).filter(|mode| mode.value != Value::Int(0));
        let complaint = match (given(SpriteField::Sprite), recolours, given(SpriteField::Palette)) {
            _ if self.out.0.len() > reported || self.tree.has_gap(sprite.span) => None,
            (None, ..) => Some((self.tree.span(sprite.key), "this needs a `sprite`")),
            (_, Some(mode), None) => Some((mode.span, "a `recolour_mode` needs a `palette`")),
            (_, None, Some(palette)) => Some((palette.span, "a `palette` needs a `recolour_mode`")),
            _ => None,
        };
        if let Some((span, message)) = complaint {
            self.out.error("missing", span, message);
        }
        LayoutSprite { role, fields }
    }

    fn layout_field(&mut self, role: SpriteRole, key: SpriteField, given: Located, key_expr: ExprId) -> Option<Value> {
        use {SpriteField::*, SpriteRole::*};
        let word = self.tree.word(key_expr)?;
        let what = format_args!("`{word}`");
        match (key, role) {
            (Sprite | Palette, _) => self.layout_picture(given, what),
            (Hide, _) => Some(self.as_integer(given)),
            (RecolourMode, _) => self.within(given, what, 0..=2).map(Value::Int),
            (AlwaysDraw, Building | Child) => self.within(given, what, 0..=1).map(Value::Int),
            // A height of -128 is the mark of a child sprite.
            (Offset(2), Building) => self.within_if_constant(given, what, -127..=127),
            (Offset(_), Building) => self.within_if_constant(given, what, -128..=127),
            (Offset(0 | 1), Child) => self.within_if_constant(given, what, 0..=255),
            (Extent(_), Building) => self.within(given, what, 0..=255).map(Value::Int),
            _ => {
                let sprite = if role == Ground { "the ground" } else { "a child sprite" };
                Some(self.invalid(Code::Misplaced.name(), self.tree.span(key_expr), format!("{sprite} has no {what}")))
            }
        }
    }

    fn layout_picture(&mut self, given: Located, what: impl Display) -> Option<Value> {
        let Some((block, offset)) = self.model.values.reference(given.value) else {
            return self.within_if_constant(given, what, 0..=LAST_SPRITE);
        };
        match self.model.blocks[block].kind {
            BlockKind::SpriteSet(sprites) => {
                self.check_arity(self.spelling(self.model.blocks[block].name), offset.len(), 0..=1, given.span)?;
                if let Some(&value) = self.model.values.lists[offset].first() {
                    let last = self
                        .sprite_count(sprites)
                        .checked_sub(1)
                        .and_then(|last| last.try_into().ok())
                        .unwrap_or(i32::MAX);
                    self.within_if_constant(Located { value, ..given }, "the offset in this sprite set", 0..=last)?;
                }
                Some(given.value)
            }
            _ => self.within_if_constant(given, what, 0..=LAST_SPRITE),
        }
    }

    pub(super) fn station_sprite(
        &mut self,
        name: Name,
        arguments: Arguments,
        span: Span,
        context: &Context,
    ) -> Option<Value> {
        let (word, given) = (self.spelling(name), self.settled_arguments(arguments, context));
        let indices = usize::from(word == "CUSTOM");
        self.check_arity(word, given.len(), indices..=indices + 1, span)?;
        let custom = match given[..indices] {
            [index] => Some(self.within(index, "the index in `custom_spritesets`", 0..=5)? as u8),
            _ => None,
        };
        let offset = given.get(indices).map(|&offset| self.as_integer(offset));
        Some(self.model.values.add(Node::StationSprite { custom, offset }))
    }

    pub(super) fn declare_tile_layout(&mut self, name: Name) {
        let layout = self.model.tile_layouts.push(TileLayout {
            name,
            rotation: None,
            tiles: Vec::new(),
            tile_spans: Vec::new(),
        });
        if let Some(first) = self.pending.tile_layouts.insert(name.symbol, layout) {
            let what = format!("the tile layout `{}` is defined", self.spelling(name));
            self.duplicate(what, name.span, self.model.tile_layouts[first].name.span);
        }
    }

    pub(super) fn tile_layout_named(&mut self, expr: ExprId) -> Option<Id<TileLayout>> {
        let name = self.expect_name(expr, "the name of a `tilelayout`")?;
        self.note(name.span, Sense::Among(Kind::TileLayout));
        let found = self.pending.tile_layouts.get(&name.symbol).copied();
        if found.is_none() && !self.tree.names_in_gaps.contains(&name.symbol) {
            let (word, names) = (self.spelling(name), &self.tree.names);
            let known = self.model.tile_layouts.iter().map(|layout| &names[layout.name.symbol]);
            self.out
                .error("unknown-name", name.span, format!("there is no `tilelayout` named `{word}`"))
                .suggest(word, known);
        }
        found
    }

    pub(super) fn tile_layout(&mut self, name: Name, fields: List<Field>) {
        let mut layout = TileLayout {
            name,
            rotation: None,
            tiles: Vec::with_capacity(fields.len()),
            tile_spans: Vec::with_capacity(fields.len()),
        };
        for field in &self.tree.fields[fields] {
            self.refuse_unit(field.unit);
            match self.tree.exprs[field.key].kind {
                ExprKind::Bracketed(Bracket::Array, pair) if pair.len() == 2 => {
                    let pair = &self.tree.arguments[pair];
                    let place = [pair[0], pair[1]]
                        .map(|at| self.constant_within(at, "a coordinate", -128..=255).unwrap_or(0) as u8);
                    if let Some(tile) = self.tile(field.value) {
                        layout.tiles.push((place, tile));
                        layout.tile_spans.push(self.tree.span(field.key).to(self.tree.span(field.value)));
                    }
                }
                // Other keys are allowed, and mean nothing.
                ExprKind::Name(symbol) => {
                    let value = self.plain(field.value);
                    if let Some(first) = layout.rotation.filter(|_| &self.tree.names[symbol] == "rotation") {
                        self.duplicate("`rotation` is given".to_owned(), value.span, first.span);
                    } else if &self.tree.names[symbol] == "rotation" {
                        layout.rotation = Some(value);
                    }
                }
                _ => {
                    _ = self.out.error(
                        "wrong-type",
                        self.tree.span(field.key),
                        "expected a tile's place, as in `0, 1:`",
                    )
                }
            }
        }
        let id = self.pending.tile_layouts[&name.symbol];
        self.model.tile_layouts[id] = layout;
    }

    fn tile(&mut self, expr: ExprId) -> Option<Tile> {
        if let Some(name) = self.tree.name(expr) {
            if self.spelling(name) == "clear" {
                return Some(Tile::Original(0xFF));
            } else if let Some(item) = self.items.named(name.symbol) {
                self.note(name.span, Sense::Among(Kind::Item));
                return Some(Tile::Own(self.model.items[item].id));
            } else if self.names.meaning(name.symbol).is_none() {
                return Some(Tile::Unknown(name)).filter(|_| !self.tree.names_in_gaps.contains(&name.symbol));
            }
        }
        Some(Tile::Original(self.constant_within(expr, "the number of one of the game's tiles", 0..=0xFF)? as u8))
    }
}
