//! The rules: faults that still build. Each has a name, a level that the user can change, and a page.

mod answers;
mod comments;
mod errors;
mod finding;
mod flow;
mod frames;
mod games;
pub mod guide;
mod levels;
mod loaded;
mod newgrf;
mod pages;
mod patchpack;
mod place;
mod ranges;
pub(crate) mod reference;
mod refusals;
mod rule;
mod rules;
mod sorts;
mod stand_ins;
mod subject;
mod views;

pub use errors::ERRORS;
pub use finding::{Detail, Finding};
pub use frames::Frames;
pub use levels::{Level, Levels};
pub use pages::{page, rule_list, rules_manual};
pub use place::{in_grf, in_source};
pub use reference::{built_in_names, describe, reference_manual};
pub use rule::{Example, Rule, Topic};
pub use rules::RULES;
pub use subject::Subject;
pub use views::Repair;

use crate::diagnostics::{Diagnostic, Diagnostics, Severity, Weight};
use crate::grf::actions::is_base_set;
use crate::inspect::run::File;
use crate::nfo::commands::Hint;
use crate::source::{Sources, Span};
use crate::spec::Version;
use crate::spec::patchpack::Release;
use finding::Findings;
use newgrf::NewGrf;
use rayon::prelude::*;
use rule::{Check, Report};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// After so many findings in one sprite, more would say nothing new.
const MAX_IN_SPRITE: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub levels: Levels,
    /// The oldest release that the NewGRF should work in.
    pub openttd: Option<Version>,
    /// It need work only in JGR's patchpack.
    pub is_only_for_patchpack: bool,
    pub depth: Depth,
}

/// Which rules look at the compiled NewGRF. Those that look at the source always run, but for the costly ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Nothing,
    /// Those whose findings are errors.
    Errors,
    Everything,
}

impl Options {
    pub fn aim_at(&mut self, release: Release) {
        self.openttd = if let Release::Plain(version) = release { Some(version) } else { None };
        self.is_only_for_patchpack = release == Release::Patchpack;
    }

    fn runs(&self, rule: &Rule) -> bool {
        match self.levels.of(rule.name) {
            Level::Allow => false,
            Level::Warn => self.depth == Depth::Everything,
            Level::Deny => self.depth != Depth::Nothing,
        }
    }
}

/// What a diagnostic's code means, in one line.
pub fn summary(code: &str) -> Option<&'static str> {
    let of_error = || ERRORS.iter().find(|&&(error, _)| error == code).map(|&(_, summary)| summary);
    Rule::find(code).map(|rule| rule.summary).or_else(of_error)
}

/// Runs the NML rules that are not allowed. All that they find is a warning until [`sort_out`] gives it its level.
pub fn check(subject: &Subject, options: &Options) -> Diagnostics {
    let mut found = Diagnostics::default();
    for rule in RULES.iter().filter(|rule| options.levels.of(rule.name) != Level::Allow) {
        let check = match rule.check {
            Check::Costly(check) if options.runs(rule) => check,
            Check::Always(check) | Check::Both(check, _) | Check::Each(check, _) => check,
            Check::IfComplete(check) if !subject.model.has_errors => check,
            _ => continue,
        };
        check(subject, &mut Report { rule: rule.name, found: &mut found });
    }
    found.0.retain(|said| !subject.tree.has_gap(said.primary.span));
    found
}

