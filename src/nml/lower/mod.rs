//! Model to actions.
//!
//! Actions are written in the order of the source. Action 2 ids and registers depend on what comes later,
//! so they are left blank until `link`. The order in which each pool hands out its numbers decides the bytes.

mod chains;
mod lifting;
mod loading;
mod output;
mod patchpack;
mod properties;
mod report;
mod statements;
mod strings;
mod usage;

pub use chains::outcomes::RESULTS;
pub use lifting::Lifted;
pub use statements::town_names::{TownPart, town_name_bits};
pub use usage::Usage;

use crate::diagnostics::Diagnostics;
use crate::grf::Program;
use crate::lang::Languages;
use crate::nml::model::{BlockId, Extent, Extents, Model, Statement, Value, Values};
use crate::nml::syntax::Interner;
use crate::source::{Sources, Span};
use crate::spec::Departure;
use chains::Chains;
use lifting::Plan;
use loading::labels::Labels;
use loading::parameters::Parameters;
use output::Emitted;
use output::link::Peaks;
use patchpack::Mappings;
use report::Report;
use statements::town_names::Towns;
use std::cell::OnceCell;
use strings::Strings;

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
    /// The limits at which nmlc would stop.
    pub lifted: Vec<Lifted>,
    /// What the source calls each parameter, from the highest down.
    pub parameter_names: Vec<String>,
    pub diagnostics: Diagnostics,
}

/// The model may have errors: lowering goes on around them, to find its own.
pub fn lower(model: &Model, names: &Interner, sources: &Sources, languages: &Languages, options: Options) -> Lowered {
    let mut lowerer = Lowerer::new(model, names, languages, options, Plan::default());
    let mut peaks = lowerer.write_all();
    if !lowerer.report.lifted.is_empty() {
        let (plan, lifted) = (lowerer.next_plan(), lowerer.report.lifted);
        lowerer = Lowerer::new(model, names, languages, options, plan);
        lowerer.report.lifted = lifted;
        peaks = lowerer.write_all();
    }
    let (usage, parameter_names) = (lowerer.usage(peaks.unwrap_or_default()), lowerer.parameter_names());

    let Lowerer { mut out, mut report, parameters, chains, towns, .. } = lowerer;
    if peaks.is_some() {
        out.write_records(model, sources, &chains.sets, &towns, &mut report);
    }
    let Report { diagnostics, mut departures, mut lifted, .. } = report;
    departures.extend(parameters.repeated_shifts().map(|span| (Departure::RepeatedShift, span)));
    // Past a limit, nmlc has no file to depart from.
    departures.retain(|_| lifted.is_empty());
    departures.sort_unstable();
    departures.dedup();
    lifted.sort_by_key(|lifted| lifted.limit);
    Lowered { program: out.program, usage, departures, lifted, parameter_names, diagnostics }
}

/// What is read, and then the state of each job. The steps that need several jobs at once are its methods.
struct Lowerer<'a> {
    model: &'a Model,
    names: &'a Interner,
    languages: &'a Languages,
    plan: Plan,
    /// The model's values, and those that lowering derives from them.
    values: Values,
    extents: OnceCell<Extents>,
    report: Report,
    out: Emitted,
    parameters: Parameters,
    labels: Labels,
    chains: Chains,
    strings: Strings,
    towns: Towns,
    mappings: Mappings,
}

impl<'a> Lowerer<'a> {
    fn new(model: &'a Model, names: &'a Interner, languages: &'a Languages, options: Options, plan: Plan) -> Self {
        Lowerer {
            model,
            names,
            languages,
            values: model.values.clone(),
            extents: OnceCell::new(),
            report: Report { departures: model.departures.clone(), ..Default::default() },
            out: Emitted::new(model, options),
            parameters: Parameters::new(model, &plan),
            labels: Labels::new(model),
            chains: Chains::new(model),
            strings: Strings::default(),
            towns: Towns::new(model),
            mappings: Mappings::new(model),
            plan,
        }
    }

    /// `None` if the actions could not be linked.
    fn write_all(&mut self) -> Option<Peaks> {
        self.values.reserve(4 * self.model.blocks.len());
        self.number_named_parameters();
        self.statements(&self.model.statements);
        self.sounds();
        self.towns.write(&mut self.out.program);
        self.insert_language_actions();
        self.insert_mappings();
        self.number_old_languages();
        if self.plan.is_frugal {
            return self.link_frugally();
        }
        self.out.groups.link(&self.out.actions, &mut self.out.program.bytes, &mut self.report)
    }

    fn statements(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            self.parameters.statement += 1;
            self.with_temporaries(|lowerer| lowerer.statement(statement));
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        // The others have several places, and set each as they come to it.
        self.report.at = match *statement {
            Statement::Exit(span)
            | Statement::Sort(.., span)
            | Statement::Disable { span, .. }
            | Statement::EngineOverride { span, .. } => span,
            _ => Span::NONE,
        };
        let start = self.out.actions.len();
        match statement {
            Statement::Header => self.header(),
            Statement::Table(table) => self.table(*table),
            Statement::Block(block) => self.block(*block),
            Statement::Assignment(sides) => self.assignment(sides[0], sides[1]),
            Statement::If(branches) => self.conditional(branches),
            Statement::While(branch) => self.solid(|lowerer| lowerer.repetition(branch)),
            Statement::Exit(_) => self.jump(0),
            Statement::Nfo(records) => self.solid(|lowerer| lowerer.nfo_block(records)),
            Statement::Message(message) => self.message(message),
            Statement::Deactivate(grfids, span) => self.deactivate(grfids, *span),
            Statement::Disable { feature, first, count, .. } => self.disable(*feature, *first, *count),
            Statement::EngineOverride { source, target, .. } => self.engine_override(*source, *target),
            Statement::Sort(feature, ids, _) => self.sort(*feature, ids),
            Statement::Properties(properties) => self.properties(self.model.properties[*properties]),
            Statement::Graphics(graphics) => self.graphics(&self.model.graphics[*graphics]),
            Statement::Bridge(bridge) => self.bridge(bridge),
            Statement::Replacement(replacement) => self.replacement(replacement),
            Statement::TownNames(names) => self.town_names(names),
            Statement::Snowline(snowline) => self.snowline(snowline),
            Statement::BaseCosts(costs) => self.base_costs(costs),
        }
        if self.model.uses_patchpack {
            self.guard_statement(statement, start);
        }
    }

    fn extent(&self, value: Value) -> Extent {
        let extents = self.extents.get_or_init(|| {
            // Only a frugal lowering keeps a part of a comparison in a temporary.
            let unknown = if self.plan.is_frugal { self.parameters.temporaries() } else { &[] };
            Extents::new(self.model, &self.values, unknown)
        });
        extents.of(&self.values, value)
    }

    fn block_name(&self, block: BlockId) -> &'a str {
        &self.names[self.model.blocks[block].name.symbol]
    }
}
