//! Checks the actions of a .grf or of NFO against what the game does with them.
//!
//! A number that an Action 6 writes to is never judged, and neither is a sprite whose form depends on one.

mod flow;
mod form;
mod groups;
mod header;
mod ids;
mod items;
pub mod kinds;
mod place;
mod strings;

pub use form::Repair;
pub use place::{in_file, in_nfo};

use crate::graph::{Graph, Meaning, Node};
use crate::grf::actions::{self, Action, Field, Raw};
use crate::nfo::commands::Hint;
use kinds::Kind;
use std::ops::Range;

/// After so many in one sprite, more would say nothing new.
const MAX_IN_SPRITE: usize = 20;

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    pub record: usize,
    /// None if it is about the whole record.
    pub bytes: Option<Range<usize>>,
    /// The record at which it came to light, which is later for something that was never used.
    pub noticed: usize,
    pub message: String,
    pub notes: Vec<String>,
    /// Another record that explains it.
    pub related: Option<(usize, &'static str)>,
    pub repair: Option<Repair>,
}

impl Finding {
    fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    fn related(&mut self, record: usize, text: &'static str) -> &mut Self {
        self.related = Some((record, text));
        self
    }
}

/// `hints` are sorted by the record that each stands before.
pub fn check(records: &[Raw], hints: &[(usize, Hint)]) -> Vec<Finding> {
    if records.is_empty() || actions::is_base_set(records) {
        return Vec::new();
    }
    let (found, header, flow, items, strings) = Default::default();
    let (graph, ids) = (&Graph::new(records), ids::Ids::new(records.len()));
    let mut checker = Checker { records, graph, record: 0, version: 0, found, header, flow, ids, items, strings };
    let mut hints = hints.iter().peekable();
    for node in &graph.nodes {
        (checker.record, checker.version) = (node.record, node.version);
        std::iter::from_fn(|| hints.next_if(|hint| hint.0 <= node.record)).for_each(|&(_, hint)| checker.hint(hint));
        checker.node(node);
    }
    checker.record = records.len();
    hints.for_each(|&(_, hint)| checker.hint(hint));
    checker.finish_header();
    checker.finish_flow();
    checker.finish_ids();
    checker.finish_strings();
    let mut found = checker.found;
    found.sort_by_key(|finding| finding.record);
    let mut run = (usize::MAX, 0);
    found.retain(|finding| {
        run = (finding.record, if run.0 == finding.record { run.1 + 1 } else { 0 });
        run.1 < MAX_IN_SPRITE
            || finding.kind.severity == crate::diagnostics::Severity::Error && run.1 < 2 * MAX_IN_SPRITE
    });
    found
}

struct Checker<'c, 'a> {
    records: &'c [Raw<'a>],
    graph: &'c Graph<'a>,
    record: usize,
    /// The GRF version.
    version: u8,
    found: Vec<Finding>,
    header: header::Header,
    flow: flow::Flow,
    ids: ids::Ids,
    items: items::Items,
    strings: strings::Strings,
}

impl Checker<'_, '_> {
    fn node(&mut self, node: &Node) {
        let Some(decoded) = &node.decoded else {
            return match node.meaning {
                Meaning::Loose => self.loose(),
                Meaning::Group(_) => {
                    self.needs_identity();
                    self.group(node)
                }
                _ => {}
            };
        };
        self.patches(&decoded.action);
        self.order(&decoded.action);
        let is_readable = self.form(node, decoded);
        if !is_readable {
            // Its id counts as defined, its references as uses and any sprites as its own: nothing else is blamed for it.
            self.flow.after_loose = node.followers.end;
            return self.trust(node, &decoded.action);
        }
        self.followers(&decoded.action, node.followers.len());
        match &decoded.action {
            Action::Properties { feature, first, properties, .. } => self.properties(*feature, *first, properties),
            Action::SpriteSets { feature, first, sets, size } => self.define_sets(node, *feature, *first, *sets, *size),
            Action::Group { .. } => self.group(node),
            Action::Graphics { feature, is_override, ids, cargos, .. } => {
                self.graphics(node, *feature, *is_override, ids, cargos)
            }
            Action::Strings { generic, strings, .. } => self.define_strings(strings, *generic),
            Action::Translations { strings, .. } => self.define_strings(strings, false),
            Action::ReplaceAdded { kind, count, offset } => self.added_sprites(*kind, *count, *offset),
            Action::Glyphs(runs) => self.glyphs(runs),
            Action::Patch(patches) => patches.iter().for_each(|patch| self.source(patch.parameter)),
            Action::Skip(skip) => self.skip(node, skip),
            Action::Identity { version, id, name, description } => self.identity(*version, *id, *name, *description),
            Action::Message(message) => self.message(message),
            Action::Calculate(calculation) => self.calculation(calculation),
            Action::TownNames { id, names, parts } => self.town_names(*id, names, parts),
            Action::Label(label, _) => self.flow.labels.push((self.record, *label)),
            Action::Info(nodes) => self.info(nodes),
            Action::ReplaceBase(_)
            | Action::Comment(_)
            | Action::Deactivate(_)
            | Action::Sounds(_)
            | Action::Unknown => {}
        }
    }

    #[cold]
    fn report_in(&mut self, kind: Kind, record: usize, bytes: Option<Range<usize>>, message: String) -> &mut Finding {
        let (index, noticed) = (self.found.len(), self.record);
        self.found.push(Finding {
            kind,
            record,
            bytes,
            noticed,
            message,
            notes: Vec::new(),
            related: None,
            repair: None,
        });
        &mut self.found[index]
    }

    fn report_bytes(&mut self, kind: Kind, bytes: Range<usize>, message: impl Into<String>) -> &mut Finding {
        self.report_in(kind, self.record, Some(bytes), message.into())
    }

    fn report(&mut self, kind: Kind, field: Field, message: impl Into<String>) -> &mut Finding {
        self.report_bytes(kind, field.range(), message)
    }
}
