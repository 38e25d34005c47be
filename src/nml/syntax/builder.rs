//! The grammar's actions: they put nodes into the tree's arenas.

use super::mistakes::Mistake;
use super::scanner::Lexeme;
use super::tree::*;
use crate::source::{Arena, List, Span};
use std::convert::Infallible;

type Recovery = lalrpop_util::ErrorRecovery<u32, Lexeme, Infallible>;

#[derive(Default)]
pub struct Builder {
    tree: Tree,
    waiting: Waiting,
    operators: Vec<Operator>,
    mistakes: Vec<Mistake>,
}

/// A list that is still being read. Lists nest, so its elements wait on a stack until it closes.
#[derive(Clone, Copy)]
pub struct Open {
    start: u32,
    length: u32,
}

impl Open {
    pub const EMPTY: Open = Open { start: 0, length: 0 };
}

/// The operators of one expression that wait for their right operand.
#[derive(Clone, Copy)]
pub struct Chain {
    start: u32,
    end: u32,
}

#[derive(Clone, Copy)]
enum Operator {
    Prefix(u32, Prefix),
    Infix(ExprId, Infix),
}

/// What a list can hold.
pub trait Element: Copy {
    fn stores(builder: &mut Builder) -> (&mut Vec<Self>, &mut Arena<Self>);
}

macro_rules! elements {
    ($($arena:ident: $element:ty),*) => {
        #[derive(Default)]
        struct Waiting {
            $($arena: Vec<$element>,)*
        }

        $(impl Element for $element {
            fn stores(builder: &mut Builder) -> (&mut Vec<Self>, &mut Arena<Self>) {
                (&mut builder.waiting.$arena, &mut builder.tree.$arena)
            }
        })*
    };
}

elements!(statements: Statement, branches: Branch, fields: Field, cases: Case, sprites: Sprite,
    table_entries: TableEntry, town_entries: TownEntry, arguments: ExprId);

impl Builder {
    /// Room that stays untouched costs nothing, while an arena that outgrows its room is copied.
    pub fn for_text_of(length: usize) -> Builder {
        let mut builder = Builder::default();
        let tree = &mut builder.tree;
        tree.exprs.reserve(length / 10);
        tree.arguments.reserve(length / 20);
        tree.fields.reserve(length / 40);
        tree.cases.reserve(length / 80);
        tree.statements.reserve(length / 160);
        builder.waiting.statements.reserve(length / 160);
        builder
    }

    pub fn finish(self) -> (Tree, Vec<Mistake>) {
        (self.tree, self.mistakes)
    }

    pub fn open<T: Element>(&mut self) -> Open {
        Open { start: T::stores(self).0.len() as u32, length: 0 }
    }

    pub fn first<T: Element>(&mut self, element: T) -> Open {
        self.more(Open::EMPTY, element)
    }

    pub fn more<T: Element>(&mut self, list: Open, element: T) -> Open {
        let list = if list.length == 0 { self.open::<T>() } else { list };
        let waiting = T::stores(self).0;
        // Recovery from a mistake can leave the elements of an inner list behind.
        waiting.truncate((list.start + list.length) as usize);
        waiting.push(element);
        Open { length: list.length + 1, ..list }
    }

    pub fn close<T: Element>(&mut self, list: Open) -> List<T> {
        if list.length == 0 {
            return List::EMPTY;
        }
        let (waiting, arena) = T::stores(self);
        let closed = arena.extend(waiting[list.start as usize..][..list.length as usize].iter().copied());
        waiting.truncate(list.start as usize);
        closed
    }

    pub fn statement(&mut self, list: Open, start: u32, kind: StatementKind, end: u32) -> Open {
        self.more(list, Statement { kind, span: Span::new(start, end) })
    }

    pub fn with_else(&mut self, branches: Open, start: u32, body: List<Statement>) -> StatementKind {
        let branches = self.more(branches, Branch { start, condition: None, body });
        StatementKind::If(self.close(branches))
    }

    pub fn expr(&mut self, start: u32, kind: ExprKind, end: u32) -> ExprId {
        self.tree.exprs.push(Expr { kind, span: Span::new(start, end) })
    }

    pub fn parenthesised(&mut self, start: u32, inner: ExprId, end: u32) -> ExprId {
        self.expr(start, ExprKind::Parenthesised(inner), end)
    }

    pub fn bracketed_one(&mut self, start: u32, bracket: Bracket, inner: Option<ExprId>, end: u32) -> ExprId {
        let arguments = self.tree.arguments.extend(inner);
        self.expr(start, ExprKind::Bracketed(bracket, arguments), end)
    }

    pub fn amounts(&mut self, start: u32, amounts: Open, end: u32) -> ExprId {
        let fields = self.close(amounts);
        self.expr(start, ExprKind::Map(fields), end)
    }

    pub fn pair(&mut self, first: ExprId, second: ExprId) -> ExprId {
        let both = self.tree.arguments.extend([first, second]);
        self.spanning(first, ExprKind::Bracketed(Bracket::Array, both), second)
    }

    pub fn ternary(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        self.spanning(condition, ExprKind::Ternary(condition, then, otherwise), otherwise)
    }

    fn spanning(&mut self, first: ExprId, kind: ExprKind, last: ExprId) -> ExprId {
        self.expr(self.tree.span(first).start, kind, self.tree.span(last).end)
    }

    pub fn prefix(&mut self, chain: Option<Chain>, at: u32, operator: Prefix) -> Chain {
        let start = self.resume(chain);
        self.suspend(start, Operator::Prefix(at, operator))
    }

    pub fn infix(&mut self, chain: Option<Chain>, left: ExprId, operator: Infix) -> Chain {
        let start = self.resume(chain);
        let left = self.apply(start, left, operator.precedence());
        self.suspend(start, Operator::Infix(left, operator))
    }

    pub fn close_chain(&mut self, chain: Chain, last: ExprId) -> ExprId {
        let start = self.resume(Some(chain));
        self.apply(start, last, 0)
    }

    fn resume(&mut self, chain: Option<Chain>) -> u32 {
        let Some(chain) = chain else { return self.operators.len() as u32 };
        self.operators.truncate(chain.end as usize);
        chain.start
    }

    fn suspend(&mut self, start: u32, operator: Operator) -> Chain {
        self.operators.push(operator);
        Chain { start, end: self.operators.len() as u32 }
    }

    /// Gives an operand to the waiting operators that bind at least this tightly.
    fn apply(&mut self, start: u32, mut operand: ExprId, precedence: u8) -> ExprId {
        while let Some(&operator) = self.operators[start as usize..].last() {
            operand = match operator {
                Operator::Prefix(at, prefix) if prefix.precedence() >= precedence => {
                    self.expr(at, ExprKind::Prefix(prefix, operand), self.tree.span(operand).end)
                }
                Operator::Infix(left, infix) if infix.precedence() >= precedence => {
                    self.spanning(left, ExprKind::Infix(infix, left, operand), operand)
                }
                _ => break,
            };
            self.operators.pop();
        }
        operand
    }

    /// An entry stops where its `;` should be.
    pub fn unfinished(&mut self, start: u32, recovery: Recovery, end: u32) {
        self.mistakes.push(Mistake::new(recovery.error, Span::new(start, end), true));
    }

    pub fn skipped(&mut self, start: u32, recovery: Recovery, end: u32) {
        self.mistakes.push(Mistake::new(recovery.error, Span::new(start, end), false));
    }
}
