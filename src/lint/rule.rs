//! What a rule consists of.

use super::finding::Findings;
use super::newgrf::NewGrf;
use super::{Level, RULES, Subject};
use crate::diagnostics::{Diagnostic, Diagnostics, closest};
use crate::source::Span;

pub struct Rule {
    pub name: &'static str,
    pub topic: Topic,
    /// Unless the user says otherwise.
    pub level: Level,
    /// What it finds, in one line.
    pub summary: &'static str,
    /// What the game makes of the fault, and how to mend it.
    pub page: &'static str,
    pub failing: Example,
    pub passing: Example,
    pub(super) check: Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Header,
    Loading,
    Items,
    Switches,
    Sprites,
    Strings,
    Unused,
    Source,
    Nfo,
}

#[derive(Clone, Copy)]
pub(super) enum Check {
    /// The phase that comes across the fault raises the warning.
    InPhase,
    Always(fn(&Subject, &mut Report)),
    /// It reads every expression of the source, so a build runs it only as an error.
    Costly(fn(&Subject, &mut Report)),
    /// Only for a source without errors, which could be the reason that something is missing or unused.
    IfComplete(fn(&Subject, &mut Report)),
    /// On what a source without errors compiles to, or on a .grf.
    Compiled(fn(&NewGrf, &mut Findings)),
    /// The same for NFO and a .grf alone, for a fault that NML cannot have.
    Actions(fn(&NewGrf, &mut Findings)),
    /// For a fault that the compiler leaves out of what it writes, so that in NML only the source shows it.
    Both(fn(&Subject, &mut Report), fn(&NewGrf, &mut Findings)),
    /// For a fault of which the source shows some cases, and what it compiles to the others.
    Each(fn(&Subject, &mut Report), fn(&NewGrf, &mut Findings)),
}

/// NML, or several files that each start with a line `-- name --`. The first is the source.
#[derive(Clone, Copy)]
pub struct Example(pub &'static str);

/// Where a check puts what it finds.
pub(super) struct Report<'a> {
    pub rule: &'static str,
    pub found: &'a mut Diagnostics,
}

impl Report<'_> {
    pub fn add(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.found.warning(self.rule, span, message)
    }
}

/// The faults that these rules found are now compiled rightly, or are errors. Projects may still name them.
const RETIRED: [&str; 4] = ["early-shift", "misplaced-patch", "swapped-variable", "value-truncated"];

impl Rule {
    /// For a name that the user gives a level to: a rule, one that is retired, or `all`.
    pub fn selector(name: &str) -> Result<&'static str, String> {
        match RETIRED.into_iter().chain(["all"]).find(|&known| known == name) {
            Some(known) => Ok(known),
            None => Rule::named(name).map(|rule| rule.name),
        }
    }

    pub(super) fn check_of_compiled(&self, is_nml: bool) -> Option<fn(&NewGrf, &mut Findings)> {
        match self.check {
            Check::Compiled(check) | Check::Each(_, check) => Some(check),
            Check::Actions(check) | Check::Both(_, check) if !is_nml => Some(check),
            _ => None,
        }
    }

    pub fn find(name: &str) -> Option<&'static Rule> {
        RULES.iter().find(|rule| rule.name == name)
    }

    /// For a name that the user gave.
    pub fn named(name: &str) -> Result<&'static Rule, String> {
        Rule::find(name).ok_or_else(|| match closest(name, RULES.iter().map(|rule| rule.name)) {
            Some(meant) => format!("there is no rule `{name}`; did you mean `{meant}`?"),
            None => format!("there is no rule `{name}`; `grfc explain` lists them"),
        })
    }
}

impl Example {
    /// Each file's name and text.
    pub fn files(self) -> Vec<(&'static str, String)> {
        let mut files = vec![("example.nml", String::new())];
        for line in self.0.lines() {
            match (line.strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --")), files.last_mut()) {
                (None, Some((_, text))) => text.extend([line, "\n"]),
                (name, _) => files.extend(name.map(|name| (name, String::new()))),
            }
        }
        files.retain(|(_, text)| !text.is_empty());
        files
    }
}
