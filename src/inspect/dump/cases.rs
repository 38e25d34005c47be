//! The names of the ways out of a switch and of an Action 3.

use super::Style;
use super::expression::value_of;
use super::facts::{Facts, Placed};
use super::phrase::{Hexadecimal, Phrase};
use super::results::Purpose;
use crate::graph::spelling::Number;
use crate::graph::{Case, Switch};
use crate::grf::actions::Field;
use crate::spec::{CHANGE_PROPERTY, Callback, Feature, Role, Scope, Table, Variable, special};

pub fn slot_name(facts: &Facts, feature: Feature, slot: u32) -> String {
    match feature.callbacks().find(|row| row.role == Role::Slot(slot as u8)) {
        Some(_) if facts.style == Style::Numbers => Hexadecimal(slot).to_string(),
        Some(row) => row.name.to_owned(),
        None => format!("cargo {}", facts.label(Table::Cargo, slot)),
    }
}

pub struct CaseNames<'f> {
    placed: Placed<'f>,
    feature: Feature,
    scope: Option<Scope>,
    /// What the switch reads, if that is just one variable.
    variable: Option<&'static Variable>,
    is_on_callback: bool,
    /// It keeps all 32 bits of what it reads.
    is_wide: bool,
    purpose: Purpose,
}

impl<'f> CaseNames<'f> {
    pub fn new(
        placed: Placed<'f>,
        feature: Feature,
        switch: &Switch<Field>,
        variable: Option<&'static Variable>,
        purpose: Purpose,
    ) -> Self {
        let scope = if switch.of_parent { feature.info().parent_scope } else { feature.info().own_scope };
        let is_on_callback = placed.facts.graph.is_on(switch, special::CALLBACK);
        let is_wide = placed.facts.graph.groups.terms[switch.terms].iter().all(|term| term.mask.value == u32::MAX);
        CaseNames { placed, feature, scope, variable, is_on_callback, is_wide, purpose }
    }

    /// What the results are for behind a way out that tells nothing new.
    pub fn onward(&self) -> Purpose {
        if self.purpose == Purpose::Property { Purpose::Unknown } else { self.purpose }
    }

    /// A range's name, and what the results behind it are for.
    pub fn of(&self, &Case { low, high, .. }: &Case<Field>) -> (Phrase, Purpose) {
        let CaseNames { placed, feature, scope, variable, is_on_callback, is_wide, purpose } = *self;
        let (style, onward) = (placed.facts.style, self.onward());
        let is_known = |row: &&Callback| row.dialect.is_plain() || placed.facts.graph.mappings.is_for_patchpack();
        let row = |role| feature.all_callbacks().filter(is_known).find(|row| row.role == role);
        let named = |name: &str, value| if style == Style::Numbers { Phrase::of(value) } else { Phrase::of(name) };
        match low.known().filter(|_| low.known() == high.known()) {
            None => (Phrase::of((placed.number(low), "..", placed.number(high))), onward),
            Some(0) if is_on_callback => (named("graphics", 0), Purpose::Unknown),
            Some(value)
                if is_on_callback
                    && is_wide
                    && let Some(row) = row(Role::WideCallback(value)) =>
            {
                (named(row.name, value), Purpose::of(feature, row, style))
            }
            Some(value) if is_on_callback => {
                match u16::try_from(value).ok().map(|value| (value, row(Role::Callback(value)))) {
                    Some((CHANGE_PROPERTY, _)) => (named("property", value), Purpose::Property),
                    Some((_, Some(row))) => (named(row.name, value), Purpose::of(feature, row, style)),
                    _ => (named(&format!("callback {}", Hexadecimal(value)), value), Purpose::Unknown),
                }
            }
            Some(value) => {
                let property = u8::try_from(value).ok().filter(|_| purpose == Purpose::Property);
                match (property.and_then(|number| row(Role::Property(number))), variable) {
                    (Some(row), _) => (named(row.name, value), Purpose::of(feature, row, style)),
                    (_, Some(variable)) => (Phrase::of(value_of(placed, scope, variable, value)), onward),
                    _ => (Phrase::of(Number(value)), onward),
                }
            }
        }
    }
}
