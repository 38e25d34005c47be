//! Lets named parameters share a number when their values are never needed at the same time.
//!
//! A name lives from the statement that first assigns it to the last that mentions it. One that can be read before it
//! is assigned lives throughout, since the game runs the file three times and keeps the parameters in between.

use crate::nml::lower::lifting::Numbers;
use crate::nml::model::{Branch, Model, Statement, USER_PARAMETERS, Value};
use crate::nml::with_stack;
use crate::spec::parameter::FIRST_VARIABLE;
use std::ops::RangeInclusive;

/// That a statement reads a named parameter. Statements are counted from 1 as they come, with those inside others.
#[derive(Clone, Copy)]
pub struct Read {
    pub statement: usize,
    pub name: usize,
}

pub struct Packing {
    /// The number of each name; `None` where none is left.
    pub numbers: Vec<Option<u8>>,
    /// What no name has, for passing values.
    pub spare: Vec<u8>,
    /// The author's numbers that are given to names which rely on starting at 0.
    pub to_clear: Vec<u8>,
    /// The names that live throughout.
    pub lasting: Vec<usize>,
}

impl Packing {
    /// `reads` is what an earlier lowering saw, in order. `reserved` is what the source uses by number.
    pub fn new(model: &Model, reads: &[Read], reserved: &Numbers) -> Packing {
        let mut walk = Walk {
            model,
            reads,
            now: 0,
            lives: vec![None; model.named_parameters.len()],
            is_assigned: vec![false; model.named_parameters.len()],
            assigned: Vec::new(),
            mentioned: Vec::new(),
        };
        walk.statements(&model.statements);
        let mut lives: Vec<_> = walk.lives.into_iter().enumerate().collect();
        lives.sort_by_key(|(_, life)| life.as_ref().map(|life| *life.start()));

        let free = reserved.left((USER_PARAMETERS..FIRST_VARIABLE).rev(), (0..USER_PARAMETERS).rev());
        // For each of these, the last statement of the last name that has it.
        let mut held_until: Vec<Option<usize>> = vec![None; free.len()];
        let (mut numbers, mut to_clear, mut lasting) = (vec![None; lives.len()], Vec::new(), Vec::new());
        for (name, life) in lives {
            let of_nmlc = model.values.parameter_number(model.named_values[name]).and_then(|it| u8::try_from(it).ok());
            // The source may count on a name having the number that it also spells out.
            let spelt_out = of_nmlc.filter(|&number| reserved.contains(number));
            let Some(life) = life.filter(|_| spelt_out.is_none()) else {
                numbers[name] = spelt_out.or(Some(FIRST_VARIABLE - 1));
                continue;
            };
            let slot = held_until.iter().position(|last| last.is_none_or(|last| last < *life.start()));
            numbers[name] = slot.inspect(|&slot| held_until[slot] = Some(*life.end())).map(|slot| free[slot]);
            if life == THROUGHOUT {
                lasting.push(name);
                to_clear.extend(numbers[name].filter(|&number| number < USER_PARAMETERS));
            }
        }
        let spare = free.into_iter().zip(held_until).filter(|(_, last)| last.is_none()).map(|(number, _)| number);
        Packing { numbers, spare: spare.collect(), to_clear, lasting }
    }
}

const THROUGHOUT: RangeInclusive<usize> = 0..=usize::MAX;

struct Walk<'a> {
    model: &'a Model,
    /// Those of the statements that are still to come.
    reads: &'a [Read],
    /// The number of the latest statement.
    now: usize,
    lives: Vec<Option<RangeInclusive<usize>>>,
    /// Whether every way to this statement assigns the name.
    is_assigned: Vec<bool>,
    /// The names for which that holds, in the order in which it came to.
    assigned: Vec<usize>,
    /// Each mention so far.
    mentioned: Vec<usize>,
}

impl Walk<'_> {
    fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            self.now += 1;
            let (reads, later) = self.reads.split_at(self.reads.partition_point(|read| read.statement <= self.now));
            self.reads = later;
            // Lowering also reads the target of an assignment, and reads conditions out of turn.
            match statement {
                Statement::Assignment(sides) => {
                    let [target, value] = sides.map(|side| side.value);
                    self.read_all(value);
                    match self.name(target) {
                        Some(name) => self.assign(name),
                        None => self.read_all(target),
                    }
                }
                Statement::If(branches) => self.conditional(branches),
                Statement::While(branch) => self.repetition(branch),
                _ => reads.iter().for_each(|read| self.read(read.name)),
            }
        }
    }

    fn conditional(&mut self, branches: &[Branch]) {
        let start = self.mentioned.len();
        branches.iter().filter_map(|branch| branch.condition).for_each(|condition| self.read_all(condition.value));
        let tested = start..self.mentioned.len();
        let mut assigned: Vec<usize> = branches.iter().flat_map(|branch| self.uncertain(&branch.body)).collect();
        // A condition is tested again before each stretch of its body.
        tested.for_each(|mention| self.mention(self.mentioned[mention]));
        if branches.last().is_some_and(|last| last.condition.is_none()) {
            assigned.sort_unstable();
            let in_all = assigned.chunk_by(usize::eq).filter(|same| same.len() == branches.len());
            in_all.for_each(|same| self.assign(same[0]));
        }
    }

    fn repetition(&mut self, branch: &Branch) {
        let (start, first_mention) = (self.now, self.mentioned.len());
        branch.condition.into_iter().for_each(|condition| self.read_all(condition.value));
        self.uncertain(&branch.body);
        // What comes from before the loop is needed again in its next turn.
        let mut names = self.mentioned.split_off(first_mention);
        names.sort_unstable();
        names.dedup();
        names.retain(|&name| self.lives[name].as_ref().is_some_and(|life| *life.start() < start));
        names.into_iter().for_each(|name| self.mention(name));
    }

    /// Walks statements that may not run, and gives the names that are assigned if they do.
    fn uncertain(&mut self, body: &[Statement]) -> Vec<usize> {
        let before = self.assigned.len();
        with_stack(|| self.statements(body));
        let names = self.assigned.split_off(before);
        names.iter().for_each(|&name| self.is_assigned[name] = false);
        names
    }

    fn name(&self, value: Value) -> Option<usize> {
        self.model.named_parameter(self.model.values.parameter_number(value)?)
    }

    fn read_all(&mut self, value: Value) {
        self.model.values.walk(value, &mut |part| {
            self.name(part).into_iter().for_each(|name| self.read(name));
            true
        });
    }

    fn read(&mut self, name: usize) {
        if !self.is_assigned[name] {
            self.lives[name] = Some(THROUGHOUT);
        }
        self.mention(name);
    }

    fn assign(&mut self, name: usize) {
        if !std::mem::replace(&mut self.is_assigned[name], true) {
            self.assigned.push(name);
        }
        self.mention(name);
    }

    fn mention(&mut self, name: usize) {
        let (first, last) = self.lives[name].take().map_or((self.now, self.now), RangeInclusive::into_inner);
        self.lives[name] = Some(first..=last.max(self.now));
        self.mentioned.push(name);
    }
}
