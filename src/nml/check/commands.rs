//! The small statements that act on the game as a whole.

use super::names::Context;
use super::{Checker, forms};
use crate::nml::model::{Located, Message, Node, Op, Snowline, Statement, Value};
use crate::nml::syntax::tree::{Arguments, Command, ExprId, Field, Name};
use crate::source::{List, Span};
use crate::spec::{self, Quantity, Unit};

impl Checker<'_> {
    pub(super) fn command(&mut self, command: Command, arguments: Arguments, span: Span) -> Option<Statement> {
        let form = match command {
            Command::Error => forms::ERROR,
            Command::Deactivate => forms::DEACTIVATE,
            Command::DisableItem => forms::DISABLE_ITEM,
            Command::EngineOverride => forms::ENGINE_OVERRIDE,
            Command::Sort => forms::SORT,
        };
        let given = self.arguments(arguments, form, span)?;
        let keyword = self.keyword(span);
        match command {
            Command::Error => self.message(given),
            Command::Deactivate => Some(Statement::Deactivate(self.grfids(given)?, keyword)),
            Command::DisableItem => self.disable(given, keyword),
            Command::EngineOverride => {
                let own = self.model.header.as_ref().map(|header| header.grfid);
                match self.grfids(given)?[..] {
                    [source, target] => return Some(Statement::EngineOverride { source, target, span: keyword }),
                    [target] if own.is_some() => {
                        return Some(Statement::EngineOverride { source: own??.0, target, span: keyword });
                    }
                    _ => self.out.error(
                        "missing",
                        span,
                        "this needs the NewGRF's own id, but no `grf` block is above it",
                    ),
                };
                None
            }
            Command::Sort => self.sort(given[0], given[1]),
        }
    }

    fn grfids(&mut self, given: &[ExprId]) -> Option<Vec<u32>> {
        let each = given.iter().map(|&grfid| {
            let grfid = self.plain(grfid);
            self.as_label(grfid)
        });
        each.collect::<Vec<_>>().into_iter().collect()
    }

    fn message(&mut self, given: &[ExprId]) -> Option<Statement> {
        let severity = self.located(given[0], &Context { words: spec::ERROR_SEVERITIES, ..Default::default() });
        let text = self.located(given[1], &Context { words: spec::ERROR_MESSAGES, ..Default::default() });
        let data = given.get(2).map(|&data| self.plain(data));
        let parameters = given.iter().skip(3).map(|&parameter| self.number(parameter)).collect();
        let is_known = match text.value {
            Value::Int(_) => self.within(text, "a built-in message's number", 0..=0xFE).is_some(),
            _ => self.as_string(text).is_some(),
        };
        let has_data = data.is_none_or(|data| matches!(data.value, Value::Text(_)) || self.as_string(data).is_some());
        self.within_if_constant(severity, "the severity", 0..=0xFF)?;
        (is_known && has_data).then(|| Statement::Message(Box::new(Message { severity, text, data, parameters })))
    }

    fn disable(&mut self, given: &[ExprId], span: Span) -> Option<Statement> {
        let feature = self.feature(given[0])?;
        let Some(disabling) = feature.info().disabling else {
            let message = format!("`disable_item` does not work for {}", feature.info().name);
            self.out.error("wrong-feature", self.tree.span(given[0]), message);
            return None;
        };
        let Some(&first) = given.get(1) else {
            return Some(Statement::Disable { feature, first: 0, count: disabling.count.into(), span });
        };
        let first = self.constant_within(first, "the first id", 0..=0xFFFF)?;
        let last =
            given.get(2).map_or(Some(first), |&last| self.constant_within(last, "the last id", first..=0xFFFF))?;
        Some(Statement::Disable { feature, first: first as u16, count: (last - first + 1) as usize, span })
    }

    fn sort(&mut self, feature_expr: ExprId, list: ExprId) -> Option<Statement> {
        let (feature, Located { value, span }) = (self.feature(feature_expr), self.plain(list));
        if feature?.info().sort_property.is_none() {
            self.out.error("wrong-feature", self.tree.span(feature_expr), "only vehicles can be sorted");
            return None;
        }
        let Some(Node::Array(ids)) = self.model.values.node(value) else {
            if value != Value::Invalid {
                self.out.error("wrong-type", span, "expected an array of vehicles");
            }
            return None;
        };
        let ids = ids.ids().map(|id| {
            self.within(Located { value: self.model.values.lists[id], span }, "a vehicle's id", 0..=0xFFFF)
                .map(|id| id as u16)
        });
        Some(Statement::Sort(feature?, ids.collect::<Option<_>>()?, span))
    }

    pub(super) fn unit(&self, name: Option<Name>) -> Option<&'static Unit> {
        Unit::named(self.spelling(name?))
    }

    pub(super) fn refuse_unit(&mut self, unit: Option<Name>) {
        if let Some(unit) = unit {
            self.out.error("wrong-unit", unit.span, "no unit can be given here");
        }
    }

    pub(super) fn snowline(&mut self, kind: Name, fields: List<Field>, span: Span) -> Option<Statement> {
        let linear = self.spelling(kind) == "linear";
        if !linear && self.spelling(kind) != "equal" {
            self.out.error("unknown-name", kind.span, "a snow line is `equal` or `linear`");
        }
        if fields.is_empty() && !self.tree.has_gap(span) {
            self.out.error("missing", self.keyword(span), "a snow line needs at least one height");
        }
        let heights = self.tree.fields[fields].iter().filter_map(|field| {
            let day = self.constant_within(field.key, "the day of the year", 1..=365);
            let height = self.snow_height(field, linear)?;
            Some((day? as u16 - 1, height))
        });
        let heights: Vec<_> = heights.collect();
        let span = self.keyword(span);
        (!heights.is_empty()).then(|| Statement::Snowline(Box::new(Snowline { linear, heights, span })))
    }

    fn snow_height(&mut self, field: &Field, linear: bool) -> Option<Value> {
        let mut height = self.plain(field.value);
        match self.unit(field.unit) {
            Some(&Unit { quantity: Some(Quantity::SnowHeight), per_base: (multiplier, divisor), .. }) => {
                let whole = Located { value: self.model.values.scaled(height.value, 1, 1), ..height };
                self.within_if_constant(whole, "a percentage", 0..=100)?;
                let scaled = self.model.values.scaled(height.value, multiplier.into(), divisor.into());
                height.value = self.model.values.settle(scaled);
            }
            Some(_) => {
                _ = self.out.error("wrong-unit", field.unit?.span, "a snow line's height can only be in `snow%`")
            }
            None => {}
        }
        if linear {
            self.as_constant(height)?;
        }
        self.within_if_constant(height, "a height", 0..=255)
    }

    pub(super) fn base_costs(&mut self, fields: List<Field>) -> Statement {
        let mut costs = Vec::new();
        for field in &self.tree.fields[fields] {
            self.refuse_unit(field.unit);
            let mut factor = self.plain(field.value);
            let exponent = self.within_if_constant(factor, "a cost's exponent", -8..=16).unwrap_or(Value::Invalid);
            let exponent = self.model.values.settle(exponent);
            factor.value = self.model.values.binary(Op::Add, exponent, 8);
            let span = self.tree.span(field.key);
            let Some(word) = self.tree.word(field.key) else {
                let number = self.plain(field.key);
                let value = self.within_if_constant(number, "a cost's number", 0..=spec::BASE_COSTS.len() as i32 - 1);
                costs.extend(value.map(|value| (Located { value, span }, factor)));
                continue;
            };
            let before = costs.len();
            let named = (0..).zip(spec::BASE_COSTS).filter(|(_, cost)| cost.name == word || cost.group == Some(word));
            costs.extend(named.map(|(number, _)| (Located { value: Value::Int(number), span }, factor)));
            if costs.len() == before {
                let names = spec::BASE_COSTS.iter().flat_map(|cost| cost.group.into_iter().chain([cost.name]));
                self.out.error("unknown-name", span, format!("`{word}` is not a base cost")).suggest(word, names);
            }
        }
        Statement::BaseCosts(costs)
    }
}
