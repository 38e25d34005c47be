//! Finds the callbacks that lead to a place in the source, and so what the game hands to it and wants back.
//!
//! It reads the tree and not the model, which has already passed over a switch that is still being written.

use super::analysis::Analysis;
use super::outline::{Block, Context, Walker};
use crate::nml::check::definitions::{Kind, feature_of};
use crate::nml::syntax::tree::{ExprKind, Statement, StatementKind};
use crate::nml::syntax::{Symbol, Tree};
use crate::source::{List, Span};
use crate::spec::{Callback, Feature};
use rustc_hash::FxHashMap;

/// One callback that leads to the place.
#[derive(Clone, Copy)]
pub struct Way {
    pub feature: Feature,
    pub callback: &'static Callback,
    /// What the place gives is the callback's result. That is not so if it is called like a function on the way.
    pub gives_result: bool,
}

/// What has expressions that can name a block.
#[derive(Clone, Copy)]
enum Holder {
    Block(Symbol),
    Entry(Feature, &'static Callback),
}

/// A line of a `graphics` block for a cargo is asked as `default` is.
pub fn of_entry(feature: Feature, key: Option<&str>) -> Option<&'static Callback> {
    key.and_then(|key| feature.any_callback(key)).or_else(|| feature.any_callback("default"))?.first()
}

/// For the place that a walker has reached. `ways_to` knows those that lead to a block.
pub fn ways_at(walker: &Walker, ways_to: &dyn Fn(&str) -> Vec<Way>) -> Vec<Way> {
    let Context { block, feature, .. } = walker.context();
    if block != Block::Callbacks {
        return walker.defining().map(ways_to).unwrap_or_default();
    }
    let key = walker.first().map(|(_, key)| walker.text(key));
    let way = |feature| Some(Way { feature, callback: of_entry(feature, key)?, gives_result: true });
    feature.and_then(way).into_iter().collect()
}

pub fn leading_to_block(analysis: &Analysis, name: &str) -> Vec<Way> {
    let block = analysis.compilation.tree.names.get(name);
    block.map(|block| follow(analysis, &holders(analysis), [Holder::Block(block)])).unwrap_or_default()
}

/// For spans of the compiled text.
pub fn leading_to_places(analysis: &Analysis, places: &[Span]) -> Vec<Way> {
    let holders = holders(analysis);
    follow(analysis, &holders, places.iter().filter_map(|&place| holder_of(&holders, place)))
}

fn holder_of(holders: &[(Span, Holder)], place: Span) -> Option<Holder> {
    let &(span, holder) = holders[..holders.partition_point(|(span, _)| span.start <= place.start)].last()?;
    span.contains(place).then_some(holder)
}

/// In the order of the source.
fn holders(analysis: &Analysis) -> Vec<(Span, Holder)> {
    let tree = &analysis.compilation.tree;
    let blocks = analysis.definitions().iter().filter(|block| block.kind.space() == Kind::Switch);
    let blocks =
        blocks.filter_map(|block| Some((block.extent, Holder::Block(tree.names.get(analysis.text(block.name))?))));
    let mut holders: Vec<_> = blocks.collect();
    add_entries(tree, tree.top, None, &mut holders);
    holders.sort_by_key(|(span, _)| span.start);
    holders
}

fn add_entries(tree: &Tree, statements: List<Statement>, feature: Option<Feature>, holders: &mut Vec<(Span, Holder)>) {
    for statement in &tree.statements[statements] {
        match statement.kind {
            StatementKind::Item(arguments, body) => add_entries(tree, body, feature_of(tree, arguments), holders),
            StatementKind::While(_, body) => add_entries(tree, body, feature, holders),
            StatementKind::If(branches) => {
                tree.branches[branches].iter().for_each(|branch| add_entries(tree, branch.body, feature, holders))
            }
            StatementKind::Graphics(cases) | StatementKind::LiveryOverride(_, cases) => {
                holders.extend(tree.cases[cases].iter().filter_map(|case| {
                    let callback = of_entry(feature?, case.key.and_then(|key| tree.word(key)))?;
                    Some((tree.span(case.value?), Holder::Entry(feature?, callback)))
                }))
            }
            _ => {}
        }
    }
}

/// A block can name only those above it, so one pass down the source finds all that lead to the starts.
fn follow(analysis: &Analysis, holders: &[(Span, Holder)], starts: impl IntoIterator<Item = Holder>) -> Vec<Way> {
    let mut reached = Reached::default();
    starts.into_iter().for_each(|holder| reached.add(holder, true));
    // The expressions of one statement all come before those of the next.
    for expr in analysis.compilation.tree.exprs.iter() {
        let (ExprKind::Name(name) | ExprKind::Call(name, _)) = expr.kind else { continue };
        if let Some(&gives_result) = reached.blocks.get(&name)
            && let Some(holder) = holder_of(holders, expr.span)
        {
            reached.add(holder, gives_result && matches!(expr.kind, ExprKind::Name(_)));
        }
    }
    reached.ways
}

#[derive(Default)]
struct Reached {
    /// Each with whether it gives the result of a start as its own.
    blocks: FxHashMap<Symbol, bool>,
    ways: Vec<Way>,
}

impl Reached {
    fn add(&mut self, holder: Holder, gives_result: bool) {
        match holder {
            Holder::Block(name) => *self.blocks.entry(name).or_default() |= gives_result,
            Holder::Entry(feature, callback) => {
                match self.ways.iter_mut().find(|way| way.feature == feature && way.callback.name == callback.name) {
                    Some(known) => known.gives_result |= gives_result,
                    None => self.ways.push(Way { feature, callback, gives_result }),
                }
            }
        }
    }
}
