//! A savegame keeps persistent storage, so each register must keep its meaning.
//!
//! A register has moved if a switch that is otherwise the same now uses another. It has another meaning if it is still
//! read, but is filled from none of the variables that filled it before.

use super::super::fingerprints::Fingerprints;
use super::{Breaks, Harm};
use crate::game::ItemId;
use crate::graph::{Choice, GroupId, Groups, Kind, Operand, Switch, Target, Term};
use crate::inspect::run::choices::Game;
use crate::spec::{Operator, special};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

/// Whether it is the parent's, and its number.
type Register = (bool, u32);

/// The graphics that have been compared in an earlier game, or for another item.
#[derive(Default)]
pub struct Compared(FxHashSet<[Vec<u64>; 2]>);

#[derive(Default)]
struct Uses {
    /// By a hash of the switch without its registers, and the term's place in it.
    by_context: BTreeMap<(u64, usize), BTreeSet<Register>>,
    read: BTreeSet<Register>,
    /// The variables that each is filled from.
    filled: BTreeMap<Register, BTreeSet<u8>>,
}

impl Compared {
    pub fn compare(&mut self, games: [&Game; 2], prints: [&Fingerprints; 2], pair: [ItemId; 2], breaks: &mut Breaks) {
        let items = [0, 1].map(|side| games[side].world.item(pair[side]));
        let roots = items.map(|item| Vec::from_iter(item.roots.iter().map(|root| root.1.group)));
        let prints = [0, 1].map(|side| Vec::from_iter(roots[side].iter().map(|&root| prints[side].of_group(root))));
        if items[0].feature.is_vehicle() || prints[0] == prints[1] || !self.0.insert(prints) {
            return;
        }
        let [old, new] = [0, 1].map(|side| Uses::of(&games[side].world.grfs[games[side].main].groups, &roots[side]));
        if let Some(message) = old.moved(&new).or_else(|| old.refilled(&new)) {
            breaks.add(games[0].title(pair[0]), Harm::Storage, message);
        }
    }
}

fn shown((of_parent, number): Register) -> String {
    format!("{}LOAD_PERM({number})", if of_parent { "parent." } else { "" })
}

impl Uses {
    fn of(groups: &Groups<u32>, roots: &[GroupId<u32>]) -> Uses {
        let (mut uses, mut waiting, mut seen) = (Uses::default(), roots.to_vec(), FxHashSet::default());
        while let Some(id) = waiting.pop() {
            let next = |choice: &Choice<u32>| if let Target::Group(next) = choice.target { Some(next) } else { None };
            match groups.all[id].kind {
                _ if !seen.insert(id) => {}
                Kind::Switch(switch) => {
                    uses.add(groups, &switch);
                    let called =
                        |term: &Term<u32>| if let Operand::Procedure(called) = term.operand { called } else { None };
                    waiting.extend(groups.terms[switch.terms].iter().filter_map(called));
                    waiting.extend(
                        groups.cases[switch.cases]
                            .iter()
                            .map(|case| &case.choice)
                            .chain([&switch.default])
                            .filter_map(next),
                    );
                }
                Kind::Random(random) => waiting.extend(groups.choices[random.choices].iter().filter_map(next)),
                _ => {}
            }
        }
        uses
    }

    fn add(&mut self, groups: &Groups<u32>, switch: &Switch<u32>) {
        let terms = &groups.terms[switch.terms];
        let (mut found, mut sources) = (Vec::new(), BTreeSet::new());
        for (index, term) in terms.iter().enumerate() {
            if term.operator == Operator::Then {
                sources.clear();
            }
            match (term.operator, term.operand) {
                (Operator::StorePerm, Operand::Variable(special::CONSTANT, _)) => {
                    self.filled.entry((switch.of_parent, term.mask)).or_default().extend(&sources);
                    found.push((index, (switch.of_parent, term.mask)));
                }
                (_, Operand::Variable(special::PERSISTENT, number)) => {
                    self.read.insert((switch.of_parent, number));
                    found.push((index, (switch.of_parent, number)));
                }
                (_, Operand::Variable(special::CONSTANT | special::TEMPORARY | special::LAST_RESULT, _)) => {}
                (_, Operand::Variable(number, _)) => _ = sources.insert(number),
                (_, Operand::Procedure(_)) => {}
            }
        }
        if !found.is_empty() {
            let bounds = Vec::from_iter(groups.cases[switch.cases].iter().map(|case| (case.low, case.high)));
            let context = FxBuildHasher.hash_one((Vec::from_iter(terms.iter().map(without_registers)), bounds));
            for (index, register) in found {
                self.by_context.entry((context, index)).or_default().insert(register);
            }
        }
    }

    fn moved(&self, new: &Uses) -> Option<String> {
        self.by_context.iter().find_map(|(context, before)| {
            let after = new.by_context.get(context)?;
            let from = before
                .difference(after)
                .find(|register| self.filled.contains_key(register) || self.read.contains(register))?;
            let to = after.difference(before).find(|register| new.read.contains(register))?;
            Some(format!("what it kept in {} is now looked for in {}", shown(*from), shown(*to)))
        })
    }

    fn refilled(&self, new: &Uses) -> Option<String> {
        let is_refilled = |register: &&Register| match (self.filled.get(register), new.filled.get(register)) {
            (Some(before), Some(after)) => !before.is_empty() && !after.is_empty() && before.is_disjoint(after),
            _ => false,
        };
        new.read.iter().find(is_refilled).map(|&register| format!("{} is now read as something else", shown(register)))
    }
}

fn without_registers(term: &Term<u32>) -> (u8, u8, u32, u32, u32) {
    let is_store = matches!(term.operator, Operator::StoreTemp | Operator::StorePerm);
    let (number, parameter) = match term.operand {
        Operand::Variable(number @ (special::TEMPORARY | special::PERSISTENT), _) => (number, 0),
        Operand::Variable(number, parameter) => (number, parameter),
        Operand::Procedure(_) => (special::PROCEDURE, 0),
    };
    (term.operator as u8, number, parameter, term.shift, if is_store { 0 } else { term.mask })
}
