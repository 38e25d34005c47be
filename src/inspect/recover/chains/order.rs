//! Whether NML would compute a switch's expressions with the same outcome as the file's terms have.
//!
//! Putting a register's expression in its place moves it past other steps, and so does NML's way to compute the right
//! operand first. That matters only for what reads or changes storage.

use super::Blocks;
use crate::inspect::recover::values::{Expr, Exprs, Node, Order, Read};
use crate::spec::{can_be_lacking, special};

// The lower bits are for the author's registers, some of which share one.
pub const INPUTS: u128 = 1 << 125;
pub const PERMANENT: u128 = 1 << 126;
pub const LAST_RESULT: u128 = 1 << 127;
const REGISTERS: u128 = PERMANENT - 1;

fn of_register(register: Option<u32>) -> u128 {
    match register {
        Some(register @ ..0x100) => 1 << (register % 125),
        Some(_) => INPUTS,
        None => REGISTERS,
    }
}

pub fn written_by(is_permanent: bool, register: Option<u32>) -> u128 {
    if is_permanent { PERMANENT } else { of_register(register) }
}

pub fn read_by(read: Read, exprs: &Exprs) -> u128 {
    match read.number {
        special::TEMPORARY => of_register(read.parameter.and_then(|register| exprs.constant(register))),
        special::LAST_RESULT => LAST_RESULT,
        special::PERSISTENT => PERMANENT | INPUTS,
        special::INDIRECT => PERMANENT | REGISTERS,
        number if special::WITH_PARAMETER.contains(&number) => INPUTS,
        _ => 0,
    }
}

/// A variable that is unavailable ends its switch, so it must come after the same stores as it did.
pub fn cannot_pass(read: Read, exprs: &Exprs) -> u128 {
    if can_be_lacking(read.number) { u128::MAX } else { read_by(read, exprs) }
}

/// Goes through expressions as NML's code would.
pub struct Rehearsal<'r> {
    pub exprs: &'r Exprs,
    pub blocks: &'r Blocks,
    /// What each store and storing call of the file changes, in its order.
    pub writes: &'r [u128],
    pub done: usize,
}

impl Rehearsal<'_> {
    /// False as soon as something would differ.
    pub fn compute(&mut self, expr: Expr) -> bool {
        let exprs = self.exprs;
        if exprs.facts(expr).is_load_time {
            return true;
        }
        crate::nml::with_stack(|| match exprs[expr] {
            Node::Binary(_, left, right) => self.both(left, right),
            Node::Truth(operand) | Node::Not(operand) => self.compute(operand),
            Node::Choice(condition, then, otherwise) => [condition, otherwise, then].iter().all(|&it| self.compute(it)),
            Node::Store { value, register, order, .. } => self.both(value, register) && self.write(order),
            Node::Variable(read) => {
                read.parameter.iter().chain(&exprs[read.inputs]).all(|&operand| self.compute(operand))
                    && match exprs[read.inputs] {
                        [] => self.read(read.order, cannot_pass(read, exprs)),
                        _ => self.write(read.order),
                    }
            }
            Node::Call(block, arguments, order) => {
                exprs[arguments].iter().all(|&argument| self.compute(argument))
                    && match order & IS_WRITE {
                        0 => self.read(order, self.blocks[block].effects.reads),
                        _ => self.write(order & !IS_WRITE),
                    }
            }
            _ => true,
        })
    }

    fn both(&mut self, left: Expr, right: Expr) -> bool {
        let is_plain = match self.exprs[right] {
            Node::Variable(read) => read.parameter.is_none_or(|parameter| self.exprs.constant(parameter).is_some()),
            _ => false,
        };
        let in_order = if is_plain { [left, right] } else { [right, left] };
        in_order.into_iter().all(|operand| self.compute(operand))
    }

    fn write(&mut self, order: Order) -> bool {
        self.done += 1;
        order as usize + 1 == self.done
    }

    fn read(&self, order: Order, storage: u128) -> bool {
        let passed = self.done.min(order as usize)..self.done.max(order as usize);
        storage == 0 || self.writes.get(passed).is_some_and(|passed| passed.iter().all(|write| write & storage == 0))
    }
}

/// In the order of a call, it tells that the call changes something.
pub const IS_WRITE: Order = 1 << 31;
