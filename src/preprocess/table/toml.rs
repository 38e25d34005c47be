//! An array of tables in TOML. Each key is a column, and a row that lacks it has an empty cell there.

use super::{Cell, Columns, Content, Refusal, Request, Row, Table, expect_within_limits, number};
use crate::source::{File, Span};
use indexmap::IndexMap;
use std::rc::Rc;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

type Item<'a> = &'a Spanned<DeValue<'a>>;

pub fn read(file: &File, request: Request) -> Result<Table, Refusal> {
    let text = file.text().map_err(|span| Refusal::at(span, "this file is not UTF-8"))?;
    let document = DeTable::parse(text)
        .map_err(|error| Refusal::at(file.span(error.span().unwrap_or(0..0)), error.message().to_owned()))?;
    let arrays = document.get_ref().iter().filter_map(|(key, value)| Some((&**key.get_ref(), rows_in(value)?)));
    let arrays: Vec<_> = arrays.collect();
    let mut chosen = arrays.iter().filter(|(name, _)| request.sheet.is_none_or(|it| it.eq_ignore_ascii_case(name)));
    match (chosen.next(), chosen.next()) {
        (Some((_, rows)), None) => table(file, &rows.iter().collect::<Vec<_>>(), &mut 0),
        _ => Err(Refusal::of_choice(request.sheet, "array", &arrays.iter().map(|it| it.0).collect::<Vec<_>>())),
    }
}

/// The elements of an array of tables.
fn rows_in<'a>(value: Item<'a>) -> Option<&'a [Spanned<DeValue<'a>>]> {
    let rows: &[_] = value.get_ref().as_array()?;
    (!rows.is_empty() && rows.iter().all(|row| row.get_ref().is_table())).then_some(rows)
}

/// The values of one key, each with the index of its row.
type Column<'a> = (Span, Vec<(usize, Item<'a>)>);

/// `cell_count` goes on through the tables within this one.
fn table(file: &File, items: &[Item], cell_count: &mut usize) -> Result<Table, Refusal> {
    let mut columns = IndexMap::new();
    items.iter().enumerate().for_each(|(row, item)| gather(file, "", item, row, &mut columns));
    *cell_count += items.len() * columns.len();
    expect_within_limits(items.len(), columns.len(), *cell_count)?;
    let empty_row = |item: &Item| {
        let span = file.span(item.span());
        Row { span, number: None, cells: vec![Cell { span, content: Content::Empty }; columns.len()] }
    };
    let mut rows: Vec<Row> = items.iter().map(empty_row).collect();
    for (column, (_, values)) in columns.values().enumerate() {
        // The inner rows of all outer ones make one table, so that a key which only some have is a column of all.
        let inner: Vec<_> = values.iter().filter_map(|(_, value)| rows_in(value)).flatten().collect();
        let (inner, mut taken) = (Rc::new(table(file, &inner, cell_count)?), 0);
        for &(row, value) in values {
            rows[row].cells[column] = match rows_in(value) {
                Some(own) => {
                    taken += own.len();
                    Cell {
                        span: file.span(value.span()),
                        content: Content::Rows(inner.clone(), taken - own.len()..taken),
                    }
                }
                None => cell(file, value),
            };
        }
    }
    let headings = columns.into_iter().map(|(heading, (span, _))| (heading, span)).collect();
    Ok(Table { columns: Columns::new(headings), rows, decimal: None })
}

/// `cost.buy` and `cost = { buy = 1 }` give the column `cost_buy`. Keys that differ only in case give one column.
fn gather<'a>(file: &File, prefix: &str, item: Item<'a>, row: usize, columns: &mut IndexMap<String, Column<'a>>) {
    for (key, value) in item.get_ref().as_table().into_iter().flatten() {
        let name = format!("{prefix}{}", key.get_ref().to_lowercase().replace([' ', '-'], "_"));
        if value.get_ref().is_table() {
            gather(file, &format!("{name}_"), value, row, columns);
        } else {
            columns.entry(name).or_insert_with(|| (file.span(key.span()), Vec::new())).1.push((row, value));
        }
    }
}

fn cell(file: &File, value: Item) -> Cell {
    let number = |spelling: Option<String>| match spelling {
        Some(spelling) => Content::Number(spelling.into()),
        None => Content::Fault("is not a number that NML can hold"),
    };
    let content = match value.get_ref() {
        DeValue::String(text) => Content::typed(text),
        DeValue::Integer(whole) => {
            number(i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|it| it.to_string()))
        }
        DeValue::Float(float) => {
            number(float.as_str().parse().ok().filter(|it: &f64| it.is_finite()).map(number::spell))
        }
        DeValue::Boolean(holds) => Content::typed(&holds.to_string()),
        DeValue::Datetime(date) => Content::typed(&date.to_string()),
        DeValue::Array(items) if items.is_empty() => Content::Empty,
        DeValue::Array(items) => Content::List(items.iter().map(|item| cell(file, item)).collect()),
        DeValue::Table(_) => Content::Fault("is a table in a list of values"),
    };
    Cell { span: file.span(value.span()), content }
}
