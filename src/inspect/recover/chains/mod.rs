//! Actions 1, 2 and 3 as the blocks of NML, with no ids and none of the registers that a compiler keeps for itself.
//!
//! NML cannot name the registers from 80 (hexadecimal) up. A value that stays within one switch becomes part of an
//! expression, and one that is passed on becomes an argument. What is left moves to a register that the file does not use.

mod asking;
mod filling;
pub mod graphics;
mod groups;
mod houses;
pub mod layouts;
mod masks;
mod order;
mod registers;
mod stations;
mod switches;
mod terms;
mod traces;

pub use houses::large_houses;
pub use registers::{Registers, sprites_of};
pub use traces::Traces;

use super::values::{Expr, ExprList, Exprs, Node};
use crate::graph::{GroupId, SpriteSet};
use crate::grf::actions::Field;
use crate::spec::{Feature, special};
use filling::Filling;
use layouts::Part;
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

/// A block names only those with lower ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u32);

/// Where a way out of a block leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Fail,
    Result(Expr),
    /// The switch's own value is the result.
    Own,
    /// With a value for each of its parameters.
    Block(BlockId, ExprList),
}

impl Target {
    pub fn of(block: BlockId) -> Target {
        Target::Block(block, ExprList::default())
    }
}

#[derive(Clone)]
pub struct Block {
    /// The index of the node in whose place it is written.
    pub node: usize,
    pub feature: Feature,
    pub body: Body,
    pub effects: Effects,
    /// Two blocks that share this answer alike.
    shape: u64,
}

#[derive(Clone)]
pub enum Body {
    Switch(Switch),
    Random(Random),
    Set(SpriteSet),
    Sets([Vec<BlockId>; 2]),
    Layout(Vec<Part>),
    Produce(Produce),
    /// A switch that stays as it is, but for these places in its bytes.
    Nfo(Vec<(Field, Link)>),
}

#[derive(Clone)]
pub struct Switch {
    pub of_parent: bool,
    /// They are computed in turn, and the last is its value.
    pub steps: Vec<Expr>,
    /// Where a variable is unavailable, the first is taken. If there is none, the default is.
    pub ranges: Vec<(Expr, Expr, Target)>,
    pub default: Target,
}

#[derive(Clone)]
pub struct Random {
    pub of_parent: bool,
    /// From where to count along the consist, and how far.
    pub counting: Option<(u8, Option<Expr>)>,
    /// With the flag that asks for all of them.
    pub triggers: u8,
    pub first_bit: u8,
    /// Their number is a power of two.
    pub choices: Vec<Target>,
}

#[derive(Clone)]
pub struct Produce {
    pub amounts: [Vec<(Option<u8>, Expr)>; 2],
    pub again: Expr,
}

/// What goes in a place of an action that stays NFO.
#[derive(Clone, Copy)]
pub enum Link {
    Block(BlockId),
    Fail,
    Value(Expr),
}

/// What a block does, together with all that it calls and leads to.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    /// A bit for each register from 80 on that it expects to be filled. These are its parameters.
    pub parameters: u128,
    /// Those registers that it fills.
    clobbers: u128,
    /// The storage that it reads and changes, in the bits of [`order`].
    reads: u128,
    writes: u128,
    /// It can give a number.
    answers: bool,
    /// The variables that tell what is asked, as far as its switches are on them: see [`asking`].
    asks: u8,
    has_triggers: bool,
    /// It reads the value of the switch before it.
    pub reads_last: bool,
    /// How deep its calls nest.
    height: u32,
}

#[derive(Default)]
pub struct Blocks {
    pub all: Vec<Block>,
    /// By the index of the group. Nearly every group serves one feature, so the first needs no hashing.
    lifted: Vec<Option<(Feature, Target)>>,
    shared: FxHashMap<(GroupId<Field>, Feature), Target>,
    sets: FxHashMap<SpriteSet, BlockId>,
    asked: FxHashMap<(BlockId, asking::Ask), Target>,
    /// What each procedure of a station leaves in the compiler's registers, if it does nothing else.
    left_behind: FxHashMap<BlockId, Filling>,
    station_layouts: FxHashMap<Vec<Part>, BlockId>,
}

impl std::ops::Index<BlockId> for Blocks {
    type Output = Block;

    fn index(&self, id: BlockId) -> &Block {
        &self.all[id.0 as usize]
    }
}

impl Switch {
    pub fn value(&self) -> Expr {
        self.steps[self.steps.len() - 1]
    }

    pub fn targets(&self) -> impl Iterator<Item = Target> {
        self.ranges.iter().map(|range| range.2).chain([self.default])
    }
}

impl Body {
    pub fn each_target(&self, mut visit: impl FnMut(Target)) {
        match self {
            Body::Switch(switch) => switch.targets().for_each(visit),
            Body::Random(random) => random.choices.chunk_by(|one, next| one == next).for_each(|run| visit(run[0])),
            Body::Sets(lists) => lists.iter().flatten().for_each(|&set| visit(Target::of(set))),
            Body::Layout(parts) => parts.iter().flat_map(Part::sets).for_each(|set| visit(Target::of(set))),
            Body::Nfo(links) => links.iter().for_each(|link| {
                if let Link::Block(block) = link.1 {
                    visit(Target::of(block))
                }
            }),
            Body::Set(_) | Body::Produce(_) => {}
        }
    }

