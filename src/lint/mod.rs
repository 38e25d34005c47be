//! The rules: faults that still build. Each has a name, a level that the user can change, and a page.

mod comments;
mod errors;
mod flow;
mod levels;
mod pages;
pub mod reference;
mod rule;
mod rules;
mod subject;

pub use errors::ERRORS;
pub use levels::{Level, Levels};
pub use pages::{page, rule_list, rules_manual};
pub use reference::{built_in_names, describe, reference_manual};
pub use rule::{Example, Rule, Topic};
pub use rules::RULES;
pub use subject::Subject;

use crate::diagnostics::{Diagnostic, Diagnostics, Severity};
use crate::source::{Sources, Span};
use crate::spec::Version;
use rule::{Check, Report};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub levels: Levels,
    /// The oldest release that the NewGRF should work in.
    pub openttd: Option<Version>,
}

/// What a diagnostic's code means, in one line.
pub fn summary(code: &str) -> Option<&'static str> {
    let of_error = || ERRORS.iter().find(|&&(error, _)| error == code).map(|&(_, summary)| summary);
    Rule::find(code).map(|rule| rule.summary).or_else(of_error)
}

/// Runs the NML rules that are not allowed. All that they find is a warning until [`sort_out`] gives it its level.
pub fn check(subject: &Subject, levels: &Levels) -> Diagnostics {
    let mut found = Diagnostics::default();
    for rule in RULES.iter().filter(|rule| levels.of(rule.name) != Level::Allow) {
        let check = match rule.check {
            Check::Always(check) => check,
            Check::IfComplete(check) if !subject.model.has_errors => check,
            _ => continue,
        };
        check(subject, &mut Report { rule: rule.name, found: &mut found });
    }
    found.0.retain(|said| !subject.tree.has_gap(said.primary.span));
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
