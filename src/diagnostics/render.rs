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
    let trail = trail_labels(sources, diagnostic.primary.span);
    let related = diagnostic.related.iter().chain(&trail).map(|label| (LabelStyle::Secondary, label));
    let marks: Vec<_> = std::iter::once((LabelStyle::Primary, &diagnostic.primary))
        .chain(related)
        .filter_map(|(style, label)| Some((style, &label.text, Excerpt::of(&sources.place(label.span)?))))
        .collect();
    let page = Page::of(marks.iter().map(|(.., excerpt)| excerpt));
    let labels = marks.iter().map(|(style, text, excerpt)| {
        let (file, range) = page.find(excerpt);
        codespan::Label::new(*style, file, range).with_message(text)
    });
    let severity = match diagnostic.severity {
        Severity::Warning => codespan::Severity::Warning,
        Severity::Error => codespan::Severity::Error,
    };
    let fix = diagnostic.fix.iter().map(|fix| format!("fix: {}", fix.title));
    let drawn = codespan::Diagnostic::new(severity)
        .with_code(diagnostic.code)
        .with_message(&diagnostic.message)
        .with_labels_iter(labels)
        .with_notes(diagnostic.notes.iter().cloned().chain(fix).collect());
    term::emit_to_write_style(&mut &mut *out, &term::Config::default(), &page, &drawn).map_err(|error| match error {
        Error::Io(error) => error,
        other => std::io::Error::other(other.to_string()),
    })
}

/// One line of source, shortened around its label.
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    fn of(place: &Place) -> Excerpt {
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
        Excerpt { file: place.file.to_owned(), line: place.line, column: place.column(), text: shown, marked }
    }

    fn key(&self) -> (&str, usize, &str) {
        (&self.file, self.line, &self.text)
    }
}

/// The excerpts as one text, so that those of a file share a frame. A file's id is the position of its first row.
struct Page<'a> {
    text: String,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    excerpt: &'a Excerpt,
    /// The line index that codespan sees. It draws a break only where two or more are skipped.
    index: usize,
    start: usize,
}

impl<'a> Page<'a> {
    fn of(excerpts: impl Iterator<Item = &'a Excerpt>) -> Page<'a> {
        let mut excerpts: Vec<_> = excerpts.collect();
        excerpts.sort_by_key(|excerpt| excerpt.key());
        excerpts.dedup_by_key(|excerpt| excerpt.key());
        let mut page = Page { text: String::new(), rows: Vec::new() };
        for excerpt in excerpts {
            let after = |last: &Row| last.index + if excerpt.line == last.excerpt.line + 1 { 1 } else { 3 };
            page.rows.push(Row { excerpt, index: page.rows.last().map_or(0, after), start: page.text.len() });
            page.text.extend([&excerpt.text, "\n"]);
        }
        page
    }

    fn find(&self, excerpt: &Excerpt) -> (usize, Range<usize>) {
        let start = self.rows[self.rows.partition_point(|row| row.excerpt.key() < excerpt.key())].start;
        let file = self.rows.partition_point(|row| row.excerpt.file < excerpt.file);
        (file, start + excerpt.marked.start..start + excerpt.marked.end)
    }

    fn row(&self, index: usize) -> Result<&Row<'a>, Error> {
        self.rows.iter().find(|row| row.index == index).ok_or(Error::FileMissing)
    }
}

impl<'a> Files<'a> for Page<'_> {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.rows[id].excerpt.file)
    }

    fn source(&'a self, _: usize) -> Result<&'a str, Error> {
        Ok(&self.text)
    }

    fn line_index(&'a self, _: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.rows[self.rows.partition_point(|row| row.start <= offset) - 1].index)
    }

    fn line_range(&'a self, _: usize, index: usize) -> Result<Range<usize>, Error> {
        self.row(index).map(|row| row.start..row.start + row.excerpt.text.len())
    }

    fn line_number(&'a self, _: usize, index: usize) -> Result<usize, Error> {
        self.row(index).map(|row| row.excerpt.line)
    }

    fn column_number(&'a self, _: usize, index: usize, _: usize) -> Result<usize, Error> {
        self.row(index).map(|row| row.excerpt.column)
    }
}