/// What a NewGRF was made from.
#[derive(Clone, Copy)]
pub enum Origin<'a, 's> {
    Nml(&'a Subject<'s>),
    /// With what its comment commands say about ids.
    Nfo(&'a [(usize, Hint)]),
    /// The same, for nforenum.
    Renumbered(&'a [(usize, Hint)]),
    Grf,
}

/// Runs the rules about the game. The findings are in the order of the file.
pub fn check_compiled(file: &File, origin: Origin, frames: Frames, options: &Options) -> Vec<Finding> {
    if file.records.is_empty() || is_base_set(&file.records) {
        return Vec::new();
    }
    let (nml, hints) = match origin {
        Origin::Nml(subject) => (Some(subject.without_views()), &[][..]),
        Origin::Nfo(hints) | Origin::Renumbered(hints) => (None, hints),
        Origin::Grf => (None, &[][..]),
    };
    let graph = OnceLock::new();
    let grf = NewGrf::new(file, nml.as_ref(), hints, frames, &graph, options);
    let rules = RULES.iter().filter(|rule| options.runs(rule));
    let mut checks: Vec<_> =
        rules.filter_map(|rule| Some((rule.name, rule.check_of_compiled(nml.is_some())?))).collect();
    if nml.is_none() && options.depth == Depth::Everything {
        checks.push(("", refusals::check));
    }
    if let Origin::Renumbered(_) = origin {
        checks.retain(|(rule, _)| !stand_ins::REPLACED.contains(rule));
        checks.push(("", stand_ins::check));
    }
    // Most rules need the graph or the games. Made side by side, they keep no thread waiting for the other.
    if options.depth == Depth::Everything && checks.len() > 1 && !matches!(origin, Origin::Renumbered(_)) {
        // Following the callbacks takes longest, so it starts first.
        let follows = options.runs(&rules::INVALID_RESULT);
        rayon::join(|| _ = follows.then(|| grf.answers()), || _ = (grf.games(), grf.form()));
    }
    let found = checks.into_par_iter().with_max_len(1).flat_map_iter(|(rule, check)| {
        let mut found = Findings { rule, all: Vec::new() };
        check(&grf, &mut found);
        found.distinct()
    });
    let mut found: Vec<Finding> = found.collect();
    found.sort_by_key(|it| (it.at.record, it.noticed, it.at.bytes.as_ref().map(|bytes| bytes.start)));
    if nml.is_none() {
        let mut run = (usize::MAX, 0);
        found.retain(|finding| {
            run = (finding.at.record, if run.0 == finding.at.record { run.1 + 1 } else { 0 });
            run.1 < MAX_IN_SPRITE || finding.severity == Severity::Error && run.1 < 2 * MAX_IN_SPRITE
        });
    }
    found
}

/// Gives each warning its rule's level, drops those that are allowed, and leaves one message for each cause.
pub fn sort_out(diagnostics: &mut Diagnostics, sources: &Sources, levels: &Levels) {
    let is_wanted = |said: &Diagnostic| said.severity == Severity::Error || levels.of(said.code) != Level::Allow;
    diagnostics.0.retain(is_wanted);
    comments::apply(diagnostics, sources);
    diagnostics.0.retain(is_wanted);
    for said in diagnostics.0.iter_mut().filter(|said| levels.of(said.code) == Level::Deny) {
        said.severity = Severity::Error;
    }
    let mut weights = FxHashMap::default();
    for said in &mut diagnostics.0 {
        said.weight = *weights.entry(said.code).or_insert_with(|| match Rule::find(said.code).map(|rule| rule.topic) {
            Some(Topic::Unused) if !levels.is_asked_for(said.code) => Weight::Idle,
            Some(Topic::Unused | Topic::Strings | Topic::Source) => Weight::Slight,
            _ => Weight::Breaking,
        });
    }
    diagnostics.0.sort_by_key(|said| said.primary.span.start);
    merge_repeats(diagnostics, sources);
}

/// A template, a layout or a macro is checked for each use, and has the same fault each time.
fn merge_repeats(diagnostics: &mut Diagnostics, sources: &Sources) {
    let mut firsts = FxHashMap::default();
    let mut kept: Vec<(Diagnostic, usize)> = Vec::new();
    for said in std::mem::take(&mut diagnostics.0) {
        // Line markers can bring different spans to one place.
        let place = sources.place(said.primary.span).map(|place| (place.file, place.line, place.range.start));
        let first = *firsts.entry((place, said.code, said.message.clone())).or_insert(kept.len());
        match kept.get_mut(first) {
            // Lowering can come to one error by two ways.
            Some((first, count)) => {
                *count += usize::from(said.severity == Severity::Warning || said.primary.span != first.primary.span)
            }
            None => kept.push((said, 1)),
        }
    }
    for (said, count) in kept {
        let said = diagnostics.push(said);
        if count > 1 && said.primary.span != Span::NONE {
            said.note(format!("this place is used {count} times"));
        }
    }
}
