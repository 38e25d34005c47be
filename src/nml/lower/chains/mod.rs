//! Actions 1, 2 and 3: the chains that the game follows from an item to its graphics and to the results of its callbacks.

pub mod computation;
pub mod far_texts;
pub mod graphics;
pub mod layouts;
mod order;
pub mod outcomes;
mod pieces;
mod produce;
pub mod random;
mod sprite_groups;
pub mod sprite_sets;
pub mod stations;
mod storage;
mod switches;
pub mod terms;
mod texts;

use super::Lowerer;
use super::output::operand::Operand;
use crate::grf::actions::LayoutSprite;
use crate::nml::model::{BlockId, BlockKind, Model, Value};
use graphics::CallbackMasks;
use outcomes::Failures;
use random::RandomBits;
use sprite_sets::Sets;
use stations::StationLayouts;
use std::cell::OnceCell;

/// What one chain leaves behind for later ones.
#[derive(Default)]
pub struct Chains {
    pub sets: Sets,
    pub failures: Failures,
    /// The block that is being lowered, if any.
    block: Option<BlockId>,
    /// For each block, whether its result can be a callback's.
    answering: OnceCell<Vec<bool>>,
    /// For some values that call procedures, whether one of those stores anything.
    calls_store: rustc_hash::FxHashMap<Value, bool>,
    callback_masks: CallbackMasks,
    random_bits: RandomBits,
    stations: rustc_hash::FxHashMap<u16, StationLayouts>,
    lists: Lists,
}

impl Chains {
    pub fn new(model: &Model) -> Chains {
        Chains { callback_masks: CallbackMasks::new(model), ..Default::default() }
    }
}

/// The lists of the typed Action 2s, kept from one to the next so that none is allocated again.
#[derive(Default)]
struct Lists {
    targets: Vec<Operand>,
    amounts: [Vec<(Option<Operand>, Operand)>; 2],
    sprites: Vec<LayoutSprite<Operand>>,
}

impl Lowerer<'_> {
    pub fn block(&mut self, id: BlockId) {
        let block = &self.model.blocks[id];
        self.chains.block = Some(id);
        for feature in block.users.iter() {
            self.report.at = block.name.span;
            self.out.groups.origin = block.name.span;
            let group = self.with_temporaries(|lowerer| match &block.kind {
                BlockKind::Switch(switch) => Some(lowerer.switch(block, switch)),
                BlockKind::RandomSwitch(random) => lowerer.random_switch(id, random),
                BlockKind::Produce(produce) => Some(lowerer.produce(produce)),
                BlockKind::SpriteGroup(views) => lowerer.sprite_group(&lowerer.model.views[*views], feature),
                BlockKind::SpriteLayout { by_feature, .. } => lowerer.sprite_layout(by_feature, feature),
                BlockKind::SpriteSet(_) | BlockKind::Nfo(_) | BlockKind::Invalid => None,
            });
            if let Some(group) = group {
                self.out.groups.bind(id, feature, group);
                let is_prepared = matches!(block.kind, BlockKind::SpriteLayout { .. } | BlockKind::Produce(_));
                self.out.groups.name(group, is_prepared);
            }
        }
        self.chains.block = None;
    }
}
