//! An item's names and properties, in an order that keeps only as much of the file's as can matter.

use super::Style;
use super::facts::Facts;
use super::outline::{Outline, Role};
use super::patchpack::{property_name, property_order};
use super::phrase::{Mark, Phrase};
use super::strings::Translations;
use super::values::Shown;
use crate::graph::{self, Item, Property};
use crate::grf::actions::{Field, Value};
use crate::spec::{self, Aspect, Encoding, Feature, Notation, Operation, Table};

/// The bit of a road vehicle's flags that makes it a tram.
const TRAM: u32 = 1;
/// NML writes a road vehicle's speed in quarters from here up, and a ship's in a word.
const LEAST_QUARTERS: u32 = 64;
const LEAST_WIDE: u32 = 255;

pub const TOO_EARLY: &str = ", before the item is defined";

/// Writes an item's names and properties, and gives its name as plain text.
pub fn of_item(facts: &Facts, feature: Feature, item: &Item, out: &mut Outline) -> Option<String> {
    let (values, is_old) = (&facts.graph.values, facts.style.is_old());
    let mut name = None;
    for (word, texts, role) in [("classname", &item.class_name, Role::Plain), ("name", &item.name, Role::Name)] {
        if !texts.is_empty() {
            let (line, translations) = (out.lines.len(), Translations::new(texts, values));
            translations.write(out, 1, word, None, values);
            out.lines[line].role = role;
            name = translations.plain().filter(|_| role == Role::Name);
        }
    }
    if let Some(record) = item.sound {
        out.line(1, "file", facts.data(record));
    }
    let too_early = if is_old { 0 } else { item.properties.iter().position(|it| row(it).first).unwrap_or(0) };
    let shown = |(index, property): (usize, &Property<'_>)| {
        (
            index >= too_early,
            index,
            Shown::new(facts.at(facts.graph.node(property.node.record)), feature, row(property)),
        )
    };
    let mut all: Vec<_> = item.properties.iter().enumerate().map(shown).collect();
    all.sort_by_key(|(is_in_time, _, shown)| (*is_in_time, shown.spelling.kind));
    let (mut previous, mut next) = (out.lines.len()..out.lines.len(), 0);
    while let Some((is_in_time, index, shown)) = all.get_mut(next).map(|it| (it.0, it.1, it.2.clone())) {
        let (property, mut shown) = (item.properties[index], shown);
        let together = all[next..].iter().map(|it| &item.properties[it.1]).take(if is_old { 0 } else { 3 });
        let parts =
            together.map_while(|it| Some((row(it), known(it).filter(|_| it.node.record == property.node.record)?)));
        let whole = whole(&parts.collect::<Vec<_>>());
        let high = all.get(next + 1).map(|it| &item.properties[it.1]).filter(|_| !is_old);
        let calculated = high.and_then(|high| calculated_whole(facts, &property, high));
        next += whole.map_or(1 + usize::from(calculated.is_some()), |whole| whole.parts);
        if !is_old && is_implied(item, &property) {
            continue;
        }
        match whole {
            None if let Some(value) = calculated => {
                let name = Whole { parts: 2, row: shown.row, value: 0 }.name(facts.style);
                shown.placed.line(out, 1, name, Mark::Value(value));
            }
            Some(whole) => _ = shown.placed.line(out, 1, whole.name(facts.style), whole.words(&shown, feature)),
            None => {
                if !is_old && (feature, shown.row.aspect) == (Feature::RoadVehicles, Some(Aspect::TrackType)) {
                    let mut flags = item.properties.iter().filter(|it| row(it).aspect == Some(Aspect::Flags));
                    let is_tram = flags.any(|flags| known(flags).is_some_and(|flags| flags & TRAM != 0));
                    shown.table = Some(if is_tram { Table::Tram } else { Table::Road });
                }
                shown.write(property_name(facts, feature, property.assignment, shown.name()), property.value, out)
            }
        }
        if !is_in_time {
            out.add(TOO_EARLY);
        }
        if let (Value::Number(id), Some(Aspect::Name)) = (property.value, shown.row.aspect) {
            name = facts.strings.get(id.value).and_then(Translations::plain).or(name);
            out.lines[previous.end].role = Role::Name;
        }
        if !out.drop_repeat(previous.clone(), values) {
            previous = previous.end..out.lines.len();
        }
    }
    // NML clears the old mask along with these, so it is the lack of that which is shown.
    let is_uncleared = |one: &&Property| {
        refits(one) && !item.properties.iter().any(|other| other.node.record == one.node.record && is_mask(other))
    };
    let mut uncleared: Vec<_> = item.properties.iter().filter(|_| !is_old).filter(is_uncleared).collect();
    uncleared.dedup_by_key(|property| property.node.guards);
    for property in uncleared {
        facts.at(property.node).line(out, 1, "refit_mask", "not cleared");
    }
    name
}

fn row(property: &Property) -> &'static spec::Property {
    property.assignment.row
}

fn known(property: &Property) -> Option<u32> {
    if let Value::Number(field) = property.value { Field::known(*field) } else { None }
}

