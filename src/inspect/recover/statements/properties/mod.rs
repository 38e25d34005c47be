//! Action 0 for items. The rows of the spec are read backwards, and what no name of NML fills stays NFO.

mod joined;
mod lists;
mod numbers;
mod tile_layouts;

use super::globals::is_disabling;
use crate::grf::actions::{Action, Field, Value};
use crate::inspect::recover::Recovery;
use crate::inspect::recover::chains::sprites_of;
use crate::inspect::recover::output::{Kind, Section, nfo};
use crate::inspect::recover::values::print::At;
use crate::inspect::recover::values::{Expr, Op};
use crate::nfo::text::hexadecimal;
use crate::spec::{Aspect, Encoding, Feature, Notation, Property, Spread};
use std::ops::Range;

/// One property of one item.
#[derive(Clone)]
struct Given<'a> {
    row: &'static Property,
    number: u8,
    /// The bytes of its value.
    place: Range<usize>,
    value: &'a Value<'a>,
}

/// What an action has for one item, from the property in hand on.
struct Rest<'a> {
    node: usize,
    feature: Feature,
    id: u32,
    given: Vec<Given<'a>>,
    /// The numbers of the later properties that the one in hand says too.
    joined: Vec<u8>,
}

impl<'a> Rest<'a> {
    /// The property with this number, which the one in hand is to say as well.
    fn take(&mut self, number: Option<u8>) -> Option<Given<'a>> {
        let found = self.given.iter().find(|given| Some(given.number) == number)?;
        self.joined.push(found.number);
        Some(found.clone())
    }

    fn has(&self, is_wanted: impl Fn(&Property) -> bool) -> bool {
        self.given.iter().any(|given| is_wanted(given.row))
    }
}

/// What becomes of a property.
enum Said {
    Named(&'static str, String),
    /// NML writes it by itself, or it has no effect.
    Implied,
}

impl<'a> Recovery<'a> {
    pub(super) fn item_properties(&mut self, node: usize, feature: Feature, ids: Range<u32>) -> Option<()> {
        let stored = &self.graph.nodes[node];
        // An item that has more than this keeps it among its properties.
        let is_named = feature.is_vehicle() && ids.len() == 1 && self.names.items.contains_key(&(feature, ids.start));
        if is_disabling(feature, stored) && !is_named && (1..=0x1_0000).contains(&ids.end) && !ids.is_empty() {
            if feature != Feature::Houses || ids.clone().all(|id| !self.large_houses.contains_key(&self.house_of(id).0))
            {
                self.disable(node, feature, ids);
                return Some(());
            }
        } else if self.sort(node, feature).is_some() {
            return Some(());
        }
        let Some(Action::Properties { properties, .. }) = stored.action() else { return None };
        let of_item = |id: u32| -> Vec<Given<'a>> {
            let given = properties.iter().map(|it| (it, &it.values[(id - ids.start) as usize]));
            given
                .map(|(it, (place, value))| Given {
                    row: it.row,
                    number: it.number.byte(),
                    place: place.clone(),
                    value,
                })
                .collect()
        };
        let north = |id| if feature == Feature::Houses { self.house_of(id).0 } else { id };
        ids.clone().all(|id| self.names.items.contains_key(&(feature, north(id)))).then_some(())?;
        for id in ids.clone() {
            let large = self.large_houses.get(&self.house_of(id).0).filter(|_| feature == Feature::Houses).copied();
            let tiles = match large.map(|(_, count)| (self.house_of(id).0, count)) {
                None => vec![of_item(id)],
                Some((north, count)) if ids != (north..north + count) => {
                    self.lessons.houses_by_tile.insert(north);
                    continue;
                }
                Some((north, _)) if north != id => continue,
                Some(_) => ids.clone().map(of_item).collect(),
            };
            self.properties_of(Rest { node, feature, id, given: tiles[0].clone(), joined: Vec::new() }, &tiles);
        }
        Some(())
    }

