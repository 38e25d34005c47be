//! Action 1, which holds sprite sets, and the Action 2s that simply choose among them.

use super::Lowerer;
use super::draft::{Action, Body, Draft, Skip};
use super::link::GroupId;
use crate::grf::actions::encode;
use crate::nml::model::{self, BlockId, BlockKind, View};
use crate::source::{List, Span};
use crate::spec::{Departure, Drawing, Feature};
use rustc_hash::FxHashMap;

/// The game reads a set's number as a callback's result from 0x8000 on, and since release 15 from 0x7FFE on.
const SETS: usize = 0x7FFE;
/// A layout has 14 bits for a set's number.
const LAYOUT_SETS: usize = 0x3FFF;

/// Sets of one size with consecutive numbers: one Action 1.
pub struct Run {
    feature: Feature,
    first: usize,
    size: usize,
    /// Each with its name.
    pub sets: Vec<(List<model::Sprite>, Span)>,
}

impl Run {
    pub fn header(&self) -> Draft {
        let mut draft = Draft::default();
        draft.byte(0x01).byte(self.feature.number());
        match u8::try_from(self.sets.len()) {
            Ok(count) if self.first == 0 => draft.byte(count),
            _ => draft.byte(0).extended(self.first as u16).extended(self.sets.len() as u16),
        };
        draft.extended(self.size as u16);
        draft
    }
}

#[derive(Default)]
pub struct Sets {
    pub runs: Vec<Run>,
    /// The run that each feature's next set may join.
    open: [Option<usize>; Feature::ALL.len()],
    placed: FxHashMap<(Feature, BlockId), Placed>,
}

#[derive(Clone, Copy)]
struct Placed {
    /// A set that is used again after its run has ended is written again, but keeps its first number.
    number: u16,
    last_run: usize,
}

