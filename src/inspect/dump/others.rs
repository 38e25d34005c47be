//! The sections for what belongs to no item: loading, replaced sprites, town names, and bytes that mean nothing.

use super::gather::{Facts, Placed};
use super::strings::{self, Translations, quoted};
use super::{Entry, hexadecimal, label, list, loading, named, number};
use crate::grf::actions::{Action, Field, Message, NameChoice, NamePart};
use crate::spec::{ACTIONS, ERROR_MESSAGES, ERROR_SEVERITIES, FONT_SIZES, LANGUAGE_IDS_SINCE, SPRITE_BLOCKS};
use std::collections::BTreeMap;

fn sound<'f, 'a>(facts: &'f Facts<'a>) -> impl Iterator<Item = &'f Placed<'a>> {
    facts.actions.iter().filter(|placed| placed.decoded.fault.is_none())
}

/// What the game does step by step.
pub fn loading(facts: &Facts) -> Vec<Entry> {
    let line = |placed: &Placed| match &placed.decoded.action {
        Action::Message(contents) => Some(message(placed, contents)),
        Action::Deactivate(ids) => {
            Some(placed.entry("deactivate", list(ids.iter().map(|&id| placed.spelled(id, label)))))
        }
        Action::Comment(bytes) => Some(Entry::new("comment", quoted(bytes))),
        _ => placed.line.as_deref().cloned(),
    };
    sound(facts).filter_map(line).collect()
}

fn message(placed: &Placed, message: &Message) -> Entry {
    let text = message.text.map_or_else(|| named(ERROR_MESSAGES, message.kind.value), |text| quoted(text.bytes));
    let parameters =
        message.parameters.iter().map(|&parameter| placed.spelled(parameter, |number| loading::name(number as u8)));
    let parts = [named(ERROR_SEVERITIES, message.severity.value), text].into_iter();
    let parts = parts.chain(message.data.map(|data| quoted(data.bytes))).chain(parameters);
    let language = strings::language(message.language.byte(), placed.version);
    let name = if message.early { "early message" } else { "message" };
    placed.entry(
        if language == "default" { name.to_owned() } else { format!("{name} in {language}") },
        super::joined(parts, ", "),
    )
}

pub fn sections(facts: &Facts) -> Vec<Entry> {
    let mut sections: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    let mut towns = Towns::default();
    for placed in sound(facts) {
        let mut records = placed.followers.clone();
        let mut run = |section: String, first: Field, count: Field, name: &dyn Fn(u32) -> String| {
            let sprites = (0..count.value).zip(records.by_ref()).map(|(index, record)| {
                let sprite = facts.data(placed.spelled(Field { value: first.value + index, ..first }, name), record);
                placed.entry(sprite.name, sprite.value)
            });
            sections.entry(section).or_default().extend(sprites);
        };
        match &placed.decoded.action {
            Action::ReplaceBase(runs) => {
                runs.iter().for_each(|&(count, first)| run("base sprites".to_owned(), first, count, &number));
            }
            Action::ReplaceAdded { kind, count, offset } => {
                let blocks = SPRITE_BLOCKS.iter().filter(|block| block.kind == kind.byte());
                let name = blocks
                    .max_by_key(|block| block.count)
                    .map_or_else(|| number(kind.value), |block| block.name.to_owned());
                run(format!("added sprites {name}"), offset.unwrap_or_default(), *count, &number);
            }
            Action::Glyphs(runs) => {
                for glyphs in runs {
                    let section = format!("font {}", named(FONT_SIZES, glyphs.font.value));
                    run(section, glyphs.first, glyphs.count, &|code| format!("U+{code:04X}"));
                }
            }
            Action::Translations { grf, strings } => {
                let language = strings::language(strings.language.byte(), LANGUAGE_IDS_SINCE);
                let texts = (strings.first.value..).zip(&strings.texts);
                let texts = texts
                    .map(|(id, text)| placed.entry(format!("string 0x{id:04X} in {language}"), quoted(text.bytes)));
                sections.entry(format!("translations for {}", placed.spelled(*grf, label))).or_default().extend(texts);
            }
            Action::Strings { strings, .. }
                if placed.decoded.length < placed.bytes.len() && placed.decoded.has_cut_string() =>
            {
                let rest = &placed.bytes[placed.decoded.length..];
                let rest = placed.entry(
                    format!("after 0x{:04X}", strings.first.value),
                    quoted(rest.strip_suffix(&[0]).unwrap_or(rest)),
                );
                sections.entry("text that a 00 inside a code cuts off".to_owned()).or_default().push(rest);
            }
            Action::TownNames { id, names, parts } => {
                let mut name = Translations::default();
                for (language, text) in names {
                    name.add(strings::language(language.byte(), placed.version), text.bytes, &placed.guards);
                }
                towns.add(placed, *id, (!names.is_empty()).then(|| name.entry("name")), parts);
            }
            _ => {}
        }
    }
    sections.insert("town names".to_owned(), towns.entries);
    sections.insert(
        "sprites".to_owned(),
        facts.loose.iter().map(|&record| facts.data(record.to_string(), record)).collect(),
    );
    let filled = sections.into_iter().filter(|(_, entries)| !entries.is_empty());
    filled.map(|(name, children)| Entry { name, value: String::new(), children }).collect()
}

