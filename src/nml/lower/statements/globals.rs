//! The short statements that act on the game as a whole: base costs, and disabling, sorting and overriding.

use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::output::draft::Draft;
use crate::nml::model::{Located, Value};
use crate::source::Span;
use crate::spec::Feature;

const BASE_COST: u8 = 0x08;
const ENGINE_OVERRIDE: u8 = 0x11;

impl Lowerer<'_> {
    pub fn one_property(&mut self, feature: Feature, property: u8, first_id: u16, ids: usize) -> Draft {
        let ids = self.report.count(ids, "entries");
        let mut draft = self.out.action_0(feature, 1, ids, first_id);
        draft.byte(property);
        draft
    }

    /// A value's parameter, shared with equal values.
    pub fn shared_temporary(&mut self, known: &mut Vec<(Value, u8)>, value: Value) -> u8 {
        known
            .iter()
            .find(|&&(other, _)| self.values.same(other, value))
            .map(|&(_, parameter)| parameter)
            .unwrap_or_else(|| {
                let parameter = self.temporary(value);
                known.push((value, parameter));
                parameter
            })
    }

    pub fn base_costs(&mut self, costs: &[(Located, Located)]) {
        let mut known = Vec::new();
        let follows = |one: &(Located, _), next: &(Located, _)| {
            one.0.value.int().is_some_and(|number| next.0.value == Value::Int(number + 1))
        };
        for run in costs.chunk_by(follows) {
            self.report.at = run[0].0.span;
            let mut draft = self.out.draft(&[0x00, Feature::Globals.number(), 1, run.len() as u8, 0xFF]);
            self.write(&mut draft, run[0].0.value, 2);
            draft.byte(BASE_COST);
            for &(_, Located { value, span }) in run {
                self.report.at = span;
                draft.place(span);
                match value {
                    Value::Int(exponent) => draft.byte(exponent as u8),
                    _ => draft.patch(self.shared_temporary(&mut known, value), 1).byte(0),
                };
            }
            self.emit(draft, Skip::EITHER);
        }
    }

    pub fn disable(&mut self, feature: Feature, first: u16, count: usize) {
        let Some(disabling) = feature.info().disabling else { return };
        for start in (0..count).step_by(0xFF) {
            let ids = (count - start).min(0xFF);
            let mut draft =
                self.out.action_0(feature, disabling.properties.len() as u8, ids as u8, first + start as u16);
            for (number, value) in disabling.properties.iter() {
                draft.byte(*number).all(&value.repeat(ids));
            }
            self.emit(draft, Skip::EITHER);
        }
    }

    pub fn engine_override(&mut self, source: u32, target: u32) {
        let mut draft = self.one_property(Feature::Globals, ENGINE_OVERRIDE, 0, 1);
        draft.dword(source).dword(target);
        self.emit(draft, Skip::EITHER);
    }

    /// The last vehicle is put before the first, and then each other one before its successor.
    pub fn sort(&mut self, feature: Feature, ids: &[u16]) {
        let Some(property) = feature.info().sort_property.filter(|_| ids.len() > 1) else { return };
        for (index, &id) in ids.iter().enumerate().rev() {
            let mut draft = self.one_property(feature, property, id, 1);
            draft.extended(ids[(index + 1) % ids.len()]);
            self.emit(draft, Skip::EITHER);
        }
    }

    pub fn deactivate(&mut self, grfids: &[u32], span: Span) {
        self.report.at = span;
        let count = self.report.count(grfids.len(), "NewGRFs");
        let mut draft = self.out.draft(&[0x0E, count]);
        for &grfid in grfids.iter() {
            draft.dword(grfid);
        }
        self.emit(draft, Skip::EITHER);
    }
}
