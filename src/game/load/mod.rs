//! Loads NewGRFs in the game's four passes, each of which goes through every file.
//!
//! It works on records and not on a graph, since an Action 6 rewrites the bytes of the next one.

mod conditions;
mod economy;
mod finish;
mod graphics;
mod houses;
mod layouts;
mod messages;
mod parameters;
mod plans;
mod properties;
mod refits;
mod sprites;
mod tables;
mod texts;
mod tracks;
mod values;
mod vehicles;

use super::cargos::Cargos;
use super::tracks::Tracks;
use super::world::Grf;
use super::{Fault, GrfId, ItemId, Level, Place, Setup, Status, VehicleId, World};
use crate::graph::{Header, Ids};
use crate::grf::actions::{Action, Decoded, FaultKind, Labels, LoadingStep, Raw, decode, decode_step};
use crate::spec::originals::{FIRST_FREE_SPRITE, RAILS, ROADS};
use crate::spec::{Feature, GRF_VERSIONS, Version};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// How much more work than one reading of a file its loops may make in a pass, counted in bytes of actions.
const LOOP_ALLOWANCE: usize = 1 << 24;
/// A survey loads a small file in a hundred games or more, and a loop without an end would take that long in each.
const SURVEY_ALLOWANCE: usize = 1 << 17;

/// One file in a game's list.
pub struct NewGrf<'a> {
    pub name: &'a str,
    pub records: &'a [Raw<'a>],
    pub header: &'a Header,
    pub parameters: Vec<u32>,
}

pub fn load(setup: &Setup, files: &[NewGrf]) -> World {
    let mut loader = Loader::new(setup, files);
    let labels: Vec<Labels> = files.iter().map(|file| Labels::new(file.records)).collect();
    for stage in [Stage::Labels, Stage::Init, Stage::Reserve, Stage::Activation] {
        loader.start(stage);
        // The first pass finds only faults of form, which the passes after it find as well.
        if stage == Stage::Labels && setup.is_only_properties {
            continue;
        }
        for (grf, labels) in loader.world.grfs.ids().zip(&labels) {
            if loader.world.grfs[grf].status != Status::Disabled {
                loader.read_file(grf, labels);
            }
        }
    }
    if setup.is_only_properties { loader.world } else { loader.finish() }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Labels,
    Init,
    /// Cargos and track types are defined, so that every NewGRF can use them in the last pass.
    Reserve,
    Activation,
}

/// Where to go on after an action.
enum Next {
    Record(usize),
    End,
}

struct Loader<'a> {
    world: World,
    files: &'a [NewGrf<'a>],
    stage: Stage,
    grf: GrfId,
    record: usize,
    /// The bytes of that record which a complaint would be about.
    part: Range<usize>,
    /// What is left of this pass's work on this file.
    allowance: usize,
    /// For each file and record, whether it is among the world's patched ones.
    patched: Vec<Vec<bool>>,
    ids: Ids<u32>,
    reported: FxHashSet<(GrfId, usize, Level)>,
    complained: FxHashSet<(GrfId, Place, Fault)>,
    /// The complaint about each item that was used while it did not exist.
    undefined: FxHashMap<(GrfId, Feature, u16), usize>,
    /// How many items of each feature the NewGRFs have added.
    added: [usize; Feature::ALL.len()],
    stock: parameters::Stock,
    /// What each NewGRF's ids mean, for all features but vehicles and cargos.
    items: FxHashMap<(GrfId, Feature, u16), ItemId>,
    /// For each vehicle.
    pending: Vec<vehicles::Pending>,
    /// Those of the last Action 3, for which an override is meant.
    last_engines: Vec<VehicleId>,
    /// Each vehicle that is to be moved in the purchase list, with the id that it goes before.
    sortings: Vec<(VehicleId, u16)>,
    /// Where a callback that loading runs did not end.
    endless: Option<(GrfId, u32)>,
}

