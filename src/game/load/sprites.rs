//! Actions 5, A and 11, which bring sprites and sounds. The model keeps none of those, and only hears what is dropped.

use super::Loader;
use crate::game::Fault;
use crate::grf::actions::Field;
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
        } else if let Some(offset) = offset.filter(|offset| offset.value != 0 && block.fit != Fit::Offset) {
            self.at(offset.range()).log(Fault::Ignored, "the game ignores an offset for these sprites");
        }
    }

    pub(super) fn replace_base(&mut self, runs: &[(Field, Field)]) {
        for (count, first) in runs {
            let sprites = first.value..first.value + count.value;
            // The game's own test also keeps out the very last of its sprites.
            if sprites.end >= BASE_SPRITES && !self.stock.has_reserved(self.grf, &sprites) {
                let (last, end) = (BASE_SPRITES - 2, sprites.end - 1);
                let text = format!(
                    "the game drops sprites {} to {end}: it replaces those up to {last}, and reserved ones",
                    sprites.start
                );
                self.at(first.range()).log(Fault::Ignored, text);
            }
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
