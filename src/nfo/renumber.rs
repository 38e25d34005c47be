//! Rewrites NFO as grfcodec wants it: with a header, right numbers and lengths, and calculations worked out.
//!
//! All else stays as the author wrote it.

use super::commands::{Command, Commands, comment_body};
use super::text::hexadecimal;
use super::{Document, Entry};
use crate::diagnostics::{Code, Diagnostics};
use crate::grf::Record;
use crate::grf::actions::{Raw, is_base_set};
use crate::source::{File, Span};
use std::ops::Range;

/// A comment that starts with this is a message of an earlier run.
const MESSAGE_MARK: &[u8] = b"!!";

/// What the checks want changed.
#[derive(Default)]
pub struct Additions {
    /// Each to stand before its record, as a comment that starts with `opener`.
    pub messages: Vec<(usize, String)>,
    pub opener: &'static str,
    /// A record, an offset and the byte to put there. At the record's length it is added.
    pub bytes: Vec<(usize, usize, u8)>,
}

struct Edits<'a> {
    file: &'a File,
    edits: Vec<(Range<usize>, Vec<u8>)>,
}

impl Edits<'_> {
    fn range(&self, span: Span) -> Range<usize> {
        (span.start - self.file.start()) as usize..(span.end - self.file.start()) as usize
    }

    fn line_start(&self, at: usize) -> usize {
        memchr::memrchr(b'\n', &self.file.bytes[..at]).map_or(0, |end| end + 1)
    }

    fn next_line(&self, at: usize) -> usize {
        memchr::memchr(b'\n', &self.file.bytes[at..]).map_or(self.file.bytes.len(), |length| at + length + 1)
    }

    /// A comment, with its line if nothing else is on that.
    fn with_line(&self, comment: Span) -> Range<usize> {
        let range = self.range(comment);
        let start = self.line_start(range.start);
        if self.file.bytes[start..range.start].trim_ascii().is_empty() {
            start..self.next_line(range.end)
        } else {
            range
        }
    }

    fn put(&mut self, range: Range<usize>, text: impl Into<Vec<u8>>) {
        self.edits.push((range, text.into()));
    }

    /// An edit that starts inside an earlier one is dropped. New lines end as the file's first does.
    fn apply(mut self) -> Vec<u8> {
        let bytes = &self.file.bytes;
        let ending: &[u8] = if bytes[..self.next_line(0)].ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
        self.edits.sort_by_key(|(range, _)| (range.start, !range.is_empty()));
        let (mut out, mut done) = (Vec::with_capacity(bytes.len() + bytes.len() / 8), 0);
        for (range, text) in self.edits {
            if range.start >= done {
                out.extend_from_slice(&bytes[done..range.start]);
                for (index, line) in text.split(|&byte| byte == b'\n').enumerate() {
                    out.extend_from_slice(if index > 0 { ending } else { b"" });
                    out.extend_from_slice(line);
                }
                done = range.end;
            }
        }
        out.extend_from_slice(&bytes[done..]);
        if !out.ends_with(b"\n") {
            out.extend_from_slice(ending);
        }
        out
    }
}

/// Whether the first record stands where the count of sprites belongs. Its bytes do not matter.
pub fn has_count(document: &Document) -> bool {
    !document.entries.is_empty() && document.pseudo(0).is_some_and(|bytes| bytes.len() <= 4)
}

/// Whether the file is a NewGRF that starts without a sprite 0.
pub fn lacks_count(document: &Document) -> bool {
    let records = Raw::of_program(&document.program);
    matches!(records.first(), Some(Raw::Pseudo(_))) && !has_count(document) && !is_base_set(&records)
}

/// A sprite 0 that is about to get its bytes need not have any.
pub fn excuse_empty_count(document: &Document, faults: &mut Diagnostics) {
    faults.0.retain(|fault| !fault.is(Code::EmptySprite) || fault.primary.span != document.span(0));
}

