//! An action as people write it: a line for each of its parts, with escapes, labels as text, and comments.
//!
//! The decoded action only says where to break lines and how to spell. Every byte comes from the record itself, in
//! order, so the text assembles to the same bytes even where the action is faulty.

use super::parse::{EscapeKind, escape_name};
use super::text::Text;
use crate::grf::actions::{self, Action, Field, Group, NameChoice, NodeContent, Strings, Switch, Value};
use crate::spec::parameter::PATCH_VARIABLES;

/// A value of more bytes starts on the line after its property's number.
const LONGEST_INLINE: usize = 16;

/// A comment, for the line that has the byte at this offset. Those at offset 0 stand above the action.
pub type Note = (u32, Box<str>);

#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// Write `\w300`, `\7=` and their like.
    pub escapes: bool,
    /// Write text and labels as strings.
    pub strings: bool,
}

struct Pen<'a> {
    bytes: &'a [u8],
    /// How many of the bytes are written, and how many were before the current line.
    at: usize,
    line: usize,
    spelling: Spelling,
    /// Those that are still to come, by offset.
    notes: &'a [Note],
    out: &'a mut Text,
}

/// Writes what follows the sprite's number.
pub fn action(out: &mut Text, bytes: &[u8], action: &Action, spelling: Spelling, notes: &[Note]) {
    out.length(bytes.len());
    let mut pen = Pen { bytes, at: 0, line: 0, spelling, notes, out };
    pen.action(action);
    pen.end_line(bytes.len());
}

