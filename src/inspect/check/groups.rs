//! What an Action 2 reads and chooses between.

use super::Checker;
use super::kinds::{
    DUPLICATE, OUT_OF_RANGE, REVERSED_RANGE, UNKNOWN_CALLBACK, UNKNOWN_NUMBER, UNKNOWN_VARIABLE, UNREACHABLE_RANGE,
    WRONG_COUNT, ZERO_DIVISOR,
};
use crate::graph::{Case, Group, Kind, Meaning, Node, Space, Switch, Target, Term};
use crate::grf::actions::{Field, LayoutSprite, Production};
use crate::nfo::commands::Urgency::Error;
use crate::spec::{Feature, Operator, Scope, special};

/// How many cargos a production can use up, and make.
const MAX_CARGOS: usize = 16;

impl Checker<'_, '_> {
    pub(super) fn group(&mut self, node: &Node) {
        let (graph, Meaning::Group(id)) = (self.graph, &node.meaning) else { return };
        let group @ &Group { feature, .. } = &graph.groups.all[*id];
        match &group.kind {
            Kind::Switch(switch) => self.switch(node, feature, switch),
            Kind::Random(random) if !random.choices.len().is_power_of_two() => {
                let message = format!("the number of choices must be a power of two, not {}", random.choices.len());
                self.report(WRONG_COUNT.was(53, Error), node.choice_count(random), message);
            }
            Kind::Layout(parts) => self.layout(graph.groups.parts[*parts].iter().map(|part| &part.sprite), false),
            Kind::Production(production) => self.production(&graph.groups.productions[*production]),
            _ => {}
        }
        graph.references(group, |reference| match (reference.target, &group.kind) {
            (Some(Target::Result(_)), _) => {}
            (Some(Target::Computed | Target::Failed), _) if !reference.field.patched => {}
            (_, Kind::Sets(_) | Kind::Layout(_)) => self.refer_to_set(reference, feature),
            _ => self.refer_to_group(reference, feature),
        });
        self.define(Space::Groups, node.group_id(), false);
    }

    fn switch(&mut self, node: &Node, feature: Feature, switch: &Switch<Field>) {
        let (terms, cases) = (&self.graph.groups.terms[switch.terms], &self.graph.groups.cases[switch.cases]);
        let info = feature.info();
        let scope = if switch.of_parent { info.parent_scope } else { info.own_scope };
        terms.iter().for_each(|term| self.term(node, term, scope));
        // The values that earlier ranges have taken, sorted and joined where they touch.
        let mut taken: Vec<(u32, u32)> = Vec::new();
        for &Case { low, high, .. } in cases.iter().filter(|case| !case.low.patched && !case.high.patched) {
            let (bytes, (low, high)) = (low.range().start..high.range().end, (low.value, high.value));
            if low > high {
                // One such range is how a switch that has only a default is written.
                if cases.len() > 1 {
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
            let is_whole = terms[0].mask.value > 0xFF;
            if low == high && self.graph.is_on(switch, special::CALLBACK) && !feature.has_callback(low, is_whole) {
                self.report_bytes(
                    UNKNOWN_CALLBACK,
                    bytes,
                    format!("the game runs no callback {low:02X} for {}", info.name),
                );
            }
        }
    }

    fn term(&mut self, node: &Node, term: &Term<Field>, scope: Option<Scope>) {
        if let Some(operator) = node.operator(term).filter(|operator| !operator.patched) {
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
        let variable = node.variable(term);
        let variable = node.parameter(term).filter(|_| variable.byte() == special::INDIRECT).unwrap_or(variable);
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
    pub(super) fn layout<'s>(&mut self, sprites: impl Iterator<Item = &'s LayoutSprite>, is_station: bool) {
        for (index, flags) in sprites.enumerate().filter_map(|(index, sprite)| Some((index, sprite.flags?))) {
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
