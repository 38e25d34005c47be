//! What a loop goes over: the rows of a table, a range of numbers, or a list.

use super::preprocessor::{Preprocessor, Stop};
use super::scan::scan;
use super::table::{self, Request, Setting, Table, Value};
use super::token::{Kind, Token};
use crate::source::{Round, Span};
use rustc_hash::FxHashMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What a loop's name stands for in one round.
#[derive(Clone)]
pub enum Binding {
    Row(Rc<Table>, usize),
    Cell(Value),
    /// An item of a list in the source, with its place there.
    Tokens(Rc<[Token]>, Span),
    Number(i32),
}

pub enum Items {
    Rows(Rc<Table>, Range<usize>),
    /// The first and the last.
    Range(i64, i64),
    List(Vec<Binding>),
}

/// Each table that has been asked for, by its path and sheet. One that was refused is `None`.
#[derive(Default)]
pub struct Tables(FxHashMap<(PathBuf, Option<String>), Option<Rc<Table>>>);

impl Tables {
    /// Each file once, sorted.
    pub fn paths(self) -> Vec<PathBuf> {
        let paths: std::collections::BTreeSet<_> = self.0.into_keys().map(|(path, _)| path).collect();
        paths.into_iter().collect()
    }
}

impl Items {
    pub fn len(&self) -> usize {
        match self {
            Items::Rows(_, rows) => rows.len(),
            Items::Range(first, last) => (last - first + 1).max(0) as usize,
            Items::List(items) => items.len(),
        }
    }

    pub fn get(&self, index: usize) -> (Binding, Round) {
        let binding = match self {
            Items::Rows(table, rows) => Binding::Row(table.clone(), rows.start + index),
            Items::Range(first, _) => Binding::Number((first + index as i64) as i32),
            Items::List(items) => items[index].clone(),
        };
        let round = match &binding {
            Binding::Row(table, row) => Round::Row(table.rows[*row].span),
            Binding::Cell(value) => Round::Item(value.span()),
            Binding::Tokens(_, span) => Round::Item(*span),
            Binding::Number(number) => Round::Number(*number),
        };
        (binding, round)
    }
}

