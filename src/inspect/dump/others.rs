//! The sections for what belongs to no item: replaced sprites, town names, and bytes that mean nothing.

use super::facts::{Facts, Placed};
use super::outline::{Names, Outline, Role};
use super::phrase::{Definition, Mark, Phrase};
use super::strings::{Translations, quoted};
use super::{Style, hexadecimal, named};
use crate::graph::spelling::{Number, label};
use crate::graph::{Language, Meaning, Space};
use crate::grf::actions::mappings::Subject;
use crate::grf::actions::{Action, Field, NameChoice, NamePart, Text};
use crate::spec::{ACTIONS, FONT_SIZES, LANGUAGE_IDS_SINCE, SPRITE_BLOCKS};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// They are in the order of their titles.
#[derive(Default)]
struct Sections(BTreeMap<String, Outline>);

impl Sections {
    fn get(&mut self, title: impl Into<String>) -> &mut Outline {
        self.0.entry(title.into()).or_default()
    }
}

pub fn write(facts: &Facts, names: &mut Names, out: &mut Outline) {
    let (mut sections, mut towns) = (Sections::default(), FxHashMap::default());
    names.start("town_names".to_owned());
    for placed @ Placed { node, .. } in facts.all() {
        if matches!(node.meaning, Meaning::Loose) {
            sections.get("sprites").line(1, node.record, facts.data(node.record));
        }
        let Some((decoded, action)) = node.decoded.as_ref().zip(node.sound_action()) else { continue };
        let mut records = node.followers.clone();
        let mut run = |out: &mut Outline, first: Field, count: Field, name: fn(u32) -> String| {
            for (value, record) in (first.value..first.value + count.value).zip(records.by_ref()) {
                // Where an Action 6 gives the first number, the others have only their distance from it.
                let distance = (first.patched && facts.style == Style::Words && value > first.value)
                    .then(|| (" + ", value - first.value));
                let start = if distance.is_some() { first } else { Field { value, ..first } };
                placed.line(out, 1, (placed.spelled(start, name), distance), facts.data(record));
            }
        };
        let number = |value| Number(value).to_string();
        match action {
            Action::ReplaceBase(runs) => {
                runs.iter().for_each(|&(count, first)| run(sections.get("base sprites"), first, count, number));
            }
            Action::ReplaceAdded { kind, count, offset } => {
                let blocks = SPRITE_BLOCKS.iter().filter(|block| block.kind == kind.byte());
                let name = blocks
                    .max_by_key(|block| block.count)
                    .map_or_else(|| number(kind.value), |block| block.name.to_owned());
                let name = facts.graph.mappings.of(Subject::Sprites(kind.byte())).map_or(name, |mapping| {
                    mapping.sprites().map_or_else(|| quoted(mapping.name.as_bytes()), |block| block.name.to_owned())
                });
                run(sections.get(format!("added sprites {name}")), offset.unwrap_or_default(), *count, number);
            }
            Action::Glyphs(runs) => {
                for glyphs in runs {
                    let section = sections.get(format!("font {}", named(FONT_SIZES, glyphs.font.value)));
                    run(section, glyphs.first, glyphs.count, |code| format!("U+{code:04X}"));
                }
            }
            Action::Translations { grf, strings } => {
                let language = Language::new(strings.language.byte(), LANGUAGE_IDS_SINCE);
                let other = placed.spelled(*grf, label).text(&facts.graph.values);
                let section = sections.get(format!("translations for {other}"));
                for (id, text) in (strings.first.value..).zip(&strings.texts) {
                    placed.line(section, 1, format_args!("string 0x{id:04X} in {language}"), quoted(text.bytes));
                }
            }
            Action::Strings { strings, .. } if decoded.length < node.bytes.len() && decoded.has_cut_string() => {
                let (rest, section) =
                    (&node.bytes[decoded.length..], sections.get("text that a 00 inside a code cuts off"));
                let rest = quoted(rest.strip_suffix(&[0]).unwrap_or(rest));
                placed.line(section, 1, format_args!("after 0x{:04X}", strings.first.value), rest);
            }
            Action::TownNames { names: style, parts, .. } => {
                towns.insert(node.record, names.add());
                town_names(placed, style, parts, &towns, sections.get("town names"));
            }
            _ => {}
        }
    }
    for (title, lines) in sections.0 {
        out.section(title, Role::Plain, |out| out.append(&lines));
    }
}

