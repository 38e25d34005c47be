//! A parsed NFO file: the program that it spells out, and where each part of it stands.

use super::parse::{self, Escapes};
use crate::diagnostics::{Diagnostics, Edit, Fix, counted};
use crate::grf::{Art, Program, Record};
use crate::source::{File, Span};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The file's first lines, if they give an info version: up to the end of the `// Format:` line, if there is one.
    pub header: Option<Span>,
    /// The header's info version, or the lowest from 4 up that has every form in the file if that is higher.
    pub version: u32,
    /// A header's version below 4, whose real sprites would mean something else under a higher one.
    pub old_version: Option<u32>,
    /// A real sprite has the fields of a version before 32.
    pub has_old_sprites: bool,
    /// Its `spans` reach from each sprite's number to its last byte or field.
    pub program: Program,
    pub art: Art,
    /// One for each record of the program.
    pub entries: Vec<Entry>,
    /// Every comment, from its `//`, `#` or `;` to the end of its line. Commands and line markers are among them.
    pub comments: Vec<Span>,
    /// Each calculation in a sprite, with its brackets, and its value. Sorted.
    pub computed: Vec<(Span, i32)>,
    /// In an `nfo` block of NML: each expression in braces, and the zeros among all bytes that stand for it.
    pub gaps: Vec<Piece>,
    pub(super) escapes: Escapes,
}

/// How a record was written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub number: Option<Declared>,
    /// The number after a pseudo-sprite's `*`.
    pub length: Option<Declared>,
    /// The offset at which what follows the number, any stars and the length starts.
    pub body: u32,
    /// It has a syntax error, so its contents say little.
    pub damaged: bool,
    /// Its bytes are not written out: it is a count of sprites, or comes from `@@VERSIONCHECK`, whose comment is its span.
    pub generated: bool,
}

/// A number that repeats what could be counted.
#[derive(Clone, Copy, Debug)]
pub struct Declared {
    pub value: i32,
    pub span: Span,
}

impl Declared {
    /// Zero and negative numbers stand for "not counted".
    pub fn contradicts(self, actual: usize) -> bool {
        self.value > 0 && self.value as usize != actual
    }
}

/// A hexadecimal byte, an escape, or a character of a string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub span: Span,
    /// The bytes of the pseudo-sprite that it gives.
    pub bytes: Range<usize>,
}

impl Document {
    pub fn span(&self, record: usize) -> Span {
        self.program.spans[record]
    }

    /// The first record that does not start before a comment.
    pub fn record_after(&self, comment: Span) -> usize {
        self.program.spans.partition_point(|span| span.start < comment.start)
    }

    /// The bytes of a record that is a pseudo-sprite.
    pub fn pseudo(&self, record: usize) -> Option<&[u8]> {
        match self.program.records[record] {
            Record::Pseudo(bytes) => Some(&self.program.bytes[bytes]),
            _ => None,
        }
    }

    /// How a pseudo-sprite is written. Its text is read again, so that a clean build pays nothing for this.
    pub fn pieces(&self, file: &File, record: usize) -> Vec<Piece> {
        let entry = self.entries[record];
        if entry.generated || self.pseudo(record).is_none() {
            return Vec::new();
        }
        parse::pieces(file, self, Span::new(entry.body, self.span(record).end.max(entry.body)))
    }

    /// The text that gives some bytes of a pseudo-sprite. For bytes past its end it is the last piece.
    pub fn byte_span(&self, file: &File, record: usize, bytes: Range<usize>) -> Span {
        let pieces = self.pieces(file, record);
        let at = |offset| pieces.get(pieces.partition_point(|piece| piece.bytes.end <= offset)).or(pieces.last());
        match (at(bytes.start), at(bytes.end.saturating_sub(1).max(bytes.start))) {
            (Some(first), Some(last)) => first.span.to(last.span),
            _ => self.span(record),
        }
    }

    /// Warns of sprite numbers, lengths and the count in sprite 0 that are wrong. None of them changes a byte.
    pub fn check_counts(&self, diagnostics: &mut Diagnostics) {
        // A sprite that was put in or taken out shifts all later numbers, and is one fault with one fix.
        let numbers = self.entries.iter().enumerate().filter_map(|(record, entry)| Some((record, entry.number?)));
        let numbers: Vec<_> = numbers.filter(|(_, number)| number.value > 0).collect();
        let drift = |&(record, number): &(usize, Declared)| i64::from(number.value) - record as i64;
        for run in numbers.chunk_by(|one, next| drift(one) == drift(next)).filter(|run| drift(&run[0]) != 0) {
            let (record, number) = run[0];
            let edits = run.iter().map(|(record, number)| Edit { span: number.span, text: record.to_string() });
            diagnostics
                .warning("sprite-number", number.span, format!("this is sprite {record}, not {}", number.value))
                .note("-1 stands for any number")
                .fix =
                Some(Fix { title: format!("renumber {}", counted(run.len(), "sprite")), edits: edits.collect() });
        }
        for (record, entry) in self.entries.iter().enumerate() {
            if let (Some(length), Some(bytes), false) = (entry.length, self.pseudo(record), entry.damaged)
                && length.contradicts(bytes.len())
            {
                let actual = counted(bytes.len(), "byte");
                diagnostics
                    .warning("sprite-length", length.span, format!("this sprite has {actual}, not {}", length.value))
                    .fix(format!("write {}", bytes.len()), length.span, bytes.len().to_string());
            }
        }
        if let Some(actual) = self.entries.len().checked_sub(1)
            && let Some(Ok(bytes)) = self.pseudo(0).map(<[u8; 4]>::try_from)
            && let count @ 1.. = u32::from_le_bytes(bytes)
            && count as usize != actual
        {
            let bytes = format!(" {}", super::text::hexadecimal(&(actual as u32).to_le_bytes()));
            let message = format!("sprite 0 counts {count} more, but {actual} follow");
            let said = diagnostics.warning("sprite-count", self.span(0), message);
            if !self.comments.iter().any(|&comment| self.span(0).contains(comment)) {
                said.fix(format!("count {actual}"), Span::new(self.entries[0].body, self.span(0).end), bytes);
            }
        }
    }
}
