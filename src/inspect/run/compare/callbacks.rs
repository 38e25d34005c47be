//! Asks each item of two games for each callback. Every group that a question comes to suggests further questions.

use super::fingerprints::Fingerprints;
use super::meanings::{Loaded, Meanings};
use super::probes::{MAX_VARIABLES, Probe, Reading, probes};
use super::seen::{Pictures, Seen, seen, stored};
use super::{Disagreement, Side, Stop, layouts, loaded, option};
use crate::game::{
    Consist, Event, Given, ItemId, Question, Read, Root, Runner, Situation, Slot, Subject, Thing, Unit, Whose,
};
use crate::graph::Kind;
use crate::inspect::run::asks::{Ask, asks};
use crate::inspect::run::choices::Game;
use crate::spec::{Feature, Role, special};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::sync::Arc;

/// A production can go round thousands of times. Answers that take so many events are compared, but not searched between.
const LONG_TRACE: usize = 2000;

pub struct Search<'a> {
    pub pictures: Pictures<'a>,
    pub situations: usize,
    random: fastrand::Rng,
    /// The pairs of roots that have been compared, with how they were asked.
    compared: FxHashSet<([u64; 2], [u32; 2], Posture)>,
    /// The groups that have suggested their questions, each with the group that the other file was in then.
    explored: FxHashSet<(usize, u64, u64)>,
    asks: FxHashMap<Feature, Arc<[Ask]>>,
    meanings: Meanings,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Posture {
    Offered,
    Built,
    /// Behind another vehicle, so that its parent is not itself.
    Towed,
    Loading,
}

/// How one item is asked, the same on both sides.
struct Stance {
    posture: Posture,
    slot: Slot,
    /// For a built vehicle, each side's consist and the position in it.
    consists: Option<[(Consist, usize); 2]>,
    options: Vec<String>,
}

/// What a comparison of two items in one game needs.
struct Pair<'p> {
    games: &'p [Game<'p>; 2],
    items: [ItemId; 2],
    prints: &'p [Fingerprints; 2],
    languages: &'p [u8],
}

impl<'a> Search<'a> {
    pub fn new(sides: [&'a Side<'a>; 2], seed: u64) -> Self {
        let (pictures, random) = (Pictures::new(sides), fastrand::Rng::with_seed(seed));
        Search {
            pictures,
            situations: 0,
            random,
            compared: Default::default(),
            explored: Default::default(),
            asks: Default::default(),
            meanings: Default::default(),
        }
    }

