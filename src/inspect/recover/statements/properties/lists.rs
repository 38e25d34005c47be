//! The properties whose value is an array.

use super::numbers::decimal;
use super::{Given, Rest};
use crate::grf::actions::Value;
use crate::inspect::recover::Recovery;
use crate::inspect::recover::names::quoted_label;
use crate::inspect::recover::texts::spelling::literal;
use crate::inspect::recover::values::Expr;
use crate::inspect::recover::values::print::At;
use crate::spec::{BRIDGE_HEADS, Encoding, Notation, Property, Table};

/// An array that is longer than this gets lines of about this length.
const LONGEST_LINE: usize = 90;
/// For an industry, a house or a tile.
const MOST_CARGOS: usize = 16;
/// A station with no more tiles than this has their flags in three masks.
const OLD_STATION_TILES: usize = 8;

pub fn array(elements: impl IntoIterator<Item = String>) -> String {
    let elements: Vec<String> = elements.into_iter().collect();
    if elements.iter().map(|element| element.len() + 2).sum::<usize>() <= LONGEST_LINE {
        return format!("[{}]", elements.join(", "));
    }
    let (mut out, mut room) = ("[".to_owned(), 0);
    for element in elements {
        let is_first = element.len() >= room || element.contains('(');
        room = if is_first { LONGEST_LINE } else { room }.saturating_sub(element.len() + 2);
        out.extend([if is_first { "\n    " } else { " " }, &element.replace('\n', "\n    "), ","]);
    }
    out + "\n]"
}

/// A number of 256ths.
pub fn multiplier(stored: u32) -> String {
    decimal(f64::from(stored) / 256.0, stored.into(), |factor| (factor * 256.0).trunc())
}

