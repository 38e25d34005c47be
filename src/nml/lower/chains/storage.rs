//! Loading and storing, and the registers from 100 (hexadecimal) on, which serve both the author and the compiler.

use super::computation::{INPUT_REGISTER, Need};
use super::terms::Computation;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::link::Register;
use crate::nml::model::{Node, Op, Storage, Value, Variable};
use crate::spec::{Departure, Scope, special};

/// Where the author's values wait while their registers are lent out.
pub type Saved = [Option<Register>; 2];

impl Lowerer<'_> {
    pub fn storage(&mut self, into: &mut Computation, Storage { persistent, register, stored, grfid }: Storage) {
        let scope = into.subject.scope();
        if persistent && !scope.is_some_and(Scope::has_persistent_storage) {
            self.report.error("wrong-feature", "only industries, airports and towns have persistent storage");
        } else if grfid.is_some() && scope != Some(Scope::Towns) {
            self.report.error("wrong-feature", "only a town keeps storage for other NewGRFs");
        }
        let access = match (stored, register) {
            (Some(value), _) => {
                self.values.unfolded(if persistent { Op::StorePerm } else { Op::StoreTemp }, value, register)
            }
            (None, Value::Int(register)) => {
                let number = if persistent { special::PERSISTENT } else { special::TEMPORARY };
                self.values.variable(Variable { parameter: Some(register as u8), ..Variable::new(number, -1) })
            }
            (None, _) => {
                self.report.error("not-constant", "the register to load must be known when compiling");
                Value::Invalid
            }
        };
        match self.values.node(access) {
            // A town is told whose storage is meant; all ones is this NewGRF.
            _ if persistent && scope == Some(Scope::Towns) => {
                let saved = self.save_inputs(into, 1);
                self.name_owner(into, grfid);
                self.compute(into, access, Need::All);
                self.restore_inputs(into, saved);
            }
            Some(Node::Binary(op, value, register)) => self.binary(into, op, value, register, Need::All),
            _ => self.compute(into, access, Need::All),
        }
        if let (false, Some(_), Value::Int(register)) = (persistent, stored, register)
            && let Some(is_filled) = into.filled_inputs.get_mut((register - INPUT_REGISTER) as usize)
        {
            *is_filled = true;
        }
    }

    /// For the moment before a store, by which its operands may have named another owner.
    pub fn name_owner_again(&mut self, into: &mut Computation, operands: [Value; 2]) {
        if into.subject.scope() == Some(Scope::Towns)
            && !into.names_own_storage
            && operands.into_iter().any(|operand| self.loads_foreign(operand))
        {
            self.report.depart(Departure::TownStorage);
            let kept = self.spill(into);
            self.name_owner(into, None);
            into.load(kept);
        }
    }

    fn name_owner(&mut self, into: &mut Computation, grfid: Option<u32>) {
        let owner = self.values.unfolded(Op::StoreTemp, grfid.map_or(-1, |grfid| grfid as i32), INPUT_REGISTER);
        self.compute(into, owner, Need::Nothing);
        into.names_own_storage = grfid.is_none();
    }

    /// Whether a value, or a procedure that it calls, loads from another NewGRF's storage.
    fn loads_foreign(&self, value: Value) -> bool {
        let is_foreign = |node| matches!(node, Node::Storage(Storage { grfid: Some(_), .. }));
        let mut parts = vec![value];
        let mut seen = rustc_hash::FxHashSet::default();
        let mut loads = false;
        while let Some(part) = parts.pop().filter(|_| !loads) {
            self.values.walk(part, &mut |part| {
                loads |= self.values.node(part).is_some_and(is_foreign);
                if let Some((block, _)) = self.values.reference(part).filter(|&(block, _)| seen.insert(block)) {
                    self.model.each_value(block, |value| parts.push(value));
                }
                !loads
            });
        }
        loads
    }

    /// Puts aside what the author has stored in the first `count` of the input registers, such as a text's values.
    /// It does not keep the value so far.
    pub fn save_inputs(&mut self, into: &mut Computation, count: usize) -> Saved {
        std::array::from_fn(|index| {
            (index < count && std::mem::take(&mut into.filled_inputs[index])).then(|| {
                self.report.depart(Departure::InputRegister);
                let content = self.values.any_register(INPUT_REGISTER + index as i32);
                self.compute_into_register(into, content)
            })
        })
    }

    pub fn restore_inputs(&mut self, into: &mut Computation, saved: Saved) {
        for (index, saved) in saved.into_iter().enumerate() {
            let Some(saved) = saved else { continue };
            let kept = self.spill(into);
            into.load(saved).apply(Op::StoreTemp, INPUT_REGISTER + index as i32).load(kept);
            into.filled_inputs[index] = true;
        }
    }
}
