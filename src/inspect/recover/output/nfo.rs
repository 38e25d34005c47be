//! The actions that stay NFO, with links to the NML around them.

use super::{Kind, Section, nesting};
use crate::grf::actions::{Action, Field};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::chains::Link;
use crate::inspect::recover::texts::Pin;
use crate::inspect::recover::values::Op;
use crate::inspect::recover::values::print::At;
use crate::nfo::text::hexadecimal;
use std::fmt::Write;
use std::ops::Range;

/// A line is ended once it is this long.
const LONGEST_LINE: usize = 90;

pub const BLOCK: Kind = Kind::Inside("nfo");

impl Recovery<'_> {
    /// Some of a node's bytes, with expressions in the places of its links and of what an Action 6 writes.
    pub(in crate::inspect::recover) fn nfo_bytes(
        &mut self,
        node: usize,
        bytes: &[u8],
        part: Range<usize>,
        mut links: Vec<(Field, Link)>,
        at: At,
    ) -> String {
        let fills = self.loading.fills(node);
        let mut is_taken = vec![false; bytes.len()];
        links.iter().for_each(|link| is_taken[link.0.range()].fill(true));
        // Where an Action 6 writes the same byte twice, the later one counts.
        for fill in fills.0.iter().rev() {
            let is_whole = fill.range.len() != 3 && fill.range.clone().all(|at| !is_taken[at] && part.contains(&at));
            let size = if is_whole { fill.range.len() } else { 1 };
            for at in fill.range.clone().step_by(size).filter(|&at| part.contains(&at) && (is_whole || !is_taken[at])) {
                let value = self.exprs.apply(Op::ShiftRightUnsigned, fill.value, 8 * (at - fill.range.start) as u32);
                let value =
                    self.exprs.constant(value).map_or(value, |it| self.exprs.number(it & u32::MAX >> (32 - 8 * size)));
                links.push((Field { at: at as u32, size: size as u8, ..Field::default() }, Link::Value(value)));
            }
            is_taken[fill.range.clone()].fill(true);
        }
        links.sort_by_key(|link| link.0.at);
        let (mut words, mut written) = (Vec::new(), part.start);
        for (field, link) in links.into_iter().filter(|link| part.contains(&link.0.range().start)) {
            words.extend(bytes[written..field.range().start].chunks(8).map(hexadecimal));
            let value = match link {
                Link::Block(block) => self.names.blocks[block.0 as usize].clone(),
                Link::Fail => "CB_FAILED".to_owned(),
                Link::Value(value) => self.text(value, At { scope: None, ..at }),
            };
            words.push(format!("\\{}{{{value}}}", ["b", "w", "", "d"][usize::from(field.size) - 1]));
            written = field.range().end;
        }
        words.extend(bytes[written..part.end].chunks(8).map(hexadecimal));
        let (mut out, mut line) = (String::new(), 0);
        for word in words {
            if out.len() - line > LONGEST_LINE {
                out.push_str("\n   ");
                line = out.len();
            }
            let _ = write!(out, " {word}");
        }
        self.as_nfo.insert(node);
        out
    }

    pub(super) fn nfo_line(
        &mut self,
        node: usize,
        bytes: &[u8],
        part: Range<usize>,
        links: Vec<(Field, Link)>,
        at: At,
    ) -> String {
        format!("-1 * 0{}\n", self.nfo_bytes(node, bytes, part, links, at))
    }

    /// An Action 2, which stands outside all conditions as any block does.
    pub(super) fn nfo_definition(&mut self, node: usize, reason: &str, line: &str) -> String {
        self.as_nfo.insert(node);
        self.texts.is_pinned = true;
        self.nfo_block(reason, line)
    }

    pub(in crate::inspect::recover) fn nfo_block(&mut self, reason: &str, lines: &str) -> String {
        self.nfo_blocks += 1;
        let mut text = format!("nfo {{\n    // {reason}\n");
        nesting::indent(&mut text, lines, 1);
        text + "}\n"
    }

    /// A whole action, with its sprites or sounds.
    pub(in crate::inspect::recover) fn keep_as_nfo(&mut self, node: usize, links: Vec<(Field, Link)>, reason: &str) {
        let stored = &self.graph.nodes[node];
        // The numbers of a message's parameters are in the action, where NML's own would be wrong.
        if matches!(stored.action(), Some(Action::Message(message)) if !message.parameters.is_empty()) {
            self.fail(node, "a message that NML cannot say shows parameters");
        }
        let action = match links.is_empty() && self.loading.fills(node).is_empty() {
            true => self.sheets.nfo_records(stored.record..stored.record + 1),
            false => self.nfo_line(node, stored.bytes, 0..stored.bytes.len(), links, At::node(node)),
        };
        let text = format!("// {reason}\n{action}{}", self.sheets.nfo_records(stored.followers.clone()));
        let feature = if let [0x00 | 0x03, feature, ..] = *stored.bytes {
            crate::spec::Feature::from_number(feature)
        } else {
            None
        };
        self.as_nfo.insert(node);
        self.say(node, BLOCK, feature.filter(|it| it.info().ids.is_some()).map(Section::Of), text);
    }

    /// Writes the list that keeps the ids of strings, if the NML relies on those.
    pub(super) fn pin_texts(&mut self) {
        self.texts.name_the_rest(&mut self.names);
        if !self.texts.is_pinned {
            return;
        }
        for (node, stored) in self.graph.nodes.iter().enumerate() {
            if let Some(Action::Strings { generic: true, strings, .. }) = stored.sound_action()
                && let mut ids = (strings.first.value..).take(strings.texts.len())
                && ids.any(|id| crate::inspect::recover::texts::is_own_id(id) && self.texts.is_out_of_reach(id))
                && !self.as_nfo.contains(&node)
            {
                self.keep_as_nfo(
                    node,
                    Vec::new(),
                    "Something may name these strings by their ids, which NML does not give out.",
                );
            }
        }
        let pins = self.texts.pins(&mut self.names);
        if pins.is_empty() {
            return;
        }
        let mut text = "// NML numbers strings in the order of their first use, and this NewGRF may calculate with those numbers.\n\
             // This list keeps them as they were, and is never run. A new string needs no place in it.\n"
            .to_owned();
        let runs = pins.chunk_by(|one, next| std::mem::discriminant(one) == std::mem::discriminant(next));
        text += &Vec::from_iter(runs.map(|run| self.pinning_blocks(run))).join("\n");
        self.say(0, Kind::Opening, Some(Section::Named("string_order")), text);
    }

    /// For a run of pins of one kind.
    fn pinning_blocks(&mut self, run: &[Pin]) -> String {
        let calls = run.iter().map(|(Pin::InSwitch(call) | Pin::InObject(call))| call.as_str());
        if matches!(run[0], Pin::InObject(_)) {
            // nmlc prints an error for each block of an object that lacks these.
            let required = "            climates_available: NO_CLIMATE;\n            size: [1, 1];\n";
            let blocks =
                calls.map(|call| format!("        property {{\n            name: {call};\n{required}        }}\n"));
            return format!(
                "// There is no such climate. Behind `if (0)`, these strings would get no ids.\n\
                 if (climate == 0xFF) {{\n    item(FEAT_OBJECTS) {{\n{}    }}\n}}\n",
                String::from_iter(blocks)
            );
        }
        // A string in the last place would be the switch's result, and get its id before the others.
        let (name, list) = (self.names.unique("string_order", ""), Vec::from_iter(calls).join(",\n    "));
        format!(
            "switch (FEAT_TRAINS, SELF, {name}, [\n    {list},\n    0,\n]) {{\n    return;\n}}\n\n\
             if (0) {{\n    item(FEAT_TRAINS) {{\n        graphics {{\n            default: {name};\n        }}\n    }}\n}}\n"
        )
    }
}
