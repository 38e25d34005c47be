//! What an item holds: its `property` and `graphics` blocks.

use super::Checker;
use super::names::Context;
use super::statements::Place;
use crate::nml::model::{
    DWORD, Graphics, GraphicsEntry, Item, Located, Node, Properties, PropertyValue, Purpose, Statement, Value, fitting,
};
use crate::nml::syntax::tree::{Bracket, Case, ExprId, ExprKind, Field, Name};
use crate::source::{Id, List, Span};
use crate::spec::{Departure, Encoding, Feature, Property, Role, Unit};

impl Checker<'_> {
    pub(super) fn properties(&mut self, item: Id<Item>, fields: List<Field>, span: Span, place: Place) -> Statement {
        let start = self.model.property_values.len();
        for field in &self.tree.fields[fields] {
            if let Some(value) = self.property(self.model.items[item].feature, field).filter(|_| !place.dead) {
                self.model.property_values.push(value);
            }
        }
        let properties = Properties { item, values: self.model.property_values.since(start), span: self.keyword(span) };
        Statement::Properties(self.model.properties.push(properties))
    }

    fn property(&mut self, feature: Feature, field: &Field) -> Option<PropertyValue> {
        let key = self.tree.span(field.key);
        let rows = self.property_rows(feature, field.key)?;
        self.note_dialect(rows[0].dialect);
        self.deprecated(rows[0].name, rows[0].replaced_by, key, false);
        let mut value = match rows[0].encoding {
            Encoding::IndustryLayouts | Encoding::AirportLayouts => self.tile_layout_list(field.value)?,
            _ => self.plain(field.value),
        };
        value.value = self.in_stored_unit(&rows[0], value, field.unit)?;
        Some(PropertyValue { rows, key, value })
    }

    fn property_rows(&mut self, feature: Feature, key: ExprId) -> Option<&'static [Property]> {
        let named = || feature.all_properties().filter(|row| row.encoding != Encoding::NfoOnly);
        let (noun, span) = (feature.info().noun, self.tree.span(key));
        if let Some(name) = self.tree.name(key) {
            let word = self.spelling(name);
            let rows =
                *self.pending.property_rows.entry((feature, name.symbol)).or_insert_with(|| feature.any_property(word));
            if rows.is_none() {
                let error = self.out.error("unknown-name", span, format!("`{word}` is not a property of this {noun}"));
                if feature.any_callback(word).is_some() {
                    error.label("it is a callback, and belongs in `graphics`");
                } else {
                    error.suggest(word, named().map(|row| row.name));
                }
            }
            return rows;
        }
        let number = self.constant(key)?;
        let mut numbered = named().filter(|row| row.number.map(i32::from) == Some(number));
        let rows = numbered.find_map(|row| feature.property(row.name).filter(|rows| rows.len() == 1));
        if rows.is_none() {
            self.out.error(
                "unknown-name",
                span,
                format!("no property of this {noun} can be set by the number {number}"),
            );
        }
        rows
    }

    pub(super) fn in_stored_unit(&mut self, row: &Property, given: Located, written: Option<Name>) -> Option<Value> {
        let unit = self.unit(written);
        let (mut multiplier, mut divisor) = (u64::from(row.scale.0), u64::from(row.scale.1));
        match unit {
            None => {}
            Some(Unit { quantity: None, .. }) => (multiplier, divisor) = (1, 1),
            Some(unit) if unit.quantity == row.quantity => {
                multiplier *= u64::from(unit.per_base.1);
                divisor *= u64::from(unit.per_base.0);
            }
            Some(unit) => {
                let error = self.out.error(
                    "wrong-unit",
                    written?.span,
                    format!("`{}` cannot have the unit `{}`", row.name, unit.name),
                );
                let units =
                    crate::spec::UNITS.iter().filter(|unit| unit.quantity.is_some() && unit.quantity == row.quantity);
                let units: Vec<_> = units.map(|unit| unit.name).collect();
                error.label(if units.is_empty() {
                    "it takes no unit".to_owned()
                } else {
                    format!("use {}", units.join(", "))
                });
                return None;
            }
        }
        let Some(number) = self.model.values.number(given.value) else {
            let value = if multiplier == divisor { given.value } else { self.as_integer(given) };
            return (value != Value::Invalid).then(|| self.model.values.scaled(value, multiplier, divisor));
        };
        let exact = number * multiplier as f64 / divisor as f64;
        fitting(&mut self.out, exact.round(), DWORD, given.span)?;
        // A speed with a unit is adjusted afterwards, by nmlc as well.
        if exact < -0.5 && (exact + 0.5).fract() != 0.0 && unit.and(row.internal_speed).is_none() {
            self.model.departures.push((Departure::NegativeProperty, given.span));
        }
        let stored = self.model.values.scaled(given.value, multiplier, divisor).int()?;
        Some(Value::Int(match (unit, row.internal_speed) {
            (Some(unit @ Unit { quantity: Some(_), .. }), Some(internal)) => {
                speed_shown_as(number, stored, unit, internal)
            }
            _ => stored,
        }))
    }

    fn tile_layout_list(&mut self, expr: ExprId) -> Option<Located> {
        let span = self.tree.span(expr);
        let ExprKind::Bracketed(Bracket::Array, names) = self.tree.exprs[expr].kind else {
            self.out.error("wrong-type", span, "expected an array of tile layouts");
            return None;
        };
        let layouts: Vec<_> = self.tree.arguments[names].iter().map(|&name| self.tile_layout_named(name)).collect();
        let indices = layouts.into_iter().map(|layout| Some(Value::Int(layout?.index() as i32)));
        let indices = self.model.values.lists.extend(indices.collect::<Option<Vec<_>>>()?);
        Some(Located { value: self.model.values.add(Node::Array(indices)), span })
    }

    pub(super) fn graphics(
        &mut self,
        item: Id<Item>,
        wagon: Option<ExprId>,
        cases: List<Case>,
        span: Span,
        place: Place,
    ) -> Option<Statement> {
        let (feature, span) = (self.model.items[item].feature, self.keyword(span));
        let wagon = wagon.map(|wagon| self.constant_within(wagon, "a vehicle's id", 0..=0xFFFF).unwrap_or(0) as u16);
        let context =
            Context { scope: Some(self.scope(feature, false, span)?), feature: Some(feature), ..Default::default() };
        let (entries, results) = self.graphics_entries(feature, cases, &context);
        let references = self.collect_references(results);
        let graphics =
            self.model.graphics.push(Graphics { item, wagon, entries, references, layouts: Vec::new(), span });
        self.pending.graphics.push((graphics, !place.dead));
        Some(Statement::Graphics(graphics))
    }

    /// The entries that have a purpose, and the values of all.
    pub(super) fn graphics_entries(
        &mut self,
        feature: Feature,
        cases: List<Case>,
        context: &Context,
    ) -> (Vec<GraphicsEntry>, Vec<Located>) {
        let mut entries: Vec<GraphicsEntry> = Vec::with_capacity(cases.len());
        let mut results = Vec::with_capacity(cases.len());
        for case in &self.tree.cases[cases] {
            self.refuse_unit(case.unit);
            let (purpose, value) = (self.purpose(feature, case), self.result(case, context));
            results.push(value);
            let Some(purpose) = purpose else { continue };
            let key = case.key.map_or(case.span, |key| self.tree.span(key));
            match entries.iter().find(|earlier| same_purpose(earlier.purpose, purpose)) {
                Some(earlier) => _ = self.duplicate("this is answered".to_owned(), key, earlier.key),
                None => entries.push(GraphicsEntry { purpose, key, value }),
            }
        }
        (entries, results)
    }

    fn purpose(&mut self, feature: Feature, case: &Case) -> Option<Purpose> {
        let noun = feature.info().noun;
        let Some(key) = case.key else {
            let default = feature.any_callback("default").map(Purpose::Named);
            if default.is_none() {
                self.out.error(
                    "wrong-feature",
                    case.span,
                    format!("this {noun} has no default graphics; put the name of an entry before these"),
                );
            }
            return default;
        };
        let takes_cargos = feature <= Feature::Stations;
        if let Some(name) = self.tree.name(key) {
            let word = self.spelling(name);
            if let Some(rows) = self.callback_rows(feature, name) {
                return Some(Purpose::Named(rows));
            }
            if !takes_cargos
                || self.names.meaning(name.symbol).is_none() && !self.tree.names_in_gaps.contains(&name.symbol)
            {
                let or_cargo = if takes_cargos { ", nor a cargo of the `cargotable`" } else { "" };
                let message = format!("`{word}` is not a callback of this {noun}{or_cargo}");
                self.out
                    .error("unknown-name", name.span, message)
                    .suggest(word, feature.all_callbacks().map(|row| row.name));
                return None;
            }
        }
        if !takes_cargos {
            self.out.error(
                "wrong-feature",
                self.tree.span(key),
                "only vehicles and stations have graphics for each cargo",
            );
            return None;
        }
        Some(Purpose::Cargo(self.constant_within(key, "a cargo's number", 0..=0xFF)? as u8))
    }
}

fn same_purpose(one: Purpose, other: Purpose) -> bool {
    match (one, other) {
        (Purpose::Named(one), Purpose::Named(other)) => one[0].name == other[0].name,
        (Purpose::Cargo(one), Purpose::Cargo(other)) => one == other,
        (Purpose::Named(rows), Purpose::Cargo(cargo)) | (Purpose::Cargo(cargo), Purpose::Named(rows)) => {
            rows[0].role == Role::Slot(cargo)
        }
    }
}

/// The stored speed near `estimate` that the game shows as the author wrote it, or as nearly as it can.
pub fn speed_shown_as(wanted: f64, estimate: i32, unit: &Unit, (multiplier, divisor): (u32, u32)) -> i32 {
    if estimate.unsigned_abs() > 0x10_0000 {
        return estimate;
    }
    let shown = |stored: i32| {
        let internal = (i64::from(stored) * i64::from(multiplier)).div_euclid(divisor.into());
        unit.shown_speed(internal) as f64
    };
    let mut low = estimate;
    while shown(low) > wanted {
        low -= 1;
    }
    let mut high = low;
    while shown(high) < wanted {
        high += 1;
    }
    if wanted - shown(low) < shown(high) - wanted { low } else { high }
}
