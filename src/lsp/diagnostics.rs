//! Puts the compiler's diagnostics in the editor's terms, and sends those of the files where they have changed.

use super::analysis::Analysis;
use super::document::Documents;
use super::protocol::{Location, Range};
use crate::diagnostics::{Diagnostic, Severity, trail_labels};
use crate::source::{normalise, uri_of};
use indexmap::IndexSet;
use lsp_server::{Message, Notification};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::Sender;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Shown {
    pub range: Range,
    severity: u8,
    code: &'static str,
    source: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    related_information: Vec<Related>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Related {
    location: Location,
    message: String,
}

/// A diagnostic with its file's address. One that has no place goes to the start of the entry file.
pub fn show(analysis: &Analysis, said: &Diagnostic) -> (String, Shown) {
    let unit = &analysis.unit;
    let Location { uri, range } = analysis.locate(said.primary.span).unwrap_or_else(|| {
        let languages = &unit.options.languages;
        let entry = unit.source.clone().unwrap_or_else(|| languages.folder.join(&languages.default_file));
        Location { uri: uri_of(&normalise(&unit.root.join(entry))), range: Range::default() }
    });
    let lines = [&said.message, &said.primary.text].into_iter().chain(&said.notes).filter(|line| !line.is_empty());
    let labels = said.related.iter().cloned().chain(trail_labels(&analysis.compilation.sources, said.primary.span));
    let related =
        labels.filter_map(|label| Some(Related { location: analysis.locate(label.span)?, message: label.text }));
    let shown = Shown {
        range,
        severity: if said.severity == Severity::Error { 1 } else { 2 },
        code: said.code,
        source: "grfc",
        message: lines.map(String::as_str).collect::<Vec<_>>().join("\n"),
        related_information: related.collect(),
    };
    (uri, shown)
}

/// What a file has been sent, and for which of its versions.
type Published = BTreeMap<String, (Option<i64>, IndexSet<Shown>)>;

pub struct Publisher {
    client: Sender<Message>,
    published: Published,
}

impl Publisher {
    pub fn new(client: Sender<Message>) -> Publisher {
        Publisher { client, published: Published::new() }
    }

    fn notify(&self, method: &str, params: serde_json::Value) {
        let _ = self.client.send(Notification { method: method.into(), params }.into());
    }

    pub fn publish(&mut self, analyses: &[Arc<Analysis>], documents: &Documents) {
        let open = documents.all().map(|document| (document.uri.clone(), (document.version, IndexSet::new())));
        let mut now: Published = open.collect();
        for analysis in analyses {
            for (uri, shown) in analysis.compilation.diagnostics.0.iter().map(|said| show(analysis, said)) {
                now.entry(uri).or_default().1.insert(shown);
            }
        }
        let nothing = Default::default();
        let cleared = self.published.keys().filter(|uri| !now.contains_key(*uri)).map(|uri| (uri, &nothing));
        let changed = now.iter().filter(|&(uri, state)| self.published.get(uri) != Some(state));
        for (uri, (version, shown)) in cleared.chain(changed) {
            let mut params = json!({"uri": uri, "diagnostics": Vec::from_iter(shown)});
            if let Some(version) = version {
                params["version"] = json!(version);
            }
            self.notify("textDocument/publishDiagnostics", params);
        }
        self.published = now;
    }

    pub fn report_failure(&self) {
        let message = "grfc failed on this text, which is a fault of grfc's; its diagnostics are out of date";
        self.notify("window/showMessage", json!({"type": 1, "message": message}));
    }
}
