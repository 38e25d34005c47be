//! What a NewGRF does while it loads, as conditions on its actions and assignments to variables.
//!
//! A parameter that only carries a value from one action to the next disappears into the expressions that read it.
//! Which parameters are like that shows only on the way, so the file is gone through until nothing more is learnt.

mod assignments;
mod fills;
mod parameters;
mod skips;

pub use fills::Fill;

use super::values::{Expr, ExprList, Exprs, Node};
use super::{Outcome, Unsayable};
use crate::graph::{Graph, Header, Meaning};
use crate::grf::actions::Action;
use parameters::{Learnt, Parameter};
use rustc_hash::FxHashMap;
use skips::Active;

#[derive(Default)]
pub struct Loading {
    /// For each node, the conditions under which it counts.
    pub guards: Vec<ExprList>,
    fills: FxHashMap<usize, Vec<Fill>>,
    pub steps: Vec<Step>,
    /// For each parameter, variable and helper, the nodes that change it.
    pub changes: FxHashMap<u16, Vec<usize>>,
    /// What each helper is for.
    pub helpers: Vec<&'static str>,
    /// The Action Ds that give a parameter a default. They must run before NML's own parameters are set.
    pub defaults: Vec<usize>,
    /// A bit for each parameter of which it matters whether the player has set it.
    pub marked: u128,
    /// A bit for each parameter that is read as the player has set it.
    pub given: u128,
    /// A bit for each parameter that only holds the numbers of reserved sprites.
    pub sprite_numbers: u128,
    /// The first and the last node of each loop that is in no other.
    pub loops: Vec<(usize, usize)>,
}

pub struct Step {
    pub node: usize,
    pub guards: ExprList,
    pub kind: StepKind,
}

pub enum StepKind {
    Assign(u16, Expr),
    AssignAt(Expr, Expr),
    /// An Action D that NML cannot say.
    Nfo(Vec<u8>),
    Exit,
    /// The loop goes round again if these hold.
    Repeat(ExprList),
}

/// One pass through the file.
struct Pass<'p, 'a> {
    graph: &'p Graph<'a>,
    header: &'p Header,
    exprs: &'p mut Exprs,
    learnt: &'p mut Learnt,
    result: Loading,
    /// The index of the current node.
    node: usize,
    active: Vec<Active>,
    guards: ExprList,
    parameters: Vec<Parameter>,
    /// The helpers that add up a value, by that and their conditions.
    sums: FxHashMap<(Expr, ExprList), Expr>,
    /// The last node that did more than to compute or to skip.
    last_action: usize,
    /// So many parameters are sure to be set at this node, even when the game first goes through the file.
    set_so_far: usize,
}

impl Loading {
    pub fn new(graph: &Graph, header: &Header, exprs: &mut Exprs) -> Outcome<Loading> {
        let (mut learnt, sprite_numbers) = (Learnt::new(graph, header)?, parameters::sprite_numbers(graph, header));
        loop {
            // What is known of a helper holds only in the pass that has numbered it.
            *exprs = Exprs::default();
            let before = learnt.clone();
            let mut pass = Pass {
                graph,
                header,
                exprs: &mut *exprs,
                learnt: &mut learnt,
                result: Loading { sprite_numbers, ..Loading::default() },
                node: 0,
                active: Vec::new(),
                guards: ExprList::default(),
                parameters: vec![Parameter::default(); 0x80],
                sums: Default::default(),
                last_action: 0,
                set_so_far: before.set_at_start,
            };
            pass.run()?;
            pass.name_lasting_parameters();
            let result = pass.result;
            if learnt == before {
                return Ok(Loading { marked: learnt.marked, ..result });
            }
        }
    }

    /// How often a parameter has been changed before a node.
    pub fn version(&self, number: u16, node: usize) -> u32 {
        self.changes.get(&number).map_or(0, |changes| changes.partition_point(|&change| change < node) as u32)
    }

    /// Where a block of this node can stand, since none can be inside a loop.
    pub fn outside_loops(&self, node: usize) -> usize {
        let around = self.loops.get(self.loops.partition_point(|&(_, last)| last < node));
        around.map_or(node, |&(first, _)| first.min(node))
    }

    /// What a switch at this node finds in a parameter, which is what that holds when loading has ended.
    pub fn final_value(&self, number: u8, node: usize, exprs: &mut Exprs) -> Option<Expr> {
        let version = self.version(number.into(), node);
        let is_final = version == self.version(number.into(), usize::MAX);
        is_final.then(|| {
            let value = exprs.add(Node::Parameter(number.into(), version));
            parameters::without_mark(value, self.marked >> number & 1 != 0, exprs)
        })
    }
}

impl Pass<'_, '_> {
    fn run(&mut self) -> Outcome<()> {
        let loops = skips::loops(self.graph)?;
        for (index, node) in self.graph.nodes.iter().enumerate() {
            self.node = index;
            self.arrive(node.record)?;
            if let Some(&last) = loops.get(&node.record) {
                self.start_loop(node.record, last)?;
            }
            self.result.guards.push(self.guards);
            self.reconsider_fills();
            if node.decoded.as_ref().is_some_and(|decoded| decoded.uncertain) && !node.followers.is_empty() {
                return Err(Unsayable::at(node, "a parameter decides how many sprites follow"));
            }
            match (node.sound_action(), &node.meaning) {
                (Some(Action::Skip(skip)), &Meaning::Skip { jump, .. }) => self.skip(skip, jump)?,
                (Some(Action::Calculate(calculation)), _) => self.calculate(calculation)?,
                (Some(Action::Patch(patches)), _) => self.patch(patches)?,
                (Some(Action::Label(..) | Action::Comment(_)), _) => {}
                (Some(Action::Message(message)), _) => {
                    self.show_parameters(message);
                    self.last_action = index;
                }
                _ => self.last_action = index,
            }
        }
        self.unmark_for_switches();
        Ok(())
    }

    fn unsayable<T>(&self, what: &'static str) -> Outcome<T> {
        Err(Unsayable::at(&self.graph.nodes[self.node], what))
    }

    fn step(&mut self, guards: ExprList, kind: StepKind) {
        self.result.steps.push(Step { node: self.node, guards, kind });
    }
}
