//! Action 6, which writes parameters into the next action.

use super::{Loading, Pass, StepKind};
use crate::grf::actions::{Field, Message, Patch};
use crate::inspect::recover::Outcome;
use crate::inspect::recover::values::{Expr, Exprs, Node, Op};
use std::ops::Range;

/// Up to four bytes of an action, and the value that they have once an Action 6 has done its work.
#[derive(Clone)]
pub struct Fill {
    pub range: Range<usize>,
    /// It may have more bytes than there is room for.
    pub value: Expr,
}

#[derive(Clone, Copy)]
pub struct Fills<'l>(pub &'l [Fill]);

fn low_bytes(count: usize) -> u32 {
    u32::MAX.unbounded_shr(32 - 8 * count as u32)
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

impl Loading {
    pub fn fills(&self, node: usize) -> Fills<'_> {
        Fills(self.fills.get(&node).map_or(&[], Vec::as_slice))
    }
}

impl Fills<'_> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn touch(self, range: &Range<usize>) -> bool {
        self.0.iter().any(|fill| fill.range.start < range.end && range.start < fill.range.end)
    }

    /// A number of the action, for a place that takes only as many bytes of it as the action has.
    pub fn loose(self, field: Field, exprs: &mut Exprs) -> Expr {
        match self.0.iter().rfind(|fill| Fills(std::slice::from_ref(fill)).touch(&field.range())) {
            Some(fill) if field.patched && fill.range == field.range() => fill.value,
            _ => self.value(field, exprs),
        }
    }

    /// A number of the action.
    pub fn value(self, field: Field, exprs: &mut Exprs) -> Expr {
        let (mut value, place) = (exprs.number(field.value), field.range());
        for fill in self.0.iter().filter(|_| field.patched) {
            let shared = fill.range.start.max(place.start)..fill.range.end.min(place.end);
            if shared.is_empty() {
                continue;
            }
            let (mask, shift) = (low_bytes(shared.len()), 8 * (shared.start - place.start) as u32);
            let part = exprs.apply(Op::ShiftRightUnsigned, fill.value, 8 * (shared.start - fill.range.start) as u32);
            let part = exprs.apply(Op::And, part, mask);
            let (part, kept) = (exprs.apply(Op::ShiftLeft, part, shift), exprs.apply(Op::And, value, !(mask << shift)));
            value = exprs.binary(Op::Or, kept, part);
        }
        value
    }
}

impl Pass<'_, '_> {
    pub(super) fn patch(&mut self, patches: &[Patch]) -> Outcome<()> {
        if !self.graph.nodes[self.node].fills.is_empty() {
            return self.unsayable("an Action 6 changes another");
        }
        let Some(next) = self.graph.nodes.get(self.node + 1) else { return Ok(()) };
        let mut fills = Vec::<Fill>::new();
        // The game gives up on the rest of the list at the first parameter that is not set.
        let mut is_reached = self.exprs.number(1);
        for (index, patch) in patches.iter().enumerate() {
            let whole = patch.range().start..patch.range().end.min(next.bytes.len());
            for (start, number) in whole.clone().step_by(4).zip((patch.parameter.byte()..=u8::MAX).take(32)) {
                let range = start..whole.end.min(start + 4);
                let written = little_endian(&next.bytes[range.clone()]);
                let field = Field { value: written, at: start as u32, size: range.len() as u8, patched: true };
                let before = Fills(&fills).loose(field, self.exprs);
                let mut value = self.read(number, self.guards);
                if patch.adds {
                    let zero = self.exprs.number(0);
                    value = self.exprs.choice(is_reached, value, zero);
                    // The game adds in each stage of loading, but gives out sprites only in the last.
                    if !self.counts_from_reserved(value) {
                        value = self.running_sum(value);
                    }
                    value = self.exprs.binary(Op::Add, value, before);
                } else {
                    if self.exprs.constant(before) != Some(0) {
                        let is_set = self.is_set(number, false);
                        value = self.exprs.choice(is_set, value, before);
                    }
                    value = self.exprs.choice(is_reached, value, before);
                }
                fills.push(Fill { range, value });
                if let rest @ [_, ..] = &patches[index + 1..] {
                    let is_set = self.is_set(number, rest.iter().any(|later| later.adds));
                    is_reached = self.exprs.all(&[is_reached, is_set]);
                }
            }
        }
        self.result.fills.insert(self.node + 1, fills);
        Ok(())
    }

    /// Whether a value is the number of the first of some reserved sprites.
    fn counts_from_reserved(&self, value: Expr) -> bool {
        let Node::Parameter(number, version @ 1..) = self.exprs[value] else { return false };
        let (steps, node) = (&self.result.steps, self.result.changes[&number][version as usize - 1]);
        let Some(StepKind::Assign(_, assigned)) =
            steps.get(steps.partition_point(|step| step.node < node)).map(|it| &it.kind)
        else {
            return false;
        };
        matches!(self.exprs[*assigned], Node::Reserve(_))
    }

    /// A skip can pass over an Action 6 and not over the action that it changes.
    pub(super) fn reconsider_fills(&mut self) {
        let Some(fills) = self.result.fills.get_mut(&self.node) else { return };
        let missing = self.exprs.missing(self.result.guards[self.node - 1], self.guards);
        let (condition, node) = (self.exprs.all(&missing), &self.graph.nodes[self.node]);
        for fill in fills {
            let written = self.exprs.number(little_endian(&node.bytes[fill.range.clone()]));
            fill.value = self.exprs.choice(condition, fill.value, written);
        }
    }

    /// The numbers that a message shows count as written into it, in the places of their parameters.
    pub(super) fn show_parameters(&mut self, message: &Message) {
        for number in &message.parameters {
            let fill = Fill { range: number.range(), value: self.read(number.byte(), self.guards) };
            self.result.fills.entry(self.node).or_default().push(fill);
        }
    }
}
