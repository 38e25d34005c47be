//! What a rule finds in a compiled NewGRF, before it has a place in a source.

use super::games::Played;
use super::views::Repair;
use crate::diagnostics::{Diagnostic, Severity};
use crate::graph::Node;
use crate::grf::actions::Field;
use crate::source::Span;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A record, or some bytes of it. Rules write it as `record`, `(record, offset)`, `(record, field)` or `(record, range)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct At {
    pub record: usize,
    pub bytes: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub code: &'static str,
    pub severity: Severity,
    pub at: At,
    /// A place in the source that is more exact than the one that `at` leads to.
    pub span: Option<Span>,
    pub message: String,
    /// Such as "with `seats` at 300". It follows the message, and does not make this another finding.
    situation: Vec<String>,
    label: String,
    notes: Vec<String>,
    pub related: Vec<(At, String)>,
    pub detail: Option<Detail>,
    /// A later record at which it came to light, as for something that was never used.
    pub noticed: Option<usize>,
    pub repair: Option<Repair>,
}

/// What a finding is about, for the rules that find several kinds of fault. nforenum has a message for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Action,
    BaseSet,
    BeforeIdentity,
    Cargo,
    Code,
    Condition,
    Data,
    Encoding,
    ExtendedCode,
    Feature,
    Font,
    Grfs,
    Group,
    Identity,
    Items,
    Label,
    Layouts,
    Message,
    Offset,
    Operator,
    Override,
    Patches,
    Properties,
    RandomBits,
    Result,
    Severity,
    Sprites,
    Strings,
    Target,
    Type,
    Variable,
}

/// Where a rule puts what it finds.
pub(super) struct Findings {
    pub rule: &'static str,
    pub all: Vec<Finding>,
}

impl Findings {
    #[cold]
    pub fn add(&mut self, at: impl Into<At>, message: impl Into<String>) -> &mut Finding {
        let index = self.all.len();
        self.all.push(Finding {
            code: self.rule,
            severity: Severity::Warning,
            at: at.into(),
            span: None,
            message: message.into(),
            situation: Vec::new(),
            label: String::new(),
            notes: Vec::new(),
            related: Vec::new(),
            detail: None,
            noticed: None,
            repair: None,
        });
        &mut self.all[index]
    }

    /// An error that belongs to no rule.
    pub fn error(&mut self, code: &'static str, at: impl Into<At>, message: impl Into<String>) -> &mut Finding {
        let finding = self.add(at, message);
        finding.code = code;
        finding.fatal_if(true)
    }

    /// Of the findings with the same place and message, the first stays.
    pub fn distinct(mut self) -> Vec<Finding> {
        let mut seen = FxHashSet::default();
        self.all.retain(|finding| seen.insert((finding.at.clone(), finding.span, finding.message.clone())));
        self.all
    }
}

impl Finding {
    pub(super) fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    pub(super) fn label(&mut self, text: impl Into<String>) -> &mut Self {
        self.label = text.into();
        self
    }

    pub(super) fn related(&mut self, at: impl Into<At>, text: impl Into<String>) -> &mut Self {
        self.related.push((at.into(), text.into()));
        self
    }

    pub(super) fn is(&mut self, detail: Detail) -> &mut Self {
        self.detail = Some(detail);
        self
    }

    /// Makes it an error even where its rule only warns, if the game is sure to refuse the file for it.
    pub(super) fn fatal_if(&mut self, is_certain: bool) -> &mut Self {
        if is_certain {
            self.severity = Severity::Error;
        }
        self
    }

    pub(super) fn mended_by(&mut self, repair: Option<Repair>, node: &Node) -> &mut Self {
        self.repair = repair;
        match repair {
            Some(Repair { at, byte, .. }) if at == node.bytes.len() => {
                self.note(format!("it would be complete with {byte:02X} at its end"))
            }
            Some(Repair { at, byte, .. }) => self.note(format!("it would be complete with {byte:02X} as byte {at}")),
            None => self,
        }
    }

    /// Shows it at this place of the source instead.
    pub(super) fn shown_at(&mut self, span: Span) -> &mut Self {
        self.span = Some(span);
        self
    }

    /// Adds words such as "when refitted to WOOD".
    pub(super) fn when(&mut self, situation: impl Into<String>) -> &mut Self {
        self.situation.push(situation.into());
        self
    }

    /// Names the game, unless it is the usual one, and gives the command that shows the fault there.
    /// `options` are those of `grfc run` that ask the question, such as `--item tram --callback length`.
    pub(super) fn seen_in(&mut self, played: &Played, options: &str) -> &mut Self {
        self.situation.extend(played.variant.words.iter().cloned());
        self.note(format!("`{}` shows it", played.command(options)))
    }

    /// Every place that it names.
    pub fn places(&self) -> impl Iterator<Item = &At> {
        [&self.at].into_iter().chain(self.related.iter().map(|related| &related.0))
    }

    pub fn placed(&self, span: impl Fn(&At) -> Span) -> Diagnostic {
        let message = [&self.message].into_iter().chain(&self.situation).map(String::as_str).collect::<Vec<_>>();
        let primary = self.span.unwrap_or_else(|| span(&self.at));
        let mut said = Diagnostic::new(self.severity, self.code, primary, message.join(", "));
        said.label(&self.label);
        said.notes.clone_from(&self.notes);
        for (at, text) in &self.related {
            match span(at) {
                Span::NONE => {}
                span => _ = said.related(span, text),
            }
        }
        said
    }
}

impl From<usize> for At {
    fn from(record: usize) -> At {
        At { record, bytes: None }
    }
}

impl From<u32> for At {
    fn from(record: u32) -> At {
        At::from(record as usize)
    }
}

impl<Record: Into<At>> From<(Record, Range<usize>)> for At {
    fn from((record, bytes): (Record, Range<usize>)) -> At {
        At { bytes: Some(bytes), ..record.into() }
    }
}

impl<Record: Into<At>> From<(Record, Field)> for At {
    fn from((record, field): (Record, Field)) -> At {
        At::from((record, field.range()))
    }
}

impl<Record: Into<At>> From<(Record, u32)> for At {
    fn from((record, offset): (Record, u32)) -> At {
        At::from((record, offset as usize..offset as usize + 1))
    }
}
