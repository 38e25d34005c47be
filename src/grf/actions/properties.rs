//! Action 0, whose values are read as their rows in the spec say.

use super::reader::Reader;
use super::{Action, FaultKind, Field, LayoutSprite, Text, TileLayout};
use crate::spec::{Feature, Layout, Property, UNKNOWN_PROPERTY};
use std::ops::Range;

const WHAT: &str = "a property's value";

/// One property for each of an action's items.
#[derive(Clone, Debug)]
pub struct Assignment<'a> {
    pub number: Field,
    pub row: &'static Property,
    /// Its number is one that the file has mapped in JGR's patchpack, and a length stands before each value.
    pub is_mapped: bool,
    pub values: Values<'a>,
}

/// A value for each item, with its bytes. Nearly every action is for one item, and then nothing is allocated.
#[derive(Clone, Debug)]
pub enum Values<'a> {
    One((Range<usize>, Value<'a>)),
    Several(Vec<(Range<usize>, Value<'a>)>),
}

impl<'a> std::ops::Deref for Values<'a> {
    type Target = [(Range<usize>, Value<'a>)];

    fn deref(&self) -> &Self::Target {
        match self {
            Values::One(value) => std::slice::from_ref(value),
            Values::Several(values) => values,
        }
    }
}

impl<'v, 'a> IntoIterator for &'v Values<'a> {
    type Item = &'v (Range<usize>, Value<'a>);
    type IntoIter = std::slice::Iter<'v, (Range<usize>, Value<'a>)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Number(Field),
    Label(Field),
    Bytes(&'a [u8]),
    Text(Text<'a>),
    List(Vec<Value<'a>>),
    /// A part of a value that its own numbers tell from the others: a size of station, a bridge's table, a name.
    Numbered(Vec<Field>, Box<Value<'a>>),
    /// The ground comes first.
    Sprites(Vec<LayoutSprite>),
    /// The size in bytes that they claim, and the layouts.
    Tiles(Field, Vec<TileLayout>),
}

impl<'a> Reader<'a, '_> {
    pub(super) fn properties(&mut self) -> Action<'a> {
        let (feature, promised) = (self.feature(), self.shape("the number of properties"));
        let (items, first) = (self.shape("the number of items"), self.extended("the first id"));
        // The game stops without complaint where the sprite does.
        let mut properties = Vec::with_capacity(self.left().min(promised.value as usize));
        properties.extend((0..promised.value).map_while(|_| {
            let (feature, number) = (feature.feature()?, (self.left() > 0).then(|| self.shape("a property"))?);
            if let Some(mapping) = self.mappings.property(feature, number.byte()) {
                return Some(self.mapped_assignment(number, mapping.property(), items.value));
            }
            let row = feature.property_by_number(number.byte());
            let Some(row) = row.or_else(|| self.numbered_by_patchpack(feature, number.byte())) else {
                self.fail(FaultKind::UnknownProperty(feature), number);
                return None;
            };
            let placed = |reader: &mut Self| {
                let (start, value) = (reader.at, reader.value(row.layout));
                (start..reader.at, value)
            };
            let values = match items.value {
                1 => Some(placed(self)).filter(|_| self.is_sound()).map_or(Values::Several(Vec::new()), Values::One),
                count => Values::Several(self.list(count, placed)),
            };
            Some(Assignment { number, row, is_mapped: false, values })
        }));
        Action::Properties { feature, promised, items, first, properties }
    }

    fn numbered_by_patchpack(&self, feature: Feature, number: u8) -> Option<&'static Property> {
        let mut rows = feature.patchpack_properties().iter().filter(|_| self.mappings.is_for_patchpack());
        rows.find(|row| row.number == Some(number))
    }

    /// The lengths let the patchpack pass over a property that it does not know, or whose value has the wrong size.
    fn mapped_assignment(&mut self, number: Field, row: Option<&'static Property>, items: u32) -> Assignment<'a> {
        let raw = self.list(items, |reader| {
            let (length, start) = (reader.count(Layout::Extended) as usize, reader.at);
            (start..start + length, Value::Bytes(reader.take(length, WHAT)))
        });
        let end = self.at;
        let typed = |row: &'static Property| {
            let value = |(range, bytes): &(Range<usize>, Value<'a>)| {
                self.at = range.start;
                let value = match (row.layout, range.len()) {
                    // The patchpack takes lists of several lengths.
                    (Layout::Bytes(_), _) => bytes.clone(),
                    (Layout::Byte, 1) | (Layout::Word, 2) | (Layout::Dword | Layout::Label, 4) => {
                        self.value(row.layout)
                    }
                    _ => return None,
                };
                Some((range.clone(), value))
            };
            Some((row, raw.iter().map(value).collect::<Option<_>>()?))
        };
        let (row, values) = row.and_then(typed).unwrap_or((&UNKNOWN_PROPERTY, raw));
        self.at = end;
        Assignment { number, row, is_mapped: true, values: Values::Several(values) }
    }

    #[inline(always)]
    fn value(&mut self, layout: Layout) -> Value<'a> {
        match layout {
            Layout::Byte => Value::Number(self.byte(WHAT)),
            Layout::Word => Value::Number(self.word(WHAT)),
            Layout::Dword => Value::Number(self.dword(WHAT)),
            _ => self.rarer_value(layout),
        }
    }

    fn rarer_value(&mut self, layout: Layout) -> Value<'a> {
        match layout {
            Layout::Byte | Layout::Word | Layout::Dword => self.value(layout),
            Layout::Extended => Value::Number(self.extended(WHAT)),
            Layout::Label => Value::Label(self.dword(WHAT)),
            Layout::Bytes(count) => Value::Bytes(self.take(count.into(), WHAT)),
            Layout::Text => Value::Text(self.text(WHAT)),
            Layout::List { count, element } => {
                let count = self.count(*count);
                self.values(count, *element)
            }
            Layout::Matrix => {
                let (rows, columns) = (self.count(Layout::Byte), self.count(Layout::Byte));
                Value::List(self.list(rows, |reader| reader.values(columns, Layout::Word)))
            }
            Layout::Platforms => Value::List(self.until(|reader| {
                // The game also takes the end of the sprite for the end of the list.
                let sizes = (reader.left() > 0).then(|| [(); 2].map(|()| reader.shape("the size of a station")))?;
                let tiles = Some(sizes[0].value * sizes[1].value).filter(|&tiles| tiles > 0)?;
                Some(Value::Numbered(sizes.to_vec(), Box::new(Value::Bytes(reader.take(tiles as usize, WHAT)))))
            })),
            Layout::IndustryLayouts | Layout::AirportLayouts => {
                let (count, size) = (self.count(Layout::Byte), self.dword("the size of the layouts"));
                Value::Tiles(size, self.list(count, |reader| reader.tile_layout(layout == Layout::AirportLayouts)))
            }
            Layout::SpriteLayouts | Layout::AdvancedSpriteLayouts => {
                let count = self.count(Layout::Extended);
                Value::List(self.list(count, |reader| {
                    if layout == Layout::SpriteLayouts {
                        return Value::Sprites(reader.station_layout());
                    }
                    let sprites = reader.count(Layout::Byte);
                    Value::Sprites(reader.layout(sprites, false))
                }))
            }
            Layout::BridgeTables => {
                let mut table = self.byte("the first table");
                Value::List(self.counted("the number of tables", |reader| {
                    let numbered = Value::Numbered(vec![table], Box::new(reader.values(32, Layout::Dword)));
                    table.value += 1;
                    numbered
                }))
            }
            Layout::NumberedNames => Value::List(self.until(|reader| {
                let id = Some(reader.byte("an id, or the 00 after the last")).filter(|id| id.value != 0)?;
                Some(Value::Numbered(vec![id], Box::new(Value::Text(reader.text("a name")))))
            })),
        }
    }

    fn values(&mut self, count: u32, element: Layout) -> Value<'a> {
        Value::List(self.list(count, |reader| reader.value(element)))
    }

    fn count(&mut self, layout: Layout) -> u32 {
        let Value::Number(count) = self.value(layout) else { unreachable!("the spec's counts are numbers") };
        self.decides(count).value
    }
}
