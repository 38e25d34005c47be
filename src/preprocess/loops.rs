//! `#for` and `#endfor`: goes through the lines between them once for each row, number or item.

use super::items::{Binding, Items, Tables};
use super::preprocessor::{MAX_WORK, Preprocessor, Stop};
use super::references::{Operand, Purpose};
use super::scan::word_end;
use super::text::{Cursor, Meaning};
use super::token::{Kind, Token};
use crate::source::{Span, StepKind};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_DEPTH: usize = 50;
const MAX_ROUNDS: usize = 1_000_000;

/// When every round goes wrong, the first ones show that well enough.
pub const MAX_FAULTS_A_PLACE: usize = 10;
pub const MORE_FAULTS: &str = "errors at this place in later rounds of the loop are not shown";

/// What starting a loop, and starting one round of it, count for in tokens.
const WORK_A_LOOP: usize = 64;
const WORK_A_ROUND: usize = 8;
/// A body counts as a token for so many bytes, in each round.
const BYTES_A_TOKEN: usize = 6;

#[derive(Default)]
pub struct Loops {
    /// What the names of the open loops stand for, outermost first. Each loop has two: its counter and its item.
    pub bindings: Vec<Binding>,
    /// The rest of a directive's line with the loops' names filled in, the next token last.
    pub line: Vec<Token>,
    /// What the tokens of the kind `Cell` in that line stand for.
    pub operands: Vec<Operand>,
    pub tables: Tables,
    /// By the name of each loop over rows.
    pub columns: BTreeMap<Span, Vec<String>>,
    /// How many faults each place has had.
    pub faults: FxHashMap<Span, usize>,
    /// By their starts, since an inner loop is met again and again.
    bodies: FxHashMap<usize, Rc<Body>>,
}

struct Body {
    /// Where the line of the `#endfor` starts.
    end: usize,
    /// The start of the line after that.
    after: Cursor,
    /// The words that follow the loop's name and a point.
    columns: Vec<String>,
}

/// `#for counter, item in`
struct Names {
    counter: Option<Token>,
    item: Token,
}

impl Loops {
    pub fn has_started(&self) -> bool {
        !self.bodies.is_empty()
    }

    pub fn is_open(&self) -> bool {
        !self.bindings.is_empty()
    }
}

