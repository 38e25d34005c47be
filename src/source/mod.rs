//! Input files and places in them.

mod arena;
mod columns;
mod file_system;
mod lines;
mod origin;
mod paths;
mod span;
mod uri;

pub use arena::{Arena, Id, List};
pub use file_system::{Disk, FileSystem, Locator, Memory, Stamp};
pub use lines::Place;
pub use origin::{Addition, CellName, Form, Origins, Round, Run, Step, StepKind};
pub use paths::{Shown, has_ending, normalise, relative};
pub use span::Span;
pub use uri::{path_of, uri_of};

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// One input, laid into the offset space that all [`Span`]s share.
pub struct File {
    /// The path as the user wrote it, with `/` between its parts.
    pub name: String,
    pub bytes: Vec<u8>,
    start: u32,
    lines: OnceLock<lines::Lines>,
    origins: Option<Origins>,
}

impl File {
    /// The span of a range of this file's bytes.
    pub fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span { start: self.start + range.start as u32, end: self.start + range.end as u32 }
    }

    /// The bytes of a span that lies in this file.
    pub fn slice(&self, span: Span) -> &[u8] {
        &self.bytes[(span.start - self.start) as usize..(span.end - self.start) as usize]
    }

    /// The offset of the first byte.
    pub fn start(&self) -> u32 {
        self.start
    }

    fn lines(&self) -> &lines::Lines {
        self.lines.get_or_init(|| lines::Lines::index(&self.bytes))
    }

    /// Does now what the first [`place`](Sources::place) in it would have to.
    pub fn find_lines(&self) {
        self.lines();
    }

    /// The contents as text, or the span of the first byte that is not UTF-8.
    pub fn text(&self) -> Result<&str, Span> {
        simdutf8::compat::from_utf8(&self.bytes)
            .map_err(|error| self.span(error.valid_up_to()..error.valid_up_to() + 1))
    }
}

pub type FileId = Id<File>;

/// Every text that one compilation has read.
#[derive(Default)]
pub struct Sources {
    files: Vec<Arc<File>>,
}

impl Sources {
    /// Adds a text file. A byte-order mark is dropped, and the UTF-16 that it may announce becomes UTF-8.
    pub fn add(&mut self, name: impl Into<String>, mut bytes: Vec<u8>) -> io::Result<FileId> {
        match encoding_rs::Encoding::for_bom(&bytes) {
            Some((encoding, mark)) if encoding == encoding_rs::UTF_8 => drop(bytes.drain(..mark)),
            Some((encoding, _)) => bytes = encoding.decode(&bytes).0.into_owned().into_bytes(),
            None => {}
        }
        if ends_lines_with_returns(&bytes) {
            bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        self.push(Path::new(&name.into()).shown(), bytes, None)
    }

    /// Adds the preprocessor's output.
    pub fn add_expanded(&mut self, name: String, bytes: Vec<u8>, origins: Origins) -> io::Result<FileId> {
        self.push(name, bytes, Some(origins))
    }

    fn push(&mut self, name: String, bytes: Vec<u8>, origins: Option<Origins>) -> io::Result<FileId> {
        // Offset 0 is `Span::NONE`, and a gap keeps each file's end apart from the next one's start.
        let start = self.files.last().map_or(1, |last| last.start + last.bytes.len() as u32 + 1);
        if u64::from(start) + bytes.len() as u64 >= u64::from(u32::MAX) {
            return Err(io::Error::other("the source files together exceed the limit of 4 GiB"));
        }
        self.files.push(Arc::new(File { name, bytes, start, lines: OnceLock::new(), origins }));
        Ok(FileId::new(self.files.len() - 1))
    }

    pub fn files(&self) -> &[Arc<File>] {
        &self.files
    }

    /// A file that one thread can read while another adds more.
    pub fn share(&self, id: FileId) -> Arc<File> {
        self.files[id.index()].clone()
    }

    /// The file that holds a span; none for [`Span::NONE`].
    pub fn file_at(&self, span: Span) -> Option<&File> {
        let after = self.files.partition_point(|file| file.start <= span.start);
        Some(&self.files[after.checked_sub(1)?])
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        let range = |file: &File| (span.start - file.start) as usize..(span.end - file.start) as usize;
        self.file_at(span).and_then(|file| file.bytes.get(range(file))).unwrap_or_default()
    }

    /// Where the author wrote a span, following macros, includes and line markers.
    pub fn place(&self, span: Span) -> Option<Place<'_>> {
        let span = self.origin(span);
        let file = self.file_at(span)?;
        Some(file.lines().place(file, span))
    }
}

/// As the old Mac OS did. The first comment of such a file would swallow the rest.
fn ends_lines_with_returns(bytes: &[u8]) -> bool {
    memchr::memchr(b'\n', bytes).is_none() && memchr::memchr(b'\r', bytes).is_some()
}

/// A changed text, with the byte-order mark, the encoding and the line ends of the file that it was read from.
pub fn encoded_like(saved: &[u8], text: &[u8]) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(saved).unwrap_or((encoding_rs::UTF_8, 0));
    let mut text = text.to_vec();
    if ends_lines_with_returns(encoding.decode(saved).0.as_bytes()) {
        text.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b'\r');
    }
    if encoding == encoding_rs::UTF_8 {
        return [&saved[..mark], &text].concat();
    }
    let bytes = if encoding == encoding_rs::UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
    saved[..mark].iter().copied().chain(String::from_utf8_lossy(&text).encode_utf16().flat_map(bytes)).collect()
}

impl std::ops::Index<FileId> for Sources {
    type Output = File;

    fn index(&self, id: FileId) -> &File {
        &self.files[id.index()]
    }
}
