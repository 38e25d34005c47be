//! Which cargos a vehicle can carry: from its classes, lists and callback, once all cargos are known.

use super::Loader;
use crate::game::{CargoId, CargoSet, GrfId, Runner, Situation, Subject, Vehicle, VehicleId, World, set_bits};
use crate::grf::actions::Value;
use crate::spec::originals::{self, class, usual_classes, usual_wagon_classes};
use crate::spec::{Aspect, Feature, Table, Version, callback_numbers as cb};

#[derive(Clone, Default)]
pub struct Refitting {
    any_classes: u16,
    all_classes: u16,
    no_classes: u16,
    /// The old mask, which flips what the classes say.
    flipped: CargoSet,
    allowed: CargoSet,
    forbidden: CargoSet,
    /// Something has been given that it can be refitted to, though the game may lack all of that.
    names_any: bool,
    /// The last NewGRF to say something about its cargos. Without one the game goes by the default cargo.
    decided_by: Option<GrfId>,
    /// The default cargo until a NewGRF names one.
    original_cargos: &'static str,
    /// It has been given a default cargo, though the game may lack that.
    names_default: bool,
    /// It has been given a list or a mask of cargos, though the game may lack all of those.
    names_cargos: bool,
    /// Only a ship can lack this.
    is_refittable: bool,
}

impl Refitting {
    pub fn new(feature: Feature, original: Option<&originals::Vehicle>) -> Refitting {
        let blank = if feature == Feature::Aircraft { "" } else { "PASS" };
        Refitting {
            original_cargos: original.map_or(blank, |original| original.cargos),
            is_refittable: feature != Feature::Ships || original.is_some_and(|original| original.is_refittable),
            ..Refitting::default()
        }
    }

    /// The game's choice for a vehicle whose NewGRF says nothing about cargos.
    fn assume(&mut self, world: &World, vehicle: &Vehicle) {
        if !vehicle.is_train() || vehicle.capacity > 0 {
            // A single label counts even if the game lacks that cargo.
            let label = vehicle.cargo.map(|cargo| world.cargos[cargo].label);
            let label = label.or(self.original_cargos.as_bytes().try_into().ok());
            let (feature, climate) = (vehicle.item.feature, world.setup.climate);
            let classes = if vehicle.is_wagon || feature == Feature::RoadVehicles {
                self.forbidden = world.cargos.originals();
                label.and_then(|label| usual_wagon_classes(&label, climate))
            } else {
                Some(usual_classes(feature, label.as_ref(), climate))
            };
            (self.any_classes, self.no_classes) = classes.unwrap_or((self.any_classes, self.no_classes));
            self.is_refittable = true;
        }
        self.names_any |= self.any_classes != 0;
        self.forbidden &= !vehicle.cargo.map_or(0, |cargo| 1 << cargo);
    }

    fn cargos(&self, world: &World) -> CargoSet {
        let by_class = world.cargos.matching(|cargo| {
            cargo.classes & self.any_classes != 0
                && cargo.classes & self.all_classes == self.all_classes
                && cargo.classes & self.no_classes == 0
        });
        ((by_class ^ self.flipped) | self.allowed) & !self.forbidden
    }
}

