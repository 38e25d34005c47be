//! All that an item's switches can lead to, whatever the variables: the sprites that it can show, and what it reads.

use crate::game::{ItemId, PlannedTile, Read, Runner, Situation};
use crate::graph::{GroupId, Groups, Kind, Operand, Target};
use crate::inspect::run::Game;
use crate::spec::originals::house;
use crate::spec::{Feature, special};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// A group that leads to more runs than this has no summary, so that the summaries stay small.
const MAX_RUNS: usize = 32;

/// Records that follow each other: the first, and the end.
type Run = [u32; 2];

/// The sprites that each group leads to. Thousands of items may share switches, which are then followed only once.
pub struct SpriteReach<'a> {
    game: &'a Game<'a>,
    summaries: Vec<Option<Box<[Run]>>>,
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

fn own_groups<'a>(game: &'a Game) -> &'a Groups<u32> {
    &game.world.grfs[game.main].groups
}

/// Where the item's switches start.
fn roots(game: &Game, id: ItemId) -> Vec<Target<u32>> {
    let mut roots = Vec::new();
    for part in parts(game, id) {
        roots.extend(game.world.item(part).roots.iter().map(|root| root.1));
        if let ItemId::Vehicle(part) = part {
            roots.extend(game.world.vehicles[part].liveries.iter().map(|livery| livery.root));
        }
    }
    roots.iter().filter(|root| root.grf == game.main).map(|root| Target::Group(root.group)).collect()
}

/// Adds all that a group chooses from, calls or draws.
fn add_targets(groups: &Groups<u32>, id: GroupId<u32>, targets: &mut Vec<Target<u32>>) {
    match groups.all[id].kind {
        Kind::Switch(switch) => {
            targets.extend(groups.cases[switch.cases].iter().map(|case| case.choice.target));
            targets.push(switch.default.target);
            for term in &groups.terms[switch.terms] {
                if let Operand::Procedure(called) = term.operand {
                    targets.extend(called.map(Target::Group));
                }
            }
        }
        Kind::Random(random) => targets.extend(groups.choices[random.choices].iter().map(|it| it.target)),
        Kind::Sets(lists) => targets.extend(lists.iter().flat_map(|&list| &groups.choices[list]).map(|it| it.target)),
        Kind::Layout(parts) => targets.extend(groups.parts[parts].iter().filter_map(|it| it.set).map(Target::Sprites)),
        Kind::Production(_) => {}
    }
}

/// Sorts runs, and joins those that touch.
fn joined(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort_unstable();
    runs.dedup_by(|run, before| {
        let touches = run[0] <= before[1];
        if touches {
            before[1] = before[1].max(run[1]);
        }
        touches
    });
    runs
}

impl<'a> SpriteReach<'a> {
    pub fn new(game: &'a Game<'a>) -> Self {
        let (groups, mut reach) = (own_groups(game), SpriteReach { game, summaries: Vec::new() });
        // A group can only name earlier ones, so their summaries are ready.
        for id in groups.all.ids() {
            let (mut targets, mut runs) = (Vec::new(), Vec::new());
            add_targets(groups, id, &mut targets);
            let is_known = targets.into_iter().all(|target| reach.add_runs(target, &mut runs).is_ok());
            let runs = is_known.then(|| joined(runs)).filter(|runs| runs.len() <= MAX_RUNS);
            reach.summaries.push(runs.map(Vec::into_boxed_slice));
        }
        reach
    }

    /// It fails with a group that has no summary.
    fn add_runs(&self, target: Target<u32>, runs: &mut Vec<Run>) -> Result<(), GroupId<u32>> {
        match target {
            Target::Sprites(set) => runs.push([set.first, set.first + u32::from(set.count)]),
            Target::Group(id) => {
                runs.extend_from_slice(self.summaries.get(id.index()).and_then(Option::as_deref).ok_or(id)?)
            }
            _ => {}
        }
        Ok(())
    }

    /// Sorted runs of records: the first of each, and its end.
    pub fn of(&self, id: ItemId) -> Vec<Run> {
        let (mut waiting, mut seen, mut runs) = (roots(self.game, id), FxHashSet::default(), Vec::new());
        while let Some(target) = waiting.pop() {
            if let Err(group) = self.add_runs(target, &mut runs)
                && seen.insert(group)
            {
                add_targets(own_groups(self.game), group, &mut waiting);
            }
        }
        joined(runs)
    }
}

/// The names of the variables that an item can read and that tell of the game, rather than of the question or of the
/// NewGRF itself.
pub fn variables(game: &Game, id: ItemId) -> BTreeSet<String> {
    const NOT_OF_GAME: [u8; 6] = [
        special::CALLBACK,
        special::CONSTANT,
        special::INDIRECT,
        special::LAST_RESULT,
        special::TEMPORARY,
        special::PARAMETER,
    ];
    let (groups, mut waiting) = (own_groups(game), roots(game, id));
    let (mut seen, mut reads) = (FxHashSet::default(), FxHashSet::default());
    while let Some(target) = waiting.pop() {
        let group = match target {
            Target::Group(group) if seen.insert(group) => group,
            _ => continue,
        };
        add_targets(groups, group, &mut waiting);
        let Kind::Switch(switch) = groups.all[group].kind else { continue };
        let info = groups.all[group].feature.info();
        for term in &groups.terms[switch.terms] {
            if let Operand::Variable(number, parameter) = term.operand
                && !NOT_OF_GAME.contains(&number)
            {
                // The variables with lower numbers are global.
                let scope = if switch.of_parent { info.parent_scope } else { info.own_scope };
                let scope = scope.filter(|_| number >= special::POSITION);
                let (of_parent, field) = (switch.of_parent && scope.is_some(), term.mask.wrapping_shl(term.shift));
                reads.insert(Read { scope, of_parent, number, parameter, field, value: None, is_default: true });
            }
        }
    }
    reads.iter().map(|read| game.name_of(read).0).collect()
}
