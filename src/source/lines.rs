//! Offsets to lines and columns. The index is built on first use, or by a thread that has nothing else to do.

use super::columns::{self, Columns};
use super::{File, Span};
use std::ops::Range;
use std::sync::OnceLock;

/// The first line of a span, under the name and number that the author knows it by.
#[derive(Clone, Debug)]
pub struct Place<'a> {
    pub file: &'a str,
    /// From 1.
    pub line: usize,
    /// A line marker gave `file` and `line`.
    pub is_marked: bool,
    /// The line without its ending.
    pub text: &'a [u8],
    /// The part of `text` that the span covers.
    pub range: Range<usize>,
    /// How many characters stand before `range`, where that is too far to count each time.
    indent: Option<usize>,
}

impl Place<'_> {
    /// In characters, from 1.
    pub fn column(&self) -> usize {
        self.indent.unwrap_or_else(|| columns::characters(&self.text[..self.range.start])) + 1
    }
}

pub(super) struct Lines {
    starts: Vec<u32>,
    markers: Vec<Marker>,
    columns: OnceLock<Columns>,
}

/// A preprocessor's `# 12 "file"` or `#line 12 "file"`.
struct Marker {
    /// The index of the line after the marker.
    from: usize,
    number: usize,
    file: Option<String>,
}

impl Lines {
    pub fn index(bytes: &[u8]) -> Lines {
        let starts: Vec<u32> =
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', bytes).map(|at| at as u32 + 1)).collect();
        let mut markers: Vec<Marker> = Vec::new();
        for (index, pair) in starts.windows(2).enumerate() {
            if let Some((number, file)) = parse_marker(&bytes[pair[0] as usize..pair[1] as usize]) {
                let file = file.or_else(|| markers.last()?.file.clone());
                markers.push(Marker { from: index + 1, number, file });
            }
        }
        Lines { starts, markers, columns: OnceLock::new() }
    }

    pub fn place<'a>(&'a self, file: &'a File, span: Span) -> Place<'a> {
        let index = self.starts.partition_point(|&start| start <= span.start - file.start) - 1;
        let start = self.starts[index] as usize;
        let end = self.starts.get(index + 1).map_or(file.bytes.len(), |&next| next as usize - 1);
        let text = &file.bytes[start..end];
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let within = |offset: u32| ((offset - file.start) as usize - start).min(text.len());
        let marker = self.markers[..self.markers.partition_point(|marker| marker.from <= index)].last();
        let before =
            |offset| self.columns.get_or_init(|| Columns::index(&file.bytes)).characters_before(&file.bytes, offset);
        let is_far = within(span.start) > 2 * columns::STRIDE;
        Place {
            indent: is_far.then(|| before(start + within(span.start)) - before(start)),
            file: marker.and_then(|marker| marker.file.as_deref()).unwrap_or(&file.name),
            line: marker.map_or(index + 1, |marker| (marker.number + index - marker.from).max(1)),
            is_marked: marker.is_some(),
            text,
            range: within(span.start)..within(span.end.max(span.start)),
        }
    }
}

fn parse_marker(line: &[u8]) -> Option<(usize, Option<String>)> {
    let rest = str::from_utf8(line.strip_prefix(b"#")?).ok()?;
    let (spelled_out, rest) = rest.strip_prefix("line").map_or((false, rest), |rest| (true, rest));
    let rest = rest.strip_prefix([' ', '\t'])?.trim();
    let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let file = rest.trim_start().strip_prefix('"').and_then(|rest| rest.rsplit_once('"'));
    let file = file.map(|(name, _flags)| name.replace("\\\\", "\\"));
    (file.is_some() || spelled_out && rest.is_empty()).then_some((number.parse::<u32>().ok()? as usize, file))
}