impl Preprocessor<'_> {
    /// Follows a `#for` line, and moves past its `#endfor`.
    pub fn repeat(&mut self, directive: Token) -> Result<(), Stop> {
        let names = self.loop_names();
        let (mut span, mut tokens) = (directive.source, Vec::new());
        if names.is_some() {
            self.fill_line(directive, Purpose::Directive)?;
            span = self.queue_line(directive);
            tokens = self.within_directive(Self::rest_of_line)?;
        }
        let site = Token { source: directive.source.to(span), ..directive };
        let body = self.body_of_loop(site.source, names.as_ref().map(|names| names.item))?;
        let outside = Cursor { step: self.cursor.step, ..body.after };
        self.outermost = site;
        self.spend_on_file(WORK_A_LOOP)?;
        if let Some(names) = names
            && let Some(items) = self.items(tokens, span, &body.columns)?
        {
            if let Items::Rows(table, _) = &items {
                self.loops.columns.entry(names.item.source).or_insert_with(|| table.columns.names());
            }
            self.go_round(&names, &items, site, Cursor { end: body.end, ..self.cursor })?;
        }
        self.cursor = outside;
        Ok(())
    }

    /// Reads through the `in`. Without one, the line is reported and passed.
    fn loop_names(&mut self) -> Option<Names> {
        let mut names = Names { counter: None, item: self.lex() };
        let mut last = names.item;
        if last.kind == Kind::Name {
            last = self.lex();
        }
        if last.kind == Kind::Comma && names.item.kind == Kind::Name {
            names = Names { counter: Some(names.item), item: self.lex() };
            last = if names.item.kind == Kind::Name { self.lex() } else { names.item };
        }
        if names.item.kind == Kind::Name && self.text.of(&last) == b"in" {
            names.counter.iter_mut().chain([&mut names.item]).for_each(|name| _ = self.text.intern(name));
            return Some(names);
        }
        let error = self.error("bad-loop", last.source, "a loop starts with `#for NAME in`");
        error.note("such as `#for row in \"stock.csv\"`, `#for n in 1 .. 8` or `#for cargo in [COAL, WOOD]`");
        self.pass_line(last);
        None
    }

    /// The pending line with its macros expanded, without its end.
    pub fn rest_of_line(&mut self) -> Result<Vec<Token>, Stop> {
        let mut tokens = Vec::new();
        loop {
            match self.next_operand()? {
                Token { kind: Kind::End, .. } => return Ok(tokens),
                token => tokens.push(token),
            }
        }
    }

    /// Finds the `#endfor` for a body that starts at the cursor.
    fn body_of_loop(&mut self, site: Span, name: Option<Token>) -> Result<Rc<Body>, Stop> {
        if let Some(body) = self.loops.bodies.get(&self.cursor.at) {
            return Ok(body.clone());
        }
        let (mut after, mut open, mut end) = (self.cursor, 1, 0);
        while open > 0 {
            end = after.at;
            let mut token = self.text.token(&mut after);
            if token.kind == Kind::End {
                self.error("bad-loop", site, "this loop has no `#endfor` in its file");
                return Err(Stop);
            }
            if token.kind == Kind::Hash {
                token = self.text.token(&mut after);
                open += i32::from(self.text.of(&token) == b"for") - i32::from(self.text.of(&token) == b"endfor");
            }
            while !token.ends_line() {
                token = self.text.token(&mut after);
            }
        }
        let text = &self.text.bytes[self.cursor.at..end];
        let prefix = [name.map_or(&[][..], |name| self.text.of(&name)), b"."].concat();
        let starts = memchr::memmem::find_iter(text, &prefix).map(|at| at + prefix.len());
        let columns = starts.map(|at| String::from_utf8_lossy(&text[at..word_end(text, at)]).into_owned());
        let body = Rc::new(Body { end, after, columns: columns.filter(|column| !column.is_empty()).collect() });
        self.loops.bodies.insert(self.cursor.at, body.clone());
        Ok(body)
    }

    fn go_round(&mut self, names: &Names, items: &Items, site: Token, body: Cursor) -> Result<(), Stop> {
        let (rounds, first) = (items.len(), self.loops.bindings.len());
        if rounds > MAX_ROUNDS {
            return Err(self.refuse(site, format!("this loop has {rounds} rounds, and the limit is {MAX_ROUNDS}")));
        }
        if first / 2 >= MAX_DEPTH {
            return Err(self.refuse(site, format!("loops are nested beyond the limit of {MAX_DEPTH} levels")));
        }
        let symbols = [names.counter, Some(names.item)].into_iter().zip(first as u32..);
        let symbols: Vec<_> = symbols.filter_map(|(name, binding)| Some((name?.value as usize, binding))).collect();
        let hidden: Vec<_> = symbols.iter().map(|&(symbol, _)| (symbol, self.text.symbols[symbol].meaning)).collect();

        let least_work = WORK_A_ROUND + (body.end - body.at) / BYTES_A_TOKEN;
        let work_before = self.work();
        for index in 0..rounds {
            // Waiting until the limit is really passed could take seconds. A few heavy rounds do not set the pace.
            let done = self.work() - work_before;
            let pace = if done > MAX_WORK / 8 { done / index } else { least_work };
            if self.work().saturating_add(pace.saturating_mul(rounds - index)) > MAX_WORK {
                let limit = MAX_WORK / 1_000_000;
                return Err(
                    self.refuse(site, format!("this loop would grow beyond the limit of {limit} million tokens"))
                );
            }
            self.spend_on_file(least_work)?;
            let (item, round) = items.get(index);
            self.loops.bindings.extend([Binding::Number(index as i32), item]);
            symbols.iter().for_each(|&(symbol, binding)| self.text.symbols[symbol].meaning = Meaning::Loop(binding));
            self.cursor = Cursor { step: self.begin_step(StepKind::Round(round), site.source, body.step), ..body };
            self.file()?;
            self.loops.bindings.truncate(first);
        }
        hidden.into_iter().for_each(|(symbol, meaning)| self.text.symbols[symbol].meaning = meaning);
        Ok(())
    }

    fn refuse(&mut self, site: Token, message: String) -> Stop {
        self.error("limit", site.source, message).related.clear();
        Stop
    }
}