impl<'a> Loader<'a> {
    fn new(setup: &Setup, files: &'a [NewGrf<'a>]) -> Self {
        let grf = |file: &NewGrf| Grf {
            id: file.header.grfid.unwrap_or(0),
            version: file.header.version,
            grf_version: file.header.grf_version,
            parameters: file.parameters.clone(),
            reached: vec![false; file.records.len()],
            is_windows_palette: file.header.is_windows_palette,
            ..Grf::default()
        };
        let world = World {
            setup: setup.clone(),
            grfs: files.iter().map(grf).collect::<Vec<_>>().into(),
            vehicles: Default::default(),
            purchase_order: Vec::new(),
            cargos: Cargos::new(setup.climate),
            industries: Vec::new(),
            rails: Tracks::new(RAILS),
            roads: Tracks::new(ROADS),
            others: Vec::new(),
            strings: Default::default(),
            badges: Default::default(),
            messages: Vec::new(),
            complaints: Vec::new(),
            bytes: Default::default(),
            patched: Default::default(),
            consulted: Default::default(),
            vehicle_ids: Default::default(),
            engine_overrides: Default::default(),
            shared_flags: 0,
            rail_costs: u32::from_le_bytes([8, 12, 24, 0]),
            snow_line: None,
            presences: Default::default(),
            plans: Default::default(),
            bridges: Default::default(),
            replacements: Vec::new(),
        };
        Loader {
            world,
            files,
            stage: Stage::Labels,
            grf: GrfId::new(0),
            record: 0,
            part: 0..0,
            allowance: 0,
            patched: files.iter().map(|file| vec![false; file.records.len()]).collect(),
            ids: Ids::new(0),
            reported: Default::default(),
            complained: Default::default(),
            undefined: Default::default(),
            added: Default::default(),
            stock: parameters::Stock::new(FIRST_FREE_SPRITE),
            items: Default::default(),
            pending: Vec::new(),
            last_engines: Vec::new(),
            sortings: Vec::new(),
            endless: None,
        }
    }

    fn start(&mut self, stage: Stage) {
        self.stage = stage;
        for grf in self.world.grfs.iter_mut().filter(|grf| grf.status == Status::Active) {
            grf.status = Status::Initialised;
        }
        match stage {
            Stage::Labels => self.world.grfs.ids().for_each(|grf| self.admit(grf)),
            Stage::Init => {}
            Stage::Reserve => self.add_original_tracks(),
            Stage::Activation => {
                self.add_original_vehicles();
                self.add_original_industries();
            }
        }
    }

    /// Keeps out what the game would not offer in its list of NewGRFs.
    fn admit(&mut self, grf: GrfId) {
        (self.grf, self.record) = (grf, 0);
        let NewGrf { header, records, .. } = self.files[grf.index()];
        if header.grfid.is_none() || !records.first().is_some_and(|first| first.is_count()) {
            self.disable(
                Fault::Malformed,
                "the game does not see it as a NewGRF, since it lacks an Action 8 or the count in sprite 0",
            );
        } else if !GRF_VERSIONS.contains(&header.grf_version) {
            self.disable(Fault::Malformed, format!("the game knows no GRF version {}", header.grf_version));
        } else if self.world.grf_with_id(self.current().id) != Some(grf) {
            self.switch_off("an earlier NewGRF in the list has the same id");
        }
    }

    fn read_file(&mut self, grf: GrfId, labels: &Labels) {
        let records = self.files[grf.index()].records;
        self.grf = grf;
        self.ids = Ids::new(self.current().grf_version);
        self.ids.has_special_ids = self.world.setup.knows(Some(Version(15, 0)));
        self.allowance = if self.world.setup.is_survey { SURVEY_ALLOWANCE } else { LOOP_ALLOWANCE };
        let (mut next, mut furthest) = (1, 0);
        while let Some(&raw) = records.get(next).filter(|_| self.current().status != Status::Disabled) {
            (self.record, self.part) = (next, 0..0);
            let Raw::Pseudo(bytes) = raw else {
                self.disable(Fault::Malformed, "the game finds a picture or a sound where it expects an action");
                break;
            };
            if next <= furthest && !self.spend(bytes.len() + 8) {
                break;
            }
            furthest = furthest.max(next);
            match self.read_record(bytes, labels) {
                Next::Record(record) => next = record,
                Next::End => break,
            }
        }
        if self.stage == Stage::Activation {
            self.world.number_cargos(grf);
        }
    }

    /// Whether the file may still make this much work.
    fn spend(&mut self, work: usize) -> bool {
        let left = self.allowance.checked_sub(work);
        self.allowance = left.unwrap_or(0);
        if left.is_none() {
            self.report(Level::Endless, "this loop does not end, so the game would hang while loading".to_owned());
            self.current_mut().status = Status::Disabled;
        }
        left.is_some()
    }

    fn read_record(&mut self, written: &[u8], labels: &Labels) -> Next {
        let (record, after) = (self.record, self.record + 1);
        let patched = self.is_patched().then(|| self.world.patched[&(self.grf, record)].clone());
        let bytes = patched.as_deref().unwrap_or(written);
        if self.stage == Stage::Activation {
            self.current_mut().reached[record] = true;
        }
        if !self.stage.reads(bytes) || self.world.setup.is_only_properties && is_about_answers(bytes) {
            return Next::Record(after);
        }
        match decode_step(bytes) {
            Some(LoadingStep::Skip(skip)) => return self.skip(&skip, labels).unwrap_or(Next::Record(after)),
            Some(LoadingStep::Calculate(calculation)) => self.calculate(&calculation),
            None => return self.read_action(bytes),
        }
        Next::Record(after)
    }

    /// Whether an Action 6 has written to the current record.
    fn is_patched(&self) -> bool {
        self.patched[self.grf.index()][self.record]
    }

    #[inline(never)]
    fn read_action(&mut self, bytes: &[u8]) -> Next {
        let Decoded { action, fault, .. } = decode(bytes, self.current().grf_version, &[]);
        // The properties before a fault still count.
        if fault.is_none() || matches!(action, Action::Properties { .. }) {
            self.perform(&action, bytes);
        }
        self.part = fault.map_or(0..0, |fault| fault.field.range());
        match fault.map(|fault| (fault.kind, fault.field.value)) {
            None | Some((FaultKind::UnknownProperty(Feature::Signals), _)) => {}
            Some((FaultKind::Missing(what), _)) => {
                self.disable(Fault::Malformed, format!("the sprite ends before {what}"))
            }
            Some((FaultKind::UnknownProperty(feature), number)) => {
                let (release, noun) = (self.world.setup.release, feature.info().noun);
                self.disable(Fault::Malformed, format!("OpenTTD {release} knows no {noun} property 0x{number:02X}"));
            }
            Some((FaultKind::Unknown(what), number)) => {
                self.log(Fault::Malformed, format!("the game knows no {what} 0x{number:02X}"))
            }
        }
        Next::Record(self.record + 1 + action.followers())
    }

    /// `None` for a feature that the game does not know.
    fn perform(&mut self, action: &Action, bytes: &[u8]) -> Option<()> {
        match action {
            Action::Properties { feature, first, items, properties, .. } => {
                self.properties(feature.feature()?, (*first, items.value), properties, bytes);
            }
            Action::SpriteSets { feature, first, sets, size } if self.stage == Stage::Activation => {
                // Sets without sprites take no room in the file, but do take time.
                let has_time = size.value > 0 || self.spend(sets.value as usize);
                if has_time {
                    let numbers = *first..first + sets.value;
                    self.ids.define_sets(feature.feature()?, numbers, size.value as u16, self.record);
                }
            }
            Action::Group { feature, id, group } => self.group(feature.feature()?, id.byte(), group),
            Action::Graphics { feature, is_override, ids, cargos, default } => {
                self.graphics(feature.feature()?, *is_override, ids, cargos, *default);
            }
            Action::Strings { feature, generic, strings } => self.strings(feature.feature(), *generic, strings),
            Action::Translations { grf, strings } => self.translations(grf.value, strings),
            Action::TownNames { id, names, parts } => {
                if let Err(missing) = self.current_mut().town_names.add(id.byte(), !names.is_empty(), parts) {
                    self.disable(Fault::Malformed, format!("no earlier town names have the id {missing}"));
                }
            }
            &Action::ReplaceAdded { kind, count, offset } if self.stage == Stage::Activation => {
                self.replace_added(kind, count, offset);
            }
            Action::ReplaceBase(runs) if self.stage == Stage::Activation => self.replace_base(runs),
            &Action::Sounds(count) if self.stage == Stage::Activation => self.sounds(count),
            Action::Patch(patches) => self.patch(patches),
            Action::Identity { version, .. } => self.identify(version.byte()),
            Action::Message(message) => self.message(message),
            Action::Deactivate(grfids) => grfids.iter().for_each(|grfid| self.deactivate(grfid.value)),
            _ => {}
        }
        Some(())
    }

    fn identify(&mut self, version: u8) {
        let is_first_pass = self.stage == Stage::Init;
        if is_first_pass && self.current().status != Status::Unknown {
            return self.disable(Fault::Malformed, "it has a second Action 8");
        }
        self.ids.version = version;
        let grf = self.current_mut();
        grf.grf_version = version;
        grf.status = if is_first_pass { Status::Initialised } else { Status::Active };
    }

    fn current(&self) -> &Grf {
        &self.world.grfs[self.grf]
    }

    fn current_mut(&mut self) -> &mut Grf {
        &mut self.world.grfs[self.grf]
    }
}

