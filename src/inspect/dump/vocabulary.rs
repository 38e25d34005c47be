//! The author's names for numbers: labels, constants, items and settings.

use super::facts::Facts;
use super::phrase::{Bits, Mark, Phrase};
use super::{Setting, Style, strings};
use crate::graph::spelling::{Name, Number, label};
use crate::graph::{self, Items, Values};
use crate::grf::actions::{Action, Value};
use crate::inspect::run::File;
use crate::spec::parameter::FIRST_VARIABLE;
use crate::spec::{Constant, Family, Feature, Sort, Table};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// A label that loading chooses among more than these is not spelled out.
const MOST_FALLBACKS: usize = 32;

#[derive(Default)]
pub struct Vocabulary {
    labels: FxHashMap<(Table, u32), String>,
    pub settings: FxHashMap<Bits, String>,
    /// The members of each family that has been looked for.
    families: RefCell<FxHashMap<usize, Vec<&'static Constant>>>,
}

impl Vocabulary {
    pub fn new(items: &Items, values: &Values, style: Style) -> Vocabulary {
        let mut labels: std::collections::BTreeMap<(Table, u32), String> =
            items.labels.iter().filter_map(|(&place, value)| Some((place, written(value)?))).collect();
        if !style.is_old() {
            for node in &items.globals {
                let Some(Action::Properties { first, properties, .. }) = node.action() else { continue };
                for (table, property) in properties.iter().filter_map(|it| Some((super::globals::table(it.row)?, it))) {
                    for (index, (_, value)) in (first.value..).zip(&property.values) {
                        let filled = if let Value::Label(field) = value { node.filled(*field) } else { None };
                        labels.extend(filled.and_then(|it| fallbacks(it.0, values)).map(|it| ((table, index), it)));
                    }
                }
            }
            // Entries that look alike may still differ, in another table or in their conditions.
            let mut counts = FxHashMap::<(Table, String), usize>::default();
            for (&(table, _), text) in &mut labels {
                let count = counts.entry((table, text.clone())).and_modify(|count| *count += 1).or_insert(1);
                if *count > 1 {
                    *text += &format!(" ({count})");
                }
            }
        }
        Vocabulary { labels: labels.into_iter().collect(), ..Default::default() }
    }
}

fn written(value: &Value) -> Option<String> {
    match value {
        Value::Label(characters) => Some(label(characters.value)),
        Value::Text(text) => Some(strings::quoted_utf8(text.bytes)),
        _ => None,
    }
}

/// The labels that an Action 6 can write into a table, as in `"SAAE" or "ELRL"`.
fn fallbacks(filled: graph::Value, values: &Values) -> Option<String> {
    use graph::Value::{Either, Filled, Number, Parameter};
    let (mut rest, mut labels) = (filled, Vec::new());
    while labels.len() < MOST_FALLBACKS {
        rest = match rest {
            Filled { kept: 0, with: inner, bytes: 4 } | Parameter { holds: inner, .. } => values[inner],
            Either { then, otherwise, .. } => {
                let Number(first) = values[then] else { return None };
                labels.push(label(first));
                values[otherwise]
            }
            Number(last) => {
                labels.push(label(last));
                return Some(labels.join(" or "));
            }
            _ => return None,
        };
    }
    None
}

impl Facts<'_> {
    /// The label that the file's table has at an index, or else the index.
    pub fn label(&self, table: Table, index: u32) -> String {
        self.vocabulary.labels.get(&(table, index)).cloned().unwrap_or_else(|| Number(index).to_string())
    }

    /// A parameter or one of the game's variables.
    pub fn parameter(&self, number: u8) -> Phrase {
        let bits = (number.into(), 0, 32);
        if self.vocabulary.settings.contains_key(&bits) {
            Phrase::of(Mark::Setting(bits))
        } else {
            Phrase::of(Name(number))
        }
    }

    pub fn constant(&self, family: Family, value: u32) -> Option<&'static str> {
        let mut families = self.vocabulary.families.borrow_mut();
        let members = families.entry(family as usize).or_insert_with(|| family.members().collect());
        members.iter().find(|constant| constant.value as u32 == value).map(|constant| constant.name)
    }

    /// A number of some sort. A place in a table is its label in every style, since it means nothing by itself.
    pub fn sorted(&self, sort: Option<Sort>, value: u32) -> String {
        let named = match sort {
            Some(Sort::One(Family::Cargo)) if !self.style.is_old() => return self.label(Table::Cargo, value),
            _ if self.style != Style::Words => None,
            Some(Sort::One(family)) => self.constant(family, value).map(str::to_owned),
            Some(Sort::Mask(family)) => Some(bitmask(value, |bit| self.constant(family, bit))),
            _ => None,
        };
        named.unwrap_or_else(|| Number(value).to_string())
    }

    /// An id, which the source may have a name for.
    pub fn item(&self, feature: Feature, id: u32) -> Phrase {
        match u16::try_from(id) {
            Ok(id) if self.style == Style::Words => Phrase::of(Mark::Item(feature, id)),
            _ => Phrase::of(Number(id)),
        }
    }
}

pub fn bitmask<'n>(value: u32, name: impl Fn(u32) -> Option<&'n str>) -> String {
    let bits = (0..32).filter(|bit| value >> bit & 1 != 0);
    let names: Vec<_> = bits.map(|bit| name(bit).map_or_else(|| bit.to_string(), str::to_owned)).collect();
    format!("bitmask({})", names.join(", "))
}

pub fn setting_identifier<'f>(file: Option<&File<'f>>, number: u32) -> Option<&'f str> {
    file?.source.as_ref()?.settings.get(number as usize).copied()
}

/// Each setting's identifier, or else its title; and the identifiers of other parameters.
pub fn setting_names(settings: &[Setting], file: Option<&File>) -> FxHashMap<Bits, String> {
    let others = file.iter().flat_map(|file| &file.source).flat_map(|source| &source.parameters);
    let others = (0..FIRST_VARIABLE.into()).rev().zip(others).map(|(number, &name)| ((number, 0, 32), name.to_owned()));
    let mut names: FxHashMap<Bits, String> = others.collect();
    for setting in settings {
        let title = setting.name.as_ref().filter(|_| settings.iter().filter(|it| it.name == setting.name).count() == 1);
        let title = title.map(|title| format!("setting({})", strings::quoted_utf8(title.as_bytes())));
        let name = setting_identifier(file, setting.number).map(str::to_owned).or(title);
        names.extend(name.map(|name| ((setting.parameter, setting.first_bit, setting.bits), name)));
    }
    names
}

/// Lets the expressions that read a setting go by its name.
pub fn name_settings(names: &FxHashMap<Bits, String>, values: &mut Values) {
    use graph::Value::{Bit, Given, Number, Parameter};
    let given = |value| match value {
        Parameter { number, holds, .. } if values[holds] == Given(number) => Some(u32::from(number)),
        _ => None,
    };
    let named = values.iter().filter_map(|(_, value)| {
        let bits = match value {
            Bit { of, bit, .. } if let Number(bit) = values[bit] => (given(values[of])?, bit, 1),
            Parameter { number, .. } => (number.into(), 0, 32),
            _ => return None,
        };
        Some((value, names.get(&bits)?.clone()))
    });
    let named: Vec<_> = named.collect();
    named.into_iter().for_each(|(value, name)| values.name(value, name));
}
