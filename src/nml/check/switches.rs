//! `switch`, `random_switch` and `produce`.

use super::names::{Context, Meaning};
use super::{Checker, forms};
use crate::nml::model::*;
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{self, Arguments, Case, ExprId, ExprKind, Name, StatementKind, Tree};
use crate::source::{List, Span};
use crate::spec::{Departure, Feature, Scope};

impl Checker<'_> {
    /// `results` are the values whose blocks it leads to.
    pub(super) fn define(
        &mut self,
        name: Name,
        kind: BlockKind,
        results: impl IntoIterator<Item = Located>,
    ) -> BlockId {
        let references = self.collect_references(results);
        let draws = !matches!(kind, BlockKind::Switch(_) | BlockKind::RandomSwitch(_))
            || self.model.references[references].iter().any(|&next| self.model.blocks[next].draws);
        let block =
            self.model.blocks.push(Block { name, kind, references, users: Features::default(), stores: false, draws });
        self.model.blocks[block].stores = self.stores(block);
        match self.names.block(name.symbol) {
            Some(first) => {
                let (what, first) =
                    (format!("the block `{}` is defined", self.spelling(name)), self.model.blocks[first].name.span);
                self.duplicate(what, name.span.max(first), name.span.min(first));
            }
            None => self.names.bind_block(name.symbol, block),
        }
        block
    }

    /// Defines a block even if its header has an error, so that naming it is not another.
    fn define_from(&mut self, name: Option<&ExprId>, parts: Option<(BlockKind, Vec<Located>)>) -> Option<Statement> {
        let name = self.expect_name(*name?, "the block's name")?;
        let (kind, results) = parts.unwrap_or((BlockKind::Invalid, Vec::new()));
        Some(Statement::Block(self.define(name, kind, results)))
    }

    pub(super) fn collect_references(&mut self, results: impl IntoIterator<Item = Located>) -> List<BlockId> {
        let start = self.model.references.len();
        let mut miscounted = Vec::new();
        let Model { values, references, blocks, .. } = &mut self.model;
        for Located { value, span } in results {
            values.each_reference(value, &mut |block, arguments| {
                references.push(block);
                let wanted = match blocks[block].kind {
                    BlockKind::Switch(Switch { parameters, .. }) => parameters.len(),
                    BlockKind::SpriteLayout { parameters, .. } => parameters,
                    BlockKind::Invalid => arguments.len(),
                    _ => 0,
                };
                if wanted != arguments.len() {
                    miscounted.push((blocks[block].name, arguments.len(), wanted, span));
                }
            });
        }
        for (name, given, wanted, span) in miscounted {
            self.check_arity(self.spelling(name), given, wanted..=wanted, span);
        }
        self.model.references.since(start)
    }

    pub(super) fn stores(&self, block: BlockId) -> bool {
        let mut stores = false;
        self.model.each_value(block, |value| stores = stores || self.model.has_effects(&self.model.values, value));
        stores
    }

    pub(super) fn scope(&mut self, feature: Feature, of_parent: bool, span: Span) -> Option<Scope> {
        let info = feature.info();
        let scope = if of_parent { info.parent_scope } else { info.own_scope };
        if scope.is_none() {
            let what = if info.own_scope.is_some() { "`PARENT`" } else { "switches and no graphics" };
            self.out.error("wrong-feature", span, format!("{} has no {what}", info.name));
        }
        scope
    }

    /// Gives each parameter of a procedure or layout a register.
    pub(super) fn parameters(&mut self, names: &[ExprId]) -> (List<Parameter>, Vec<(Symbol, Value)>) {
        let names = self.parameter_names(names);
        let parameters = self.model.parameters.extend(names.iter().copied().map(Parameter));
        let registers = parameters.ids().map(|id| self.model.values.add(Node::Register(id)));
        (parameters, names.iter().map(|name| name.symbol).zip(registers).collect())
    }

    pub(super) fn parameter_names(&mut self, exprs: &[ExprId]) -> Vec<Name> {
        let mut names: Vec<Name> = Vec::new();
        for name in exprs.iter().filter_map(|&expr| self.expect_name(expr, "a parameter's name")).collect::<Vec<_>>() {
            if let Some(first) = names.iter().find(|first| first.symbol == name.symbol) {
                self.duplicate(format!("the parameter `{}` is named", self.spelling(name)), name.span, first.span);
            }
            names.push(name);
        }
        names
    }

    /// The result of a line in a block that computes no value of its own.
    pub(super) fn result(&mut self, case: &Case, context: &Context) -> Located {
        match case.value {
            Some(value) => self.located(value, context),
            None => Located {
                value: self.invalid("missing", case.span, "only a `switch` can `return` without a value"),
                span: case.span,
            },
        }
    }

    pub(super) fn switch(&mut self, arguments: Arguments, cases: List<Case>, span: Span) -> Option<Statement> {
        let parts = self.switch_parts(arguments, cases, span);
        self.define_from(self.tree.arguments[arguments].get(2), parts)
    }

    fn switch_parts(
        &mut self,
        arguments: Arguments,
        cases: List<Case>,
        span: Span,
    ) -> Option<(BlockKind, Vec<Located>)> {
        let &[feature, scope, _, ref parameters @ .., value] = &self.tree.arguments[arguments] else {
            return self.arguments(arguments, forms::SWITCH, span).and(None);
        };
        let feature = self.feature(feature);
        let ((of_parent, relative), feature) = (self.switch_scope(feature, scope)?, feature?);
        let scope = self.scope(feature, of_parent, self.tree.span(scope))?;
        let (parameters, locals) = self.parameters(parameters);
        let context = Context { locals: &locals, scope: Some(scope), feature: Some(feature), ..Default::default() };
        let value = self.located(value, &context);
        let start = self.model.ranges.len();
        let mut default: Option<Case> = None;
        for case in &self.tree.cases[cases] {
            self.refuse_unit(case.unit);
            let Some(key) = case.key.filter(|&key| self.tree.word(key) != Some("default")) else {
                if let Some(first) = default.replace(*case) {
                    self.duplicate("the default is given".to_owned(), case.span, first.span);
                }
                continue;
            };
            let (low, high) = self.tree.bounds(key);
            let low_value = self.number(low).value;
            let high = if low == high { low_value } else { self.number(high).value };
            let outcome = self.outcome(case, &context);
            self.model.ranges.push(Range { low: low_value, high, span: self.tree.span(key), outcome });
        }
        let default = default.map(|case| self.outcome(&case, &context));
        let gives_default = |range: &Range| match (range.outcome.value, default.map(|default| default.value)) {
            (Some(value), Some(Some(default))) => self.model.values.same(default, value),
            (value, default) => default == Some(value),
        };
        if self.model.ranges.iter().skip(start).all(gives_default) {
            self.model.ranges.truncate(start);
        }
        let ranges = self.model.ranges.since(start);
        let outcomes = self.model.ranges[ranges].iter().map(|range| range.outcome).chain(default);
        let results = outcomes.filter_map(|Outcome { value, span }| Some(Located { value: value?, span }));
        let results = std::iter::once(value).chain(results).collect();
        let switch = Switch { feature, scope, of_parent, relative, parameters, value, ranges, default };
        Some((BlockKind::Switch(switch), results))
    }

    fn outcome(&mut self, case: &Case, context: &Context) -> Outcome {
        let span = case.value.map_or(case.span, |value| self.tree.span(value));
        Outcome { value: case.value.map(|value| self.value(value, context)), span }
    }

    /// What naming a block comes to: a switch that always gives one constant or block is passed over.
    /// One that always gives one expression computes just that from now on.
    pub(super) fn shortcut(&mut self, block: BlockId) -> Value {
        let (result, span) = match &self.model.blocks[block].kind {
            &BlockKind::Switch(switch) if switch.parameters.is_empty() => match self.only_result(&switch) {
                Some(result) => result,
                None => return Value::Block(block),
            },
            BlockKind::RandomSwitch(random) if random.triggers == 0 && random.choices.len() == 1 => {
                (random.choices[0].1.value, Span::NONE)
            }
            _ => return Value::Block(block),
        };
        match (result, self.model.values.node(result)) {
            (Value::Int(_) | Value::Block(_) | Value::Fail, _) | (_, Some(Node::String { .. })) => return result,
            // A call would turn its graphics into a number.
            (_, Some(Node::Call(target, _))) if self.model.blocks[target].draws => {
                // A random switch has no span here, and nmlc leaves it alone.
                self.model.departures.extend((span != Span::NONE).then_some((Departure::PassedGraphics, span)));
                return Value::Block(block);
            }
            _ => {}
        }
        if let BlockKind::Switch(switch) = &mut self.model.blocks[block].kind {
            let default = Some(Outcome { value: None, span });
            *switch = Switch { value: Located { value: result, span }, ranges: List::EMPTY, default, ..*switch };
            self.model.blocks[block].stores = self.stores(block);
        }
        Value::Block(block)
    }

    fn only_result(&mut self, switch: &Switch) -> Option<(Value, Span)> {
        let Value::Int(number) = switch.value.value else {
            let default = switch.default.filter(|_| switch.ranges.is_empty())?;
            let result = default.value.filter(|_| !self.model.has_effects(&self.model.values, switch.value.value))?;
            return Some((result, default.span));
        };
        let mut matching = Vec::new();
        for range in &self.model.ranges[switch.ranges] {
            matching.extend(range.matches(number)?.then_some(*range));
        }
        let result = |outcome: Outcome| outcome.value.unwrap_or(switch.value.value);
        let chosen = matching.first().map(|range| range.outcome).or(switch.default)?;
        let of_nmlc = matching.iter().rfind(|range| !range.passes_the_sign()).map(|range| range.outcome);
        if of_nmlc.or(switch.default).is_none_or(|other| !self.model.values.same(result(other), result(chosen))) {
            let is_dropped = matching.first().is_some_and(Range::passes_the_sign);
            let departure = if is_dropped { Departure::RangeToTheTop } else { Departure::ConstantSwitch };
            self.model.departures.extend(matching.first().map(|range| (departure, range.span)));
        }
        Some((result(chosen), chosen.span))
    }

    pub(super) fn random_switch(&mut self, arguments: Arguments, cases: List<Case>, span: Span) -> Option<Statement> {
        let parts = self.random_parts(arguments, cases, span);
        self.define_from(self.tree.arguments[arguments].get(2), parts)
    }

    fn random_parts(
        &mut self,
        arguments: Arguments,
        cases: List<Case>,
        span: Span,
    ) -> Option<(BlockKind, Vec<Located>)> {
        let given = self.arguments(arguments, forms::RANDOM_SWITCH, span)?;
        let feature = self.feature(given[0])?;
        let scope_span = self.tree.span(given[1]);
        let (symbol, count) = match self.tree.exprs[given[1]].kind {
            ExprKind::Call(symbol, count) if count.len() <= 1 => (symbol, self.tree.arguments[count].first()),
            _ => (self.expect_name(given[1], "a scope such as `SELF` or `BACKWARD_SELF(1)`")?.symbol, None),
        };
        let word = &self.tree.names[symbol];
        let own = Context { scope: Some(self.scope(feature, false, scope_span)?), ..Default::default() };
        let context =
            Context { scope: Some(self.scope(feature, word == "PARENT", scope_span)?), feature: Some(feature), ..own };
        let mut random = RandomSwitch {
            feature,
            scope: feature.info().random_scopes.iter().find(|scope| scope.name == word),
            scope_name: Name { symbol, span: scope_span },
            count: count.map(|&count| self.located(count, &own)),
            triggers: given.get(3).and_then(|&mask| self.constant_within(mask, "the triggers", 0..=0xFF)).unwrap_or(0)
                as u8,
            choices: Vec::new(),
            dependent: Vec::new(),
            independent: Vec::new(),
        };
        for case in &self.tree.cases[cases] {
            self.refuse_unit(case.unit);
            match (case.key, case.key.and_then(|key| self.tree.word(key))) {
                (_, Some("dependent")) => random.dependent.extend(self.other_random_switch(case)),
                (_, Some("independent")) => random.independent.extend(self.other_random_switch(case)),
                (Some(weight), _) => {
                    let weight = self.constant_within(weight, "a probability", 1..=i32::MAX).unwrap_or(1);
                    random.choices.push((weight as u32, self.result(case, &context)));
                }
                (None, _) => {
                    _ = self.out.error("missing", case.span, "this choice needs a probability before it, as in `1:`")
                }
            }
        }
        if random.choices.is_empty() {
            if !self.tree.has_gap(span) {
                self.out.error("missing", self.keyword(span), "a `random_switch` needs at least one choice");
            }
            return None;
        }
        let results = random.choices.iter().map(|&(_, choice)| choice).chain(random.count).collect();
        Some((BlockKind::RandomSwitch(Box::new(random)), results))
    }

    fn other_random_switch(&mut self, case: &Case) -> Option<(BlockId, Span)> {
        let name = case.value.and_then(|value| self.tree.name(value));
        name.into_iter().for_each(|name| self.note_lookup(name, None));
        match name.map(|name| (name, self.names.meaning(name.symbol))) {
            Some((name, Some(Meaning::Value(Value::Block(block))))) => match self.model.blocks[block].kind {
                BlockKind::RandomSwitch(_) => return Some((block, name.span)),
                BlockKind::Invalid => return None,
                _ => {}
            },
            Some((name, None)) => return self.unknown_name(name, &Context::default()).int().and(None),
            _ => {}
        }
        self.out.error("wrong-type", case.span, "expected the name of a `random_switch`");
        None
    }

    pub(super) fn produce(&mut self, arguments: Arguments, span: Span) -> Option<Statement> {
        let parts = self.produce_parts(arguments, span).map(|produce| {
            let amounts = produce.inputs.iter().chain(&produce.outputs).map(|amount| amount.amount);
            let results = amounts.chain([produce.again]).collect();
            (BlockKind::Produce(Box::new(produce)), results)
        });
        self.define_from(self.tree.arguments[arguments].first(), parts)
    }

    fn produce_parts(&mut self, arguments: Arguments, span: Span) -> Option<Produce> {
        let names_cargos = arguments.len() < 6;
        let form = if names_cargos { forms::PRODUCE } else { forms::PRODUCE_BY_POSITION };
        let given = self.arguments(arguments, form, span)?;
        let (inputs, outputs, again) = if names_cargos {
            (self.amounts(given[1]), self.amounts(given[2]), given.get(3))
        } else {
            let message = "this form of `produce` is deprecated in favour of `produce(name, [CARGO: amount;], [...])`";
            self.out.warning("deprecated", self.keyword(span), message);
            let mut amounts = |exprs: &[ExprId]| {
                exprs.iter().map(|&expr| Amount { cargo: None, amount: self.amount(expr) }).collect()
            };
            (amounts(&given[1..4]), amounts(&given[4..6]), given.get(6))
        };
        let again = again.map_or(Located { value: Value::Int(0), span }, |&again| self.amount(again));
        Some(Produce { names_cargos, inputs, outputs, again })
    }

    fn amounts(&mut self, list: ExprId) -> Vec<Amount> {
        match self.tree.exprs[list].kind {
            ExprKind::Map(_) => {}
            ExprKind::Bracketed(tree::Bracket::Array, elements) if elements.is_empty() => {}
            _ => {
                _ = self.out.error("wrong-type", self.tree.span(list), "expected a list such as `[COAL: 1; WOOD: 2;]`")
            }
        }
        let fields = self.tree.map(list);
        let each = |field: &tree::Field| Amount {
            cargo: self.expect_name(field.key, "a cargo's label"),
            amount: self.amount(field.value),
        };
        fields.iter().map(each).collect()
    }

    fn amount(&mut self, expr: ExprId) -> Located {
        let mut amount = self.located(expr, &Context { scope: Some(Scope::Industries), ..Default::default() });
        if self.model.values.array(amount.value).is_none() {
            amount.value = self.as_integer(amount);
        }
        amount
    }
}

/// Where a block of this name is defined further down.
pub fn later_definition(tree: &Tree, used: Name) -> Option<Span> {
    let argument = |arguments: Arguments, at: usize| tree.name(*tree.arguments[arguments].get(at)?);
    let later = tree.statements[tree.top].iter().filter(|statement| statement.span.end > used.span.start);
    let mut names = later.filter_map(|statement| match statement.kind {
        StatementKind::Switch(arguments, _) | StatementKind::RandomSwitch(arguments, _) => argument(arguments, 2),
        StatementKind::Produce(arguments) => argument(arguments, 0),
        StatementKind::SpriteGroup(name, _)
        | StatementKind::SpriteLayout(name, ..)
        | StatementKind::Constant(name, _) => Some(name),
        _ => None,
    });
    names.find(|name| name.symbol == used.symbol).map(|name| name.span)
}
