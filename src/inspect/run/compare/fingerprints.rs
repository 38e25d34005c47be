//! A hash for each group, which two groups share only if they answer alike in every situation.

use crate::game::Root;
use crate::graph::{Case, Choice, GroupId, Kind, Operand, SpriteSet, Target};
use crate::inspect::run::choices::Game;
use crate::spec::special;
use std::hash::{Hash, Hasher};

/// Quick, and good enough where nobody is trying to make two groups collide.
type Mixer = rustc_hash::FxHasher;

pub struct Fingerprints {
    groups: Vec<u64>,
    /// Of the translation tables, on which any variable may depend.
    pub tables: u64,
    /// Of all strings, on which only the answers with texts depend.
    pub strings: u64,
}

impl Fingerprints {
    /// `pictures` has a hash for each record.
    pub fn new(game: &Game, pictures: &[u64]) -> Fingerprints {
        let (world, grf) = (&game.world, &game.world.grfs[game.main]);
        let (all, mut groups) = (&grf.groups, Vec::<u64>::with_capacity(grf.groups.all.len()));
        let of_set = |set| of_set(pictures, set);
        for group in all.all.iter() {
            let of_choice = |choice: &Choice<u32>| match choice.target {
                Target::Group(next) => (0, groups[next.index()]),
                Target::Sprites(set) => (1, of_set(set)),
                Target::Result(number) => (2, number.into()),
                Target::Computed => (3, 0),
                Target::Failed => (4, 0),
            };
            let mut mixer = Mixer::default();
            std::mem::discriminant(&group.kind).hash(&mut mixer);
            match group.kind {
                Kind::Switch(switch) => {
                    (switch.of_parent, switch.size, of_choice(&switch.default)).hash(&mut mixer);
                    for term in &all.terms[switch.terms] {
                        let operand = match term.operand {
                            Operand::Variable(special::PARAMETER, number) => {
                                (special::PARAMETER, grf.parameter(number).into())
                            }
                            Operand::Variable(special::INDIRECT, 0x7F) => (special::INDIRECT, mixed(&grf.parameters)),
                            Operand::Variable(number, parameter) => (number, parameter.into()),
                            Operand::Procedure(called) => {
                                (special::PROCEDURE, called.map_or(0, |called| groups[called.index()]))
                            }
                        };
                        let adjust = term.adjust.map(|adjust| (adjust.add, adjust.divisor, adjust.remainder));
                        (term.operator as u8, operand, term.shift, term.mask, adjust).hash(&mut mixer);
                    }
                    // Ranges that meet and lead the same way count as one.
                    let goes_on = |one: &Case<u32>, next: &Case<u32>| {
                        (one.low..next.high).contains(&one.high)
                            && one.high + 1 == next.low
                            && of_choice(&one.choice) == of_choice(&next.choice)
                    };
                    for run in all.cases[switch.cases].chunk_by(goes_on) {
                        (run[0].low, run[run.len() - 1].high, of_choice(&run[0].choice)).hash(&mut mixer);
                    }
                }
                Kind::Random(random) => {
                    (random.of_parent, random.counting, random.triggers, random.needs_all_triggers, random.first_bit)
                        .hash(&mut mixer);
                    all.choices[random.choices].iter().for_each(|choice| of_choice(choice).hash(&mut mixer));
                }
                Kind::Sets(lists) => {
                    lists[0].len().hash(&mut mixer);
                    lists
                        .iter()
                        .flat_map(|&list| &all.choices[list])
                        .for_each(|choice| of_choice(choice).hash(&mut mixer));
                }
                Kind::Layout(_) | Kind::Production(_) => {
                    // Its own id is no part of what it does.
                    world.action_bytes(game.main, &game.files[0].records, group.record).get(3..).hash(&mut mixer);
                    let parts = if let Kind::Layout(parts) = group.kind { &all.parts[parts] } else { &[] };
                    parts
                        .iter()
                        .for_each(|part| [part.set, part.palette_set].map(|set| set.map(of_set)).hash(&mut mixer));
                }
            }
            groups.push(mixer.finish());
        }
        let strings = world.strings.each().map(mixed).fold(0, u64::wrapping_add);
        let badges = Vec::from_iter(grf.badge_table.iter().map(|&badge| world.badges.label(badge)));
        Fingerprints { groups, tables: mixed((&grf.tables, badges, grf.grf_version)), strings }
    }

    pub fn of_group(&self, group: GroupId<u32>) -> u64 {
        self.groups[group.index()]
    }

    pub fn of_root(&self, root: Option<Root>) -> u64 {
        root.map_or(0, |root| mixed((self.of_group(root.group), self.tables, self.strings)))
    }
}

pub fn of_set(pictures: &[u64], set: SpriteSet) -> u64 {
    mixed(pictures.get(set.first as usize..set.first as usize + usize::from(set.count)))
}

pub fn mixed(value: impl Hash) -> u64 {
    let mut mixer = Mixer::default();
    value.hash(&mut mixer);
    mixer.finish()
}
