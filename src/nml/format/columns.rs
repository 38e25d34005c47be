//! Keeps in columns what the author had in columns: the rows of tables, values and comments.

use super::Gap;
use super::pieces::{Kind, Piece};
use crate::nml::syntax::lexer::Token::*;
use std::ops::Range;

/// The indices of the pieces on one line of the result.
type Line = Range<usize>;

pub fn restore(pieces: &[Piece], gaps: &mut [Gap]) {
    let starts: Vec<usize> = (0..pieces.len()).filter(|&index| gaps[index].breaks > 0).chain([pieces.len()]).collect();
    let lines: Vec<Line> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
    let mut page = Page { pieces, gaps };
    page.keep_tables(&lines);
    page.align_values(&lines);
    let comment = |line: &Line| (line.len() > 1 && pieces[line.end - 1].kind == Kind::Comment).then(|| line.end - 1);
    for run in lines.split(|line| comment(line).is_none()) {
        page.align(&run.iter().map(|line| line.start..line.end - 1).collect::<Vec<_>>());
    }
}

struct Page<'a> {
    pieces: &'a [Piece],
    gaps: &'a mut [Gap],
}

impl Page<'_> {
    /// The spaces that the author left before a piece, if it followed another on its line.
    fn written_gap(&self, index: usize) -> Option<u32> {
        let piece = &self.pieces[index];
        (piece.breaks == 0).then(|| piece.column.saturating_sub(self.pieces[index - 1].end_column))
    }

    fn is_padded(&self, index: usize) -> bool {
        self.written_gap(index).is_some_and(|spaces| spaces > 1)
    }

    /// From the first piece's start to the last one's end.
    fn width(&self, part: Line) -> u32 {
        part.clone().map(|index| self.gaps[index].spaces + self.pieces[index].width()).sum::<u32>()
            - self.gaps[part.start].spaces
    }

    /// A line without the comment at its end.
    fn code(&self, line: &Line) -> Line {
        line.start..line.clone().rfind(|&index| self.pieces[index].token().is_some()).map_or(line.start, |at| at + 1)
    }

    /// A sprite, a use of a template or macro, a part of a list, or a whole block of those.
    fn is_row(&self, code: &Line) -> bool {
        let pieces = &self.pieces[code.clone()];
        let is_heading = pieces[0].token().is_some_and(|token| token.is_keyword() && token != String)
            && !pieces[pieces.len() - 1].is(CloseBrace);
        let leaves_line =
            |piece: &Piece| (piece.opens() || piece.closes()) && !code.contains(&(piece.partner as usize));
        !is_heading && !pieces.iter().any(|piece| piece.is(Semicolon) || piece.is_tall || leaves_line(piece))
    }

    fn keep_tables(&mut self, lines: &[Line]) {
        let mut rows = Vec::new();
        let mut has_caption = false;
        for line in lines {
            let code = self.code(line);
            if code.is_empty() {
                has_caption |= rows.is_empty() && self.pieces[line.start].kind == Kind::Comment;
            } else if self.is_row(&code) {
                rows.push(code);
            } else {
                self.keep_table(&rows, std::mem::take(&mut has_caption));
                rows.clear();
            }
        }
        self.keep_table(&rows, has_caption);
    }

    fn keep_table(&mut self, rows: &[Line], has_caption: bool) {
        let pieces = self.pieces;
        let is_padded = |row: &Line| {
            (row.start + 1..row.end).any(|index| {
                let after_opening = matches!(pieces[index - 1].token(), Some(OpenBracket | OpenParen));
                self.is_padded(index) || after_opening && self.written_gap(index) == Some(1)
            })
        };
        // How far in the last comma is: as written, and with the usual spacing.
        let last_comma = |row: &Line| {
            let comma = row.clone().rfind(|&index| pieces[index].is(Comma))?;
            let written = (row.start + 1..=comma).map(|index| Some(self.written_gap(index)? + pieces[index].width()));
            Some((written.sum::<Option<u32>>()? + pieces[row.start].width(), self.width(row.start..comma + 1)))
        };
        let would_part = |pair: &[Line]| {
            last_comma(&pair[0]).zip(last_comma(&pair[1])).is_some_and(|(one, next)| one.0 == next.0 && one.1 != next.1)
        };
        if !((rows.len() > 1 || has_caption) && rows.iter().any(is_padded) || rows.windows(2).any(would_part)) {
            return;
        }
        for index in rows.iter().flat_map(|row| row.start + 1..row.end) {
            let beside_brace =
                pieces[index - 1..=index].iter().any(|piece| piece.is(OpenBrace) || piece.is(CloseBrace));
            let least = if beside_brace && !pieces[index].is_frozen { self.gaps[index].spaces } else { 0 };
            self.gaps[index].spaces = self.written_gap(index).map_or(self.gaps[index].spaces, |gap| gap.max(least));
        }
        // Where some rows have labels, the others are indented to match.
        let has_label = |row: &Line| row.len() > 1 && pieces[row.start + 1].is(Colon);
        if rows.iter().any(has_label) && rows.iter().all(|row| pieces[row.start].breaks > 0) {
            let margin = rows.iter().map(|row| pieces[row.start].column).min().unwrap_or(0);
            let indent = rows.iter().map(|row| self.gaps[row.start].spaces).min().unwrap_or(0);
            rows.iter().for_each(|row| self.gaps[row.start].spaces = indent + pieces[row.start].column - margin);
        }
        // A caption that starts further left than the rows names their columns, and moves with them.
        let first = rows[0].start;
        if let Some(caption) = first.checked_sub(1).filter(|&at| pieces[at].kind == Kind::Comment)
            && self.gaps[caption].breaks > 0
            && (self.gaps[first].breaks, pieces[first].breaks, pieces[caption].is_tall) == (1, 1, false)
        {
            let overhang = pieces[first].column.saturating_sub(pieces[caption].column);
            self.gaps[caption].spaces = self.gaps[first].spaces.saturating_sub(overhang);
        }
    }

    fn align_values(&mut self, lines: &[Line]) {
        let pieces = self.pieces;
        // The keys so far of each open block.
        let mut blocks = vec![Vec::new()];
        for line in lines {
            let code = self.code(line);
            let key = &pieces[code.clone()];
            let colon = key.iter().position(|piece| piece.is(Colon) || piece.is(Question) || piece.is(OpenBrace));
            if let Some(colon) = colon.filter(|&at| at > 0 && key[at].is(Colon) && at + 1 < key.len())
                && !key[colon + 1].is_frozen
                && !self.is_row(&code)
                && let Some(block) = blocks.last_mut()
            {
                block.push(line.start..line.start + colon + 1);
            }
            for piece in key {
                if piece.is(OpenBrace) {
                    blocks.push(Vec::new());
                } else if piece.is(CloseBrace) {
                    self.align(&blocks.pop().unwrap_or_default());
                }
            }
        }
        self.align(&blocks.pop().unwrap_or_default());
    }

    /// Lines up the pieces that follow these starts of lines, if the author had most of them in one column.
    fn align(&mut self, starts: &[Line]) {
        let pieces = self.pieces;
        let may_move = |start: &&Line| {
            let is_flat = !pieces[start.start..start.end].iter().any(|piece| piece.is_tall);
            is_flat && self.written_gap(start.end).is_some() && self.gaps[start.end].spaces > 0
        };
        let starts: Vec<&Line> = starts.iter().filter(may_move).collect();
        if starts.len() < 2 || !starts.iter().any(|start| self.is_padded(start.end)) {
            return;
        }
        let mut columns: Vec<u32> = starts.iter().map(|start| pieces[start.end].column).collect();
        let common = *columns.select_nth_unstable(starts.len() / 2).1;
        if columns.iter().filter(|&&column| column == common).count() * 2 <= columns.len() {
            return;
        }
        let members =
            starts.into_iter().filter(|start| pieces[start.end].column == common || self.is_padded(start.end));
        let ends: Vec<_> =
            members.map(|start| (start.end, self.gaps[start.start].spaces + self.width(start.clone()))).collect();
        let widest = ends.iter().map(|&(_, end)| end).max().unwrap_or(0);
        ends.into_iter().for_each(|(next, end)| self.gaps[next].spaces = widest + 1 - end);
    }
}
