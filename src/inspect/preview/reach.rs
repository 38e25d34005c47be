//! All that an item's switches can lead to, whatever the variables: the sprites that it can show, and what it reads.

use crate::game::{ItemId, PlannedTile, Read, Runner, Situation};
use crate::graph::{GroupId, Kind, Operand, SpriteSet, Target};
use crate::inspect::run::Game;
use crate::spec::originals::house;
use crate::spec::{Feature, special};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Reach {
    sets: Vec<SpriteSet>,
    reads: FxHashSet<Read>,
}

/// The item itself, and its tiles or its articulated parts.
fn parts(game: &Game, id: ItemId) -> Vec<ItemId> {
    let (world, item) = (&game.world, game.world.item(id));
    let mut parts = vec![id];
    if let ItemId::Vehicle(id) = id {
        parts.extend(Runner::new(world, &Situation::default()).offer(id).parts.into_iter().map(ItemId::Vehicle));
    } else if item.feature == Feature::Houses {
        let further = 1..=house::further_tiles(item.house_size());
        let is_tile = |&index: &usize| {
            let other = &world.others[index];
            (other.feature, other.grf) == (item.feature, item.grf) && further.contains(&other.id.wrapping_sub(item.id))
        };
        parts.extend((0..world.others.len()).filter(is_tile).map(ItemId::Other));
    }
    let tiles = world.plans.get(&id).into_iter().flat_map(|plans| plans.tile_layouts.iter().flatten());
    parts.extend(tiles.filter_map(|tile| if let PlannedTile::Own(id) = tile.1 { Some(id) } else { None }));
    parts
}

impl Reach {
    pub fn of(game: &Game, id: ItemId) -> Reach {
        let (world, groups) = (&game.world, &game.world.grfs[game.main].groups);
        let mut roots = Vec::new();
        for part in parts(game, id) {
            roots.extend(world.item(part).roots.iter().map(|root| root.1));
            if let ItemId::Vehicle(part) = part {
                roots.extend(world.vehicles[part].liveries.iter().map(|livery| livery.root));
            }
        }
        let own_roots = roots.iter().filter(|root| root.grf == game.main);
        let mut waiting: Vec<Target<u32>> = own_roots.map(|root| Target::Group(root.group)).collect();
        let (mut reach, mut seen) = (Reach::default(), FxHashSet::<GroupId<u32>>::default());
        while let Some(target) = waiting.pop() {
            let group = match target {
                Target::Group(id) if seen.insert(id) => &groups.all[id],
                Target::Sprites(set) => {
                    reach.sets.push(set);
                    continue;
                }
                _ => continue,
            };
            match group.kind {
                Kind::Switch(switch) => {
                    waiting.extend(groups.cases[switch.cases].iter().map(|case| case.choice.target));
                    waiting.push(switch.default.target);
                    let (info, of_parent) = (group.feature.info(), switch.of_parent);
                    for term in &groups.terms[switch.terms] {
                        match term.operand {
                            Operand::Procedure(called) => waiting.extend(called.map(Target::Group)),
                            Operand::Variable(number, parameter) => {
                                // The variables with lower numbers are global.
                                let scope = if of_parent { info.parent_scope } else { info.own_scope };
                                let scope = scope.filter(|_| number >= special::POSITION);
                                let of_parent = of_parent && scope.is_some();
                                let field = term.mask.wrapping_shl(term.shift);
                                let read =
                                    Read { scope, of_parent, number, parameter, field, value: None, is_default: true };
                                reach.reads.insert(read);
                            }
                        }
                    }
                }
                Kind::Random(random) => waiting.extend(groups.choices[random.choices].iter().map(|it| it.target)),
                Kind::Sets(lists) => {
                    waiting.extend(lists.iter().flat_map(|&list| &groups.choices[list]).map(|it| it.target))
                }
                Kind::Layout(parts) => reach.sets.extend(groups.parts[parts].iter().filter_map(|part| part.set)),
                Kind::Production(_) => {}
            }
        }
        reach
    }

    /// Sorted runs of records: the first of each, and its end.
    pub fn sprites(mut self) -> Vec<[u32; 2]> {
        self.sets.sort_unstable_by_key(|set| set.first);
        let mut runs: Vec<[u32; 2]> = Vec::new();
        for set in self.sets {
            let end = set.first + u32::from(set.count);
            match runs.last_mut() {
                Some(run) if set.first <= run[1] => run[1] = run[1].max(end),
                _ => runs.push([set.first, end]),
            }
        }
        runs
    }

    /// The names of the variables that tell of the game, rather than of the question or of the NewGRF itself.
    pub fn variables(&self, game: &Game) -> BTreeSet<String> {
        let is_of_game = |read: &&Read| {
            ![
                special::CALLBACK,
                special::CONSTANT,
                special::INDIRECT,
                special::LAST_RESULT,
                special::TEMPORARY,
                special::PARAMETER,
            ]
            .contains(&read.number)
        };
        self.reads.iter().filter(is_of_game).map(|read| game.name_of(read).0).collect()
    }
}
