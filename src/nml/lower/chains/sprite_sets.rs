//! Action 1, which holds sprite sets, and the numbers of those.

use crate::nml::lower::Lowerer;
use crate::nml::lower::output::draft::Draft;
use crate::nml::lower::output::{Action, Body, Skip};
use crate::nml::lower::report::Report;
use crate::nml::model::{self, BlockId, BlockKind, Model};
use crate::source::{List, Span};
use crate::spec::{Departure, Drawing, Feature};
use rustc_hash::FxHashMap;

/// The game reads a set's number as a callback's result from 0x8000 on, and since release 15 from 0x7FFE on.
const SETS: usize = 0x7FFE;
/// A layout has 14 bits for a set's number.
const LAYOUT_SETS: usize = 0x3FFF;

/// Sets of one size with consecutive numbers: one Action 1.
pub struct Run {
    pub feature: Feature,
    first: usize,
    size: usize,
    /// Each with its name.
    pub sets: Vec<(List<model::Sprite>, Span)>,
}

impl Run {
    /// One set without sprites.
    pub fn empty(feature: Feature) -> Run {
        Run { feature, first: 0, size: 0, sets: vec![Default::default()] }
    }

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
    /// The numbers of the features for which a set's number has come to mean another.
    pub renumbered: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Placed {
    /// A set that is used again after its run has ended is written again, but keeps its first number.
    number: u16,
    last_run: usize,
}

pub fn sprites_of(model: &Model, set: BlockId) -> Option<List<model::Sprite>> {
    if let BlockKind::SpriteSet(sprites) = model.blocks[set].kind { Some(model.sprite_lists[sprites]) } else { None }
}

impl Sets {
    /// Gives numbers to the sets that one Action 2 needs.
    fn place(
        &mut self,
        sets: &[BlockId],
        feature: Feature,
        model: &Model,
        actions: &mut Vec<Action>,
        report: &mut Report,
    ) {
        let room = if feature.info().drawing == Drawing::Layouts { LAYOUT_SETS } else { SETS };
        let slot = feature as usize;
        let mut next = self.open[slot].map_or(0, |run| self.runs[run].first + self.runs[run].sets.len());
        let is_open =
            |set: &&BlockId| self.placed.get(&(feature, **set)).map(|placed| placed.last_run) == self.open[slot];
        if next + sets.len() > room && next + sets.len() - sets.iter().take_while(is_open).count() > room {
            // An Action 2 holds on to its sprites once it is read, so the numbers can start again.
            self.start_again(feature);
            next = 0;
            // nmlc cannot build more sets than layouts have room for.
            if room == SETS {
                report.depart(Departure::SpriteSetNumbers);
            }
        }
        for &set in sets {
            let sprites = sprites_of(model, set).unwrap_or_default();
            let Sets { runs, open, placed, .. } = self;
            let run = *open[slot].take().filter(|&run| runs[run].size == sprites.len()).get_or_insert_with(|| {
                actions.push(Action { body: Body::Sets(runs.len()), skip: Skip::NEEDLESS });
                runs.push(Run { feature, first: next, size: sprites.len(), sets: Vec::new() });
                runs.len() - 1
            });
            open[slot] = Some(run);
            let place = placed.entry((feature, set)).or_insert(Placed { number: next as u16, last_run: usize::MAX });
            if std::mem::replace(&mut place.last_run, run) != run {
                runs[run].sets.push((sprites, model.blocks[set].name.span));
                next += 1;
            }
        }
    }

    /// For when the numbers run out, or an `nfo` block has given some of them to other sprites.
    pub fn start_again(&mut self, feature: Feature) {
        if self.open[usize::from(feature.number())].take().is_some() {
            self.placed.retain(|&(user, _), _| user != feature);
            self.renumbered.extend(Some(feature.number()).filter(|number| !self.renumbered.contains(number)));
        }
    }

    pub fn number(&self, set: BlockId, feature: Feature) -> u16 {
        self.placed.get(&(feature, set)).map_or(0, |placed| placed.number)
    }

    pub fn has_any(&self, feature: Feature) -> bool {
        self.open[feature as usize].is_some()
    }
}

impl Lowerer<'_> {
    pub fn place_sets(&mut self, sets: &[BlockId], feature: Feature) {
        for &set in
            sets.iter().filter(|&&set| sprites_of(self.model, set).is_some_and(|sprites| sprites.len() > 0xFFFF))
        {
            self.report.error("limit", format!("`{}` has more than 65535 sprites", self.block_name(set)));
        }
        self.chains.sets.place(sets, feature, self.model, &mut self.out.actions, &mut self.report);
    }
}
