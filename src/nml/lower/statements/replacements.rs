//! The blocks that put sprites in place of the game's own: Actions A, 5 and 12.

use crate::diagnostics::counted;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::{Action, Body, Skip};
use crate::nml::model::{Located, Op, Replaced, Replacement, Value};
use crate::spec::{BASE_SPRITES, Fit, SpriteBlock};

/// The game keeps glyphs in pages of so many, and a run may not cross from one to the next.
const GLYPH_PAGE: usize = 0x80;

impl Lowerer<'_> {
    pub fn replacement(&mut self, replacement: &Replacement) {
        let sprites = self.model.sprite_lists[replacement.sprites];
        self.report.at = replacement.span;
        match replacement.target {
            _ if sprites.is_empty() => return,
            Replaced::Original(first) => self.replace_original(first, sprites.len()),
            Replaced::Extra(block, offset) => self.replace_extra(block, offset, sprites.len()),
            Replaced::Glyphs { font, first } => self.replace_glyphs(font, first.into(), sprites.len()),
            // After an error elsewhere, the numbers are bound to be off.
            Replaced::Base(number) => {
                let number = number.filter(|_| !self.model.has_errors && self.report.diagnostics.0.is_empty());
                self.out.actions.extend(
                    number.map(|(number, span)| Action { body: Body::Numbered(number, span), skip: Skip::EITHER }),
                );
            }
        }
        self.out.actions.extend(sprites.ids().map(|sprite| Action { body: Body::Sprite(sprite), skip: Skip::EITHER }));
    }

    pub(super) fn replace_original(&mut self, first: Located, count: usize) {
        if let Value::Int(first) = first.value {
            let last = i64::from(first) + count as i64 - 1;
            // The game ignores a block that reaches the very last one.
            let highest = i64::from(BASE_SPRITES) - 2;
            if first < 0 || last > highest {
                self.report.error(
                    "out-of-range",
                    format!("these are sprites {first} to {last}, but only 0 to {highest} can be replaced"),
                );
                return;
            }
        }
        let runs = self.report.count(count.div_ceil(0xFF), "runs of 255 sprites");
        let mut draft = self.out.draft(&[0x0A, runs]);
        self.report.at = first.span;
        for start in (0..count).step_by(0xFF) {
            let number = self.values.binary(Op::Add, first.value, start as i32);
            self.write(draft.byte((count - start).min(0xFF) as u8), number, 2);
        }
        self.emit(draft, Skip::EITHER);
    }

    fn replace_extra(&mut self, block: &SpriteBlock, offset: u16, count: usize) {
        let wanted = usize::from(block.count);
        if block.fit == Fit::Exact && count < wanted || count > 0xFFFF {
            self.report.error(
                "sprite-count",
                format!("`{}` needs {}, but this has {count}", block.name, counted(wanted, "sprite")),
            );
        }
        let is_part = block.fit == Fit::Offset && (offset, count) != (0, wanted);
        let kind = self.mappings.sprite_block(block, self.report.at);
        let mut draft = self.out.draft(&[0x05, kind | if is_part { 0x80 } else { 0 }]);
        draft.extended(count as u16);
        if is_part {
            draft.extended(offset);
        }
        self.emit(draft, Skip::BY_9);
    }

    fn replace_glyphs(&mut self, font: u8, first: usize, count: usize) {
        let end = first + count;
        if end > 0x1_0000 {
            self.report.error("out-of-range", "these glyphs run past the last character, 0xFFFF");
            return;
        }
        let pages = first / GLYPH_PAGE..end.div_ceil(GLYPH_PAGE);
        let runs = self.report.count(pages.len(), "runs of 128 glyphs");
        let mut draft = self.out.draft(&[0x12, runs]);
        for page in pages {
            let (from, to) = (first.max(page * GLYPH_PAGE), end.min((page + 1) * GLYPH_PAGE));
            draft.byte(font).byte((to - from) as u8).word(from as u16);
        }
        self.emit(draft, Skip::EITHER);
    }
}
