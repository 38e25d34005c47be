//! A sheet of an .xlsx or .ods file. It is written out as text, a line a row, so that its cells have places to show.

use super::archive::{self, damaged};
use super::{Cell, Content, MAX_FILE_BYTES, Refusal, Request, Row, Table, header, number};
use super::{expect_text_within_limit, expect_within_limits};
use crate::source::{Sources, Span, has_ending};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use std::io::Cursor;

/// The most that any spreadsheet program has.
const LAST_ROW: u32 = 1 << 24;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub fn read(sources: &mut Sources, name: &str, bytes: &[u8], request: Request) -> Result<Table, Refusal> {
    let largest_part = archive::expect_modest(bytes)?;
    let mut workbook = match has_ending(name, &["ods"]) {
        true => Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(damaged)?),
        false => Sheets::Xlsx(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?),
    };
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let all: Vec<&str> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
    let candidates = sheets.iter().filter(|sheet| match request.sheet {
        Some(wanted) => sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    });
    // Any number of sheets can share one large part.
    if candidates.clone().count().saturating_mul(largest_part) > 2 * MAX_FILE_BYTES {
        return Err(Refusal::of_choice(None, "sheet", &all));
    }

    // Of several sheets, the one is meant that has more of the loop's columns than any other.
    let (mut filled, mut size) = (Vec::new(), Size::default());
    for sheet in candidates {
        let rows = size.rows(&mut workbook, &sheet.name)?;
        filled.extend(header::find(&rows, request.columns).map(|header| (sheet.name.as_str(), header, rows)));
    }
    let most = filled.iter().map(|(_, header, _)| header.matches).max();
    filled.retain(|(_, header, _)| Some(header.matches) == most);
    let names: Vec<&str> = filled.iter().map(|sheet| sheet.0).collect();
    match (filled.pop(), request.sheet) {
        (Some((_, header, mut rows)), _) if filled.is_empty() => {
            write_out(sources, name, &mut rows)?;
            header::table(rows, Some(header), '.')
        }
        (None, Some(wanted)) if !all.contains(&wanted) => Err(Refusal::of_choice(request.sheet, "sheet", &all)),
        (None, _) => header::table(Vec::new(), None, '.'),
        (Some(_), _) => Err(Refusal::of_choice(None, "sheet", &names)),
    }
}

/// How much has been read of a workbook.
#[derive(Default)]
struct Size {
    cells: usize,
    text_bytes: usize,
}

impl Size {
    fn rows(&mut self, workbook: &mut Workbook, sheet: &str) -> Result<Vec<Row>, Refusal> {
        let mut rows = Vec::new();
        if let Sheets::Xlsx(workbook) = workbook {
            // Taking the cells one by one costs nothing for the gaps between them.
            let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
            while let Some(cell) = reader.next_cell().map_err(damaged)? {
                self.add(&mut rows, cell.get_position(), &cell.get_value().clone().into())?;
            }
        } else {
            let range = workbook.worksheet_range(sheet).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, data) in range.used_cells() {
                self.add(&mut rows, (top + row as u32, left + column as u32), data)?;
            }
        }
        Ok(rows)
    }

    fn add(&mut self, rows: &mut Vec<Row>, (row, column): (u32, u32), data: &Data) -> Result<(), Refusal> {
        self.text_bytes += if let Data::String(text) = data { text.len() } else { 0 };
        expect_text_within_limit(self.text_bytes)?;
        let content = content(data);
        if content.is_empty() {
            return Ok(());
        }
        let (number, column) = (Some(row.saturating_add(1)), column as usize);
        if rows.last().is_none_or(|last| last.number < number) {
            rows.push(Row { span: Span::NONE, number, cells: Vec::new() });
        }
        let count = rows.len();
        let last = rows.last_mut().filter(|last| last.number == number && last.cells.len() <= column && row < LAST_ROW);
        let cells = &mut last.ok_or_else(|| damaged("its cells are out of order"))?.cells;
        self.cells += column + 1 - cells.len();
        expect_within_limits(count, column + 1, self.cells)?;
        cells.resize(column, Cell { span: Span::NONE, content: Content::Empty });
        cells.push(Cell { span: Span::NONE, content });
        Ok(())
    }
}

fn content(data: &Data) -> Content {
    match data {
        Data::Empty => Content::Empty,
        Data::Int(whole) => Content::Number(whole.to_string().into()),
        Data::Float(float) if float.is_finite() => Content::Number(number::spell(*float).into()),
        Data::String(text) | Data::DateTimeIso(text) => Content::typed(text),
        Data::Bool(holds) => Content::typed(&holds.to_string()),
        Data::DateTime(moment) if moment.is_datetime() && (1.0..3e6).contains(&moment.as_f64()) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            Content::typed(&format!("{year:04}-{month:02}-{day:02}"))
        }
        Data::DateTime(_) | Data::DurationIso(_) => Content::Fault("holds a time; format it as a number or as text"),
        Data::Float(_) | Data::Error(_) => Content::FAILED_FORMULA,
    }
}

/// Adds the rows' text to the sources, and gives each row and cell its span in that.
fn write_out(sources: &mut Sources, name: &str, rows: &mut [Row]) -> Result<(), Refusal> {
    let (mut text, mut line) = (String::new(), 1);
    for row in rows.iter_mut() {
        let number = row.number.unwrap_or(line);
        text.extend((line..number).map(|_| '\n'));
        (line, row.span.start) = (number, text.len() as u32);
        for cell in &mut row.cells {
            text += if text.len() as u32 == row.span.start { "| " } else { " | " };
            cell.span.start = text.len() as u32;
            let shown = cell.content.text().unwrap_or(if cell.content.is_empty() { "" } else { "#" });
            text.extend(shown.chars().map(|next| if next.is_control() { ' ' } else { next }));
            cell.span.end = text.len() as u32;
        }
        row.span.end = text.len() as u32;
    }
    let file = super::add(sources, name, text.into_bytes())?;
    for row in rows {
        for span in row.cells.iter_mut().map(|cell| &mut cell.span).chain([&mut row.span]) {
            *span = sources[file].span(span.start as usize..span.end as usize);
        }
    }
    Ok(())
}
