//! What an Action 2 reads and chooses between.

use super::ids::Space;
use super::{Checker, kinds::*};
use crate::grf::actions::{Case, Field, Group, LayoutSprite, Production, Switch, Term};
use crate::nfo::commands::Urgency::Error;
use crate::spec::{Feature, Operator, Scope, special};

/// How many cargos a production can use up, and make.
const MAX_CARGOS: usize = 16;

impl Checker<'_, '_> {
    pub(super) fn group(&mut self, feature: Field, id: Field, group: &Group) {
        let Some(feature) = feature.feature() else { return };
        match group {
            Group::Switch(switch) => self.switch(feature, switch),
            Group::Random(random) if !random.count.value.is_power_of_two() => {
                let message = format!("the number of choices must be a power of two, not {}", random.count.value);
                self.report(WRONG_COUNT.was(53, Error), random.count, message);
            }
            Group::Layout(sprites) => self.layout(sprites, false),
            Group::Production(production) => self.production(production),
            _ => {}
        }
        for target in group.targets() {
            if target.result(self.version).is_none() {
                self.refer_to_group(target, Some(feature));
            }
        }
        group.sets().for_each(|set| self.refer_to_set(set, feature));
        self.define(Space::Groups, id, Some(feature), false);
    }

    fn switch(&mut self, feature: Feature, switch: &Switch) {
        let info = feature.info();
        let scope = if switch.of_parent { info.parent_scope } else { info.own_scope };
        switch.terms.iter().for_each(|term| self.term(term, scope));
        // The values that earlier ranges have taken, sorted and joined where they touch.
        let mut taken: Vec<(u32, u32)> = Vec::new();
        for &Case { low, high, .. } in switch.cases.iter().filter(|case| !case.low.patched && !case.high.patched) {
            let (bytes, (low, high)) = (low.range().start..high.range().end, (low.value, high.value));
            if low > high {
                // One such range is how a switch that has only a default is written.
                if switch.cases.len() > 1 {
                    self.report_bytes(REVERSED_RANGE, bytes, format!("no value is from {low} to {high}"));
                }
                continue;
            }
            let first = taken.partition_point(|range| range.1.saturating_add(1) < low);
            let touched = first..taken.partition_point(|range| range.0 <= high.saturating_add(1));
            if taken.get(first).is_some_and(|range| range.0 <= low && high <= range.1) {
                self.report_bytes(UNREACHABLE_RANGE, bytes, "earlier ranges take every value of this one");
                continue;
            }
            let joined =
                taken[touched.clone()].iter().fold((low, high), |all, range| (all.0.min(range.0), all.1.max(range.1)));
            taken.splice(touched, [joined]);
            let is_whole = switch.terms[0].mask.value > 0xFF;
            if low == high && switch.is_on(special::CALLBACK) && !feature.has_callback(low, is_whole) {
                self.report_bytes(
                    UNKNOWN_CALLBACK,
                    bytes,
                    format!("the game runs no callback {low:02X} for {}", info.name),
                );
            }
        }
    }

    fn term(&mut self, term: &Term, scope: Option<Scope>) {
        if let Some(operator) = term.operator.filter(|operator| !operator.patched) {
            match Operator::from_number(operator.value) {
                None => {
                    _ = self.report(
                        UNKNOWN_NUMBER.was(117, Error),
                        operator,
                        format!("the game knows no operator {:02X}", operator.value),
                    )
                }
                Some(Operator::StorePerm) if !scope.is_some_and(Scope::has_persistent_storage) => {
                    self.report(
                        UNKNOWN_VARIABLE.was(203, Error),
                        operator,
                        "there are no persistent registers here to store in",
                    );
                }
                Some(_) => {}
            }
        }
        let variable = term.parameter.filter(|_| term.variable.byte() == special::INDIRECT).unwrap_or(term.variable);
        if !variable.patched && !self.items.has_variable(scope, variable.byte()) {
            let owner = scope.map_or("global", Scope::noun);
            self.report(UNKNOWN_VARIABLE, variable, format!("there is no {owner} variable {:02X}", variable.value))
                .note("the switch then takes its first range, whatever the value");
        }
        if let Some(adjust) = term.adjust.filter(|adjust| adjust.divisor.known() == Some(0)) {
            self.report(ZERO_DIVISOR, adjust.divisor, "this divides by zero");
        }
    }

    /// Only a station's layout may have the two highest flags.
    pub(super) fn layout(&mut self, sprites: &[LayoutSprite], is_station: bool) {
        for (index, flags) in sprites.iter().enumerate().filter_map(|(index, sprite)| Some((index, sprite.flags?))) {
            let allowed = if is_station { 0xFF } else { 0x3F } & if index == 0 { !0x30 } else { !0 };
            if flags.value & !allowed != 0 {
                self.report(
                    OUT_OF_RANGE,
                    flags,
                    format!("this sprite cannot have the flags {:02X}", flags.value & !allowed),
                );
            }
        }
    }

    fn production(&mut self, production: &Production) {
        for amounts in &production.amounts {
            let cargos: Vec<Field> = amounts.iter().filter_map(|amount| amount.0).collect();
            if let Some(&cargo) = cargos.get(MAX_CARGOS) {
                self.report(OUT_OF_RANGE, cargo, format!("a production takes at most {MAX_CARGOS} cargos each way"));
            }
            let is_repeat = |&(index, cargo): &(usize, &Field)| {
                cargo.known().is_some() && cargos[..index].iter().any(|other| other.known() == cargo.known())
            };
            if let Some((_, &cargo)) = cargos.iter().enumerate().find(is_repeat) {
                self.report(DUPLICATE, cargo, format!("cargo {:02X} is in this list twice", cargo.value));
            }
        }
    }
}