    /// `tiles` has the properties of each id of the item.
    fn properties_of(&mut self, mut rest: Rest<'a>, tiles: &[Vec<Given<'a>>]) {
        let (node, feature, id) = (rest.node, rest.feature, rest.id);
        let (mut lines, mut waiting) = (String::new(), Vec::new());
        while let Some(given) = rest.given.first().cloned() {
            let index = tiles[0].iter().position(|it| it.place == given.place).unwrap_or(0);
            rest.joined.clear();
            let said = self.property(&given, &mut rest);
            rest.given.remove(0);
            match said {
                Some(Said::Named(name, value)) => lines.extend([name, ": ", &value, ";\n"]),
                Some(Said::Implied) => {}
                None => {
                    waiting.push(index);
                    // The others can stand after the named ones, which do not change what they set.
                    if !is_independent(given.row) {
                        self.flush(&rest, &mut lines, &mut waiting, tiles);
                    }
                    continue;
                }
            }
            for number in rest.joined.iter().filter(|&&number| number != given.number) {
                rest.given.iter().position(|it| it.number == *number).map(|index| rest.given.remove(index));
            }
        }
        self.flush(&rest, &mut lines, &mut waiting, tiles);
        let is_spread = |(tile, own): (usize, &Vec<Given>)| {
            tiles[0].iter().zip(own).all(|it| self.is_spread(node, it, tile as u32))
        };
        if feature == Feature::Houses && !tiles.iter().enumerate().skip(1).all(is_spread) {
            self.lessons.houses_by_tile.insert(id);
        }
    }

    fn flush(&mut self, rest: &Rest, lines: &mut String, waiting: &mut Vec<usize>, tiles: &[Vec<Given>]) {
        if !lines.is_empty() {
            self.say(rest.node, Kind::Property(rest.feature, rest.id), None, std::mem::take(lines));
        }
        for index in std::mem::take(waiting) {
            for (id, own) in (rest.id..).zip(tiles) {
                self.property_as_nfo(rest, id, &own[index]);
            }
        }
    }

    fn property_as_nfo(&mut self, &Rest { node, feature, id: item, .. }: &Rest, id: u32, given: &Given) {
        let mut links = Vec::new();
        for sprite in sprites_of(given.value) {
            for &(_, register) in &sprite.registers[..sprite.register_count()] {
                match self.moved_register(feature, register) {
                    Ok(link) => links.extend(link),
                    Err(failure) => self.fail(node, failure.what),
                }
            }
        }
        let is_string = matches!(given.row.encoding, Encoding::String(_) | Encoding::StationString(_));
        self.texts.is_pinned |= is_string || given.row.notation == Notation::StringId;
        let start = hexadecimal(&[0x00, feature.number(), 1, 1]);
        let value = self.nfo_bytes(node, self.graph.nodes[node].bytes, given.place.clone(), links, At::node(node));
        let name = self.names.item(feature, item);
        let id = if id == item { format!("\\b*{{{name}}}") } else { format!("\\b*{id}") };
        let text = format!("// {}\n-1 * 0 {start} {id} {:02X}{value}\n", given.row.name, given.number);
        self.say(node, nfo::BLOCK, Some(Section::Of(feature)), text);
    }

    /// Whether another tile of a large house has what NML makes of the north tile's value.
    fn is_spread(&mut self, node: usize, (north, own): (&Given, &Given), tile: u32) -> bool {
        let (Value::Number(first), Value::Number(other)) = (north.value, own.value) else {
            let bytes = self.graph.nodes[node].bytes;
            return bytes[north.place.clone()] == bytes[own.place.clone()];
        };
        let (first, other) = (self.field(node, *first), self.field(node, *other));
        let expected = match north.row.spread {
            _ if north.row.encoding == Encoding::NfoOnly => other,
            Spread::Same => first,
            Spread::Fixed(value) => self.exprs.number(value.into()),
            Spread::Masked(mask) => self.exprs.apply(Op::And, first, mask.into()),
            Spread::Counting => self.exprs.apply(Op::Add, first, tile),
            Spread::BuildingFlags => self.exprs.apply(Op::And, first, numbers::HOUSE_ANIMATED),
        };
        // A computed value is taken on trust where NML derives the other from it.
        expected == other || self.exprs.constant(first).is_none() && self.exprs.constant(other).is_none()
    }

    fn property(&mut self, given: &Given<'a>, rest: &mut Rest<'a>) -> Option<Said> {
        let (row, record) = (given.row, self.graph.nodes[rest.node].record);
        match row.aspect {
            Some(Aspect::CallbackMask(_)) => {
                return self.has_plain_mask(rest.feature, rest.id).then_some(Said::Implied);
            }
            Some(Aspect::SpriteLayouts | Aspect::CopiedSpriteLayouts) => {
                return self.placed_layouts.contains(&(record, rest.id)).then_some(Said::Implied);
            }
            Some(Aspect::BridgeTables) => return self.bridge_tables(rest.node, rest.id).map(|()| Said::Implied),
            _ => {}
        }
        if rest.has(|later| later.overwrites == Some(given.number)) {
            return Some(Said::Implied);
        }
        self.joined_property(given, rest)
    }

    /// A property's number, if it is one. The flag says that it may have more bytes than the property takes.
    fn number_of(&mut self, node: usize, given: &Given, is_loose: bool) -> Option<Expr> {
        let field: Field = match *given.value {
            Value::Number(field) | Value::Label(field) => field,
            _ => return None,
        };
        let loose = self.loading.fills(node).loose(field, &mut self.exprs);
        Some(if is_loose && self.exprs.constant(loose).is_none() { loose } else { self.field(node, field) })
    }

    /// How often the file gives an item a property.
    fn times_given(&self, rest: &Rest, number: Option<u8>) -> usize {
        let all = &self.items.all[&(rest.feature, Some(rest.id))].properties;
        all.iter().filter(|it| Some(it.assignment.number.byte()) == number).count()
    }
}

fn is_independent(row: &Property) -> bool {
    use Aspect::*;
    matches!(row.aspect, Some(RefitMask | SortBefore | CallbackMask(_) | SpriteLayouts | CopiedSpriteLayouts))
}
