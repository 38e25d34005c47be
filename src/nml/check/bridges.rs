//! The `graphics` block of a bridge. Its entries are sprites, with no switch between.

use super::Checker;
use super::statements::Place;
use crate::nml::model::{BlockKind, BridgeGraphics, GraphicsEntry, Item, Located, Purpose, Statement, Value};
use crate::nml::syntax::tree::Case;
use crate::source::{Id, List, Span};
use crate::spec::{Feature, Role};

impl Checker<'_> {
    pub(super) fn bridge_graphics(
        &mut self,
        item: Id<Item>,
        cases: List<Case>,
        span: Span,
        place: Place,
    ) -> Option<Statement> {
        let span = self.keyword(span);
        if place.repeated {
            // Each round would add the first reserved sprite's number to the tables once more.
            self.out.error("misplaced", span, "the graphics of a bridge cannot be inside `while`");
        }
        let (given, _) = self.graphics_entries(Feature::Bridges, cases, &Default::default());
        let is_whole = given.len() == cases.len() && !self.tree.has_gap(span);
        let mut entries = Vec::new();
        for GraphicsEntry { purpose, value, .. } in given {
            if let Purpose::Named([row]) = purpose
                && let Role::Bridge(entry) = row.role
            {
                entries.push((entry, self.bridge_sprites(value, place)));
            }
        }
        // Without one of its entries, the block would seem to lack a part.
        is_whole.then(|| Statement::Bridge(Box::new(BridgeGraphics { item, entries, span })))
    }

    /// Marks the sprite sets that a value names as used, and refuses any other block.
    fn bridge_sprites(&mut self, mut given: Located, place: Place) -> Located {
        let (values, mut blocks) = (&self.model.values, Vec::new());
        values.walk(given.value, &mut |part| {
            blocks.extend(values.reference(part).map(|(block, _)| block));
            true
        });
        for block in blocks {
            let block = &mut self.model.blocks[block];
            match block.kind {
                BlockKind::SpriteSet(_) if place.dead => {}
                BlockKind::SpriteSet(_) => block.users.insert(Feature::Bridges),
                BlockKind::Invalid => given.value = Value::Invalid,
                ref other => {
                    let message = format!("a bridge takes sprite sets, but this has a `{}`", other.keyword());
                    let why = "the game chooses a bridge's sprites once, as it loads; `if` can choose by a setting";
                    self.out.error("wrong-type", given.span, message).note(why);
                    given.value = Value::Invalid;
                }
            }
        }
        given
    }
}