impl Loader<'_> {
    pub(super) fn refit_property(&mut self, id: VehicleId, aspect: Aspect, value: &Value) {
        let (world, grf, number) = (&mut self.world, self.grf, value.as_number());
        let refitting = &mut self.pending[id.index()].refitting;
        let listed = |world: &World| {
            value.elements().filter_map(|number| world.cargo_of(grf, number as u8)).fold(0, |set, id| set | 1 << id)
        };
        match aspect {
            Aspect::DefaultCargo => {
                world.vehicles[id].cargo = world.cargo_of(grf, number as u8).filter(|_| number != 0xFF);
                refitting.original_cargos = "";
                refitting.names_default = number != 0xFF;
            }
            Aspect::RefitMask => refitting.flipped = world.cargos_of_mask(grf, number),
            Aspect::AnyClasses => refitting.any_classes = number as u16,
            Aspect::AllClasses => refitting.all_classes = number as u16,
            Aspect::NoClasses => refitting.no_classes = number as u16,
            Aspect::AllowedCargos => refitting.allowed = listed(world),
            Aspect::ForbiddenCargos => refitting.forbidden = listed(world),
            Aspect::Refittable => refitting.is_refittable = number != 0,
            _ => {}
        }
        if matches!(aspect, Aspect::DefaultCargo | Aspect::RefitMask | Aspect::AnyClasses | Aspect::AllowedCargos) {
            refitting.decided_by = Some(grf);
            refitting.names_any |= aspect != Aspect::DefaultCargo && (number != 0 || value.elements().next().is_some());
        }
        refitting.names_cargos |= aspect == Aspect::AllowedCargos && value.elements().next().is_some()
            || aspect == Aspect::RefitMask && number != 0;
        let table = self.current().table(Table::Cargo).len() as u32;
        if aspect == Aspect::DefaultCargo && table > 0 && (table..0xFF).contains(&number) {
            self.log_beyond(Table::Cargo, number, "takes the first cargo that it can be refitted to");
        }
    }

    pub(super) fn settle_cargos(&mut self, id: VehicleId) {
        let mut refitting = std::mem::take(&mut self.pending[id.index()].refitting);
        let original = self.world.cargos.first_of(refitting.original_cargos);
        self.world.vehicles[id].cargo = self.world.vehicles[id].cargo.or(original);
        let (world, vehicle) = (&self.world, &self.world.vehicles[id]);
        if refitting.decided_by.is_none() {
            refitting.assume(world, vehicle);
        }
        let grf = refitting.decided_by.or(vehicle.item.grf);
        let refits = self.ask_for_refits(id, grf, refitting.cargos(world));
        let (world, vehicle) = (&self.world, &self.world.vehicles[id]);

        let must_be_refit = refitting.names_any && refitting.is_refittable;
        let default = vehicle.cargo.filter(|cargo| !must_be_refit || refits >> cargo & 1 != 0);
        // An engine that carries nothing is still sold where its nominal cargo is missing.
        let has_label = original.is_some() || refitting.original_cargos.len() == 4;
        let nominal = (vehicle.is_train() && !vehicle.is_wagon && vehicle.capacity == 0 && has_label)
            .then(|| world.cargos.ids().find(|&cargo| world.cargos[cargo].classes & class::SPECIAL == 0));
        let cargo = default.or_else(|| first_refit(world, grf, refits)).or(nominal.flatten());
        let has_classes =
            refitting.any_classes & !refitting.no_classes != 0 && refitting.all_classes & refitting.no_classes == 0;
        let has_default = refitting.names_default || !refitting.original_cargos.is_empty();
        let could_fit = has_classes
            || refitting.names_cargos
            || vehicle.item.has_callback_bit(cb::REFIT.bit)
            || has_default && !must_be_refit;
        let vehicle = &mut self.world.vehicles[id];
        vehicle.fits_no_cargo = cargo.is_none() && !could_fit;
        (vehicle.cargo, vehicle.refits) = (cargo, if refitting.is_refittable { refits } else { 0 });
    }

    fn ask_for_refits(&mut self, id: VehicleId, grf: Option<GrfId>, mut refits: CargoSet) -> CargoSet {
        let world = &self.world;
        let is_asked = world.vehicles[id].item.has_callback_bit(cb::REFIT.bit);
        let Some(grf) = grf.filter(|_| is_asked && world.setup.knows(Some(Version(15, 0)))) else { return refits };
        let situation = Situation::default();
        let mut runner = Runner::new(world, &situation);
        (runner.is_loading, runner.endless) = (true, self.endless);
        for cargo in world.cargos.ids() {
            let info = [world.cargos[cargo].classes.into(), world.cargo_number(grf, cargo).into()];
            match runner.ask_vehicle(Subject::Offered(id), cb::REFIT.number, info).number() {
                Some(1) => refits |= 1 << cargo,
                Some(2) => refits &= !(1 << cargo),
                _ => {}
            }
        }
        self.endless = runner.endless;
        refits
    }
}

/// The earliest in the NewGRF's cargo table, or else in the game's slots.
fn first_refit(world: &World, grf: Option<GrfId>, refits: CargoSet) -> Option<CargoId> {
    let by_table =
        grf.filter(|&grf| world.grfs[grf].grf_version >= 8 && !world.grfs[grf].table(Table::Cargo).is_empty());
    set_bits(refits).min_by_key(|&cargo| by_table.map(|grf| world.cargo_number(grf, cargo)))
}
