//! Feeds the parser: drops trivia, interns names and reads numbers. An idle thread takes this over from the parser's.

use super::Interner;
use super::lexer::Token;
use crate::source::{File, Span};
use logos::Logos;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

/// How deep brackets of any kind may nest.
pub const MAX_NESTING: usize = 500;
/// Tokens are handed over so many at a time: within a thread, and from another, which each batch may have to wake.
const BATCH: usize = 512;
const HELPER_BATCH: usize = 4096;
/// A smaller file is parsed before a second thread would be of use.
const HELPED_FROM: usize = 64 << 10;

/// A token, with the symbol of a name or a unit, or the value of an integer.
#[derive(Clone, Copy, Debug)]
pub struct Lexeme(pub Token, pub u32);

type Batch = Vec<(u32, Lexeme, u32)>;

/// The tokens, with their offsets, as the parser takes them.
pub type Lexemes<'a> = std::iter::Flatten<std::iter::FromFn<&'a mut dyn FnMut() -> Option<Batch>>>;

#[derive(Default)]
pub struct Scanned {
    pub names: Interner,
    /// The bracket at which the tokens were cut off.
    pub too_deep: Option<Span>,
}

struct Scanner<'a> {
    file: &'a File,
    lexer: logos::Lexer<'a, Token>,
    depth: usize,
    scanned: Scanned,
}

pub fn scan<T: Send>(file: &File, parse: impl FnOnce(Lexemes) -> T + Send) -> (T, Scanned) {
    let scanner = Scanner { file, lexer: Token::lexer(&file.bytes), depth: 0, scanned: Scanned::default() };
    let unclaimed = Mutex::new(Some(scanner));
    let unclaimed = || unclaimed.lock().expect("no holder panics");
    let (sender, receiver) = sync_channel(8);
    let parse = move || {
        let next: &mut dyn FnMut() -> _ = &mut || {
            let own = unclaimed().as_mut().map(|scanner| scanner.batch(BATCH));
            own.unwrap_or_else(|| receiver.recv().ok())
        };
        parse(std::iter::from_fn(next).flatten())
    };
    // If no thread is free, this runs after the parser, and finds nothing left to do.
    let help = move || {
        let mut scanner = unclaimed().take().expect("taken once");
        let _ = std::iter::from_fn(|| scanner.batch(HELPER_BATCH)).try_for_each(|batch| sender.send(batch));
        scanner.scanned
    };
    if file.bytes.len() < HELPED_FROM { (parse(), help()) } else { rayon::join(parse, help) }
}

impl Scanner<'_> {
    /// The parser gets the block's start, the tokens of its expressions with their braces, and its closing brace.
    #[cold]
    fn nfo_block(&mut self, batch: &mut Batch) {
        let (outer, range) = (self.lexer.clone(), self.lexer.span());
        let inside = range.start + outer.slice().iter().take_while(|&&byte| byte != b'{').count() + 1;
        let (file, whole) = (self.file, self.file.span(range));
        batch.push((whole.start, Lexeme(Token::NfoBlock, 0), file.start() + inside as u32));
        super::nfo_block::scan(&file.bytes[inside..], |link| {
            self.lexer = Token::lexer(&file.bytes[..inside + link.end]);
            self.lexer.bump(inside + link.start);
            batch.extend(self.batch(usize::MAX).into_iter().flatten());
        });
        batch.push((whole.end - 1, Lexeme(Token::CloseBrace, 0), whole.end));
        self.lexer = outer;
    }

    fn batch(&mut self, size: usize) -> Option<Batch> {
        let mut batch = Batch::with_capacity(size.min(self.lexer.remainder().len()));
        while batch.len() < size
            && self.scanned.too_deep.is_none()
            && let Some(token) = self.lexer.next()
        {
            let (mut token, mut value) = (token.unwrap_or(Token::Invalid), 0);
            let span = self.file.span(self.lexer.span());
            match token {
                Token::Name | Token::Unit => value = self.scanned.names.intern(self.lexer.slice()).index() as u32,
                Token::Integer => match integer(self.lexer.slice()) {
                    Some(number) => value = number,
                    None => token = Token::HugeInteger,
                },
                Token::OpenParen | Token::OpenBracket | Token::OpenBrace => {
                    self.depth += 1;
                    self.scanned.too_deep = (self.depth > MAX_NESTING).then_some(span);
                }
                Token::CloseParen | Token::CloseBracket | Token::CloseBrace => {
                    self.depth = self.depth.saturating_sub(1)
                }
                Token::NfoBlock => {
                    self.nfo_block(&mut batch);
                    continue;
                }
                _ if token.is_trivia() => continue,
                _ => {}
            }
            batch.push((span.start, Lexeme(token, value), span.end));
        }
        (!batch.is_empty()).then_some(batch)
    }
}

fn integer(text: &[u8]) -> Option<u32> {
    let (radix, digits) = match text {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        digits => (10, digits),
    };
    digits.iter().try_fold(0u32, |value, &digit| value.checked_mul(radix)?.checked_add(char::from(digit).to_digit(16)?))
}