#[derive(Default)]
struct Towns {
    entries: Vec<Entry>,
    /// The name of what each id stands for by now.
    names: BTreeMap<u32, String>,
    count: usize,
}

impl Towns {
    fn add(&mut self, placed: &Placed, id: Field, style: Option<Entry>, parts: &[NamePart]) {
        let choice = |&(probability, choice): &(Field, NameChoice)| match choice {
            NameChoice::Text(text) => Entry::new(quoted(text.bytes), placed.number(probability)),
            NameChoice::Other(id) => {
                let other = self.names.get(&id.value).cloned().unwrap_or_else(|| format!("undefined id {}", id.value));
                Entry::new("one of", format!("{other}, {}", placed.number(probability)))
            }
        };
        let part = |part: &NamePart| {
            let bits = format!("{} bits from bit {}", placed.number(part.bits), placed.number(part.first_bit));
            Entry::new("part", bits).with(part.choices.iter().map(choice))
        };
        let parts: Vec<_> = parts.iter().map(part).collect();
        self.count += 1;
        let name = format!("@town_names.{}", self.count);
        if let Some(style) = style {
            self.entries.push(placed.entry("style", name.clone()).with([style]));
        }
        self.entries.push(placed.entry(&name, "parts".to_owned()).with(parts));
        self.names.insert(id.value, name);
    }
}

/// What Action 6s write to places that the other sections have no expression for.
pub fn patches(facts: &Facts) -> Vec<Entry> {
    let mut entries = Vec::new();
    for placed in &facts.actions {
        for fill in placed.fills.iter().filter(|fill| !fill.shown.get()) {
            let action = ACTIONS.get(usize::from(placed.bytes[0])).unwrap_or(&"unknown action");
            let mut place = format!("{action}, bytes {}..{}", fill.range.start, fill.range.end.saturating_sub(1));
            if let Action::Properties { feature, first, properties, .. } = &placed.decoded.action {
                let values = properties
                    .iter()
                    .flat_map(|property| (first.value..).zip(&property.values).map(|value| (property.row, value)));
                if let Some((row, (id, (range, _)))) =
                    values.into_iter().find(|(_, (_, (range, _)))| range.contains(&fill.range.start))
                {
                    let noun = feature.feature().map_or("", |feature| feature.info().noun);
                    place = format!("{noun} {id}, {} from byte {}", row.name, fill.range.start - range.start);
                }
            }
            entries.push(placed.entry(place, format!("{}{}", if fill.adds { "plus " } else { "" }, fill.value)));
        }
    }
    entries
}

/// How many bytes are left over or cannot be read, and a line for each action that has some.
pub fn unexplained(facts: &Facts) -> (usize, Vec<Entry>) {
    let (mut count, mut entries) = (0, Vec::new());
    for placed in &facts.actions {
        let (name, bytes) = match placed.decoded.fault {
            Some(_) => ("unreadable".to_owned(), placed.bytes),
            None if placed.decoded.length == placed.bytes.len() || placed.decoded.has_cut_string() => continue,
            None => (format!("after an Action {:X}", placed.bytes[0]), &placed.bytes[placed.decoded.length..]),
        };
        count += bytes.len();
        entries.push(placed.entry(name, hexadecimal(bytes)));
    }
    (count, entries)
}
