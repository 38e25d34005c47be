//! Which tile stands where, and its text: a line a row, with cells such as `12`, `12:3hv` and `.`.

use super::bank::{PALETTES, capacity};
use super::picture::Point;
use super::{Job, all};
use crate::diagnostics::counted;
use crate::source::Span;
use std::fmt;

#[derive(Clone, Copy)]
pub struct Cell {
    pub tile: usize,
    pub palette: u8,
    pub flip_x: bool,
    pub flip_y: bool,
}

impl Cell {
    /// The index that a tile shows at a point of this cell.
    pub fn index(self, tile: &[u8], size: u32, (x, y): Point) -> u8 {
        let mirrored = |flip, at| if flip { size - 1 - at } else { at };
        tile[(mirrored(self.flip_y, y) * size + mirrored(self.flip_x, x)) as usize]
    }

    fn parse(word: &str, palette: u8, tile_size: u32) -> Result<Option<Cell>, String> {
        if word == "." {
            return Ok(None);
        }
        let numbers = word.trim_end_matches(['h', 'v']);
        let flips = &word[numbers.len()..];
        let wrong = || format!("`{word}` is not a cell such as `12`, `12:3`, `12:3hv` or `.`");
        let number = |digits: &str| digits.parse().map_err(|_| wrong());
        let (tile, palette) = match numbers.split_once(':') {
            _ if !["", "h", "v", "hv", "vh"].contains(&flips) => return Err(wrong()),
            Some((tile, palette)) => (number(tile)?, palette_number(number(palette)?)?),
            None => (number(numbers)?, palette),
        };
        let tile = tile_number(tile, tile_size)?;
        Ok(Some(Cell { tile, palette, flip_x: flips.contains('h'), flip_y: flips.contains('v') }))
    }
}

pub fn below(number: i64, end: usize, what: &str) -> Result<usize, String> {
    let valid = usize::try_from(number).ok().filter(|&number| number < end);
    valid.ok_or_else(|| format!("there is no {what} {number}; the numbers go from 0 to {}", end - 1))
}

pub fn palette_number(number: i64) -> Result<u8, String> {
    below(number, PALETTES, "palette").map(|number| number as u8)
}

pub fn tile_number(number: i64, tile_size: u32) -> Result<usize, String> {
    below(number, capacity(tile_size), "tile")
}

/// It has at least one cell.
pub struct Map {
    pub columns: usize,
    pub cells: Vec<Option<Cell>>,
}

impl Map {
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// `written` is where the text stands, perhaps in quotes. `palette` is for the cells that name none.
    pub fn parse(job: &mut Job, text: &str, written: Span, palette: u8, tile_size: u32) -> Option<Map> {
        let source = String::from_utf8_lossy(job.sources.bytes(written)).into_owned();
        let mut rest = &source[..];
        let mut locate = |word: &str| {
            rest = rest.split_once(word).map_or("", |(_, after)| after);
            let end = written.end - rest.len() as u32;
            Span::new(end.saturating_sub(word.len() as u32).max(written.start), end)
        };
        let mut columns = None;
        let rows = all(text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
            let words: Vec<_> = line.split_whitespace().map(|word| (word, locate(word))).collect();
            let cells = all(words
                .iter()
                .map(|&(word, span)| job.accept(Cell::parse(word, palette, tile_size), "bad-cell", span)));
            let first = *columns.get_or_insert(words.len());
            if words.len() != first {
                let message = format!("this row has {}, but the first has {first}", counted(words.len(), "cell"));
                return job.fail_at("ragged-map", words[0].1.to(words[words.len() - 1].1), message);
            }
            cells
        }))?;
        match columns {
            Some(columns) => Some(Map { columns, cells: rows.concat() }),
            None => job.fail_at("empty-map", written, "the map has no cells".to_owned()),
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let word = |&Cell { tile, palette, flip_x, flip_y }| {
            format!("{tile}:{palette}{}{}", if flip_x { "h" } else { "" }, if flip_y { "v" } else { "" })
        };
        let words: Vec<_> = self.cells.iter().map(|cell| cell.as_ref().map_or(".".to_owned(), word)).collect();
        let width = words.iter().map(String::len).max().unwrap_or(0) + 1;
        words.chunks(self.columns).try_for_each(|row| {
            writeln!(out, "{}", row.iter().map(|word| format!("{word:width$}")).collect::<String>().trim_end())
        })
    }
}
