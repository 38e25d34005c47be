//! Byte offsets to the protocol's lines and UTF-16 columns, and back.

use gen_lsp_types::{Position, Range};
use line_index::{LineCol, LineIndex, TextSize, WideEncoding::Utf16, WideLineCol};

/// A [`LineIndex`] goes through all of a line's wide characters to find one place. An index for each piece of the text
/// keeps that short, even where the whole source is one line.
const PIECE_BYTES: usize = 4096;

pub struct Lines {
    /// Never empty.
    pieces: Vec<Piece>,
}

struct Piece {
    offset: usize,
    start: Position,
    index: LineIndex,
}

impl Lines {
    pub fn new(text: &[u8]) -> Lines {
        let (mut pieces, mut offset, mut start) = (Vec::new(), 0, Position::default());
        loop {
            let least = text.len().min(offset + PIECE_BYTES);
            // Neither a character nor a CRLF is cut in two.
            let end = least + text[least..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count();
            let end = end + usize::from(text[end..].starts_with(b"\n"));
            let piece = Piece { offset, start, index: LineIndex::new(&as_plain_text(&text[offset..end])) };
            (offset, start) = (end, piece.position(end));
            pieces.push(piece);
            if end == text.len() {
                return Lines { pieces };
            }
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        self.pieces[self.pieces.partition_point(|piece| piece.offset <= offset) - 1].position(offset)
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A position past the end of its line, or of the text, is that end.
    pub fn offset(&self, text: &[u8], position: Position) -> usize {
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.start <= position) - 1];
        let line = position.line - piece.start.line;
        let Some(bytes) = piece.index.line(line) else { return text.len() };
        let (start, end) = (piece.offset + usize::from(bytes.start()), piece.offset + usize::from(bytes.end()));
        let length = memchr::memchr2(b'\n', b'\r', &text[start..end]).unwrap_or(end - start);
        let col = position.character - if line == 0 { piece.start.character } else { 0 };
        let column = piece.index.to_utf8(Utf16, WideLineCol { line, col }).map_or(length, |found| found.col as usize);
        start + column.min(length)
    }
}

impl Piece {
    /// An offset within a character is that character's start.
    fn position(&self, offset: usize) -> Position {
        let within = (offset - self.offset).min(self.index.len().into()) as u32;
        let found = (0..=within).rev().find_map(|at| self.index.try_line_col(TextSize::new(at)));
        let found = found.unwrap_or(LineCol { line: 0, col: 0 });
        let column = self.index.to_wide(Utf16, found).map_or(found.col, |wide| wide.col);
        let indent = if found.line == 0 { self.start.character } else { 0 };
        Position { line: self.start.line + found.line, character: indent + column }
    }
}

/// Of the same length, but valid UTF-8, and with a line feed for each carriage return that ends a line by itself.
fn as_plain_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '?'));
    }
    for at in memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n')) {
        text.replace_range(at..=at, "\n");
    }
    text
}
