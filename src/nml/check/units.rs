//! Results with a unit, as in `return 160 km/h;`.
//!
//! A feature has at most one callback for each quantity, so a result is converted where it stands. Whether it is
//! that callback which leads there is checked afterwards.

use super::Checker;
use super::names::Context;
use crate::nml::model::{Located, Node, Op, Purpose, Value};
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{ExprId, ExprKind, Name, StatementKind};
use crate::nml::with_stack;
use crate::spec::{Answer, Property, Role};
use rustc_hash::FxHashMap;

impl Checker<'_> {
    /// A result in the unit that the game wants. `None` after an error.
    #[cold]
    pub(super) fn measured(&mut self, result: ExprId, context: &Context) -> Option<Value> {
        let ExprKind::Measured(number, _) = self.tree.exprs[result].kind else { return None };
        let (written, feature, given) = (self.tree.unit(result)?, context.feature?, self.located(number, context));
        let Some(quantity) = self.unit(Some(written))?.quantity else { return Some(given.value) };
        let Some(row) = feature.changeable(quantity) else {
            let message =
                format!("no callback of this {} can have the unit `{}`", feature.info().noun, self.spelling(written));
            self.out.error("wrong-unit", written.span, message);
            return None;
        };
        self.pending.has_measured_results = true;
        self.converted(&row, given, written)
    }

    fn converted(&mut self, row: &Property, mut given: Located, unit: Name) -> Option<Value> {
        match self.model.values.node(given.value) {
            // A constant is adjusted until the game shows it as it is written, so each branch is converted alone.
            Some(Node::Ternary(condition, then, otherwise)) => {
                let [then, otherwise] =
                    [then, otherwise].map(|value| with_stack(|| self.converted(row, Located { value, ..given }, unit)));
                return Some(self.model.values.ternary(condition, then?, otherwise?));
            }
            Some(Node::String { .. }) => {
                return Some(self.invalid("wrong-unit", unit.span, "a string cannot have a unit"));
            }
            Some(Node::Float(_)) => {}
            _ => given.value = self.as_integer(given),
        }
        let stored = match row.internal_speed {
            // The game rounds down when it shows a speed, so a computed one is rounded up.
            Some((multiplier, divisor)) if self.model.values.number(given.value).is_none() => {
                let (shown, per_internal) = self.unit(Some(unit))?.shown_per_internal_speed();
                let steps = [(Op::Multiply, per_internal), (Op::Add, shown - 1), (Op::Divide, shown)];
                let internal = self.model.values.chain(given.value, steps);
                self.model.values.scaled(internal, divisor.into(), multiplier.into())
            }
            _ => self.in_stored_unit(row, given, Some(unit))?,
        };
        Some(self.model.values.settle(stored))
    }

    /// Refuses each callback that leads to a result in a unit which is not its own.
    pub(super) fn check_measured_results(&mut self) {
        if !self.pending.has_measured_results {
            return;
        }
        let tree = self.tree;
        // For each switch, the first use of each unit among the results that it leads to.
        let mut of_switch: FxHashMap<Symbol, Vec<Name>> = FxHashMap::default();
        let units_of = |of_switch: &FxHashMap<Symbol, Vec<Name>>, result: ExprId| match tree.exprs[result].kind {
            ExprKind::Name(name) | ExprKind::Call(name, _) => of_switch.get(&name).cloned().unwrap_or_default(),
            _ => Vec::from_iter(tree.unit(result)),
        };
        for statement in &tree.statements[tree.top] {
            if let StatementKind::Switch(arguments, cases) | StatementKind::RandomSwitch(arguments, cases) =
                statement.kind
                && let Some(name) = tree.arguments[arguments].get(2).and_then(|&name| tree.name(name))
            {
                let results = tree.cases[cases].iter().filter_map(|case| case.value);
                let mut units: Vec<Name> = results.flat_map(|result| units_of(&of_switch, result)).collect();
                units.sort_by_key(|unit| unit.symbol.index());
                units.dedup_by_key(|unit| unit.symbol);
                of_switch.insert(name.symbol, units);
            }
        }
        let results = tree.cases.iter().filter_map(|case| case.value);
        let result_at: FxHashMap<u32, ExprId> = results.map(|result| (tree.span(result).start, result)).collect();
        for graphics in self.model.graphics.iter() {
            let feature = self.model.items[graphics.item].feature;
            for entry in graphics.entries.iter().filter(|entry| entry.value.value != Value::Invalid) {
                // Graphics also get every callback that has no entry, and may tell them apart themselves.
                let Purpose::Named([row, ..]) = entry.purpose else { continue };
                let result = result_at.get(&entry.value.span.start).filter(|_| row.answer != Answer::Graphics);
                let is_foreign = |unit: &Name| {
                    let changed = self.unit(Some(*unit)).and_then(|unit| feature.changeable(unit.quantity?)?.number);
                    changed.is_some_and(|number| row.role != Role::Property(number))
                };
                if let Some(unit) = result.and_then(|&result| units_of(&of_switch, result).into_iter().find(is_foreign))
                {
                    let message = format!("`{}` cannot have the unit `{}`", row.name, self.spelling(unit));
                    let error = self.out.error("wrong-unit", unit.span, message);
                    if unit.span.end != entry.value.span.end {
                        error.related(entry.key, "this leads to it");
                    }
                }
            }
        }
    }
}
