//! Keeps any number of Action 2s within reach of a few ids.
//!
//! A shelf is a switch with a range for each of its actions, which can then give up their ids. To reach one again, a
//! small switch computes its number and goes on to the shelf, which reads that as the last result. Shelves are
//! themselves shelved, so the way to an action stays short.

use super::Emitted;
use super::draft::Draft;
use super::link::GroupId;
use super::operand::Operand;
use crate::grf::actions::encode::{self, Terms};
use crate::grf::actions::{Case, Term};
use crate::nml::lower::chains::terms::term;
use crate::spec::{Operator, special};
use rustc_hash::FxHashMap;

/// So many shelves of one level make one of the next.
const BRANCHES: usize = 4;

/// An id, and the numbers of the actions that it leads to.
#[derive(Clone, Copy)]
struct Shelf {
    id: u8,
    first: u32,
    last: u32,
    level: u32,
}

pub struct Shelves {
    /// For each feature, in the order of their numbers.
    by_feature: FxHashMap<u8, Vec<Shelf>>,
    /// Where the last result waits on the way to an action that reads it.
    register: u8,
    /// Whether the source itself reads the last result, which it can do anywhere.
    is_last_result_read: bool,
}

impl Shelves {
    pub fn new(register: u8, is_last_result_read: bool) -> Shelves {
        Shelves { by_feature: FxHashMap::default(), register, is_last_result_read }
    }

    /// Shelves two or more actions of one feature, each with its id. It gives the number of the first, and the ids that
    /// are now free.
    pub fn add(&mut self, out: &mut Emitted, held: &[(GroupId, u8)], written: &mut Vec<GroupId>) -> (u32, Vec<u8>) {
        for &(group, id) in held.iter() {
            if self.restores_last_result(out, group) {
                let restore = term(special::TEMPORARY, Some(self.register.into()), u32::MAX);
                written.push(write_switch(out, group, id, &[restore], &[], id));
            }
        }
        let like = held[0].0;
        let shelves = self.by_feature.entry(out.feature_of(like)).or_default();
        let first = shelves.last().map_or(0, |shelf| shelf.last + 1);
        shelves.extend((first..).zip(held).map(|(first, &(_, id))| Shelf { id, first, last: first, level: 0 }));
        let (mut freed, mut count) = (Vec::new(), held.len());
        while count > 0 {
            let parts = shelves.split_off(shelves.len() - count);
            let whole = Shelf { last: parts[count - 1].last, level: parts[0].level + 1, ..parts[0] };
            let number = term(special::LAST_RESULT, None, u32::MAX);
            written.push(write_switch(out, like, whole.id, &[number], &parts[..count - 1], parts[count - 1].id));
            freed.extend(parts[1..].iter().map(|part| part.id));
            shelves.push(whole);
            let alike = shelves.iter().rev().take_while(|shelf| shelf.level == whole.level).count();
            count = if alike == BRANCHES { BRANCHES } else { 0 };
        }
        (first, freed)
    }

    /// A switch with this id that leads to a shelved action.
    pub fn fetch(&self, out: &mut Emitted, group: GroupId, number: u32, id: u8) -> GroupId {
        let mut shelves = self.by_feature.get(&out.feature_of(group)).into_iter().flatten();
        let shelf = shelves.find(|shelf| number <= shelf.last).map_or(id, |shelf| shelf.id);
        let with = |operator: Operator, constant: u32| Term {
            operator: Some((operator as u8).into()),
            ..term(special::CONSTANT, None, constant)
        };
        let terms = match self.restores_last_result(out, group) {
            true => &[
                term(special::LAST_RESULT, None, u32::MAX),
                with(Operator::StoreTemp, self.register.into()),
                with(Operator::Then, number),
            ][..],
            false => &[term(special::CONSTANT, None, number)],
        };
        write_switch(out, group, id, terms, &[], shelf)
    }

    fn restores_last_result(&self, out: &Emitted, group: GroupId) -> bool {
        self.is_last_result_read || out.groups[group].reads_last_result
    }
}

/// A switch of the same feature and place as `like`.
fn write_switch(
    out: &mut Emitted,
    like: GroupId,
    id: u8,
    terms: &[Term<Operand>],
    ranges: &[Shelf],
    default: u8,
) -> GroupId {
    let mut draft = Draft::default();
    encode::start(&mut draft, out.feature_of(like).into(), id.into());
    let mut started = Terms::start(&mut draft, false, 4);
    terms.iter().for_each(|&term| started.add(&mut draft, term));
    let cases = started.end(&mut draft);
    // Without any range, the game would return the computed value.
    let filler = [Shelf { id: default, first: 0, last: 0, level: 0 }];
    for shelf in if ranges.is_empty() { &filler } else { ranges } {
        cases.add(&mut draft, Case { target: shelf.id.into(), low: shelf.first.into(), high: shelf.last.into() });
    }
    cases.end(&mut draft, default.into());
    out.groups.origin = out.groups[like].origin;
    let bytes = out.keep(&draft, out.groups.origin);
    out.groups.add(&draft, bytes)
}
