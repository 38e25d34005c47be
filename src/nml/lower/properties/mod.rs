//! `property`: an Action 0, and the actions for the properties that do not fit into it.

mod cargo_types;
mod lists;
mod numbers;
mod tile_layouts;

use super::Lowerer;
use super::output::Skip;
use super::output::draft::Draft;
use super::report::Report;
use super::strings::GENERIC;
use crate::diagnostics::Severity;
use crate::nml::model::{Item, Located, Model, Node, Op, Properties, PropertyValue, Value, Values};
use crate::nml::syntax::Interner;
use crate::source::Span;
use crate::spec::{Departure, Encoding, Feature, Layout, Property, StringRange};
use numbers::Encoded;

/// Turns the value of a property into what is stored. It emits no action.
pub(super) struct Encoder<'a> {
    model: &'a Model,
    names: &'a Interner,
    values: &'a mut Values,
    report: &'a mut Report,
}

impl Lowerer<'_> {
    pub fn properties(&mut self, properties: Properties) {
        let item = self.model.items[properties.item];
        let begin = |lowerer: &mut Self| lowerer.out.action_0(item.feature, 0, item.tiles().len() as u8, item.id);
        let (mut draft, mut count, first_temporary) = (begin(self), 0, self.parameters.taken);
        let (mut names, mut afterwards) = (Vec::new(), Vec::new());
        let values = &self.model.property_values[properties.values];
        for (index, &PropertyValue { rows, key, value }) in values.iter().enumerate() {
            if self.must_give_back(first_temporary) {
                let full = std::mem::replace(&mut draft, begin(self));
                self.emit_properties(full, std::mem::take(&mut count), properties.span);
                self.parameters.taken = first_temporary;
            }
            self.report.at = value.span;
            let reported = self.report.diagnostics.0.len();
            let is_computed = matches!(value.value, Value::Node(_)) && self.values.is_load_time(value.value);
            for row in rows.iter().filter(|row| row.dialect.is_plain()) {
                match (row.encoding, row.number) {
                    (Encoding::StationString(_), _) if is_computed && row.is_text_of(item.id) => {
                        afterwards.push((row, value, Departure::StationName))
                    }
                    (Encoding::QuarterSpeed | Encoding::WideSpeed, _) if is_computed => {
                        let is_fast = self.extent(value.value).most > 0xFF;
                        afterwards.extend(is_fast.then_some((row, value, Departure::FastVehicle)))
                    }
                    (_, Some(number)) if !row.is_text_of(item.id) => {
                        count += usize::from(self.property(draft.place(key), &[number], row, item, value).is_some())
                    }
                    _ => names.push((row, value)),
                }
                if let Some(number) = row.overwrites
                    && let Some(earlier) = values[..index].iter().rfind(|other| other.rows[0].number == Some(number))
                {
                    self.report.depart(Departure::RemovalCost);
                    let again =
                        self.property(draft.place(earlier.key), &[number], &earlier.rows[0], item, earlier.value);
                    count += usize::from(again.is_some());
                }
                // The other rows would only find the same fault.
                if self.report.diagnostics.0[reported..].iter().any(|said| said.severity == Severity::Error) {
                    break;
                }
            }
        }
        self.emit_properties(draft, count, properties.span);
        for (row, value, departure) in afterwards {
            self.report.at = value.span;
            self.report.depart(departure);
            let write = |lowerer: &mut Self| lowerer.property_alone(row, item, value);
            if departure == Departure::FastVehicle {
                // The second property is coarser for a road vehicle, and older games refuse a ship's.
                let speed = self.values.settle(value.value);
                let is_fast = self.values.binary(Op::Greater, speed, 0xFF);
                self.when(is_fast, write);
            } else {
                write(self);
            }
        }
        for (row, value) in names {
            self.report.at = value.span;
            let [low, high] = item.id.to_le_bytes();
            match row.encoding {
                _ if self.values.is_load_time(value.value) => {
                    let message = format!("`{}` is not set, because it can only be `string(NAME)`", row.name);
                    self.report.diagnostics.warning("ignored-property", value.span, message);
                }
                Encoding::StationString(kind) => self.name(item.feature, GENERIC, &[low, kind], value.value),
                _ => self.name(item.feature, 0, &[0xFF, low, high], value.value),
            }
        }
        if self.model.uses_patchpack {
            self.mapped_properties(item, values);
        }
    }

    fn emit_properties(&mut self, mut draft: Draft, count: usize, span: Span) {
        self.report.at = span;
        draft.bytes[2] = self.report.count(count, "properties");
        if count > 0 { self.emit(draft, Skip::EITHER) } else { self.out.recycle(draft) }
    }

    pub(super) fn encoder(&mut self) -> Encoder<'_> {
        Encoder { model: self.model, names: self.names, values: &mut self.values, report: &mut self.report }
    }

    fn property_alone(&mut self, row: &Property, item: Item, value: Located) {
        let mut draft = self.out.action_0(item.feature, 1, 1, item.id);
        if row.number.and_then(|number| self.property(&mut draft, &[number], row, item, value)).is_some() {
            self.emit(draft, Skip::EITHER);
        }
    }

    /// Writes one row for each of the item's ids, unless the row is not for this value. `head` is the property's
    /// number, and for a mapped one also its length.
    pub(super) fn property(
        &mut self,
        draft: &mut Draft,
        head: &[u8],
        row: &Property,
        item: Item,
        given: Located,
    ) -> Option<()> {
        let Located { value, span } = given;
        let tiles = item.tiles().len();
        let is_string = matches!(self.values.node(value), Some(Node::String { .. }));
        let range = match row.encoding {
            Encoding::String(range) if is_string => Some(range),
            Encoding::StationString(_) if is_string => Some(StringRange::Persistent),
            _ => None,
        };
        let value = range.map_or(value, |range| i32::from(self.string_id(item.feature, range, value)).into());
        match self.encoder().encode(row, value)? {
            Encoded::Nothing => return None,
            Encoded::Bytes(list) => {
                draft.all(head);
                (0..tiles).for_each(|_| _ = draft.place(span).append(&list));
            }
            Encoded::Number(value) => {
                let size = match row.layout {
                    Layout::Byte | Layout::Extended => 1,
                    Layout::Word => 2,
                    Layout::Bytes(size) => size as u8,
                    _ => 4,
                };
                draft.all(head).place(span);
                for tile in 0..tiles {
                    let value = if item.feature == Feature::Houses {
                        self.encoder().spread(row.spread, item, tile, value)?
                    } else {
                        value
                    };
                    self.encoder().check_size(row, value, size)?;
                    self.write(draft, value, size);
                }
            }
        }
        Some(())
    }
}
