//! Byte offsets to the protocol's lines and UTF-16 columns, and back.

use super::protocol::{Position, Range};

pub struct Lines {
    starts: Vec<usize>,
    /// For each character of several bytes: its end, and how many more bytes than units the text has up to there.
    wide: Vec<(usize, usize)>,
}

impl Lines {
    pub fn new(text: &[u8]) -> Lines {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
        let starts = std::iter::once(0).chain(ends.map(|at| at + 1)).collect();
        let (mut wide, mut offset, mut excess) = (Vec::new(), 0, 0);
        for chunk in if text.is_ascii() { &[] } else { text }.utf8_chunks() {
            for (at, character) in chunk.valid().char_indices().filter(|(_, character)| !character.is_ascii()) {
                excess += character.len_utf8() - character.len_utf16();
                wide.push((offset + at + character.len_utf8(), excess));
            }
            offset += chunk.valid().len() + chunk.invalid().len();
        }
        Lines { starts, wide }
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let units = |offset: usize| {
            offset - self.wide[..self.wide.partition_point(|&(end, _)| end <= offset)].last().map_or(0, |wide| wide.1)
        };
        Position { line: line as u32, character: (units(offset) - units(self.starts[line])) as u32 }
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// A position past the end of its line, or of the text, is that end.
    pub fn offset(&self, text: &[u8], position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return text.len() };
        let length = memchr::memchr2(b'\n', b'\r', &text[start..]).unwrap_or(text.len() - start);
        let line = text[start..start + length].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let mut units = 0;
        let past = line.char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.character as usize
        });
        start + past.map_or(line.len(), |(at, _)| at)
    }
}
