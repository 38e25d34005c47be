//! Puts the compiler's diagnostics in the editor's terms, and sends those of the files where they have changed.

use super::analysis::Analysis;
use super::document::Documents;
use super::{Client, written};
use crate::diagnostics::{Diagnostic, Label, Severity, trail_labels};
use crate::source::{normalise, uri_of};
use gen_lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location, MessageType,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, Range, ShowMessageNotification, ShowMessageParams, Uri,
};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// A fault in a workbook is shown at the line that uses the cell.
fn stand_in<'a>(analysis: &Analysis, said: &'a Diagnostic) -> Option<&'a Label> {
    let is_hidden = |label: &Label| written::is_in_workbook(&analysis.compilation.sources, label.span);
    said.related.iter().find(|label| is_hidden(&said.primary) && !is_hidden(label))
}

/// One that has no place goes to the start of the entry file.
pub fn place(analysis: &Analysis, said: &Diagnostic) -> Location {
    analysis.locate(stand_in(analysis, said).unwrap_or(&said.primary).span).unwrap_or_else(|| {
        let (unit, languages) = (&analysis.unit, &analysis.unit.options.languages);
        let entry = unit.source.clone().unwrap_or_else(|| languages.folder.join(&languages.default_file));
        Location { uri: uri_of(&normalise(&unit.root.join(entry))).into(), range: Range::default() }
    })
}

/// A diagnostic with its file's address.
pub fn show(analysis: &Analysis, said: &Diagnostic, with_related: bool) -> (Uri, lsp::Diagnostic) {
    let Location { uri, range } = place(analysis, said);
    let in_workbook = |label: &Label| {
        Some(format!("{}: {}", analysis.compilation.sources.place(said.primary.span)?.file, label.text))
    };
    let cell = stand_in(analysis, said).and_then(in_workbook);
    let lines =
        [&said.message, &said.primary.text].into_iter().chain(&cell).chain(&said.notes).filter(|line| !line.is_empty());
    let labels = said.related.iter().cloned().chain(trail_labels(&analysis.compilation.sources, said.primary.span));
    let related: Vec<_> = labels
        .filter_map(|label| {
            Some(DiagnosticRelatedInformation { location: analysis.locate(label.span)?, message: label.text })
        })
        .collect();
    let severity =
        if said.severity == Severity::Error { DiagnosticSeverity::Error } else { DiagnosticSeverity::Warning };
    let shown = lsp::Diagnostic {
        range,
        severity: Some(severity),
        code: Some(lsp::Code::String(said.code.into())),
        source: Some("grfc".into()),
        message: lsp::Message::String(lines.map(String::as_str).collect::<Vec<_>>().join("\n")),
        related_information: Some(related).filter(|related| with_related && !related.is_empty()),
        ..Default::default()
    };
    (uri, shown)
}

/// What each file has been sent, and for which of its versions.
type Published = IndexMap<Uri, (Option<i32>, IndexSet<lsp::Diagnostic, FxBuildHasher>)>;

pub struct Publisher {
    client: Client,
    with_related: bool,
    published: Published,
    awaits_late_ones: bool,
}

impl Publisher {
    pub(super) fn new(client: Client, with_related: bool) -> Publisher {
        Publisher { client, with_related, published: Published::new(), awaits_late_ones: false }
    }

    pub fn has_sent_everything(&self) -> bool {
        !self.awaits_late_ones
    }

    pub fn publish(&mut self, analyses: &[Arc<Analysis>], documents: &Documents) {
        let open = documents.all().map(|document| (document.uri.clone(), (document.version, Default::default())));
        let mut now: Published = open.collect();
        self.awaits_late_ones = false;
        for analysis in analyses {
            let is_finished = analysis.is_finished();
            let own = analysis.diagnostics().0.iter().map(|said| show(analysis, said, self.with_related));
            let carried = (!is_finished).then(|| analysis.carried.moved_to(documents, self.with_related));
            for (uri, shown) in own.chain(carried.into_iter().flatten()) {
                now.entry(uri).or_default().1.insert(shown);
            }
            self.awaits_late_ones |= !is_finished;
        }
        let nothing = Default::default();
        let cleared = self.published.keys().filter(|uri| !now.contains_key(*uri)).map(|uri| (uri, &nothing));
        let changed = now.iter().filter(|&(uri, state)| self.published.get(uri) != Some(state));
        for (uri, (version, shown)) in cleared.chain(changed) {
            let diagnostics = shown.iter().cloned().collect();
            let params = PublishDiagnosticsParams { uri: uri.clone(), version: *version, diagnostics };
            self.client.notify::<PublishDiagnosticsNotification>(params);
        }
        self.published = now;
    }

    pub fn give_up(&mut self) {
        let message = "grfc failed on this text, which is a fault of grfc's; its diagnostics are out of date".into();
        self.client.notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Error, message });
        self.awaits_late_ones = false;
    }
}