    /// Its own expressions, and the arguments and results of its targets.
    pub fn each_expr(&self, exprs: &Exprs, mut visit: impl FnMut(Expr)) {
        match self {
            Body::Switch(switch) => switch.steps.iter().copied().for_each(&mut visit),
            Body::Random(random) => random.counting.into_iter().filter_map(|it| it.1).for_each(&mut visit),
            Body::Layout(parts) => parts.iter().flat_map(Part::exprs).for_each(&mut visit),
            Body::Produce(produce) => {
                produce.amounts.iter().flatten().map(|it| it.1).chain([produce.again]).for_each(&mut visit)
            }
            Body::Set(_) | Body::Sets(_) | Body::Nfo(_) => {}
        }
        self.each_target(|target| match target {
            Target::Block(_, arguments) => exprs[arguments].iter().copied().for_each(&mut visit),
            Target::Result(value) => visit(value),
            Target::Fail | Target::Own => {}
        });
    }
}

impl Blocks {
    /// `own` is what the block does by itself, as far as its body does not tell.
    fn add(&mut self, (node, feature): (usize, Feature), body: Body, own: Effects, exprs: &Exprs) -> BlockId {
        let (mut effects, mut hasher) = (own, FxHasher::default());
        body.each_target(|target| {
            let next = self.effects(target);
            effects.include(next);
            (effects.answers, effects.asks) = (effects.answers | next.answers, effects.asks | next.asks);
            effects.height = effects.height.max(next.height);
            self.shape(target).hash(&mut hasher);
        });
        body.each_expr(exprs, |expr| {
            expr.hash(&mut hasher);
            if !exprs.facts(expr).is_load_time {
                exprs.walk(expr, &mut |node| self.note(node, &mut effects, exprs));
            }
        });
        match &body {
            Body::Switch(switch) => {
                (switch.of_parent, switch.ranges.len()).hash(&mut hasher);
                switch.ranges.iter().for_each(|range| (range.0, range.1).hash(&mut hasher));
                effects.asks |= asking::asked_by(switch.value(), exprs);
            }
            Body::Random(random) => {
                (random.of_parent, random.counting, random.triggers, random.first_bit).hash(&mut hasher);
                random.choices.chunk_by(|one, next| one == next).for_each(|run| run.len().hash(&mut hasher));
                effects.has_triggers |= random.triggers != 0;
            }
            Body::Sets(lists) => lists[0].len().hash(&mut hasher),
            _ => self.all.len().hash(&mut hasher),
        }
        std::mem::discriminant(&body).hash(&mut hasher);
        self.all.push(Block { node, feature, body, effects, shape: hasher.finish() });
        BlockId(self.all.len() as u32 - 1)
    }

    fn note(&self, node: Node, effects: &mut Effects, exprs: &Exprs) {
        match node {
            Node::Variable(read) => {
                effects.reads |= order::read_by(read, exprs);
                effects.writes |= if exprs[read.inputs].is_empty() { 0 } else { order::INPUTS };
                effects.reads_last |= read.number == special::LAST_RESULT && read.order == 0;
            }
            Node::Store { is_permanent, register, .. } => {
                effects.writes |= order::written_by(is_permanent, exprs.constant(register))
            }
            Node::Call(block, ..) => {
                let called = self[block].effects;
                effects.include(called);
                effects.reads_last |= called.reads_last;
                effects.height = effects.height.max(called.height + 1);
            }
            _ => {}
        }
    }

    pub fn parameters(&self, block: BlockId) -> impl Iterator<Item = u8> + use<> {
        registers::each_register(self[block].effects.parameters)
    }

    pub fn answers(&self, target: Target) -> bool {
        self.effects(target).answers
    }

    pub fn is_lifted(&self, group: GroupId<Field>) -> bool {
        self.lifted.get(group.index()).is_some_and(Option::is_some)
    }

    pub fn effects(&self, target: Target) -> Effects {
        match target {
            Target::Block(block, _) => self[block].effects,
            _ => Effects { answers: target != Target::Fail, ..Effects::default() },
        }
    }

    fn shape(&self, target: Target) -> (Target, u64) {
        match target {
            Target::Block(block, arguments) => (Target::Block(BlockId(0), arguments), self[block].shape),
            _ => (target, 0),
        }
    }

    fn are_alike(&self, one: Target, other: Target) -> bool {
        self.shape(one) == self.shape(other)
    }
}

impl Effects {
    fn include(&mut self, other: Effects) {
        (self.reads, self.writes) = (self.reads | other.reads, self.writes | other.writes);
        self.clobbers |= other.clobbers;
        self.has_triggers |= other.has_triggers;
    }
}
