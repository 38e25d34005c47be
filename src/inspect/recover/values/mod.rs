//! The expressions of a NewGRF, in NML's terms: those that it computes while loading, and those of its switches.
//!
//! Each expression exists once, so two are equal exactly if their ids are.

mod conditions;
pub mod print;
mod simplify;
mod variables;

use super::chains::BlockId;
pub use crate::nml::model::Op;
use crate::spec::Table;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Expr(u32);

/// The arguments of a call, or the conditions that must all hold for an action to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExprList(u32);

/// The numbers from here up are no parameters of the file, but variables that only the NML has.
pub const FIRST_HELPER: u16 = 0x100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Number(u32),
    Binary(Op, Expr, Expr),
    /// In a switch, 1 for anything but 0.
    Truth(Expr),
    /// Of a condition.
    Not(Expr),
    Choice(Expr, Expr, Expr),

    // Known while the NewGRF loads.
    /// A parameter or one of the game's variables, after so many assignments to it.
    Parameter(u16, u32),
    ParameterAt(Expr),
    Foreign(u32, Expr),
    PatchVariable(u8),
    Flag(u8),
    HasLabel(Table, u32),
    /// The name of NML's function, a GRF id and a mask.
    Status(&'static str, u32, Option<u32>),
    Reserve(u16),
    /// Stands among the conditions of whatever is inside the loop that starts at this node.
    Loop(usize),

    // Known only while the game runs.
    /// The id of one of the NewGRF's strings.
    Text(u16),
    Variable(Read),
    /// What the switch's caller has left in this register.
    Argument(u8),
    Store {
        is_permanent: bool,
        value: Expr,
        register: Expr,
        order: Order,
    },
    Call(BlockId, ExprList, Order),
}

/// How many stores and storing calls of its switch come before a step.
pub type Order = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Read {
    pub number: u8,
    pub parameter: Option<Expr>,
    pub shift: u8,
    pub mask: u32,
    /// What the variable finds in registers 100 and 101 (hexadecimal), if NML is to put that there.
    pub inputs: ExprList,
    pub order: Order,
}

#[derive(Clone, Copy)]
pub struct Facts {
    /// No value, read without a sign, is greater.
    pub most: u32,
    /// How many parts its text has.
    pub size: u32,
    pub is_load_time: bool,
    pub stores: bool,
}

pub struct Exprs {
    all: IndexSet<Node, FxBuildHasher>,
    facts: Vec<Facts>,
    lists: IndexSet<Box<[Expr]>, FxBuildHasher>,
}

impl Default for Exprs {
    fn default() -> Exprs {
        Exprs { all: IndexSet::default(), facts: Vec::new(), lists: IndexSet::from_iter([Box::default()]) }
    }
}

impl std::ops::Index<Expr> for Exprs {
    type Output = Node;

    fn index(&self, expr: Expr) -> &Node {
        &self.all[expr.0 as usize]
    }
}

impl std::ops::Index<ExprList> for Exprs {
    type Output = [Expr];

    fn index(&self, list: ExprList) -> &[Expr] {
        &self.lists[list.0 as usize]
    }
}

impl Exprs {
    pub fn facts(&self, expr: Expr) -> Facts {
        self.facts[expr.0 as usize]
    }

    pub fn is_condition(&self, expr: Expr) -> bool {
        self.facts(expr).most <= 1
    }

    pub fn has_no_sign(&self, expr: Expr) -> bool {
        self.facts(expr).most <= i32::MAX as u32
    }

    pub fn constant(&self, expr: Expr) -> Option<u32> {
        if let Node::Number(number) = self[expr] { Some(number) } else { None }
    }

    /// The operands, if the expression has this operator.
    pub fn operands(&self, expr: Expr, wanted: Op) -> Option<(Expr, Expr)> {
        match self[expr] {
            Node::Binary(op, left, right) if op == wanted => Some((left, right)),
            _ => None,
        }
    }

    /// The left operand, if the expression applies this operator with this constant.
    pub fn applied(&self, expr: Expr, op: Op, constant: u32) -> Option<Expr> {
        self.operands(expr, op).filter(|&(_, right)| self.constant(right) == Some(constant)).map(|(left, _)| left)
    }

    pub fn number(&mut self, number: u32) -> Expr {
        self.add(Node::Number(number))
    }

