//! What the rules about loading share: the game's complaints as findings, and the items and groups that it has kept.

use super::finding::{At, Finding, Findings};
use super::games::Played;
use super::newgrf::NewGrf;
use crate::game::{Complaint, Fault, ItemId, Place, World};
use crate::graph::{Group, Groups, Kind, Operand, Target};
use rustc_hash::FxHashSet;

impl From<Place> for At {
    fn from(Place { record, bytes }: Place) -> At {
        At { record, bytes: Some(bytes).filter(|bytes| !bytes.is_empty()) }
    }
}

impl Complaint {
    pub(super) fn is_error(&self) -> bool {
        self.is_fatal || self.fault == Fault::TooHeavy
    }
}

impl<'a> NewGrf<'a> {
    /// Those of one kind from all games. Each place comes once, with the first game that complains of it.
    pub fn complaints(&self, fault: Fault) -> impl Iterator<Item = (&Played<'a>, &Complaint)> {
        let mut seen = FxHashSet::default();
        let all = self.games().flat_map(|played| played.game.world.complaints.iter().map(move |said| (played, said)));
        // An error stops the build, which a guessed value must not do. `unlimited-setting` warns of those.
        let all = all.filter(|(played, said)| !(played.variant.is_guessed && said.is_error()));
        all.filter(move |(_, said)| said.fault == fault && seen.insert(&said.place))
    }
}

impl Findings {
    /// Reports every complaint of one kind.
    pub fn relay(&mut self, grf: &NewGrf, fault: Fault) {
        grf.complaints(fault).for_each(|(played, said)| _ = self.add_complaint(played, said));
    }

    pub fn add_complaint(&mut self, played: &Played, said: &Complaint) -> &mut Finding {
        let finding = self.add_in(played, said.place.clone(), &said.text);
        if said.is_fatal { finding.note("the game disables the whole NewGRF for this") } else { finding }
    }

    /// Names the game only if the usual one does not have the fault.
    pub fn add_in(&mut self, played: &Played, at: impl Into<At>, message: impl Into<String>) -> &mut Finding {
        let finding = self.add(at, message);
        if played.variant.changes.is_empty() { finding } else { finding.seen_in(played, "") }
    }
}

impl Played<'_> {
    /// The items that the NewGRF has set properties of, with the cargos that it has left without a number.
    pub fn own_items(&self) -> impl Iterator<Item = ItemId> {
        let world = &self.game.world;
        let cargos = (0..crate::game::CargoSet::BITS as u8).map(ItemId::Cargo);
        let all = world.items().filter(|id| !matches!(id, ItemId::Cargo(_))).chain(cargos);
        all.filter(|&id| !world.item(id).places.is_empty())
    }

    pub fn groups(&self) -> &Groups<u32> {
        &self.game.world.grfs[self.game.main].groups
    }
}

/// The first groups of an item's chains, as places among all groups.
pub(super) fn roots(world: &World, id: ItemId) -> impl Iterator<Item = usize> {
    let liveries = if let ItemId::Vehicle(id) = id { &world.vehicles[id].liveries[..] } else { &[] };
    let own = world.item(id).roots.iter().map(|root| root.1);
    own.chain(liveries.iter().map(|livery| livery.root)).map(|root| root.group.index())
}

/// All that a group can lead to or call.
pub(super) fn each_target(groups: &Groups<u32>, group: &Group<u32>, mut each: impl FnMut(Target<u32>)) {
    match group.kind {
        Kind::Switch(switch) => {
            for term in &groups.terms[switch.terms] {
                if let Operand::Procedure(Some(called)) = term.operand {
                    each(Target::Group(called));
                }
            }
            groups.cases[switch.cases].iter().for_each(|case| each(case.choice.target));
            each(switch.default.target);
        }
        Kind::Random(random) => groups.choices[random.choices].iter().for_each(|choice| each(choice.target)),
        Kind::Sets(lists) => {
            lists.iter().flat_map(|&list| &groups.choices[list]).for_each(|choice| each(choice.target))
        }
        Kind::Layout(_) | Kind::Production(_) => {}
    }
}
