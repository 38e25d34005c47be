//! The numbers of the named parameters.

use super::lifetimes::Read;
use crate::diagnostics::counted;
use crate::nml::lower::Lowerer;
use crate::nml::lower::lifting::Limit;
use crate::nml::model::{Node, Op, USER_PARAMETERS};
use crate::spec::parameter::{FIRST_VARIABLE, LOADING_STAGE};

impl Lowerer<'_> {
    /// Gives the names the numbers of the plan, if it has any. It must come before all other lowering.
    pub fn number_named_parameters(&mut self) {
        let model = self.model;
        let Some(packing) = &self.plan.packing else {
            if let Some(name) = model.named_parameters.get(usize::from(USER_PARAMETERS)) {
                self.report.pass(Limit::Parameters, name.span);
            }
            return;
        };
        for (&value, &number) in model.named_values.iter().zip(&packing.numbers) {
            self.values.replace(value, Node::Parameter(i32::from(number.unwrap_or(0)).into()));
        }
        if let Some(name) = packing.numbers.iter().position(Option::is_none).map(|name| model.named_parameters[name]) {
            self.parameters.runs_out();
            let (spelling, room) = (&self.names[name.symbol], self.parameters.room());
            let message = format!("`{spelling}` needs a parameter, but all {room} hold values that are still needed");
            let error = self.report.diagnostics.error("limit", name.span, message);
            error.note(format!("the game has {FIRST_VARIABLE}, less the settings and those that are used by number"));
            error.note("a value that is known when compiling can be a `const`");
            if let Some(&first) = packing.lasting.first() {
                let names = counted(packing.lasting.len(), "name");
                error.related(model.named_parameters[first].span, "this can be read before it is assigned");
                error.note(format!(
                    "{names} can be read before being assigned, and such a name never shares its parameter"
                ));
            }
        }
        // A player's older settings can have left a value there. The first stage of loading is the one without bit 0.
        let to_clear = packing.to_clear.clone();
        if !to_clear.is_empty() {
            let stage = self.values.parameter(i32::from(LOADING_STAGE));
            let is_first = self.values.unfolded(Op::LacksBit, stage, 0);
            self.when(is_first, |lowerer| {
                to_clear.iter().for_each(|&it| lowerer.assign(i32::from(it).into(), 0.into()))
            });
        }
    }

    /// Notes that the statement reads a parameter, and gives the byte for that.
    pub fn reading(&mut self, number: i32) -> u8 {
        if let Some(name) = self.model.named_parameter(number) {
            self.parameters.reads.push(Read { statement: self.parameters.statement, name });
        }
        u8::try_from(number).unwrap_or(0)
    }

    /// From the highest parameter down. One that several names share goes by its number.
    pub fn parameter_names(&self) -> Vec<String> {
        let mut owners: Vec<Vec<&str>> = Vec::new();
        for (name, &value) in self.model.named_parameters.iter().zip(&self.model.named_values) {
            let number = self.values.parameter_number(value).unwrap_or(0);
            let Ok(index) = usize::try_from(i32::from(FIRST_VARIABLE) - 1 - number) else { continue };
            owners.resize(owners.len().max(index + 1), Vec::new());
            owners[index].push(&self.names[name.symbol]);
        }
        let name = |(number, owners): (u8, Vec<&str>)| match owners[..] {
            [only] => only.to_owned(),
            _ => format!("param[{number}]"),
        };
        (0..FIRST_VARIABLE).rev().zip(owners).map(name).collect()
    }
}
