//! Goes through the statements, and says what each place in them takes.

use super::expressions::{Due, LAST_DAY, Reader};
use crate::lint::Subject;
use crate::nml::model::{BlockKind, Purpose, SpriteField};
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{Bracket, Case, ExprId, ExprKind, Field, Statement, StatementKind as Kind, Tree};
use crate::source::List;
use crate::spec::{Encoding, Family, Property, Scope, Sort};
use rustc_hash::FxHashMap;

struct Places<'a, 'r> {
    tree: &'a Tree,
    reader: &'r mut Reader<'a>,
    /// By where its key starts. Those in a branch that is never taken are missing.
    properties: FxHashMap<u32, &'static Property>,
    /// The entries of `graphics` blocks, by where the value starts.
    entries: FxHashMap<u32, (Option<Scope>, Option<Sort>)>,
    /// The switches and layouts.
    blocks: FxHashMap<Symbol, Block<'a>>,
}

struct Block<'a> {
    kind: &'a BlockKind,
    /// What its results stand for: `None` until something leads here, and `Some(None)` if the ways here disagree.
    results: Option<Option<Sort>>,
}

pub fn read_all<'a>(subject: &Subject<'a>, reader: &mut Reader<'a>) {
    let (tree, model) = (subject.tree, subject.model);
    // A `const` is known in the whole file, but may itself name only those before it.
    for statement in &tree.statements[tree.top] {
        if let Kind::Constant(name, value) = statement.kind
            && let Some(found) = reader.read(value)
        {
            reader.names.entry(name.symbol).found = Some(found);
        }
    }
    let properties = subject.properties().map(|(_, property)| (property.key.start, &property.rows[0])).collect();
    let mut entries = FxHashMap::default();
    for graphics in subject.graphics() {
        let scope = model.items[graphics.item].feature.info().own_scope;
        entries.extend(graphics.entries.iter().map(|entry| {
            let sort = if let Purpose::Named(rows) = entry.purpose { rows[0].sort } else { None };
            (entry.value.span.start, (scope, sort))
        }));
    }
    let blocks = model.blocks.iter().filter(|block| !matches!(block.kind, BlockKind::SpriteSet(_)));
    let blocks = blocks.map(|block| (block.name.symbol, Block { kind: &block.kind, results: None })).collect();
    Places { tree, reader, properties, entries, blocks }.statements(tree.top);
}