/// Productions aside, since they name cargos, which the game checks as it loads.
fn is_about_answers(action: &[u8]) -> bool {
    match *action {
        [0x02, feature, _, kind, ..] => feature != Feature::Industries.number() || kind >= 0x80,
        [0x03 | 0x04 | 0x0F, ..] => true,
        _ => false,
    }
}

impl Stage {
    /// Whether this pass looks at an action at all.
    #[inline]
    fn reads(self, action: &[u8]) -> bool {
        match *action {
            // These say how many sprites follow.
            [0x01 | 0x05 | 0x0A | 0x11 | 0x12, ..] => true,
            [0x06 | 0x08 | 0x09 | 0x0B | 0x0D | 0x0E, ..] => self >= Stage::Init,
            [0x0F, ..] => self == Stage::Init,
            [0x07, ..] => self >= Stage::Reserve,
            [0x00, feature, ..] => match Feature::from_number(feature) {
                Some(Feature::Cargos) => self == Stage::Reserve,
                Some(Feature::Globals | Feature::RailTypes | Feature::RoadTypes | Feature::TramTypes) => {
                    self >= Stage::Reserve
                }
                _ => self == Stage::Activation,
            },
            // Only JGR's patchpack has a use for the graphics of signals.
            [0x02 | 0x03, feature, ..] if feature == Feature::Signals.number() => false,
            // Comments, labels and Action 14 put nothing into the model.
            [0x0C | 0x10 | 0x14, ..] => false,
            _ => self == Stage::Activation,
        }
    }
}
