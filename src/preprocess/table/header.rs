//! Finds the row that names the columns, and a column by its name.

use super::{Cell, Content, Refusal, Row, Table, number};
use crate::source::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// The header is looked for among this many rows that are not empty.
pub const REACH: usize = 50;

/// A message lists at most this many names.
const MAX_LISTED: usize = 30;

#[derive(Default)]
pub struct Columns {
    /// Each heading with its place. That of a column without one is empty.
    pub headings: Vec<(String, Span)>,
    by_key: FxHashMap<String, Vec<usize>>,
    /// By the part before a bracket, so that `Power (hp)` is also `power`.
    by_short_key: FxHashMap<String, Vec<usize>>,
}

/// A name without its letter case, blanks and punctuation.
fn key(name: &str) -> String {
    name.chars().filter(|next| next.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn short_key(heading: &str) -> String {
    key(heading.split(['(', '[']).next().unwrap_or(heading))
}

pub fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let shown = |(index, name)| if index < MAX_LISTED { format!("`{name}`") } else { "...".to_owned() };
    names.take(MAX_LISTED + 1).enumerate().map(shown).collect::<Vec<_>>().join(", ")
}

impl Columns {
    pub fn new(headings: Vec<(String, Span)>) -> Columns {
        let mut columns = Columns::default();
        for (index, (heading, _)) in headings.iter().enumerate() {
            columns.by_key.entry(key(heading)).or_default().push(index);
            columns.by_short_key.entry(short_key(heading)).or_default().push(index);
        }
        Columns { headings, ..columns }
    }

    /// The columns that a name may mean. A heading that is spelled just so wins over the others.
    pub fn find(&self, name: &str) -> &[usize] {
        let key = key(name);
        let found = self.by_key.get(&key).or_else(|| self.by_short_key.get(&key)).filter(|_| !key.is_empty());
        let found = found.map_or(&[][..], Vec::as_slice);
        let mut exact = found.iter().filter(|&&index| self.headings[index].0 == name);
        match (exact.next(), exact.next()) {
            (Some(only), None) => std::slice::from_ref(only),
            _ => found,
        }
    }

    /// Each heading as a source would write it.
    pub fn names(&self) -> Vec<String> {
        let name = |heading: &str| {
            let words = heading.split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join("_").to_lowercase()
        };
        self.headings.iter().map(|(heading, _)| name(heading)).filter(|name| !name.is_empty()).collect()
    }

    pub fn listed(&self) -> String {
        listed(self.names().iter().map(String::as_str))
    }
}

impl Row {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(|cell| cell.content.text())
    }

    /// A remark such as `# from the 1950 catalogue` with nothing beside it, or a line of dashes between two groups of rows.
    fn is_remark(&self) -> bool {
        let first = self.cells.first().and_then(|cell| cell.content.text()).unwrap_or_default();
        let is_rule = |cell: &Cell| match cell.content.text() {
            Some(text) => text.len() >= 3 && text.trim_matches(['-', '=', '_']).is_empty(),
            None => cell.content.is_empty(),
        };
        self.texts().count() == 1 && (first.starts_with('#') || first.starts_with("//"))
            || self.cells.iter().all(is_rule)
    }
}

/// Where the header stands among some rows.
#[derive(Clone, Copy)]
pub struct Header {
    pub index: usize,
    /// How many of the wanted columns it has.
    pub matches: usize,
}

/// The row that has most of the wanted columns. If none has any, it is the first that is wide and has no numbers.
pub fn find(rows: &[Row], wanted: &[String]) -> Option<Header> {
    let rows = &rows[..rows.len().min(REACH)];
    let wanted: FxHashSet<String> = wanted.iter().map(|name| key(name)).collect();
    let rank = |(index, row): (usize, &Row)| {
        let keys: FxHashSet<String> = row.texts().flat_map(|text| [key(text), short_key(text)]).collect();
        (keys.intersection(&wanted).count(), row.texts().count(), Reverse(index))
    };
    let (matches, _, Reverse(index)) = rows.iter().enumerate().map(rank).max()?;
    if matches > 0 {
        return Some(Header { index, matches });
    }
    let widest = rows.iter().map(|row| row.texts().count()).max()?;
    let could_be_it =
        |row: &Row| row.texts().count() * 2 > widest && row.texts().all(|text| number::read(text, None).is_none());
    Some(Header { index: rows.iter().position(could_be_it).unwrap_or(0), matches })
}

/// The table below a header. `likely_decimal` is the decimal mark that files of this kind tend to have.
pub fn table(mut rows: Vec<Row>, header: Option<Header>, likely_decimal: char) -> Result<Table, Refusal> {
    let header = header.ok_or_else(|| Refusal::new("this table is empty; its first row must name the columns"))?;
    let heading = |cell: &Cell| (cell.content.text().unwrap_or_default().to_owned(), cell.span);
    let columns = Columns::new(rows[header.index].cells.iter().map(heading).collect());
    rows.drain(..=header.index);
    // With one column, nothing tells a remark from a row.
    rows.retain(|row| columns.headings.len() == 1 || !row.is_remark());

    // `1,200` is a thousand and more in one country, and a little over one in the next. Other numbers can tell which.
    let marks = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| match &cell.content {
        Content::Typed(text) if text.contains([',', '.']) => number::read(text, None)?.ok()?.decimal,
        _ => None,
    });
    let decimal = (marks.collect::<FxHashSet<_>>() == FxHashSet::from_iter([likely_decimal])).then_some(likely_decimal);
    Ok(Table { columns, rows, decimal })
}
