//! What runs while the file loads: skips and labels, Action 6, assignments and messages.

use super::{Checker, kinds::*};
use crate::diagnostics::counted;
use crate::graph::{Meaning, Node};
use crate::grf::actions::{Action, Calculation, Field, Jump, Message, Raw, Skip};
use crate::nfo::commands::Urgency::{Error, Fatal, Warning};
use crate::spec::{self, ERROR_MESSAGES, ERROR_SEVERITIES, Operation, condition, parameter};
use rustc_hash::FxHashSet;
use std::ops::Range;

#[derive(Default)]
pub struct Flow {
    /// The first record that no skip so far can pass over whose count an Action 6 writes.
    doubtful_until: usize,
    /// The record of each skip that counts sprites, its count, and where it ends.
    counted: Vec<(usize, Field, usize)>,
    pub labels: Vec<(usize, Field)>,
    used_labels: FxHashSet<usize>,
    /// An Action 6 chooses where some skip leads.
    pub has_unknown_jump: bool,
    /// Each action that has sprites or sounds, with those.
    pub blocks: Vec<Range<usize>>,
    /// The record after the last one that no action asked for.
    pub after_loose: usize,
}

impl Checker<'_, '_> {
    pub(super) fn is_skippable(&self) -> bool {
        self.graph.node(self.record).guards.is_some() || self.record < self.flow.doubtful_until
    }

    pub(super) fn skip(&mut self, node: &Node, skip: &Skip) {
        let (test, source) = (skip.condition.byte(), skip.parameter.known().map(|source| source as u8));
        let is_about_grf = (condition::GRF_ACTIVE..=condition::GRF_NEVER_ACTIVE).contains(&test);
        let is_about_label = condition::label_test(test).is_some();
        if test > condition::GREATER && !is_about_grf && !is_about_label {
            self.report(
                UNKNOWN_NUMBER.was(72, Error),
                skip.condition,
                format!("the game knows no condition {test:02X}"),
            );
        } else if is_about_grf && source.is_some_and(|source| source != parameter::GRF_STATUS) {
            self.report(
                UNKNOWN_NUMBER.was(73, Error),
                skip.parameter,
                format!("condition {test:02X} works only on variable 88"),
            );
        } else if !is_about_grf && !is_about_label && source == Some(parameter::GRF_STATUS) {
            self.report(
                UNKNOWN_NUMBER.was(74, Error),
                skip.condition,
                "variable 88 works only with the conditions 06 to 0A",
            );
        } else if (is_about_grf || is_about_label) && skip.value.size < 4 {
            self.report(WRONG_COUNT.was(155, Warning(2)), skip.size, "an id or a label takes 4 bytes");
        } else if !is_about_label {
            self.source(skip.parameter);
        }
        self.flow.has_unknown_jump |= skip.target.patched;
        match node.meaning {
            _ if skip.target.patched => self.flow.doubtful_until = self.record + 256,
            Meaning::Skip { jump: Jump::Label(label), .. } => _ = self.flow.used_labels.insert(label),
            Meaning::Skip { jump: Jump::Over(end), .. } => self.flow.counted.push((self.record, skip.target, end)),
            _ => {}
        }
    }

    /// A parameter or a variable that is read.
    pub(super) fn source(&mut self, source: Field) {
        if source.known().is_some_and(|source| !spec::is_readable_while_loading(source as u8)) {
            self.report(
                UNKNOWN_VARIABLE,
                source,
                format!("there is no variable {:02X} to read while loading", source.value),
            );
        }
    }

