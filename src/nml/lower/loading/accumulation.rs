//! Computes a long expression in few parameters.
//!
//! nmlc takes a parameter for each operand before it computes that, so a sum of 100 terms holds 99. Starting with the
//! largest operand, and keeping one running value, holds only a few however long the expression is.

use crate::nml::lower::Lowerer;
use crate::nml::model::{Node, Op, Value};

impl Lowerer<'_> {
    /// Computes the largest operand of a value, and gives the one step that is left.
    pub fn accumulate(&mut self, value: Value) -> Value {
        let (mut path, mut part) = (Vec::new(), value);
        while let Some((node, index, operand)) = self.largest_operand(part) {
            path.push((node, index));
            part = operand;
        }
        let Some((&(outermost, index), inner)) = path.split_first() else { return value };
        let (mut held, mut spare) = (self.temporary(part), None);
        for &(node, index) in inner.iter().rev() {
            let step = self.with_operand(node, index, held);
            if reads_before_writing(node) {
                self.assign(i32::from(held).into(), step);
            } else if let Some(other) = spare.replace(held) {
                self.assign(i32::from(other).into(), step);
                held = other;
            } else {
                held = self.temporary(step);
            }
        }
        self.with_operand(outermost, index, held)
    }

    /// The node of a value, with the position and the value of its largest operand, unless all are plain.
    fn largest_operand(&self, value: Value) -> Option<(Node, usize, Value)> {
        let node = self.values.node(value)?;
        let operands = match node {
            Node::Unary(_, operand) | Node::Parameter(operand) => &[operand][..],
            Node::Binary(_, left, right) => &[left, right],
            Node::Ternary(condition, then, otherwise) => &[condition, then, otherwise],
            _ => return None,
        };
        let (index, &operand) = operands.iter().enumerate().max_by_key(|&(_, &operand)| self.values.steps(operand))?;
        (self.values.steps(operand) > 1).then_some((node, index, operand))
    }

    fn with_operand(&mut self, node: Node, index: usize, parameter: u8) -> Value {
        let held = self.values.parameter(i32::from(parameter));
        let at = |position, old| if position == index { held } else { old };
        self.values.add(match node {
            Node::Unary(op, _) => Node::Unary(op, held),
            Node::Binary(op, left, right) => Node::Binary(op, at(0, left), at(1, right)),
            Node::Ternary(condition, then, otherwise) => Node::Ternary(at(0, condition), at(1, then), at(2, otherwise)),
            _ => Node::Parameter(held),
        })
    }
}

/// Whether a step writes its target only once it has read its operands, so that the target may be one of them.
fn reads_before_writing(node: Node) -> bool {
    use Op::*;
    matches!(node, Node::Binary(Add | Subtract | Multiply | Divide | Remainder | And | Or | Xor, ..))
}