    pub fn items(&mut self, games: &[Game; 2], pairs: &[[ItemId; 2]]) -> Result<(), Stop> {
        let prints = &[0, 1].map(|side| Fingerprints::new(&games[side], &self.pictures.stored[side]));
        let languages = &loaded::languages(games.each_ref());
        for &items in pairs {
            let pair = Pair { games, items, prints, languages };
            let feature = games[0].world.item(items[0]).feature;
            let masks = [0, 1].map(|side| games[side].world.item(items[side]).callback_mask);
            let layouts = [0, 1].map(|side| layouts::fingerprint(layouts::of(&games[side].world, items[side])));
            let is_asked_alike = masks[0] == masks[1] && layouts[0] == layouts[1];
            let has_same_strings = prints[0].strings == prints[1].strings;
            if is_asked_alike && has_same_strings && pair.all_roots(|roots| self.are_alike(&pair, roots, None)) {
                continue;
            }
            for stance in pair.stances() {
                let roots = [0, 1].map(|side| pair.root(side, &stance));
                let prints = [0, 1].map(|side| prints[side].of_root(roots[side]) ^ layouts[side]);
                if self.compared.insert((prints, masks, stance.posture)) {
                    for ask in self.asks.entry(feature).or_insert_with(|| asks(feature).into()).clone().iter() {
                        // The same number can stand for different texts.
                        let is_settled = is_asked_alike
                            && (has_same_strings || !ask.wants_text)
                            && ask.role != Role::Rotor
                            && matches!(roots, [Some(one), Some(other)] if self.are_alike(&pair, [one, other], Some(ask.number)));
                        if !is_settled {
                            self.explore(&pair, &stance, ask)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether they are sure to answer one callback alike, or all, but for the texts of strings.
    fn are_alike(&mut self, pair: &Pair, roots: [Root; 2], callback: Option<u16>) -> bool {
        if pair.prints[0].tables != pair.prints[1].tables {
            return false;
        }
        let [before, after] = [0, 1].map(|side| pair.prints[side].of_group(roots[side].group));
        // The layouts of a station read registers that its groups do not name.
        let is_station = pair.games[0].world.item(pair.items[0]).feature == Feature::Stations;
        if before == after || is_station {
            return before == after;
        }
        let [before, after] = [0, 1].map(|side| {
            let (grf, pictures) = (&pair.games[side].world.grfs[roots[side].grf], &self.pictures.stored[side]);
            self.meanings.of_root(Loaded { grf, prints: &pair.prints[side], pictures }, roots[side].group, callback)
        });
        before.is_some() && before == after
    }

    fn explore(&mut self, pair: &Pair, stance: &Stance, ask: &Ask) -> Result<(), Stop> {
        let mut waiting = VecDeque::from([(Vec::<Given>::new(), Probe::Together(vec![]))]);
        while let Some((base, probe)) = waiting.pop_front() {
            probe.run(|changes| {
                self.situations += 1;
                let given = [&base, changes].concat();
                let situation = Situation { given, is_loading: stance.posture == Posture::Loading };
                let mut runners = pair.games.each_ref().map(|game| Runner::new(&game.world, &situation));
                let answers = [0, 1].map(|side| pair.ask(&mut runners[side], side, stance, ask));
                (0..2).try_for_each(|side| pair.games[side].ended(&runners[side]))?;
                let traces = runners.map(|runner| runner.trace.unwrap_or_default());
                if let Some(index) = self.pictures.difference(&answers).filter(|_| pair.can_happen(ask, &situation)) {
                    let seen = answers.each_ref().map(|seen| seen.get(index));
                    return Err(Stop::from(pair.disagreement(stance, ask, &situation, &traces, seen)));
                }
                for side in 0..2 {
                    let probes = self.suggestions(pair, side, &traces, ask);
                    waiting.extend(probes.into_iter().map(|probe| (situation.given.clone(), probe)));
                }
                let way_out = |event: &Event| {
                    if let Event::Chose { record, at, .. } = *event { Some((record, at)) } else { None }
                };
                Ok((traces[0].len() < LONG_TRACE)
                    .then(|| (answers, Vec::from_iter(traces.iter().flatten().filter_map(way_out)))))
            })?;
        }
        Ok(())
    }

    fn suggestions(&mut self, pair: &Pair, side: usize, traces: &[Vec<Event>; 2], ask: &Ask) -> Vec<Probe> {
        let groups = &pair.games[side].world.grfs[pair.games[side].main].groups;
        let entered = |event: &Event| if let Event::Entered { group, .. } = event { Some(*group) } else { None };
        let mut others = traces[1 - side].iter().filter_map(entered).map(|group| pair.prints[1 - side].of_group(group));
        let (mut readings, mut open, mut all) = (Vec::<Reading>::new(), Vec::new(), Vec::new());
        for event in &traces[side] {
            match *event {
                Event::Entered { group, depth, .. } => {
                    open.truncate(depth as usize);
                    open.push((group, others.next().unwrap_or(0), readings.len()));
                }
                Event::Read(read) if read.value.is_some() && !ask.decides(read.number) => {
                    readings.extend(open.last().map(|&(group, ..)| (read, &groups.all[group])));
                }
                Event::Chose { depth, .. } if open.len() > depth as usize => {
                    let (group, other, first) = open[depth as usize];
                    open.truncate(depth as usize);
                    // A group that reads only registers is steered by what earlier ones have read.
                    let is_fed = matches!(groups.all[group].kind, Kind::Switch(switch) if groups.terms[switch.terms].iter().any(|term| {
                        matches!(term.operand, crate::graph::Operand::Variable(special::TEMPORARY | special::LAST_RESULT, _))
                    }));
                    let own = &readings[if is_fed { 0 } else { first }..];
                    if !own.is_empty() && self.explored.insert((side, pair.prints[side].of_group(group), other)) {
                        let mut distinct = FxHashSet::default();
                        let own = own
                            .iter()
                            .rev()
                            .filter(|(read, _)| distinct.insert(Read { value: None, is_default: false, ..*read }));
                        let own: Vec<Reading> = own.take(MAX_VARIABLES).copied().collect();
                        all.extend(probes(groups, &groups.all[group], &own, &mut self.random));
                    }
                }
                _ => {}
            }
        }
        all
    }
}

impl Pair<'_> {
    /// Whether both have the same slots and liveries, and the first groups of each pass a test.
    fn all_roots(&self, mut test: impl FnMut([Root; 2]) -> bool) -> bool {
        let [before, after] = [0, 1].map(|side| {
            let world = &self.games[side].world;
            let liveries =
                if let ItemId::Vehicle(id) = self.items[side] { &world.vehicles[id].liveries[..] } else { &[] };
            let own = world.item(self.items[side]).roots.iter().map(|&(slot, root)| (slot, Vec::new(), root));
            Vec::from_iter(own.chain(liveries.iter().map(|livery| {
                let engines = livery.engines.iter().map(|&engine| world.vehicles[engine].item.id);
                (livery.slot, engines.collect(), livery.root)
            })))
        });
        before.len() == after.len()
            && before
                .iter()
                .zip(&after)
                .all(|(one, other)| (one.0, &one.1) == (other.0, &other.1) && test([one.2, other.2]))
    }

    /// A vehicle's cargo also chooses its slot, and each cargo with a slot is tried for real.
    fn can_happen(&self, ask: &Ask, situation: &Situation) -> bool {
        const CARGO: u8 = 0x47;
        let item = self.games[0].world.item(self.items[0]);
        let has_slots = item.feature.is_vehicle() && item.roots.iter().any(|root| matches!(root.0, Slot::Cargo(_)));
        let is_cargo = |given: &Given| (given.number, given.whose) == (CARGO, Whose::Own) && given.field & 0xFF != 0;
        !has_slots || ask.role == Role::Default || !situation.given.iter().any(is_cargo)
    }

    fn stances(&self) -> Vec<Stance> {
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
                stances.extend(postures.iter().filter_map(|&posture| self.stance(posture, slot, engine)));
            }
        }
        stances
    }

    fn stance(&self, posture: Posture, slot: Slot, engine: Option<u16>) -> Option<Stance> {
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
        Some(Stance { posture, slot, consists, options })
    }

    fn subject<'s>(&self, side: usize, stance: &'s Stance) -> Subject<'s> {
        match (&stance.consists, self.items[side]) {
            (Some(consists), _) => Subject::Built(&consists[side].0, consists[side].1),
            (None, ItemId::Vehicle(id)) => Subject::Offered(id),
            (None, item) => Subject::Thing(Thing { item, is_built: stance.posture != Posture::Offered }),
        }
    }

    fn root(&self, side: usize, stance: &Stance) -> Option<Root> {
        let world = &self.games[side].world;
        match self.subject(side, stance) {
            Subject::Thing(thing) => world.item(thing.item).root_or_default(stance.slot),
            vehicle => Runner::new(world, &Situation::default()).vehicle_root(vehicle),
        }
    }

    fn ask(&self, runner: &mut Runner, side: usize, stance: &Stance, ask: &Ask) -> Vec<Seen> {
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

    fn disagreement(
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
