//! An industry's production callback, which the game asks again for as long as it says so.

use super::{Answer, Question, Runner, Side, Subject, Thing};
use crate::game::{CargoId, Industry, ItemId, Slot};
use crate::graph::Kind;
use crate::grf::actions::{Field, Production};
use crate::spec::{Scope, callback_numbers as cb, special, with_sign};
use std::collections::BTreeMap;

/// The variables for how much of the first three accepted cargos waits.
const WAITING_BY_PLACE: u8 = 0x40;
const PRODUCED_WAITING: u8 = 0x69;
const LEVEL: u8 = 0x93;
pub(super) const USUAL_LEVEL: u32 = 16;
/// The industry's flag by which all amounts are multiplied by its production level.
const SCALED_BY_LEVEL: u32 = 1 << 14;
const MAX_ROUNDS: u32 = 0x10000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Produced {
    pub used: BTreeMap<CargoId, i64>,
    pub made: BTreeMap<CargoId, i64>,
    /// What the game would show the player.
    pub complaint: Option<&'static str>,
    /// The amounts of cargos that the industry does not have.
    pub ignored: Vec<Ignored>,
    /// The record of the production that ran last.
    pub last_record: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ignored {
    pub side: Side,
    pub cargo: CargoId,
    pub record: u32,
}

impl Runner<'_> {
    /// `reason` is 0 when cargo arrives, and 1 every 256 ticks. `None` if the industry gives no production.
    pub fn produce(&mut self, index: usize, reason: u8, random: u32) -> Option<Produced> {
        let (world, mut produced) = (self.world, None::<Produced>);
        let industry = &world.industries[index];
        let subject = Subject::Thing(Thing { item: ItemId::Industry(index), is_built: true });
        let info = [random, reason.into()];
        let mut question = Question { subject, grf: industry.item.grf?, callback: cb::GRAPHICS, info };
        self.begin();
        for round in 1..=MAX_ROUNDS {
            let Answer::Group(grf, group) = self.ask_again(industry.item.root(Slot::Default), &question) else {
                return produced;
            };
            let groups = &world.grfs[grf].groups;
            let Kind::Production(production) = groups.all[group].kind else { return produced };
            let (production, total) = (&groups.productions[production], produced.get_or_insert_default());
            total.last_record = groups.all[group].record;
            self.apply(industry, production, &question, total);
            let again = self.amount(production, production.again);
            if again == 0 || total.complaint.is_some() {
                return produced;
            }
            question.info[1] = (again as u32) << 24 | (round & 0xFFFF) << 8 | u32::from(reason);
        }
        Some(Produced { complaint: Some("its production repeats without end"), ..produced? })
    }

    fn amount(&self, production: &Production, field: Field) -> i64 {
        if production.in_registers { self.registers[usize::from(field.byte())].into() } else { field.value.into() }
    }

    fn apply(&mut self, industry: &Industry, production: &Production, question: &Question, total: &mut Produced) {
        let named = |field: Field| self.world.cargo_of(question.grf, field.byte());
        if production.amounts.iter().flatten().any(|amount| amount.0.is_some_and(|cargo| named(cargo).is_none())) {
            total.complaint = Some("its production names a cargo that the game lacks");
            return;
        }
        let read = |runner: &Self, number, parameter| {
            runner.scoped(question, false, number, parameter).map_or(0, |value| value.bits)
        };
        let multiplier = if industry.flags & SCALED_BY_LEVEL == 0 { 1 } else { i64::from(read(self, LEVEL, 0)) };
        for (is_input, cargos, amounts) in
            [(true, &industry.accepted, &production.amounts[0]), (false, &industry.produced, &production.amounts[1])]
        {
            for (place, &(cargo, field)) in amounts.iter().enumerate() {
                let cargo = cargo.map_or(cargos.get(place).copied().flatten(), |field| {
                    self.world.cargo_of(question.grf, field.byte())
                });
                let Some(cargo) = cargo else { continue };
                let Some(place) = cargos.iter().position(|&other| other == Some(cargo)) else {
                    let side = if is_input { Side::Input } else { Side::Output };
                    let ignored = Ignored { side, cargo, record: total.last_record };
                    if self.amount(production, field) > 0 && !total.ignored.contains(&ignored) {
                        total.ignored.push(ignored);
                    }
                    continue;
                };
                let number = self.world.cargo_number(question.grf, cargo).into();
                let by_place = (is_input && place < 3).then(|| WAITING_BY_PLACE + place as u8);
                let variable = if is_input { special::CARGO_WAITING } else { PRODUCED_WAITING };
                let before = i64::from(
                    by_place.map_or_else(|| read(self, variable, number), |variable| read(self, variable, 0)),
                );
                let change = match self.amount(production, field) {
                    amount if is_input && production.in_registers => -amount,
                    amount if is_input => -i64::from(with_sign(amount as u32, 2)),
                    amount => amount.max(0),
                };
                let after = (before + change * multiplier).clamp(0, 0xFFFF);
                let changed = by_place.map(|variable| (variable, 0)).into_iter().chain([(variable, number)]);
                self.changed
                    .extend(changed.map(|(variable, number)| ((Scope::Industries, variable, number), after as u32)));
                if after != before {
                    let (sums, moved) =
                        if is_input { (&mut total.used, before - after) } else { (&mut total.made, after - before) };
                    *sums.entry(cargo).or_default() += moved;
                }
            }
        }
    }
}
