//! One buffer for the spelling of every token: the files with their continued lines joined, and what macros made.

use super::scan::scan;
use super::token::{INERT, Kind, Token};
use crate::source::{File, Id, Span, Step};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;

#[derive(Default)]
pub struct Text {
    pub bytes: Vec<u8>,
    /// Each starts a stretch of `bytes` that is a copy of source. There is one for each file and each joined line.
    anchors: Vec<Anchor>,
    /// Where each file lies in `bytes`.
    files: Vec<Range<usize>>,
    pub symbols: Vec<Symbol>,
    table: HashTable<u32>,
}

#[derive(Clone, Copy)]
struct Anchor {
    at: u32,
    source: u32,
}

/// A name that a directive or an argument has held.
pub struct Symbol {
    spelling: Range<u32>,
    pub meaning: Meaning,
    /// Its macro is being expanded, and does not expand within itself.
    pub busy: bool,
    /// Its index among the parameters of the macro being defined.
    pub parameter: Option<u16>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    None,
    Macro(u32),
    File,
    Line,
    Counter,
    /// A name of an open loop, with the index of its binding.
    Loop(u32),
}

/// A place in a file of the [`Text`].
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: usize,
    pub end: usize,
    /// An anchor at or before `at`.
    pub anchor: usize,
    pub step: Id<Step>,
}

impl Text {
    /// Takes in a file, and gives its start.
    pub fn load(&mut self, file: &File) -> Cursor {
        let (at, anchor) = (self.bytes.len(), self.anchors.len());
        let mut copied = 0;
        self.anchors.push(Anchor { at: at as u32, source: file.start() });
        for found in memchr::memchr2_iter(b'\\', b'\r', &file.bytes) {
            let rest = &file.bytes[found + 1..];
            let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            let (dropped, replacement): (usize, &[u8]) = match (file.bytes[found], &rest[blanks..]) {
                (b'\\', [b'\r', b'\n', ..]) => (blanks + 3, b""),
                (b'\\', [b'\r' | b'\n', ..]) => (blanks + 2, b""),
                (b'\r', _) if found >= copied && !rest.starts_with(b"\n") => (1, b"\n"),
                _ => continue,
            };
            self.bytes.extend_from_slice(&file.bytes[copied..found]);
            self.bytes.extend_from_slice(replacement);
            copied = found + dropped;
            if replacement.is_empty() {
                self.anchors.push(Anchor { at: self.bytes.len() as u32, source: file.start() + copied as u32 });
            }
        }
        self.bytes.extend_from_slice(&file.bytes[copied..]);
        let end = self.bytes.len();
        self.files.push(at..end);
        // Keeps this file's end from the next one's anchor.
        self.bytes.push(b'\n');
        Cursor { at, end, anchor, step: Id::new(0) }
    }

    /// Moves a cursor towards `limit` as far as the text is one copy of source, and gives that source.
    #[inline(always)]
    pub fn advance(&self, cursor: &mut Cursor, limit: usize) -> Span {
        let next = loop {
            match self.anchors.get(cursor.anchor + 1) {
                Some(next) if next.at as usize <= cursor.at => cursor.anchor += 1,
                next => break next.map_or(limit, |next| limit.min(next.at as usize)),
            }
        };
        let anchor = self.anchors[cursor.anchor];
        let source = |at: usize| anchor.source + (at as u32 - anchor.at);
        Span::new(source(std::mem::replace(&mut cursor.at, next)), source(next))
    }

    /// The next token after any blanks and closed comments. A name is not looked up.
    #[inline(always)]
    pub fn token(&self, cursor: &mut Cursor) -> Token {
        let from = cursor.at;
        let (kind, length) = loop {
            match &self.bytes[cursor.at..cursor.end] {
                [] => break (Kind::End, 0),
                rest => match scan(rest) {
                    (Kind::Blank | Kind::Comment, length) => cursor.at += length,
                    found => break found,
                },
            }
        };
        let (start, end) = (cursor.at, cursor.at + length);
        let mut source = self.advance(cursor, end);
        let made = cursor.at < end;
        while cursor.at < end {
            source.end = self.advance(cursor, end).end;
        }
        let (space, step) = (start > from, cursor.step);
        Token { kind, space, joined: false, made, value: INERT, start: start as u32, end: end as u32, source, step }
    }

    pub fn of(&self, token: &Token) -> &[u8] {
        &self.bytes[token.range()]
    }

    /// A token's spelling for a message.
    pub fn shown(&self, token: &Token) -> String {
        String::from_utf8_lossy(self.of(token)).chars().take(80).collect()
    }

    /// A new token in the place of another.
    pub fn make(&mut self, kind: Kind, spelling: &[u8], place: Token) -> Token {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(spelling);
        Token { kind, made: true, value: INERT, start, end: self.bytes.len() as u32, ..place }
    }

    /// Whether a token's spelling lies outside every file, as that of [`make`](Self::make) does.
    pub fn is_made(&self, token: &Token) -> bool {
        let after = self.files.partition_point(|file| file.start <= token.start as usize);
        !self.files[..after].last().is_some_and(|file| file.contains(&(token.start as usize)))
    }

    /// The symbol of a name, or [`INERT`].
    #[inline]
    pub fn find(&self, name: &[u8]) -> u32 {
        let same = |&index: &u32| self.symbols[index as usize].spelling(&self.bytes) == name;
        self.table.find(FxBuildHasher.hash_one(name), same).copied().unwrap_or(INERT)
    }

    /// Gives a name its symbol, so that it can stand for a macro that is defined later.
    #[inline]
    pub fn intern(&mut self, name: &mut Token) -> &mut Symbol {
        let Text { bytes, symbols, table, .. } = self;
        let spelling = &bytes[name.range()];
        let entry = table.entry(
            FxBuildHasher.hash_one(spelling),
            |&index| symbols[index as usize].spelling(bytes) == spelling,
            |&index| FxBuildHasher.hash_one(symbols[index as usize].spelling(bytes)),
        );
        name.value = *entry.or_insert(symbols.len() as u32).get();
        if name.value as usize == symbols.len() {
            symbols.push(Symbol {
                spelling: name.start..name.end,
                meaning: Meaning::None,
                busy: false,
                parameter: None,
            });
        }
        &mut symbols[name.value as usize]
    }

    pub fn meaning(&self, symbol: u32) -> Meaning {
        self.symbols.get(symbol as usize).map_or(Meaning::None, |symbol| symbol.meaning)
    }
}

impl Symbol {
    fn spelling<'a>(&self, bytes: &'a [u8]) -> &'a [u8] {
        &bytes[self.spelling.start as usize..self.spelling.end as usize]
    }
}
