//! Sprite sets. Equal ones are shared, unused ones are dropped, and each gets a number that no later set takes over.

use crate::graph::{Graph, SpriteSet};
use crate::grf::actions::Action;
use crate::grf::{Art, Pictures, Program, Record};
use crate::optimise::edits::Edits;
use crate::optimise::extended_byte;
use crate::optimise::flow::Flow;
use crate::source::{Arena, Id};
use crate::spec::{Drawing, Feature};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub type SetId = Id<SpriteSet>;

/// What tells whether two sprites look alike.
#[derive(Clone, Copy)]
pub struct Sprites<'a> {
    pub program: &'a Program,
    pub art: &'a Art,
    pub pictures: &'a Pictures,
}

#[derive(PartialEq, Eq, Hash)]
enum Look<'a> {
    Pictures(Vec<crate::grf::Appearance>),
    Bytes(&'a [u8], bool),
    /// It is like no other.
    Record(usize),
}

pub struct Sets<'a> {
    sprites: Sprites<'a>,
    pub all: Arena<SpriteSet>,
    by_place: FxHashMap<SpriteSet, SetId>,
    by_look: FxHashMap<(Feature, Vec<Look<'a>>), SetId>,
    /// By id, once they are written.
    numbers: Vec<u16>,
}

/// For the other features, a NewGRF can count on from one set into the next.
fn stays_within_a_set(feature: Feature) -> bool {
    feature.is_vehicle() || feature.info().drawing == Drawing::Layouts
}

impl<'a> Sprites<'a> {
    fn look(self, record: usize) -> Look<'a> {
        match self.program.records[record] {
            Record::Sprite(cuts) => {
                let each = cuts.ids().map(|cut| self.pictures.picture(cut).appearance(&self.art.cuts[cut]));
                each.collect::<Option<_>>().map_or(Look::Record(record), Look::Pictures)
            }
            Record::Pseudo(bytes) => Look::Bytes(&self.program.bytes[bytes], false),
            Record::Recolour(bytes, _) => Look::Bytes(&self.program.bytes[bytes], true),
            Record::Sound(_) => Look::Record(record),
        }
    }
}

impl<'a> Sets<'a> {
    pub fn new(sprites: Sprites<'a>) -> Self {
        Sets {
            sprites,
            all: Arena::default(),
            by_place: FxHashMap::default(),
            by_look: FxHashMap::default(),
            numbers: Vec::new(),
        }
    }

    pub fn add(&mut self, feature: Feature, set: SpriteSet, flow: &Flow) -> SetId {
        *self.by_place.entry(set).or_insert_with(|| {
            if !stays_within_a_set(feature) || flow.is_conditional(set.action as usize) {
                return self.all.push(set);
            }
            let looks = (set.first as usize..).take(set.count.into()).map(|record| self.sprites.look(record));
            *self.by_look.entry((feature, looks.collect())).or_insert_with(|| self.all.push(set))
        })
    }

    pub fn number(&self, set: SetId) -> u16 {
        self.numbers[set.index()]
    }

    /// Leaves only the sets that are used in each Action 1. `None` if a feature has more than it has numbers.
    pub fn write(&mut self, is_used: &[bool], graph: &Graph, edits: &mut Edits) -> Option<()> {
        let used = self.all.ids().filter(|id| is_used[id.index()]);
        let used: BTreeMap<(u32, u32), SetId> =
            used.map(|id| ((self.all[id].action, self.all[id].first), id)).collect();
        let mut counts = FxHashMap::<Feature, u16>::default();
        self.numbers = vec![0; self.all.len()];
        for node in &graph.nodes {
            let Some(&Action::SpriteSets { feature, sets, size, .. }) = node.action() else { continue };
            let (feature, action) = (feature.feature()?, node.record as u32);
            let keeps_all =
                !stays_within_a_set(feature) && used.range((action, 0)..=(action, u32::MAX)).next().is_some();
            let next = counts.entry(feature).or_default();
            let first_number = *next;
            // Sets without sprites are all the same.
            for index in 0..if size.value == 0 { 1 } else { sets.value } {
                let first = action + 1 + index * size.value;
                let id = used.get(&(action, first));
                id.into_iter().for_each(|id| self.numbers[id.index()] = *next);
                if id.is_some() || keeps_all {
                    *next += 1;
                } else {
                    (first..first + size.value).for_each(|record| edits.remove(record as usize));
                }
                (*next < if feature.info().drawing == Drawing::Layouts { 0x3FFF } else { 0x7FFE }).then_some(())?;
            }
            let numbers = [first_number, *next - first_number, size.value as u16].map(extended_byte);
            match *next - first_number {
                0 => edits.remove(node.record),
                _ => edits.replace(node.record, &[&[0x01, feature.number(), 0][..], &numbers.concat()].concat()),
            }
        }
        Some(())
    }
}
