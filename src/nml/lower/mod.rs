//! Model to actions.
//!
//! Actions are written in the order of the source. Action 2 ids and registers depend on what comes later,
//! so they are left blank until `link`. The order in which each pool hands out its numbers decides the bytes.

mod computation;
mod conditions;
mod draft;
mod globals;
mod graphics;
mod header;
mod layouts;
mod link;
mod load_time;
mod outcomes;
mod produce;
mod properties;
mod property_lists;
mod random;
mod replacements;
mod sprite_sets;
mod stations;
mod storage;
mod strings;
mod switches;
mod texts;
mod town_names;
mod usage;

pub use outcomes::RESULTS;
pub use usage::Usage;

use super::model::{BlockId, BlockKind, Extent, Extents, Model, NodeId, Statement, Value, Values};
use super::syntax::Interner;
use crate::diagnostics::Diagnostics;
use crate::grf::Program;
use crate::lang::Languages;
use crate::source::{Sources, Span};
use crate::spec::Departure;
use draft::{Action, Draft};
use std::cell::OnceCell;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The number of the first sprite, for an NFO that is to be part of another.
    pub first_sprite: u32,
    /// Name each block in the program, for an NFO listing.
    pub captions: bool,
    /// Mark each way out of an Action 2 or 3, for a trace. The places of bytes are always recorded.
    pub marks: bool,
}

pub struct Lowered {
    pub program: Program,
    pub usage: Vec<Usage>,
    /// Where the program is not nmlc's.
    pub departures: Vec<(Departure, Span)>,
    pub diagnostics: Diagnostics,
}

/// The model may have errors: lowering goes on around them, to find its own.
pub fn lower(model: &Model, names: &Interner, sources: &Sources, languages: &Languages, options: Options) -> Lowered {
    let mut lowerer = Lowerer {
        model,
        names,
        sources,
        languages,
        options,
        values: model.values.clone(),
        at: Span::NONE,
        block: None,
        out: Diagnostics::default(),
        departures: model.departures.clone(),
        extents: OnceCell::new(),
        answering: OnceCell::new(),
        shifts: Default::default(),
        callback_masks: graphics::CallbackMasks::new(model),
        failures: Default::default(),
        exhausted: Default::default(),
        program: Program::default(),
        actions: Vec::new(),
        spare_drafts: Vec::new(),
        lists: Default::default(),
        parameters: load_time::Parameters::new(model),
        labels: Default::default(),
        groups: link::Groups::new(model),
        sets: Default::default(),
        strings: Default::default(),
        random_bits: Default::default(),
        stations: Default::default(),
        towns: town_names::Towns::new(model),
    };
    lowerer.make_room();
    lowerer.statements(&model.statements);
    lowerer.sounds();
    lowerer.finish_town_names();
    lowerer.insert_language_actions();
    let peaks = lowerer.link();
    let usage = lowerer.usage(peaks);
    lowerer.departures.extend(lowerer.shifts.values().flatten().map(|&span| (Departure::RepeatedShift, span)));
    lowerer.departures.sort_unstable();
    lowerer.departures.dedup();
    Lowered { program: lowerer.program, usage, departures: lowerer.departures, diagnostics: lowerer.out }
}

/// Running out of one of these is reported once.
#[derive(PartialEq, Eq, Hash)]
enum Pool {
    Labels,
    Parameters,
    TownNames,
}

struct Lowerer<'a> {
    model: &'a Model,
    names: &'a Interner,
    sources: &'a Sources,
    languages: &'a Languages,
    options: Options,
    /// The model's values, and those that lowering derives from them.
    values: Values,
    /// What is being lowered, for errors deep inside it.
    at: Span,
    /// The block that is being lowered, if any.
    block: Option<BlockId>,
    out: Diagnostics,
    departures: Vec<(Departure, Span)>,
    extents: OnceCell<Extents>,
    /// For each block, whether its result can be a callback's.
    answering: OnceCell<Vec<bool>>,
    /// The shifts to the right that Action D has computed, with a place if that was an even number of times.
    /// nmlc turns a shift round each time.
    shifts: rustc_hash::FxHashMap<NodeId, Option<Span>>,
    callback_masks: graphics::CallbackMasks,
    failures: outcomes::Failures,
    exhausted: rustc_hash::FxHashSet<Pool>,
    program: Program,
    actions: Vec<Action>,
    spare_drafts: Vec<Draft>,
    lists: draft::Lists,
    parameters: load_time::Parameters,
    labels: conditions::Labels,
    groups: link::Groups,
    sets: sprite_sets::Sets,
    strings: strings::Strings,
    random_bits: rustc_hash::FxHashMap<BlockId, random::Bits>,
    stations: rustc_hash::FxHashMap<u16, stations::StationLayouts>,
    towns: town_names::Towns,
}