impl Pen<'_> {
    fn action(&mut self, action: &Action) {
        match action {
            Action::Properties { properties, .. } => properties.iter().for_each(|it| self.property(it)),
            Action::Group { group, .. } => self.group(group),
            Action::Graphics { cargos, default, .. } => {
                for &(cargo, target) in cargos {
                    self.new_line(cargo.at);
                    self.hexadecimal(target);
                }
                self.new_line(default.at);
                self.hexadecimal(*default);
            }
            Action::Strings { strings, .. } => self.strings(strings),
            Action::Translations { grf, strings } => {
                self.label(*grf);
                self.strings(strings);
            }
            Action::Patch(patches) => patches.iter().for_each(|patch| self.new_line(patch.parameter.at)),
            Action::Skip(skip) => {
                self.escape(skip.condition, EscapeKind::Condition);
                if skip.is_about_grf() || skip.is_about_label() {
                    self.label(skip.value)
                } else {
                    self.number(skip.value)
                }
            }
            Action::Identity { id, name, description, .. } => {
                self.label(*id);
                [name].into_iter().chain(description).for_each(|text| self.text_line(text.at, *text));
            }
            Action::ReplaceBase(runs) => runs.iter().for_each(|&(_, first)| self.number(first)),
            Action::Message(message) => message.text.into_iter().chain(message.data).for_each(|text| self.text(text)),
            Action::Comment(text) | Action::Label(_, text) => {
                self.characters(self.bytes.len() - text.len()..self.bytes.len())
            }
            Action::Calculate(calculation) => {
                self.escape(calculation.operation, EscapeKind::Calculation);
                match calculation.data {
                    Some(data) if !calculation.is_special() => self.number(data),
                    Some(data) if data.byte() != 0xFF => self.label(data),
                    Some(data) if data.value != PATCH_VARIABLES => {
                        self.escape(calculation.sources[0], EscapeKind::Resource)
                    }
                    _ => {}
                }
            }
            Action::Deactivate(ids) => ids.iter().for_each(|&id| self.label(id)),
            Action::TownNames { names, parts, .. } => {
                names.iter().for_each(|&(language, name)| self.text_line(language.at, name));
                for part in parts {
                    self.new_line(part.count.at);
                    for &(probability, choice) in &part.choices {
                        self.new_line(probability.at);
                        if let NameChoice::Text(text) = choice {
                            self.text(text);
                        }
                    }
                }
            }
            Action::Info(nodes) => nodes.iter().for_each(|node| self.node(node)),
            _ => {}
        }
    }

    fn property(&mut self, property: &actions::Assignment) {
        self.new_line(property.number.at);
        for (index, (range, value)) in property.values.iter().enumerate() {
            if index > 0 || range.len() > LONGEST_INLINE {
                self.new_line(range.start as u32);
            }
            match value {
                Value::Number(field) if property.row.is_shown_in_hexadecimal() => self.hexadecimal(*field),
                Value::Number(field) => self.number(*field),
                _ => self.labels_and_texts(value),
            }
        }
    }

    fn labels_and_texts(&mut self, value: &Value) {
        match value {
            Value::Label(field) => self.label(*field),
            Value::Text(text) => self.text(*text),
            Value::List(parts) => parts.iter().for_each(|part| self.labels_and_texts(part)),
            Value::Numbered(_, part) => self.labels_and_texts(part),
            Value::Sprites(sprites) => self.sprites(sprites),
            Value::Number(_) | Value::Bytes(_) | Value::Tiles(..) => {}
        }
    }

    fn sprites(&mut self, sprites: &[actions::LayoutSprite]) {
        for sprite in sprites {
            self.new_line(sprite.geometry.first().map_or(u32::MAX, |first| first.at).min(sprite.sprite.at));
            [sprite.sprite, sprite.palette].into_iter().for_each(|field| self.hexadecimal(field));
        }
    }

    fn group(&mut self, group: &Group) {
        match group {
            Group::Switch(switch) => self.switch(switch),
            Group::Random(random) => {
                for run in random.targets.chunk_by(|one, next| one.value == next.value) {
                    self.new_line(run[0].at);
                    run.iter().for_each(|&target| self.hexadecimal(target));
                }
            }
            Group::Sets(lists) => lists.iter().flatten().for_each(|&set| self.number(set)),
            Group::Layout(sprites) => self.sprites(sprites),
            Group::Production(_) | Group::Failure | Group::Unknown => {}
        }
    }

    fn switch(&mut self, switch: &Switch) {
        for term in &switch.terms {
            self.new_line(term.operator.unwrap_or(term.variable).at);
            term.operator.into_iter().for_each(|operator| self.escape(operator, EscapeKind::Operator));
            self.hexadecimal(term.mask);
            term.adjust.iter().flat_map(|adjust| [adjust.add, adjust.divisor]).for_each(|field| self.number(field));
        }
        let first_way_out = switch.cases.first().map_or(switch.default, |case| case.target);
        self.new_line(first_way_out.at.saturating_sub(1));
        for case in &switch.cases {
            self.new_line(case.target.at);
            self.hexadecimal(case.target);
            [case.low, case.high].into_iter().for_each(|bound| self.hexadecimal(bound));
        }
        self.new_line(switch.default.at);
        self.hexadecimal(switch.default);
    }

    fn strings(&mut self, strings: &Strings) {
        self.hexadecimal(strings.first);
        match strings.texts[..] {
            [only] => self.text(only),
            _ => strings.texts.iter().for_each(|&text| self.text_line(text.at, text)),
        }
    }

    fn node(&mut self, node: &actions::Node) {
        let kind = node.id.at as usize - 1;
        self.new_line(kind as u32);
        (0..node.depth.min(8)).for_each(|_| self.out.put("  "));
        self.characters(kind..kind + 1);
        self.label(node.id);
        match node.content {
            NodeContent::Text(_, text) => self.text(text),
            NodeContent::Binary(length, _) => self.number(length),
            NodeContent::Container => {}
        }
    }

    /// Writes the bytes before an offset as they are. False if more are written already, or the action is shorter.
    fn reach(&mut self, offset: usize) -> bool {
        let Some(before) = self.bytes.get(self.at..offset) else { return false };
        if !before.is_empty() {
            self.out.hex(before);
        }
        self.at = offset;
        true
    }

    fn new_line(&mut self, offset: u32) {
        if (self.line + 1..self.bytes.len()).contains(&(offset as usize)) && offset as usize >= self.at {
            self.end_line(offset as usize);
            self.out.put("\t");
        }
    }

    fn end_line(&mut self, offset: usize) {
        self.reach(offset);
        let (own, later) = self.notes.split_at(self.notes.partition_point(|note| (note.0 as usize) < offset));
        for (index, (_, note)) in own.iter().filter(|note| note.0 > 0).enumerate() {
            self.out.put(if index == 0 { "\t// " } else { "; " });
            self.out.put(note);
        }
        self.out.put("\n");
        (self.notes, self.line) = (later, offset);
    }

    /// Goes past a field's bytes for the caller to spell, and gives them as a number.
    fn take(&mut self, field: Field) -> Option<u32> {
        let bytes = self.bytes.get(field.range()).filter(|bytes| matches!(bytes.len(), 1 | 2 | 4))?;
        self.reach(field.at as usize).then(|| {
            self.at += bytes.len();
            bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
        })
    }

    /// In decimal, unless it is so large that it must be bits or an id.
    fn number(&mut self, field: Field) {
        if field.value >= 0x8000 && field.size == 2 || field.value >= 1 << 24 {
            self.hexadecimal(field);
        } else if self.spelling.escapes
            && let Some(number) = self.take(field)
        {
            self.out.put(["", " \\b", " \\w", "", " \\d"][usize::from(field.size)]);
            self.out.number(number.into());
        }
    }

    /// With its highest digit first, and not in the order of the file.
    fn hexadecimal(&mut self, field: Field) {
        if self.spelling.escapes
            && field.size > 1
            && let Some(number) = self.take(field)
        {
            self.out.put(if field.size == 2 { " \\wx" } else { " \\dx" });
            self.out.digits(&number.to_be_bytes()[4 - usize::from(field.size)..]);
        }
    }

    fn escape(&mut self, field: Field, kind: EscapeKind) {
        if self.spelling.escapes
            && let Some(name) = self.bytes.get(field.at as usize).and_then(|&byte| escape_name(kind, byte))
            && self.take(field).is_some()
        {
            self.out.put(" \\");
            self.out.put(name);
        }
    }

    /// Four bytes, of which those at the start are text if there are two or more, as in `"GC" 00 01`.
    fn label(&mut self, field: Field) {
        let bytes = self.bytes.get(field.range()).unwrap_or_default();
        let letters = bytes.iter().take_while(|byte| byte.is_ascii_graphic() || **byte == b' ').count();
        if field.size == 4 && letters >= 2 {
            self.characters(field.at as usize..field.at as usize + letters);
        }
    }

    fn text_line(&mut self, start: u32, text: actions::Text) {
        self.new_line(start);
        self.text(text);
    }

    fn text(&mut self, text: actions::Text) {
        self.characters(text.range());
    }

    fn characters(&mut self, range: std::ops::Range<usize>) {
        if self.spelling.strings && range.end <= self.bytes.len() && self.reach(range.start) {
            self.out.quoted(&self.bytes[range.clone()], 1);
            self.at = range.end;
        }
    }
}
