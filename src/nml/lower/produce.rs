//! `produce`: an industry's production, as constants or as registers that are filled just before.

use super::Lowerer;
use super::computation::Computation;
use super::draft::Draft;
use super::link::{Blank, GroupId, LinkKind};
use crate::nml::model::{Amount, Located, Produce};
use crate::spec::{Feature, Table};

impl Lowerer<'_> {
    pub(super) fn produce(&mut self, produce: &Produce) -> GroupId {
        let mut draft = self.action_2(Feature::Industries);
        let amounts = || produce.inputs.iter().chain(&produce.outputs).map(|amount| amount.amount);
        if !produce.names_cargos
            && amounts().chain([produce.again]).all(|amount| self.values.is_load_time(amount.value))
        {
            draft.byte(0);
            for (amount, size) in amounts().map(|amount| (amount, 2)).chain([(produce.again, 1)]) {
                self.at = amount.span;
                self.write(draft.place(amount.span), amount.value, size);
            }
            return self.emit_group(draft);
        }

        let mut preparation = self.preparation(Feature::Industries);
        let ((), needed) = self.detached(|lowerer| {
            draft.byte(if produce.names_cargos { 2 } else { 1 });
            for list in [&produce.inputs, &produce.outputs] {
                if produce.names_cargos {
                    lowerer.check_cargos(list);
                    draft.byte(list.len() as u8);
                }
                for &Amount { cargo, amount } in list {
                    if let Some(cargo) = cargo {
                        let index = lowerer.model.find_label(
                            Table::Cargo,
                            &lowerer.names[cargo.symbol],
                            cargo.span,
                            &mut lowerer.out,
                        );
                        draft.place(cargo.span).byte(index.unwrap_or(0) as u8);
                    }
                    lowerer.amount(&mut draft, &mut preparation, amount);
                }
            }
            lowerer.amount(&mut draft, &mut preparation, produce.again);
        });
        let production = self.emit_group(draft);
        self.actions.extend(needed);
        if preparation.is_empty() { production } else { self.emit_leading_to(preparation, production, LinkKind::Jump) }
    }

    /// The game disables the whole NewGRF over either fault.
    fn check_cargos(&mut self, amounts: &[Amount]) {
        const MAX_CARGOS: usize = 16;
        let cargos: Vec<_> = amounts.iter().filter_map(|amount| amount.cargo).take(MAX_CARGOS + 1).collect();
        for (index, cargo) in cargos.iter().enumerate() {
            if let Some(first) = cargos[..index].iter().find(|first| first.symbol == cargo.symbol) {
                let message = format!("`{}` is in this list twice, which the game refuses", &self.names[cargo.symbol]);
                self.out.error("duplicate", cargo.span, message).related(first.span, "first here");
            } else if index == MAX_CARGOS {
                self.out.error("limit", cargo.span, format!("a list has room for {MAX_CARGOS} cargos"));
            }
        }
    }

    fn amount(&mut self, draft: &mut Draft, preparation: &mut Computation, amount: Located) {
        self.at = amount.span;
        draft.place(amount.span);
        let value = self.values.settle(amount.value);
        match self.values.loaded_register(value) {
            Some(register) => draft.byte(register),
            None => draft.blank(Blank::Register(self.compute_into_register(preparation, value))),
        };
    }

    pub(super) fn empty_production(&mut self) -> GroupId {
        let mut draft = self.action_2(Feature::Industries);
        draft.all(&[0; 12]);
        self.emit_group(draft)
    }
}