    pub(super) fn calculation(&mut self, &Calculation { target, operation, sources, data, .. }: &Calculation) {
        if !target.patched
            && target.byte() >= parameter::FIRST_VARIABLE
            && !parameter::WRITABLE.contains(&target.byte())
        {
            self.report(
                UNKNOWN_VARIABLE.was(124, Error),
                target,
                format!("variable {:02X} cannot be set", target.value),
            );
        }
        let known = Operation::from_number(operation.value);
        if known.is_none() && !operation.patched {
            self.report(
                UNKNOWN_NUMBER.was(117, Error),
                operation,
                format!("the game knows no operation {:02X}", operation.value),
            );
        }
        let is_special = sources[1].byte() == parameter::SPECIAL;
        let read = if known == Some(Operation::Assign) && !is_special { &sources[..1] } else { &sources[..] };
        match read.iter().find(|source| source.byte() == parameter::DATA || is_special) {
            Some(&source) if data.is_none() => {
                self.report(
                    WRONG_COUNT.was(42, Fatal),
                    source,
                    "this needs 4 bytes of data at the end of the action; the game takes 0",
                );
            }
            _ if is_special => {}
            _ => read.iter().filter(|source| source.byte() != parameter::DATA).for_each(|&source| self.source(source)),
        }
    }

    pub(super) fn message(&mut self, message: &Message) {
        let &Message { severity, kind, .. } = message;
        if severity.known().is_some_and(|severity| severity as usize >= ERROR_SEVERITIES.len()) {
            self.report(
                UNKNOWN_NUMBER.was(150, Error),
                severity,
                format!("the game knows no severity {:02X}", severity.value),
            );
        }
        if kind.value != 0xFF && kind.value as usize >= ERROR_MESSAGES.len() {
            self.report(UNKNOWN_NUMBER.was(152, Fatal), kind, format!("the game knows no message {:02X}", kind.value));
        }
        self.language(message.language);
        message.text.into_iter().chain(message.data).for_each(|text| self.text(text));
    }

    /// Whether what an Action 6 writes lands inside a pseudo-sprite.
    pub(super) fn patches(&mut self, action: &Action) {
        let Action::Patch(patches) = action else { return };
        let next = self.record + 1;
        let Some(Raw::Pseudo(bytes)) = self.records.get(next) else {
            self.report_in(
                STRAY_PATCH.was(88, Error),
                self.record,
                None,
                "no pseudo-sprite follows this Action 6".to_owned(),
            );
            return;
        };
        for patch in patches.iter().filter(|patch| !patch.offset.patched && !patch.size.patched) {
            if patch.range().end > bytes.len() {
                let (last, size) = (patch.range().end - 1, counted(bytes.len(), "byte"));
                self.report(
                    STRAY_PATCH.was(87, Error),
                    patch.offset,
                    format!("this writes up to byte {last} of a sprite of {size}"),
                )
                .related(next, "it writes into this");
            }
        }
    }

    pub(super) fn finish_flow(&mut self) {
        let flow = std::mem::take(&mut self.flow);
        for &(record, count, end) in &flow.counted {
            let block = flow.blocks.get(flow.blocks.partition_point(|block| block.end <= end));
            if end > self.records.len() {
                let message = format!(
                    "this skips {}, but the file has only {} more",
                    counted(count.value as usize, "sprite"),
                    self.records.len() - record - 1
                );
                self.report_in(WILD_JUMP.was(183, Warning(2)), record, Some(count.range()), message)
                    .note(format!("there is no label {:02X}, so it is a count; 00 skips all the rest", count.value));
            } else if let Some(block) = block.filter(|block| block.start < end) {
                self.report_in(
                    WILD_JUMP,
                    record,
                    Some(count.range()),
                    "this skip ends among the sprites of another action".to_owned(),
                )
                .related(block.start, "they belong to this")
                .note("the game disables the NewGRF when it comes to a sprite that it does not expect");
            }
        }
        for &(record, label) in
            flow.labels.iter().filter(|(record, _)| !flow.used_labels.contains(record) && !flow.has_unknown_jump)
        {
            self.report_in(
                UNUSED_ID.was(107, Warning(2)),
                record,
                Some(label.range()),
                format!("no skip leads to this label {:02X}", label.value),
            );
        }
    }
}
