//! Tree to model: names, constants, ids and ranges.
//!
//! There are three passes, because NML lets some names be used before their definition and others not:
//! 1. constants, tables, items, named parameters, templates and sprite sets are declared;
//! 2. statements are resolved in order, and each switch or layout becomes known after itself;
//! 3. from the `graphics` blocks backwards, what is used is found, and only that is expanded.

mod bridges;
mod commands;
pub mod definitions;
mod expr;
mod format;
pub mod forms;
mod functions;
mod header;
mod item_ids;
mod items;
mod layouts;
mod names;
mod nfo;
mod patchpack;
pub mod resolutions;
mod sprite_blocks;
mod sprite_forms;
mod sprites;
mod statements;
mod switches;
mod tables;
mod town_names;
mod units;
mod usage;
mod variables;

pub use header::{KEYS as HEADER_KEYS, SETTING_KEYS};
pub use items::speed_shown_as;

use super::model::{self, Model};
use super::syntax::tree::{Arguments, ExprId, Name, Tree};
use crate::diagnostics::{Diagnostic, Diagnostics, counted};
use crate::lang::Languages;
use crate::source::{Sources, Span};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Leave out 32bpp alternative sprites.
    pub no_true_colour: bool,
    /// Leave out alternative sprites for other zoom levels.
    pub no_extra_zoom: bool,
}

pub fn check(tree: &Tree, sources: &Sources, languages: &Languages, options: Options) -> (Model, Diagnostics) {
    let checker = run_passes(tree, sources, languages, options, None);
    let Checker { mut model, mut out, .. } = checker;
    model.values.has_test_bits = model.uses_patchpack;
    model.values.share();
    model.has_errors = out.has_errors() || !tree.gaps.is_empty();
    // What stands in or beside a syntax error is not to be trusted.
    out.0.retain(|diagnostic| {
        !tree.has_gap(Span::new(diagnostic.primary.span.start, diagnostic.primary.span.start + 1))
    });
    (model, out)
}

fn run_passes<'a>(
    tree: &'a Tree,
    sources: &'a Sources,
    languages: &'a Languages,
    options: Options,
    notes: Option<resolutions::Notes>,
) -> Checker<'a> {
    let mut checker = Checker {
        tree,
        sources,
        languages,
        options,
        model: Model::default(),
        out: Diagnostics::default(),
        names: names::Names::new(tree),
        items: Default::default(),
        pending: Default::default(),
        pictures: Default::default(),
        sound_ids: Default::default(),
        stack: Vec::new(),
        notes,
    };
    checker.make_room();
    checker.declare_default_labels();
    checker.declare(tree.top);
    checker.model.wide_house_ids = checker.needs_wide_house_ids();
    checker.model.statements = checker.body(tree.top, statements::Place::default());
    checker.find_used();
    checker.check_measured_results();
    checker
}

struct Checker<'a> {
    tree: &'a Tree,
    sources: &'a Sources,
    languages: &'a Languages,
    options: Options,
    model: Model,
    out: Diagnostics,
    names: names::Names,
    items: item_ids::ItemIds,
    pending: usage::Pending,
    pictures: sprites::Pictures,
    sound_ids: rustc_hash::FxHashMap<(model::SoundSource, u8), usize>,
    /// The arguments of calls that are being resolved.
    stack: Vec<model::Value>,
    /// What each name was taken for. Only an editor asks.
    notes: Option<resolutions::Notes>,
}

impl<'a> Checker<'a> {
    /// Room that stays untouched costs nothing, while an arena that outgrows its room is copied.
    fn make_room(&mut self) {
        let (tree, model) = (self.tree, &mut self.model);
        model.values.reserve(tree.exprs.len() / 2);
        model.blocks.reserve(tree.statements.len());
        model.ranges.reserve(tree.cases.len());
        model.references.reserve(tree.cases.len());
        model.property_values.reserve(tree.fields.len());
        self.pictures.containers.reserve(tree.statements.len());
    }

    fn spelling(&self, name: Name) -> &'a str {
        &self.tree.names[name.symbol]
    }

    /// A block's arguments, if there are as many as its `form` shows: `item(feature, [name], [id])`.
    fn arguments(&mut self, arguments: Arguments, form: &str, span: Span) -> Option<&'a [ExprId]> {
        let count = |wanted| form.bytes().filter(|&byte| byte == wanted).count();
        let least = count(b',') + 1 - count(b'[');
        let most = if count(b'.') > 0 { usize::MAX } else { count(b',') + 1 };
        if !(least..=most).contains(&arguments.len()) {
            let keyword = form.split('(').next().unwrap_or(form);
            let message = format!("`{keyword}` cannot take {}", counted(arguments.len(), "argument"));
            self.out
                .error("argument-count", self.heading(span, arguments), message)
                .note(format!("its form is `{form}`"));
            return None;
        }
        Some(&self.tree.arguments[arguments])
    }

    /// A statement from its keyword to its last argument.
    fn heading(&self, statement: Span, arguments: Arguments) -> Span {
        let last = self.tree.arguments[arguments].last();
        last.map_or(self.keyword(statement), |&last| statement.to(self.tree.span(last)))
    }

    fn keyword(&self, statement: Span) -> Span {
        let length =
            self.sources.bytes(statement).iter().take_while(|c| c.is_ascii_alphabetic() || **c == b'_').count();
        Span::new(statement.start, statement.start + length as u32)
    }

    fn expect_name(&mut self, expr: ExprId, what: &str) -> Option<Name> {
        let name = self.tree.name(expr);
        if name.is_none() {
            self.out.error("wrong-type", self.tree.span(expr), format!("expected {what}"));
        }
        name
    }

    /// One of a few words that are allowed in this place.
    fn choice<T: Copy>(&mut self, expr: ExprId, what: &str, choices: &[(&str, T)]) -> Option<T> {
        let word = self.tree.word(expr).unwrap_or_default();
        let found = choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice);
        if found.is_none() {
            let names = || choices.iter().map(|&(name, _)| name);
            let message = if word.is_empty() { format!("expected {what}") } else { format!("`{word}` is not {what}") };
            let error = self.out.error("unknown-name", self.tree.span(expr), message).suggest(word, names());
            if error.primary.text.is_empty() && choices.len() <= 12 {
                error.note(format!("the choices are {}", names().collect::<Vec<_>>().join(", ")));
            }
        }
        found
    }

    fn duplicate(&mut self, what: String, span: Span, first: Span) -> &mut Diagnostic {
        self.out.error("duplicate", span, format!("{what} twice")).related(first, "first here")
    }
}