/// The numbers of a list, however deep.
fn numbers(value: &Value) -> Vec<u32> {
    match value {
        Value::Number(field) | Value::Label(field) => vec![field.value],
        Value::Bytes(bytes) => bytes.iter().map(|&byte| byte.into()).collect(),
        Value::List(values) => values.iter().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

/// A list of pairs of bytes has them as bytes or as words.
fn pairs(bytes: &[u8], value: &Value) -> Vec<[u8; 2]> {
    let count = if let Value::List(pairs) = value { pairs.len() } else { 0 };
    bytes[bytes.len() - 2 * count..].as_chunks().0.to_vec()
}

impl Recovery<'_> {
    fn element(&self, row: &Property, index: usize, number: u32) -> String {
        match row.notation {
            Notation::Index(table) if number < 0xFF || table != Table::Cargo => self.names.label(table, number),
            _ if number == 0xFF && matches!(row.encoding, Encoding::Padded(_)) => "0xFF".to_owned(),
            _ => self.sorted(row.sort_of_element(index), number),
        }
    }

    pub(super) fn array(&mut self, mut elements: Vec<Expr>, row: Option<&Property>, node: usize) -> String {
        let is_padded = row.is_some_and(|row| matches!(row.encoding, Encoding::Padded(_)));
        while elements.pop_if(|last| is_padded && self.exprs.constant(*last) == Some(0xFF)).is_some() {}
        array(elements.into_iter().enumerate().map(|(index, element)| match self.exprs.constant(element).zip(row) {
            Some((number, row)) => self.element(row, index, number),
            None => self.text(element, At::node(node)),
        }))
    }

    pub(super) fn list_property(&mut self, given: &Given, rest: &Rest) -> Option<String> {
        let (row, all, bytes) =
            (given.row, numbers(given.value), &self.graph.nodes[rest.node].bytes[given.place.clone()]);
        if let Encoding::Padded(_) = row.encoding {
            let field = |(at, value)| crate::grf::actions::Field { value, at: at as u32, size: 1, patched: true };
            let elements = given.place.clone().zip(all).map(|byte| self.field(rest.node, field(byte))).collect();
            return Some(self.array(elements, Some(row), rest.node));
        }
        (!self.loading.fills(rest.node).touch(&given.place)).then_some(())?;
        let elements = |row| array(all.iter().enumerate().map(|(index, &number)| self.element(row, index, number)));
        Some(match (row.encoding, given.value) {
            (Encoding::Array, _) => elements(row),
            (Encoding::SeveralElements, _) if all.len() != 1 => elements(row),
            (Encoding::TileArray, _) if all.len() % 2 == 0 => elements(row),
            (Encoding::TileFlags, _) if all.len() % 2 == 0 && all.len() > OLD_STATION_TILES => {
                elements(&rest.feature.property(row.name)?[0])
            }
            (Encoding::Badges, _) => {
                let label = |&index: &u32| {
                    self.names.label_in_quotes(Table::Badge, self.names.first_with_label(Table::Badge, index))
                };
                array(all.iter().map(label).collect::<Option<Vec<_>>>()?)
            }
            (Encoding::Labels, _) => array(all.iter().copied().map(quoted_label)),
            (Encoding::Text, Value::Text(text)) if text.bytes.is_ascii() => literal(text.bytes),
            (Encoding::Acceptance, _) => {
                let pairs = Some(pairs(bytes, given.value)).filter(|pairs| pairs.len() <= MOST_CARGOS)?;
                array(pairs.iter().map(|&[cargo, amount]| {
                    format!("[{}, {}]", self.names.label(Table::Cargo, cargo.into()), amount as i8)
                }))
            }
            (Encoding::PillarPlaces, _) => {
                let pairs = Some(pairs(bytes, given.value)).filter(|pairs| pairs.len() == BRIDGE_HEADS)?;
                array(pairs.iter().map(|pair| array(pair.map(|mask| self.sorted(row.sort, mask.into())))))
            }
            (Encoding::Platforms, Value::List(layouts)) if !layouts.is_empty() => {
                array(layouts.iter().map(platforms).collect::<Option<Vec<_>>>()?)
            }
            (Encoding::IndustryLayouts | Encoding::AirportLayouts, Value::Tiles(_, layouts)) => {
                self.tile_layouts(layouts, rest)?
            }
            _ => return None,
        })
    }

    /// An industry's four lists: what it produces, what it accepts, its rates, and what each cargo is turned into.
    pub(super) fn cargo_types(&mut self, rows: &[Property], rest: &mut Rest) -> Option<String> {
        let mut lists = Vec::new();
        for row in rows {
            let given = rest.take(row.number).filter(|given| !self.loading.fills(rest.node).touch(&given.place))?;
            lists.push(given.value);
        }
        let [produced, accepted, rates, factors] = [0, 1, 2, 3].map(|at| numbers(lists[at]));
        let labels = |cargos: &[u32]| {
            let is_new = |(index, cargo): (usize, &u32)| index < MOST_CARGOS && !cargos[..index].contains(cargo);
            cargos.iter().enumerate().all(is_new).then_some(())?;
            cargos.iter().map(|&cargo| self.names.label_in_quotes(Table::Cargo, cargo)).collect::<Option<Vec<_>>>()
        };
        let (produced, accepted) = (labels(&produced)?, labels(&accepted)?);
        let is_whole = matches!(lists[3], Value::List(rows) if rows.len() == accepted.len())
            && factors.len() == accepted.len() * produced.len();
        (rates.len() == produced.len() && (is_whole || factors.is_empty())).then_some(())?;
        let mut elements: Vec<String> =
            produced.iter().zip(rates).map(|(cargo, rate)| format!("produce_cargo({cargo}, {rate})")).collect();
        for (index, cargo) in accepted.iter().enumerate() {
            let own = factors.iter().skip(index * produced.len()).zip(&produced).filter(|it| *it.0 > 0);
            let products: String =
                own.map(|(&factor, product)| format!(", produce_cargo({product}, {})", multiplier(factor))).collect();
            elements.push(format!("accept_cargo({cargo}{products})"));
        }
        Some(array(elements))
    }
}

fn platforms(layout: &Value) -> Option<String> {
    let Value::Numbered(size, tiles) = layout else { return None };
    let tiles = Some(numbers(tiles)).filter(|tiles| tiles.iter().all(|tile| tile % 2 == 0))?;
    Some(array(tiles.chunks(size[0].value as usize).map(|platform| array(platform.iter().map(u32::to_string)))))
}
