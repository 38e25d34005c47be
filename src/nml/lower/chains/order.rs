//! Computes a long expression in few registers.
//!
//! nmlc computes the right operand first and keeps it while it computes the left one, so a sum of 200 calls holds 199
//! registers. With the larger operand first, it holds two.

use super::computation::Need;
use super::terms::Computation;
use crate::nml::lower::Lowerer;
use crate::nml::model::{Node, Op, Storage, Traits, Value};
use crate::nml::with_stack;

/// An operand of up to so many steps holds too few registers to be worth moving.
const SMALL: u32 = 16;

impl Lowerer<'_> {
    /// Whether the game can apply an operator to a value in one step, without a register.
    #[inline]
    pub fn is_plain_operand(&self, value: Value) -> bool {
        matches!(
            self.values.node(value),
            None | Some(Node::Variable(_) | Node::Register(_) | Node::Parameter(Value::Int(_)))
                | Some(Node::Storage(Storage { persistent: false, stored: None, .. }))
        )
    }

    fn needs_register(&self, right: Value) -> bool {
        !self.is_plain_operand(right) && !self.values.is_load_time(right)
    }

    /// An operation with the same meaning that holds fewer registers. A part of it may be computed already.
    pub fn reordered(&mut self, into: &mut Computation, op: Op, left: Value, right: Value) -> (Op, Value, Value) {
        if matches!(op, Op::Then | Op::StoreTemp | Op::StorePerm)
            || !self.needs_register(right)
            || !self.is_larger(left, right)
        {
            (op, left, right)
        } else if self.must_keep_order(left) || self.must_keep_order(right) {
            self.regrouped(op, left, right)
        } else {
            (op, self.in_register_now(into, left), right)
        }
    }

    /// The branches of a ternary, of which a large one is computed before the condition.
    pub fn reordered_branches(&mut self, into: &mut Computation, parts: [Value; 3]) -> [Value; 2] {
        let [condition, mut branches @ ..] = parts;
        let larger = usize::from(self.values.steps(branches[1]) > self.values.steps(branches[0]));
        if self.is_larger(branches[larger], condition) && !parts.into_iter().any(|part| self.must_keep_order(part)) {
            branches[larger] = self.in_register_now(into, branches[larger]);
        }
        branches
    }

    fn is_larger(&self, one: Value, other: Value) -> bool {
        self.values.steps(one) > SMALL.max(self.values.steps(other)) && !self.values.is_load_time(one)
    }

    fn in_register_now(&mut self, into: &mut Computation, value: Value) -> Value {
        self.compute(into, value, Need::All);
        let kept = self.spill(into);
        self.values.add(Node::Register(kept))
    }

    /// Turns `(a + b) + c` into `a + (b + c)`. Both compute `c`, `b` and `a` in that order, but the second keeps only
    /// the sum so far. Plain operands are read last, so they stay on the left.
    fn regrouped(&mut self, mut op: Op, mut left: Value, mut right: Value) -> (Op, Value, Value) {
        let mut plain = Vec::new();
        while let Some(Node::Binary(inner, first, second)) = self.values.node(left)
            && !self.values.is_load_time(left)
            && let Some(between) = regrouped_operator(inner, op)
        {
            if self.needs_register(second) {
                (op, right) = (inner, self.values.add(Node::Binary(between, second, right)));
            } else {
                plain.push((inner, second));
            }
            left = first;
        }
        let left = plain.into_iter().rfold(left, |left, (op, right)| self.values.add(Node::Binary(op, left, right)));
        (op, left, right)
    }

    /// Whether computing a value can change what another one gives.
    fn must_keep_order(&mut self, value: Value) -> bool {
        let traits = self.values.traits(value);
        if !traits.contains(Traits::REFERS) || traits.contains(Traits::STORES) {
            return traits.contains(Traits::STORES);
        } else if self.plan.by_number.reads_last_result {
            return true;
        } else if let Some(&known) = self.chains.calls_store.get(&value) {
            return known;
        }
        let mut stores = self.values.reference(value).is_some_and(|(block, _)| self.model.blocks[block].stores);
        let mut operands = Vec::new();
        if let Some(node) = self.values.node(value) {
            self.values.each_operand(node, |operand| operands.push(operand));
        }
        stores = stores || operands.into_iter().any(|operand| with_stack(|| self.must_keep_order(operand)));
        self.chains.calls_store.insert(value, stores);
        stores
    }
}

/// The operator `x` for which `(a inner b) outer c` is `a inner (b x c)`.
fn regrouped_operator(inner: Op, outer: Op) -> Option<Op> {
    match (inner, outer) {
        (Op::Add, Op::Add | Op::Subtract) => Some(outer),
        (Op::Subtract, Op::Add) => Some(Op::Subtract),
        (Op::Subtract, Op::Subtract) => Some(Op::Add),
        (Op::Multiply | Op::And | Op::Or | Op::Xor | Op::Min | Op::Max, _) if inner == outer => Some(outer),
        _ => None,
    }
}
