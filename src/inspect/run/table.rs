//! The list of a game's items, as tables to read and as CSV.

use super::list::{Details, Row};
use serde_json::Value;
use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

/// More refits than this are only counted in a table.
const SHOWN_REFITS: usize = 4;

/// The keys of a row, in the order of the columns of CSV.
#[rustfmt::skip]
pub(super) const COLUMNS: [&str; 30] = [
    "kind", "id", "identifier", "name", "introduction", "vehicle_life", "speed", "speed_kmh", "power", "weight",
    "tractive_effort", "capacity", "cargo", "mail_capacity", "bought_length", "bought_capacity", "cost", "running_cost",
    "tracks", "refits", "parts", "variant_of", "purchase_name", "label", "accepts", "produces", "on_sale", "of", "reason",
    "grf",
];

pub fn csv(rows: &[Row]) -> Vec<u8> {
    fn cell(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::Array(elements) => elements.iter().map(cell).collect::<Vec<_>>().join(" "),
            // A spreadsheet would take it for a formula.
            Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
    // Without the mark, Excel takes the text for the system's old encoding.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    let written = writer.write_record(COLUMNS).and_then(|()| {
        rows.iter().try_for_each(|row| {
            let values = serde_json::to_value(row).unwrap_or_default();
            writer.write_record(COLUMNS.map(|column| cell(&values[column])))
        })
    });
    written.ok().and_then(|()| writer.into_inner().ok()).expect("writing to memory cannot fail")
}

/// A table for each kind.
pub fn table(rows: &[Row]) -> String {
    let sections: Vec<String> = rows
        .chunk_by(|one, next| one.kind == next.kind)
        .map(|rows| columns(rows.iter().map(cells).collect()))
        .collect();
    if sections.is_empty() { "It changes no vehicle, cargo or industry.\n".to_owned() } else { sections.join("\n") }
}

/// One row with its headings, a line for each, for a place that is too narrow for a table.
pub fn card(row: &Row) -> String {
    let filled = cells(row).into_iter().filter(|(.., value)| !value.is_empty());
    filled.map(|(heading, _, value)| format!("{heading:12} {value}")).collect::<Vec<_>>().join("\n")
}

/// A column's heading, whether it holds numbers, and a row's cell in it.
type Cell = (&'static str, bool, String);

fn cells(row: &Row) -> Vec<Cell> {
    let (text, number) = (
        |heading, text: &str| (heading, false, text.to_owned()),
        |heading, number: u64| (heading, true, number.to_string()),
    );
    let name = Some(&row.name).filter(|name| !name.is_empty()).or(row.identifier.as_ref());
    let mut cells = vec![number("id", row.id.into()), text(row.kind, name.map_or("", String::as_str))];
    match &row.details {
        Details::Cargo { label } => cells.push(text("label", label)),
        Details::Industry { accepts, produces } => {
            cells.extend([text("accepts", &accepts.join(" ")), text("produces", &produces.join(" "))])
        }
        Details::Missing { of, reason } => cells.extend([text("kind", of), text("why", reason)]),
        Details::Vehicle(vehicle) => {
            cells.extend([text("from", &vehicle.introduction), number("km/h", vehicle.speed_kmh as u64)]);
            if let Some(ground) = &vehicle.on_ground {
                let length = vehicle.bought.as_ref().map_or(String::new(), |bought| bought.bought_length.to_string());
                cells.extend([number("hp", ground.power.into()), number("t", ground.weight.into())]);
                cells.extend([number("kN", ground.tractive_effort.into()), ("length", true, length)]);
            }
            let holds =
                if vehicle.capacity == 0 { String::new() } else { format!("{} {}", vehicle.capacity, vehicle.cargo) };
            cells.push(("holds", true, holds));
            cells.extend(vehicle.mail_capacity.map(|mail| number("mail", mail.into())));
            cells.extend([number("cost £", vehicle.cost), number("a year £", vehicle.running_cost)]);
            cells.push(match vehicle.refits.len() {
                ..=SHOWN_REFITS => text("refits", &vehicle.refits.join(" ")),
                count => text("refits", &format!("{count} cargos")),
            });
            cells.push(text("not on sale", vehicle.reason.as_deref().unwrap_or_default()));
        }
    }
    // A NewGRF's text must not steer the terminal.
    cells.iter_mut().for_each(|cell| cell.2.retain(|character| !character.is_control()));
    cells
}

/// There must be a line, and all must have the same headings.
pub(super) fn columns(lines: Vec<Vec<Cell>>) -> String {
    let headings: Vec<Cell> =
        lines[0].iter().map(|&(heading, is_number, _)| (heading, is_number, heading.to_owned())).collect();
    let width = |column: usize| lines.iter().map(|line| line[column].2.width()).max().unwrap_or(0);
    // A column that is empty all the way down is left out, unless it names the kind.
    let widths: Vec<usize> = (0..headings.len())
        .map(|column| match width(column) {
            0 if column > 1 => 0,
            width => width.max(headings[column].2.width()),
        })
        .collect();
    let mut text = String::new();
    for line in [&headings].into_iter().chain(&lines) {
        for ((_, is_number, cell), &width) in line.iter().zip(&widths).filter(|column| *column.1 > 0) {
            let padding = " ".repeat(width - cell.width());
            let _ = if *is_number { write!(text, "{padding}{cell}  ") } else { write!(text, "{cell}{padding}  ") };
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}
