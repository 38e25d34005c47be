//! The translation tables of cargos, track types and badges.

use crate::lang;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::model::Test;
use crate::spec::{Feature, Table};

impl Lowerer<'_> {
    pub fn table(&mut self, table: Table) {
        let Some(own) = &self.model.tables[table as usize] else { return };
        self.report.at = own.span;
        // Only a badge table can be given in parts.
        let size = if table == Table::Badge { 250 } else { usize::MAX };
        for (index, entries) in own.entries.chunks(size).enumerate() {
            let mut draft =
                self.one_property(Feature::Globals, table.info().property, (index * size) as u16, entries.len());
            for entry in entries {
                draft.place(entry.span);
                match entry.labels[..] {
                    [] => draft.text(&lang::ascii_literal(&entry.name).unwrap_or_default()),
                    [label] => draft.dword(label),
                    [ref preferred @ .., last] => draft.patch(self.first_existing(table, preferred, last), 4).dword(0),
                };
            }
            self.emit(draft, Skip::EITHER);
        }
    }

    fn first_existing(&mut self, table: Table, preferred: &[u32], last: u32) -> u8 {
        let parameter = self.temporary((last as i32).into());
        let condition = table.info().missing_test.unwrap_or_default();
        for &label in preferred.iter().rev() {
            self.skip(9, Test { variable: 0, condition, size: 4, operand: label, mask: 0, positive: false }, 1);
            let mut draft = self.out.draft(&[0x0D, parameter, 0x00, 0xFF, 0xFF]);
            draft.dword(label);
            self.emit(draft, Skip::BY_9);
        }
        parameter
    }
}
