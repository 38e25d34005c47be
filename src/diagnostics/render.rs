//! Draws a diagnostic for a terminal. Only the lines that it labels are handed to codespan.

use super::{Diagnostic, Severity, trail_labels};
use crate::source::{Place, Sources};
use codespan_reporting::diagnostic::{self as codespan, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::{self, termcolor::WriteColor};
use std::ops::Range;

/// A macro can expand to a line of many kilobytes; this much is shown on either side of a label's start.
const REACH: usize = 70;

pub fn render(out: &mut dyn WriteColor, sources: &Sources, diagnostic: &Diagnostic) -> std::io::Result<()> {
    let mut excerpts = Excerpts(Vec::new());
    let mut labels = Vec::new();
    let trail = trail_labels(sources, diagnostic.primary.span);
    let related = diagnostic.related.iter().chain(&trail).map(|label| (LabelStyle::Secondary, label));
    for (style, label) in std::iter::once((LabelStyle::Primary, &diagnostic.primary)).chain(related) {
        if let Some(place) = sources.place(label.span) {
            let (excerpt, range) = excerpts.add(&place);
            labels.push(codespan::Label::new(style, excerpt, range).with_message(&label.text));
        }
    }
    let severity = match diagnostic.severity {
        Severity::Warning => codespan::Severity::Warning,
        Severity::Error => codespan::Severity::Error,
    };
    let fix = diagnostic.fix.iter().map(|fix| format!("fix: {}", fix.title));
    let drawn = codespan::Diagnostic::new(severity)
        .with_code(diagnostic.code)
        .with_message(&diagnostic.message)
        .with_labels(labels)
        .with_notes(diagnostic.notes.iter().cloned().chain(fix).collect());
    term::emit_to_write_style(&mut &mut *out, &term::Config::default(), &excerpts, &drawn).map_err(
        |error| match error {
            Error::Io(error) => error,
            other => std::io::Error::other(other.to_string()),
        },
    )
}

/// One line of source, shortened around its label.
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    text: String,
}

struct Excerpts(Vec<Excerpt>);

impl Excerpts {
    fn add(&mut self, place: &Place) -> (usize, Range<usize>) {
        let Place { text, range, .. } = place;
        let fits = text.len() <= 2 * REACH;
        let from = if fits { 0 } else { range.start.saturating_sub(REACH) };
        let to = if fits { text.len() } else { text.len().min(range.start + REACH) };
        let piece = |part: Range<usize>| {
            String::from_utf8_lossy(&text[part]).replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}")
        };
        let mut shown = if from > 0 { "…".to_owned() } else { String::new() };
        shown += piece(from..range.start).trim_start_matches(|c| from > 0 && c == '\u{FFFD}');
        let start = shown.len();
        shown += &piece(range.start..range.end.min(to));
        let marked = start..shown.len();
        shown += &piece(range.end.min(to)..to);
        if to < text.len() {
            shown = format!("{}…", &shown[..shown.trim_end_matches('\u{FFFD}').len().max(marked.end)]);
        }
        let same = |other: &Excerpt| other.line == place.line && other.file == place.file && other.text == shown;
        let index = self.0.iter().position(same).unwrap_or_else(|| {
            self.0.push(Excerpt { file: place.file.to_owned(), line: place.line, column: place.column(), text: shown });
            self.0.len() - 1
        });
        (index, marked)
    }
}

impl<'a> Files<'a> for Excerpts {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].file)
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].text)
    }

    fn line_index(&'a self, _: usize, _: usize) -> Result<usize, Error> {
        Ok(0)
    }

    fn line_range(&'a self, id: usize, _: usize) -> Result<Range<usize>, Error> {
        Ok(0..self.0[id].text.len())
    }

    fn line_number(&'a self, id: usize, _: usize) -> Result<usize, Error> {
        Ok(self.0[id].line)
    }

    fn column_number(&'a self, id: usize, _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.0[id].column)
    }
}