/// Gives a document the sprite 0 that it would have after [`renumber`], without a change to its text.
pub fn put_count(file: &File, document: &mut Document) {
    let is_for_diff = Commands::find(file, document, &[], false).is_for_diff(usize::MAX);
    if lacks_count(document) {
        let (first, start) = (document.program.records[0], document.span(0).start);
        document.program.records.insert(0, first);
        document.program.spans.insert(0, Span::new(start, start));
        document.entries.insert(0, Entry::default());
    } else if !has_count(document) {
        return;
    }
    let count = if is_for_diff { 0 } else { document.entries.len() as u32 - 1 };
    document.program.records[0] = Record::Pseudo(document.program.bytes.extend(count.to_le_bytes()));
    document.entries[0] = Entry { length: None, damaged: false, generated: true, ..document.entries[0] };
}

/// The text with each line that has a syntax error made a comment, together with the rest of its sprite.
pub fn without_faults(file: &File, document: &Document, faults: &Diagnostics) -> Vec<u8> {
    let mut edits = Edits { file, edits: Vec::new() };
    let damaged = (0..document.entries.len()).filter(|&record| document.entries[record].damaged);
    let spans = damaged.map(|record| document.span(record)).chain(faults.0.iter().map(|fault| fault.primary.span));
    let mut lines = std::collections::BTreeSet::new();
    for range in spans.map(|span| edits.range(span)) {
        let starts = std::iter::successors(Some(edits.line_start(range.start)), |&start| Some(edits.next_line(start)));
        lines.extend(starts.take_while(|&start| start < range.end.max(range.start + 1).min(file.bytes.len())));
    }
    lines.into_iter().for_each(|start| edits.put(start..start, "//"));
    edits.apply()
}

/// The text with a sprite 0 before its first record.
pub fn with_count(file: &File, document: &Document) -> Vec<u8> {
    let mut edits = Edits { file, edits: Vec::new() };
    let start = edits.line_start(edits.range(document.span(0)).start);
    edits.put(start..start, "0 * 4 00 00 00 00\n");
    edits.apply()
}

/// The text under the header of version 32, if it has real sprites of that version and of older ones. grfcodec takes
/// only one kind, and under this header the others are syntax errors.
pub fn with_one_layout(file: &File, document: &Document) -> Option<Vec<u8>> {
    let mut edits = Edits { file, edits: Vec::new() };
    (document.has_old_sprites && document.version == 32 && document.old_version.is_none()).then(|| {
        header(&mut edits, document);
        edits.apply()
    })
}