    pub fn list(&mut self, exprs: &[Expr]) -> ExprList {
        ExprList(self.lists.get_index_of(exprs).unwrap_or_else(|| self.lists.insert_full(exprs.into()).0) as u32)
    }

    /// Adds a node as it is.
    pub fn add(&mut self, node: Node) -> Expr {
        self.add_with(node, |facts| facts)
    }

    /// `known` adds what the node alone does not tell.
    pub fn add_with(&mut self, node: Node, known: impl FnOnce(Facts) -> Facts) -> Expr {
        let (index, is_new) = self.all.insert_full(node);
        if is_new {
            let mut facts = Facts {
                most: self.most(node),
                size: 1,
                is_load_time: !matches!(
                    node,
                    Node::Text(_) | Node::Variable(_) | Node::Argument(_) | Node::Store { .. } | Node::Call(..)
                ),
                stores: matches!(node, Node::Store { .. }),
            };
            self.each_operand(node, |operand| {
                let operand = self.facts(operand);
                facts.size = facts.size.saturating_add(operand.size);
                facts.is_load_time &= operand.is_load_time;
                facts.stores |= operand.stores;
            });
            self.facts.push(known(facts));
        }
        Expr(index as u32)
    }

    fn most(&self, node: Node) -> u32 {
        let most = |expr| self.facts(expr).most;
        match node {
            Node::Number(number) => number,
            Node::Truth(_) | Node::Not(_) | Node::Flag(_) | Node::HasLabel(..) | Node::Status(..) | Node::Loop(_) => 1,
            Node::Choice(_, then, otherwise) => most(then).max(most(otherwise)),
            Node::Text(_) | Node::Call(..) | Node::Reserve(_) => 0xFFFF,
            Node::Variable(read) => read.mask,
            Node::Store { value, .. } => most(value),
            Node::Binary(op, left, right) => {
                let (first, second, by) = (most(left), most(right), self.constant(right));
                let have_no_sign = self.has_no_sign(left) && self.has_no_sign(right);
                match op {
                    _ if op.negation().is_some() => 1,
                    Op::Compare | Op::CompareUnsigned => 2,
                    Op::And => first.min(second),
                    Op::Or | Op::Xor => u32::MAX.unbounded_shr((first | second).leading_zeros()),
                    Op::Add => first.saturating_add(second),
                    Op::Multiply => first.saturating_mul(second),
                    Op::ShiftLeft if let Some(by) = by => first.saturating_mul(1 << (by & 31)),
                    Op::ShiftRightUnsigned => first >> (by.unwrap_or(0) & 31),
                    Op::ShiftRight if self.has_no_sign(left) => first >> (by.unwrap_or(0) & 31),
                    Op::Min if have_no_sign => first.min(second),
                    Op::Max if have_no_sign => first.max(second),
                    Op::Divide if have_no_sign => first / by.unwrap_or(1).max(1),
                    Op::Remainder if have_no_sign => by.map_or(first, |by| first.min(by.wrapping_sub(1))),
                    _ => u32::MAX,
                }
            }
            _ => u32::MAX,
        }
    }

    pub fn each_operand(&self, node: Node, mut visit: impl FnMut(Expr)) {
        match node {
            Node::Binary(_, left, right) | Node::Store { value: left, register: right, .. } => {
                [left, right].into_iter().for_each(visit)
            }
            Node::Truth(operand) | Node::Not(operand) | Node::ParameterAt(operand) | Node::Foreign(_, operand) => {
                visit(operand)
            }
            Node::Choice(condition, then, otherwise) => [condition, then, otherwise].into_iter().for_each(visit),
            Node::Variable(read) => self[read.inputs].iter().copied().chain(read.parameter).for_each(visit),
            Node::Call(_, arguments, _) => self[arguments].iter().copied().for_each(visit),
            _ => {}
        }
    }

    /// Visits an expression and all its parts.
    pub fn walk(&self, expr: Expr, visit: &mut impl FnMut(Node)) {
        visit(self[expr]);
        self.each_operand(self[expr], |operand| crate::nml::with_stack(|| self.walk(operand, visit)));
    }

    pub fn contains(&self, expr: Expr, is_wanted: impl Fn(Node) -> bool) -> bool {
        let mut found = false;
        self.walk(expr, &mut |node| found |= is_wanted(node));
        found
    }
}
