//! Actions 5, A and 11, which bring sprites and sounds. The model keeps where the sprites are, and hears what is dropped.

use super::Loader;
use crate::game::Fault;
use crate::game::plans::Replacement;
use crate::grf::actions::Field;
use crate::spec::originals::art;
use crate::spec::{BASE_SPRITES, Fit, SPRITE_BLOCKS};

/// The type of the shore sprites, how many of them a NewGRF must bring, and how many a base set may bring instead.
const SHORES: u8 = 0x0D;
const LEAST_SHORES: u32 = 16;
const BASE_SET_SHORES: u32 = 10;

impl Loader<'_> {
    pub(super) fn replace_added(&mut self, kind: Field, count: Field, offset: Option<Field>) {
        let blocks = SPRITE_BLOCKS.iter().filter(|block| block.kind == kind.byte());
        let Some(block) = blocks.max_by_key(|block| block.count) else {
            return self
                .at(kind.range())
                .log(Fault::Malformed, format!("the game knows no type of sprites 0x{:02X}", kind.value));
        };
        let is_base_set = self.current().id as u8 == 0xFF;
        if let Some(text) = self.too_new(block.since, || format!("`{}`", block.name)) {
            self.at(kind.range()).log(Fault::TooNew, text);
        } else if block.is_ignored {
            self.at(kind.range())
                .log(Fault::Ignored, format!("the game has no use for `{}`, and skips these sprites", block.name));
        } else if block.kind == SHORES && count.value < LEAST_SHORES && !(is_base_set && count.value == BASE_SET_SHORES)
        {
            let text = format!("the game skips these {} shore sprites, since it needs {LEAST_SHORES}", count.value);
            self.at(count.range()).log(Fault::Ignored, text);
        } else {
            let (offset, is_used) = (offset.unwrap_or_default(), block.fit == Fit::Offset);
            if offset.value != 0 && !is_used {
                self.at(offset.range()).log(Fault::Ignored, "the game ignores an offset for these sprites");
            }
            let offset = if is_used { offset.value } else { 0 };
            let count = count.value.min(u32::from(block.count).saturating_sub(offset));
            // A base set's ten shores are scattered over the block, and no picture has them.
            if let Some(start) = art::block_start(block.kind).filter(|_| block.kind != SHORES || count >= LEAST_SHORES)
            {
                self.replace(start + offset..start + offset + count, 0);
            }
        }
    }

    /// The sprites are those that follow the action, after `skipped` others.
    fn replace(&mut self, sprites: std::ops::Range<u32>, skipped: u32) {
        self.world.replacements.push(Replacement { sprites, grf: self.grf, record: self.record as u32 + 1 + skipped });
    }

    pub(super) fn replace_base(&mut self, runs: &[(Field, Field)]) {
        let mut skipped = 0;
        for (count, first) in runs {
            let sprites = first.value..first.value + count.value;
            // The game's own test also keeps out the very last of its sprites.
            if sprites.end >= BASE_SPRITES && !self.stock.has_reserved(self.grf, &sprites) {
                let (last, end) = (BASE_SPRITES - 2, sprites.end - 1);
                let text = format!(
                    "the game drops sprites {} to {end}: only sprites up to {last} and reserved sprites \
                    can be replaced",
                    sprites.start
                );
                self.at(first.range()).log(Fault::Ignored, text);
            } else {
                self.replace(sprites, skipped);
            }
            skipped += count.value;
        }
    }

    pub(super) fn sounds(&mut self, count: Field) {
        match self.current().sounds {
            0 => self.current_mut().sounds = count.value,
            room if count.value > room => {
                self.at(count.range()).log(
                    Fault::Ignored,
                    format!("the game keeps only {room} sounds, as many as the first Action 11 has"),
                );
            }
            _ => {}
        }
    }
}
