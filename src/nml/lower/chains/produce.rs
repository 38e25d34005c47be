//! `produce`: an industry's production, as constants or as registers that are filled just before.

use super::terms::Computation;
use crate::grf::actions::{Production, encode};
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::link::{Blank, GroupId, LinkKind};
use crate::nml::lower::output::operand::Operand;
use crate::nml::model::{Amount, Located, Produce, Value};
use crate::spec::{Feature, Table};

impl Lowerer<'_> {
    pub fn produce(&mut self, produce: &Produce) -> GroupId {
        let amounts = produce.inputs.iter().chain(&produce.outputs).map(|amount| amount.amount);
        if !produce.names_cargos && amounts.chain([produce.again]).all(|amount| self.values.is_load_time(amount.value))
        {
            let draft = self.production(produce, false, |lowerer, value, size| lowerer.operand(value, size));
            return self.emit_group(draft);
        }
        let mut preparation = self.preparation(Feature::Industries);
        let (draft, needed) = self.detached(|lowerer| {
            lowerer.production(produce, true, |lowerer, value, _| lowerer.in_register(&mut preparation, value))
        });
        let production = self.emit_group(draft);
        self.out.actions.extend(needed);
        if preparation.is_empty() { production } else { self.emit_leading_to(preparation, production, LinkKind::Jump) }
    }

    /// `lower` gives what stands for a value, which has so many bytes unless it is in a register.
    fn production(
        &mut self,
        produce: &Produce,
        in_registers: bool,
        mut lower: impl FnMut(&mut Self, Value, u8) -> Operand,
    ) -> Draft {
        let mut lower = |lowerer: &mut Self, Located { value, span }, size| {
            lowerer.report.at = span;
            lower(lowerer, value, size).at(span)
        };
        let mut amounts = std::mem::take(&mut self.chains.lists.amounts);
        for (list, written) in amounts.iter_mut().zip([&produce.inputs, &produce.outputs]) {
            self.check_cargos(written);
            list.clear();
            for &Amount { cargo, amount } in written {
                let cargo = cargo.map(|cargo| {
                    let index = self.model.find_label(
                        Table::Cargo,
                        &self.names[cargo.symbol],
                        cargo.span,
                        &mut self.report.diagnostics,
                    );
                    Operand::from(index.unwrap_or(0)).at(cargo.span)
                });
                list.push((cargo, lower(self, amount, 2)));
            }
        }
        let typed = Production { in_registers, amounts, again: lower(self, produce.again, 1) };
        self.encoded_production(typed)
    }

    fn encoded_production(&mut self, typed: Production<Operand>) -> Draft {
        let mut draft = self.out.action_2(Feature::Industries);
        encode::production(&mut draft, &typed);
        self.chains.lists.amounts = typed.amounts;
        draft
    }

    /// The game disables the whole NewGRF over either fault.
    fn check_cargos(&mut self, amounts: &[Amount]) {
        const MAX_CARGOS: usize = 16;
        let cargos: Vec<_> = amounts.iter().filter_map(|amount| amount.cargo).take(MAX_CARGOS + 1).collect();
        for (index, cargo) in cargos.iter().enumerate() {
            if let Some(first) = cargos[..index].iter().find(|first| first.symbol == cargo.symbol) {
                let message = format!("`{}` is in this list twice, which the game refuses", &self.names[cargo.symbol]);
                self.report.diagnostics.error("duplicate", cargo.span, message).related(first.span, "first here");
            } else if index == MAX_CARGOS {
                self.report.diagnostics.error("limit", cargo.span, format!("a list has room for {MAX_CARGOS} cargos"));
            }
        }
    }

    fn in_register(&mut self, preparation: &mut Computation, value: Value) -> Operand {
        let value = self.values.settle(value);
        match self.values.loaded_register(value) {
            Some(register) => register.into(),
            None => Blank::Register(self.compute_into_register(preparation, value)).into(),
        }
    }

    pub fn empty_production(&mut self) -> GroupId {
        let amounts = [3, 2].map(|count| vec![Default::default(); count]);
        let draft = self.encoded_production(Production { in_registers: false, amounts, again: 0.into() });
        self.emit_group(draft)
    }
}
