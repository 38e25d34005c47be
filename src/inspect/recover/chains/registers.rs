//! The registers that the file leaves free, for the values that cannot become expressions or arguments.

use crate::graph::{Graph, Kind, Operand};
use crate::grf::actions::{Action, LayoutSprite, Value};
use crate::inspect::recover::values::{Expr, Node, Read};
use crate::inspect::recover::{Outcome, Recovery, Unsayable};
use crate::spec::{Feature, HOUSE_REGISTER, Operator, special};
use rustc_hash::FxHashMap;

/// The first of those that NML keeps for itself.
pub const FIRST_HIGH: u8 = 0x80;

/// What a free register is wanted for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Use {
    InPlaceOf(u8),
    /// The value so far, in a switch whose calls nest so deep; and which of two.
    Value(u32, bool),
}

pub struct Registers {
    free: u128,
    given: FxHashMap<Use, u8>,
}

/// The bit of one of NML's own registers.
pub fn high_bit(register: u8) -> u128 {
    1 << (register - FIRST_HIGH)
}

/// The registers of a mask, from the lowest.
pub fn each_register(mut mask: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as u8)?;
        mask &= mask - 1;
        Some(FIRST_HIGH + lowest)
    })
}

impl Registers {
    pub fn new(graph: &Graph) -> Registers {
        let (groups, mut free) = (&graph.groups, u128::MAX);
        let mut take = |register: u32| free &= !1u128.unbounded_shl(register);
        for term in groups.terms.iter() {
            match term.operand {
                Operand::Variable(special::TEMPORARY, register) => take(register.value),
                Operand::Variable(special::CONSTANT, _) if term.operator == Operator::StoreTemp => {
                    take(term.mask.value)
                }
                _ => {}
            }
        }
        for group in groups.all.iter() {
            if let Kind::Production(production) = group.kind {
                let production = &groups.productions[production];
                let amounts = production.amounts.iter().flatten().map(|amount| amount.1).chain([production.again]);
                amounts.filter(|_| production.in_registers).for_each(|register| take(register.value));
            }
        }
        let mut take_all = |sprite: &LayoutSprite| sprite.registers.iter().for_each(|it| take(it.1.value));
        groups.parts.iter().for_each(|part| take_all(&part.sprite));
        for node in &graph.nodes {
            let Some(Action::Properties { properties, .. }) = node.action() else { continue };
            for (_, value) in properties.iter().flat_map(|property| &property.values) {
                sprites_of(value).for_each(&mut take_all);
            }
        }
        Registers { free, given: FxHashMap::default() }
    }
}

/// The sprites of a station's layouts.
pub fn sprites_of<'v>(value: &'v Value) -> impl Iterator<Item = &'v LayoutSprite> {
    let layouts = if let Value::List(layouts) = value { &layouts[..] } else { &[] };
    layouts.iter().flat_map(|layout| if let Value::Sprites(sprites) = layout { &sprites[..] } else { &[] })
}

impl Recovery<'_> {
    pub(super) fn free_register(&mut self, wanted: Use) -> Outcome<u8> {
        let Registers { free, given } = &mut self.registers;
        if let Some(&register) = given.get(&wanted) {
            return Ok(register);
        }
        let none_left = Unsayable { record: None, what: "its switches use more registers than NML has" };
        let register = free.checked_ilog2().ok_or(none_left)? as u8;
        *free &= !(1 << register);
        given.insert(wanted, register);
        Ok(register)
    }

    /// From the next attempt on, these registers move to free ones throughout a feature.
    pub(super) fn share_registers(&mut self, feature: Feature, registers: u128) {
        self.lessons.shared_registers[feature as usize] |= registers;
    }

    /// The number by which NML reaches a register, unless its value is to become an expression.
    pub(super) fn named_register(&mut self, feature: Feature, register: u8) -> Outcome<Option<u8>> {
        if register < FIRST_HIGH {
            Ok(Some(register))
        } else if self.lessons.shared_registers[feature as usize] & high_bit(register) != 0 {
            self.free_register(Use::InPlaceOf(register)).map(Some)
        } else {
            Ok((feature == Feature::Houses && register == HOUSE_REGISTER).then_some(register))
        }
    }

    pub(super) fn loaded(&mut self, register: u8, order: u32) -> Expr {
        let (parameter, inputs) = (Some(self.exprs.number(register.into())), Default::default());
        self.exprs.add(Node::Variable(Read {
            number: special::TEMPORARY,
            parameter,
            shift: 0,
            mask: u32::MAX,
            inputs,
            order,
        }))
    }

    /// What a layout or a production finds in a register. `filled` has those whose expressions are known.
    pub(super) fn register_value(&mut self, feature: Feature, register: u8, filled: &[(u8, Expr)]) -> Outcome<Expr> {
        Ok(match (filled.iter().find(|known| known.0 == register), self.named_register(feature, register)?) {
            (Some(&(_, value)), _) => value,
            (None, Some(register)) => self.loaded(register, 0),
            (None, None) => self.exprs.add(Node::Argument(register)),
        })
    }

    /// The registers that these expressions expect to be filled.
    pub(super) fn parameters_of(&self, exprs: impl Iterator<Item = Expr>) -> u128 {
        let mut parameters = 0;
        for expr in exprs {
            self.exprs.walk(expr, &mut |node| {
                if let Node::Argument(register) = node {
                    parameters |= high_bit(register);
                }
            });
        }
        parameters
    }
}