/// `defined` has what each Action F so far defines, by its record.
fn town_names(
    placed: Placed,
    style: &[(Field, Text)],
    parts: &[NamePart],
    defined: &FxHashMap<usize, Definition>,
    out: &mut Outline,
) {
    let (node, graph, is_old) = (placed.node, placed.facts.graph, placed.facts.style.is_old());
    let id = u32::from(node.bytes[1] & 0x7F);
    if let Some(earlier) = graph.definition(Space::TownNames, id, node.record).filter(|_| !is_old) {
        let [earlier, own] = [earlier, node].map(|node| Mark::Reference(defined[&node.record]));
        out.line(1, "repeated id", (own, " adds to ", earlier));
    }
    if !style.is_empty() {
        let mut name = Translations::default();
        for (language, text) in style {
            name.add(Language::new(language.byte(), node.version), text.bytes, node.guards, &graph.values);
        }
        // Savegames know a style by its id.
        placed.line(out, 1, ("style", (!is_old).then_some((" ", id))), Mark::Reference(defined[&node.record]));
        name.write(out, 2, "name", None, &graph.values);
    }
    out.define(defined[&node.record], "parts");
    out.add_guards(node.guards, &graph.values);
    if !is_old {
        placed.add_first_pass(out);
    }
    for part in parts {
        out.line(2, "part", (placed.number(part.bits), " bits from bit ", placed.number(part.first_bit)));
        for &(probability, choice) in &part.choices {
            match choice {
                NameChoice::Text(text) => out.line(3, quoted(text.bytes), placed.number(probability)),
                NameChoice::Other(id) => {
                    let other = match graph.definition(Space::TownNames, id.value, node.record) {
                        Some(other) => Phrase::of(Mark::Reference(defined[&other.record])),
                        None => Phrase::of(("undefined id ", id.value)),
                    };
                    out.line(3, "one of", (other, ", ", placed.number(probability)))
                }
            };
        }
    }
}

/// What Action 6s write to places that the other sections have no expression for.
pub fn patches(facts: &Facts, out: &mut Outline) {
    let shown = facts.shown_fills.borrow();
    for placed @ Placed { node, .. } in facts.all() {
        for (index, fill) in node.fills.iter().enumerate() {
            // A sum with 0 reads like a plain value, but the game adds to it again in each of its passes.
            let adds_to_zero =
                fill.adds && node.bytes.iter().take(fill.range.end).skip(fill.range.start).all(|&byte| byte == 0);
            let is_shown = fill.is_in_expression || shown.contains(&(node.record, index));
            if is_shown && (facts.style.is_old() || !adds_to_zero) {
                continue;
            }
            let action = ACTIONS.get(usize::from(node.bytes[0])).unwrap_or(&"unknown action");
            let mut place = format!("{action}, bytes {}..{}", fill.range.start, fill.range.end.saturating_sub(1));
            if let Some(Action::Properties { feature, first, properties, .. }) = node.action() {
                let values = properties
                    .iter()
                    .flat_map(|property| (first.value..).zip(&property.values).map(|value| (property.row, value)));
                if let Some((row, (id, (range, _)))) =
                    values.into_iter().find(|(_, (_, (range, _)))| range.contains(&fill.range.start))
                {
                    let noun = feature.feature().map_or("", |feature| feature.info().noun);
                    let number = format!("0x{:02X}", row.number.unwrap_or(0));
                    let number = row.dialect.mapped_name().map_or(number, str::to_owned);
                    let name = if facts.style == Style::Numbers { &number } else { row.name };
                    place = format!("{noun} {id}, {} from byte {}", name, fill.range.start - range.start);
                }
            }
            placed.line(out, 1, place, (fill.adds.then_some("plus "), Mark::Value(fill.written())));
        }
    }
}

/// Writes a line for each action with bytes that are left over or cannot be read, and counts those bytes.
pub fn unexplained(facts: &Facts, out: &mut Outline) -> usize {
    let mut count = 0;
    for placed @ Placed { node, .. } in facts.all() {
        let Some(decoded) = &node.decoded else { continue };
        let (name, bytes) = match decoded.fault {
            Some(_) => ("unreadable".to_owned(), node.bytes),
            None if decoded.length == node.bytes.len() || decoded.has_cut_string() => continue,
            None => (format!("after an Action {:X}", node.bytes[0]), &node.bytes[decoded.length..]),
        };
        count += bytes.len();
        placed.line(out, 1, name, hexadecimal(bytes));
    }
    count
}
