//! Action 2s without ids. Equal ones are one node, and a node leads only to earlier ones.

use super::liveness::{self, Registers};
use super::range::Range;
use super::sets::SetId;
use super::silence;
use super::table::Table;
use crate::source::Id;
use crate::spec::{FAILED_PROCEDURE, Feature, Operator, RESULT_REGISTERS, special};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub type NodeId = Id<Node>;

/// A result has 15 bits.
pub const RESULT_BITS: u32 = 0x7FFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Node(NodeId),
    Result(u16),
    /// The value of the switch is the result.
    Computed,
    Failed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// The term's mask.
    Constant,
    /// What an Action 6 writes from this parameter, which loading does not change any more.
    Loaded(u8),
    Register(u8),
    /// With its parameter.
    Variable(u8, u8),
    /// The value so far is its parameter.
    Indirect(u8),
    Call(Target),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term {
    /// That of a switch's first term is `Then`.
    pub operator: Operator,
    pub source: Source,
    pub shift: u8,
    pub mask: u32,
    /// What is added, and then `Divide` or `Remainder` with its operand.
    pub adjust: Option<(u32, Operator, u32)>,
    /// Its variable may be unavailable here, which ends the switch.
    pub can_fail: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Switch {
    pub feature: Feature,
    pub of_parent: bool,
    /// The bytes that it is written with. Unless it is fixed, its numbers are so small that four would give the same.
    pub size: u8,
    /// Its terms must stay as they are: it calculates in fewer than four bytes, or variable 1C may read its value.
    pub is_fixed: bool,
    pub terms: Vec<Term>,
    pub table: Table,
    /// Where it goes if a term fails. `None` if none can.
    pub on_failure: Option<Target>,
}

/// Any other Action 2, whose bytes stay but for its links.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Other {
    pub role: Role,
    pub bytes: Vec<u8>,
    /// Each with its offset.
    pub links: Vec<(u32, Link)>,
    pub reads: Registers,
    /// It has a result in place of a sprite set.
    pub gives_results: bool,
    /// The record that it must stay at, behind its Action 6.
    pub pinned_at: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// Sprite sets, a layout or a production.
    End,
    Random {
        has_triggers: bool,
    },
    /// A switch that an Action 6 writes into. It may do anything.
    Patched,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Link {
    Way(Target),
    Call(Target),
    Set(SetId),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    Switch(Switch),
    Other(Other),
}

/// What a node and all that it leads to can do.
#[derive(Clone, Copy)]
pub struct Summary {
    /// The registers that it may read before it has written them.
    pub reads: Registers,
    pub writes: Registers,
    /// It may write to persistent storage or to the registers from 100 up, on which some variables depend.
    pub disturbs: bool,
    /// Asking it changes something.
    pub has_effects: bool,
    /// It may write to persistent storage.
    pub persists: bool,
    /// A trigger can make it draw its random bits again.
    pub has_triggers: bool,
    /// See `silence`.
    pub is_silent: bool,
    /// What it can give as a procedure.
    pub results: Range,
}

#[derive(Default)]
pub struct Nodes {
    all: IndexSet<Node, FxBuildHasher>,
    summaries: Vec<Summary>,
    /// The GRF version.
    pub version: u8,
}

impl Term {
    pub fn new(operator: Operator, source: Source) -> Term {
        Term { operator, source, shift: 0, mask: u32::MAX, adjust: None, can_fail: false }
    }

    pub fn constant(operator: Operator, number: u32) -> Term {
        Term { mask: number, ..Term::new(operator, Source::Constant) }
    }

    pub fn as_constant(&self) -> Option<u32> {
        (self.source == Source::Constant && self.adjust.is_none()).then_some(self.mask)
    }

    pub fn is_store(&self) -> bool {
        matches!(self.operator, Operator::StoreTemp | Operator::StorePerm)
    }

    /// The register below 100 that it is certain to write.
    pub fn stored_register(&self) -> Option<u8> {
        self.as_constant().filter(|_| self.operator == Operator::StoreTemp)?.try_into().ok()
    }

    /// Whether it matters if the switch looks at the thing itself or at its parent.
    pub fn needs_scope(&self) -> bool {
        self.operator == Operator::StorePerm
            || matches!(self.source, Source::Variable(number, _) | Source::Indirect(number) if !is_global(number))
    }

    pub fn called(&self) -> Option<Target> {
        if let Source::Call(target) = self.source { Some(target) } else { None }
    }
}

/// Whether a variable is the same for everything, and always available.
pub fn is_global(number: u8) -> bool {
    use special::*;
    [CALLBACK, CALLBACK_INFO_1, CALLBACK_INFO_2, LAST_RESULT, TEMPORARY, PARAMETER].contains(&number)
        || number < 0x40 && crate::spec::has_variable(None, number) && number != 0x25
}

impl Node {
    /// Its ways out, and the procedures that it calls.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        let (switch, other) = match self {
            Node::Switch(switch) => (Some(switch), None),
            Node::Other(other) => (None, Some(other)),
        };
        let of_switch = switch.into_iter().flat_map(|switch| {
            let ways = switch.table.targets().chain(switch.on_failure).map(Link::Way);
            switch.terms.iter().filter_map(Term::called).map(Link::Call).chain(ways)
        });
        of_switch.chain(other.into_iter().flat_map(|other| &other.links).map(|link| link.1))
    }

    pub fn children(&self) -> impl Iterator<Item = NodeId> {
        self.links().filter_map(|link| match link {
            Link::Way(Target::Node(id)) | Link::Call(Target::Node(id)) => Some(id),
            _ => None,
        })
    }

    pub fn pinned_at(&self) -> Option<usize> {
        if let Node::Other(other) = self { other.pinned_at } else { None }
    }
}