impl Lowerer<'_> {
    fn sprites_of(&self, set: BlockId) -> Option<List<model::Sprite>> {
        if let BlockKind::SpriteSet(sprites) = self.model.blocks[set].kind {
            Some(self.model.sprite_lists[sprites])
        } else {
            None
        }
    }

    /// Gives numbers to the sets that one Action 2 needs.
    pub(super) fn place_sets(&mut self, sets: &[BlockId], feature: Feature) {
        let room = if feature.info().drawing == Drawing::Layouts { LAYOUT_SETS } else { SETS };
        let slot = usize::from(feature.number());
        let mut next = self.sets.open[slot].map_or(0, |run| self.sets.runs[run].first + self.sets.runs[run].sets.len());
        let is_open = |set: &&BlockId| {
            self.sets.placed.get(&(feature, **set)).map(|placed| placed.last_run) == self.sets.open[slot]
        };
        if next + sets.len() > room && next + sets.len() - sets.iter().take_while(is_open).count() > room {
            // An Action 2 holds on to its sprites once it is read, so the numbers can start again.
            self.sets.placed.retain(|&(user, _), _| user != feature);
            (self.sets.open[slot], next) = (None, 0);
            // nmlc cannot build more sets than layouts have room for.
            if room == SETS {
                self.depart(Departure::SpriteSetNumbers);
            }
        }
        for &set in sets {
            let sprites = self.sprites_of(set).unwrap_or_default();
            if sprites.len() > 0xFFFF {
                self.error("limit", format!("`{}` has more than 65535 sprites", self.block_name(set)));
            }
            let Sets { runs, open, placed } = &mut self.sets;
            let run = *open[slot].take().filter(|&run| runs[run].size == sprites.len()).get_or_insert_with(|| {
                self.actions.push(Action { body: Body::Sets(runs.len()), skip: Skip::NEEDLESS });
                runs.push(Run { feature, first: next, size: sprites.len(), sets: Vec::new() });
                runs.len() - 1
            });
            open[slot] = Some(run);
            let place = placed.entry((feature, set)).or_insert(Placed { number: next as u16, last_run: usize::MAX });
            if std::mem::replace(&mut place.last_run, run) != run {
                runs[run].sets.push((sprites, self.model.blocks[set].name.span));
                next += 1;
            }
        }
    }

    pub(super) fn set_number(&self, set: BlockId, feature: Feature) -> u16 {
        self.sets.placed.get(&(feature, set)).map_or(0, |placed| placed.number)
    }

    /// Gives an Action 2 to each sprite set that a block names as a result.
    pub(super) fn direct_sprite_sets(&mut self, references: List<BlockId>, feature: Feature) {
        for &block in &self.model.references[references] {
            if self.sprites_of(block).is_some() {
                self.direct_sprite_set(block, feature);
            }
        }
    }

    pub(super) fn direct_sprite_set(&mut self, set: BlockId, feature: Feature) {
        if feature.info().drawing != Drawing::SpriteSets {
            let message =
                format!("{} cannot be given the sprite set `{}` directly", feature.info().name, self.block_name(set));
            self.error("wrong-feature", message)
                .note("houses, objects, road stops and tiles are drawn with a `spritelayout`");
        } else if self.groups.of(set, feature).is_none() {
            self.place_sets(&[set], feature);
            let group = self.only_set(feature, self.set_number(set, feature));
            self.groups.bind(set, feature, group);
        }
    }

    fn only_set(&mut self, feature: Feature, number: u16) -> GroupId {
        let [moving, loading] =
            [feature != Feature::Stations, feature <= Feature::Stations].map(|has| has.then_some(number));
        self.emit_set_lists(feature, moving.as_slice(), loading.as_slice())
    }

    fn emit_set_lists(&mut self, feature: Feature, first: &[u16], second: &[u16]) -> GroupId {
        let mut draft = self.action_2(feature);
        encode::sets(&mut draft, [first, second].map(|list| list.iter().map(|&number| number.into())));
        self.emit_group(draft)
    }

    pub(super) fn has_sets(&self, feature: Feature) -> bool {
        self.sets.open[usize::from(feature.number())].is_some()
    }

    /// Graphics that are never drawn still need a set to name. `skip` is for the Action 1, if it takes a new one.
    pub(super) fn empty_sprite_set(&mut self, feature: Feature, skip: Skip) -> GroupId {
        if !self.has_sets(feature) {
            let draft = Run { feature, first: 0, size: 0, sets: vec![Default::default()] }.header();
            self.emit(draft, skip);
        }
        self.only_set(feature, 0)
    }

    pub(super) fn sprite_group(&mut self, views: &[View], feature: Feature) -> Option<GroupId> {
        let mut names: Vec<&str> = views.iter().map(|view| &self.names[view.name.symbol]).collect();
        names.sort_unstable();
        let wanted = match feature {
            _ if feature.info().drawing != Drawing::SpriteSets => {
                self.error("wrong-feature", format!("{} cannot use a `spritegroup`", feature.info().name));
                return None;
            }
            _ if feature.is_vehicle() => (names != ["loaded", "loading"]).then_some("`loaded` and `loading`"),
            Feature::Stations => (names.last() != Some(&"lots")
                || names.iter().any(|name| !["little", "lots"].contains(name)))
            .then_some("`lots`, and may have `little`"),
            Feature::Canals | Feature::Cargos | Feature::Airports | Feature::RailTypes => {
                (names != ["default"]).then_some("only `default`")
            }
            _ => None,
        };
        if let Some(wanted) = wanted {
            self.error("missing", format!("a sprite group for {} needs {wanted}", feature.info().name));
        }
        let sets: Vec<BlockId> = views.iter().flat_map(|view| &self.model.references[view.sets]).copied().collect();
        self.place_sets(&sets, feature);
        let [first, second] = [false, true].map(|second| {
            let views =
                views.iter().filter(|view| matches!(&self.names[view.name.symbol], "loading" | "lots") == second);
            views
                .flat_map(|view| &self.model.references[view.sets])
                .map(|&set| self.set_number(set, feature))
                .collect::<Vec<_>>()
        });
        // From 0x80 on, the first count would be read as another kind of action.
        if first.len() > 0x7F || second.len() > 0xFE {
            self.error(
                "limit",
                "a sprite group has room for 127 `loaded` or `little` sets, and 254 `loading` or `lots`",
            );
        }
        Some(self.emit_set_lists(feature, &first, &second))
    }
}
