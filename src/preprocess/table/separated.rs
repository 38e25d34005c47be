//! CSV and its kin, whose cells are parted by commas, semicolons, tabs or bars.

use super::{Cell, Content, Refusal, Request, Row, Table, expect_within_limits, header};
use crate::source::{CellName, File};
use std::ops::Range;

/// If two fit equally well, the later is taken.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// The separator is told from so much of the file.
const SAMPLE_BYTES: usize = 256 << 10;

pub fn read(file: &File, request: Request) -> Result<Table, Refusal> {
    if request.sheet.is_some() {
        return Err(Refusal::new("only a workbook or a TOML file has sheets"));
    }
    if file.bytes.starts_with(b"PK\x03\x04") {
        return Err(Refusal::new("this is a workbook, so its name must end in .xlsx or .ods"));
    }
    if let Some(zero) = memchr::memchr(0, &file.bytes) {
        return Err(Refusal::at(file.span(zero..zero + 1), "a table cannot hold a zero byte; save it as CSV in UTF-8"));
    }
    // Excel takes a first line of this form for the choice of separator.
    let (start, separator) = match file.bytes[..] {
        [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] => (5, separator),
        _ => (0, likeliest_separator(file, request)),
    };
    let Lines { rows, widths, fault } = Lines::split(file, start..file.bytes.len(), separator, usize::MAX);
    fault.map_or(Ok(()), Err)?;
    let header = header::find(&rows, request.columns);
    let width = header.map_or(0, |header| widths[header.index]);
    let table = header::table(rows, header, if separator == b';' { ',' } else { '.' })?;
    // A separator within a text moves all the cells after it to the wrong columns.
    match table.rows.iter().find_map(|row| row.cells.get(width..)?.last()) {
        Some(extra) => {
            let separator = char::from(separator).escape_default();
            let message =
                format!("this row has more cells than the header; put quotes around a text with `{separator}`");
            Err(Refusal::at(extra.span, message))
        }
        None => Ok(table),
    }
}

/// The one that shows most of the wanted columns, and then gives most rows as wide as the header.
fn likeliest_separator(file: &File, request: Request) -> u8 {
    let fit = |&separator: &u8| {
        let lines = Lines::split(file, 0..file.bytes.len().min(SAMPLE_BYTES), separator, header::REACH);
        let Some(header) = header::find(&lines.rows, request.columns) else {
            // A first row with too many cells must be refused, and not be read as one cell.
            return lines.fault.filter(|fault| fault.code == "limit").map(|_| (usize::MAX, 0, 0));
        };
        let width = lines.widths[header.index];
        let alike = lines.widths.iter().filter(|&&other| other == width && width > 1).count();
        Some((header.matches, alike, width))
    };
    SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',')
}

/// The rows that are not empty, as far as the first fault.
#[derive(Default)]
struct Lines {
    rows: Vec<Row>,
    /// How many cells each row has, with the empty ones at its end.
    widths: Vec<usize>,
    fault: Option<Refusal>,
}

impl Lines {
    fn split(file: &File, part: Range<usize>, separator: u8, most: usize) -> Lines {
        let mut lines = Lines::default();
        lines.fault = lines.add_all(file, part, separator, most).err();
        lines
    }

    fn add_all(&mut self, file: &File, part: Range<usize>, separator: u8, most: usize) -> Result<(), Refusal> {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader =
            builder.delimiter(separator).has_headers(false).flexible(true).from_reader(&file.bytes[part.clone()]);
        let (mut record, mut at, mut number, mut cell_count) = (csv::ByteRecord::new(), part.start, 1, 0);
        while self.rows.len() < most
            && reader.read_byte_record(&mut record).map_err(|error| Refusal::new(error.to_string()))?
        {
            // The reader passes over empty lines, which a spreadsheet counts as rows.
            while let Some(&byte @ (b'\r' | b'\n')) = file.bytes.get(at) {
                number += u32::from(byte == b'\n');
                at += 1;
            }
            let (start, mut cells) = (at, Vec::new());
            let is_filled = |field: &[u8]| !field.trim_ascii().is_empty();
            let filled = record.iter().rposition(is_filled).map_or(0, |last| last + 1);
            cell_count += filled;
            expect_within_limits(self.rows.len() + usize::from(filled > 0), filled, cell_count)?;
            for (column, field) in record.iter().enumerate() {
                at += usize::from(column > 0);
                let rest = &file.bytes[at.min(part.end)..part.end];
                let (length, content) = cell(rest, field).map_err(|fault| {
                    let name = CellName { row: number, column: column as u16 };
                    Refusal::at(file.span(at..at + 1), format!("cell {name} {fault}"))
                })?;
                cells.extend((column < filled).then(|| Cell { span: file.span(at..at + length), content }));
                at += length;
            }
            if cells.iter().any(|cell| !cell.content.is_empty()) {
                self.rows.push(Row { span: file.span(start..at), number: Some(number), cells });
                self.widths.push(record.len());
            }
        }
        Ok(())
    }
}

/// How long a field is in the text that starts with it, and what it holds.
///
/// The reader gives no places, and accepts any quotes. One that is never closed would swallow the rows below it.
fn cell(written: &[u8], field: &[u8]) -> Result<(usize, Content), &'static str> {
    let content = |text: &[u8]| match str::from_utf8(text) {
        Ok(text) => Content::typed(text),
        Err(_) => Content::Fault("is not UTF-8; save the table as \"CSV UTF-8\""),
    };
    if written.starts_with(b"\"") {
        let length = field.len() + memchr::memchr_iter(b'"', field).count() + 2;
        return match written.get(1..length).map(<[u8]>::trim_ascii_end) {
            Some([inside @ .., b'"']) if quotes_are_doubled(inside) => Ok((length, content(field))),
            _ => Err("starts with a quote, but does not end with one; write a quote within a text as `\"\"`"),
        };
    }
    match field.trim_ascii() {
        // People put a blank after each separator, also before a quote.
        [b'"', inside @ .., b'"'] if quotes_are_doubled(inside) => {
            let unquoted = str::from_utf8(inside).map(|text| Content::typed(&text.replace("\"\"", "\"")));
            Ok((field.len(), unquoted.unwrap_or_else(|_| content(inside))))
        }
        [b'"', ..] => Err("has a blank before its opening quote; remove the blank"),
        _ => Ok((field.len(), content(field))),
    }
}

fn quotes_are_doubled(text: &[u8]) -> bool {
    text.split(|&byte| byte != b'"').all(|quotes| quotes.len() % 2 == 0)
}
