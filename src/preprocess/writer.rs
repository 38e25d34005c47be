//! Builds the expanded text and its map of origins.

use super::scan::need_parting;
use super::text::{Cursor, Meaning, Text};
use super::token::{Kind, Spacing, Token};
use crate::source::{Form, Id, Origins, Run, Span, Step};

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    pub origins: Origins,
    /// The kind and offset of the token that the text ends in, if it ends in one.
    last: Option<(Kind, usize)>,
    spacing: Spacing,
}

impl Writer {
    /// Copies source from a cursor up to `end`. `last` is the kind and length of a token that ends there.
    pub fn copy(&mut self, text: &Text, mut cursor: Cursor, end: usize, last: Option<(Kind, usize)>) {
        if cursor.at >= end {
            return;
        }
        while cursor.at < end {
            let start = cursor.at;
            let source = text.advance(&mut cursor, end);
            self.append(&text.bytes[start..cursor.at], source, cursor.step, Form::Verbatim);
        }
        self.last = last.map(|(kind, length)| (kind, self.bytes.len() - length));
        self.spacing = Spacing::default();
    }

    #[inline]
    pub fn write(&mut self, text: &Text, token: &Token) {
        if token.is_padding() {
            return self.spacing.pad(token);
        }
        self.write_row(text, token, token, token.step);
    }

    /// Writes a body's tokens up to the first that names a macro, and counts them.
    pub fn write_plain(&mut self, text: &Text, tokens: &[Token], step: Id<Step>) -> usize {
        let count = tokens.iter().take_while(|token| text.meaning(token.value) == Meaning::None).count();
        let are_in_a_row = |left: &Token, right: &Token| {
            !(left.made || right.made)
                && right.source.start - left.source.end == u32::from(right.space)
                && (!right.space || text.bytes[left.end as usize] == b' ')
        };
        for row in tokens[..count].chunk_by(are_in_a_row) {
            self.write_row(text, &row[0], &row[row.len() - 1], step);
        }
        count
    }

    /// Writes from one token through another as they stand in the text.
    #[inline(always)]
    fn write_row(&mut self, text: &Text, first: &Token, last: &Token, step: Id<Step>) {
        self.spacing.seam |= first.made;
        self.part_from(first, text.of(first));
        self.spacing.seam = first.made;
        self.last = Some((last.kind, self.bytes.len() + (last.start - first.start) as usize));
        let (spelling, source) = (&text.bytes[first.start as usize..last.end as usize], first.source.to(last.source));
        self.append(spelling, source, step, if first.made { Form::Made } else { Form::Copied });
    }

    /// Writes the blank, if any, that must come before a token.
    #[inline]
    pub fn part_from(&mut self, token: &Token, spelling: &[u8]) {
        let spacing = std::mem::take(&mut self.spacing);
        let merges = |(kind, start)| need_parting((kind, &self.bytes[start..]), (token.kind, spelling));
        if spacing.wants_space(token) || spacing.seam && self.last.is_some_and(merges) {
            self.end_with(b' ', u8::is_ascii_whitespace);
        }
    }

    pub fn end_line(&mut self) {
        self.end_with(b'\n', |&last| last == b'\n');
        self.spacing = Spacing::default();
    }

    fn end_with(&mut self, byte: u8, suffices: impl Fn(&u8) -> bool) {
        if !self.bytes.last().is_none_or(suffices) {
            self.bytes.push(byte);
        }
        self.last = None;
    }

    #[inline]
    fn append(&mut self, spelling: &[u8], source: Span, step: Id<Step>, form: Form) {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(spelling);
        if let Some(run) = self.origins.runs.last_mut()
            && (run.step, run.form) == (step, form)
            && form == Form::Copied
            && source.start.wrapping_sub(run.source.start) == start - run.start
        {
            run.source.end = source.end;
        } else {
            self.origins.runs.push(Run { start, source, step, form });
        }
    }
}
