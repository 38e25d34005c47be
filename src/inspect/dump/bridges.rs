//! A bridge's sprite tables, with the names that a `graphics` block has for their parts.

use super::facts::{Placed, Spelled};
use super::outline::Outline;
use super::phrase::{self, Mark, Phrase, With};
use crate::game::BridgeSprite;
use crate::graph::{self, Values};
use crate::grf::actions::{Field, Value};
use crate::spec::{BRIDGE_TABLES, BridgePart, BridgeTrack, Operation};

#[derive(Clone, Copy, PartialEq)]
enum Sprite {
    /// So many after the first of the reservation that the tables use.
    Reserved(u32),
    Other(Spelled<u32>),
}

const NO_SPRITE: Sprite = Sprite::Other(Spelled::Plain(0));

/// A place of a table. An Action 6 can write either half.
#[derive(PartialEq)]
struct Entry {
    sprite: Sprite,
    palette: Sprite,
    is_recoloured: bool,
    is_transparent: bool,
    is_always_drawn: bool,
}

struct Table {
    number: usize,
    entries: Vec<Entry>,
}

struct Reader<'f> {
    placed: Placed<'f>,
    /// The first that is met.
    reservation: Option<graph::Value>,
}

/// Neighbouring tables that are equal share their lines.
pub fn tables(placed: Placed, value: &Value, depth: usize, out: &mut Outline) {
    let Value::List(tables) = value else { return };
    let mut reader = Reader { placed, reservation: None };
    let tables: Vec<_> = tables.iter().filter_map(|table| reader.table(table)).collect();
    if let Some(reservation) = reader.reservation {
        out.line(depth, "own sprites from", Mark::Value(reservation));
    }
    for equal in tables.chunk_by(|one, other| one.parts() == other.parts() && one.entries == other.entries) {
        out.line(depth, phrase::joined(equal.iter().map(Table::name), ", "), "");
        equal[0].parts().iter().for_each(|&part| equal[0].write(part, depth + 1, out));
    }
}

impl Reader<'_> {
    fn table(&mut self, table: &Value) -> Option<Table> {
        let Value::Numbered(number, places) = table else { return None };
        let Value::List(places) = &**places else { return None };
        let entry = |place: &Value| if let Value::Number(field) = place { Some(self.entry(*field)) } else { None };
        Some(Table { number: number[0].value as usize, entries: places.iter().filter_map(entry).collect() })
    }

    fn entry(&mut self, field: Field) -> Entry {
        let place = BridgeSprite(field.value);
        Entry {
            sprite: self.sprite(Field { value: place.sprite(), size: 2, ..field }),
            palette: self.sprite(Field { value: place.palette(), at: field.at + 2, size: 2, ..field }),
            is_recoloured: place.is_recoloured(),
            is_transparent: place.is_transparent(),
            is_always_drawn: place.is_always_drawn(),
        }
    }

    fn sprite(&mut self, field: Field) -> Sprite {
        let spelled = self.placed.spelled(field, |number| number);
        if let Spelled::Filled(value) = spelled
            && let Some((request, offset)) = within_reservation(&self.placed.facts.graph.values, value)
            && *self.reservation.get_or_insert(request) == request
        {
            return Sprite::Reserved(offset);
        }
        Sprite::Other(spelled)
    }
}

/// Splits a sprite's number into a reservation and a constant that is added to it.
fn within_reservation(values: &Values, mut value: graph::Value) -> Option<(graph::Value, u32)> {
    let mut offset = 0u32;
    loop {
        let (inner, added) = match value {
            graph::Value::Request { .. } => return Some((value, offset)),
            graph::Value::Filled { kept, with, bytes: 2.. } => (with, kept),
            graph::Value::Parameter { holds, .. } => (holds, 0),
            graph::Value::Operation(operation, left, right) if operation == Operation::Add as u8 => {
                let graph::Value::Number(added) = values[right] else { return None };
                (left, added)
            }
            _ => return None,
        };
        (value, offset) = (values[inner], offset.wrapping_add(added));
    }
}

impl Table {
    fn name(&self) -> String {
        BRIDGE_TABLES.get(self.number).map_or_else(|| format!("table {}", self.number), |&name| name.to_owned())
    }

    fn parts(&self) -> &'static [BridgePart] {
        BridgePart::of_table(self.number)
    }

    fn write(&self, part: BridgePart, depth: usize, out: &mut Outline) {
        let views = |track| (0..part.views()).filter_map(move |view| self.entries.get(part.place(track, view)));
        let is_shared = BridgeTrack::ALL.into_iter().all(|track| views(track).eq(views(BridgeTrack::Rail)));
        for track in BridgeTrack::ALL.into_iter().take(if is_shared { 1 } else { usize::MAX }) {
            if !(part.is_optional() && views(track).all(|entry| entry.sprite == NO_SPRITE)) {
                let name = ((!is_shared).then_some((track.name(), "_")), part.name());
                out.line(depth, name, phrase::list(views(track).map(|entry| With(|out| entry.write(out)))));
            }
        }
    }
}

impl Entry {
    fn write(&self, out: &mut Phrase) {
        self.sprite.write(out);
        out.add(self.is_recoloured.then_some(" recoloured"));
        out.add(self.is_transparent.then_some(" transparent"));
        out.add((self.palette != NO_SPRITE).then_some((" with palette ", With(|out| self.palette.write(out)))));
        out.add(self.is_always_drawn.then_some(" always drawn"));
    }
}

impl Sprite {
    fn write(self, out: &mut Phrase) {
        match self {
            Sprite::Reserved(offset) => out.add(("own ", offset)),
            Sprite::Other(number) => out.add(number),
        }
    }
}
