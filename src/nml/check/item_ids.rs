//! Gives each item its id.

use super::names::{Meaning, Rank};
use super::{Checker, forms};
use crate::nml::model::{Item, Value};
use crate::nml::syntax::Symbol;
use crate::nml::syntax::tree::{Arguments, ExprId};
use crate::source::{Id, Span};
use crate::spec::{Feature, Ids};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct ItemIds {
    /// The first item that took each id.
    holders: FxHashMap<(Feature, u32), Id<Item>>,
    /// For each number of tiles, an id below which no such gap is left.
    searched: FxHashMap<(Feature, u32), u32>,
    by_name: FxHashMap<Symbol, Id<Item>>,
    by_statement: FxHashMap<Span, Id<Item>>,
}

impl ItemIds {
    pub fn declared_at(&self, statement: Span) -> Option<Id<Item>> {
        self.by_statement.get(&statement).copied()
    }

    pub fn named(&self, name: Symbol) -> Option<Id<Item>> {
        self.by_name.get(&name).copied()
    }

    fn holder(&self, feature: Feature, first: u32, count: u32) -> Option<Id<Item>> {
        (first..first + count).find_map(|id| self.holders.get(&(feature, id))).copied()
    }

    fn first_gap(&mut self, feature: Feature, ids: Ids, count: u32) -> Option<u32> {
        let from = self.searched.get(&(feature, count)).copied().unwrap_or(ids.first_free.into());
        let found = (from..=u32::from(ids.last) + 1 - count).find(|&id| self.holder(feature, id, count).is_none());
        self.searched.insert((feature, count), found.unwrap_or(u32::from(ids.last) + 1));
        found
    }
}

impl Checker<'_> {
    pub(super) fn declare_item(&mut self, arguments: Arguments, span: Span) {
        let item = self.item(arguments, span).map(|item| self.model.items.push(item));
        let name = self.tree.arguments[arguments].get(1).and_then(|&name| self.tree.name(name));
        if let Some(name) = name {
            let value = item.map_or(Value::Invalid, |item| Value::Int(self.model.items[item].id.into()));
            self.names.bind(name.symbol, Rank::Item, Meaning::Value(value));
        }
        let Some(item) = item else { return };
        let Item { feature, id, .. } = self.model.items[item];
        for id in (u32::from(id)..).take(self.model.items[item].tiles().len()) {
            self.items.holders.entry((feature, id)).or_insert(item);
        }
        self.items.by_name.extend(name.map(|name| (name.symbol, item)));
        self.items.by_statement.insert(span, item);
    }

    fn item(&mut self, arguments: Arguments, span: Span) -> Option<Item> {
        let given = self.arguments(arguments, forms::ITEM, span)?;
        let feature = self.feature(given[0])?;
        if feature.info().ids.is_none() && !feature.has_one_item() {
            self.out.error("wrong-feature", self.tree.span(given[0]), format!("{} has no items", feature.info().name));
            return None;
        }
        self.note_dialect(feature.info().dialect);
        let name = given.get(1).map_or(Some(None), |&name| self.expect_name(name, "the item's name").map(Some))?;
        let size = given.get(3).map_or(Some(0), |&size| self.house_size(feature, size))?;
        let mut item = Item { feature, name, id: 0, size, span: self.heading(span, arguments) };
        let Some(ids) = feature.info().ids else {
            return self.only_id(feature, given.get(2).copied(), item.span).map(|()| item);
        };
        let count = item.tiles().len() as u32;
        let last = i32::from(ids.last) + 1 - count as i32;
        let what = format!("the id of this {}", feature.info().noun);
        let written = given.get(2).map_or(Some(-1), |&id| self.constant_within(id, &what, -1..=last))?;
        let earlier = name.and_then(|name| self.items.named(name.symbol)).map(|earlier| self.model.items[earlier]);
        item.id = match (earlier, written) {
            (Some(earlier), _) if written != -1 && written != i32::from(earlier.id) || i32::from(earlier.id) > last => {
                let message = format!("`{}` already has the id {}", self.spelling(name?), earlier.id);
                self.out.error("duplicate", item.span, message).related(earlier.span, "from here");
                return None;
            }
            (Some(earlier), _) => earlier.id,
            (None, -1) => self.automatic_id(item, ids)?,
            (None, id) => id as u16,
        };
        let holder = self.items.holder(feature, item.id.into(), count).map(|holder| self.model.items[holder]);
        if let Some(other) = holder.filter(|other| (other.id, other.tiles().len() as u32) != (item.id, count)) {
            self.out
                .error("duplicate", item.span, "this house's ids overlap those of another")
                .related(other.span, "this one")
                .note("a house takes one id for each of its tiles");
            return None;
        }
        Some(item)
    }

    fn house_size(&mut self, feature: Feature, expr: ExprId) -> Option<u8> {
        let (code, message) = match (feature, self.constant(expr)?) {
            (Feature::Houses, size @ (0 | 2..=4)) => return Some(size as u8),
            (Feature::Houses, _) => ("out-of-range", "expected one of the `HOUSE_SIZE_...` constants"),
            _ => ("wrong-feature", "only a house has a size here"),
        };
        self.out.error(code, self.tree.span(expr), message);
        None
    }

    fn automatic_id(&mut self, item: Item, ids: Ids) -> Option<u16> {
        let found = self.items.first_gap(item.feature, ids, item.tiles().len() as u32);
        if found.is_none() {
            let noun = item.feature.info().noun;
            let error = self.out.error("limit", item.span, format!("no id is left for this {noun}"));
            error.note(format!("the ids from {} to {} are taken by the items above", ids.first_free, ids.last));
        }
        found.map(|id| id as u16)
    }
}
