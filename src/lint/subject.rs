//! What the rules look at, and the views of it that several of them share.

use super::flow::Flow;
use super::sorts::{self, Mismatch};
use crate::lang::Languages;
use crate::nml::model::{Block, BlockKind, Graphics, Item, Model, PropertyValue, Range, Setting, Statement, Switch};
use crate::nml::syntax::Tree;
use crate::nml::syntax::tree::Name;
use crate::source::{Sources, Span};
use crate::spec::{Feature, Version};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::borrow::Cow;
use std::sync::OnceLock;

/// Well above the 255 that can be written, since unreachable ranges do not count there.
const MAX_RANGES: usize = 1000;

pub struct Subject<'a> {
    pub(super) sources: &'a Sources,
    pub(super) tree: &'a Tree,
    pub(super) model: &'a Model,
    pub(super) languages: &'a Languages,
    pub(super) openttd: Option<Version>,
    acts: OnceLock<Vec<Act<'a>>>,
    definitions: OnceLock<Vec<Definition<'a>>>,
    flow: OnceLock<Flow>,
    mismatches: OnceLock<Vec<Mismatch>>,
}

/// A statement that is written, other than a block's definition.
#[derive(Clone, Copy)]
pub(super) struct Act<'a> {
    pub statement: &'a Statement,
    /// The keyword of the innermost branch or loop that holds it.
    pub branch: Span,
}

/// All that the source says about one id, in however many blocks.
pub(super) struct Definition<'a> {
    /// The first `item` that says anything.
    pub item: Item,
    pub properties: Vec<&'a PropertyValue>,
}

impl<'a> Definition<'a> {
    pub fn property(&self, name: &str) -> Option<&'a PropertyValue> {
        self.properties.iter().copied().find(|property| property.rows[0].name == name)
    }
}

impl<'a> Subject<'a> {
    pub fn new(
        sources: &'a Sources,
        tree: &'a Tree,
        model: &'a Model,
        languages: &'a Languages,
        openttd: Option<Version>,
    ) -> Self {
        let (acts, definitions, flow, mismatches) = Default::default();
        Subject { sources, tree, model, languages, openttd, acts, definitions, flow, mismatches }
    }

    /// The same source, in a form that can stand beside what lives less long.
    pub(super) fn without_views(&self) -> Subject<'_> {
        Subject::new(self.sources, self.tree, self.model, self.languages, self.openttd)
    }

    pub(super) fn acts(&self) -> &[Act<'a>] {
        fn collect<'a>(statements: &'a [Statement], branch: Span, acts: &mut Vec<Act<'a>>) {
            for statement in statements.iter().filter(|statement| !matches!(statement, Statement::Block(_))) {
                acts.push(Act { statement, branch });
                match statement {
                    Statement::If(branches) => branches.iter().for_each(|inner| collect(&inner.body, inner.span, acts)),
                    Statement::While(inner) => collect(&inner.body, inner.span, acts),
                    _ => {}
                }
            }
        }
        self.acts.get_or_init(|| {
            let mut acts = Vec::new();
            collect(&self.model.statements, Span::NONE, &mut acts);
            acts
        })
    }

    pub(super) fn definitions(&self) -> &[Definition<'a>] {
        self.definitions.get_or_init(|| {
            let mut by_id = IndexMap::<_, _, FxBuildHasher>::default();
            for block in self.model.properties.iter().filter(|block| !block.values.is_empty()) {
                let item = self.model.items[block.item];
                let definition =
                    by_id.entry((item.feature, item.id)).or_insert(Definition { item, properties: vec![] });
                definition.properties.extend(&self.model.property_values[block.values]);
            }
            by_id.into_values().collect()
        })
    }

    pub(super) fn flow(&self) -> &Flow {
        self.flow.get_or_init(|| Flow::trace(self.model, self.graphics()))
    }

    pub(super) fn mismatches(&self) -> &[Mismatch] {
        self.mismatches.get_or_init(|| sorts::mismatches(self))
    }

    pub(super) fn graphics(&self) -> impl Iterator<Item = &'a Graphics> {
        self.acts().iter().filter_map(|act| match *act.statement {
            Statement::Graphics(graphics) => Some(&self.model.graphics[graphics]),
            _ => None,
        })
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = (Feature, &'a PropertyValue)> {
        self.model.properties.iter().flat_map(|block| {
            let feature = self.model.items[block.item].feature;
            self.model.property_values[block.values].iter().map(move |property| (feature, property))
        })
    }

    pub(super) fn settings(&self) -> impl Iterator<Item = &'a Setting> {
        self.model.header.iter().flat_map(|header| &header.settings)
    }

    pub(super) fn switches(&self) -> impl Iterator<Item = (&'a Block, &'a Switch)> {
        self.model.blocks.iter().filter_map(|block| match &block.kind {
            BlockKind::Switch(switch) => Some((block, switch)),
            _ => None,
        })
    }

    /// The ranges whose bounds are constants, with the bounds as the game compares them: without a sign.
    pub(super) fn ranges(&self, switch: &Switch) -> impl Iterator<Item = (u32, u32, &'a Range)> + Clone + use<'a> {
        let ranges = self.model.ranges[switch.ranges].iter();
        ranges.filter_map(|range| Some((range.low.int()? as u32, range.high.int()? as u32, range)))
    }

    /// The few switches whose ranges can overlap. One with more ranges than the file has room for is an error.
    pub(super) fn switches_out_of_order(&self) -> impl Iterator<Item = &'a Switch> {
        self.switches().map(|(_, switch)| switch).filter(|switch| {
            let ranges = self.ranges(switch);
            (2..=MAX_RANGES).contains(&switch.ranges.len())
                && ranges.clone().zip(ranges.skip(1)).any(|(one, next)| one.1 >= next.0 || one.0 > one.1)
        })
    }

    pub(super) fn spelling(&self, name: Name) -> &'a str {
        &self.tree.names[name.symbol]
    }

    pub(super) fn text(&self, span: Span) -> Cow<'a, str> {
        String::from_utf8_lossy(self.sources.bytes(span))
    }

    /// Whether a name stands nowhere but in its definition.
    pub(super) fn is_unused(&self, name: Name) -> bool {
        self.tree.names.mentions(name.symbol) == 1
    }
}