impl<'a> Lowerer<'a> {
    /// Generous guesses, so that nothing large is copied as it grows.
    fn make_room(&mut self) {
        let Model { blocks, ranges, property_values, .. } = self.model;
        self.values.reserve(4 * blocks.len());
        self.actions.reserve(4 * blocks.len());
        self.program.places.reserve(16 * blocks.len() + 2 * (ranges.len() + property_values.len()));
        self.program.names.reserve(blocks.len());
        self.program.bytes.reserve(200 * blocks.len() + 10 * (ranges.len() + property_values.len()));
    }

    fn statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            self.with_temporaries(|lowerer| lowerer.statement(statement));
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        self.at = Span::NONE;
        match statement {
            Statement::Header => self.header(),
            Statement::Table(table) => self.table(*table),
            Statement::Block(block) => self.block(*block),
            Statement::Assignment(sides) => self.assignment(sides[0], sides[1]),
            Statement::If(branches) => self.conditional(branches),
            Statement::While(branch) => self.repetition(branch),
            Statement::Exit => self.jump(0),
            Statement::Message(message) => self.message(message),
            Statement::Deactivate(grfids, span) => self.deactivate(grfids, *span),
            Statement::Disable { feature, first, count } => self.disable(*feature, *first, *count),
            Statement::EngineOverride { source, target } => self.engine_override(*source, *target),
            Statement::Sort(feature, ids) => self.sort(*feature, ids),
            Statement::Properties(properties) => self.properties(self.model.properties[*properties]),
            Statement::Graphics(graphics) => self.graphics(&self.model.graphics[*graphics]),
            Statement::Replacement(replacement) => self.replacement(replacement),
            Statement::TownNames(names) => self.town_names(names),
            Statement::Snowline(snowline) => self.snowline(snowline),
            Statement::BaseCosts(costs) => self.base_costs(costs),
        }
    }

    fn block(&mut self, id: BlockId) {
        let block = &self.model.blocks[id];
        self.block = Some(id);
        for feature in block.users.iter() {
            self.at = block.name.span;
            self.groups.origin = block.name.span;
            let group = self.with_temporaries(|lowerer| match &block.kind {
                BlockKind::Switch(switch) => Some(lowerer.switch(block, switch)),
                BlockKind::RandomSwitch(random) => lowerer.random_switch(id, random),
                BlockKind::Produce(produce) => Some(lowerer.produce(produce)),
                BlockKind::SpriteGroup(views) => lowerer.sprite_group(&lowerer.model.views[*views], feature),
                BlockKind::SpriteLayout { by_feature, .. } => lowerer.sprite_layout(by_feature, feature),
                BlockKind::SpriteSet(_) | BlockKind::Invalid => None,
            });
            if let Some(group) = group {
                self.groups.bind(id, feature, group);
                let is_prepared = matches!(block.kind, BlockKind::SpriteLayout { .. } | BlockKind::Produce(_));
                self.groups.name(group, is_prepared);
            }
        }
        self.block = None;
    }

    /// Notes that what is being lowered comes out otherwise than from nmlc.
    fn depart(&mut self, departure: Departure) {
        self.departures.push((departure, self.at));
    }

    fn extent(&self, value: Value) -> Extent {
        self.extents.get_or_init(|| Extents::new(self.model)).of(&self.values, value)
    }

    fn block_name(&self, block: BlockId) -> &'a str {
        &self.names[self.model.blocks[block].name.symbol]
    }

    /// Reports an error in what is being lowered.
    #[cold]
    fn error(&mut self, code: &'static str, message: impl Into<String>) -> &mut crate::diagnostics::Diagnostic {
        self.out.error(code, self.at, message)
    }

    /// A count that the format gives one byte.
    fn count(&mut self, count: usize, what: &str) -> u8 {
        u8::try_from(count).unwrap_or_else(|_| {
            self.error("limit", format!("there is room for 255 {what} here, not {count}"));
            0
        })
    }
}