/// For a document without syntax errors.
pub fn renumber(file: &File, document: &Document, commands: &Commands, additions: &Additions) -> Vec<u8> {
    let mut edits = Edits { file, edits: Vec::with_capacity(document.entries.len() + 1) };
    header(&mut edits, document);
    for (record, message) in &additions.messages {
        let start = edits.line_start(edits.range(document.span(*record)).start);
        edits.put(start..start, format!("{}!!{message}\n", additions.opener));
    }
    let mut added = rustc_hash::FxHashSet::default();
    for &(record, at, byte) in &additions.bytes {
        let end = edits.range(document.span(record)).end;
        if document.pseudo(record).is_some_and(|bytes| at == bytes.len()) {
            added.insert(record);
            edits.put(end..end, format!(" {byte:02X}"));
        } else if let Some(piece) = document.pieces(file, record).into_iter().find(|piece| piece.bytes == (at..at + 1))
        {
            // A character of a string cannot be told from a digit by its text, but no count is written as one.
            edits.put(edits.range(piece.span), format!("{byte:02X}"));
        }
    }
    let mut generated = Vec::new();
    for (record, entry) in document.entries.iter().enumerate() {
        let (span, is_for_diff) = (document.span(record), commands.is_for_diff(record));
        let number = match entry.number {
            _ if record == 0 && has_count(document) => 0,
            _ if is_for_diff => -1,
            written if commands.keeps_numbers(record) => written.map_or(-1, |number| number.value.into()),
            _ => record as i64,
        };
        let length = |bytes: usize| if is_for_diff { 0 } else { bytes + usize::from(added.contains(&record)) };
        let whole = edits.range(span);
        let mut leader = edits.line_start(whole.start)..(entry.body - file.start()) as usize;
        let text = match document.program.records[record] {
            Record::Pseudo(_) if record == 0 && has_count(document) => {
                leader.end = whole.end;
                let count = if commands.is_for_diff(usize::MAX) { 0 } else { document.entries.len() as u32 - 1 };
                format!("{number:>5} * 4\t {}", hexadecimal(&count.to_le_bytes()))
            }
            Record::Pseudo(bytes) if entry.generated => {
                let sprite = hexadecimal(&document.program.bytes[bytes]);
                generated.extend(format!("{number:>5} * {}\t {sprite}\n", length(bytes.len())).into_bytes());
                if !(document.entries.get(record + 1).is_some_and(|next| next.generated)
                    && document.span(record + 1) == span)
                {
                    edits.put(
                        edits.with_line(span),
                        [if edits.with_line(span) == whole { &b"\n"[..] } else { b"" }, &generated].concat(),
                    );
                    generated.clear();
                }
                continue;
            }
            Record::Pseudo(bytes) => {
                leader.end += file.bytes[leader.end..].iter().take_while(|byte| b" \t".contains(byte)).count();
                format!("{number:>5} * {}\t ", length(bytes.len()))
            }
            Record::Sound(_) => format!("{number:>5} **\t "),
            Record::Sprite(_) | Record::Recolour(..) => format!("{number:>5} "),
        };
        edits.put(leader, text);
    }
    for &(span, value) in &document.computed {
        // In a real sprite, brackets need no blank to set them off.
        let range = edits.range(span);
        let before =
            if file.bytes[range.start - 1].is_ascii_digit() || file.bytes[range.start - 1] == b')' { " " } else { "" };
        let after = if file.bytes.get(range.end).is_some_and(u8::is_ascii_alphanumeric) { " " } else { "" };
        edits.put(range, format!("{before}{value}{after}"));
    }
    for &span in &document.comments {
        if comment_body(file.slice(span)).starts_with(MESSAGE_MARK)
            && !commands.preserves_messages(document.record_after(span))
        {
            edits.put(edits.with_line(span), "");
        }
    }
    for &(span, command) in &commands.written {
        if command == Some(Command::Diff) || file.slice(span).to_ascii_uppercase().ends_with(b"NOPRESERVE") {
            edits.put(edits.with_line(span), "");
        }
    }
    edits.apply()
}

/// grfcodec reads the version from the second line, and escapes from there to the line about the format.
fn header(edits: &mut Edits, document: &Document) {
    let file = edits.file;
    let lines = file.bytes.split_inclusive(|&byte| byte == b'\n');
    let old = document.header.map_or(0, |header| edits.next_line(edits.range(header).end));
    let leading = lines.take_while(|line| document.header.is_some() && line.starts_with(b"//"));
    let (mut length, mut escapes) = (0, Vec::new());
    for line in leading {
        if length >= old && file.bytes[..old].windows(10).any(|part| part == b"// Format:") {
            break;
        }
        if line.starts_with(b"// Escapes: ") {
            escapes.extend([line.trim_ascii_end(), b"\n"].concat());
        }
        length += line.len();
    }
    let first = file.bytes[..edits.next_line(0).min(old)].trim_ascii_end();
    let first = if first.is_empty() { b"// Renumbered by grfc." } else { first };
    let usual = if document.version == 32 { super::text::HEADER } else { super::text::OLD_HEADER };
    let format = usual.split_inclusive('\n').next_back().unwrap_or_default();
    let version = format!("\n// (Info version {})\n", document.old_version.unwrap_or(document.version));
    edits.put(0..old, [first, version.as_bytes(), &escapes, format.as_bytes()].concat());
}