impl Preprocessor<'_> {
    /// What the tokens after a loop's `in` stand for; `None` after an error. The loop is seen to use `columns`.
    pub fn items(&mut self, tokens: Vec<Token>, span: Span, columns: &[String]) -> Result<Option<Items>, Stop> {
        let tokens = self.split_at_points(tokens);
        let spelling = |index: usize| tokens.get(index).map_or(&[][..], |token| self.text.of(token));
        let is = |index: usize, wanted: &[u8]| spelling(index) == wanted && tokens[index].kind != Kind::Cell;
        let points = (0..tokens.len()).find(|&index| is(index, b".") && is(index + 1, b"."));
        match tokens[..] {
            [] => {
                self.error("bad-loop", span, "a table, a range or a list must follow the `in`");
                Ok(None)
            }
            [_, ref inside @ .., _] if is(0, b"[") && is(tokens.len() - 1, b"]") => self.list(inside),
            [name @ Token { kind: Kind::String, .. }] => self.table(name, None, span, columns),
            [name @ Token { kind: Kind::String, .. }, _, sheet] if is(1, b"sheet") => {
                self.table(name, Some(sheet), span, columns)
            }
            [cell @ Token { kind: Kind::Cell, .. }] => self.items_in_cell(cell),
            _ if let Some(points) = points => Ok(self.range(&tokens[..points], tokens[points], &tokens[points + 2..])),
            _ if tokens.iter().any(|token| token.kind == Kind::Comma) || self.is_from_macro(&tokens[0]) => {
                self.list(&tokens)
            }
            _ => {
                let error = self.error("bad-loop", span, "this is not a table, a range or a list");
                error.note("a table's name is written in quotes, a range is `1 .. 8`, and a list is `[COAL, WOOD]`");
                Ok(None)
            }
        }
    }

    fn is_from_macro(&self, token: &Token) -> bool {
        token.step != self.cursor.step
    }

    /// To C, `1..8` is one number, and `N..8` ends in the number `.8`.
    fn split_at_points(&mut self, tokens: Vec<Token>) -> Vec<Token> {
        let mut split: Vec<Token> = Vec::new();
        for token in tokens {
            let spelling = self.text.of(&token);
            let follows_point =
                spelling.starts_with(b".") && split.last().is_some_and(|last| self.text.of(last) == b".");
            if token.kind != Kind::Number || !follows_point && memchr::memmem::find(spelling, b"..").is_none() {
                split.push(token);
                continue;
            }
            let mut start = token.start;
            for part in spelling.chunk_by(|&one, &next| one != b'.' && next != b'.') {
                let (end, space) = (start + part.len() as u32, token.space && start == token.start);
                split.push(Token { kind: scan(part).0, start, end, space, made: true, ..token });
                start = end;
            }
        }
        split
    }

    fn range(&mut self, first: &[Token], points: Token, last: &[Token]) -> Option<Items> {
        let mut end = |tokens| {
            let number = self.whole_number(tokens, points)?;
            if i32::try_from(number).is_err() {
                self.error_at("limit", &tokens[0], "the ends of a range must fit in 32 bits");
                return None;
            }
            Some(number)
        };
        Some(Items::Range(end(first)?, end(last)?))
    }

    fn list(&mut self, tokens: &[Token]) -> Result<Option<Items>, Stop> {
        let mut depth = 0;
        let ends_item = |token: &Token| {
            match self.text.of(token) {
                _ if token.kind == Kind::Cell => {}
                b"(" | b"[" => depth += 1,
                b")" | b"]" => depth -= 1,
                _ => {}
            }
            depth == 0 && token.kind == Kind::Comma
        };
        let parts: Vec<&[Token]> = tokens.split(ends_item).filter(|part| !part.is_empty()).collect();
        let mut items = Vec::new();
        for part in parts {
            if let [cell @ Token { kind: Kind::Cell, .. }] = part {
                items.push(self.operand(cell).binding.clone());
                continue;
            }
            let mut item = Vec::new();
            for token in part {
                match token.kind {
                    Kind::Cell => {
                        let operand = self.operand(token).clone();
                        self.push_code(&operand, token.space, Setting::AmongOthers, &mut item)?;
                    }
                    _ => item.push(*token),
                }
            }
            let span = self.site_in_file(&part[0]).to(self.site_in_file(&part[part.len() - 1]));
            items.push(Binding::Tokens(item.into(), span));
        }
        Ok(Some(Items::List(items)))
    }

    fn items_in_cell(&mut self, token: Token) -> Result<Option<Items>, Stop> {
        let operand = self.operand(&token).clone();
        let Binding::Cell(value) = &operand.binding else { return self.list(&[token]) };
        if let Some((table, rows)) = value.rows() {
            return Ok(Some(Items::Rows(table, rows)));
        }
        let items = self.accept(&operand, value.items());
        Ok(items.map(|items| Items::List(items.into_iter().map(Binding::Cell).collect())))
    }

    fn table(
        &mut self,
        name: Token,
        sheet: Option<Token>,
        span: Span,
        columns: &[String],
    ) -> Result<Option<Items>, Stop> {
        let (name, sheet) = (self.unquoted(&name), sheet.map(|sheet| self.unquoted(&sheet)));
        self.spend_on_file(super::include::WORK_AN_INCLUDE)?;
        let request = Request { sheet: sheet.as_deref(), columns };
        let table = self.find(&name, true, span, |this, path| this.load_table(path, request, span)).flatten();
        Ok(table.map(|table| Items::Rows(table.clone(), 0..table.rows.len())))
    }

    /// Reads a table once, however many loops go over it.
    fn load_table(&mut self, path: &Path, request: Request, span: Span) -> io::Result<Option<Rc<Table>>> {
        let key = (path.to_owned(), request.sheet.map(str::to_owned));
        if let Some(table) = self.loops.tables.0.get(&key) {
            return Ok(table.clone());
        }
        let bytes = self.includes.files.read_at_most(path, table::MAX_FILE_BYTES + 1)?;
        let table = table::read(self.sources, path, bytes, request).map(Rc::new).map_err(|refusal| {
            let error = self.error(refusal.code, refusal.span.unwrap_or(span), refusal.message);
            error.related.clear();
            refusal.span.into_iter().for_each(|_| _ = error.related(span, "the table is read here"));
        });
        self.loops.tables.0.insert(key, table.clone().ok());
        Ok(table.ok())
    }
}