impl Summary {
    const NOTHING: Summary = Summary {
        reads: Registers::NONE,
        writes: Registers::NONE,
        disturbs: false,
        has_effects: false,
        persists: false,
        has_triggers: false,
        is_silent: false,
        results: Range::ALL,
    };

    fn also(&mut self, other: Summary) {
        self.writes |= other.writes;
        self.disturbs |= other.disturbs;
        self.has_effects |= other.has_effects;
        self.persists |= other.persists;
        self.has_triggers |= other.has_triggers;
    }
}

impl Nodes {
    pub fn new(version: u8) -> Nodes {
        Nodes { version, ..Nodes::default() }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (NodeId, &Node)> {
        self.all.iter().enumerate().map(|(index, node)| (Id::new(index), node))
    }

    pub fn get(&self, id: NodeId) -> &Node {
        &self.all[id.index()]
    }

    /// The switch that a target is, if its terms may be changed.
    pub fn free_switch(&self, target: Target) -> Option<(NodeId, &Switch)> {
        let Target::Node(id) = target else { return None };
        if let Node::Switch(switch) = self.get(id) { (!switch.is_fixed).then_some((id, switch)) } else { None }
    }

    pub fn add(&mut self, node: Node) -> NodeId {
        let (index, is_new) = self.all.insert_full(node);
        if is_new {
            self.summaries.push(self.summarise(&self.all[index]));
        }
        Id::new(index)
    }

    /// For the places that can name only an Action 2.
    pub fn as_node(&mut self, target: Target, feature: Feature) -> NodeId {
        if let Target::Node(id) = target {
            return id;
        }
        let (terms, table) = (vec![Term::constant(Operator::Then, 0)], Table::new([(0, target)]));
        self.add(Node::Switch(Switch {
            feature,
            of_parent: false,
            size: 1,
            is_fixed: false,
            terms,
            table,
            on_failure: None,
        }))
    }

    /// The way out that gives this value. Before GRF version 8, the highest results cannot be written.
    pub fn result(&self, value: u32) -> Option<Target> {
        let result = (value & RESULT_BITS) as u16;
        (self.version >= 8 || result < 0x7F00).then_some(Target::Result(result))
    }

    pub fn summary(&self, target: Target) -> Summary {
        let results = match target {
            Target::Node(id) => return self.summaries[id.index()],
            Target::Result(number) => Range::of(number.into()),
            Target::Computed => Range::up_to(RESULT_BITS),
            Target::Failed => Range::of(FAILED_PROCEDURE),
        };
        Summary { results, is_silent: target == Target::Failed, ..Summary::NOTHING }
    }

    /// What one term does, its call included.
    pub fn effects(&self, term: &Term) -> Summary {
        let mut summary = term.called().map_or(Summary::NOTHING, |called| self.summary(called));
        summary.has_effects |= term.is_store();
        summary.persists |= term.operator == Operator::StorePerm;
        match (term.operator, term.stored_register()) {
            (_, Some(register)) => summary.writes.insert(register),
            (Operator::StoreTemp, None) if term.as_constant().is_none_or(|it| it < RESULT_REGISTERS as u32) => {
                (summary.writes, summary.disturbs) = (Registers::ALL, true)
            }
            _ => summary.disturbs |= term.is_store(),
        }
        summary
    }

    fn summarise(&self, node: &Node) -> Summary {
        let ways = || {
            node.links().filter_map(|link| if let Link::Way(target) = link { Some(self.summary(target)) } else { None })
        };
        let results = ways().map(|way| way.results).reduce(Range::join).unwrap_or(Range::up_to(FAILED_PROCEDURE));
        let mut summary = Summary { results, is_silent: silence::is_silent(node, self), ..Summary::NOTHING };
        ways().for_each(|way| summary.also(way));
        match node {
            Node::Switch(switch) => {
                switch.terms.iter().for_each(|term| summary.also(self.effects(term)));
                summary.reads = liveness::walk_back(self, switch, Registers::NONE, |_, _, _| true);
            }
            Node::Other(Other { role: Role::Patched, .. }) => {
                let (reads, writes, results) = (Registers::ALL, Registers::ALL, Range::up_to(FAILED_PROCEDURE));
                summary =
                    Summary { reads, writes, disturbs: true, has_effects: true, persists: true, results, ..summary };
            }
            Node::Other(other) => {
                summary.reads = ways().fold(other.reads, |reads, way| reads | way.reads);
                summary.has_triggers |= other.role == Role::Random { has_triggers: true };
                summary.has_effects |= summary.has_triggers;
                // An Action 6 may write a result.
                summary.results = if other.pinned_at.is_some() { Range::up_to(FAILED_PROCEDURE) } else { results };
            }
        }
        summary
    }
}