impl<'a> Places<'a, '_> {
    /// A block names only earlier ones, so going backwards finds every way into it first.
    fn statements(&mut self, statements: List<Statement>) {
        let tree = self.tree;
        for statement in tree.statements[statements].iter().rev() {
            (self.reader.scope, self.reader.locals) = (None, &[]);
            match statement.kind {
                Kind::Assignment(_, value) => _ = self.reader.read(value),
                Kind::If(branches) => {
                    let conditions = tree.branches[branches].iter().filter_map(|branch| branch.condition);
                    conditions.for_each(|condition| _ = self.reader.read(condition));
                    tree.branches[branches].iter().for_each(|branch| self.statements(branch.body));
                }
                Kind::While(condition, body) => {
                    self.reader.read(condition);
                    self.statements(body);
                }
                Kind::Item(_, body) => self.statements(body),
                Kind::Property(fields) => tree.fields[fields].iter().for_each(|field| self.property(field)),
                Kind::Graphics(cases) | Kind::LiveryOverride(_, cases) => {
                    for value in tree.cases[cases].iter().filter_map(|case| case.value) {
                        if let Some(&(scope, sort)) = self.entries.get(&tree.span(value).start) {
                            self.reader.scope = scope;
                            self.result(value, Some(sort));
                        }
                    }
                }
                Kind::Switch(arguments, cases) | Kind::RandomSwitch(arguments, cases) => {
                    self.switch(&tree.arguments[arguments], &tree.cases[cases]);
                }
                Kind::Produce(arguments) => {
                    self.reader.scope = Some(Scope::Industries);
                    tree.arguments[arguments].iter().skip(1).for_each(|&amounts| _ = self.reader.read(amounts));
                }
                Kind::SpriteLayout(name, parameters, sprites) => {
                    self.reader.locals = &tree.arguments[parameters];
                    self.layout(name.symbol, &tree.fields[sprites]);
                }
                _ => {}
            }
        }
    }

    fn property(&mut self, field: &Field) {
        let Some(&row) = self.properties.get(&self.tree.span(field.key).start) else { return };
        self.reader.read(field.value);
        if let ExprKind::Bracketed(Bracket::Array, elements) = self.tree.exprs[field.value].kind {
            for (index, &element) in self.tree.arguments[elements].iter().enumerate() {
                if let Some(sort) = row.sort_of_element(index) {
                    self.reader.expect(element, Due::of(sort));
                }
            }
        } else if row.sort.is_some() || matches!(row.encoding, Encoding::Number | Encoding::LowByte | Encoding::Capped)
        {
            self.reader.expect(field.value, Due::of(row.sort));
        }
    }

    fn result(&mut self, value: ExprId, results: Option<Option<Sort>>) {
        if let ExprKind::Name(symbol) | ExprKind::Call(symbol, _) = self.tree.exprs[value].kind
            && let (Some(block), Some(sort)) = (self.blocks.get_mut(&symbol), results)
        {
            block.results = Some(sort.filter(|_| block.results.is_none_or(|known| known == sort)));
        }
        self.reader.read(value);
        if let Some(Some(sort)) = results {
            self.reader.expect(value, Due::of(sort));
        }
    }

    fn switch(&mut self, arguments: &'a [ExprId], cases: &[Case]) -> Option<()> {
        let &Block { kind, results } = self.blocks.get(&self.tree.name(*arguments.get(2)?)?.symbol)?;
        match (kind, &arguments[3..]) {
            (BlockKind::Switch(switch), &[ref parameters @ .., value]) => {
                (self.reader.scope, self.reader.locals) = (Some(switch.scope), parameters);
                let sort = self.reader.read(value).filter(|found| found.constant.is_none()).map(|found| found.sort);
                // Such a switch sends each callback its own way.
                let results = if sort == Some(Sort::One(Family::Callback)) { Some(None) } else { results };
                if let Some(Some(due)) = results.filter(|_| cases.iter().all(|case| case.value.is_none())) {
                    self.reader.expect(value, Due::of(due));
                }
                cases.iter().filter_map(|case| case.value).for_each(|value| self.result(value, results));
                // The bounds of a range know neither variables nor parameters.
                (self.reader.scope, self.reader.locals) = (None, &[]);
                cases.iter().filter_map(|case| case.key).for_each(|key| self.range(key, sort));
            }
            (BlockKind::RandomSwitch(random), triggers) => {
                if let (&[triggers], Some(family)) = (triggers, Family::triggers_of(random.feature)) {
                    self.reader.read(triggers);
                    self.reader.expect(triggers, Due::of(Sort::Mask(family)));
                }
                let (info, of_parent) = (random.feature.info(), &self.tree.names[random.scope_name.symbol] == "PARENT");
                self.reader.scope = if of_parent { info.parent_scope } else { info.own_scope };
                cases.iter().filter_map(|case| case.value).for_each(|value| self.result(value, results));
            }
            _ => {}
        }
        Some(())
    }

    fn range(&mut self, key: ExprId, sort: Option<Sort>) {
        self.reader.read(key);
        if sort.is_some() {
            let (low, high) = self.tree.bounds(key);
            let due = Due { is_compared: true, ..Due::of(sort) };
            // A single year would have to become a range of days.
            self.reader.expect(low, Due { day: due.day.filter(|_| low != high), ..due });
            self.reader.expect(high, Due { day: Some(LAST_DAY), ..due });
        }
    }

    fn layout(&mut self, name: Symbol, sprites: &[Field]) {
        if let Some(BlockKind::SpriteLayout { by_feature, .. }) = self.blocks.get(&name).map(|block| block.kind) {
            self.reader.scope = by_feature.first().and_then(|(feature, _)| feature.info().own_scope);
        }
        for field in sprites.iter().flat_map(|sprite| self.tree.map(sprite.value)) {
            self.reader.read(field.value);
            let key = SpriteField::NAMES.iter().find(|(name, _)| Some(*name) == self.tree.word(field.key));
            let Some(family) = key.and_then(|(_, key)| key.family()) else { continue };
            self.reader.expect(field.value, Due::of(Sort::One(family)));
        }
    }
}
