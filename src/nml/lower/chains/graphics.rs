//! `graphics`: an Action 3, behind switches that tell the callbacks apart.

use super::computation::Need;
use super::outcomes::Target;
use super::terms::Computation;
use crate::grf::actions::encode::Output;
use crate::nml::lower::Lowerer;
use crate::nml::lower::output::Skip;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::link::GroupId;
use crate::nml::model::{Graphics, Item, Located, Model, Op, Purpose, Value, Variable};
use crate::source::Span;
use crate::spec::callback_numbers::GRAPHICS;
use crate::spec::{
    Answer, CHANGE_PROPERTY, Callback, Departure, FAILED_PROCEDURE, Feature, HOUSE_REGISTER, HouseTile, PURCHASE_SLOT,
    Purchase, Role, special,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// What an Action 3 gives for each cargo; `None` is its default.
pub type Slots = BTreeMap<Option<u8>, Target>;

/// An answer to a callback, and whether it is a length, which the game wants as 8 less it.
type Cases = BTreeMap<u32, (Target, bool)>;

/// A wagon has one mask for its own callbacks and those of its overrides. These are the bits that each has needed so far.
#[derive(Default)]
pub struct CallbackMasks(FxHashMap<(Feature, u16), Needed>);

#[derive(Default)]
struct Needed {
    own: i32,
    by_overrides: i32,
}

impl CallbackMasks {
    pub fn new(model: &Model) -> CallbackMasks {
        let wagon =
            |graphics: &Graphics| Some(((model.items[graphics.item].feature, graphics.wagon?), Needed::default()));
        CallbackMasks(model.graphics.iter().filter_map(wagon).collect())
    }

    /// Records a mask, and gives the bits that others need of it.
    fn share(&mut self, feature: Feature, id: u16, is_override: bool, mask: i32) -> i32 {
        let Some(needed) = self.0.get_mut(&(feature, id)) else { return 0 };
        *if is_override { &mut needed.by_overrides } else { &mut needed.own } |= mask;
        needed.by_overrides | if is_override { needed.own } else { 0 }
    }
}

/// The key of the entry that fills a slot.
fn key_of(graphics: &Graphics, slot: Option<u8>) -> Span {
    let role = slot.map_or(Role::Default, Role::Slot);
    let entry = graphics.entries.iter().rfind(|entry| match entry.purpose {
        Purpose::Cargo(cargo) => slot == Some(cargo),
        Purpose::Named(rows) => rows.iter().any(|row| row.role == role),
    });
    entry.map_or(Span::NONE, |entry| entry.key)
}

impl Lowerer<'_> {
    pub fn graphics(&mut self, graphics: &Graphics) {
        let item = self.model.items[graphics.item];
        self.report.at = graphics.span;
        self.out.groups.origin = item.name.map_or(graphics.span, |name| name.span);
        self.direct_sprite_sets(graphics.references, item.feature);
        let first = graphics.wagon.unwrap_or(item.id);
        for (offset, &tile) in (0..).zip(item.tiles()) {
            self.with_temporaries(|lowerer| lowerer.graphics_of_id(graphics, item, first.wrapping_add(offset), tile));
        }
    }

    fn graphics_of_id(&mut self, graphics: &Graphics, item: Item, id: u16, tile: HouseTile) {
        let mut slots = Slots::new();
        let mut callbacks = Vec::new();
        for entry in &graphics.entries {
            let target = Target::Value(entry.value);
            match entry.purpose {
                Purpose::Cargo(cargo) => _ = slots.insert(Some(cargo), target),
                Purpose::Named(rows) => {
                    for row in rows.iter().filter(|row| row.tile.is_none_or(|only| only == tile)) {
                        match row.role {
                            Role::Default => _ = slots.insert(None, target),
                            Role::Slot(cargo) => _ = slots.insert(Some(cargo), target),
                            Role::Callback(_) | Role::WideCallback(_) | Role::Property(_) | Role::Production(_) => {
                                callbacks.push((row, target))
                            }
                            _ => {}
                        }
                    }
                }
            }
        }
        if item.feature == Feature::Stations {
            self.station(graphics, id, &mut slots);
        }
        if !callbacks.is_empty() || item.feature == Feature::Houses {
            self.enable_callbacks(item.feature, id, graphics.wagon.is_some(), &callbacks);
            self.dispatch(graphics, item, tile, &callbacks, &mut slots);
        }
        let main = self.action_3(graphics, id, graphics.wagon.is_some(), &slots);
        let rotor = graphics.answer(|row| row.role == Role::Rotor);
        let rotor = rotor.map(|rotor| self.action_3(graphics, id, true, &Slots::from([(None, Target::Value(rotor))])));
        for draft in [main].into_iter().chain(rotor) {
            self.emit_linked(draft, Skip::BY_7);
        }
    }

    fn enable_callbacks(&mut self, feature: Feature, id: u16, is_override: bool, callbacks: &[(&Callback, Target)]) {
        let mut mask = callbacks.iter().filter_map(|(row, _)| row.mask_bit).fold(0, |mask, bit| mask | 1 << bit);
        if mask == 0 {
            return;
        }
        let mut draft = self.out.action_0(feature, 0, 1, id);
        let mut shared = self.chains.callback_masks.share(feature, id, is_override, mask);
        for &(property, size) in feature.info().callback_mask {
            let [own, part] = [mask, mask | shared].map(|bits| bits & crate::nml::model::mask(8 * size));
            if own != 0 {
                draft.byte(property).number(part, size).bytes[2] += 1;
                self.report.departures.extend((part != own).then_some((Departure::OverrideMask, self.report.at)));
            }
            (mask, shared) = (mask >> (8 * size), shared >> (8 * size));
        }
        self.emit(draft, Skip::EITHER);
    }

    /// Puts a switch on the callback's number before each slot.
    fn dispatch(
        &mut self,
        graphics: &Graphics,
        item: Item,
        tile: HouseTile,
        callbacks: &[(&Callback, Target)],
        slots: &mut Slots,
    ) {
        let feature = item.feature;
        let default = *slots.entry(None).or_insert(Target::unplaced(Value::Fail));
        // Each for what is built, and for the purchase list.
        let (mut by_number, mut by_property) = <([Cases; 2], [Cases; 2])>::default();
        let mut by_production = Cases::new();
        for &(row, target) in callbacks {
            // The patchpack's fork of nmlc has mended this, and a source that uses the patchpack has no bytes to keep.
            let is_mended = self.model.uses_patchpack && row.is_answered_needlessly();
            let asked = match if is_mended { Purchase::Only } else { row.purchase } {
                Purchase::Never => [true, false],
                Purchase::Also => [true, true],
                Purchase::Unless(other) => [true, graphics.answer(|row| row.name == other).is_none()],
                Purchase::Only => {
                    slots.entry(Some(PURCHASE_SLOT)).or_insert(default);
                    [false, true]
                }
            };
            if let (Some(departure), Target::Value(given)) = (row.departure, target)
                && slots.contains_key(&Some(PURCHASE_SLOT))
                && !is_mended
            {
                self.report.departures.push((departure, given.span));
            }
            let case = (target, row.answer == Answer::Length);
            for list in (0..2).filter(|&list| asked[list]) {
                match row.role {
                    Role::Callback(number) => by_number[list].insert(number.into(), case),
                    Role::WideCallback(number) => by_number[list].insert(number, case),
                    Role::Property(property) => by_property[list].insert(property.into(), case),
                    Role::Production(reason) => by_production.insert(reason.into(), case),
                    _ => None,
                };
            }
        }
        let [built, offered] = by_property;
        let inner = [
            (0, CHANGE_PROPERTY, special::CALLBACK_INFO_1, built),
            (1, CHANGE_PROPERTY, special::CALLBACK_INFO_1, offered),
            (0, GRAPHICS, special::CALLBACK_INFO_2, by_production),
        ];
        for (list, number, variable, cases) in inner.into_iter().filter(|(.., cases)| !cases.is_empty()) {
            let mut computation = self.computation(feature);
            computation.read(variable, 0xFF);
            by_number[list].insert(number.into(), (Target::Group(self.emit_cases(computation, cases, default)), false));
        }

        for (&cargo, target) in slots.iter_mut() {
            let mut cases = by_number[usize::from(cargo == Some(PURCHASE_SLOT))].clone();
            if cases.is_empty() && feature != Feature::Houses {
                continue;
            }
            if cases.is_empty() || !self.same_target(*target, default) {
                cases.insert(GRAPHICS.into(), (*target, false));
            }
            let mut computation = self.computation(feature);
            if feature == Feature::Houses {
                self.store_house_tile(&mut computation, graphics.wagon.unwrap_or(item.id), tile);
            }
            computation.read(special::CALLBACK, self.model.callback_bits());
            *target = Target::Group(self.emit_cases(computation, cases, default));
        }
    }

    /// Tells a house's switches where they are.
    fn store_house_tile(&mut self, computation: &mut Computation, north: u16, tile: HouseTile) {
        let place = match tile {
            HouseTile::North => [0, 0, 0],
            HouseTile::East => [0, 1, 1],
            HouseTile::West => [1, 0, 2],
            HouseTile::South => [1, 1, 3],
        };
        let id = (u32::from(north) << self.model.house_id_bit()) as i32;
        let content = i32::from_le_bytes([place[0], place[1], place[2], 0]) | id;
        let stored = self.values.unfolded(Op::StoreTemp, content, i32::from(HOUSE_REGISTER));
        if self.model.wide_house_ids && north > 0xFF {
            self.report.depart(Departure::WideHouseId);
        }
        self.compute_all(computation, stored, Need::Nothing);
    }

    fn emit_cases(&mut self, computation: Computation, cases: Cases, default: Target) -> GroupId {
        let feature = computation.subject.feature;
        let prepare = |lowerer: &mut Self, (target, is_length): (Target, bool)| match target {
            Target::Value(length) if is_length && length.value != Value::Fail => lowerer.shortening(feature, length),
            _ => target,
        };
        self.emit_choice_with(computation, cases, default, prepare, |_, _| {})
    }

    fn shortening(&mut self, feature: Feature, length: Located) -> Target {
        let Some((block, arguments)) = self.values.reference(length.value) else {
            let value = self.values.settle(length.value);
            return Target::Value(Located { value: self.values.binary(Op::Subtract, 8, value), ..length });
        };
        self.report.at = length.span;
        let mut computation = self.computation(feature);
        self.call(&mut computation, block, arguments);
        let result = self.values.variable(Variable::new(special::LAST_RESULT, -1));
        let shortening = Target::unplaced(self.values.binary(Op::Subtract, 8, result));
        Target::Group(self.emit_choice(computation, [(FAILED_PROCEDURE, Target::unplaced(Value::Fail))], shortening))
    }

    pub fn same_target(&self, one: Target, other: Target) -> bool {
        match (one, other) {
            (Target::Value(one), Target::Value(other)) => self.values.same(one.value, other.value),
            (Target::Group(one), Target::Group(other)) => one == other,
            _ => false,
        }
    }

    fn action_3(&mut self, graphics: &Graphics, id: u16, is_override: bool, slots: &Slots) -> Draft {
        let feature = self.model.items[graphics.item].feature;
        let mut draft = self.out.draft(&[0x03, feature.number(), if is_override { 0x81 } else { 0x01 }]);
        draft.origin = Some(graphics.span);
        if feature.is_vehicle() {
            draft.extended(id);
        } else if feature == Feature::Towns {
            // It has no ids, and so answers for every town.
            draft.bytes[2] = 0;
        } else {
            draft.short_extended(id);
        }
        draft.byte(self.report.count(slots.keys().flatten().count(), "cargos"));
        for (&cargo, &target) in slots.range(Some(0)..) {
            let target = self.outcome(&mut draft, feature, target);
            draft.place(key_of(graphics, cargo)).all(cargo.as_slice()).way_out(target);
        }
        let default = slots.get(&None).map(|&default| self.outcome(&mut draft, feature, default));
        draft.place(key_of(graphics, None)).way_out(default.unwrap_or_default());
        draft
    }
}
