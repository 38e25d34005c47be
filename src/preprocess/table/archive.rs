//! Measures a workbook before it is read. A few kilobytes can unpack to gigabytes, or repeat a cell a billion times.

use super::{MAX_FILE_BYTES, Refusal, expect_text_within_limit, expect_within_limits};
use quick_xml::events::{BytesStart, Event};
use std::io::{self, Cursor, Read};

const MAX_PARTS: usize = 10_000;

pub fn damaged(error: impl std::fmt::Display) -> Refusal {
    Refusal::new(format!(
        "this workbook is damaged, has a password, or is not of the kind that its name says ({error})"
    ))
}

/// Gives the unpacked size of the largest part.
pub fn expect_modest(bytes: &[u8]) -> Result<usize, Refusal> {
    let too_large = || Refusal::limit(format!("{} MiB when it is unpacked", MAX_FILE_BYTES >> 20));
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_PARTS {
        return Err(Refusal::limit(format!("{MAX_PARTS} parts")));
    }
    let (mut left, mut largest, mut text) = (MAX_FILE_BYTES, 0, Vec::new());
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let is_content = part.name_raw().eq_ignore_ascii_case(b"content.xml");
        if part.size() > left as u64 {
            return Err(too_large());
        }
        // The size that a part states need not be true.
        let mut part = part.take(left as u64 + 1);
        text.clear();
        let size = if is_content { io::copy(&mut part, &mut text) } else { io::copy(&mut part, &mut io::sink()) };
        let size = size.map_err(damaged)? as usize;
        left = left.checked_sub(size).ok_or_else(too_large)?;
        largest = largest.max(size);
        Repeats::default().measure(&text)?;
    }
    Ok(largest)
}

/// What the sheets of an .ods file come to when its repeated rows and cells are written out, as calamine does.
#[derive(Default)]
struct Repeats {
    /// In the sheets that have ended, and in the rows as they stand in the file.
    cells: usize,
    text_bytes: usize,
    /// The rows and columns so far of the present sheet and row, and how often the present row and cell stand.
    rows: usize,
    columns: usize,
    row_repeats: usize,
    cell_repeats: usize,
    /// How far the cells with contents reach in the present sheet.
    height: usize,
    width: usize,
    open_cells: usize,
}

impl Repeats {
    fn measure(&mut self, xml: &[u8]) -> Result<(), Refusal> {
        let mut reader = quick_xml::Reader::from_reader(xml);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) => self.open(&tag)?,
                Event::End(tag) if is_cell(tag.name().as_ref()) => self.open_cells = self.open_cells.saturating_sub(1),
                Event::Text(text) if self.open_cells > 0 => self.fill(text.len()),
                Event::GeneralRef(_) if self.open_cells > 0 => self.fill(4),
                Event::Eof => return Ok(()),
                _ => {}
            }
            expect_within_limits(0, 0, self.cells.saturating_add(self.height.saturating_mul(self.width)))?;
            expect_text_within_limit(self.text_bytes)?;
        }
    }

    fn open(&mut self, tag: &BytesStart) -> Result<(), Refusal> {
        let count = |name: &str| match tag.try_get_attribute(name).map_err(damaged)? {
            Some(count) => count.value.parse::<u32>().map(|count| count as usize).map_err(damaged),
            None => Ok(1),
        };
        match (tag.name().as_ref(), self.open_cells) {
            ("table:table", 0) => {
                self.cells += self.height * self.width;
                (self.rows, self.height, self.width) = (0, 0, 0);
            }
            ("table:table-row", 0) => {
                self.row_repeats = count("table:number-rows-repeated")?;
                self.rows = self.rows.saturating_add(self.row_repeats);
                (self.columns, self.cell_repeats) = (0, 0);
            }
            (name, 0) if is_cell(name) => {
                // Empty cells take room as soon as another follows them.
                self.cells = self.cells.saturating_add(self.cell_repeats);
                self.cell_repeats = count("table:number-columns-repeated")?;
                self.columns = self.columns.saturating_add(self.cell_repeats);
                self.open_cells = 1;
                for attribute in tag.attributes().with_checks(false).flatten() {
                    if attribute.key.as_ref().starts_with("office:") || attribute.key.as_ref() == "table:formula" {
                        self.fill(attribute.value.len());
                    }
                }
            }
            (_, 0) => {}
            (name, _) if is_cell(name) => return Err(damaged("a cell lies within another")),
            ("text:s", _) => self.fill(count("text:c")?),
            _ => self.fill(1),
        }
        Ok(())
    }

    /// Notes so many bytes in the present cell.
    fn fill(&mut self, bytes: usize) {
        (self.height, self.width) = (self.rows, self.width.max(self.columns));
        let repeated = bytes.saturating_mul(self.cell_repeats).saturating_mul(self.row_repeats.max(1));
        self.text_bytes = self.text_bytes.saturating_add(repeated);
    }
}

fn is_cell(name: &str) -> bool {
    matches!(name, "table:table-cell" | "table:covered-table-cell")
}
