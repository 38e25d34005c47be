//! The properties whose value is an array.

use super::Encoder;
use super::numbers::Encoded;
use crate::lang;
use crate::nml::lower::output::draft::Draft;
use crate::nml::model::{Op, Value, fitting};
use crate::spec::{BRIDGE_HEADS, Encoding, Layout, Property, Table};
use indexmap::IndexMap;
use std::ops::RangeInclusive;

const BYTE: RangeInclusive<i32> = -0x80..=0xFF;
const WORD: RangeInclusive<i32> = -0x8000..=0xFFFF;
pub const ANY: RangeInclusive<usize> = 0..=usize::MAX;
/// For an industry, a house or a tile.
pub const MAX_CARGOS: usize = 16;
/// A station's first eight tiles have their flags as bits of three older properties.
const OLD_STATION_TILES: usize = 8;

impl Encoder<'_> {
    /// `None` after an error.
    pub fn encode_list(&mut self, row: &Property, value: Value) -> Option<Encoded> {
        let length = self.values.array(value).map(<[Value]>::len);
        let applies = match row.encoding {
            Encoding::AllClasses | Encoding::Platforms => value.int().is_none(),
            Encoding::CopyStation => value.int().is_some(),
            Encoding::OnlyElement => length.is_none_or(|length| length == 1),
            Encoding::SeveralElements => length.is_some_and(|length| length != 1),
            Encoding::TileFlagBit(_) => length.is_none_or(|length| length <= OLD_STATION_TILES),
            Encoding::TileFlags => length.is_some_and(|length| length > OLD_STATION_TILES),
            _ => true,
        };
        if !applies {
            return Some(Encoded::Nothing);
        }
        let mut draft = Draft::default();
        match self.write_list(&mut draft, row, value)? {
            Some(number) => Some(Encoded::Number(number)),
            None => Some(Encoded::Bytes(Box::new(draft))),
        }
    }

    /// Writes the bytes, or else gives the one number that the array packs into.
    fn write_list(&mut self, draft: &mut Draft, row: &Property, value: Value) -> Option<Option<Value>> {
        match row.encoding {
            Encoding::Array | Encoding::SeveralElements => {
                let length = if let Layout::Bytes(size) = row.layout { size.into()..=size.into() } else { ANY };
                let bytes = self.constants(value, length, BYTE)?;
                self.counted_list(draft, row.layout, &bytes, 1);
            }
            Encoding::TileArray | Encoding::TileFlags => {
                let bytes = self.tile_values(value)?;
                self.counted_list(draft, row.layout, &bytes, 1);
            }
            Encoding::Badges => {
                let labels = self.each(value, ANY, Self::literal)?;
                let badges = labels.iter().map(|label| {
                    self.model
                        .find_label(Table::Badge, label, self.report.at, &mut self.report.diagnostics)
                        .map(i32::from)
                });
                let badges: Vec<i32> = badges.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
                self.counted_list(draft, row.layout, &badges, 2);
            }
            Encoding::Labels => {
                let labels = self.each(value, ANY, |encoder, label| {
                    let label = lang::label(&encoder.literal(label)?);
                    label.map_or_else(|message| encoder.report.refuse("bad-label", message), |label| Some(label as i32))
                })?;
                self.counted_list(draft, row.layout, &labels, 4);
            }
            Encoding::Text => match lang::ascii_literal(&self.literal(value)?) {
                Ok(text) => _ = draft.text(&text),
                Err(message) => return self.report.refuse("bad-label", message),
            },
            Encoding::Acceptance => {
                let pairs = self.each(value, 0..=MAX_CARGOS, |encoder, pair| {
                    let pair = encoder.elements(pair, 2..=2)?;
                    // A tile that accepts everything can take a cargo back with a negative amount.
                    Some(encoder.constant(pair[0], 0..=0xFF)? | encoder.constant(pair[1], BYTE)? << 8)
                })?;
                self.counted_list(draft, row.layout, &pairs, 2);
            }
            Encoding::PillarPlaces => {
                let pairs = self.each(value, BRIDGE_HEADS..=BRIDGE_HEADS, |encoder, pair| {
                    encoder.constants(pair, 2..=2, 0..=0xFF).map(|along| along[0] | along[1] << 8)
                })?;
                self.counted_list(draft, row.layout, &pairs, 2);
            }
            Encoding::CopyStation => _ = draft.short_extended(self.constant(value, 0..=0xFFFF)? as u16),
            Encoding::Platforms => self.platforms(draft, value)?,
            Encoding::IndustryLayouts | Encoding::AirportLayouts => self.tile_layouts(draft, value, row.encoding)?,
            Encoding::CargoTypes(table) => self.cargo_types(value)?.write(draft, table),
            _ => return self.packed(row.encoding, value).map(Some),
        }
        Some(None)
    }

    fn packed(&mut self, encoding: Encoding, value: Value) -> Option<Value> {
        let is_array = self.values.array(value).is_some();
        Some(Value::Int(match encoding {
            Encoding::AnyClasses | Encoding::OnlyElement if !is_array => self.constant(value, WORD)?,
            Encoding::OnlyElement => self.constants(value, 1..=1, BYTE)?[0],
            Encoding::AnyClasses => self.constants(value, 2..=2, WORD)?[0],
            Encoding::AllClasses => self.constants(value, 2..=2, WORD)?[1],
            Encoding::Animation { loop_bit, max_frames } => {
                let pair = self.elements(value, 2..=2)?;
                self.constant(pair[0], 0..=1)? << loop_bit | (self.constant(pair[1], 1..=max_frames.into())? - 1)
            }
            Encoding::YearWords => {
                let years = self.elements(value, 2..=2)?;
                self.constant(years[0], 0..=0xFFFF)? | self.constant(years[1], WORD)? << 16
            }
            Encoding::Size => self.constants(value, 2..=2, 1..=15).map(|size| size[1] << 4 | size[0])?,
            Encoding::TileFlagBit(bit) => {
                self.tile_values(value)?.into_iter().rfold(0, |mask, flags| mask << 1 | flags >> bit & 1)
            }
            Encoding::Production(index) => {
                self.constants(value, 0..=2, BYTE)?.get(usize::from(index)).copied().unwrap_or(0)
            }
            Encoding::InputMultipliers => {
                self.each(value, 0..=2, Self::multiplier)?.into_iter().rfold(0, |both, one| both << 16 | one)
            }
            _ => return self.packed_at_load_time(encoding, value),
        }))
    }

    fn packed_at_load_time(&mut self, encoding: Encoding, value: Value) -> Option<Value> {
        use Op::*;
        let mut wholes = |length, range: RangeInclusive<i32>| {
            self.each(value, length, |encoder, element| encoder.whole_within(element, "each value", range.clone()))
        };
        Some(match encoding {
            Encoding::Padded(length) => {
                let mut bytes = wholes(0..=length.into(), BYTE)?;
                bytes.resize(length.into(), 0xFF.into());
                self.pack_bytes(&bytes)
            }
            Encoding::Colours => {
                let colours = wholes(4..=4, 0..=15)?;
                self.pack_bytes(&colours)
            }
            Encoding::CargoMask => {
                wholes(ANY, 0..=31)?.into_iter().fold(0.into(), |mask, cargo| self.values.with_bit(mask, cargo))
            }
            Encoding::Year(index) => self.each(value, 2..=2, Self::whole)?[usize::from(index)],
            Encoding::YearBytes => {
                let years = self.each(value, 2..=2, Self::whole)?;
                let [first, last] =
                    [years[0], years[1]].map(|year| self.values.chain(year, [(Subtract, 1920), (Max, 0), (Min, 0xFF)]));
                let last = self.values.binary(ShiftLeft, last, 8);
                self.values.binary(Or, last, first)
            }
            // The climates go in the top bits, but for "above the snow line", which is in its place already.
            Encoding::Availability => {
                let masks = wholes(2..=2, WORD)?;
                let (climates, snow) = (
                    self.values.chain(masks[1], [(And, 0xF), (ShiftLeft, 12)]),
                    self.values.binary(And, masks[1], 0x800),
                );
                let with_zones = self.values.binary(Or, climates, masks[0]);
                self.values.binary(Or, with_zones, snow)
            }
            _ => return self.report.refuse("wrong-type", "this property cannot be set in NML"),
        })
    }

    fn pack_bytes(&mut self, bytes: &[Value]) -> Value {
        (0..).zip(bytes).fold(0.into(), |packed, (index, &byte)| {
            let shifted = self.values.chain(byte, [(Op::And, 0xFF), (Op::ShiftLeft, 8 * index)]);
            self.values.binary(Op::Or, packed, shifted)
        })
    }

    fn counted_list(&mut self, draft: &mut Draft, layout: Layout, elements: &[i32], size: u8) {
        match layout {
            Layout::List { count: Layout::Byte, .. } => draft.byte(self.report.count(elements.len(), "values")),
            Layout::List { count: Layout::Extended, .. } => draft.extended(elements.len() as u16),
            Layout::List { .. } => draft.word(elements.len() as u16),
            _ => draft,
        };
        for &element in elements.iter() {
            draft.number(element, size);
        }
    }

    pub fn elements(&mut self, value: Value, length: RangeInclusive<usize>) -> Option<Vec<Value>> {
        let length = *length.start()..=(*length.end()).min(0xFFFF);
        match self.values.array(value) {
            Some(elements) if length.contains(&elements.len()) => Some(elements.to_vec()),
            _ if value == Value::Invalid => None,
            _ => match (*length.start(), *length.end()) {
                (0, 0xFFFF) => self.report.refuse("wrong-type", "expected an array"),
                (least, most) if least == most => {
                    self.report.refuse("wrong-type", format!("expected an array of {most} values"))
                }
                (least, most) => {
                    self.report.refuse("wrong-type", format!("expected an array of {least} to {most} values"))
                }
            },
        }
    }

    fn each<T>(
        &mut self,
        value: Value,
        length: RangeInclusive<usize>,
        mut read: impl FnMut(&mut Self, Value) -> Option<T>,
    ) -> Option<Vec<T>> {
        self.elements(value, length)?.into_iter().map(|element| read(self, element)).collect()
    }

    fn constant(&mut self, value: Value, range: RangeInclusive<i32>) -> Option<i32> {
        let whole = self.whole_within(value, "a value here", range)?;
        whole
            .int()
            .or_else(|| self.report.refuse("not-constant", "the values of this property must be known when compiling"))
    }

    pub fn constants(
        &mut self,
        value: Value,
        length: RangeInclusive<usize>,
        range: RangeInclusive<i32>,
    ) -> Option<Vec<i32>> {
        self.each(value, length, |encoder, element| encoder.constant(element, range.clone()))
    }

    fn literal(&mut self, value: Value) -> Option<String> {
        match value {
            Value::Text(text) => Some(self.values.texts[text].to_owned()),
            Value::Invalid => None,
            _ => self.report.refuse("wrong-type", "expected a label in quotes"),
        }
    }

    pub fn fraction(&mut self, value: Value, scale: f64, most: i64) -> Option<i32> {
        let number = self.values.number(value).or_else(|| self.constant(value, WORD).map(f64::from))?;
        fitting(&mut self.report.diagnostics, (number * scale).trunc(), 0..=most, self.report.at)?;
        Some((number * scale) as i32)
    }

    pub fn multiplier(&mut self, value: Value) -> Option<i32> {
        self.fraction(value, 256.0, 0xFFFF)
    }

    fn tile_values(&mut self, value: Value) -> Option<Vec<i32>> {
        let values = self.constants(value, ANY, BYTE)?;
        if values.len() % 2 == 0 {
            Some(values)
        } else {
            self.report.refuse("wrong-type", "expected values in pairs, one for each direction")
        }
    }

    fn platforms(&mut self, draft: &mut Draft, value: Value) -> Option<()> {
        let layouts = self.each(value, 1..=usize::MAX, |encoder, layout| {
            encoder.each(layout, 1..=0xFF, |encoder, platform| encoder.constants(platform, 1..=0xFF, BYTE))
        })?;
        if layouts.iter().any(|platforms| platforms.iter().any(|platform| platform.len() != platforms[0].len())) {
            return self.report.refuse("wrong-type", "the platforms of a layout must all have the same length");
        }
        let by_size: IndexMap<_, _> =
            layouts.iter().map(|platforms| ([platforms[0].len() as u8, platforms.len() as u8], platforms)).collect();
        for (size, platforms) in by_size {
            // The lowest bit is the direction, which the game adds.
            draft.all(&size).bytes.extend(platforms.iter().flatten().map(|&tile| tile as u8 & 0xFE));
        }
        draft.word(0);
        Some(())
    }
}
