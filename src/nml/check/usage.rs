//! Finds the blocks that the `graphics` blocks lead to, and for which features.

use super::Checker;
use crate::nml::model::*;
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{Arguments, Field};
use crate::source::{Id, List, Span};
use crate::spec::{self, Drawing, Feature, Role};
use rustc_hash::FxHashMap;

/// What one pass leaves for a later one.
#[derive(Default)]
pub struct Pending {
    /// Each with whether it is written. One that is not still keeps its blocks in the file.
    pub graphics: Vec<(Id<Graphics>, bool)>,
    pub layouts: FxHashMap<BlockId, (Arguments, List<Field>)>,
    pub tile_layouts: FxHashMap<Symbol, Id<TileLayout>>,
    /// Whether any result has a unit.
    pub has_measured_results: bool,
    pub property_rows: FxHashMap<(Feature, Symbol), Option<&'static [spec::Property]>>,
}

impl Checker<'_> {
    pub(super) fn find_used(&mut self) {
        for (id, written) in std::mem::take(&mut self.pending.graphics) {
            let Graphics { item, references, span, .. } = self.model.graphics[id];
            let feature = self.model.items[item].feature;
            for reference in references.ids() {
                let block = self.model.references[reference];
                if written || !matches!(self.model.blocks[block].kind, BlockKind::SpriteSet(_)) {
                    self.mark(block, feature, span);
                }
            }
            if written && feature == Feature::Stations {
                self.model.graphics[id].layouts = self.station_layouts(id);
            }
        }
        // A block names only earlier ones, so one pass backwards reaches all.
        for block in self.model.blocks.ids().rev() {
            for feature in self.model.blocks[block].users.iter() {
                self.mark_onwards(block, feature);
            }
        }
        for block in self.model.blocks.ids() {
            // A shortcut may have taken the stores out of a procedure after its callers were defined.
            if self.model.blocks[block].stores {
                self.model.blocks[block].stores = self.stores(block);
            }
            if let Block { kind: BlockKind::SpriteSet(sprites), users, .. } = self.model.blocks[block]
                && !users.is_empty()
            {
                self.pictures.wanted.push(sprites);
            }
        }
        // An editor wants the names in each template once, whether it is used or not.
        if self.notes.is_none() {
            self.expand_sprites();
        }
    }

    pub(super) fn mark(&mut self, block: BlockId, feature: Feature, user: Span) {
        let Block { name, kind, users, .. } = &mut self.model.blocks[block];
        match kind.feature().filter(|&own| own != feature) {
            None => users.insert(feature),
            Some(own) => {
                let word = &self.tree.names[name.symbol];
                let message =
                    format!("this is for {}, but it uses `{word}`, which is for another feature", feature.info().name);
                self.out
                    .error("wrong-feature", user, message)
                    .related(name.span, format!("this is for {}", own.info().name));
                users.insert(own);
            }
        }
    }

    fn mark_onwards(&mut self, block: BlockId, feature: Feature) {
        let Block { name, references, .. } = self.model.blocks[block];
        let mark_all = |checker: &mut Self, references: List<BlockId>| {
            references
                .ids()
                .for_each(|reference| checker.mark(checker.model.references[reference], feature, name.span));
        };
        match self.model.blocks[block].kind {
            BlockKind::SpriteGroup(views) => views.ids().for_each(|view| mark_all(self, self.model.views[view].sets)),
            BlockKind::SpriteLayout { .. } if feature.info().drawing == Drawing::Layouts => {
                let layout = self.used_layout(block, feature);
                if let BlockKind::SpriteLayout { by_feature, .. } = &mut self.model.blocks[block].kind {
                    by_feature.push((feature, layout));
                }
            }
            _ => mark_all(self, references),
        }
    }

    fn used_layout(&mut self, block: BlockId, feature: Feature) -> Layout {
        let mut layout = self.resolve_layout(block, feature);
        for (_, field) in layout.sprites.iter_mut().flat_map(|sprite| &mut sprite.fields) {
            // Only here does a sprite set take an argument.
            let references = if let Some((set, offset)) = self.model.values.reference(field.value)
                && let BlockKind::SpriteSet(_) = self.model.blocks[set].kind
            {
                self.mark(set, feature, field.span);
                let offset = self.model.values.lists[offset].to_vec();
                self.collect_references(offset.into_iter().map(|value| Located { value, ..*field }))
            } else {
                self.collect_references([*field])
            };
            for reference in references.ids() {
                let called = self.model.references[reference];
                if called > block {
                    let name = self.model.blocks[called].name;
                    let message = format!("`{}` is used before its definition", self.spelling(name));
                    self.out.error("unknown-name", field.span, message).related(name.span, "defined here");
                    field.value = Value::Invalid;
                } else {
                    self.mark(called, feature, field.span);
                }
            }
        }
        layout
    }

    fn station_layouts(&mut self, graphics: Id<Graphics>) -> Vec<(Layout, List<Value>)> {
        let Some(Located { value, span }) =
            self.model.graphics[graphics].answer(|row| row.role == Role::StationLayouts)
        else {
            return Vec::new();
        };
        let elements = self.model.values.array(value).unwrap_or_default().to_vec();
        let each = |element| match self.model.values.reference(element) {
            Some((block, arguments)) if self.pending.layouts.contains_key(&block) => {
                Some((self.used_layout(block, Feature::Stations), arguments))
            }
            _ if element == Value::Invalid => None,
            _ => self.invalid("wrong-type", span, "each of `sprite_layouts` must be a `spritelayout`").int().and(None),
        };
        elements.into_iter().filter_map(each).collect()
    }
}
