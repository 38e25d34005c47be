//! The tables that `#for` goes over: CSV, workbooks and TOML, as rows of cells that know their place.

mod archive;
mod header;
mod number;
mod separated;
mod toml;
mod value;
mod workbook;

pub use header::Columns;
pub use value::{Setting, Value};

use crate::source::{CellName, FileId, Shown, Sources, Span, has_ending};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 1_000;
const MAX_CELLS: usize = 4_000_000;
/// For a CSV or TOML file, and for the text in a workbook's cells.
const MAX_TEXT_BYTES: usize = 16 << 20;
/// For a workbook, packed or unpacked. No table's file can be larger.
pub const MAX_FILE_BYTES: usize = 64 << 20;

pub struct Table {
    pub columns: Columns,
    pub rows: Vec<Row>,
    /// The mark that its numbers have before their fractions, if the table shows that.
    decimal: Option<char>,
}

pub struct Row {
    pub span: Span,
    /// As a spreadsheet counts, from 1. The rows of TOML have no numbers.
    number: Option<u32>,
    /// Empty ones at the end may be missing.
    cells: Vec<Cell>,
}

#[derive(Clone)]
struct Cell {
    span: Span,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Empty,
    /// As somebody typed it, without the blanks around it. It may be a number in any country's spelling.
    Typed(Rc<str>),
    /// A number that the file stores as one, in NML's spelling.
    Number(Rc<str>),
    List(Rc<[Cell]>),
    /// An array of tables within a row of TOML.
    Rows(Rc<Table>, Range<usize>),
    /// Why it cannot be used. That matters only if a loop asks for it.
    Fault(&'static str),
}

/// Why a file gives no table.
pub struct Refusal {
    pub code: &'static str,
    /// The place within the file, if the fault has one.
    pub span: Option<Span>,
    pub message: String,
}

/// What a loop wants of a file.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub sheet: Option<&'a str>,
    /// The columns that the loop is seen to use, by which the header is told from a title above it.
    pub columns: &'a [String],
}

/// The places of such a file's cells are in a text that is made of it, and not in the file itself.
pub fn is_workbook(path: impl AsRef<Path>) -> bool {
    has_ending(path, &["xlsx", "xlsm", "ods"])
}

/// Adds at least one text with the file's name to `sources`, whatever becomes of it, so that it counts as an input.
pub fn read(sources: &mut Sources, path: &Path, bytes: Vec<u8>, request: Request) -> Result<Table, Refusal> {
    let (name, known) = (path.shown(), sources.files().len());
    let table = if is_workbook(path) {
        workbook::read(sources, &name, &bytes, request)
    } else if has_ending(path, &["xls", "xlsb", "numbers", "fods"]) {
        Err(Refusal::new("grfc cannot read this kind of workbook; save it as .xlsx, .ods or CSV"))
    } else if bytes.len() > MAX_TEXT_BYTES {
        Err(Refusal::limit(format!("{} MiB", MAX_TEXT_BYTES >> 20)))
    } else {
        let read = if has_ending(path, &["toml"]) { toml::read } else { separated::read };
        add(sources, &name, bytes).and_then(|file| read(&sources[file], request))
    };
    if sources.files().len() == known {
        add(sources, &name, Vec::new())?;
    }
    table
}

fn add(sources: &mut Sources, name: &str, text: Vec<u8>) -> Result<FileId, Refusal> {
    sources.add(name, text).map_err(|error| Refusal::new(error.to_string()))
}

impl Table {
    pub fn value(&self, row: usize, column: usize) -> Value {
        let Row { span, number, cells } = &self.rows[row];
        let missing = || Cell { span: Span::new(span.end, span.end), content: Content::Empty };
        let name = number.map(|row| CellName { row, column: column as u16 });
        Value::new(cells.get(column).cloned().unwrap_or_else(missing), name, self.decimal)
    }
}

impl Content {
    fn typed(text: &str) -> Content {
        // Text that was pasted from a web page often has invisible characters at its ends.
        let text = text.trim_matches(|next: char| next.is_whitespace() || matches!(next, '\u{FEFF}' | '\u{200B}'));
        let is_error = text.starts_with('#')
            && (text.ends_with(['!', '?']) || matches!(text, "#N/A" | "#NV"))
            && !text.contains(|next: char| next.is_lowercase() || next == ' ');
        match text {
            "" => Content::Empty,
            _ if is_error => Content::FAILED_FORMULA,
            _ => Content::Typed(text.into()),
        }
    }

    const FAILED_FORMULA: Content = Content::Fault("holds the error of a formula");

    fn is_empty(&self) -> bool {
        matches!(self, Content::Empty)
    }

    /// The text of a cell that has one plain value.
    fn text(&self) -> Option<&str> {
        match self {
            Content::Typed(text) | Content::Number(text) => Some(text),
            _ => None,
        }
    }
}

impl Refusal {
    fn new(message: impl Into<String>) -> Refusal {
        Refusal { code: "bad-table", span: None, message: message.into() }
    }

    fn at(span: Span, message: impl Into<String>) -> Refusal {
        Refusal { span: Some(span), ..Refusal::new(message) }
    }

    fn limit(limit: String) -> Refusal {
        Refusal { code: "limit", ..Refusal::new(format!("this table is beyond the limit of {limit}")) }
    }

    /// For a file with several sheets or arrays, when the loop names none of them or one that is not there.
    fn of_choice(wanted: Option<&str>, noun: &str, names: &[&str]) -> Refusal {
        let listed = header::listed(names.iter().copied());
        Refusal::new(match (wanted, names) {
            (_, []) => format!("this file has no {noun} with rows"),
            (Some(wanted), _) => format!("this file has no {noun} `{wanted}`; it has {listed}"),
            (None, [first, ..]) => {
                format!("this file has more than one {noun}: {listed}; choose one by adding `sheet \"{first}\"`")
            }
        })
    }
}

/// Refuses a table that has grown to so many rows, columns or cells.
fn expect_within_limits(rows: usize, columns: usize, cells: usize) -> Result<(), Refusal> {
    let limits = [(rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns"), (cells, MAX_CELLS, "cells")];
    match limits.into_iter().find(|(count, limit, _)| count > limit) {
        Some((_, limit, noun)) => Err(Refusal::limit(format!("{limit} {noun}"))),
        None => Ok(()),
    }
}

fn expect_text_within_limit(bytes: usize) -> Result<(), Refusal> {
    match bytes > MAX_TEXT_BYTES {
        true => Err(Refusal::limit(format!("{} MiB of text", MAX_TEXT_BYTES >> 20))),
        false => Ok(()),
    }
}
