//! One item in two games: the ways in which it can stand, and how a question is put to it on each side.

use super::fingerprints::{Fingerprints, mixed};
use super::seen::{Seen, seen, stored};
use super::{Disagreement, layouts, option};
use crate::game::{
    Consist, Event, Given, ItemId, Question, Read, Root, Runner, Situation, Slot, Subject, Thing, Unit, Whose,
};
use crate::grf::actions::{Action, decode};
use crate::inspect::run::asks::Ask;
use crate::inspect::run::choices::Game;
use crate::spec::{Feature, PURCHASE_SLOT, Role, special};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Posture {
    Offered,
    Built,
    /// Behind another vehicle, so that its parent is not itself.
    Towed,
    Loading,
}

/// How one item is asked, the same on both sides.
pub struct Stance {
    pub posture: Posture,
    slot: Slot,
    /// For a built vehicle, each side's consist and the position in it.
    consists: Option<[(Consist, usize); 2]>,
    options: Vec<String>,
}

/// What a comparison of two items in one game needs.
pub struct Pair<'p> {
    pub games: &'p [Game<'p>; 2],
    pub items: [ItemId; 2],
    pub prints: &'p [Fingerprints; 2],
    pub languages: &'p [u8],
}

impl Pair<'_> {
    /// Each first group of one side, with its slot. That of a livery also has the ids of its engines.
    fn roots(&self, side: usize) -> Vec<(Slot, Vec<u16>, Root)> {
        let world = &self.games[side].world;
        let liveries = if let ItemId::Vehicle(id) = self.items[side] { &world.vehicles[id].liveries[..] } else { &[] };
        let own = world.item(self.items[side]).roots.iter().map(|&(slot, root)| (slot, Vec::new(), root));
        Vec::from_iter(own.chain(liveries.iter().map(|livery| {
            let engines = livery.engines.iter().map(|&engine| world.vehicles[engine].item.id);
            (livery.slot, engines.collect(), livery.root)
        })))
    }

    /// A hash of the item's id and of all its groups on both sides.
    pub fn fingerprint(&self) -> u64 {
        let item = self.games[0].world.item(self.items[0]);
        let roots = [0, 1].map(|side| {
            let print = |(slot, engines, root)| (slot, engines, self.prints[side].of_root(Some(root)));
            Vec::from_iter(self.roots(side).into_iter().map(print))
        });
        mixed((item.feature, item.id, roots))
    }

    /// Whether both have the same slots and liveries, and the first groups of each pass a test.
    pub fn all_roots(&self, mut test: impl FnMut([Root; 2]) -> bool) -> bool {
        let [before, after] = [0, 1].map(|side| self.roots(side));
        before.len() == after.len()
            && before
                .iter()
                .zip(&after)
                .all(|(one, other)| (one.0, &one.1) == (other.0, &other.1) && test([one.2, other.2]))
    }

    /// A vehicle's cargo also chooses its slot, and each cargo with a slot is tried for real.
    pub fn can_happen(&self, ask: &Ask, situation: &Situation) -> bool {
        let (game, item) = (&self.games[0], self.games[0].world.item(self.items[0]));
        // The Action 3 is asked, since the item itself has no slot for a cargo that this game lacks.
        let names_cargo = |&(_, root): &(Slot, Root)| {
            let bytes = game.world.action_bytes(root.grf, &game.files[root.grf.index()].records, root.record);
            let action = decode(bytes, game.world.grfs[root.grf].grf_version, &[]).action;
            matches!(action, Action::Graphics { cargos, .. } if cargos.iter().any(|cargo| cargo.0.byte() != PURCHASE_SLOT))
        };
        let has_slots = item.feature.is_vehicle() && item.roots.iter().any(names_cargo);
        let is_cargo =
            |given: &Given| (given.number, given.whose) == (special::CARGO, Whose::Own) && given.field & 0xFF != 0;
        !has_slots || ask.role == Role::Default || !situation.given.iter().any(is_cargo)
    }

    pub fn stances(&self) -> Vec<Stance> {
        let items = [0, 1].map(|side| self.games[side].world.item(self.items[side]));
        let mut slots = vec![Slot::Default, Slot::Purchase];
        // The engines behind which it has a livery, by their ids.
        let mut engines = Vec::new();
        for (side, item) in items.iter().enumerate() {
            slots.extend(item.roots.iter().map(|root| root.0));
            if let ItemId::Vehicle(id) = self.items[side] {
                let vehicles = &self.games[side].world.vehicles;
                let liveries = vehicles[id].liveries.iter().filter(|_| vehicles[id].is_on_ground());
                engines.extend(liveries.flat_map(|livery| {
                    livery.engines.iter().map(|&engine| (livery.slot, Some(vehicles[engine].item.id)))
                }));
            }
        }
        let is_train = items[0].feature == Feature::Trains;
        let towed = is_train.then_some((Slot::Default, Some(items[0].id)));
        let mut known = Vec::new();
        let mut stances = Vec::new();
        for (slot, engine) in slots.into_iter().map(|slot| (slot, None)).chain(engines).chain(towed) {
            if !known.contains(&(slot, engine)) {
                known.push((slot, engine));
                let postures: &[Posture] = match (slot, engine) {
                    (Slot::Purchase, _) => &[Posture::Offered],
                    (_, Some(_)) => &[Posture::Towed],
                    _ if items[0].feature.is_vehicle() => &[Posture::Built, Posture::Loading],
                    _ => &[Posture::Built],
                };
                stances.extend(postures.iter().map(|&posture| self.stance(posture, slot, engine)));
            }
        }
        stances
    }

    fn stance(&self, posture: Posture, slot: Slot, engine: Option<u16>) -> Stance {
        let cargo = if let Slot::Cargo(cargo) = slot { Some(cargo) } else { None };
        let (noun, id) =
            (self.games[0].world.item(self.items[0]).feature.info().noun, self.games[0].world.item(self.items[0]).id);
        let mut options = vec![option("item", format!("{noun} {id}"))];
        options.extend(engine.map(|engine| option("consist", format!("{noun} {engine},{noun} {id}"))));
        options.extend(cargo.map(|cargo| option("cargo", self.games[0].cargo_label(cargo))));
        options.extend(
            [(Posture::Offered, "--purchase"), (Posture::Loading, "--loading")]
                .iter()
                .filter(|flag| flag.0 == posture)
                .map(|flag| flag.1.to_owned()),
        );
        let build = |side: usize| {
            let (game, ItemId::Vehicle(vehicle)) = (&self.games[side], self.items[side]) else { return None };
            let ahead = engine
                .map(|engine| game.world.vehicle_of(game.main, game.world.vehicles[vehicle].item.feature, engine));
            let units = Vec::from_iter(
                ahead.into_iter().chain([Some(vehicle)]).flatten().map(|vehicle| Unit { vehicle, cargo }),
            );
            let consist = Runner::new(&game.world, &Situation::default()).build(&units);
            let position = consist.parts.iter().rposition(|part| part.role == crate::game::Role::Head)?;
            Some((consist, position))
        };
        let consists = build(0).zip(build(1)).map(<[_; 2]>::from).filter(|_| posture != Posture::Offered);
        options
            .extend(consists.as_ref().filter(|_| engine.is_some()).map(|consists| option("position", consists[0].1)));
        Stance { posture, slot, consists, options }
    }

    fn subject<'s>(&self, side: usize, stance: &'s Stance) -> Subject<'s> {
        match (&stance.consists, self.items[side]) {
            (Some(consists), _) => Subject::Built(&consists[side].0, consists[side].1),
            (None, ItemId::Vehicle(id)) => Subject::Offered(id),
            (None, item) => Subject::Thing(Thing { item, is_built: stance.posture != Posture::Offered }),
        }
    }

    pub fn root(&self, side: usize, stance: &Stance) -> Option<Root> {
        let world = &self.games[side].world;
        match self.subject(side, stance) {
            Subject::Thing(thing) => world.item(thing.item).root_or_default(stance.slot),
            vehicle => Runner::new(world, &Situation::default()).vehicle_root(vehicle),
        }
    }

    pub fn ask(&self, runner: &mut Runner, side: usize, stance: &Stance, ask: &Ask) -> Vec<Seen> {
        let (game, item) = (&self.games[side], self.games[side].world.item(self.items[side]));
        let is_pointless = stance.posture == Posture::Loading && ask.role != Role::Default
            || ask.is_since_8 && game.world.grfs[game.main].grf_version < 8
            || !ask.can_be_asked[usize::from(stance.posture == Posture::Offered)];
        if is_pointless || ask.mask_bit.is_some_and(|bit| !item.has_callback_bit(bit)) {
            return Vec::new();
        }
        runner.trace = Some(Vec::new());
        let of_variable = |number| {
            runner
                .situation
                .given
                .iter()
                .filter(|given| given.number == number)
                .fold(0, |value, given| value & !given.field | given.bits)
        };
        let mut info = [special::CALLBACK_INFO_1, special::CALLBACK_INFO_2].map(of_variable);
        let mut root = self.root(side, stance);
        match (ask.role, self.items[side]) {
            (Role::Property(number), _) => info[0] = number.into(),
            (Role::Rotor, ItemId::Vehicle(id)) => root = game.world.vehicles[id].livery(Slot::Default, id),
            (Role::Production(reason), ItemId::Industry(index)) => {
                let produced = runner.produce(index, reason, info[0]);
                // Where the production stands in the file, and what the game ignores of it, make no difference.
                let produced = produced.map(|all| crate::game::Produced { ignored: Vec::new(), last_record: 0, ..all });
                let produced = produced.filter(|produced| *produced != Default::default());
                return produced.map(Seen::Produced).into_iter().chain(stored(runner)).collect();
            }
            _ => {}
        }
        let question = Question { subject: self.subject(side, stance), grf: game.main, callback: ask.number, info };
        if let (Role::Default, layouts @ [_, ..]) = (ask.role, layouts::of(&game.world, self.items[side])) {
            let ask = |runner: &mut Runner, first| runner.ask(root, &Question { info: [first, info[1]], ..question });
            return layouts::of_station(runner, item, layouts, ask);
        }
        let answer = runner.ask(root, &question);
        seen(runner, answer, ask.number, ask.wants_text.then_some((game.main, self.languages)))
    }

    pub fn disagreement(
        &self,
        stance: &Stance,
        ask: &Ask,
        situation: &Situation,
        traces: &[Vec<Event>; 2],
        seen: [Option<&Seen>; 2],
    ) -> Box<Disagreement> {
        let shown =
            [0, 1].map(|side| seen[side].map_or("gives nothing".to_owned(), |seen| seen.shown(&self.games[side])));
        let mut found = Disagreement::new(Some(self.games[0].title(self.items[0])), ask.name.clone(), shown);
        (found.before.way, found.after.way) = (self.games[0].way(&traces[0]), self.games[1].way(&traces[1]));
        found.options = [&stance.options[..], &[option("callback", &ask.name)]].concat();
        let is_given = |read: &Read| {
            let whose = if read.of_parent { Whose::Parent } else { Whose::Own };
            situation.given.iter().any(|given| {
                given.number == read.number
                    && given.field & read.field != 0
                    && (given.whose == whose || given.whose == Whose::Own)
            })
        };
        for (side, event) in (0..2).flat_map(|side| traces[side].iter().map(move |event| (side, event))) {
            if let Event::Read(read) = event
                && let (name, Some(value)) = self.games[side].name_of(read)
                && is_given(read)
            {
                let set = option("set", format!("{name}={value}"));
                found.options.extend((!found.options.contains(&set)).then_some(set));
            }
        }
        found
    }
}
