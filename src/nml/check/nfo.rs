//! `nfo { ... }`: sprites that are written out as in an NFO file, with NML expressions among their bytes.

use super::Checker;
use super::definitions::Kind;
use super::resolutions::Sense;
use super::statements::Place;
use crate::diagnostics::Code;
use crate::grf::{Cut, Mask, Record};
use crate::nfo::{self, Document};
use crate::nml::model::{BlockKind, NfoAction, NfoLink, NfoRecord, NfoValue, Sprite, Statement, Value};
use crate::nml::syntax::tree::{Arguments, ExprId};
use crate::source::{Id, List, Span};
use crate::spec::Feature;

/// Where an Action 2 has its own id.
const ID_AT: usize = 2;

impl Checker<'_> {
    pub(super) fn nfo_block(&mut self, expressions: Arguments, whole: Span, place: Place) -> Option<Statement> {
        let opening = self.sources.bytes(whole).iter().position(|&byte| byte == b'{')? as u32;
        let inside = Span::new(whole.start + opening + 1, whole.end - 1);
        let (document, faults) = nfo::parse_block(self.sources.file_at(whole)?, inside);
        let is_sound = !faults.has_errors();
        self.out.append(faults);
        if !is_sound || place.dead {
            return None;
        }
        let first_sheet = self.model.art.sheets.len();
        self.model.art.sheets.extend(document.art.sheets.iter().cloned());
        let records = document.program.records.iter().enumerate().map(|(index, &record)| match record {
            Record::Pseudo(bytes) | Record::Recolour(bytes, _) => {
                NfoRecord::Action(self.nfo_action(&document, bytes, document.span(index), expressions, place))
            }
            Record::Sound(sound) => NfoRecord::Sound(document.program.sounds[sound].clone()),
            Record::Sprite(cuts) => {
                let moved = |sheet: Id<_>| Id::new(first_sheet + sheet.index());
                let cuts = self.model.art.cuts.extend(document.art.cuts[cuts].iter().map(|cut| Cut {
                    sheet: moved(cut.sheet),
                    mask: cut.mask.map(|mask| Mask { sheet: moved(mask.sheet), ..mask }),
                    ..*cut
                }));
                NfoRecord::Sprite(self.model.sprites.push(Sprite::Real(cuts)))
            }
        });
        Some(Statement::Nfo(records.collect()))
    }

    fn nfo_action(
        &mut self,
        document: &Document,
        stored: List<u8>,
        span: Span,
        expressions: Arguments,
        place: Place,
    ) -> NfoAction {
        let (bytes, start) = (document.program.bytes[stored].to_vec(), stored.range().start);
        let expressions = &self.tree.arguments[expressions];
        let from = document.gaps.partition_point(|gap| gap.bytes.start < start);
        let mut links = Vec::new();
        for gap in document.gaps[from..].iter().take_while(|gap| gap.bytes.start < start + bytes.len()) {
            let nth = expressions.partition_point(|&expr| self.tree.span(expr).start < gap.span.start);
            let Some(&expr) = expressions.get(nth) else { continue };
            let (at, size) = (gap.bytes.start - start, gap.bytes.len() as u8);
            let value = self.nfo_value(&bytes, at, expr, place);
            links.push(NfoLink { at, size, value, span: self.tree.span(expr) });
        }
        self.model.has_nfo = true;
        self.model.nfo_numbers.note(&bytes, &links, span);
        NfoAction { bytes, links, span }
    }

    fn nfo_value(&mut self, action: &[u8], at: usize, expr: ExprId, place: Place) -> NfoValue {
        let span = self.tree.span(expr);
        let feature = if let [0x02 | 0x03, feature, ..] = *action { Feature::from_number(feature) } else { None };
        if let (Some(feature), 0x02, ID_AT) = (feature, action[0], at) {
            if place.conditional {
                self.out.error(
                    Code::Misplaced.name(),
                    span,
                    "an Action 2 with a name cannot be inside `if` or `while`",
                );
            }
            let Some(name) = self.expect_name(expr, "a name for this Action 2") else {
                return NfoValue::Value(Value::Invalid);
            };
            let block = self.define(name, BlockKind::Nfo(feature), []);
            self.model.blocks[block].users.insert(feature);
            return NfoValue::Own(block);
        }
        // Looking the name up as an expression would pass over a switch that always gives the same.
        let Some(block) = self.tree.name(expr).and_then(|name| self.names.block(name.symbol)) else {
            return NfoValue::Value(self.plain(expr).value);
        };
        self.note(span, Sense::Among(Kind::Switch));
        let Some(feature) = feature else {
            let message = "only an Action 2 or 3 can name a block";
            return NfoValue::Value(self.invalid(Code::Misplaced.name(), span, message));
        };
        self.collect_references([crate::nml::model::Located { value: Value::Block(block), span }]);
        self.mark(block, feature, span);
        NfoValue::Block(block)
    }
}