fn refits(property: &Property) -> bool {
    use Aspect::*;
    matches!(row(property).aspect, Some(AnyClasses | AllClasses | NoClasses | AllowedCargos | ForbiddenCargos))
}

fn is_mask(property: &Property) -> bool {
    row(property).aspect == Some(Aspect::RefitMask)
}

/// Whether it only clears the old refit mask, as NML does along with each class and list of cargos.
fn is_implied(item: &Item, property: &Property) -> bool {
    let along = || item.properties.iter().filter(|other| other.node.record == property.node.record);
    is_mask(property) && along().any(refits) && along().filter(|it| is_mask(it)).all(|mask| known(mask) == Some(0))
}

/// The least number of the properties that can undo each other, and so keep their order.
pub fn kind(feature: Feature, row: &spec::Property) -> u8 {
    use Aspect::*;
    if !row.dialect.is_plain() {
        return property_order(feature, row);
    }
    let effect = |row: &spec::Property| match row.aspect {
        Some(ShortIntroduction) => Some(Introduction),
        Some(CopiedSpriteLayouts) => Some(SpriteLayouts),
        Some(ProductionRate(_)) => Some(ProductionRates),
        Some(CallbackMask(_)) => Some(CallbackMask(0)),
        _ if row.notation == Notation::Acceptance => Some(Accepted),
        other => other,
    };
    let is_akin = |other: &&spec::Property| {
        other.name == row.name && other.encoding != Encoding::Zero
            || effect(other).is_some() && effect(other) == effect(row) && other.encoding != Encoding::Zero
            || row.overwrites.is_some() && row.overwrites == other.number
            || other.overwrites.is_some() && other.overwrites == row.number
    };
    feature.properties().filter(is_akin).filter_map(|other| other.number).min().unwrap_or(0)
}

/// A value that several of the file's properties make up.
#[derive(Clone, Copy)]
struct Whole {
    parts: usize,
    /// The one that tells what the value means.
    row: &'static spec::Property,
    value: u32,
}

/// The value that starts with the first of these properties of one action, if there is one.
fn whole(parts: &[(&'static spec::Property, u32)]) -> Option<Whole> {
    use Encoding::*;
    let &[(first, low), (second, high), ..] = parts else { return None };
    // Parts are joined only if they agree, as NML's do.
    let byte = |year: u32| year.saturating_sub(1920).min(0xFF);
    let (parts, row, value) = match (first.encoding, second.encoding, parts.get(2)) {
        (LowByte, HighByte, _) => (2, first, low | high << 8),
        (Capped, QuarterSpeed, _) if high >= LEAST_QUARTERS && low.div_ceil(4) == LEAST_QUARTERS => (2, second, high),
        (Capped, WideSpeed, _) if high >= LEAST_WIDE && low == LEAST_WIDE => (2, second, high),
        (YearBytes, Year(0), Some(&(third, last)))
            if third.encoding == Year(1) && low == byte(high) | byte(last) << 8 =>
        {
            (3, second, high | last << 16)
        }
        _ => match (first.aspect, second.aspect) {
            (Some(Aspect::CallbackMask(0)), Some(Aspect::CallbackMask(shift @ 1..))) if high != 0 => {
                (2, first, low | high << shift)
            }
            _ => return None,
        },
    };
    Some(Whole { parts, row, value })
}

/// The same for two halves that an Action 6 fills with the two bytes of one value.
fn calculated_whole(facts: &Facts, low: &Property, high: &Property) -> Option<graph::Value> {
    let values = &facts.graph.values;
    let half = |part: &Property, encoding, wanted: Operation, by: i32| {
        let &Value::Number(field) = part.value else { return None };
        let (graph::Value::Filled { kept: 0, with, .. }, fill) = part.node.filled(field)? else { return None };
        let with = if let graph::Value::Parameter { holds, .. } = values[with] { holds } else { with };
        let graph::Value::Operation(operation, whole, operand) = values[with] else { return None };
        let is_half = operation == wanted as u8 && values[operand] == graph::Value::Number(by as u32);
        (is_half && row(part).encoding == encoding).then_some((whole, (part.node.record, fill)))
    };
    let (whole, first) = half(low, Encoding::LowByte, Operation::And, 0xFF)?;
    let (same, second) = half(high, Encoding::HighByte, Operation::Shift, -8)?;
    (first.0 == second.0 && values.are_same(whole, same)).then(|| {
        facts.shown_fills.borrow_mut().extend([first, second]);
        graph::Value::Filled { kept: 0, with: whole, bytes: 2 }
    })
}

impl Whole {
    fn name(self, style: Style) -> String {
        match style {
            Style::Numbers => format!("0x{:02X} with {} more", self.row.number.unwrap_or(0), self.parts - 1),
            _ => self.row.name.to_owned(),
        }
    }

    fn words(self, first: &Shown, feature: Feature) -> Phrase {
        match self.row.encoding {
            Encoding::Year(_) => Phrase::of(("[", self.value & 0xFFFF, ", ", self.value >> 16, "]")),
            _ => Phrase::of(Shown::new(first.placed, feature, self.row).number(self.value, 2)),
        }
    }
}
