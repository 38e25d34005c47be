//! A station's layouts. They are a property, so its Action 3 must fill their registers and find their sets.

use super::computation::Need;
use super::graphics::Slots;
use super::layouts::{Inputs, Sprite, StationSet, variable_10};
use super::outcomes::Target;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::output::link::{Blank, GroupId, Register};
use crate::nml::lower::output::operand::{Content, Operand};
use crate::nml::model::{Graphics, Located, Value};
use crate::spec::{Departure, Feature, PURCHASE_SLOT, Purchase, Role, special};
use std::collections::BTreeMap;

const FEATURE: Feature = Feature::Stations;
const COPY_LAYOUTS: u8 = 0x0A;
const ADVANCED_LAYOUTS: u8 = 0x1A;
/// The value of variable 10 with which the game asks for foundations.
const FOUNDATIONS: u32 = 2;

#[derive(Clone, Default)]
pub struct StationLayouts {
    sets: Vec<StationSet>,
    /// The procedure that fills their registers.
    registers: Option<GroupId>,
    /// See [`Sprite::station_reads`].
    reads: Vec<(u8, Register)>,
}

impl Lowerer<'_> {
    pub fn station(&mut self, graphics: &Graphics, id: u16, slots: &mut Slots) {
        let answer = |role, purchase| graphics.answer(|row| row.role == role && row.purchase == purchase);
        let layouts =
            answer(Role::StationLayouts, Purchase::Never).map(|given| self.station_layouts(graphics, id, given));
        let foundations = answer(Role::Foundations, Purchase::Never);
        if layouts.is_none() && foundations.is_none() {
            return;
        }
        let layouts = layouts.unwrap_or_default();
        let (prepare, prepare_purchase) =
            (answer(Role::PrepareLayout, Purchase::Never), answer(Role::PrepareLayout, Purchase::Only));
        let custom = answer(Role::CustomSpriteSets, Purchase::Never);
        let default = *slots.entry(None).or_insert(Target::unplaced(Value::Fail));
        if prepare_purchase.is_some() {
            slots.entry(Some(PURCHASE_SLOT)).or_insert(default);
        }

        let mut shared_preparation = None;
        for (&cargo, target) in slots.iter_mut() {
            let own = prepare_purchase.filter(|_| cargo == Some(PURCHASE_SLOT));
            let step = own.or(prepare);
            let reference = step.and_then(|step| self.values.reference(step.value));
            self.report.at = step.map_or(graphics.span, |step| step.span);
            let procedure = step.filter(|_| own.is_none() && reference.is_none()).map(|step| {
                *shared_preparation.get_or_insert_with(|| self.returning(FEATURE.into(), step.value, Need::Nothing))
            });
            let mut computation = self.computation(FEATURE);
            let ((), needed) = self.detached(|lowerer| match (procedure, reference, step) {
                (Some(procedure), ..) => computation.call(procedure),
                (_, Some((block, arguments)), _) => lowerer.call(&mut computation, block, arguments),
                (.., Some(step)) => lowerer.compute_all(&mut computation, step.value, Need::Nothing),
                _ => {}
            });
            layouts.registers.into_iter().for_each(|registers| computation.call(registers));

            self.report.at = graphics.span;
            let mut cases: BTreeMap<u32, Target> =
                foundations.map(|given| (FOUNDATIONS, Target::Value(given))).into_iter().collect();
            for (index, &set) in layouts.sets.iter().enumerate() {
                let source = self.station_set(set, custom);
                if !self.same_target(source, *target) {
                    cases.insert(variable_10(index).into(), source);
                }
            }
            if cases.is_empty() && computation.is_empty() {
                continue;
            } else if cases.is_empty() {
                cases.insert(0, *target);
            }
            self.out.actions.extend(needed);
            computation.read(special::CALLBACK_INFO_1, 0xFF);
            let mut ways = BTreeMap::new();
            let observe = |case, way: Operand| _ = ways.insert(case, way.content);
            *target = Target::Group(self.emit_choice_with(computation, cases, *target, |_, target| target, observe));
            for &(case, register) in &layouts.reads {
                if let Some(&Content::Blank(Blank::Group(chain))) = ways.get(&Some(case.into())).or(ways.get(&None)) {
                    self.out.groups.read_after.push((register, chain));
                }
            }
        }
    }

    fn station_set(&mut self, set: StationSet, custom: Option<Located>) -> Target {
        match set {
            StationSet::Named(set) => {
                self.direct_sprite_set(set, FEATURE);
                Target::unplaced(Value::Block(set))
            }
            StationSet::Custom(index) => {
                let given = custom.and_then(|custom| {
                    Some(Located { value: *self.values.array(custom.value)?.get(usize::from(index))?, ..custom })
                });
                if given.is_none() && custom.is_none_or(|custom| custom.value != Value::Invalid) {
                    self.report.error(
                        "missing",
                        format!("a layout uses `CUSTOM({index})`, but `custom_spritesets` has no such entry"),
                    );
                }
                given.map_or(Target::unplaced(Value::Invalid), Target::Value)
            }
        }
    }

    fn station_layouts(&mut self, graphics: &Graphics, id: u16, Located { value, span }: Located) -> StationLayouts {
        self.report.at = span;
        let mut draft = self.out.action_0(FEATURE, 1, 1, id);
        draft.origin = Some(span);
        let layouts = match (value, self.values.array(value)) {
            (Value::Int(source), _) if let Some(layouts) = self.chains.stations.get(&(source as u16)).cloned() => {
                draft.byte(COPY_LAYOUTS).short_extended(source as u16);
                self.emit(draft, Skip::EITHER);
                layouts
            }
            (_, Some(elements)) if elements.len() % 2 == 0 => {
                let mut inputs = Inputs::default();
                let mut preparation = self.preparation(FEATURE);
                preparation.draft.owned.extend(graphics.layouts.iter().flat_map(|(layout, _)| layout.parameters.ids()));
                let (planned, needed) = self.detached(|lowerer| {
                    let mut planned = Vec::new();
                    for (layout, arguments) in &graphics.layouts {
                        lowerer.report.at = span;
                        for (argument, parameter) in arguments.ids().zip(layout.parameters.ids()) {
                            lowerer.compute_all(&mut preparation, lowerer.values.lists[argument], Need::All);
                            preparation.store(parameter);
                        }
                        planned.push(lowerer.plan_layout(layout, FEATURE, &mut inputs));
                    }
                    lowerer.fill_registers(&mut preparation, &inputs);
                    planned
                });
                draft.byte(ADVANCED_LAYOUTS).short_extended(planned.len() as u16);
                self.with_temporaries(|lowerer| {
                    planned.iter().for_each(|sprites| lowerer.write_layout(&mut draft, sprites, FEATURE));
                    if !draft.patches.is_empty() {
                        lowerer.report.departures.push((Departure::StationLayoutParameter, span));
                    }
                    lowerer.emit_linked(draft, Skip::EITHER);
                });
                self.out.actions.extend(needed);
                let mut reads: Vec<_> = planned.iter().flatten().flat_map(Sprite::station_reads).collect();
                reads.sort_unstable_by_key(|&(case, register)| (case, register.index()));
                reads.dedup();
                StationLayouts {
                    reads,
                    sets: inputs.station_sets,
                    registers: (!preparation.is_empty()).then(|| self.emit_returning(preparation)),
                }
            }
            _ => {
                if value != Value::Invalid {
                    self.report.error(
                        "wrong-type",
                        "expected layouts in pairs, one for each direction, or a station above that has some",
                    );
                }
                StationLayouts::default()
            }
        };
        self.chains.stations.insert(id, layouts.clone());
        layouts
    }
}
