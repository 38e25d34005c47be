//! One sprite as it is written: a rectangle of a sheet, or a table of colours.

use super::Checker;
use super::names::Context;
use super::sprites::{Source, Variant};
use crate::diagnostics::counted;
use crate::grf::{Area, Cut, CutFlags, Depth};
use crate::nml::model::Value;
use crate::nml::syntax::tree::{Arguments, Bracket, ExprId, ExprKind, Field};
use crate::source::{Id, List, Span};

/// A cut whose sheets have no ids yet, since it may still be dropped.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub cut: Cut,
    pub file: Source,
    pub mask: Option<(Source, u32, u32)>,
}

impl Checker<'_> {
    /// `[x, y, width, height, x offset, y offset, flags, file, mask]`: the area and the last three are optional.
    pub(super) fn real_sprite(
        &mut self,
        parts: Arguments,
        variant: &Variant,
        [span, used_at]: [Span; 2],
        context: &Context,
    ) -> Option<Drawn> {
        let parts = &self.tree.arguments[parts];
        if !(2..=9).contains(&parts.len()) {
            self.out.error("argument-count", span, format!("a sprite cannot have {}", counted(parts.len(), "value")))
                .note("its form is `[x, y, width, height, x offset, y offset]`, and then flags, a file and a mask if needed");
            return None;
        }
        let mut number = |expr, what, range| {
            let given = self.located(expr, context);
            self.within(given, what, range)
        };
        let (area, rest) = match *parts {
            [x, y, width, height, _, _, ..] => {
                let [x, y] = [x, y].map(|at| number(at, "a sprite's place", 0..=i32::MAX));
                let [width, height] = [width, height].map(|side| number(side, "a sprite's size", 1..=0xFFFF));
                (Some(Area { x: x? as u32, y: y? as u32, width: width? as u16, height: height? as u16 }), &parts[4..])
            }
            _ => (None, parts),
        };
        let [x_offset, y_offset] =
            [rest[0], rest[1]].map(|offset| number(offset, "a sprite's offset", -0x8000..=0x7FFF));
        let (mut flags, mut file, mut mask) = (CutFlags::empty(), None, variant.mask);
        let mut mask_place = area.map_or((0, 0), |area| (area.x, area.y));
        for (index, &expr) in rest[2..].iter().enumerate() {
            let is_last = index + 3 == rest.len();
            if let ExprKind::Bracketed(Bracket::Array, parts) = self.tree.exprs[expr].kind
                && is_last
            {
                self.mask(parts, self.tree.span(expr), &mut mask, &mut mask_place, context)?;
                continue;
            }
            let given = self.located(expr, context);
            match given.value {
                Value::Int(bits) if index == 0 => flags = CutFlags::from_bits_truncate(bits as u16),
                Value::Text(path) if file.is_none() => file = Some(Source { path, span: given.span }),
                Value::Text(path) if is_last => mask = Some(Source { path, span: given.span }),
                Value::Invalid => return None,
                _ => {
                    self.out.error(
                        "wrong-type",
                        given.span,
                        "after a sprite's offsets come flags, a file and a mask, in this order",
                    );
                    return None;
                }
            }
        }
        let complaint = match (file.or(variant.file), mask) {
            (None, _) => "this sprite has no image: name one here or in the block's header",
            (_, Some(_)) if variant.depth == Depth::Paletted => "only a 32bpp sprite can have a mask",
            (Some(file), _) => {
                let Variant { zoom, depth, .. } = *variant;
                let (sheet, x_offset, y_offset) = (Id::new(0), x_offset? as i16, y_offset? as i16);
                let cut = Cut { sheet, area, x_offset, y_offset, zoom, depth, mask: None, flags, span, used_at };
                return Some(Drawn { cut, file, mask: mask.map(|mask| (mask, mask_place.0, mask_place.1)) });
            }
        };
        self.out.error("missing", span, complaint);
        None
    }

    /// `[]`, `[file]`, `[x, y]` or `[file, x, y]`.
    fn mask(
        &mut self,
        parts: Arguments,
        span: Span,
        mask: &mut Option<Source>,
        place: &mut (u32, u32),
        context: &Context,
    ) -> Option<()> {
        self.check_arity("a mask", parts.len(), 0..=3, span)?;
        let parts = &self.tree.arguments[parts];
        if parts.len() % 2 == 1 {
            *mask = Some(self.source(parts[0], context)?);
        }
        match *parts {
            [] => *mask = None,
            [_] => {}
            [.., x, y] if mask.is_some() => {
                let [x, y] = [x, y].map(|at| {
                    let given = self.located(at, context);
                    self.within(given, "a mask's place", 0..=i32::MAX)
                });
                *place = (x? as u32, y? as u32);
            }
            _ => _ = self.out.error("missing", span, "this says where the mask is, but no mask file is named"),
        }
        Some(())
    }

    pub(super) fn recolouring(&mut self, fields: List<Field>, context: &Context) -> Option<Id<[u8; 256]>> {
        let mut table = std::array::from_fn(|colour| colour as u8);
        for field in &self.tree.fields[fields] {
            let [from, to] = [field.key, field.value].map(|bounds| self.colours(bounds, context));
            let ((from, last), (to, to_last)) = (from?, to?);
            let is_range = matches!(self.tree.exprs[field.value].kind, ExprKind::Range(..));
            if is_range && last - from != to_last - to {
                self.out.error("out-of-range", field.span, "these two ranges of colours differ in length");
                return None;
            }
            for colour in from..=last {
                table[colour as usize] = (if is_range { to + colour - from } else { to }) as u8;
            }
        }
        Some(self.model.recolourings.push(table))
    }

    fn colours(&mut self, bounds: ExprId, context: &Context) -> Option<(i32, i32)> {
        let (low, high) = self.tree.bounds(bounds);
        let mut colour = |expr| {
            let given = self.located(expr, context);
            self.within(given, "a colour", 0..=255)
        };
        Some((colour(low)?, colour(high)?))
    }
}
