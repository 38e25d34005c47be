//! The sprites that take the place of the game's own: Actions 5, A and 12, and those of a base set.

use crate::grf::actions::{Field, Glyphs};
use crate::inspect::recover::output::{Kind, Section};
use crate::inspect::recover::values::print::At;
use crate::inspect::recover::values::{Expr, Op};
use crate::inspect::recover::{Outcome, Recovery, Unsayable};
use crate::spec::{BASE_SPRITES, FONT_SIZES, Fit, SPRITE_BLOCKS, SpriteBlock};
use std::ops::Range;

/// A block of a base set has at most so many sprites, and a sheet is named for each so many.
const BASE_BLOCK: usize = 50;
const BASE_SHEET: usize = 500;

/// The arguments of a block, with its file if it has one.
fn with_file(arguments: &str, file: &str) -> String {
    if file.is_empty() { arguments.to_owned() } else { format!("{arguments}, {file}") }
}

impl Recovery<'_> {
    /// Joins the runs of sprites whose numbers follow each other. Each is given by its font, its first and its count.
    fn runs(&mut self, node: usize, given: Vec<(u32, Expr, u32)>) -> Vec<(u32, Expr, Range<usize>)> {
        let (mut runs, mut record) = (Vec::<(u32, Expr, Range<usize>)>::new(), self.graph.nodes[node].followers.start);
        for (font, first, count) in given.into_iter().filter(|run| run.2 > 0) {
            let records = record..record + count as usize;
            record = records.end;
            match runs.last_mut() {
                Some(last) if last.0 == font && self.exprs.apply(Op::Add, last.1, last.2.len() as u32) == first => {
                    last.2.end = records.end
                }
                _ => runs.push((font, first, records)),
            }
        }
        runs
    }

    fn say_replacements(&mut self, node: usize, section: &'static str, texts: Vec<String>) -> Option<()> {
        texts.into_iter().for_each(|text| self.say(node, Kind::Plain, Some(Section::Named(section)), text));
        Some(())
    }

    pub(super) fn replace_original(&mut self, node: usize, given: &[(Field, Field)]) -> Option<()> {
        let fills = self.loading.fills(node);
        let given = given.iter().map(|&(count, first)| Some((0, fills.loose(first, &mut self.exprs), count.known()?)));
        let (given, mut texts) = (given.collect::<Option<_>>()?, Vec::new());
        for (_, first, records) in self.runs(node, given) {
            let fits = |first: u32| first as usize + records.len() < BASE_SPRITES as usize;
            self.exprs.constant(first).is_none_or(fits).then_some(())?;
            let first = self.text(first, At::node(node));
            texts.push(self.replacement_text("replace", "replacements", records, |file| with_file(&first, file))?);
        }
        self.say_replacements(node, "replacements", texts)
    }

    pub(super) fn replace_added(
        &mut self,
        node: usize,
        kind: Field,
        count: Field,
        offset: Option<Field>,
    ) -> Option<()> {
        let (kind, count, offset) = (kind.known()?, count.known()?, offset.map_or(Some(0), Field::known)?);
        let fits = |block: &&SpriteBlock| {
            u32::from(block.kind) == kind & 0x7F
                && match block.fit {
                    Fit::Exact => offset == 0 && count >= block.count.into(),
                    Fit::Any => offset == 0,
                    Fit::Offset => true,
                }
        };
        let block = SPRITE_BLOCKS.iter().filter(fits).min_by_key(|block| count.abs_diff(block.count.into()))?;
        let arguments = |file: &str| match offset {
            0 => with_file(block.name, file),
            _ => format!("{}, {}, {offset}", block.name, if file.is_empty() { "\"\"" } else { file }),
        };
        let records = Some(self.graph.nodes[node].followers.clone()).filter(|_| count > 0)?;
        let text = self.replacement_text("replacenew", &block.name.to_lowercase(), records, arguments)?;
        self.say_replacements(node, "replacements", vec![text])
    }

    pub(super) fn replace_glyphs(&mut self, node: usize, given: &[Glyphs]) -> Option<()> {
        let given = given
            .iter()
            .map(|run| Some((run.font.known()?, self.exprs.number(run.first.known()?), run.count.known()?)));
        let (given, mut texts) = (given.collect::<Option<_>>()?, Vec::new());
        for (font, first, records) in self.runs(node, given) {
            let first = self.exprs.constant(first).filter(|&first| first as usize + records.len() <= 0x1_0000)?;
            let font = FONT_SIZES.get(font as usize)?.0;
            let (owner, arguments) = (format!("font_{}", font.to_lowercase()), format!("{font}, 0x{first:04X}"));
            texts.push(self.replacement_text("font_glyph", &owner, records, |file| with_file(&arguments, file))?);
        }
        self.say_replacements(node, "replacements", texts)
    }

    pub(in crate::inspect::recover) fn base_set(&mut self) -> Outcome<()> {
        let variants: Vec<_> = (0..self.sheets.grf.records.len()).map(|it| self.sheets.variants(it..it + 1)).collect();
        let mut first = 0;
        for count in variants.chunk_by(|one, next| one == next).flat_map(|run| run.chunks(BASE_BLOCK)).map(<[_]>::len) {
            let owner = format!("from_{}", first - first % BASE_SHEET);
            let arguments = |file: &str| if file.is_empty() { String::new() } else { format!("{first}, {file}") };
            let text = self.replacement_text("base_graphics", &owner, first..first + count, arguments);
            let text = text.ok_or(Unsayable { record: Some(first), what: "NML cannot say one of its sprites" })?;
            self.say(0, Kind::Plain, Some(Section::Named("sprites")), text);
            first += count;
        }
        Ok(())
    }
}
