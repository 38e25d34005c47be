//! Gives findings their places: in NFO the text of the byte, and in a .grf a listing of the sprite.

use super::{Finding, check, kinds};
use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::grf::actions::Raw;
use crate::grf::read::{Content, Grf, ReadError};
use crate::nfo::Document;
use crate::nfo::text::hexadecimal;
use crate::source::{File, Sources, Span};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

impl Finding {
    fn placed(&self, span: impl Fn(usize, Option<Range<usize>>) -> Span) -> Diagnostic {
        let mut said =
            Diagnostic::new(self.kind.severity, self.kind.code, span(self.record, self.bytes.clone()), &self.message);
        said.notes.clone_from(&self.notes);
        if let Some((record, text)) = self.related {
            said.related(span(record, None), text);
        }
        said
    }
}

pub fn in_nfo(finding: &Finding, file: &File, document: &Document) -> Diagnostic {
    finding.placed(|record, bytes| bytes.map_or(document.span(record), |bytes| document.byte_span(file, record, bytes)))
}

/// Checks a whole .grf. The sprites at fault are added to the sources as text, each on the line of its own number.
pub fn in_file(name: &str, bytes: &[u8], sources: &mut Sources) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    let mut damaged = |error: ReadError| {
        _ = diagnostics.error(kinds::DAMAGED_FILE.code, Span::NONE, format!("cannot read {name}: {error}"))
    };
    let Ok(grf) = Grf::read(bytes).map_err(&mut damaged) else { return diagnostics };
    let pictures = grf
        .pictures
        .par_iter()
        .with_min_len(64)
        .map_init(Vec::new, |pixels, picture| grf.unpack(picture, pixels).err());
    let (errors, findings): (Vec<_>, _) =
        rayon::join(|| pictures.flatten_iter().collect(), || check(&Raw::of_file(&grf), &[]));
    errors.into_iter().for_each(damaged);

    let records = findings.iter().flat_map(|finding| [Some(finding.record), finding.related.map(|related| related.0)]);
    let mut lines: BTreeMap<usize, (Range<usize>, usize)> =
        records.flatten().map(|record| (record, (0..0, 0))).collect();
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
    for finding in &findings {
        let said = diagnostics.push(finding.placed(|record, bytes| {
            let (whole, body) = &lines[&record];
            sources[listing].span(bytes.map_or(whole.clone(), |bytes| body + 3 * bytes.start + 1..body + 3 * bytes.end))
        }));
        let stored = grf.records[finding.record];
        match (stored.content, &finding.bytes) {
            (Content::Pseudo(sprite), Some(bytes)) => {
                let offset = grf.offset_of(sprite) + bytes.start;
                said.note(format!("byte {} of sprite {}, at offset {offset} of the file", bytes.start, finding.record))
            }
            _ => said.note(format!("sprite {}, at offset {} of the file", finding.record, stored.offset)),
        };
    }
    diagnostics
}
