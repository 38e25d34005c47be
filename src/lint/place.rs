//! Gives findings their places: in NML what the bytes come from, in NFO their text, and in a .grf a listing.

use super::finding::{At, Finding};
use crate::diagnostics::Diagnostics;
use crate::grf::read::{Content, Grf};
use crate::inspect::run::Places;
use crate::nfo::text::hexadecimal;
use crate::source::{Sources, Span};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

impl At {
    pub fn span(&self, places: &Places) -> Span {
        match (places, self.bytes.clone()) {
            (Places::Nml(program), Some(bytes)) => program.span_at(self.record, bytes.start).unwrap_or(Span::NONE),
            (Places::Nml(program), None) => program.origin(self.record).unwrap_or(Span::NONE),
            (Places::Nfo(document, file), Some(bytes)) => document.byte_span(file, self.record, bytes),
            (Places::Nfo(document, _), None) => document.span(self.record),
        }
    }
}

pub fn in_source(findings: &[Finding], places: &Places) -> Diagnostics {
    Diagnostics(findings.iter().map(|finding| finding.placed(|at| at.span(places))).collect())
}

/// The sprites at fault are added to the sources as text, each on the line of its own number.
pub fn in_grf(findings: &[Finding], name: &str, grf: &Grf, sources: &mut Sources) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    // Where each sprite's line is, and where its bytes start.
    let mut lines: BTreeMap<usize, (Range<usize>, usize)> =
        findings.iter().flat_map(Finding::places).map(|at| (at.record, (0..0, 0))).collect();
    let mut text = String::new();
    for (&record, line) in &mut lines {
        let _ = writeln!(text, "#line {record}");
        let (start, content) = (text.len(), grf.records[record].content);
        let _ = match content {
            Content::Pseudo(bytes) => write!(text, "{record} * {} ", bytes.len()),
            Content::Sprite(_) => write!(text, "{record} (a picture)"),
            Content::Sound { .. } => write!(text, "{record} (a sound)"),
        };
        let body = text.len();
        if let Content::Pseudo(bytes) = content {
            text.extend([" ", &hexadecimal(bytes)]);
        }
        *line = (start..text.len(), body);
        text.push('\n');
    }
    let listing = sources.add(name, text.into_bytes()).map_err(|error| error.to_string());
    let Some(listing) = diagnostics.accept(listing, "limit", Span::NONE) else { return diagnostics };
    for finding in findings {
        let said = diagnostics.push(finding.placed(|at| {
            let (whole, body) = &lines[&at.record];
            let within = |offset: usize| (body + offset).min(whole.end);
            let part = at.bytes.as_ref().map(|bytes| within(3 * bytes.start + 1)..within(3 * bytes.end));
            sources[listing].span(part.unwrap_or(whole.clone()))
        }));
        let (record, stored) = (finding.at.record, grf.records[finding.at.record]);
        match (stored.content, &finding.at.bytes) {
            (Content::Pseudo(sprite), Some(bytes)) => {
                let offset = grf.offset_of(sprite) + bytes.start;
                said.note(format!("byte {} of sprite {record}, at offset {offset} of the file", bytes.start))
            }
            _ => said.note(format!("sprite {record}, at offset {} of the file", stored.offset)),
        };
    }
    diagnostics
}
