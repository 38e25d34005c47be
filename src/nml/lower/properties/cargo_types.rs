//! An industry's `cargo_types`, which makes four properties.

use super::Encoder;
use super::lists::{ANY, MAX_CARGOS};
use crate::nml::lower::output::draft::Draft;
use crate::nml::model::{Node, Value};
use crate::spec::CargoTable;
use indexmap::IndexMap;

/// What an industry's `cargo_types` says.
#[derive(Default)]
pub struct CargoTypes {
    /// Each with its rate.
    produced: IndexMap<u8, u8>,
    /// Each with what it is turned into, in 256ths.
    accepted: IndexMap<u8, IndexMap<u8, u16>>,
    converts: bool,
}

impl Encoder<'_> {
    pub fn cargo_types(&mut self, value: Value) -> Option<CargoTypes> {
        let mut types = CargoTypes::default();
        for element in self.elements(value, ANY)? {
            if let Some(Node::Cargo { accepted: true, cargo, arguments }) = self.values.node(element) {
                types.accepted.entry(cargo).or_default();
                for output in arguments.ids() {
                    let (output, factor) = self.produced_cargo(self.values.lists[output])?;
                    types.produced.entry(output).or_default();
                    types.accepted[&cargo].insert(output, self.multiplier(factor)? as u16);
                    types.converts |= self.values.number(factor) > Some(0.0);
                }
            } else {
                let (cargo, rate) = self.produced_cargo(element)?;
                types.produced.insert(cargo, self.fraction(rate, 1.0, 0xFF)? as u8);
            }
        }
        if types.accepted.len().max(types.produced.len()) > MAX_CARGOS {
            return self
                .report
                .refuse("limit", format!("an industry can accept {MAX_CARGOS} cargos, and produce {MAX_CARGOS}"));
        }
        Some(types)
    }

    fn produced_cargo(&mut self, value: Value) -> Option<(u8, Value)> {
        match self.values.node(value) {
            Some(Node::Cargo { accepted: false, cargo, arguments }) if arguments.len() == 1 => {
                Some((cargo, self.values.lists[arguments][0]))
            }
            _ if value == Value::Invalid => None,
            _ => self.report.refuse(
                "wrong-type",
                "expected `produce_cargo(label, amount)`, alone or inside `accept_cargo(label, ...)`",
            ),
        }
    }
}

impl CargoTypes {
    pub fn write(&self, draft: &mut Draft, table: CargoTable) {
        let (accepted, produced) = (self.accepted.len() as u8, self.produced.len() as u8);
        match table {
            CargoTable::Produced => draft.byte(produced).bytes.extend(self.produced.keys()),
            CargoTable::Accepted => draft.byte(accepted).bytes.extend(self.accepted.keys()),
            CargoTable::Rates => draft.byte(produced).bytes.extend(self.produced.values()),
            CargoTable::Multipliers if !self.converts => _ = draft.word(0),
            CargoTable::Multipliers => {
                draft.byte(accepted).byte(produced);
                for factors in self.accepted.values() {
                    for cargo in self.produced.keys() {
                        draft.word(factors.get(cargo).copied().unwrap_or(0));
                    }
                }
            }
        }
    }
}
