//! The walks over the statements, and those statements that steer the loading: conditions, loops, assignments.

use super::Checker;
use super::names::{Meaning, Rank};
use crate::diagnostics::Code;
use crate::nml::model::{Branch, Item, Located, Node, Statement, Value};
use crate::nml::syntax::tree::{self, ExprId, Name, SpritesKeyword, StatementKind as Kind};
use crate::source::{Id, List, Span};
use crate::spec::Feature;

/// What surrounds a statement.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// `Some(None)` within an item whose header has an error.
    pub item: Option<Option<Id<Item>>>,
    pub conditional: bool,
    /// Within a `while`.
    pub repeated: bool,
    /// In a branch that is never taken: it is not written, and its errors are not reported.
    pub dead: bool,
}

impl Checker<'_> {
    pub(super) fn declare(&mut self, statements: List<tree::Statement>) {
        for &tree::Statement { kind, span } in &self.tree.statements[statements] {
            match kind {
                Kind::Constant(name, value) => self.declare_constant(name, value),
                Kind::Table(table, entries) => self.declare_table(table, entries, span),
                Kind::Assignment(target, _) => self.declare_parameter(target),
                Kind::If(branches) => self.tree.branches[branches].iter().for_each(|branch| self.declare(branch.body)),
                Kind::While(_, body) => self.declare(body),
                Kind::Item(arguments, body) => {
                    self.declare_item(arguments, span);
                    self.declare(body);
                }
                Kind::Template(name, parameters, sprites) => self.declare_template(name, parameters, sprites),
                Kind::Sprites { keyword, name, arguments, sprites } => {
                    self.declare_sprites(keyword, name, arguments, sprites, span)
                }
                Kind::TileLayout(name, _) => self.declare_tile_layout(name),
                _ => {}
            }
        }
    }

    fn declare_constant(&mut self, name: Name, value: ExprId) {
        let value = self.constant(value).map_or(Value::Invalid, Value::Int);
        if let Some(&first) = self.names.constants.get(&name.symbol) {
            self.duplicate(format!("the constant `{}` is defined", self.spelling(name)), name.span, first);
        } else if self.names.rank(name.symbol) == Rank::Constant {
            self.out.error("duplicate", name.span, format!("`{}` is a built-in constant", self.spelling(name)));
        } else {
            self.names.constants.insert(name.symbol, name.span);
            self.model.constants.extend(value.int().map(|number| (name, number)));
            self.names.bind(name.symbol, Rank::Constant, Meaning::Value(value));
        }
    }

    /// Assigning to a new name defines it. One that the source never mentions again takes no parameter.
    fn declare_parameter(&mut self, target: ExprId) {
        let Some(name) = self.tree.name(target).filter(|name| self.names.meaning(name.symbol).is_none()) else {
            return;
        };
        if self.tree.names.mentions(name.symbol) == 1 {
            return;
        }
        let value = self.model.values.parameter(self.model.next_named_parameter());
        self.model.named_parameters.push(name);
        self.model.named_values.push(value);
        self.names.parameters.insert(name.symbol, value);
        self.names.bind(name.symbol, Rank::NamedParameter, Meaning::Value(value));
    }

    pub(super) fn body(&mut self, statements: List<tree::Statement>, place: Place) -> Vec<Statement> {
        let mut body = Vec::with_capacity(statements.len());
        for &tree::Statement { kind, span } in &self.tree.statements[statements] {
            self.check_place(kind, span, place);
            match kind {
                Kind::Item(_, inner) => {
                    let item = Some(self.items.declared_at(span));
                    body.extend(self.body(inner, Place { item, ..place }));
                }
                _ => body.extend(self.statement(kind, span, place)),
            }
        }
        body
    }

    fn check_place(&mut self, kind: Kind, span: Span, place: Place) {
        let belongs_in_item = matches!(kind, Kind::Property(_) | Kind::Graphics(_) | Kind::LiveryOverride(..));
        let is_an_act = match kind {
            Kind::Sprites { keyword, .. } => keyword != SpritesKeyword::SpriteSet,
            Kind::Assignment(..) | Kind::Exit | Kind::Command(..) | Kind::Snowline(..) | Kind::BaseCost(_) => true,
            Kind::Nfo(_) => true,
            _ => false,
        };
        let complaint = match kind {
            Kind::If(_) | Kind::While(..) | Kind::Item(..) => return,
            // A syntax error in an item's header leaves its body outside.
            _ if belongs_in_item && place.item.is_none() && self.tree.gaps.is_empty() => "must be inside an `item`",
            _ if belongs_in_item => return,
            _ if place.item.is_some() => "cannot be inside an `item`",
            _ if place.conditional && !is_an_act => "cannot be inside `if` or `while`",
            _ => return,
        };
        let keyword = self.keyword(span);
        let what = match kind {
            Kind::Assignment(..) => "an assignment".to_owned(),
            _ => format!("`{}`", String::from_utf8_lossy(self.sources.bytes(keyword))),
        };
        self.out.error(Code::Misplaced.name(), keyword, format!("{what} {complaint}"));
    }

    fn statement(&mut self, kind: Kind, span: Span, place: Place) -> Option<Statement> {
        match kind {
            Kind::Constant(..) | Kind::Template(..) | Kind::Item(..) => None,
            Kind::Grf(fields) => self.header(fields, span),
            Kind::Table(table, _) => Some(Statement::Table(table)),
            Kind::Assignment(target, value) => self.assignment(target, value),
            Kind::If(branches) => Some(Statement::If(self.branches(branches, place))),
            Kind::While(condition, body) => {
                let (condition, span) = (Some(self.number(condition)), self.keyword(span));
                let body = self.body(body, Place { conditional: true, repeated: true, ..place });
                Some(Statement::While(Box::new(Branch { condition, body, span })))
            }
            Kind::Exit => Some(Statement::Exit(self.keyword(span))),
            Kind::Command(command, arguments) => self.command(command, arguments, span),
            Kind::Property(fields) => Some(self.properties(place.item??, fields, span, place)),
            Kind::Graphics(cases) if self.model.items[place.item??].feature == Feature::Bridges => {
                self.bridge_graphics(place.item??, cases, span, place)
            }
            Kind::Graphics(cases) => self.graphics(place.item??, None, cases, span, place),
            Kind::LiveryOverride(wagon, cases) => self.graphics(place.item??, Some(wagon), cases, span, place),
            Kind::Switch(arguments, cases) => self.switch(arguments, cases, span),
            Kind::RandomSwitch(arguments, cases) => self.random_switch(arguments, cases, span),
            Kind::Produce(arguments) => self.produce(arguments, span),
            Kind::Sprites { keyword, arguments, sprites, .. } => {
                self.sprite_block(keyword, arguments, sprites, span, place)
            }
            Kind::SpriteGroup(name, views) => self.sprite_group(name, views),
            Kind::SpriteLayout(name, parameters, sprites) => self.sprite_layout(name, parameters, sprites),
            Kind::TileLayout(name, fields) => {
                self.tile_layout(name, fields);
                None
            }
            Kind::TownNames(id, entries) => self.town_names(id, entries, span),
            Kind::Snowline(kind, fields) => self.snowline(kind, fields, span),
            Kind::BaseCost(fields) => Some(self.base_costs(fields)),
            Kind::Nfo(expressions) => self.nfo_block(expressions, span, place),
        }
    }

    /// A whole number, which need not be a constant.
    pub(super) fn number(&mut self, expr: ExprId) -> Located {
        Located { value: self.integer(expr, &Default::default()), span: self.tree.span(expr) }
    }

    fn assignment(&mut self, target: ExprId, value: ExprId) -> Option<Statement> {
        let value = self.number(value);
        let name = self.tree.name(target);
        let target = match name.and_then(|name| self.names.parameters.get(&name.symbol)) {
            Some(&value) => Located { value, span: self.tree.span(target) },
            None if name.is_some_and(|name| self.names.meaning(name.symbol).is_none()) => return None,
            None => self.plain(target),
        };
        let message = match (self.model.values.node(target.value), name) {
            (Some(Node::Parameter(_) | Node::Global { writable: true, .. }), _) => {
                return Some(Statement::Assignment(Box::new([target, value])));
            }
            _ if target.value == Value::Invalid => return None,
            (_, Some(name)) => format!("`{}` cannot be changed", self.spelling(name)),
            _ => "only a name or `param[...]` can be assigned to".to_owned(),
        };
        self.out.error("wrong-type", target.span, message);
        None
    }

    fn branches(&mut self, branches: List<tree::Branch>, place: Place) -> Vec<Branch> {
        let mut live = Vec::new();
        let mut decided = false;
        for branch in &self.tree.branches[branches] {
            let condition = branch.condition.map(|condition| self.number(condition));
            let known = condition.map_or(Some(true), |condition| Some(condition.value.int()? != 0));
            let dead = decided || known == Some(false);
            let (reported, departures) = (self.out.0.len(), self.model.departures.len());
            let body = self.body(branch.body, Place { conditional: true, dead: dead || place.dead, ..place });
            if dead {
                self.model.departures.truncate(departures);
                // A misplaced block is still written, so that error stands.
                let said = self.out.0.split_off(reported);
                self.out.0.extend(said.into_iter().filter(|diagnostic| diagnostic.is(Code::Misplaced)));
            } else {
                let span = Span::new(branch.start, branch.start + if branch.condition.is_some() { 2 } else { 4 });
                live.push(Branch { condition: condition.filter(|_| known.is_none()), body, span });
                decided = known.is_some();
            }
        }
        live
    }
}
